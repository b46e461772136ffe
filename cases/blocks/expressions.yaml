# Initialisers and expressions that compilers have got wrong. Each kernel is a program of its own, since a compiler that
# crashes takes the whole program with it.
version: 1
suite: blocks
edition: 2

anchors:
  - &four-words
    kind: steps
    before: [{buffer: {name: out, type: int, count: 4}}]
    steps: [{launch: {kernel: run, global: 4, local: 4, args: [out, {int: 3}]}}]
  - &initialiser-case
    <<: *four-words
    rule:
      type: required
      text: An array or a struct starts with the values of its initialiser, and with zeros where that has none.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#the-opencl-c-programming-language
    after: [{check: {buffer: out, equals: [5, -6, 7, 0]}}]

cases:
  - <<: *initialiser-case
    name: array-initialiser
    about: A small private array takes the constants of its initialiser.
    source: |
      kernel void run(global int *out, int three) {
          TYPE values[COUNT] = {5, -6, 7};
          out[get_global_id(0)] = values[get_global_id(0)];
      }
    variants:
      - {name: four-chars, options: -DTYPE=char -DCOUNT=4}
      - {name: five-chars, profile: full, options: -DTYPE=char -DCOUNT=5}
      - {name: four-shorts, profile: full, options: -DTYPE=short -DCOUNT=4}
      - {name: many-ints, profile: full, options: -DTYPE=int -DCOUNT=40}

  - <<: *initialiser-case
    name: array-initialiser-fixed-index
    profile: full
    about: A private array of one word's size takes its constants, where the compiler knows which element is read.
    source: |
      kernel void run(global int *out, int three) {
          char values[4] = {5, -6, 7, 0};
          if (get_global_id(0) == 0) {
              out[0] = values[0]; out[1] = values[1]; out[2] = values[2]; out[3] = values[3];
          }
      }

  - <<: *initialiser-case
    name: struct-array-initialiser
    profile: full
    about: An array of structs that hold arrays takes an initialiser in which one value is not a constant.
    needs: {features: [int64]}
    source: |
      struct record { int pair[2]; int single; long triple[3]; long last; };
      kernel void run(global int *out, int three) {
          struct record records[2] = {{{1, 2}, 3, {4, 5, 6}, 7}, {{8, 9}, three, {5, -6, 7}, 10}};
          size_t id = get_global_id(0);
          out[id] = id == 0 ? records[1].triple[0] : id == 1 ? records[1].triple[1] : id == 2 ? records[1].triple[2] : 0;
      }

  - <<: *four-words
    name: vector-truth
    profile: full
    about: A logical operator or a comparison gives -1 in each true lane, also where its operands are constants.
    rule:
      type: required
      text: On vectors, the logical and relational operators give -1 for true and 0 for false.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#operators-logical
    source: |
      kernel void run(global int *out, int three) {
          char2 known = (char2)(7), unknown = (char2)(convert_char_sat(100 * three));
          char4 truth = (char4)((char2)(7) && unknown, ((char2)(0) || unknown).x, (known > (char2)(0)).y);
          if (get_global_id(0) == 0) {
              out[0] = truth.x; out[1] = truth.y; out[2] = truth.z; out[3] = truth.w;
          }
      }
    after: [{check: {buffer: out, equals: -1}}]

  - name: saturated-multiply-add
    about: mad_sat of 32-bit scalars saturates only where it must, in a kernel that a compiler may vectorise.
    kind: arithmetic
    functions: mad_sat
    lanes: 1
    profile: full
    type: [uint, int]
