# Commands that move pixels. A test with no `order` or `channel` covers every format that the device lists.
version: 1
suite: images
edition: 2
anchors:
  - &types [1d, 1d-buffer, 1d-array, 2d, 2d-array, 3d]
  - &own-types [1d, 1d-array, 2d, 2d-array, 3d]
  - &large {width: 517, height: 67, depth: 3, order: rgba}

cases:
  - name: required-formats
    kind: pixels
    about: A device with images lists the formats that its version requires, for reading and for writing.
    rule: {text: A device with images has the minimum list of formats., link: minimum-list-of-supported-image-formats}
    operation: list
    variants:
      - {type: 2d, profile: quick}
      - {type: [1d, 1d-buffer, 1d-array, 2d-array, 3d]}

  - name: initial-data
    kind: pixels
    about: A new image takes its pixels from host memory, also where the rows and slices there have gaps.
    rule: &create-rule {text: "An image starts with the pixels of its host memory, laid out as its pitches say.", link: clCreateImage}
    operation: create
    variants:
      - {type: *own-types, storage: [copied, host], padding: rows}
      - {type: [2d-array, 3d], storage: [copied, host], padding: both}
      - {type: [1d-array, 3d], storage: copied, padding: slices}
      - {type: *own-types, storage: [copied, host], padding: none}
      - {type: [1d-array, 2d-array, 3d], storage: host, padding: slices, profile: full}

  - name: with-properties
    kind: pixels
    about: clCreateImageWithProperties with an empty list makes the same image as clCreateImage.
    rule: *create-rule
    operation: create
    with_properties: true
    variants:
      - {type: [2d, 3d], storage: copied, padding: both}
      - {type: 1d-buffer, storage: buffer}

  - name: read
    kind: pixels
    about: A read delivers just its region, at the pitches that it is given.
    rule: {text: A read copies its region's pixels and touches no other memory., link: clEnqueueReadImage}
    operation: read
    variants: &transfers
      - {type: 2d, padding: rows, profile: quick}
      - {type: [1d, 1d-buffer, 1d-array, 2d-array, 3d], padding: rows}
      - {type: [2d-array, 3d], padding: [slices, both]}
      - {name: edges, type: [2d, 3d], region: [whole, last-pixel], padding: both}
      - {type: [2d, 3d], padding: none}
      - {name: large, <<: *large, type: [2d, 3d], channel: uint8, padding: both}
      - {name: large-all, <<: *large, type: *types, padding: [none, both], profile: full}
      - {name: host-memory, type: *own-types, storage: host, padding: rows, profile: full}

  - name: write
    kind: pixels
    about: A write changes just its region, from memory with the pitches that it is given.
    rule: {text: A write changes its region's pixels and no others., link: clEnqueueWriteImage}
    operation: write
    variants: *transfers

  - name: map
    kind: pixels
    about: A region is mapped to read, to change some rows and to overwrite, at the pitches that the driver gives.
    rule: {text: "A mapping holds its region's pixels, and an unmap keeps what the host wrote there.", link: clEnqueueMapImage}
    operation: map
    variants:
      - {type: *types}
      - {name: host-memory, type: [2d, 3d], storage: host, padding: both}
      - {name: edges, type: [3d], region: [whole, last-pixel]}
      - {name: large, <<: *large, type: [2d], channel: uint8}
      - {name: host-memory, type: [1d, 1d-array, 2d-array], storage: host, padding: rows, profile: full}
      - {name: large-all, <<: *large, type: *types, profile: full}

  - name: map-slice-pitch
    kind: pixels
    about: A map of an image that has no slices gives a slice pitch of 0.
    rule: {text: A map gives a slice pitch of 0 for a 1D or 2D image., link: clEnqueueMapImage}
    operation: map-pitch
    type: [1d, 1d-buffer, 2d]

  - name: copy
    kind: pixels
    about: A region goes to another place in an image of the same or another type.
    rule: &copy-rule {text: A copy changes its target region to the source's pixels., link: clEnqueueCopyImage}
    operation: copy
    variants:
      - {type: *own-types}
      - {name: whole, type: [2d, 3d], region: whole}
      - {name: types, type: *own-types, to: *own-types, order: rgba, channel: unorm16}
      - {name: types, type: [1d-buffer], to: [2d]}
      - {name: host-memory, type: [2d, 3d], storage: host, padding: both}
      - {name: all-types, type: *types, to: *types, region: [inner, last-pixel], profile: full}
      - {name: large, <<: *large, type: *own-types, profile: full}

  - name: copy-within
    kind: pixels
    about: Two regions of one image that touch do not overlap.
    rule: *copy-rule
    operation: copy-within
    type: *own-types

  - name: copy-with-buffer
    kind: pixels
    about: A region goes to or comes from the middle of a buffer, as packed pixels.
    rule: &buffer-copy-rule {text: A copy between an image and a buffer changes just its target., link: clEnqueueCopyImageToBuffer}
    operation: [to-buffer, from-buffer]
    variants:
      - {type: *types}
      - {name: whole, type: [2d, 3d], region: whole}
      - {name: host-memory, type: [3d], storage: host, padding: both}
      - {name: large, <<: *large, type: *types, profile: full}

  - name: copy-with-sub-buffer
    kind: pixels
    about: The same with a sub-buffer, whose origin adds to the offset.
    rule: *buffer-copy-rule
    operation: [to-sub-buffer, from-sub-buffer]
    variants:
      - {type: 2d}
      - {type: [1d, 1d-buffer, 1d-array, 2d-array, 3d], profile: full}

  - name: from-buffer
    kind: pixels
    about: An image that is made from a buffer or a sub-buffer shares its bytes, in both directions.
    rule: {text: An image that is made from a buffer has that buffer's memory as its pixels., link: image-descriptor}
    type: [1d-buffer, 2d]
    variants:
      - {operation: write, storage: [buffer, sub-buffer]}
      - {operation: create, storage: buffer}
      - {operation: [fill, map, copy, from-buffer], storage: [buffer, sub-buffer], profile: full}
      - {operation: [kernel-read, kernel-write], storage: [buffer, sub-buffer], order: rgba, profile: full}
