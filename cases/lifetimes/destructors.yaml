# Destructor callbacks. They may run late and on any thread, and an event or a queue may keep an object alive, so a test
# gives up all of those before it waits for one.
version: 1
suite: lifetimes
edition: 2

anchors:
  - &memory-case
    kind: steps
    needs: {version: 1.1}
    timeout: 10s
    rule:
      text: A memory object's destructor callbacks are called once each, newest first, when it is deleted.
      link: clSetMemObjectDestructorCallback
  - &context-case
    kind: steps
    needs: {version: 3.0}
    timeout: 10s
    rule:
      text: A context's destructor callbacks are called once each, newest first, when it is deleted.
      link: clSetContextDestructorCallback
  - &numbers {host: {name: numbers, type: uint, count: 256, fill: i}}
  - &data {clCreateBuffer: {name: data, type: uint, flags: CL_MEM_COPY_HOST_PTR, size: 1024, host_ptr: numbers}}
  - &lent {clCreateBuffer: {name: data, type: uint, flags: CL_MEM_USE_HOST_PTR, size: 1024, host_ptr: numbers}}
  - &part {clCreateSubBuffer: {name: part, buffer: data, buffer_create_info: [0, 512]}}
  - &side {queue: {name: side}}
  - &watch {clSetMemObjectDestructorCallback: {memobj: data, pfn_notify: gone}}
  - &pause {pause: 5ms}
  - &alive {callback: {name: gone, calls: 0}}
  - &gone {callback: {name: gone, within: 1s}}
  - &newest-first
    - callback: {name: oldest}
    - callback: {name: middle}
    - callback: {name: newest}
    - assert: newest.order < middle.order && middle.order < oldest.order
    - *pause
    - assert: oldest.calls == 1 && middle.calls == 1 && newest.calls == 1
  - &images {version: 1.2, features: [images, full-profile]}
  - &own-context {clCreateContext: {name: own}}
  - &watch-context {clSetContextDestructorCallback: {context: own, pfn_notify: gone}}

