# What a launch gives a kernel: its arguments, its ids, every work-item of its range, and the time for long loops.
version: 1
suite: blocks

anchors:
  - &groups {groups: size, local: group}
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
    rule:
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
