# Invalid calls on programs and kernels. A launch's ranges and most wrong arguments are in limits.yaml.
# A line is one rule, and its call is wrong in one way only. The loader answers for a first argument of NULL, so that has no line.
version: 1
suite: invalid-calls
edition: 2

anchors:
  - &invalid {kind: steps, timeout: 5s, about: The call refuses an invalid argument with the listed error.}
  - &rule {text: A call with an invalid argument is refused with the error that the specification lists for it.}
  - &other-context {clCreateContext: {name: other}}
  - &null-list a wait list of NULL with a count of 1
  - &empty-list a wait list with a count of 0
  - &null-event a wait list that holds NULL
  - &foreign-event an event of another context
  - &foreign-object an object of another context
  - &null-object a NULL object
  - &buffer-for-image a buffer in place of an image
  - &unknown-name a param_name that does not exist
  - &device-list a list of devices that disagrees with its count
  - &source "kernel void store(global uint *out, uint number) { out[0] = number; } kernel void idle(global uint *out) {}"
  - &fresh [clCreateProgramWithSource: {name: fresh, strings: *source}, host: {name: data, count: 64, fill: i}]
  - &kernel
    - buffer: {name: a, count: 64}
    - clCreateKernel: {name: kernel, kernel_name: store}
  - &ready
    - buffer: {name: a, count: 64}
    - clCreateKernel: {name: kernel, kernel_name: idle}
    - clSetKernelArg: {kernel: kernel, arg_index: 0, arg_value: a}
  - &image-kernel "kernel void copy(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {}"
  - &image {image_format: [CL_RGBA, CL_UNSIGNED_INT8], image_desc: [CL_MEM_OBJECT_IMAGE2D, 4, 4]}
  - &event {write: {buffer: a, fill: i, event: ready}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}

