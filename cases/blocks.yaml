# What scans and sorts are built from, in small tests that point to the cause when one of those fails.
version: 1
suite: blocks
about: "What scans and sorts are built from: barriers, atomics, local memory and loops."

anchors:
  # Barriers and atomics: `size` groups of `group` work-items.
  - &barrier-case
    kind: steps
    file: blocks/barriers.cl
    rule:
      type: required
      text: At a barrier all work-items of a group meet, and each sees what the others wrote before it.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#synchronization-functions
    scales: [size, group]
    before: [{buffer: {name: data, type: uint, count: size*group, fill: i}}]
    variants:
      - {group: [3], size: [1, 5, 257]}
      - {group: [64], size: [1, 5, 257]}
      - {profile: full, group: [1, 2, 4, 7, 32, 33, 256, max_wg], size: [1, 5, 257]}
  # A driver may compile again for each group size, so only some shapes have them all.
  - &every-group
    - {profile: quick, group: [3, 64], size: [1, 5]}
    - {group: [3, 64], size: [257]}
    - {group: [1, 256], size: [1, 5, 257]}
    - {profile: full, group: [2, 4, 7, 32, 33, max_wg], size: [1, 5, 257]}
  - &groups {groups: size, local: group}
  - &tile {local_per_item: 4}
  - &reversed {check: {buffer: data, equals: i/group*group + group-1-i%group}}

  - &atomic-case
    kind: steps
    file: blocks/atomics.cl
    rule:
      type: required
      text: An atomic function reads, changes and stores its word as one transaction, and returns the old value.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#atomic-legacy
    scales: [size, group]
    variants:
      - {profile: quick, group: [64], size: [3]}
      - {group: [3, 64], size: [1, 4099]}
      - {profile: full, group: [1, 256, max_wg], size: [1, 4099]}
  - &counter {buffer: {name: counter, type: uint, count: 1, fill: 0}}
  - &all-drawn-once
    - check: {buffer: drawn, equals: 1}
    - check: {buffer: counter, equals: size*group}

  - &launch-case
    kind: steps
    file: blocks/launches.cl
    rule: &range-rule
      type: required
      text: A launch runs each work-item of its range once, with the ids and sizes that the range gives it.
      link: clEnqueueNDRangeKernel
  - &visited {check: {buffer: data, equals: i%251+1}}
  - &ids-case
    <<: *launch-case
    # `size` is the offset in x. The range has 96 groups' worth of x, in whatever dimensions.
    before:
      - buffer: {name: indices, type: uint, count: 96*group}
      - buffer: {name: told, type: uint, count: 10}
    after: [{check: {buffer: indices, equals: i}}]
    variants:
      - {profile: quick, group: [3], size: [0, 5]}
      - {group: [3], size: [2^31-4]}
      - {profile: full, group: [1, 16], size: [0, 1, 5, 65535, 2^31-4]}
  - &argument-rule {type: required, text: A kernel receives the values that its arguments were set to., link: clSetKernelArg}
  - &loop-case
    kind: steps
    file: blocks/launches.cl
    rule: &loop-rule
      type: required
      text: A loop runs until its condition is false, as in C99.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#the-opencl-c-programming-language
    scales: size
    before:
      - buffer: {name: table, type: uint, count: 256, fill: i+1}
      - buffer: {name: sums, type: uint, count: &lanes "min(max_wg, 8)"}
    variants:
      - {profile: quick, size: [1000]}
      - {size: [65535..65537, 1_000_000]}
      - {profile: full, size: [2^24+1]}
  - &loop {groups: 1, local: *lanes, args: [sums, table, {uint: size}]}
  - &table-sum {check: {buffer: sums, equals: size/256*32896 + size%256*(size%256+1)/2}}

