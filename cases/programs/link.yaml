# Separate compilation and linking.
version: 1
suite: programs
about: Programs compile, link and report on themselves as the specification says.
edition: 2

cases:
  - name: failed-link
    kind: steps
    about: A link with an undefined function fails, and still gives a program whose status and log can be read.
    needs: {version: 1.2}
    rule:
      text: Where a link can begin, clLinkProgram returns a valid program, also when the link then fails.
      link: clLinkProgram
    source: |
      int absent(int);
      kernel void call_absent(global int *a) { *a = absent(*a); }
    steps:
      - require: device[CL_DEVICE_LINKER_AVAILABLE]
      - clCreateProgramWithSource: {name: object}
      - clCompileProgram: {program: object}
      - clLinkProgram: {name: linked, input_programs: [object], expect: CL_LINK_PROGRAM_FAILURE}
      - assert: linked != null
      - clGetProgramBuildInfo: {program: linked, param_name: CL_PROGRAM_BUILD_STATUS, type: int, equals: CL_BUILD_ERROR}
      - clGetProgramBuildInfo: {program: linked, param_name: CL_PROGRAM_BUILD_LOG, type: string}