cases:
  - <<: *memory-case
    name: destructor-order
    about: Three destructor callbacks of a memory object run once each, the newest first.
    variants:
      - {name: buffer, before: [*numbers, *data], profile: quick}
      - {name: use-host-ptr, before: [*numbers, *lent]}
      - {name: never-used, before: [clCreateBuffer: {name: data, size: 1024}]}
      - name: sub-buffer
        before: [{clCreateBuffer: {name: whole, size: 1024}}, {clCreateSubBuffer: {name: data, buffer: whole, buffer_create_info: [0, 512]}}]
      - name: image
        needs: *images
        before:
          - clCreateImage:
              name: data
              image_format: [CL_RGBA, CL_UNSIGNED_INT8]
              image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 16, image_height: 16}
    steps:
      - clSetMemObjectDestructorCallback: {memobj: data, pfn_notify: oldest}
      - clSetMemObjectDestructorCallback: {memobj: data, pfn_notify: middle}
      - clSetMemObjectDestructorCallback: {memobj: data, pfn_notify: newest}
      - release: data
    after: *newest-first

  - <<: *memory-case
    name: many-destructors
    about: All of 300 destructor callbacks run, though they have the same function and data.
    steps: [*numbers, *data, {repeat: {times: 300, steps: [*watch]}}, {release: data}, {callback: {name: gone, calls: 300}}]

  - <<: *memory-case
    name: destructor-waits
    about: A buffer's destructor callback does not run while a reference or a sub-buffer keeps the buffer alive.
    before: [*numbers, *lent, *watch]
    variants:
      - name: reference
        steps: [{clRetainMemObject: {memobj: data}}, {clReleaseMemObject: {memobj: data}}, *pause, *alive, {release: data}]
      - {name: sub-buffer, steps: [*part, {release: data}, *pause, *alive, {release: part}]}
      - {name: sub-buffer-released, steps: [*part, {release: part}, *pause, *alive, {release: data}]}
      - name: two-sub-buffers
        steps:
          - *part
          - clCreateSubBuffer: {name: sibling, buffer: data, buffer_create_info: [0, 512]}
          - release: [data, part]
          - *pause
          - *alive
          - release: sibling
    after: [*gone, *pause, *gone]

  - <<: *memory-case
    name: destructor-after-use
    about: No command leaves a reference behind, so a buffer that has been used is deleted like any other.
    before:
      - *numbers
      - *data
      - *watch
      - *side
      - buffer: {name: spare, type: uint, count: 256, flags: CL_MEM_COPY_HOST_PTR}
      - buffer: {name: bystander, count: 64, fill: i}
    variants:
      - {name: read, steps: [read: {buffer: data, queue: side}]}
      - {name: write, steps: [write: {buffer: data, queue: side, fill: 7}]}
      - {name: copy, steps: [{copy: {from: data, to: spare, queue: side}}, {copy: {from: spare, to: data, queue: side}}]}
      - {name: copy-within, steps: [copy: {from: data, to: data, to_offset: 128, count: 128, queue: side}]}
      - {name: fill, steps: [fill: {buffer: data, queue: side, pattern: 7}]}
      - {name: map, steps: [{map: {name: mapped, buffer: data, queue: side}}, {unmap: {name: mapped, queue: side}}]}
      - {name: migrate, steps: [clEnqueueMigrateMemObjects: {mem_objects: [data], queue: side}]}
      - {name: sub-buffer, steps: [*part, {read: {buffer: part, queue: side}}, {release: part}]}
      - name: launch
        file: events/order.cl
        steps:
          - launch: {kernel: set, keep: setter, queue: side, global: 256, local: 1, args: [data, {uint: 7}]}
          - release: setter
    # The `check` of a buffer lets all commands end.
    after: [{check: {buffer: bystander, equals: i}}, {release: [side, data]}, *gone]

  - <<: *memory-case
    name: destructor-and-kernel
    about: A kernel holds no reference to a buffer that is its argument.
    file: events/order.cl
    rule: {text: A kernel does not retain the memory objects that are its arguments., link: clSetKernelArg}
    steps:
      - *numbers
      - *data
      - *watch
      - clCreateKernel: {name: setter, kernel_name: set}
      - clSetKernelArg: {kernel: setter, arg_index: 0, arg_value: data}
      - release: data
      - *gone

  - <<: *memory-case
    name: destructor-frees-host-memory
    about: Once a destructor callback has run, the host memory of its buffer may be used again with no harm to a command.
    steps:
      - *numbers
      - *lent
      - *watch
      - *side
      - buffer: {name: result, type: uint, count: 256, fill: 0}
      - buffer: {name: ballast, count: 4Mi, flags: CL_MEM_COPY_HOST_PTR}
      - repeat: {times: 16, steps: [copy: {from: ballast, to: ballast, to_offset: 2Mi, count: 2Mi, queue: side}]}
      - copy: {from: data, to: result, queue: side}
      - release: data
      - if: {when: gone.calls > 0, steps: [store: {to: numbers, count: 256, value: 0xdead}]}
      - check: {buffer: result, equals: i}
      - release: side
      - *gone

  - <<: *memory-case
    name: released-by-threads
    about: A buffer whose references are taken and given up by three threads at once is deleted once, and not early.
    scales: size
    variants: [{size: [50]}, {size: [3000], profile: full}]
    steps:
      - *numbers
      - repeat:
          times: size
          index: round
          steps:
            - *data
            - *watch
            - together: [&retain {clRetainMemObject: {memobj: data}}, *retain, *retain]
            - together: [&release {clReleaseMemObject: {memobj: data}}, *release]
            - callback: {name: gone, calls: round}
            - together: [*release, *release]
            - callback: {name: gone, calls: round+1}

  - <<: *context-case
    name: context-destructor-order
    about: Three destructor callbacks of a context run once each, the newest first.
    steps:
      - *own-context
      - clSetContextDestructorCallback: {context: own, pfn_notify: oldest}
      - clSetContextDestructorCallback: {context: own, pfn_notify: middle}
      - clSetContextDestructorCallback: {context: own, pfn_notify: newest}
      - release: own
    after: *newest-first

  - <<: *context-case
    name: context-destructor-waits
    about: A context is deleted when the last object that is attached to it is released, and no sooner.
    before: [*own-context, *watch-context]
    variants:
      - {name: queue, steps: [clCreateCommandQueue: {name: last, context: own}]}
      - {name: buffer, steps: [clCreateBuffer: {name: last, context: own, size: 1024}]}
      - name: sub-buffer
        steps:
          - clCreateBuffer: {name: whole, context: own, size: 1024}
          - clCreateSubBuffer: {name: last, buffer: whole, buffer_create_info: [0, 512]}
          - release: whole
      - name: image
        needs: {version: 3.0, features: [images, full-profile]}
        steps:
          - clCreateImage:
              name: last
              context: own
              image_format: [CL_RGBA, CL_UNSIGNED_INT8]
              image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 16, image_height: 16}
      - name: sampler
        needs: {version: 3.0, features: [images]}
        steps: [clCreateSampler: {name: last, context: own, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: CL_FILTER_NEAREST}]
      - {name: program, file: events/order.cl, steps: [clCreateProgramWithSource: {name: last, context: own}]}
      - name: kernel
        file: events/order.cl
        steps:
          - clCreateProgramWithSource: {name: mine, context: own}
          - clBuildProgram: {program: mine}
          - clCreateKernel: {name: last, program: mine, kernel_name: set}
          - release: mine
      - {name: user-event, steps: [{clCreateUserEvent: {name: last, context: own}}, {signal: {event: last}}]}
    after: [{release: own}, *pause, *alive, {release: last}, *gone, *pause, *gone]

  - <<: *context-case
    name: context-destructor-after-use
    about: A context that has run commands is deleted once everything in it is released.
    steps:
      - *numbers
      - *own-context
      - *watch-context
      - clRetainContext: {context: own}
      - clCreateCommandQueue: {name: side, context: own}
      - clCreateBuffer: {name: data, type: uint, context: own, size: 1024}
      - clEnqueueWriteBuffer: {queue: side, buffer: data, ptr: numbers}
      - check: {buffer: data, queue: side, equals: i}
      - finish: {queue: side}
      - release: [data, side]
      - clReleaseContext: {context: own}
      - *pause
      - *alive
      - release: own
      - *gone

  # A context is slow to make on a GPU, so each holds many objects in turn.
  - <<: *context-case
    name: context-destructor-after-objects
    about: A context is deleted after it has held each sort of object, with each way of giving data.
    before: [*numbers, *own-context, *watch-context, {clCreateCommandQueue: {name: side, context: own}}]
    variants:
      - name: buffers
        steps:
          - clCreateBuffer: {name: plain, context: own, size: 1024}
          - clCreateBuffer: {name: pinned, context: own, size: 1024, flags: CL_MEM_ALLOC_HOST_PTR}
          - clCreateBuffer: {<<: &given {context: own, host_ptr: numbers}, name: copied, flags: CL_MEM_COPY_HOST_PTR}
          - clCreateBuffer: {<<: *given, name: both, flags: CL_MEM_ALLOC_HOST_PTR|CL_MEM_COPY_HOST_PTR}
          - clCreateBuffer: {<<: *given, name: lent, flags: CL_MEM_USE_HOST_PTR}
          - clCreateSubBuffer: {name: part, buffer: copied, buffer_create_info: [0, 512]}
          - clEnqueueFillBuffer: {queue: side, buffer: plain, pattern: {uint: 7}, size: 1024}
          - clEnqueueCopyBuffer: {queue: side, src_buffer: lent, dst_buffer: pinned, size: 1024}
          - clEnqueueCopyBuffer: {queue: side, src_buffer: part, dst_buffer: both, size: 512}
          - clEnqueueMapBuffer: {name: mapped, queue: side, buffer: plain, map_flags: CL_MAP_WRITE, size: 1024}
          - clEnqueueUnmapMemObject: {queue: side, memobj: plain, mapped_ptr: mapped}
          - &drain {finish: {queue: side}}
          - release: [part, plain, pinned, copied, both, lent]
      - name: image-of-buffer
        needs: {version: 3.0, features: [images, full-profile]}
        steps:
          - clCreateBuffer: {name: store, context: own, size: 1024}
          - clCreateImage:
              <<: &rgba {context: own, image_format: [CL_RGBA, CL_UNSIGNED_INT8]}
              name: view
              image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 16, buffer: store}
          - release: [view, store]
      - name: images
        needs: {version: 3.0, features: [images, full-profile]}
        steps:
          - host:
              name: types
              type: uint
              count: 5
              fill: [CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,
                     CL_MEM_OBJECT_IMAGE3D]
          - repeat:
              times: 5
              index: k
              steps:
                - clCreateImage:
                    <<: &shape
                      <<: *rgba
                      image_desc: ["types[k]", 4, "k >= 2 ? 4 : 0", "k == 4 ? 4 : 0", "k % 2 ? 4 : 0"]
                    name: plain
                - clCreateImage: {<<: *shape, name: copied, flags: CL_MEM_COPY_HOST_PTR, host_ptr: numbers}
                - clCreateImage: {<<: *shape, name: lent, flags: CL_MEM_USE_HOST_PTR, host_ptr: numbers}
                - clEnqueueWriteImage: {queue: side, image: plain, region: [4], ptr: {uint: [1, 2, 3, 4]}}
                - clEnqueueFillImage: {queue: side, image: plain, region: [4], fill_color: {uint: [1, 2, 3, 4]}}
                - clEnqueueCopyImage: {queue: side, src_image: lent, dst_image: copied, region: [4]}
                - *drain
                - release: [plain, copied, lent]
      - name: programs
        file: events/order.cl
        steps:
          - clCreateProgramWithSource: {name: mine, context: own}
          - clBuildProgram: {program: mine}
          - clCreateKernel: {name: setter, program: mine, kernel_name: set}
          - clCloneKernel: {name: twin, source_kernel: setter}
          - clCreateBuffer: {name: data, type: uint, context: own, size: 1024}
          - clCreateUserEvent: {name: gate, context: own}
          - launch: {reuse: twin, queue: side, global: 256, local: 1, args: [data, {uint: 7}], wait: gate, event: done}
          - signal: {event: gate}
          - wait: {events: done}
          - *drain
          - release: [done, gate, twin, setter, mine, data]
      - name: svm
        steps:
          - require: device[CL_DEVICE_SVM_CAPABILITIES] != 0
          - clSVMAlloc: {name: freed, context: own, flags: CL_MEM_READ_WRITE, size: 1024}
          - clSVMAlloc: {name: queued, context: own, flags: CL_MEM_READ_WRITE, size: 1024}
          - clEnqueueSVMMemcpy: {queue: side, dst_ptr: freed, src_ptr: numbers, size: 1024}
          - clEnqueueSVMFree: {queue: side, svm_pointers: [queued]}
          - *drain
          - clSVMFree: {context: own, svm_pointer: freed}
    after: [{release: [side, own]}, *gone]
