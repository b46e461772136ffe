version: 1
suite: alloc
about: Buffers of every size and flag up to the advertised limit hold their data; larger ones are refused.
anchors:
  - &above-the-limit
    type: required
    text: A buffer above CL_DEVICE_MAX_MEM_ALLOC_SIZE is refused with CL_INVALID_BUFFER_SIZE.
    link: clCreateBuffer
    since: 3.0
  - &memory-flags
    - CL_MEM_READ_ONLY
    - CL_MEM_WRITE_ONLY
    - CL_MEM_USE_HOST_PTR
    - CL_MEM_ALLOC_HOST_PTR
    - CL_MEM_COPY_HOST_PTR
    - CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR
    - CL_MEM_HOST_WRITE_ONLY
    - CL_MEM_HOST_READ_ONLY
    - CL_MEM_HOST_NO_ACCESS
cases:
  - name: small
    about: A size that is no multiple of a word or of the alignment must not be rounded down.
    kind: alloc
    variants:
      - {size: [1..9, 31..33, 127..129], profile: quick}
      - {size: [10..17, 63..65, 255..257, 509, 511..513, 1019, 1023..1025, align*3-1..align*3+1]}
      - {size: [18..30, 34..62, 66..126, 130..254], profile: full}

  - name: pages
    about: The last bytes of a buffer that ends beside a page boundary must be there.
    kind: alloc
    variants:
      - {size: [page-1..page+1], profile: quick}
      - {size: [page*2-1..page*2+1, page*3-1..page*3+1, page*17-1..page*17+1]}

  - name: powers-of-two
    about: Allocators change their size class, or their method, at powers of two.
    kind: alloc
    variants:
      - {size: [2^11-1..2^11+1, 2^14-1..2^14+1, 2^16-1..2^16+1], profile: quick}
      - size: [2^15-1..2^15+1, 2^17-1..2^17+1, 2^18-1..2^18+1, 2^19-1..2^19+1, 2^20-1..2^20+1, 2^21-1..2^21+1,
               2^22-1..2^22+1, 2^23-1..2^23+1, 2^24-1..2^24+1, 2^25+1]
      - size: [2^25-1..2^25, 2^26-1..2^26+1, 2^27-1..2^27+1, 2^28-1..2^28+1, 2^29-1..2^29+1, 2^30-1..2^30+1,
               2^31-1..2^31+1, 2^32-1..2^32+1]
        profile: full

  - name: random
    about: Sizes that nobody thought of.
    kind: alloc
    size: {random: 24, from: 1, to: 2MiB}

  - name: near-the-limit
    about: The sizes just below the advertised limit must not be rounded up past it.
    kind: alloc
    write: kernel
    read: kernel
    variants:
      - {size: [max_alloc-1]}
      - {size: [max_alloc-page, max_alloc-page+1, max_alloc-align+1], profile: full}

  - name: created-at-the-limit
    about: The advertised size must not be called invalid, which shows even where it is beyond the memory budget.
    kind: alloc
    profile: quick
    size: [max_alloc-1, max_alloc]
    expect: [CL_SUCCESS, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY]
    rule:
      type: required
      text: CL_INVALID_BUFFER_SIZE is only for a size of 0 or above CL_DEVICE_MAX_MEM_ALLOC_SIZE.
      link: clCreateBuffer

  - name: zero
    about: An empty buffer must be refused under every flag.
    kind: alloc
    profile: quick
    size: 0
    expect: CL_INVALID_BUFFER_SIZE
    rule: {type: required, text: A buffer of size 0 is refused with CL_INVALID_BUFFER_SIZE., link: clCreateBuffer}
    variants:
      - {flags: [CL_MEM_READ_WRITE]}
      - {flags: *memory-flags}

  - name: past-the-limit
    about: A size that the device cannot serve must be refused at creation, even where it looks small in fewer bits.
    kind: alloc
    expect: CL_INVALID_BUFFER_SIZE
    rule: *above-the-limit
    variants:
      - profile: quick
        size:
          - max_alloc+1
          - max_alloc+page
          - {name: past-global-mem, value: "max(global_mem, max_alloc)+1"}
          # Far beyond any memory, so that a driver with no check does not go and take it.
          - {name: small-in-31-bits, value: "min(2^48+2^31+4096, size_max)"}
          - {name: small-in-32-bits, value: "min(2^48+4096, size_max)"}
          - {name: sign-bit, value: size_max/2+1+4096}
          - {name: wraps-when-rounded-up, value: size_max-page+2}
          - size_max
      - profile: full
        size:
          - {name: nearest-small-in-31-bits, value: "min((max_alloc/2^31+1)*2^31+4096, size_max)"}
          - {name: nearest-small-in-32-bits, value: "min((max_alloc/2^32+1)*2^32+4096, size_max)"}

  - name: past-the-limit-with-flags
    about: No flag may lead round the check of the size.
    kind: alloc
    flags: *memory-flags
    size: max_alloc+1
    expect: CL_INVALID_BUFFER_SIZE
    rule: *above-the-limit
