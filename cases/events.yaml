# Wait lists really hold a command back, and a failed dependency is reported.
version: 1
suite: events
about: Wait lists hold commands back, callbacks and times come in order, and a failed dependency is reported.

anchors:
  - &order-case {kind: steps, file: events/order.cl}
  - &wait-rule
    type: required
    text: A command does not start before every event in its wait list has completed.
    link: _execution_model
  - &data {buffer: {name: data, type: uint, count: 256, fill: i}}
  - &sevens {buffer: {name: sevens, type: uint, count: 256, fill: 7}}
  - &spare {buffer: {name: spare, type: uint, count: 256, fill: 0}}
  - &side-queue {queue: {name: side}}
  - &gate {user_event: {name: gate}}
  - &open-gate {signal: {event: gate}}
  # A driver need not start a command before a flush, so only a flush shows that the wait is what holds it.
  - &flush-side {flush: {queue: side}}
  - &pause {pause: 10ms}
  - &unchanged {check: {buffer: data, equals: i}}
  - &pending {status: {event: done, is: pending}}
  - &wait-done {wait: {events: done}}
  - &complete {status: {event: done, is: complete}}
  - &changed {check: {buffer: data, equals: 7}}
  - &advance {kernel: triple_and_add, global: 256, local: 1}
  - &set-spare {kernel: set, global: 256, local: 1, args: [spare, {uint: 1}]}

  # Each of these commands waits for `ready` in the queue `side`, and then turns `data` into sevens.
  - &held {queue: side, wait: ready, event: done}
  - &changing-commands
    - {name: write, steps: [{write: {<<: *held, buffer: data, fill: 7, blocking: false}}]}
    - {name: write-rect, steps: [{write_rect: {<<: *held, buffer: data, region: [16, 16], fill: 7, blocking: false}}]}
    - {name: copy, steps: [{copy: {<<: *held, from: sevens, to: data}}]}
    - {name: copy-rect, steps: [{copy_rect: {<<: *held, from: sevens, to: data, region: [16, 16]}}]}
    - {name: fill, steps: [{fill: {<<: *held, buffer: data, pattern: 7}}]}
    # A driver may compile at a kernel's first launch, which would hide that it was not held back.
    - name: launch
      steps:
        - launch: {<<: *set-spare, args: [data, {uint: 7}], queue: side}
        - write: {buffer: data, fill: i, queue: side}
        - finish: {queue: side}
        - launch: {<<: [*held, *set-spare], args: [data, {uint: 7}]}
    - name: after-marker
      steps:
        - marker: {queue: side, wait: ready}
        - copy: {from: sevens, to: data, queue: side, event: done}
      needs: {version: 1.2}
    - name: after-barrier
      steps:
        - barrier: {queue: side, wait: ready}
        - copy: {from: sevens, to: data, queue: side, event: done}
      needs: {version: 1.2}
  - &held-then-released [*pause, *unchanged, *pending, *open-gate, *wait-done, *complete, *changed]

  - &failure-case
    <<: *order-case
    # Some drivers never return.
    timeout: 2s
  - &fail-gate {signal: {event: gate, status: CL_OUT_OF_RESOURCES}}
  - &reported {wait: gate, expect: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}

  - &gather-case
    kind: steps
    file: events/gather.cl
    rule:
      type: required
      text: A read that waits for a kernel's event gives all of the kernel's results.
      link: clEnqueueReadBuffer
    scales: size
    steps:
      - buffer: {name: indices, type: ushort, count: size, flags: CL_MEM_READ_ONLY, fill: i%2039}
      - *side-queue
      - launch: {kernel: gather, global: size, args: [out, indices, coarse, fine], queue: side, event: done}
      - check: {buffer: out, wait: done, equals: (i%2039+1)*2048 + i%2048}

