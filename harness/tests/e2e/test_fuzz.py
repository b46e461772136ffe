"""`clconform fuzz`. Each program costs a cold build, so these tests run few."""

import json
import shlex
import subprocess

import pytest

from support import BINARY

# Without barriers and queries of dimensions, every release of PoCL compiles these correctly.
TINY = """\
version: 1
suite: {suite}
cases:
  - {{name: tiny, kind: random-kernel, seed: 1, size: 2, without: [barriers, any-dimension]{more}}}
  - {{name: other, kind: alloc, size: 1}}
"""


def tiny(clconform, suite="mine", more=""):
    return clconform.case(TINY.format(suite=suite, more=more), f"{suite}.yaml")


def ids(run):
    return [result["id"] for result in run.of_type("result")]


def test_each_round_has_new_programs_and_a_seed_repeats_them(clconform):
    files = tiny(clconform, "one"), tiny(clconform, "two")

    first = clconform("fuzz", *files, "--repeat", 2, "--seed", 5, "--jobs", 1)

    assert first.status == 0
    assert len(set(ids(first))) == 4
    assert {test_id.split("/seed=")[0] for test_id in ids(first)} == {"one/tiny", "two/tiny"}
    assert "4 programs in " in first.stdout
    assert [case.get("name").split("/")[-1] for case in first.junit.iter("testcase")] == ["seed=passed"] * 2
    first_ids = ids(first)

    again = clconform("fuzz", *files, "--repeat", 1, "--seed", 5, "--jobs", 2, "--out", "again")
    assert set(ids(again)) < set(first_ids)
    fresh = clconform("fuzz", files[0], "--repeat", 1, "--out", "fresh")
    assert not set(ids(fresh)) & set(first_ids)


def test_a_defect_is_one_finding_whose_rerun_line_works(clconform):
    run = clconform("fuzz", tiny(clconform), "--repeat", 2, "--seed", 5, "--jobs", 1, faulty="kernels-never-run")

    assert run.status == 1
    assert set(run.verdicts.values()) == {"fail"}
    (finding,) = run.of_type("finding")
    assert "kernel void" in finding["program"]
    for faulty, status in (("kernels-never-run", 1), (None, 0)):
        words = shlex.split(finding["rerun"])
        command = [*words[words.index(str(BINARY)) :], "--shrink-time", "0"]
        done = subprocess.run(command, env=clconform.environment(faulty), cwd=clconform.folder, check=False)
        assert done.returncode == status


def test_reports_keep_few_programs_of_one_cause(clconform):
    run = clconform("fuzz", tiny(clconform), "--repeat", 1, "--shrink-time", 0, faulty="kernels-never-run")
    lines = []
    for record in run.records:
        copies = range(500) if record["type"] == "result" else []
        lines += [{**record, "id": f"mine/tiny/seed={seed}"} for seed in copies] + [record]
    (run.out / "results.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))

    report = clconform("report", run.out, "--out", "again")

    assert report.status == 1
    assert len(report.junit.findall(".//testcase")) == 10
    assert "501 programs" in report.stdout
    assert "1 finding" in report.stdout


def test_it_ends_on_time_and_resumes_with_other_programs(clconform, tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    arguments = ("fuzz", tiny(clconform), "--duration", "1ms", "--seed", 5, "--jobs", 1)

    assert clconform(*arguments, env={"POCL_CACHE_DIR": str(cache)}).status == 0
    resumed = clconform(*arguments, "--resume", env={"POCL_CACHE_DIR": str(cache)})

    assert resumed.status == 0
    assert len(set(ids(resumed))) == 2
    assert not list(cache.rglob("*.bc"))


def test_a_device_that_can_run_no_program_is_no_pass(clconform):
    run = clconform("fuzz", tiny(clconform, more=", needs: {extensions: [cl_no_such_thing]}"))

    assert run.status == 3
    assert "nothing was checked" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--filter", "scan"], "needs generated tests"),
        (["--set", "seed=4"], "chooses the key `seed` itself"),
        (["--in-process"], "--in-process is not an option of `fuzz`"),
        (["--baseline", "known.csv", "--update-baseline"], "--update-baseline is not an option of `fuzz`"),
    ],
)
def test_what_cannot_be_fuzzed_is_refused(clconform, arguments, cause):
    run = clconform("fuzz", *arguments)

    assert run.status == 2
    assert cause in run.stderr


def test_help_offers_only_the_options_that_fuzz_takes(clconform):
    offered = clconform("fuzz", "--help").stdout

    assert "--duration" in offered
    assert "--in-process" not in offered
    assert "--update-baseline" not in offered
