"""A gate in another repository: lists of skips and flakes, --update-baseline, and the ready jobs."""

import os
import subprocess

import pytest
import yaml

from small_cases import small_cases
from support import BINARY, ROOT

FAST = ("--jobs", 1, "--shrink-time", 0)
KNOWN = """\
# Our notes.
"s/a","Fail"

# The compiler's fault.
s/crashes;Fail;ticket 7 # since spring
s/wrong-better,Crash
s/b,Flake
s/not-run,Timeout
"""


@pytest.mark.sanitized
def test_a_skipped_test_never_starts_and_shows_its_line(clconform):
    skips = "\ufeff# Hangs the machine.\r\n# See the wiki.\r\n  (?i)SPINS-\\d+$ \r\n\r\nnothing.like.it\r\n"
    lists = ("--skips", clconform.case(skips, "skips.txt").name, "--skips", clconform.case("/cr", "more.txt").name)
    run = clconform(clconform.case(small_cases("a", "spins-12", "crashes")), *lists, *FAST)
    assert (run.status, run.verdicts) == (0, {"s/a": "pass", "s/spins-12": "skip", "s/crashes": "skip"})
    assert [start["id"] for start in run.of_type("start")] == ["s/a"]
    assert run.results["s/spins-12"]["message"] == "skipped by skips.txt:3 ((?i)SPINS-\\d+$): Hangs the machine."
    assert len(run.junit.findall(".//skipped")) == 2


def test_a_list_that_skips_everything_is_no_green(clconform):
    assert clconform(clconform.case(small_cases("a")), "--skips", clconform.case(".*", "skips.txt")).status == 3


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "text, words",
    [("a\n b(c\n", "list.txt:2:5: not a regular expression"), ("(a)\\1", "back references"), ("abcdef\0ghijkl", "list.txt:1:7")],
)
def test_a_mistake_in_a_list_is_refused_with_its_place(clconform, text, words):
    run = clconform(clconform.case(small_cases("a")), "--flakes", clconform.case(text, "list.txt"))
    assert run.status == 2 and words in run.stderr


def test_after_cannot_start_a_skipped_test(clconform):
    skips = clconform.case("spins", "skips.txt")
    run = clconform(clconform.case(small_cases("a", "spins")), "--skips", skips, "--after", "s/spins")
    assert run.status == 2 and "skips.txt:1:1: this line skips s/spins" in run.stderr


def test_skip_in_a_baseline_runs_the_test_and_says_so(clconform):
    run = clconform(clconform.case(small_cases("a")), "--baseline", clconform.case("s/a,Skip\n", "known.csv"))
    assert run.verdicts == {"s/a": "pass"} and "known.csv:1:1: warning: Skip" in run.stderr


@pytest.mark.sanitized
def test_a_flake_may_pass_but_must_not_always_fail(clconform):
    flakes = clconform.case("^s/\n", "flakes.txt")
    known = clconform.case("s/b,Fail\n", "known.csv")
    options = ("--flakes", flakes, "--baseline", known, "--update-baseline", *FAST)
    run = clconform(clconform.case(small_cases("a", "b", "c")), *options, faulty="crash-once")
    assert (run.status, run.verdicts) == (0, {"s/a": "flaky", "s/b": "pass", "s/c": "pass"})
    assert known.read_text() == "s/b,Fail\n"
    assert "s/c" not in (run.out / "failures/pocl-cpu.csv").read_text()
    assert clconform(clconform.case(small_cases("wrong")), "--flakes", flakes, *FAST).status == 1


def test_filters_and_excludes_come_from_files(clconform):
    case = clconform.case(small_cases("a", "b", "c", "d"))
    wanted = clconform.case("# These.\ns/a\r\ns/b s/c # and no more\n".encode("utf-16"), "wanted.txt")
    unwanted = clconform.case("*/b\n", "unwanted.txt")
    assert clconform("list", case, "--filter", f"@{wanted}", "--exclude", f"@{unwanted}").stdout == "s/a\ns/c\n"
    for name, words in [(clconform.case("# None.\n", "empty.txt"), "the list is empty"), ("gone", "cannot read")]:
        run = clconform("list", case, "--filter", f"@{name}")
        assert run.status == 2 and words in run.stderr


