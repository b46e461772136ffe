version: 1
suite: bench
cases:
  - name: scan
    about: Times the tuned exclusive sum of uints, on the device and with its data generated and checked.
    kind: scan
    type: uint
    bench: 7
    variants:
      - {size: 2^24}
      - {size: 2^28, needs: {features: [gpu]}}
