"""The committed files that come from the binary or from the baselines. Run this file to write them again."""

from __future__ import annotations

import functools
import itertools
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from defect_tables import read_defects, with_tables
from support import BINARY, ROOT

IDS = ROOT / "harness/tests/golden/ids.txt"
REFERENCE = ROOT / "docs/reference.md"
PAGES_WITH_DEFECTS = [ROOT / "README.md", ROOT / "docs/findings.md", ROOT / "docs/drivers.md"]


def output_of(*arguments: str) -> str:
    return subprocess.run([BINARY, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def ranges(labels: Iterable[str]) -> Iterator[str]:
    """Joins three or more consecutive numbers into a..b."""
    pairs = enumerate(labels)
    for _, group in itertools.groupby(pairs, lambda pair: int(pair[1]) - pair[0] if pair[1].isdigit() else pair):
        run = [label for _, label in group]
        yield from [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run


def compact(ids: Iterable[str]) -> str:
    """One line for consecutive ids that differ only in their last value."""
    lines = []
    for stem, group in itertools.groupby(ids, lambda test_id: re.sub(r"(?<==)[^=]*$", "", test_id)):
        lines.append(stem + ",".join(ranges(test_id[len(stem) :] for test_id in group)) + "\n")
    return "".join(lines)


@functools.cache
def generated() -> dict[Path, str]:
    defects = read_defects(ROOT / "ci/baselines")
    pages = {path: with_tables(path.read_text(encoding="utf-8"), defects) for path in PAGES_WITH_DEFECTS}
    return {IDS: compact(output_of("list", "--profile", "full").split()), REFERENCE: output_of("reference"), **pages}


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
