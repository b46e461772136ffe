"""What a `steps` case's own weaknesses lead to: never a silent pass, and never blame for the driver."""

import os

import pytest

FLOATS = "buffer: {name: a, type: float, count: 300, fill: 0}"
WRONG = "check: {buffer: a, equals: 7}"
MISALIGNED = "sub_buffer: {name: odd, buffer: a, offset: 1, expect: [CL_SUCCESS, CL_MISALIGNED_SUB_BUFFER_OFFSET]}"


def suite(**cases):
    rows = "".join(f"- {{name: {name}, kind: steps, {keys}}}\n" for name, keys in cases.items())
    return "version: 1\nsuite: s\ncases:\n" + rows


def test_a_step_that_cannot_succeed_does_not_excuse_its_check(clconform):
    either = "expect: [CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE]"
    source = 'source: "kernel void k(global float *a) {}"'
    text = suite(
        build=f"steps: [{FLOATS}, build: {{source: not C, {either}}}, {WRONG}]",
        limit=f"steps: [{FLOATS}, build: {{source: not C, {either[:-1]}, CL_OUT_OF_RESOURCES]}}, {WRONG}]",
        launch=f"source: not C, steps: [{FLOATS}, launch: {{kernel: k, global: 1, {either}}}, {WRONG}]",
        read=f"steps: [{FLOATS}, read: {{buffer: a, count: 301, expect: [CL_SUCCESS, CL_INVALID_VALUE]}}, {WRONG}]",
        ragged=f"{source}, steps: [{FLOATS}, launch: {{kernel: k, global: 3, local: 2, args: [a], "
        f"expect: [CL_SUCCESS, CL_INVALID_WORK_GROUP_SIZE]}}, {WRONG}]",
    )

    run = clconform(clconform.case(text), "--jobs", 1)

    assert run.status == 3 and set(run.verdicts.values()) == {"error"}
    assert "does not build" in run.results["s/build"]["message"]
    assert "would never run" in run.results["s/read"]["message"]


def test_a_pass_whose_checks_were_skipped_says_so(clconform):
    text = suite(
        skipped=f"steps: [{FLOATS}, {MISALIGNED}, {WRONG}]",
        whole=f"steps: [{FLOATS}, check: {{buffer: a, equals: 0}}]",
    )

    run = clconform(clconform.case(text), "--jobs", 1)

    assert run.verdicts == {"s/skipped": "pass", "s/whole": "pass"}
    assert "checks were skipped" in run.results["s/skipped"]["message"]
    assert "checks were skipped" in run.junit.find(".//testcase[@name='s/skipped']/system-out").text
    assert run.results["s/whole"]["message"] == ""


def test_a_tolerance_that_zero_would_meet_is_a_warning(clconform):
    def check(values):
        return f"steps: [buffer: {{name: a, type: float, count: 300, fill: {values}}}, " + (
            f"check: {{buffer: a, equals: {values}, tolerance: 1e-9}}]"
        )

    run = clconform(clconform.case(suite(weak=check("(i+0.5)*1e-11"), crossing=check("i+1e-12"), zeros=check("0"))))

    assert run.verdicts == {"s/weak": "warn", "s/crossing": "pass", "s/zeros": "pass"} and run.status == 0
    assert "zero would pass for 100 of 300" in run.results["s/weak"]["message"]
    assert run.results["s/weak"]["rule"]["type"] == "case"


def test_a_buffer_is_held_to_a_type_that_the_preprocessor_chooses(clconform):
    def case(prelude, options="-DUNUSED"):
        return (
            f'options: {options}, source: "{prelude}\\nkernel void k(global real *a) {{ a[get_global_id(0)] = 7; }}", '
            f"steps: [{FLOATS}, launch: {{kernel: k, global: 300, args: [a]}}, {WRONG}]"
        )

    chosen = "#ifdef SINGLE\\ntypedef float real;\\n#else\\ntypedef double real;\\n#endif"
    text = suite(double=case(chosen), single=case(chosen, "-DSINGLE"), macro=case("typedef T real;", "-DT=double"))

    run = clconform(clconform.case(text), "--jobs", 1)

    assert run.verdicts == {"s/double": "error", "s/single": "pass", "s/macro": "error"}
    assert "points to real, which has 8 bytes" in run.results["s/double"]["message"]


def test_a_wrong_local_size_of_a_kernel_skips_no_scan(clconform):
    test_id = "scan/types/mode=exclusive/op=affine/type=struct/shape=gpu/size=1"

    result = clconform("--filter", test_id, faulty="kernel-local-size-garbage").results[test_id]

    assert result["verdict"] == "warn" and result["bytes_checked"] > 0


def test_a_scalar_of_a_built_in_case_does_not_wrap(clconform):
    """The case passes `{uint: size}`."""
    run = clconform("--filter", "blocks/barrier-in-long-loop/group=3/size=65537", "--set", "size=2^32")

    assert run.status == 3 and set(run.verdicts.values()) == {"error"}
    assert all("does not fit its type" in result["message"] for result in run.results.values())


def test_a_launch_past_the_constant_limit_breaks_no_requirement(clconform):
    test_id = "limits/too-much-constant/size=constant_mem+4"

    result = clconform("--filter", test_id, "--shrink-time", 0, faulty="constant-buffer-not-enforced").results[test_id]

    assert (result["verdict"], result["rule"]["type"]) == ("fail", "robustness")


def peak_kib(clconform, steps, times):
    path = clconform.case(suite(c=f"steps: [{FLOATS}, repeat: {{times: {times}, steps: [{steps}]}}, check: {{buffer: a, equals: 0}}]"))
    with open(clconform.folder / "log", "w") as log:
        # Left to itself, glibc raises this threshold, and then holds some 20 MiB of freed buffers in its heap.
        env = {"MALLOC_MMAP_THRESHOLD_": str(128 * 1024)}
        process = clconform.start(path, "--jobs", 1, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss


@pytest.mark.parametrize(
    "steps, times",
    [
        (f"{MISALIGNED}, {WRONG}, release: odd", 400_000),
        (f"buffer: {{name: b, count: 1Mi, fill: 0}}, {MISALIGNED}, release: [odd, b]", 100),
        ("buffer: {name: b, count: 1Mi, flags: CL_MEM_USE_HOST_PTR, fill: 1}, release: b", 100),
    ],
    ids=["permitted-error", "round-cut-short", "host-pointer"],
)
def test_rounds_keep_no_memory(clconform, steps, times):
    """The bound is 21 bytes for each of 400,000 rounds, or 8 of 100 buffers."""
    assert peak_kib(clconform, steps, times) - peak_kib(clconform, steps, 1) < 8 * 1024
