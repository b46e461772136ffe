# Optional types, and calls in other places than a kernel's own body. Each case is a program of its own.
version: 1
suite: printf
edition: 2

anchors:
  say: &say {kernel: say, global: 1, local: 1}
  case: &case
    kind: steps
    profile: full
    needs: {version: 1.2}
    rule:
      text: printf converts each argument as its conversion specification says.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#printf-format-string

cases:
  - <<: *case
    name: long
    about: All 64 bits of an integer are printed, also between arguments of 32.
    needs: {version: 1.2, features: int64}
    source: |
      kernel void say(long least, ulong most) {
          printf("%d %ld %d %lu %lx %lo %v2lx\n", 1, least, 2, most, most - 1, most, (ulong2)(most, 1UL << 32));
      }
    steps:
      - launch: {<<: *say, args: [long: -2^63, ulong: 2^64-1]}
      - printed:
          equals: "1 -9223372036854775808 2 18446744073709551615 fffffffffffffffe 1777777777777777777777 ffffffffffffffff,100000000\n"

  - <<: *case
    name: double
    about: A double is printed with its own precision and range, and not with those of a float.
    needs: {version: 1.2, features: double}
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp64 : enable
      kernel void say(int which, double x) {
          switch (which) {
          case 1: printf("%.12f %.14e\n", x, x); break;
          case 2: printf("%e %e\n", x * 1e300, x * 1e-300); break;
          case 3: printf("%.10v2lf %.1v3lf\n", (double2)(x, -x), (double3)(1.5, 2.5, 3.5)); break;
          }
      }
    variants:
      - name: precision
        cause: printf with all the digits of a double
        steps: [launch: {<<: *say, args: [int: 1, double: 1/3]}, printed: {equals: "0.333333333333 3.33333333333333e-01\n"}]
      - name: range
        cause: printf with a double beyond the range of float
        steps: [launch: {<<: *say, args: [int: 2, double: 2]}, printed: {equals: "2.000000e+300 2.000000e-300\n"}]
      - name: vectors
        cause: printf with vectors of double
        steps:
          - launch: {<<: *say, args: [int: 3, double: 1/3]}
          - printed: {equals: "0.3333333333,-0.3333333333 1.5,2.5,3.5\n"}

  - <<: *case
    name: half
    about: A half is promoted like a float, and a vector of them takes the modifier h.
    needs: {version: 1.2, extensions: cl_khr_fp16}
    source: |
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void say(float x) { printf("%.2f %.2v2hf\n", (half)x, (half2)((half)x, (half)-x)); }
    steps: [launch: {<<: *say, args: [float: 1.25]}, printed: {equals: "1.25 1.25,-1.25\n"}]

  - <<: *case
    name: pointer
    about: A pointer is printed as something, and the arguments after it keep their places.
    source: |
      kernel void say(global int *a) { printf("%d <%p> %d\n", 1, (global void *)a, 2); }
    steps:
      - buffer: {name: a, type: int, count: 1}
      - launch: {<<: *say, args: [a]}
      - printed: {matches: "^1 <[[:print:]]+> 2\n$"}

  - <<: *case
    name: call-site
    about: A call prints from a function, from an argument of another call, after a barrier, and from a second kernel.
    source: |
      __attribute__((noinline)) int tell(int n) { printf("(%d)", n); return n + 1; }
      kernel void say(int n) { printf("[%d]", tell(tell(n))); }
      kernel void one_item(int n) {
          local int shared;
          if (get_local_id(0) == 0)
              shared = n;
          barrier(CLK_LOCAL_MEM_FENCE);
          if (get_global_id(0) == 5)
              printf("<%d %d>", (int)get_group_id(0), shared);
      }
    steps:
      - launch: {<<: *say, args: [int: 3]}
      - launch: {kernel: one_item, global: 8, local: 4, args: [int: 9]}
      - printed: {equals: "(3)(4)[5]<1 9>"}
