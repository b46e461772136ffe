"""Case files of one tiny launch a test, whose kernel can be told to misbehave, and ways to watch a run."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from support import TIMEOUT_SECONDS, Harness, Record, Run

SOURCE = """
kernel void act(global volatile uint *out, uint how, ulong address) {
    if (how == 2) *(global volatile uint *)address = 1;
    while (how == 3 && out[0] != 99) {}
    out[get_global_id(0)] = how == 1 ? 6 : 7;
}
"""
BEHAVIOURS = {"right": 0, "wrong": 1, "crashes": 2, "spins": 3}


def small_cases(*names: str, suite: str = "s", **keys: object) -> str:
    """A test for each name. One that starts with wrong, crashes or spins does that; any other passes."""
    cases = [
        {
            "name": name,
            "kind": "steps",
            "source": SOURCE,
            "steps": [
                {"buffer": {"name": "out", "type": "uint", "count": 4, "fill": 0}},
                {
                    "launch": {
                        "kernel": "act",
                        "global": 4,
                        "local": 1,
                        "args": ["out", {"uint": BEHAVIOURS.get(name.split("-")[0], 0)}, {"ulong": 16}],
                    }
                },
                {"check": {"buffer": "out", "equals": 7}},
            ],
            **keys,
        }
        for name in names
    ]
    return json.dumps({"version": 1, "suite": suite, "cases": cases}, indent=1)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def wait_for_record(harness: Harness, record_type: str, test_id: str) -> None:
    journal = harness.folder / "clconform-out" / "results.jsonl"
    wait_until(lambda: journal.exists() and f'"{record_type}","id":"{test_id}"' in journal.read_text())


def is_alive(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def details(record: Record) -> str:
    return "\n".join(record.get("details", []))


def run_line(harness: Harness, line: str) -> Run:
    """Runs a rerun line as its reader would: in a shell, in another folder, with no driver variable set."""
    folder = harness.folder / "elsewhere"
    folder.mkdir(exist_ok=True)
    environment = harness.environment(env={"OCL_ICD_VENDORS": None, "POCL_MEMORY_LIMIT": None})
    done = subprocess.run(
        ["sh", "-c", f"{line} --shrink-time 0"],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    print(f"$ {line}\n{done.stdout}{done.stderr}[exit status {done.returncode}]")
    return Run(done.returncode, done.stdout, done.stderr, folder / "clconform-rerun")
