# The answers of the platform and the device.
# Each query also checks its size, a buffer that is one byte short, and that nothing is written past the answer.
version: 1
suite: queries
about: Every clGet...Info name has an answer of the right size, which agrees with what was created and with the other answers.
edition: 2

anchors:
  - &rule {text: A query gives an answer of the type and meaning that its table states.}

cases:
  - name: platform
    kind: steps
    about: Each platform query has an answer of the stated form.
    rule: {<<: *rule, link: clGetPlatformInfo}
    variants:
      - {name: profile, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_PROFILE, type: string, matches: "^(FULL|EMBEDDED)_PROFILE$"}]}
      - {name: version, profile: quick, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_VERSION, type: string, matches: '^OpenCL [0-9]+\.[0-9]+( |$)'}]}
      - {name: name, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_NAME, type: string}]}
      - {name: vendor, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_VENDOR, type: string}]}
      - {name: extensions, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_EXTENSIONS, type: string, matches: "^[A-Za-z0-9_ ]*$"}]}
      - {name: host-timer-resolution, needs: {version: 2.1}, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_HOST_TIMER_RESOLUTION, type: ulong}]}
      - {name: numeric-version, needs: {version: 3.0}, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_NUMERIC_VERSION, type: uint, assert: (value >> 22)*100 + (value >> 12 & 1023)*10 >= version}]}
      - {name: extensions-with-version, needs: {version: 3.0}, steps: [clGetPlatformInfo: {param_name: CL_PLATFORM_EXTENSIONS_WITH_VERSION, type: uchar, count: any, assert: value.count % 68 == 0}]}

  - name: device
    kind: steps
    about: Each device query has an answer of the stated type, which agrees with the features and the other answers.
    rule: {<<: *rule, link: clGetDeviceInfo}
    variants:
      - {name: type, profile: quick, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_TYPE, type: ulong, assert: value & (CL_DEVICE_TYPE_CPU|CL_DEVICE_TYPE_GPU|CL_DEVICE_TYPE_ACCELERATOR|CL_DEVICE_TYPE_CUSTOM) != 0}]}
      - {name: vendor-id, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_VENDOR_ID, type: uint}]}
      - {name: name, profile: quick, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NAME, type: string}]}
      - {name: vendor, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_VENDOR, type: string}]}
      - {name: driver-version, steps: [clGetDeviceInfo: {param_name: CL_DRIVER_VERSION, type: string}]}
      - {name: profile, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PROFILE, type: string, matches: "^(FULL|EMBEDDED)_PROFILE$"}]}
      - {name: version, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_VERSION, type: string, matches: '^OpenCL [0-9]+\.[0-9]+( |$)'}]}
      - {name: numeric-version, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NUMERIC_VERSION, type: uint, assert: (value >> 22)*100 + (value >> 12 & 1023)*10 == version}]}
      - {name: opencl-c-version, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_OPENCL_C_VERSION, type: string, matches: '^OpenCL C [0-9]+\.[0-9]+( |$)'}]}
      - {name: opencl-c-all-versions, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_OPENCL_C_ALL_VERSIONS, type: uchar, count: any, assert: value.count > 0 && value.count % 68 == 0}]}
      - {name: opencl-c-features, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_OPENCL_C_FEATURES, type: uchar, count: any, assert: value.count % 68 == 0}]}
      - {name: extensions, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_EXTENSIONS, type: string, matches: "^[A-Za-z0-9_ ]*$"}]}
      - {name: extensions-with-version, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_EXTENSIONS_WITH_VERSION, type: uchar, count: any, assert: value.count % 68 == 0}]}
      - {name: built-in-kernels, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_BUILT_IN_KERNELS, type: string}]}
      - {name: built-in-kernels-with-version, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, type: uchar, count: any, assert: value.count % 68 == 0}]}
      - {name: il-version, needs: {version: 2.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IL_VERSION, type: string}]}
      - {name: ils-with-version, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ILS_WITH_VERSION, type: uchar, count: any, assert: value.count % 68 == 0}]}
      - {name: latest-conformance-version-passed, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, type: string}]}
      - {name: platform, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PLATFORM, type: pointer, equals: platform}]}
      - {name: available, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_AVAILABLE, type: uint, equals: CL_TRUE}]}
      - {name: compiler-available, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_COMPILER_AVAILABLE, type: uint, assert: value <= 1}]}
      - {name: linker-available, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_LINKER_AVAILABLE, type: uint, assert: "value <= 1 && value >= device[CL_DEVICE_COMPILER_AVAILABLE]"}]}
      - {name: endian-little, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ENDIAN_LITTLE, type: uint, assert: value <= 1}]}
      - {name: address-bits, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ADDRESS_BITS, type: uint, assert: value == 32 || value == 64}]}
      - {name: error-correction-support, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ERROR_CORRECTION_SUPPORT, type: uint, assert: value <= 1}]}
      - {name: host-unified-memory, needs: {version: 1.1}, steps: [require: "version<200", clGetDeviceInfo: {param_name: CL_DEVICE_HOST_UNIFIED_MEMORY, type: uint, assert: value <= 1}]}
      - {name: max-clock-frequency, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_CLOCK_FREQUENCY, type: uint}]}
      - {name: profiling-timer-resolution, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PROFILING_TIMER_RESOLUTION, type: size_t}]}
      - {name: execution-capabilities, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_EXECUTION_CAPABILITIES, type: ulong, assert: value & CL_EXEC_KERNEL != 0}]}
      - {name: preferred-interop-user-sync, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, type: uint, assert: value <= 1}]}
      - {name: printf-buffer-size, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PRINTF_BUFFER_SIZE, type: size_t, assert: value >= 1024}]}
      # Work-items
      - {name: max-compute-units, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, assert: value >= 1}]}
      - {name: max-work-item-dimensions, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, type: uint, assert: value >= 3}]}
      - {name: max-work-item-sizes, profile: quick, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_WORK_ITEM_SIZES, type: size_t, count: "device[CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS]", assert: "value[i] >= 1"}]}
      - {name: max-work-group-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_WORK_GROUP_SIZE, type: size_t, assert: value >= 1}]}
      - {name: preferred-work-group-size-multiple, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, type: size_t, assert: value >= 1}]}
      - {name: non-uniform-work-group-support, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, type: uint, assert: value <= 1}]}
      - {name: work-group-collective-functions-support, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, type: uint, equals: __opencl_c_work_group_collective_functions}]}
      - {name: max-num-sub-groups, needs: {version: 2.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_NUM_SUB_GROUPS, type: uint, assert: "version < 300 ? value >= 1 : (value > 0) == __opencl_c_subgroups"}]}
      - {name: sub-group-independent-forward-progress, needs: {version: 2.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, type: uint, assert: "value <= (device[CL_DEVICE_MAX_NUM_SUB_GROUPS] > 0)"}]}
      # Arithmetic
      - {name: preferred-vector-width-char, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, type: uint, assert: value >= 1}]}
      - {name: preferred-vector-width-short, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, type: uint, assert: value >= 1}]}
      - {name: preferred-vector-width-int, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, type: uint, assert: value >= 1}]}
      - {name: preferred-vector-width-float, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, type: uint, assert: value >= 1}]}
      - {name: native-vector-width-char, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, type: uint, assert: value >= 1}]}
      - {name: native-vector-width-short, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, type: uint, assert: value >= 1}]}
      - {name: native-vector-width-int, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, type: uint, assert: value >= 1}]}
      - {name: native-vector-width-float, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, type: uint, assert: value >= 1}]}
      - {name: preferred-vector-width-long, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, type: uint}]}
      - {name: preferred-vector-width-double, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, type: uint, assert: "(value > 0) == (cl_khr_fp64 || device[CL_DEVICE_DOUBLE_FP_CONFIG] != 0)"}]}
      - {name: preferred-vector-width-half, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, type: uint, assert: (value > 0) == cl_khr_fp16}]}
      - {name: native-vector-width-long, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, type: uint}]}
      - {name: native-vector-width-double, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, type: uint, assert: "(value > 0) == (cl_khr_fp64 || device[CL_DEVICE_DOUBLE_FP_CONFIG] != 0)"}]}
      - {name: native-vector-width-half, needs: {version: 1.1}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, type: uint, assert: (value > 0) == cl_khr_fp16}]}
      - {name: single-fp-config, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_SINGLE_FP_CONFIG, type: ulong, assert: value & (CL_FP_ROUND_TO_NEAREST|CL_FP_ROUND_TO_ZERO) != 0}]}
      - {name: double-fp-config, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_DOUBLE_FP_CONFIG, type: ulong, assert: "cl_khr_fp64 ? value & (CL_FP_FMA|CL_FP_ROUND_TO_NEAREST|CL_FP_INF_NAN|CL_FP_DENORM) == CL_FP_FMA|CL_FP_ROUND_TO_NEAREST|CL_FP_INF_NAN|CL_FP_DENORM : value == 0"}]}
      - {name: atomic-memory-capabilities, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, type: ulong, assert: value & CL_DEVICE_ATOMIC_ORDER_RELAXED && value & CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP}]}
      - {name: atomic-memory-capabilities-orders, about: The device reports just the memory orders whose OpenCL C features it lists., needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, type: ulong, assert: (value & CL_DEVICE_ATOMIC_ORDER_ACQ_REL != 0) == __opencl_c_atomic_order_acq_rel && (value & CL_DEVICE_ATOMIC_ORDER_SEQ_CST != 0) == __opencl_c_atomic_order_seq_cst}]}
      - {name: atomic-memory-capabilities-scopes, about: The device reports just the memory scopes whose OpenCL C features it lists., needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, type: ulong, assert: (value & CL_DEVICE_ATOMIC_SCOPE_DEVICE != 0) == __opencl_c_atomic_scope_device && (value & CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES != 0) == __opencl_c_atomic_scope_all_devices}]}
      - {name: atomic-fence-capabilities, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, type: ulong, assert: value & CL_DEVICE_ATOMIC_ORDER_RELAXED && value & CL_DEVICE_ATOMIC_ORDER_ACQ_REL && value & CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP}]}
      - {name: preferred-platform-atomic-alignment, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, type: uint}]}
      - {name: preferred-global-atomic-alignment, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, type: uint}]}
      - {name: preferred-local-atomic-alignment, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, type: uint}]}
      # Memory
      - {name: global-mem-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GLOBAL_MEM_SIZE, type: ulong, assert: value > 0}]}
      - {name: max-mem-alloc-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_MEM_ALLOC_SIZE, type: ulong, assert: value > 0}]}
      - {name: mem-base-addr-align, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MEM_BASE_ADDR_ALIGN, type: uint, assert: value >= 512}]}
      - {name: min-data-type-align-size, steps: [require: "version<120", clGetDeviceInfo: {param_name: CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, type: uint, assert: value >= 64}]}
      - {name: global-mem-cache-type, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, type: uint, assert: value <= CL_READ_WRITE_CACHE}]}
      - {name: global-mem-cacheline-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, type: uint}]}
      - {name: global-mem-cache-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, type: ulong}]}
      - {name: max-constant-buffer-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, type: ulong, assert: value >= 1024}]}
      - {name: max-constant-args, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_CONSTANT_ARGS, type: uint, assert: value >= 4}]}
      - {name: max-parameter-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_PARAMETER_SIZE, type: size_t, assert: value >= 256}]}
      - {name: local-mem-type, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_LOCAL_MEM_TYPE, type: uint, assert: value == CL_LOCAL || value == CL_GLOBAL}]}
      - {name: local-mem-size, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_LOCAL_MEM_SIZE, type: ulong, assert: value >= 1024}]}
      - {name: max-global-variable-size, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, type: size_t, assert: "version < 300 || __opencl_c_program_scope_global_variables ? value >= 64000 : value == 0"}]}
      - {name: global-variable-preferred-total-size, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, type: size_t, assert: "value == 0 || device[CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE] > 0"}]}
      - {name: generic-address-space-support, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, type: uint, equals: __opencl_c_generic_address_space}]}
      - {name: svm-capabilities, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_SVM_CAPABILITIES, type: ulong, assert: value & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER || (value == 0 && version >= 300)}]}
      # Images
      - {name: image-support, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE_SUPPORT, type: uint, assert: value <= 1 && (version < 300 || value == __opencl_c_images)}]}
      - {name: max-read-image-args, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_READ_IMAGE_ARGS, type: uint, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: max-write-image-args, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_WRITE_IMAGE_ARGS, type: uint, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: max-read-write-image-args, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, type: uint, assert: version < 300 || (value > 0) == __opencl_c_read_write_images}]}
      - {name: max-samplers, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_SAMPLERS, type: uint, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: image2d-max-width, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE2D_MAX_WIDTH, type: size_t, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: image2d-max-height, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE2D_MAX_HEIGHT, type: size_t, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: image3d-max-width, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE3D_MAX_WIDTH, type: size_t}]}
      - {name: image3d-max-height, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE3D_MAX_HEIGHT, type: size_t, assert: "(value > 0) == (device[CL_DEVICE_IMAGE3D_MAX_WIDTH] > 0)"}]}
      - {name: image3d-max-depth, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE3D_MAX_DEPTH, type: size_t, assert: "(value > 0) == (device[CL_DEVICE_IMAGE3D_MAX_WIDTH] > 0)"}]}
      - {name: image-max-buffer-size, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, type: size_t, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: image-max-array-size, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, type: size_t, assert: "(value > 0) >= device[CL_DEVICE_IMAGE_SUPPORT]"}]}
      - {name: image-pitch-alignment, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE_PITCH_ALIGNMENT, type: uint, assert: value & (value-1) == 0 && (version < 300 || (value > 0) == cl_khr_image2d_from_buffer)}]}
      - {name: image-base-address-alignment, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, type: uint, assert: value & (value-1) == 0 && (version < 300 || (value > 0) == cl_khr_image2d_from_buffer)}]}
      # Queues and pipes
      - {name: queue-on-host-properties, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, type: ulong, assert: value & CL_QUEUE_PROFILING_ENABLE != 0}]}
      - {name: device-enqueue-capabilities, about: The device has capabilities for device-side enqueue just where it lists that OpenCL C feature., needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, type: ulong, assert: (value != 0) == __opencl_c_device_enqueue}]}
      - {name: queue-on-device-properties, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, type: ulong, assert: "version < 300 || __opencl_c_device_enqueue ? value & 3 == 3 : value == 0"}]}
      - {name: queue-on-device-preferred-size, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, type: uint, assert: "version < 300 || (value > 0) == (device[CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES] != 0)"}]}
      - {name: queue-on-device-max-size, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, type: uint, assert: "version < 300 || (value > 0) == (device[CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES] != 0)"}]}
      - {name: max-on-device-queues, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_ON_DEVICE_QUEUES, type: uint, assert: "version < 300 || (value > 0) == (device[CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES] != 0)"}]}
      - {name: max-on-device-events, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_ON_DEVICE_EVENTS, type: uint, assert: "version < 300 || (value > 0) == (device[CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES] != 0)"}]}
      - {name: pipe-support, needs: {version: 3.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PIPE_SUPPORT, type: uint, equals: __opencl_c_pipes}]}
      - {name: max-pipe-args, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_MAX_PIPE_ARGS, type: uint, assert: "version < 300 || (value > 0) == device[CL_DEVICE_PIPE_SUPPORT]"}]}
      - {name: pipe-max-active-reservations, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, type: uint, assert: "version < 300 || (value > 0) == device[CL_DEVICE_PIPE_SUPPORT]"}]}
      - {name: pipe-max-packet-size, needs: {version: 2.0}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PIPE_MAX_PACKET_SIZE, type: uint, assert: "version < 300 || (value > 0) == device[CL_DEVICE_PIPE_SUPPORT]"}]}
      # A root device
      - {name: parent-device, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PARENT_DEVICE, type: pointer, equals: 0}]}
      - {name: reference-count, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_REFERENCE_COUNT, type: uint, equals: 1}]}
      - {name: partition-max-sub-devices, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PARTITION_MAX_SUB_DEVICES, type: uint, assert: "value <= device[CL_DEVICE_MAX_COMPUTE_UNITS]"}]}
      - {name: partition-properties, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PARTITION_PROPERTIES, type: pointer, count: any}]}
      - {name: partition-affinity-domain, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PARTITION_AFFINITY_DOMAIN, type: ulong, assert: value < 64}]}
      - {name: partition-type, needs: {version: 1.2}, steps: [clGetDeviceInfo: {param_name: CL_DEVICE_PARTITION_TYPE, type: pointer, count: any, assert: "value.count == 0 || value[0] == 0"}]}

  - name: lists
    kind: steps
    about: The counts of platforms and devices do not depend on how many are asked for.
    rule: {<<: *rule, link: clGetDeviceIDs}
    variants:
      - name: platforms
        steps:
          - clGetPlatformIDs: {num_platforms: count}
          - clGetPlatformIDs: {num_entries: count, platforms: all, num_platforms: again}
          - assert: count >= 1 && again == count
      - name: devices
        steps:
          - clGetDeviceIDs: {device_type: CL_DEVICE_TYPE_ALL, num_devices: count}
          - clGetDeviceIDs: {device_type: CL_DEVICE_TYPE_ALL, num_entries: 1, devices: first, num_devices: again}
          - assert: count >= 1 && again == count
          - clGetDeviceInfo: {device: "first[0]", param_name: CL_DEVICE_PLATFORM, type: pointer, equals: platform}
      - name: default-device
        steps:
          - clGetDeviceIDs: {device_type: CL_DEVICE_TYPE_DEFAULT, num_devices: count}
          - assert: count == 1
      - name: own-type
        steps:
          - clGetDeviceIDs: {device_type: "device[CL_DEVICE_TYPE] & ~CL_DEVICE_TYPE_DEFAULT", num_devices: count}
          - assert: count >= 1

  - name: unknown-extension-function
    kind: steps
    about: A function that no driver has is not given an address.
    needs: {version: 1.2}
    rule: {text: The address of a function that does not exist is NULL., link: clGetExtensionFunctionAddressForPlatform}
    steps:
      - clGetExtensionFunctionAddressForPlatform: {name: address, func_name: clNoSuchFunctionEXT}
      - assert: address == 0
