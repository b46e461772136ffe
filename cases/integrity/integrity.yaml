version: 1
suite: integrity
about: Large buffers keep every byte, by every way of writing and reading them.
anchors:
  - &paths [transfer, kernel, map, copy]
cases:
  - name: paths
    about: Every way of writing a buffer and every way of reading it must reach the same bytes.
    kind: alloc
    write: *paths
    read: *paths
    variants:
      - {size: [2^16+5], profile: quick}
      - {size: [3*2^20+5]}
      - {size: [2^27+5], profile: full}

  - name: largest-buffer
    about: Every byte of a buffer of the advertised size must be there, and be the same to kernels and to the host.
    kind: alloc
    size: max_alloc

  - name: large-buffer
    about: Where the largest buffer is beyond the memory budget, a large one must still be checked byte for byte.
    kind: alloc
    size: min(max_alloc/2, 160MiB)+5

  - name: past-32-bits
    about: Offsets and sizes must not be cut to 31 or 32 bits.
    kind: alloc
    variants:
      - {size: [2^31+4101, 2^32+4101]}
      - {write: [map, copy], read: [kernel], size: [2^32+4101], profile: full}
      - {write: [kernel], read: [map, copy], size: [2^32+4101], profile: full}

  - name: one-call
    about: A single transfer, map or copy must move all of a large buffer.
    kind: alloc
    piece: size
    variants:
      - {write: [transfer, map, copy], read: [kernel], size: [2^24+5]}
      - {write: [kernel], read: [transfer, map, copy], size: [2^24+5]}
      - {write: [transfer, map, copy], read: [kernel], size: [2^31+4101, 2^32+4101], profile: full}
      - {write: [kernel], read: [transfer, map, copy], size: [2^31+4101, 2^32+4101], profile: full}

  - name: one-fill
    about: A single fill must end, and must reach the last byte of a large buffer.
    kind: alloc
    write: fill
    needs: {version: 1.2}
    variants:
      - {size: [2^16+1, 2^16+128], profile: quick}
      - {size: [2^22+1, 2^22+4, {name: large, value: "min(max_alloc/2, 160MiB)/128*128"}, 2^31+128, 2^32+4]}
      - {size: [2^31-1, 2^31, 2^32+1, max_alloc], profile: full}

  - name: live-together
    about: Buffers that live together must each keep their own data, whichever way it is written and read.
    kind: alloc
    count: 6
    size: 2^21+5
    variants:
      - {write: [transfer, map, copy], read: [kernel]}
      - {write: [kernel], read: [transfer, map, copy]}
