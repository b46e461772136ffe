"""Journals written by hand, so that the reports can be tested on any outcome without a driver."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Record = dict[str, Any]

LABEL = "acme-gpu"
HOSTILE = "</script><img src=x onerror=alert(1)>]]>&amp;\"'\x1b[31m\x01\uffff```[[ATTACHMENT|/etc/passwd]]"
RULE = {"type": "required", "text": "A scan gives prefix sums.", "link": "https://example.org/spec#scan"}


def run(**fields: Any) -> Record:
    facts = {"version": "1.0.0", "started": "2026-01-02T03:04:05Z", "host": "box", "loader": "/lib/libOpenCL.so.1"}
    return {"type": "run", "format": 1, "seed": 1, "profile": "default", "plan": "p1", **facts, **fields}


def device(planned: int, label: str = LABEL, baseline: str = "", **info: Any) -> Record:
    facts = {"name": "Acme 9000", "platform_name": "Acme", "driver_version": "1.0", "type": "gpu", "max_alloc": 2**30}
    record = {"type": "device", "device": label, "icd": "/etc/acme.icd", "planned": planned, "baseline": baseline}
    return {**record, "info": {**facts, **info}}


def about(record_type: str, test_id: str, **fields: Any) -> Record:
    return {"type": record_type, "id": test_id, "device": LABEL, **fields}


def result(test_id: str, verdict: str = "pass", message: str = "", **fields: Any) -> Record:
    return about("result", test_id, verdict=verdict, message=message, seconds=0.25, bytes_checked=1024, **fields)


def listed(line: int, status: str, reason: str = "an old defect") -> Record:
    return {"file": "known.csv", "line": line, "status": status, "reason": reason}


def retry(test_id: str, injected: bool, **fields: Any) -> Record:
    attempt = {"call": "clCreateBuffer", "error": "CL_OUT_OF_RESOURCES", "remedy": "drain", "outcome": "recovered"}
    return about("retry", test_id, injected=injected, attempt=1, **{**attempt, **fields})


def end(**fields: Any) -> Record:
    return {"type": "end", "seconds": 2.0, **fields}


def whole(*records: Record, **run_fields: Any) -> list[Record]:
    """A finished run on one device, whose plan is the tests that have a result."""
    planned = len({record["id"] for record in records if record["type"] == "result"})
    return [run(**run_fields), device(planned), *records, end()]


def write(folder: Path, records: Iterable[Record], tail: bytes = b"") -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "results.jsonl").open("wb") as journal:
        journal.writelines(json.dumps(record).encode() + b"\n" for record in records)
        journal.write(tail)
    return folder