@pytest.mark.sanitized
def test_an_update_changes_only_the_lines_of_the_tests_that_ran(clconform):
    target = clconform.case(KNOWN.replace("\n", "\r\n"), "elsewhere.csv")
    target.chmod(0o640)
    (clconform.folder / "known").mkdir()
    (clconform.folder / "known/pocl-cpu@.csv").symlink_to(target)
    losing = clconform.case("s/a,Crash\n", "known/pocl-cpu.csv")
    case = clconform.case(small_cases("a", "b", "crashes", "wrong-better", "wrong-new"))

    run = clconform(case, "--baseline", "known", "--update-baseline", *FAST)

    assert run.status == 1 and "pocl-cpu@.csv: 1 line added, 2 changed, 1 removed" in run.stdout
    kept = KNOWN.replace('"s/a","Fail"\n', "").replace(";Fail;", ";Crash;").replace("better,Crash", "better,Fail")
    added = f"\n# {run.results['s/wrong-new']['message']}\ns/wrong-new,Fail\n"
    assert target.read_bytes().decode() == (kept + added).replace("\n", "\r\n")
    assert target.stat().st_mode & 0o777 == 0o640 and losing.read_text() == "s/a,Crash\n"
    assert clconform(case, "--baseline", "known", "--out", "again", *FAST).status == 0

    later = clconform.case(KNOWN, "later.csv")
    assert clconform("report", run.out, "--baseline", later, "--update-baseline").status == 1
    assert later.read_text() == kept + added


def test_an_update_gives_each_device_a_file_in_an_empty_folder(clconform):
    (clconform.folder / "known").mkdir()
    options = (clconform.case(small_cases("a", "wrong")), "--all-devices", "--baseline", "known", *FAST)
    env = {"POCL_DEVICES": "pthread basic"}
    assert clconform(*options, "--update-baseline", env=env).status == 1
    assert sorted(path.name for path in (clconform.folder / "known").iterdir()) == ["pocl-cpu-2.csv", "pocl-cpu.csv"]
    assert clconform(*options, env=env).status == 0


@pytest.mark.parametrize("words", [("--update-baseline",), ("report", ".", "--baseline", "known.csv")])
def test_an_update_needs_both_options(clconform, words):
    run = clconform(*words)
    assert run.status == 2 and "--update-baseline" in run.stderr


def test_the_action_runs_in_another_repository_and_shows_the_findings(clconform):
    """The binary is in the cache already, as in every job but the first."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    clconform.case(small_cases("a", "wrong"), "my cases.yaml")
    inputs = {name: keys["default"] for name, keys in action["inputs"].items()}
    inputs.update(arguments="'my cases.yaml' --shrink-time 0", baseline=str(clconform.case("s/a,Fail", "$(x)|<b>.csv")))
    files = {name: clconform.folder / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    env = clconform.environment(env={"GITHUB_ACTION_PATH": str(ROOT), **{name: str(p) for name, p in files.items()}})
    statuses = []
    for step in action["runs"]["steps"]:
        if "restore" in step.get("uses", ""):
            cached = clconform.folder / step["with"]["path"] / files["GITHUB_OUTPUT"].read_text().strip()[len("key=") :]
            cached.mkdir(parents=True)
            (cached / "clconform").symlink_to(BINARY)
        elif "run" in step:
            given = {name: inputs[value.split(".")[1].split()[0]] for name, value in step.get("env", {}).items()}
            command = ["bash", "-eo", "pipefail", "-c", step["run"]]
            statuses.append(subprocess.run(command, cwd=clconform.folder, env={**env, **given}, check=False).returncode)
    assert statuses == [0, 0, 1]
    summary = files["GITHUB_STEP_SUMMARY"].read_text()
    assert "## clconform: FAILED" in summary and "| pocl-cpu | s/wrong | 1 |" in summary
    assert "| fixed | pocl-cpu | s/a |" in summary and r"\$(x)\|\<b\>\.csv" in summary


def test_the_ctest_example(clconform):
    env = clconform.environment(env={"PATH": f"{BINARY.parent}:{os.environ['PATH']}"})
    subprocess.run(["cmake", "-S", ROOT / "docs/examples/ctest", "-B", clconform.folder], env=env, check=True)
    subprocess.run(["ctest", "--output-on-failure"], cwd=clconform.folder, env=env, check=True)
    assert "## clconform: OK" in (clconform.folder / "clconform-out/summary.md").read_text()
