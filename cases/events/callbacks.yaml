# clSetEventCallback. Callbacks may run late and on any thread, so each test waits for them.
version: 1
suite: events
edition: 2

anchors:
  - &callback-case
    kind: steps
    needs: {version: 1.1}
    timeout: 5s
    rule:
      text: A callback is called once, when its event reaches or passes the status that it was registered for.
      link: clSetEventCallback
  # Versions before 2.0 have callbacks for CL_COMPLETE alone.
  - &any-status {version: 2.0}
  - &data {buffer: {name: data, type: uint, count: 256, fill: i}}
  - &gate {user_event: {name: gate}}
  - &open-gate {signal: {event: gate}}
  - &fail-gate {clSetUserEventStatus: {event: gate, execution_status: -1234}}
  - &wait-done {wait: {events: done}}
  - &held-read {read: {buffer: data, into: seen, blocking: false, wait: gate, event: done}}
  - &register {clSetEventCallback: {event: done, command_exec_callback_type: status, pfn_notify: told}}
  - &ended {clSetEventCallback: {event: done, command_exec_callback_type: CL_COMPLETE, pfn_notify: told}}
  - &at-end {event: done, command_exec_callback_type: CL_COMPLETE}
  - &told {callback: {name: told, within: 1s}}
  - &not-told {callback: {name: told, calls: 0}}
  - &pause {pause: 5ms}
  - &statuses
    - {name: submitted, before: [let: {status: CL_SUBMITTED}], needs: *any-status}
    - {name: running, before: [let: {status: CL_RUNNING}], needs: *any-status}
    - {name: complete, before: [let: {status: CL_COMPLETE}]}
  - &failure-rule
    text: A CL_COMPLETE callback is called when its event is abnormally terminated, and is given an error code.
    link: clSetEventCallback

