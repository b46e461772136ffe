# Invalid commands on shared virtual memory.
# A line is one rule, and its call is wrong in one way only. The loader answers for a first argument of NULL, so that has no line.
version: 1
suite: invalid-calls
edition: 2

anchors:
  - &invalid {kind: steps, timeout: 5s, about: The call refuses an invalid argument with the listed error.}
  - &rule {text: A call with an invalid argument is refused with the error that the specification lists for it.}
  - &other-context {clCreateContext: {name: other}}
  - &null-list a wait list of NULL with a count of 1
  - &empty-list a wait list with a count of 0
  - &null-event a wait list that holds NULL
  - &foreign-event an event of another context
  - &unknown-flag a flag that does not exist
  - &svm
    - require: device[CL_DEVICE_SVM_CAPABILITIES] != 0
    - clSVMAlloc: {name: p, flags: CL_MEM_READ_WRITE, size: 1024}
    - buffer: {name: a, count: 64}
  - &event {write: {buffer: a, fill: i, event: ready}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}

cases:
  - name: svm-free
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMFree}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: null-list, cause: a list of SVM pointers that is NULL or has a count of 0, steps: [clEnqueueSVMFree: {num_svm_pointers: 1, svm_pointers: null, expect: CL_INVALID_VALUE}]}
      - {name: no-pointers, cause: a list of SVM pointers that is NULL or has a count of 0, steps: [clEnqueueSVMFree: {num_svm_pointers: 0, svm_pointers: [null], expect: CL_INVALID_VALUE}]}

  - name: svm-memcpy
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMMemcpy}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: null-source, cause: NULL as an SVM pointer, steps: [clEnqueueSVMMemcpy: {dst_ptr: p+512, size: 64, src_ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: null-target, cause: NULL as an SVM pointer, steps: [clEnqueueSVMMemcpy: {src_ptr: p, size: 64, dst_ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: overlap, cause: SVM ranges that overlap, steps: [clEnqueueSVMMemcpy: {src_ptr: p, size: 64, dst_ptr: p+63, expect: CL_MEM_COPY_OVERLAP}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueSVMMemcpy: {dst_ptr: p+512, src_ptr: p, size: 64, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueSVMMemcpy: {dst_ptr: p+512, src_ptr: p, size: 64, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueSVMMemcpy: {dst_ptr: p+512, src_ptr: p, size: 64, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueSVMMemcpy: {dst_ptr: p+512, src_ptr: p, size: 64, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: svm-mem-fill
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMMemFill}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: null-pointer, cause: NULL as an SVM pointer, steps: [clEnqueueSVMMemFill: {pattern: {uint: 1}, size: 48, svm_ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: unaligned-pointer, cause: a pointer that is not aligned to its pattern, steps: [clEnqueueSVMMemFill: {pattern: {uint: 1}, size: 48, svm_ptr: p+2, expect: CL_INVALID_VALUE}]}
      - {name: null-pattern, cause: NULL as a pattern, steps: [clEnqueueSVMMemFill: {svm_ptr: p, size: 48, pattern: null, pattern_size: 4, expect: CL_INVALID_VALUE}]}
      - {name: no-pattern, cause: an invalid pattern size, steps: [clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, pattern_size: 0, expect: CL_INVALID_VALUE}]}
      - {name: odd-pattern, cause: an invalid pattern size, steps: [clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, pattern_size: 3, expect: CL_INVALID_VALUE}]}
      - {name: long-pattern, cause: an invalid pattern size, steps: [host: {name: long, count: 256}, clEnqueueSVMMemFill: {svm_ptr: p, pattern: long, pattern_size: 256, size: 256, expect: CL_INVALID_VALUE}]}
      - {name: ragged-size, cause: a size that is no multiple of its pattern, steps: [clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 6, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 48, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: svm-map
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMMap}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: null-pointer, cause: NULL as an SVM pointer, steps: [clEnqueueSVMMap: {flags: CL_MAP_READ, size: 64, svm_ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: no-size, cause: a size of 0, steps: [clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: p, size: 0, expect: CL_INVALID_VALUE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clEnqueueSVMMap: {svm_ptr: p, size: 64, flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: p, size: 64, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: p, size: 64, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: p, size: 64, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: p, size: 64, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: svm-unmap
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMUnmap}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: null-pointer, cause: NULL as an SVM pointer, steps: [clEnqueueSVMUnmap: {svm_ptr: null, expect: CL_INVALID_VALUE}]}

  - name: svm-migrate-mem
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueSVMMigrateMem}
    needs: {version: 2.1}
    before: *svm
    variants:
      - {name: no-pointers, cause: a list of SVM pointers that is NULL or has a count of 0, steps: [clEnqueueSVMMigrateMem: {svm_pointers: [p], num_svm_pointers: 0, expect: CL_INVALID_VALUE}]}
      - {name: null-list, cause: a list of SVM pointers that is NULL or has a count of 0, steps: [clEnqueueSVMMigrateMem: {num_svm_pointers: 1, svm_pointers: null, expect: CL_INVALID_VALUE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clEnqueueSVMMigrateMem: {svm_pointers: [p], flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: past-the-block, cause: a range that ends past its SVM block, steps: [clEnqueueSVMMigrateMem: {svm_pointers: [p], sizes: [2^20], expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueSVMMigrateMem: {svm_pointers: [p], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueSVMMigrateMem: {svm_pointers: [p], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueSVMMigrateMem: {svm_pointers: [p], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueSVMMigrateMem: {svm_pointers: [p], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: svm-alloc
    <<: *invalid
    rule: {<<: *rule, link: clSVMAlloc}
    needs: {version: 2.0}
    before: *svm
    variants:
      - {name: no-size, cause: a size of 0, steps: [clSVMAlloc: {flags: CL_MEM_READ_WRITE, size: 0, expect: CL_OUT_OF_RESOURCES}]}
      - {name: clashing-flags, cause: memory flags that exclude each other, steps: [clSVMAlloc: {flags: CL_MEM_READ_ONLY|CL_MEM_WRITE_ONLY, size: 64, expect: CL_OUT_OF_RESOURCES}]}
      - {name: atomics-without-fine-grain, cause: SVM atomics without fine grain, steps: [clSVMAlloc: {flags: CL_MEM_READ_WRITE|CL_MEM_SVM_ATOMICS, size: 64, expect: CL_OUT_OF_RESOURCES}]}
