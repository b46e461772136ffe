# The answers of programs and kernels.
# Each query also checks its size, a buffer that is one byte short, and that nothing is written past the answer.
version: 1
suite: queries
edition: 2

anchors:
  - &rule {text: A query gives an answer of the type and meaning that its table states.}
  - &program
    options: -DUNUSED=1
    source: &source |
      kernel void plain(global uint *out, constant float4 *table, local short *scratch, const volatile global uchar *restrict bytes, int number)
      {
          local uint shared[100];
          shared[get_local_id(0) % 100] = scratch[0] = bytes[0] + table[0].x;
          barrier(CLK_LOCAL_MEM_FENCE);
          out[0] = shared[number] + scratch[1];
      }
      kernel __attribute__((reqd_work_group_size(1, 1, 1))) void sized(global uint *out) { out[0] = 1; }

cases:
  - name: program
    kind: steps
    about: A built program tells its devices, binaries and kernels.
    rule: {<<: *rule, link: clGetProgramInfo}
    <<: *program
    variants:
      - {name: reference-count, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: context, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_CONTEXT, type: pointer, equals: context}]}
      - {name: num-devices, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_NUM_DEVICES, type: uint, equals: 1}]}
      - {name: devices, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_DEVICES, type: pointer, equals: device}]}
      - {name: binary-sizes, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, assert: value > 0}]}
      - {name: num-kernels, needs: {version: 1.2}, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_NUM_KERNELS, type: size_t, equals: 2}]}
      - {name: kernel-names, needs: {version: 1.2}, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_KERNEL_NAMES, type: string, matches: "^(plain;sized|sized;plain)$"}]}
      - {name: il, needs: {version: 2.1}, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_IL, type: uchar, count: 0}]}
      - {name: scope-global-ctors-present, needs: {version: 2.2}, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, type: uint, equals: CL_FALSE}]}
      - {name: scope-global-dtors-present, needs: {version: 2.2}, steps: [clGetProgramInfo: {param_name: CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, type: uint, equals: CL_FALSE}]}
      - name: binaries
        steps:
          - clGetProgramInfo: {param_name: CL_PROGRAM_BINARIES, param_value_size: 0, param_value: null, param_value_size_ret: bytes}
          - assert: bytes == 8

  - name: unbuilt-program
    kind: steps
    about: A program that was never built has its source, and no binary, options or log.
    rule: {<<: *rule, link: clGetProgramBuildInfo}
    before:
      - clCreateProgramWithSource: {name: fresh, strings: ["kernel void first(void) {} ", "kernel void second(void) {}"]}
    variants:
      - {name: source, steps: [clGetProgramInfo: {program: fresh, param_name: CL_PROGRAM_SOURCE, type: string, equals: "kernel void first(void) {} kernel void second(void) {}"}]}
      - {name: binary-sizes, steps: [clGetProgramInfo: {program: fresh, param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, equals: 0}]}
      - {name: build-status, steps: [clGetProgramBuildInfo: {program: fresh, param_name: CL_PROGRAM_BUILD_STATUS, type: int, equals: CL_BUILD_NONE}]}
      - {name: build-options, steps: [clGetProgramBuildInfo: {program: fresh, param_name: CL_PROGRAM_BUILD_OPTIONS, type: string, equals: ""}]}
      - {name: build-log, steps: [clGetProgramBuildInfo: {program: fresh, param_name: CL_PROGRAM_BUILD_LOG, type: string, equals: ""}]}
      - {name: binary-type, needs: {version: 1.2}, steps: [clGetProgramBuildInfo: {program: fresh, param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: CL_PROGRAM_BINARY_TYPE_NONE}]}

  - name: build
    kind: steps
    about: A built program tells how its build went.
    rule: {<<: *rule, link: clGetProgramBuildInfo}
    <<: *program
    variants:
      - {name: build-status, steps: [clGetProgramBuildInfo: {param_name: CL_PROGRAM_BUILD_STATUS, type: int, equals: CL_BUILD_SUCCESS}]}
      - {name: build-options, steps: [clGetProgramBuildInfo: {param_name: CL_PROGRAM_BUILD_OPTIONS, type: string, matches: -DUNUSED=1}]}
      - {name: build-log, steps: [clGetProgramBuildInfo: {param_name: CL_PROGRAM_BUILD_LOG, type: string}]}
      - {name: binary-type, needs: {version: 1.2}, steps: [clGetProgramBuildInfo: {param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: CL_PROGRAM_BINARY_TYPE_EXECUTABLE}]}
      - {name: build-global-variable-total-size, needs: {version: 2.0}, steps: [clGetProgramBuildInfo: {param_name: CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, type: size_t}]}

  - name: kernel
    kind: steps
    about: A kernel tells its name, program and attributes.
    rule: {<<: *rule, link: clGetKernelInfo}
    <<: *program
    before:
      - clCreateKernel: {name: plain, kernel_name: plain}
      - clCreateKernel: {name: sized, kernel_name: sized}
    variants:
      - {name: function-name, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_FUNCTION_NAME, type: string, equals: plain}]}
      - {name: num-args, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_NUM_ARGS, type: uint, equals: 5}]}
      - {name: reference-count, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: context, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_CONTEXT, type: pointer, equals: context}]}
      - {name: program, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_PROGRAM, type: pointer, equals: program}]}
      - {name: attributes, needs: {version: 1.2}, steps: [clGetKernelInfo: {kernel: plain, param_name: CL_KERNEL_ATTRIBUTES, type: string, equals: ""}]}
      - {name: attributes-group, needs: {version: 1.2}, steps: [clGetKernelInfo: {kernel: sized, param_name: CL_KERNEL_ATTRIBUTES, type: string, matches: 'reqd_work_group_size *\( *1 *, *1 *, *1 *\)'}]}

  - name: work-group
    kind: steps
    about: A kernel tells the group sizes and the memory that it can use.
    rule: {<<: *rule, link: clGetKernelWorkGroupInfo}
    <<: *program
    before:
      - clCreateKernel: {name: plain, kernel_name: plain}
      - clCreateKernel: {name: sized, kernel_name: sized}
    variants:
      - {name: work-group-size, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_WORK_GROUP_SIZE, type: size_t, assert: value >= 1 && value <= max_wg}]}
      - {name: work-group-size-no-device, steps: [clGetKernelWorkGroupInfo: {kernel: plain, device: null, param_name: CL_KERNEL_WORK_GROUP_SIZE, type: size_t, assert: value >= 1 && value <= max_wg}]}
      - {name: compile-work-group-size, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_COMPILE_WORK_GROUP_SIZE, type: size_t, equals: [0, 0, 0]}]}
      - {name: compile-work-group-size-required, steps: [clGetKernelWorkGroupInfo: {kernel: sized, param_name: CL_KERNEL_COMPILE_WORK_GROUP_SIZE, type: size_t, equals: [1, 1, 1]}]}
      - {name: local-mem-size, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_LOCAL_MEM_SIZE, type: ulong, assert: value >= 400 && value <= local_mem}]}
      - {name: preferred-work-group-size-multiple, needs: {version: 1.1}, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, type: size_t, assert: value >= 1}]}
      - {name: private-mem-size, needs: {version: 1.1}, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_PRIVATE_MEM_SIZE, type: ulong}]}
      - {name: global-work-size, needs: {version: 1.2}, steps: [clGetKernelWorkGroupInfo: {kernel: plain, param_name: CL_KERNEL_GLOBAL_WORK_SIZE, expect: CL_INVALID_VALUE}]}

  - name: sub-group
    kind: steps
    about: The answers on a kernel's sub-groups agree with each other.
    rule: {<<: *rule, link: clGetKernelSubGroupInfo}
    <<: *program
    needs: {version: 2.1}
    before:
      - require: device[CL_DEVICE_MAX_NUM_SUB_GROUPS] > 0
      - clCreateKernel: {name: plain, kernel_name: plain}
    variants:
      - {name: max-num-sub-groups, steps: [clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_MAX_NUM_SUB_GROUPS, type: size_t, assert: value >= 1}]}
      - {name: compile-num-sub-groups, steps: [clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_COMPILE_NUM_SUB_GROUPS, type: size_t, equals: 0}]}
      - {name: max-sub-group-size-for-ndrange, steps: [clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, type: size_t, input_value: {ulong: 1}, assert: value >= 1}]}
      - {name: sub-group-count-for-ndrange, steps: [clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, type: size_t, input_value: {ulong: 1}, equals: 1}]}
      - name: local-size-for-sub-group-count
        steps:
          - host: {name: sizes, type: ulong, count: 3}
          - clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, input_value: {ulong: 1}, param_value_size: 24, param_value: sizes}
          - require: sizes[0] > 0
          - clGetKernelSubGroupInfo: {kernel: plain, param_name: CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, input_value: sizes, type: size_t, equals: 1}

  - name: argument
    kind: steps
    about: A kernel that was built with -cl-kernel-arg-info tells each argument's name, type and qualifiers.
    rule: {<<: *rule, link: clGetKernelArgInfo}
    source: *source
    options: -cl-kernel-arg-info
    needs: {version: 1.2}
    before:
      - clCreateKernel: {name: plain, kernel_name: plain}
    variants:
      - {name: name, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 2, param_name: CL_KERNEL_ARG_NAME, type: string, equals: scratch}]}
      - {name: address-qualifier-global, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 0, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, type: uint, equals: CL_KERNEL_ARG_ADDRESS_GLOBAL}]}
      - {name: address-qualifier-constant, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 1, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, type: uint, equals: CL_KERNEL_ARG_ADDRESS_CONSTANT}]}
      - {name: address-qualifier-local, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 2, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, type: uint, equals: CL_KERNEL_ARG_ADDRESS_LOCAL}]}
      - {name: address-qualifier-private, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 4, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, type: uint, equals: CL_KERNEL_ARG_ADDRESS_PRIVATE}]}
      - {name: access-qualifier, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 0, param_name: CL_KERNEL_ARG_ACCESS_QUALIFIER, type: uint, equals: CL_KERNEL_ARG_ACCESS_NONE}]}
      - {name: type-name-pointer, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 0, param_name: CL_KERNEL_ARG_TYPE_NAME, type: string, equals: uint*}]}
      - {name: type-name-vector, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 1, param_name: CL_KERNEL_ARG_TYPE_NAME, type: string, equals: float4*}]}
      - {name: type-name-scalar, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 4, param_name: CL_KERNEL_ARG_TYPE_NAME, type: string, equals: int}]}
      - {name: type-qualifier-none, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 0, param_name: CL_KERNEL_ARG_TYPE_QUALIFIER, type: ulong, equals: CL_KERNEL_ARG_TYPE_NONE}]}
      - {name: type-qualifier-constant, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 1, param_name: CL_KERNEL_ARG_TYPE_QUALIFIER, type: ulong, equals: CL_KERNEL_ARG_TYPE_CONST}]}
      - {name: type-qualifier-all, steps: [clGetKernelArgInfo: {kernel: plain, arg_index: 3, param_name: CL_KERNEL_ARG_TYPE_QUALIFIER, type: ulong, equals: CL_KERNEL_ARG_TYPE_CONST|CL_KERNEL_ARG_TYPE_VOLATILE|CL_KERNEL_ARG_TYPE_RESTRICT}]}
