# Lists, ranges, symbols and labels. 18 tests, which a sound driver passes.
version: 1
suite: sizes
cases:
  - name: around-a-group
    about: Sizes that fill a work-group exactly, or leave one element over.
    kind: scan
    type: [uint, ulong]
    size: [0, wg-1..wg+1, 64Ki+1]

  - name: drawn
    about: Sizes that nobody would choose. Another --seed draws others.
    kind: sort
    size: {random: 3, from: 1_000, to: 100_000}

  - name: shares-of-local-memory
    about: Buffers whose size depends on the device, under ids that do not.
    kind: alloc
    size:
      - {name: half, value: local_mem/2}
      - {name: double, value: local_mem*2}

  - name: chosen-pairs
    about: Three combinations in place of a product of twelve.
    kind: sort
    size: 5000
    variants:
      - {order: descending, input: sorted}
      - {order: ascending, input: reversed}
      - {name: stable, values: index, input: few-distinct}
