"""A driver engineer's first minute: impact, ranking, grouping by cause, backtraces and bug reports."""

import json
import os
import pty
import re
import subprocess

import pytest

from journals import about, device, end, result, run, whole, write
from small_cases import small_cases
from support import BINARY

pytestmark = pytest.mark.sanitized

OUT_OF_BOUNDS = {"type": "required", "text": "A region that is out of bounds gives CL_INVALID_VALUE."}
STACK = ["#0 libc.so.6+0x10 abort", "#1 libacme.so+0x20 copy_rows", "#2 clconform+0x30", "#3 libc.so.6+0x40"]


def failure(name, verdict, symptom, message="it went wrong", **fields):
    return result(f"a/{name}", verdict, message, symptom=symptom, signature=name, **fields)


def index_of(stdout):
    return re.findall(r"^  ([a-z-]+) +\d+  .*\(a/([\w-]+)\)$", stdout, re.MULTILINE)


def test_a_journal_without_impacts_is_ranked_by_them(clconform):
    crash = {"call": "clEnqueueCopyBuffer", "signal": "SIGSEGV", "backtrace": STACK}
    died = "the worker died of SIGSEGV in clEnqueueCopyBuffer(size=4)"
    records = whole(
        failure("accepted", "fail", "wrong-code", "returned CL_SUCCESS, expected CL_INVALID_VALUE", code="CL_SUCCESS"),
        failure("invalid-crash", "crash", "crash", died, rule=OUT_OF_BOUNDS, **crash),
        failure("leak", "fail", "leak"),
        failure("misnamed", "fail", "wrong-code", "returned X, expected CL_INVALID_VALUE", code="CL_INVALID_OPERATION"),
        failure("refused", "fail", "wrong-code", "failed with CL_INVALID_VALUE", code="CL_INVALID_VALUE"),
        failure("slow", "warn", "degraded"),
        failure("valid-crash", "crash", "crash", died, **crash),
        failure("wrong", "fail", "wrong-data"),
        about("finding", "a/valid-crash", signature="valid-crash", reproducer="int x;"),
    )

    done = clconform("report", write(clconform.folder / "run", records), "--out", "out")

    assert index_of(done.stdout) == [
        ("wrong-result", "wrong"),
        ("crash", "valid-crash"),
        ("refusal", "leak"),
        ("refusal", "refused"),
        ("validation", "invalid-crash"),
        ("validation", "accepted"),
        ("validation", "misnamed"),
        ("warn", "slow"),
    ]
    assert done.stdout.lstrip().startswith("FAIL  a/wrong ")
    assert done.junit.find(".//testcase[@name='a/wrong']/failure").get("message") == "[wrong-result] it went wrong"
    summary = (clconform.folder / "out/summary.md").read_text()
    assert re.findall(r"^\| ([a-z-]+) \| \S+ \| a/([\w-]+) ", summary, re.MULTILINE) == index_of(done.stdout)[:-1]
    assert re.findall(r"^### ([a-z-]+): a/([\w-]+) ", summary, re.MULTILINE) == index_of(done.stdout)[:-1]
    bug_report = done.reproducers[0].with_suffix(".md").read_text()
    assert bug_report.replace("\\", "").startswith("# clEnqueueCopyBuffer crashes with SIGSEGV in copy_rows (a/valid-crash)\n")
    assert "backtrace:\n  #1 libacme.so+0x20 copy_rows\n`" in bug_report


def test_only_verbose_prints_every_finding_in_full(clconform):
    failures = [failure(f"n{n}", "fail", "wrong-data", details=["a line"] * 10) for n in range(30)]
    folder = write(clconform.folder / "run", whole(*failures, failure("slow", "warn", "degraded")))

    brief, verbose = clconform("report", folder).stdout, clconform("report", folder, "--verbose").stdout

    assert (brief.count("\nFAIL  "), len(index_of(brief)), "\nWARN  " in brief) == (4, 31, False)
    assert (verbose.count("\nFAIL  "), len(index_of(verbose)), "\nWARN  " in verbose) == (30, 31, True)


def test_a_crash_in_a_call_step_that_expects_an_error_is_validation(clconform):
    cases = json.loads(small_cases("invalid"))
    cases["cases"][0]["steps"].append({"clCreateBuffer": {"size": 0, "expect": ["CL_INVALID_BUFFER_SIZE"]}})

    done = clconform(clconform.case(json.dumps(cases)), "--shrink-time", 0, faulty="crash")

    assert (done.verdicts["s/invalid"], done.results["s/invalid"]["impact"]) == ("crash", "validation")


