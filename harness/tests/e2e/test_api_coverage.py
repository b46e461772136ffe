"""The built-in suites call every core entry point and ask every query, but for those that are listed here."""

import re
from pathlib import Path

import yaml

from support import ROOT

LEFT_OUT_CALLS = {
    "clCreatePipe": "No test uses pipes yet.",
    "clGetPipeInfo": "No test uses pipes yet.",
    "clSetDefaultDeviceCommandQueue": "No test uses device-side queues yet.",
    "clEnqueueNativeKernel": "No test uses native kernels yet.",
}
LEFT_OUT_QUERIES = {
    "CL_DEVICE_QUEUE_PROPERTIES": "The older name of CL_DEVICE_QUEUE_ON_HOST_PROPERTIES.",
    "CL_SAMPLER_MIP_FILTER_MODE": "Part of an extension.",
    "CL_SAMPLER_LOD_MIN": "Part of an extension.",
    "CL_SAMPLER_LOD_MAX": "Part of an extension.",
}


def cases(folder):
    return "\n".join(path.read_text() for path in (ROOT / "cases" / folder).rglob("*.yaml"))


def core_calls():
    """Those of OpenCL 3.0 that are not deprecated. Later headers have more."""
    header = Path("/usr/include/CL/cl.h").read_text()
    declarations = re.findall(r"^(cl[A-Z]\w+) *\(([^;]*);", header, re.MULTILINE)
    return {name for name, rest in declarations if not re.search("DEPRECATED|VERSION_3_[1-9]", rest)}


def test_every_entry_point_is_a_step_of_some_case():
    calls = core_calls()
    assert len(calls) > 95

    assert calls - set(re.findall(r"\b(cl[A-Z]\w+): *[{\n*&]", cases(""))) == set(LEFT_OUT_CALLS)


def test_every_query_is_in_the_table_of_queries():
    sets = re.findall(r"^SET\(\w+(?<!EXEC)_INFO,(.*?)\)\)$", (ROOT / "harness/model/constants.def").read_text(), re.M | re.S)
    names = set(re.findall(r"CL_\w+", " ".join(sets)))
    assert len(names) > 190

    assert names - set(re.findall(r"param_name: (CL_\w+)", cases("queries"))) == set(LEFT_OUT_QUERIES)


def test_one_pattern_excludes_every_test_that_allocates_svm():
    """Overcommitted SVM can hang a GPU. Each row of each case is searched, with what it inherits."""
    found = []
    for path in (ROOT / "cases").rglob("*.yaml"):
        document = yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        for case in document["cases"]:
            for row in case.pop("variants", [{}]):
                keys = {**case, **row}
                name = f"{document['suite']}/{case['name']}/{row.get('name', '')}"
                if "clSVMAlloc" in str(keys) or "svm" in str(keys.get("with")):
                    found.append(name)

    assert len(found) > 50
    assert [name for name in found if "svm" not in name] == []
