"""Baselines, shards and --resume, in real runs."""

import signal

import pytest

from small_cases import is_alive, small_cases, wait_for_record, wait_until

NO_SHRINKING = ("--shrink-time", 0)


def standings(run):
    return {test_id: result["standing"] for test_id, result in run.results.items()}


def test_the_failures_of_a_run_are_its_baseline(clconform):
    options = (clconform.case(small_cases("a", "wrong")), "--all-devices", *NO_SHRINKING)
    env = {"POCL_DEVICES": "pthread basic"}
    assert clconform(*options, env=env).status == 1
    run = clconform(*options, "--baseline", "clconform-out/failures", env=env)
    assert run.status == 0
    assert "failures/pocl-cpu-2.csv" in run.stdout
    assert not run.of_type("rerun") and not run.of_type("finding")
    assert len(run.junit.findall(".//skipped")) == 2


@pytest.mark.sanitized
def test_a_run_never_changes_its_own_baseline(clconform):
    assert clconform(clconform.case(small_cases("wrong")), *NO_SHRINKING).status == 1
    baseline = clconform.folder / "clconform-out/failures/pocl-cpu.csv"
    before = baseline.read_text()
    case = clconform.case(small_cases("wrong-new"))
    for given in ("clconform-out/failures", baseline):
        run = clconform(case, "--baseline", given, *NO_SHRINKING)
        assert run.status == 1 and "is left as it is" in run.stdout and baseline.read_text() == before
    newer = run.out / "new-failures/pocl-cpu.csv"
    assert "s/wrong-new,Fail" in newer.read_text()
    assert clconform(case, "--baseline", newer.parent).status == 0 and newer.exists()


def test_a_baseline_folder_with_no_file_for_the_device_is_noted(clconform):
    folder = clconform.case("s/a,Fail\n", "known/other-gpu.csv").parent
    run = clconform(clconform.case(small_cases("a")), "--baseline", folder)
    assert run.status == 0 and "for which the baseline has no file" in run.stdout


@pytest.mark.sanitized
def test_a_listed_failure_that_passes_by_chance_is_not_fixed(clconform):
    baseline = clconform.case("s/a,Crash\n", "known.csv")
    run = clconform(clconform.case(small_cases("a")), "--baseline", baseline, faulty="pass-once")
    assert (run.status, run.verdicts, standings(run)) == (0, {"s/a": "flaky"}, {"s/a": "known"})


@pytest.mark.sanitized
def test_new_worse_and_fixed_results_fail_the_run(clconform):
    lines = "s/a,Fail\ns/crashes,Fail\ns/wrong-known,Crash\ns/b,Flake\nother-file/test,Fail\n"
    case = clconform.case(small_cases("a", "b", "crashes", "wrong-known", "wrong-new"))
    run = clconform(case, "--baseline", clconform.case(lines, "known.csv"), *NO_SHRINKING)
    assert run.status == 1
    assert standings(run) == {
        "s/a": "fixed",
        "s/b": "expected",
        "s/crashes": "worse",
        "s/wrong-known": "known",
        "s/wrong-new": "new",
    }
    assert "known.csv:1" in run.stdout and "known.csv:2" in run.stdout
    assert not run.of_type("stale")


def test_known_hangs_do_not_shorten_the_wait_for_other_tests(clconform):
    baseline = clconform.case("s/a,Timeout\ns/b,Timeout\n", "known.csv")
    case = clconform.case(small_cases("a", "b", "c"))
    run = clconform(case, "--jobs", 1, "--baseline", baseline, faulty="slow-device:4000")
    assert run.verdicts["s/c"] == "pass"
    assert not run.of_type("rerun")


def test_a_known_flake_keeps_the_run_green(clconform):
    baseline = clconform.case("s/a,Flake\n", "known.csv")
    run = clconform(clconform.case(small_cases("a")), "--baseline", baseline, faulty="fail-once")
    assert (run.status, run.verdicts) == (0, {"s/a": "flaky"})


