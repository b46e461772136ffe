"""Nothing that the user made, or that a run needs as input, is lost or changed."""

import os
import shutil
import signal
import subprocess

import pytest

from journals import LABEL, about, device, end, listed, result, run, whole, write
from small_cases import small_cases, wait_for_record, wait_until
from support import BINARY

QUICK = ("--shrink-time", 0, "--jobs", 1)
FAILING = whole(result("a/b", "fail", signature="s"), about("finding", "a/b", signature="s", reproducer="int x;\n"))


def snapshot(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def earlier_run(clconform):
    out = write(clconform.folder / "clconform-out", FAILING)
    assert clconform("report", out).status == 1
    return out


def test_a_run_with_no_device_leaves_the_earlier_run(clconform):
    before = snapshot(earlier_run(clconform))
    done = clconform(clconform.case(small_cases("a")), "--device", "gpuu")
    assert done.status == 3 and "gpuu" in done.stderr and "The reports in clconform-out are old" in done.stderr
    assert snapshot(done.out) == before


def test_a_signal_during_discovery_leaves_the_earlier_run(clconform):
    before = snapshot(earlier_run(clconform))
    process = clconform.start(clconform.case(small_cases("a")), faulty="hang-on-load")
    wait_until(clconform.layer_loads)
    process.send_signal(signal.SIGTERM)
    done = clconform.finish(process)
    assert done.status == 128 + signal.SIGTERM and "are old" in done.stderr
    assert snapshot(done.out) == before


def test_a_pasted_rerun_line_works_for_any_path_and_leaves_the_run_that_printed_it(clconform):
    odd = os.fsdecode(b"caf\xe9 %s\n'\xe2\x80\xae")
    variables = {"POCL_NOTE": odd}
    first = clconform(clconform.case(small_cases("wrong"), f"{odd}/case.yaml"), *QUICK, env=variables)
    stdout, earlier = first.stdout, first.out
    for folder in ("clconform-rerun", "clconform-rerun-2"):
        before = snapshot(earlier)
        line = stdout.partition("rerun: ")[2].splitlines()[0]
        again = subprocess.run(
            ["sh", "-c", f"{line} --shrink-time 0"], cwd=clconform.folder, env=clconform.environment(), capture_output=True, text=True
        )
        assert again.returncode == 1 and snapshot(earlier) == before
        stdout, earlier = again.stdout, clconform.folder / folder
        assert '"POCL_NOTE":"caf\\\\xe9' in (earlier / "results.jsonl").read_text() and "caf\\351" in line


@pytest.mark.sanitized
@pytest.mark.parametrize("victim", ["a.yaml", "known.csv", "known.xml", "link.xml", "kernel.xml"])
def test_junit_does_not_replace_a_case_a_kernel_or_a_baseline(clconform, victim):
    clconform.case(small_cases("wrong"), "a.yaml")
    clconform.case("kernel void k() {}", "kernel.xml")
    clconform.case("{version: 1, suite: t, cases: [{name: b, kind: steps, file: kernel.xml, steps: [build: {expect: CL_SUCCESS}]}]}", "b.yaml")
    for name in ("known.csv", "known.xml"):
        clconform.case("s/x,Fail\n", name)
    (clconform.folder / "link.xml").symlink_to("a.yaml")
    before = snapshot(clconform.folder)
    done = clconform("--junit", victim, "b.yaml", "--baseline", "known.xml")
    assert done.status == 2 and f"cannot write {victim}" in done.stderr
    assert snapshot(clconform.folder) == before


@pytest.mark.sanitized
def test_edited_and_foreign_files_are_moved_aside(clconform):
    out = earlier_run(clconform)
    ours = snapshot(out)
    names = [f"repro/{LABEL}-a_b.c", f"failures/{LABEL}.csv", "report.html", "junit.xml"]
    for text, suffix in (("mine", ".bak"), ("mine again", ".2.bak")):
        for name in names:
            (out / name).write_text(text)
        done = clconform("report", out)
        for name in names:
            assert (out / name).read_bytes() == ours[name] and (out / (name + suffix)).read_text() == text
            assert f"{name}{suffix}: it was edited" in done.stderr
    assert clconform("report", out).stderr == ""


def test_a_run_moves_aside_what_is_not_ours_and_writes_through_no_link(clconform):
    for name in ("results.jsonl", "report.html", "../other.xml"):
        clconform.case("mine", f"clconform-out/{name}")
    notes = clconform.case("notes", "notes.txt")
    (clconform.folder / "clconform-out/failures").mkdir()
    (clconform.folder / "clconform-out/failures/pocl-cpu.csv").symlink_to(notes)
    done = clconform(clconform.case(small_cases("a")), "--junit", "other.xml")
    assert done.status == 0 and notes.read_text() == "notes"
    assert [(done.out / f"{name}.bak").read_text() for name in ("results.jsonl", "report.html", "../other.xml")] == ["mine"] * 3
    assert "moved" not in clconform("case.yaml", "--junit", "other.xml").stderr


def test_an_explicit_junit_in_the_folder_is_not_swept_away(clconform):
    out = earlier_run(clconform)
    assert clconform("report", out, "--junit", "clconform-out/junit.xml").junit.get("failures") == "1"


def test_report_does_not_write_into_a_running_run(clconform):
    source = write(clconform.folder / "other", whole(result("a/1")))
    process = clconform.start(clconform.case(small_cases("a")), faulty="hang")
    wait_for_record(clconform, "start", "s/a")
    refused = clconform("report", source, "--out", "clconform-out")
    process.send_signal(signal.SIGTERM)
    assert refused.status == 2 and "another run" in refused.stderr
    assert list(clconform.finish(process).verdicts) == ["s/a"]


def test_a_baseline_is_kept_through_a_link_and_by_a_later_report(clconform):
    case = clconform.case(small_cases("wrong"))
    out = clconform.folder / "K"
    assert clconform(clconform.case(small_cases("a"), "good.yaml"), "--out", out).status == 0
    baseline = out / "failures/pocl-cpu.csv"
    before = baseline.read_text()
    (clconform.folder / "known").mkdir()
    (clconform.folder / "known/pocl-cpu.csv").symlink_to(baseline)
    for given in ("known", "K/failures"):
        assert clconform(case, "--out", "K", "--baseline", given, *QUICK).status == 1
        assert subprocess.run([BINARY, "report", "."], cwd=out, capture_output=True).returncode == 1
        assert baseline.read_text() == before
    moved = shutil.move(out, clconform.folder / "moved")
    assert clconform("report", moved).status == 1 and (moved / "failures/pocl-cpu.csv").read_text() == before


def test_an_input_that_an_earlier_run_wrote_is_not_removed(clconform):
    text = small_cases("a")
    records = whole(result("a/b", "fail", signature="s"), about("finding", "a/b", signature="s", reproducer="x", files=["b.yaml"]))
    clconform.case(text, "source/repro/b.yaml")
    out = clconform("report", write(clconform.folder / "source", records), "--out", "clconform-out").out
    assert clconform(out / "repro/b.yaml").status == clconform("report", out).status == 0
    assert snapshot(out / "repro") == {"b.yaml": text.encode()}


@pytest.mark.sanitized
def test_the_files_of_a_finding_follow_its_reproducer(clconform):
    names = ["data.bin", "gone.bin", "../secret", "link.bin"]
    source = write(clconform.folder / "source", whole(FAILING[2], {**FAILING[3], "files": names}))
    clconform.case(b"\0\xff", "source/repro/data.bin")
    (source / "repro/link.bin").symlink_to(clconform.case("secret", "source/secret"))
    merged = clconform("report", source, "--out", "merged")
    assert merged.status == clconform("report", merged.out).status == 1
    assert {name: data for name, data in snapshot(merged.out / "repro").items() if LABEL not in name} == {"data.bin": b"\0\xff"}
    assert "merged/repro/data.bin" in merged.stdout and not (merged.out / "secret").exists()
    assert clconform("report", write(source, whole(result("a/b"))), "--out", "merged").status == 0
    assert snapshot(merged.out / "repro") == {}


@pytest.mark.parametrize("command", ["diff r r", "report r", "list", "check", "schema", "reference", "--help", "--version", "devices", "case.yaml"])
def test_output_that_is_lost_is_no_success(clconform, command):
    write(clconform.folder / "r", whole(result("a/1")))
    clconform.case(small_cases("a"))
    with open("/dev/full", "w") as full:
        done = clconform(*command.split(), stdout=full)
    assert done.status == 3 and done.stderr.count("cannot write the output") == 1


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "records",
    [
        [run(), device(2), result("a/1"), result("a/1"), end()],
        [run(repeat=2), device(1), result("a/1", round=1), result("a/1", round=1), end()],
        [run(duration=9), device(2), result("a/1", round=1), result("a/1", round=2), end()],
        [run(duration=9), device(1), result("a/1", round=1), result("a/1", round=1), result("a/1", round=3), end()],
        [record for n in (1, 2) for record in (run(shard=n, shards=2), device(1), result("a/1"), end())],
    ],
)
def test_a_doubled_result_does_not_stand_in_for_a_missing_one(clconform, records):
    assert clconform("report", write(clconform.folder / "run", records)).status == 3


