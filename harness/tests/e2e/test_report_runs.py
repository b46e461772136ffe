"""The reports of real runs."""

import contextlib
import os
import pty
import re

import pytest

CASES = """
version: 1
suite: s
cases:
  - {name: small, kind: alloc, size: [64, 4096, 65536]}
"""


def on_terminal(clconform, **options):
    ours, theirs = pty.openpty()
    process = clconform.start(clconform.case(CASES), "--jobs", 1, stdout=theirs, **options)
    os.close(theirs)
    shown = b""
    # Reading a terminal whose other end has closed is an error.
    with contextlib.suppress(OSError):
        while piece := os.read(ours, 65536):
            shown += piece
    os.close(ours)
    assert clconform.finish(process).status == 0
    return shown.decode()


@pytest.mark.parametrize("no_colour", [None, "1"])
def test_a_terminal_gets_a_live_line(clconform, no_colour):
    shown = on_terminal(clconform, env={"TERM": "xterm", "NO_COLOR": no_colour})
    assert re.search(r"pocl-cpu  \[[#.]+\] \d/3, .*\r\n\r\x1b\[1A\x1b\[J", shown)
    assert bool(re.search(r"\x1b\[[\d;]*m", shown)) == (no_colour is None)
    assert "3 pass" in shown.rpartition("\x1b[J")[2]


def test_a_log_gets_plain_lines(clconform):
    run = clconform(clconform.case(CASES), "--jobs", 1, env={"TERM": "xterm"})
    assert "\x1b" not in run.output and "\r" not in run.output
    assert re.search(r"seed \d+\n(.*\n)*pocl-cpu: 3 tests on .*driver ", run.stdout)


def test_a_hostile_driver_cannot_spoil_the_reports(clconform):
    run = clconform(clconform.case(CASES), "--jobs", 1, "--fail-fast", faulty="hostile-text,crash")
    assert run.status == 1 and "\x1b" not in run.output
    assert "\\x" in run.junit.find(".//property[@name='device']").get("value")
    assert "the driver printed:" in run.junit.find(".//failure").text
    assert (run.out / "report.html").read_bytes().decode().count("</script") == 2


def test_failures_given_back_make_the_run_green(clconform):
    arguments = (clconform.case(CASES), "--all-devices", "--jobs", 1, "--strict", "--filter", "s/small/size=4096")
    options = {"faulty": "wrong-data", "env": {"POCL_DEVICES": "pthread basic"}}
    first = clconform(*arguments, "--out", "first", **options)
    assert first.status == 1 and len(list((first.out / "failures").iterdir())) == 2
    second = clconform(*arguments, "--baseline", first.out / "failures", "--out", "second", **options)
    assert second.status == 0 and len(second.junit.findall(".//skipped[@type='known']")) == 2
    for path in (first.out / "failures").iterdir():
        assert (second.out / "failures" / path.name).read_text() == path.read_text()


def test_each_shard_is_complete_and_only_all_of_them_are_a_run(clconform):
    shards = [clconform(clconform.case(CASES), "--jobs", 1, "--shard", f"{k}/2", "--out", f"shard{k}") for k in (1, 2)]
    assert [shard.status for shard in shards] == [0, 0]
    assert clconform("report", shards[0].out, "--out", "half").status == 3
    merged = clconform("report", *(shard.out for shard in shards), "--out", "merged")
    assert merged.status == 0 and merged.junit.get("tests") == "3"
