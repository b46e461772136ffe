"""What version 1.0.0 offered and wrote keeps working. ../release/README.md describes its files."""

import json
import lzma
import os
import shutil

import pytest
import release

from release import RELEASE
from support import ROOT

INTERFACE = json.loads(lzma.decompress((RELEASE / "interface.json.xz").read_bytes()))
REPORTS = json.loads((RELEASE / "reports.json").read_text())
DATA = json.loads((RELEASE / "data.json").read_text())


@pytest.fixture
def clconform(clconform):
    shutil.copytree(RELEASE, clconform.folder, dirs_exist_ok=True)
    return clconform


def whole_records(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_bytes().split(b"\n")[:-1]]


def test_every_command_keeps_its_options(clconform):
    for command, options in INTERFACE["options"].items():
        assert set(options) <= set(release.options(clconform, command)), command


def test_every_case_key_keeps_its_values_its_default_and_its_place_in_ids(clconform):
    released, keys = INTERFACE["keys"], release.case_keys(clconform)
    assert sorted(set(released) - set(keys)) == []
    for name, key in released.items():
        assert set(key["values"]) <= set(keys[name]["values"]), name
        assert keys[name]["axis"] or not key["axis"], name
        assert keys[name]["default"] == key["default"] or key["default"] in ("required", ""), name
        assert keys[name]["default"] != "required" or key["default"] == "required", name
    for table in {name.split(":")[0] for name in released}:
        axes = [name for name, key in released.items() if key["axis"] and name.startswith(f"{table}:")]
        assert [name for name in keys if name in axes] == axes


@pytest.mark.parametrize("name", release.selections())
def test_edition_1_has_the_released_ids_in_their_order_and_no_others(clconform, name):
    ids = clconform("list", *release.selections()[name], "--edition", 1).stdout.split()
    assert sorted(set(ids) - set(INTERFACE["ids"][name])) == [], "a new built-in test needs `edition`"
    assert sorted(set(INTERFACE["ids"][name]) - set(ids)) == []
    assert ids == INTERFACE["ids"][name]


@pytest.mark.parametrize("profile", release.PROFILES)
def test_the_newest_edition_has_the_released_ids_too(clconform, profile):
    assert sorted(set(INTERFACE["ids"][profile]) - set(clconform("list", "--profile", profile).stdout.split())) == []


@pytest.mark.parametrize("edition", ["0", "99", "new"])
def test_an_unknown_edition_is_refused(clconform, edition):
    run = clconform("list", "--edition", edition)
    assert (run.status, run.stdout) == (2, "")
    assert f"--edition {edition}: " in run.stderr


@pytest.mark.parametrize("seed", DATA["sizes"])
def test_an_id_names_the_same_random_size(clconform, seed):
    sizes = release.random_sizes(clconform, seed, "--edition", "1")
    assert sizes == dict(zip(sorted(sizes), map(int, DATA["sizes"][seed].split()), strict=True))


def test_an_id_names_the_same_data(clconform):
    seen = set(release.data_samples(clconform, DATA["samples"]))
    assert [test_id for test_id, samples in DATA["samples"].items() if not samples or set(samples) - seen] == []


@pytest.mark.sanitized
@pytest.mark.parametrize("name", release.REPORTS)
def test_report_reads_a_released_journal_whole(clconform, name):
    report, run = release.report_of(clconform, name)

    assert report == REPORTS["report"][name]
    records = [record for part in release.REPORTS[name] for record in whole_records(RELEASE / "journals" / part)]
    assert [record for record in records if record not in run.records] == []
    assert {record["reproducer"] for record in records if "reproducer" in record} == {
        path.read_text() for path in run.reproducers
    }
    junit = "".join(run.junit.itertext())
    for record in records:
        if record.get("standing") in ("new", "worse") and record.get("round", 1) == 1:
            assert record["message"] in junit


@pytest.mark.parametrize(("old", "new"), release.DIFFS)
def test_diff_reads_released_journals(clconform, old, new):
    assert release.diff_of(clconform, old, new) == REPORTS["diff"][f"{old} {new}"]


def test_a_baseline_that_the_release_wrote_covers_the_same_failures(clconform):
    run = clconform("cases/outcomes.yaml", "--baseline", "baselines/written.csv")

    released = {record["id"]: record["verdict"] for record in whole_records(RELEASE / "journals/findings") if "standing" in record}
    assert (run.status, run.verdicts) == (0, released)
    assert run.results["outcomes/known"]["baseline"]["reason"] == "An old defect."
    compared = clconform("diff", "journals/findings", run.out)
    assert (compared.status, "outcomes/" in compared.stdout) == (0, False)


def test_the_released_baseline_has_no_stale_line(clconform):
    run = clconform("--edition", 1, "--filter", "alloc/small/size=1", "--baseline", "baselines/pocl-cpu@3.1.csv")
    assert (run.status, run.of_type("stale")) == (0, [])


def test_the_released_baseline_lists_every_failure_of_edition_1():
    """CI holds the default profile to the current baseline, and this carries that over to the released one."""
    name = "pocl-cpu@3.1.csv"
    current = {line.split("#")[0].strip() for line in release.listed_lines([ROOT / "ci/baselines" / name])}
    ids = set(INTERFACE["ids"]["default"])
    failures = {line for line in current if line.split(",")[0] in ids and not line.endswith(",Warn")}
    assert failures
    assert sorted(failures - set(release.listed_lines([RELEASE / "baselines" / name]))) == []


@pytest.fixture
def resume(clconform):
    """Resumes the torn journal, whose device has been given the identity of this machine's PoCL."""
    survey = json.loads(clconform("devices", "--json").stdout)
    journal = clconform.folder / "journals/torn/results.jsonl"
    lines = journal.read_bytes().split(b"\n")
    device = json.loads(lines[1])
    device["library"] = survey["drivers"][0]["library"]
    device["info"] = {name: survey["devices"][0][name] for name in device["info"]}
    journal.write_bytes(b"\n".join([lines[0], json.dumps(device).encode(), *lines[2:]]))
    # The journal's run had no other driver variable, so the kernel cache is named in another way.
    cache = os.environ.get("POCL_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    env = {"OCL_ICD_VENDORS": None, "POCL_CACHE_DIR": None, "XDG_CACHE_HOME": cache}
    return lambda: clconform(*release.SHORT_RUN, "--out", "journals/torn", "--resume", env=env)


@pytest.mark.sanitized
def test_a_released_run_of_a_users_cases_is_resumed(clconform, resume):
    before = whole_records(clconform.folder / "journals/torn")

    run = resume()

    assert run.status == 0, "where a released kernel has changed, see harness/plan/first_fingerprint.h"
    assert run.records[: len(before)] == before
    assert sorted(result["id"] for result in run.of_type("result")) == sorted(
        test_id for test_id in INTERFACE["ids"]["own"] if test_id.startswith("short/")
    )
    assert list(run.verdicts.values()) == ["fail"] + ["pass"] * 5
    assert run.records[-1]["type"] == "end"


@pytest.mark.parametrize("name", ["short.yaml", "act.cl"])
def test_it_is_not_resumed_once_the_cases_have_changed(clconform, resume, name):
    path = clconform.folder / "cases" / name
    path.write_text(path.read_text().replace("7", "8"))

    run = resume()

    assert run.status == 2
    assert "other cases" in run.stderr
