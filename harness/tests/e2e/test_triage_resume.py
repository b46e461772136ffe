"""A kill during reruns or shrinking loses neither the failure nor its reproducer, and no crash hides as flaky."""

import json
import signal

import pytest

from small_cases import details, small_cases, wait_for_record

CASE = "{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 3}]}"
OPTIONS = ("--jobs", 1, "--shrink-time", "5m")


def cut_after(run, record_type, *appended):
    """Leaves the journal as a kill would, just after the first record of that type."""
    types = [record["type"] for record in run.records]
    records = [*run.records[: types.index(record_type) + 1], *appended]
    (run.out / "results.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    for reproducer in run.reproducers:
        reproducer.unlink()


@pytest.mark.parametrize("last_record", ["pending", "rerun", "result", "shrink"])
def test_resume_finishes_the_triage_of_a_failure(clconform, last_record):
    case = clconform.case(CASE)
    cut_after(clconform(case, *OPTIONS, faulty="long-reads-wrong:2"), last_record)
    run = clconform(case, *OPTIONS, "--resume", faulty="long-reads-wrong:2")
    assert run.status == 1
    (result,) = run.of_type("result")
    assert result["verdict"] == "fail" and "failed 3 of 3 times" in details(result)
    (finding,) = run.of_type("finding")
    assert "fails with size 2" in details(finding)
    assert len(run.reproducers) == 1


def test_a_failure_stays_one_when_a_kill_hits_its_rerun(clconform):
    case = clconform.case(small_cases("a", timeout="1s"))
    process = clconform.start(case, *OPTIONS, faulty="hang")
    wait_for_record(clconform, "pending", "s/a")
    process.send_signal(signal.SIGKILL)
    clconform.finish(process)
    run = clconform(case, *OPTIONS, "--resume", faulty="hang")
    assert (run.status, run.verdicts) == (1, {"s/a": "timeout"})
    assert len(run.reproducers) == 1


def test_a_failure_that_does_not_come_again_after_a_kill_is_no_pass(clconform):
    case = clconform.case(small_cases("a"))
    cut_after(clconform(case, faulty="fail-once"), "pending")
    assert clconform(case, "--resume", faulty="fail-once").verdicts == {"s/a": "flaky"}


def test_triage_that_was_cut_off_twice_runs_nothing_more(clconform):
    case = clconform.case(CASE)
    cut_after(clconform(case, *OPTIONS, faulty="wrong-data"), "pending", {"type": "resume"})
    run = clconform(case, *OPTIONS, "--resume", faulty="wrong-data")
    assert (run.status, run.verdicts) == (1, {"s/a": "fail"})
    assert run.of_type("finding") and not run.of_type("rerun") and not run.of_type("shrink")


def test_a_resumed_finding_still_names_the_earlier_tests(clconform):
    case = clconform.case(small_cases("a", "b"))
    first = clconform(case, *OPTIONS, faulty="fail-late:1")
    cut_after(first, "pending", first.results["s/b"])
    run = clconform(case, *OPTIONS, "--resume", faulty="fail-late:1")
    assert "--after s/a --filter s/b" in run.of_type("finding")[0]["rerun"]
    assert not run.reproducers


@pytest.mark.parametrize("mode", ["pass-then-crash", "crash-once"])
def test_a_line_of_fail_does_not_cover_a_crash_that_comes_and_goes(clconform, mode):
    known = clconform.case("s/a,Fail\n", "known.csv")
    run = clconform(clconform.case(small_cases("a")), "--baseline", known, "--shrink-time", 0, faulty=mode)
    assert run.status == 1
    assert (run.results["s/a"]["verdict"], run.results["s/a"]["standing"]) == ("crash", "worse")
