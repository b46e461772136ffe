# Generated sequences of calls (docs/fuzzing.md). A seed names the same sequence for good.
# Only cases with `svm` in their name may use SVM.
version: 1
suite: random-calls
about: Generated sequences of valid calls, checked against a model on the host.
edition: 2
cases:
  - name: buffers
    about: Buffers, sub-buffers, kernels and events on in-order queues give the data that the model predicts.
    kind: random-calls
    variants:
      - {seed: 1..10, profile: quick}
      - {seed: 11..60}
      - {seed: 61..300, profile: full}

  - name: out-of-order
    about: Generated calls on out-of-order queues beside in-order ones.
    kind: random-calls
    with: [queues, out-of-order]
    variants:
      - {seed: 1001..1005, profile: quick}
      - {seed: 1006..1060}
      - {seed: 1061..1300, profile: full}

  - name: stacked-barriers
    about: Generated calls that rely on two barriers in a row in an out-of-order queue.
    kind: random-calls
    with: [queues, markers, user-events, out-of-order, stacked-barriers]
    size: 60
    seed: 1501..1540
    profile: full

  - name: images
    about: Generated calls on images and samplers beside buffers.
    kind: random-calls
    with: images
    variants:
      - {seed: 2001..2030}
      - {seed: 2031..2150, profile: full}

  - name: svm
    about: Generated calls on coarse-grained SVM beside buffers.
    kind: random-calls
    with: svm
    variants:
      - {seed: 3001..3020}
      - {seed: 3021..3100, profile: full}

  - name: fine-svm
    about: Generated calls on fine-grained SVM, which the host uses with no map.
    kind: random-calls
    with: [svm, fine-svm]
    variants:
      - {seed: 4001..4010}
      - {seed: 4011..4060, profile: full}

  - name: clones
    about: Generated calls in which clones take the place of kernels.
    kind: random-calls
    with: [kernels, clones]
    variants:
      - {seed: 5001..5010}
      - {seed: 5011..5040, profile: full}

  - name: programs
    about: Generated calls that build a program with other options, and release it while its kernels run.
    kind: random-calls
    with: [kernels, releases, programs]
    variants:
      - {seed: 6001..6003}
      - {seed: 6004..6020, profile: full}

  - name: opencl-1.1
    about: Generated calls that OpenCL 1.1 has, with sub-buffers at multiples of 4 KiB.
    kind: random-calls
    with: large
    without: [fills, invalidating-maps, migration, markers]
    variants:
      - {seed: 7001..7010}
      - {seed: 7011..7060, profile: full}

  - name: retried
    about: Generated calls give the same data when some are refused for lack of resources, and made again.
    kind: random-calls
    retry: {backoff: 0ms}
    variants:
      - {name: early, seed: 8001..8005, inject: {after: 12, times: 2}}
      - {name: late, seed: 8006..8010, inject: {after: 35, error: CL_MEM_OBJECT_ALLOCATION_FAILURE}}
      - {name: in-event, seed: 8011..8012, without: null-events, inject: {at: event, after: 8}}
      - {name: every-call, seed: 8013..8022, inject: {sweep: once}, profile: full}

  - name: long-svm-images
    about: Long sequences of generated calls with every type of memory and queue.
    kind: random-calls
    with: [queues, out-of-order, images, svm]
    size: 150
    seed: 9001..9050
    profile: full
