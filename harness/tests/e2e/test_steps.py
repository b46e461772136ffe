"""The steps kind: every step, its reproducer, mistakes in a case, and the built-in kernels under Oclgrind."""

import textwrap

import pytest

from support import ROOT

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"

SOURCE = """\
kernel void twice(global float *a) { a[get_global_id(0)] *= 2; }
kernel void copy(global double *to, const global double *from) { to[0] = from[0]; }
kernel void add(global int *a, local int *tile, int2 terms) { a[get_global_id(0)] += terms.x * terms.y; }
#define REAL double
kernel void hidden(global REAL *a) { a[0] = 1; }
typedef struct { int words[3]; } triple;
kernel void by_value(global int *a, triple given) { a[0] = given.words[2]; }
kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global int *a) { a[0] = 0; }
kernel void picture(__read_only image2d_t a) {}
#define PICTURE image2d_t
kernel void hidden_picture(PICTURE a) {}
"""

# The last check is wrong where `size` is not 0, so only a run that gets every earlier step right fails there.
EVERY_STEP = """\
- buffer: {name: a, type: int, count: 2*align, fill: i}
- buffer: {name: f, type: float, count: 4, flags: CL_MEM_USE_HOST_PTR, fill: [1/3, -0.0, 2^i, inf]}
- buffer: {name: big, type: ulong, count: 2, flags: CL_MEM_COPY_HOST_PTR, fill: "2^64-1-min(i, 9)"}
- check: {buffer: big, equals: [-1, -2]}
- launch: {kernel: twice, global: 4, args: [f]}
- check: {buffer: f, equals: [0.6667, 0, 8, inf], tolerance: 1e-4}
- sub_buffer: {name: part, buffer: a, offset: align/4, count: 16}
- write: {buffer: part, offset: 1, count: 3, fill: [-1, -2, -3]}
- check: {buffer: a, offset: align/4, count: 5, equals: [i, -1, -2, -3, i]}
- fill: {buffer: a, count: 16, pattern: [5, 6]}
- copy: {from: a, to: part, from_offset: 1, count: 4}
- read: {buffer: part, count: 4, into: seen}
- check: {buffer: seen, equals: 6-i%2}
- write_rect: {buffer: a, region: [2, 2], in_buffer: {origin: [1, 1], row_pitch: 4}, fill: 10+i}
- buffer: {name: b, type: int, count: 4}
- copy_rect: {from: a, to: b, region: [2, 2], in_from: {origin: 5, row_pitch: 4}}
- read_rect: {buffer: b, region: [2, 2], on_host: {row_pitch: 3}, into: rows}
- check: {buffer: rows, equals: [10, 11, 0, 12, 13]}
- release: [part, b]
- map: {name: m, buffer: a, count: 16}
- write: {buffer: m, fill: i*i}
- check: {buffer: m, offset: 15, equals: 225}
- unmap: {name: m, event: last}
- queue: {name: q, profiling: true}
- user_event: {name: gate}
- barrier: {queue: q, wait: [gate, last]}
- repeat:
    times: 3
    steps:
      - launch:
          {kernel: add, global: 4, local: 2, offset: 2, args: [a, {local_per_item: 4}, {int: [2, -5]}], queue: q}
- marker: {queue: q, event: last}
- flush: {queue: q}
- pause: 1ms
- status: {event: last, is: pending}
- signal: {event: gate}
- wait: {events: last}
- finish: {queue: q}
- release: [q, gate, last]
- check: {buffer: a, offset: 1, count: 6, equals: [1, 4-30, 9-30, 16-30, 25-30, 36]}
- kernel_info: {kernel: add, args: [a, {local: 64}, {int: [0, 0]}], min_local_mem: 0}
- build: {name: other, source: "kernel void k(global int *a) { a[0] = N; }", defines: {N: align+1}}
- launch: {program: other, kernel: k, groups: 1, local: 1, args: [a]}
- check: {buffer: a, count: 1, equals: align+1}
- read: {buffer: a, offset: 1, count: 2*align, expect: [CL_INVALID_OPERATION, CL_INVALID_VALUE]}
- repeat:
    times: 2
    steps:
      - sub_buffer: {name: odd, buffer: a, offset: 1, expect: [CL_SUCCESS, CL_MISALIGNED_SUB_BUFFER_OFFSET]}
      - check: {buffer: a, equals: 12345}
      - release: odd
- launch: {kernel: by_value, global: 1, args: [a, {struct: {type: int, count: 3, fill: 7*i}}]}
- check: {buffer: a, count: 1, equals: 14+size}
"""

