"""Whatever a driver does to its worker, it costs one test."""

import json
import os
import signal

import pytest

from small_cases import details, is_alive, small_cases, wait_for_record, wait_until

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
NO_SHRINKING = ("--shrink-time", 0)


@pytest.mark.sanitized
def test_a_crash_in_a_kernel_costs_one_test(clconform):
    run = clconform(clconform.case(small_cases("a", "crashes", "b")), "--jobs", 1, *NO_SHRINKING)
    assert run.status == 1
    assert run.verdicts == {"s/a": "pass", "s/crashes": "crash", "s/b": "pass"}
    result = run.results["s/crashes"]
    assert result["signal"] == "SIGSEGV"
    assert result["rule"]["type"] == "robustness"
    assert any("clEnqueueNDRangeKernel(act" in call for call in result["calls"])
    assert any("act.so" in frame for frame in result["backtrace"][:2])
    assert not list(clconform.folder.glob("core*"))


def test_a_crash_names_its_call_its_library_and_what_was_printed(clconform):
    result = clconform(clconform.case(small_cases("a")), *NO_SHRINKING, faulty="crash").results["s/a"]
    assert (result["verdict"], result["call"]) == ("crash", "clEnqueueNDRangeKernel")
    assert "SIGSEGV in clEnqueueNDRangeKernel(act, work_dim=1, global_work_size=4, local_work_size=1" in result["message"]
    assert any("libfaulty.so" in frame for frame in result["backtrace"][:3])
    assert "faulty" in result["output"]


@pytest.mark.parametrize(("mode", "rule_class"), [("crash", "required"), ("crash-in-build", "robustness")])
def test_a_crash_breaks_the_stated_rule_unless_the_compiler_crashed(clconform, mode, rule_class):
    rule = {"type": "required", "text": "A launch runs.", "link": "clEnqueueNDRangeKernel"}

    result = clconform(clconform.case(small_cases("a", rule=rule)), *NO_SHRINKING, faulty=mode).results["s/a"]

    assert (result["verdict"], result["rule"]["type"]) == ("crash", rule_class)


def test_a_driver_that_calls_exit_has_crashed(clconform):
    result = clconform(clconform.case(small_cases("a")), *NO_SHRINKING, faulty="exit").results["s/a"]
    assert result["verdict"] == "crash"
    assert "exit status 0" in result["message"]
    assert any("libfaulty.so" in frame for frame in result["backtrace"])


def test_a_hang_names_its_call_and_is_not_shrunk(clconform):
    run = clconform(clconform.case(small_cases("a", "b", timeout="300ms")), "--jobs", 1, faulty="hang")
    assert run.verdicts == {"s/a": "timeout", "s/b": "timeout"}
    assert "hung for" in run.results["s/a"]["message"]
    assert run.results["s/a"]["call"] == "clEnqueueNDRangeKernel"
    assert {rerun["how"] for rerun in run.of_type("rerun")} == {"fresh"}
    assert not run.of_type("shrink")
    assert not any(map(is_alive, clconform.layer_loads()))


def test_a_kernel_that_spins_on_a_fast_device_is_a_hang(clconform):
    baseline = clconform.case("s/spins,Timeout\n", "known.csv")
    run = clconform(clconform.case(small_cases("spins", timeout="500ms")), "--baseline", baseline)
    assert run.verdicts == {"s/spins": "timeout"}


def test_a_slow_device_that_makes_progress_does_not_hang(clconform):
    case = json.loads(small_cases("a", timeout="3s"))
    steps = case["cases"][0]["steps"]
    steps[1:2] = steps[1:2] * 24
    run = clconform(clconform.case(json.dumps(case)), faulty="slow-device:150")
    assert run.verdicts == {"s/a": "pass"}
    assert run.results["s/a"]["seconds"] > 3


def test_an_interpreter_inside_one_kernel_does_not_hang(clconform):
    case = json.loads(small_cases("a"))
    busy_loop = "for (uint turn = 0; turn < 200000; turn++) out[get_global_id(0)] = turn;"
    case["cases"][0]["source"] = case["cases"][0]["source"].replace("while (how", f"{busy_loop} while (how")
    options = (clconform.case(json.dumps(case)), "--icd", OCLGRIND)
    known = clconform.case("s/a,Timeout\n", "known.csv")
    assert clconform(*options, "--timeout", "200ms", "--baseline", known).verdicts == {"s/a": "timeout"}
    assert clconform(*options, "--set", "timeout=200ms").status == 0


