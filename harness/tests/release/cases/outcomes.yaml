# One test for each way in which a test can end.
version: 1
suite: outcomes
anchors:
  act: &act {kind: steps, file: act.cl}
  out: &out {buffer: {name: out, type: uint, count: size, fill: 0}}
  check: &check {check: {buffer: out, equals: 7}}
cases:
  - name: right
    <<: *act
    size: 4
    steps: [*out, launch: {kernel: act, global: size, local: 1, args: [out, uint: 0, ulong: 16]}, *check]
  - name: wrong
    about: Two tests with one cause, which is shrunk.
    <<: *act
    size: [40, 50]
    steps: [*out, launch: {kernel: act, global: size, local: 1, args: [out, uint: 1, ulong: 16]}, *check]
  - name: known
    <<: *act
    size: 4
    steps: [*out, launch: {kernel: act, global: size, local: 1, args: [out, uint: 1, ulong: 16]}, *check]
  - name: worse
    <<: *act
    size: 1
    steps: [*out, launch: {kernel: act, global: size, local: 1, args: [out, uint: 2, ulong: 16]}, *check]
  - name: hangs
    <<: *act
    size: 1
    timeout: 2s
    steps: [*out, launch: {kernel: act, global: size, local: 1, args: [out, uint: 3, ulong: 16]}, *check]
  - name: warns
    kind: steps
    rule: {type: required, text: A rule of a later version., since: 9.0}
    steps: [buffer: {name: b, type: int, count: 1, expect: CL_INVALID_VALUE}]
  - name: skipped
    kind: alloc
    needs: {extensions: cl_no_such_extension}
    size: 1
  - name: retried
    kind: scan
    inject: {call: clCreateBuffer, times: 2}
    size: 5
