# printf of vectors.
version: 1
suite: printf
about: printf() in a kernel prints what the specification says.
edition: 2

cases:
  - name: vector-widths
    kind: steps
    about: A kernel's printf prints every element of narrow and of wide vectors.
    needs: {version: 1.2, features: int64}
    rule:
      text: A vector specifier prints each of the vector's elements, with commas between them.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#printf-format-string
    source: |
      kernel void say(int n) {
          printf("%v2hhd %v4hd ", (char2)(1, 2) + (char)n, (short4)(3, 4, 5, 6) + (short)n);
          printf("%v16ld\n", (long16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + n);
      }
    steps:
      - launch: {kernel: say, global: 1, args: [{int: 10}]}
      - printed: {equals: "11,12 13,14,15,16 10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25\n"}