cases:
  - name: create-program-with-source
    <<: *invalid
    rule: {<<: *rule, link: clCreateProgramWithSource}
    variants:
      - {name: no-strings, cause: a source of 0 strings, steps: [clCreateProgramWithSource: {count: 0, strings: *source, expect: CL_INVALID_VALUE}]}
      - {name: null-strings, cause: NULL as the list of source strings, steps: [clCreateProgramWithSource: {count: 1, strings: null, expect: CL_INVALID_VALUE}]}
      - {name: null-string, cause: a source string of NULL, steps: [clCreateProgramWithSource: {strings: [*source, null], expect: CL_INVALID_VALUE}]}

  - name: create-program-with-binary
    <<: *invalid
    rule: {<<: *rule, link: clCreateProgramWithBinary}
    before: *fresh
    variants:
      - {name: null-devices, cause: *device-list, steps: [clCreateProgramWithBinary: {lengths: [64], binaries: [data], num_devices: 1, device_list: null, expect: CL_INVALID_VALUE}]}
      - {name: no-devices, cause: *device-list, steps: [clCreateProgramWithBinary: {lengths: [64], binaries: [data], num_devices: 0, device_list: [device], expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clCreateProgramWithBinary: {lengths: [64], binaries: [data], device_list: [null], expect: CL_INVALID_DEVICE}]}
      - {name: null-lengths, cause: NULL as the lengths of binaries, steps: [clCreateProgramWithBinary: {binaries: [data], lengths: null, expect: CL_INVALID_VALUE}]}
      - {name: null-binaries, cause: NULL as the list of binaries, steps: [clCreateProgramWithBinary: {lengths: [64], binaries: null, expect: CL_INVALID_VALUE}]}
      - {name: no-length, cause: an empty binary, steps: [clCreateProgramWithBinary: {binaries: [data], lengths: [0], expect: CL_INVALID_VALUE}]}
      - {name: null-binary, cause: an empty binary, steps: [clCreateProgramWithBinary: {lengths: [64], binaries: [null], expect: CL_INVALID_VALUE}]}

  - name: create-program-with-built-in-kernels
    <<: *invalid
    rule: {<<: *rule, link: clCreateProgramWithBuiltInKernels}
    needs: {version: 1.2}
    variants:
      - {name: null-names, cause: NULL as a kernel's name, steps: [clCreateProgramWithBuiltInKernels: {kernel_names: null, expect: CL_INVALID_VALUE}]}
      - {name: unknown-kernel, cause: a kernel name that does not exist, steps: [clCreateProgramWithBuiltInKernels: {kernel_names: no_such_kernel, expect: CL_INVALID_VALUE}]}

  - name: create-program-with-il
    <<: *invalid
    rule: {<<: *rule, link: clCreateProgramWithIL}
    needs: {version: 2.1}
    before: *fresh
    variants:
      - {name: null-module, cause: an empty IL module, steps: [clCreateProgramWithIL: {il: null, length: 64, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: no-length, cause: an empty IL module, steps: [clCreateProgramWithIL: {il: data, length: 0, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: not-a-module, cause: bytes that are no IL module, steps: [clCreateProgramWithIL: {il: data, length: 64, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}

  - name: set-program-specialization-constant
    <<: *invalid
    rule: {<<: *rule, link: clSetProgramSpecializationConstant}
    needs: {version: 2.2}
    before: *fresh
    variants:
      - {name: from-source, cause: a specialization constant of a program from source, steps: [clSetProgramSpecializationConstant: {program: fresh, spec_id: 1, spec_value: {uint: 1}, expect: [CL_INVALID_PROGRAM, CL_INVALID_OPERATION]}]}

  - name: build-program
    <<: *invalid
    rule: {<<: *rule, link: clBuildProgram}
    before: *fresh
    variants:
      - {name: null-devices, cause: *device-list, steps: [clBuildProgram: {program: fresh, num_devices: 1, device_list: null, expect: CL_INVALID_VALUE}]}
      - {name: no-devices, cause: *device-list, steps: [clBuildProgram: {program: fresh, num_devices: 0, device_list: [device], expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clBuildProgram: {program: fresh, device_list: [null], expect: CL_INVALID_DEVICE}]}
      - {name: data-without-callback, cause: user data without a callback, steps: [clBuildProgram: {program: fresh, user_data: data, expect: CL_INVALID_VALUE}]}
      - {name: unknown-option, cause: a build option that does not exist, steps: [clBuildProgram: {program: fresh, options: -cl-no-such-option, expect: [CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE]}]}
      - {name: kernel-attached, cause: a program that still has a kernel, steps: [clBuildProgram: {program: fresh}, clCreateKernel: {name: kernel, program: fresh, kernel_name: idle}, clBuildProgram: {program: fresh, expect: CL_INVALID_OPERATION}]}

  - name: compile-program
    <<: *invalid
    rule: {<<: *rule, link: clCompileProgram}
    needs: {version: 1.2}
    before: *fresh
    variants:
      - {name: null-devices, cause: *device-list, steps: [clCompileProgram: {program: fresh, num_devices: 1, device_list: null, expect: CL_INVALID_VALUE}]}
      - {name: no-devices, cause: *device-list, steps: [clCompileProgram: {program: fresh, num_devices: 0, device_list: [device], expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clCompileProgram: {program: fresh, device_list: [null], expect: CL_INVALID_DEVICE}]}
      - {name: data-without-callback, cause: user data without a callback, steps: [clCompileProgram: {program: fresh, user_data: data, expect: CL_INVALID_VALUE}]}
      - {name: null-headers, cause: NULL as the list of headers, steps: [clCompileProgram: {program: fresh, num_input_headers: 1, input_headers: null, header_include_names: [a.h], expect: CL_INVALID_VALUE}]}
      - {name: null-header-names, cause: NULL as the names of headers, steps: [clCompileProgram: {program: fresh, input_headers: [fresh], header_include_names: null, expect: CL_INVALID_VALUE}]}
      - {name: no-headers, cause: a list of headers with a count of 0, steps: [clCompileProgram: {program: fresh, num_input_headers: 0, input_headers: [fresh], header_include_names: [a.h], expect: CL_INVALID_VALUE}]}
      - {name: unknown-option, cause: a build option that does not exist, steps: [clCompileProgram: {program: fresh, options: -cl-no-such-option, expect: [CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE]}]}
      - {name: kernel-attached, cause: a program that still has a kernel, steps: [clBuildProgram: {program: fresh}, clCreateKernel: {name: kernel, program: fresh, kernel_name: idle}, clCompileProgram: {program: fresh, expect: CL_INVALID_OPERATION}]}

  - name: link-program
    <<: *invalid
    rule: {<<: *rule, link: clLinkProgram}
    needs: {version: 1.2}
    before: [clCreateProgramWithSource: {name: fresh, strings: *source}, host: {name: data, count: 8}, clCompileProgram: {program: fresh}]
    variants:
      - {name: null-devices, cause: *device-list, steps: [clLinkProgram: {input_programs: [fresh], num_devices: 1, device_list: null, expect: CL_INVALID_VALUE}]}
      - {name: no-devices, cause: *device-list, steps: [clLinkProgram: {input_programs: [fresh], num_devices: 0, device_list: [device], expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clLinkProgram: {input_programs: [fresh], device_list: [null], expect: CL_INVALID_DEVICE}]}
      - {name: data-without-callback, cause: user data without a callback, steps: [clLinkProgram: {input_programs: [fresh], user_data: data, expect: CL_INVALID_VALUE}]}
      - {name: no-programs, cause: an empty list of programs, steps: [clLinkProgram: {input_programs: [fresh], num_input_programs: 0, expect: CL_INVALID_VALUE}]}
      - {name: null-programs, cause: an empty list of programs, steps: [clLinkProgram: {num_input_programs: 1, input_programs: null, expect: CL_INVALID_VALUE}]}
      - {name: null-program, cause: *null-object, steps: [clLinkProgram: {input_programs: [fresh, null], expect: CL_INVALID_PROGRAM}]}
      - {name: unknown-option, cause: a build option that does not exist, steps: [clLinkProgram: {input_programs: [fresh], options: -cl-no-such-option, expect: [CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE]}]}

  - name: get-program-info
    <<: *invalid
    rule: {<<: *rule, link: clGetProgramInfo}
    before: *fresh
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetProgramInfo: {program: fresh, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: kernel-count-unbuilt, cause: a query on the kernels of an unbuilt program, steps: [require: version >= 120, clGetProgramInfo: {program: fresh, param_name: CL_PROGRAM_NUM_KERNELS, expect: CL_INVALID_PROGRAM_EXECUTABLE}]}
      - {name: kernel-names-unbuilt, cause: a query on the kernels of an unbuilt program, steps: [require: version >= 120, clGetProgramInfo: {program: fresh, param_name: CL_PROGRAM_KERNEL_NAMES, expect: CL_INVALID_PROGRAM_EXECUTABLE}]}

  - name: get-program-build-info
    <<: *invalid
    rule: {<<: *rule, link: clGetProgramBuildInfo}
    before: *fresh
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetProgramBuildInfo: {program: fresh, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clGetProgramBuildInfo: {program: fresh, device: null, param_name: CL_PROGRAM_BUILD_STATUS, expect: CL_INVALID_DEVICE}]}

  - name: create-kernel
    <<: *invalid
    rule: {<<: *rule, link: clCreateKernel}
    source: *source
    before: *fresh
    variants:
      - {name: unknown-kernel, cause: a kernel name that does not exist, profile: quick, steps: [clCreateKernel: {kernel_name: stor, expect: CL_INVALID_KERNEL_NAME}]}
      - {name: null-name, cause: NULL as a kernel's name, steps: [clCreateKernel: {kernel_name: null, expect: CL_INVALID_VALUE}]}
      - {name: unbuilt, cause: a program that is not built, steps: [clCreateKernel: {program: fresh, kernel_name: store, expect: CL_INVALID_PROGRAM_EXECUTABLE}]}

  - name: create-kernels-in-program
    <<: *invalid
    rule: {<<: *rule, link: clCreateKernelsInProgram}
    source: *source
    before: *fresh
    variants:
      - {name: short-list, cause: a list that is too short for its results, steps: [clCreateKernelsInProgram: {num_kernels: 1, kernels: found, expect: CL_INVALID_VALUE}]}
      - {name: unbuilt, cause: a program that is not built, steps: [clCreateKernelsInProgram: {program: fresh, num_kernels: 2, kernels: found, expect: CL_INVALID_PROGRAM_EXECUTABLE}]}

  - name: set-kernel-arg
    <<: *invalid
    rule: {<<: *rule, link: clSetKernelArg}
    source: *source
    before: *kernel
    variants:
      - {name: largest-index, cause: an argument index past the last, steps: [clSetKernelArg: {kernel: kernel, arg_index: 2^32-1, arg_value: {uint: 1}, expect: CL_INVALID_ARG_INDEX}]}
      - {name: short-handle, cause: a memory argument of the wrong size, steps: [clSetKernelArg: {kernel: kernel, arg_index: 0, arg_size: 4, arg_value: a, expect: CL_INVALID_ARG_SIZE}]}
      - {name: null-scalar, cause: NULL as a scalar argument, steps: [clSetKernelArg: {kernel: kernel, arg_index: 1, arg_size: 4, arg_value: null, expect: CL_INVALID_ARG_VALUE}]}

  - name: set-image-argument
    <<: *invalid
    rule: {<<: *rule, link: clSetKernelArg}
    needs: {version: 1.2, features: images}
    source: *image-kernel
    before: [clCreateKernel: {name: kernel, kernel_name: copy}]
    variants:
      - {name: null-image, cause: *null-object, steps: [clSetKernelArg: {kernel: kernel, arg_index: 0, arg_value: {ulong: 0}, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]}]}
      - {name: buffer, cause: *buffer-for-image, steps: [buffer: {name: a, count: 64}, clSetKernelArg: {kernel: kernel, arg_index: 0, arg_value: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE]}]}
      - {name: reads-write-only, cause: an image whose flags forbid the kernel's access, steps: [clCreateImage: {<<: *image, name: image, flags: CL_MEM_WRITE_ONLY}, clSetKernelArg: {kernel: kernel, arg_index: 0, arg_value: image, expect: CL_INVALID_ARG_VALUE}]}
      - {name: writes-read-only, cause: an image whose flags forbid the kernel's access, steps: [clCreateImage: {<<: *image, name: image, flags: CL_MEM_READ_ONLY}, clSetKernelArg: {kernel: kernel, arg_index: 1, arg_value: image, expect: CL_INVALID_ARG_VALUE}]}
      - {name: null-sampler, cause: *null-object, steps: [clSetKernelArg: {kernel: kernel, arg_index: 2, arg_value: {ulong: 0}, expect: CL_INVALID_SAMPLER}]}

  - name: set-kernel-arg-svm-pointer
    <<: *invalid
    rule: {<<: *rule, link: clSetKernelArgSVMPointer}
    needs: {version: 2.0}
    source: *source
    before: *kernel
    variants:
      - {name: past-the-last, cause: an argument index past the last, steps: [require: "device[CL_DEVICE_SVM_CAPABILITIES]", clSetKernelArgSVMPointer: {kernel: kernel, arg_index: 2, expect: CL_INVALID_ARG_INDEX}]}

  - name: set-kernel-exec-info
    <<: *invalid
    rule: {<<: *rule, link: clSetKernelExecInfo}
    needs: {version: 2.0}
    source: *source
    before: *kernel
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clSetKernelExecInfo: {kernel: kernel, param_name: 0x0FFF, param_value: {uint: 0}, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: null-svm-pointers, cause: a malformed list of SVM pointers, steps: [clSetKernelExecInfo: {kernel: kernel, param_name: CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value_size: 8, param_value: null, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: ragged-svm-pointers, cause: a malformed list of SVM pointers, steps: [clSetKernelExecInfo: {kernel: kernel, param_name: CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value_size: 7, param_value: {ulong: 0}, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: unsupported-system-svm, cause: system SVM that the device lacks, steps: [require: "device[CL_DEVICE_SVM_CAPABILITIES]&CL_DEVICE_SVM_FINE_GRAIN_SYSTEM == 0", clSetKernelExecInfo: {kernel: kernel, param_name: CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, param_value: {uint: 1}, expect: CL_INVALID_OPERATION}]}

  - name: get-kernel-info
    <<: *invalid
    rule: {<<: *rule, link: clGetKernelInfo}
    source: *source
    before: *kernel
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetKernelInfo: {kernel: kernel, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: get-kernel-work-group-info
    <<: *invalid
    rule: {<<: *rule, link: clGetKernelWorkGroupInfo}
    source: *source
    before: *kernel
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetKernelWorkGroupInfo: {kernel: kernel, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: get-kernel-arg-info
    <<: *invalid
    rule: {<<: *rule, link: clGetKernelArgInfo}
    needs: {version: 1.2}
    source: *source
    before: *kernel
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetKernelArgInfo: {kernel: kernel, arg_index: 0, param_name: 0x0FFF, expect: [CL_INVALID_VALUE, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]}]}
      - {name: past-the-last, cause: an argument index past the last, steps: [clGetKernelArgInfo: {kernel: kernel, arg_index: 2, param_name: CL_KERNEL_ARG_NAME, expect: [CL_INVALID_ARG_INDEX, CL_KERNEL_ARG_INFO_NOT_AVAILABLE]}]}

  - name: get-kernel-sub-group-info
    <<: *invalid
    rule: {<<: *rule, link: clGetKernelSubGroupInfo}
    needs: {version: 2.1}
    source: *source
    before: *kernel
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetKernelSubGroupInfo: {kernel: kernel, param_name: 0x0FFF, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: null-input, cause: a malformed input of a sub-group query, steps: [clGetKernelSubGroupInfo: {kernel: kernel, param_name: CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, input_value_size: 8, input_value: null, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: ragged-input, cause: a malformed input of a sub-group query, steps: [clGetKernelSubGroupInfo: {kernel: kernel, param_name: CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, input_value_size: 7, input_value: {ulong: 1}, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: unsupported, cause: a sub-group query on a device without sub-groups, steps: [require: "device[CL_DEVICE_MAX_NUM_SUB_GROUPS] == 0", clGetKernelSubGroupInfo: {kernel: kernel, param_name: CL_KERNEL_MAX_NUM_SUB_GROUPS, expect: CL_INVALID_OPERATION}]}

  - name: launch
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueNDRangeKernel}
    source: *source
    before: *ready
    variants:
      - {name: null-kernel, cause: *null-object, steps: [clEnqueueNDRangeKernel: {global_work_size: [1], kernel: null, expect: CL_INVALID_KERNEL}]}
      - {name: no-dimensions, cause: a number of dimensions that is out of range, steps: [clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], work_dim: 0, expect: CL_INVALID_WORK_DIMENSION}]}
      - {name: four-dimensions, cause: a number of dimensions that is out of range, steps: [require: "device[CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS] == 3", clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1, 1, 1, 1], expect: CL_INVALID_WORK_DIMENSION}]}
      - {name: foreign-queue, cause: *foreign-object, steps: [*other-context, clCreateCommandQueue: {name: alien, context: other}, clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], queue: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, cause: *empty-list, steps: [*event, clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, cause: *null-event, steps: [clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueNDRangeKernel: {kernel: kernel, global_work_size: [1], wait: [alien], expect: CL_INVALID_CONTEXT}]}
