# Each type of object, released before what depends on it, or retained and released.
version: 1
suite: lifetimes
edition: 2

anchors:
  - &lifetime-case {kind: steps, timeout: 10s}
  - &data {buffer: {name: data, type: uint, count: 256, fill: i}}
  - &result {buffer: {name: result, type: uint, count: 256, fill: 0}}
  # No release is defined while a command waits for a user event, so long copies keep the queue busy instead.
  - &ballast {buffer: {name: ballast, count: 4Mi, flags: CL_MEM_COPY_HOST_PTR}}
  - &busy {repeat: {times: 8, steps: [copy: {from: ballast, to: ballast, to_offset: 2Mi, count: 2Mi}]}}
  # It takes the memory of a buffer that was freed too soon.
  - &reuse {buffer: {name: newcomer, type: uint, count: 256, flags: CL_MEM_COPY_HOST_PTR, fill: 0xdead}}
  - &copied {check: {buffer: result, equals: i}}
  - &advanced {check: {buffer: data, equals: 3*i+1}}
  - &own-program {clCreateProgramWithSource: {name: own}}
  - &build-own {clBuildProgram: {program: own}}
  - &own-kernel {clCreateKernel: {name: advance, program: own, kernel_name: triple_and_add}}
  - &advance {launch: {reuse: advance, global: 256, local: 1, args: [data, {uint: 1}]}}
  - &own-context {clCreateContext: {name: own}}
  - &own-queue {clCreateCommandQueue: {name: side, context: own}}
  - &numbers {host: {name: numbers, type: uint, count: 256, fill: i}}
  - &own-buffer {clCreateBuffer: {name: data, type: uint, context: own, flags: CL_MEM_COPY_HOST_PTR, size: 1024, host_ptr: numbers}}
  - &images {version: 1.2, features: [images, full-profile]}
  - &image
    clCreateImage: &image-of-numbers
      name: image
      flags: CL_MEM_COPY_HOST_PTR
      image_format: [CL_RGBA, CL_UNSIGNED_INT8]
      image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 256, image_height: 1}
      host_ptr: numbers
  - &image-to-result {clEnqueueCopyImageToBuffer: {src_image: image, dst_buffer: result, region: [256]}}
  - &sampler {clCreateSampler: {name: sampler, addressing_mode: CL_ADDRESS_CLAMP_TO_EDGE, filter_mode: CL_FILTER_NEAREST}}
  - &sample {launch: {kernel: sample, global: 256, local: 1, args: [image, sampler, result]}}
  - &sampled {check: {buffer: result, equals: "min(i+8, 255)"}}
  - &sampling |
    kernel void sample(read_only image2d_t image, sampler_t sampler, global uint *result)
    {
        result[get_global_id(0)] = read_imageui(image, sampler, (int2)(get_global_id(0) + 8, 0)).x;
    }