NAMES_IN_REPRODUCERS = ["settle", "reproduce", "err"]

FLOATS = "buffer: {name: a, type: float, count: 4, fill: i}"
INTS = "buffer: {name: a, type: int, count: 4, fill: i}"
SHORTS = "buffer: {name: a, type: ushort, count: 4, fill: i}"
CHECK = "check: {buffer: a, equals: i}"

MISTAKES = {
    "element-type": (SHORTS, "copy, args: [a, a]", "parameter 1 of `copy` points to double, and `a` holds ushort"),
    "type-behind-macro": (SHORTS, "hidden, args: [a]", "points to double, and `a` holds ushort"),
    "too-few": (FLOATS, "twice, args: []", "`twice` takes 1 argument, and is given 0"),
    "too-many-behind-macro": (FLOATS, "hidden, args: [a, a]", "takes 1 argument as the driver counts them"),
    "value-for-buffer": (FLOATS, "twice, args: [{ulong: 1}]", "takes a buffer, and is given a value"),
    "scalar-for-vector": (INTS, "add, args: [a, {local: 4}, {int: 1}]", "is one int2, and is given 1 of int"),
    "value-type": (INTS, "add, args: [a, {local: 4}, {float: [1, 2]}]", "is given 2 of float"),
    "buffer-for-image": (FLOATS, "picture, args: [a]", "takes an image or a sampler"),
    "image-behind-macro": (FLOATS, "hidden_picture, args: [a]", "takes an image or a sampler"),
    "no-kernel": (FLOATS, "thrice, args: [a]", "no kernel named `thrice`"),
    "ragged": (FLOATS, "twice, local: 3, args: [a]", "no multiple of the group size 3"),
    "required-group": (INTS, "pairs, local: 1, args: [a]", "requires `local: [2, 1, 1]`"),
    "unwritten-input": ("buffer: {name: a, type: double, count: 4}", "copy, args: [a, a]", "only reads"),
    "formula": ("buffer: {name: a, type: int, count: 4, fill: 1/(i-2)}", "pairs", "division by zero"),
}


def case(name, steps, source=SOURCE, keys=""):
    body = f"kind: steps\n{keys}source: |\n{textwrap.indent(source, '  ')}\nsteps:\n{textwrap.indent(steps, '  ')}"
    return f"- name: {name}\n{textwrap.indent(body, '  ')}\n"


def suite(*cases):
    return "version: 1\nsuite: s\ncases:\n" + "".join(cases)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.sanitized
def test_every_step_runs_and_is_recorded(clconform):
    text = suite(case("all", EVERY_STEP, keys="size: [0, 1]\n"))

    run = clconform(clconform.case(text), "--jobs", 1, faulty="observer")

    assert run.verdicts == {"s/all/size=0": "pass", "s/all/size=1": "fail"}
    failure = run.results["s/all/size=1"]
    assert failure["rule"]["type"] == "case"
    assert any(f"case.yaml:{line_of(text, '14+size')} (check)" in line for line in failure["details"])
    (source,) = run.reproducers
    done = clconform.reproduce(source)
    assert done.returncode == 1 and "[0] is 0xe, not 0xf" in done.stdout


def test_a_kernel_may_have_any_name_that_a_reproducer_uses(clconform):
    source = "".join(f"kernel void {name}(global int *a) {{ a[0] += 1; }}\n" for name in NAMES_IN_REPRODUCERS)
    steps = "".join(f"- launch: {{kernel: {name}, global: 1, args: [queue]}}\n" for name in NAMES_IN_REPRODUCERS)
    text = suite(case("c", f"- buffer: {{name: queue, type: int, count: 1, fill: 0}}\n{steps}- check: {{buffer: queue, equals: 3}}", source))

    run = clconform(clconform.case(text), faulty="kernels-never-run")

    assert clconform.reproduce(run.reproducers[0], faulty="kernels-never-run").returncode == 1
    assert clconform.reproduce(run.reproducers[0]).returncode == 0


def test_the_reproducer_of_a_launch_past_a_limit_asks_its_own_device(clconform):
    run = clconform("--filter", "limits/group-too-large/variant=product-2d", faulty="group-size-not-enforced")

    (source,) = run.reproducers
    assert "(max_wg / max_wg_x) + 1" in source.read_text()
    assert clconform.reproduce(source, env={"POCL_MAX_WORK_GROUP_SIZE": "8192"}).returncode == 0


