# Kernel objects: all of a program's at once, clones, and what they say of their parameters.
version: 1
suite: programs
edition: 2

anchors:
  a: &a {buffer: {name: a, type: uint, count: 4, fill: 0}}
  b: &b {buffer: {name: b, type: uint, count: 4, fill: 0}}
  range: &range {global: 4, local: 1}
  name: &name {kernel: k, param_name: CL_KERNEL_ARG_NAME, type: string}
  type: &type {kernel: k, param_name: CL_KERNEL_ARG_TYPE_NAME, type: string}
  space: &space {kernel: k, param_name: CL_KERNEL_ARG_ADDRESS_QUALIFIER, type: uint}
  qualifier: &qualifier {kernel: k, param_name: CL_KERNEL_ARG_TYPE_QUALIFIER, type: ulong}
  access: &access {kernel: k, param_name: CL_KERNEL_ARG_ACCESS_QUALIFIER, type: uint}
  case: &case
    kind: steps
    needs: {version: 1.2}
    options: -cl-kernel-arg-info
    # One program serves all cases. A kernel's name may start with that of another.
    source: |
      uint helper(uint x) { return x + get_global_id(0); }
      kernel void add(global uint *a, uint n, local uint *room) { *room = helper(n); a[get_global_id(0)] += *room; }
      kernel void add_(global uint *a, uint n, local uint *room) { a[get_global_id(0)] += 100 * n; }
      kernel void add__(global uint *a, uint n, local uint *room) { a[get_global_id(0)] += 10000 * n; }
      typedef uint counter;
      struct pair { int x, y; };
      kernel void described(global const float4 *restrict in, global volatile unsigned int *const flag, constant short *table,
                            local struct pair *room, const unsigned char small, counter a_rather_long_name) {}

