"""Call steps: every form of argument reaches the driver, and every new check is seen to pass and to fail."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

SOURCE = """\
      kernel void put(global uint *a, uint v) { a[get_global_id(0)] = v + get_global_id(0); }
      kernel void pick(global uint *a, read_only image2d_t image, sampler_t how) {
          a[0] = read_imageui(image, how, (int2)(9, 1)).y;
      }
      kernel void say(void) { printf("item %d\\n", (int)get_global_id(0)); }
"""
A = "buffer: {name: a, type: uint, count: 4, fill: 0}"
SIZE = "clGetMemObjectInfo: {memobj: a, param_name: CL_MEM_SIZE, type: %s}"
NAME = "clGetPlatformInfo: {param_name: CL_PLATFORM_PROFILE, type: string, %s}"
DESTRUCTOR = [A, "clSetMemObjectDestructorCallback: {memobj: a, pfn_notify: gone}"]
SAY = "launch: {kernel: say, global: 2, local: 1}"

PASSES = {
    "binary": [
        A,
        "clGetProgramInfo: {param_name: CL_PROGRAM_BINARY_SIZES, type: size_t, into: length}",
        "host: {name: binary, count: length}",
        "clGetProgramInfo: {param_name: CL_PROGRAM_BINARIES, param_value: [binary]}",
        "clCreateProgramWithBinary: {name: again, lengths: [length], binaries: [binary]}",
        "clBuildProgram: {program: again, pfn_notify: built}",
        "callback: {name: built}",
        "launch: {program: again, kernel: put, global: 4, args: [a, {uint: 7}]}",
        "check: {buffer: a, equals: 7+i}",
        "clCreateKernelsInProgram: {program: again, kernels: all, num_kernels_ret: found}",
        "assert: found == 3 && all.count == 3",
        'clGetKernelInfo: {kernel: "all[2]", param_name: CL_KERNEL_PROGRAM, type: pointer, equals: again}',
    ],
    "kernel-object": [
        "clCreateBuffer: {name: a, type: uint, size: 16, flags: [CL_MEM_READ_WRITE, CL_MEM_HOST_READ_ONLY]}",
        "clCreateKernel: {name: k, kernel_name: put}",
        "clSetKernelArg: {kernel: k, arg_index: 0, arg_value: a}",
        "clSetKernelArg: {kernel: k, arg_index: 1, arg_value: {uint: 5}}",
        "clEnqueueNDRangeKernel: {kernel: k, global_work_size: 4}",
        "check: {buffer: a, equals: 5+i}",
        "repeat: {times: 3, index: r, steps: [launch: {reuse: k, global: 4, args: [a, {uint: 10*r}]}, "
        "check: {buffer: a, equals: 10*r+i}]}",
        "clRetainKernel: {kernel: k}",
        "clReleaseKernel: {kernel: k}",
        "clReleaseKernel: {kernel: k}",
    ],
    "image": [
        A,
        "host: {name: pixels, count: 32, fill: 3*i}",
        "clCreateImage: {name: image, flags: CL_MEM_COPY_HOST_PTR, host_ptr: pixels, "
        "image_format: [CL_RGBA, CL_UNSIGNED_INT8], image_desc: [CL_MEM_OBJECT_IMAGE2D, 4, 2]}",
        "clEnqueueMapImage: {name: m, image: image, map_flags: CL_MAP_READ|CL_MAP_WRITE, region: [4, 2], image_row_pitch: pitch}",
        'assert_each: {count: 32, that: "m[i/16*pitch + i%16] == pixels[i]"}',
        "store: {to: m, at: pitch+13, value: 200}",
        "clEnqueueUnmapMemObject: {memobj: image, mapped_ptr: m}",
        "clCreateSampler: {name: how, addressing_mode: CL_ADDRESS_CLAMP_TO_EDGE, filter_mode: CL_FILTER_NEAREST}",
        "launch: {kernel: pick, global: 1, args: [a, image, how]}",
        "check: {buffer: a, count: 1, equals: 200}",
    ],
    "svm": [
        "clSVMAlloc: {name: p, type: uint, size: 64}",
        "clEnqueueSVMMemFill: {svm_ptr: p, pattern: {uint: 1}, size: 64}",
        "launch: {kernel: put, global: 4, args: [p+16, {uint: 7}]}",
        "clEnqueueSVMMap: {svm_ptr: p, flags: CL_MAP_READ}",
        'check: {buffer: p, equals: "i/4 == 1 ? 3+i : 1"}',
        "clEnqueueSVMUnmap: {svm_ptr: p}",
        "clEnqueueSVMFree: {svm_pointers: [p]}",
    ],
    "context": [
        "clCreateContext: {name: other, properties: [CL_CONTEXT_PLATFORM, platform]}",
        "clGetContextInfo: {context: other, param_name: CL_CONTEXT_PROPERTIES, type: pointer, "
        "equals: [CL_CONTEXT_PLATFORM, platform, 0]}",
        "clCreateCommandQueueWithProperties: {name: q, context: other, properties: [CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE]}",
        "clCreateBuffer: {name: b, context: other, flags: CL_MEM_COPY_HOST_PTR, host_ptr: {uchar: [4, 5]}, size: 2}",
        "read: {buffer: b, queue: q, into: seen, event: e}",
        "clGetEventProfilingInfo: {event: e, param_name: CL_PROFILING_COMMAND_START, type: ulong, into: start}",
        "clGetEventProfilingInfo: {event: e, param_name: CL_PROFILING_COMMAND_END, type: ulong, assert: value >= start}",
        "check: {buffer: seen, equals: 4+i}",
    ],
    "destructors": [
        *DESTRUCTOR,
        "clSetMemObjectDestructorCallback: {memobj: a, pfn_notify: newer}",
        "callback: {name: gone, calls: 0}",
        "release: a",
        "callback: {name: gone}",
        "assert: newer.calls == 1 && newer.order < gone.order",
    ],
    "together": [
        "clCreateUserEvent: {name: gate}",
        "marker: {wait: gate, event: e}",
        "together: [clSetUserEventStatus: {event: gate}, clWaitForEvents: {event_list: e}]",
        "status: {event: e, is: complete}",
    ],
    "invalid": [
        A,
        "clCreateSubBuffer: {buffer: null, buffer_create_info: {size: 4}, expect: CL_INVALID_MEM_OBJECT}",
        "clEnqueueMarkerWithWaitList: {num_events_in_wait_list: 1, expect: CL_INVALID_EVENT_WAIT_LIST}",
        "clGetMemObjectInfo: {memobj: a, param_name: CL_MEM_SIZE, param_value_size: 1, expect: CL_INVALID_VALUE}",
    ],
    "branches": [
        A,
        "let: {n: 1}",
        "if: {when: version >= 120 && !cl_no_such_extension, steps: [let: {n: n+1}], else: [let: {n: 0}]}",
        SIZE % "size_t, equals: 8*n",
        NAME % 'matches: "^(FULL|EMBEDDED)_PROFILE$"',
        "clGetContextInfo: {param_name: CL_CONTEXT_DEVICES, type: pointer, contains: device}",
    ],
    "printed": [SAY, r'printed: {equals: "item 1\nitem 0\n", any_order: true}', 'printed: {equals: ""}'],
}

# The verdict, part of the message, and the steps.
OTHERS = {
    "value": ("fail", "CL_MEM_SIZE is 16, expected 17", [A, SIZE % "size_t, equals: 17"]),
    "size": ("fail", "CL_MEM_SIZE has 8 bytes, expected 4", [A, SIZE % "uint"]),
    "contains": ("fail", "does not contain 3", [A, SIZE % "size_t, contains: 3"]),
    "query-assert": ("fail", "`value < 16` does not hold: value = 16", [A, SIZE % "size_t, assert: value < 16"]),
    "string": ("fail", 'expected "FULL"', [NAME % "equals: FULL"]),
    "pattern": ("fail", "expected a match of", [NAME % "matches: ^PROFILE"]),
    "each": ("fail", "i = 2, h[2] = 2", ["host: {name: h, count: 4, fill: i}", 'assert_each: {count: 4, that: "h[i] < 2"}']),
    "no-callback": ("fail", "ran 0 times within 10ms, expected 1", [*DESTRUCTOR, "callback: {name: gone, within: 10ms}"]),
    "accepted": ("fail", "CL_INVALID_VALUE", ["clCreateBuffer: {size: 4, expect: CL_INVALID_VALUE}"]),
    "misprinted": ("fail", r'what was printed is "item', [SAY, r'printed: {equals: "item 0\n"}']),
    "printed-too-often": ("error", "at most 8388608 bytes in all", [SAY, "printed: {equals: ab, times: 4Mi+1}"]),
    "unended-text": ("error", "`h` is no text: it has no final 0", ["host: {name: h, count: 4, fill: 65}", "clCreateKernel: {kernel_name: {from: h}, expect: CL_INVALID_KERNEL_NAME}"]),
    "call-in-callback": (
        "fail",
        "told.status = -7",
        [
            "clCreateUserEvent: {name: gate}",
            "clSetEventCallback: {event: gate, command_exec_callback_type: CL_COMPLETE, pfn_notify: {name: told, does: profile}}",
            "signal: {event: gate}",
            "callback: {name: told}",
            "assert: told.status == CL_COMPLETE",
        ],
    ),
    "required": ("skip", "needs device[CL_DEVICE_MAX_SAMPLERS] > 2^40", [A, "require: device[CL_DEVICE_MAX_SAMPLERS] > 2^40", SIZE % "size_t"]),
    "branch-not-taken": ("error", "checked nothing", [A, "if: {when: 0, steps: [check: {buffer: a, equals: 0}]}"]),
    "overrun": ("error", "`size` is 16, and `ptr` has only 3", [A, "host: {name: h, count: 4}", "clEnqueueReadBuffer: {buffer: a, ptr: h+1, size: 16}", SIZE % "size_t"]),
    "index": ("error", "too few for the index 4", ["host: {name: h, count: 4}", 'assert: "h[4] == 0"']),
}


def suite(cases):
    text = "version: 1\nsuite: s\ncases:\n"
    for name, steps in cases.items():
        # PoCL's binary grows with each kernel that any test launches from the same source and options.
        options = "-DOWN_BINARY" if name == "binary" else ""
        text += f"  - name: {name}\n    kind: steps\n    options: '{options}'\n    source: |\n{SOURCE}    steps:\n"
        text += "".join(f"      - {step}\n" for step in steps)
    return text


@pytest.mark.sanitized
def test_call_steps_pass_and_fail(clconform):
    text = suite({**PASSES, **{name: steps for name, (_, _, steps) in OTHERS.items()}})

    run = clconform(clconform.case(text), "--jobs", 1)

    wanted = {**{name: ("pass", "") for name in PASSES}, **{name: row[:2] for name, row in OTHERS.items()}}
    seen = {name: run.results[f"s/{name}"] for name in wanted}
    assert {
        name: (result["verdict"], result["message"], result.get("details"))
        for name, result in seen.items()
        if result["verdict"] != wanted[name][0] or wanted[name][1] not in result["message"]
    } == {}
    assert seen["value"]["message"].endswith("expected 17")
    # These cases expect what no driver does, so their reproducers fail everywhere.
    # Two of them wait ten seconds for a callback.
    with ThreadPoolExecutor(3) as pool:
        codes = [done.returncode for done in pool.map(clconform.reproduce, run.reproducers)]
    statuses = {re.search(r"Test: +s/(\S+)", source.read_text())[1]: code for source, code in zip(run.reproducers, codes)}
    assert statuses == {name: 2 if name == "pattern" else 1 for name, row in OTHERS.items() if row[0] == "fail"}


def test_every_form_of_argument_is_printed_in_a_reproducer(clconform):
    # No harness can try a check of `!=`, so the reproducer keeps every call.
    ending = ["host: {name: last, count: 1}", 'assert: "last[0] != 165"']

    run = clconform(clconform.case(suite({name: steps + ending for name, steps in PASSES.items()})), "--jobs", 1)

    outputs = [clconform.reproduce(source) for source in run.reproducers]
    assert [done.returncode for done in outputs] == [1] * len(PASSES)
