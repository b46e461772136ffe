"""Runs the real binary on the system's PoCL, with or without the faulty test driver.

Tests get a `Harness` from the `clconform` fixture:

    def test_a_crash_costs_one_test(clconform):
        run = clconform(clconform.case(TEXT), "--jobs", 1, faulty="crash:2")
        assert run.status == 1
        assert run.verdicts == {"suite/a": "pass", "suite/b": "crash"}

CLCONFORM_BUILD names the build folder (default: build/). JUNIT_XSD names a schema that every junit.xml must meet.
"""

from __future__ import annotations

import functools
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]
BUILD = (ROOT / os.environ.get("CLCONFORM_BUILD", "build")).resolve()
BINARY = BUILD / "clconform"
LAYER = BUILD / "libfaulty.so"
POCL_ICD = Path("/etc/OpenCL/vendors/pocl.icd")
# A test that passes this to the binary is skipped where it is missing, as on Debian 13.
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"

# Only a backstop: no test may depend on how long a run takes.
TIMEOUT_SECONDS = 300

DRIVER_VARIABLES = ("OCL_ICD_", "OPENCL_", "POCL_", "FAULTY_", "NO_COLOR")
SANITIZER_REPORTS = ("ERROR: AddressSanitizer", "ERROR: LeakSanitizer", ": runtime error: ")

Record = dict[str, Any]
Variables = Mapping[str, "str | None"]


@functools.cache
def is_sanitized() -> bool:
    return b"__asan_init" in BINARY.read_bytes()


def read_journal(folder: Path) -> list[Record]:
    """Every line of results.jsonl, which must all be valid UTF-8 and JSON."""
    return [json.loads(line.decode()) for line in (folder / "results.jsonl").read_bytes().splitlines()]


@dataclass
class Run:
    """A finished command. The files in `out` are read when they are first asked for."""

    status: int
    stdout: str
    stderr: str
    out: Path

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @functools.cached_property
    def records(self) -> list[Record]:
        return read_journal(self.out)

    def of_type(self, record_type: str) -> list[Record]:
        return [record for record in self.records if record["type"] == record_type]

    @property
    def results(self) -> dict[str, Record]:
        """The last result of each test id. With several devices or rounds, use of_type("result")."""
        return {result["id"]: result for result in self.of_type("result")}

    @property
    def verdicts(self) -> dict[str, str]:
        return {test_id: result["verdict"] for test_id, result in self.results.items()}

    @functools.cached_property
    def junit(self) -> ElementTree.Element:
        path = self.out / "junit.xml"
        if schema := os.environ.get("JUNIT_XSD"):
            subprocess.run(["xmllint", "--noout", "--huge", "--schema", schema, path], check=True)
        return ElementTree.parse(path).getroot()

    @property
    def reproducers(self) -> list[Path]:
        return sorted((self.out / "repro").rglob("*.c"))


