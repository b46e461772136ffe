# Each type, operator and algorithm is another program, and some drivers compile again for each work-group size.
# So the default profile pairs those options in rows, and multiplies only what is an argument at run time.
# The quick profile is small enough for an interpreter.
version: 1
suite: scan
about: Prefix scans give exact results for every algorithm, type, operator and size.
anchors:
  - &small-sizes [0, 1, 10, 255..257, 1019, 1024, 1029, 4091, 4096, 4101]
  - &large-sizes [786432, 786437, 1048576, 1048577]
  - &huge-sizes [8388611, 16777221]
  - &modes [exclusive, inclusive]
  - &integers [char, uchar, short, ushort, int, uint, long, ulong, struct]
  - &floats [float, double, float2]
  - &textbook [hillis-steele, blelloch]
  - &built-ins [work-group, sub-group]
  - &segments [tiny, medium, huge, boundaries]
  - &tile-sizes [1, tile-1, tile+1, {name: 3-tiles, value: 3*tile+5}]
  - &levels
    - tile-1..tile+1
    - {name: 2-tiles, value: 2*tile}
    - tile^2-1..tile^2+1
  - &third-level [tile^3-1..tile^3+1]
cases:
  - name: exclusive-add
    about: The tuned sum at sizes where a driver drops a work-group, a carry or the tail of a buffer.
    kind: scan
    type: [int]
    variants:
      - {size: *small-sizes, profile: quick}
      - {size: *large-sizes}
      - {size: *huge-sizes}

  - name: inclusive-add
    about: The same sizes in place, with a sum that wraps around.
    kind: scan
    mode: inclusive
    type: [uint]
    in_place: true
    variants:
      - {size: *small-sizes, profile: quick}
      - {size: *large-sizes}
      - {size: *huge-sizes}

  - name: shapes
    about: The same sizes through both tuned shapes on any device, since a compiler may get only one wrong.
    kind: scan
    shape: [cpu, gpu]
    variants:
      - {size: *small-sizes, profile: quick}
      - {size: *large-sizes}
      - {size: *huge-sizes}

  - name: textbook
    about: Barriers in loops, and values kept across them, as applications write their scans.
    kind: scan
    algorithm: *textbook
    variants:
      - {mode: [exclusive], size: *small-sizes, profile: quick}
      - {mode: [inclusive], size: *small-sizes}
      - {mode: [exclusive], size: *large-sizes}
      - {mode: *modes, size: *huge-sizes, profile: full}

  - name: serial
    about: One work-item walks the whole input, which finds loops that are cut short.
    kind: scan
    algorithm: serial
    mode: *modes
    variants:
      - {size: [0, 1, 1029], profile: quick}
      - {size: [65535..65537, 1000003, tile+1]}
      - {run: 32Mi, size: *huge-sizes, profile: full}

  - name: built-ins
    about: The work-group and sub-group scans and reductions of OpenCL C, where the device has them.
    kind: scan
    algorithm: *built-ins
    mode: *modes
    size: [1, tile+1, 100003]
    variants:
      - {type: uint, op: add, size: [0, 1, tile+1], profile: quick}
      - {type: uint, op: add, group: [1, 3, 64, max], size: [{name: 3-tiles, value: 3*tile+1}]}
      - {type: int, op: min}
      - {type: ulong, op: max}
      - {type: float, op: add}
      - {type: double, op: min}

  - name: all-built-ins
    about: Every type and operator of the work-group and sub-group built-ins.
    kind: scan
    profile: full
    algorithm: *built-ins
    type: [int, uint, long, ulong, float, double]
    op: [add, min, max]
    group: [auto, 67]
    size: [tile+1, 786437]

  - name: levels
    about: Sizes on both sides of each point where the scan needs a further level of totals.
    kind: scan
    mode: *modes
    size: *levels
    variants:
      - {shape: cpu, run: 64}
      - {shape: cpu, run: 64, size: *third-level}
      - {shape: gpu, group: 3}
      - {shape: gpu, group: 3, size: *third-level}
      - {shape: gpu, group: 64}
      - {algorithm: *textbook, group: 3, profile: quick}
      - {algorithm: *textbook, group: 3, size: *third-level}
      - {algorithm: *textbook, group: auto}
      - {shape: [cpu, gpu], group: auto, size: [tile-1..tile+1]}
      - {shape: [cpu, gpu], group: auto, size: [tile^2-1..tile^2+1], profile: full}

  - name: groups
    about: Work-groups of every awkward size, with ranges that end just inside and just past a group.
    kind: scan
    group: [1, 3, 64, 256, max]
    size: [1..4, 63..65, 255..257, tile-1..tile+1, {name: 5-tiles, value: 5*tile+3}]
    variants:
      - {shape: cpu, run: 5}
      - {shape: gpu}
      - {algorithm: *textbook}

  - name: no-group
    about: The driver chooses the work-group for an odd range, and must still run every work-item once.
    kind: scan
    algorithm: serial
    group: none
    run: 4
    mode: *modes
    variants:
      - {size: [0, 1, 10], profile: quick}
      - {size: [1019, 4101]}
      - {size: *large-sizes, profile: full}

  - name: many-groups
    about: More than 65,535 work-groups in one launch, where a 16-bit group id wraps around.
    kind: scan
    group: 1
    size: [{name: 65535-groups, value: 65535*tile}, {name: 65537-groups, value: 65536*tile+1}]
    variants:
      - {shape: cpu, run: 2}
      - {shape: gpu}
      - {algorithm: *textbook}

  - name: many-items
    about: More than 2^24 work-items in one launch, where a 24-bit multiplication loses an id's high bits.
    kind: scan
    in_place: true
    size: [2^25+1029]
    variants:
      - {algorithm: serial, run: 2, group: wg}
      - {algorithm: *textbook, profile: full}

  - name: odd-sizes
    about: Primes and seeded random sizes, which no blocking of the driver's divides evenly.
    kind: scan
    mode: inclusive
    size: [2, 3, 5, 7, 31, 61, 127, 251, 509, 1021, 2039, 8191, 16381, 32749, 65521, 131071,
           {random: 12, from: 1, to: 100000}]
    variants:
      - {shape: [cpu, gpu]}
      - {algorithm: *textbook}

  - name: types
    about: Each element type with each operator, one of which does not commute, spread over the algorithms.
    kind: scan
    mode: *modes
    run: 100
    size: [1, tile-1, tile+1, {name: 3-tiles, value: 3*tile+5}, 30011]
    variants:
      - {type: [char, uchar], op: add, algorithm: blelloch}
      - {type: char, op: min, shape: gpu}
      - {type: uchar, op: max, algorithm: hillis-steele}
      - {type: uchar, op: affine, algorithm: serial}
      - {type: [short, ushort], op: add, shape: gpu}
      - {type: short, op: max, algorithm: serial}
      - {type: ushort, op: min, algorithm: blelloch}
      - {type: ushort, op: affine, algorithm: hillis-steele}
      - {type: int, op: min, algorithm: hillis-steele}
      - {type: int, op: max, algorithm: blelloch}
      - {type: uint, op: min, algorithm: serial}
      - {type: [int, uint], op: affine, shape: gpu}
      - {type: [long, ulong], op: add, algorithm: serial}
      - {type: long, op: min, algorithm: hillis-steele}
      - {type: ulong, op: max, shape: gpu}
      - {type: ulong, op: affine, algorithm: blelloch, size: *tile-sizes, profile: quick}
      - {type: float, op: add, shape: gpu}
      - {type: float, op: max, algorithm: serial, size: *tile-sizes, profile: quick}
      - {type: double, op: add, algorithm: hillis-steele}
      - {type: double, op: min, algorithm: blelloch}
      - {type: float2, op: add, algorithm: blelloch}
      - {type: float2, op: max, algorithm: hillis-steele}
      - {type: struct, op: add, algorithm: hillis-steele}
      - {type: struct, op: affine, shape: gpu}
      - {type: struct, op: min, algorithm: serial}

  - name: all-types
    about: The full product of types, operators and algorithms.
    kind: scan
    profile: full
    run: 100
    mode: *modes
    size: [tile+1, 786437]
    variants:
      - {shape: [cpu, gpu], type: *integers, op: [add, min, max, affine]}
      - {shape: [cpu, gpu], type: *floats, op: [add, min, max]}
      - {algorithm: *textbook, type: *integers, op: [add, min, max, affine]}
      - {algorithm: *textbook, type: *floats, op: [add, min, max]}

  - name: initial
    about: An initial value of each width, with its high bits set, must reach the kernel whole.
    kind: scan
    mode: *modes
    in_place: [false, true]
    run: 100
    initial: 0xFEDCBA9876F43290
    size: [1, tile+1]
    variants:
      - {type: uchar, op: add, algorithm: blelloch}
      - {type: short, op: max, algorithm: serial}
      - {type: uint, op: affine, shape: gpu}
      - {type: long, op: add, algorithm: serial}
      - {type: long, op: min, algorithm: hillis-steele}
      - {type: ulong, op: affine, algorithm: blelloch, profile: quick}
      - {type: float, op: add, shape: gpu}
      - {type: double, op: add, algorithm: hillis-steele}
      - {type: float2, op: add, algorithm: blelloch}
      - {type: struct, op: add, algorithm: hillis-steele}

  - name: segmented
    about: Segments that are tiny, huge, or start on and beside group boundaries, which carries must not cross.
    kind: scan
    mode: *modes
    segments: *segments
    run: 100
    size: [1, tile+1, {name: 9-tiles, value: 9*tile+2}, 130003]
    variants:
      - {type: uint, op: add, algorithm: hillis-steele, size: [{name: 4-tiles, value: 4*tile+2}], profile: quick}
      - {type: uint, op: add, algorithm: hillis-steele, in_place: true, initial: 7}
      - {type: uint, op: affine, shape: gpu}
      - {type: uchar, op: max, algorithm: blelloch}
      - {type: ulong, op: add, algorithm: serial}
      - {type: [float, struct], op: add, shape: [cpu, gpu], size: [786437, 8388611], profile: full}

  - name: wide
    about: Counts and positions in 64 bits, as the largest sizes need, at sizes that any device can hold.
    kind: scan
    wide: true
    size: [0, tile+1, 100003]
    variants:
      - {shape: gpu}
      - {shape: cpu, profile: full}
      - {algorithm: *textbook, profile: full}

  - name: every-size
    about: No size up to 2,100 is special to the driver.
    kind: scan
    profile: full
    size: 0..2100
    variants:
      - {shape: cpu, run: 16}
      - {shape: gpu, group: "min(32, max_wg)"}
      - {algorithm: *textbook}

  - name: past-32-bits
    about: Positions past 2^31 and 2^32 elements, where an address or an id in 32 bits wraps around.
    kind: scan
    profile: full
    type: uchar
    in_place: true
    shape: [cpu, gpu]
    size: [2^31+1029, 2^32+1029]
