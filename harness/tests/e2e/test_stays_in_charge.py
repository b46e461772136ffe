"""Signals and limits hold whatever the run is doing, and --resume continues only the same run."""

import contextlib
import os
import signal
import subprocess

import pytest

from small_cases import small_cases, wait_for_record, wait_until
from support import LAYER, POCL_ICD


@pytest.fixture
def full_pipe():
    """The two ends of a pipe that takes no more."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(writer, b"." * 4096)
    os.set_blocking(writer, True)
    yield reader, writer
    os.close(reader)
    os.close(writer)


@pytest.mark.sanitized
def test_a_signal_while_stdout_is_full(clconform, full_pipe):
    process = clconform.start(clconform.case(small_cases("a")), faulty="hang:1", stdout=full_pipe[1], stderr=full_pipe[1])
    wait_for_record(clconform, "start", "s/a")
    process.terminate()
    run = clconform.finish(process)
    assert run.status == 128 + signal.SIGTERM
    assert run.junit.find(".//testcase") is not None


def test_the_time_limit_while_stdout_is_full(clconform, full_pipe):
    case = clconform.case(small_cases("a"))
    run = clconform(case, "--time-limit", "1s", env={"OPENCL_LAYERS": str(LAYER), "FAULTY_MODE": "hang:1"}, stdout=full_pipe[1])
    assert run.status == 3
    assert run.of_type("end")[0]["stopped"] == "time-limit"


def test_the_memory_budget_holds_and_a_late_reader_gets_everything(clconform, full_pipe):
    reader, writer = full_pipe
    case = clconform.case(small_cases("a"))
    process = clconform.start(case, "--max-memory", "300MiB", faulty="runaway-memory:400", stdout=writer)
    wait_until((clconform.folder / "clconform-out" / "report.html").exists)
    printed = b""
    while b"INCOMPLETE" not in printed:
        printed += os.read(reader, 65536)
    run = clconform.finish(process)
    assert run.status == 3
    assert "killed to hold the budget" in run.results["s/a"]["message"]
    assert printed.lstrip(b".").startswith(b"clconform ")


def test_a_signal_while_every_test_skips(clconform):
    process = clconform.start(clconform.case(small_cases("a", needs={"version": 9.9})), "--repeat", 100_000_000)
    wait_for_record(clconform, "result", "s/a")
    process.terminate()
    run = clconform.finish(process, timeout=60)
    assert run.status == 128 + signal.SIGTERM


def build_library(path, value, *options):
    source = f"int value = {value};"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", path, *options], input=source, text=True, check=True)


@pytest.mark.parametrize("changed, linker", [("driver", "sha1"), ("needed", "sha1"), ("needed", "none"), ("layer", "sha1")])
def test_resume_refuses_a_rebuilt_library(clconform, changed, linker):
    """The driver is a shell around PoCL, and pulls in one more library."""
    paths = {name: clconform.folder / f"lib{name}.so" for name in ("driver", "needed", "layer")}
    needs = {"needed": [], "layer": [LAYER], "driver": [paths["needed"], f"-l:{POCL_ICD.read_text().strip()}"]}

    def build(name, value):
        build_library(paths[name], value, f"-Wl,--build-id={linker},--no-as-needed", "-xnone", *needs[name])

    for name in needs:
        build(name, 1)
    words = clconform.case(small_cases("a")), "--icd", paths["driver"], "--resume"
    env = {"OPENCL_LAYERS": str(paths["layer"]), "FAULTY_MODE": "observer", "FAULTY_STATE": str(clconform.state)}
    journal = clconform(*words, env=env).out / "results.jsonl"
    if linker != "none":
        build(changed, 1)
    assert clconform(*words, env=env).status == 0
    before = journal.read_text()
    build(changed, 2)
    refused = clconform(*words, env=env)
    assert refused.status == 2
    assert f"{paths[changed]} has been rebuilt" in refused.stderr
    assert journal.read_text() == before


def test_resume_after_a_signal_during_discovery(clconform):
    case = clconform.case(small_cases("a"))
    process = clconform.start(case, faulty="hang-on-load")
    wait_until(clconform.layer_loads)
    process.terminate()
    assert clconform.finish(process).status == 128 + signal.SIGTERM
    run = clconform(case, "--resume")
    assert (run.status, run.verdicts) == (0, {"s/a": "pass"})
    assert len(run.of_type("run")) == 1


def test_resume_of_a_suite_named_discovery(clconform):
    case = clconform.case(small_cases("a", "pocl", suite="discovery"))
    clconform(case)
    run = clconform(case, "--resume")
    assert run.status == 0
    assert [result["verdict"] for result in run.of_type("result")] == ["pass", "pass"]
