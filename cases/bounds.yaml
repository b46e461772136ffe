# Every bound of a transfer, tried one past and wrapped, on buffers and on sub-buffers.
# A call that must be refused must also leave the data as it was.
version: 1
suite: bounds
about: A transfer past a bound, or with a sum that wraps, is refused and changes nothing.

anchors:
  # One check in a driver serves several calls, so failures are grouped by what is wrong with the call.
  - &rect-past a rectangle that ends past the buffer
  - &rect-sum a rectangle whose origin plus width wraps
  - &rect-wraps a rectangle whose offset in bytes wraps
  - &rect-empty a rectangle with a side of 0
  - &source-past a source region that ends past the buffer
  - &sum-wraps a transfer whose offset plus size wraps

  # Both set-ups give `a` and `b`, of 1024 bytes each. A sub-buffer has its parent's data on both sides, so
  # only its own bounds can refuse a call.
  - &on-buffers
    kind: steps
    before:
      - buffer: {name: a, count: 1024, fill: i%251}
      - buffer: {name: b, count: 1024, fill: i%241}
    after:
      - check: {buffer: a, equals: i%251}
      - check: {buffer: b, equals: i%241}
  - &on-sub-buffers
    kind: steps
    before:
      - buffer: {name: whole_a, count: align+4096, fill: (i+251-align%251)%251}
      - buffer: {name: whole_b, count: align+4096, fill: (i+241-align%241)%241}
      - sub_buffer: {name: a, buffer: whole_a, offset: align, count: 1024}
      - sub_buffer: {name: b, buffer: whole_b, offset: align, count: 1024}
    after:
      - check: {buffer: whole_a, equals: (i+251-align%251)%251}
      - check: {buffer: whole_b, equals: (i+241-align%241)%241}

  - &read {buffer: a, expect: CL_INVALID_VALUE}
  - &write {<<: *read, fill: 255}
  - &fill {<<: *read, pattern: 255}
  - &map {<<: *read, name: mapped}
  - &copy {from: a, to: b, expect: CL_INVALID_VALUE}
  - &overlap {from: a, to: a, expect: CL_MEM_COPY_OVERLAP}
  - &either [CL_SUCCESS, CL_INVALID_VALUE]

  # 16 x 4 x 4 bytes, in rows of 32 and slices of 256. From the origin [16, 4, 0] it ends on byte 1023.
  - &box [16, 4, 4]
  - &pitches {row_pitch: 32, slice_pitch: 256}

  # OpenCL 1.1 names no error for a rectangle's shape.
  - &read-shape-rule
    type: required
    text: An empty region, a short row pitch, or a slice pitch that is both short and uneven gives CL_INVALID_VALUE.
    link: clEnqueueReadBufferRect
    since: 1.2
  - &write-shape-rule {<<: *read-shape-rule, link: clEnqueueWriteBufferRect}
  - &copy-shape-rule {<<: *read-shape-rule, link: clEnqueueCopyBufferRect}
  # Before 3.1, a read or write must be refused only where both hold.
  - &read-slices-rule
    type: required
    text: A slice pitch that is too short, or no multiple of the row pitch, gives CL_INVALID_VALUE.
    link: clEnqueueReadBufferRect
    since: 3.1
  - &write-slices-rule {<<: *read-slices-rule, link: clEnqueueWriteBufferRect}
  - &copy-slices-rule {<<: *read-slices-rule, link: clEnqueueCopyBufferRect, since: 1.2}
  # Likewise, before 3.1 a fill must be refused only where neither is a multiple.
  - &fill-tiling-rule
    type: required
    text: An offset or a size that is no multiple of the pattern's size gives CL_INVALID_VALUE.
    link: clEnqueueFillBuffer
    since: 3.1