def test_a_line_that_names_no_built_in_test_is_stale_whatever_the_filter(clconform):
    everything = clconform("list", "--profile", "full").stdout.split()
    chosen = next(test_id for test_id in everything if test_id.startswith("scan/") and test_id.endswith("/size=10"))
    lines = f"{everything[-1]},Fail\ndiscovery/other,Crash\nscan/gone/size=1,Fail\n"
    run = clconform("--filter", chosen, "--baseline", clconform.case(lines, "known.csv"))
    assert (run.status, run.verdicts) == (1, {chosen: "pass"})
    assert [(stale["line"], stale["id"]) for stale in run.of_type("stale")] == [(3, "scan/gone/size=1")]


def test_a_bad_baseline_is_found_before_any_test_runs(clconform):
    clconform.case("s/a,Broken\n", "known/pocl-cpu.csv")
    run = clconform(clconform.case(small_cases("a")), "--baseline", "known")
    assert run.status == 2
    assert "known/pocl-cpu.csv:1:" in run.stderr
    assert not list(run.out.iterdir())


def test_shards_are_disjoint_and_merge_into_a_whole_run(clconform):
    case = clconform.case(small_cases(*"abcde"))
    shards = [clconform(case, "--shard", f"{number}/2", "--out", f"shard{number}") for number in (1, 2)]
    assert sorted(test_id for shard in shards for test_id in shard.results) == [f"s/{name}" for name in "abcde"]
    assert clconform("report", "shard1", "shard2", "--out", "merged").status == 0
    assert clconform("report", "shard1", "--out", "half").status == 3


HANGS_IN_THIRD = "hang:3"


def stop_in_third_test(clconform, case, number):
    process = clconform.start(case, "--jobs", 1, faulty=HANGS_IN_THIRD, env={"TMPDIR": str(clconform.folder)})
    wait_for_record(clconform, "start", "s/c")
    process.send_signal(number)
    return clconform.finish(process)


@pytest.mark.sanitized
def test_resume_after_a_kill(clconform):
    case = clconform.case(small_cases(*"abcd"))
    killed = stop_in_third_test(clconform, case, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, clconform.layer_loads())))
    journal = killed.out / "results.jsonl"
    torn = journal.read_bytes() + b'{"type":"result","id":"s/c","dev'
    journal.write_bytes(torn)

    other_cases = clconform.case(small_cases(*"abce"), "other.yaml")
    for words, env, cause in [
        ((case, "--seed", 2), None, "its seed was 1"),
        ((other_cases,), None, "other cases"),
        ((case, "--baseline", clconform.case("s/a,Fail\n", "known.csv")), None, "another baseline"),
        ((case, "--device", 1), {"POCL_DEVICES": "pthread basic"}, "its device was pocl-cpu,"),
        ((case,), {"POCL_MAX_WORK_GROUP_SIZE": "8"}, "its max_wg was"),
        ((case,), {"FAULTY_MODE": "hang:4"}, "its FAULTY_MODE was hang:3, and is now hang:4"),
    ]:
        refused = clconform(*words, "--resume", faulty=HANGS_IN_THIRD, env=env)
        assert refused.status == 2 and cause in refused.stderr
        assert journal.read_bytes() == torn

    run = clconform(case, "--resume", faulty=HANGS_IN_THIRD)
    assert run.status == 3
    assert run.verdicts == {"s/a": "pass", "s/b": "pass", "s/c": "error", "s/d": "pass"}
    assert [start["id"] for start in run.of_type("start")] == ["s/a", "s/b", "s/c", "s/d"]


def test_resume_after_a_signal_runs_what_was_left(clconform):
    case = clconform.case(small_cases(*"abcd"))
    stop_in_third_test(clconform, case, signal.SIGTERM)
    run = clconform(case, "--resume", "--jobs", 1, faulty=HANGS_IN_THIRD)
    assert run.status == 0
    assert [start["id"] for start in run.of_type("start")] == ["s/a", "s/b", "s/c", "s/c", "s/d"]
    assert len(run.junit.findall(".//testcase")) == 4
