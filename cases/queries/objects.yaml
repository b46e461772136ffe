# The answers of contexts, queues, memory objects and samplers.
# Each query also checks its size, a buffer that is one byte short, and that nothing is written past the answer.
version: 1
suite: queries
edition: 2

anchors:
  - &rule {text: A query gives an answer of the type and meaning that its table states.}
  - &image {flags: CL_MEM_READ_ONLY, image_format: [CL_RGBA, CL_UNSIGNED_INT16]}
  - &images
    - host: {name: pixels, count: 4096, fill: i}
    - clCreateBuffer: {name: store, size: 4096}
    - clCreateImage: {<<: *image, name: line, image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D, image_width: 5}}
    - clCreateImage: {<<: *image, name: lines, image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_ARRAY, image_width: 5, image_array_size: 7}}
    - clCreateImage: {<<: *image, name: view, image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 5, buffer: store}}
    - clCreateImage: {<<: *image, name: plane, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 5, image_height: 3}}
    - clCreateImage: {<<: *image, name: planes, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D_ARRAY, image_width: 5, image_height: 3, image_array_size: 7}}
    - clCreateImage: {<<: *image, name: volume, image_desc: {image_type: CL_MEM_OBJECT_IMAGE3D, image_width: 5, image_height: 3, image_depth: 2}}
    - clCreateImage: {<<: *image, name: lent, flags: CL_MEM_USE_HOST_PTR, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 5, image_height: 3, image_row_pitch: 64}, host_ptr: pixels}

