# Every way to write an axis, and every kind. It is only listed.
version: 1
suite: forms
cases:
  - {name: numbers, kind: scan, type: [int, ULONG], size: [0, 4Ki+5, 0x100, 1e6, 1.5KiB, "7", 1_001..1_003]}
  - {name: symbols, kind: scan, size: [wg-1..wg+1, MAX_ALLOC/64, "min(wg, 9)", {name: half, value: tile/2}]}
  - {name: draws, kind: sort, size: [{random: 2, from: 1, to: 1Mi}, 3, {random: 1, from: 5, to: 9}]}
  - {name: nested, kind: select, inject: {call: [clFlush, clFinish], times: 1..2}, size: 9}
  - {name: flags, kind: alloc, flags: [CL_MEM_READ_ONLY|CL_MEM_ALLOC_HOST_PTR, [CL_MEM_WRITE_ONLY]], size: page}
  - name: rows
    kind: sort
    size: 1000
    variants:
      - {order: descending, input: sorted}
      - {input: reversed, size: [10, 1Mi], profile: full}
      - {name: no-retries, retry: {attempts: 1}, profile: default}
---
version: 1
suite: kinds
cases:
  - {name: advertised, kind: advertised, limit: [max_alloc, samplers]}
  - {name: churn, kind: churn, release: [prompt, queued], rounds: 24, hold: 32KiB, size: [1Ki]}
  - {name: concurrent, kind: concurrent, queues: [1, 3], threads: [8], size: [1Ki]}
  - {name: exhaust, kind: exhaust, limit: address-space, check: [refusal, recovery], size: 64MiB}
  - {name: image, kind: image, extent: [2], dimension: [width], type: [1d, 2d]}
  - {name: leak, kind: leak, per: [launch, buffer], rounds: 256}
  - {name: transfer, kind: transfer, target: [buffer], call: [fill], pattern_size: [1, 128], size: [4099]}
  - {name: steps, kind: steps, size: [1, 2], steps: [buffer: {name: b, type: int, count: size}]}