cases:
  - <<: *order-case
    name: user-event
    timeout: 10s
    about: A command that waits for a user event does nothing until the event is set.
    rule: *wait-rule
    before: [*data, *sevens, *side-queue, {user_event: {name: ready}}]
    variants: *changing-commands
    after: [*flush-side, *pause, *unchanged, *pending, {signal: {event: ready}}, *wait-done, *complete, *changed]

  - <<: *order-case
    name: other-queue
    timeout: 10s
    about: A command that waits for a command of another queue does nothing until that one has ended.
    rule: *wait-rule
    before:
      - *data
      - *sevens
      - *spare
      - *side-queue
      - queue: {name: other}
      - *gate
      - copy: {from: sevens, to: spare, queue: other, wait: gate, event: ready}
    variants: *changing-commands
    after: [{flush: {queue: other}}, *flush-side, *pause, *unchanged, *pending, *open-gate, *wait-done, *complete, *changed]

  - <<: *order-case
    name: delivery
    about: A read or map that is held back delivers the data as it is when the wait ends.
    rule: *wait-rule
    before: [*data, *side-queue, {user_event: {name: ready}}]
    variants:
      - {name: read, profile: quick, steps: [{read: {<<: *held, buffer: data, into: seen, blocking: false}}]}
      - {name: read-rect, steps: [{read_rect: {<<: *held, buffer: data, region: [16, 16], into: seen, blocking: false}}]}
    after:
      - *pause
      - *pending
      - write: {buffer: data, fill: 1000+i}
      - finish: {}
      - signal: {event: ready}
      - *wait-done
      - check: {buffer: seen, equals: 1000+i}

  - <<: *order-case
    name: mapping
    about: A map and its unmap are commands like any other, and wait for their events.
    rule: *wait-rule
    steps:
      - buffer: {name: data, type: uint, count: 256, flags: CL_MEM_ALLOC_HOST_PTR, fill: i}
      - *gate
      - write: {buffer: data, fill: 3*i+1, blocking: false, wait: gate, event: ready}
      - *side-queue
      - map: {<<: *held, name: mapped, buffer: data, blocking: false}
      - *pause
      - *pending
      - *open-gate
      - *wait-done
      - check: {buffer: mapped, equals: 3*i+1}
      - write: {buffer: mapped, fill: 7}
      - user_event: {name: written}
      - unmap: {name: mapped, queue: side, wait: written, event: done}
      - *pause
      - *pending
      - signal: {event: written}
      - check: {buffer: data, wait: done, equals: 7}

  - <<: *order-case
    name: long-wait-list
    about: Every event of a wait list counts, wherever it stands.
    rule: *wait-rule
    before:
      - *data
      - *sevens
      - *spare
      - *side-queue
      - *gate
      - copy: {from: sevens, to: spare, event: e}
      - user_event: {name: u}
      - signal: {event: u}
    variants:
      - {name: first, steps: [{copy: {<<: &listed {from: sevens, to: data, queue: side, event: done}, wait: [gate, e, u]}}]}
      - {name: middle, steps: [{copy: {<<: *listed, wait: [e, gate, u]}}]}
      - {name: last, profile: quick, steps: [{copy: {<<: *listed, wait: [e, u, gate]}}]}
      - {name: seventeenth, steps: [{copy: {<<: *listed, wait: [e, u, e, u, e, u, e, u, e, u, e, u, e, u, e, u, gate]}}]}
    after: *held-then-released

  - <<: *order-case
    name: in-order-queue
    about: In an in-order queue, a command stays behind an earlier one that is held back.
    rule:
      type: required
      text: The commands of an in-order queue run in the order in which they were enqueued.
      link: clCreateCommandQueue
    profile: quick
    before: [*data, *sevens, *spare, *side-queue, *gate]
    steps:
      - copy: {from: sevens, to: spare, queue: side, wait: gate}
      - copy: {from: sevens, to: data, queue: side, event: done}
    after: *held-then-released

  - <<: *order-case
    name: out-of-order-queue
    about: In an out-of-order queue, wait lists, markers and barriers are all that holds a command back.
    needs: {version: 1.2, features: [out-of-order]}
    rule: *wait-rule
    before:
      - *data
      - *sevens
      - *spare
      - queue: {name: side, out_of_order: true}
      - *gate
      - copy: {from: sevens, to: spare, queue: side, wait: gate, event: ready}
    variants:
      - {name: wait-list, steps: [{copy: {<<: *listed, wait: ready}}]}
      - {name: barrier, steps: [{barrier: {queue: side}}, {copy: *listed}]}
      - {name: barrier-with-list, steps: [{barrier: {queue: side, wait: ready}}, {copy: *listed}]}
      - {name: marker, steps: [{marker: {queue: side, event: all}}, {copy: {<<: *listed, wait: all}}]}
    after: *held-then-released

  - <<: *order-case
    name: chain
    about: Launches that pass from queue to queue by events run in that order, though all are released at once.
    rule: *wait-rule
    scales: size
    variants:
      - {profile: quick, size: [2]}
      - {size: [8, 30]}
    steps:
      - *data
      - *side-queue
      - *gate
      - launch: {<<: *advance, args: [data, {uint: 0}], wait: gate, event: last}
      - repeat:
          times: size
          steps:
            - launch: {<<: *advance, args: [data, {uint: 1}], queue: side, wait: last, event: last}
            - launch: {<<: *advance, args: [data, {uint: 5}], wait: last, event: last}
      - *pause
      - *open-gate
      - check: {buffer: data, wait: last, queue: side, equals: 9^size*(3*i+1) - 1}

  - <<: *order-case
    name: released-early
    about: A command runs to its end though its event, its queue or its input is released first.
    rule:
      type: required
      text: An object is deleted only after the commands that use it have finished.
      link: clReleaseEvent
    before: [*data, *sevens, *spare, *side-queue]
    variants:
      - name: event
        steps:
          - *gate
          - launch: {<<: *set-spare, wait: gate, event: ready}
          - copy: {<<: *held, from: sevens, to: data}
          - release: ready
          - *open-gate
      - {name: queue, steps: [{copy: *listed}, {release: side}]}
      - {name: input, steps: [{copy: *listed}, {release: sevens}]}
    after: [{check: {buffer: data, wait: done, equals: 7}}]

  - name: finish-after-flush
    about: clFinish waits for commands that an earlier clFlush has already sent to the device.
    kind: steps
    rule:
      type: required
      text: clFinish returns only when all of the queue's commands have completed.
      link: clFinish
    size: "min(max_alloc/8, 32MiB)"
    steps:
      - buffer: {name: from, count: size, flags: CL_MEM_COPY_HOST_PTR}
      - buffer: {name: to, count: size}
      - repeat: {times: 4, steps: [{copy: {from: from, to: to, event: done}}]}
      - flush: {}
      - finish: {}
      - *complete

  - <<: *order-case
    name: misuse
    about: A user event is set once, and no other event is set at all.
    profile: quick
    rule:
      type: required
      text: Setting an event twice, or one that is no user event, is refused.
      link: clSetUserEventStatus
    variants:
      - name: set-twice
        steps: [*gate, *open-gate, {signal: {event: gate, expect: CL_INVALID_OPERATION}}, {status: {event: gate, is: complete}}]
      - name: set-a-command
        steps:
          - *data
          - write: {buffer: data, fill: 7, event: done}
          - signal: {event: done, expect: CL_INVALID_EVENT}
      - name: wait-for-nothing
        rule: {type: required, text: An empty list of events gives CL_INVALID_VALUE., link: clWaitForEvents}
        steps: [{wait: {events: [], expect: CL_INVALID_VALUE}}]

  - <<: *failure-case
    name: wait-for-failed
    about: A wait for an event that has failed says so.
    profile: quick
    rule:
      type: required
      text: clWaitForEvents returns CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST where an event has failed.
      link: clWaitForEvents
    steps:
      - *gate
      - *fail-gate
      - status: {event: gate, is: failed}
      - wait: {events: gate, expect: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}

  - <<: *failure-case
    name: blocking-after-failure
    about: A blocking transfer whose dependency has already failed neither hangs nor runs.
    cause: a wait list with an event that has already failed
    rule:
      type: required
      text: A blocking transfer with a failed event in its wait list gives CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST.
      link: clEnqueueReadBuffer
    before: [*data, *gate, *fail-gate]
    variants:
      - {name: read, steps: [{read: {<<: *reported, buffer: data}}]}
      - {name: write, profile: full, steps: [{write: {<<: *reported, buffer: data}}]}
      - {name: read-rect, profile: full, steps: [{read_rect: {<<: *reported, buffer: data, region: [16, 16]}}]}
      - {name: write-rect, profile: full, steps: [{write_rect: {<<: *reported, buffer: data, region: [16, 16]}}]}
      - {name: map, profile: full, steps: [{map: {<<: *reported, name: mapped, buffer: data}}]}

  - <<: *failure-case
    name: terminated
    about: A queued command whose user event fails is terminated, and a wait for it says so.
    rule:
      type: required
      text: A negative status of a user event terminates the commands that wait for it.
      link: clSetUserEventStatus
    before: [*data, *sevens, *gate]
    variants:
      - {name: copy, steps: [{copy: {from: sevens, to: data, wait: gate, event: done}}]}
      - {name: read, steps: [{read: {buffer: data, blocking: false, wait: gate, event: done}}]}
      - {name: write, profile: full, steps: [{write: {buffer: data, blocking: false, wait: gate, event: done}}]}
      - {name: fill, profile: full, steps: [{fill: {buffer: data, pattern: 7, wait: gate, event: done}}]}
      # Longer, since a driver may compile at the launch.
      - {name: launch, timeout: 10s, steps: [{launch: {<<: *advance, args: [data, {uint: 1}], wait: gate, event: done}}]}
    # Beyond this wait, nothing is promised of a context in which a command was terminated.
    after:
      - *fail-gate
      - wait: {events: done, expect: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}

  - <<: *gather-case
    name: gather-float
    about: A long gather with no local size given is complete when a read that waits for its event starts.
    before:
      - buffer: {name: coarse, type: float, count: 2048, fill: (i+1)*2048}
      - buffer: {name: fine, type: float, count: 2048, fill: i}
      - buffer: {name: out, type: float, count: size}
    variants:
      - {profile: quick, size: [4096]}
      - {size: [40_960_000]}

  - <<: *gather-case
    name: gather-double
    about: The same gather in double precision, which has twice the data to get wrong.
    needs: {features: [double]}
    options: -DDOUBLES
    size: [4096, 40_960_000]
    before:
      - buffer: {name: coarse, type: double, count: 2048, fill: (i+1)*2048}
      - buffer: {name: fine, type: double, count: 2048, fill: i}
      - buffer: {name: out, type: double, count: size}
