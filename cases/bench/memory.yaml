version: 1
suite: bench
cases:
  - name: copy
    about: The device's own copy speed, against which the other figures are read.
    kind: transfer
    call: copy
    bench: 7
    variants:
      - {size: [4*2^24]}
      - {size: [4*2^28], needs: {features: [gpu]}}

  - name: memory
    about: Allocating large buffers, filling them and checking every byte, all in the time that is measured.
    kind: alloc
    write: kernel
    read: kernel
    bench: 3
    variants:
      - {name: large-buffers, count: 4, size: "min(global_mem/8, 256MiB)"}
      - name: nearly-all-memory
        count: global_mem/16*15/min(max_alloc, global_mem/16)
        size: min(max_alloc, global_mem/16)
        needs: {features: [gpu]}
