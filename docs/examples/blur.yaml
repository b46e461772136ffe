# An application's kernel with its own data: see ../own-kernel.md. 3 tests, which a sound driver passes.
# The last is skipped without --reference.
version: 1
suite: blur
anchors:
  - &blur {kind: steps, file: blur/blur.cl, defines: {REAL: float, TILE: 4}}
  - &image {buffer: {name: image, load: blur/image.npy}}
  - &blurred {buffer: {name: blurred, type: float, count: 16*16}}
  - &launch {launch: {kernel: blur, global: [16, 16], local: [4, 4], args: [image, blurred, int: 16, int: 16]}}
cases:
  - <<: *blur
    name: known-answer
    options: [{name: plain, value: ""}, {name: no-optimiser, value: -cl-opt-disable}]
    steps:
      - *image
      - *blurred
      - *launch
      - check: {buffer: blurred, load: blur/blurred.npy, ulp: 8}

  - <<: *blur
    name: other-device
    steps:
      - *image
      - *blurred
      - *launch
      - check: {buffer: blurred, against: reference, ulp: 16}
