"""The retry policy and injection, against our own errors and a lawful driver's."""

import pytest

LAUNCH = "clEnqueueNDRangeKernel"
SORT = "kind: sort, type: uint, size: 5000"
INCREMENT = """kind: steps, source: "kernel void add(global int *a) { a[get_global_id(0)] += 1; }", steps: [
      {buffer: {name: a, type: int, count: 64, fill: i}},
      {launch: {kernel: add, global: 64, args: [a]%s}},
      {check: {buffer: a, equals: %s}}]"""


def run_case(clconform, keys, *arguments, **options):
    run = clconform(clconform.case(f"version: 1\nsuite: s\ncases:\n  - {{name: c, {keys}}}\n"), *arguments, **options)
    return run, run.results["s/c"]


def ladder(run):
    return [(retry["attempt"], retry["remedy"], retry["outcome"]) for retry in run.of_type("retry")]


@pytest.mark.sanitized
def test_a_refused_call_is_repeated_and_on_record(clconform):
    run, result = run_case(clconform, f"{SORT}, inject: {{call: {LAUNCH}, times: 2}}, retry: {{attempts: 4}}")
    assert (run.status, result["verdict"], result["retries"]) == (0, "pass", {"real": 0, "injected": 2})
    assert ladder(run) == [(1, "drain", "refused"), (2, "release", "recovered")]
    assert {(r["call"], r["error"], r["injected"]) for r in run.of_type("retry")} == {(LAUNCH, "CL_OUT_OF_RESOURCES", True)}


def test_giving_up_is_no_finding_against_the_driver(clconform):
    run, result = run_case(clconform, f"{SORT}, inject: {{call: {LAUNCH}, times: 1000}}, retry: {{attempts: 3}}")
    assert (run.status, result["verdict"], result["rule"]["type"]) == (1, "fail", "injected")
    assert "after 3 attempts" in result["message"]
    assert not run.reproducers


@pytest.mark.sanitized
def test_remedies_escalate_and_leave_no_object_behind(clconform):
    keys = f"{SORT}, algorithm: bitonic, group: 64, inject: {{call: {LAUNCH}, times: 6}}"
    run, result = run_case(clconform, keys, faulty="observer")
    assert [remedy for _, remedy, _ in ladder(run)] == [
        "drain", "release", "smaller-group", "smaller-size", "new-queue", "new-context"]
    # The refusals had passed, so the whole test ran after all.
    assert (result["verdict"], result["group"], result["size"]) == ("pass", 64, 5000)
    assert set(clconform.leaked_objects()) <= {"context", "program"}


def test_other_errors_are_not_retried(clconform):
    run, result = run_case(clconform, f"{SORT}, inject: {{call: {LAUNCH}, error: CL_INVALID_KERNEL}}")
    assert (result["verdict"], result["rule"]["type"], ladder(run)) == ("fail", "injected", [])


def test_the_policy_chooses_its_errors(clconform):
    run, result = run_case(clconform, f"{SORT}, inject: {{call: {LAUNCH}}}, retry: {{errors: CL_OUT_OF_HOST_MEMORY}}")
    assert (result["verdict"], ladder(run)) == ("fail", [])


def test_a_step_that_expects_an_error_is_not_retried(clconform):
    keys = INCREMENT % (", expect: CL_OUT_OF_RESOURCES", "i")
    run, result = run_case(clconform, f"{keys}, inject: {{call: {LAUNCH}}}")
    assert (result["verdict"], ladder(run)) == ("pass", [])


def test_an_in_place_step_never_runs_twice(clconform):
    """The kernel has run when its event is found to have failed."""
    run, result = run_case(clconform, f"{INCREMENT % ('', 'i+1')}, inject: {{call: {LAUNCH}, at: event}}")
    assert (result["verdict"], ladder(run)) == ("pass", [(1, "new-context", "recovered")])


def test_an_error_that_is_never_injected_is_no_pass(clconform):
    run, result = run_case(clconform, f"{SORT}, inject: {{call: clCreateSubBuffer}}")
    assert (run.status, result["verdict"]) == (3, "error")
    assert "never injected" in result["message"]


def test_a_kept_program_does_not_hide_its_build_from_injection(clconform):
    case = f"version: 1\nsuite: s\ncases:\n  - {{name: a, {SORT}}}\n  - {{name: b, {SORT}, inject: {{call: clBuildProgram}}}}\n"
    run = clconform(clconform.case(case), "--jobs", 1)
    assert run.verdicts == {"s/a": "pass", "s/b": "pass"}
    assert [retry["call"] for retry in run.of_type("retry")] == ["clBuildProgram"]


def test_a_real_failure_in_an_event_starts_the_test_again(clconform):
    run, result = run_case(clconform, SORT, faulty="error-in-event:1")
    assert (result["verdict"], result["retries"]) == ("pass", {"real": 1, "injected": 0})
    assert run.of_type("retry")[0]["in_event"]
    assert "CL_OUT_OF_RESOURCES in its event" in run.junit.find(".//system-out").text
    assert ladder(run) == [(1, "new-context", "recovered")]


def test_right_only_with_a_smaller_group_is_a_warn(clconform):
    run, result = run_case(clconform, f"{SORT}, algorithm: bitonic, group: 64", faulty="refuse-large-groups:32")
    assert (run.status, result["verdict"]) == (0, "warn")
    assert "work-group of 32 in place of 64" in result["message"]