def test_a_flood_of_output_is_cut_and_belongs_to_its_test(clconform):
    run = clconform(clconform.case(small_cases("a", "b")), "--jobs", 1, faulty="flood-output:8")
    assert run.status == 0
    assert "bytes left out" in run.results["s/a"]["output"]
    assert len(run.results["s/a"]["output"]) < 40_000
    assert "output" not in run.results["s/b"]


def test_what_a_driver_forks_goes_with_its_worker(clconform):
    assert clconform(clconform.case(small_cases("a")), faulty="forked-child").status == 0
    (child,) = map(int, (clconform.state / "children").read_text().split())
    wait_until(lambda: not is_alive(child))


def test_a_device_on_which_no_worker_starts_is_given_up(clconform):
    run = clconform(clconform.case(small_cases(*"abcdef")), "--jobs", 1, faulty="crash-on-reload")
    assert run.status == 3
    assert run.verdicts == {"discovery/worker-start": "crash", **{f"s/{name}": "error" for name in "abcdef"}}
    assert len(clconform.layer_loads()) == 4


def test_a_crash_between_tests_is_blamed_on_no_other_test(clconform):
    process = clconform.start(clconform.case(small_cases("a", "spins")), "--jobs", 2, faulty="crash-on-cue")
    wait_for_record(clconform, "result", "s/a")
    (clconform.state / "crash-now").touch()
    wait_for_record(clconform, "result", "discovery/between-tests")
    process.terminate()
    run = clconform.finish(process)
    assert run.verdicts == {"s/a": "pass", "s/spins": "skip", "discovery/between-tests": "crash"}
    assert "the last one was s/a" in details(run.results["discovery/between-tests"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_writes_the_reports_and_leaves_no_worker(clconform, number):
    process = clconform.start(clconform.case(small_cases("a", "b", "c")), "--jobs", 1, faulty="hang:2")
    wait_for_record(clconform, "start", "s/b")
    os.killpg(process.pid, number)
    run = clconform.finish(process)
    assert run.status == 128 + number
    assert run.verdicts == {"s/a": "pass", "s/b": "skip", "s/c": "skip"}
    assert run.results["s/b"]["not_run"] == "signal"
    assert len(run.junit.findall(".//skipped")) == 2
    assert not any(map(is_alive, clconform.layer_loads()))


def test_a_worker_killed_from_outside_is_not_the_drivers_fault(clconform):
    process = clconform.start(clconform.case(small_cases("a", "b", "c")), "--jobs", 1, faulty="hang:2")
    wait_for_record(clconform, "start", "s/b")
    worker = clconform.layer_loads()[-1]
    with open(f"/proc/{worker}/oom_score_adj") as score:
        assert int(score.read()) == 1000
    os.kill(worker, signal.SIGKILL)
    run = clconform.finish(process)
    assert run.status == 3
    assert run.verdicts == {"s/a": "pass", "s/b": "error", "s/c": "pass"}
    assert "OOM killer" in run.results["s/b"]["message"]


def test_a_test_beyond_the_budget_is_skipped_with_the_figures(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: alloc, size: [1000, 400MiB]}]}")
    run = clconform(case, "--max-memory", "512MiB")
    assert run.status == 0
    assert run.verdicts == {"s/a/size=1000": "pass", "s/a/size=419430400": "skip"}
    assert "the budget of 512 MiB" in run.results["s/a/size=419430400"]["message"]


def test_the_budget_is_held_by_watching_too(clconform):
    case = clconform.case(small_cases("a"))
    run = clconform(case, "--max-memory", "400MiB", "--jobs", 1, faulty="runaway-memory:600")
    assert run.status == 3
    assert "killed to hold the budget of 400 MiB" in run.results["s/a"]["message"]
    assert "raise --max-memory" in details(run.results["s/a"])


