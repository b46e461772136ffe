# Copies, fills, maps and migration of SVM, and buffers over it.
version: 1
suite: svm
edition: 2
anchors:
  - &data {host: {name: data, count: 16Ki, fill: i%251}}
  - &got {host: {name: got, count: 16Ki}}
  - &upload {clEnqueueSVMMemcpy: {dst_ptr: block, src_ptr: data, size: 16Ki}}
  - &download {clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: block, size: 16Ki}}
  - &coarse
    name: coarse
    before:
      - require: device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
      - let: {flags: CL_MEM_READ_WRITE}
      - &block {clSVMAlloc: {name: block, flags: flags, size: 16Ki}}
      - *data
      - *got
      - *upload
  - &fine
    name: fine
    before:
      - require: device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_FINE_GRAIN_BUFFER
      - let: {flags: CL_MEM_READ_WRITE|CL_MEM_SVM_FINE_GRAIN_BUFFER}
      - *block
      - *data
      - *got
      - *upload
  - &both-grains {kind: steps, variants: [*coarse, *fine]}
  - &copy-rule {text: clEnqueueSVMMemcpy copies just the given bytes between any two places in SVM or host memory., link: clEnqueueSVMMemcpy}
  - &map-rule {text: "A map shows a region's data to the host, and an unmap keeps what the host wrote there.", link: clEnqueueSVMMap}
  - &buffer-rule {text: A buffer that uses an SVM block as its host memory has that block as its storage., link: clCreateBuffer}

