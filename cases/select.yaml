# The scans here are those that the scan suite builds, so this suite adds few programs.
version: 1
suite: select
about: Copy-if, partition and unique, which are built on scans, give exact results.
anchors:
  - &ops [copy-if, partition, unique]
  - &amounts [half, few, most, runs, all, none]
cases:
  - name: sizes
    about: The count and the order of what is kept, at sizes where a driver drops a work-group or a carry.
    kind: select
    op: *ops
    variants:
      - {size: [0, 1, 10, 257, 4101], profile: quick}
      - {size: [2, 255, 256, 1019, 1024, 1029, 4091, 4096, 786437]}
      - {size: [786432, 1048576, 1048577, 8388611, 16777221], profile: full}

  - name: amounts
    about: Inputs of which nothing, little, most or all is kept, so that stores are sparse or dense.
    kind: select
    op: *ops
    keep: *amounts
    shape: gpu
    size: [1, tile+1, 30011]

  - name: index-preserved
    about: Each element's position goes along with it, and comes out in rising order.
    kind: select
    op: *ops
    values: index
    variants:
      - {keep: [half, all], size: [1029], profile: quick}
      - {keep: [half, all], algorithm: [hillis-steele, blelloch], size: [tile-1..tile+1, 30011]}
      - {keep: [all], op: [copy-if], size: [1048577]}

  - name: types
    about: Scattered stores of each width, where a narrow one must leave its neighbours alone.
    kind: select
    op: *ops
    values: index
    shape: gpu
    size: [10, tile+1, 30011]
    variants:
      - {type: [char, ushort, long, float]}
      - {type: [uchar, short, int, ulong, double], profile: full}

  - name: groups
    about: Selection with awkward work-groups, and with none given.
    kind: select
    op: *ops
    values: index
    size: [257, 4101]
    variants:
      - {algorithm: blelloch, group: [1, 3, max]}
      - {algorithm: serial, run: 4, group: none, size: [10, 1019]}

  - name: every-size
    about: No size up to 2,100 is special to the driver.
    kind: select
    profile: full
    op: partition
    values: index
    algorithm: blelloch
    size: 0..2100

  - name: past-31-bits
    about: Ranks and positions past 2^31, which do not fit a signed integer.
    kind: select
    profile: full
    op: partition
    type: uchar
    group: wg
    size: [2^31+1029]
