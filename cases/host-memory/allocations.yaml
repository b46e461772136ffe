# Each allocation that the driver makes in a call fails in turn (docs/resources.md).
#
# A command allocates more while an earlier one is pending. So that timing does not choose the verdict, the call under
# test either follows no unfinished command, or follows one that a user event holds back.
version: 1
suite: host-memory
about: The driver survives a failed malloc(), and stays within the host arrays that it is given.
edition: 2

anchors:
  - &data {buffer: {name: data, type: uint, count: 256, fill: i, flags: CL_MEM_COPY_HOST_PTR}}
  - &sevens {buffer: {name: sevens, type: uint, count: 256, fill: 7, flags: CL_MEM_COPY_HOST_PTR}}
  - &unchanged {check: {buffer: data, equals: i}}
  - &changed {check: {buffer: data, equals: 7}}
  - &add {kernel: add, global: 256, local: 1, args: [data, sevens, {uint: 1}, {local: 4}]}
  - &added {check: {buffer: data, equals: i+8}}
  - &kernel-case {kind: steps, file: host_memory.cl, steps: [*data, *sevens, {launch: *add}, *added]}
  - &open {signal: {event: gate}}
  - &read-sevens {check: {buffer: got, equals: 7}}

  - &write {name: write, fail_allocation: {call: clEnqueueWriteBuffer}}
  - &write-rect {name: write-rect, fail_allocation: {call: clEnqueueWriteBufferRect}}
  - &read {name: read, fail_allocation: {call: clEnqueueReadBuffer}}
  - &read-rect {name: read-rect, fail_allocation: {call: clEnqueueReadBufferRect}}
  - &copy {name: copy, fail_allocation: {call: clEnqueueCopyBuffer}}
  - &copy-rect {name: copy-rect, fail_allocation: {call: clEnqueueCopyBufferRect}}
  - &fill {name: fill, fail_allocation: {call: clEnqueueFillBuffer}}
  - &map {name: map, fail_allocation: {call: clEnqueueMapBuffer}}
  - &unmap {name: unmap, fail_allocation: {call: clEnqueueUnmapMemObject}}
  - &marker {name: marker, needs: {version: "1.2"}, fail_allocation: {call: clEnqueueMarkerWithWaitList}}
  - &barrier {name: barrier, needs: {version: "1.2"}, fail_allocation: {call: clEnqueueBarrierWithWaitList}}
  - &through-mapping
    - map: {name: mapped, buffer: data}
    - check: {buffer: mapped, equals: i}
    - write: {buffer: mapped, fill: 7}
    - unmap: {name: mapped}
    - *changed

  - &image
    name: image
    flags: CL_MEM_COPY_HOST_PTR
    image_format: [CL_RGBA, CL_UNSIGNED_INT8]
    image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 8, image_height: 8}
    host_ptr: old
  - &whole {image: image, region: [8, 8]}
  - &read-image {clEnqueueReadImage: {<<: *whole, ptr: got}}
  - &got-old {check: {buffer: got, equals: i}}
  - &svm {clSVMAlloc: {name: shared, size: 256}}
  - &map-svm {clEnqueueSVMMap: {flags: [CL_MAP_READ, CL_MAP_WRITE], svm_ptr: shared, size: 256}}
  - &into-svm {clEnqueueSVMMemcpy: {dst_ptr: shared, src_ptr: old, size: 256}}
  - &out-of-svm {clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: shared, size: 256}}
  - &svm-mapping [*into-svm, {finish: {}}, *map-svm, {check: {buffer: shared, equals: i}}, {store: {to: shared, count: 256, value: 7}},
                  {clEnqueueSVMUnmap: {svm_ptr: shared}}, *out-of-svm, *read-sevens]
  - &linked
    - require: device[CL_DEVICE_LINKER_AVAILABLE]
    - clCreateProgramWithSource: {name: object}
    - clCompileProgram: {program: object}
    - clLinkProgram: {name: linked, input_programs: [object]}
    - launch: {<<: *add, program: linked}

