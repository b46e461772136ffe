"""Generated kernels are valid as Oclgrind sees them, and a miscompile comes down to a small case."""

from support import OCLGRIND

HEAD = "version: 1\nsuite: s\ncases:\n"


def under_oclgrind(clconform, keys, *checks, faulty=None, shrink_time=0):
    """Oclgrind cannot interpret all that its optimiser makes, and is wrong about a fourth dimension."""
    log = clconform.folder / "oclgrind.log"
    env = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNIFORM_WRITES", "CHECK_API", *checks)}
    env.update(OCLGRIND_LOG=str(log), OCLGRIND_BUILD_OPTIONS="-cl-opt-disable")
    path = clconform.case(HEAD + f"  - {{name: a, kind: random-kernel, {keys}}}\n")
    run = clconform(path, "--icd", OCLGRIND, "--jobs", 1, "--shrink-time", shrink_time, env=env, faulty=faulty)
    return run, log.read_text()


def test_a_sample_has_no_race_and_uses_no_unset_value(clconform):
    """Oclgrind's tracking of unset values crashes on some swizzles."""
    keys = "seed: 1..50, without: [any-dimension, vectors, vload]"
    run, log = under_oclgrind(clconform, keys, "UNINITIALIZED")

    assert log == ""
    assert list(run.verdicts.values()) == ["pass"] * 50


def test_a_sample_with_vectors_and_doubles_has_no_race(clconform):
    run, log = under_oclgrind(clconform, "seed: 1..25, with: [vectors, double], without: any-dimension")

    assert log == ""
    assert list(run.verdicts.values()) == ["pass"] * 25


def test_the_same_check_finds_the_race_when_the_barriers_are_gone(clconform):
    keys = "seed: 1..4, with: [barriers, local-memory], without: any-dimension"
    _, log = under_oclgrind(clconform, keys, faulty="barrier-ignored")

    assert "data race at local memory" in log


def test_a_miscompile_is_one_finding_with_a_small_kernel_a_case_and_a_reproducer(clconform):
    defect = "rotate-is-shift"
    keys = "seed: 11..31, with: built-ins, without: [any-dimension, vectors]"
    run, _ = under_oclgrind(clconform, keys, faulty=defect, shrink_time="2m")

    assert list(run.verdicts.values()).count("fail") >= 2
    (finding,) = run.of_type("finding")
    assert finding["signature"].endswith("in random-kernel: rotate")
    assert "rotate(" in finding["program"]
    assert finding["program"].count(";") <= 6
    (reproducer,) = run.reproducers
    assert clconform.reproduce(reproducer, faulty=defect).returncode == 1
    assert clconform.reproduce(reproducer).returncode == 0
    case = clconform.case(finding["case_file"], "reduced.yaml")
    assert list(clconform(case, "--shrink-time", 0, faulty=defect).verdicts.values()) == ["fail"]
    assert list(clconform(case).verdicts.values()) == ["pass"]


def test_mistakes_in_a_case_are_not_blamed_on_the_driver(clconform):
    both = "  - {name: a, kind: random-kernel, seed: 1, with: loops, without: loops}\n"
    run = clconform("check", clconform.case(HEAD + both))
    assert run.status == 2
    assert "'loops' is under both `with` and `without`" in run.output

    run = clconform(clconform.case(HEAD + "  - {name: a, kind: random-kernel, seed: 1, edits: d99999}\n"))
    assert run.verdicts == {"s/a": "error"}
    assert "an edit that is malformed" in run.results["s/a"]["message"]
