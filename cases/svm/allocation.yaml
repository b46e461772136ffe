# clSVMAlloc and the two ways to free. Overcommitted SVM can hang a GPU, so no test touches more than 16 MiB.
version: 1
suite: svm
about: Shared virtual memory is allocated, moved, reached from kernels and freed, in each grain that the device has.
edition: 2
anchors:
  - &coarse
    name: coarse
    before:
      - &has-svm {require: "device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER"}
      - let: {flags: CL_MEM_READ_WRITE}
  - &fine
    name: fine
    before:
      - require: device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_FINE_GRAIN_BUFFER
      - let: {flags: CL_MEM_READ_WRITE|CL_MEM_SVM_FINE_GRAIN_BUFFER}
  - &no-block {expect: CL_OUT_OF_RESOURCES}

cases:
  - name: sizes
    kind: steps
    about: Blocks of an odd size keep every byte, and do not overlap.
    rule: {text: clSVMAlloc gives a block of its own with the size that was asked for., link: clSVMAlloc}
    scales: [size]
    variants:
      - {<<: *coarse, size: [1, 127, page+1, 4Mi+3]}
      - {<<: *fine, size: [1, page+1]}
    steps:
      - host: {name: ones, count: size, fill: i%251}
      - host: {name: others, count: size, fill: 255-i%241}
      - clSVMAlloc: {name: a, flags: flags, size: size}
      - clSVMAlloc: {name: b, flags: flags, size: size}
      - assert: a + size <= b || b + size <= a
      - clEnqueueSVMMemcpy: {dst_ptr: a, src_ptr: ones, size: size}
      - clEnqueueSVMMemcpy: {dst_ptr: b, src_ptr: others, size: size}
      - clEnqueueSVMMemcpy: {dst_ptr: others, src_ptr: a, size: size}
      - clEnqueueSVMMemcpy: {dst_ptr: ones, src_ptr: b, size: size}
      - check: {buffer: others, equals: i%251}
      - check: {buffer: ones, equals: 255-i%241}

  - name: alignment
    kind: steps
    profile: quick
    about: A small block is aligned as asked, also when it follows another small block.
    needs: {features: [full-profile]}
    rule: {text: A block is aligned to any power of two up to 128 bytes that is asked for., link: clSVMAlloc}
    variants: [*coarse, *fine]
    steps:
      - repeat:
          times: 8
          index: k
          steps:
            - clSVMAlloc: {name: a, flags: flags, size: 1, alignment: 2^k}
            - clSVMAlloc: {name: b, flags: flags, size: 3, alignment: 2^k}
            - clSVMAlloc: {name: c, flags: flags, size: 129, alignment: 2^k}
            - assert: (a | b | c) % 2^k == 0
            - clSVMFree: {svm_pointer: a}
            - clSVMFree: {svm_pointer: b}
            - clSVMFree: {svm_pointer: c}

  - name: default-alignment
    kind: steps
    about: With no alignment given, a small block suits the largest vector type.
    needs: {features: [full-profile]}
    rule: {text: An alignment of 0 means that of the largest data type., link: clSVMAlloc}
    variants: [*coarse, *fine]
    steps:
      - clSVMAlloc: {name: a, flags: flags, size: 1}
      - clSVMAlloc: {name: b, flags: flags, size: 40}
      - clSVMAlloc: {name: c, flags: flags, size: 129}
      - clSVMAlloc: {name: d, flags: flags, size: 1}
      - assert: (a | b | c | d) % 128 == 0

  - name: large-alignment
    kind: steps
    about: An alignment above the largest type's is refused or honoured, and never ignored.
    rule: {text: clSVMAlloc returns NULL for an alignment that it cannot give., link: clSVMAlloc}
    before: [*has-svm]
    steps:
      - clSVMAlloc: {name: a, size: 1, alignment: 4096, expect: &either [CL_SUCCESS, CL_OUT_OF_RESOURCES]}
      - clSVMAlloc: {name: b, size: 1, alignment: 4096, expect: *either}
      - assert: (a | b) % 4096 == 0

  - name: size-limit
    kind: steps
    about: A block that is empty or larger than a buffer may be is refused, and a size is not cut or wrapped first.
    cause: an SVM block past the size limits
    rule: {text: clSVMAlloc returns NULL for a size of 0 or above CL_DEVICE_MAX_MEM_ALLOC_SIZE., link: clSVMAlloc}
    size: [0, max_alloc+1, {name: small-in-32-bits, value: (max_alloc/2^32+1)*2^32+64}, size_max]
    before: [*has-svm]
    steps: [clSVMAlloc: {<<: *no-block, size: size}]

  - name: largest
    kind: steps
    profile: full
    about: The two ends of a block of the largest size are distinct memory. The rest is never touched.
    needs: {features: [host-memory]}
    rule: {text: clSVMAlloc gives a block of its own with the size that was asked for., link: clSVMAlloc}
    before: [*has-svm]
    steps:
      - clSVMAlloc: {name: block, size: max_alloc, expect: *either}
      - host: {name: data, count: 512, fill: i%251}
      - host: {name: got, count: 512}
      - clEnqueueSVMMemcpy: {dst_ptr: block, src_ptr: data, size: 256}
      - clEnqueueSVMMemcpy: {dst_ptr: block+max_alloc-256, src_ptr: data+256, size: 256}
      - clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: block, size: 256}
      - clEnqueueSVMMemcpy: {dst_ptr: got+256, src_ptr: block+max_alloc-256, size: 256}
      - check: {buffer: got, equals: i%251}

  - name: capabilities
    kind: steps
    about: Each kind of block can be had just where the device says so.
    needs: {version: 2.0}
    rule: {text: clSVMAlloc returns NULL for a kind of SVM that the device lacks., link: clSVMAlloc}
    variants:
      - {name: coarse, before: [let: {flags: CL_MEM_READ_WRITE, needed: CL_DEVICE_SVM_COARSE_GRAIN_BUFFER}]}
      - {name: fine, before: [let: {flags: CL_MEM_SVM_FINE_GRAIN_BUFFER, needed: CL_DEVICE_SVM_FINE_GRAIN_BUFFER}]}
      - name: atomics
        before:
          - let:
              flags: CL_MEM_SVM_FINE_GRAIN_BUFFER|CL_MEM_SVM_ATOMICS
              needed: CL_DEVICE_SVM_FINE_GRAIN_BUFFER|CL_DEVICE_SVM_ATOMICS
    steps:
      - if:
          when: (device[CL_DEVICE_SVM_CAPABILITIES] & needed) == needed
          steps: [clSVMAlloc: {flags: flags|CL_MEM_READ_WRITE, size: 64, expect: CL_SUCCESS}]
          else: [clSVMAlloc: {<<: *no-block, flags: flags|CL_MEM_READ_WRITE, size: 64}]

  - name: free-null
    kind: steps
    about: Freeing NULL does nothing.
    rule: {text: clSVMFree ignores a NULL pointer., link: clSVMFree}
    before: [*has-svm]
    steps:
      - clSVMFree: {svm_pointer: null}
      - clSVMAlloc: {size: 64, expect: CL_SUCCESS}

  - name: queued-free
    kind: steps
    about: Blocks whose free is queued keep their data for the commands before it, while other blocks come and go.
    timeout: 5s
    rule: {text: clEnqueueSVMFree frees its blocks when the command runs., link: clEnqueueSVMFree}
    variants: [*coarse, *fine]
    steps:
      - host: {name: data, count: 2048, fill: i%251}
      - host: {name: got, count: 2048}
      - clSVMAlloc: {name: a, flags: flags, size: 1024}
      - clSVMAlloc: {name: b, flags: flags, size: 1024}
      - clEnqueueSVMMemcpy: {dst_ptr: a, src_ptr: data, size: 1024}
      - clEnqueueSVMMemcpy: {dst_ptr: b, src_ptr: data+1024, size: 1024}
      - queue: {name: other}
      - user_event: {name: gate}
      - clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: a, size: 1024, blocking: false, wait: [gate]}
      - clEnqueueSVMMemcpy: {dst_ptr: got+1024, src_ptr: b, size: 1024, blocking: false}
      - clEnqueueSVMFree: {svm_pointers: [a, b]}
      - flush: {}
      - clSVMAlloc: {name: next, flags: flags, size: 1024}
      - clEnqueueSVMMemFill: {queue: other, svm_ptr: next, pattern: {uchar: 255}, size: 1024}
      - finish: {queue: other}
      - signal: {event: gate}
      - finish: {}
      - check: {buffer: got, equals: i%251}

  - name: free-callback
    kind: steps
    about: A queued free with a callback calls it once, in its turn, and leaves the freeing to it.
    timeout: 5s
    rule: {text: "With a callback, clEnqueueSVMFree calls it with the pointers when the command runs.", link: clEnqueueSVMFree}
    variants: [*coarse, *fine]
    steps:
      - host: {name: data, count: 1024, fill: i%251}
      - host: {name: got, count: 1024}
      - clSVMAlloc: {name: a, flags: flags, size: 1024}
      - clSVMAlloc: {name: b, flags: flags, size: 64}
      - clEnqueueSVMMemcpy: {dst_ptr: a, src_ptr: data, size: 1024}
      - user_event: {name: gate}
      - clEnqueueSVMFree: {svm_pointers: [a, b], pfn_free_func: freed, wait: [gate]}
      - flush: {}
      - pause: 5ms
      - assert: freed.calls == 0
      - signal: {event: gate}
      - finish: {}
      - callback: {name: freed}
      - assert: freed.status == 2
      - clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: a, size: 1024}
      - check: {buffer: got, equals: i%251}

  - name: leak
    kind: leak
    about: A freed block must leave no memory behind, whether it is freed at once or by a command.
    rounds: 512
    variants:
      - {per: [svm, svm_queued_free]}
      - {name: long, per: [svm, svm_queued_free], rounds: 100000, profile: full}
