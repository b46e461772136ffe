# SVM pointers in kernels. Each test starts with the blocks `a`, which holds i, and `b`, which holds 1000*i.
version: 1
suite: svm
edition: 2
anchors:
  - &download {clEnqueueSVMMemcpy: {dst_ptr: got, src_ptr: a, size: 8Ki}}
  - &coarse
    name: coarse
    before:
      - &has-svm {require: "device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER"}
      - let: {flags: CL_MEM_READ_WRITE}
      - &a {clSVMAlloc: {name: a, type: uint, flags: flags, size: 8Ki}}
      - &b {clSVMAlloc: {name: b, type: uint, flags: flags, size: 8Ki}}
      - &got {host: {name: got, type: uint, count: 2Ki, fill: i}}
      - &thousands {host: {name: thousands, type: uint, count: 2Ki, fill: 1000*i}}
      - &fill-a {clEnqueueSVMMemcpy: {dst_ptr: a, src_ptr: got, size: 8Ki}}
      - &fill-b {clEnqueueSVMMemcpy: {dst_ptr: b, src_ptr: thousands, size: 8Ki}}
  - &fine
    name: fine
    before:
      - &has-fine {require: "device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_FINE_GRAIN_BUFFER"}
      - let: {flags: CL_MEM_READ_WRITE|CL_MEM_SVM_FINE_GRAIN_BUFFER}
      - *a
      - *b
      - *got
      - *thousands
      - *fill-a
      - *fill-b
  - &with-kernels {kind: steps, file: svm.cl, needs: {version: 2.0, features: [int64]}}
  - &both-grains {<<: *with-kernels, variants: [*coarse, *fine]}
  - &argument-rule {text: A kernel's argument may point anywhere in an SVM block., link: clSetKernelArgSVMPointer}
  - &indirect-rule {text: A kernel may follow pointers into the blocks that CL_KERNEL_EXEC_INFO_SVM_PTRS names., link: clSetKernelExecInfo}

cases:
  - name: pointer-into-block
    <<: *both-grains
    about: A kernel gets pointers into the middle of two blocks, and then two pointers into one.
    rule: *argument-rule
    steps:
      - launch: {kernel: add, global: 64, args: [a+4, b+4100]}
      - launch: {kernel: add, global: 64, args: [a+7936, a+400]}
      - *download
      - check: {buffer: got, equals: "i >= 1 && i <= 64 ? i + 1000*(i+1024) : i >= 1984 ? 2*i-1884 : i"}

  - name: constant-pointer
    <<: *both-grains
    about: A pointer into a block may be an argument in the constant address space.
    rule: *argument-rule
    steps:
      - launch: {kernel: add_constant, global: 64, args: [a, b+12]}
      - *download
      - check: {buffer: got, equals: "i < 64 ? i + 1000*(i+3) : i"}

  - name: same-address
    <<: *both-grains
    about: A pointer has the same value in a kernel as on the host.
    rule: {text: The host and the device share the addresses of SVM., link: shared-virtual-memory}
    steps:
      - buffer: {name: out, type: ulong, count: 64}
      - launch: {kernel: address_of, global: 64, args: [out, a+4099]}
      - host: {name: seen, type: ulong, count: 64}
      - clEnqueueReadBuffer: {buffer: out, size: 512, ptr: seen}
      - assert: seen[0] == a+4099

  - name: changed-arguments
    <<: *both-grains
    about: One argument is a block, a buffer and another block in turn, and each waiting launch keeps its own.
    timeout: 10s
    rule: {text: A launch uses the arguments that its kernel had when it was enqueued., link: clSetKernelArgSVMPointer}
    steps:
      - buffer: {name: sevens, type: uint, count: 64, fill: 7}
      - user_event: {name: gate}
      - launch: {kernel: add, keep: add, global: 64, args: [a, b+400], wait: [gate]}
      - launch: {kernel: add, reuse: add, global: 64, args: [a+256, sevens]}
      - launch: {kernel: add, reuse: add, global: 64, args: [a+512, b]}
      - signal: {event: gate}
      - *download
      - check: {buffer: got, equals: "i + (i < 64 ? 1000*(i+100) : i < 128 ? 7 : i < 192 ? 1000*(i-128) : 0)"}

  - name: argument-set-back
    <<: *both-grains
    about: An argument that is set to a pointer, to another, to a buffer or to NULL, and then to the first again, is the first.
    rule: {text: A launch uses the last value that each argument was set to., link: clSetKernelArgSVMPointer}
    steps:
      - buffer: {name: out, type: ulong, count: 64}
      - host: {name: seen, type: ulong, count: 64}
      - launch: {kernel: address_of, keep: where, global: 64, args: [out, a]}
      - repeat:
          times: 4
          index: k
          steps:
            - if: {when: k == 0, steps: [clSetKernelArgSVMPointer: {kernel: where, arg_index: 1, arg_value: b}]}
            - if: {when: k == 1, steps: [clSetKernelArg: {kernel: where, arg_index: 1, arg_value: out}]}
            - if: {when: k == 2, steps: [clSetKernelArg: {kernel: where, arg_index: 1, arg_size: 8, arg_value: null}]}
            # The specification does not say that NULL is an SVM pointer.
            - if:
                when: k == 3
                steps: [clSetKernelArgSVMPointer: {kernel: where, arg_index: 1, arg_value: null, expect: [CL_SUCCESS, CL_INVALID_ARG_VALUE]}]
            - clSetKernelArgSVMPointer: {kernel: where, arg_index: 1, arg_value: a}
            - clEnqueueNDRangeKernel: {kernel: where, global_work_size: [64]}
            - clEnqueueReadBuffer: {buffer: out, ptr: seen}
            - assert: seen[0] == a

  - name: indirect
    <<: *both-grains
    about: A kernel reaches two blocks through stored pointers alone, also after its list of blocks is replaced.
    rule: *indirect-rule
    steps:
      - clSVMAlloc: {name: c, type: uint, flags: flags, size: 256}
      - clSVMAlloc: {name: table, type: ulong, flags: flags, size: 32}
      - clEnqueueSVMMemFill: {svm_ptr: c, pattern: {uint: 7}, size: 256}
      - clEnqueueSVMMap: {flags: CL_MAP_WRITE, svm_ptr: table, size: 32}
      - store: {to: table, count: 4, value: "i == 0 ? a+4 : i == 1 ? b+4096 : i == 2 ? a+4096 : c"}
      - clEnqueueSVMUnmap: {svm_ptr: table}
      - clCreateKernel: {name: follow, kernel_name: add_indirect}
      - clSetKernelExecInfo: {kernel: follow, param_name: CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value: [a, b+100]}
      - launch: {reuse: follow, global: 64, args: [table]}
      - clSetKernelExecInfo: {kernel: follow, param_name: CL_KERNEL_EXEC_INFO_SVM_PTRS, param_value: [c, a+8188]}
      - launch: {reuse: follow, global: 64, args: [table+16]}
      - *download
      - check: {buffer: got, equals: "i + (i >= 1 && i <= 64 ? 1000*(i+1023) : i >= 1024 && i < 1088 ? 7 : 0)"}

  - name: buffer-as-argument
    <<: *both-grains
    about: A kernel's stores through a buffer over a block show in the block.
    rule: {text: A buffer that uses an SVM block as its host memory has that block as its storage., link: clCreateBuffer}
    steps:
      - finish: {}
      - clCreateBuffer: {name: over, type: uint, flags: CL_MEM_USE_HOST_PTR, size: 8Ki, host_ptr: a}
      - launch: {kernel: add, global: 64, args: [a, b]}
      - launch: {kernel: add, global: 64, args: [over, b]}
      - *download
      - check: {buffer: got, equals: "i < 64 ? 2001*i : i"}
      - release: [over]

  - name: no-map
    <<: *with-kernels
    about: The host and a kernel take turns on fine-grain blocks, with no map between them.
    rule: {text: Fine-grain SVM is consistent at each synchronisation point., link: shared-virtual-memory}
    steps:
      - *has-fine
      - clSVMAlloc: {name: a, type: uint, flags: CL_MEM_READ_WRITE|CL_MEM_SVM_FINE_GRAIN_BUFFER, size: 256}
      - clSVMAlloc: {name: b, type: uint, flags: CL_MEM_READ_ONLY|CL_MEM_SVM_FINE_GRAIN_BUFFER, size: 256}
      - store: {to: a, count: 64, value: i}
      - repeat:
          times: 3
          index: k
          steps:
            - store: {to: b, count: 64, value: 1000*(k+1)}
            - launch: {kernel: add, global: 64, args: [a, b]}
            - finish: {}
            - check: {buffer: a, equals: i + 500*(k+1)*(k+2)}

  - name: system-memory
    <<: *with-kernels
    about: With fine-grain system SVM, a kernel uses ordinary host memory, as an argument and through stored pointers.
    rule: {text: Fine-grain system SVM shares all of the host's memory., link: shared-virtual-memory}
    steps:
      - require: device[CL_DEVICE_SVM_CAPABILITIES] & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM
      - *got
      - *thousands
      - host: {name: table, type: ulong, count: 2, fill: [got+4, thousands]}
      - clCreateKernel: {name: follow, kernel_name: add_indirect}
      - clSetKernelArgSVMPointer: {kernel: follow, arg_value: table}
      - clEnqueueNDRangeKernel: {kernel: follow, global_work_size: [64]}
      - finish: {}
      - check: {buffer: got, equals: "i >= 1 && i <= 64 ? i + 1000*(i-1) : i"}
