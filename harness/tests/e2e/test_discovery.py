"""Finding drivers and devices, and drivers that do not load."""

import json
import subprocess

import pytest

from small_cases import small_cases
from support import POCL_ICD

TWO_DEVICES = {"POCL_DEVICES": "pthread basic"}
POCL_LIBRARY = POCL_ICD.read_text().strip()

# A driver with one platform and no device. Two of them in one process abort, as two builds of PoCL do.
JEALOUS_DRIVER = r"""
#include <stdlib.h>
#include <string.h>
static int info(void *platform, unsigned name, size_t size, void *value, size_t *length) {
    const char *text = name == 0x0904 ? "cl_khr_icd" : name == 0x0901 ? "OpenCL 1.2 " : "Jealous";
    if (value) strncpy(value, text, size);
    if (length) *length = strlen(text) + 1;
    return 0;
}
static int devices(void) { return -1; }
static void *table[256] = {0, info, devices}, *platform = table;
int clIcdGetPlatformIDsKHR(unsigned room, void **platforms, unsigned *count) {
    if (platforms) *platforms = &platform;
    if (count) *count = 1;
    return 0;
}
void *clGetExtensionFunctionAddress(const char *name) {
    return !strcmp(name, "clIcdGetPlatformIDsKHR") ? (void *)clIcdGetPlatformIDsKHR
           : !strcmp(name, "clGetPlatformInfo") ? (void *)info : 0;
}
__attribute__((constructor)) static void claim(void) {
    if (getenv("CLAIMED")) abort();
    setenv("CLAIMED", "1", 1);
}
"""


def add_driver(clconform, name, source):
    library = clconform.folder / f"lib{name}.so"
    subprocess.run(
        ["cc", "-w", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-xc", "-", "-o", library], input=source.encode(), check=True
    )
    (clconform.vendors / f"{name}.icd").write_text(f"{library}\n")


def labels(run):
    return [device["label"] for device in json.loads(run.stdout)["devices"]]


@pytest.mark.sanitized
def test_two_devices_of_one_platform(clconform):
    assert labels(clconform("devices", "--json", env=TWO_DEVICES)) == ["pocl-cpu", "pocl-cpu-2"]
    run = clconform(clconform.case(small_cases("a")), "--all-devices", env=TWO_DEVICES)
    assert run.status == 0
    assert sorted(result["device"] for result in run.of_type("result")) == ["pocl-cpu", "pocl-cpu-2"]


@pytest.mark.parametrize(
    "options, chosen",
    [
        ([], ["pocl-cpu"]),
        (["--device", "1"], ["pocl-cpu-2"]),
        (["--device", "pocl-cpu"], ["pocl-cpu"]),
        (["--device", "cpu"], ["pocl-cpu", "pocl-cpu-2"]),
        (["--device", "PORTABLE"], ["pocl-cpu", "pocl-cpu-2"]),
        (["--device", "0", "--device", "gpu"], []),
    ],
)
def test_selectors(clconform, options, chosen):
    run = clconform(clconform.case(small_cases("a", needs={"version": 9.9})), *options, env=TWO_DEVICES)
    assert [device["device"] for device in run.of_type("device")] == chosen
    assert run.status == 3
    assert ("nothing was checked" if chosen else "--device gpu matches no device") in run.output


def test_a_driver_named_in_several_ways_counts_once(clconform):
    (clconform.vendors / "windows.icd").write_bytes(b"libpocl.so.2 \r\n")
    assert labels(clconform("devices", "--json", env={"OCL_ICD_FILENAMES": "libpocl.so.2"})) == ["pocl-cpu"]


@pytest.mark.parametrize(
    "options, env",
    [
        (["--icd", POCL_ICD], {}),
        (["--icd", "pocl-only"], {}),
        (["--icd", POCL_LIBRARY], {}),
        ([], {"OCL_ICD_FILENAMES": f"libmissing.so:{POCL_LIBRARY}"}),
        ([], {"OCL_ICD_VENDORS": str(POCL_ICD)}),
        ([], {"OCL_ICD_VENDORS": None, "OPENCL_VENDOR_PATH": "pocl-only"}),
    ],
)
def test_every_way_to_name_a_driver(clconform, options, env):
    (clconform.folder / "empty").mkdir()
    assert labels(clconform("devices", "--json", *options, env={"OCL_ICD_VENDORS": "empty", **env})) == ["pocl-cpu"]


def test_no_driver_and_no_device_say_how_to_get_one(clconform):
    case = clconform.case(small_cases("a"))
    run = clconform(case, faulty="no-device")
    assert run.status == 3
    assert "pocl: shows no device" in run.output
    assert run.junit.find(".//error") is not None
    (clconform.vendors / POCL_ICD.name).unlink()
    for run in clconform(case), clconform("devices"), clconform("bench"):
        assert run.status == 3
        assert "apt-get install pocl-opencl-icd" in run.output


@pytest.mark.parametrize(
    "mode, verdict, words",
    [("crash-on-load", "crash", "SIGSEGV"), ("hang-on-load", "timeout", "hung"), ("exit-on-load", "crash", "status 0")],
)
def test_a_driver_that_dies_while_loading_is_a_result(clconform, mode, verdict, words):
    run = clconform(clconform.case(small_cases("a")), "--timeout", "500ms", faulty=mode)
    assert run.status == 3
    assert run.verdicts == {"discovery/pocl": verdict}
    assert words in run.results["discovery/pocl"]["message"]


@pytest.mark.sanitized
def test_broken_drivers_do_not_keep_the_others_from_being_tested(clconform):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n"
    add_driver(clconform, "aborts", headers + '__attribute__((constructor)) void f(void) { puts("last words"); abort(); }')
    add_driver(clconform, "other", "int unrelated;")
    (clconform.vendors / "gone.icd").write_text("libgone.so.1\n")
    (clconform.vendors / "blank.icd").write_text("")
    case = clconform.case(small_cases("a"))
    run = clconform(case, "--all-devices")
    assert run.status == 1
    assert run.verdicts == {
        "discovery/aborts": "crash",
        "discovery/blank": "warn",
        "discovery/gone": "warn",
        "discovery/other": "warn",
        "s/a": "pass",
    }
    assert "last words" in run.results["discovery/aborts"]["output"]
    assert "libgone.so.1: cannot open shared object" in run.results["discovery/gone"]["message"]
    assert clconform(case, "--all-devices", "--baseline", run.out / "failures", "--out", "again").status == 0
    assert clconform(case, "--icd", clconform.vendors / "gone.icd", "--icd", POCL_ICD).status == 3


def test_drivers_that_cannot_share_a_process_are_a_warning(clconform):
    add_driver(clconform, "one", JEALOUS_DRIVER)
    add_driver(clconform, "two", JEALOUS_DRIVER)
    run = clconform(clconform.case(small_cases("a")), "--all-devices")
    assert run.status == 0
    assert run.verdicts == {"discovery/shared-process": "warn", "s/a": "pass"}
    assert "SIGABRT" in run.results["discovery/shared-process"]["message"]
