# What follows when a user event is given a negative status.
version: 1
suite: events
edition: 2

cases:
  - name: callback-on-failure
    kind: steps
    about: A CL_COMPLETE callback also runs when its event fails, and is given the negative status.
    needs: {version: 1.1}
    cause: a callback of an event that fails
    rule:
      text: A CL_COMPLETE callback is called when its event is abnormally terminated, and is given an error code.
      link: clSetEventCallback
    steps:
      - user_event: {name: gate}
      - clSetEventCallback: {event: gate, command_exec_callback_type: CL_COMPLETE, pfn_notify: ended}
      - clSetUserEventStatus: {event: gate, execution_status: -1234}
      - release: gate
      - callback: {name: ended}
      - assert: ended.status < 0

  - name: two-failures-at-once
    kind: steps
    about: Two threads each fail one of the two user events that a command waits for, and the process survives.
    needs: {version: 1.1}
    timeout: 5s
    rule: {type: robustness, text: A command whose dependencies fail at the same moment ends with an error.}
    steps:
      - buffer: {name: data, count: 64, fill: i}
      - repeat:
          times: 500
          steps:
            # A driver may give up the context after the first failure.
            - queue: {name: side, expect: [CL_SUCCESS, CL_INVALID_CONTEXT, CL_OUT_OF_RESOURCES]}
            - user_event: {name: first}
            - user_event: {name: second}
            - read: {buffer: data, queue: side, blocking: false, wait: [first, second], event: done}
            - together:
                - clSetUserEventStatus: {event: first, execution_status: -1}
                - clSetUserEventStatus: {event: second, execution_status: -1}
            - wait: {events: done, expect: [CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CL_INVALID_CONTEXT]}
            - release: [done, first, second, side]
