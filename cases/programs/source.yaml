# Source that is extreme but legal. Sizes stay within the translation limits of C99, and macros spell them out.
version: 1
suite: programs
edition: 2

anchors:
  case: &case
    kind: steps
    rule:
      text: A valid OpenCL C program builds, and does what its source says.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#the-opencl-c-programming-language
    before: [buffer: {name: a, type: uint, count: 4, fill: i}]

cases:
  - <<: *case
    name: source
    profile: full
    about: Unusual text, deep nesting, long lists and names that a driver may use itself all compile to the right code.
    steps:
      - launch: {kernel: put, global: 4, local: 1, args: [a]}
      - check: {buffer: a, equals: 20+i}
    variants:
      - name: line-ends
        source: "// caf\u00e9\r\n#define TEN \\\r\n 10\r\nker\\\nnel\tvoid\fput(global uint *a)\v{ a[get_global_id(0)] += 2 * TEN; }\n// the end"
      - name: digraphs
        source: |
          %:define JOIN(x, y) x %:%: y
          kernel void put(global uint *a) <% a<:get_global_id(0):> += JOIN(2, 0); %>
      - name: decoys
        source: |
          /* kernel void put(int wrong) {} */
          #if 0
          #include "absent.h"
          kernel void put(float wrong) {}
          #endif
          constant char text[] = "kernel void other(void) {} // /*";
          kernel void put(global uint *a);
          kernel void put(global uint *a) { a[get_global_id(0)] += text[0] - 'k' + 20; }
      - name: host-names
        source: |
          #define OWN __attribute__((noinline)) uint
          OWN malloc(uint x) { return x + 1; }
          OWN memcpy(uint x) { return x + 2; }
          OWN memset(uint x) { return x + 3; }
          OWN exit(uint x) { return x + 4; }
          OWN sinf(uint x) { return x + 10; }
          kernel void put(global uint *a) { size_t i = get_global_id(0); a[i] = sinf(exit(memset(memcpy(malloc(a[i]))))); }
      - name: deep-nesting
        source: |
          #define BLOCK(x) if (v < 100) { x }
          #define BLOCKS4(x) BLOCK(BLOCK(BLOCK(BLOCK(x))))
          #define BLOCKS20(x) BLOCKS4(BLOCKS4(BLOCKS4(BLOCKS4(BLOCKS4(x)))))
          #define SUM(x) (1 + x)
          #define SUM4(x) SUM(SUM(SUM(SUM(x))))
          #define SUM20(x) SUM4(SUM4(SUM4(SUM4(SUM4(x)))))
          kernel void put(global uint *a) {
              uint v = a[get_global_id(0)];
              BLOCKS20(BLOCKS20(BLOCKS20(v = SUM20(SUM20(SUM20(v))) - 40;)))
              a[get_global_id(0)] = v;
          }
      - name: many-cases
        source: |
          #define C1(n) case n: v = (n) * (n) % 1009; break;
          #define C4(n) C1(n) C1(n + 1) C1(n + 2) C1(n + 3)
          #define C20(n) C4(n) C4(n + 4) C4(n + 8) C4(n + 12) C4(n + 16)
          #define C100(n) C20(n) C20(n + 20) C20(n + 40) C20(n + 60) C20(n + 80)
          #define C500(n) C100(n) C100(n + 100) C100(n + 200) C100(n + 300) C100(n + 400)
          kernel void put(global uint *a) {
              uint n = 333 * a[get_global_id(0)], v = 5000;
              switch (n) { C500(0) C500(500) }
              a[get_global_id(0)] += 20 + v - n * n % 1009;
          }
      - name: large-table
        needs: {limits: {constant_mem: 64Ki}}
        source: |
          #define T4(n) n, n + 1, n + 2, n + 3
          #define T16(n) T4(n), T4(n + 4), T4(n + 8), T4(n + 12)
          #define T64(n) T16(n), T16(n + 16), T16(n + 32), T16(n + 48)
          #define T256(n) T64(n), T64(n + 64), T64(n + 128), T64(n + 192)
          #define T1K(n) T256(n), T256(n + 256), T256(n + 512), T256(n + 768)
          #define T4K(n) T1K(n), T1K(n + 1024), T1K(n + 2048), T1K(n + 3072)
          constant uint table[] = {T4K(0), T4K(4096)};
          kernel void put(global uint *a) { size_t i = get_global_id(0); a[i] = table[8188 + a[i]] - 8168; }
      - name: deep-calls
        cause: a chain of 48 calls
        source: |
          #define F(name, inner) __attribute__((noinline)) uint name(uint x) { return inner(x) + 1; }
          #define F4(p, inner) F(p##0, inner) F(p##1, p##0) F(p##2, p##1) F(p##3, p##2)
          #define F16(p, inner) F4(p##0, inner) F4(p##1, p##03) F4(p##2, p##13) F4(p##3, p##23)
          uint last(uint x) { return x + get_global_id(0); }
          F16(f, last) F16(g, f33) F16(h, g33)
          kernel void put(global uint *a) { a[get_global_id(0)] = h33(0) - 28; }

  - <<: *case
    name: kernel-names
    profile: full
    about: Kernels are told apart by names as long as C99 requires, and by the case of their letters.
    source: |
      kernel void a_name_of_sixty_three_characters_that_differs_only_at_its_end_1(global uint *a) { a[get_global_id(0)] += 1; }
      kernel void a_name_of_sixty_three_characters_that_differs_only_at_its_end_2(global uint *a) { a[get_global_id(0)] += 20; }
      kernel void put(global uint *a) { a[get_global_id(0)] += 1; }
      kernel void Put(global uint *a) { a[get_global_id(0)] += 20; }
    variants:
      - name: long
        steps:
          - launch: {kernel: a_name_of_sixty_three_characters_that_differs_only_at_its_end_1, global: 4, local: 1, args: [a]}
          - launch: {kernel: a_name_of_sixty_three_characters_that_differs_only_at_its_end_2, global: 4, local: 1, args: [a]}
      - name: letter-case
        steps:
          - launch: {kernel: put, global: 4, local: 1, args: [a]}
          - launch: {kernel: Put, global: 4, local: 1, args: [a]}
    after: [check: {buffer: a, equals: 21+i}]

  - <<: *case
    name: very-long-name
    profile: full
    about: A kernel's name may be longer than a file's. It runs or is refused, and nothing crashes.
    rule: {type: robustness, text: A long name does not crash the driver.}
    source: |
      kernel void name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___\
      name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___\
      name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___(global uint *a) { a[get_global_id(0)] += 20; }
    steps:
      - launch:
          kernel: "name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___\
            name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___\
            name_of_thirty_two_characters___name_of_thirty_two_characters___name_of_thirty_two_characters___"
          global: 4
          local: 1
          args: [a]
          expect: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE, CL_OUT_OF_RESOURCES]
      - check: {buffer: a, equals: 20+i}

  - <<: *case
    name: no-kernels
    profile: full
    about: A program with functions and no kernel is either refused, or says that it has none.
    rule:
      text: A program that has been built reports the number and the names of its kernels.
      link: CL_PROGRAM_KERNEL_NAMES
    source: |
      uint helper(uint x) { return x + 1; }
    steps:
      - clCreateProgramWithSource: {name: p}
      - clBuildProgram: {program: p, expect: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE]}
      - clCreateKernelsInProgram: {program: p, num_kernels_ret: found}
      - assert: found == 0
      - if:
          when: version >= 120
          steps: [clGetProgramInfo: {program: p, param_name: CL_PROGRAM_KERNEL_NAMES, type: string, equals: ""}]

  - <<: *case
    name: many-kernels
    about: Each of 256 kernels in a program is there, and is found by its name.
    profile: full
    source: |
      #define K1(d) kernel void k##d(global uint *a) { a[get_global_id(0)] += d; }
      #define K4(d) K1(d##0) K1(d##1) K1(d##2) K1(d##3)
      #define K16(d) K4(d##0) K4(d##1) K4(d##2) K4(d##3)
      #define K64(d) K16(d##0) K16(d##1) K16(d##2) K16(d##3)
      K64(1) K64(2) K64(3) K64(4)
    steps:
      - clCreateKernelsInProgram: {num_kernels: 256, kernels: all, num_kernels_ret: found}
      - assert: found == 256 && all.count == 256
      - launch: {kernel: k1000, global: 4, local: 1, args: [a]}
      - launch: {kernel: k4333, global: 4, local: 1, args: [a]}
      - check: {buffer: a, equals: 5333+i}
