# Addressing and filter modes. The specification fixes their precision only for the nearest pixel at coordinates
# that are not normalised; the kind judges the others as a matter of robustness.
version: 1
suite: images
edition: 2
anchors:
  - &sampling
    kind: pixels
    operation: kernel-read
    order: rgba
    sampler: object
    rule:
      text: A sampler picks the pixels or the border colour that its addressing mode says.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#addressing-and-filter-modes
  - &clamps [none, clamp-to-edge, clamp]
  - &modes [none, clamp-to-edge, clamp, repeat, mirrored-repeat]
  - &filters [nearest, linear]

cases:
  - name: sampler
    <<: *sampling
    about: Reads inside, at the edge of and far outside an image follow each addressing and filter mode.
    variants:
      - {type: [2d, 3d], coordinates: float, addressing: *clamps, filter: *filters}
      - {type: [2d, 3d], coordinates: normalized, addressing: *modes, filter: *filters}
      - {type: 2d, coordinates: int, addressing: *clamps}
      - {type: 2d-array, coordinates: float, addressing: *clamps, filter: *filters}
      - {type: 2d-array, coordinates: normalized, addressing: repeat, filter: nearest}
      - {type: [1d, 1d-array], coordinates: float, addressing: *clamps, filter: *filters, profile: full}
      - {type: [1d, 1d-array], coordinates: normalized, addressing: *modes, filter: *filters, profile: full}
      - {type: 2d-array, coordinates: normalized, addressing: [none, clamp-to-edge, clamp, mirrored-repeat], filter: *filters, profile: full}
      - {type: 2d-array, coordinates: normalized, addressing: repeat, filter: linear, profile: full}
      - {type: [1d, 1d-array, 2d-array, 3d], coordinates: int, addressing: *clamps, profile: full}
      - {name: power-of-two, type: [2d, 3d], width: 16, height: 8, coordinates: normalized, addressing: *modes, filter: *filters, profile: full}

  - name: border-colour
    <<: *sampling
    about: The border is transparent for an order with an alpha channel, and opaque for one without.
    coordinates: float
    addressing: clamp
    variants:
      - {order: [r, rg, bgra, intensity, luminance], channel: unorm8}
      - {order: [r, a, rg, ra, rgb, rgbx, bgra, argb, abgr, intensity, luminance, srgbx, srgba, sbgra], filter: *filters, profile: full}

  - name: sampler-with-properties
    <<: *sampling
    about: A sampler has the properties that its list names, and the defaults for the others.
    sampler: properties
    variants:
      - {coordinates: normalized, addressing: clamp, filter: nearest}
      - {coordinates: normalized, addressing: mirrored-repeat, filter: nearest}
      - {coordinates: float, addressing: clamp-to-edge, filter: linear}

  - name: constant-sampler
    <<: *sampling
    about: A sampler that is a constant in the source works as a sampler object does.
    sampler: constant
    variants:
      - {coordinates: normalized, addressing: mirrored-repeat, filter: linear}
      - {coordinates: normalized, addressing: mirrored-repeat, filter: nearest, profile: full}
      - {coordinates: normalized, addressing: [none, clamp-to-edge, clamp, repeat], filter: *filters, profile: full}
      - {coordinates: [float], addressing: *clamps, filter: *filters, profile: full}
      - {type: [2d, 3d], coordinates: int, addressing: clamp, profile: full}
