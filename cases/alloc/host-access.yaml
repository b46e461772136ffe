version: 1
suite: alloc
anchors:
  - &write-only [buffer: {name: a, count: 64, flags: CL_MEM_HOST_WRITE_ONLY}]
  - &read-only [buffer: {name: a, count: 64, flags: CL_MEM_HOST_READ_ONLY}]
  - &no-access [buffer: {name: a, count: 64, flags: CL_MEM_HOST_NO_ACCESS}]
  - &forbidden {buffer: a, expect: CL_INVALID_OPERATION}
  - &read [read: *forbidden]
  - &read-rect [read_rect: {<<: *forbidden, region: [8, 2]}]
  - &map-read [map: {<<: *forbidden, name: m, flags: CL_MAP_READ}]
  - &write [write: {<<: *forbidden, fill: i}]
  - &write-rect [write_rect: {<<: *forbidden, region: [8, 2], fill: i}]
  - &map-write [map: {<<: *forbidden, name: m, flags: CL_MAP_WRITE}]
  - &map-invalidate [map: {<<: *forbidden, name: m, flags: CL_MAP_WRITE_INVALIDATE_REGION}]
  - &of-transfers
    type: required
    text: A call that the buffer's host-access flags forbid is refused with CL_INVALID_OPERATION.
    link: clEnqueueReadBuffer
  - &of-rects {<<: *of-transfers, link: clEnqueueReadBufferRect}
  - &of-maps {<<: *of-transfers, link: clEnqueueMapBuffer}
cases:
  - name: forbidden-host-access
    about: Every call by which the host reaches a buffer must honour the host-access flags.
    kind: steps
    needs: {version: 1.2}
    variants:
      - {name: read-of-write-only, before: *write-only, steps: *read, rule: *of-transfers, profile: quick}
      - {name: read-rect-of-write-only, before: *write-only, steps: *read-rect, rule: *of-rects}
      - {name: map-read-of-write-only, before: *write-only, steps: *map-read, rule: *of-maps}
      - {name: write-of-read-only, before: *read-only, steps: *write, rule: *of-transfers, profile: quick}
      - {name: write-rect-of-read-only, before: *read-only, steps: *write-rect, rule: *of-rects}
      - {name: map-write-of-read-only, before: *read-only, steps: *map-write, rule: *of-maps}
      - {name: map-invalidate-of-read-only, before: *read-only, steps: *map-invalidate, rule: *of-maps}
      - {name: read-of-no-access, before: *no-access, steps: *read, rule: *of-transfers}
      - {name: read-rect-of-no-access, before: *no-access, steps: *read-rect, rule: *of-rects}
      - {name: map-read-of-no-access, before: *no-access, steps: *map-read, rule: *of-maps}
      - {name: write-of-no-access, before: *no-access, steps: *write, rule: *of-transfers}
      - {name: write-rect-of-no-access, before: *no-access, steps: *write-rect, rule: *of-rects}
      - {name: map-write-of-no-access, before: *no-access, steps: *map-write, rule: *of-maps}
      - {name: map-invalidate-of-no-access, before: *no-access, steps: *map-invalidate, rule: *of-maps}
