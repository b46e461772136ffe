# Programs from SPIR-V. The module is this kernel, with `value` as specialization constant 3:
#   kernel void put(global uint *a) { *a = value; }
version: 1
suite: programs
edition: 2

anchors:
  # An instruction starts with its number of words in the upper half, and its opcode in the lower.
  module: &module
    host:
      name: module
      type: uint
      count: 55
      fill: [
        0x07230203, 0x00010000, 0, 9, 0,                       # SPIR-V 1.0, with ids below 9
        0x20011, 4,                                            # OpCapability Addresses
        0x20011, 6,                                            # OpCapability Kernel
        0x3000e, "device[CL_DEVICE_ADDRESS_BITS]/32", 2,       # OpMemoryModel Physical32 or 64, OpenCL
        0x4000f, 6, 1, 0x00747570,                             # OpEntryPoint Kernel %1 "put"
        0x40047, 6, 1, 3,                                      # OpDecorate %6 SpecId 3
        0x20013, 2,                                            # %2 = OpTypeVoid
        0x40015, 3, 32, 0,                                     # %3 = OpTypeInt 32 0
        0x40020, 4, 5, 3,                                      # %4 = OpTypePointer CrossWorkgroup %3
        0x40021, 5, 2, 4,                                      # %5 = OpTypeFunction %2 %4
        0x40032, 3, 6, 10,                                     # %6 = OpSpecConstant %3 10
        0x50036, 2, 1, 0, 5,                                   # %1 = OpFunction %2 None %5
        0x30037, 4, 7,                                         # %7 = OpFunctionParameter %4
        0x200f8, 8,                                            # %8 = OpLabel
        0x5003e, 7, 6, 2, 4,                                   # OpStore %7 %6 Aligned 4
        0x100fd,                                               # OpReturn
        0x10038]                                               # OpFunctionEnd
  build: &build {clBuildProgram: {program: p}}
  put: &put {program: p, kernel: put, global: 1, local: 1, args: [a]}
  case: &case
    kind: steps
    before:
      - clGetDeviceInfo: {param_name: CL_DEVICE_IL_VERSION, type: string, into: languages}
      # The list starts with "SPIR-V".
      - require: languages.count > 6 && languages[0] == 83 && languages[5] == 86
      - *module
      - buffer: {name: a, type: uint, count: 1}
      - clCreateProgramWithIL: {name: p, il: module, length: 4*module.count}

cases:
  - <<: *case
    name: spir-v
    about: A SPIR-V module is kept as it was given, and builds or links to a kernel that runs.
    needs: {version: 2.1}
    rule:
      text: clCreateProgramWithIL loads the module into the program, which can be built, or compiled and linked.
      link: clCreateProgramWithIL
    variants:
      - name: built
        steps: [store: {to: module, count: module.count, value: 0}, *build, launch: *put, check: {buffer: a, equals: 10}]
      - name: queried
        steps: [clGetProgramInfo: {program: p, param_name: CL_PROGRAM_IL, type: uint, count: module.count, equals: "module[i]"}]
      - name: linked
        steps:
          - require: device[CL_DEVICE_LINKER_AVAILABLE]
          - clCompileProgram: {program: p}
          - clLinkProgram: {name: linked, input_programs: [p]}
          - launch: {<<: *put, program: linked}
          - check: {buffer: a, equals: 10}

  - <<: *case
    name: specialization
    about: A build uses the last value that its own program's specialization constant was given.
    needs: {version: 2.2}
    rule:
      text: A specialization constant's last value is used by later builds of that program, and its default without one.
      link: clSetProgramSpecializationConstant
    variants:
      - name: last-value
        steps:
          - &twenty {clSetProgramSpecializationConstant: {program: p, spec_id: 3, spec_value: {uint: 20}}}
          - &large {clSetProgramSpecializationConstant: {program: p, spec_id: 3, spec_value: {uint: 0x87654321}}}
          - *build
          - launch: *put
          - check: {buffer: a, equals: 0x87654321}
      - name: rebuilt
        steps:
          - *twenty
          - *build
          - launch: *put
          - check: {buffer: a, equals: 20}
          - *large
          - *build
          - launch: *put
          - check: {buffer: a, equals: 0x87654321}
      - name: other-program
        steps:
          - *twenty
          - *build
          - clCreateProgramWithIL: {name: q, il: module, length: 4*module.count}
          - clBuildProgram: {program: q}
          - launch: {<<: *put, program: q}
          - check: {buffer: a, equals: 10}
          - launch: *put
          - check: {buffer: a, equals: 20}
