# Host memory lies against a page that cannot be touched, so an access outside it crashes though the data is right.
#
# Every array has exactly the size that its call names, and is aligned to its elements. The host side of a rectangle has
# no padding after its last row, since the specification does not say whether a driver may read that.
version: 1
suite: host-memory
edition: 2

anchors:
  - &guarded
    kind: steps
    guard_pages: [start, end]
    rule:
      type: required
      text: A driver touches no host memory outside the range that a call gives it.
      link: clEnqueueReadBuffer
  - &same {check: {buffer: to, equals: i % 251}}
  - &got {check: {buffer: got, equals: i % 251}}
  - &lent {flags: CL_MEM_USE_HOST_PTR, count: 3*size}
  - &vectors {global: size, local: 1, args: [from, to]}
  - &counted {args: [from, to, {uint: 3*size}]}
  - &bytes [{buffer: {<<: *lent, name: from, fill: i % 251}}, {buffer: {<<: *lent, name: to}}]
  - &shorts [{buffer: {<<: *lent, name: from, type: ushort, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: ushort}}]
  - &words [{buffer: {<<: *lent, name: from, type: uint, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: uint}}]
  - &image
    flags: CL_MEM_USE_HOST_PTR
    image_format: [CL_RGBA, CL_UNSIGNED_INT8]
    image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: size, image_height: 3}
  - &read-image {clEnqueueReadImage: {image: to, region: [size, 3], ptr: got}}

