# Commands, markers and barriers that wait for many commands at once.
version: 1
suite: events
edition: 2

anchors:
  - &join-case
    kind: steps
    timeout: 5s
    rule:
      text: A command does not start before every event in its wait list has completed.
      link: _execution_model
  - &gate {user_event: {name: gate}}
  - &open-gate {signal: {event: gate}}
  - &pause {pause: 5ms}
  - &pending {status: {event: done, is: pending}}
  - &wait-done {wait: {events: done}}
  - &sevens {buffer: {name: sevens, type: uint, count: 64, fill: 7}}
  - &data {buffer: {name: data, type: uint, count: 64, fill: 0}}
  - &result {buffer: {name: result, type: uint, count: 64, fill: 1}}
  - &spare {buffer: {name: spare, type: uint, count: 4096, fill: 0}}
  - &delivered {check: {buffer: result, equals: 7}}

  # Nothing holds back `a` to `d`. `late` turns `data` into sevens once the gate opens. Where it is to count through a list
  # alone, it is in another queue.
  - &late {from: sevens, to: data, wait: gate, event: late}
  - &late-elsewhere {copy: *late}
  - &late-here {copy: {<<: *late, queue: side}}
  - &in-one-queue
    - *sevens
    - *data
    - *result
    - *spare
    - queue: {name: side, out_of_order: true}
    - *gate
    - copy: {from: sevens, to: spare, to_offset: 0, queue: side, event: a}
    - copy: {from: sevens, to: spare, to_offset: 64, queue: side, event: b}
    - copy: {from: sevens, to: spare, to_offset: 128, queue: side, event: c}
    - copy: {from: sevens, to: spare, to_offset: 192, queue: side, event: d}
  - &late-first [late, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d]
  - &late-last [a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d,
                a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d, a, b, late]
  - &after-barrier {copy: {from: data, to: result, queue: side, event: done}}
  - &after-marker {copy: {from: data, to: result, queue: side, wait: joined, event: done}}
  - &held-then-released [{flush: {queue: side}}, *pause, *pending, *open-gate, *wait-done, *delivered]
  - &out-of-order {version: 1.2, features: out-of-order}

