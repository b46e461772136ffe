version: 1
suite: alloc
anchors:
  - &kernel-access
    - none
    - CL_MEM_WRITE_ONLY
    - CL_MEM_READ_ONLY
    - CL_MEM_USE_HOST_PTR
    - CL_MEM_WRITE_ONLY|CL_MEM_USE_HOST_PTR
    - CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR
    - CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_WRITE_ONLY|CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_READ_ONLY|CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_COPY_HOST_PTR
    - CL_MEM_WRITE_ONLY|CL_MEM_COPY_HOST_PTR
    - CL_MEM_READ_ONLY|CL_MEM_COPY_HOST_PTR
    - CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR
    - CL_MEM_WRITE_ONLY|CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR
    - CL_MEM_READ_ONLY|CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR
  # Each host-access flag meets each kernel-access flag and each host-pointer flag.
  - &host-access
    - CL_MEM_HOST_WRITE_ONLY
    - CL_MEM_HOST_WRITE_ONLY|CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR
    - CL_MEM_HOST_WRITE_ONLY|CL_MEM_READ_WRITE|CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_HOST_WRITE_ONLY|CL_MEM_WRITE_ONLY|CL_MEM_COPY_HOST_PTR
    - CL_MEM_HOST_READ_ONLY
    - CL_MEM_HOST_READ_ONLY|CL_MEM_READ_WRITE|CL_MEM_USE_HOST_PTR
    - CL_MEM_HOST_READ_ONLY|CL_MEM_WRITE_ONLY|CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_HOST_READ_ONLY|CL_MEM_READ_ONLY|CL_MEM_COPY_HOST_PTR
    - CL_MEM_HOST_NO_ACCESS
    - CL_MEM_HOST_NO_ACCESS|CL_MEM_WRITE_ONLY|CL_MEM_USE_HOST_PTR
    - CL_MEM_HOST_NO_ACCESS|CL_MEM_READ_ONLY|CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_HOST_NO_ACCESS|CL_MEM_READ_WRITE|CL_MEM_COPY_HOST_PTR
  - &host-memory [CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR]
cases:
  - name: flags
    about: Under every flag a buffer must start with the right contents, keep its data, and live where the flag says.
    kind: alloc
    flags: *kernel-access
    variants:
      - {size: [page+1], profile: quick}
      - {size: [1, 33, page-1, page, 2^16+3, 2^20+1]}

  - name: host-access
    about: The host-access flags must leave kernels, copies and the permitted transfers alone.
    kind: alloc
    flags: *host-access
    variants:
      - {size: [page+1], profile: quick}
      - {size: [1, page, 2^20+1]}

  - name: unaligned-host-pointer
    about: A host pointer at an odd address must not be rounded.
    kind: alloc
    flags: [CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR]
    host_pointer: unaligned
    size: [1, 255, page, 2^20+1]

  - name: large-with-flags
    about: Host memory is pinned or staged differently once a buffer is large.
    kind: alloc
    flags: *host-memory
    variants:
      - {size: [32MiB+1]}
      - {size: [{name: largest, value: "min(max_alloc, 4GiB+4097)"}], profile: full}

  - name: bad-flags
    about: Flags that are unknown or exclude each other must be refused.
    kind: alloc
    profile: quick
    size: 4096
    flags:
      - undefined
      - CL_MEM_READ_WRITE|CL_MEM_READ_ONLY
      - CL_MEM_READ_WRITE|CL_MEM_WRITE_ONLY
      - CL_MEM_READ_ONLY|CL_MEM_WRITE_ONLY
      - CL_MEM_USE_HOST_PTR|CL_MEM_ALLOC_HOST_PTR
      - CL_MEM_USE_HOST_PTR|CL_MEM_COPY_HOST_PTR
      - CL_MEM_HOST_READ_ONLY|CL_MEM_HOST_WRITE_ONLY
      - CL_MEM_HOST_READ_ONLY|CL_MEM_HOST_NO_ACCESS
      - CL_MEM_HOST_WRITE_ONLY|CL_MEM_HOST_NO_ACCESS
    expect: CL_INVALID_VALUE
    rule: {type: required, text: Flags that are not valid are refused with CL_INVALID_VALUE., link: clCreateBuffer}

  - name: bad-host-pointer
    about: A host pointer must be given exactly where the flags ask for one.
    kind: alloc
    profile: quick
    size: 4096
    expect: CL_INVALID_HOST_PTR
    rule:
      type: required
      text: A host pointer that disagrees with the flags is refused with CL_INVALID_HOST_PTR.
      link: clCreateBuffer
    variants:
      - host_pointer: none
        flags: [CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR, CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR]
      - host_pointer: aligned
        flags: [none, CL_MEM_READ_ONLY, CL_MEM_ALLOC_HOST_PTR]
