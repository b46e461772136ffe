"""Discovery sees what an application sees, whichever libOpenCL it gets."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from small_cases import small_cases
from support import BINARY, POCL_ICD

POCL_LIBRARY = POCL_ICD.read_text().strip()
SYSTEM_FOLDER = b"/etc/OpenCL/vendors\0"

# A driver with one platform and no device, built to be linked to directly.
LINKED_DRIVER = r"""
#include <string.h>
int clGetPlatformIDs(unsigned room, void **platforms, unsigned *count) {
    if (platforms) *platforms = "platform";
    if (count) *count = 1;
    return 0;
}
int clGetPlatformInfo(void *platform, unsigned name, size_t size, void *value, size_t *length) {
    if (value) strncpy(value, "Linked", size);
    if (length) *length = sizeof "Linked";
    return 0;
}
int clGetDeviceIDs(void) { return -1; }
"""


def inventory(clconform, *options, env=None):
    return json.loads(clconform("devices", "--json", *options, env=env).stdout)


def test_the_vendor_folder_is_the_one_built_into_the_loader(clconform):
    loader = Path(inventory(clconform)["loader"]).read_bytes()
    assert SYSTEM_FOLDER in loader
    # The new path has to fit in the place of the old, so it leads through a descriptor.
    (clconform.folder / "libOpenCL.so.1").write_bytes(loader.replace(SYSTEM_FOLDER, b"/dev/fd/0/./vendors\0"))
    clconform.case(f"{POCL_LIBRARY}\n", "vendors/moved.icd")
    folder = os.open(clconform.folder, os.O_RDONLY)
    env = {"LD_LIBRARY_PATH": str(clconform.folder), "OCL_ICD_VENDORS": None}
    found = json.loads(clconform("devices", "--json", env=env, stdin=folder).stdout)
    os.close(folder)
    assert [device["driver"] for device in found["devices"]] == ["moved"]


@pytest.fixture
def linked(clconform):
    """The variables under which libOpenCL.so.1 is a driver, with every call that the binary imports."""
    imports = subprocess.run(["nm", "-D", "--undefined-only", BINARY], capture_output=True, text=True, check=True).stdout
    versions = {}
    for name, version in re.findall(r"\b(cl[A-Z]\w+)@([\w.]+)", imports):
        versions.setdefault(version, []).append(name)
    others = [name for names in versions.values() for name in names if f" {name}(" not in LINKED_DRIVER]
    source = LINKED_DRIVER + "".join(f"int {name}(void) {{ return -59; }}\n" for name in others)
    script = clconform.case("".join(f"{version} {{ {'; '.join(names)}; }};" for version, names in versions.items()), "map")
    library = clconform.folder / "libOpenCL.so.1"
    command = ["cc", "-w", "-shared", "-fPIC", f"-Wl,--version-script={script}", "-xc", "-", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)
    return {"LD_LIBRARY_PATH": str(clconform.folder)}


@pytest.mark.parametrize("icd_files", [0, 2])
def test_a_libopencl_that_is_the_driver_counts_once(clconform, linked, icd_files):
    (clconform.vendors / POCL_ICD.name).unlink()
    for number in range(icd_files):
        (clconform.vendors / f"{number}.icd").write_text(f"lib{number}.so\n")
    [driver] = inventory(clconform, env=linked)["drivers"]
    assert driver["library"] == str(clconform.folder / "libOpenCL.so.1")
    assert [platform["name"] for platform in driver["platforms"]] == ["Linked"]


def test_a_libopencl_that_is_the_driver_does_not_pass_for_another(clconform, linked):
    [driver] = inventory(clconform, "--icd", POCL_ICD, env=linked)["drivers"]
    assert not driver["platforms"] and "ignores it" in driver["error"]


@pytest.mark.parametrize("content", ["{}\r\n", "{} \n", "\ufeff{}\n", "{}\n\n"])
def test_an_icd_file_that_loaders_refuse_is_a_warning(clconform, content):
    (clconform.vendors / POCL_ICD.name).write_bytes(content.format(POCL_LIBRARY).encode())
    run = clconform(clconform.case(small_cases("a")))
    assert run.verdicts == {"discovery/pocl": "warn", "s/a": "pass"}
    assert f"loaders refuse {clconform.vendors / POCL_ICD.name}" in run.results["discovery/pocl"]["message"]


@pytest.mark.parametrize("library", [POCL_LIBRARY, "libpocl.so.2"])
def test_no_warning_where_a_sound_file_names_the_driver_too(clconform, library):
    (clconform.vendors / "a.icd").write_bytes(f"{library}\r\n".encode())
    [driver] = inventory(clconform)["drivers"]
    assert "error" not in driver


def test_a_subfolder_that_the_loader_ignores_is_ignored(clconform):
    (clconform.vendors / "disabled").mkdir()
    (clconform.vendors / POCL_ICD.name).rename(clconform.vendors / "disabled" / POCL_ICD.name)
    assert inventory(clconform)["drivers"] == []


def test_the_commands_of_a_bug_report_show_any_loader_the_one_driver(clconform):
    run = clconform(clconform.case(small_cases("wrong")), "--shrink-time", 0)
    [source] = run.reproducers
    [commands] = re.findall(r"^ *(cc .*?\./repro)$", source.with_suffix(".md").read_text(), re.M | re.S)
    env = clconform.environment(env={"OCL_ICD_VENDORS": None, "OCL_ICD_FILENAMES": "libother.so"})

    def shell(script):
        return subprocess.run(["sh", "-c", script], cwd=source.parent, env=env, capture_output=True, text=True, check=False)

    assert shell(commands).returncode == 1
    # The Khronos loader takes only a folder, and CUDA's only with the last slash.
    shown = shell(commands.replace("./repro", """sh -c 'cat "$OCL_ICD_VENDORS"*.icd; echo "[$OCL_ICD_FILENAMES]"'"""))
    assert shown.stdout == f"{POCL_LIBRARY}\n[]\n"