cases:
  - <<: *callback-case
    name: callback-before
    about: A callback on a command that is held back runs once, and for CL_RUNNING or CL_COMPLETE not before the wait ends.
    variants: *statuses
    steps:
      - *data
      - *gate
      - *held-read
      - *register
      - flush: {}
      - *pause
      - if: {when: status != CL_SUBMITTED, steps: [*not-told]}
      - *open-gate
      - *wait-done
      - *told
      - *pause
      - *told

  - <<: *callback-case
    name: callback-after
    about: A callback that is registered after its command has completed still runs, once.
    variants: *statuses
    steps:
      - *data
      - read: {buffer: data, event: done}
      - *wait-done
      - *register
      - *told
      - *pause
      - *told

  - <<: *callback-case
    name: callback-at
    about: A callback that is registered by one thread just as another lets its command go is neither lost nor run twice.
    variants: *statuses
    steps:
      - *data
      - repeat:
          times: 100
          index: round
          steps:
            - *gate
            - *held-read
            - flush: {}
            - together: [{clSetUserEventStatus: {event: gate, execution_status: CL_COMPLETE}}, *register]
            - *wait-done
            - callback: {name: told, calls: round+1}
            - release: [done, gate]

  - <<: *callback-case
    name: callback-status
    about: A callback is given the status that it was registered for, even where the command is already past it.
    needs: *any-status
    cause: the status that a callback is given
    rule:
      text: A callback's event_command_status is the status that it was registered for.
      link: clSetEventCallback
    before: [*data, *gate, *held-read]
    variants:
      - name: before
        steps:
          - &on-submitted {clSetEventCallback: {event: done, command_exec_callback_type: CL_SUBMITTED, pfn_notify: submitted}}
          - &on-running {clSetEventCallback: {event: done, command_exec_callback_type: CL_RUNNING, pfn_notify: running}}
          - *ended
          - *open-gate
          - *wait-done
      - {name: after, steps: [*open-gate, *wait-done, *on-submitted, *on-running, *ended]}
    after:
      - *told
      - assert: told.status == CL_COMPLETE
      - callback: {name: running}
      - assert: running.status == CL_RUNNING
      - callback: {name: submitted}
      - assert: submitted.status == CL_SUBMITTED

  - <<: *callback-case
    name: callback-delivers
    about: When a read's CL_COMPLETE callback has run its data is there, though the host has only flushed the queue.
    size: [256, 1Mi]
    steps:
      - buffer: {name: data, type: uint, count: size, fill: 3*i+1}
      - host: {name: seen, type: uint, count: size}
      - *gate
      - clEnqueueReadBuffer: {buffer: data, blocking: false, ptr: seen, wait: gate, event: done}
      - *ended
      - *open-gate
      - flush: {}
      - callback: {name: told, within: 10s}
      - assert_each: {count: 256, that: "seen[size-1-i] == 3*(size-1-i)+1"}

  - <<: *callback-case
    name: callback-of
    about: Each type of command calls back, those that do no work on the device too.
    file: events/order.cl
    timeout: 10s
    before: [*data, {buffer: {name: spare, type: uint, count: 256, fill: 0}}, *gate]
    variants:
      - {name: write, steps: [write: {<<: &held {wait: gate, event: done}, buffer: data, fill: 7, blocking: false}]}
      - {name: copy, steps: [copy: {<<: *held, from: data, to: spare}]}
      - {name: map, steps: [map: {<<: *held, name: mapped, buffer: data, blocking: false}]}
      - {name: unmap, steps: [{map: {name: mapped, buffer: data}}, {unmap: {<<: *held, name: mapped}}]}
      - {name: launch, steps: [launch: {<<: *held, kernel: set, global: 256, local: 1, args: [data, {uint: 7}]}]}
      - {name: fill, steps: [fill: {<<: *held, buffer: data, pattern: 7}]}
      - {name: marker, steps: [marker: *held]}
      - {name: barrier, steps: [barrier: *held]}
      - {name: migrate, steps: [clEnqueueMigrateMemObjects: {<<: *held, mem_objects: [data]}]}
    after: [*ended, {flush: {}}, *pause, *not-told, *open-gate, *wait-done, *told, {assert: told.status == CL_COMPLETE}]

  - <<: *callback-case
    name: callback-of-user-event
    about: A user event calls back when it is set, or at once if it has been.
    profile: quick
    before: [user_event: {name: done}]
    variants:
      - {name: before, steps: [*ended, *pause, *not-told, {signal: {event: done}}]}
      - {name: after, steps: [{signal: {event: done}}, *ended]}
    after: [*told, {assert: told.status == CL_COMPLETE}]

  - <<: *callback-case
    name: many-callbacks
    about: Every callback of an event runs, however many there are and though all have the same function and data.
    size: [2, 300]
    steps:
      - *data
      - *gate
      - *held-read
      - repeat: {times: size, steps: [*ended]}
      - *open-gate
      - *wait-done
      - callback: {name: told, calls: size}

  - <<: *callback-case
    name: callback-of-released-event
    about: A callback runs though the application has released its event while the command was held back.
    rule: {text: All callbacks of an event are called before the event is destroyed., link: clSetEventCallback}
    steps: [*data, *gate, *held-read, *ended, {clReleaseEvent: {event: done}}, *open-gate, {flush: {}}, *told]

  - <<: *callback-case
    name: callback-after-failure
    about: A callback that is registered on a user event which has already failed runs, and is given the error.
    cause: a callback of an event that fails
    rule: *failure-rule
    steps:
      - user_event: {name: done}
      - clSetUserEventStatus: {event: done, execution_status: -1234}
      - *ended
      - callback: {name: told, within: 500ms}
      - assert: told.status < 0

  - <<: *callback-case
    name: callback-of-terminated
    about: A command whose dependency fails calls back with an error, whenever the callback was registered.
    cause: a callback of an event that fails
    rule: *failure-rule
    before: [*data, *gate, *held-read, {flush: {}}]
    variants:
      - name: before
        steps: [*ended, *fail-gate, &failed {wait: {events: done, expect: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}}]
      - {name: after, steps: [*fail-gate, *failed, *ended], profile: full}
    after: [{callback: {name: told, within: 500ms}}, {assert: told.status < 0}]

  - <<: *callback-case
    name: calls-in-callback
    about: A callback may make calls that do not block, on its own event and queue too.
    needs: {version: 1.2}
    rule: {text: An event's callback may make OpenCL calls that do not block., link: clSetEventCallback}
    before:
      - *data
      - queue: {name: timed, profiling: true}
      - *gate
      - read: {buffer: data, into: seen, blocking: false, queue: timed, wait: gate, event: done}
    variants:
      - {name: query, steps: [clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: query}}]}
      - {name: profile, steps: [clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: profile}}]}
      - {name: retain, steps: [clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: retain}}]}
      - {name: signal, steps: [clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: signal}}]}
      - {name: enqueue, steps: [clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: enqueue}}]}
      - name: already-complete
        steps: [*open-gate, *wait-done, clSetEventCallback: {<<: *at-end, pfn_notify: {name: told, does: profile}}]
        after: [*told, assert: told.status == CL_COMPLETE]
    after: [*open-gate, flush: {queue: timed}, *told, assert: told.status == CL_COMPLETE, finish: {queue: timed}]