cases:
  - name: copy-with-host
    <<: *both-grains
    profile: quick
    about: Copies to and from the middle of a block start at odd addresses and cross pages.
    rule: *copy-rule
    steps:
      - clEnqueueSVMMemcpy: {dst_ptr: block+4093, src_ptr: data+1, size: 4103}
      - clEnqueueSVMMemcpy: {dst_ptr: got+2, src_ptr: block+4090, size: 4109}
      - check: {buffer: got, equals: "i < 2 || i >= 4111 ? 0xA5 : i < 5 || i >= 4108 ? (i+4088)%251 : (i-4)%251"}
      - *download
      - check: {buffer: got, equals: "i >= 4093 && i < 8196 ? (i-4092)%251 : i%251"}

  - name: copy-between-blocks
    <<: *both-grains
    about: Bytes go from the middle of a block to the end of a coarse one, and back to the first one's end.
    rule: *copy-rule
    steps:
      - clSVMAlloc: {name: other, size: 5000}
      - clEnqueueSVMMemcpy: {dst_ptr: other+899, src_ptr: block+7, size: 4101, blocking: false}
      - clEnqueueSVMMemcpy: {dst_ptr: block+12283, src_ptr: other+899, size: 4101, blocking: false}
      - *download
      - check: {buffer: got, equals: "i >= 12283 ? (i-12276)%251 : i%251"}

  - name: copy-within-block
    <<: *both-grains
    about: Two regions of one block that touch do not overlap, in either direction.
    rule: *copy-rule
    steps:
      - clEnqueueSVMMemcpy: {dst_ptr: block+1003, src_ptr: block+3, size: 1000}
      - clEnqueueSVMMemcpy: {dst_ptr: block+8000, src_ptr: block+9000, size: 1000}
      - *download
      - check: {buffer: got, equals: "(i >= 1003 && i < 2003 ? i-1000 : i >= 8000 && i < 9000 ? i+1000 : i)%251"}

  - name: copy-host-to-host
    kind: steps
    about: Neither end of a copy has to be SVM.
    rule: *copy-rule
    steps:
      - require: device[CL_DEVICE_SVM_CAPABILITIES]
      - *data
      - *got
      - clEnqueueSVMMemcpy: {dst_ptr: got+1, src_ptr: data, size: 5000}
      - check: {buffer: got, equals: "i >= 1 && i <= 5000 ? (i-1)%251 : 0xA5"}

  - name: fill
    <<: *both-grains
    about: A pattern of each size fills the middle of a block and nothing else.
    needs: {features: [full-profile]}
    rule: &fill-rule {text: clEnqueueSVMMemFill repeats its pattern over just the given region., link: clEnqueueSVMMemFill}
    steps:
      - host: {name: pattern, count: 128, fill: 255-i}
      - repeat:
          times: 8
          index: k
          steps:
            - *upload
            - clEnqueueSVMMemFill: {svm_ptr: block+3*2^k, pattern: pattern, pattern_size: 2^k, size: 67*2^k}
            - *download
            - check: {buffer: got, equals: "i >= 3*2^k && i < 70*2^k ? 255-i%2^k : i%251"}

  - name: fill-keeps-its-pattern
    <<: *both-grains
    about: A fill that has to wait uses the pattern as it was at the call.
    timeout: 5s
    rule: {text: A fill's pattern may be reused once the call returns., link: clEnqueueSVMMemFill}
    steps:
      - host: {name: pattern, count: 16, fill: i+1}
      - user_event: {name: gate}
      - clEnqueueSVMMemFill: {svm_ptr: block, pattern: pattern, pattern_size: 16, size: 16Ki, wait: [gate]}
      - store: {to: pattern, count: 16, value: 0}
      - signal: {event: gate}
      - *download
      - check: {buffer: got, equals: i%16+1}

  - name: map
    <<: *both-grains
    about: The middle of a block is mapped to read and write, to write, and to overwrite, and the rest stays as it was.
    rule: *map-rule
    steps:
      - clEnqueueSVMMap: {flags: CL_MAP_READ|CL_MAP_WRITE, svm_ptr: block+4001, size: 200}
      - check: {buffer: block, offset: 4001, count: 200, equals: i%251}
      - store: {to: block, count: 100, at: 4101+i, value: 252}
      - clEnqueueSVMUnmap: {svm_ptr: block+4001}
      - clEnqueueSVMMap: {flags: CL_MAP_WRITE, svm_ptr: block+8000, size: 300, blocking: false, event: mapped}
      - wait: {events: [mapped]}
      - store: {to: block, count: 100, at: 8100+i, value: 253}
      - clEnqueueSVMUnmap: {svm_ptr: block+8000}
      - clEnqueueSVMMap: {flags: CL_MAP_WRITE_INVALIDATE_REGION, svm_ptr: block+16284, size: 100}
      - store: {to: block, count: 100, at: 16284+i, value: 254}
      - clEnqueueSVMUnmap: {svm_ptr: block+16284}
      - *download
      - check: {buffer: got, equals: "i >= 4101 && i < 4201 ? 252 : i >= 8100 && i < 8200 ? 253 : i >= 16284 ? 254 : i%251"}

  - name: two-maps
    <<: *both-grains
    about: Two regions in one page are mapped at once, and the first unmap leaves the other's stores alone.
    rule: *map-rule
    steps:
      - clEnqueueSVMMap: {flags: CL_MAP_WRITE, svm_ptr: block, size: 100}
      - store: {to: block, count: 100, value: 252}
      - clEnqueueSVMMap: {flags: CL_MAP_WRITE, svm_ptr: block+100, size: 100}
      - clEnqueueSVMUnmap: {svm_ptr: block}
      - finish: {}
      - store: {to: block, count: 100, at: 100+i, value: 253}
      - clEnqueueSVMUnmap: {svm_ptr: block+100}
      - *download
      - check: {buffer: got, equals: "i < 200 ? 252+i/100 : i%251"}

  - name: wait-lists
    <<: *both-grains
    about: A fill, a copy and a map, each in a queue of its own, run in the order of their wait lists.
    timeout: 5s
    rule: {text: A command does not start before the events in its wait list are complete., link: _execution_model}
    steps:
      - finish: {}
      - queue: {name: second}
      - queue: {name: third}
      - user_event: {name: gate}
      - clEnqueueSVMMemFill: {svm_ptr: block, pattern: {uchar: 252}, size: 100, wait: [gate], event: filled}
      - clEnqueueSVMMemcpy: {queue: second, dst_ptr: block+100, src_ptr: block, size: 100, blocking: false, wait: [filled], event: copied}
      - clEnqueueSVMMap: {queue: third, flags: CL_MAP_READ, svm_ptr: block, size: 300, blocking: false, wait: [copied], event: mapped}
      - flush: {}
      - flush: {queue: second}
      - flush: {queue: third}
      - pause: 5ms
      - status: {event: filled, is: pending}
      - status: {event: copied, is: pending}
      - status: {event: mapped, is: pending}
      - signal: {event: gate}
      - wait: {events: [mapped]}
      - check: {buffer: block, count: 300, equals: "i < 200 ? 252 : i%251"}
      - clEnqueueSVMUnmap: {svm_ptr: block}

  - name: migrate
    <<: *both-grains
    about: A block keeps its data when all or part of it moves to the host and back.
    needs: {version: 2.1}
    rule: {text: Migration keeps the data unless it is told not to., link: clEnqueueSVMMigrateMem}
    steps:
      - clSVMAlloc: {name: other, flags: flags, size: 100}
      - clEnqueueSVMMigrateMem: {svm_pointers: [other, block+5000], flags: CL_MIGRATE_MEM_OBJECT_HOST}
      - clEnqueueSVMMemFill: {svm_ptr: block+4000, pattern: {uchar: 252}, size: 200}
      - clEnqueueSVMMigrateMem: {svm_pointers: [block+4100, other+1], sizes: [5000, 0]}
      - clEnqueueSVMMigrateMem: {svm_pointers: [other], flags: CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}
      - *download
      - check: {buffer: got, equals: "i >= 4000 && i < 4200 ? 252 : i%251"}

  - name: buffer-over-block
    <<: *both-grains
    about: What is written through a buffer or its sub-buffer shows in the block under it, and the other way round.
    rule: *buffer-rule
    steps:
      - finish: {}
      - clCreateBuffer: {name: over, flags: CL_MEM_USE_HOST_PTR, size: 16Ki, host_ptr: block}
      - require: align <= 8Ki
      - clCreateSubBuffer: {name: part, buffer: over, buffer_create_info: {origin: 8Ki, size: 100}}
      - clEnqueueFillBuffer: {buffer: part, pattern: {uchar: 252}, size: 100}
      - clEnqueueWriteBuffer: {buffer: over, offset: 1, size: 100, ptr: data}
      - *download
      - check: {buffer: got, equals: "i >= 1 && i <= 100 ? i-1 : i >= 8Ki && i < 8Ki+100 ? 252 : i%251"}
      - clEnqueueSVMMemFill: {svm_ptr: block, pattern: {uchar: 253}, size: 12Ki}
      - clEnqueueReadBuffer: {buffer: over, size: 16Ki, ptr: got}
      - check: {buffer: got, equals: "i < 12Ki ? 253 : i%251"}
      - release: [part, over]

  - name: block-outlives-buffer
    <<: *both-grains
    about: A buffer over the start of a block says that it uses SVM, and its release leaves the block alone.
    rule: *buffer-rule
    steps:
      - finish: {}
      - clCreateBuffer: {name: over, flags: CL_MEM_USE_HOST_PTR, size: 1000, host_ptr: block}
      - clGetMemObjectInfo: {memobj: over, param_name: CL_MEM_USES_SVM_POINTER, type: uint, equals: true}
      - clEnqueueFillBuffer: {buffer: over, pattern: {uchar: 252}, size: 1000}
      - finish: {}
      - release: [over]
      - *download
      - check: {buffer: got, equals: "i < 1000 ? 252 : i%251"}
