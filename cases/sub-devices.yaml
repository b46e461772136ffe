# Two halves of a device stand in for two devices, which few machines have.
version: 1
suite: sub-devices
about: Sub-devices are partitioned as asked, and work like any other device, alone and together.
edition: 2

anchors:
  schemes: &schemes
    clGetDeviceInfo: {param_name: CL_DEVICE_PARTITION_PROPERTIES, type: pointer, count: any, into: schemes}
  units: &units {let: {units: "device[CL_DEVICE_MAX_COMPUTE_UNITS]"}}
  # There are three schemes, and a driver may list some of its own among them.
  equally: &equally
    require: >-
      device[CL_DEVICE_PARTITION_MAX_SUB_DEVICES] >= 2 && units >= 2 && schemes.count > 0 &&
      (schemes[0] == CL_DEVICE_PARTITION_EQUALLY || schemes[1 % schemes.count] == CL_DEVICE_PARTITION_EQUALLY ||
      schemes[2 % schemes.count] == CL_DEVICE_PARTITION_EQUALLY)
  by-counts: &by-counts
    require: >-
      device[CL_DEVICE_PARTITION_MAX_SUB_DEVICES] >= 2 && units >= 2 && schemes.count > 0 &&
      (schemes[0] == CL_DEVICE_PARTITION_BY_COUNTS || schemes[1 % schemes.count] == CL_DEVICE_PARTITION_BY_COUNTS ||
      schemes[2 % schemes.count] == CL_DEVICE_PARTITION_BY_COUNTS)
  halves: &halves
    clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_EQUALLY, units/2], num_devices: 3, out_devices: parts}
  case: &case
    kind: steps
    needs: {version: 1.2}
    timeout: 10s
    rule:
      text: Sub-devices may be used in every way that their parent can.
      link: clCreateSubDevices
    source: |
      kernel void step_on(global uint *a, uint n) { size_t i = get_global_id(0); a[i] = 3 * a[i] + n; }
  data: &data {host: {name: data, type: uint, count: 1024, fill: i}}
  buffer: &buffer
    clCreateBuffer: {name: a, type: uint, context: own, flags: CL_MEM_COPY_HOST_PTR, size: 4096, host_ptr: data}
  program: &program {clCreateProgramWithSource: {name: built, context: own}}
  step-on: &step-on {program: built, kernel: step_on, global: 1024, local: 1}
  # The test's end releases the sub-devices. A driver that frees one while its own threads still use it should fail
  # alone/variant=released, and not whichever test comes next.
  settle: &settle {pause: 50ms}

