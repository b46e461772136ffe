version: 1
suite: exhaustion
about: When memory runs out, the driver reports an error, keeps its data and recovers.
anchors:
  # The C library maps an allocation of 64 MiB afresh, and cannot serve it from space that it has reserved.
  capped: &capped
    kind: exhaust
    limit: address-space
    size: min(max_alloc, 64MiB)
    needs: {features: [host-memory]}
cases:
  - name: integrity
    about: Filling a device to the brim, or past it, must not damage the buffers that it has accepted.
    kind: exhaust
    check: integrity

  - name: refusal
    about: A full device must answer with a resource error, and not crash, hang or drop work in silence.
    kind: exhaust
    check: refusal
    variants:
      - {first_use: [write]}
      - {first_use: [fill, copy, map, kernel], needs: {features: [gpu]}}
      # On a CPU these take seconds each, and capped-refusal has them.
      - {name: any-device, first_use: [fill, copy, map, kernel], profile: full}

  - name: recovery
    about: After a refusal, releasing buffers must make allocation work again.
    kind: exhaust
    check: recovery

  - name: under-pressure
    about: Work that a full device refuses must give right results when it is retried after a release.
    kind: exhaust
    check: [scan, sort]
    elements: min(1Mi, global_mem/256)

  - name: capacity
    about: A device that is filled and emptied again and again must hold as much each time.
    kind: exhaust
    check: capacity
    variants:
      - {rounds: 4}
      - {rounds: 20, profile: full}

  - name: capped-integrity
    about: With the address space capped by setrlimit() so that host memory runs out, the buffers that exist must stay intact.
    <<: *capped
    check: integrity
    count: 2
    variants:
      - {flags: [CL_MEM_ALLOC_HOST_PTR]}
      - {flags: [CL_MEM_READ_WRITE, CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR], profile: full}

  - name: capped-refusal
    about: With the address space capped by setrlimit() so that host memory runs out, whichever command first uses a buffer must give a resource error.
    <<: *capped
    check: refusal
    variants:
      - {first_use: [write], profile: quick}
      - {first_use: [fill, copy, map, kernel]}

  - name: capped-recovery
    about: With the address space capped by setrlimit() so that host memory runs out, a buffer with any flag must be refused cleanly, and be had after a release.
    <<: *capped
    check: recovery
    variants:
      - {flags: [CL_MEM_ALLOC_HOST_PTR], first_use: [map], profile: quick}
      - {flags: [CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR, CL_MEM_READ_ONLY], first_use: [write]}
      - {flags: [CL_MEM_WRITE_ONLY], first_use: [fill]}
      - {flags: [CL_MEM_HOST_NO_ACCESS], first_use: [copy]}

  - name: capped-every-pair
    about: With the address space capped by setrlimit() so that host memory runs out, each flag and first use, which drivers allocate for on paths of their own, must survive a refusal.
    <<: *capped
    check: recovery
    profile: full
    variants:
      - flags: [CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR,
                CL_MEM_COPY_HOST_PTR, CL_MEM_HOST_WRITE_ONLY]
        first_use: [write, fill, copy, map, kernel]
      - {flags: [CL_MEM_READ_ONLY], first_use: [write, fill, copy, map]}
      - {flags: [CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS], first_use: [fill, copy, kernel]}

  - name: capped-under-pressure
    about: With the address space capped by setrlimit() so that host memory runs out, refused work must give right results when it is retried after a release.
    <<: *capped
    flags: CL_MEM_ALLOC_HOST_PTR
    count: 3
    elements: min(max_alloc, 64MiB)/4-1024
    variants:
      - {check: [scan]}
      - {check: [sort], profile: full}

  - name: capped-capacity
    about: With the address space capped by setrlimit(), running out of host memory again and again must not cost any for good.
    <<: *capped
    check: capacity
    count: 3
    rounds: 3
    variants:
      - {flags: [CL_MEM_ALLOC_HOST_PTR]}
      - {flags: [CL_MEM_READ_WRITE, CL_MEM_COPY_HOST_PTR], profile: full}
