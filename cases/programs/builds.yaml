# Building again, options, callbacks and logs. Most builds share a source and options, which a driver's cache makes cheap.
version: 1
suite: programs
edition: 2

anchors:
  a: &a {buffer: {name: a, type: uint, count: 4}}
  create: &create {clCreateProgramWithSource: {name: p}}
  ten: &ten {clBuildProgram: {program: p, options: -D VALUE=10}}
  twenty: &twenty {clBuildProgram: {program: p, options: -D VALUE=20}}
  fails: &fails {clBuildProgram: {program: p, expect: CL_BUILD_PROGRAM_FAILURE}}
  put: &put {program: p, kernel: put, global: 4, local: 1, args: [a]}
  is-ten: &is-ten {check: {buffer: a, equals: 10+i}}
  is-twenty: &is-twenty {check: {buffer: a, equals: 20+i}}
  status: &status {program: p, param_name: CL_PROGRAM_BUILD_STATUS, type: int}
  log: &log {program: p, param_name: CL_PROGRAM_BUILD_LOG, type: string}
  succeeded: &succeeded {clGetProgramBuildInfo: {<<: *status, equals: CL_BUILD_SUCCESS}}
  failed: &failed {clGetProgramBuildInfo: {<<: *status, equals: CL_BUILD_ERROR}}
  case: &case
    kind: steps
    rule:
      text: A program's executable is built from that program's source, with the options given to its last build.
      link: clBuildProgram
    # Without a definition of VALUE, it does not build.
    source: |
      kernel void put(global uint *a) { a[get_global_id(0)] = VALUE + get_global_id(0); }
    before: [*a, *create]

