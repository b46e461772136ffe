"""What the host lacks is an `error` that names it, and never excuses a defect of the driver."""

import os
import resource
import shlex
import shutil
import signal
import subprocess

import pytest

from small_cases import details, small_cases, wait_for_record
from support import BINARY, Run

MIB = 1 << 20
FAST = ("--jobs", 1, "--shrink-time", 0)
TWO_SUITES = {"a.yaml": small_cases("a", "b", suite="one"), "b.yaml": small_cases("a", suite="two")}


def limit(name, value):
    return lambda: resource.setrlimit(name, (value, value))


def cold(clconform):
    (clconform.folder / "cache").mkdir(exist_ok=True)
    return {"POCL_CACHE_DIR": str(clconform.folder / "cache")}


def run_under(clconform, wrapper, *arguments, faulty=None, env=None):
    """Runs the binary as the last words of another command. Skips where this system refuses that command."""
    wrapper = [shutil.which(wrapper[0]), *wrapper[1:]]
    if subprocess.run([*wrapper, "true"], cwd=clconform.folder, capture_output=True, check=False).returncode:
        pytest.skip(f"this system does not allow: {shlex.join(wrapper)}")
    done = subprocess.run(
        [*wrapper, *map(str, (BINARY, *arguments))],
        cwd=clconform.folder,
        env=clconform.environment(faulty, env),
        capture_output=True,
        text=True,
        check=False,
    )
    print(done.stdout, done.stderr)
    return Run(done.returncode, done.stdout, done.stderr, clconform.folder / "clconform-out")


def obeying_permissions():
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else ["env"]


def preloading(clconform, source):
    library = clconform.folder / "libpreloaded.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source, text=True, check=True)
    return {"LD_PRELOAD": str(library)}


def assert_the_hosts(run, trouble, words):
    assert run.status == 3
    for result in run.results.values():
        assert (result["verdict"], result["host_trouble"]) == ("error", trouble)
        assert words in result["message"]
    assert len({result["signature"] for result in run.results.values()}) == 1
    assert not run.of_type("rerun") and not run.reproducers


@pytest.mark.sanitized
def test_a_cache_that_is_not_writable_is_one_error(clconform):
    env = cold(clconform)
    (clconform.folder / "cache").chmod(0o555)
    cases = [clconform.case(text, name) for name, text in TWO_SUITES.items()]
    run = run_under(clconform, obeying_permissions(), *cases, *FAST, env=env)
    assert_the_hosts(run, "folder", f"{env['POCL_CACHE_DIR']}: Permission denied")
    assert len(run.results) == 3
    assert run.stdout.count("\nERROR ") == 1


def test_a_cache_that_is_no_folder(clconform):
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: scan, size: 100}]}")
    link = clconform.folder / "link"
    link.symlink_to("unmounted/cache")
    for cache, words in ((case, "Not a directory"), (link, "No such file")):
        # Which folder a driver uses is not known, so another program's must not be named in its place.
        other = clconform.folder / f"other-{cache.name}"
        other.symlink_to(cache)
        env = {"OTHER_CACHE_DIR": str(other), "POCL_CACHE_DIR": str(cache)}
        run = clconform(case, *FAST, "--out", f"out-{cache.name}", env=env)
        assert run.status == 3
        if run.results:  # or else the driver hid its device
            assert_the_hosts(run, "folder", words)
            assert all(folder in run.results["s/a"]["message"] for folder in env.values())


@pytest.mark.parametrize("options, words", [("size=16k", "No space left"), ("ro", "Read-only"), ("noexec", "noexec")])
def test_a_cache_on_a_file_system_that_cannot_serve(clconform, options, words):
    wrapper = ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o {options} none cache && exec "$@"', "-"]
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: scan, size: 100}]}")
    assert_the_hosts(run_under(clconform, wrapper, case, *FAST, env=cold(clconform)), "folder", words)


def test_a_path_without_the_linker(clconform):
    run = clconform(clconform.case(small_cases("a")), *FAST, env={**cold(clconform), "PATH": "/nonexistent"})
    if run.status == 0:
        pytest.skip("this PoCL does not look for a linker on PATH")
    assert_the_hosts(run, "linker", "ld, which is not on PATH")


@pytest.mark.parametrize("mebibytes", [100, 400])
def test_a_low_limit_on_address_space(clconform, mebibytes):
    case = clconform.case(small_cases("a"))
    run = clconform(case, *FAST, env=cold(clconform), preexec_fn=limit(resource.RLIMIT_AS, mebibytes * MIB))
    assert_the_hosts(run, "memory", f"{mebibytes} MiB (ulimit -v)")
    assert run.of_type("run")[0]["limits"]["address_space"] == mebibytes * MIB


