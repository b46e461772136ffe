"""The exit status that follows from journals, merging, and comparing."""

import pytest

from journals import LABEL, about, device, end, listed, result, run, whole, write

pytestmark = pytest.mark.sanitized

PASS, FAIL = result("a/1"), result("a/2", "fail")
RESUME = {"type": "resume"}


def unfinished(why):
    return result("a/2", "skip", not_run=why)


STATUSES = {
    "all pass": (0, whole(PASS)),
    "a warn": (0, whole(result("a/1", "warn"))),
    "a strict warn": (1, whole(result("a/1", "warn"), strict=True)),
    "a failure": (1, whole(PASS, FAIL)),
    "a failure called expected": (1, whole(result("a/1", "fail", standing="expected"))),
    "a known failure": (0, whole(result("a/1", "fail", standing="known"))),
    "a fixed one": (1, whole(result("a/1", standing="fixed", baseline=listed(1, "Fail")))),
    "fixed in one round only": (0, whole(result("a/1", standing="fixed"), result("a/1", "fail", standing="known"), repeat=2)),
    "a stale line": (1, whole(PASS, about("stale", "a/9", file="f", line=1))),
    "an error": (3, whole(FAIL, result("a/3", "error", standing="known"))),
    "an unknown verdict": (3, whole(PASS, result("a/3", "splendid"))),
    "an unknown record": (0, whole(PASS, {"type": "novelty"})),
    "no end": (3, whole(PASS)[:-1]),
    "no device": (3, [run(), end()]),
    "a problem": (3, [run(), device(1), PASS, end(problems=["--device gpu matches none"])]),
    "started only": (3, whole(PASS, about("start", "a/2"))),
    "fewer than planned": (3, [run(), device(2), PASS, result("discovery/x"), end()]),
    "fewer rounds than planned": (3, whole(PASS, PASS, repeat=3)),
    "as many rounds as fitted": (0, whole(PASS, PASS, repeat=3, duration=1)),
    "only skips": (3, whole(result("a/1", "skip"))),
    "only skips on one device": (3, [run(), device(1), device(1, "b"), PASS, result("a/1", "skip", device="b"), end()]),
    "the time limit": (3, [run(), device(2), PASS, unfinished("time-limit"), end(stopped="time-limit")]),
    "a signal": (3, [run(), device(2), FAIL, end(stopped="signal", signal=2)]),
    "fail-fast": (1, [run(), device(3), device(3, "b"), FAIL, about("start", "a/3"), end(stopped="fail-fast")]),
    "resumed": (0, [run(), device(2), PASS, unfinished("signal"), end(stopped="signal"), RESUME, result("a/2"), end()]),
    "resumed and killed": (3, [*whole(PASS), RESUME]),
}


@pytest.mark.parametrize("name", STATUSES)
def test_exit_status(clconform, name):
    status, records = STATUSES[name]
    done = clconform("report", write(clconform.folder / "run", records), "--out", "out")
    assert done.status == status
    assert (int(done.junit.get("errors")) > 0) == (status == 3)
    assert (done.junit.get("errors") == done.junit.get("failures") == "0") == (status == 0)


def shard(number, driver_version="1.0", **fields):
    return [run(shard=number, **{"shards": 3, **fields}), device(1, driver_version=driver_version), result(f"a/{number}"), end()]


def merge(clconform, *journals):
    folders = [write(clconform.folder / f"part{n}", records) for n, records in enumerate(journals)]
    return clconform("report", *folders, "--out", "merged")


def test_shards_merge_into_a_run_that_can_be_reported_again(clconform):
    merged = merge(clconform, shard(3), shard(1), shard(2))
    assert merged.status == 0 and merged.verdicts == {"a/1": "pass", "a/2": "pass", "a/3": "pass"}
    assert merged.records[0]["type"] == "run" and len(merged.junit) == 1
    again = clconform("report", merged.out, "--out", "again")
    assert again.status == 0 and (again.out / "junit.xml").read_bytes() == (merged.out / "junit.xml").read_bytes()


def test_a_missing_shard_is_named_and_stays_missing(clconform):
    merged = merge(clconform, shard(1), shard(3))
    assert merged.status == 3 and "shard 2/3 is missing" in merged.stdout
    assert clconform("report", merged.out, "--out", "again").status == 3
    assert clconform("report", merged.out, write(clconform.folder / "late", shard(2)), "--out", "again").status == 0


