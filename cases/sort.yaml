# A driver compiles one program for each algorithm, key width and choice of values, and some compile again for
# each work-group size. The rows below share programs, so that each pair of those options meets somewhere.
# Signedness, direction, bit range, input and size are arguments, and cost no compiling.
version: 1
suite: sort
about: Sorts lose no key, order them, and are stable where they should be.

anchors:
  - &cpu {name: radix-cpu, algorithm: radix, shape: cpu}
  - &buckets {name: radix-buckets, algorithm: radix, shape: buckets}
  - &gpu {name: radix-gpu, algorithm: radix, shape: gpu}
  - &split {name: split, algorithm: split}
  - &bitonic {name: bitonic, algorithm: bitonic, values: index}
  - &merge {name: merge, algorithm: merge, values: index}
  - &small [0, 1, 10, 255, 256, 257, 1019, 1024, 1029, 4091, 4096, 4101]
  - &large [786432, 786437, 1048576, 1048577, 8388611, 16777221]
  - &inputs [random, sorted, reversed, all-equal, few-distinct, extremes]
  - &orders [ascending, descending]
  - &groups [1, 3, 64, 256, max]

cases:
  - name: keys
    about: The tuned sort at the sizes where drivers have lost keys, and with nothing to sort.
    kind: sort
    variants:
      - {size: *small, profile: quick}
      - {size: *large}

  - name: pairs
    about: The same sizes with values, which must stay with their keys and in their order.
    kind: sort
    values: index
    input: few-distinct
    variants:
      - {size: *small, profile: quick}
      - {size: [786432, 786437, 1048576, 1048577]}
      - {size: [8388611, 16777221], profile: full}

  - name: small
    about: Each shape of kernel, from no key at all to a few work-groups.
    kind: sort
    size: *small
    variants:
      - *cpu
      - *buckets
      - *gpu
      - *split
      - *bitonic
      - *merge

  - name: smoke
    about: Each shape of kernel on several small work-groups, the last of them partly empty.
    kind: sort
    profile: quick
    group: 3
    type: [int, float]
    size: [0, 2, tile+1, 5*tile-1]
    variants: [*gpu, *split, *bitonic, *merge]

  - name: large
    about: Each shape of kernel on hundreds of work-groups, where a race has room to show.
    kind: sort
    variants:
      - {<<: *cpu, size: [786437]}
      - {<<: *buckets, size: [786437]}
      - {<<: *cpu, name: radix-cpu-ulong, type: ulong, size: [786437]}
      - {<<: *gpu, name: radix-gpu-ulong, type: ulong, size: [262147]}
      - {<<: *gpu, size: [786437, 1048577]}
      - {<<: *split, size: [65537]}
      - {<<: *bitonic, size: [65537]}
      - {<<: *merge, size: [262147]}

  - name: types
    about: Keys of each type in both directions, with the limits, zeros, infinities and NaNs among them.
    kind: sort
    profile: quick
    type: [int, uint, long, ulong, float, double]
    order: *orders
    input: [random, extremes]
    size: 1029

  - name: narrow-keys
    about: Signed and floating 32-bit keys in each shape of kernel.
    kind: sort
    type: [int, float]
    order: *orders
    input: [random, extremes]
    size: 2*tile+5
    variants: [*gpu, *split, *bitonic, *merge]

  - name: wide-keys
    about: 64-bit keys, whose high halves get lost in arguments, shifts, comparisons and local memory.
    kind: sort
    type: [long, ulong, double]
    order: *orders
    input: [random, extremes]
    size: 2*tile+5
    variants:
      - {<<: *cpu, values: index, wide: true}
      - {<<: *buckets, type: double}
      - *gpu
      - {<<: *split, values: index}
      - {<<: *bitonic, values: none}
      - {<<: *merge, values: none}

  - name: inputs
    about: Inputs that send every key one way, which random keys never do.
    kind: sort
    input: *inputs
    size: 3*tile+7
    variants:
      - *buckets
      - {<<: *cpu, profile: quick}
      - *gpu
      - *split
      - {<<: *bitonic, type: ulong, values: none}
      - {<<: *merge, type: ulong, values: none}

  - name: stable
    about: Equal keys keep their order in both directions, within a work-group and from one to the next.
    kind: sort
    values: index
    order: *orders
    input: [all-equal, few-distinct, reversed]
    size: 5*tile+3
    variants:
      - *buckets
      - {<<: *cpu, profile: quick}
      - *gpu
      - {<<: *split, type: ulong}
      - *bitonic
      - *merge

  - name: bits
    about: A sort by some bits only, which must ignore the others and still carry them along.
    kind: sort
    values: index
    begin_bit: [0, 5]
    end_bit: [6, 16, 31]
    size: 2*tile+5
    variants:
      - {<<: *cpu, profile: quick}
      - {<<: *buckets, end_bit: [14, 24, 31]}
      - {<<: *gpu, type: float, order: descending}
      - {<<: *split, values: none}
      - {<<: *bitonic, type: int}
      - *merge

  - name: high-bits
    about: A bit range that crosses the middle of a 64-bit key, or lies above it.
    kind: sort
    type: long
    begin_bit: [29, 32]
    end_bit: [35, 64]
    size: 2*tile+5
    variants:
      - *cpu
      - *gpu
      - {<<: *split, values: index}
      - {<<: *bitonic, values: none}
      - {<<: *merge, values: none}

  - name: groups
    about: Work-groups of one, of an odd size, of the usual sizes, and of the most that the kernels allow.
    kind: sort
    group: *groups
    variants:
      - {<<: *cpu, size: [tile+1]}
      - {<<: *gpu, size: [tile-1, 2*tile+1]}
      - {<<: *split, size: [tile, 2*tile+1]}
      - {<<: *bitonic, size: [tile, 2*tile+1]}
      - {<<: *merge, size: [tile-1, 2*tile+1]}

  - name: kept-ranks
    about: Keys and ranks that are kept across barriers while the local memory they came from is written again.
    kind: sort
    profile: quick
    algorithm: split
    group: [3, 64]
    size: [3, 10, 131]

  - name: no-group
    about: Odd ranges with no local size, for which the driver must find its own.
    kind: sort
    group: none
    size: [0, 1, 2, 1019, 4101]
    variants:
      - {<<: *cpu, profile: quick}
      - *bitonic
      - *merge

  - name: tiles
    about: Neighbours of one tile, and of the two, three and four at which passes begin to combine them.
    kind: sort
    size: [tile-1..tile+1, 2*tile-1..2*tile+1, 3*tile, 4*tile-1..4*tile+1]
    variants: [*cpu, *gpu, *split, *bitonic, *merge]

  - name: levels
    about: Neighbours of the sizes at which spans begin to grow, and the table of digits outgrows its work-group.
    kind: sort
    variants:
      - <<: *cpu
        size:
          - {name: spans-1, value: 4*compute_units*tile-1}
          - {name: spans, value: 4*compute_units*tile}
          - {name: spans+1, value: 4*compute_units*tile+1}
      - <<: *gpu
        size:
          - {name: groups-1, value: 12*compute_units*tile-1}
          - {name: groups, value: 12*compute_units*tile}
          - {name: groups+1, value: 12*compute_units*tile+1}
          - 16*tile..16*tile+1
      - {<<: *split, end_bit: 4, size: [128*tile-1..128*tile+1]}

  - name: primes
    about: Sizes that nothing divides.
    kind: sort
    size: [2, 3, 7, 31, 127, 521, 2053, 8191]
    variants: [*cpu, *gpu, *split, *bitonic, *merge]

  - name: random-sizes
    about: Sizes that nobody chose, and that change with the seed.
    kind: sort
    size: [{random: 4, from: 1, to: 12000}]
    variants:
      - {<<: *cpu, size: [{random: 8, from: 1, to: 1000000}]}
      - {<<: *gpu, size: [{random: 4, from: 1, to: 100000}]}
      - *split
      - *bitonic
      - *merge

  - name: many-groups
    about: More than 65,535 work-groups, which is as far as some hardware counts.
    kind: sort
    algorithm: split
    end_bit: 2
    group: 3
    size: [3*65535, 3*65536+1, 3*70001]

  - name: many-items
    about: More than 2^24 work-items, whose ids a float or a 24-bit multiplier cannot hold.
    kind: sort
    algorithm: split
    end_bit: 1
    size: [2^24+5]

  - name: every-size
    about: Every size up to 2,100, so that no threshold can hide between the chosen ones.
    kind: sort
    profile: full
    size: 0..2100
    variants:
      - {<<: *cpu, values: index}
      - {<<: *gpu, values: index, group: 64}
      - *split
      - *bitonic
      - *merge

  - name: every-program
    about: The full product of the options that change a program, with many equal keys.
    kind: sort
    profile: full
    type: [float, long]
    input: extremes
    wide: [false, true]
    group: [auto, 3, max]
    size: 9*tile+5
    variants:
      - {<<: *cpu, values: [none, index]}
      - {<<: *buckets, values: [none, index]}
      - {<<: *gpu, values: [none, index]}
      - {<<: *split, values: [none, index]}
      - {<<: *bitonic, values: [none, index]}
      - {<<: *merge, values: [none, index]}

  - name: very-large
    about: Each shape of kernel at the large sizes where drivers have gone wrong.
    kind: sort
    profile: full
    timeout: 5m
    type: [uint, ulong]
    size: *large
    variants: [*cpu, *gpu, *split, *bitonic, *merge]

  - name: huge
    about: More bytes, and then more keys, than 31 and 32 bits can count.
    kind: sort
    profile: full
    timeout: 10m
    variants:
      - {size: [2^29+5, 2^30+5, 2^31+5, 2^32+5]}
      - {name: pairs, values: index, end_bit: 8, size: [2^31+5, 2^32+5]}
