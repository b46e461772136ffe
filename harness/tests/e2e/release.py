"""What is compared between version 1.0.0 and this build, and how ../release/ was written.

    unshare --uts sh -c 'hostname ci-runner; CLCONFORM_BUILD=OLD/build release.py OLD build/libfaulty.so'

OLD is a built checkout of 1.0.0. The layer is this tree's, for its mode `data-samples`.
"""

from __future__ import annotations

import json
import lzma
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import support
from support import BINARY, POCL_ICD, ROOT, Harness, Run

RELEASE = ROOT / "harness/tests/release"
PROFILES = ("quick", "default", "full")

REPORTS = {
    "findings": ["findings"],
    "rounds": ["rounds"],
    "torn": ["torn"],
    "shards": ["shard-1", "shard-2"],
    "missing-shard": ["shard-2"],
}
DIFFS = [("findings", "rounds"), ("rounds", "findings"), ("findings", "findings")]
SHORT_RUN = ["cases/short.yaml", "--icd", str(POCL_ICD), "--baseline", "known.csv", "--seed", "7", "--jobs", "1"]
SHARDED_RUN = ["--filter", "bounds/sub-buffer", "--exclude", "*=empty"]

# One test for each generator of data. Their first bytes are the same on every device.
DATA_IDS = [
    "alloc/powers-of-two/size=2047",
    "integrity/paths/write=transfer/read=transfer/size=65541",
    "scan/types/mode=exclusive/op=add/type=char/algorithm=blelloch/size=30011",
    "scan/segmented/mode=exclusive/op=add/type=uint/algorithm=hillis-steele/segments=tiny/initial=7/in_place=true/size=130003",
    "select/sizes/op=copy-if/size=257",
    "select/sizes/op=unique/size=257",
    "sort/types/type=int/order=ascending/input=random",
    "sort/types/type=int/order=ascending/input=extremes",
    "sort/inputs/variant=radix-cpu/input=few-distinct",
    "transfers/linear/call=write/target=buffer/size=4099",
    "transfers/mixed/target=buffer/flags=CL_MEM_READ_WRITE/moves=100/size=random-1",
]


def options(clconform: Harness, command: str) -> list[str]:
    """Each with a ` VALUE` where it takes one."""
    rows = re.findall(r"^  (--[a-z-]+)( [A-Z])?", clconform(command, "--help").stdout, re.MULTILINE)
    return [name + (" VALUE" if value else "") for name, value in rows]


def case_keys(clconform: Harness) -> dict[str, dict[str, Any]]:
    """From the reference, in its order: "TABLE: KEY" with its named values, its default, and whether it is an axis."""
    keys = {}
    table = ""
    for line in clconform("reference").stdout.splitlines():
        if title := re.match(r"#+ (.*)", line):
            table = title[1]
        elif row := re.match(r"\| `(\w+)`( \(axis\))? \| (.*?) \| (.*?) \| ", line):
            values = re.findall(r"`(.*?)`", row[3])
            keys[f"{table}: {row[1]}"] = {"axis": bool(row[2]), "values": values, "default": row[4]}
    return keys


def selections() -> dict[str, list[str]]:
    """The arguments of `list` whose output is kept."""
    built_in = {profile: ["--profile", profile] for profile in PROFILES}
    return {
        **built_in,
        "shard": ["--shard", "2/3", "--profile", "quick"],
        "set": ["--filter", "scan/shapes", "--set", "size=9", "--set", "retry.attempts=2"],
        "own": ["cases", "--profile", "full"],
        "own-quick": ["cases/forms.yaml", "--profile", "quick"],
    }


def listed_lines(paths: Iterable[Path]) -> list[str]:
    return sorted(line for path in paths for line in path.read_text().splitlines() if line and line[0] != "#")


def report_of(clconform: Harness, name: str) -> tuple[dict[str, Any], Run]:
    run = clconform("report", *(f"journals/{folder}" for folder in REPORTS[name]), "--out", f"report-{name}")
    outcomes = sorted(
        " ".join([case.attrib["classname"], case.attrib["name"], *(tag for tag in ("failure", "error", "skipped") if case.find(tag) is not None)])
        for case in run.junit.iter("testcase")
    )
    failures = listed_lines((run.out / "failures").glob("*.csv"))
    return {"status": run.status, "junit": outcomes, "failures": failures, "reproducers": len(run.reproducers)}, run


def diff_of(clconform: Harness, old: str, new: str) -> dict[str, Any]:
    run = clconform("diff", f"journals/{old}", f"journals/{new}")
    return {"status": run.status, "ids": sorted(set(re.findall(r"outcomes/[\w=/-]+", run.stdout)))}


