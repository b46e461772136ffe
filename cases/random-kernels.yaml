# Generated kernels (docs/fuzzing.md). A seed names the same program for good.
version: 1
suite: random-kernels
about: Generated kernels, checked against an interpreter on the host.
edition: 2
cases:
  - name: core
    about: Generated kernels in OpenCL C 1.2 give the result that the interpreter computes.
    kind: random-kernel
    variants:
      - {seed: 1..3, profile: quick}
      - {seed: 4..40}
      - {seed: 41..300, profile: full}

  - name: double
    about: Generated kernels with double precision.
    kind: random-kernel
    with: double
    variants:
      - {seed: 1..2}
      - {seed: 3..30, profile: full}

  - name: work-group
    about: Generated kernels with work-group reductions, scans, votes and broadcasts.
    kind: random-kernel
    with: work-group-functions
    variants:
      - {seed: 1..3}
      - {seed: 4..40, profile: full}

  - name: sub-group
    about: Generated kernels with sub-group functions, whose result does not depend on the sub-groups' size.
    kind: random-kernel
    with: sub-group-functions
    variants:
      - {seed: 1..3}
      - {seed: 4..40, profile: full}
