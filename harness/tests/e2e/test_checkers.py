"""Drivers under a checker, workers under a wrapper, and a test in clconform's own process."""

import shlex
import shutil
import signal
import subprocess

import pytest

from support import BUILD, OCLGRIND, is_sanitized

COPIES = """
version: 1
suite: s
anchors:
  - &a {buffer: {name: a, count: 16, fill: i}}
  - &copy [*a, {buffer: {name: b, count: 16}}, {copy: {from: a, to: b}}, {check: {buffer: b, equals: i}}]
cases:
  - {name: copy, kind: steps, steps: *copy}
  - {name: no-copy, kind: steps, steps: [*a, {check: {buffer: a, equals: i}}]}
  - {name: same-copy, kind: steps, steps: *copy}
"""

OUT_OF_BOUNDS = """
version: 1
suite: s
cases:
  - name: read
    kind: steps
    size: [3, 4]
    source: |
      kernel void k(global volatile int *a, int n) { a[n]; }
    steps:
      - buffer: {name: a, type: int, count: 4, fill: i}
      - launch: {kernel: k, global: 1, args: [a, {int: size}]}
      - check: {buffer: a, equals: i}
"""


def under_sanitizer(clconform, sanitizer, runtime, mode):
    layer = BUILD / f"libfaulty-{sanitizer}.so"
    if not layer.exists() or (sanitizer == "thread" and is_sanitized()):
        pytest.skip(f"this build has no test driver for the {sanitizer} sanitizer")
    library = subprocess.run(["gcc", f"-print-file-name={runtime}"], capture_output=True, text=True, check=True)
    # ThreadSanitizer cannot start where the kernel spreads mappings widely.
    fixed_addresses = "setarch -R " if sanitizer == "thread" else ""
    wrapper = "env" if is_sanitized() else f"{fixed_addresses}env LD_PRELOAD={library.stdout.strip()}"
    if subprocess.run([*shlex.split(wrapper), "true"], check=False).returncode != 0:
        pytest.skip(f"the {sanitizer} sanitizer does not run on this machine")
    clconform.expects_sanitizer_report = True
    arguments = ["--jobs", 1, "--shrink-time", 0, "--wrapper", wrapper]
    return clconform(clconform.case(COPIES), *arguments, faulty=mode, env={"OPENCL_LAYERS": str(layer)})


@pytest.mark.parametrize(
    ("sanitizer", "runtime", "mode", "verdict", "message"),
    [
        ("address", "libasan.so", "heap-overread", "crash", "AddressSanitizer: heap-buffer-overflow, in read_past"),
        ("undefined", "libubsan.so", "signed-overflow", "warn", "UndefinedBehaviorSanitizer: signed integer overflow"),
        ("thread", "libtsan.so", "data-race", "warn", "ThreadSanitizer: data race, in count_unlocked"),
    ],
)
def test_a_sanitizers_report_is_one_finding_against_the_driver(clconform, sanitizer, runtime, mode, verdict, message):
    run = under_sanitizer(clconform, sanitizer, runtime, mode)

    assert run.verdicts == {"s/copy": verdict, "s/no-copy": "pass", "s/same-copy": verdict}
    assert run.status == (1 if verdict == "crash" else 0)
    assert message in run.stdout
    assert "checker_errors.c:" in run.results["s/copy"]["output"]
    assert [finding["signature"] for finding in run.of_type("finding")] == [run.results["s/same-copy"]["signature"]]
    assert "--wrapper" in run.results["s/copy"]["rerun"]


def test_an_asan_build_that_is_not_preloaded_has_not_crashed(clconform):
    layer = BUILD / "libfaulty-address.so"
    if not layer.exists() or is_sanitized():
        pytest.skip("this needs a test driver with AddressSanitizer, and a harness without")

    run = clconform(clconform.case(COPIES), "--jobs", 1, env={"OPENCL_LAYERS": str(layer)})

    assert (run.status, set(run.verdicts.values())) == (3, {"error"})
    assert '--wrapper "env LD_PRELOAD=' in run.output


def test_oclgrinds_diagnostics_make_a_warning(clconform):
    run = clconform(clconform.case(OUT_OF_BOUNDS), "--icd", OCLGRIND, "--jobs", 1)

    assert run.verdicts == {"s/read/size=3": "pass", "s/read/size=4": "warn"}
    assert "Oclgrind: Invalid read of size 4 at global memory, in kernel k, line 1" in run.stdout


def test_a_wrapper_may_fork_and_one_that_fails_is_no_crash_of_the_driver(clconform):
    case = clconform.case(COPIES)

    forked = clconform(case, "--jobs", 1, "--wrapper", """sh -c 'echo >>started; "$@"; exit' sh""")
    failed = clconform(case, "--wrapper", "false", "--out", "failed")
    missing = clconform(case, "--wrapper", "no-such-tool -q")

    assert set(forked.verdicts.values()) == {"pass"}
    assert (clconform.folder / "started").read_text() == "\n\n"
    assert (failed.status, set(failed.verdicts.values())) == (3, {"error"})
    assert "--wrapper ended before it had started clconform" in failed.stdout
    assert (missing.status, "there is no program no-such-tool" in missing.stderr) == (2, True)


def test_a_crash_prints_a_command_that_crashes_in_process(clconform):
    run = clconform(clconform.case(OUT_OF_BOUNDS), "--filter", "s/read/size=3", "--shrink-time", 0, faulty="crash")
    command = run.of_type("finding")[0]["debug"]
    assert command in run.stdout
    words = shlex.split(command.partition("gdb --args ")[2])

    assert clconform(*words[1:], faulty="crash").status == -signal.SIGSEGV
    assert clconform(*words[1:], env={"ASAN_OPTIONS": "detect_leaks=0"}).verdicts == {"s/read/size=3": "pass"}
    if shutil.which("gdb") and not is_sanitized():
        gdb = ["gdb", "-batch", "-nx", "-readnever", "-ex", "run", "-ex", "bt 1", "--args", *words]
        env = clconform.environment("crash")
        stopped = subprocess.run(gdb, cwd=clconform.folder, env=env, capture_output=True, text=True, check=False)
        assert "in faulty_crash" in stopped.stdout or "ptrace" in stopped.stderr


def test_in_process_takes_one_test(clconform):
    run = clconform(clconform.case(COPIES), "--in-process")

    assert (run.status, "3 tests are selected" in run.stderr) == (2, True)
