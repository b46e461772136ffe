# The rows `foreign-event` of the other files, together: each of those makes a context, which is slow on a GPU.
version: 1
suite: invalid-calls
edition: 2

anchors:
  - &refused {wait: [alien], expect: CL_INVALID_CONTEXT}
  - &box {<<: *refused, region: [2, 2]}
  - &image {flags: CL_MEM_COPY_HOST_PTR, image_format: [CL_RGBA, CL_UNSIGNED_INT8], image_desc: [CL_MEM_OBJECT_IMAGE2D, 4, 4], host_ptr: data}
  - &other-context {clCreateContext: {name: other}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}
  - &case
    kind: steps
    timeout: 5s
    cause: an event of another context
    rule: {text: A command whose wait list has an event of another context gives CL_INVALID_CONTEXT., link: clEnqueueMarkerWithWaitList}

cases:
  - <<: *case
    name: foreign-event
    about: Markers, barriers and each command on a buffer or an image refuse to wait for an event of another context.
    needs: {version: 1.2}
    before: [*other-context, *other-event, *other-signal]
    steps:
      - host: {name: data, count: 64, fill: i}
      - buffer: {name: a, count: 64, fill: i}
      - buffer: {name: b, count: 64, fill: i}
      - clEnqueueMarkerWithWaitList: *refused
      - clEnqueueBarrierWithWaitList: *refused
      - clEnqueueReadBuffer: {<<: *refused, buffer: a, ptr: data}
      - clEnqueueWriteBuffer: {<<: *refused, buffer: a, ptr: data}
      - clEnqueueCopyBuffer: {<<: *refused, src_buffer: a, dst_buffer: b, size: 8}
      - clEnqueueFillBuffer: {<<: *refused, buffer: a, pattern: {uchar: 1}, size: 8}
      - clEnqueueReadBufferRect: {<<: *box, buffer: a, ptr: data}
      - clEnqueueWriteBufferRect: {<<: *box, buffer: a, ptr: data}
      - clEnqueueCopyBufferRect: {<<: *box, src_buffer: a, dst_buffer: b}
      - clEnqueueMigrateMemObjects: {<<: *refused, mem_objects: [a]}
      - clEnqueueMapBuffer: {<<: *refused, buffer: a, map_flags: CL_MAP_READ, size: 8}
      - if:
          when: device[CL_DEVICE_IMAGE_SUPPORT]
          steps:
            - clCreateImage: {<<: *image, name: one}
            - clCreateImage: {<<: *image, name: two}
            - clEnqueueReadImage: {<<: *box, image: one, ptr: data}
            - clEnqueueWriteImage: {<<: *box, image: one, ptr: data}
            - clEnqueueFillImage: {<<: *box, image: one, fill_color: {uint: [1, 2, 3, 4]}}
            - clEnqueueCopyImage: {<<: *box, src_image: one, dst_image: two}
            - clEnqueueCopyImageToBuffer: {<<: *box, src_image: one, dst_buffer: a}
            - clEnqueueCopyBufferToImage: {<<: *box, src_buffer: a, dst_image: one}
            - clEnqueueMapImage: {<<: *box, image: one, map_flags: CL_MAP_READ}
      - clEnqueueMapBuffer: {name: mapped, buffer: b, map_flags: CL_MAP_READ, size: 8}
      - clEnqueueUnmapMemObject: {<<: *refused, memobj: b, mapped_ptr: mapped}

  - <<: *case
    name: svm-foreign-event
    about: Commands on SVM refuse to wait for an event of another context.
    needs: {version: 2.0}
    before: [require: "device[CL_DEVICE_SVM_CAPABILITIES] != 0", *other-context, *other-event, *other-signal]
    steps:
      - clSVMAlloc: {name: p, flags: CL_MEM_READ_WRITE, size: 1024}
      - clEnqueueSVMMemFill: {<<: *refused, svm_ptr: p, pattern: {uint: 1}, size: 48}
      - clEnqueueSVMMap: {<<: *refused, flags: CL_MAP_READ, svm_ptr: p, size: 64}
      - if: {when: version >= 210, steps: [clEnqueueSVMMigrateMem: {<<: *refused, svm_pointers: [p]}]}
      - clEnqueueSVMMemcpy: {<<: *refused, dst_ptr: p+512, src_ptr: p, size: 64}
