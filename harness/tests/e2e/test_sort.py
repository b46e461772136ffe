"""The sort kind: its kernels under Oclgrind, small devices, diagnoses, reproducers and bad cases."""

import re

import pytest

from support import ROOT

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"

SHAPES = """
    variants:
      - {name: cpu, shape: cpu}
      - {name: buckets, shape: buckets, begin_bit: 0, end_bit: 17}
      - {name: gpu, shape: gpu}
      - {name: split, algorithm: split}
      - {name: bitonic, algorithm: bitonic}
      - {name: merge, algorithm: merge}
"""


def suite(*cases):
    return "version: 1\nsuite: s\ncases:\n" + "".join(cases)


def sort(name="a", variants="", **keys):
    lines = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    return f"  - name: {name}\n    kind: sort\n{lines}{variants}"


def text_of(result):
    return "\n".join([result["message"], *result.get("details", [])])


def under_oclgrind(clconform, text):
    log = clconform.folder / "oclgrind.log"
    env = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNIFORM_WRITES", "UNINITIALIZED", "CHECK_API")}
    env.update(OCLGRIND_LOG=str(log), OCLGRIND_LOCAL_MEM_SIZE="1024")
    run = clconform(clconform.case(text), "--icd", OCLGRIND, "--jobs", 1, env=env)
    return run, log.read_text()


def test_every_kernel_is_clean_under_oclgrind_in_1_kib(clconform):
    """Each size has several tiles, so that every kernel of its algorithm is launched."""
    run, log = under_oclgrind(
        clconform,
        suite(
            sort("keys", SHAPES, end_bit=5, group=3, size="[0, 2*tile+2]"),
            sort("pairs", SHAPES, type="double", values="index", begin_bit=61, size="tile+9"),
            sort("long-spans", shape="gpu", end_bit=4, group=3, size="12*compute_units*tile+50"),
            sort("ungrouped", algorithm="[radix, bitonic, merge]", end_bit=9, group="none", size=11),
        ),
    )

    assert log == ""
    assert list(run.verdicts.values()) == ["pass"] * 22


def test_oclgrind_would_report_a_race_and_an_unset_value(clconform):
    _, log = under_oclgrind(
        clconform,
        suite("""
  - name: unsound
    kind: steps
    source: |
      kernel void k(global uint *a, local uint *unset) { a[0] = get_local_id(0); a[1] = *unset; }
    steps:
      - buffer: {name: a, type: uint, count: 2, fill: 0}
      - launch: {kernel: k, global: 2, local: 2, args: [a, {local: 4}]}
      - buffer: {name: b, type: uint, count: 1, fill: 0}
      - check: {buffer: b, equals: 0}
"""),
    )

    assert "data race" in log
    assert "Uninitialized value" in log


def test_every_kernel_file_belongs_to_an_algorithm():
    listed = set(re.findall(r'"sort/(\w+\.cl)"', (ROOT / "harness/testlib/sort/layout.c").read_text()))

    assert listed == {path.name for path in (ROOT / "kernels/sort").iterdir()}


@pytest.mark.sanitized
def test_a_device_with_groups_of_one_runs_every_shape_and_skips_larger_groups(clconform):
    case = clconform.case(suite(sort("a", SHAPES, group="[auto, max, 2]", size="3*tile+1")))

    run = clconform(case, env={"POCL_MAX_WORK_GROUP_SIZE": "1"})

    assert len(run.results) == 18
    for test_id, result in run.results.items():
        if "group=2" in test_id:
            assert result["verdict"] == "skip"
            assert "work-group of 2 (at most 1)" in result["message"]
        else:
            assert (result["verdict"], result["group"]) == ("pass", 1)


def test_kernels_that_need_a_group_skip_without_one(clconform):
    run = clconform(clconform.case(suite(sort(algorithm="[radix, split]", group="none", size=5))))

    assert run.verdicts == {"s/a/algorithm=radix": "pass", "s/a/algorithm=split": "skip"}


