#include "base/random.h"
#include "kinds/steps/script.h"
#include "model/kind.h"
#include "plan/plan.h"
#include "testlib/common_keys.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct device_info device = {.extensions = "",
                                          .c_features = "",
                                          .type = "cpu",
                                          .int64 = true,
                                          .doubles = true,
                                          .version = 300,
                                          .max_alloc = GIB,
                                          .global_mem = 4 * GIB,
                                          .local_mem = 32 * KIB,
                                          .constant_mem = 64 * KIB,
                                          .max_parameter = KIB,
                                          .align_bits = 1024,
                                          .max_wg = 256,
                                          .max_wg_x = 256,
                                          .max_wg_y = 256,
                                          .max_wg_z = 64,
                                          .compute_units = 1,
                                          .address_bits = 64};

/* The mistake in steps that follow a filled buffer `a` and an empty one `b`, each of 256 uints; or "". */
static char *mistake_in(const char *steps)
{
    struct arena arena = {0};
    struct strbuf mistake = {0};
    const char *text =
        arena_printf(&arena,
                     "version: 1\nsuite: s\ncases:\n- name: c\n  kind: steps\n  source: x\n  before:\n"
                     "  - buffer: {name: a, type: uint, count: 256, fill: i}\n"
                     "  - buffer: {name: b, type: uint, count: 256}\n  steps: %s\n",
                     steps);
    struct plan *plan = plan_load_text(&(struct plan_request){.profile = PROFILE_FULL}, "c.yaml", text,
                                       strlen(text), &mistake);
    if (plan) {
        struct symbols symbols;
        struct param keys;
        cr_assert(spec_bind(plan_spec(plan, 0, &arena), &device, 1, &symbols, &keys, &mistake), "%s",
                  mistake.data);
        const struct script *script = script_read(&arena, keys, &device);
        strbuf_add(&mistake, script->mistake ? script->mistake : "");
        plan_free(plan);
    }
    arena_release(&arena);
    return strbuf_take(&mistake);
}

static void expect_mistake(const char *steps, const char *part)
{
    char *mistake = mistake_in(steps);
    cr_expect(*part ? strstr(mistake, part) != NULL : !*mistake, "%s gave \"%s\", not \"%s\"", steps, mistake,
              part);
    free(mistake);
}

Test(steps_script, names)
{
    expect_mistake("[check: {buffer: c, equals: 0}]",
                   "c.yaml:10:27: no earlier step makes a buffer named `c`");
    expect_mistake("[release: a, check: {buffer: a, equals: 0}]", "`a` was released at line 10");
    expect_mistake("[buffer: {name: a, count: 1}]", "`a` already names a buffer");
    expect_mistake("[buffer: {name: a b, count: 1}]", "a name has 1 to 64");
    expect_mistake("[wait: {events: a}]", "`a` is a buffer, not an event");
    expect_mistake("[buffer: {name: c, count: 0, expect: CL_INVALID_BUFFER_SIZE}, release: c]", "never made");
    expect_mistake("[repeat: {times: 2, steps: [release: a]}]", "second round");
    expect_mistake("[repeat: {times: 2, steps: [buffer: {name: c, count: 1}]}]", "must release it");
    expect_mistake("[repeat: {times: 2, steps: [buffer: {name: c, count: 1}, release: c]}]", "");
    expect_mistake("[map: {name: m, buffer: a}, release: a]", "still mapped");
    expect_mistake("[map: {name: m, buffer: a}, unmap: {name: m}, write: {buffer: m}]", "unmapped");
    expect_mistake(
        "[buffer: {name: c, count: 1, expect: [CL_SUCCESS, CL_OUT_OF_RESOURCES]}]\n  after: [release: c]",
        "does not exist if the step at line 10 fails");
}

Test(steps_script, data_that_was_never_written)
{
    expect_mistake("[check: {buffer: b, equals: 0}]", "no earlier step writes element 0 of `b`");
    expect_mistake(
        "[write: {buffer: b, count: 9}, write: {buffer: b, offset: 10}, check: {buffer: b, equals: 0}]",
        "element 9 of `b`");
    expect_mistake(
        "[write: {buffer: b, offset: 9}, write: {buffer: b, count: 9}, check: {buffer: b, equals: 0}]", "");
    expect_mistake("[sub_buffer: {name: s, buffer: b, offset: 32}, write: {buffer: s}, check: {buffer: b, "
                   "offset: 32, equals: 0}]",
                   "");
    expect_mistake("[copy: {from: b, to: a}]", "element 0 of `b`");
    expect_mistake("[read: {buffer: a, into: h, blocking: false}, check: {buffer: h, equals: i}]",
                   "may not have arrived");
    expect_mistake("[read: {buffer: a, into: h, blocking: false}, finish: {}, check: {buffer: h, equals: i}]",
                   "");
}

