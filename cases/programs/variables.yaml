# Variables in the global address space that belong to a program.
version: 1
suite: programs
edition: 2

anchors:
  read: &read {program: p, kernel: read_out, global: 1, local: 1, args: [a]}
  bump: &bump {launch: {program: p, kernel: bump, global: 1, local: 1}}
  initial: &initial {check: {buffer: a, equals: [5, 0, 30, 0]}}

cases:
  - name: variables
    kind: steps
    about: Program-scope variables start at their initial values, last between launches, and belong to one program.
    needs: {version: 2.0}
    rule:
      text: A program-scope or static variable is initialised once, to zero by default, and lasts as long as its program.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#global-or-global
    source: |
      global uint counter = 5;
      global uint zeros[1024];
      global uint table[4] = {10, 20, 30, 40};
      global uint *global cursor = &table[2];
      uint visits(uint more) { static global uint count; return count += more; }
      kernel void bump(void) { counter++; zeros[1023] += 2; *cursor += 3; visits(4); }
      kernel void read_out(global uint *a) { a[0] = counter; a[1] = zeros[1023]; a[2] = table[2]; a[3] = visits(0); }
    before:
      - require: "version >= 300 ? __opencl_c_program_scope_global_variables : c_version >= 200"
      - buffer: {name: a, type: uint, count: 4}
      - clCreateProgramWithSource: {name: p}
      - if:
          when: version >= 300
          steps: [clBuildProgram: {program: p, options: -cl-std=CL3.0}]
          else: [clBuildProgram: {program: p, options: -cl-std=CL2.0}]
    variants:
      - name: kept
        steps: [launch: *read, *initial, *bump, *bump, launch: *read, check: {buffer: a, equals: [7, 4, 36, 8]}]
      - name: other-queue
        profile: full
        steps:
          - queue: {name: other}
          - *bump
          - finish: {}
          - launch: {<<: *read, queue: other}
          - check: {buffer: a, equals: [6, 2, 33, 4]}
      - name: other-program
        steps:
          - *bump
          - clCreateProgramWithSource: {name: q}
          - if:
              when: version >= 300
              steps: [clBuildProgram: {program: q, options: -cl-std=CL3.0}]
              else: [clBuildProgram: {program: q, options: -cl-std=CL2.0}]
          - launch: {<<: *read, program: q}
          - *initial
          - launch: *read
          - check: {buffer: a, equals: [6, 2, 33, 4]}
