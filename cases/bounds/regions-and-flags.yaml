# The region of a new sub-buffer, and the flags of sub-buffers and of maps.
version: 1
suite: bounds

anchors:
  - &part-wraps a region whose origin plus size wraps
  - &map {name: mapped, buffer: a, expect: CL_INVALID_VALUE}

cases:
  - name: sub-buffer
    about: A sub-buffer that does not lie within its parent is refused, however the sum overflows.
    kind: steps
    profile: quick
    rule: {type: required, text: A region that is out of bounds gives CL_INVALID_VALUE., link: clCreateSubBuffer}
    before: &parent [{buffer: {name: whole, count: 4*align, fill: i%251}}]
    variants:
      - name: one-past
        steps: [{sub_buffer: {<<: &outside {name: part, buffer: whole, expect: CL_INVALID_VALUE}, offset: align, count: 3*align+1}}]
      - {name: at-the-end, steps: [{sub_buffer: {<<: *outside, offset: 4*align, count: 1}}]}
      - {name: too-long, steps: [{sub_buffer: {<<: *outside, count: 4*align+1}}]}
      - {name: offset-past-32-bits, steps: [{sub_buffer: {<<: *outside, offset: 2^32, count: 16}}]}
      - name: count-past-32-bits
        steps: [{sub_buffer: {<<: *outside, count: 2^32+16, expect: &too-much [CL_INVALID_VALUE, CL_INVALID_BUFFER_SIZE]}}]
      - {name: offset-wraps, cause: *part-wraps, steps: [{sub_buffer: {<<: *outside, offset: size_max-align+1, count: 2*align}}]}
      - {name: count-wraps, cause: *part-wraps, steps: [{sub_buffer: {<<: *outside, offset: 2*align, count: size_max-align+1, expect: *too-much}}]}
      - {name: both-wrap, cause: *part-wraps, steps: [{sub_buffer: {<<: *outside, offset: 2^63, count: 2^63, expect: *too-much}}]}
      - name: empty
        rule: {type: required, text: A sub-buffer of 0 bytes gives CL_INVALID_BUFFER_SIZE or CL_INVALID_VALUE., link: clCreateSubBuffer, since: 1.2}
        steps: [{sub_buffer: {<<: *outside, count: 0, expect: [CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE]}}]
      - name: nested
        rule: {type: required, text: A sub-buffer of a sub-buffer gives CL_INVALID_MEM_OBJECT., link: clCreateSubBuffer}
        steps:
          - sub_buffer: {name: outer, buffer: whole, offset: align}
          - sub_buffer: {name: inner, buffer: outer, count: align, expect: CL_INVALID_MEM_OBJECT}

  - name: sub-buffer-misaligned
    about: A sub-buffer starts on the alignment that the device advertises, which is given in bits.
    kind: steps
    profile: quick
    rule:
      type: required
      text: An origin that is not aligned to CL_DEVICE_MEM_BASE_ADDR_ALIGN gives CL_MISALIGNED_SUB_BUFFER_OFFSET.
      link: clCreateSubBuffer
    size: [1, {name: half-align, value: align/2}, align-1, align+1, {name: align-and-a-half, value: align*3/2}]
    before: *parent
    steps: [{sub_buffer: {name: part, buffer: whole, offset: size, count: 16, expect: CL_MISALIGNED_SUB_BUFFER_OFFSET}}]

  - name: sub-buffer-aligned
    about: A sub-buffer may start at any multiple of the alignment, end with its parent, and outlive its handle.
    kind: steps
    profile: quick
    rule: {type: required, text: A sub-buffer is the named region of its parent., link: clCreateSubBuffer}
    size: [0, align, {name: three-aligns, value: 3*align}]
    before: *parent
    steps:
      - sub_buffer: {name: part, buffer: whole, offset: size}
      - release: whole
      - check: {buffer: part, equals: (size+i)%251}

  - name: sub-buffer-flags
    about: A sub-buffer cannot allow what its parent forbids, or have a host pointer of its own.
    kind: steps
    rule: {type: required, text: Flags that conflict with the parent's give CL_INVALID_VALUE., link: clCreateSubBuffer}
    variants:
      - name: read-write-of-write-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_WRITE_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_READ_WRITE}}]
      - name: read-only-of-write-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_WRITE_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_READ_ONLY}}]
      - name: read-write-of-read-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_READ_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_READ_WRITE}}]
      - name: write-only-of-read-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_READ_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_WRITE_ONLY}}]
      - name: host-read-only-of-host-write-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_HOST_WRITE_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_HOST_READ_ONLY}}]
      - name: host-write-only-of-host-read-only
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_HOST_READ_ONLY}}, {sub_buffer: {<<: *outside, flags: CL_MEM_HOST_WRITE_ONLY}}]
      - name: host-read-only-of-host-no-access
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_HOST_NO_ACCESS}}, {sub_buffer: {<<: *outside, flags: CL_MEM_HOST_READ_ONLY}}]
      - name: host-write-only-of-host-no-access
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_HOST_NO_ACCESS}}, {sub_buffer: {<<: *outside, flags: CL_MEM_HOST_WRITE_ONLY}}]
      - name: use-host-ptr
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_READ_WRITE}}, {sub_buffer: {<<: *outside, flags: CL_MEM_USE_HOST_PTR}}]
      - name: alloc-host-ptr
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_READ_WRITE}}, {sub_buffer: {<<: *outside, flags: CL_MEM_ALLOC_HOST_PTR}}]
      - name: copy-host-ptr
        steps: [{buffer: {name: whole, count: 64, flags: CL_MEM_READ_WRITE}}, {sub_buffer: {<<: *outside, flags: CL_MEM_COPY_HOST_PTR}}]

  - name: host-access-inherited
    about: A sub-buffer keeps its parent's limits on host access.
    kind: steps
    needs: &has-host-flags {version: 1.2}
    rule: &host-access-rule
      type: required
      text: A transfer or map against the host-access flags, inherited ones included, gives CL_INVALID_OPERATION.
      link: clCreateSubBuffer
      since: 1.2
    before:
      - buffer: {name: whole, count: 2*align, flags: CL_MEM_HOST_NO_ACCESS}
      - sub_buffer: {name: unreadable, buffer: whole, count: align}
      - sub_buffer: {name: unwritable, buffer: whole, offset: align}
    variants: &host-access-rows
      - {name: read, steps: [{read: &no-read {buffer: unreadable, expect: CL_INVALID_OPERATION}}]}
      - {name: write, steps: [{write: &no-write {buffer: unwritable, expect: CL_INVALID_OPERATION}}]}
      - {name: read-rect, steps: [{read_rect: {<<: *no-read, region: [4, 4]}}]}
      - {name: write-rect, steps: [{write_rect: {<<: *no-write, region: [4, 4]}}]}
      - {name: map-read, steps: [{map: {<<: *no-read, name: mapped, flags: CL_MAP_READ}}]}
      - {name: map-write, steps: [{map: {<<: *no-write, name: mapped, flags: CL_MAP_WRITE}}]}
      - {name: map-invalidate, steps: [{map: {<<: *no-write, name: mapped, flags: CL_MAP_WRITE_INVALIDATE_REGION}}]}

  - name: host-access-narrowed
    about: A sub-buffer's own limits on host access hold, though its parent has none.
    kind: steps
    needs: *has-host-flags
    rule: *host-access-rule
    before:
      - buffer: {name: whole, count: 2*align, fill: i%251}
      - sub_buffer: {name: unreadable, buffer: whole, count: align, flags: CL_MEM_HOST_WRITE_ONLY}
      - sub_buffer: {name: unwritable, buffer: whole, offset: align, flags: CL_MEM_HOST_READ_ONLY}
    after: [{check: {buffer: whole, equals: i%251}}]
    variants: *host-access-rows

  - name: map-flags
    about: A map cannot both keep a region's data and discard it.
    cause: CL_MAP_WRITE_INVALIDATE_REGION together with another flag
    kind: steps
    needs: {version: 1.2}
    rule:
      type: required
      text: CL_MAP_WRITE_INVALIDATE_REGION excludes the other map flags, and invalid flags give CL_INVALID_VALUE.
      link: clEnqueueMapBuffer
      since: 1.2
    before: [{buffer: {name: a, count: 1024, fill: i%251}}]
    after: [{check: {buffer: a, equals: i%251}}]
    variants:
      - {name: read, steps: [{map: {<<: *map, flags: [CL_MAP_READ, CL_MAP_WRITE_INVALIDATE_REGION]}}]}
      - {name: write, steps: [{map: {<<: *map, flags: [CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION]}}]}
