"""Reruns, grouping, shrinking, and rerun lines that work."""

import pytest

from small_cases import details, run_line, small_cases

NO_SHRINKING = ("--shrink-time", 0)


def hows(run):
    return [rerun["how"] for rerun in run.of_type("rerun")]


def test_wrong_data_that_does_not_come_again_is_flaky_and_never_a_pass(clconform):
    run = clconform(clconform.case(small_cases("a")), faulty="fail-once")
    assert run.status == 1
    assert run.verdicts == {"s/a": "flaky"}
    assert "failed 1 of 2 times" in details(run.results["s/a"])
    assert not run.of_type("shrink")


def test_the_rerun_line_is_complete_and_quoted(clconform):
    case = clconform.case(small_cases("a", "b"), "it's $here/a b.yaml").relative_to(clconform.folder)
    options = ("--icd", "pocl-only", "--device", "1", "--seed", 5, "--set", "timeout=1m", "--filter", "s/b")
    env = {"POCL_DEVICES": "pthread basic", "POCL_API_TOKEN": "hush", "POCL_DEV_PACKAGE_VERSION": "hush"}
    run = clconform(case, *options, *NO_SHRINKING, faulty="wrong-data", env=env)
    (result,) = run.of_type("result")
    assert "failed 3 of 3 times" in details(result)
    assert "hush" not in (run.out / "results.jsonl").read_text()
    (again,) = run_line(clconform, result["rerun"]).of_type("result")
    assert (again["id"], again["message"]) == (result["id"], result["message"])
    assert (again["device"], again["seed"]) == ("pocl-cpu-2", 5)


@pytest.mark.sanitized
def test_a_failure_that_needs_earlier_tests_says_so_and_reruns_them(clconform):
    run = clconform(clconform.case(small_cases("a", "b", "c", "d")), "--jobs", 1, faulty="fail-late:2")
    assert run.verdicts == {"s/a": "pass", "s/b": "pass", "s/c": "fail", "s/d": "pass"}
    result = run.results["s/c"]
    assert result["message"].startswith("only after earlier tests")
    assert "--after s/a --after s/b --filter s/c" in result["rerun"]
    assert not run.reproducers
    assert run_line(clconform, result["rerun"]).verdicts == {"s/c": "fail"}


def test_a_long_list_of_earlier_tests_goes_into_a_file(clconform):
    case = clconform.case(small_cases("a"))
    run = clconform(case, "--repeat", 31, "--jobs", 1, *NO_SHRINKING, faulty="fail-late:30")
    result = run.of_type("result")[-1]
    assert "--after @" in result["rerun"]
    assert run_line(clconform, result["rerun"]).verdicts == {"s/a": "fail"}


def test_a_crash_is_put_down_to_the_test_that_prepared_it(clconform):
    run = clconform(clconform.case(small_cases("a", "b")), "--jobs", 1, faulty="crash:2")
    assert "the cause is what s/a leaves behind" in details(run.results["s/b"])
    assert "s/b" not in run.results["s/b"]["signature"]


def test_a_refusal_is_lawful_unless_it_comes_again_alone(clconform):
    case = clconform.case(small_cases("a", retry={"attempts": 1}))
    run = clconform(case, faulty="refuse-once")
    assert run.status == 0
    assert "the refusal was lawful" in details(run.results["s/a"])
    run = clconform(case, *NO_SHRINKING, faulty="refuse-some-launches:1")
    assert (run.results["s/a"]["verdict"], run.results["s/a"]["symptom"]) == ("fail", "refused")


def test_an_injected_failure_is_no_finding(clconform):
    inject = {"call": "clEnqueueNDRangeKernel", "error": "CL_OUT_OF_RESOURCES", "times": 99}
    run = clconform(clconform.case(small_cases("a", inject=inject, retry={"attempts": 2, "backoff": "1ms"})))
    assert run.results["s/a"]["rule"]["type"] == "injected"
    assert not run.of_type("finding") and not hows(run) and not run.reproducers


@pytest.mark.sanitized
def test_failures_with_one_cause_are_one_finding_that_is_shrunk_once(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 1000..1005}]}")
    run = clconform(case, "--jobs", 1, "--shrink-time", "5m", faulty="wrong-data")
    assert set(run.verdicts.values()) == {"fail"}
    assert len({result["signature"] for result in run.results.values()}) == 1
    (finding,) = run.of_type("finding")
    assert {shrink["id"] for shrink in run.of_type("shrink")} == {finding["id"]}
    assert hows(run).count("fresh") == 4
    assert "not run again" in details(run.results["s/a/size=1005"])
    assert len(run.junit.findall(".//failure")) == 6


def test_shrinking_finds_a_threshold_and_reports_only_what_it_ran(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 5000}]}")
    run = clconform(case, "--shrink-time", "5m", faulty="long-reads-wrong:256")
    (finding,) = run.of_type("finding")
    assert "fails with size 256, passes with 255" in details(finding)
    tried = {shrink["set"]["size"]: shrink["verdict"] for shrink in run.of_type("shrink")}
    assert (tried[256], tried[255]) == ("fail", "pass")
    assert run_line(clconform, finding["rerun"]).verdicts == {"s/a/size=256": "fail"}
    assert clconform.reproduce(run.reproducers[0], faulty="long-reads-wrong:256").returncode == 1
    assert clconform.reproduce(run.reproducers[0], faulty="long-reads-wrong:257").returncode == 0


def test_a_finding_says_whether_optimisation_matters(clconform):
    run = clconform(clconform.case(small_cases("wrong")), "--shrink-time", "5m")
    assert hows(run) == ["fresh", "fresh", "unoptimised"]
    assert "fails with -cl-opt-disable too" in details(run.of_type("finding")[0])


def test_a_crash_in_a_users_kernel_is_not_put_down_to_the_driver_alone(clconform):
    run = clconform(clconform.case(small_cases("crashes")), "--shrink-time", 0)
    assert "hint: " in details(run.of_type("finding")[0])