def test_crashes_at_one_site_are_one_finding_that_a_valid_test_stands_for(clconform):
    cases = json.loads(small_cases("invalid", "valid", "valid-too"))
    cases["cases"][0]["steps"][1]["launch"]["expect"] = "CL_INVALID_VALUE"

    done = clconform(clconform.case(json.dumps(cases)), "--jobs", 1, "--shrink-time", 0, faulty="crash")

    assert [result["impact"] for result in done.results.values()] == ["validation", "crash", "crash"]
    assert re.search(r"^  crash +3  .*\(s/valid\)$", done.stdout, re.MULTILINE) and len(done.reproducers) == 1
    # No frame of the layer is exported, so these names come from its symbol table.
    assert re.match(r"#\d+ libfaulty.so\+0x\w+ \w+", done.results["s/valid"]["backtrace"][0])
    assert not any("clconform+" in frame for frame in done.results["s/valid"]["backtrace"])


def test_a_frame_has_its_source_line_where_the_library_has_one(clconform):
    source = clconform.folder / "driver.c"
    source.write_text("static void inner(int *p) {\n*p = 1;\n}\nint clFlush(void *queue) {\ninner(0);\nreturn 0;\n}\n")
    subprocess.run(["cc", "-g", "-shared", "-fPIC", source, "-o", clconform.folder / "libdriver.so"], check=True)
    wrapper = f"env LD_PRELOAD={clconform.folder}/libdriver.so ASAN_OPTIONS=verify_asan_link_order=0"

    done = clconform(clconform.case(small_cases("a")), "--shrink-time", 0, "--wrapper", wrapper)

    top, caller = done.results["s/a"]["backtrace"]
    assert top.endswith(f" inner at {source}:2") and caller.endswith(f" clFlush at {source}:5")


def test_a_cause_joins_cases_and_keeps_others_apart(clconform):
    def case(name, step, **keys):
        steps = [{"buffer": {"name": "a", "count": 4}}, {step: {"buffer": "a", "expect": "CL_INVALID_VALUE", **keys}}]
        return {"name": name, "kind": "steps", "steps": steps}

    cases = [case("read", "read") | {"cause": "a whole buffer"}, case("write", "write", fill=1) | {"cause": "a whole buffer"}]

    done = clconform(clconform.case(json.dumps({"version": 1, "suite": "s", "cases": [*cases, case("other", "read")]})), "--jobs", 1)

    assert [finding["id"] for finding in done.of_type("finding")] == ["s/read", "s/other"]
    assert re.search(r"^  validation +2  clEnqueueReadBuffer accepts a whole buffer  \(s/read\)$", done.stdout, re.MULTILINE)


def test_each_query_of_a_case_is_a_finding_of_its_own(clconform):
    def variant(name, query, **keys):
        return {"name": name, "steps": [{"clGetDeviceInfo": {"param_name": query, "type": "uint", **keys}}]}

    variants = [
        variant("units", "CL_DEVICE_MAX_COMPUTE_UNITS", equals=0),
        variant("units-again", "CL_DEVICE_MAX_COMPUTE_UNITS", equals=0),
        variant("bits", "CL_DEVICE_ADDRESS_BITS", **{"assert": "value < 8"}),
    ]
    case = {"version": 1, "suite": "s", "cases": [{"name": "c", "kind": "steps", "variants": variants}]}

    done = clconform(clconform.case(json.dumps(case)), "--jobs", 1, "--shrink-time", 0)

    assert [finding["id"] for finding in done.of_type("finding")] == ["s/c/variant=units", "s/c/variant=bits"]
    assert " 1  wrong answer to CL_DEVICE_ADDRESS_BITS  (" in done.stdout


def test_generated_tests_whose_one_program_does_not_build_are_one_finding(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: c, kind: random-calls, seed: 1..3}]}")

    done = clconform(case, "--jobs", 1, "--shrink-time", 0, faulty="builds-nothing")

    assert list(done.verdicts.values()) == ["fail"] * 3 and len(done.of_type("finding")) == 1


def test_a_run_names_the_devices_that_it_passed_over(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: alloc, size: 1}]}")
    two = {"POCL_DEVICES": "basic basic cpu-minimal cpu-minimal"}
    assert "Not tested: pocl-cpu-2" in clconform(case, env=two).stdout
    assert "Not tested" not in clconform(case, "--device", 0, env=two).stdout
    merged = [run(other_devices=["other"]), device(0), device(0, "other"), end()]
    assert "Not tested" not in clconform("report", write(clconform.folder / "run", merged)).stdout


def test_list_says_what_each_suite_checks(clconform):
    ids = clconform("list")
    rows = [line.split(maxsplit=2) for line in clconform("list", "--suites").stdout.splitlines()[1:]]

    assert ids.stderr == ""
    assert {row[0]: int(row[1]) for row in rows} == {
        row[0]: sum(name.startswith(f"{row[0]}/") for name in ids.stdout.split()) for row in rows
    }
    assert [row[0] for row in rows if len(row) < 3] == [], "give the suite's file an `about`"

    reader, terminal = pty.openpty()
    with subprocess.Popen([BINARY, "list", "--shard", "1/500"], stdout=terminal, stderr=subprocess.PIPE, text=True) as shown:
        assert "what it checks" in shown.communicate()[1]
    os.close(reader)
    os.close(terminal)
