"""The kinds alloc, transfer, image and advertised: what they say, beyond the verdicts of the catch lists."""

import re

import pytest

MIB = 1 << 20
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
BRIEFLY = ("--jobs", 1, "--shrink-time", 0)


def case(clconform, *lines):
    body = "".join(f"  - {{name: c{index}, {line}}}\n" for index, line in enumerate(lines))
    return clconform.case(f"version: 1\nsuite: s\ncases:\n{body}")


def only_result(clconform, line, **keywords):
    run = clconform(case(clconform, line), *BRIEFLY, **keywords)
    return run, run.results["s/c0"]


def limits(run):
    return [record for record in run.of_type("measurement") if "achieved" in record and record["id"] == "s/c0"]


@pytest.mark.sanitized
def test_sound_memory_passes_and_every_object_is_released(clconform):
    path = case(
        clconform,
        "kind: alloc, size: 2MiB+3",
        "kind: alloc, size: 1001, count: 9, fragment: true, flags: CL_MEM_COPY_HOST_PTR",
        "kind: alloc, size: 5000, flags: CL_MEM_USE_HOST_PTR, write: map, read: copy",
        "kind: alloc, size: 9001, write: fill",
        "kind: transfer, size: 999, moves: 60",
        "kind: transfer, size: 999, target: siblings, call: copy",
        "kind: image, type: 2d, extent: 9",
        "kind: advertised, limit: local_mem",
    )

    run = clconform(path, *BRIEFLY, faulty="observer")

    assert set(run.verdicts.values()) == {"pass"}
    assert run.results["s/c0"]["bytes_checked"] == 2 * (2 * MIB + 3)
    assert set(clconform.leaked_objects()) <= {"context", "program"}, "a worker keeps only these"


@pytest.mark.sanitized
@pytest.mark.parametrize("paths", ["write: kernel, read: transfer", "write: transfer, read: kernel"])
def test_misplaced_data_is_traced_to_its_source(clconform, paths):
    _, result = only_result(clconform, f"kind: alloc, size: 4MiB, {paths}", faulty="transfers-swap-blocks")

    assert result["verdict"] == "fail"
    assert result["message"] == "2 MiB at 1 MiB holds what was written at 2 MiB"


def test_the_pattern_kernels_have_no_race_and_use_no_unset_value(clconform):
    """Oclgrind's tracking of unset values cannot follow the vector code that its optimiser makes."""
    log = clconform.folder / "oclgrind.log"
    env = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNINITIALIZED", "CHECK_API")}
    env.update(OCLGRIND_LOG=str(log), OCLGRIND_BUILD_OPTIONS="-cl-opt-disable")
    path = case(clconform, "kind: alloc, size: [1, 64KiB+33]")

    run = clconform(path, "--icd", OCLGRIND, *BRIEFLY, env=env)

    assert log.read_text() == ""
    assert list(run.verdicts.values()) == ["pass"] * 2


def test_data_of_another_buffer_is_named(clconform):
    _, result = only_result(clconform, "kind: alloc, size: 2MiB, count: 4", faulty="aliased-buffers")

    assert re.search(r"of buffer 0 holds what was written at .* of buffer 3$", result["message"])


def test_a_fault_that_kernels_share_is_found_by_the_host(clconform):
    _, result = only_result(clconform, "kind: alloc, size: 1MiB, write: kernel, read: kernel", faulty="swapped-pages")

    assert result["verdict"] == "fail"
    assert "holds what was written at" in result["message"]


def test_a_check_that_never_ran_is_no_pass(clconform):
    _, result = only_result(clconform, "kind: alloc, size: 1MiB, read: kernel", faulty="kernels-never-run")

    assert result["verdict"] == "fail"
    assert "counted 0 of" in result["message"]


@pytest.mark.parametrize(("mode", "verdict"), [("max-alloc-overstated", "fail"), ("max-alloc-unavailable", "warn")])
def test_the_true_limit_is_found_to_the_byte(clconform, mode, verdict):
    run, result = only_result(clconform, "kind: alloc, size: max_alloc", faulty=f"{mode}:100")

    assert result["verdict"] == verdict
    assert limits(run)[0]["achieved"] == limits(run)[0]["advertised"] // 100


def test_a_lazy_refusal_is_found_by_touching(clconform):
    line = "kind: alloc, size: max_alloc"
    run, result = only_result(clconform, line, faulty="lazy-memory-cap:32,refuse-large-buffers:64")

    assert result["verdict"] == "warn"
    assert 31 * MIB <= limits(run)[0]["achieved"] <= 32 * MIB


def test_a_modest_refusal_fails(clconform):
    _, result = only_result(clconform, "kind: alloc, size: 16MiB", faulty="refuse-large-buffers:1")

    assert (result["verdict"], result["rule"]["type"]) == ("fail", "robustness")


