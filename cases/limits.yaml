# What a launch may use: each advertised limit to the full, and then past it.
version: 1
suite: limits
about: Advertised limits meet the minimums, can be used to the full, and fail cleanly past that.

anchors:
  # Past a limit no particular error is required: any clean one passes, and so does right data.
  - &clean [CL_SUCCESS, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY, CL_MEM_OBJECT_ALLOCATION_FAILURE,
            CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BINARY, CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL,
            CL_INVALID_KERNEL_ARGS, CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE, CL_INVALID_VALUE,
            CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_OPERATION, CL_MAX_SIZE_RESTRICTION_EXCEEDED]
  - &usable
    type: required
    text: A kernel can use what the device advertises, or the driver reports a lack of resources.
    link: clGetDeviceInfo
  - &refused-or-right
    type: required
    text: A launch that needs more than the device has is refused with an error, or gives right results.
    link: clEnqueueNDRangeKernel
  # The specification says nothing of a launch past the limits for constants and parameters.
  - &refused-or-right-unspecified
    type: robustness
    text: A launch past a limit is refused with an error, or gives right results.
  - &valid-launch-still-works
    - build: {name: plain, file: limits/launch.cl}
    - buffer: {name: later, type: uint, count: 16, fill: 0}
    - launch: {program: plain, kernel: share_out, global: 4, local: 1, args: [later, {uint: 16}]}
    - check: {buffer: later, equals: i+1}

  # Local memory: `size` is all that a group uses, in bytes.
  - &local-case
    kind: steps
    file: limits/local.cl
    before: [{buffer: {name: out, type: uint, count: 2*(size/4)}}]
  - &two-groups {groups: 2, local: "min(max_wg, 16)"}
  - &one-argument {<<: *two-groups, kernel: one_argument, args: [out, {local: size}, {uint: size/4}]}
  - &two-arguments
    {<<: *two-groups, kernel: two_arguments, args: [out, {local: size/2}, {local: size/2}, {uint: size/4}]}
  - &static-array {<<: *two-groups, kernel: static_array, args: [out, {uint: size/4}]}
  - &static-and-argument
    {<<: *two-groups, kernel: static_and_argument, args: [out, {local: size-local_mem/2}, {uint: size/4}]}
  - &half-is-static {STATIC_BYTES: local_mem/2}
  - &check-local {check: {buffer: out, equals: (size/4-1-i%(size/4))*2654435761 + i/(size/4)}}
  # A driver may need some local memory of its own.
  - &nearly-all {name: nearly-all, value: local_mem-256}
  - &four-times {name: four-times, value: 4*local_mem}

  - &launch-case {kind: steps, file: limits/launch.cl}
  - &zeros {buffer: {name: data, type: uint, count: 2*max_wg, fill: 0}}
  - &share-out {kernel: share_out, args: [data, {uint: 2*max_wg}]}
  - &all-shared [{check: {buffer: data, equals: i+1}}]
  - &refused-launch-case
    <<: *launch-case
    before: [*zeros]
    after:
      - check: {buffer: data, equals: 0}
      - launch: {<<: *share-out, global: 4, local: 1}
      - check: {buffer: data, equals: i+1}
  - &too-large {<<: *share-out, expect: [CL_INVALID_WORK_ITEM_SIZE, CL_INVALID_WORK_GROUP_SIZE]}

  - &constant-case
    <<: *launch-case
    before:
      - buffer: {name: table, type: uint, count: size/4, flags: CL_MEM_READ_ONLY, fill: i*2654435761}
      - buffer: {name: out, type: uint, count: size/4}
  - &reverse-table {kernel: reverse_table, global: 16384, local: 1, args: [out, table, {uint: [size/4%2^32, size/4/2^32]}]}
  - &check-table {check: {buffer: out, equals: (size/4-1-i)*2654435761}}

  # `size` counts the struct and 8 bytes for the pointer before it.
  - &parameter-case
    kind: steps
    file: limits/parameter.cl
    defines: {WORDS: size/4-2}
    before: [{buffer: {name: out, type: uint, count: size/4-2}}]
  - &copy-block
    kernel: copy_block
    global: 1
    args: [out, {struct: {type: uint, count: size/4-2, fill: (i+1)*2654435761}}]
  - &check-block {check: {buffer: out, equals: (i+1)*2654435761}}

  # `size` is the bytes of one work-item's array.
  - &private-case
    kind: steps
    file: limits/private.cl
    defines: {WORDS: size/4}
    before: [{buffer: {name: out, type: uint, count: 2*max_wg}}]
  - &keep-array {kernel: keep_array, args: [out, {uint: 2*max_wg}, {uint: 5}]}
  - &check-sums {check: {buffer: out, equals: "i + min(size/4, 1024)*(min(size/4, 1024)-1)/2"}}

