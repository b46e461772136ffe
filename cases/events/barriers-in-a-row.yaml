# Found by the generated sequences of random-calls.yaml.
version: 1
suite: events
edition: 2

cases:
  - name: barriers-in-a-row
    kind: steps
    about: A barrier still holds commands back after a second barrier, whose own wait list has completed.
    cause: two barriers in a row in an out-of-order queue
    needs: {version: 1.2, features: out-of-order}
    rule:
      type: required
      text: No command that is enqueued after a barrier runs before that barrier has completed.
      link: clEnqueueBarrierWithWaitList
    steps:
      - buffer: {name: source, type: uint, count: 64, fill: 1}
      - buffer: {name: target, type: uint, count: 64, fill: 0}
      - buffer: {name: other, type: uint, count: 64, fill: 2}
      - queue: {name: side, out_of_order: true}
      - copy: {from: other, to: target, event: earlier}
      - wait: {events: earlier}
      - clCreateUserEvent: {name: gate}
      - copy: {from: other, to: source, wait: gate, event: changed}
      - barrier: {queue: side, wait: changed}
      - barrier: {queue: side, wait: earlier}
      - copy: {from: source, to: target, queue: side, event: copied}
      - flush: {queue: side}
      - pause: 100ms
      - signal: {event: gate}
      - wait: {events: [changed, copied]}
      - check: {buffer: target, equals: 2}
