# Invalid calls that create images and samplers. The limits of their sizes are in images/limits.yaml.
# A line is one rule, and its call is wrong in one way only. The loader answers for a first argument of NULL, so that has no line.
version: 1
suite: invalid-calls
edition: 2

anchors:
  - &invalid {kind: steps, timeout: 5s, about: The call refuses an invalid argument with the listed error.}
  - &rule {text: A call with an invalid argument is refused with the error that the specification lists for it.}
  - &buffer-for-image a buffer in place of an image
  - &unknown-name a param_name that does not exist
  - &unknown-flag a flag that does not exist
  - &format [CL_RGBA, CL_UNSIGNED_INT8]
  - &plane [CL_MEM_OBJECT_IMAGE2D, 4, 4]
  - &data [host: {name: data, count: 4096, fill: i}]
  - &view {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 16, buffer: a}

cases:
  - name: create-image
    <<: *invalid
    rule: {<<: *rule, link: clCreateImage}
    needs: {version: 1.2, features: images}
    before: *data
    variants:
      - {name: null-format, cause: NULL as an image's format, steps: [clCreateImage: {image_desc: *plane, image_format: null, expect: CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}]}
      - {name: unknown-order, cause: an invalid image format, steps: [clCreateImage: {image_desc: *plane, image_format: [0x0FFF, CL_UNSIGNED_INT8], expect: CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}]}
      - {name: null-host-pointer, cause: "flags that need a host pointer, with NULL", steps: [clCreateImage: {image_format: *format, image_desc: *plane, flags: CL_MEM_USE_HOST_PTR, expect: CL_INVALID_HOST_PTR}]}
      - {name: needless-host-pointer, cause: a host pointer that the flags do not ask for, steps: [clCreateImage: {image_format: *format, image_desc: *plane, host_ptr: data, expect: CL_INVALID_HOST_PTR}]}
      - {name: clashing-flags, cause: memory flags that exclude each other, steps: [clCreateImage: {image_format: *format, image_desc: *plane, flags: CL_MEM_READ_ONLY|CL_MEM_WRITE_ONLY, expect: CL_INVALID_VALUE}]}
      - {name: unknown-channel-type, cause: an invalid image format, steps: [clCreateImage: {image_desc: *plane, image_format: [CL_RGBA, 0x0FFF], expect: CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}]}
      - {name: packed-type-in-rgba, cause: an invalid image format, steps: [clCreateImage: {image_desc: *plane, image_format: [CL_RGBA, CL_UNORM_SHORT_565], expect: [CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED]}]}
      - {name: null-descriptor, cause: NULL as an image's descriptor, steps: [clCreateImage: {image_format: *format, image_desc: null, expect: CL_INVALID_IMAGE_DESCRIPTOR}]}
      - {name: buffer-type, cause: an image type that does not exist, steps: [clCreateImage: {image_format: *format, image_desc: [CL_MEM_OBJECT_BUFFER, 4, 4], expect: CL_INVALID_IMAGE_DESCRIPTOR}]}
      - {name: pitch-without-data, cause: an invalid pitch in an image's descriptor, steps: [clCreateImage: {image_format: *format, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 4, image_height: 4, image_row_pitch: 16}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: short-row-pitch, cause: an invalid pitch in an image's descriptor, steps: [clCreateImage: {image_format: *format, flags: CL_MEM_COPY_HOST_PTR, host_ptr: data, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 4, image_height: 4, image_row_pitch: 12}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: ragged-row-pitch, cause: an invalid pitch in an image's descriptor, steps: [clCreateImage: {image_format: *format, flags: CL_MEM_COPY_HOST_PTR, host_ptr: data, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 4, image_height: 4, image_row_pitch: 18}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: short-slice-pitch, cause: an invalid pitch in an image's descriptor, steps: [clCreateImage: {image_format: *format, flags: CL_MEM_COPY_HOST_PTR, host_ptr: data, image_desc: {image_type: CL_MEM_OBJECT_IMAGE3D, image_width: 4, image_height: 4, image_depth: 2, image_row_pitch: 16, image_slice_pitch: 48}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: mip-levels, cause: an image with mip levels or samples, steps: [require: "!cl_khr_mipmap_image", clCreateImage: {image_format: *format, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 4, image_height: 4, num_mip_levels: 2}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: samples, cause: an image with mip levels or samples, steps: [clCreateImage: {image_format: *format, image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 4, image_height: 4, num_samples: 2}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE]}]}
      - {name: null-buffer, cause: a buffer image without a buffer, steps: [clCreateImage: {image_format: *format, image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 16}, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_MEM_OBJECT]}]}
      - {name: short-buffer, cause: an image that is larger than its buffer, steps: [buffer: {name: a, count: 60}, clCreateImage: {image_format: *format, image_desc: *view, expect: [CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE, CL_INVALID_MEM_OBJECT]}]}
      - {name: wider-access, cause: an image with more access than its buffer, steps: [buffer: {name: a, count: 64, flags: CL_MEM_READ_ONLY}, clCreateImage: {image_format: *format, flags: CL_MEM_READ_WRITE, image_desc: *view, expect: CL_INVALID_VALUE}]}
      - {name: wider-host-access, cause: an image with more access than its buffer, steps: [buffer: {name: a, count: 64, flags: CL_MEM_HOST_NO_ACCESS}, clCreateImage: {image_format: *format, flags: CL_MEM_HOST_READ_ONLY, image_desc: *view, expect: CL_INVALID_VALUE}]}
      - {name: own-memory-and-buffer, cause: a buffer image that asks for host memory, steps: [buffer: {name: a, count: 64}, clCreateImage: {image_format: *format, flags: CL_MEM_ALLOC_HOST_PTR, image_desc: *view, expect: CL_INVALID_VALUE}]}

  - name: create-image-with-properties
    <<: *invalid
    rule: {<<: *rule, link: clCreateImageWithProperties}
    needs: {version: 3.0, features: images}
    before: *data
    variants:
      - {name: unknown-property, cause: a property that does not exist, steps: [clCreateImageWithProperties: {image_format: *format, image_desc: *plane, properties: [0x0FFF, 1], expect: CL_INVALID_PROPERTY}]}
      - {name: null-host-pointer, cause: "flags that need a host pointer, with NULL", steps: [clCreateImageWithProperties: {image_format: *format, image_desc: *plane, flags: CL_MEM_USE_HOST_PTR, expect: CL_INVALID_HOST_PTR}]}

  - name: create-image-2d
    <<: *invalid
    rule: {<<: *rule, link: clCreateImage2D}
    needs: {before: 1.2, features: images}
    variants:
      - {name: no-width, cause: an image with a width of 0, steps: [clCreateImage2D: {image_format: *format, image_height: 4, image_width: 0, expect: CL_INVALID_IMAGE_SIZE}]}
      - {name: null-host-pointer, cause: "flags that need a host pointer, with NULL", steps: [clCreateImage2D: {image_format: *format, image_width: 4, image_height: 4, flags: CL_MEM_USE_HOST_PTR, expect: CL_INVALID_HOST_PTR}]}

  - name: create-image-3d
    <<: *invalid
    rule: {<<: *rule, link: clCreateImage3D}
    needs: {before: 1.2, features: images}
    variants:
      - {name: one-slice, cause: a 3D image of one slice, steps: [clCreateImage3D: {image_format: *format, image_width: 4, image_height: 4, image_depth: 1, expect: CL_INVALID_IMAGE_SIZE}]}
      - {name: null-host-pointer, cause: "flags that need a host pointer, with NULL", steps: [clCreateImage3D: {image_format: *format, image_width: 4, image_height: 4, image_depth: 2, flags: CL_MEM_USE_HOST_PTR, expect: CL_INVALID_HOST_PTR}]}

  - name: get-supported-image-formats
    <<: *invalid
    rule: {<<: *rule, link: clGetSupportedImageFormats}
    needs: {features: images}
    before: *data
    variants:
      - {name: unknown-type, cause: an image type that does not exist, steps: [clGetSupportedImageFormats: {flags: CL_MEM_READ_ONLY, image_type: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clGetSupportedImageFormats: {image_type: CL_MEM_OBJECT_IMAGE2D, flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: no-entries, cause: a list for its results with room for 0, steps: [clGetSupportedImageFormats: {flags: CL_MEM_READ_ONLY, image_type: CL_MEM_OBJECT_IMAGE2D, num_entries: 0, image_formats: data, expect: CL_INVALID_VALUE}]}

  - name: get-image-info
    <<: *invalid
    rule: {<<: *rule, link: clGetImageInfo}
    needs: {version: 1.2, features: images}
    before: [clCreateImage: {name: one, image_format: *format, image_desc: *plane}]
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetImageInfo: {image: one, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: buffer, cause: *buffer-for-image, steps: [buffer: {name: a, count: 64}, clGetImageInfo: {image: a, param_name: CL_IMAGE_WIDTH, expect: CL_INVALID_MEM_OBJECT}]}

  - name: create-sampler
    <<: *invalid
    rule: {<<: *rule, link: clCreateSampler}
    needs: {features: images}
    variants:
      - {name: unknown-addressing, cause: a sampler mode that does not exist, steps: [clCreateSampler: {normalized_coords: CL_TRUE, filter_mode: CL_FILTER_NEAREST, addressing_mode: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: unknown-filter, cause: a sampler mode that does not exist, steps: [clCreateSampler: {normalized_coords: CL_TRUE, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: create-sampler-with-properties
    <<: *invalid
    rule: {<<: *rule, link: clCreateSamplerWithProperties}
    needs: {version: 2.0, features: images}
    variants:
      - {name: unknown-property, cause: a property that does not exist, steps: [clCreateSamplerWithProperties: {sampler_properties: [0x0FFF, 1], expect: CL_INVALID_VALUE}]}
      - {name: unknown-filter, cause: a sampler mode that does not exist, steps: [clCreateSamplerWithProperties: {sampler_properties: [CL_SAMPLER_FILTER_MODE, 0x0FFF], expect: CL_INVALID_VALUE}]}
      - {name: repeated-property, cause: a property that is given twice, steps: [clCreateSamplerWithProperties: {sampler_properties: [CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR], expect: CL_INVALID_VALUE}]}

  - name: get-sampler-info
    <<: *invalid
    rule: {<<: *rule, link: clGetSamplerInfo}
    needs: {features: images}
    before: [clCreateSampler: {name: sampler, addressing_mode: CL_ADDRESS_CLAMP, filter_mode: CL_FILTER_NEAREST}]
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetSamplerInfo: {sampler: sampler, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
