"""Generated call sequences: what a failure comes out as. harness/tests/catches/sequences.csv lists the defects."""

import shlex
import subprocess

from support import BINARY

DEFECT = "unmap-elsewhere-loses-stores"
FILE = """\
version: 1
suite: mine
cases:
  - {name: maps, kind: random-calls, seed: 1..12, with: [queues, maps], without: [kernels, sub-buffer-boxes]}
"""


def test_failures_are_reduced_to_a_finding_whose_case_and_rerun_line_fail_too(clconform):
    run = clconform(clconform.case(FILE), "--jobs", 1, faulty=DEFECT)

    assert set(run.verdicts.values()) == {"pass", "fail"}
    finding = run.of_type("finding")[0]
    assert len({finding["signature"] for finding in run.of_type("finding")}) < list(run.verdicts.values()).count("fail")
    assert "clEnqueueUnmapMemObject" in finding["program"]
    assert finding["program"].count("clEnqueue") <= 6
    case = min((run.out / "repro").glob("*.yaml"))
    words = shlex.split(finding["rerun"])
    rerun = [*words[words.index(str(BINARY)) :], "--shrink-time", "0"]
    for faulty, status in ((DEFECT, 1), (None, 0)):
        assert clconform(case, "--shrink-time", 0, "--out", "case", faulty=faulty).status == status
        done = subprocess.run(rerun, env=clconform.environment(faulty), cwd=clconform.folder, check=False)
        assert done.returncode == status


def test_fuzz_gives_sequences_new_seeds_and_none_has_a_race(clconform):
    run = clconform("fuzz", clconform.case(FILE), "--repeat", 3, "--seed", 5, "--jobs", 1, faulty="uneven-delays")

    assert run.status == 0
    assert len(run.verdicts) == 36
    assert set(run.verdicts.values()) == {"pass"}


def test_refused_calls_are_retried(clconform):
    run = clconform("--filter", "random-calls/retried/variant=late/seed=8006")

    assert set(run.verdicts.values()) == {"pass"}
    assert [retry["outcome"] for retry in run.of_type("retry")] == ["recovered"]