@pytest.mark.sanitized
def test_lost_and_doubled_keys_are_named(clconform):
    """One pass of sorted keys leaves them in place, and the defect copies keys 500 and 501 over the next two."""
    case = clconform.case(suite(sort(input="sorted", begin_bit=24, size=1000)))

    result = clconform(case, "--shrink-time", 0, faulty="keys-lost").results["s/a"]

    text = text_of(result)
    assert result["verdict"] == "fail"
    assert result["message"] == "keys were lost: 2 of 1000"
    for fate, index in (("doubled", 500), ("doubled", 501), ("lost", 502), ("lost", 503)):
        key = index * ((2**64 - 1) // 1000) >> 32
        assert f"{fate}: {key}, 1 copy; first at [{index}] of the input" in text
    assert "intact" in text


def test_an_output_that_was_never_written_is_called_poison(clconform):
    run = clconform(clconform.case(suite(sort(size="[0, 3]"))), "--shrink-time", 0, faulty="kernels-never-run")

    assert run.results["s/a/size=0"]["message"] == "the kernels counted 0 launches of 12"
    assert run.results["s/a/size=3"]["message"] == "keys were lost: 3 of 3; still poison: 3"


@pytest.mark.parametrize(
    ("defect", "reads", "message"), [("keys-lost", 2, "out of order"), ("kernels-never-run", 1, "0 launches")]
)
def test_a_refused_read_does_not_hide_the_wrong_data_before_it(clconform, defect, reads, message):
    """The count of launches is read first, and then the keys in chunks of 128Ki."""
    inject = f"{{call: clEnqueueReadBuffer, after: {reads}, times: 99}}"
    case = clconform.case(suite(sort(size="129Ki", inject=inject)))

    result = clconform(case, "--shrink-time", 0, faulty=defect).results["s/a"]

    assert (result["verdict"], result["symptom"]) == ("fail", "wrong-data")
    assert message in result["message"]


def test_values_are_checked_where_the_keys_are_right(clconform):
    """With equal keys any order of them is right, so only the values can show the damage."""
    case = clconform.case(suite(sort(algorithm="split", values="index", input="all-equal", group=3, size=9)))

    run = clconform(case, "--shrink-time", 0, faulty="barrier-ignored")

    assert run.verdicts == {"s/a": "fail"}
    assert "not stable from element" in text_of(run.results["s/a"])


@pytest.mark.parametrize(
    "keys",
    [
        {"type": "float", "input": "extremes", "order": "descending", "algorithm": "merge", "values": "index"},
        {"type": "long", "input": "reversed", "begin_bit": 29, "group": "none", "shape": "buckets"},
        {"type": "int", "input": "few-distinct", "algorithm": "bitonic", "values": "index"},
    ],
    ids=lambda keys: keys["input"],
)
def test_a_reproducer_passes_on_a_sound_driver_and_fails_on_a_faulty_one(clconform, keys):
    case = clconform.case(suite(sort(size=1029, **keys)))

    run = clconform(case, "--shrink-time", 0, faulty="kernels-never-run")

    (source,) = run.reproducers
    assert clconform.reproduce(source).returncode == 0
    assert clconform.reproduce(source, faulty="kernels-never-run").returncode == 1


@pytest.mark.sanitized
def test_a_benchmark_checks_every_round_and_releases_everything(clconform):
    run = clconform(clconform.case(suite(sort(bench=3, values="index", size=1000))), faulty="observer")

    measured = {record["name"]: record["value"] for record in run.of_type("measurement")}
    assert run.verdicts == {"s/a": "pass"}
    assert run.results["s/a"]["bytes_checked"] >= 3 * 8000
    assert measured["bytes"] == 8000
    assert 0 < measured["device_seconds"] < measured["whole_seconds"]
    assert set(clconform.leaked_objects()) <= {"context", "program"}, "only the worker may keep objects"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"end_bit": 33}, "end_bit is 33, but uint has 32 bits"),
        ({"begin_bit": 32}, "no bit to sort by"),
        ({"begin_bit": 8, "end_bit": 8}, "no bit to sort by"),
    ],
)
def test_a_bit_range_outside_the_key_is_refused_before_anything_runs(clconform, keys, cause):
    run = clconform("check", clconform.case(suite(sort(size=1, **keys))))

    assert run.status == 2
    assert re.search(rf"case\.yaml:7:\d+: .*{cause}", run.output)