@pytest.mark.sanitized
def test_a_mistake_is_an_error_with_its_place(clconform):
    cases = [
        case(name, f"- {buffer}\n- launch: {{global: 4, kernel: {launch}}}\n- {CHECK}")
        for name, (buffer, launch, _) in MISTAKES.items()
    ]
    launch = f"- {FLOATS}\n- launch: {{global: 4, kernel: twice, args: [a]}}\n"
    cases += [
        case("no-check", launch),
        case("only-tolerates", f"- {FLOATS}\n- read: {{buffer: a, expect: [CL_SUCCESS, CL_INVALID_VALUE]}}"),
        case("look-alike", f"{launch}- {CHECK}", "// \u00e9\n" + SOURCE.replace("*= 2", "\u2217= 2")),
        case("out-of-range", f"- {FLOATS}\n- check: {{buffer: a, count: 5, equals: i}}"),
    ]
    wanted = {name: message for name, (_, _, message) in MISTAKES.items()}
    wanted.update({"no-check": "checks nothing", "only-tolerates": "checks nothing", "out-of-range": "do not fit"})
    wanted["look-alike"] = "line 2 of the source has `\u2217` (U+2217)"

    run = clconform(clconform.case(suite(*cases)), "--jobs", 1)

    assert run.status == 3
    for name, message in wanted.items():
        result = run.results[f"s/{name}"]
        assert result["verdict"] == "error" and message in result["message"], result
        assert "case.yaml:" in result["message"]


def test_a_build_failure_is_the_users_unless_it_is_expected(clconform):
    broken = "kernel void k() { undeclared_thing = 1; }"
    text = suite(
        case("broken", f"- {FLOATS}\n- launch: {{kernel: k, global: 1}}\n- {CHECK}", broken),
        case("expected", "- build: {expect: CL_BUILD_PROGRAM_FAILURE}", broken),
    )

    run = clconform(clconform.case(text), "--jobs", 1)

    assert run.verdicts == {"s/broken": "error", "s/expected": "pass"}
    assert any("undeclared_thing" in line for line in run.results["s/broken"]["details"])


def test_an_unknown_name_is_found_before_anything_runs(clconform):
    text = suite(case("typo", f"- {FLOATS}\n- check: {{buffer: b, equals: i}}"))

    run = clconform("check", clconform.case(text))

    assert run.status == 2
    assert f"case.yaml:{line_of(text, 'buffer: b')}:23: no earlier step makes a buffer named `b`" in run.output


@pytest.mark.parametrize(
    "steps, status",
    [
        ("- fill: {buffer: a, pattern: 1, event: e}", 2),
        ("- user_event: {name: e}", 2),
        ("- fill: {buffer: a, pattern: 1, event: e}\n- finish: {}", 0),
        ("- fill: {buffer: a, pattern: 1, event: e}\n- marker: {wait: e, event: f}\n- wait: {events: f}", 0),
    ],
)
def test_a_status_that_timing_decides_is_refused(clconform, steps, status):
    run = clconform("check", clconform.case(suite(case("c", f"- {INTS}\n{steps}\n- status: {{event: e, is: complete}}"))))
    assert run.status == status and ("may not have ended yet" in run.stderr) == (status == 2)


@pytest.mark.parametrize("real", ["float", "double"])
def test_no_tolerance_covers_an_element_that_was_never_written(clconform, real):
    source = f"kernel void clear(global {real} *a) {{ a[get_global_id(0)] = 0; }}"
    steps = f"- buffer: {{name: a, type: {real}, count: 4}}\n- launch: {{kernel: clear, global: 4, args: [a]}}\n"
    path = clconform.case(suite(case("c", steps + "- check: {buffer: a, equals: 0, tolerance: 1e-6}", source)))
    assert clconform(path).status == 0

    run = clconform(path, "--shrink-time", 0, faulty="kernels-never-run")

    assert run.verdicts == {"s/c": "fail"}
    assert clconform.reproduce(run.reproducers[0], faulty="kernels-never-run").returncode == 1
    assert clconform.reproduce(run.reproducers[0]).returncode == 0


def test_an_argument_that_should_be_refused_names_its_call_and_rule(clconform):
    steps = f"- {FLOATS}\n- launch: {{global: 4, kernel: twice, args: [a], expect: CL_INVALID_ARG_SIZE}}"
    rules = {"case": "{text: mine}", "required": "{text: theirs, link: clSetKernelArg}"}

    run = clconform(clconform.case(suite(*(case(name, steps, keys=f"rule: {rule}\n") for name, rule in rules.items()))))

    for name in rules:
        assert (run.results[f"s/{name}"]["call"], run.results[f"s/{name}"]["rule"]["type"]) == ("clSetKernelArg", name)