Test(steps_script, an_invalid_call_needs_its_expect)
{
    expect_mistake("[read: {buffer: a, offset: 1, count: 256}]", "256 elements from 1 on do not fit in `a`");
    expect_mistake("[read: {buffer: a, offset: 1, count: 256, expect: CL_INVALID_VALUE}]", "");
    expect_mistake("[read: {buffer: a, offset: 2^62, expect: CL_INVALID_VALUE}]", "more bytes than size_t");
    expect_mistake("[copy: {from: a, to: a, to_offset: 7, count: 8}]", "overlap");
    expect_mistake("[fill: {buffer: a, pattern: [1, 2, 3]}]", "a pattern has");
    expect_mistake("[fill: {buffer: a, pattern: [1, 2], offset: 1}]", "multiples");
    expect_mistake("[sub_buffer: {name: s, buffer: a, offset: 1}]", "no multiple of `align`");
    expect_mistake("[buffer: {name: c, count: 1, flags: [CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY]}]", "exclude");
    expect_mistake("[buffer: {name: c, count: 1, flags: CL_MEM_HOST_NO_ACCESS, fill: 0}]",
                   "do not let the host write");
    expect_mistake("[read_rect: {buffer: a, region: [8, 2], in_buffer: {row_pitch: 7}}]", "pitches");
    expect_mistake("[read_rect: {buffer: a, region: [16, 16], in_buffer: {origin: 1}}]", "do not fit");
}

Test(steps_script, a_step_that_guards_others_must_be_able_to_succeed)
{
#define EITHER "expect: [CL_SUCCESS, CL_INVALID_VALUE]}"
#define THEN_CHECK ", check: {buffer: a, equals: 7}]"
    expect_mistake("[read: {buffer: a, offset: 1, count: 256, " EITHER THEN_CHECK, "would never run");
    expect_mistake("[copy: {from: a, to: a, to_offset: 1, count: 8, " EITHER THEN_CHECK, "would never run");
    expect_mistake("[fill: {buffer: a, pattern: [1, 2, 3], " EITHER THEN_CHECK, "would never run");
    expect_mistake("[buffer: {name: c, count: 0, " EITHER THEN_CHECK, "would never run");
    expect_mistake("[read_rect: {buffer: a, region: [16, 17], " EITHER THEN_CHECK, "would never run");
    expect_mistake("[read: {buffer: a, offset: 1, count: 256, " EITHER "]", "");
    expect_mistake("[read: {buffer: a, count: 0, " EITHER THEN_CHECK, "");
    expect_mistake("[copy_rect: {from: a, to: a, region: [0, 1], " EITHER THEN_CHECK, "");
    expect_mistake("[sub_buffer: {name: s, buffer: a, offset: 1, " EITHER THEN_CHECK, "");
}

Test(steps_script, values_and_launches)
{
    expect_mistake("[check: {buffer: a, equals: [0, 1]}]", "2 values for 256 elements");
    expect_mistake("[check: {buffer: a, equals: i*0.5}]", "a decimal");
    expect_mistake("[check: {buffer: a, equals: i, tolerance: 1}]", "for half, float and double");
    expect_mistake("[launch: {kernel: k}]", "either `global` or `groups`");
    expect_mistake("[launch: {kernel: k, global: [1, 1, 1, 1]}]", "1 to 3 dimensions");
    expect_mistake("[launch: {kernel: k, global: [8, 8], local: 8}]", "`local` has 1 dimensions");
    expect_mistake("[launch: {kernel: k, groups: 8}]", "needs a `local`");
    expect_mistake("[launch: {kernel: k, global: 8, args: [{uint: [1, 2, 3, 4, 5]}]}]", "a vector has");
}

