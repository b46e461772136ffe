from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest

from support import Harness


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "sanitized: CI also runs this test on the build with ASan and UBSan")


@pytest.fixture
def clconform(tmp_path: Path) -> Iterator[Harness]:
    harness = Harness(tmp_path)
    yield harness
    harness.close()
