# Conversions between colours and pixels, in fills and in kernels. Channel types and orders have tests of their
# own, so that a known defect in one does not hide the others.
version: 1
suite: images
edition: 2
anchors:
  - &channels [unorm8, unorm16, snorm8, snorm16, int8, int16, int32, uint8, uint16, uint32, half, float, 101010-2]
  - &orders [r, a, rg, ra, rgb, rgbx, bgra, argb, abgr, intensity, luminance, depth, srgb, srgbx, srgba, sbgra]
  - &write-rule
    text: write_image changes one pixel, with the conversions and within the tolerances of its format.
    link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#conversion-rules

cases:
  - name: fill
    kind: pixels
    about: A fill converts its colour to the image's format, and changes just its region.
    rule: &fill-rule {text: A fill converts its colour as write_image does and changes just its region., link: clEnqueueFillImage}
    operation: fill
    variants:
      - {order: rgba, channel: *channels}
      - {order: *orders}
      - {type: [1d, 1d-buffer, 1d-array, 2d-array, 3d], order: rgba}
      - {name: edges, type: [3d], order: rgba, region: [whole, last-pixel]}
      - {name: host-memory, type: [3d], order: rgba, storage: host, padding: both}
      - {name: all-formats, type: [1d, 1d-buffer, 1d-array, 2d-array, 3d], profile: full}
      - {name: rounded, order: rgba, channel: [unorm8, unorm16, snorm8, snorm16], values: rounded, profile: full}

  - name: fill-saturation
    kind: pixels
    about: A fill with a colour that its format cannot hold gives the nearest one that it can.
    rule: {type: robustness, text: A fill saturates its colour as write_image does.}
    operation: fill
    order: rgba
    channel: *channels
    values: extreme

  - name: kernel-read
    kind: pixels
    about: A kernel reads every pixel as the right colour, with 0 and 1 for the components that the format lacks.
    rule: &read-rule
      text: read_image gives a pixel's colour, with the conversions and within the tolerances of its format.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#conversion-rules
    operation: kernel-read
    values: extreme
    sampler: object
    coordinates: float
    variants:
      - {order: rgba, channel: *channels}
      - {order: *orders}
      - {name: host-memory, order: rgba, storage: host, padding: rows}
      - {name: few-channels, order: [r, rg], channel: *channels, profile: full}

  - name: read-without-sampler
    kind: pixels
    about: A kernel reads each pixel by its integer coordinates alone.
    rule: *read-rule
    operation: kernel-read
    order: rgba
    variants:
      - {type: 1d-buffer}
      - {type: [1d, 1d-array, 2d, 2d-array, 3d], profile: full}
      - {order: *orders, profile: full}

  - name: kernel-write
    kind: pixels
    about: A kernel's colours are rounded and saturated into the right channels, and other pixels stay as they were.
    rule: *write-rule
    operation: kernel-write
    variants:
      - {order: rgba, channel: *channels, values: extreme}
      - {order: rgba, channel: [unorm8, unorm16, snorm8, snorm16, 101010-2], values: rounded}
      - {order: *orders}
      - {type: 3d, order: rgba}
      - {name: host-memory, order: rgba, storage: host, padding: rows}
      - {type: [1d, 1d-buffer, 1d-array, 2d-array], order: rgba, profile: full}
      - {name: few-channels, order: [r, rg], channel: *channels, values: extreme, profile: full}
      - {name: rounded, order: [srgba, sbgra, rgb], values: rounded, profile: full}

  - name: read-write
    kind: pixels
    profile: full
    about: One kernel reads each pixel of a read_write image and then writes it.
    rule: *write-rule
    operation: kernel-update
    variants:
      - {type: [1d, 1d-buffer, 1d-array, 2d, 2d-array, 3d], order: rgba}
      - {order: *orders}
