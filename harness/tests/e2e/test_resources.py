"""What the exhaustion and stress tests put on record. The catch list has their verdicts under each defect."""

import pytest

from support import BINARY

SANITIZED = b"__asan_init" in BINARY.read_bytes()


def case(clconform, keys):
    return clconform.case(f"version: 1\nsuite: s\ncases:\n  - {{name: c, {keys}}}\n")


def measured(run, name):
    return next(record for record in run.of_type("measurement") if record["name"] == name)


@pytest.mark.parametrize(("mode", "work"), [("memory-cap:64", "scan"), ("lazy-memory-cap:64", "sort")])
@pytest.mark.sanitized
def test_work_on_a_full_device_succeeds_by_a_real_retry(clconform, mode, work):
    run = clconform("--filter", f"exhaustion/under-pressure/check={work}", faulty=mode)

    assert list(run.verdicts.values()) == ["pass"]
    retries = [(retry["remedy"], retry["outcome"], retry["injected"]) for retry in run.of_type("retry")]
    assert retries == [("drain", "refused", False), ("release", "recovered", False)]
    limit = measured(run, "memory before a refusal")
    assert 60 << 20 <= limit["achieved"] <= limit["advertised"] == 64 << 20


def test_a_driver_that_never_refuses_gets_no_pass_for_it(clconform):
    filters = ("--filter", "exhaustion/refusal/first_use=write", "--filter", "exhaustion/recovery")

    # The default budget follows what the machine has free, which may not be enough to exhaust the device.
    run = clconform(*filters, "--max-memory", "4GiB")

    assert list(run.verdicts.values()) == ["skip", "skip"]
    assert all("never refuses" in result["message"] for result in run.results.values())


@pytest.mark.sanitized
def test_a_capped_worker_meets_a_real_refusal(clconform):
    capped = "exhaustion/capped-recovery/flags=CL_MEM_ALLOC_HOST_PTR/first_use=map"

    result = clconform("--filter", capped).results[capped]

    if SANITIZED:
        assert (result["verdict"], "AddressSanitizer" in result["message"]) == ("skip", True)
    else:
        assert result["verdict"] == "pass"
        assert "clCreateBuffer returned CL_OUT_OF_HOST_MEMORY" in result["details"][0]


@pytest.mark.sanitized
def test_held_temporaries_are_released_when_the_device_refuses(clconform):
    run = clconform(case(clconform, "kind: churn, release: held, rounds: 40"), faulty="lazy-memory-cap:64")

    assert run.verdicts == {"s/c": "pass"}
    assert measured(run, "releases forced by a refusal")["value"] == 2


@pytest.mark.sanitized
def test_a_small_leak_is_reported_in_bytes_per_round(clconform):
    run = clconform(case(clconform, "kind: leak, per: write, rounds: 512"), faulty="leak-per-write:56")

    assert run.verdicts == {"s/c": "fail"}
    assert 56 <= measured(run, "heap memory per round")["value"] <= 80
    curve = measured(run, "heap memory")
    assert curve["values"] == sorted(curve["values"])
    assert curve["rounds"][-1] == 7 * 512


def test_one_refused_launch_in_a_hundred_is_retried_and_on_record(clconform):
    run = clconform(case(clconform, "kind: leak, per: launch, rounds: 800"), faulty="refuse-some-launches")

    assert run.verdicts == {"s/c": "pass"}
    assert run.results["s/c"]["retries"]["real"] >= 10
    assert {retry["outcome"] for retry in run.of_type("retry")} == {"recovered"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("kind: exhaust, check: refusal, flags: CL_MEM_ALLOC_HOST_PTR", "plain buffers only"),
        ("kind: exhaust, check: refusal, limit: address-space, flags: CL_MEM_HOST_NO_ACCESS", "forbids"),
        ("kind: concurrent, devices: 2", "one queue cannot use several devices"),
    ],
)
def test_a_case_that_cannot_do_what_it_says_is_refused(clconform, keys, cause):
    run = clconform("check", case(clconform, keys))

    assert run.status == 2
    assert "case.yaml:4:" in run.output
    assert cause in run.output
