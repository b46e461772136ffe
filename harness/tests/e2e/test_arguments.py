"""The command line, and output that cannot be written."""

import resource

import pytest

from small_cases import small_cases, wait_for_record


def test_help_and_version(clconform):
    text = clconform("--help").stdout
    assert all(part in text for part in ("Examples:", "Exit status:", "--all-devices", "diff OLD_DIR"))
    assert "--resume" not in clconform("devices", "--help").stdout
    assert clconform("--version").stdout.startswith("clconform 1.")


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "words, cause",
    [
        ("--filtr x", "did you mean --filter?"),
        ("device", "did you mean `clconform devices`?"),
        ("scan", "give --filter 'scan'"),
        ("--filter scna", "did you mean 'scan'?"),
        ("--filter bounds/sub-bufer/*", "did you mean 'bounds/sub-buffer/*'?"),
        ("--filter nothing-like-it", "`clconform list` prints their ids"),
        ("--seed", "--seed needs a value"),
        ("--filter --strict", "--filter needs a value"),
        ("--strict=yes", "takes no value"),
        ("--jobs 0", "at least 1"),
        ("--jobs 100000", "at most 256"),
        ("--seed -1", "--seed -1"),
        ("--timeout soon", "--timeout soon"),
        ("--time-limit 0", "more than 0"),
        ("--max-memory 512", "give a unit"),
        ("--junit clconform-out/results.jsonl", "the name of another report"),
        ("report out --junit report.html", "the name of another report"),
        ("case.yaml --after nope", "--after 'nope' matches no test"),
        ("--profile huge", "quick, default and full"),
        ("--shard 0/2", "K/N"),
        ("--shard 3/2", "K/N"),
        ("--all-devices --device 0", "not both"),
        ("list --resume", "not an option of `list`"),
        ("diff one", "OLD_DIR NEW_DIR"),
        ("case.yaml --icd missing.icd", "missing.icd: No such file"),
        ("case.yaml --baseline missing.csv", "missing.csv"),
        ("case.yaml --after s/other", "s/other"),
        ("case.yaml --after @missing.txt", "missing.txt"),
        ("case.yaml --out case.yaml/out", "cannot write case.yaml/out"),
        ("case.yaml --junit case.yaml/junit.xml", "cannot write case.yaml/junit.xml"),
        ("case.yaml --junit .", "Is a directory"),
    ],
)
def test_bad_arguments_stop_the_run_before_any_driver_loads(clconform, words, cause):
    clconform.case(small_cases("a"))
    run = clconform.finish(clconform.start(*words.split(), faulty="observer"))
    assert run.status == 2
    assert cause in run.stderr
    assert not clconform.layer_loads()


def test_a_journal_that_cannot_grow_makes_the_run_incomplete(clconform):
    skipped = "{name: a, kind: alloc, size: 1..500, needs: {version: 9.9}}"
    case = clconform.case(f"version: 1\nsuite: s\ncases: [{skipped}]")
    run = clconform(case, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert run.status == 3
    assert "results.jsonl: File too large" in run.stderr
    assert not (run.out / "junit.xml").exists()


def test_a_report_on_a_full_disk_makes_the_run_incomplete(clconform):
    run = clconform(clconform.case(small_cases("a")), "--junit", "/dev/full")
    assert run.status == 3
    assert "No space left" in run.stderr


def test_two_runs_cannot_share_a_folder(clconform):
    case = clconform.case(small_cases("a"))
    first = clconform.start(case, faulty="hang")
    wait_for_record(clconform, "start", "s/a")
    second = clconform(case)
    assert second.status == 2
    assert "another run" in second.stderr
    first.terminate()
    assert clconform.finish(first).results["s/a"]["not_run"] == "signal"


def test_a_closed_terminal_does_not_cost_the_reports(clconform):
    process = clconform.start(clconform.case(small_cases("a")))
    process.stdout.close()
    process.wait()
    assert (clconform.folder / "clconform-out" / "junit.xml").exists()
