# Whole algorithms, built in other ways than straight from source. Fetching a binary makes some drivers compile every
# kernel of the program, so those are in the full profile.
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
    size: 4101
    variants:
      - {build_route: linked}
      - {build_route: [binary, library], profile: full}
