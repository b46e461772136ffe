version: 1
suite: images
about: Images of every listed format and type hold, move and sample the right pixels, up to their advertised sizes.
anchors:
  - &every-dimension
    - {type: 1d, dimension: width}
    - {type: 1d-buffer, dimension: width}
    - {type: 1d-array, dimension: [width, layers]}
    - {type: 2d, dimension: [width, height]}
    - {type: 2d-array, dimension: [width, height, layers]}
    - {type: 3d, dimension: [width, height, depth]}
  - &refused
    kind: image
    expect: [CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR]
    rule:
      type: required
      text: An image that is empty or above the device's maximum in a dimension is refused as not valid.
      link: clCreateImage
cases:
  - name: small
    about: An image whose rows fill no tile must keep its pixels.
    kind: image
    extent: [2, 257]
    variants:
      - {type: 1d, dimension: width}
      - {type: 1d-buffer, dimension: width}
      - {type: 1d-array, dimension: [width, layers], extent: [2, 255]}
      - {type: 2d, dimension: [width, height], profile: quick}
      - {type: 2d-array, dimension: [width, height, layers], extent: [2, 255]}
      - {type: 3d, dimension: [width, height, depth]}

  - name: at-the-limit
    about: Each advertised maximum must be usable, down to its last pixel.
    kind: image
    extent: max
    variants: *every-dimension

  - name: past-the-limit
    about: One pixel more than an advertised maximum must be refused.
    cause: an image past the size limits
    <<: *refused
    extent: past-max
    variants: *every-dimension

  - name: zero
    about: An image with no pixels must be refused.
    cause: an image with no pixels
    <<: *refused
    extent: 0
    variants:
      - {type: 1d-buffer, dimension: width}
      - {type: 2d, dimension: height, profile: quick}
      - {type: 2d, dimension: width, profile: full}
      - {type: 1d, dimension: width, profile: full}
      - {type: 1d-array, dimension: [width, layers], profile: full}
      - {type: 2d-array, dimension: [width, height, layers], profile: full}
      - {type: 3d, dimension: [width, height, depth], profile: full}

  - name: small-in-32-bits
    about: An extent must not be cut to 32 bits before it is checked.
    cause: an image past the size limits
    <<: *refused
    extent: min(2^32+2, size_max)
    variants:
      - {type: 2d, dimension: width}
      - {type: 2d, dimension: height, profile: full}
      - {type: 1d, dimension: width, profile: full}
      - {type: 1d-array, dimension: [width, layers], profile: full}
      - {type: 2d-array, dimension: [width, height, layers], profile: full}
      - {type: 3d, dimension: [width, height, depth], profile: full}
