# Invalid calls on buffers. Their bounds are in the suite `bounds`, and their sizes and flags in alloc/.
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
  - &foreign-object an object of another context
  - &null-object a NULL object
  - &unknown-name a param_name that does not exist
  - &unknown-flag a flag that does not exist
  - &buffers
    - host: {name: data, count: 256, fill: i}
    - buffer: {name: a, count: 256, fill: i}
    - buffer: {name: b, count: 256, fill: i}
  - &other-buffer {clCreateBuffer: {name: alien, context: other, size: 256}}
  - &event {write: {buffer: a, fill: i, event: ready}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}

cases:
  - name: create-buffer
    <<: *invalid
    rule: {<<: *rule, link: clCreateBuffer}
    variants:
      - {name: unknown-flag, cause: *unknown-flag, steps: [clCreateBuffer: {size: 8, flags: 2^55, expect: CL_INVALID_VALUE}]}

  - name: create-buffer-with-properties
    <<: *invalid
    rule: {<<: *rule, link: clCreateBufferWithProperties}
    needs: {version: 3.0}
    variants:
      - {name: unknown-property, cause: a property that does not exist, steps: [clCreateBufferWithProperties: {size: 8, properties: [0x0FFF, 1], expect: CL_INVALID_PROPERTY}]}
      - {name: no-size, cause: a size of 0, steps: [clCreateBufferWithProperties: {size: 0, expect: CL_INVALID_BUFFER_SIZE}]}
      - {name: clashing-flags, cause: memory flags that exclude each other, steps: [clCreateBufferWithProperties: {size: 8, flags: CL_MEM_READ_ONLY|CL_MEM_WRITE_ONLY, expect: CL_INVALID_VALUE}]}
      - {name: null-host-pointer, cause: "flags that need a host pointer, with NULL", steps: [clCreateBufferWithProperties: {size: 8, flags: CL_MEM_COPY_HOST_PTR, expect: CL_INVALID_HOST_PTR}]}

  - name: create-sub-buffer
    <<: *invalid
    rule: {<<: *rule, link: clCreateSubBuffer}
    needs: {version: 1.1}
    before: *buffers
    variants:
      - {name: unknown-type, cause: a type of sub-buffer that does not exist, steps: [clCreateSubBuffer: {buffer: a, buffer_create_info: [0, 8], buffer_create_type: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: null-region, cause: NULL as a sub-buffer's region, steps: [clCreateSubBuffer: {buffer: a, buffer_create_info: null, expect: CL_INVALID_VALUE}]}

  - name: get-mem-object-info
    <<: *invalid
    rule: {<<: *rule, link: clGetMemObjectInfo}
    before: *buffers
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetMemObjectInfo: {memobj: a, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: set-mem-object-destructor-callback
    <<: *invalid
    rule: {<<: *rule, link: clSetMemObjectDestructorCallback}
    needs: {version: 1.1}
    before: *buffers
    variants:
      - {name: null-callback, cause: NULL as a callback, steps: [clSetMemObjectDestructorCallback: {memobj: a, pfn_notify: null, expect: CL_INVALID_VALUE}]}

  - name: read-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueReadBuffer}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueReadBuffer: {size: 8, ptr: data, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueReadBuffer: {size: 8, ptr: data, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueReadBuffer: {buffer: a, size: 8, ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, cause: *empty-list, steps: [*event, clEnqueueReadBuffer: {buffer: a, size: 8, ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, cause: *null-event, steps: [clEnqueueReadBuffer: {buffer: a, size: 8, ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueReadBuffer: {buffer: a, size: 8, ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: write-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueWriteBuffer}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueWriteBuffer: {size: 8, ptr: data, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueWriteBuffer: {size: 8, ptr: data, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueWriteBuffer: {buffer: b, size: 8, ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueWriteBuffer: {buffer: b, size: 8, ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueWriteBuffer: {buffer: b, size: 8, ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueWriteBuffer: {buffer: b, size: 8, ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: copy-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueCopyBuffer}
    before: *buffers
    variants:
      - {name: null-source-object, cause: *null-object, steps: [clEnqueueCopyBuffer: {dst_buffer: b, size: 8, src_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-source-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyBuffer: {dst_buffer: b, size: 8, src_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-target-object, cause: *null-object, steps: [clEnqueueCopyBuffer: {src_buffer: a, size: 8, dst_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-target-object, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyBuffer: {src_buffer: a, size: 8, dst_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 8, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 8, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 8, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 8, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: fill-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueFillBuffer}
    needs: {version: 1.2}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueFillBuffer: {pattern: {uchar: 1}, size: 8, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueFillBuffer: {pattern: {uchar: 1}, size: 8, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueFillBuffer: {buffer: b, pattern: {uchar: 1}, size: 8, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueFillBuffer: {buffer: b, pattern: {uchar: 1}, size: 8, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueFillBuffer: {buffer: b, pattern: {uchar: 1}, size: 8, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueFillBuffer: {buffer: b, pattern: {uchar: 1}, size: 8, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: read-buffer-rect
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueReadBufferRect}
    needs: {version: 1.1}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueReadBufferRect: {region: [8, 2], ptr: data, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueReadBufferRect: {region: [8, 2], ptr: data, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-region, cause: NULL as a rectangle's region, rule: {<<: *rule, link: clEnqueueReadBufferRect, since: 1.2}, steps: [clEnqueueReadBufferRect: {buffer: a, ptr: data, region: null, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueReadBufferRect: {buffer: a, region: [8, 2], ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueReadBufferRect: {buffer: a, region: [8, 2], ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueReadBufferRect: {buffer: a, region: [8, 2], ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueReadBufferRect: {buffer: a, region: [8, 2], ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: write-buffer-rect
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueWriteBufferRect}
    needs: {version: 1.1}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueWriteBufferRect: {region: [8, 2], ptr: data, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueWriteBufferRect: {region: [8, 2], ptr: data, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-region, cause: NULL as a rectangle's region, rule: {<<: *rule, link: clEnqueueWriteBufferRect, since: 1.2}, steps: [clEnqueueWriteBufferRect: {buffer: b, ptr: data, region: null, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueWriteBufferRect: {buffer: b, region: [8, 2], ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueWriteBufferRect: {buffer: b, region: [8, 2], ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueWriteBufferRect: {buffer: b, region: [8, 2], ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueWriteBufferRect: {buffer: b, region: [8, 2], ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: copy-buffer-rect
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueCopyBufferRect}
    needs: {version: 1.1}
    before: *buffers
    variants:
      - {name: null-source-object, cause: *null-object, steps: [clEnqueueCopyBufferRect: {dst_buffer: b, region: [8, 2], src_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-source-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyBufferRect: {dst_buffer: b, region: [8, 2], src_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-target-object, cause: *null-object, steps: [clEnqueueCopyBufferRect: {src_buffer: a, region: [8, 2], dst_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-target-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyBufferRect: {src_buffer: a, region: [8, 2], dst_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-region, cause: NULL as a rectangle's region, rule: {<<: *rule, link: clEnqueueCopyBufferRect, since: 1.2}, steps: [clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: null, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: [8, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: [8, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: [8, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: [8, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: map-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueMapBuffer}
    before: *buffers
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueMapBuffer: {map_flags: CL_MAP_READ, size: 8, buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueMapBuffer: {map_flags: CL_MAP_READ, size: 8, buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clEnqueueMapBuffer: {buffer: b, size: 8, map_flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueMapBuffer: {buffer: b, map_flags: CL_MAP_READ, size: 8, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueMapBuffer: {buffer: b, map_flags: CL_MAP_READ, size: 8, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueMapBuffer: {buffer: b, map_flags: CL_MAP_READ, size: 8, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueMapBuffer: {buffer: b, map_flags: CL_MAP_READ, size: 8, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: unmap-mem-object
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueUnmapMemObject}
    before:
      - host: {name: data, count: 256}
      - buffer: {name: a, count: 256, fill: i}
      - buffer: {name: b, count: 256, fill: i}
      - clEnqueueMapBuffer: {name: m, buffer: b, map_flags: CL_MAP_READ, size: 8}
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueUnmapMemObject: {mapped_ptr: m, memobj: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: never-mapped, cause: a pointer that is no mapping of the object, steps: [clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: data, expect: CL_INVALID_VALUE}]}
      - {name: other-buffer, cause: a pointer that is no mapping of the object, steps: [clEnqueueUnmapMemObject: {mapped_ptr: m, memobj: a, expect: CL_INVALID_VALUE}]}
      - {name: foreign-queue, profile: full, cause: *foreign-object, steps: [*other-context, clCreateCommandQueue: {name: alien, context: other}, clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: m, queue: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: m, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: m, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: m, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueUnmapMemObject: {memobj: b, mapped_ptr: m, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: migrate-mem-objects
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueMigrateMemObjects}
    needs: {version: 1.2}
    before: *buffers
    variants:
      - {name: no-objects, cause: a list of 0 memory objects, steps: [clEnqueueMigrateMemObjects: {mem_objects: [b], num_mem_objects: 0, expect: CL_INVALID_VALUE}]}
      - {name: null-list, cause: NULL as a list of memory objects, steps: [clEnqueueMigrateMemObjects: {num_mem_objects: 1, mem_objects: null, expect: CL_INVALID_VALUE}]}
      - {name: null-object, cause: *null-object, steps: [clEnqueueMigrateMemObjects: {mem_objects: [b, null], expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueMigrateMemObjects: {mem_objects: [b, alien], expect: CL_INVALID_CONTEXT}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clEnqueueMigrateMemObjects: {mem_objects: [b], flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueMigrateMemObjects: {mem_objects: [b], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueMigrateMemObjects: {mem_objects: [b], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueMigrateMemObjects: {mem_objects: [b], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueMigrateMemObjects: {mem_objects: [b], wait: [alien], expect: CL_INVALID_CONTEXT}]}
