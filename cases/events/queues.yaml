# Queues from clCreateCommandQueueWithProperties, and clEnqueueMigrateMemObjects.
version: 1
suite: events
edition: 2

anchors:
  - &data {buffer: {name: data, type: uint, count: 256, fill: i}}
  - &sevens {buffer: {name: sevens, type: uint, count: 256, fill: 7}}
  - &gate {user_event: {name: gate}}
  - &pause {pause: 5ms}
  - &pending {status: {event: done, is: pending}}
  - &open-gate {signal: {event: gate}}
  - &migration-case
    kind: steps
    needs: {version: 1.2}
    timeout: 10s
    rule:
      text: A migration keeps the contents of its objects, unless it has CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED.
      link: clEnqueueMigrateMemObjects

cases:
  - name: queue-in-order
    kind: steps
    about: A queue whose properties do not ask for any order runs its commands in order.
    needs: {version: 2.0}
    timeout: 5s
    rule:
      text: Without CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, a queue's commands run in order.
      link: clCreateCommandQueueWithProperties
    before: [*data, *sevens, {buffer: {name: result, type: uint, count: 256, fill: 0}}]
    variants:
      - {name: no-list, steps: [clCreateCommandQueueWithProperties: {name: side}]}
      - {name: empty-list, steps: [clCreateCommandQueueWithProperties: {name: side, properties: []}]}
      - {name: no-flags, steps: [clCreateCommandQueueWithProperties: {name: side, properties: [CL_QUEUE_PROPERTIES, 0]}]}
      - name: profiling
        steps: [&timed {clCreateCommandQueueWithProperties: {name: side, properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE]}}]
    after:
      - *gate
      - copy: {from: sevens, to: data, queue: side, wait: gate}
      - copy: {from: data, to: result, queue: side, event: done}
      - flush: {queue: side}
      - *pause
      - *pending
      - *open-gate
      - check: {buffer: result, equals: 7}

  - name: queue-profiling
    kind: steps
    about: A queue that asks for profiling in its list of properties gives times, in order and out of order.
    needs: {version: 2.0}
    rule: {text: CL_QUEUE_PROFILING_ENABLE turns on the profiling of a queue's commands., link: clCreateCommandQueueWithProperties}
    before: [*data, *sevens]
    variants:
      - {name: in-order, steps: [*timed], profile: quick}
      - name: out-of-order
        needs: {version: 2.0, features: out-of-order}
        steps:
          - clCreateCommandQueueWithProperties:
              name: side
              properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE|CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE]
    after:
      - copy: {from: sevens, to: data, queue: side, event: done}
      - wait: {events: done}
      - clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_START, type: ulong, into: started}
      - clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_END, type: ulong, into: ended}
      - assert: ended >= started && ended > 0
      - check: {buffer: data, equals: 7}

  - <<: *migration-case
    name: migrate
    about: What a kernel wrote survives a migration to the host, and what the host then wrote survives the way back.
    file: events/order.cl
    variants:
      - {name: plain, before: [*data], profile: quick}
      - {name: copy-host-ptr, before: [buffer: {name: data, type: uint, count: 256, fill: i, flags: CL_MEM_COPY_HOST_PTR}]}
      - {name: use-host-ptr, before: [buffer: {name: data, type: uint, count: 256, fill: i, flags: CL_MEM_USE_HOST_PTR}]}
      - {name: alloc-host-ptr, before: [buffer: {name: data, type: uint, count: 256, fill: i, flags: CL_MEM_ALLOC_HOST_PTR}]}
    steps:
      - &to-device {clEnqueueMigrateMemObjects: {mem_objects: [data]}}
      - &advance {launch: {kernel: triple_and_add, global: 256, local: 1, args: [data, {uint: 1}]}}
      - clEnqueueMigrateMemObjects: {mem_objects: [data], flags: CL_MIGRATE_MEM_OBJECT_HOST}
      - check: {buffer: data, equals: 3*i+1}
      - write: {buffer: data, offset: 128, fill: 5}
      - *to-device
      - *advance
      - check: {buffer: data, equals: "i < 128 ? 9*i+4 : 16"}

  - <<: *migration-case
    name: migrate-several
    about: One migration of several buffers keeps the data of each.
    steps:
      - *data
      - *sevens
      - buffer: {name: large, type: uint, count: 256Ki, fill: 5*i}
      - clEnqueueMigrateMemObjects: {mem_objects: [data, large, sevens], flags: CL_MIGRATE_MEM_OBJECT_HOST}
      - clEnqueueMigrateMemObjects: {mem_objects: [sevens, data, large]}
      - check: {buffer: data, equals: i}
      - check: {buffer: large, equals: 5*i}
      - check: {buffer: sevens, equals: 7}

  - <<: *migration-case
    name: migrate-undefined
    about: A sub-buffer that is migrated without its contents can be written again, and the rest of its parent is kept.
    before:
      - buffer: {name: whole, count: 3*align, fill: i%251}
      - sub_buffer: {name: part, buffer: whole, offset: align, count: align}
    variants:
      - {name: to-device, steps: [clEnqueueMigrateMemObjects: {mem_objects: [part], flags: CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}]}
      - name: to-host
        steps: [clEnqueueMigrateMemObjects: {mem_objects: [part], flags: CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED|CL_MIGRATE_MEM_OBJECT_HOST}]
    after:
      - write: {buffer: part, fill: 255}
      - check: {buffer: whole, equals: "i/align == 1 ? 255 : i%251"}

  - <<: *migration-case
    name: migrate-waits
    about: A migration waits for its events, and holds back a command of another queue that waits for it.
    rule: {text: A migration does not run before the events of its wait list have completed., link: clEnqueueMigrateMemObjects}
    steps:
      - *data
      - *sevens
      - queue: {name: side}
      - *gate
      - copy: {from: sevens, to: data, wait: gate, event: changed}
      - flush: {}
      - clEnqueueMigrateMemObjects: {queue: side, mem_objects: [data], wait: changed, event: done}
      - flush: {queue: side}
      - read: {buffer: data, into: seen, blocking: false, wait: done, event: delivered}
      - *pause
      - *pending
      - *open-gate
      - wait: {events: delivered}
      - check: {buffer: seen, equals: 7}
