"""Each planted defect is caught by the tests that its catch list names, and each lawful mode is let be."""

import re
from pathlib import Path

import pytest

from catalogue import FAILING, names_in, read_catches, read_mode_classes

CATCHES = read_catches()


def filters(catch):
    return [word for test_id in catch.verdicts for word in ("--filter", test_id)]


def pocl_fails_too(clconform, catch):
    """Some releases of PoCL have a planted defect for real."""
    return clconform(*filters(catch), "--shrink-time", 0, "--out", "unplanted", env=catch.env).status == 1


@pytest.mark.parametrize("catch", CATCHES, ids=[f"{catch.mode}@{min(catch.verdicts)}" for catch in CATCHES])
def test_mode_gives_the_listed_verdicts(clconform, catch):
    expected = set().union(*catch.verdicts.values())
    # Nothing else can end a planted hang, and it is a hang however loaded the machine is.
    timeout = ["--timeout", "5s"] if "timeout" in expected else []
    shrinking = [] if catch.is_shrunk and not timeout else ["--shrink-time", 0]

    run = clconform(*filters(catch), "--jobs", 1, *timeout, *shrinking, faulty=catch.mode, env=catch.env)

    for test_id, verdicts in catch.verdicts.items():
        assert run.verdicts.get(test_id) in verdicts, run.results.get(test_id, f"{test_id} did not run")
    if set(run.verdicts.values()) != {"skip"}:
        assert run.status == (1 if expected & FAILING else 0)
    assert run.junit.findall(".//testcase")
    if catch.reproducible:
        assert run.reproducers
        for source in run.reproducers:
            sound = clconform.reproduce(source, faulty=catch.sound_mode, env=catch.env)
            assert sound.returncode == 0 or pocl_fails_too(clconform, catch)
            assert clconform.reproduce(source, faulty=catch.mode, env=catch.env).returncode not in (0, 2)


def test_lists_expect_a_finding_for_each_defect_and_no_failure_of_a_lawful_mode():
    classes = read_mode_classes()
    verdicts = {}
    for catch in CATCHES:
        verdicts.setdefault(catch.mode.partition(":")[0], set()).update(*catch.verdicts.values())

    assert set(verdicts) <= set(classes)
    assert [mode for mode, seen in verdicts.items() if classes[mode] == "lawful" and seen & FAILING] == []
    assert [mode for mode, seen in verdicts.items() if classes[mode] == "defect" and seen <= {"pass", "skip"}] == []


def test_every_mode_is_tried():
    tried = set().union(*(catch.mode_names for catch in CATCHES))
    for path in set(Path(__file__).parent.glob("*.py")) - {Path(__file__)}:
        for text in re.findall(r"""["']([a-z][\w.:,{}-]*)["']""", path.read_text()):
            tried |= names_in(text)

    assert sorted(set(read_mode_classes()) - tried) == []


@pytest.mark.parametrize("mistake", ["no-such-mode", "crash:0", "crash:x", "no-images:3", "crash,hang"])
def test_a_mistake_in_the_mode_is_loud(clconform, mistake):
    source = clconform.case(
        "int clGetPlatformIDs(unsigned, void *, unsigned *);\n"
        "int main(void) { unsigned count; return clGetPlatformIDs(0, 0, &count); }\n",
        "load.c",
    )

    done = clconform.reproduce(source, faulty=mistake)

    assert done.returncode != 0
    assert "faulty: misused" in done.stderr