Test(steps_script, a_case_that_would_hang_is_no_hang_of_the_driver)
{
    expect_mistake("[user_event: {name: u}, read: {buffer: a, wait: u}]", "wait for ever");
    expect_mistake("[user_event: {name: u}, marker: {wait: u}, check: {buffer: a, equals: i}]",
                   "wait for ever");
    expect_mistake("[user_event: {name: u}, queue: {name: q}, marker: {wait: u, queue: q, event: e}, marker: "
                   "{wait: e}, finish: {}]",
                   "the user event `u` is not signalled");
    expect_mistake("[user_event: {name: u}, marker: {wait: u}, release: b]", "undefined");
    expect_mistake("[user_event: {name: u}, marker: {wait: u}, signal: {event: u}, finish: {}]", "");
    expect_mistake("[user_event: {name: u}, signal: {event: u}, signal: {event: u}]", "twice");
    expect_mistake("[user_event: {name: u}, signal: {event: u, status: CL_INVALID_VALUE}, wait: {events: u}]",
                   "needs an `expect`");
    expect_mistake("[marker: {event: e}, status: {event: e, is: pending}]", "may have ended already");
}

Test(steps_script, rectangles_overlap_exactly_where_they_share_an_element)
{
    size_t overlaps = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        uint64_t width = 1 + random_at(seed, 0) % 4;
        uint64_t rows = 1 + random_at(seed, 1) % 3;
        uint64_t slices = 1 + random_at(seed, 2) % 3;
        uint64_t row = width + random_at(seed, 3) % 6;
        uint64_t slice = row * (rows + random_at(seed, 4) % 4);
        uint64_t starts[2] = {random_at(seed, 5) % 60, random_at(seed, 6) % 60};
        uint8_t covered[256] = {0};
        bool shared = false;
        for (uint64_t k = 0; k < 2 * width * rows * slices; k++) {
            uint64_t n = k / 2;
            shared |=
                covered[starts[k % 2] + n % width + n / width % rows * row + n / width / rows * slice]++ != 0;
        }
        struct strbuf steps = {0};
        strbuf_printf(&steps, "[copy_rect: {from: a, to: a, region: [%" PRIu64 ", %" PRIu64 ", %" PRIu64 "]",
                      width, rows, slices);
        for (size_t side = 0; side < 2; side++)
            strbuf_printf(&steps,
                          ", %s: {origin: %" PRIu64 ", row_pitch: %" PRIu64 ", slice_pitch: %" PRIu64 "}",
                          side ? "in_to" : "in_from", starts[side], row, slice);
        strbuf_add(&steps, "}]");
        expect_mistake(steps.data, shared ? "overlap" : "");
        strbuf_release(&steps);
        overlaps += shared;
    }
    cr_expect(overlaps > 40 && overlaps < 360);
}

static void expect_no_mistake_in_built_in_cases(const struct device_info *on)
{
    struct strbuf error = {0};
    struct plan *plan = plan_load(&(struct plan_request){.profile = PROFILE_FULL}, &error);
    cr_assert(plan, "%s", error.data);
    size_t read = 0;
    for (size_t k = 0; k < plan_count(plan); k++) {
        struct arena arena = {0};
        struct symbols symbols;
        struct param keys;
        const struct spec *spec = plan_spec(plan, k, &arena);
        if (strcmp(spec->kind->name, "steps") == 0) {
            cr_assert(spec_bind(spec, on, 1, &symbols, &keys, &error), "%s", error.data);
            const struct script *script = script_read(&arena, keys, on);
            cr_expect(!needs_are_met(keys, on, &error) || (!script->mistake && script->checks), "%s: %s",
                      spec->id, script->mistake ? script->mistake : "no check");
            cr_expect(!param_present(script->wrapped), "%s: an argument wraps", spec->id);
            read++;
        }
        arena_release(&arena);
    }
    cr_expect_gt(read, 500);
    strbuf_release(&error);
    plan_free(plan);
}

Test(steps_script, no_built_in_case_has_a_mistake)
{
    expect_no_mistake_in_built_in_cases(&device);
    struct device_info large = device;
    large.global_mem = 256 * GIB;
    large.max_alloc = large.constant_mem = 64 * GIB;
    expect_no_mistake_in_built_in_cases(&large);
}

