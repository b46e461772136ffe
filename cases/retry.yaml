# Every error here is injected by the harness. The suite `exhaustion` has the real ones.
version: 1
suite: retry
about: Work gives right results when it is retried after errors that the harness injects.
anchors:
  # Drain and release repeat the call, so a sweep with these builds no program again.
  - &repeats {attempts: 3, backoff: 0ms}
  - &sweeps {sweep: [once, for-good]}
  - &errors [CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY]
  - &scan-in-place {kind: scan, mode: inclusive, op: add, type: uint, in_place: true, size: 4101}
  - &steps-in-place
    kind: steps
    file: stress.cl
    steps:
      - buffer: {name: sums, type: uint, count: 64, fill: i}
      - launch: {kernel: note, global: 1, local: 1, args: [sums, {uint: 0}, {uint: 7}]}
      - launch: {kernel: note, global: 1, local: 1, args: [sums, {uint: 0}, {uint: 5}]}
      - check: {buffer: sums, equals: "i + 12*(1-min(i, 1))"}
cases:
  - name: each-error
    about: After any of the three resource errors, the same launch must work when it is repeated.
    <<: *steps-in-place
    profile: quick
    inject: {call: clEnqueueNDRangeKernel, error: *errors, after: 1, times: 2}

  - name: each-call
    about: An error at creation, at first use, at a launch or at a read must not spoil a sort that goes on.
    kind: sort
    type: uint
    size: 4101
    inject:
      call: [clCreateCommandQueue, clCreateBuffer, clCreateKernel, clSetKernelArg, clEnqueueWriteBuffer,
             clEnqueueNDRangeKernel, clEnqueueReadBuffer, clFinish]
      times: 2

  - name: each-remedy
    about: Work must come out right after each remedy, and a step in place must not run twice.
    <<: *steps-in-place
    inject: {call: clEnqueueNDRangeKernel, after: 1}
    variants:
      - {name: drain, retry: {remedies: [drain]}}
      - {name: release, retry: {remedies: [release]}}
      - {name: new-queue, retry: {remedies: [new-queue]}}
      - {name: new-context, retry: {remedies: [new-context]}}

  - name: failed-event
    about: A scan in place whose launch fails in its event alone must start again from fresh input.
    <<: *scan-in-place
    inject: {call: clEnqueueNDRangeKernel, at: event}

  - name: sweep-alloc
    about: An error at any call of an allocation test must end in right data or a clean failure, with nothing left.
    kind: alloc
    size: 4099
    count: 2
    retry: *repeats
    inject: *sweeps

  - name: sweep-scan
    about: An error at any call of a scan must end in right data or a clean failure, with nothing left.
    kind: scan
    mode: exclusive
    op: add
    type: uint
    size: 4101
    retry: *repeats
    inject: *sweeps

  - name: sweep-scan-in-place
    about: An error at any call of a scan in place must never make one of its steps run twice.
    <<: *scan-in-place
    retry: *repeats
    inject: *sweeps

  - name: sweep-sort
    about: An error at any call of a sort must end in right data or a clean failure, with nothing left.
    kind: sort
    type: uint
    size: 257
    retry: *repeats
    inject: *sweeps

  - name: sweep-select
    about: An error at any call of a selection must end in right data or a clean failure, with nothing left.
    kind: select
    op: copy-if
    size: 257
    retry: *repeats
    inject: *sweeps

  - name: sweep-transfer
    about: An error at any call of a transfer must end in right data or a clean failure, with nothing left.
    kind: transfer
    moves: 2
    size: 131
    retry: *repeats
    inject: *sweeps
    variants:
      - {call: [copy], profile: quick}
      - {call: [map-write, write-rect]}

  - name: sweep-steps
    about: An error at any call of a case's own steps must end in right data or a clean failure, with nothing left.
    <<: *steps-in-place
    retry: *repeats
    inject: *sweeps

  - name: sweep-events
    about: A failure in any command's event must start the steps again on a new context, or end in a clean failure.
    kind: transfer
    call: copy
    moves: 1
    size: 131
    retry: {attempts: 2, backoff: 0ms}
    inject: {at: event, sweep: [once, for-good]}

  - name: sweep-events-in-place
    about: A failure in any event of a scan in place must never make one of its steps run twice.
    <<: *scan-in-place
    profile: full
    retry: {attempts: 2, backoff: 0ms}
    inject: {at: event, sweep: [once, for-good]}
