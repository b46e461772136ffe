"""The faulty test driver's modes, and the catch lists that pair them with built-in tests."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass, field

from support import BUILD, ROOT

FAILING = frozenset({"flaky", "fail", "crash", "timeout"})
HARMLESS = frozenset({"pass", "skip", "warn"})


@dataclass
class Catch:
    """The lines of the catch lists that one run can serve: those with the same mode and extra columns."""

    mode: str
    env: dict[str, str]
    reproducible: bool
    is_shrunk: bool
    sound_mode: str | None
    verdicts: dict[str, set[str]] = field(default_factory=dict)

    @property
    def mode_names(self) -> set[str]:
        return names_in(self.mode)


def names_in(faulty_mode: str) -> set[str]:
    return {part.partition(":")[0] for part in faulty_mode.split(",")}


def read_mode_classes() -> dict[str, str]:
    listing = subprocess.run([BUILD / "faulty-modes"], capture_output=True, text=True, check=True).stdout
    rows = [line.split("\t") for line in listing.splitlines()]
    classes = {row[0]: row[1] for row in rows}
    if len(classes) != len(rows):
        raise ValueError("two modes of the faulty test driver have the same name")
    return classes


def parse_line(line: str) -> Catch:
    mode, verdict, test_id, *extras = (column.strip() for column in line.split(","))
    env = dict(extra.split("=", 1) for extra in extras if extra not in ("no-repro", "no-shrink"))
    sound_mode = env.pop("sound", None)
    verdicts = set(verdict.split("|"))
    if not (verdicts <= FAILING or verdicts <= HARMLESS):
        raise ValueError(f"'{verdict}' must name failing verdicts alone, or harmless ones alone")
    reproducible = verdicts <= FAILING and "no-repro" not in extras
    return Catch(mode, env, reproducible, reproducible and "no-shrink" not in extras, sound_mode, {test_id: verdicts})


def read_catches() -> list[Catch]:
    catches: dict[tuple[object, ...], Catch] = {}
    for path in sorted((ROOT / "harness/tests/catches").glob("*.csv")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if not (content := line.partition("#")[0].strip()):
                continue
            try:
                catch = parse_line(content)
            except ValueError as error:
                form = "mode,verdict,test-id[,no-repro|no-shrink][,sound=MODE][,VARIABLE=value]"
                raise ValueError(f"{path}:{number}: expected {form}: {error}") from error
            key = (path, catch.mode, catch.reproducible, catch.is_shrunk, *sorted(catch.env.items()))
            catches.setdefault(key, catch).verdicts.update(catch.verdicts)
    return list(catches.values())
