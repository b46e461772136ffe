# Invalid calls on platforms, devices, contexts and queues.
# A line is one rule, and its call is wrong in one way only. The loader answers for a first argument of NULL, so that has no line.
version: 1
suite: invalid-calls
about: Each entry point refuses each invalid argument with the error that the specification lists.
edition: 2

anchors:
  - &invalid {kind: steps, timeout: 5s, about: The call refuses an invalid argument with the listed error.}
  - &rule {text: A call with an invalid argument is refused with the error that the specification lists for it.}
  - &null-object a NULL object
  - &unknown-name a param_name that does not exist
  - &unknown-flag a flag that does not exist

cases:
  - name: get-platform-info
    <<: *invalid
    rule: {<<: *rule, link: clGetPlatformInfo}
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetPlatformInfo: {param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: get-device-ids
    <<: *invalid
    rule: {<<: *rule, link: clGetDeviceIDs}
    variants:
      - {name: no-type, cause: a device type of 0, steps: [clGetDeviceIDs: {device_type: 0, num_devices: count, expect: [CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND]}]}
      - {name: no-entries, cause: a list for its results with room for 0, profile: quick, steps: [clGetDeviceIDs: {device_type: CL_DEVICE_TYPE_ALL, num_entries: 0, devices: found, expect: CL_INVALID_VALUE}]}
      - {name: no-outputs, cause: NULL as both of its results, steps: [clGetDeviceIDs: {device_type: CL_DEVICE_TYPE_ALL, num_entries: 1, devices: null, num_devices: null, expect: CL_INVALID_VALUE}]}

  - name: get-device-info
    <<: *invalid
    rule: {<<: *rule, link: clGetDeviceInfo}
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetDeviceInfo: {param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: get-device-and-host-timer
    <<: *invalid
    rule: {<<: *rule, link: clGetDeviceAndHostTimer}
    needs: {version: 2.1}
    variants:
      - {name: null-device-time, cause: NULL as a timestamp, steps: [clGetDeviceAndHostTimer: {device_timestamp: null, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}
      - {name: null-host-time, cause: NULL as a timestamp, steps: [clGetDeviceAndHostTimer: {host_timestamp: null, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}

  - name: get-host-timer
    <<: *invalid
    rule: {<<: *rule, link: clGetHostTimer}
    needs: {version: 2.1}
    variants:
      - {name: null-time, cause: NULL as a timestamp, steps: [clGetHostTimer: {host_timestamp: null, expect: [CL_INVALID_VALUE, CL_INVALID_OPERATION]}]}

  - name: create-sub-devices
    <<: *invalid
    rule: {<<: *rule, link: clCreateSubDevices}
    needs: {version: 1.2}
    variants:
      - {name: unknown-scheme, cause: a partition scheme that does not exist, steps: [clCreateSubDevices: {properties: [0x0FFF, 1], expect: CL_INVALID_VALUE}]}
      - {name: unknown-domain, cause: an affinity domain that does not exist, steps: [clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, 2^55], expect: CL_INVALID_VALUE}]}
      - {name: too-many-units, cause: more compute units than the device has, steps: [clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_BY_COUNTS, compute_units+1, 0], expect: [CL_INVALID_DEVICE_PARTITION_COUNT, CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED]}]}
      - {name: short-list, cause: a list that is too short for its results, steps: [require: "compute_units>1 && device[CL_DEVICE_PARTITION_MAX_SUB_DEVICES]>1", clCreateSubDevices: {properties: [CL_DEVICE_PARTITION_EQUALLY, 1], num_devices: 1, out_devices: parts, expect: [CL_INVALID_VALUE, CL_DEVICE_PARTITION_FAILED]}]}

  - name: create-context
    <<: *invalid
    rule: {<<: *rule, link: clCreateContext}
    variants:
      - {name: unknown-property, cause: a property that does not exist, rule: {<<: *rule, link: clCreateContext, since: 1.1}, steps: [clCreateContext: {properties: [CL_CONTEXT_PLATFORM, platform, 0x0FFF, 1], expect: CL_INVALID_PROPERTY}]}
      - {name: repeated-property, cause: a property that is given twice, rule: {<<: *rule, link: clCreateContext, since: 1.1}, steps: [clCreateContext: {properties: [CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform], expect: CL_INVALID_PROPERTY}]}
      - {name: null-devices, cause: an empty list of devices, steps: [clCreateContext: {properties: [CL_CONTEXT_PLATFORM, platform], num_devices: 1, devices: null, expect: CL_INVALID_VALUE}]}
      - {name: no-devices, cause: an empty list of devices, steps: [clCreateContext: {properties: [CL_CONTEXT_PLATFORM, platform], num_devices: 0, devices: [device], expect: CL_INVALID_VALUE}]}
      - {name: null-device, cause: *null-object, steps: [clCreateContext: {properties: [CL_CONTEXT_PLATFORM, platform], devices: [device, null], expect: CL_INVALID_DEVICE}]}
      - {name: data-without-callback, cause: user data without a callback, steps: [host: {name: data, count: 8}, clCreateContext: {user_data: data, expect: CL_INVALID_VALUE}]}

  - name: create-context-from-type
    <<: *invalid
    rule: {<<: *rule, link: clCreateContextFromType}
    variants:
      - {name: unknown-property, cause: a property that does not exist, rule: {<<: *rule, link: clCreateContextFromType, since: 1.1}, steps: [clCreateContextFromType: {device_type: CL_DEVICE_TYPE_ALL, properties: [CL_CONTEXT_PLATFORM, platform, 0x0FFF, 1], expect: CL_INVALID_PROPERTY}]}
      - {name: repeated-property, cause: a property that is given twice, rule: {<<: *rule, link: clCreateContextFromType, since: 1.1}, steps: [clCreateContextFromType: {device_type: CL_DEVICE_TYPE_ALL, properties: [CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform], expect: CL_INVALID_PROPERTY}]}
      - {name: data-without-callback, cause: user data without a callback, steps: [host: {name: data, count: 8}, clCreateContextFromType: {device_type: CL_DEVICE_TYPE_ALL, properties: [CL_CONTEXT_PLATFORM, platform], user_data: data, expect: CL_INVALID_VALUE}]}

  - name: get-context-info
    <<: *invalid
    rule: {<<: *rule, link: clGetContextInfo}
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetContextInfo: {param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: set-context-destructor-callback
    <<: *invalid
    rule: {<<: *rule, link: clSetContextDestructorCallback}
    needs: {version: 3.0}
    variants:
      - {name: null-callback, cause: NULL as a callback, steps: [clSetContextDestructorCallback: {pfn_notify: null, expect: CL_INVALID_VALUE}]}

  - name: create-command-queue
    <<: *invalid
    rule: {<<: *rule, link: clCreateCommandQueue}
    variants:
      - {name: null-device, cause: *null-object, steps: [clCreateCommandQueue: {device: null, expect: CL_INVALID_DEVICE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clCreateCommandQueue: {properties: 2^55, expect: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}]}
      - {name: unsupported-order, cause: an out-of-order queue that the device lacks, steps: [require: "device[CL_DEVICE_QUEUE_PROPERTIES]&CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0", clCreateCommandQueue: {properties: CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, expect: CL_INVALID_QUEUE_PROPERTIES}]}

  - name: create-command-queue-with-properties
    <<: *invalid
    rule: {<<: *rule, link: clCreateCommandQueueWithProperties}
    needs: {version: 2.0}
    variants:
      - {name: null-device, cause: *null-object, steps: [clCreateCommandQueueWithProperties: {device: null, expect: CL_INVALID_DEVICE}]}
      - {name: unknown-property, cause: a property that does not exist, steps: [clCreateCommandQueueWithProperties: {properties: [0x0FFF, 1], expect: CL_INVALID_VALUE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clCreateCommandQueueWithProperties: {properties: [CL_QUEUE_PROPERTIES, 2^55], expect: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}]}
      - {name: on-device-in-order, cause: an in-order queue on the device, steps: [clCreateCommandQueueWithProperties: {properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE], expect: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}]}
      - {name: default-on-host, cause: CL_QUEUE_ON_DEVICE_DEFAULT without CL_QUEUE_ON_DEVICE, steps: [clCreateCommandQueueWithProperties: {properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT], expect: [CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES]}]}
      - {name: unsupported-on-device, cause: an on-device queue that the device lacks, steps: [require: "device[CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES] == 0", clCreateCommandQueueWithProperties: {properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE|CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE], expect: [CL_INVALID_QUEUE_PROPERTIES, CL_INVALID_VALUE]}]}

  - name: get-command-queue-info
    <<: *invalid
    rule: {<<: *rule, link: clGetCommandQueueInfo}
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetCommandQueueInfo: {param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