cases:
  - <<: *barrier-case
    name: kept-across-barrier
    about: A value read from local memory and kept across a barrier does not pick up a later write.
    variants: *every-group
    steps: [{launch: {<<: *groups, kernel: kept_across_barrier, args: [data, *tile, {uint: 1000000}]}}, *reversed]

  - <<: *barrier-case
    name: kept-uniform
    about: A value that all work-items read and keep across a barrier does not pick up a later write.
    steps:
      - launch: {<<: *groups, kernel: kept_uniform, args: [data, *tile, {uint: 1000000}]}
      - check: {buffer: data, equals: i + i/group*group + group-1}

  - <<: *barrier-case
    name: kept-in-array
    about: Each work-item has its own copy of a private array that lives across barriers.
    steps:
      - launch: {<<: *groups, kernel: kept_in_array, args: [data, *tile, {uint: 4}]}
      - check: {buffer: data, equals: i + 4*(i/group*group) + (i+1)%group + (i+2)%group + (i+3)%group + (i+4)%group}

  - <<: *barrier-case
    name: kept-vector
    about: Every lane of a vector survives a barrier.
    steps:
      - launch: {<<: *groups, kernel: kept_vector, args: [data, *tile, {uint: 1000000}]}
      - check: {buffer: data, equals: 1111*(i/group*group + group-1-i%group)}

  - <<: *barrier-case
    name: barrier-in-loop
    about: Barriers in a called function hold in every turn of a loop.
    variants: *every-group
    steps:
      - launch: {<<: *groups, kernel: in_loop, args: [data, *tile, {uint: 7}]}
      - check: {buffer: data, equals: i/group*group + (i+7)%group}

  - <<: *barrier-case
    name: barrier-in-nested-loops
    about: Barriers hold in an inner loop whose length changes, and is sometimes zero.
    steps:
      - launch: {<<: *groups, kernel: in_nested_loops, args: [data, *tile, {uint: 5}]}
      - check: {buffer: data, equals: i/group*group + (i+10)%group}

  - <<: *barrier-case
    name: barrier-before-break
    about: A loop can be left between two barriers, at another turn in each group.
    steps:
      - launch: {<<: *groups, kernel: in_loop_with_break, args: [data, *tile, {uint: 5}]}
      - check: {buffer: data, equals: i/group*group + (i + i/group%5)%group}

  - <<: *barrier-case
    name: barrier-in-branches
    about: Barriers hold on both sides of a branch that a whole group takes alike.
    variants: *every-group
    steps:
      - launch: {<<: *groups, kernel: in_branches, args: [data, *tile, {uint: 2}]}
      - check: {buffer: data, equals: i/group*group + i/group%2*(group-1-i%group) + (1-i/group%2)*((i+1)%group)}

  - <<: *barrier-case
    name: barrier-after-return
    about: A whole group can return before a barrier that other groups reach.
    steps:
      - launch: {<<: *groups, kernel: after_return, args: [data, *tile, {uint: 2}]}
      - check: {buffer: data, equals: i + i/group%2*(group-1-2*(i%group))}

  - <<: *barrier-case
    name: tree-sum
    about: Work-items that have dropped out of a reduction still meet the others at each barrier.
    variants: *every-group
    steps:
      - launch: {<<: *groups, kernel: tree_sum, args: [data, *tile, {uint: 1}]}
      - &group-sums {check: {buffer: data, equals: i/group*group*group + group*(group-1)/2}}

  - <<: *barrier-case
    name: branch-ends-loop
    about: A branch that only some work-items take is run in every turn, where it ends a loop that has a barrier.
    variants: &one-group
      - {group: [64], size: [5]}
      - {profile: full, group: [2, 3, 256], size: [1, 5]}
    steps: [{launch: {<<: *groups, kernel: tree_sum_barrier_first, args: [data, *tile, {uint: 1}]}}, *group-sums]

  - <<: *barrier-case
    name: size-query-in-loop
    about: A loop with a barrier whose conditions call get_local_size runs all its turns.
    cause: a loop with a barrier whose conditions call get_local_size
    variants: *one-group
    steps: [{launch: {<<: *groups, kernel: tree_sum_asking, args: [data, *tile, {uint: 1}]}}, *group-sums]

  - <<: *barrier-case
    name: doubling-scan
    about: A value that only some work-items read is kept across a barrier in a loop.
    variants: *every-group
    steps:
      - launch: {<<: *groups, kernel: doubling_scan, args: [data, *tile, {uint: 1}]}
      - check: {buffer: data, equals: (i%group+1)*(i/group*group) + i%group*(i%group+1)/2}

  - <<: *barrier-case
    name: global-fence
    about: A barrier orders a group's accesses to global memory too.
    steps: [{launch: {<<: *groups, kernel: global_fence, args: [data, *tile, {uint: 9}]}}]
    after: &reversed-plus-nine [{check: {buffer: data, equals: i/group*group + group-1-i%group + 9}}]

  - <<: *barrier-case
    name: group-copy
    about: A work-group's copies to and from local memory are whole when its wait returns.
    file: blocks/group_copy.cl
    steps: [{launch: {<<: *groups, kernel: group_copy, args: [data, *tile, {uint: 9}]}}]
    after: *reversed-plus-nine

  - <<: *barrier-case
    name: barrier-in-three-dimensions
    about: A barrier gathers the work-items of all dimensions, and not of one row.
    scales: []
    size: 12
    variants:
      - name: 2d
        group: 15
        steps: [{launch: {kernel: in_three_dimensions, groups: [4, 3], local: [5, 3], args: [data, *tile]}}, *reversed]
      - name: 3d
        profile: quick
        group: 24
        steps: [{launch: {kernel: in_three_dimensions, groups: [2, 3, 2], local: [4, 3, 2], args: [data, *tile]}}, *reversed]

  - <<: *barrier-case
    name: barrier-in-largest-group
    about: A barrier holds in the largest group that the driver allows the kernel.
    scales: []
    before: [{buffer: {name: data, type: uint, count: 3*max_wg, fill: i}}]
    variants: [{size: [1, 3]}]
    steps:
      - launch: {kernel: any_group, groups: size, local: max, args: [data, *tile, {uint: 3*max_wg}]}
      - check: {buffer: data, equals: i+1}

  - <<: *barrier-case
    name: barrier-in-long-loop
    about: A loop with barriers runs all of very many turns.
    rule: *loop-rule
    before: [{buffer: {name: data, type: uint, count: 2*group, fill: i}}]
    variants:
      - {group: [3], size: [65537, 1_000_000]}
      - {profile: full, group: [64], size: [65537, 1_000_000]}
    steps:
      - launch: {kernel: in_loop, groups: 2, local: group, args: [data, *tile, {uint: size}]}
      - check: {buffer: data, equals: i/group*group + (i+size)%group}

  - <<: *atomic-case
    name: global-atomics
    about: No update is lost when all work-items apply each atomic operation to one word of global memory.
    steps:
      - buffer: {name: words, type: uint, count: 9, fill: [0, 0, 0, 0, -1, 0, 0, -1, 0]}
      - launch: {<<: *groups, kernel: global_operations, args: [words]}
      - check:
          buffer: words
          equals:
            - size*group
            - -size*group
            - size*group*(size*group-1)/2
            - -3*size*group*(size*group-1)/2
            - 0xF0000000 - (size*group-1)
            - 0x7FFFFFF0 + size*group-1
            - 2^min(size*group, 32) - 1
            - -(2^min(size*group, 32))
            - size*group

  - <<: *atomic-case
    name: local-atomics
    about: No update is lost when a group applies each atomic operation to one word of local memory.
    scales: group
    variants:
      - {profile: quick, group: [64]}
      - {group: [3, 256]}
      - {profile: full, group: [1, max_wg]}
    steps:
      - buffer: {name: words, type: uint, count: 9, fill: [0, 0, 0, 0, -1, 0, 0, -1, 0]}
      - launch: {kernel: local_operations, groups: 1, local: group, args: [words]}
      - check:
          buffer: words
          equals:
            - group
            - -group
            - group*(group-1)/2
            - -3*group*(group-1)/2
            - 0xF0000000 - (group-1)
            - 0x7FFFFFF0 + group-1
            - 2^min(group, 32) - 1
            - -(2^min(group, 32))
            - group

  - <<: *atomic-case
    name: global-tickets
    about: An atomic counter in global memory hands out each number once.
    before: &tickets [*counter, {buffer: {name: drawn, type: uint, count: size*group, fill: 0}}]
    steps: [{launch: {<<: *groups, kernel: global_tickets, args: [counter, drawn]}}]
    after: *all-drawn-once

  - <<: *atomic-case
    name: local-tickets
    about: An atomic counter in local memory hands out each number once in each group.
    before: *tickets
    steps: [{launch: {<<: *groups, kernel: local_tickets, args: [counter, drawn]}}]
    after: *all-drawn-once

  - <<: *atomic-case
    name: compare-and-swap
    about: Of the work-items that race to swap one value, exactly one succeeds.
    # The work grows with the square of the work-items that run at once.
    variants:
      - {profile: quick, group: [64], size: [3]}
      - {group: [3, 64], size: [1, 127]}
    steps:
      - *counter
      - launch: {<<: *groups, kernel: compare_and_swap, args: [counter]}
      - check: {buffer: counter, equals: size*group*(size*group-1)/2}

  - <<: *atomic-case
    name: exchange
    about: Every value that is exchanged into a word comes out of it once.
    steps:
      - *counter
      - buffer: {name: drawn, type: uint, count: size*group+1, fill: 0}
      - launch: {<<: *groups, kernel: exchange, args: &exchanged [counter, drawn, {uint: size*group+1}]}
      - launch: {kernel: exchange_last, global: 1, args: *exchanged}
      - check: {buffer: drawn, equals: 1}

  - <<: *atomic-case
    name: histogram
    about: Local bins that are merged into global ones count every element, as in a radix sort's first pass.
    steps:
      - buffer: {name: counts, type: uint, count: 16, fill: 0}
      - launch: {<<: *groups, kernel: histogram, args: [counts]}
      - check: {buffer: counts, equals: (size*group+15-i)/16}

  - <<: *atomic-case
    name: long-atomics
    about: A 64-bit atomic sum carries between its halves as one transaction.
    file: blocks/wide.cl
    options: -DATOMICS
    needs: {extensions: [cl_khr_int64_base_atomics], features: [int64]}
    variants: [{group: [64], size: [1, 4099]}]
    steps:
      - buffer: {name: sum, type: ulong, count: 1, fill: 0}
      - launch: {<<: *groups, kernel: add_longs, args: [sum]}
      - check: {buffer: sum, equals: 0xF0000000*size*group + size*group*(size*group-1)/2}

  - <<: *launch-case
    name: scalar-arguments
    about: Scalar arguments of mixed sizes arrive with their signs, whatever padding lies between them.
    file: blocks/arguments.cl
    profile: quick
    rule: *argument-rule
    steps:
      - buffer: {name: out, type: int, count: 7}
      - launch:
          kernel: scalars
          global: 1
          args: [out, {char: -3}, {int: -123456789}, {uchar: 250}, {short: -30000}, {float: -1.5}, {ushort: 65000}, {uint: 0xFEDCBA98}]
      - check: {buffer: out, equals: [-3, -123456789, 250, -30000, 0xBFC00000, 65000, 0xFEDCBA98]}

  - <<: *launch-case
    name: vector-arguments
    about: Vector arguments arrive lane for lane, each at its own alignment.
    file: blocks/arguments.cl
    profile: quick
    rule: *argument-rule
    steps:
      - buffer: {name: out, type: int, count: 35}
      - launch:
          kernel: vectors
          global: 1
          args:
            - out
            - char: 1
            - int: [2, 3, 4, 5]
            - short: [6, 7]
            - float: [8, 9, 10]
            - uchar: [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26]
            - int: [27, 28, 29, 30, 31, 32, 33, 34]
            - char: 35
      - check: {buffer: out, equals: i+1}

  - name: vector-loads
    about: Vectors of every width are loaded and stored at addresses that are aligned only for one lane.
    kind: steps
    file: blocks/vector_loads.cl
    rule:
      type: required
      text: vloadn and vstoren move n elements at any address that is aligned for the element type.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#vector-data-load-and-store-functions
    steps:
      - buffer: {name: from, type: uint, count: 34, fill: i*2654435761}
      - buffer: {name: to, type: uint, count: 35, fill: 0}
      - launch: {kernel: move_vectors, global: 1, args: [to, from]}
      - check: {buffer: to, count: 34, equals: i*2654435761}
      - check: {buffer: to, offset: 34, equals: 0}

  - name: long-arguments
    about: 64-bit arguments keep their high halves.
    kind: steps
    profile: quick
    file: blocks/wide.cl
    needs: {features: [int64]}
    rule: *argument-rule
    steps:
      - buffer: {name: out, type: long, count: 9}
      - launch:
          kernel: longs
          global: 1
          args: [out, {char: -1}, {ulong: 0xFEDCBA9876543210}, {int: -2}, {long: -3*2^40}, {long: [2^32, -(2^33)]}, {ulong: [2^63, 2^48+1, 5]}]
      - check: {buffer: out, equals: [-1, 0xFEDCBA9876543210, -2, -3*2^40, 2^32, -(2^33), 2^63, 2^48+1, 5]}

  - name: double-arguments
    about: Double arguments keep all their bits.
    kind: steps
    file: blocks/wide.cl
    options: -DDOUBLES
    needs: {features: [double, int64]}
    rule: *argument-rule
    steps:
      - buffer: {name: out, type: double, count: 4}
      - launch: {kernel: doubles, global: 1, args: [out, {float: 0.25}, {double: 1/3}, {double: [1e300, -0.1]}]}
      - check: {buffer: out, equals: [0.25, 1/3, 1e300, -0.1]}

  - <<: *ids-case
    name: ids-1d
    about: Ids and sizes agree with each other and with the launch, in one dimension and with an offset.
    steps:
      - launch: {kernel: ids, global: 96*group, local: group, offset: size, args: [indices, told, {uint: [size, 0, 0, 0]}]}
      - check: {buffer: told, equals: [1, 96*group, 1, 1, size, 0, 0, 96*group, 1, 1]}

  - <<: *ids-case
    name: ids-2d
    about: Ids and sizes agree with each other and with the launch, in two dimensions and with offsets.
    steps:
      - launch:
          kernel: ids
          global: [8*group, 12]
          local: [group, "min(group, 3)"]
          offset: [size, size/2]
          args: [indices, told, {uint: [size, size/2, 0, 0]}]
      - check: {buffer: told, equals: [2, 8*group, 12, 1, size, size/2, 0, 8*group, 12, 1]}

  - <<: *ids-case
    name: ids-3d
    about: Ids and sizes agree with each other and with the launch, in three dimensions and with offsets.
    steps:
      - launch:
          kernel: ids
          global: [4*group, 6, 4]
          local: [group, "min(group, 2)", "min(group, 2)"]
          offset: [size, size/2, size/3]
          args: [indices, told, {uint: [size, size/2, size/3, 0]}]
      - check: {buffer: told, equals: [3, 4*group, 6, 4, size, size/2, size/3, 4*group, 6, 4]}

  - <<: *ids-case
    name: ids-with-no-group
    about: Ids and sizes agree where the driver chooses the group for an odd range in three dimensions.
    before:
      - buffer: {name: indices, type: uint, count: 7*5*3}
      - buffer: {name: told, type: uint, count: 10}
    variants: [{size: [0, 11]}]
    steps:
      - launch: {kernel: ids, global: [7, 5, 3], offset: [0, size, 2*size], args: [indices, told, {uint: [0, size, 2*size, 0]}]}
      - check: {buffer: told, equals: [3, 7, 5, 3, 0, size, 2*size, 7, 5, 3]}

  - <<: *launch-case
    name: ids-by-variable
    about: The id and size functions take a dimension that is known only at run time, one past the range included.
    before: [{buffer: {name: told, type: uint, count: 7}}]
    variants:
      - name: y
        steps:
          - launch: {<<: &by-variable {kernel: ids_by_variable, global: [4, 15], local: [2, 3], offset: [7, 9]}, args: [told, {uint: 1}]}
          - check: {buffer: told, equals: [23, 2, 4, 15, 3, 5, 9]}
      - name: past-the-range
        steps:
          - launch: {<<: *by-variable, args: [told, {uint: 2}]}
          - check: {buffer: told, equals: [0, 0, 0, 1, 1, 1, 0]}

  - name: far-offset
    about: A global offset that takes ids past 32 bits is not cut.
    kind: steps
    file: blocks/wide.cl
    needs: {features: [int64]}
    rule: *range-rule
    size: [2^32-4, 2^40+1]
    steps:
      - buffer: {name: ids, type: ulong, count: 8}
      - launch: {kernel: far_ids, global: 8, local: 1, offset: size, args: [ids]}
      - check: {buffer: ids, equals: size+i}

  - <<: *launch-case
    name: every-group
    about: Every work-item of every group runs once, past 65,535 groups too.
    scales: [size, group]
    variants:
      - {profile: quick, group: [1, 64], size: [1, 2, 33]}
      - {group: [3, 256], size: [1, 2, 33]}
      - {group: [1, 3, 64], size: [1021, 65535..65537, 2^17+1]}
      - {profile: full, group: [256, max_wg], size: [1021, 65537]}
    steps:
      - buffer: {name: data, count: size*group+64, fill: 0}
      - launch: {<<: *groups, kernel: visit_by_group, args: [data]}
      - check: {buffer: data, count: size*group, equals: i%251+1}
      - check: {buffer: data, offset: size*group, equals: 0}

  - <<: *launch-case
    name: many-groups-in-depth
    about: More than 65,535 groups run in the second and third dimensions, where hardware often has that limit.
    size: 65537
    scales: size
    before: [{buffer: {name: data, count: 2*size, fill: 0}}]
    variants:
      - {name: y, steps: [{launch: {kernel: visit_by_group, groups: [2, size], local: [1, 1], args: [data]}}]}
      - {name: z, steps: [{launch: {kernel: visit_by_group, groups: [1, 2, size], local: [1, 1, 1], args: [data]}}]}
    after: [*visited]

  - <<: *launch-case
    name: no-group-given
    about: With no local size, the driver covers an odd range exactly, and runs nothing past its end.
    scales: size
    variants:
      - {profile: quick, size: [1, 7]}
      - {size: [255, 4099, 65537, 2^20+7, 2^24+43]}
      - {profile: full, size: [2, 257, 1019, 4095, 4096, 6561, {random: 8, from: 1, to: 1Mi}]}
    steps:
      - buffer: {name: data, count: size+4096, fill: 0}
      - launch: {kernel: visit, global: size, args: [data]}
      - check: {buffer: data, count: size, equals: i%251+1}
      - check: {buffer: data, offset: size, equals: 0}

  - <<: *launch-case
    name: many-items
    about: Global ids past 2^24, which a float or a 24-bit multiply cannot hold, are exact.
    scales: [size, group]
    group: [32]
    size: [2^19+1]
    steps:
      - buffer: {name: data, count: size*group, fill: 0}
      - launch: {<<: *groups, kernel: visit, args: [data]}
      - *visited

  - <<: *launch-case
    name: billions-of-items
    about: A range of more than 2^31 or 2^32 work-items runs to its end.
    profile: full
    timeout: 5m
    size: [2^31+2^20, 2^32+2^20]
    steps:
      - buffer: {name: data, count: size/2^20, fill: 0}
      - launch: {kernel: visit_sparsely, global: size, args: [data]}
      - *visited

  - <<: *launch-case
    name: every-launch
    about: Each of many launches in a row runs once.
    scales: size
    variants:
      - {profile: quick, size: [10]}
      - {size: [255]}
    steps:
      - buffer: {name: data, count: 7, fill: 0}
      - repeat: {times: size, steps: [{launch: {kernel: visit, global: 7, args: [data]}}]}
      - check: {buffer: data, equals: size*(i+1)}

  - <<: *loop-case
    name: long-loop
    about: A loop is not cut short after some number of turns.
    steps: [{launch: {<<: *loop, kernel: flat_loop}}, *table-sum]

  - <<: *loop-case
    name: long-nested-loops
    about: Short loops within a loop are not cut short once their turns add up.
    steps: [{launch: {<<: *loop, kernel: nested_loops}}, *table-sum]

  - <<: *loop-case
    name: long-uneven-loop
    about: A long loop runs on for the work-items that have not yet left it.
    steps:
      - launch: {<<: *loop, kernel: uneven_loop}
      - check: {buffer: sums, equals: (size+i)/256*32896 + (size+i)%256*((size+i)%256+1)/2}
