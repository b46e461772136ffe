# Embedded headers, and programs that are linked from several objects.
version: 1
suite: programs
edition: 2

anchors:
  case: &case {kind: steps, needs: {version: 1.2}}
  linker: &linker {require: "device[CL_DEVICE_LINKER_AVAILABLE]"}
  a: &a {buffer: {name: a, type: uint, count: 4}}
  put: &put {program: linked, kernel: put, global: 4, local: 1, args: [a]}

cases:
  - <<: *case
    name: headers
    about: Embedded headers are found by their names, also in folders and from other headers, and are never stale.
    rule:
      text: A compile takes each included header from the first embedded header of that name.
      link: clCompileProgram
    source: |
      #include "value.h"
      kernel void put(global uint *a) { a[get_global_id(0)] = VALUE + get_global_id(0); }
    before:
      - *linker
      - *a
      - clCreateProgramWithSource: {name: ten, strings: "#define VALUE 10\n"}
      - clCreateProgramWithSource: {name: twenty, strings: "#define VALUE 20\n"}
      - clCreateProgramWithSource: {name: object}
    variants:
      - name: one
        profile: full
        steps: [clCompileProgram: {program: object, input_headers: [twenty], header_include_names: [value.h]}]
      - name: changed
        profile: full
        steps:
          - clCreateProgramWithSource: {name: earlier}
          - clCompileProgram: {program: earlier, input_headers: [ten], header_include_names: [value.h]}
          - clCompileProgram: {program: object, input_headers: [twenty], header_include_names: [value.h]}
      - name: same-name
        steps: [clCompileProgram: {program: object, input_headers: [twenty, ten], header_include_names: [value.h, value.h]}]
      - name: in-folder
        profile: full
        steps:
          - clCreateProgramWithSource: {name: outer, strings: "#include <deep/er/value.h>\n"}
          - clCompileProgram: {program: object, input_headers: [twenty, outer], header_include_names: [deep/er/value.h, value.h]}
      - name: unused
        profile: full
        steps:
          - clCreateProgramWithSource: {name: broken, strings: "#error not included\n"}
          - clCompileProgram: {program: object, input_headers: [broken, twenty], header_include_names: [other.h, value.h]}
      - name: released
        profile: full
        steps:
          - clCompileProgram: {program: object, input_headers: [twenty], header_include_names: [value.h]}
          - release: twenty
      - name: after-missing
        profile: full
        steps:
          - clCompileProgram: {program: object, expect: CL_COMPILE_PROGRAM_FAILURE}
          - clCompileProgram: {program: object, input_headers: [twenty], header_include_names: [value.h]}
    after:
      - clLinkProgram: {name: linked, input_programs: [object]}
      - launch: *put
      - check: {buffer: a, equals: 20+i}

  - <<: *case
    name: link
    about: Functions and constants resolve between objects and libraries, in any order, and static ones stay apart.
    rule:
      text: clLinkProgram links compiled objects and libraries into a library or an executable.
      link: clLinkProgram
    before:
      - *linker
      - *a
      - clCreateProgramWithSource:
          name: top
          strings: |
            uint middle(uint x);
            static uint own(uint x) { return x + 1000; }
            kernel void put(global uint *a) { a[get_global_id(0)] = own(middle(get_global_id(0))); }
      - clCreateProgramWithSource:
          name: middle
          strings: |
            extern constant uint table[4];
            uint bottom(uint x);
            static uint own(uint x) { return x + 100; }
            uint middle(uint x) { return own(bottom(table[x])); }
      - clCreateProgramWithSource:
          name: bottom
          strings: |
            constant uint table[4] = {0, 2, 4, 6};
            uint bottom(uint x) { return x + get_global_id(0); }
      - clCompileProgram: {program: top}
      - clCompileProgram: {program: middle}
      - clCompileProgram: {program: bottom}
    variants:
      - name: objects
        profile: full
        steps:
          - clLinkProgram: {name: linked, input_programs: [bottom, top, middle]}
          - release: [top, middle, bottom]
      - name: library
        steps:
          - clLinkProgram: {name: library, input_programs: [middle, bottom], options: -create-library}
          - clGetProgramBuildInfo:
              {program: library, param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: CL_PROGRAM_BINARY_TYPE_LIBRARY}
          - clLinkProgram: {name: linked, input_programs: [top, library]}
      - name: library-of-libraries
        profile: full
        steps:
          - clLinkProgram: {name: inner, input_programs: [middle], options: -create-library}
          - clLinkProgram: {name: outer, input_programs: [top, inner], options: -create-library}
          - clLinkProgram: {name: linked, input_programs: [bottom, outer]}
      - name: link-options
        profile: full
        steps:
          - clLinkProgram: {name: library, input_programs: [middle, bottom], options: -create-library -enable-link-options}
          - clLinkProgram: {name: linked, input_programs: [top, library], options: -cl-no-signed-zeros -cl-finite-math-only}
      - name: after-failure
        profile: full
        steps:
          - clLinkProgram: {input_programs: [top, middle], expect: CL_LINK_PROGRAM_FAILURE}
          - clLinkProgram: {name: linked, input_programs: [top, middle, bottom]}
      - name: object-used-twice
        profile: full
        steps:
          - clCreateProgramWithSource: {name: other, strings: "uint middle(uint x) { return 7; }"}
          - clCompileProgram: {program: other}
          - clLinkProgram: {name: earlier, input_programs: [top, other]}
          - clLinkProgram: {name: linked, input_programs: [top, middle, bottom]}
          - launch: {<<: *put, program: earlier}
          - check: {buffer: a, equals: 1007}
    after:
      - launch: *put
      - check: {buffer: a, equals: 1100+3*i}

  - <<: *case
    name: linked-kernels
    about: A linked program has the kernels of all its objects, and one of them may call another.
    profile: full
    rule:
      text: clLinkProgram links compiled objects and libraries into a library or an executable.
      link: clLinkProgram
    steps:
      - *linker
      - *a
      - clCreateProgramWithSource: {name: first, strings: "kernel void put(global uint *a) { a[get_global_id(0)] = 5; }"}
      - clCreateProgramWithSource:
          name: second
          strings: |
            extern kernel void put(global uint *a);
            kernel void put_more(global uint *a) { put(a); a[get_global_id(0)] += get_global_id(0); }
      - clCompileProgram: {program: first}
      - clCompileProgram: {program: second}
      - clLinkProgram: {name: linked, input_programs: [first, second]}
      - clGetProgramInfo:
          {program: linked, param_name: CL_PROGRAM_KERNEL_NAMES, type: string, matches: "^(put;put_more|put_more;put)$"}
      - launch: {<<: *put, kernel: put_more}
      - check: {buffer: a, equals: 5+i}
      - launch: *put
      - check: {buffer: a, equals: 5}