cases:
  - name: guarded-array
    about: A transfer's host array, and the source of CL_MEM_COPY_HOST_PTR, lie against a guard page.
    <<: *guarded
    size: [1, 4099]
    before:
      - buffer: {name: from, count: 3*size, fill: i % 251, flags: CL_MEM_COPY_HOST_PTR}
      - buffer: {name: to, count: 3*size}
    variants:
      - {name: write, steps: [{write: {buffer: to, fill: i % 251}}, *same]}
      - {name: read, steps: [{read: {buffer: from, into: got}}, *got]}
      - {name: write-rect, steps: [{write_rect: {buffer: to, region: [size, 3], fill: i % 251}}, *same]}
      - {name: read-rect, steps: [{read_rect: {buffer: from, region: [size, 3], into: got}}, *got]}

  - name: guarded-pattern
    about: The pattern of a fill lies against a guard page.
    <<: *guarded
    size: [1, 2, 64]
    steps:
      - buffer: {name: to, count: 67*size}
      - fill: {buffer: to, pattern: i+1, length: size}
      - check: {buffer: to, equals: i % size + 1}

  - name: guarded-buffer
    about: The memory of a CL_MEM_USE_HOST_PTR buffer lies against a guard page, and commands cover all of it.
    <<: *guarded
    size: [1, 4099]
    before: *bytes
    variants:
      - {name: write, steps: [{write: {buffer: to, fill: i % 251}}, *same]}
      - {name: copy, steps: [{copy: {from: from, to: to}}, *same]}
      - {name: copy-rect, steps: [{copy_rect: {from: from, to: to, region: [size, 3]}}, *same]}
      - {name: fill, steps: [{fill: {buffer: to, pattern: 7}}, {check: {buffer: to, equals: 7}}]}
      - {name: map, steps: [{map: {name: got, buffer: from}}, *got, {unmap: {name: got}}]}

  - name: guarded-kernel
    about: A kernel reads and writes the first and last elements of CL_MEM_USE_HOST_PTR buffers at guard pages.
    <<: *guarded
    file: guard_pages.cl
    size: 19
    after: [*same]
    variants:
      - {name: uchar3, before: *bytes, steps: [{launch: {<<: *vectors, kernel: move_uchar3}}]}
      - {name: ushort3, profile: full, before: *shorts, steps: [{launch: {<<: *vectors, kernel: move_ushort3}}]}
      - {name: uint3, before: *words, steps: [{launch: {<<: *vectors, kernel: move_uint3}}]}
      - name: float3
        profile: full
        before: [{buffer: {<<: *lent, name: from, type: float, fill: i % 251}}, {buffer: {<<: *lent, name: to, type: float}}]
        steps: [{launch: {<<: *vectors, kernel: move_float3}}]
      - {name: constant3, profile: full, before: *words, steps: [{launch: {<<: *vectors, kernel: move_constant3}}]}
      - name: half3
        before:
          - buffer: {<<: *lent, name: from, type: ushort, fill: 0x3c00+i}
          - buffer: {<<: *lent, name: to, type: ushort}
        steps: [{launch: {<<: *vectors, kernel: move_half3}}]
        after: [{check: {buffer: to, equals: 0x3c00+i}}]
      - {name: masked-items, before: *words, steps: [{launch: {<<: *counted, kernel: move_below, global: 64}}]}
      - {name: loop, profile: full, before: *bytes, steps: [{launch: {<<: *counted, kernel: move_in_loop, global: 1}}]}

  - name: guarded-group-copy
    about: async_work_group_copy reads and writes all of CL_MEM_USE_HOST_PTR buffers at guard pages.
    <<: *guarded
    profile: full
    size: 19
    source: |
      kernel void move(global const uchar *from, global uchar *to, uint count) {
          local uchar staged[64];
          event_t copied = async_work_group_copy(staged, from, count, 0);
          wait_group_events(1, &copied);
          copied = async_work_group_copy(to, staged, count, 0);
          wait_group_events(1, &copied);
      }
    before: *bytes
    steps: [{launch: {<<: *counted, kernel: move, global: 1, local: 1}}, *same]

  - name: guarded-image
    about: The memory of CL_MEM_USE_HOST_PTR images, and the host side of their transfers, lie against a guard page.
    <<: *guarded
    needs: {version: "1.2", features: images}
    size: 5
    source: |
      constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
      /* A pixel at the border is read from one step outside it. */
      kernel void move(read_only image2d_t from, write_only image2d_t to) {
          int2 at = (int2)(get_global_id(0), get_global_id(1));
          int2 outwards = (at == 0) - (at == get_image_dim(from) - 1);
          write_imageui(to, at, read_imageui(from, edge, at + outwards));
      }
    before:
      - host: {name: pixels, count: 12*size, fill: i % 251}
      - host: {name: blank, count: 12*size}
      - host: {name: got, count: 12*size}
      - clCreateImage: {<<: *image, name: from, host_ptr: pixels}
      - clCreateImage: {<<: *image, name: to, host_ptr: blank}
    after: [*read-image, *got]
    variants:
      - name: write
        steps: [{host: {name: new, count: 12*size, fill: i % 251}}, {clEnqueueWriteImage: {image: to, region: [size, 3], ptr: new}}]
      - {name: copy, steps: [{clEnqueueCopyImage: {src_image: from, dst_image: to, region: [size, 3]}}]}
      - name: fill
        steps: [{clEnqueueFillImage: {image: to, region: [size, 3], fill_color: {uint: [1, 2, 3, 4]}}}]
        after: [*read-image, {check: {buffer: got, equals: i % 4 + 1}}]
      - {name: kernel, steps: [{launch: {kernel: move, global: [size, 3], args: [from, to]}}]}

  - name: guarded-argument
    about: The value of a kernel argument lies against a guard page.
    <<: *guarded
    size: 3
    source: |
      typedef struct { uchar bytes[3]; } three;
      kernel void put(global uchar *to, three value) { for (int i = 0; i < 3; i++) to[i] = value.bytes[i]; }
    profile: full
    steps:
      - buffer: {name: to, count: size, fill: 9}
      - host: {name: value, count: size, fill: i}
      - clCreateKernel: {name: put, kernel_name: put}
      - clSetKernelArg: {kernel: put, arg_index: 0, arg_value: to}
      - clSetKernelArg: {kernel: put, arg_index: 1, arg_value: value}
      - clEnqueueNDRangeKernel: {kernel: put, global_work_size: [1]}
      - *same
