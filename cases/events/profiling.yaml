# Profiling times, and the device's and the host's timers.
version: 1
suite: events
edition: 2

anchors:
  - &profiling-case
    kind: steps
    timeout: 10s
    rule: &order-rule
      text: A command is queued, submitted, started and ended in that order, and its profiling times are those moments.
      link: clGetEventProfilingInfo
  - &timed {queue: {name: timed, profiling: true}}
  - &data {buffer: {name: data, type: uint, count: size, flags: CL_MEM_COPY_HOST_PTR}}
  - &spare {buffer: {name: spare, type: uint, count: size, flags: CL_MEM_COPY_HOST_PTR}}
  - &on {queue: timed, event: done}
  - &copy {copy: {<<: *on, from: data, to: spare}}
  - &wait-done {wait: {events: done}}
  - &queued {clGetEventProfilingInfo: &time {event: done, param_name: CL_PROFILING_COMMAND_QUEUED, type: ulong, into: queued}}
  - &submitted {clGetEventProfilingInfo: {<<: *time, param_name: CL_PROFILING_COMMAND_SUBMIT, into: submitted}}
  - &started {clGetEventProfilingInfo: {<<: *time, param_name: CL_PROFILING_COMMAND_START, into: started}}
  - &ended {clGetEventProfilingInfo: {<<: *time, param_name: CL_PROFILING_COMMAND_END, into: ended}}
  - &earlier-ended {clGetEventProfilingInfo: {<<: *time, event: earlier, param_name: CL_PROFILING_COMMAND_END, into: earlier_ended}}
  - &tick {let: {tick: "device[CL_DEVICE_PROFILING_TIMER_RESOLUTION]"}}
  - &in-order
    - *wait-done
    - *queued
    - *submitted
    - *started
    - *ended
    - assert: queued <= submitted && submitted <= started && started <= ended
    # A time that was never taken is 0, and one from another clock is far off. A timer may start with this very command.
    - assert: "ended > 0 && ended - queued < (queued > 0 ? 3600 : 60)*10^9"
  - &image
    clCreateImage:
      name: image
      image_format: [CL_RGBA, CL_UNSIGNED_INT8]
      image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 64, image_height: size/64}
  - &whole-image {<<: *on, region: [64, size/64]}
  - &fill-image {clEnqueueFillImage: {<<: *whole-image, image: image, fill_color: {uint: [1, 2, 3, 4]}}}
  - &images {version: 1.2, features: [images, full-profile]}
  - &timer-case
    <<: *profiling-case
    needs: {version: 2.1}
    before:
      - clGetPlatformInfo: {param_name: CL_PLATFORM_HOST_TIMER_RESOLUTION, type: ulong, into: host_tick}
      - require: host_tick > 0
      - *tick

