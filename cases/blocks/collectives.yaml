# The work-group and sub-group functions, in one group of `group` x `size`. The suite `scan` has their types and operators.
version: 1
suite: blocks
edition: 2

anchors:
  - &work-group-case
    kind: steps
    file: blocks/work_group_functions.cl
    options: -cl-std=CL3.0
    needs: {extensions: [__opencl_c_work_group_collective_functions]}
    rule:
      type: required
      text: A work-group function combines the values of all work-items of the group, in the order of their linear ids.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#work-group-functions
    before: &data [{buffer: {name: data, type: uint, count: group*size}}]
    variants: &shapes
      - {group: [5], size: [3]}
      - {profile: full, group: [1, 2], size: [4]}
      - {profile: full, group: [3, 67], size: [1]}
  - &launch {groups: [1, 1], local: [group, size], args: [data]}

  # A prime number of work-items leaves the last sub-group partial, unless there is only one.
  - &sub-group-case
    kind: steps
    file: blocks/sub_group_functions.cl
    options: -cl-std=CL3.0
    needs: {extensions: [__opencl_c_subgroups]}
    rule:
      type: required
      text: A sub-group function involves the work-items of one sub-group, and only those, even where it is partial.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#sub-group-functions
    before: *data
    after: [{check: {buffer: data, equals: 0}}]
    variants: *shapes

cases:
  - <<: *work-group-case
    name: work-group-scan
    about: A scan and a reduction in a row span all rows of a group.
    steps:
      - launch: {<<: *launch, kernel: scan_and_reduce}
      - check: {buffer: data, equals: i*(i+1)/2 + 1000*(group*size-1)}

  - <<: *work-group-case
    name: work-group-votes
    about: work_group_all and work_group_any take any predicate but 0 as true.
    steps:
      - launch: {<<: *launch, kernel: votes}
      - check: {buffer: data, equals: 0x15}

  - <<: *work-group-case
    name: work-group-vote-ends-loop
    about: A loop runs for as long as work_group_any says that a work-item has more to do.
    profile: full
    variants: [{group: [5], size: [3]}, {group: [3, 67], size: [1]}]
    steps:
      - launch: {<<: *launch, kernel: as_loop_condition}
      - check: {buffer: data, equals: group*size-1}

  - <<: *work-group-case
    name: work-group-broadcast
    about: A broadcast takes its value from the work-item with the given id, in one to three dimensions.
    group: 5
    size: 6
    variants:
      - {name: 1d, profile: full, steps: [{launch: {kernel: broadcast, groups: 1, local: 30, args: [data]}}, {check: {buffer: data, equals: 29}}]}
      - {name: 2d, profile: full, steps: [{launch: {<<: *launch, kernel: broadcast}}, &last-row {check: {buffer: data, equals: 25029}}]}
      - {name: 3d, steps: [{launch: {kernel: broadcast, groups: [1, 1, 1], local: [5, 3, 2], args: [data]}}, *last-row]}

  - <<: *work-group-case
    name: work-group-identities
    about: An exclusive scan gives its first work-item the identity of min or max in that type.
    profile: full
    before: [{buffer: {name: data, type: int, count: 5}}]
    variants: [{group: [3], size: [1]}]
    steps:
      - launch: {<<: *launch, kernel: identities}
      - check: {buffer: data, equals: [2^31-1, -(2^31), -1, 0x7F800000, 0xFF800000]}

  - <<: *sub-group-case
    name: sub-group-queries
    about: The sub-group ids and sizes agree with each other, and divide the work-group.
    steps: [{launch: {<<: *launch, kernel: queries}}]

  - <<: *sub-group-case
    name: sub-group-collectives
    about: Reductions, scans and a broadcast stay within each sub-group.
    steps: [{launch: {<<: *launch, kernel: collectives}}]

  - <<: *sub-group-case
    name: sub-group-votes
    about: sub_group_all and sub_group_any take any predicate but 0 as true.
    steps: [{launch: {<<: *launch, kernel: votes}}]

  - <<: *sub-group-case
    name: sub-group-in-branch
    about: Sub-group functions work in a branch that only every other sub-group takes.
    steps: [{launch: {<<: *launch, kernel: in_some_sub_groups}}]

  - <<: *sub-group-case
    name: sub-group-barrier
    about: Sub-groups can pass different numbers of sub-group barriers.
    steps: [{launch: {<<: *launch, kernel: exchange}}]