def test_an_injected_error_is_retried_and_never_taken_for_a_limit(clconform):
    inject = "inject: {call: clCreateBuffer, error: CL_OUT_OF_RESOURCES, times: %d}, retry: {attempts: 3, backoff: 1ms}"
    line = "kind: alloc, write: transfer, read: transfer, size: %s, " + inject

    run = clconform(case(clconform, line % ("max_alloc", 1000), line % ("1MiB", 2)), *BRIEFLY)

    assert run.verdicts == {"s/c0": "fail", "s/c1": "pass"}
    assert run.results["s/c0"]["rule"]["type"] == "injected"
    assert limits(run) == []


@pytest.mark.parametrize("read", ["transfer", "kernel"])
def test_a_refused_read_does_not_hide_the_wrong_data_before_it(clconform, read):
    inject = "inject: {call: clEnqueueReadBuffer, after: 2, times: 99}"
    line = f"kind: alloc, size: 8MiB, write: transfer, read: {read}, {inject}"

    _, result = only_result(clconform, line, faulty="garbage-past-offset:1")

    assert (result["verdict"], result["symptom"]) == ("fail", "wrong-data")


def test_the_budget_skips_a_large_test_but_no_refusal(clconform):
    path = case(
        clconform,
        "kind: alloc, size: max_alloc",
        "kind: alloc, size: max_alloc+1, flags: CL_MEM_COPY_HOST_PTR, expect: CL_INVALID_BUFFER_SIZE",
        "kind: alloc, size: max_alloc+1",
    )

    run = clconform(path, *BRIEFLY, "--max-memory", "400MiB")

    assert run.verdicts == {"s/c0": "skip", "s/c1": "pass", "s/c2": "skip"}


def test_an_overstated_limit_is_found_beyond_the_budget(clconform):
    test_id = "alloc/created-at-the-limit/size=max_alloc"

    run = clconform("--filter", test_id, *BRIEFLY, "--max-memory", "400MiB", faulty="max-alloc-overstated:8")

    assert run.verdicts == {test_id: "fail"}
    assert {record["achieved"] for record in run.of_type("measurement")} == {64 * MIB}


def test_before_3_0_an_unenforced_limit_only_warns(clconform):
    test_id = "alloc/past-the-limit/size=max_alloc+1"

    run = clconform("--filter", test_id, faulty="opencl-1.2,max-alloc-not-enforced")

    assert run.verdicts == {test_id: "warn"}


def test_the_least_image_size_follows_the_version(clconform):
    line = "kind: advertised, limit: image2d_width"

    _, lawful = only_result(clconform, line, faulty="opencl-1.2")
    _, too_small = only_result(clconform, line, faulty="opencl-1.2,low-image-size")

    assert (lawful["verdict"], too_small["verdict"]) == ("pass", "fail")
    assert "requires 8192" in too_small["message"]


def test_an_image_past_the_limit_must_not_be_created(clconform):
    test_id = "images/past-the-limit/type=3d/dimension=depth"

    run = clconform("--filter", test_id, *BRIEFLY, faulty="image-size-not-enforced")

    assert (run.results[test_id]["verdict"], run.results[test_id]["code"]) == ("fail", "CL_SUCCESS")
    assert "got 0" in clconform.reproduce(run.reproducers[0], faulty="image-size-not-enforced").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kind: alloc, size: 1, flags: CL_MEM_READ_ONLY|CL_MEM_WRITE_ONLY", "expect: CL_INVALID_VALUE"),
        ("kind: alloc, size: 1, host_pointer: aligned", "expect: CL_INVALID_HOST_PTR"),
        ("kind: alloc, size: 1, flags: CL_MEM_READ_ONLY, write: kernel", "forbid writing"),
        ("kind: alloc, size: 1, flags: CL_MEM_HOST_NO_ACCESS, read: map", "forbid reading"),
        ("kind: alloc, size: 1, write: fill, read: kernel", "read back by transfer"),
        ("kind: alloc, size: 0, write: map, expect: CL_INVALID_BUFFER_SIZE", "no effect"),
        ("kind: image, type: 2d, dimension: depth", "has no depth"),
        ("kind: image, extent: past-max", "expect: CL_INVALID_IMAGE_SIZE"),
        ("kind: transfer, size: 1000, bench: 2", "call: copy"),
        ("kind: advertised", "either `limit` or `relation`"),
    ],
)
def test_a_mistake_in_a_case_is_named(clconform, line, cause):
    run = clconform("check", case(clconform, line))

    assert run.status == 2
    assert re.search(r"case\.yaml:4:\d+", run.stderr)
    assert cause in run.stderr
