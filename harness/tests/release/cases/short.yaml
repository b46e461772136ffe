# Six tests for a sound driver, of which only the first fails.
version: 1
suite: short
cases:
  - name: wrong
    kind: steps
    file: act.cl
    steps:
      - buffer: {name: out, type: uint, count: 4, fill: 0}
      - launch: {kernel: act, global: 4, local: 1, args: [out, {uint: 1}, {ulong: 16}]}
      - check: {buffer: out, equals: 7}
  - name: copies
    about: Größe – the text of a case is part of the fingerprint.
    kind: transfer
    call: [write, read, copy]
    size: 200
  - name: sums
    kind: scan
    size: [5, {random: 1, from: 10, to: 99}]
