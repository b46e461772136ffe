version: 1
suite: alloc
cases:
  - name: many-small
    about: Small buffers that share a slab must not overlap, and their number must not be capped.
    kind: alloc
    variants:
      - {count: 32, size: [1, 100, page+1], profile: quick}
      - {count: 100, flags: [CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR], size: [100]}
      - {count: 2000, write: [kernel], size: [24]}
      - {count: 5000, write: [transfer], read: [transfer], size: [24]}
      - {count: 100000, size: [24, page+1], profile: full}

  - name: nearly-all-memory
    about: Several large buffers must live together, up to nearly all of the advertised global memory.
    kind: alloc
    write: kernel
    read: kernel
    count: global_mem/16*15/min(max_alloc, global_mem/16)
    size: min(max_alloc, global_mem/16)

  - name: several-large
    about: Large buffers that live together must not share memory, on a device of any size.
    kind: alloc
    count: 5
    size: min(max_alloc/2, 16MiB)+4099

  - name: fragmentation
    about: The memory of released buffers must be usable by larger ones, and handing it on must spare its neighbours.
    kind: alloc
    fragment: true
    variants:
      - {count: 32, size: [1000], profile: quick}
      - {count: 128, size: [page+1, 2^18+1]}
      - name: three-quarters-of-memory
        count: 192
        size: global_mem/256
        write: kernel
        read: kernel
        needs: {features: [gpu]}
      - {name: nearly-all-memory, count: 240, size: global_mem/256, write: kernel, read: kernel, profile: full}
