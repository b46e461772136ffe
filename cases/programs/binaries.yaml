# Binaries that are fetched and loaded again. The source and its options are those of builds.yaml, for a driver's cache.
version: 1
suite: programs
edition: 2

anchors:
  fetch:
    - &size {clGetProgramInfo: {program: original, param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, into: length}}
    - &not-empty {assert: length > 0}
    - &room {host: {name: binary, count: length}}
    - &fetch {clGetProgramInfo: {program: original, param_name: CL_PROGRAM_BINARIES, param_value: [binary]}}
    - &load {clCreateProgramWithBinary: {name: loaded, lengths: [length], binaries: [binary]}}
  a: &a {buffer: {name: a, type: uint, count: 4}}
  put: &put {program: loaded, kernel: put, global: 4, local: 1, args: [a]}
  case: &case
    kind: steps
    rule:
      text: A program's binary can be queried, and makes an equal program with clCreateProgramWithBinary.
      link: clCreateProgramWithBinary
    source: |
      kernel void put(global uint *a) { a[get_global_id(0)] = VALUE + get_global_id(0); }

cases:
  - <<: *case
    name: executable-binary
    about: An executable's binary runs without its first program, its context or the memory that it was loaded from.
    before:
      - *a
      - clCreateProgramWithSource: {name: original}
      - clBuildProgram: {program: original, options: -D VALUE=20}
      - *size
      - *not-empty
      - *room
      - *fetch
    variants:
      - name: alone
        profile: quick
        steps:
          - release: original
          - host: {name: status, type: int, count: 1}
          - clCreateProgramWithBinary: {name: loaded, lengths: [length], binaries: [binary], binary_status: status}
          - assert: status[0] == CL_SUCCESS
          - clBuildProgram: {program: loaded}
          - launch: *put
          - check: {buffer: a, equals: 20+i}
      - name: memory-reused
        steps:
          - *load
          - store: {to: binary, count: length, value: 0}
          - clBuildProgram: {program: loaded}
          - launch: *put
          - check: {buffer: a, equals: 20+i}
      - name: odd-address
        profile: full
        steps:
          - host: {name: shifted, count: length+1}
          - store: {to: shifted, count: length, at: i+1, value: "binary[i]"}
          - clCreateProgramWithBinary: {name: loaded, lengths: [length], binaries: [shifted+1]}
          - clBuildProgram: {program: loaded}
          - launch: *put
          - check: {buffer: a, equals: 20+i}
      - name: other-context
        profile: full
        steps:
          - clCreateContext: {name: own}
          - clCreateCommandQueue: {name: second, context: own}
          - clCreateBuffer: {name: b, type: uint, context: own, size: 16}
          - clCreateProgramWithBinary: {name: loaded, context: own, lengths: [length], binaries: [binary]}
          - clBuildProgram: {program: loaded}
          - launch: {<<: *put, args: [b], queue: second}
          - check: {buffer: b, queue: second, equals: 20+i}
      - name: second-generation
        steps:
          - *load
          - clBuildProgram: {program: loaded}
          - clGetProgramInfo: {program: loaded, param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, into: next_length}
          - assert: next_length > 0
          - host: {name: next_binary, count: next_length}
          - clGetProgramInfo: {program: loaded, param_name: CL_PROGRAM_BINARIES, param_value: [next_binary]}
          - clCreateProgramWithBinary: {name: again, lengths: [next_length], binaries: [next_binary]}
          - clBuildProgram: {program: again}
          - launch: {<<: *put, program: again}
          - check: {buffer: a, equals: 20+i}
      - name: type
        needs: {version: 1.2}
        steps:
          - *load
          - clBuildProgram: {program: loaded}
          - clGetProgramBuildInfo:
              {program: loaded, param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: CL_PROGRAM_BINARY_TYPE_EXECUTABLE}
      - name: built-twice
        steps:
          - *load
          - clBuildProgram: {program: loaded}
          - clBuildProgram: {program: loaded}
          - launch: *put
          - check: {buffer: a, equals: 20+i}

  - <<: *case
    name: binary-not-wanted
    about: A device whose entry in the array for CL_PROGRAM_BINARIES is NULL is skipped, or the query is refused.
    rule: {type: robustness, text: The query for binaries writes nothing through an entry that is NULL.}
    steps:
      - clCreateProgramWithSource: {name: original}
      - clBuildProgram: {program: original, options: -D VALUE=20}
      - *size
      - *not-empty
      - clGetProgramInfo: {program: original, param_name: CL_PROGRAM_BINARIES, param_value: [null], expect: [CL_SUCCESS, CL_INVALID_VALUE]}

  - <<: *case
    name: binary-after-launch
    about: A binary that is fetched after a launch also runs with another work-group size.
    profile: full
    steps:
      - *a
      - require: device[CL_DEVICE_MAX_WORK_GROUP_SIZE] >= 2
      - clCreateProgramWithSource: {name: original}
      - clBuildProgram: {program: original, options: -D VALUE=20}
      - launch: {<<: *put, program: original, global: 1}
      - check: {buffer: a, count: 1, equals: 20}
      - *size
      - *not-empty
      - *room
      - *fetch
      - *load
      - clBuildProgram: {program: loaded}
      - launch: {<<: *put, local: 2}
      - check: {buffer: a, equals: 20+i}

  - <<: *case
    name: binary-after-rebuild
    about: A program that was built again gives the new binary, also where the old one had been fetched.
    profile: full
    steps:
      - *a
      - clCreateProgramWithSource: {name: original}
      - clBuildProgram: {program: original, options: -D VALUE=10}
      - clGetProgramInfo: {program: original, param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, into: old_length}
      - assert: old_length > 0
      - host: {name: old_binary, count: old_length}
      - clGetProgramInfo: {program: original, param_name: CL_PROGRAM_BINARIES, param_value: [old_binary]}
      - clBuildProgram: {program: original, options: -D VALUE=20}
      - *size
      - *not-empty
      - *room
      - *fetch
      - *load
      - clBuildProgram: {program: loaded}
      - launch: *put
      - check: {buffer: a, equals: 20+i}

  - <<: *case
    name: linkable-binary
    about: The binary of a compiled object or of a library keeps its type, and can be linked.
    needs: {version: 1.2}
    before: [require: "device[CL_DEVICE_LINKER_AVAILABLE]", *a]
    variants:
      - name: object
        steps:
          - clCreateProgramWithSource: {name: original}
          - clCompileProgram: {program: original, options: -D VALUE=20}
          - let: {wanted: CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT}
      - name: library
        steps:
          - clCreateProgramWithSource: {name: object}
          - clCompileProgram: {program: object, options: -D VALUE=20}
          - clLinkProgram: {name: original, input_programs: [object], options: -create-library}
          - let: {wanted: CL_PROGRAM_BINARY_TYPE_LIBRARY}
    after:
      - *size
      - *not-empty
      - *room
      - *fetch
      - *load
      - clGetProgramBuildInfo: {program: loaded, param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: wanted}
      - clLinkProgram: {name: linked, input_programs: [loaded]}
      - launch: {<<: *put, program: linked}
      - check: {buffer: a, equals: 20+i}
