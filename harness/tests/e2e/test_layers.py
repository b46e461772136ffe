"""ci/check-layers.sh, on small trees."""

import subprocess

import pytest

from support import ROOT

SOUND = {
    "harness/cli/main.c": "reports/report.h",
    "reports/report.c": "journal/baseline.h",
    "harness/kinds/scan/kind.c": "kinds/scan/shape.h",
    "harness/tests/unit/any_test.c": "cli/arguments.h",
}


def check(folder, includes):
    for name, header in includes.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f'#include <stdio.h>\n#include "{header}"\n')
    return subprocess.run([ROOT / "ci/check-layers.sh", folder], capture_output=True, text=True, check=False)


def test_includes_that_point_down_pass(tmp_path):
    done = check(tmp_path, SOUND)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("name", "header", "cause"),
    [
        ("harness/base/file.h", "model/key.h", "base may not include model"),
        ("reports/html.c", "supervisor/run.h", "reports may not include supervisor"),
        ("harness/kinds/sort/kind.c", "kinds/scan/shape.h", "no kind may include another"),
        ("harness/extras/more.c", "base/base.h", "a folder is missing from LAYERS"),
    ],
)
def test_any_other_include_is_named_with_its_line(tmp_path, name, header, cause):
    done = check(tmp_path, {**SOUND, name: header})
    assert (done.returncode, done.stdout) == (1, f"{name}:2: includes {header}: {cause}\n")