cases:
  - <<: *case
    name: all-kernels
    about: clCreateKernelsInProgram gives each kernel once, and no other function.
    rule:
      text: clCreateKernelsInProgram creates a kernel object for each kernel function in the program.
      link: clCreateKernelsInProgram
    steps:
      - *a
      - clCreateKernelsInProgram: {num_kernels_ret: promised}
      - clCreateKernelsInProgram: {num_kernels: 5, kernels: all, num_kernels_ret: made}
      - assert: promised == 4 && made == 4 && all.count == 4
      - repeat:
          times: 4
          index: k
          steps:
            - clGetKernelInfo: {kernel: "all[k]", param_name: CL_KERNEL_NUM_ARGS, type: uint, into: parameters}
            - if:
                when: parameters == 3
                steps:
                  - clSetKernelArg: {kernel: "all[k]", arg_index: 0, arg_value: a}
                  - clSetKernelArg: {kernel: "all[k]", arg_index: 1, arg_value: {uint: 2}}
                  - clSetKernelArg: {kernel: "all[k]", arg_index: 2, arg_size: 4}
                  - clEnqueueNDRangeKernel: {kernel: "all[k]", global_work_size: 4, local_work_size: 1}
      - check: {buffer: a, equals: 20202+i}

  - <<: *case
    name: clone
    about: A clone starts with the arguments of its source, and from then on neither affects the other.
    needs: {version: 2.1}
    rule:
      text: A clone is a copy of the kernel object and its arguments, and setting its arguments does not affect the source.
      link: clCloneKernel
    before:
      - *a
      - *b
      - clCreateKernel: {name: original, kernel_name: add}
      - clSetKernelArg: {kernel: original, arg_index: 0, arg_value: a}
      - clSetKernelArg: {kernel: original, arg_index: 2, arg_size: 4}
    variants:
      - name: source-released
        steps:
          - &seven {clSetKernelArg: {kernel: original, arg_index: 1, arg_value: {uint: 7}}}
          - &clone {clCloneKernel: {name: twin, source_kernel: original}}
          - release: original
          - &run-twin {launch: {<<: *range, reuse: twin}}
          - check: {buffer: a, equals: 7+i}
      - name: clone-changed
        steps:
          - *seven
          - *clone
          - clSetKernelArg: {kernel: twin, arg_index: 0, arg_value: b}
          - clSetKernelArg: {kernel: twin, arg_index: 1, arg_value: {uint: 30}}
          - &run-original {launch: {<<: *range, reuse: original}}
          - *run-twin
          - check: {buffer: a, equals: 7+i}
          - check: {buffer: b, equals: 30+i}
      - name: source-changed
        steps:
          - *seven
          - *run-original
          - *clone
          - launch: {<<: *range, reuse: original, args: [b, uint: 30, local: 4]}
          - *run-twin
          - check: {buffer: a, equals: 2*(7+i)}
          - check: {buffer: b, equals: 30+i}
      - name: half-set
        steps:
          - *clone
          - *seven
          - clEnqueueNDRangeKernel: {kernel: twin, global_work_size: 4, local_work_size: 1, expect: CL_INVALID_KERNEL_ARGS}
          - clSetKernelArg: {kernel: twin, arg_index: 1, arg_value: {uint: 30}}
          - *run-twin
          - check: {buffer: a, equals: 30+i}
      - name: of-a-clone
        steps:
          - *seven
          - clRetainKernel: {kernel: original}
          - clCloneKernel: {name: between, source_kernel: original}
          - clGetKernelInfo: {kernel: between, param_name: CL_KERNEL_REFERENCE_COUNT, type: uint, equals: 1}
          - clCloneKernel: {name: twin, source_kernel: between}
          - release: between
          - *run-twin
          - check: {buffer: a, equals: 7+i}
      - name: svm
        steps:
          - require: device[CL_DEVICE_SVM_CAPABILITIES]
          - clSVMAlloc: {name: p, type: uint, flags: CL_MEM_READ_WRITE, size: 32}
          - clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 0}, size: 32}
          - clSetKernelArgSVMPointer: {kernel: original, arg_index: 0, arg_value: p+16}
          - *seven
          - *clone
          - *run-twin
          - clEnqueueSVMMap: {svm_ptr: p, flags: CL_MAP_READ}
          - check: {buffer: p, equals: "i < 4 ? 0 : 3+i"}
          - clEnqueueSVMUnmap: {svm_ptr: p}

  - <<: *case
    name: argument-info
    about: Each parameter is described as it was declared.
    rule:
      text: With -cl-kernel-arg-info, clGetKernelArgInfo gives each parameter's name, type and qualifiers as declared.
      link: clGetKernelArgInfo
    before: [clCreateKernel: {name: k, kernel_name: described}]
    variants:
      - name: names
        steps:
          - clGetKernelArgInfo: {<<: *name, arg_index: 0, equals: in}
          - clGetKernelArgInfo: {<<: *name, arg_index: 3, equals: room}
          - clGetKernelArgInfo: {<<: *name, arg_index: 5, equals: a_rather_long_name}
      - name: types
        steps:
          - clGetKernelArgInfo: {<<: *type, arg_index: 0, equals: "float4*"}
          - clGetKernelArgInfo: {<<: *type, arg_index: 1, equals: "uint*"}
          - clGetKernelArgInfo: {<<: *type, arg_index: 2, equals: "short*"}
          - clGetKernelArgInfo: {<<: *type, arg_index: 4, equals: uchar}
          - clGetKernelArgInfo: {<<: *type, arg_index: 5, equals: counter}
      - name: address-spaces
        steps:
          - clGetKernelArgInfo: {<<: *space, arg_index: 0, equals: CL_KERNEL_ARG_ADDRESS_GLOBAL}
          - clGetKernelArgInfo: {<<: *space, arg_index: 2, equals: CL_KERNEL_ARG_ADDRESS_CONSTANT}
          - clGetKernelArgInfo: {<<: *space, arg_index: 3, equals: CL_KERNEL_ARG_ADDRESS_LOCAL}
          - clGetKernelArgInfo: {<<: *space, arg_index: 4, equals: CL_KERNEL_ARG_ADDRESS_PRIVATE}
      - name: qualifiers
        steps:
          - clGetKernelArgInfo: {<<: *qualifier, arg_index: 0, equals: CL_KERNEL_ARG_TYPE_CONST|CL_KERNEL_ARG_TYPE_RESTRICT}
          - clGetKernelArgInfo: {<<: *qualifier, arg_index: 2, equals: CL_KERNEL_ARG_TYPE_CONST}
          - clGetKernelArgInfo: {<<: *qualifier, arg_index: 3, equals: CL_KERNEL_ARG_TYPE_NONE}
      # Older specifications do not say which of a declaration's qualifiers count.
      - name: outer-qualifiers
        needs: {version: 2.2}
        steps:
          - clGetKernelArgInfo: {<<: *qualifier, arg_index: 1, equals: CL_KERNEL_ARG_TYPE_VOLATILE}
          - clGetKernelArgInfo: {<<: *qualifier, arg_index: 4, equals: CL_KERNEL_ARG_TYPE_NONE}

  - name: image-argument-info
    kind: steps
    about: An image parameter has its access qualifier, which is read_only by default, and no other parameter has one.
    profile: full
    needs: {version: 1.2, features: images}
    rule:
      text: With -cl-kernel-arg-info, clGetKernelArgInfo gives each parameter's name, type and qualifiers as declared.
      link: clGetKernelArgInfo
    options: -cl-kernel-arg-info
    source: |
      kernel void described(image2d_t in, write_only image2d_t out, sampler_t how) {}
    steps:
      - clCreateKernel: {name: k, kernel_name: described}
      - clGetKernelArgInfo: {<<: *access, arg_index: 0, equals: CL_KERNEL_ARG_ACCESS_READ_ONLY}
      - clGetKernelArgInfo: {<<: *access, arg_index: 1, equals: CL_KERNEL_ARG_ACCESS_WRITE_ONLY}
      - clGetKernelArgInfo: {<<: *access, arg_index: 2, equals: CL_KERNEL_ARG_ACCESS_NONE}
      - clGetKernelArgInfo: {<<: *type, arg_index: 1, equals: image2d_t}
      - clGetKernelArgInfo: {<<: *type, arg_index: 2, equals: sampler_t}

  - name: built-in-kernels
    kind: steps
    about: The built-in kernels that a device lists make a program, which has a kernel for each name.
    needs: {version: 1.2}
    rule:
      text: clCreateProgramWithBuiltInKernels loads the built-in kernels that it is given by name.
      link: clCreateProgramWithBuiltInKernels
    steps:
      - clGetDeviceInfo: {param_name: CL_DEVICE_BUILT_IN_KERNELS, type: string, into: names}
      - require: names[0] != 0
      - clCreateProgramWithBuiltInKernels: {name: p, kernel_names: {from: names}}
      - clCreateKernelsInProgram: {program: p, num_kernels_ret: found}
      # A name starts after each semicolon, 59, that is not the last character.
      - let: {listed: 1}
      - repeat:
          times: 1024
          index: k
          steps: [let: {listed: "listed + (k+1 < names.count && names[k] == 59 && names[k+1] != 0)"}]
      - assert: "names.count > 1024 ? found >= listed : found == listed"

  - <<: *case
    name: argument-set-back
    about: An argument that is set to one value, to another or to NULL, and then to the first again, is the first.
    rule: {text: A launch uses the last value that each argument was set to., link: clSetKernelArg}
    before: [*a, *b, launch: {<<: *range, kernel: add, keep: k, args: [a, uint: 7, local: 4]}]
    variants:
      - {name: other-buffer, steps: [clSetKernelArg: {kernel: k, arg_index: 0, arg_value: b}]}
      - {name: no-buffer, steps: [clSetKernelArg: {kernel: k, arg_index: 0, arg_size: 8, arg_value: null}]}
      - {name: other-numbers, steps: [clSetKernelArg: {kernel: k, arg_index: 1, arg_value: {uint: 0}}, clSetKernelArg: {kernel: k, arg_index: 2, arg_size: 1}]}
    after:
      - launch: {<<: *range, kernel: add, reuse: k, args: [a, uint: 7, local: 4]}
      - check: {buffer: a, equals: 2*(7+i)}
      - check: {buffer: b, equals: 0}