cases:
  - name: create-buffer
    about: A buffer is created with each sort of host memory, while an allocation of the driver fails.
    kind: steps
    fail_allocation: {call: clCreateBuffer}
    after: [*unchanged]
    variants:
      - {name: plain, steps: [{buffer: {name: data, type: uint, count: 256, fill: i}}]}
      - {name: copy-host-ptr, steps: [*data]}
      - {name: use-host-ptr, steps: [{buffer: {name: data, type: uint, count: 256, fill: i, flags: CL_MEM_USE_HOST_PTR}}]}
      - name: alloc-host-ptr
        steps: [{buffer: {name: data, type: uint, count: 256, fill: i, flags: [CL_MEM_ALLOC_HOST_PTR, CL_MEM_COPY_HOST_PTR]}}]
      - {name: large, profile: full, steps: [{buffer: {name: data, type: uint, count: 4Mi, fill: i, flags: CL_MEM_COPY_HOST_PTR}}]}

  - name: create
    about: An object is created and used, while an allocation of the driver fails.
    kind: steps
    variants:
      - {name: context, profile: full, fail_allocation: {call: clCreateContext, most: 32}, steps: [*data, *unchanged]}
      - {name: queue, fail_allocation: {call: clCreateCommandQueue, most: 12}, steps: [*data, *unchanged]}
      - name: sub-buffer
        fail_allocation: {call: clCreateSubBuffer}
        steps:
          - buffer: {name: data, count: 3*align, fill: i % 251, flags: CL_MEM_COPY_HOST_PTR}
          - sub_buffer: {name: part, buffer: data, offset: align, count: align}
          - check: {buffer: part, equals: (align+i) % 251}
      - name: user-event
        fail_allocation: {call: clCreateUserEvent}
        steps: [*data, {user_event: {name: gate}}, {write: {buffer: data, fill: 7, blocking: false, wait: gate}}, *open, *changed]
      - name: queue-with-properties
        profile: full
        needs: {version: "2.0"}
        fail_allocation: {call: clCreateCommandQueueWithProperties, most: 12}
        steps:
          - *data
          - clCreateCommandQueueWithProperties: {name: timed, properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE]}
          - clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_PROPERTIES, type: ulong, equals: CL_QUEUE_PROFILING_ENABLE}
          - check: {buffer: data, equals: i, queue: timed}
      - name: sampler
        needs: {features: images}
        fail_allocation: {call: clCreateSampler}
        steps:
          - clCreateSampler: {name: sampler, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: CL_FILTER_NEAREST}
          - clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_ADDRESSING_MODE, type: uint, equals: CL_ADDRESS_CLAMP}
      - name: event-callback
        fail_allocation: {call: clSetEventCallback}
        steps:
          - *data
          - user_event: {name: gate}
          - write: {buffer: data, fill: 7, blocking: false, wait: gate, event: written}
          - clSetEventCallback: {event: written, command_exec_callback_type: CL_COMPLETE, pfn_notify: done}
          - *open
          - *changed
          - callback: {name: done, calls: 1}

  - name: kernel
    about: A kernel is built, given arguments and launched, while an allocation of the driver fails.
    <<: *kernel-case
    variants:
      - {name: create-program, profile: full, fail_allocation: {call: clCreateProgramWithSource}}
      - {name: build, profile: full, fail_allocation: {call: clBuildProgram, most: 32}}
      - {name: create, fail_allocation: {call: clCreateKernel, most: 16}}
      - {name: set-argument, fail_allocation: {call: clSetKernelArg, most: 16}}
      - {name: launch, fail_allocation: {call: clEnqueueNDRangeKernel, most: 32}}

  - name: program
    about: A program is compiled and linked, or its kernel is copied, while an allocation of the driver fails.
    kind: steps
    profile: full
    file: host_memory.cl
    needs: {version: "1.2"}
    before: [*data, *sevens]
    after: [*added]
    variants:
      - {name: compile, fail_allocation: {call: clCompileProgram, most: 8}, steps: *linked}
      - {name: link, fail_allocation: {call: clLinkProgram, most: 8}, steps: *linked}
      - name: clone-kernel
        needs: {version: "2.1"}
        fail_allocation: {call: clCloneKernel, most: 16}
        steps:
          - launch: {<<: *add, keep: original}
          - write: {buffer: data, fill: i}
          - clCloneKernel: {name: clone, source_kernel: original}
          - clEnqueueNDRangeKernel: {kernel: clone, global_work_size: [256], local_work_size: [1]}

  - name: command
    about: A command enters an idle queue, while an allocation of the driver fails.
    kind: steps
    before: [*data, *sevens]
    variants:
      - {<<: *write, steps: [{write: {buffer: data, fill: 7}}, *changed]}
      - {<<: *write-rect, steps: [{write_rect: {buffer: data, region: [16, 16], fill: 7}}, *changed]}
      - {<<: *read, steps: [{read: {buffer: sevens, into: got}}, *read-sevens]}
      - {<<: *read-rect, steps: [{read_rect: {buffer: sevens, region: [16, 16], into: got}}, *read-sevens]}
      - {<<: *copy, steps: [{copy: {from: sevens, to: data}}, *changed]}
      - {<<: *copy-rect, steps: [{copy_rect: {from: sevens, to: data, region: [16, 16]}}, *changed]}
      - {<<: *fill, steps: [{fill: {buffer: data, pattern: 7}}, *changed]}
      - {<<: *map, steps: *through-mapping}
      - {<<: *unmap, steps: *through-mapping}
      - {<<: *marker, profile: full, steps: [{marker: {}}, *unchanged]}
      - {<<: *barrier, profile: full, steps: [{barrier: {}}, *unchanged]}

  - name: waiting-command
    about: A command is queued to wait for a user event, while an allocation of the driver fails.
    kind: steps
    profile: full
    before: [*data, *sevens, {user_event: {name: gate}}]
    variants:
      - {<<: *write, profile: default, steps: [{write: {buffer: data, fill: 7, blocking: false, wait: gate}}, *open, *changed]}
      - {<<: *read, steps: [{read: {buffer: sevens, into: got, blocking: false, wait: gate}}, *open, {finish: {}}, *read-sevens]}
      - {<<: *copy, steps: [{copy: {from: sevens, to: data, wait: gate}}, *open, *changed]}
      - {<<: *fill, steps: [{fill: {buffer: data, pattern: 7, wait: gate}}, *open, *changed]}
      - {<<: *marker, steps: [{marker: {wait: gate}}, *open, *unchanged]}
      - name: launch
        file: host_memory.cl
        fail_allocation: {call: clEnqueueNDRangeKernel, most: 32}
        steps: [{launch: {<<: *add, wait: gate}}, *open, *added]

  - name: image
    about: An image is created, and its pixels are moved, while an allocation of the driver fails.
    kind: steps
    profile: full
    needs: {version: "1.2", features: images}
    before:
      - host: {name: old, count: 256, fill: i}
      - host: {name: new, count: 256, fill: 7}
      - host: {name: got, count: 256}
      - clCreateImage: *image
    variants:
      - {name: create, profile: default, fail_allocation: {call: clCreateImage}, steps: [*read-image, *got-old]}
      - {name: read, fail_allocation: {call: clEnqueueReadImage}, steps: [*read-image, *got-old]}
      - name: write
        profile: default
        fail_allocation: {call: clEnqueueWriteImage}
        steps: [{clEnqueueWriteImage: {<<: *whole, ptr: new}}, *read-image, *read-sevens]
      - name: fill
        fail_allocation: {call: clEnqueueFillImage}
        steps: [{clEnqueueFillImage: {<<: *whole, fill_color: {uint: [7, 7, 7, 7]}}}, *read-image, *read-sevens]
      - name: copy
        fail_allocation: {call: clEnqueueCopyImage}
        steps:
          - clCreateImage: {<<: *image, name: other, host_ptr: new}
          - clEnqueueCopyImage: {src_image: other, dst_image: image, region: [8, 8]}
          - *read-image
          - *read-sevens
      - name: to-buffer
        fail_allocation: {call: clEnqueueCopyImageToBuffer}
        steps:
          - buffer: {name: data, count: 256, fill: 7, flags: CL_MEM_COPY_HOST_PTR}
          - clEnqueueCopyImageToBuffer: {src_image: image, dst_buffer: data, region: [8, 8]}
          - *unchanged
      - name: from-buffer
        fail_allocation: {call: clEnqueueCopyBufferToImage}
        steps:
          - buffer: {name: data, count: 256, fill: 7, flags: CL_MEM_COPY_HOST_PTR}
          - clEnqueueCopyBufferToImage: {src_buffer: data, dst_image: image, region: [8, 8]}
          - *read-image
          - *read-sevens
      - name: map
        fail_allocation: {call: clEnqueueMapImage}
        steps:
          - clEnqueueMapImage: {<<: *whole, name: mapped, map_flags: CL_MAP_READ, image_row_pitch: pitch}
          - assert_each: {count: 256, that: "mapped[i/32*pitch + i%32] == i"}
          - clEnqueueUnmapMemObject: {memobj: image, mapped_ptr: mapped}

  - name: svm
    about: Shared virtual memory is allocated, filled and mapped, while an allocation of the driver fails.
    kind: steps
    profile: full
    needs: {version: "2.0"}
    before:
      - require: device[CL_DEVICE_SVM_CAPABILITIES]
      - host: {name: old, count: 256, fill: i}
      - host: {name: got, count: 256}
      - *svm
    variants:
      - {name: allocate, profile: default, fail_allocation: {call: clSVMAlloc}, steps: [*into-svm, *out-of-svm, *got-old]}
      - {name: copy, fail_allocation: {call: clEnqueueSVMMemcpy}, steps: [*into-svm, {finish: {}}, *out-of-svm, *got-old]}
      - name: fill
        fail_allocation: {call: clEnqueueSVMMemFill}
        steps: [{clEnqueueSVMMemFill: {svm_ptr: shared, pattern: {uchar: 7}, size: 256}}, *out-of-svm, *read-sevens]
      - {name: map, fail_allocation: {call: clEnqueueSVMMap}, steps: *svm-mapping}
      - {name: unmap, fail_allocation: {call: clEnqueueSVMUnmap}, steps: *svm-mapping}
