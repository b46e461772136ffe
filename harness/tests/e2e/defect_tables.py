"""The manual's tables of real drivers' defects, made from the comments in ci/baselines/.

A comment `# IMPACT: text` stands above the tests that fail for one defect. The same comment in several files is one defect.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

DRIVERS = {
    "pocl-cpu@3.1": "PoCL 3.1",
    "pocl-cpu@5": "PoCL 5",
    "pocl-cpu@6": "PoCL 6",
    "pocl-cpu@6.0+debian": "PoCL 6",
    "pocl-cpu@7.1": "PoCL 7.1",
    "intel-cpu": "Intel",
    "rusticl-cpu": "Rusticl 22",
    "rusticl-cpu@25": "Rusticl 25",
    "clover-cpu": "Clover",
    "oclgrind-cpu": "Oclgrind",
    "nvidia-gpu": "NVIDIA",
}
IMPACTS = {
    "wrong-result": "Wrong results",
    "crash": "Crashes and hangs",
    "refusal": "Refusals, wrong queries, leaks",
    "validation": "Invalid calls mishandled",
}


@dataclass
class Defect:
    impact: str
    text: str
    test: str
    drivers: list[str] = field(default_factory=list)


def read_defects(folder: Path) -> list[Defect]:
    """In the order of the files, each with the first test that is listed for it."""
    defects: dict[str, Defect] = {}
    for path in sorted(folder.glob("*.csv"), key=lambda path: list(DRIVERS).index(path.stem)):
        for group in path.read_text(encoding="utf-8").split("\n\n")[1:]:
            match = re.match(rf"# ({'|'.join(IMPACTS)}|warn): (.*)\.\n([^#,]+),[^#]*$", group)
            if not match:
                raise ValueError(f"{path}: this group needs one comment, with its impact and its defect:\n{group}")
            defects.setdefault(match[2], Defect(*match.groups())).drivers.append(DRIVERS[path.stem])
    return list(defects.values())


def table(rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def defect_row(defect: Defect) -> list[str]:
    drivers = re.sub(r"(?<=\d), PoCL", ",", ", ".join(dict.fromkeys(defect.drivers)))
    drivers = drivers.replace("PoCL 3.1, 5, 6, 7.1", "Every PoCL")
    return [drivers, re.sub(r"\b(\w*_\w+|cl[A-Z]\w+)", r"`\1`", defect.text), f"`{defect.test}`"]


def count_row(name: str, defects: list[Defect]) -> list[str]:
    return [name, *(str(sum(defect.impact == impact for defect in defects)) for impact in IMPACTS)]


def tables(defects: list[Defect]) -> dict[str, str]:
    names = dict.fromkeys(DRIVERS.values())
    by_driver = [count_row(name, [defect for defect in defects if name in defect.drivers]) for name in names]
    total = count_row("Distinct", defects)
    return {
        "totals": table([list(IMPACTS.values()), total[1:]]),
        "counts": table([["Driver", *IMPACTS.values()], *by_driver, total]),
        **{
            impact: table([["Drivers", "What happens", "Test"], *(defect_row(d) for d in defects if d.impact == impact)])
            for impact in (*IMPACTS, "warn")
        },
    }


def with_tables(page: str, defects: list[Defect]) -> str:
    """Replaces the table that follows each `<!-- table: NAME -->`."""
    made = tables(defects)
    return re.sub(r"(<!-- table: (\S+) -->\n\n)(?:\|.*\n)*", lambda match: match[1] + made[match[2]], page)