def random_sizes(clconform: Harness, seed: int, *more: str) -> dict[str, int]:
    """A skipped test's result has its size too."""
    skip = ["--set", "needs.extensions=none"]
    run = clconform("--profile", "full", "--filter", "*/size=random-*", *skip, "--seed", seed, *more)
    return {test_id.replace("/needs.extensions=none", ""): result["size"] for test_id, result in run.results.items()}


def data_samples(clconform: Harness, ids: Iterable[str]) -> list[str]:
    path = clconform.state / "samples"
    path.unlink(missing_ok=True)
    run = clconform(*(f"--filter={test_id}" for test_id in ids), "--jobs", 1, faulty="data-samples")
    assert set(run.verdicts.values()) == {"pass"}
    # One repeated byte is a guard or a cleared buffer, and no test data.
    return [sample for sample in dict.fromkeys(path.read_text().split()) if len(set(bytes.fromhex(sample))) > 1]


def write_journals(folder: Path, layer: Path) -> None:
    """With only relative paths and a bare environment, so that they say nothing of this machine."""
    (folder / "bin").mkdir()
    shutil.copy(BINARY, folder / "bin")
    shutil.copy(layer, folder / "bin")
    environment = {"PATH": f"{folder}/bin:/usr/bin", "XDG_CACHE_HOME": f"{folder}/cache", "POCL_MEMORY_LIMIT": "2"}

    def run(name: str, *arguments: str, **variables: str) -> None:
        out = folder / "runs" / name
        command = ["clconform", *arguments, "--out", f"runs/{name}"]
        subprocess.run(command, cwd=folder, env={**environment, **variables}, check=False)
        (folder / "journals" / name).mkdir(parents=True)
        shutil.copy(out / "results.jsonl", folder / "journals" / name)

    pocl = ["--icd", str(POCL_ICD)]
    run("findings", "cases/outcomes.yaml", *pocl, "--baseline", "known.csv")
    some = ["--filter=outcomes/right", "--filter=outcomes/known", "--repeat=2", "--shrink-time=0"]
    run("rounds", "cases/outcomes.yaml", *pocl, *some, OPENCL_LAYERS="bin/libfaulty.so", FAULTY_MODE="wrong-data")
    shipped = (folder / "baselines/pocl-cpu@3.1.csv").read_text()
    (folder / "stale.csv").write_text(f"{shipped}bounds/no-such-test,Fail\n")
    for shard in (1, 2):
        run(f"shard-{shard}", *SHARDED_RUN, *pocl, "--baseline", "stale.csv", "--shard", f"{shard}/2")
    shutil.copy(folder / "runs/findings/failures/pocl-cpu.csv", folder / "baselines/written.csv")

    run("torn", *SHORT_RUN)
    torn = folder / "journals/torn/results.jsonl"
    lines = torn.read_bytes().splitlines(keepends=True)
    last = [index for index, line in enumerate(lines) if line.startswith(b'{"type":"result"')][2]
    torn.write_bytes(b"".join(lines[: last + 1]) + lines[last + 1][:25])


def write_all(old_tree: Path, layer: Path) -> None:
    folder = Path("/tmp/ci")
    shutil.copytree(RELEASE, folder, ignore=shutil.ignore_patterns("journals", "baselines"))
    (folder / "baselines").mkdir()
    shutil.copy(old_tree / "ci/baselines/pocl-cpu@3.1.csv", folder / "baselines")
    write_journals(folder, layer)

    support.LAYER = layer
    clconform = Harness(folder, log=sys.stderr)
    commands = re.findall(r"^  ([a-z]+) ", clconform("--help").stdout.split("Options:")[0], re.MULTILINE)
    interface = {
        "options": {command: options(clconform, command) for command in commands},
        "keys": case_keys(clconform),
        "ids": {name: clconform("list", *words).stdout.split() for name, words in selections().items()},
    }
    reports = {
        "report": {name: report_of(clconform, name)[0] for name in REPORTS},
        "diff": {f"{old} {new}": diff_of(clconform, old, new) for old, new in DIFFS},
    }
    data = {
        "samples": {test_id: data_samples(clconform, [test_id])[:3] for test_id in DATA_IDS},
        "sizes": {seed: " ".join(map(str, dict(sorted(random_sizes(clconform, seed).items())).values())) for seed in (1, 2)},
    }
    (RELEASE / "interface.json.xz").write_bytes(lzma.compress(json.dumps(interface, indent=0).encode()))
    (RELEASE / "reports.json").write_text(json.dumps(reports, indent=1) + "\n")
    (RELEASE / "data.json").write_text(json.dumps(data, indent=1) + "\n")
    for name in ("journals", "baselines"):
        shutil.copytree(folder / name, RELEASE / name, dirs_exist_ok=True)
    shutil.rmtree(folder)


if __name__ == "__main__":
    write_all(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
