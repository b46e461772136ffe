version: 1
suite: stress
about: Leaks, long queues, and many host threads at once.
anchors:
  - &styles [prompt, queued, held]
  - &three-times-memory max(64, min(1536, 3*global_mem/4MiB))
  - &commands [launch, write, read, copy, fill, map]
cases:
  - name: churn
    about: Temporaries that add up to several times the device's memory must not use it up, or lose a result.
    kind: churn
    variants:
      - {name: brief, release: *styles, rounds: 24, hold: 32KiB, size: 1Ki, profile: quick}
      - {name: released-promptly, rounds: *three-times-memory}
      - {name: released-while-queued, release: queued, rounds: *three-times-memory}
      - {name: released-late, release: held, rounds: 160, hold: 288MiB}
      - name: three-times-memory
        release: *styles
        rounds: 3072
        size: min(max_alloc/8, global_mem/4096)/1024*1024
        needs: {features: [gpu]}
      - {name: long, release: *styles, profile: full}

  - name: command-leak
    about: A long-running application must not grow with each command, and must not lose one in a thousand.
    kind: leak
    variants:
      - {name: brief, per: [launch, write], rounds: 256, profile: quick}
      - {per: *commands}
      - {name: long, per: *commands, rounds: 100000, profile: full}

  - name: object-leak
    about: A released object must leave no memory, descriptor or thread behind.
    kind: leak
    variants:
      - {name: brief, per: [buffer], rounds: 256, profile: quick}
      - {per: [buffer, kernel, event, queue]}
      - {name: long, per: [buffer, kernel, event, queue], rounds: 100000, profile: full}

  - name: context-leak
    about: A released context must leave no memory, descriptor or thread behind.
    kind: leak
    per: context
    rounds: 128
    variants:
      - {name: brief}
      - {name: long, rounds: 4096, profile: full}

  - name: threads
    about: Host threads that share a context, a program and an input must not disturb each other's work.
    kind: concurrent
    variants:
      - {name: brief, threads: 2, rounds: 16, size: 1Ki, profile: quick}
      - {threads: [8], queues: [1, 3], size: [1Ki]}
      - {name: one-queue, threads: 8, shared_queues: true, size: 1Ki}
      - {name: large, threads: 4, queues: 2, rounds: 16, size: 1Mi}
      - {name: long, threads: [16, 64], queues: [1, 4], rounds: 2000, size: [1Ki, 64Ki], profile: full}

  - name: queues
    about: Work that passes from queue to queue by events must run in that order.
    kind: concurrent
    variants:
      - {name: brief, queues: 2, rounds: 16, size: 1Ki, profile: quick}
      - {name: many, queues: 16, rounds: 500, size: 1Ki}
      - {name: large, queues: 3, rounds: 32, size: 1Mi}

  - name: devices
    about: What one device of a context computes must reach the next one.
    kind: concurrent
    needs: {features: [several-devices]}
    devices: 16
    timeout: 10s
    variants:
      - {name: brief, queues: 2, rounds: 16, size: 1Ki, profile: quick}
      - {name: large, threads: 4, queues: 4, rounds: 32, size: 1Mi}
