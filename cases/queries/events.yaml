# The answers of events.
# Each query also checks its size, a buffer that is one byte short, and that nothing is written past the answer.
version: 1
suite: queries
edition: 2

anchors:
  - &rule {text: A query gives an answer of the type and meaning that its table states.}

cases:
  - name: event
    kind: steps
    about: An event tells its queue, context and status.
    rule: {<<: *rule, link: clGetEventInfo}
    needs: {version: 1.1}
    before:
      - buffer: {name: a, count: 64}
      - write: {buffer: a, fill: i, event: done}
      - wait: {events: done}
      - user_event: {name: user}
    after:
      - signal: {event: user}
    variants:
      - {name: command-queue, steps: [clGetEventInfo: {event: done, param_name: CL_EVENT_COMMAND_QUEUE, type: pointer, equals: queue}]}
      - {name: command-queue-user, steps: [clGetEventInfo: {event: user, param_name: CL_EVENT_COMMAND_QUEUE, type: pointer, equals: 0}]}
      - {name: context, steps: [clGetEventInfo: {event: done, param_name: CL_EVENT_CONTEXT, type: pointer, equals: context}]}
      - {name: context-user, steps: [clGetEventInfo: {event: user, param_name: CL_EVENT_CONTEXT, type: pointer, equals: context}]}
      - {name: command-execution-status, steps: [clGetEventInfo: {event: done, param_name: CL_EVENT_COMMAND_EXECUTION_STATUS, type: int, equals: CL_COMPLETE}]}
      - {name: command-execution-status-user, steps: [clGetEventInfo: {event: user, param_name: CL_EVENT_COMMAND_EXECUTION_STATUS, type: int, equals: CL_SUBMITTED}]}
      - {name: command-type-user, steps: [clGetEventInfo: {event: user, param_name: CL_EVENT_COMMAND_TYPE, type: uint, equals: CL_COMMAND_USER}]}
      - {name: reference-count, steps: [clGetEventInfo: {event: done, param_name: CL_EVENT_REFERENCE_COUNT, type: uint, assert: value >= 1}]}

  - name: command-type
    kind: steps
    about: The event of each command on buffers tells that command's type.
    rule: {<<: *rule, link: clGetEventInfo}
    before:
      - host: {name: data, count: 64, fill: i}
      - buffer: {name: a, count: 64, fill: i}
      - buffer: {name: b, count: 64}
    after: &type-is-right
      - clGetEventInfo: {event: done, param_name: CL_EVENT_COMMAND_TYPE, type: uint, equals: type}
    variants:
      - {name: read, steps: [clEnqueueReadBuffer: {buffer: a, ptr: data, event: done}, let: {type: CL_COMMAND_READ_BUFFER}]}
      - {name: write, steps: [clEnqueueWriteBuffer: {buffer: a, ptr: data, event: done}, let: {type: CL_COMMAND_WRITE_BUFFER}]}
      - {name: copy, steps: [clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 64, event: done}, let: {type: CL_COMMAND_COPY_BUFFER}]}
      - {name: fill, steps: [clEnqueueFillBuffer: {buffer: a, pattern: {uchar: 1}, size: 64, event: done}, let: {type: CL_COMMAND_FILL_BUFFER}]}
      - {name: read-rect, steps: [clEnqueueReadBufferRect: {buffer: a, region: [8, 8], ptr: data, event: done}, let: {type: CL_COMMAND_READ_BUFFER_RECT}]}
      - {name: write-rect, steps: [clEnqueueWriteBufferRect: {buffer: a, region: [8, 8], ptr: data, event: done}, let: {type: CL_COMMAND_WRITE_BUFFER_RECT}]}
      - {name: copy-rect, steps: [clEnqueueCopyBufferRect: {src_buffer: a, dst_buffer: b, region: [8, 8], event: done}, let: {type: CL_COMMAND_COPY_BUFFER_RECT}]}
      - {name: map, steps: [map: {name: m, buffer: a, event: done}, unmap: {name: m}, let: {type: CL_COMMAND_MAP_BUFFER}]}
      - {name: unmap, steps: [map: {name: m, buffer: a}, unmap: {name: m, event: done}, let: {type: CL_COMMAND_UNMAP_MEM_OBJECT}]}
      - {name: migrate, steps: [clEnqueueMigrateMemObjects: {mem_objects: [a], event: done}, let: {type: CL_COMMAND_MIGRATE_MEM_OBJECTS}]}
      - {name: marker, steps: [clEnqueueMarkerWithWaitList: {event: done}, let: {type: CL_COMMAND_MARKER}]}
      - {name: barrier, steps: [clEnqueueBarrierWithWaitList: {event: done}, let: {type: CL_COMMAND_BARRIER}]}

  - name: image-command-type
    kind: steps
    about: The event of each command on images tells that command's type.
    rule: {<<: *rule, link: clGetEventInfo}
    needs: {version: 1.2, features: images}
    before:
      - host: {name: data, count: 64, fill: i}
      - buffer: {name: a, count: 64, fill: i}
      - clCreateImage: {name: one, flags: CL_MEM_COPY_HOST_PTR, image_format: [CL_RGBA, CL_UNSIGNED_INT8], image_desc: [CL_MEM_OBJECT_IMAGE2D, 4, 4], host_ptr: data}
      - clCreateImage: {name: two, flags: CL_MEM_COPY_HOST_PTR, image_format: [CL_RGBA, CL_UNSIGNED_INT8], image_desc: [CL_MEM_OBJECT_IMAGE2D, 4, 4], host_ptr: data}
    after: *type-is-right
    variants:
      - {name: read, steps: [clEnqueueReadImage: {image: one, region: [2, 2], ptr: data, event: done}, let: {type: CL_COMMAND_READ_IMAGE}]}
      - {name: write, steps: [clEnqueueWriteImage: {image: one, region: [2, 2], ptr: data, event: done}, let: {type: CL_COMMAND_WRITE_IMAGE}]}
      - {name: fill, steps: [clEnqueueFillImage: {image: one, fill_color: {uint: [1, 2, 3, 4]}, region: [2, 2], event: done}, let: {type: CL_COMMAND_FILL_IMAGE}]}
      - {name: copy, steps: [clEnqueueCopyImage: {src_image: one, dst_image: two, region: [2, 2], event: done}, let: {type: CL_COMMAND_COPY_IMAGE}]}
      - {name: to-buffer, steps: [clEnqueueCopyImageToBuffer: {src_image: one, dst_buffer: a, region: [2, 2], event: done}, let: {type: CL_COMMAND_COPY_IMAGE_TO_BUFFER}]}
      - {name: from-buffer, steps: [clEnqueueCopyBufferToImage: {src_buffer: a, dst_image: one, region: [2, 2], event: done}, let: {type: CL_COMMAND_COPY_BUFFER_TO_IMAGE}]}
      - {name: map, steps: [clEnqueueMapImage: {name: m, image: one, map_flags: CL_MAP_READ, region: [2, 2], image_row_pitch: pitch, event: done}, clEnqueueUnmapMemObject: {memobj: one, mapped_ptr: m}, let: {type: CL_COMMAND_MAP_IMAGE}]}

  - name: profiling
    kind: steps
    about: Each time of a complete command in a profiling queue can be asked for.
    rule: {<<: *rule, link: clGetEventProfilingInfo}
    before:
      - queue: {name: timed, profiling: true}
      - buffer: {name: a, count: 64}
      - write: {buffer: a, fill: i, queue: timed, event: done}
      - wait: {events: done}
    variants:
      - {name: queued, steps: [clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_QUEUED, type: ulong}]}
      - {name: submit, steps: [clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_SUBMIT, type: ulong}]}
      - {name: start, steps: [clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_START, type: ulong}]}
      - {name: end, steps: [clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_END, type: ulong}]}
      - {name: complete, needs: {version: 2.0}, steps: [clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_COMPLETE, type: ulong}]}