@pytest.mark.parametrize(
    "other, cause",
    [
        (shard(1), "the same shard twice"),
        (shard(2, seed=2), "different seeds"),
        (shard(2, plan="p2"), "different plans"),
        (shard(2, shards=2), "number of shards"),
        (whole(PASS), "number of shards"),
        (shard(2, driver_version="2.0"), "different drivers"),
        ([run(shard=2, shards=3), device(1, name="Acme 100"), result("a/2"), end()], "or models"),
    ],
)
def test_shards_that_do_not_belong_together_are_refused(clconform, other, cause):
    merged = merge(clconform, shard(1), other)
    assert merged.status == 2 and cause in merged.stderr and not merged.out.exists()


def test_shards_may_come_from_different_cpu_models(clconform):
    parts = ([run(shard=n, shards=2), device(1, type="cpu", name=f"Model {n}"), result(f"a/{n}"), end()] for n in (1, 2))
    assert merge(clconform, *parts).status == 0


def test_whole_runs_of_two_driver_versions_stand_side_by_side(clconform):
    merged = merge(clconform, whole(PASS), [run(), device(1, driver_version="2.0 (beta)"), FAIL, end()])
    assert [suite.get("name") for suite in merged.junit] == [f"{LABEL}.a", f"{LABEL}@2.0.a"]
    assert "a/2,Fail" in (merged.out / "failures" / f"{LABEL}@2.0.csv").read_text()


def test_a_source_is_never_overwritten(clconform):
    folders = [write(clconform.folder / f"part{n}", shard(n)) for n in (1, 2, 3)]
    before = (folders[0] / "results.jsonl").read_bytes()
    assert clconform("report", *folders, "--out", folders[0]).status == 2
    assert clconform("report", folders[0], "--out", folders[0]).status == 3
    assert (folders[0] / "results.jsonl").read_bytes() == before


def diff(clconform, old, new):
    return clconform("diff", write(clconform.folder / "old", old), write(clconform.folder / "new", new))


@pytest.mark.parametrize(
    "was, now, heading, status",
    [
        ("pass", "fail", "broke", 1),
        ("pass", "skip", "broke", 1),
        ("pass", "warn", "broke", 1),
        ("fail", "crash", "broke", 1),
        ("skip", "fail", "broke", 1),
        ("crash", "pass", "fixed", 0),
        ("crash", "fail", "changed", 0),
        ("fail", "skip", "changed", 0),
        ("skip", "pass", "changed", 0),
        (None, "pass", "new", 0),
        (None, "fail", "new and failing", 1),
        ("pass", None, "vanished", 0),
    ],
)
def test_diff_sorts_each_change(clconform, was, now, heading, status):
    old, new = (whole(PASS, FAIL, *([result("a/x", verdict)] if verdict else [])) for verdict in (was, now))
    done = diff(clconform, old, new)
    assert done.status == status and f"\n{heading} (1):\n  a/x: " in done.stdout and "2 unchanged" in done.stdout


def test_diff_pairs_devices_by_what_they_are(clconform):
    def on(*devices):
        records = [[device(1, label, name=name, driver_version=version), result("a/1", verdict, device=label)]
                   for label, name, version, verdict in devices]
        return [run(), *sum(records, []), end()]

    old = on((LABEL, "Small", "1.0", "fail"), (f"{LABEL}-2", "Large", "1.0", "pass"))
    swapped = diff(clconform, old, on((LABEL, "Large", "2.0", "pass"), (f"{LABEL}-2", "Small", "2.0", "fail")))
    assert swapped.status == 0 and "2 unchanged" in swapped.stdout
    assert diff(clconform, old, on((LABEL, "Large", "2.0", "pass"))).status == 3


@pytest.mark.parametrize("why", ["time-limit", "fail-fast"])
def test_diff_does_not_hold_a_test_that_was_not_run_against_the_driver(clconform, why):
    done = diff(clconform, whole(PASS, result("a/2")), [run(), device(2), PASS, unfinished(why), end(stopped=why)])
    assert done.status == 3 and "0 broke" in done.stdout and "vanished (1)" in done.stdout


def test_diff_is_not_green_without_grounds(clconform):
    assert diff(clconform, whole(PASS), whole(PASS)[:-1]).status == 3
    assert diff(clconform, whole(PASS), whole(result("b/1"))).status == 3
    missing = clconform("diff", "old", "nowhere")
    assert missing.status == 2 and "nowhere/results.jsonl" in missing.stderr
