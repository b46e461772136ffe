# Invalid calls on events.
# A line is one rule, and its call is wrong in one way only. The loader answers for a first argument of NULL, so that has no line.
version: 1
suite: invalid-calls
edition: 2

anchors:
  - &invalid {kind: steps, timeout: 5s, about: The call refuses an invalid argument with the listed error.}
  - &rule {text: A call with an invalid argument is refused with the error that the specification lists for it.}
  - &other-context {clCreateContext: {name: other}}
  - &null-list a wait list of NULL with a count of 1
  - &empty-list a wait list with a count of 0
  - &null-event a wait list that holds NULL
  - &foreign-event an event of another context
  - &unknown-name a param_name that does not exist
  - &event {write: {buffer: a, fill: i, event: ready}}
  - &other-event {clCreateUserEvent: {name: alien, context: other}}
  - &other-signal {clSetUserEventStatus: {event: alien, execution_status: CL_COMPLETE}}
  - &done [buffer: {name: a, count: 64}, *event, wait: {events: ready}]

cases:
  - name: set-user-event-status
    <<: *invalid
    rule: {<<: *rule, link: clSetUserEventStatus}
    needs: {version: 1.1}
    before: [clCreateUserEvent: {name: user}]
    variants:
      - {name: running, cause: CL_RUNNING as a user event's status, steps: [clSetUserEventStatus: {event: user, execution_status: CL_RUNNING, expect: CL_INVALID_VALUE}]}

  - name: wait-for-events
    <<: *invalid
    rule: {<<: *rule, link: clWaitForEvents}
    needs: {version: 1.1}
    before: *done
    variants:
      - {name: null-event, cause: *null-event, steps: [clWaitForEvents: {event_list: [ready, null], expect: CL_INVALID_EVENT}]}
      - {name: foreign-event, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clWaitForEvents: {event_list: [ready, alien], expect: CL_INVALID_CONTEXT}]}

  - name: set-event-callback
    <<: *invalid
    rule: {<<: *rule, link: clSetEventCallback}
    needs: {version: 1.1}
    before: *done
    variants:
      - {name: null-callback, cause: NULL as a callback, steps: [clSetEventCallback: {event: ready, command_exec_callback_type: CL_COMPLETE, pfn_notify: null, expect: CL_INVALID_VALUE}]}
      - {name: queued, cause: a status that cannot have a callback, profile: quick, steps: [clSetEventCallback: {event: ready, command_exec_callback_type: CL_QUEUED, pfn_notify: called, expect: CL_INVALID_VALUE}]}
      - {name: error-status, cause: a status that cannot have a callback, steps: [clSetEventCallback: {event: ready, command_exec_callback_type: -1, pfn_notify: called, expect: CL_INVALID_VALUE}]}

  - name: get-event-info
    <<: *invalid
    rule: {<<: *rule, link: clGetEventInfo}
    before: *done
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [clGetEventInfo: {event: ready, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}

  - name: get-event-profiling-info
    <<: *invalid
    rule: {<<: *rule, link: clGetEventProfilingInfo}
    needs: {version: 1.2}
    before: [buffer: {name: a, count: 64}, queue: {name: timed, profiling: true}]
    variants:
      - {name: unknown-name, cause: *unknown-name, steps: [write: {buffer: a, fill: i, queue: timed, event: done}, wait: {events: done}, clGetEventProfilingInfo: {event: done, param_name: 0x0FFF, expect: CL_INVALID_VALUE}]}
      - {name: no-profiling, cause: an event of a queue without profiling, steps: [clCreateCommandQueue: {name: plain}, write: {buffer: a, fill: i, queue: plain, event: done}, wait: {events: done}, clGetEventProfilingInfo: {param_name: CL_PROFILING_COMMAND_END, event: done, expect: CL_PROFILING_INFO_NOT_AVAILABLE}]}
      - {name: user-event, cause: a user event in a profiling query, steps: [user_event: {name: user}, signal: {event: user}, clGetEventProfilingInfo: {param_name: CL_PROFILING_COMMAND_END, event: user, expect: CL_PROFILING_INFO_NOT_AVAILABLE}]}
      - {name: pending, cause: an unfinished event in a profiling query, steps: [user_event: {name: user}, fill: {buffer: a, pattern: 1, queue: timed, wait: user, event: held}, clGetEventProfilingInfo: {param_name: CL_PROFILING_COMMAND_END, event: held, expect: CL_PROFILING_INFO_NOT_AVAILABLE}]}

  - name: marker-with-wait-list
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueMarkerWithWaitList}
    needs: {version: 1.2}
    before: [buffer: {name: a, count: 64}]
    variants:
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueMarkerWithWaitList: {num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, cause: *empty-list, steps: [*event, clEnqueueMarkerWithWaitList: {num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, cause: *null-event, steps: [clEnqueueMarkerWithWaitList: {wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueMarkerWithWaitList: {wait: [alien], expect: CL_INVALID_CONTEXT}]}

  - name: barrier-with-wait-list
    <<: *invalid
    rule: {<<: *rule, link: clEnqueueBarrierWithWaitList}
    needs: {version: 1.2}
    before: [buffer: {name: a, count: 64}]
    variants:
      - {name: null-wait-list, cause: *null-list, steps: [clEnqueueBarrierWithWaitList: {num_events_in_wait_list: 1, wait: null, expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: empty-wait-list, profile: full, cause: *empty-list, steps: [*event, clEnqueueBarrierWithWaitList: {num_events_in_wait_list: 0, wait: [ready], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: null-event, profile: full, cause: *null-event, steps: [clEnqueueBarrierWithWaitList: {wait: [null], expect: CL_INVALID_EVENT_WAIT_LIST}]}
      - {name: foreign-event, profile: full, cause: *foreign-event, steps: [*other-context, *other-event, *other-signal, clEnqueueBarrierWithWaitList: {wait: [alien], expect: CL_INVALID_CONTEXT}]}