def test_right_only_with_a_smaller_size_is_a_warn(clconform):
    _, result = run_case(clconform, "kind: sort, type: uint, size: 400000", faulty="refuse-large-buffers:1")
    assert result["verdict"] == "warn"
    assert "size 200000 in place of 400000" in result["message"]


def test_a_lasting_refusal_of_modest_work_fails(clconform):
    _, result = run_case(clconform, f"{SORT}, retry: {{attempts: 3}}", faulty="refuse-some-launches:1")
    assert (result["verdict"], result["rule"]["type"]) == ("fail", "robustness")


def test_a_run_of_nothing_but_lawful_refusals_is_incomplete(clconform):
    keys = f"{SORT}, algorithm: bitonic, group: 1024, retry: {{attempts: 1}}"
    run, result = run_case(clconform, keys, faulty="refuse-large-groups:32")
    assert (run.status, result["verdict"]) == (3, "warn")
    assert "nothing was checked" in run.output


@pytest.mark.sanitized
@pytest.mark.parametrize("sweep", ["once", "for-good"])
def test_the_sweep_leaks_nothing(clconform, sweep):
    keys = f"{INCREMENT % ('', 'i+1')}, inject: {{sweep: {sweep}}}, retry: {{attempts: 2, backoff: 0ms}}"
    run, result = run_case(clconform, keys, faulty="observer")
    assert result["verdict"] == "pass"
    assert {"clCreateBuffer", "clBuildProgram", "clSetKernelArg", LAUNCH, "clEnqueueReadBuffer"} <= {
        retry["call"] for retry in run.of_type("retry")}
    assert set(clconform.leaked_objects()) <= {"context", "program"}


def test_a_sweep_that_cannot_recover_fails(clconform):
    _, result = run_case(clconform, f"{SORT}, inject: {{sweep: once}}, retry: {{attempts: 1}}")
    assert (result["verdict"], result["rule"]["type"]) == ("fail", "injected")


def test_a_sweep_does_not_hide_wrong_data(clconform):
    keys = f"{SORT}, inject: {{sweep: for-good}}, retry: {{attempts: 1}}"
    _, result = run_case(clconform, keys, "--shrink-time", 0, faulty="kernels-never-run")
    assert (result["verdict"], result["symptom"]) == ("fail", "wrong-data")


def test_errors_that_follow_a_failed_command_are_no_violation(clconform):
    run, result = run_case(clconform, SORT, faulty="context-lost")
    assert (result["verdict"], ladder(run)) == ("pass", [(1, "new-context", "recovered")])


def test_a_refused_status_query_is_a_refusal(clconform):
    run, result = run_case(clconform, SORT, faulty="event-queries-refused")
    assert result["verdict"] == "pass"
    assert [(r["call"], r["error"]) for r in run.of_type("retry")] == [("clGetEventInfo", "CL_OUT_OF_HOST_MEMORY")]


def test_a_step_that_may_be_refused_does_not_excuse_an_earlier_one(clconform):
    second = "}},\n      {launch: {kernel: add, global: 64, args: [a], expect: [CL_SUCCESS, CL_OUT_OF_RESOURCES]"
    run, result = run_case(clconform, INCREMENT % (second, "i+2"), faulty="error-in-event:1")
    assert (result["verdict"], ladder(run)) == ("pass", [(1, "new-context", "recovered")])
    assert result["bytes_checked"] == 64 * 4


@pytest.mark.parametrize("where", ["call", "event"])
def test_a_refused_read_does_not_hide_the_wrong_data_before_it(clconform, where):
    keys = f"kind: scan, type: uint, size: 1Mi, inject: {{call: clEnqueueReadBuffer, at: {where}, after: 1, times: 99}}"
    run = clconform(
        clconform.case(f"version: 1\nsuite: s\ncases:\n  - {{name: c, {keys}}}\n"), "--shrink-time", 0, faulty="wrong-data")
    assert (run.results["s/c"]["verdict"], run.results["s/c"]["symptom"]) == ("fail", "wrong-data")


def test_a_lasting_refusal_on_a_host_thread_fails(clconform):
    keys = "kind: concurrent, threads: 2, rounds: 1, size: 1, retry: {attempts: 2}"
    _, result = run_case(clconform, keys, faulty="refuse-some-launches:1")
    assert (result["verdict"], result["symptom"]) == ("fail", "refused")


def test_nothing_is_released_after_an_illegal_call_was_accepted(clconform):
    """The call may have damaged the driver's heap, and a crash in the clean-up would hide the finding."""
    keys = INCREMENT % (", expect: CL_INVALID_WORK_GROUP_SIZE", "i")
    _, result = run_case(clconform, keys, faulty="observer")
    assert (result["verdict"], result["symptom"]) == ("fail", "wrong-code")
    assert "buffer" in clconform.leaked_objects()


def test_a_case_that_fails_an_event_is_not_swept(clconform):
    fail_event = "}},\n      {user_event: {name: u}},\n      {signal: {event: u, status: CL_INVALID_VALUE"
    _, result = run_case(clconform, f"{INCREMENT % (fail_event, 'i+1')}, inject: {{sweep: once}}")
    assert result["verdict"] == "error"
    assert "cannot be swept" in result["message"]