cases:
  - <<: *profiling-case
    name: profiling
    about: The four times of each type of command are in order, whether it is small or large.
    size: [64, 512Ki]
    before: [*timed, *data, *spare]
    variants:
      - {name: write, steps: [write: {<<: *on, buffer: data, fill: 7, blocking: false}]}
      - {name: blocking-write, steps: [write: {<<: *on, buffer: data, fill: 7}]}
      - {name: read, steps: [read: {<<: *on, buffer: data, blocking: false}]}
      - {name: blocking-read, steps: [read: {<<: *on, buffer: data}]}
      - {name: copy, steps: [*copy], profile: quick}
      - {name: fill, steps: [fill: {<<: *on, buffer: data, pattern: 7}]}
      - {name: write-rect, steps: [write_rect: {<<: *on, buffer: data, region: [64, size/64], fill: 7}]}
      - {name: read-rect, steps: [read_rect: {<<: *on, buffer: data, region: [64, size/64]}]}
      - {name: copy-rect, steps: [copy_rect: {<<: *on, from: data, to: spare, region: [64, size/64]}]}
      - {name: map, steps: [map: {<<: *on, name: mapped, buffer: data}]}
      - {name: unmap, steps: [{map: {name: mapped, buffer: data, queue: timed}}, {unmap: {<<: *on, name: mapped}}]}
      - {name: migrate, steps: [clEnqueueMigrateMemObjects: {<<: *on, mem_objects: [data]}]}
      - name: launch
        file: events/order.cl
        size: [64, 32Ki]
        steps: [launch: {<<: *on, kernel: set, global: size, local: 1, args: [data, {uint: 7}]}]
    after: *in-order

  - <<: *profiling-case
    name: profiling-image
    about: The four times of each type of command on an image are in order, whether it is small or large.
    needs: *images
    size: [64, 128Ki]
    before: [*timed, *data, *image, {host: {name: pixels, type: uint, count: size}}, *fill-image]
    variants:
      - {name: fill, steps: [*fill-image]}
      - {name: write, steps: [clEnqueueWriteImage: {<<: *whole-image, image: image, ptr: pixels}]}
      - {name: read, steps: [clEnqueueReadImage: {<<: *whole-image, image: image, ptr: pixels}]}
      - {name: to-buffer, steps: [clEnqueueCopyImageToBuffer: {<<: *whole-image, src_image: image, dst_buffer: data}]}
      - {name: from-buffer, steps: [clEnqueueCopyBufferToImage: {<<: *whole-image, src_buffer: data, dst_image: image}]}
      - name: copy
        steps: [clEnqueueCopyImage: {<<: *on, src_image: image, dst_image: image, dst_origin: [32], region: [32, size/64]}]
    after: *in-order

  - <<: *profiling-case
    name: profiling-no-work
    about: Markers and barriers have times in order too, in an idle queue and behind a command.
    needs: {version: 1.2}
    size: 64
    before: [*timed, *data, *spare]
    variants:
      - {name: marker, steps: [*copy, {marker: *on}]}
      - {name: barrier, steps: [*copy, {barrier: *on}]}
      - {name: first-marker, steps: [marker: *on]}
      - {name: first-barrier, steps: [barrier: *on]}
    after: *in-order

  - <<: *profiling-case
    name: profiling-complete
    about: A command completes no sooner than it ends.
    needs: {version: 2.0}
    size: 64
    before: [*timed, *data, *spare]
    variants:
      - {name: copy, steps: [*copy]}
      - name: launch
        file: events/order.cl
        steps: [launch: {<<: *on, kernel: set, global: size, local: 1, args: [data, {uint: 7}]}]
    after:
      - *wait-done
      - *ended
      - clGetEventProfilingInfo: {<<: *time, param_name: CL_PROFILING_COMMAND_COMPLETE, into: completed}
      - assert: ended <= completed && completed - ended < 3600*10^9

  - <<: *profiling-case
    name: profiling-held-back
    about: A command that is held back for 20 ms starts that long after it was queued, so the times are in nanoseconds.
    size: 64
    steps:
      - *timed
      - *data
      - *spare
      - *tick
      - user_event: {name: gate}
      - copy: {<<: *on, from: data, to: spare, wait: gate}
      - flush: {queue: timed}
      - pause: 20ms
      - signal: {event: gate}
      - *wait-done
      - *queued
      - *started
      - assert: started - queued + tick >= 10*10^6

  - <<: *profiling-case
    name: profiling-dependency
    about: By their times, a command starts no sooner than the one that it waits for has ended.
    size: 512Ki
    before: [*timed, *data, *spare, *tick]
    variants:
      - {name: same-queue, steps: [copy: {from: spare, to: data, queue: timed, event: earlier}]}
      - name: other-queue
        steps: [{queue: {name: other, profiling: true}}, {copy: {from: spare, to: data, queue: other, event: earlier}}]
    after:
      - copy: {<<: *on, from: data, to: spare, wait: earlier}
      - wait: {events: [earlier, done]}
      - *earlier-ended
      - *started
      - assert: started + tick >= earlier_ended

  - <<: *profiling-case
    name: profiling-join
    about: By their times, a marker and a barrier end no sooner than a command that they wait for, and that is held back.
    needs: {version: 1.2}
    size: 64
    before: [*timed, *data, *spare, *tick, {user_event: {name: gate}}]
    variants:
      - {name: marker, steps: [&held {copy: {from: data, to: spare, queue: timed, wait: gate, event: earlier}}, {marker: *on}]}
      - {name: barrier, steps: [*held, {barrier: *on}]}
      - name: marker-of-other-queue
        steps:
          - &other {queue: {name: other, profiling: true}}
          - &held-there {copy: {from: data, to: spare, queue: other, wait: gate, event: earlier}}
          - clEnqueueMarkerWithWaitList: {<<: *on, wait: earlier}
      - {name: barrier-of-other-queue, steps: [*other, *held-there, {clEnqueueBarrierWithWaitList: {<<: *on, wait: earlier}}]}
    after:
      - pause: 5ms
      - signal: {event: gate}
      - wait: {events: [earlier, done]}
      - *earlier-ended
      - *ended
      - assert: ended + tick >= earlier_ended

  - <<: *profiling-case
    name: profiling-stays
    about: A command's times do not change when later commands run, or when its queue is released.
    size: 64
    steps:
      - *timed
      - *data
      - *spare
      - *copy
      - *wait-done
      - *started
      - *ended
      - repeat: {times: 300, steps: [copy: {from: data, to: spare, queue: timed, event: later}]}
      - wait: {events: later}
      - release: timed
      - clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_START, type: ulong, equals: started}
      - clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_END, type: ulong, equals: ended}

  - <<: *profiling-case
    name: profiling-pending
    about: A command has no times before it has completed, and has them afterwards.
    rule:
      text: The times of a command that is not complete give CL_PROFILING_INFO_NOT_AVAILABLE.
      link: clGetEventProfilingInfo
    size: 64
    steps:
      - *timed
      - *data
      - *spare
      - user_event: {name: gate}
      - copy: {<<: *on, from: data, to: spare, wait: gate}
      - flush: {queue: timed}
      - clGetEventProfilingInfo: {event: done, param_name: CL_PROFILING_COMMAND_END, expect: CL_PROFILING_INFO_NOT_AVAILABLE}
      - signal: {event: gate}
    after: *in-order

  - <<: *timer-case
    name: timers
    about: The device's and the host's timer both count nanoseconds, and both calls read the same host timer.
    rule: {text: Both timers count nanoseconds and keep their timebase in every call., link: clGetDeviceAndHostTimer}
    steps:
      - clGetHostTimer: {host_timestamp: first}
      - clGetDeviceAndHostTimer: {device_timestamp: device_before, host_timestamp: host_before}
      - pause: 20ms
      - clGetDeviceAndHostTimer: {device_timestamp: device_after, host_timestamp: host_after}
      - clGetHostTimer: {host_timestamp: last}
      - assert: first <= host_before && host_after <= last
      - assert: host_after - host_before + host_tick >= 10*10^6
      - assert: device_after - device_before + tick >= 10*10^6
      - assert: device_after - device_before <= 2*(last - first + host_tick) + tick

  - <<: *timer-case
    name: timer-and-profiling
    about: A command's times lie between readings of the device's timer before and after it.
    rule: {text: Profiling times and the device's timer have the same timebase., link: clGetDeviceAndHostTimer}
    size: 64
    steps:
      - *timed
      - *data
      - *spare
      - clGetDeviceAndHostTimer: {device_timestamp: before, host_timestamp: host_before}
      - pause: 5ms
      - *copy
      - *wait-done
      - pause: 5ms
      - clGetDeviceAndHostTimer: {device_timestamp: after, host_timestamp: host_after}
      - *queued
      - *ended
      - assert: before <= queued + tick && ended <= after + tick