cases:
  - <<: *on-buffers
    name: read
    about: A read past the buffer's end is refused, however the sum overflows.
    rule: &read-rule {type: required, text: "A region that is out of bounds, or a null pointer, gives CL_INVALID_VALUE.", link: clEnqueueReadBuffer}
    variants: &read-rows
      - {name: one-past, profile: quick, steps: [{read: {<<: *read, offset: 1, count: 1024}}]}
      - {name: at-the-end, steps: [{read: {<<: *read, offset: 1024, count: 1}}]}
      - {name: too-long, steps: [{read: {<<: *read, offset: 0, count: 1025}}]}
      - {name: offset-past-32-bits, steps: [{read: {<<: *read, offset: 2^32, count: 16}}]}
      - {name: offset-wraps, cause: *sum-wraps, profile: quick, steps: [{read: {<<: *read, offset: size_max-7, count: 16}}]}
      - {name: count-wraps, cause: *sum-wraps, steps: [{read: {<<: *read, offset: 16, count: size_max-7}}]}
      - {name: count-past-32-bits, profile: full, steps: [{read: {<<: *read, offset: 0, count: 2^32+16}}]}
      - {name: both-wrap, cause: *sum-wraps, profile: full, steps: [{read: {<<: *read, offset: 2^63, count: 2^63}}]}
      - {name: null-pointer, steps: [{read: {<<: *read, null_pointer: true}}]}

  - <<: *on-sub-buffers
    name: read-sub-buffer
    about: A read past a sub-buffer's end is refused, however the sum overflows.
    rule: *read-rule
    variants: *read-rows

  - <<: *on-buffers
    name: write
    about: A write past the buffer's end is refused, however the sum overflows.
    rule: &write-rule {type: required, text: "A region that is out of bounds, or a null pointer, gives CL_INVALID_VALUE.", link: clEnqueueWriteBuffer}
    variants: &write-rows
      - {name: one-past, profile: quick, steps: [{write: {<<: *write, offset: 1, count: 1024}}]}
      - {name: at-the-end, steps: [{write: {<<: *write, offset: 1024, count: 1}}]}
      - {name: too-long, steps: [{write: {<<: *write, offset: 0, count: 1025}}]}
      - {name: offset-past-32-bits, steps: [{write: {<<: *write, offset: 2^32, count: 16}}]}
      - {name: offset-wraps, cause: *sum-wraps, profile: quick, steps: [{write: {<<: *write, offset: size_max-7, count: 16}}]}
      - {name: count-wraps, cause: *sum-wraps, steps: [{write: {<<: *write, offset: 16, count: size_max-7}}]}
      - {name: count-past-32-bits, profile: full, steps: [{write: {<<: *write, offset: 0, count: 2^32+16}}]}
      - {name: both-wrap, cause: *sum-wraps, profile: full, steps: [{write: {<<: *write, offset: 2^63, count: 2^63}}]}
      - {name: null-pointer, steps: [{write: {<<: *write, null_pointer: true}}]}

  - <<: *on-sub-buffers
    name: write-sub-buffer
    about: A write past a sub-buffer's end is refused, however the sum overflows.
    rule: *write-rule
    variants: *write-rows

  - <<: *on-buffers
    name: copy
    about: A copy past the buffer's end is refused on either side, however the sum overflows.
    rule: &copy-rule {type: required, text: "A region that is out of bounds gives CL_INVALID_VALUE.", link: clEnqueueCopyBuffer}
    variants: &copy-rows
      - {name: from-one-past, cause: *source-past, profile: quick, steps: [{copy: {<<: *copy, from_offset: 1, count: 1024}}]}
      - {name: from-at-the-end, cause: *source-past, steps: [{copy: {<<: *copy, from_offset: 1024, count: 1}}]}
      - {name: from-offset-past-32-bits, cause: *source-past, steps: [{copy: {<<: *copy, from_offset: 2^32, count: 16}}]}
      - {name: from-offset-wraps, cause: *source-past, profile: quick, steps: [{copy: {<<: *copy, from_offset: size_max-7, count: 16}}]}
      - {name: to-one-past, profile: quick, steps: [{copy: {<<: *copy, to_offset: 1, count: 1024}}]}
      - {name: to-at-the-end, steps: [{copy: {<<: *copy, to_offset: 1024, count: 1}}]}
      - {name: to-offset-past-32-bits, steps: [{copy: {<<: *copy, to_offset: 2^32, count: 16}}]}
      - {name: to-offset-wraps, cause: *sum-wraps, profile: quick, steps: [{copy: {<<: *copy, to_offset: size_max-7, count: 16}}]}
      - {name: too-long, steps: [{copy: {<<: *copy, count: 1025}}]}
      - {name: count-wraps, cause: *sum-wraps, steps: [{copy: {<<: *copy, from_offset: 16, to_offset: 16, count: size_max-7}}]}
      - {name: count-past-32-bits, profile: full, steps: [{copy: {<<: *copy, count: 2^32+16}}]}

  - <<: *on-sub-buffers
    name: copy-sub-buffer
    about: A copy past a sub-buffer's end is refused on either side, however the sum overflows.
    rule: *copy-rule
    variants: *copy-rows

  - <<: *on-buffers
    name: fill
    about: A fill past the buffer's end is refused, however the sum overflows.
    needs: {version: 1.2}
    rule: &fill-rule {type: required, text: "A region that is out of bounds gives CL_INVALID_VALUE.", link: clEnqueueFillBuffer, since: 1.2}
    variants: &fill-rows
      - {name: one-past, profile: quick, steps: [{fill: {<<: *fill, offset: 1, count: 1024}}]}
      - {name: at-the-end, steps: [{fill: {<<: *fill, offset: 1024, count: 1}}]}
      - {name: too-long, steps: [{fill: {<<: *fill, offset: 0, count: 1025}}]}
      - {name: offset-past-32-bits, steps: [{fill: {<<: *fill, offset: 2^32, count: 16}}]}
      - {name: offset-wraps, cause: *sum-wraps, profile: quick, steps: [{fill: {<<: *fill, offset: size_max-7, count: 16}}]}
      - {name: count-wraps, cause: *sum-wraps, steps: [{fill: {<<: *fill, offset: 16, count: size_max-7}}]}
      - {name: count-past-32-bits, profile: full, steps: [{fill: {<<: *fill, offset: 0, count: 2^32+16}}]}
      - {name: both-wrap, cause: *sum-wraps, profile: full, steps: [{fill: {<<: *fill, offset: 2^63, count: 2^63}}]}
      - {name: one-pattern-past, steps: [{fill: {<<: *fill, length: 16, offset: 16, count: 1024}}]}

  - <<: *on-sub-buffers
    name: fill-sub-buffer
    about: A fill past a sub-buffer's end is refused, however the sum overflows.
    needs: {version: 1.2}
    rule: *fill-rule
    variants: *fill-rows

  - <<: *on-buffers
    name: fill-pattern
    about: A fill whose pattern has no valid size, or does not tile the buffer's region, is refused.
    needs: {version: 1.2}
    rule: &fill-pattern-rule {type: required, text: "A pattern that is null or not of 1, 2, 4, ... or 128 bytes, or that divides neither offset nor size, gives CL_INVALID_VALUE.", link: clEnqueueFillBuffer, since: 1.2}
    variants: &fill-pattern-rows
      - {name: length-0, steps: [{fill: {<<: *fill, length: 0, count: 768}}]}
      - {name: length-3, profile: quick, steps: [{fill: {<<: *fill, length: 3, count: 768}}]}
      - {name: length-12, steps: [{fill: {<<: *fill, length: 12, count: 768}}]}
      - {name: length-96, steps: [{fill: {<<: *fill, length: 96, count: 768}}]}
      - {name: length-256, steps: [{fill: {<<: *fill, length: 256, count: 768}}]}
      - {name: null-pointer, steps: [{fill: {<<: *fill, null_pointer: true}}]}
      - {name: odd-offset, rule: *fill-tiling-rule, profile: quick, steps: [{fill: {<<: *fill, length: 2, offset: 1, count: 16}}]}
      - {name: odd-count, rule: *fill-tiling-rule, steps: [{fill: {<<: *fill, length: 2, count: 15}}]}
      - {name: offset-half-a-pattern, rule: *fill-tiling-rule, steps: [{fill: {<<: *fill, length: 64, offset: 32, count: 128}}]}
      - {name: count-half-a-pattern, rule: *fill-tiling-rule, steps: [{fill: {<<: *fill, length: 64, count: 96}}]}
      - {name: odd-offset-and-count, edition: 2, profile: quick, steps: [{fill: {<<: *fill, length: 2, offset: 1, count: 15}}]}

  - <<: *on-sub-buffers
    name: fill-pattern-sub-buffer
    about: A fill whose pattern has no valid size, or does not tile a sub-buffer's region, is refused.
    needs: {version: 1.2}
    rule: *fill-pattern-rule
    variants: *fill-pattern-rows

  - <<: *on-buffers
    name: map
    about: A map past the buffer's end is refused, however the sum overflows.
    rule: &map-rule {type: required, text: "A region that is out of bounds gives CL_INVALID_VALUE.", link: clEnqueueMapBuffer}
    variants: &map-rows
      - {name: one-past, profile: quick, steps: [{map: {<<: *map, offset: 1, count: 1024}}]}
      - {name: at-the-end, steps: [{map: {<<: *map, offset: 1024, count: 1}}]}
      - {name: too-long, steps: [{map: {<<: *map, offset: 0, count: 1025}}]}
      - {name: offset-past-32-bits, steps: [{map: {<<: *map, offset: 2^32, count: 16}}]}
      - {name: offset-wraps, cause: *sum-wraps, profile: quick, steps: [{map: {<<: *map, offset: size_max-7, count: 16}}]}
      - {name: count-wraps, cause: *sum-wraps, steps: [{map: {<<: *map, offset: 16, count: size_max-7}}]}
      - {name: count-past-32-bits, steps: [{map: {<<: *map, offset: 0, count: 2^32+16}}]}
      - {name: both-wrap, cause: *sum-wraps, steps: [{map: {<<: *map, offset: 2^63, count: 2^63}}]}
      - {name: empty, rule: {type: required, text: "A map of 0 bytes gives CL_INVALID_VALUE.", link: clEnqueueMapBuffer, since: 1.2}, steps: [{map: {<<: *map, count: 0}}]}

  - <<: *on-sub-buffers
    name: map-sub-buffer
    about: A map past a sub-buffer's end is refused, however the sum overflows.
    rule: *map-rule
    variants: *map-rows

  - <<: *on-buffers
    name: read-rect
    about: A rectangle past the buffer's end, or with impossible pitches, is not read.
    rule: &read-rect-rule {type: required, text: "A region that is out of bounds, or a null pointer, gives CL_INVALID_VALUE.", link: clEnqueueReadBufferRect}
    variants: &read-rect-rows
      - {name: x-one-past, cause: *rect-past, profile: quick, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [17, 4, 0]}}}]}
      - {name: y-one-past, cause: *rect-past, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [16, 5, 0]}}}]}
      - {name: z-one-past, cause: *rect-past, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [0, 0, 1]}}}]}
      - {name: x-wraps, cause: *rect-sum, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [size_max-7, 0, 0]}}}]}
      - {name: y-wraps, cause: *rect-wraps, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [0, 2^59, 0]}}}]}
      - {name: z-wraps, cause: *rect-wraps, profile: full, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {<<: *pitches, origin: [0, 0, 2^56]}}}]}
      - {name: pitch-wraps, cause: *rect-wraps, profile: full, steps: [{read_rect: {<<: *read, region: [16, 1, 3], in_buffer: {row_pitch: 16, slice_pitch: 2^63}}}]}
      - {name: default-pitches-past, cause: *rect-past, steps: [{read_rect: {<<: *read, region: [41, 5, 5]}}]}
      - {name: no-width, cause: *rect-empty, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: [0, 4, 4]}}]}
      - {name: no-rows, cause: *rect-empty, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: [16, 0, 4]}}]}
      - {name: no-slices, cause: *rect-empty, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: [16, 4, 0]}}]}
      - {name: short-row, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {row_pitch: 15}}}]}
      - {name: short-ragged-slice, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: short-slice, rule: *read-slices-rule, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: ragged-slice, rule: *read-slices-rule, steps: [{read_rect: {<<: *read, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 129}}}]}
      - {name: host-short-row, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: *box, on_host: {row_pitch: 15}}}]}
      - {name: host-short-ragged-slice, rule: *read-shape-rule, steps: [{read_rect: {<<: *read, region: *box, on_host: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: host-short-slice, rule: *read-slices-rule, steps: [{read_rect: {<<: *read, region: *box, on_host: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: host-ragged-slice, rule: *read-slices-rule, steps: [{read_rect: {<<: *read, region: *box, on_host: {row_pitch: 32, slice_pitch: 129}}}]}
      - {name: null-pointer, steps: [{read_rect: {<<: *read, region: *box, null_pointer: true}}]}

  - <<: *on-sub-buffers
    name: read-rect-sub-buffer
    about: A rectangle past a sub-buffer's end, or with impossible pitches, is not read.
    rule: *read-rect-rule
    variants: *read-rect-rows

  - <<: *on-buffers
    name: write-rect
    about: A rectangle past the buffer's end, or with impossible pitches, is not written.
    rule: &write-rect-rule {type: required, text: "A region that is out of bounds, or a null pointer, gives CL_INVALID_VALUE.", link: clEnqueueWriteBufferRect}
    variants: &write-rect-rows
      - {name: x-one-past, cause: *rect-past, profile: quick, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [17, 4, 0]}}}]}
      - {name: y-one-past, cause: *rect-past, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [16, 5, 0]}}}]}
      - {name: z-one-past, cause: *rect-past, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [0, 0, 1]}}}]}
      - {name: x-wraps, cause: *rect-sum, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [size_max-7, 0, 0]}}}]}
      - {name: y-wraps, cause: *rect-wraps, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [0, 2^59, 0]}}}]}
      - {name: z-wraps, cause: *rect-wraps, profile: full, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {<<: *pitches, origin: [0, 0, 2^56]}}}]}
      - {name: pitch-wraps, cause: *rect-wraps, profile: full, steps: [{write_rect: {<<: *write, region: [16, 1, 3], in_buffer: {row_pitch: 16, slice_pitch: 2^63}}}]}
      - {name: default-pitches-past, cause: *rect-past, steps: [{write_rect: {<<: *write, region: [41, 5, 5]}}]}
      - {name: no-width, cause: *rect-empty, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: [0, 4, 4]}}]}
      - {name: no-rows, cause: *rect-empty, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: [16, 0, 4]}}]}
      - {name: no-slices, cause: *rect-empty, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: [16, 4, 0]}}]}
      - {name: short-row, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {row_pitch: 15}}}]}
      - {name: short-ragged-slice, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: short-slice, rule: *write-slices-rule, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: ragged-slice, rule: *write-slices-rule, steps: [{write_rect: {<<: *write, region: *box, in_buffer: {row_pitch: 32, slice_pitch: 129}}}]}
      - {name: host-short-row, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: *box, on_host: {row_pitch: 15}}}]}
      - {name: host-short-ragged-slice, rule: *write-shape-rule, steps: [{write_rect: {<<: *write, region: *box, on_host: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: host-short-slice, rule: *write-slices-rule, steps: [{write_rect: {<<: *write, region: *box, on_host: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: host-ragged-slice, rule: *write-slices-rule, steps: [{write_rect: {<<: *write, region: *box, on_host: {row_pitch: 32, slice_pitch: 129}}}]}
      - {name: null-pointer, steps: [{write_rect: {<<: *write, region: *box, null_pointer: true}}]}

  - <<: *on-sub-buffers
    name: write-rect-sub-buffer
    about: A rectangle past a sub-buffer's end, or with impossible pitches, is not written.
    rule: *write-rect-rule
    variants: *write-rect-rows

  - <<: *on-buffers
    name: copy-rect
    about: A rectangle past the buffer's end, or with impossible pitches, is not copied.
    rule: &copy-rect-rule {type: required, text: "A region that is out of bounds gives CL_INVALID_VALUE.", link: clEnqueueCopyBufferRect}
    variants: &copy-rect-rows
      - {name: from-x-one-past, cause: *rect-past, profile: quick, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [17, 4, 0]}}}]}
      - {name: from-y-one-past, cause: *rect-past, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [16, 5, 0]}}}]}
      - {name: from-z-one-past, cause: *rect-past, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [0, 0, 1]}}}]}
      - {name: from-x-wraps, cause: *rect-sum, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [size_max-7, 0, 0]}}}]}
      - {name: from-y-wraps, cause: *rect-wraps, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [0, 2^59, 0]}}}]}
      - {name: from-z-wraps, cause: *rect-wraps, profile: full, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {<<: *pitches, origin: [0, 0, 2^56]}}}]}
      - {name: from-pitch-wraps, cause: *rect-wraps, profile: full, steps: [{copy_rect: {<<: *copy, region: [16, 1, 3], in_from: {row_pitch: 16, slice_pitch: 2^63}}}]}
      - {name: to-x-one-past, cause: *rect-past, profile: quick, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [17, 4, 0]}}}]}
      - {name: to-y-one-past, cause: *rect-past, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [16, 5, 0]}}}]}
      - {name: to-z-one-past, cause: *rect-past, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [0, 0, 1]}}}]}
      - {name: to-x-wraps, cause: *rect-sum, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [size_max-7, 0, 0]}}}]}
      - {name: to-y-wraps, cause: *rect-wraps, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [0, 2^59, 0]}}}]}
      - {name: to-z-wraps, cause: *rect-wraps, profile: full, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {<<: *pitches, origin: [0, 0, 2^56]}}}]}
      - {name: to-pitch-wraps, cause: *rect-wraps, profile: full, steps: [{copy_rect: {<<: *copy, region: [16, 1, 3], in_to: {row_pitch: 16, slice_pitch: 2^63}}}]}
      - {name: default-pitches-past, cause: *rect-past, steps: [{copy_rect: {<<: *copy, region: [41, 5, 5]}}]}
      - {name: no-width, cause: *rect-empty, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: [0, 4, 4]}}]}
      - {name: no-rows, cause: *rect-empty, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: [16, 0, 4]}}]}
      - {name: no-slices, cause: *rect-empty, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: [16, 4, 0]}}]}
      - {name: from-short-row, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {row_pitch: 15}}}]}
      - {name: from-short-ragged-slice, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: from-short-slice, rule: *copy-slices-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: from-ragged-slice, rule: *copy-slices-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_from: {row_pitch: 32, slice_pitch: 129}}}]}
      - {name: to-short-row, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {row_pitch: 15}}}]}
      - {name: to-short-ragged-slice, rule: *copy-shape-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {row_pitch: 32, slice_pitch: 127}}}]}
      - {name: to-short-slice, rule: *copy-slices-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {row_pitch: 32, slice_pitch: 96}}}]}
      - {name: to-ragged-slice, rule: *copy-slices-rule, steps: [{copy_rect: {<<: *copy, region: *box, in_to: {row_pitch: 32, slice_pitch: 129}}}]}

  - <<: *on-sub-buffers
    name: copy-rect-sub-buffer
    about: A rectangle past a sub-buffer's end, or with impossible pitches, is not copied.
    rule: *copy-rect-rule
    variants: *copy-rect-rows

  - <<: *on-buffers
    name: overlap
    about: A copy whose sides share even one of the buffer's bytes is refused.
    rule: &overlap-rule {type: required, text: "A copy within one buffer whose regions overlap gives CL_MEM_COPY_OVERLAP.", link: clEnqueueCopyBuffer}
    variants: &overlap-rows
      - {name: same-place, profile: quick, steps: [{copy: {<<: *overlap, count: 16}}]}
      - {name: last-byte, profile: quick, steps: [{copy: {<<: *overlap, to_offset: 15, count: 16}}]}
      - {name: first-byte, steps: [{copy: {<<: *overlap, from_offset: 15, count: 16}}]}
      - {name: shifted-by-one, steps: [{copy: {<<: *overlap, to_offset: 1, count: 1023}}]}

  - <<: *on-sub-buffers
    name: overlap-sub-buffer
    about: A copy whose sides share even one of a sub-buffer's bytes is refused.
    rule: *overlap-rule
    variants: *overlap-rows

  - <<: *on-buffers
    name: overlap-rect
    about: A rectangular copy whose sides share even one of the buffer's bytes is refused.
    rule: &overlap-rect-rule {type: required, text: "A copy within one buffer whose regions overlap gives CL_MEM_COPY_OVERLAP.", link: clEnqueueCopyBufferRect}
    variants: &overlap-rect-rows
      - {name: same-place, steps: [{copy_rect: {<<: *overlap, region: [16, 2, 2], in_from: {<<: *pitches, origin: 0}, in_to: {<<: *pitches, origin: 0}}}]}
      - {name: last-corner, profile: quick, steps: [{copy_rect: {<<: *overlap, region: [16, 2, 2], in_from: {<<: *pitches, origin: 0}, in_to: {<<: *pitches, origin: [15, 1, 1]}}}]}
      - {name: first-corner, steps: [{copy_rect: {<<: *overlap, region: [16, 2, 2], in_from: {<<: *pitches, origin: [15, 1, 1]}, in_to: {<<: *pitches, origin: 0}}}]}
      - {name: row-runs-over, steps: [{copy_rect: {<<: *overlap, region: [16, 2, 2], in_from: {<<: *pitches, origin: [0, 1]}, in_to: {<<: *pitches, origin: 17}}}]}
      - {name: slice-runs-over, steps: [{copy_rect: {<<: *overlap, region: [16, 2, 2], in_from: {<<: *pitches, origin: [0, 0, 1]}, in_to: {<<: *pitches, origin: [0, 7]}}}]}

  - <<: *on-sub-buffers
    name: overlap-rect-sub-buffer
    about: A rectangular copy whose sides share even one of a sub-buffer's bytes is refused.
    rule: *overlap-rect-rule
    variants: *overlap-rect-rows

  - <<: *on-buffers
    name: unequal-pitches
    about: A rectangular copy within one buffer has one set of pitches, or its overlap cannot be told.
    rule: {type: required, text: "Within one buffer, different row and slice pitches give CL_INVALID_VALUE.", link: clEnqueueCopyBufferRect, since: 1.2}
    variants:
      - {name: both, steps: [{copy_rect: {<<: *copy, to: a, region: [16, 2, 2], in_from: *pitches, in_to: {origin: 512, row_pitch: 16, slice_pitch: 64}}}]}

  - <<: *on-buffers
    name: empty-refused
    about: In OpenCL 1.2 and 2.0, a transfer of no bytes is an error.
    needs: {version: 1.2, before: 2.1}
    rule: {type: required, text: "A transfer of 0 bytes gives CL_INVALID_VALUE.", link: clEnqueueReadBuffer, since: 1.2, until: 2.0}
    variants:
      - {name: read, steps: [{read: {<<: *read, count: 0}}]}
      - {name: write, steps: [{write: {<<: *write, count: 0}}]}
      - {name: copy, steps: [{copy: {<<: *copy, count: 0}}]}

  - <<: *on-buffers
    name: empty
    about: A transfer of no bytes, which versions disagree on, changes none of the buffer's data.
    rule: &empty-rule {type: robustness, text: "A transfer of 0 bytes succeeds or is refused, and moves nothing."}
    variants: &empty-rows
      - {name: read, profile: quick, steps: [{read: {<<: *read, count: 0, expect: *either}}]}
      - {name: write, profile: quick, steps: [{write: {<<: *write, count: 0, expect: *either}}]}
      - {name: copy, profile: quick, steps: [{copy: {<<: *copy, count: 0, expect: *either}}]}
      - {name: fill, steps: [{fill: {<<: *fill, count: 0, expect: *either}}]}

  - <<: *on-sub-buffers
    name: empty-sub-buffer
    about: A transfer of no bytes, which versions disagree on, changes none of a sub-buffer's data.
    rule: *empty-rule
    variants: *empty-rows

  - <<: *on-buffers
    name: last-byte
    about: A transfer that ends on the buffer's last byte is accepted, and moves just its own bytes.
    profile: quick
    rule: &within-rule
      type: required
      text: A transfer within the bounds moves the bytes that it names, and no others.
      link: _reading_writing_and_copying_buffer_objects
    after: &tail-is-seven
      - check: {buffer: a, count: 1021, equals: i%251}
      - check: {buffer: a, offset: 1021, equals: 7}
    variants: &last-byte-rows
      - {name: write, steps: [{write: {buffer: a, offset: 1021, fill: 7}}]}
      - {name: fill, steps: [{fill: {buffer: a, offset: 1021, pattern: 7}}]}
      - name: copy
        steps:
          - write: {buffer: b, offset: 1021, fill: 7}
          - copy: {from: b, to: a, from_offset: 1021, to_offset: 1021}
      - name: map
        steps:
          - map: {name: tail, buffer: a, offset: 1021, expect: [CL_SUCCESS, CL_MAP_FAILURE]}
          - check: {buffer: tail, equals: (1021+i)%251}
          - write: {buffer: tail, fill: 7}
          - unmap: {name: tail}
          - check: {buffer: a, offset: 1021, equals: 7}
        after: [{check: {buffer: a, count: 1021, equals: i%251}}]
      - name: write-rect
        steps: [{write_rect: {buffer: a, region: 3, in_buffer: {<<: *pitches, origin: [29, 7, 3]}, fill: 7}}]
      - name: read-rect
        steps:
          - read_rect: {buffer: a, region: *box, in_buffer: {<<: *pitches, origin: [16, 4, 0]}, into: box}
          - check: {buffer: box, equals: (144 + i%16 + i/16%4*32 + i/64*256)%251}
        after: []
      - name: copy-rect
        steps:
          - copy_rect: {from: b, to: a, region: *box, in_from: {<<: *pitches, origin: [16, 4, 0]}, in_to: {origin: 768}}
          - check: {buffer: a, offset: 768, equals: (144 + i%16 + i/16%4*32 + (i/64-12)*256)%241}
        after: [{check: {buffer: a, count: 768, equals: i%251}}]

  - <<: *on-sub-buffers
    name: last-byte-sub-buffer
    about: A transfer that ends on a sub-buffer's last byte is accepted, and moves just its own bytes.
    rule: *within-rule
    after: *tail-is-seven
    variants: *last-byte-rows

  - <<: *on-buffers
    name: touching
    about: A copy within one buffer whose sides touch or interleave, and share no byte, is accepted.
    profile: quick
    rule: *within-rule
    after: []
    variants:
      - name: upward
        steps:
          - copy: {from: a, to: a, to_offset: 512, count: 512}
          - check: {buffer: a, equals: i%512%251}
      - name: downward
        steps:
          - copy: {from: a, to: a, from_offset: 512}
          - check: {buffer: a, equals: (512+i%512)%251}
      - name: interleaved-rows
        steps:
          - copy_rect: {from: a, to: a, region: [16, 8, 4], in_from: *pitches, in_to: {<<: *pitches, origin: 16}}
          - check: {buffer: a, equals: (i - i/16%2*16)%251}
      - name: interleaved-slices
        steps:
          - copy_rect: {from: a, to: a, region: [32, 4, 4], in_from: *pitches, in_to: {<<: *pitches, origin: [0, 4]}}
          - check: {buffer: a, equals: (i - i/128%2*128)%251}

  - name: overlap-of-two-sub-buffers
    about: Two sub-buffers of one parent overlap where their bytes in the parent do.
    kind: steps
    profile: quick
    rule: &siblings-rule
      type: required
      text: A copy between overlapping regions of two sub-buffers of one buffer gives CL_MEM_COPY_OVERLAP.
      link: clEnqueueCopyBuffer
      since: 1.2
    before:
      - buffer: {name: whole, count: 4*align, fill: i%251}
      - sub_buffer: {name: low, buffer: whole, count: 2*align}
      - sub_buffer: {name: high, buffer: whole, offset: align, count: 2*align}
      - sub_buffer: {name: above, buffer: whole, offset: 2*align}
    after: [{check: {buffer: whole, equals: i%251}}]
    variants:
      - {name: upward, steps: [{copy: {<<: *overlap, from: low, to: high, count: align+1}}]}
      - {name: downward, steps: [{copy: {<<: *overlap, from: high, to: low, count: align+1}}]}
      - {name: same-bytes, steps: [{copy: {<<: *overlap, from: low, to: high, from_offset: align, count: 16}}]}
      - name: rect
        rule: {<<: *siblings-rule, link: clEnqueueCopyBufferRect}
        steps: [{copy_rect: {<<: *overlap, from: low, to: high, region: [align, 2]}}]
      - name: touching
        rule: *within-rule
        steps: [{copy: {from: low, to: above}}]
        after: [{check: {buffer: whole, equals: i%(2*align)%251}}]
