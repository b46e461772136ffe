"""The reproducers that come from a template do what their test does, and never accuse a sound driver."""

import re

import pytest


def reproducer_of(clconform, test_id, mode, *options):
    run = clconform("--filter", test_id, "--jobs", 1, "--shrink-time", 0, *options, faulty=mode)
    [source] = run.reproducers
    assert len(source.read_text().splitlines()) < 300
    return source


def test_work_under_pressure_is_in_the_reproducer(clconform):
    mode = "full-never-recovers:64"
    source = reproducer_of(clconform, "exhaustion/under-pressure/check=scan", mode)

    assert "kernel void scan(" in source.read_text()
    done = clconform.reproduce(source, faulty=mode)
    assert done.returncode == 1 and "CL_MEM_OBJECT_ALLOCATION_FAILURE, after every buffer was released" in done.stdout
    assert clconform.reproduce(source, faulty="memory-cap:64").returncode == 0


def test_the_error_that_was_seen_is_printed_by_name(clconform):
    mode = "full-wrong-code:64"
    source = reproducer_of(clconform, "exhaustion/refusal/first_use=write", mode)

    assert "it is CL_INVALID_VALUE" in clconform.reproduce(source, faulty=mode).stdout


def test_a_leak_is_judged_as_the_test_judges_it(clconform):
    source = reproducer_of(clconform, "stress/command-leak/per=launch", "leak-per-launch")

    assert re.search(r'\{"heap memory", 16, 1024, 268435456\}', source.read_text())
    assert "&events[event_count]" in source.read_text() and "clEnqueueMapBuffer" not in source.read_text()
    assert clconform.reproduce(source, faulty="refuse-some-launches").returncode == 0
    done = clconform.reproduce(source, faulty="launches-run-out:100")
    assert done.returncode == 2 and "CL_OUT_OF_RESOURCES from clEnqueueNDRangeKernel" in done.stdout


@pytest.mark.parametrize(
    ("test_id", "mode", "where"),
    [
        ("exhaustion/refusal/first_use=write", "full-hangs:64", "clEnqueueWriteBuffer"),
        ("stress/threads/variant=brief", "hang", "FAIL: thread"),
    ],
)
def test_a_hang_ends_by_itself_and_says_where(clconform, test_id, mode, where):
    source = reproducer_of(clconform, test_id, mode, "--timeout", "1s")
    assert clconform.reproduce(source, faulty="memory-cap:64").returncode == 0
    # The kernels are in PoCL's cache by now, so no sound call comes near this.
    source.write_text(source.read_text().replace("define SECONDS 30", "define SECONDS 4"))

    done = clconform.reproduce(source, faulty=mode)

    assert done.returncode == 1 and "hung" in done.stdout and where in done.stdout


def test_the_longest_is_short_and_passes_on_a_sound_driver(clconform):
    keys = "limit: address-space, check: sort, first_use: map, flags: CL_MEM_USE_HOST_PTR, size: 1MiB, elements: 9999, count: 2"
    path = clconform.case(f"version: 1\nsuite: s\ncases:\n- {{name: c, kind: exhaust, {keys}}}\n")

    [source] = clconform(path, "--timeout", "1s", "--shrink-time", 0, faulty="hang").reproducers

    assert len(source.read_text().splitlines()) < 300 and "kernel void sort(" in source.read_text()
    assert clconform.reproduce(source).returncode == 0
