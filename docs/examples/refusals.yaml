# Errors that must come, and errors that must be survived. 3 tests, which a sound driver passes.
version: 1
suite: refusals

anchors:
  patient: &patient
    retry: {attempts: 5, backoff: 1ms, remedies: drain}
    timeout: 30s

cases:
  - name: read-past-the-end
    about: A read that overhangs its buffer by one element is refused.
    kind: steps
    rule: {text: A read out of bounds returns CL_INVALID_VALUE., link: clEnqueueReadBuffer}
    steps:
      - buffer: {name: data, type: int, count: 100, fill: i}
      - read: {buffer: data, offset: 1, count: 100, expect: CL_INVALID_VALUE}

  - name: scan-recovers
    about: The sums are right after a call was refused three times.
    <<: *patient
    kind: scan
    inject:
      call: [clCreateBuffer, clEnqueueNDRangeKernel]
      times: 3
    size: 10_000
