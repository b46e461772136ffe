# When, and how completely, output arrives. Work-items' output may be mixed at any character, so where several print,
# they all print the same character.
version: 1
suite: printf
edition: 2

anchors:
  one: &one {kernel: count, global: 1, local: 1}
  output: &output
    kind: steps
    needs: {version: 1.2}
    timeout: 20s
    rule:
      text: When a kernel's event completes, the output of all its printf calls has been flushed.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#printf-output-synchronization
    source: |
      kernel void count(global int *results, int first, int calls, int spread) {
          size_t id = get_global_id(0);
          int result = 0;
          for (int k = 0; k < calls; k++)
              result |= printf("%d", spread ? (id % 2 ? 11 : 1) : first + k);
          results[id] = result;
      }
    before: [buffer: {name: results, type: int, count: 1024}]

cases:
  - <<: *output
    name: flush
    about: Output is there once the kernel has ended, however the host learns of that, and appears only once.
    variants:
      - name: finish
        steps:
          - launch: &seven {<<: *one, args: [results, int: 7, int: 1, int: 0], event: done}
          - finish: {}
          - &at-once {printed: {equals: "7", finish: false}}
      - name: wait
        steps: [launch: *seven, wait: {events: done}, *at-once]
      - name: blocking-read
        steps: [launch: *seven, read: {buffer: results, count: 1}, *at-once]
      - name: callback
        steps:
          - launch: *seven
          - clSetEventCallback: {event: done, command_exec_callback_type: CL_COMPLETE, pfn_notify: ended}
          - flush: {}
          - callback: {name: ended, within: 20s}
          - *at-once
      - name: other-queue
        steps:
          - queue: {name: other}
          - launch: *seven
          - marker: {queue: other, wait: done, event: later}
          - wait: {events: later}
          - *at-once
    after: [printed: {equals: ""}]

  - <<: *output
    name: order
    about: The calls of one work-item, and the launches of an in-order queue, print in order and leave nothing behind.
    variants:
      - name: calls
        steps: [launch: {<<: *one, args: [results, int: 0, int: 16, int: 0]}, printed: {equals: "0123456789101112131415"}]
      - name: launches
        steps:
          - repeat: {times: 12, index: k, steps: [launch: {<<: *one, args: [results, int: k, int: 1, int: 0]}]}
          - printed: {equals: "01234567891011"}
      - name: long-then-short
        steps:
          - launch: {<<: *one, args: [results, int: 1000, int: 3, int: 0]}
          - launch: {<<: *one, args: [results, int: 0, int: 0, int: 0]}
          - launch: {<<: *one, args: [results, int: 5, int: 1, int: 0]}
          - printed: {equals: "1000100110025"}

  - <<: *output
    name: many-items
    about: No output is lost or doubled when many work-items print at once.
    size: 1024
    steps:
      # A driver that keeps each call's arguments needs some tens of bytes for it.
      - require: device[CL_DEVICE_PRINTF_BUFFER_SIZE] >= 256*size
      - launch: {kernel: count, global: size, local: group, args: [results, int: 0, int: 2, int: 1]}
      - printed: {equals: "1", times: 3*size}
    variants:
      - {group: 1}
      - {group: 64, profile: full}

  - <<: *output
    name: two-queues
    about: Kernels that print from two queues at once lose nothing.
    steps:
      - require: device[CL_DEVICE_PRINTF_BUFFER_SIZE] >= 64Ki
      - queue: {name: other}
      - buffer: {name: more, type: int, count: 64}
      - repeat:
          times: 8
          steps:
            - launch: {kernel: count, global: 64, local: 1, args: [results, int: 0, int: 1, int: 1]}
            - launch: {kernel: count, global: 64, local: 1, args: [more, int: 0, int: 1, int: 1], queue: other}
      - printed: {equals: "1", times: 16*96}

  - <<: *output
    name: many-launches
    about: The buffer's size limits one launch's output, and not that of all launches together.
    profile: full
    steps:
      - require: device[CL_DEVICE_PRINTF_BUFFER_SIZE] >= 256Ki
      - repeat:
          times: 400
          steps:
            - launch: {kernel: count, global: 1024, local: 1, args: [results, int: 0, int: 2, int: 1]}
            - printed: {equals: "1", times: 3*1024}

  - <<: *output
    name: result
    about: A call that prints returns 0, and not the number of characters as in C.
    rule:
      text: printf returns 0 if it was executed successfully.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#printf
    steps:
      - launch: {<<: *one, args: [results, int: 123, int: 1, int: 0]}
      - printed: {equals: "123"}
      - check: {buffer: results, count: 1, equals: 0}

  - <<: *output
    name: route
    about: A program keeps its format strings when it is linked, or loaded from its binary.
    profile: full
    build_route: [binary, linked, library]
    steps: [launch: {<<: *one, args: [results, int: 8, int: 3, int: 0]}, printed: {equals: "8910"}]
