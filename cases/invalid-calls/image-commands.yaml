# Invalid commands on images, which have 4 x 4 pixels of 4 bytes.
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
  - &null-origin NULL as an image's origin or region
  - &past-image a region that ends past the image
  - &wrapped-origin an image region whose origin plus size wraps
  - &empty-region an image region with a side of 0
  - &extra-dimension a region in a dimension that the image lacks
  - &buffer-for-image a buffer in place of an image
  - &image-for-buffer an image in place of a buffer
  - &host-access an access that the image's flags forbid the host
  - &past-buffer a copy between an image and a buffer that ends past the buffer
  - &unknown-flag a flag that does not exist
  - &format [CL_RGBA, CL_UNSIGNED_INT8]
  - &plane [CL_MEM_OBJECT_IMAGE2D, 4, 4]
  - &filled {flags: CL_MEM_COPY_HOST_PTR, image_format: *format, image_desc: *plane, host_ptr: data}
  - &images
    - host: {name: data, count: 4096, fill: i}
    - buffer: {name: a, count: 64, fill: i}
    - clCreateImage: {<<: *filled, name: one}
    - clCreateImage: {<<: *filled, name: two}
  - &other-image {clCreateImage: {<<: *filled, name: alien, context: other}}
  - &other-buffer {clCreateBuffer: {name: alien, context: other, size: 64}}
  - &closed {clCreateImage: {<<: *filled, name: closed, flags: CL_MEM_COPY_HOST_PTR|CL_MEM_HOST_NO_ACCESS}}
  - &view {clCreateImage: {name: view, image_format: *format, image_desc: {image_type: CL_MEM_OBJECT_IMAGE1D_BUFFER, image_width: 16, buffer: a}}}
  - &event {write: {buffer: a, fill: i, event: ready}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}