@pytest.mark.parametrize(
    "keys, verdict",
    [
        ("kind: alloc, size: 1MiB", "fail"),
        ("kind: alloc, size: max_alloc+1, expect: CL_INVALID_BUFFER_SIZE", "error"),
        ("kind: image, type: 1d-buffer, dimension: width, extent: past-max, expect: CL_INVALID_IMAGE_SIZE", "error"),
        ("kind: steps, steps: [{buffer: {name: b, type: uchar, count: max_alloc+1, expect: CL_INVALID_BUFFER_SIZE}}]", "error"),
    ],
    ids=["unasked", "alloc", "image", "steps"],
)
def test_a_driver_is_blamed_only_for_memory_that_was_not_asked_for(clconform, keys, verdict):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, %s}]}" % keys)
    run = clconform(case, "--max-memory", "2200MiB", "--jobs", 1, *NO_SHRINKING, faulty="runaway-buffer")
    assert "killed to hold the budget" in run.results["s/a"]["message"]
    assert run.verdicts == {"s/a": verdict}


def test_a_drivers_copies_of_written_data_do_not_pile_up(clconform):
    case = "{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 512MiB, write: transfer, read: transfer}]}"
    run = clconform(clconform.case(case), "--max-memory", "850MiB", "--jobs", 1, faulty="write-behind")
    assert list(run.verdicts.values()) == ["pass"]


def test_workers_together_stay_within_the_budget(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: alloc, size: [150MiB, 151MiB]}]}")
    run = clconform(case, "--max-memory", "700MiB", "--jobs", 2)
    assert run.status == 0
    order = [record["type"] for record in run.records if record["type"] in ("start", "result")]
    assert order == ["start", "result", "start", "result"]


def test_fail_fast_stops_at_the_first_unexpected_result(clconform):
    run = clconform(clconform.case(small_cases("a", "wrong", "b")), "--jobs", 1, "--fail-fast", *NO_SHRINKING)
    assert run.status == 1
    assert run.verdicts == {"s/a": "pass", "s/wrong": "fail", "s/b": "skip"}
    assert run.results["s/b"]["not_run"] == "fail-fast"
    assert len(run.reproducers) == 1


def test_the_time_limit_ends_a_run_and_says_what_was_left_out(clconform):
    run = clconform(clconform.case(small_cases("a", "b")), "--time-limit", "1s", faulty="hang")
    assert run.status == 3
    assert [result["not_run"] for result in run.results.values()] == ["time-limit"] * 2
    assert run.records[-1]["stopped"] == "time-limit"


def test_suites_take_turns(clconform):
    names = [f"t{number}" for number in range(20)]
    case = clconform.case(f"{small_cases(*names, suite='one')}\n---\n{small_cases(*names, suite='two')}")
    order = [start["id"] for start in clconform(case, "--jobs", 1).of_type("start")]
    assert order.index("two/t0") < order.index("one/t19")
    assert len(order) == 40


@pytest.mark.sanitized
def test_each_round_has_a_new_seed(clconform):
    case = clconform.case(small_cases("a", "b"))
    run = clconform(case, "--repeat", 3, "--seed", 10)
    assert run.status == 0
    assert sorted((result["round"], result["seed"]) for result in run.of_type("result")) == sorted(
        [(1, 10), (2, 11), (3, 12)] * 2
    )
    run = clconform(case, "--duration", "1s")
    assert run.status == 0
    assert run.records[-1]["seconds"] >= 1
    assert set(run.verdicts.values()) == {"pass"}


def test_bench_compares_with_the_copy_of_the_same_size(clconform):
    options = ("bench", "--filter", "bench/copy*", "--set", "size=1MiB")
    (device,) = json.loads(clconform(*options, "--json").stdout)["devices"]
    row = next(row for row in device["results"] if row["verdict"] == "pass")
    assert (row["bytes"], row["copy_ratio"]) == (1 << 20, 1)
    assert 0 < row["device_seconds"] <= row["whole_seconds"]
    wrong = clconform(*options, faulty="wrong-data")
    assert wrong.status == 1
    assert "fail: " in wrong.stdout
    assert not (clconform.folder / "clconform-out").exists()