cases:
  - <<: *case
    name: rebuild
    about: A program that is built again keeps nothing of its earlier build, whether that failed or ran.
    variants:
      - {name: after-failure, profile: quick, steps: [*fails, *failed]}
      - {name: after-launch, steps: [*ten, launch: *put, *is-ten]}
      - {name: there-and-back, profile: full, steps: [*twenty, launch: *put, *is-twenty, *ten, launch: *put, *is-ten]}
      - {name: failure-after-success, steps: [*ten, *fails, *failed]}
      - name: after-compile
        needs: {version: 1.2}
        steps: [require: "device[CL_DEVICE_LINKER_AVAILABLE]", clCompileProgram: {program: p, options: -D VALUE=10}]
      - name: after-unload
        needs: {version: 1.2}
        steps: [*ten, clUnloadPlatformCompiler: {}, launch: *put, *is-ten]
    after:
      - *twenty
      - *succeeded
      - clGetProgramBuildInfo: {program: p, param_name: CL_PROGRAM_BUILD_OPTIONS, type: string, matches: "VALUE=20"}
      - launch: *put
      - *is-twenty

  - <<: *case
    name: recompile
    about: A program that is compiled keeps nothing of an earlier compile or build, whether that failed or not.
    needs: {version: 1.2}
    rule:
      text: A program's compiled object is made from that program's source, with the options given to its last compile.
      link: clCompileProgram
    before: [require: "device[CL_DEVICE_LINKER_AVAILABLE]", *a, *create]
    variants:
      - {name: after-compile, steps: [clCompileProgram: {program: p, options: -D VALUE=10}]}
      - {name: after-build, steps: [*ten]}
      - {name: after-failure, steps: [clCompileProgram: {program: p, expect: CL_COMPILE_PROGRAM_FAILURE}]}
    after:
      - clCompileProgram: {program: p, options: -D VALUE=20}
      - clGetProgramBuildInfo:
          {program: p, param_name: CL_PROGRAM_BINARY_TYPE, type: uint, equals: CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT}
      - clLinkProgram: {name: linked, input_programs: [p]}
      - launch: {<<: *put, program: linked}
      - *is-twenty

  - <<: *case
    name: rebuild-other-kernels
    about: A build with other options may have other kernels, and kernels with other parameters.
    profile: full
    source: |
      #ifdef MORE
      kernel void extra(global uint *a) { a[get_global_id(0)] = 7; }
      kernel void put(uint value, global uint *a) { a[get_global_id(0)] = value + get_global_id(0); }
      #else
      kernel void put(global uint *a) { a[get_global_id(0)] = 10 + get_global_id(0); }
      #endif
    steps:
      - clBuildProgram: {program: p}
      - launch: *put
      - *is-ten
      - clBuildProgram: {program: p, options: -D MORE}
      - clCreateKernelsInProgram: {program: p, num_kernels_ret: found}
      - assert: found == 2
      - launch: {<<: *put, args: [uint: 20, a]}
      - *is-twenty
      - clBuildProgram: {program: p}
      - clCreateKernel: {program: p, kernel_name: extra, expect: CL_INVALID_KERNEL_NAME}

  - <<: *case
    name: similar-options
    about: Two programs of one source are told apart, however little their options differ.
    before: [*a, *create, clCreateProgramWithSource: {name: q}]
    variants:
      - name: last-of-many
        profile: full
        steps:
          - clBuildProgram:
              program: p
              options: >-
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_1=1 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_2=2 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_3=3
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_4=4 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_5=5 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_6=6
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_7=7 -D VALUE=10
          - clBuildProgram:
              program: q
              options: >-
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_1=1 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_2=2 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_3=3
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_4=4 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_5=5 -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_6=6
                -D A_LONG_NAME_THAT_ONLY_TAKES_ROOM_7=7 -D VALUE=20
      - name: same-letters
        profile: full
        steps:
          - clBuildProgram: {program: p, options: -D VALUE=A -D A=10 -D B=20}
          - clBuildProgram: {program: q, options: -D VALUE=A -D A=20 -D B=10}
      - name: letter-case
        profile: full
        steps:
          - clBuildProgram: {program: p, options: -D pick=10 -D PICK=20 -D VALUE=pick}
          - clBuildProgram: {program: q, options: -D pick=10 -D PICK=20 -D VALUE=PICK}
      - name: at-once
        needs: {version: 1.1}
        steps: [together: [*ten, clBuildProgram: {program: q, options: -D VALUE=20}]]
    after: [launch: *put, *is-ten, launch: {<<: *put, program: q}, *is-twenty]

  - <<: *case
    name: options
    about: Each standard option is accepted, and leaves exact integer results as they are.
    rule:
      text: The compiler supports the standard options.
      link: compiler-options
    variants:
      - name: spacing
        profile: full
        steps: [clBuildProgram: {program: p, options: "  -D  ONE   -D VALUE=(19+ONE)  -w "}]
      - name: math
        profile: full
        steps:
          - clBuildProgram:
              program: p
              options: >-
                -cl-single-precision-constant -cl-denorms-are-zero -cl-mad-enable -cl-no-signed-zeros
                -cl-unsafe-math-optimizations -cl-finite-math-only -D VALUE=20
      - name: relaxed-math-macro
        profile: full
        steps: [clBuildProgram: {program: p, options: -cl-fast-relaxed-math -D VALUE=19+__FAST_RELAXED_MATH__}]
      - {name: unoptimised, profile: full, steps: [clBuildProgram: {program: p, options: -cl-opt-disable -D VALUE=20}]}
      - {name: strict, profile: full, steps: [clBuildProgram: {program: p, options: -Werror -I . -D VALUE=20}]}
      - name: debug
        profile: full
        needs: {version: 2.0}
        steps: [clBuildProgram: {program: p, options: -g -D VALUE=20}]
      - name: c-1.2
        profile: full
        steps:
          - require: c_version >= 120
          - clBuildProgram: {program: p, options: -cl-std=CL1.2 -D VALUE=__OPENCL_C_VERSION__-100}
      - name: c-3.0
        profile: full
        steps:
          - require: c_version >= 300
          - clBuildProgram: {program: p, options: -cl-std=CL3.0 -D VALUE=__OPENCL_C_VERSION__-280}
    after: [launch: *put, *is-twenty]

  # Quotes and spaces are left out: the specification does not say how they group the words of an option.
  - <<: *case
    name: option-characters
    about: A definition in the options may hold any of C's punctuation, also that which means something to a shell.
    rule: {text: The definition of a -D option is processed like that of a define directive., link: preprocessor-options}
    steps:
      - clBuildProgram:
          program: p
          options: "-D VALUE=0;{a[get_global_id(0)]=(1<<4|6&~2)*(3>2.f?1:0)^!1;}a[get_global_id(0)]+=min(7%4-6/2,1)"
      - launch: *put
      - *is-twenty

  - <<: *case
    name: callback
    about: A build, a compile or a link calls back once, whether it succeeds or fails, and its result is there by then.
    rule:
      text: The callback is called when the program has been built, successfully or not.
      link: clBuildProgram
    variants:
      - name: build
        profile: quick
        steps:
          - clBuildProgram: {program: p, options: -D VALUE=20, pfn_notify: done}
          - &called {callback: {name: done, within: 30s}}
          - *succeeded
          - launch: *put
          - *is-twenty
          - *called
      - name: queries-inside
        steps:
          - clBuildProgram: {program: p, options: -D VALUE=20, pfn_notify: {name: done, does: query}}
          - *called
          - assert: done.status == CL_BUILD_SUCCESS
      - name: compile-and-link
        profile: full
        needs: {version: 1.2}
        steps:
          - &linker {require: "device[CL_DEVICE_LINKER_AVAILABLE]"}
          - clCompileProgram: {program: p, options: -D VALUE=20, pfn_notify: compiled}
          - callback: {name: compiled, within: 30s}
          - *succeeded
          - clLinkProgram: {name: linked, input_programs: [p], pfn_notify: done}
          - *called
          - clGetProgramBuildInfo: {<<: *status, program: linked, equals: CL_BUILD_SUCCESS}
          - launch: {<<: *put, program: linked}
          - *is-twenty
          - assert: compiled.calls == 1 && done.calls == 1
      # The call may return before the failure is known. The build before it loads the compiler, so that 5 s is ample.
      - name: failed-build
        profile: full
        steps:
          - clBuildProgram: {program: p, options: -D VALUE=20, pfn_notify: done}
          - *called
          - clCreateProgramWithSource: {name: q}
          - clBuildProgram: {program: q, pfn_notify: done, expect: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE]}
        after: &failure
          - callback: {name: done, calls: 2, within: 5s}
          - clGetProgramBuildInfo: {<<: *status, program: q, equals: CL_BUILD_ERROR}
      - name: failed-compile
        profile: full
        needs: {version: 1.2}
        steps:
          - *linker
          - clCompileProgram: {program: p, options: -D VALUE=20, pfn_notify: done}
          - *called
          - clCreateProgramWithSource: {name: q}
          - clCompileProgram: {program: q, pfn_notify: done, expect: [CL_SUCCESS, CL_COMPILE_PROGRAM_FAILURE]}
        after: *failure

  - <<: *case
    name: log
    about: The log belongs to the last build, and has the text of an error directive.
    rule:
      text: CL_PROGRAM_BUILD_LOG is the log of the last build, and empty before the first.
      link: CL_PROGRAM_BUILD_LOG
    source: |
      #ifndef VALUE
      #error the_value_is_missing
      #else
      #error another_mistake
      #endif
    variants:
      - {name: before-build, steps: [clGetProgramBuildInfo: {<<: *log, equals: ""}]}
      - name: replaced
        steps:
          - *fails
          - clGetProgramBuildInfo: {<<: *log, matches: the_value_is_missing}
          - clBuildProgram: {program: p, options: -D VALUE=10, expect: CL_BUILD_PROGRAM_FAILURE}
          - clGetProgramBuildInfo: {<<: *log, matches: another_mistake, into: text}
          # No "e_is", and so no "the_value_is_missing", is left.
          - assert_each:
              count: text.count - 3
              that: "!(text[i] == 101 && text[i+1] == 95 && text[i+2] == 105 && text[i+3] == 115)"

  - <<: *case
    name: strings
    about: A source of several strings is their plain concatenation, each cut to its length, or ended by a null where that is 0.
    rule:
      text: The strings make up the source, with the given lengths; one whose length is 0 is null-terminated.
      link: clCreateProgramWithSource
    before: [*a]
    variants:
      - name: with-lengths
        steps:
          - clCreateProgramWithSource:
              name: p
              strings: ["kernel void pXXX", "ut(global uint *a) { a[get_global_id(0)] = VAL", "", "UE + get_global_id(0); }\n#error"]
              lengths: [13, 0, 0, 25]
      - name: without-lengths
        steps:
          - clCreateProgramWithSource:
              name: p
              strings: ["", "kernel void put(global uint *a) { a[get_global_id(0)] = VAL", "UE + get_global_id(0); }", "\n"]
    after:
      - clGetProgramInfo:
          program: p
          param_name: CL_PROGRAM_SOURCE
          type: string
          equals: "kernel void put(global uint *a) { a[get_global_id(0)] = VALUE + get_global_id(0); }\n"
      - *twenty
      - launch: *put
      - *is-twenty
