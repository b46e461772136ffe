# Calls that several host threads make at the same moment. `size` is the number of rounds.
version: 1
suite: events
edition: 2

anchors:
  - &thread-case
    kind: steps
    needs: {version: 1.1}
    timeout: 5s
    scales: size
    rule:
      text: Every call is thread-safe, except those that change a kernel object.
      link: _multiple_host_threads
    variants: [{size: [50]}, {size: [3000], profile: full}]
  - &data {buffer: {name: data, type: uint, count: 256, fill: i}}
  - &gate {user_event: {name: gate}}
  - &open-gate {clSetUserEventStatus: {event: gate, execution_status: CL_COMPLETE}}
  - &seen {host: {name: seen, type: uint, count: 256}}
  - &held-read {clEnqueueReadBuffer: {buffer: data, blocking: false, ptr: seen, wait: gate, event: done}}
  - &rewrite {write: {buffer: data, fill: i+round}}
  - &delivered {assert_each: {count: 256, that: "seen[i] == i+round"}}

cases:
  - <<: *thread-case
    name: threads-wait
    about: Threads that wait for one command in different ways are all woken when another thread lets it go.
    steps:
      - *data
      - *seen
      - repeat:
          times: size
          index: round
          steps:
            - *rewrite
            - *gate
            - *held-read
            - together: [*open-gate, &waits {clWaitForEvents: {event_list: [done]}}, *waits, {clFinish: {}}]
            - *delivered
            - release: [done, gate]

  - <<: *thread-case
    name: threads-signal
    about: A command starts when three threads each set one of its three user events at the same moment.
    steps:
      - *data
      - *seen
      - repeat:
          times: size
          index: round
          steps:
            - *rewrite
            - *gate
            - user_event: {name: second}
            - user_event: {name: third}
            - clEnqueueReadBuffer: {buffer: data, blocking: false, ptr: seen, wait: [gate, second, third], event: done}
            - flush: {}
            - together:
                - *open-gate
                - clSetUserEventStatus: {event: second, execution_status: CL_COMPLETE}
                - clSetUserEventStatus: {event: third, execution_status: CL_COMPLETE}
            - wait: {events: done}
            - *delivered
            - release: [done, gate, second, third]

  - <<: *thread-case
    name: threads-enqueue-behind
    about: A command that is enqueued just as another thread sets its user event is not left waiting.
    steps:
      - *data
      - *seen
      - repeat:
          times: size
          index: round
          steps:
            - *rewrite
            - *gate
            - together: [*open-gate, *held-read]
            - wait: {events: done}
            - *delivered
            - release: [done, gate]

  - <<: *thread-case
    name: threads-one-queue
    about: Commands that three threads put into one queue at the same moment all run, while a fourth flushes it.
    steps:
      - *data
      - buffer: {name: copy, type: uint, count: 256, fill: 0}
      - repeat:
          times: size
          index: round
          steps:
            - *rewrite
            - together:
                - clEnqueueCopyBuffer: {src_buffer: data, dst_buffer: copy, size: 256}
                - clEnqueueCopyBuffer: {src_buffer: data, dst_buffer: copy, src_offset: 256, dst_offset: 256, size: 256}
                - clEnqueueCopyBuffer: {src_buffer: data, dst_buffer: copy, src_offset: 512, dst_offset: 512, size: 512}
                - clFlush: {}
            - check: {buffer: copy, equals: i+round}

  - <<: *thread-case
    name: threads-first-use
    about: Two threads whose queues are the first to read a new buffer both get its initial data.
    steps:
      - queue: {name: side}
      - *seen
      - host: {name: other, type: uint, count: 256}
      - repeat:
          times: size
          index: round
          steps:
            - buffer: {name: data, type: uint, count: 256, flags: CL_MEM_COPY_HOST_PTR, fill: i+round}
            - together:
                - clEnqueueReadBuffer: {buffer: data, ptr: seen}
                - clEnqueueReadBuffer: {buffer: data, ptr: other, queue: side}
            - assert_each: {count: 256, that: "seen[i] == i+round && other[i] == i+round"}
            - release: data