@pytest.mark.parametrize(
    "was, verdict, status",
    [("Crash", "fail", "Fail"), ("Timeout", "fail", "Fail"), ("Fail", "warn", "Warn"), ("Crash", "flaky", "Crash"), ("Flake", "warn", "Flake")],
)
def test_failures_lists_an_improved_test_as_it_is(clconform, was, verdict, status):
    out = write(clconform.folder / "run", whole(result("a/1", verdict, standing="known", baseline=listed(1, was))))
    assert clconform("report", out).status == 0
    assert (out / f"failures/{LABEL}.csv").read_text().endswith(f"# an old defect\na/1,{status}\n")


@pytest.mark.sanitized
def test_baselines_are_merged(clconform):
    case = clconform.case(small_cases("wrong-1", "wrong-2"))
    clconform.case("s/wrong-1,Fail\n", "one.csv")
    clconform.case("s/wrong-1,Fail\ns/wrong-2,Fail\n", "both/pocl-cpu.csv")
    done = clconform(case, "--baseline", "one.csv", "--baseline", "both", *QUICK)
    assert done.status == 0
    assert [(line["baseline"]["file"], line["baseline"]["line"]) for _, line in sorted(done.results.items())] == [
        ("one.csv", 1),
        ("both/pocl-cpu.csv", 2),
    ]
    clash = clconform(case, "--baseline", "one.csv", "--baseline", clconform.case("s/wrong-1,Crash\n", "two.csv"))
    assert clash.status == 2 and "two.csv:1:" in clash.stderr and "on line 1 of one.csv" in clash.stderr


