# A kernel of your own, in a file beside the case. 2 tests, which a sound driver passes.
version: 1
suite: histogram
cases:
  - name: counts-every-item
    about: No increment is lost when all work-items contend for 16 counters.
    kind: steps
    file: histogram.cl
    size: [16, 16*1001]
    steps:
      - buffer: {name: samples, type: uint, count: size, fill: i*7}
      - buffer: {name: bins, type: uint, count: 16, fill: 0}
      - launch: {kernel: histogram, global: size, args: [samples, bins]}
      - check: {buffer: bins, equals: size/16}
