version: 1
suite: bench
cases:
  - name: sort
    about: The speed of the tuned radix sort, at a size for any device.
    kind: sort
    type: uint
    bench: 5
    variants:
      - {size: 2^24}
      - {size: 2^28, needs: {features: [gpu]}}
