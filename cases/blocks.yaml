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
    rule:
      type: required
      text: A loop runs until its condition is false, as in C99.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#the-opencl-c-programming-language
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
