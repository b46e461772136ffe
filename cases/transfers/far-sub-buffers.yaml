# Sub-buffers whose origin needs more than 20, 24, 28, 31 or 32 bits. `size` is that origin, less three alignments.
version: 1
suite: transfers
edition: 2

anchors:
  # Only the bytes around the sub-buffer are ever touched. `part` is 1024 bytes of ones, with twos on both sides.
  - &far-case
    kind: steps
    needs: {version: 1.1}
    rule: {text: A sub-buffer is the region of its parent that starts at its origin., link: clCreateSubBuffer}
    before:
      - require: size + 3*align + 2048 <= max_alloc
      - clCreateBuffer: {name: whole, type: uint, size: size + 3*align + 2048}
      - host: {name: window, type: uint, count: 768, fill: "i/256 == 1 ? 1 : 2"}
      - clEnqueueWriteBuffer: {buffer: whole, offset: size + 3*align - 1024, ptr: window}
      - clCreateSubBuffer: {name: part, buffer: whole, buffer_create_info: [size + 3*align, 1024]}
      - buffer: {name: spare, type: uint, count: 256, fill: 4}
    # Each use turns the ones into fours.
    variants:
      - {name: write, steps: [write: {buffer: part, fill: 4}]}
      - {name: fill, steps: [fill: {buffer: part, pattern: 4}]}
      - {name: write-rect, steps: [write_rect: {buffer: part, region: [16, 16], fill: 4}]}
      - {name: read, steps: [{check: {buffer: part, equals: 1}}, &put {copy: {from: spare, to: part}}]}
      - name: read-rect
        steps: [{read_rect: {buffer: part, region: [16, 16], into: seen}}, {check: {buffer: seen, equals: 1}}, *put]
      - name: copy
        steps:
          - buffer: {name: taken, type: uint, count: 256, fill: 0}
          - copy: {from: part, to: taken}
          - check: {buffer: taken, equals: 1}
          - *put
      - name: map
        steps:
          - map: {name: mapped, buffer: part}
          - check: {buffer: mapped, equals: 1}
          - write: {buffer: mapped, fill: 4}
          - unmap: {name: mapped}
      - name: launch
        file: events/order.cl
        steps: [launch: {kernel: triple_and_add, global: 256, local: 1, args: [part, {uint: 1}]}]
    after:
      - host: {name: around, type: uint, count: 768}
      - clEnqueueReadBuffer: {buffer: whole, offset: size + 3*align - 1024, ptr: around}
      - check: {buffer: around, equals: "i/256 == 1 ? 4 : 2"}
      - clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_OFFSET, type: size_t, equals: size + 3*align}

cases:
  - <<: *far-case
    name: far-sub-buffer
    about: Each use of a sub-buffer that starts megabytes into its parent reaches just the parent's bytes there.
    size: [1Mi, 17Mi]

  - <<: *far-case
    name: very-far-sub-buffer
    about: Each use of a sub-buffer that starts gigabytes into its parent reaches just the parent's bytes there.
    profile: full
    size: [257Mi, 2Gi, 4Gi]
