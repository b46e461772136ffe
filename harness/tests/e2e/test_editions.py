"""A gate whose baseline is older than some of the built-in tests."""

import subprocess

import pytest

OLD = "alloc/zero/flags=CL_MEM_READ_WRITE"
NEW = "bounds/fill-pattern/variant=odd-offset-and-count"
HEADING = "Newer than the baseline: 1 failing test on pocl-cpu"
BASELINE = "my known.csv"


def gate(clconform, *more, faulty="misaligned-fill-accepted"):
    tests = ["--filter", OLD, "--filter", "bounds/fill-pattern/variant=odd-offset*"]
    return clconform(*tests, "--baseline", BASELINE, "--shrink-time", 0, *more, faulty=faulty)


@pytest.mark.sanitized
def test_a_newer_failure_has_its_own_heading_and_a_command_that_accepts_it_alone(clconform):
    both = "misaligned-fill-accepted,size-zero-accepted"
    clconform.case("alloc/small/size=1,Fail # and no line end", BASELINE)

    run = gate(clconform, faulty=both)

    before, after = run.stdout.split("findings, worst first")[0].split(HEADING)
    assert f"({OLD})\n" in run.stdout and f"({NEW}), newer than the baseline\n" in run.stdout
    assert run.status == 1
    assert f"has no line {OLD}," in before and f"has no line {NEW}," not in before
    assert f"has no line {NEW}," in after and OLD not in after
    assert "is newer than" in "".join(run.junit.find(f".//testcase[@name='{NEW}']").itertext())
    assert HEADING in clconform("report", run.out).stdout

    command = after.split("no others: ")[1].splitlines()[0]
    subprocess.run(["sh", "-c", command], cwd=clconform.folder, check=True)
    run = gate(clconform, faulty=both)

    assert (run.results[OLD]["standing"], run.results[NEW]["standing"]) == ("new", "known")
    assert run.of_type("device")[0]["baseline_edition"] == 2
    assert not (run.out / "newer-failures/pocl-cpu.csv").exists()


@pytest.mark.parametrize("text", ["", f"# clconform edition 2\n{NEW},Fail\n"])
def test_edition_1_is_green_with_a_baseline_of_either_edition(clconform, text):
    clconform.case(text, BASELINE)

    run = gate(clconform, "--edition", 1)

    assert (run.status, NEW in run.verdicts) == (0, False)
    assert "\n# clconform edition 1\n" in (run.out / "failures/pocl-cpu.csv").read_text()


def test_a_failure_is_not_newer_than_a_baseline_that_knows_its_edition(clconform):
    sound = clconform("--filter", NEW)
    clconform.case((sound.out / "failures/pocl-cpu.csv").read_text().replace("\n", ",,\r\n"), BASELINE)

    run = gate(clconform)

    assert (run.status, run.results[NEW]["standing"]) == (1, "new")
    assert "newer than" not in run.stdout.lower()


def test_no_command_appends_to_a_baseline_in_utf_16(clconform):
    clconform.case("# Nothing is known.\n".encode("utf-16"), BASELINE)

    run = gate(clconform)

    assert HEADING in run.stdout and ">>" not in run.stdout
    assert "add the lines of clconform-out/newer-failures/pocl-cpu.csv" in run.stdout


def test_a_corrected_test_is_not_fixed_under_edition_1(clconform):
    corrected, other = "bounds/sub-buffer/variant=empty", "bounds/sub-buffer/variant=nested"
    clconform.case(f"{corrected},Fail\n{other},Fail\n", BASELINE)
    arguments = ["--filter", corrected, "--filter", other, "--baseline", BASELINE]

    for edition, standing in ((1, "expected"), (2, "fixed")):
        results = clconform(*arguments, "--edition", edition).results
        assert (results[corrected]["standing"], results[other]["standing"]) == (standing, "fixed")


@pytest.mark.parametrize("command", ["list", "run"])
def test_an_exclude_that_matches_nothing_gets_one_warning(clconform, command):
    run = clconform(command, "--filter", OLD, "--exclude", "bonds", "--exclude", "scan")

    assert (run.status, run.stderr.count("warning")) == (0, 1)
    assert "--exclude 'bonds' matches no test" in run.stderr
