"""Allocations that fail inside the driver, and guard pages."""

import pytest

from support import is_sanitized

needs_malloc = pytest.mark.skipif(is_sanitized(), reason="a sanitizer has replaced malloc")

COPY = "host-memory/create-buffer/variant=copy-host-ptr"
PLAIN = "host-memory/create-buffer/variant=plain"
SUB_BUFFER = "host-memory/create/variant=sub-buffer"

OWN_CASES = """
version: 1
suite: s
anchors:
  - &steps [{buffer: {name: a, count: 16, fill: i, flags: CL_MEM_COPY_HOST_PTR}}, {check: {buffer: a, equals: i}}]
cases:
  - {name: sampled, kind: steps, steps: *steps, fail_allocation: {call: clCreateBuffer, most: 2}}
  - {name: past-the-last, kind: steps, steps: *steps, fail_allocation: {call: clCreateBuffer, nth: 1000}}
  - {name: never-called, kind: steps, steps: *steps, fail_allocation: {call: clEnqueueCopyBuffer}}
  - {name: afterwards, kind: steps, steps: *steps}
"""


@needs_malloc
def test_a_crash_at_one_allocation_does_not_hide_wrong_data_at_the_next(clconform):
    mode = "no-memory-skips-copy"
    run = clconform("--filter", COPY, "--filter", PLAIN, "--jobs", 1, "--shrink-time", 0, faulty=mode)

    assert (run.status, run.verdicts) == (1, {COPY: "fail", PLAIN: "warn"})
    result = run.results[COPY]
    counts = result["allocations"]
    assert (counts["worst"], counts["crashed"], counts["wrong_result"]) == (2, 1, 1)
    assert counts["recovered"] == counts["made"] - 2
    assert "libfaulty.so" in result["backtrace"][0]
    assert len(run.of_type("start")) == 2
    assert not run.of_type("retry")
    finding = next(finding for finding in run.of_type("finding") if finding["id"] == COPY)
    assert "--set fail_allocation.nth=2 --in-process" in finding["debug"]
    assert len(run.reproducers) == 2
    for source in run.reproducers:
        assert [clconform.reproduce(source, faulty).returncode for faulty in (mode, None)] == [1, 0]


@needs_malloc
@pytest.mark.parametrize(
    ("mode", "test_id", "verdict", "count"),
    [
        ("no-memory-keeps-lock", SUB_BUFFER, "timeout", "hung"),
        ("no-memory-after-launch", "host-memory/kernel/variant=launch", "fail", "wrong_result"),
        ("no-memory-invalid-value", PLAIN, "warn", "other_error"),
    ],
)
def test_what_follows_a_failed_allocation_decides_the_verdict(clconform, mode, test_id, verdict, count):
    run = clconform("--filter", test_id, "--shrink-time", 0, faulty=mode)

    assert run.verdicts == {test_id: verdict}
    assert run.results[test_id]["allocations"][count] == 1
    assert clconform.reproduce(run.reproducers[0], mode).returncode == 1


def test_any_case_can_ask_for_it_and_none_passes_without_a_failed_allocation(clconform):
    run = clconform(clconform.case(OWN_CASES), "--jobs", 1)

    assert run.verdicts["s/afterwards"] == "pass"
    if is_sanitized():
        assert (run.verdicts["s/sampled"], "sanitizer" in run.results["s/sampled"]["message"]) == ("skip", True)
        return
    assert run.results["s/sampled"]["allocations"]["recovered"] == 2
    assert [run.verdicts[f"s/{name}"] for name in ("sampled", "past-the-last", "never-called")] == ["pass", "skip", "error"]


def test_a_guard_page_names_the_byte_that_was_touched(clconform):
    before = "host-memory/guarded-buffer/variant=copy/guard_pages=start/size=1"

    run = clconform("--filter", before, "--shrink-time", 0, faulty="byte-before-host-pointer")

    assert run.verdicts == {before: "crash"}
    assert "the driver touched byte -1 of a host array of 3 bytes" in run.stdout
