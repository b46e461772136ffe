# Generated kernels that an optimiser has got wrong, reduced. What looks needless in them is needed for the defect.
# Each kernel is a program of its own, since a compiler that crashes takes the whole program with it.
version: 1
suite: blocks
edition: 2

anchors:
  - &optimiser-case
    kind: steps
    profile: full
    needs: {version: 1.1}
    rule:
      type: required
      text: A kernel computes what its source says, however it is optimised.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#the-opencl-c-programming-language
    before: [{buffer: {name: out, type: uint, count: 4, fill: i+1}}]
    steps: [{launch: {kernel: run, global: 4, local: 4, args: [out]}}]

cases:
  - <<: *optimiser-case
    name: negated-id-across-barrier
    about: A float that is made from the work-item's id keeps its value across a barrier.
    source: |
      #pragma OPENCL FP_CONTRACT OFF
      kernel void run(global uint *out) {
          uint id = get_local_id(0);
          float negated = NEGATED;
          barrier(CLK_GLOBAL_MEM_FENCE);
          out[id] = out[id] * 31 + as_uint(negated);
      }
    variants:
      - {name: product, options: "-DNEGATED=(float)id*-1.0f"}
      - {name: sign, options: "-DNEGATED=-(float)id"}
      - {name: lane, options: "-DNEGATED=(float)((uint4)(id)).z*-1.0f"}
    after: [{check: {buffer: out, equals: [2147483679, 3212836926, 3221225565, 3225419900]}}]

  - <<: *optimiser-case
    name: negated-id-in-fma
    about: A value that is computed from the negated id of the work-item is kept across a barrier.
    source: |
      #pragma OPENCL FP_CONTRACT OFF
      kernel void run(global uint *out, constant uint *in) {
          uint id = get_local_id(0);
          uchar kept = convert_uchar_sat(fma((float)id * -1.0f, 2.0f, 100.0f));
          kept = in[0] ^ (uchar)((char)((float)id - 6.0f) - kept);
          barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
          out[id] = kept;
      }
    steps:
      - buffer: {name: in, type: uint, count: 1, fill: 0}
      - launch: {kernel: run, global: 4, local: 4, args: [out, in]}
    after: [{check: {buffer: out, equals: 150+3*i}}]

  - <<: *optimiser-case
    name: array-after-barrier-in-else
    about: A private array keeps its values where one branch writes to it and the other has a barrier.
    source: |
      kernel void run(global uint *out, constant uint *in, uint two, uint odd) {
          uint id = get_local_id(0);
          uint pair[2] = {0xd3196551u, 5u};
          if (two > 2u)
              pair[two & 1u] -= rotate(0u, 0u);
          else
              barrier(CLK_LOCAL_MEM_FENCE);
          pair[odd & 1u] ^= pair[0] ? pair[1] : in[0];
          if (pair[1])
              pair[0] -= pair[0];
          else
              out[id] *= 31;
      }
    steps:
      - buffer: {name: in, type: uint, count: 1, fill: 9}
      - launch: {kernel: run, global: 4, local: 4, args: [out, in, {uint: 2}, {uint: 7}]}
    after: [{check: {buffer: out, equals: 31*(i+1)}}]

  - <<: *optimiser-case
    name: vector-array-initialiser
    about: A private array of vectors takes the constants of its initialiser.
    source: |
      kernel void run(global uint *out) {
          uint id = get_local_id(0);
          TYPE values[4] = {(TYPE)(128u), (TYPE)(3u), (TYPE)(5u), (TYPE)(0x8e6e0e0cu)};
          out[id] = values[id & 3u].z;
      }
    variants:
      - {name: three, options: -DTYPE=uint3}
      - {name: four, options: -DTYPE=uint4}
    after: [{check: {buffer: out, equals: [128, 3, 5, 2389577228]}}]

  - <<: *optimiser-case
    name: struct-by-value-and-pointer
    about: A struct that is passed by value does not see a write through a pointer to the original.
    source: |
      struct record { char first; uchar middle[3]; uchar last; };
      void change(struct record copy, struct record *original, global uint *out) {
          uint id = get_local_id(0);
          original->middle[original->middle[0] % 3u] -= out[id];
          out[id] = copy.middle[id % 3u];
      }
      kernel void run(global uint *out) {
          struct record record = {-31, {8, 154, 254}, 4};
          barrier(CLK_LOCAL_MEM_FENCE);
          change(record, &record, out);
      }
    after: [{check: {buffer: out, equals: [8, 154, 254, 8]}}]

  - <<: *optimiser-case
    name: struct-by-value-beside-array
    about: A struct that is passed by value and indexed at run time stays apart from the caller's private array.
    source: |
      struct record { uint16 halves[2]; };
      uint pick(struct record record) {
          volatile uint index = record.halves[record.halves[1].s8 & 1u].s5 ^ (uint)get_local_id(0);
          return record.halves[index & 1u].s9;
      }
      kernel void run(global uint *out) {
          volatile uint8 rows[4] = {(uint8)(1000u), (uint8)(2u), (uint8)(3000u), (uint8)(4000u)};
          uint picked = pick((struct record){{(uint16)(255u), (uint16)(6u)}});
          out[get_local_id(0)] = picked + rows[rows[1].s0 & 3u].s6;
      }
    after: [{check: {buffer: out, equals: [3006, 3255, 3006, 3255]}}]

  - <<: *optimiser-case
    name: saturated-multiply-add-of-constants
    about: mad_sat of long is exact where two operands are constants and the third has 32 bits.
    needs: {version: 1.1, features: [int64]}
    source: |
      kernel void run(global uint *out, uint large) {
          out[get_local_id(0)] = mad_sat(8L, convert_long_sat(large), 8L) % 2147483647L;
      }
    steps: [{launch: {kernel: run, global: 4, local: 4, args: [out, {uint: 3803508109}]}}]
    after: [{check: {buffer: out, equals: (8*3803508109+8) % 2147483647}}]

  - <<: *optimiser-case
    name: wide-counter-first-turn
    about: A loop with a 64-bit counter has a divergent branch in its first turn alone.
    needs: {version: 1.1, features: [int64]}
    before: []
    source: |
      struct t0 { uint m0[4]; int m1[4]; ushort m2; char m3; };

      kernel void generated(global uint *out, global uint *totals, constant uint *in, local uint *scratch, uint a, uint b, uint c)
      {
          local char tile[10];
          uint id = ((uint)get_local_id(1) * (uint)get_local_size(0)) + (uint)get_local_id(0);
          uint items = (uint)get_local_size(0) * (uint)get_local_size(1);
          uint base = (((uint)get_group_id(1) * (uint)get_num_groups(0)) + (uint)get_group_id(0)) * items;
          uint at = base + id;
          tile[id] = (char)((char)b < (char)a);
          uint v0 = 0x1ecdf086u;
          int v1 = (v0 & 1u) ? (int)v0 : (int)v0;
          struct t0 v2 = {{in[(uint)tile[id] & 15u], v0, 128u, 0u}, {(-2147483647 - 1), (int)tile[id], 2, 1619226996}, (ushort)4, (char)0};
          scratch[id] = as_uint(v2.m1[(uint)tile[id] & 3u]);
          if ((ushort)((ushort)v1 + (ushort)v2.m1[3]) >= (ushort)c) {
              ulong v3 = 0xacfd321ac2a13032UL * (ulong)v0;
              uint id1 = ((uint)get_local_id(1) * (uint)get_local_size(0)) + (uint)get_local_id(0);
              uint items1 = (uint)get_local_size(0) * (uint)get_local_size(1);
              uint base1 = (((uint)get_group_id(1) * (uint)get_num_groups(0)) + (uint)get_group_id(0)) * items1;
              uint at1 = base1 + id1;
              ushort v4 = (ushort)((ushort)((ushort)in[(uint)v3 & 15u] << (ushort)(uint)get_global_size(1)) + (ushort)v3);
              for (ulong i0 = 0; i0 < (ulong)a; i0++) {
                  if ((ulong)(((long)v3 >> 32L) * ((long)id1 >> 32L)) == i0) {
                      v3 = (ulong)v4;
                      if (id1 < 3u) {
                          out[at1] = out[at1] * 31 + (0xc43e36a4u ^ a);
                      } else {
                          atomic_min(&totals[1], 0xffffffffu - (uint)v3);
                      }
                  }
              }
              uint v5 = id1 - (uint)v3;
              out[at] = out[at] * 31 + v5;
          }
          barrier(CLK_LOCAL_MEM_FENCE);
      }
    steps:
      - buffer: {name: in, type: uint, count: 16, fill: [1702157871, 1, 4294967295, 7, 128, 2, 4294967168, 5, 1, 9, 0, 3, 255, 447624036, 4294934527, 6]}
      - buffer: {name: out, type: uint, count: 10, fill: i+1}
      - buffer: {name: totals, type: uint, count: 7, fill: i+1}
      - launch: {kernel: generated, global: [10], local: [10], args: [out, totals, in, {local_per_item: 4}, {uint: 2}, {uint: 1}, {uint: 65535}]}
      - check: {buffer: out, equals: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
      - check: {buffer: totals, equals: [1, 2, 3, 4, 5, 6, 7]}

  - <<: *optimiser-case
    name: union-array-beside-vload
    about: A private array of unions lies beside a private array that vload2 reads.
    source: |
      union block { char bytes[16]; uint words[4]; ushort halves[8]; };
      kernel void run(global uint *out, constant uint *in, uint two) {
          local int tile[4];
          uint id = get_local_id(0);
          uint words[4] = {0xffff7fffu, 9u, 0x7fffffu, 0x766ab3c2u};
          union block blocks[2] = {
              {{-128, 0, 3, -1, 127, in[words[0] & 15u], 110, 6, words[2], -91, 127, get_global_offset(2), 127, 124, 8, 7}},
              {{126, -123, words[convert_uint_sat(0x1p+31f) & 3u], 1, -1, 9, 7, -79, 8, -101, 2, 9, -2, 3, 6, 4}}};
          tile[id] = as_int(words[blocks[1].words[3] & 3u]) != (int)get_global_offset(0);
          for (ushort turns = blocks[in[13] & 1u].words[3] & 3u; turns > 0; turns--)
              if ((ushort)(tile[id] + vload2(words[1] & 1u, words).x) == 8)
                  for (char i = 0; i < (char)(two & 3u); i++) {}
      }
    steps:
      - buffer: {name: in, type: uint, count: 16, fill: i}
      - launch: {kernel: run, global: 4, local: 4, args: [out, in, {uint: 2}]}
    after: [{check: {buffer: out, equals: i+1}}]

  - <<: *optimiser-case
    name: chosen-pointer
    about: A read through a pointer that was chosen at run time sees a later write to the variable itself.
    source: |
      kernel void run(global uint *out) {
          uint value = 0u;
          uint *first = &value;
          uint *chosen = value ? first : &value;
          value = *chosen ? 9u : 2u;
          out[get_local_id(0)] = *chosen;
      }
    after: [{check: {buffer: out, equals: 2}}]

  - <<: *optimiser-case
    name: saturated-negative-constant
    about: A saturated conversion of a large negative constant to an unsigned type gives 0.
    needs: {version: 1.1, features: [int64]}
    source: |
      kernel void run(global uint *out) {
          out[get_local_id(0)] = (uint)convert_ulong_sat_rtz(-0x1.fffefep+31f);
      }
    after: [{check: {buffer: out, equals: 0}}]

  - <<: *optimiser-case
    name: unreached-wild-index
    about: A private array is not read in a branch that no work-item takes, where its index would be far out of bounds.
    source: |
      kernel void run(global uint *out, global const uint *in) {
          uint id = get_local_id(0);
          float large = (float)in[0] * 0.125f;
          if (id != 7) {
              if ((uint)large) {
                  out[get_group_id(0) * 24 + id] += 1;
              } else {
                  char bytes[3] = {8, (char)id, 4};
                  out[0] += bytes[as_uint(large)];
              }
          }
      }
    before: []
    steps:
      - buffer: {name: in, type: uint, count: 1, fill: 32768}
      - buffer: {name: out, type: uint, count: 48, fill: 0}
      - launch: {kernel: run, global: 48, local: 24, args: [out, in]}
    after: [{check: {buffer: out, equals: i % 24 != 7}}]