class Harness:
    """Runs commands in `folder`. `state` is the faulty driver's folder, which all of them share.

    Each command and its output go to `log`: by default stdout, which pytest shows when a test fails.
    """

    def __init__(self, folder: Path, log: TextIO | None = None) -> None:
        self.log = log
        self.expects_sanitizer_report = False
        self.folder = folder
        self.state = folder / "faulty-state"
        self.vendors = folder / "pocl-only"
        self._started: list[subprocess.Popen[str]] = []
        self.state.mkdir()
        self.vendors.mkdir()
        (self.vendors / POCL_ICD.name).write_bytes(POCL_ICD.read_bytes())

    def case(self, text: str | bytes, name: str = "case.yaml") -> Path:
        """Writes a case file, or any other, byte for byte."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def environment(self, faulty: str | None = None, env: Variables | None = None) -> dict[str, str]:
        """Shows PoCL alone, with 2 GiB. Its kernel cache is shared by all tests. None in `env` unsets."""
        variables: dict[str, str | None] = {
            name: value
            for name, value in os.environ.items()
            if name == "POCL_CACHE_DIR" or not name.startswith(DRIVER_VARIABLES)
        }
        variables.update(
            OCL_ICD_VENDORS=f"{self.vendors}/",
            POCL_MEMORY_LIMIT="2",
            # A driver's crash must reach the supervisor as the signal that it was.
            ASAN_OPTIONS="abort_on_error=1:handle_segv=0:allocator_may_return_null=1",
            LSAN_OPTIONS=f"suppressions='{Path(__file__).with_name('driver-leaks.supp')}':print_suppressions=0",
        )
        if faulty is not None:
            variables.update(OPENCL_LAYERS=str(LAYER), FAULTY_MODE=faulty, FAULTY_STATE=str(self.state))
        variables.update(env or {})
        return {name: value for name, value in variables.items() if value is not None}

    def start(
        self, *arguments: object, faulty: str | None = None, env: Variables | None = None, **popen: Any
    ) -> subprocess.Popen[str]:
        """Starts the binary in a session of its own, for tests that signal it. Pass the process to finish()."""
        if OCLGRIND in map(str, arguments) and not Path(OCLGRIND).exists():
            test = os.environ["PYTEST_CURRENT_TEST"].split()[0]
            raise unittest.SkipTest(f"{test} needs Oclgrind, which is not installed")
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **popen}
        process = subprocess.Popen(
            [str(word) for word in (BINARY, *arguments)],
            cwd=self.folder,
            env=self.environment(faulty, env),
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            **options,
        )
        self._started.append(process)
        return process

    def finish(self, process: subprocess.Popen[str], timeout: float = TIMEOUT_SECONDS) -> Run:
        stdout, stderr = process.communicate(timeout=timeout)
        assert isinstance(process.args, list)
        words = [part for word in process.args for part in word.split("=", 1)]
        out = words[words.index("--out") + 1] if "--out" in words[:-1] else "clconform-out"
        run = Run(process.returncode, stdout or "", stderr or "", self.folder / out)
        print(f"$ {shlex.join(process.args)}\n{run.output[-8000:]}[exit status {run.status}]", file=self.log)
        assert self.expects_sanitizer_report or not any(report in run.output for report in SANITIZER_REPORTS)
        return run

    def __call__(
        self,
        *arguments: object,
        faulty: str | None = None,
        env: Variables | None = None,
        timeout: float = TIMEOUT_SECONDS,
        **popen: Any,
    ) -> Run:
        """Runs the binary to its end. With `faulty`, also proves that the layer was loaded."""
        loads = self.layer_loads()
        run = self.finish(self.start(*arguments, faulty=faulty, env=env, **popen), timeout)
        assert faulty is None or self.layer_loads() != loads, "the faulty test driver was never loaded"
        assert "faulty: misused" not in run.output
        return run

    def reproduce(
        self, source: Path, faulty: str | None = None, env: Variables | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Builds a reproducer as its reader would, and runs it."""
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            subprocess.run(["cc", source, "-lOpenCL"], cwd=folder, check=True)
            loads = self.layer_loads()
            done = subprocess.run(
                ["./a.out"],
                cwd=folder,
                env=self.environment(faulty, env),
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        output = done.stdout + done.stderr
        print(f"$ {source.name} (faulty: {faulty})\n{output}[exit status {done.returncode}]", file=self.log)
        assert faulty is None or self.layer_loads() != loads, "the faulty test driver was never loaded"
        return done

    def layer_loads(self) -> list[int]:
        """The id of each process that has loaded the faulty driver, in order."""
        path = self.state / "loaded"
        return [int(line.split()[0]) for line in path.read_text().splitlines()] if path.exists() else []

    def object_balance(self) -> dict[str, tuple[int, int]]:
        """Under the mode `observer`: objects created and released, by kind, over all processes."""
        balance: dict[str, tuple[int, int]] = {}
        for path in self.state.glob("balance.*"):
            for kind, created, released in map(str.split, path.read_text().splitlines()):
                before = balance.get(kind, (0, 0))
                balance[kind] = (before[0] + int(created), before[1] + int(released))
        assert balance, "the observer saw no object"
        return balance

    def leaked_objects(self) -> dict[str, int]:
        """Under the mode `observer`: the kinds of which some were never released."""
        return {kind: made - freed for kind, (made, freed) in self.object_balance().items() if made != freed}

    def close(self) -> None:
        for process in self._started:
            process.kill()
            process.wait()