cases:
  - <<: *join-case
    name: three-queues
    about: A wait list with events of three other queues holds its command until the last of them, whichever that is.
    before:
      - *sevens
      - *data
      - *result
      - buffer: {name: one, type: uint, count: 64}
      - buffer: {name: two, type: uint, count: 64}
      - queue: {name: first}
      - queue: {name: second}
      - queue: {name: third}
      - queue: {name: side}
      - *gate
      - copy: {from: sevens, to: one, queue: first, event: a}
      - copy: {from: sevens, to: data, queue: second, wait: gate, event: late}
      - copy: {from: sevens, to: two, queue: third, event: b}
    variants:
      - {name: first, steps: [copy: {<<: &gathers {from: data, to: result, queue: side, event: done}, wait: [late, a, b]}]}
      - {name: middle, steps: [copy: {<<: *gathers, wait: [a, late, b]}]}
      - {name: last, steps: [copy: {<<: *gathers, wait: [a, b, late]}]}
      - {name: marker, steps: [{marker: {queue: side, wait: [a, b, late]}}, {copy: *gathers}]}
      - {name: barrier, steps: [{barrier: {queue: side, wait: [a, b, late]}}, {copy: *gathers}]}
      # Only the later of two events of an in-order queue matters, wherever it stands in the list.
      - name: two-of-one-queue
        steps:
          - copy: {from: data, to: one, queue: first, wait: late, event: later}
          - copy: {<<: *gathers, from: one, wait: [later, b, a]}
    after: *held-then-released

  - <<: *join-case
    name: host-waits-for-three-queues
    profile: quick
    about: clWaitForEvents flushes the queue of each event in its list, and returns only when all have completed.
    rule: {text: clWaitForEvents waits for the commands of all of its events to complete., link: clWaitForEvents}
    steps:
      - buffer: {name: data, type: uint, count: 1Mi, fill: i}
      - finish: {}
      - host: {name: small, type: uint, count: 64}
      - host: {name: large, type: uint, count: 1Mi}
      - host: {name: other, type: uint, count: 64}
      - queue: {name: first}
      - queue: {name: second}
      - clEnqueueReadBuffer: {queue: first, buffer: data, blocking: false, ptr: small, event: a}
      - clEnqueueReadBuffer: {queue: second, buffer: data, blocking: false, ptr: large, event: b}
      - clEnqueueReadBuffer: {buffer: data, blocking: false, ptr: other, event: c}
      - clWaitForEvents: {event_list: [a, b, c]}
      - status: {event: b, is: complete}
      - status: {event: c, is: complete}
      - assert_each: {count: 64, that: "small[i] == i && other[i] == i && large[1Mi-1-i] == 1Mi-1-i"}

  - <<: *join-case
    name: fan-out
    about: One event releases the commands of several queues, and of each queue several.
    steps:
      - *sevens
      - *data
      - buffer: {name: result, type: uint, count: 64, fill: 1}
      - buffer: {name: one, type: uint, count: 64, fill: 1}
      - buffer: {name: two, type: uint, count: 64, fill: 1}
      - queue: {name: first}
      - queue: {name: second}
      - *gate
      - copy: {from: sevens, to: data, wait: gate, event: late}
      - repeat:
          times: 40
          steps:
            - copy: {from: data, to: one, queue: first, wait: late}
            - copy: {from: data, to: two, queue: second, wait: late}
      - copy: {from: data, to: result, wait: late, event: done}
      - *pause
      - *pending
      - *open-gate
      - check: {buffer: one, equals: 7}
      - check: {buffer: two, equals: 7}
      - *delivered

  - <<: *join-case
    name: long-marker
    about: A marker in an out-of-order queue completes after every event of a long list.
    needs: *out-of-order
    rule: {text: A marker waits for all events of its list., link: clEnqueueMarkerWithWaitList}
    before: *in-one-queue
    variants:
      - {name: first, steps: [*late-elsewhere, {marker: {queue: side, wait: *late-first, event: joined}}, *after-marker]}
      - {name: last, steps: [*late-elsewhere, {marker: {queue: side, wait: *late-last, event: joined}}, *after-marker]}
    after: *held-then-released

  - <<: *join-case
    name: long-barrier
    about: A barrier in an out-of-order queue holds later commands back until every event of a long list has completed.
    needs: *out-of-order
    rule: {text: A barrier blocks later commands until all events of its list have completed., link: clEnqueueBarrierWithWaitList}
    before: *in-one-queue
    variants:
      - {name: first, steps: [*late-elsewhere, {barrier: {queue: side, wait: *late-first}}, *after-barrier]}
      - {name: last, steps: [*late-elsewhere, {barrier: {queue: side, wait: *late-last}}, *after-barrier]}
      # It holds back more than the next command, and a later wait list does not replace it.
      - name: later-commands
        steps:
          - *late-elsewhere
          - barrier: {queue: side, wait: *late-last}
          - copy: {from: sevens, to: spare, to_offset: 256, queue: side}
          - marker: {queue: side, wait: a}
          - copy: {from: data, to: result, queue: side, wait: b, event: done}
    after: *held-then-released

  - <<: *join-case
    name: after-many-commands
    about: With no list, a marker or a barrier of an out-of-order queue waits for a command that many others have passed.
    needs: *out-of-order
    rule:
      text: With an empty list, a marker or a barrier waits for all commands that were enqueued before it.
      link: clEnqueueMarkerWithWaitList
    before: *in-one-queue
    variants:
      - name: marker
        steps:
          - *late-here
          - &many
            repeat:
              times: 300
              index: k
              steps: [clEnqueueCopyBuffer: {queue: side, src_buffer: sevens, dst_buffer: spare, dst_offset: 1024+4*k, size: 4}]
          - marker: {queue: side, event: joined}
          - *after-marker
      - {name: barrier, steps: [*late-here, *many, {barrier: {queue: side}}, *after-barrier]}
    after: *held-then-released

  - <<: *join-case
    name: many-user-events
    about: A marker that waits for eight user events is held back until the last is set, in whatever order they are.
    needs: {version: 1.2}
    rule: {text: A marker waits for all events of its list., link: clEnqueueMarkerWithWaitList}
    steps:
      - user_event: {name: a}
      - user_event: {name: b}
      - user_event: {name: c}
      - user_event: {name: d}
      - *gate
      - user_event: {name: e}
      - user_event: {name: f}
      - user_event: {name: g}
      - marker: {wait: [a, b, c, d, gate, e, f, g], event: done}
      - flush: {}
      - signal: {event: g}
      - signal: {event: a}
      - signal: {event: e}
      - signal: {event: c}
      - signal: {event: b}
      - signal: {event: f}
      - signal: {event: d}
      - *pause
      - *pending
      - *open-gate
      - *wait-done
      - status: {event: done, is: complete}