cases:
  - <<: *case
    name: partition
    about: Each scheme gives as many sub-devices, of as many compute units, as it should, and they know their origin.
    rule:
      text: clCreateSubDevices partitions the device's compute units by the scheme that it is given.
      link: clCreateSubDevices
    before: [*schemes, *units]
    variants:
      - name: equally
        profile: quick
        steps:
          - *equally
          - clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_EQUALLY, units/2], num_devices_ret: promised}
          - assert: promised == units/(units/2)
          - clCreateSubDevices:
              {properties: [CL_DEVICE_PARTITION_EQUALLY, units/2], num_devices: 3, out_devices: parts, num_devices_ret: made}
          - assert: made == promised && parts.count == made && parts[0] != parts[1] && parts[0] != device
          - repeat:
              times: 2
              index: k
              steps:
                - clGetDeviceInfo: {device: "parts[k]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, equals: units/2}
                - clGetDeviceInfo: {device: "parts[k]", param_name: CL_DEVICE_PARENT_DEVICE, type: pointer, equals: device}
                - clGetDeviceInfo: {device: "parts[k]", param_name: CL_DEVICE_PLATFORM, type: pointer, equals: platform}
                - clGetDeviceInfo:
                    {device: "parts[k]", param_name: CL_DEVICE_TYPE, type: ulong,
                     assert: "(value | CL_DEVICE_TYPE_DEFAULT) == (device[CL_DEVICE_TYPE] | CL_DEVICE_TYPE_DEFAULT)"}
          - clGetDeviceInfo: {param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, equals: units}
      - name: with-remainder
        steps:
          - *equally
          - clCreateSubDevices:
              properties: [CL_DEVICE_PARTITION_EQUALLY, units/2+1]
              num_devices: 2
              out_devices: parts
              num_devices_ret: made
              # A driver need not count a single part as a partition.
              expect: [CL_SUCCESS, CL_DEVICE_PARTITION_FAILED]
          - assert: made == 1
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, equals: units/2+1}
      - name: by-counts
        steps:
          - *by-counts
          - clCreateSubDevices:
              {properties: [CL_DEVICE_PARTITION_BY_COUNTS, units-1, 1, 0], num_devices: 2, out_devices: parts, num_devices_ret: made}
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, into: first}
          - clGetDeviceInfo: {device: "parts[1]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, into: second}
          - assert: made == 2 && min(first, second) == 1 && max(first, second) == units-1
      - name: one-count
        steps:
          - *by-counts
          - clCreateSubDevices:
              {properties: [CL_DEVICE_PARTITION_BY_COUNTS, 1, 0], num_devices: 2, out_devices: parts, num_devices_ret: made}
          - assert: made == 1
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, equals: 1}
      - name: by-affinity-domain
        steps:
          - require: device[CL_DEVICE_PARTITION_AFFINITY_DOMAIN] & CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
          - clCreateSubDevices:
              properties: [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE]
              num_devices: units
              out_devices: parts
              expect: [CL_SUCCESS, CL_DEVICE_PARTITION_FAILED]
          - clGetDeviceInfo:
              {device: "parts[0]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, assert: value >= 1 && value + parts.count - 1 <= units}
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_PARTITION_TYPE, type: pointer, count: 3, into: how}
          - assert: >-
              how[0] == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN && how[1] != CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE &&
              how[1] & device[CL_DEVICE_PARTITION_AFFINITY_DOMAIN]
      - name: nested
        steps:
          - *equally
          - clCreateSubDevices:
              properties: [CL_DEVICE_PARTITION_EQUALLY, 2]
              num_devices: units
              out_devices: parts
              expect: [CL_SUCCESS, CL_DEVICE_PARTITION_FAILED]
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_PARTITION_MAX_SUB_DEVICES, type: uint, into: most}
          - require: most >= 2
          - clCreateSubDevices:
              {in_device: "parts[0]", properties: [CL_DEVICE_PARTITION_EQUALLY, 1], num_devices: 2, out_devices: leaves}
          - clGetDeviceInfo: {device: "leaves[1]", param_name: CL_DEVICE_PARENT_DEVICE, type: pointer, equals: "parts[0]"}
          - clGetDeviceInfo: {device: "leaves[1]", param_name: CL_DEVICE_MAX_COMPUTE_UNITS, type: uint, equals: 1}

  - <<: *case
    name: partition-type
    about: A sub-device gives back the properties that made it.
    rule:
      text: CL_DEVICE_PARTITION_TYPE returns the properties argument of clCreateSubDevices.
      link: CL_DEVICE_PARTITION_TYPE
    before: [*schemes, *units]
    variants:
      - name: equally
        steps:
          - *equally
          - *halves
          - clGetDeviceInfo:
              {device: "parts[1]", param_name: CL_DEVICE_PARTITION_TYPE, type: pointer, equals: [CL_DEVICE_PARTITION_EQUALLY, units/2, 0]}
      - name: by-counts
        steps:
          - *by-counts
          - clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0], num_devices: 2, out_devices: parts}
          - clGetDeviceInfo: {device: "parts[1]", param_name: CL_DEVICE_PARTITION_TYPE, type: pointer, count: any, into: how}
          - assert: how.count >= 4 && how[0] == CL_DEVICE_PARTITION_BY_COUNTS && how[1] == 1 && how[2] == 1 && how[3] == 0

  - <<: *case
    name: references
    about: A sub-device counts its references, and a root device does not.
    rule:
      text: Retaining and releasing change a sub-device's reference count, and leave that of a root device as it is.
      link: clRetainDevice
    variants:
      - name: root
        profile: quick
        steps:
          - clRetainDevice: {}
          - &one-reference {clGetDeviceInfo: {param_name: CL_DEVICE_REFERENCE_COUNT, type: uint, equals: 1}}
          - clReleaseDevice: {}
          - *one-reference
      - name: sub-device
        steps:
          - *schemes
          - *units
          - *equally
          - *halves
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_REFERENCE_COUNT, type: uint, into: before}
          - clRetainDevice: {device: "parts[0]"}
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_REFERENCE_COUNT, type: uint, equals: before+1}
          - clReleaseDevice: {device: "parts[0]"}
          - clGetDeviceInfo: {device: "parts[0]", param_name: CL_DEVICE_REFERENCE_COUNT, type: uint, equals: before}

  - <<: *case
    name: alone
    about: A sub-device runs a kernel in a context of its own, also once the application has released it.
    before:
      - *schemes
      - *units
      - *equally
      - *halves
      - clCreateContext: {name: own, devices: ["parts[1]"]}
      - clCreateCommandQueue: {name: second, context: own, device: "parts[1]"}
    variants:
      - name: held
        steps:
          - clGetContextInfo: {context: own, param_name: CL_CONTEXT_DEVICES, type: pointer, equals: "parts[1]"}
          - clGetCommandQueueInfo: {queue: second, param_name: CL_QUEUE_DEVICE, type: pointer, equals: "parts[1]"}
      - {name: released, steps: [clReleaseDevice: {device: "parts[0]"}, clReleaseDevice: {device: "parts[1]"}]}
    after:
      - *data
      - *buffer
      - *program
      - clBuildProgram: {program: built}
      # A `launch` would pass the released handle to a query.
      - clCreateKernel: {name: k, program: built, kernel_name: step_on}
      - clSetKernelArg: {kernel: k, arg_index: 0, arg_value: a}
      - clSetKernelArg: {kernel: k, arg_index: 1, arg_value: {uint: 1}}
      - clEnqueueNDRangeKernel: {queue: second, kernel: k, global_work_size: 1024, local_work_size: 1}
      - check: {buffer: a, queue: second, equals: 3*i+1}
      - *settle

  - <<: *case
    name: shared
    about: Two sub-devices in one context share its programs, buffers and events.
    before:
      - *schemes
      - *units
      - *equally
      - *halves
      - clCreateContext: {name: own, devices: ["parts[0]", "parts[1]"]}
      - clCreateCommandQueue: {name: first, context: own, device: "parts[0]"}
      - clCreateCommandQueue: {name: second, context: own, device: "parts[1]"}
      - *data
      - *buffer
    variants:
      - name: devices
        profile: full
        steps:
          - clGetContextInfo: {context: own, param_name: CL_CONTEXT_NUM_DEVICES, type: uint, equals: 2}
          - clGetContextInfo: {context: own, param_name: CL_CONTEXT_DEVICES, type: pointer, count: 2, contains: "parts[1]"}
      - name: program-devices
        profile: full
        steps:
          - *program
          - clGetProgramInfo: {program: built, param_name: CL_PROGRAM_NUM_DEVICES, type: uint, equals: 2}
          - clGetProgramInfo: {program: built, param_name: CL_PROGRAM_DEVICES, type: pointer, count: 2, contains: "parts[1]"}
      - name: in-turn
        steps:
          - *program
          - clBuildProgram: {program: built}
          - launch: {<<: *step-on, args: [a, uint: 1], queue: first, event: one}
          - launch: {<<: *step-on, args: [a, uint: 2], queue: second, wait: one, event: two}
          - launch: {<<: *step-on, args: [a, uint: 3], queue: first, wait: two, event: three}
          - check: {buffer: a, queue: second, wait: three, equals: 27*i+18}
      - name: at-once
        steps:
          - *program
          - clBuildProgram: {program: built}
          - clCreateBuffer: {name: b, type: uint, context: own, flags: CL_MEM_COPY_HOST_PTR, size: 4096, host_ptr: data}
          - repeat:
              times: 8
              steps:
                - launch: {<<: *step-on, args: [a, uint: 0], queue: first}
                - launch: {<<: *step-on, args: [b, uint: 2], queue: second}
          - check: {buffer: a, queue: first, equals: 3^8*i}
          - check: {buffer: b, queue: second, equals: 3^8*(i+1)-1}
      - name: built-for-one
        steps:
          - *program
          - clBuildProgram: {program: built, device_list: ["parts[1]"]}
          - clGetProgramBuildInfo:
              {program: built, device: "parts[1]", param_name: CL_PROGRAM_BUILD_STATUS, type: int, equals: CL_BUILD_SUCCESS}
          - launch: {<<: *step-on, args: [a, uint: 1], queue: second}
          - check: {buffer: a, queue: second, equals: 3*i+1}
      - name: linked
        profile: full
        steps:
          - require: device[CL_DEVICE_LINKER_AVAILABLE]
          - clCreateProgramWithSource: {name: object, context: own}
          - clCompileProgram: {program: object}
          - clLinkProgram: {name: built, context: own, device_list: null, input_programs: [object]}
          - launch: {<<: *step-on, args: [a, uint: 1], queue: first, event: one}
          - launch: {<<: *step-on, args: [a, uint: 2], queue: second, wait: one}
          - check: {buffer: a, queue: second, equals: 9*i+5}
      - name: migrated
        steps:
          - write: {buffer: a, queue: first, fill: 5*i, event: written}
          - flush: {queue: first}
          - clEnqueueMigrateMemObjects: {queue: second, mem_objects: [a], wait: written}
          - check: {buffer: a, queue: second, equals: 5*i}
          - write: {buffer: a, queue: second, fill: 7*i}
          - clEnqueueMigrateMemObjects: {queue: second, mem_objects: [a], flags: CL_MIGRATE_MEM_OBJECT_HOST, event: moved}
          - flush: {queue: second}
          - check: {buffer: a, queue: first, wait: moved, equals: 7*i}
      - name: migrated-without-content
        steps:
          - clEnqueueMigrateMemObjects: {queue: second, mem_objects: [a], flags: CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}
          - write: {buffer: a, queue: second, fill: 5*i, event: written}
          - check: {buffer: a, queue: first, wait: written, equals: 5*i}
    after: [*settle]

  - <<: *case
    name: with-parent
    about: A device and one of its sub-devices work together in one context.
    steps:
      - *schemes
      - *units
      - *equally
      - *halves
      - clCreateContext: {name: own, devices: [device, "parts[0]"]}
      - clCreateCommandQueue: {name: whole, context: own}
      - clCreateCommandQueue: {name: first, context: own, device: "parts[0]"}
      - *data
      - *buffer
      - *program
      - clBuildProgram: {program: built}
      - launch: {<<: *step-on, args: [a, uint: 1], queue: whole, event: one}
      - launch: {<<: *step-on, args: [a, uint: 2], queue: first, wait: one, event: two}
      - check: {buffer: a, queue: whole, wait: two, equals: 9*i+5}
      - *settle