cases:
  - <<: *lifetime-case
    name: buffer-in-use
    about: A buffer that is released while a queued command needs it keeps its data for that command.
    rule: &memory-rule
      text: A memory object is deleted only after the commands that use it have finished.
      link: clReleaseMemObject
    before: [*data, *result, *ballast]
    variants:
      - {name: copy, steps: [*busy, {copy: {from: data, to: result}}, {release: data}], profile: quick}
      - name: argument
        file: events/order.cl
        steps:
          - write: {buffer: result, fill: i}
          - *busy
          - launch: {kernel: set, global: 256, local: 1, args: [data, {uint: 7}]}
          - release: data
      - name: sub-buffer
        steps: [&part {sub_buffer: {name: part, buffer: data}}, *busy, &copy-part {copy: {from: part, to: result}}, {release: part}]
      - {name: sub-buffer-and-parent, steps: [*part, *busy, *copy-part, {release: [part, data]}]}
      - {name: parent-and-sub-buffer, steps: [*part, *busy, *copy-part, {release: [data, part]}]}
    after: [*reuse, *copied, {check: {buffer: newcomer, equals: 0xdead}}]

  - <<: *lifetime-case
    name: sibling-released
    about: A sub-buffer keeps its data when its parent and another sub-buffer of the same bytes are released.
    rule: {text: A buffer is not deleted before all of its sub-buffers are., link: clReleaseMemObject}
    steps:
      - *data
      - *part
      - sub_buffer: {name: sibling, buffer: data}
      - check: {buffer: sibling, equals: i}
      - release: [data, sibling]
      - *reuse
      - check: {buffer: part, equals: i}

  - <<: *lifetime-case
    name: image-in-use
    about: An image that is released while a queued command needs it keeps its pixels for that command.
    needs: *images
    rule: *memory-rule
    before: [*numbers, *image, *result, *ballast]
    variants:
      - {name: copy, steps: [*busy, *image-to-result, {release: image}, *reuse, *copied]}
      - {name: argument, source: *sampling, steps: [*sampler, *busy, *sample, {release: image}, *reuse, *sampled]}

  - <<: *lifetime-case
    name: buffer-before-image
    about: An image that was made from a buffer keeps its pixels when the buffer is released.
    needs: *images
    rule: {type: robustness, text: A buffer stays alive for as long as an image that was made from it.}
    steps:
      - *data
      - host: {name: pixels, type: uint, count: 256}
      - clCreateImage:
          name: image
          image_format: [CL_RGBA, CL_UNSIGNED_INT8]
          image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 256, buffer: data}
      - finish: {}
      - release: data
      - *reuse
      - clEnqueueReadImage: {image: image, region: [256], ptr: pixels}
      - check: {buffer: pixels, equals: i}

  - <<: *lifetime-case
    name: sampler-in-use
    about: A queued launch samples as its sampler says, though that is released and a different one takes its place.
    needs: *images
    source: *sampling
    rule: {text: A sampler is deleted only after the commands that use it have finished., link: clReleaseSampler}
    steps:
      - *numbers
      - *image
      - *result
      - *ballast
      - repeat:
          times: 10
          steps:
            - *sampler
            - *busy
            - *sample
            - release: sampler
            - clCreateSampler: {name: newcomer, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: CL_FILTER_NEAREST}
            - *sampled
            - release: newcomer

  - <<: *lifetime-case
    name: program-before-kernel
    about: A kernel runs after its program has been released, and to its end after it has been released too.
    file: events/order.cl
    rule: {text: A program is deleted only after all of its kernels have been., link: clReleaseProgram}
    before: [*data, *ballast, *own-program, *build-own, *own-kernel]
    variants:
      - {name: idle, steps: [{release: own}, *advance]}
      - {name: queued, steps: [*busy, *advance, {release: [own, advance]}]}
      - name: sibling-released
        steps: [{clCreateKernel: {name: sibling, program: own, kernel_name: triple_and_add}}, {release: [own, sibling]}, *advance]
    after: [*advanced]

  - <<: *lifetime-case
    name: kernel-in-use
    about: A queued launch keeps its arguments, though its kernel is released and a new one gets others.
    file: events/order.cl
    rule: {text: A kernel is deleted only when no enqueued command needs it., link: clReleaseKernel}
    steps:
      - *data
      - *result
      - *ballast
      - clCreateKernel: {name: advance, kernel_name: triple_and_add}
      - *busy
      - *advance
      - release: advance
      - launch: {kernel: triple_and_add, global: 256, local: 1, args: [result, {uint: 9}]}
      - *advanced
      - check: {buffer: result, equals: 9}

  - <<: *lifetime-case
    name: queue-in-use
    about: Releasing a queue flushes it, so its commands run with no other call to start them.
    needs: {version: 1.1}
    rule: {text: clReleaseCommandQueue flushes the queue and its commands finish., link: clReleaseCommandQueue}
    steps:
      - *data
      - finish: {}
      - queue: {name: side}
      - host: {name: seen, type: uint, count: 256}
      - clEnqueueReadBuffer: {queue: side, buffer: data, blocking: false, ptr: seen, event: done}
      - clSetEventCallback: {event: done, command_exec_callback_type: CL_COMPLETE, pfn_notify: told}
      - release: side
      - callback: {name: told, within: 1s}
      - check: {buffer: seen, equals: i}

  - <<: *lifetime-case
    name: event-outlives
    about: An event can be waited for, and stand in a wait list, after its queue and its buffers are gone.
    rule: {text: An event is deleted only when its reference count is zero., link: clReleaseEvent}
    steps:
      - *data
      - *result
      - buffer: {name: between, type: uint, count: 256}
      - queue: {name: side}
      - copy: {from: data, to: between, queue: side, event: done}
      - wait: {events: done}
      - release: [side, data]
      - queue: {name: newcomer}
      - wait: {events: done}
      - status: {event: done, is: complete}
      - copy: {from: between, to: result, wait: done}
      - *copied

  - <<: *lifetime-case
    name: event-in-wait-list
    about: An event that is released while a command of another queue waits for it still holds that command back.
    rule: {text: An event is deleted only when no command needs to wait for it., link: clReleaseEvent}
    steps:
      - *data
      - *result
      - buffer: {name: between, type: uint, count: 256, fill: 0}
      - queue: {name: side}
      - user_event: {name: gate}
      - copy: {from: data, to: between, wait: gate, event: ready}
      - copy: {from: between, to: result, queue: side, wait: ready, event: done}
      - clReleaseEvent: {event: ready}
      - flush: {queue: side}
      - pause: 5ms
      - status: {event: done, is: pending}
      - signal: {event: gate}
      - clReleaseEvent: {event: gate}
      - *copied

  - <<: *lifetime-case
    name: context-before-objects
    about: A context's queue, buffer, program and events go on working after the context has been released.
    rule: {text: A context is deleted only after all objects that are attached to it are released., link: clReleaseContext}
    before: [*numbers, *own-context, *own-queue, *own-buffer]
    variants:
      - {name: buffer, steps: [{release: own}, {check: {buffer: data, queue: side, equals: i}}], profile: quick}
      - name: sub-buffer
        steps:
          - release: own
          - clCreateSubBuffer: {name: part, buffer: data, buffer_create_info: [0, 512]}
          - release: data
          - check: {buffer: part, queue: side, equals: i}
      - name: user-event
        steps:
          - clCreateUserEvent: {name: gate, context: own}
          - release: own
          - read: {buffer: data, queue: side, into: seen, blocking: false, wait: gate, event: done}
          - signal: {event: gate}
          - wait: {events: done}
          - check: {buffer: seen, equals: i}
      - name: program
        file: events/order.cl
        steps:
          - clCreateProgramWithSource: {name: mine, context: own}
          - release: own
          - clBuildProgram: {program: mine}
          - clCreateKernel: {name: advance, program: mine, kernel_name: triple_and_add}
          - launch: {reuse: advance, queue: side, global: 256, local: 1, args: [data, {uint: 1}]}
          - check: {buffer: data, queue: side, equals: 3*i+1}

  - <<: *lifetime-case
    name: other-context-released
    about: A context's commands and data are not disturbed when another context of the device is deleted.
    rule: *memory-rule
    steps:
      - *numbers
      - *own-context
      - *own-queue
      - *own-buffer
      - check: {buffer: data, queue: side, equals: i}
      - buffer: {name: kept, type: uint, count: 256, fill: i}
      - *result
      - *ballast
      - *busy
      - copy: {from: kept, to: result}
      - flush: {}
      - release: [data, side, own]
      - *copied

  - <<: *lifetime-case
    name: retained
    about: An object that is retained twice and released twice still works.
    rule: {text: A retain adds one reference and a release takes one away., link: _glossary}
    variants:
      - name: context
        steps:
          - *numbers
          - *own-context
          - &retain-context {clRetainContext: {context: own}}
          - *retain-context
          - &release-context {clReleaseContext: {context: own}}
          - *release-context
          - *own-queue
          - *own-buffer
          - check: {buffer: data, queue: side, equals: i}
      - name: queue
        steps:
          - *data
          - queue: {name: side}
          - &retain-queue {clRetainCommandQueue: {queue: side}}
          - *retain-queue
          - &release-queue {clReleaseCommandQueue: {queue: side}}
          - *release-queue
          - check: {buffer: data, queue: side, equals: i}
      - name: buffer
        steps:
          - *data
          - &retain-buffer {clRetainMemObject: {memobj: data}}
          - *retain-buffer
          - &release-buffer {clReleaseMemObject: {memobj: data}}
          - *release-buffer
          - *reuse
          - check: {buffer: data, equals: i}
      - name: sub-buffer
        steps:
          - *data
          - *part
          - release: data
          - &retain-part {clRetainMemObject: {memobj: part}}
          - *retain-part
          - &release-part {clReleaseMemObject: {memobj: part}}
          - *release-part
          - *reuse
          - check: {buffer: part, equals: i}
      - name: image
        needs: *images
        steps:
          - *numbers
          - *image
          - *result
          - &retain-image {clRetainMemObject: {memobj: image}}
          - *retain-image
          - &release-image {clReleaseMemObject: {memobj: image}}
          - *release-image
          - *reuse
          - *image-to-result
          - *copied
      - name: sampler
        needs: *images
        source: *sampling
        steps:
          - *numbers
          - *image
          - *result
          - *sampler
          - &retain-sampler {clRetainSampler: {sampler: sampler}}
          - *retain-sampler
          - &release-sampler {clReleaseSampler: {sampler: sampler}}
          - *release-sampler
          - *sample
          - *sampled
      - name: program
        file: events/order.cl
        steps:
          - *data
          - *own-program
          - &retain-program {clRetainProgram: {program: own}}
          - *retain-program
          - &release-program {clReleaseProgram: {program: own}}
          - *release-program
          - *build-own
          - *own-kernel
          - *advance
          - *advanced
      - name: kernel
        file: events/order.cl
        steps:
          - *data
          - clCreateKernel: {name: advance, kernel_name: triple_and_add}
          - &retain-kernel {clRetainKernel: {kernel: advance}}
          - *retain-kernel
          - &release-kernel {clReleaseKernel: {kernel: advance}}
          - *release-kernel
          - *advance
          - *advanced
      - name: event
        steps:
          - *data
          - *result
          - copy: {from: data, to: result, event: done}
          - wait: {events: done}
          - &retain-event {clRetainEvent: {event: done}}
          - *retain-event
          - &release-event {clReleaseEvent: {event: done}}
          - *release-event
          - copy: {from: result, to: data, wait: done}
          - status: {event: done, is: complete}
          - *copied
