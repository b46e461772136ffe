# Some drivers compile all of printf into each kernel that calls it, so the formats share one kernel.
# No value lies halfway between two roundings, and none depends on whether floats are passed as doubles.
version: 1
suite: printf
edition: 2

anchors:
  say: &say {kernel: say, global: 1, local: 1}

cases:
  - name: format
    kind: steps
    about: Each conversion, flag, width, precision and vector size prints what C's printf would.
    needs: {version: 1.2}
    rule:
      text: printf converts each argument as its conversion specification says.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#printf-format-string
    source: |
      kernel void say(int which) {
          switch (which) {
          case 1: printf("%d %i %d %d %d\n", 0, -7, 42, INT_MAX, INT_MIN); break;
          case 2: printf("%u %o %x %X %u\n", UINT_MAX, 511u, 0xabcdefu, 0xfedcba98u, 0u); break;
          case 3: printf("%hhd %hhu %hd %hu %hhx\n", 383, 257, 98304, 65537, 0x1fe); break;
          case 4: printf("[%5d] [%-5d] [%2d] [%05d] [%-05d]\n", 42, 42, 12345, -42, 42); break;
          case 5: printf("[%+d] [% d] [%+ d] [% d] [%+05d] [%+d]\n", 7, 7, 7, -7, 7, 0); break;
          case 6: printf("[%.4d] [%7.4d] [%-7.4x] [%.1d]\n", 42, -42, 171u, 123); break;
          case 7: printf("[%07.4d] [%07.4x]\n", 42, 171u); break;
          case 8: printf("[%.0d] [%.u] [%3.0x]\n", 0, 0u, 0u); break;
          case 9: printf("%#x %#X %#o [%#8x] [%#08x]\n", 255u, 255u, 8u, 255u, 255u); break;
          case 10: printf("%#x %#o %#.0o\n", 0u, 0u, 0u); break;
          case 11: printf("%f %F %.2f %.1f %f\n", 1.5f, -0.25f, 3.14159f, 99.97f, 0.0f); break;
          case 12: printf("%.0f %.f %.0f\n", 7.25f, 8.0f, 0.75f); break;
          case 13: printf("[%8.2f] [%-8.2f] [%08.2f] [%+.1f] [% .1f]\n", 1.5f, 1.5f, -1.5f, 2.0f, 2.0f); break;
          case 14: printf("%.1f %.10f\n", 1099511627776.0f, 0.0009765625f); break;
          case 15: printf("%e %E %.2e %e [%12.1e]\n", 1.5f, -1024.0f, 0.03125f, 0.0f, 1e30f); break;
          case 16: printf("%.0e %.1e\n", 30.0f, 9.97f); break;
          case 17: printf("%g %g %G %.3g %g\n", 1.5f, 100000.0f, 0.25f, 3.14159f, 0.0f); break;
          case 18: printf("%g %G %.2g\n", 1048576.0f, 0.000030517578125f, 512.0f); break;
          case 19: printf("%#.0f %#.0e %#g\n", 3.0f, 3.0f, 1.5f); break;
          case 20: printf("%f %.1e\n", -0.0f, -0.0f); break;
          case 21: printf("%c%c [%3c] [%-3c] %c\n", 'o', 'k', 'r', 'l', 256 + 65); break;
          case 22: printf("%s [%s] %s\n", "one", "", "100%d"); break;
          case 23: printf("[%6s] [%-6s] [%2s]\n", "abc", "abc", "abcde"); break;
          case 24: printf("[%.2s] [%5.1s] [%.9s] [%.0s]\n", "abc", "abc", "abc", "abc"); break;
          case 25: printf("%% %d%% %%d\n", 50); break;
          case 26: printf("%c %f %d %s %hd %e %u\n", 'a', 0.5f, -3, "text", 4, 2.0f, 6u); break;
          case 27: printf("%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d\n",
                          1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20); break;
          case 28: printf("%d\n", 1, 2, 3); break;
          case 29: printf("%v2hld %v4hlu\n", (int2)(-1, 2), (uint4)(3, 4, 5, 6)); break;
          case 30: printf("%v3hld %d %v3hhu %d\n", (int3)(1, 2, 3), 4, (uchar3)(5, 6, 7), 8); break;
          case 31: printf("%v4hhd %v8hhx\n",
                          (char4)(-128, -1, 0, 127), (uchar8)(1, 2, 3, 4, 0xa5, 0xb6, 0xc7, 0xff)); break;
          case 32: printf("%v2hd %v8hu\n", (short2)(-32768, 32767), (ushort8)(1, 2, 3, 4, 5, 6, 7, 65535)); break;
          case 33: printf("%.2v2hlf %.1v4hle\n", (float2)(0.5f, -1.25f), (float4)(1.0f, 20.0f, 300.0f, 0.5f)); break;
          case 34: printf("%v16hld %.1v8hlf\n",
                          (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                          (float8)(0.5f, 1.5f, 2.5f, 3.5f, 4.5f, 5.5f, 6.5f, 7.5f)); break;
          case 35: printf("[%+4v2hld] [%#v2hlx] [%-6.1v2hlf]\n",
                          (int2)(1, -2), (uint2)(250, 251), (float2)(1.0f, 2.0f)); break;
          case 100: printf("tab\t\"quoted\" back\\slash \x41\101" " joined, and no newline"); break;
          case 101: printf("%f %e %g %f\n", INFINITY, -INFINITY, INFINITY, NAN); break;
          case 102: printf("%F %E %G\n", INFINITY, -INFINITY, NAN); break;
          case 103: printf("[%010f]\n", INFINITY); break;
          case 104: printf("%a %.2A\n", 1.0f, -0.5f); break;
          }
      }
    variants:
      - name: signed
        cause: printf with %d and %i
        profile: quick
        steps: [launch: {<<: *say, args: [int: 1]}, printed: {equals: "0 -7 42 2147483647 -2147483648\n"}]
      - name: unsigned
        cause: printf with %u, %o and %x
        steps: [launch: {<<: *say, args: [int: 2]}, printed: {equals: "4294967295 777 abcdef FEDCBA98 0\n"}]
      - name: narrow
        cause: printf with the modifiers hh and h
        steps: [launch: {<<: *say, args: [int: 3]}, printed: {equals: "127 1 -32768 1 fe\n"}]
      - name: width
        cause: printf of an integer with a width
        steps: [launch: {<<: *say, args: [int: 4]}, printed: {equals: "[   42] [42   ] [12345] [-0042] [42   ]\n"}]
      - name: sign-flags
        cause: printf with the flags + and space
        steps: [launch: {<<: *say, args: [int: 5]}, printed: {equals: "[+7] [ 7] [+7] [-7] [+0007] [+0]\n"}]
      - name: integer-precision
        cause: printf of an integer with a precision
        steps: [launch: {<<: *say, args: [int: 6]}, printed: {equals: "[0042] [  -0042] [00ab   ] [123]\n"}]
      - name: precision-and-zero-flag
        cause: printf of an integer with a precision and the flag 0
        steps: [launch: {<<: *say, args: [int: 7]}, printed: {equals: "[   0042] [   00ab]\n"}]
      - name: zero-without-digits
        cause: printf of 0 with a precision of 0
        steps: [launch: {<<: *say, args: [int: 8]}, printed: {equals: "[] [] [   ]\n"}]
      - name: alternative-integer
        cause: "printf of an integer with the flag #"
        steps: [launch: {<<: *say, args: [int: 9]}, printed: {equals: "0xff 0XFF 010 [    0xff] [0x0000ff]\n"}]
      - name: alternative-zero
        cause: "printf of 0 with the flag #"
        steps: [launch: {<<: *say, args: [int: 10]}, printed: {equals: "0 0 0\n"}]
      - name: fixed
        cause: printf with %f
        steps: [launch: {<<: *say, args: [int: 11]}, printed: {equals: "1.500000 -0.250000 3.14 100.0 0.000000\n"}]
      - name: fixed-without-decimals
        cause: printf of %f with a precision of 0
        steps: [launch: {<<: *say, args: [int: 12]}, printed: {equals: "7 8 1\n"}]
      - name: fixed-width
        cause: printf of %f with a width and flags
        steps: [launch: {<<: *say, args: [int: 13]}, printed: {equals: "[    1.50] [1.50    ] [-0001.50] [+2.0] [ 2.0]\n"}]
      - name: fixed-range
        cause: printf with %f of large and small values
        steps: [launch: {<<: *say, args: [int: 14]}, printed: {equals: "1099511627776.0 0.0009765625\n"}]
      - name: exponent
        cause: printf with %e
        steps: [launch: {<<: *say, args: [int: 15]}, printed: {equals: "1.500000e+00 -1.024000E+03 3.12e-02 0.000000e+00 [     1.0e+30]\n"}]
      - name: exponent-rounding
        cause: printf of %e with few digits
        steps: [launch: {<<: *say, args: [int: 16]}, printed: {equals: "3e+01 1.0e+01\n"}]
      - name: general
        cause: printf with %g
        steps: [launch: {<<: *say, args: [int: 17]}, printed: {equals: "1.5 100000 0.25 3.14 0\n"}]
      - name: general-exponent
        cause: printf of %g with an exponent
        steps: [launch: {<<: *say, args: [int: 18]}, printed: {equals: "1.04858e+06 3.05176E-05 5.1e+02\n"}]
      - name: alternative-float
        cause: "printf of a float with the flag #"
        steps: [launch: {<<: *say, args: [int: 19]}, printed: {equals: "3. 3.e+00 1.50000\n"}]
      - name: negative-zero
        cause: printf with negative zero
        steps: [launch: {<<: *say, args: [int: 20]}, printed: {equals: "-0.000000 -0.0e+00\n"}]
      - name: character
        cause: printf with %c
        steps: [launch: {<<: *say, args: [int: 21]}, printed: {equals: "ok [  r] [l  ] A\n"}]
      - name: string
        cause: printf with %s
        profile: quick
        steps: [launch: {<<: *say, args: [int: 22]}, printed: {equals: "one [] 100%d\n"}]
      - name: string-width
        cause: printf of %s with a width
        steps: [launch: {<<: *say, args: [int: 23]}, printed: {equals: "[   abc] [abc   ] [abcde]\n"}]
      - name: string-precision
        cause: printf of %s with a precision
        steps: [launch: {<<: *say, args: [int: 24]}, printed: {equals: "[ab] [    a] [abc] []\n"}]
      - name: percent
        cause: printf with %%
        steps: [launch: {<<: *say, args: [int: 25]}, printed: {equals: "% 50% %d\n"}]
      - name: mixed
        cause: printf with arguments of mixed types
        steps: [launch: {<<: *say, args: [int: 26]}, printed: {equals: "a 0.500000 -3 text 4 2.000000e+00 6\n"}]
      - name: many-arguments
        cause: printf with 20 arguments
        steps: [launch: {<<: *say, args: [int: 27]}, printed: {equals: "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20\n"}]
      - name: excess-arguments
        cause: printf with arguments that are left over
        steps: [launch: {<<: *say, args: [int: 28]}, printed: {equals: "1\n"}]
      - name: int-vectors
        cause: printf with vectors of int
        steps: [launch: {<<: *say, args: [int: 29]}, printed: {equals: "-1,2 3,4,5,6\n"}]
      - name: three-elements
        cause: printf with vectors of three elements
        steps: [launch: {<<: *say, args: [int: 30]}, printed: {equals: "1,2,3 4 5,6,7 8\n"}]
      - name: char-vectors
        cause: printf with vectors of char or short
        steps: [launch: {<<: *say, args: [int: 31]}, printed: {equals: "-128,-1,0,127 1,2,3,4,a5,b6,c7,ff\n"}]
      - name: short-vectors
        cause: printf with vectors of char or short
        steps: [launch: {<<: *say, args: [int: 32]}, printed: {equals: "-32768,32767 1,2,3,4,5,6,7,65535\n"}]
      - name: float-vectors
        cause: printf with vectors of float
        steps: [launch: {<<: *say, args: [int: 33]}, printed: {equals: "0.50,-1.25 1.0e+00,2.0e+01,3.0e+02,5.0e-01\n"}]
      - name: wide-vectors
        cause: printf with vectors of 8 and 16 elements
        steps: [launch: {<<: *say, args: [int: 34]}, printed: {equals: "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 0.5,1.5,2.5,3.5,4.5,5.5,6.5,7.5\n"}]
      - name: vector-flags
        cause: printf of vectors with a width and flags
        steps: [launch: {<<: *say, args: [int: 35]}, printed: {equals: "[  +1,  -2] [0xfa,0xfb] [1.0   ,2.0   ]\n"}]
      - name: plain-text
        cause: printf of text with escapes
        steps:
          - launch: {<<: *say, args: [int: 100]}
          - printed: {equals: "tab\t\"quoted\" back\\slash AA joined, and no newline"}
      - name: not-finite
        cause: printf with infinity and NaN
        steps:
          - launch: {<<: *say, args: [int: 101]}
          - printed: {matches: "^inf(inity)? -inf(inity)? inf(inity)? -?nan(\\(.*\\))?\n$"}
      - name: not-finite-capitals
        cause: printf with infinity and NaN in capitals
        steps:
          - launch: {<<: *say, args: [int: 102]}
          - printed: {matches: "^INF(INITY)? -INF(INITY)? -?NAN(\\(.*\\))?\n$"}
      - name: infinity-and-zero-flag
        cause: printf of infinity with the flag 0
        steps: [launch: {<<: *say, args: [int: 103]}, printed: {matches: "^\\[(       inf|  infinity)]\n$"}]
      # The digit before the point is the driver's choice.
      - name: hexadecimal-float
        cause: printf with %a
        steps:
          - launch: {<<: *say, args: [int: 104]}
          - printed: {matches: "^0x(1(\\.0+)?p\\+0|2(\\.0+)?p-1|4(\\.0+)?p-2|8(\\.0+)?p-3) -0X(1\\.00P-1|2\\.00P-2|4\\.00P-3|8\\.00P-4)\n$"}