cases:
  - <<: *local-case
    name: local-argument
    about: A local argument holds all its data, up to nearly the whole advertised size.
    rule: *usable
    scales: size
    steps: [{launch: *one-argument}, *check-local]
    variants:
      - {profile: quick, size: [4, 260, *nearly-all]}
      - {size: [{name: quarter, value: local_mem/4}, {name: over-half, value: local_mem/2+4}]}

  - <<: *local-case
    name: local-two-arguments
    about: Two local arguments do not overlap, up to nearly the whole advertised size.
    rule: *usable
    profile: quick
    size: [8, 264, *nearly-all]
    steps: [{launch: *two-arguments}, *check-local]

  - <<: *local-case
    name: local-static
    about: A static local array holds all its data, up to nearly the whole advertised size.
    rule: *usable
    variants:
      - name: half
        profile: quick
        size: local_mem/2
        defines: *half-is-static
        steps: [{launch: *static-array}, *check-local]
      - name: nearly-all
        size: local_mem-256
        defines: {STATIC_BYTES: size}
        steps: [{launch: *static-array}, *check-local]

  - <<: *local-case
    name: local-static-and-argument
    about: A static local array and a local argument do not overlap.
    rule: *usable
    defines: *half-is-static
    size: [{name: over-half, value: local_mem/2+4}, *nearly-all]
    steps: [{launch: *static-and-argument}, *check-local]

  - <<: *local-case
    name: too-much-local-argument
    about: A local argument at or past the limit neither crashes the driver nor wraps onto itself.
    rule: *refused-or-right
    steps: [{launch: {<<: *one-argument, expect: *clean}}, *check-local]
    after: *valid-launch-still-works
    variants:
      - {profile: quick, size: [*four-times]}
      - {size: [local_mem, local_mem+4]}
      - {profile: full, size: [{name: twice, value: 2*local_mem}, {name: many-times, value: 32*local_mem}]}

  - <<: *local-case
    name: huge-local-argument
    about: A local argument's size is not cut to 32 bits, and does not wrap when it is aligned or added up.
    rule: *refused-or-right
    before: [{buffer: {name: out, type: uint, count: 128}}]
    steps:
      - launch: {<<: *one-argument, args: [out, {local: size}, {uint: 64}], expect: *clean}
      - check: {buffer: out, equals: (63-i%64)*2654435761 + i/64}
    after: *valid-launch-still-works
    variants:
      - {size: [size_max]}
      - {profile: full, size: [2^32+16, 2^63]}

  - <<: *local-case
    name: too-much-local-two-arguments
    about: Two local arguments that each fit, and together do not, are added up.
    rule: *refused-or-right
    # As large as each can be: a driver may keep spare room, which would hide a small overrun on some machines.
    size: &twice-nearly-all 2*(local_mem-256)
    # An overrun may land in the memory of another compute unit, and shows only while that one is busy too.
    before: &out-for-many [{buffer: {name: out, type: uint, count: 16*(size/4)}}]
    steps: [{launch: {<<: *two-arguments, groups: 16, expect: *clean}}, *check-local]
    after: *valid-launch-still-works

  - <<: *local-case
    name: too-much-local-static
    about: A static local array past the limit neither crashes the driver nor wraps onto itself.
    rule: *refused-or-right
    defines: {STATIC_BYTES: size}
    steps: [{launch: {<<: *static-array, expect: *clean}}, *check-local]
    after: *valid-launch-still-works
    variants:
      - {size: [*four-times]}
      - {profile: full, size: [local_mem, local_mem+4]}

  - <<: *local-case
    name: too-much-local-static-and-argument
    about: A static local array and a local argument that each fit, and together do not, are added up.
    rule: *refused-or-right
    defines: {STATIC_BYTES: size/2}
    size: *twice-nearly-all
    before: *out-for-many
    steps:
      - launch: {<<: *static-and-argument, groups: 16, args: [out, {local: size/2}, {uint: size/4}], expect: *clean}
      - *check-local
    after: *valid-launch-still-works

  - name: kernel-local-size
    about: Applications size their launches by CL_KERNEL_LOCAL_MEM_SIZE, so it must leave nothing out.
    kind: steps
    profile: quick
    file: limits/local.cl
    defines: *half-is-static
    rule:
      type: required
      text: CL_KERNEL_LOCAL_MEM_SIZE includes the kernel's local variables and its local arguments.
      link: clGetKernelWorkGroupInfo
    before: [{buffer: {name: out, type: uint, count: 1}}]
    variants:
      - name: argument
        steps: [{kernel_info: {kernel: one_argument, args: [out, {local: 256}, {uint: 64}], min_local_mem: 256}}]
      - name: two-arguments
        steps:
          - kernel_info:
              {kernel: two_arguments, args: [out, {local: 256}, {local: 256}, {uint: 128}], min_local_mem: 512}
      - name: static
        steps: [{kernel_info: {kernel: static_array, args: [out, {uint: local_mem/8}], min_local_mem: local_mem/2}}]
      - name: static-and-argument
        steps:
          - kernel_info:
              kernel: static_and_argument
              args: [out, {local: 256}, {uint: local_mem/8+64}]
              min_local_mem: local_mem/2+256

  - <<: *constant-case
    name: constant-buffer
    about: A constant argument holds all its data, up to the advertised size.
    rule: *usable
    scales: size
    steps: [{launch: *reverse-table}, *check-table]
    variants:
      - {profile: quick, size: [4, 1020, {name: all, value: "min(constant_mem, max_alloc)"}]}
      - {size: [{name: over-half, value: "min(constant_mem, max_alloc)/2+4"}]}

  - <<: *launch-case
    name: constant-arguments
    about: Several constant arguments stay apart.
    rule: *usable
    size: "min(constant_mem, 1Mi)/16"
    steps:
      - buffer: {name: a, type: uint, count: size, fill: i}
      - buffer: {name: b, type: uint, count: size, fill: i*i}
      - buffer: {name: c, type: uint, count: size, fill: i*2654435761}
      - buffer: {name: d, type: uint, count: size, fill: 99-i}
      - buffer: {name: out, type: uint, count: size}
      - launch: {kernel: sum_tables, global: 64, local: 1, args: [out, a, b, c, d, {uint: size}]}
      - check: {buffer: out, equals: i + 3*i*i + 5*i*2654435761 + 7*(99-i)}

  - <<: *constant-case
    name: too-much-constant
    about: A constant argument past the limit neither crashes the driver nor wraps onto itself.
    rule: *refused-or-right-unspecified
    steps: [{launch: {<<: *reverse-table, expect: *clean}}, *check-table]
    after: *valid-launch-still-works
    variants:
      - {profile: quick, size: [constant_mem+4]}
      - {profile: full, size: [{name: four-times, value: 4*constant_mem}]}

  - <<: *parameter-case
    name: parameter-size
    about: Arguments of the whole advertised size arrive intact.
    rule: *usable
    profile: quick
    size: max_parameter
    steps: [{launch: *copy-block}, *check-block]

  - <<: *parameter-case
    name: too-large-parameter
    about: Arguments past the advertised size are refused, or arrive intact.
    rule: *refused-or-right-unspecified
    steps: [{launch: {<<: *copy-block, expect: *clean}}, *check-block]
    after: *valid-launch-still-works
    variants:
      - {size: [max_parameter+8]}
      - {profile: full, size: [{name: sixteen-times, value: 16*max_parameter}]}

  - <<: *private-case
    name: private-array
    about: A kernel with private arrays runs at the group size that the driver reports for it.
    cause: a kernel with large private arrays
    rule:
      type: required
      text: CL_KERNEL_WORK_GROUP_SIZE is a work-group size with which the kernel can be executed.
      link: clGetKernelWorkGroupInfo
    steps: [{launch: {<<: *keep-array, groups: 2, local: max}}, *check-sums]
    variants:
      - {profile: quick, size: [64]}
      - {size: [4KiB]}
      - {profile: full, size: [256, 1KiB, 16KiB, 64KiB]}

  - <<: *private-case
    name: too-much-private
    about: A private array that no stack holds is refused, or works.
    cause: a kernel with large private arrays
    rule: *refused-or-right
    steps: [{launch: {<<: *keep-array, global: 1, local: 1, expect: *clean}}, *check-sums]
    after: *valid-launch-still-works
    variants:
      - {size: [64MiB]}
      - {profile: full, size: [1MiB]}

  - <<: *launch-case
    name: largest-group
    about: The largest work-group runs whole, along each dimension and as a product.
    rule:
      type: required
      text: A work-group within CL_KERNEL_WORK_GROUP_SIZE and CL_DEVICE_MAX_WORK_ITEM_SIZES can be launched.
      link: clEnqueueNDRangeKernel
    before: [*zeros]
    after: *all-shared
    variants:
      - {name: x, profile: quick, steps: [{launch: {<<: *share-out, groups: 2, local: max}}]}
      - {name: y, steps: [{launch: {<<: *share-out, groups: [1, 2], local: [1, max]}}]}
      - {name: z, steps: [{launch: {<<: *share-out, groups: [1, 1, 2], local: [1, 1, max]}}]}
      - {name: product-2d, steps: [{launch: {<<: *share-out, groups: [2, 1], local: [max, 4]}}]}
      - {name: product-3d, profile: quick, steps: [{launch: {<<: *share-out, groups: [1, 2, 1], local: [max, 2, 2]}}]}

  - <<: *refused-launch-case
    name: group-too-large
    about: A work-group past a limit is refused, runs nothing, and leaves the queue usable.
    profile: quick
    rule:
      type: required
      text: A work-group that is too large in one dimension, or in all, is refused.
      link: clEnqueueNDRangeKernel
    variants:
      - {name: x, steps: [{launch: {<<: *too-large, groups: 1, local: max_wg_x+1}}]}
      - {name: y, steps: [{launch: {<<: *too-large, groups: [1, 1], local: [1, max_wg_y+1]}}]}
      - {name: z, steps: [{launch: {<<: *too-large, groups: [1, 1, 1], local: [1, 1, max_wg_z+1]}}]}
      - name: product-2d
        needs: {limits: {max_wg: 4, max_wg_y: 2}}
        steps:
          - launch: {<<: *share-out, groups: [1, 1], local: [max_wg_x, max_wg/max_wg_x+1], expect: CL_INVALID_WORK_GROUP_SIZE}
      - name: product-3d
        needs: {limits: {max_wg: 4, max_wg_z: 2}}
        steps:
          - launch: {<<: *too-large, groups: [1, 1, 1], local: [max_wg/4+1, 2, 2]}
      - name: product-wraps
        steps:
          - launch:
              <<: *share-out
              groups: [1, 1]
              local: [2^32, 2^32]
              expect: [CL_INVALID_WORK_ITEM_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_GLOBAL_WORK_SIZE]
      - name: past-the-kernel
        rule:
          type: required
          text: A work-group larger than CL_KERNEL_WORK_GROUP_SIZE is refused.
          link: clEnqueueNDRangeKernel
          since: 2.0
        steps: [{launch: {<<: *too-large, groups: 1, local: past-max}}]

  - <<: *refused-launch-case
    name: group-does-not-divide
    about: A range of OpenCL C 1.x code that is no whole number of groups is refused, and not rounded.
    profile: quick
    needs: {limits: {max_wg: 2}}
    rule:
      type: required
      text: Where work-groups must be uniform, a local size that does not divide the global size is refused.
      link: clEnqueueNDRangeKernel
    variants:
      - {name: x, steps: [{launch: {<<: &uneven {<<: *share-out, expect: CL_INVALID_WORK_GROUP_SIZE}, global: 7, local: 2}}]}
      - {name: y, steps: [{launch: {<<: *uneven, global: [4, 7], local: [1, 2]}}]}
      - {name: z, needs: {limits: {max_wg_z: 2}}, steps: [{launch: {<<: *uneven, global: [4, 4, 7], local: [1, 1, 2]}}]}
      - {name: larger-than-range, steps: [{launch: {<<: *uneven, global: 1, local: 2}}]}

  - <<: *refused-launch-case
    name: required-group
    about: A kernel that names its group size is launched with no other.
    needs: {limits: {max_wg: 2}}
    rule:
      type: required
      text: A local size other than the kernel's reqd_work_group_size is refused.
      link: clEnqueueNDRangeKernel
    steps: [{launch: {kernel: groups_of_one, global: 2, local: 2, args: [data], expect: CL_INVALID_WORK_GROUP_SIZE}}]

  - <<: *refused-launch-case
    name: offset-wraps
    about: A range whose last id does not fit in size_t is refused.
    cause: a global offset and size whose sum wraps
    rule:
      type: required
      text: A global offset and size whose sum is more than size_t holds give CL_INVALID_GLOBAL_OFFSET.
      link: clEnqueueNDRangeKernel
    steps:
      - launch: {kernel: share_out, global: 4, local: 1, offset: size_max-1, args: [data, {uint: 0}], expect: CL_INVALID_GLOBAL_OFFSET}

  - <<: *refused-launch-case
    name: empty-range-refused
    about: Through OpenCL 2.0, a launch of no work-items is an error.
    profile: quick
    needs: {before: 2.1}
    rule:
      type: required
      text: A global size of 0 gives CL_INVALID_GLOBAL_WORK_SIZE.
      link: clEnqueueNDRangeKernel
      until: 2.0
    variants:
      - {name: x, steps: [{launch: {<<: *share-out, global: 0, expect: CL_INVALID_GLOBAL_WORK_SIZE}}]}
      - {name: z, steps: [{launch: {<<: *share-out, global: [4, 4, 0], expect: CL_INVALID_GLOBAL_WORK_SIZE}}]}

  - <<: *refused-launch-case
    name: empty-range-succeeds
    about: From OpenCL 2.1, a launch of no work-items succeeds and runs nothing.
    profile: quick
    needs: {version: 2.1}
    rule:
      type: required
      text: A launch with a global size of 0 in any dimension succeeds, and does nothing.
      link: clEnqueueNDRangeKernel
      since: 2.1
    variants:
      - {name: x, steps: [{launch: {<<: *share-out, global: 0, expect: CL_SUCCESS}}]}
      - {name: z, steps: [{launch: {<<: *share-out, global: [4, 4, 0], expect: CL_SUCCESS}}]}
      - {name: with-group, steps: [{launch: {<<: *share-out, global: 0, local: 1, expect: CL_SUCCESS}}]}

  - <<: *refused-launch-case
    name: bad-argument
    about: An argument of the wrong size or index is refused, since a driver that takes it reads or writes out of bounds.
    profile: quick
    rule:
      type: required
      text: An argument whose index or size is not that of a parameter is refused.
      link: clSetKernelArg
    variants:
      - name: value-too-large
        steps: [{launch: {kernel: share_out, global: 1, args: [data, {uint: [0, 0]}], expect: CL_INVALID_ARG_SIZE}}]
      - name: value-too-small
        steps: [{launch: {kernel: share_out, global: 1, args: [data, {ushort: 0}], expect: CL_INVALID_ARG_SIZE}}]
      - name: index-one-past
        steps: [{launch: {kernel: share_out, global: 1, args: [data, {uint: 0}, {uint: 0}], expect: CL_INVALID_ARG_INDEX}}]
      - name: not-set
        rule: {type: required, text: A kernel with an argument that is not set is not launched., link: clEnqueueNDRangeKernel}
        steps: [{launch: {kernel: share_out, global: 1, args: [data], expect: CL_INVALID_KERNEL_ARGS}}]
      - name: empty-local
        needs: {before: 3.1}
        rule: {type: required, text: A local argument of 0 bytes gives CL_INVALID_ARG_SIZE., link: clSetKernelArg, until: 3.0}
        steps: [{launch: {kernel: ignores_local, global: 1, args: [data, {local: 0}], expect: CL_INVALID_ARG_SIZE}}]

  - <<: *launch-case
    name: empty-argument
    about: The arguments that stand for no memory are accepted.
    before: [{buffer: {name: data, type: uint, count: 1, fill: 7}}]
    after: [{check: {buffer: data, equals: 1}}]
    variants:
      - name: null-buffer
        rule: {type: required, text: A null buffer argument arrives as a null pointer., link: clSetKernelArg}
        steps: [{launch: {kernel: is_null, global: 1, args: [data, "null"]}}]
      - name: empty-local
        needs: {version: 3.1}
        rule: {type: required, text: A local argument may have 0 bytes., link: clSetKernelArg, since: 3.1}
        steps: [{launch: {kernel: ignores_local, global: 1, args: [data, {local: 0}]}}]
