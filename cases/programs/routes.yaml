# Whole algorithms, built in other ways than straight from source. Each route compiles all of their kernels anew,
# so the default profile has only the algorithms that compile fastest.
version: 1
suite: programs
edition: 2

cases:
  - name: scan
    about: A scan's kernels keep their local memory and barriers in a binary, and through a separate link.
    kind: scan
    profile: full
    shape: gpu
    size: 4101
    build_route: [binary, linked, library]

  - name: sort
    about: A sort's kernels work from a binary, and through a separate link.
    kind: sort
    profile: full
    size: 4101
    build_route: [binary, linked, library]

  - name: serial-scan
    about: A scan's kernels work from a binary.
    kind: scan
    algorithm: serial
    size: 301
    build_route: [binary]

  - name: merge-sort
    about: A sort's kernels work through a separate link.
    kind: sort
    algorithm: merge
    size: 301
    build_route: [linked]