def test_a_name_cannot_forge_a_line_or_turn_one_around(clconform):
    name = "Acme\nforged \u202eline"
    folder = write(clconform.folder / "run", [run(), device(1, name, name=name), result(f"a/{name}", "fail", device=name), end()])
    for done in (clconform("diff", folder, folder), clconform("report", folder)):
        assert "\nforged" not in done.stdout and "\u202e" not in done.stdout and "Acme\\x0aforged \\xe2\\x80\\xae" in done.stdout
    assert "\u202e" not in (folder / "junit.xml").read_text()
    shown = clconform("devices", faulty="hostile-text").stdout
    assert "\nsecond line" not in shown and "\\x0asecond line" in shown


def test_diff_pairs_thousands_of_devices(clconform):
    labels = [f"gpu-{n}" for n in range(3000)]
    records = [record for label in labels for record in (device(1, label), result("a/1", device=label))]
    folder = write(clconform.folder / "run", [run(), *records, end()])
    done = clconform("diff", folder, folder)
    assert done.status == 0 and "3000 unchanged" in done.stdout and "+++ gpu-7, " in done.stdout.partition("--- gpu-7, ")[2][:80]


def test_a_generated_kernel_is_shown_and_its_case_is_written(clconform):
    finding = about("finding", "a/b", signature="s", program="kernel void k() {\n}\n", case_file="version: 1\n")
    noted = result("a/c", "pass", "checks were skipped")
    done = clconform("report", write(clconform.folder / "run", whole(FAILING[2], finding, noted)), "--out", "out")
    assert "        kernel void k() {\n" in done.stdout and f"case: out/repro/{LABEL}-a_b.yaml" in done.stdout
    assert (done.out / f"repro/{LABEL}-a_b.yaml").read_text() == "version: 1\n" and not done.reproducers
    assert f"Passed with a note on {LABEL}:\n    1 test:  checks were skipped" in done.stdout