cases:
  - name: context
    kind: steps
    about: A context tells what it was created with.
    rule: {<<: *rule, link: clGetContextInfo}
    before:
      - clCreateContext: {name: own, properties: [CL_CONTEXT_PLATFORM, platform]}
    variants:
      - {name: reference-count, steps: [clGetContextInfo: {context: own, param_name: CL_CONTEXT_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: num-devices, needs: {version: 1.1}, steps: [clGetContextInfo: {context: own, param_name: CL_CONTEXT_NUM_DEVICES, type: uint, equals: 1}]}
      - {name: devices, steps: [clGetContextInfo: {context: own, param_name: CL_CONTEXT_DEVICES, type: pointer, equals: device}]}
      - {name: properties, steps: [clGetContextInfo: {context: own, param_name: CL_CONTEXT_PROPERTIES, type: pointer, equals: [CL_CONTEXT_PLATFORM, platform, 0]}]}

  - name: context-from-type
    kind: steps
    about: A context of the device's own type holds the device.
    rule: {<<: *rule, link: clCreateContextFromType}
    steps:
      - clCreateContextFromType: {name: own, properties: [CL_CONTEXT_PLATFORM, platform], device_type: "device[CL_DEVICE_TYPE] & ~CL_DEVICE_TYPE_DEFAULT"}
      - clGetContextInfo: {context: own, param_name: CL_CONTEXT_DEVICES, type: pointer, contains: device}

  - name: queue
    kind: steps
    about: A queue from clCreateCommandQueue tells what it was created with.
    rule: {<<: *rule, link: clGetCommandQueueInfo}
    before:
      - clCreateCommandQueue: {name: timed, properties: CL_QUEUE_PROFILING_ENABLE}
      - clCreateCommandQueue: {name: plain}
    variants:
      - {name: context, profile: quick, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_CONTEXT, type: pointer, equals: context}]}
      - {name: device, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_DEVICE, type: pointer, equals: device}]}
      - {name: reference-count, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: properties, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_PROPERTIES, type: ulong, equals: CL_QUEUE_PROFILING_ENABLE}]}
      - {name: properties-none, steps: [clGetCommandQueueInfo: {queue: plain, param_name: CL_QUEUE_PROPERTIES, type: ulong, equals: 0}]}
      - {name: properties-array, needs: {version: 3.0}, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_PROPERTIES_ARRAY, type: ulong, count: 0}]}
      - {name: device-default, needs: {version: 3.0}, steps: [require: "!__opencl_c_device_enqueue", clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_DEVICE_DEFAULT, type: pointer, equals: 0}]}
      - {name: size, needs: {version: 2.0}, steps: [clGetCommandQueueInfo: {queue: plain, param_name: CL_QUEUE_SIZE, expect: CL_INVALID_COMMAND_QUEUE}], rule: {<<: *rule, link: clGetCommandQueueInfo, since: 2.1}}

  - name: queue-with-properties
    kind: steps
    about: A queue gives back the list of properties that it was created with.
    rule: {<<: *rule, link: clGetCommandQueueInfo}
    needs: {version: 2.0}
    before:
      - clCreateCommandQueueWithProperties: {name: timed, properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE]}
      - clCreateCommandQueueWithProperties: {name: plain}
      - clCreateCommandQueueWithProperties: {name: empty, properties: []}
    variants:
      - {name: properties, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_PROPERTIES, type: ulong, equals: CL_QUEUE_PROFILING_ENABLE}]}
      - {name: properties-none, steps: [clGetCommandQueueInfo: {queue: plain, param_name: CL_QUEUE_PROPERTIES, type: ulong, equals: 0}]}
      - {name: properties-array, needs: {version: 3.0}, steps: [clGetCommandQueueInfo: {queue: timed, param_name: CL_QUEUE_PROPERTIES_ARRAY, type: ulong, equals: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0]}]}
      - {name: properties-array-none, needs: {version: 3.0}, steps: [clGetCommandQueueInfo: {queue: plain, param_name: CL_QUEUE_PROPERTIES_ARRAY, type: ulong, count: 0}]}
      - {name: properties-array-empty, needs: {version: 3.0}, steps: [clGetCommandQueueInfo: {queue: empty, param_name: CL_QUEUE_PROPERTIES_ARRAY, type: ulong, equals: 0}]}

  - name: buffer
    kind: steps
    about: A buffer tells what it was created with.
    rule: {<<: *rule, link: clGetMemObjectInfo}
    before:
      - host: {name: data, count: 3*align+5, fill: i}
      - clCreateBuffer: {name: whole, flags: CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR, size: 3*align+5, host_ptr: data}
      - clCreateBuffer: {name: copied, flags: CL_MEM_WRITE_ONLY|CL_MEM_COPY_HOST_PTR, size: 8, host_ptr: data}
    variants:
      - {name: type, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_BUFFER}]}
      - {name: flags, profile: quick, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_FLAGS, type: ulong, equals: CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR}]}
      - {name: flags-copied, steps: [clGetMemObjectInfo: {memobj: copied, param_name: CL_MEM_FLAGS, type: ulong, equals: CL_MEM_WRITE_ONLY|CL_MEM_COPY_HOST_PTR}]}
      - {name: size, profile: quick, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_SIZE, type: size_t, equals: 3*align+5}]}
      - {name: host-ptr, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_HOST_PTR, type: pointer, equals: data}]}
      - {name: host-ptr-copied, needs: {version: 1.2}, steps: [clGetMemObjectInfo: {memobj: copied, param_name: CL_MEM_HOST_PTR, type: pointer, equals: 0}]}
      - {name: map-count, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_MAP_COUNT, type: uint, equals: 0}]}
      - {name: reference-count, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: context, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_CONTEXT, type: pointer, equals: context}]}
      - {name: associated-memobject, needs: {version: 1.1}, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_ASSOCIATED_MEMOBJECT, type: pointer, equals: 0}]}
      - {name: offset, needs: {version: 1.1}, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_OFFSET, type: size_t, equals: 0}]}
      - {name: uses-svm-pointer, needs: {version: 2.0}, steps: [require: "device[CL_DEVICE_SVM_CAPABILITIES]&CL_DEVICE_SVM_FINE_GRAIN_SYSTEM==0", clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_USES_SVM_POINTER, type: uint, equals: CL_FALSE}]}
      - {name: properties, needs: {version: 3.0}, steps: [clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_PROPERTIES, type: ulong, count: 0}]}
      - name: properties-empty
        needs: {version: 3.0}
        steps:
          - clCreateBufferWithProperties: {name: listed, properties: [], size: 8}
          - clGetMemObjectInfo: {memobj: listed, param_name: CL_MEM_PROPERTIES, type: ulong, equals: 0}
      - name: map-count-mapped
        rule: {type: robustness, text: "The map count, which is there for debugging, counts the open mappings."}
        steps:
          - clEnqueueMapBuffer: {name: one, buffer: whole, map_flags: CL_MAP_READ, size: 8}
          - clEnqueueMapBuffer: {name: two, buffer: whole, map_flags: CL_MAP_READ, offset: 8, size: 8}
          - clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_MAP_COUNT, type: uint, equals: 2}
          - clEnqueueUnmapMemObject: {memobj: whole, mapped_ptr: one}
          - clEnqueueUnmapMemObject: {memobj: whole, mapped_ptr: two}
          - clFinish: {}
          - clGetMemObjectInfo: {memobj: whole, param_name: CL_MEM_MAP_COUNT, type: uint, equals: 0}

  - name: sub-buffer
    kind: steps
    about: A sub-buffer tells its parent, its place there, and what it inherits.
    rule: {<<: *rule, link: clGetMemObjectInfo}
    needs: {version: 1.1}
    before:
      - host: {name: data, count: 3*align+5, fill: i}
      - clCreateBuffer: {name: whole, flags: CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR, size: 3*align+5, host_ptr: data}
      - clCreateSubBuffer: {name: part, buffer: whole, buffer_create_info: [2*align, 7]}
    variants:
      - {name: type, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_BUFFER}]}
      - {name: flags, needs: {version: 1.2}, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_FLAGS, type: ulong, equals: CL_MEM_READ_ONLY|CL_MEM_USE_HOST_PTR}]}
      - {name: size, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_SIZE, type: size_t, equals: 7}]}
      - {name: host-ptr, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_HOST_PTR, type: pointer, equals: data+2*align}]}
      - {name: context, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_CONTEXT, type: pointer, equals: context}]}
      - {name: associated-memobject, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_ASSOCIATED_MEMOBJECT, type: pointer, equals: whole}]}
      - {name: offset, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_OFFSET, type: size_t, equals: 2*align}]}
      - {name: properties, needs: {version: 3.0}, steps: [clGetMemObjectInfo: {memobj: part, param_name: CL_MEM_PROPERTIES, type: ulong, count: 0}]}

  - name: image
    kind: steps
    about: An image of each type tells its format and its extent, with 0 for the dimensions that it lacks.
    rule: {<<: *rule, link: clGetImageInfo}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: format, profile: quick, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_FORMAT, type: uint, equals: [CL_RGBA, CL_UNSIGNED_INT16]}]}
      - {name: element-size, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_ELEMENT_SIZE, type: size_t, equals: 8}]}
      - {name: row-pitch, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_ROW_PITCH, type: size_t, assert: value >= 40 && value % 8 == 0}]}
      - {name: row-pitch-host, steps: [clGetImageInfo: {image: lent, param_name: CL_IMAGE_ROW_PITCH, type: size_t, equals: 64}]}
      - {name: slice-pitch, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_SLICE_PITCH, type: size_t, equals: 0}]}
      - {name: slice-pitch-3d, steps: [clGetImageInfo: {image: volume, param_name: CL_IMAGE_SLICE_PITCH, type: size_t, assert: value >= 120}]}
      - {name: slice-pitch-1d-array, steps: [clGetImageInfo: {image: lines, param_name: CL_IMAGE_SLICE_PITCH, type: size_t, assert: value >= 40}]}
      - {name: slice-pitch-2d-array, steps: [clGetImageInfo: {image: planes, param_name: CL_IMAGE_SLICE_PITCH, type: size_t, assert: value >= 120}]}
      - {name: width, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_WIDTH, type: size_t, equals: 5}]}
      - {name: width-1d-buffer, steps: [clGetImageInfo: {image: view, param_name: CL_IMAGE_WIDTH, type: size_t, equals: 5}]}
      - {name: height, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_HEIGHT, type: size_t, equals: 3}]}
      - {name: height-1d, steps: [clGetImageInfo: {image: line, param_name: CL_IMAGE_HEIGHT, type: size_t, equals: 0}]}
      - {name: height-1d-array, steps: [clGetImageInfo: {image: lines, param_name: CL_IMAGE_HEIGHT, type: size_t, equals: 0}]}
      - {name: height-1d-buffer, steps: [clGetImageInfo: {image: view, param_name: CL_IMAGE_HEIGHT, type: size_t, equals: 0}]}
      - {name: depth, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_DEPTH, type: size_t, equals: 0}]}
      - {name: depth-3d, steps: [clGetImageInfo: {image: volume, param_name: CL_IMAGE_DEPTH, type: size_t, equals: 2}]}
      - {name: depth-2d-array, steps: [clGetImageInfo: {image: planes, param_name: CL_IMAGE_DEPTH, type: size_t, equals: 0}]}
      - {name: array-size, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_ARRAY_SIZE, type: size_t, equals: 0}]}
      - {name: array-size-1d-array, steps: [clGetImageInfo: {image: lines, param_name: CL_IMAGE_ARRAY_SIZE, type: size_t, equals: 7}]}
      - {name: array-size-2d-array, steps: [clGetImageInfo: {image: planes, param_name: CL_IMAGE_ARRAY_SIZE, type: size_t, equals: 7}]}
      - {name: array-size-3d, steps: [clGetImageInfo: {image: volume, param_name: CL_IMAGE_ARRAY_SIZE, type: size_t, equals: 0}]}
      - {name: buffer, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_BUFFER, type: pointer, equals: 0}]}
      - {name: buffer-1d-buffer, steps: [clGetImageInfo: {image: view, param_name: CL_IMAGE_BUFFER, type: pointer, equals: store}]}
      - {name: num-mip-levels, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_NUM_MIP_LEVELS, type: uint, equals: 0}]}
      - {name: num-samples, steps: [clGetImageInfo: {image: plane, param_name: CL_IMAGE_NUM_SAMPLES, type: uint, equals: 0}]}

  - name: image-as-memory
    kind: steps
    about: An image answers the queries of every memory object.
    rule: {<<: *rule, link: clGetMemObjectInfo}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: type, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE2D}]}
      - {name: type-1d, steps: [clGetMemObjectInfo: {memobj: line, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE1D}]}
      - {name: type-1d-array, steps: [clGetMemObjectInfo: {memobj: lines, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE1D_ARRAY}]}
      - {name: type-1d-buffer, steps: [clGetMemObjectInfo: {memobj: view, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE1D_BUFFER}]}
      - {name: type-2d-array, steps: [clGetMemObjectInfo: {memobj: planes, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE2D_ARRAY}]}
      - {name: type-3d, steps: [clGetMemObjectInfo: {memobj: volume, param_name: CL_MEM_TYPE, type: uint, equals: CL_MEM_OBJECT_IMAGE3D}]}
      - {name: flags, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_FLAGS, type: ulong, equals: CL_MEM_READ_ONLY}]}
      - {name: size, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_SIZE, type: size_t, assert: value >= 120}]}
      - {name: host-ptr, steps: [clGetMemObjectInfo: {memobj: lent, param_name: CL_MEM_HOST_PTR, type: pointer, equals: pixels}]}
      - {name: context, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_CONTEXT, type: pointer, equals: context}]}
      - {name: offset, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_OFFSET, type: size_t, equals: 0}]}
      - {name: associated-memobject, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_ASSOCIATED_MEMOBJECT, type: pointer, equals: 0}]}
      - {name: associated-memobject-1d-buffer, needs: {features: images, version: 2.0}, steps: [clGetMemObjectInfo: {memobj: view, param_name: CL_MEM_ASSOCIATED_MEMOBJECT, type: pointer, equals: store}]}
      - {name: properties, needs: {features: images, version: 3.0}, steps: [clGetMemObjectInfo: {memobj: plane, param_name: CL_MEM_PROPERTIES, type: ulong, count: 0}]}

  - name: sampler
    kind: steps
    about: A sampler from clCreateSampler tells what it was created with.
    rule: {<<: *rule, link: clGetSamplerInfo}
    needs: {features: images}
    before:
      - clCreateSampler: {name: sampler, normalized_coords: CL_TRUE, addressing_mode: CL_ADDRESS_REPEAT, filter_mode: CL_FILTER_LINEAR}
    variants:
      - {name: reference-count, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_REFERENCE_COUNT, type: uint, assert: value >= 1}]}
      - {name: context, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_CONTEXT, type: pointer, equals: context}]}
      - {name: normalized-coords, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_NORMALIZED_COORDS, type: uint, equals: CL_TRUE}]}
      - {name: addressing-mode, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_ADDRESSING_MODE, type: uint, equals: CL_ADDRESS_REPEAT}]}
      - {name: filter-mode, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_FILTER_MODE, type: uint, equals: CL_FILTER_LINEAR}]}
      - {name: properties, needs: {features: images, version: 3.0}, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_PROPERTIES, type: ulong, count: 0}]}

  - name: sampler-with-properties
    kind: steps
    about: A sampler gives back its list of properties, and has the stated defaults for the others.
    rule: {<<: *rule, link: clGetSamplerInfo}
    needs: {features: images, version: 2.0}
    before:
      - clCreateSamplerWithProperties: {name: sampler, sampler_properties: [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE]}
      - clCreateSamplerWithProperties: {name: plain, sampler_properties: []}
    variants:
      - {name: normalized-coords, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_NORMALIZED_COORDS, type: uint, equals: CL_FALSE}]}
      - {name: normalized-coords-default, steps: [clGetSamplerInfo: {sampler: plain, param_name: CL_SAMPLER_NORMALIZED_COORDS, type: uint, equals: CL_TRUE}]}
      - {name: addressing-mode, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_ADDRESSING_MODE, type: uint, equals: CL_ADDRESS_CLAMP}]}
      - {name: filter-mode, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_FILTER_MODE, type: uint, equals: CL_FILTER_LINEAR}]}
      - {name: filter-mode-default, steps: [clGetSamplerInfo: {sampler: plain, param_name: CL_SAMPLER_FILTER_MODE, type: uint, equals: CL_FILTER_NEAREST}]}
      - {name: properties, needs: {features: images, version: 3.0}, steps: [clGetSamplerInfo: {sampler: sampler, param_name: CL_SAMPLER_PROPERTIES, type: ulong, equals: [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0]}]}
      - {name: properties-empty, needs: {features: images, version: 3.0}, steps: [clGetSamplerInfo: {sampler: plain, param_name: CL_SAMPLER_PROPERTIES, type: ulong, equals: 0}]}
