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

  - name: kernel
    about: A kernel is built, given arguments and launched, while an allocation of the driver fails.
    <<: *kernel-case
    variants:
      - {name: create-program, profile: full, fail_allocation: {call: clCreateProgramWithSource}}
      - {name: build, profile: full, fail_allocation: {call: clBuildProgram, most: 32}}
      - {name: create, fail_allocation: {call: clCreateKernel, most: 16}}
      - {name: set-argument, fail_allocation: {call: clSetKernelArg, most: 16}}
      - {name: launch, fail_allocation: {call: clEnqueueNDRangeKernel, most: 32}}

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