Test(steps_script, calls)
{
    static const char *const rows[][2] = {
        {"[clCreateBufer: {size: 1}]", "did you mean 'clCreateBuffer'?"},
        {"[clCreateBuffer: {siz: 1}]", "unknown key 'siz'; did you mean 'size'?"},
        {"[clCreateBuffer: {flags: 0}]", "clCreateBuffer needs the key 'size'"},
        {"[clCreateContext: {pfn_notify: {name: told}}]", "a mapping with `name` and `does`"},
        {"[clCreateContext: {pfn_notify: {name: told, does: query}}]", "an event's callback can do query"},
        {"[clCreateProgramWithBuiltInKernels: {kernel_names: {form: names}}]", "or {from: NAME}"},
        {"[clCreateProgramWithBuiltInKernels: {kernel_names: {from: names}}]", "names"},
        {"[printed: {times: 2}]", "needs `equals` or `matches`"},
        {"[printed: {equals: a, times: often}]", "often"},
        {"[clCreateBuffer: {size: 1, flags: CL_MEM_READ_ONYL}]", "did you mean 'CL_MEM_READ_ONLY'?"},
        {"[clCreateBuffer: {size: 1, expect: CL_INVALID_VALU}]", "did you mean 'CL_INVALID_VALUE'?"},
        {"[clCreateBuffer: {size: [1, 2]}]", "a single value belongs here"},
        {"[clCreateBuffer: {size: size}]", "this test has no such number"},
        {"[clCreateBuffer: {size: 0.5}]", "one whole number"},
        {"[clCreateBuffer: {size: 1, name: page}]", "another meaning in formulas"},
        {"[clCreateBuffer: {size: 1, host_ptr: a}]", "`a` is a buffer, not a host array"},
        {"[clCreateBuffer: {size: 1, host_ptr: {word: 1}}]", "data is one type with its values"},
        {"[clCreateSubBuffer: {buffer: a, buffer_create_info: {sise: 1}}]", "unknown field 'sise'"},
        {"[clFinish: {queue: a}]", "`a` is no queue"},
        {"[clFinish: {queue: a, expect: CL_INVALID_COMMAND_QUEUE}]", ""},
        {"[clFinish: {queue: q}]", "no earlier step makes `q`"},
        {"[clReleaseContext: {}]", "only after a retain"},
        {"[clRetainContext: {}, clReleaseContext: {}]", ""},
        {"[clBuildProgram: {}]", "needs one from clCreateProgramWithSource"},
        {"[clReleaseMemObject: {memobj: a}, clRetainMemObject: {memobj: a}]", "`a` was released"},
        {"[clRetainMemObject: {memobj: a}, clReleaseMemObject: {memobj: a}, read: {buffer: a}]", ""},
        {"[clCreateUserEvent: {name: g}, clWaitForEvents: {event_list: g}]", "would wait for ever"},
        {"[clEnqueueCopyBuffer: {src_buffer: a, dst_buffer: b, size: 4}, check: {buffer: b, equals: i}]", ""},
        {"[clGetDeviceInfo: {param_name: CL_DEVICE_NAME}]", "needs the `type` of its answer"},
        {"[clGetDeviceInfo: {param_name: 1, type: uint, expect: CL_INVALID_VALUE}]", "one plain call"},
        {"[clGetDeviceInfo: {param_name: 1, type: string, matches: (}]", "no regular expression"},
        {"[together: [clFinish: {}, finish: {}]]", "only call steps"},
        {"[together: [clCreateUserEvent: {name: g}, clSetUserEventStatus: {event: g}]]", "at the same time"},
    };
    for (size_t k = 0; k < COUNT_OF(rows); k++)
        expect_mistake(rows[k][0], rows[k][1]);
}

Test(steps_script, names_in_formulas)
{
    expect_mistake("[check: {buffer: a, equals: max_aloc}]", "did you mean `max_alloc`?");
    expect_mistake("[check: {buffer: a, equals: sine(i)}]", "unknown function 'sine'");
    expect_mistake("[check: {buffer: a, equals: sin(i)}]", "a decimal in a formula for uint");
    expect_mistake("[check: {buffer: a, equals: round(9*sin(i))}]", "");
    expect_mistake("[assert: 'a[0] == 1']", "has no elements on the host");
    expect_mistake("[assert: 1 < 2]", "checks nothing");
    expect_mistake("[assert: 1 < a < 2]", "do not chain");
    expect_mistake("[let: {x: x}]", "no earlier step makes `x`");
    expect_mistake("[let: {x: i}]", "has no index");
    expect_mistake("[read: {buffer: a, into: h, blocking: false}, assert: 'h[0]']", "may not have arrived");
    expect_mistake("[if: {when: 1, steps: [queue: {name: q}]}, finish: {queue: q}]", "does not exist if");
}