def test_a_file_beside_the_case_is_built_with_its_options(clconform):
    clconform.case("\ufeffkernel void k(global int *a) {\r\n a[get_global_id(0)] = A + B; }\r\n", "sub/k.cl")
    text = """\
version: 1
suite: s
cases:
  - {name: c, kind: steps, file: k.cl, options: -DA=40, defines: {B: size}, size: 2, steps: [
      buffer: {name: a, type: int, count: 4}, launch: {kernel: k, global: 4, args: [a]}, check: {buffer: a, equals: 42}]}
"""

    assert clconform(clconform.case(text, "sub/case.yaml")).verdicts == {"s/c": "pass"}


def test_an_expectation_is_held_and_never_retried(clconform):
    inject = "inject: {call: clEnqueueNDRangeKernel, error: CL_OUT_OF_RESOURCES, times: 1}\n"
    launch = f"- {FLOATS}\n- launch: {{global: 4, kernel: twice, args: [a]%s}}\n- check: {{buffer: a, equals: %s}}"
    text = suite(
        case("retried", launch % ("", "2*i"), keys=inject),
        case("tolerated", launch % (", expect: [CL_SUCCESS, CL_OUT_OF_RESOURCES]", "99"), keys=inject),
        case("still-checked", launch % (", expect: [CL_SUCCESS, CL_OUT_OF_RESOURCES]", "99")),
        case("no-error", launch % (", expect: CL_INVALID_WORK_GROUP_SIZE", "2*i")),
        case("outside-tolerance", launch % ("", "2*i+0.01, tolerance: 0.001")),
    )

    run = clconform(clconform.case(text), "--jobs", 1)

    assert run.verdicts == {
        "s/retried": "pass",
        "s/tolerated": "pass",
        "s/still-checked": "fail",
        "s/no-error": "fail",
        "s/outside-tolerance": "fail",
    }
    assert {retry["id"] for retry in run.of_type("retry")} == {"s/retried"}


def test_a_reproducer_leaves_out_other_cases_kernels(clconform):
    run = clconform("--filter", "blocks/kept-across-barrier/group=3/size=1", faulty="kernels-never-run")

    (source,) = run.reproducers
    assert source.read_text().count("kernel void ") == 1 and "kernel void kept_across_barrier(" in source.read_text()


def test_the_building_blocks_pass_with_groups_of_one(clconform):
    run = clconform("--filter", "blocks/*", "--profile", "quick", "--jobs", 1, env={"POCL_MAX_WORK_GROUP_SIZE": "1"})

    assert set(run.verdicts.values()) == {"pass", "skip"}


@pytest.mark.parametrize("cache_kib", [256, 512, 2048])
def test_a_local_overrun_is_found_whatever_the_hosts_cache(clconform, cache_kib):
    # PoCL's local memory is as large as the L2 cache, with 128 KiB to spare that hide a small overrun.
    host = f"numa:1(memory=8000000000) l3:1(size=33554432) l2:2(size={cache_kib << 10}) core:1 pu:1"
    baseline = ROOT / "ci/baselines"

    run = clconform("--filter", "limits/too-much-local-*ment*", "--baseline", baseline, env={"HWLOC_SYNTHETIC": host})

    assert run.results["limits/too-much-local-argument/size=local_mem"]["size"] == cache_kib << 10
    assert run.verdicts["limits/too-much-local-two-arguments"] == "crash"
    assert run.verdicts["limits/too-much-local-static-and-argument"] == "crash"


def test_every_built_in_kernel_is_clean_under_oclgrind(clconform):
    log = clconform.folder / "oclgrind.log"
    env = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNIFORM_WRITES", "UNINITIALIZED")}
    patterns = [
        *(f"blocks/*/group={group}/size={size}" for group in (3, 64) for size in (1, 5)),
        *("blocks/*-arguments", "blocks/*=?d", "blocks/local-atomics/*", "blocks/ids-with*", "blocks/far-offset/*"),
        *("blocks/*/size=1000", "blocks/barrier-in-largest-group/*", "blocks/every-launch/*"),
        *("limits/local-*", "limits/constant-*", "limits/parameter-size", "limits/private-array/size=64"),
        *("limits/largest-group/*", "limits/empty-argument/*", "events/gather-*/size=4096"),
        *("state/next-*", "state/*-input-changed/variant=write"),
    ]
    filters = [word for pattern in patterns for word in ("--filter", pattern)]

    run = clconform(*filters, "--icd", OCLGRIND, "--jobs", 1, env={**env, "OCLGRIND_LOG": str(log)})

    assert list(run.verdicts.values()).count("pass") > 100 and run.status == 0
    assert log.read_text() == ""