cases:
  - name: read-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueReadImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueReadImage: {region: [2, 2], ptr: data, image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueReadImage: {region: [2, 2], ptr: data, image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: buffer, cause: *buffer-for-image, steps: [clEnqueueReadImage: {region: [2, 2], ptr: data, image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueReadImage: {image: one, ptr: data, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueReadImage: {image: one, ptr: data, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueReadImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueReadImage: {image: one, ptr: data, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: null-pointer, cause: NULL as an image transfer's host memory, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: slice-pitch-in-2d, cause: a slice pitch with a 2D image, rule: {<<: *rule, link: clEnqueueReadImage, since: 3.0}, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, slice_pitch: 64, expect: CL_INVALID_VALUE}]}
      - {name: host-access, cause: *host-access, steps: [*closed, clEnqueueReadImage: {region: [2, 2], ptr: data, image: closed, expect: CL_INVALID_OPERATION}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: write-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueWriteImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueWriteImage: {region: [2, 2], ptr: data, image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueWriteImage: {region: [2, 2], ptr: data, image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: buffer, cause: *buffer-for-image, steps: [clEnqueueWriteImage: {region: [2, 2], ptr: data, image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueWriteImage: {image: one, ptr: data, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueWriteImage: {image: one, ptr: data, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueWriteImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueWriteImage: {image: one, ptr: data, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: null-pointer, cause: NULL as an image transfer's host memory, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: null, expect: CL_INVALID_VALUE}]}
      - {name: host-access, cause: *host-access, steps: [*closed, clEnqueueWriteImage: {region: [2, 2], ptr: data, image: closed, expect: CL_INVALID_OPERATION}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: fill-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueFillImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueFillImage: {fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueFillImage: {fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: buffer, cause: *buffer-for-image, steps: [clEnqueueFillImage: {fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueFillImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: null-colour, cause: NULL as a fill colour, steps: [clEnqueueFillImage: {image: one, region: [2, 2], fill_color: null, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: copy-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueCopyImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-source-object, cause: *null-object, steps: [clEnqueueCopyImage: {dst_image: two, region: [2, 2], src_image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-source-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueCopyImage: {dst_image: two, region: [2, 2], src_image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: source-buffer, cause: *buffer-for-image, steps: [clEnqueueCopyImage: {dst_image: two, region: [2, 2], src_image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_IMAGE_FORMAT_MISMATCH, CL_IMAGE_FORMAT_NOT_SUPPORTED]}]}
      - {name: null-target-object, cause: *null-object, steps: [clEnqueueCopyImage: {src_image: one, region: [2, 2], dst_image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-target-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueCopyImage: {src_image: one, region: [2, 2], dst_image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: target-buffer, cause: *buffer-for-image, steps: [clEnqueueCopyImage: {src_image: one, region: [2, 2], dst_image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_IMAGE_FORMAT_MISMATCH, CL_IMAGE_FORMAT_NOT_SUPPORTED]}]}
      - {name: null-source-origin, profile: full, cause: *null-origin, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], src_origin: null, expect: CL_INVALID_VALUE}]}
      - {name: source-past-width, cause: *past-image, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], src_origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: source-past-height, cause: *past-image, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], src_origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: source-origin-wraps, cause: *wrapped-origin, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], src_origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: source-third-origin, cause: *extra-dimension, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], src_origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueCopyImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: null-target-origin, profile: full, cause: *null-origin, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], dst_origin: null, expect: CL_INVALID_VALUE}]}
      - {name: target-past-width, cause: *past-image, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], dst_origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: target-past-height, cause: *past-image, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], dst_origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: target-origin-wraps, cause: *wrapped-origin, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], dst_origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: target-third-origin, cause: *extra-dimension, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], dst_origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: other-format, cause: images of different formats, steps: [clCreateImage: {<<: *filled, name: signed, image_format: [CL_RGBA, CL_SIGNED_INT8]}, clEnqueueCopyImage: {src_image: one, region: [2, 2], dst_image: signed, expect: CL_IMAGE_FORMAT_MISMATCH}]}
      - {name: overlap, cause: regions of one image that overlap, steps: [clEnqueueCopyImage: {src_image: one, region: [2, 2], dst_image: one, dst_origin: [1, 1], expect: CL_MEM_COPY_OVERLAP}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: copy-image-to-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueCopyImageToBuffer}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-source-object, cause: *null-object, steps: [clEnqueueCopyImageToBuffer: {dst_buffer: a, region: [2, 2], src_image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-source-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueCopyImageToBuffer: {dst_buffer: a, region: [2, 2], src_image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: source-buffer, cause: *buffer-for-image, steps: [clEnqueueCopyImageToBuffer: {dst_buffer: a, region: [2, 2], src_image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_IMAGE_FORMAT_MISMATCH, CL_IMAGE_FORMAT_NOT_SUPPORTED]}]}
      - {name: null-target-object, cause: *null-object, steps: [clEnqueueCopyImageToBuffer: {src_image: one, region: [2, 2], dst_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-target-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyImageToBuffer: {src_image: one, region: [2, 2], dst_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], src_origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], src_origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], src_origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], src_origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], src_origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueCopyImageToBuffer, since: 2.0}, cause: *empty-region, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: target-image, cause: *image-for-buffer, steps: [clEnqueueCopyImageToBuffer: {src_image: one, region: [2, 2], dst_buffer: two, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: own-buffer, cause: a copy between an image and its own buffer, steps: [*view, clEnqueueCopyImageToBuffer: {dst_buffer: a, src_image: view, region: [2], dst_offset: 32, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: past-buffer, cause: *past-buffer, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], dst_offset: 52, expect: CL_INVALID_VALUE}]}
      - {name: offset-wraps, cause: *past-buffer, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], dst_offset: size_max-3, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: copy-buffer-to-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueCopyBufferToImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-source-object, cause: *null-object, steps: [clEnqueueCopyBufferToImage: {dst_image: one, region: [2, 2], src_buffer: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-source-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-buffer, clEnqueueCopyBufferToImage: {dst_image: one, region: [2, 2], src_buffer: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: null-target-object, cause: *null-object, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, region: [2, 2], dst_image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-target-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueCopyBufferToImage: {src_buffer: a, region: [2, 2], dst_image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: target-buffer, cause: *buffer-for-image, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, region: [2, 2], dst_image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE, CL_IMAGE_FORMAT_MISMATCH, CL_IMAGE_FORMAT_NOT_SUPPORTED]}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], dst_origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], dst_origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], dst_origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], dst_origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], dst_origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueCopyBufferToImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: source-image, cause: *image-for-buffer, steps: [clEnqueueCopyBufferToImage: {dst_image: one, region: [2, 2], src_buffer: two, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: own-buffer, cause: a copy between an image and its own buffer, steps: [*view, clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: view, region: [2], src_offset: 32, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: past-buffer, cause: *past-buffer, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], src_offset: 52, expect: CL_INVALID_VALUE}]}
      - {name: offset-wraps, cause: *past-buffer, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], src_offset: size_max-3, expect: CL_INVALID_VALUE}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: map-image
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueMapImage}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: null-object, cause: *null-object, steps: [clEnqueueMapImage: {map_flags: CL_MAP_READ, region: [2, 2], image: null, expect: CL_INVALID_MEM_OBJECT}]}
      - {name: foreign-object, profile: full, cause: *foreign-object, steps: [*other-context, *other-image, clEnqueueMapImage: {map_flags: CL_MAP_READ, region: [2, 2], image: alien, expect: CL_INVALID_CONTEXT}]}
      - {name: buffer, cause: *buffer-for-image, steps: [clEnqueueMapImage: {map_flags: CL_MAP_READ, region: [2, 2], image: a, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
      - {name: null-origin, profile: full, cause: *null-origin, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], origin: null, expect: CL_INVALID_VALUE}]}
      - {name: past-width, cause: *past-image, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], origin: [3], expect: CL_INVALID_VALUE}]}
      - {name: past-height, cause: *past-image, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], origin: [0, 3], expect: CL_INVALID_VALUE}]}
      - {name: origin-wraps, cause: *wrapped-origin, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], origin: [size_max, 1], expect: CL_INVALID_VALUE}]}
      - {name: third-origin, cause: *extra-dimension, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], origin: [0, 0, 1], expect: CL_INVALID_VALUE}]}
      - {name: null-region, profile: full, cause: *null-origin, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: null, expect: CL_INVALID_VALUE}]}
      - {name: third-region, profile: full, cause: *extra-dimension, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2, 2], expect: CL_INVALID_VALUE}]}
      - {name: empty-region, rule: {<<: *rule, link: clEnqueueMapImage, since: 2.0}, cause: *empty-region, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [0, 2], expect: CL_INVALID_VALUE}]}
      - {name: unknown-flag, cause: *unknown-flag, steps: [clEnqueueMapImage: {image: one, region: [2, 2], map_flags: 2^55, expect: CL_INVALID_VALUE}]}
      - {name: null-row-pitch, cause: NULL as a mapping's pitch, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], image_row_pitch: null, expect: CL_INVALID_VALUE}]}
      - {name: null-slice-pitch, cause: NULL as a mapping's pitch, steps: [clCreateImage: {<<: *filled, name: volume, image_desc: [CL_MEM_OBJECT_IMAGE3D, 4, 4, 2]}, clEnqueueMapImage: {map_flags: CL_MAP_READ, region: [2, 2], image: volume, image_slice_pitch: null, expect: CL_INVALID_VALUE}]}
      - {name: host-access, cause: *host-access, steps: [*closed, clEnqueueMapImage: {map_flags: CL_MAP_READ, region: [2, 2], image: closed, expect: CL_INVALID_OPERATION}]}
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueMapImage: {image: one, map_flags: CL_MAP_READ, region: [2, 2], wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: read-image-as-buffer
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueReadBuffer}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: image, cause: *image-for-buffer, steps: [clEnqueueReadBuffer: {size: 8, ptr: data, buffer: one, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}

  - name: create-sub-buffer-of-image
    <<: *invalid
    rule: {<<: *rule, link: clCreateSubBuffer}
    needs: {version: 1.2, features: images}
    before: *images
    variants:
      - {name: image, cause: *image-for-buffer, steps: [clCreateSubBuffer: {buffer_create_info: [0, 8], buffer: one, expect: [CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE]}]}
