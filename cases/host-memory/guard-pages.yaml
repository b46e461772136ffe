# Host memory lies against a page that cannot be touched, so an access outside it crashes though the data is right.
#
# Every array has exactly the size that its call names, and is aligned to its elements. The host side of a rectangle has
# no padding after its last row, since the specification does not say whether a driver may read that.
version: 1
suite: host-memory
edition: 2

anchors:
  - &guarded
    kind: steps
    guard_pages: [start, end]
    rule:
      type: required
      text: A driver touches no host memory outside the range that a call gives it.
      link: clEnqueueReadBuffer
  - &same {check: {buffer: to, equals: i % 251}}
  - &got {check: {buffer: got, equals: i % 251}}
  - &lent {flags: CL_MEM_USE_HOST_PTR, count: 3*size}
  - &vectors {global: size, local: 1, args: [from, to]}
  - &counted {args: [from, to, {uint: 3*size}]}
  - &bytes [{buffer: {<<: *lent, name: from, fill: i % 251}}, {buffer: {<<: *lent, name: to}}]
  - &shorts [{buffer: {<<: *lent, name: from, type: ushort, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: ushort}}]
  - &words [{buffer: {<<: *lent, name: from, type: uint, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: uint}}]

cases:
  - name: guarded-array
    about: A transfer's host array, and the source of CL_MEM_COPY_HOST_PTR, lie against a guard page.
    <<: *guarded
    size: [1, 4099]
    before:
      - buffer: {name: from, count: 3*size, fill: i % 251, flags: CL_MEM_COPY_HOST_PTR}
      - buffer: {name: to, count: 3*size}
    variants:
      - {name: write, steps: [{write: {buffer: to, fill: i % 251}}, *same]}
      - {name: read, steps: [{read: {buffer: from, into: got}}, *got]}
      - {name: write-rect, steps: [{write_rect: {buffer: to, region: [size, 3], fill: i % 251}}, *same]}
      - {name: read-rect, steps: [{read_rect: {buffer: from, region: [size, 3], into: got}}, *got]}

  - name: guarded-pattern
    about: The pattern of a fill lies against a guard page.
    <<: *guarded
    size: [1, 2, 64]
    steps:
      - buffer: {name: to, count: 67*size}
      - fill: {buffer: to, pattern: i+1, length: size}
      - check: {buffer: to, equals: i % size + 1}

  - name: guarded-buffer
    about: The memory of a CL_MEM_USE_HOST_PTR buffer lies against a guard page, and commands cover all of it.
    <<: *guarded
    size: [1, 4099]
    before: *bytes
    variants:
      - {name: write, steps: [{write: {buffer: to, fill: i % 251}}, *same]}
      - {name: copy, steps: [{copy: {from: from, to: to}}, *same]}
      - {name: copy-rect, steps: [{copy_rect: {from: from, to: to, region: [size, 3]}}, *same]}
      - {name: fill, steps: [{fill: {buffer: to, pattern: 7}}, {check: {buffer: to, equals: 7}}]}
      - {name: map, steps: [{map: {name: got, buffer: from}}, *got, {unmap: {name: got}}]}

  - name: guarded-kernel
    about: A kernel reads and writes the first and last elements of CL_MEM_USE_HOST_PTR buffers at guard pages.
    <<: *guarded
    file: guard_pages.cl
    size: 19
    after: [*same]
    variants:
      - {name: uchar3, before: *bytes, steps: [{launch: {<<: *vectors, kernel: move_uchar3}}]}
      - {name: ushort3, profile: full, before: *shorts, steps: [{launch: {<<: *vectors, kernel: move_ushort3}}]}
      - {name: uint3, before: *words, steps: [{launch: {<<: *vectors, kernel: move_uint3}}]}
      - name: float3
        profile: full
        before: [{buffer: {<<: *lent, name: from, type: float, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: float}}]
        steps: [{launch: {<<: *vectors, kernel: move_float3}}]
      - {name: constant3, profile: full, before: *words, steps: [{launch: {<<: *vectors, kernel: move_constant3}}]}
      - name: half3
        before:
          - buffer: {<<: *lent, name: from, type: ushort, fill: 0x3c00+i}
          - buffer: {<<: *lent, name: to, type: ushort}
        steps: [{launch: {<<: *vectors, kernel: move_half3}}]
        after: [{check: {buffer: to, equals: 0x3c00+i}}]
      - {name: masked-items, before: *words, steps: [{launch: {<<: *counted, kernel: move_below, global: 64}}]}
      - {name: loop, profile: full, before: *bytes, steps: [{launch: {<<: *counted, kernel: move_in_loop, global: 1}}]}

  - name: guarded-group-copy
    about: async_work_group_copy reads and writes all of CL_MEM_USE_HOST_PTR buffers at guard pages.
    <<: *guarded
    profile: full
    size: 19
    source: |
      kernel void move(global const uchar *from, global uchar *to, uint count) {
          local uchar staged[64];
          event_t copied = async_work_group_copy(staged, from, count, 0);
          wait_group_events(1, &copied);
          copied = async_work_group_copy(to, staged, count, 0);
          wait_group_events(1, &copied);
      }
    before: *bytes
    steps: [{launch: {<<: *counted, kernel: move, global: 1, local: 1}}, *same]
