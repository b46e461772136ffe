version: 1
suite: transfers
about: Valid reads, writes, copies, fills and maps move exactly the bytes that they name.
anchors:
  - &targets [buffer, sub-buffer]
  - &layouts [random, c-order, fortran-order, every-other-row, default-pitches]
cases:
  - name: linear
    about: A read, write or copy of any size at any offset must move those bytes and spare their neighbours.
    kind: transfer
    call: [write, read, copy, copy-within]
    target: *targets
    variants:
      - {size: [4099], profile: quick}
      - {size: [131, 65537, 2^19+3]}
      - {size: [2^24+3], profile: full}

  - name: map
    about: A map must show the latest bytes of its region, and an unmap must write back those and no others.
    kind: transfer
    call: [map-read, map-write, map-invalidate]
    target: *targets
    variants:
      - {size: [4099], profile: quick}
      - {flags: [CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR], size: [131, 65537]}
      - {size: [2^24+3], profile: full}

  - name: fill
    about: A fill must repeat the whole of a pattern of any size, and must have copied it when it returns.
    kind: transfer
    call: fill
    target: *targets
    pattern_size: [1, 2, 4, 8, 16, 32, 64, 128]
    variants:
      - {size: [4099], profile: quick}
      - {size: [65537]}
      - {size: [2^24+3], profile: full}

  - name: rect
    about: The rect calls must honour each origin and pitch on both sides, and give a pitch of 0 its default.
    kind: transfer
    call: [write-rect, read-rect, copy-rect]
    target: *targets
    variants:
      - {layout: [random, default-pitches], size: [4099], profile: quick}
      - {layout: [c-order, fortran-order, every-other-row], size: [4099]}
      - {layout: *layouts, size: [257, 65537]}
      - {layout: *layouts, size: [2^22+3], profile: full}

  - name: rect-within
    about: Two boxes of one buffer whose bytes interleave do not overlap, so the copy must be made.
    kind: transfer
    call: copy-rect-within
    target: *targets
    moves: 48
    variants:
      - {size: [4099], profile: quick}
      - {size: [131, 65537]}

  - name: between-siblings
    about: Two sub-buffers of one parent that do not overlap must be told apart in a copy.
    kind: transfer
    call: [copy, copy-rect]
    target: siblings
    variants:
      - {size: [4096], profile: quick}
      - {size: [131, 65537]}

  - name: mixed
    about: Each call must see what any other left behind, wherever the buffer lives.
    kind: transfer
    target: [buffer, sub-buffer, siblings]
    flags: [CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR]
    variants:
      - {moves: 100, size: [{random: 2, from: 128, to: 40000}]}
      - {moves: 2000, size: [{random: 8, from: 128, to: 400000}], profile: full}
