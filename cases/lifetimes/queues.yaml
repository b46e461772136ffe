# Queues that are released before their commands have ended.
version: 1
suite: lifetimes
about: Objects stay alive for as long as commands and other objects need them.
edition: 2

cases:
  - name: released-queue
    kind: steps
    about: A command's event still completes after its out-of-order queue and the event itself are released.
    needs: {features: out-of-order}
    timeout: 5s
    rule:
      text: A released queue is deleted only after its commands have finished, and their events complete as usual.
      link: clReleaseCommandQueue
    steps:
      - repeat:
          times: 2000
          index: round
          steps:
            - host: {name: first, count: 4096}
            - host: {name: data, count: 4096, fill: round}
            - queue: {name: side, out_of_order: true}
            - clCreateBuffer: {name: shared, flags: CL_MEM_COPY_HOST_PTR, size: 4096, host_ptr: data}
            - clEnqueueReadBuffer: {queue: side, buffer: shared, blocking: false, ptr: first, event: was_read}
            - flush: {queue: side}
            - release: side
            - clEnqueueWriteBuffer: {buffer: shared, blocking: false, ptr: data, wait: was_read, event: null}
            - clReleaseEvent: {event: was_read}
            - read: {buffer: shared, into: last}
            - check: {buffer: first, equals: round}
            - check: {buffer: last, equals: round}
            - release: shared