def test_our_own_allocation_meets_the_limit_on_address_space(clconform):
    source = """
        #include <stddef.h>
        #include <string.h>
        void *__libc_calloc(size_t count, size_t size);
        static int is_probe;
        __attribute__((constructor)) static void start(int count, char **words)
        {
            is_probe = count > 1 && strcmp(words[1], "--internal-probe") == 0;
        }
        void *calloc(size_t count, size_t size)
        {
            return is_probe ? NULL : __libc_calloc(count, size);
        }
    """
    case, env = clconform.case(small_cases("a")), preloading(clconform, source)
    run = clconform(case, *FAST, env=env, preexec_fn=limit(resource.RLIMIT_AS, 400 * MIB))
    assert_the_hosts(run, "memory", "400 MiB (ulimit -v)")
    assert "the harness gave up" in run.stdout


def test_a_low_limit_on_processes(clconform):
    # The limit does not bind root, and counts all of a user's processes outside a namespace of its own.
    other_user = ["setpriv", "--ruid=54321", "--bounding-set=-sys_admin,-sys_resource", "--inh-caps=-all"]
    wrapper = [*(other_user if os.getuid() == 0 else ["unshare", "-U"]), shutil.which("prlimit"), "--nproc=2"]
    run = run_under(clconform, wrapper, clconform.case(small_cases("a")), *FAST)
    assert_the_hosts(run, "processes", "ulimit -u")
    assert run.of_type("run")[0]["limits"]["processes"] == 2


@pytest.mark.parametrize(
    "number, words", [(signal.SIGSTOP, "stopped"), (signal.SIGABRT, "SIGABRT"), (signal.SIGALRM, "SIGALRM")]
)
def test_a_signal_to_a_worker_from_outside(clconform, number, words):
    timeout = "3s" if number == signal.SIGSTOP else "60s"
    process = clconform.start(clconform.case(small_cases("spins")), *FAST, "--timeout", timeout, faulty="observer")
    wait_for_record(clconform, "start", "s/spins")
    os.kill(clconform.layer_loads()[-1], number)
    run = clconform.finish(process)
    assert run.verdicts == {"s/spins": "error"}
    assert words in run.results["s/spins"]["message"] and "from outside" in run.results["s/spins"]["message"]


def test_a_cramped_host_excuses_no_defect(clconform):
    """The linker and a cache folder are missing and memory is limited, but none of that is the cause."""
    case = clconform.case(small_cases("crashes", "wrong"))
    assert clconform(clconform.case(small_cases("a"), "warms-the-cache.yaml")).status == 0
    (clconform.folder / "locked").mkdir(mode=0o555)
    wrapper = [*obeying_permissions(), shutil.which("prlimit"), f"--as={64 << 30}"]
    env = {"OTHER_CACHE_DIR": str(clconform.folder / "locked"), "PATH": "/nonexistent"}
    assert run_under(clconform, wrapper, case, *FAST, env=env).verdicts == {"s/crashes": "crash", "s/wrong": "fail"}
    run = run_under(clconform, wrapper, case, *FAST, faulty="crash-in-build", env=env)
    assert set(run.verdicts.values()) == {"crash"}
    assert "failed 3 of 3 times" in details(run.results["s/crashes"])


@pytest.mark.parametrize("error", ["ENOSPC", "EACCES", "ENOTDIR", "ENOENT", "EAGAIN", "ENOMEM", "EMFILE"])
def test_a_driver_that_blames_a_sound_host_is_at_fault(clconform, error):
    source = f"""
        #include <errno.h>
        #include <stdio.h>
        int clBuildProgram(void) {{ errno = {error}; perror("compiler"); errno = {error}; return -11; }}
    """
    case = clconform.case("{version: 1, suite: s, cases: [{name: a, kind: scan, size: 100}]}")
    folders = {name: None for name in os.environ if "CACHE" in name.upper()}
    env = {**folders, **cold(clconform), "HOME": str(clconform.folder), **preloading(clconform, source)}
    run = clconform(case, *FAST, env=env, preexec_fn=limit(resource.RLIMIT_AS, 64 << 30))
    assert run.verdicts == {"s/a": "fail"}


def test_a_crash_under_a_limit_that_the_test_set_is_the_drivers(clconform):
    source = """
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <stdlib.h>
        void *clCreateBuffer(void *context, unsigned long flags, size_t size, void *host, int *code) {
            void *buffer = ((__typeof__(&clCreateBuffer))dlsym(RTLD_NEXT, __func__))(context, flags, size, host, code);
            if (!buffer) abort();
            return buffer;
        }
    """
    capped = "exhaustion/capped-recovery/flags=CL_MEM_ALLOC_HOST_PTR/first_use=map"
    env = preloading(clconform, source)
    run = clconform("--filter", capped, *FAST, env=env, preexec_fn=limit(resource.RLIMIT_AS, 64 << 30))
    assert run.verdicts == {capped: "crash"}
