"""The kinds scan and select on PoCL: small devices, bad cases, reproducers, and the benchmark's figures."""

import pytest

HEADER = "version: 1\nsuite: s\ncases:\n"
REQUIRED_SIZES = [0, 1, 10, 255, 256, 257, 1019, 1024, 1029, 4091, 4096, 4101, 786432, 786437, 1048576, 1048577]
REQUIRED_SIZES += [8388611, 16777221]

EVERY_SHAPE = """
  - name: scan
    kind: scan
    size: [0, 1, tile+1, 4101]
    variants:
      - {shape: [cpu, gpu]}
      - {algorithm: [hillis-steele, blelloch]}
      - {shape: gpu, type: struct, op: affine}
  - {name: select, kind: select, op: partition, values: index, shape: gpu, size: [0, 4101]}
"""


def case(clconform, *cases):
    return clconform.case(HEADER + "".join(f"  - {{name: c{n}, {keys}}}\n" for n, keys in enumerate(cases)))


def test_the_default_profile_has_each_size_that_has_broken_a_driver(clconform):
    ids = clconform("list", "--filter", "scan/exclusive-add/*").stdout.split()

    assert ids == [f"scan/exclusive-add/type=int/size={size}" for size in REQUIRED_SIZES]


@pytest.mark.sanitized
def test_every_shape_passes_with_groups_of_one(clconform):
    run = clconform(clconform.case(HEADER + EVERY_SHAPE), env={"POCL_MAX_WORK_GROUP_SIZE": "1"})

    assert list(run.verdicts.values()) == ["pass"] * 22
    assert all(result["bytes_checked"] > 0 for result in run.results.values())


def test_every_shape_passes_with_the_least_local_memory(clconform):
    run = clconform(clconform.case(HEADER + EVERY_SHAPE), faulty="tiny-limits")

    assert list(run.verdicts.values()) == ["pass"] * 22


@pytest.mark.sanitized
def test_what_the_device_cannot_do_is_skipped_with_the_reason(clconform):
    reasons = {
        "kind: scan, size: 10, group: max_wg+1": "work-group of",
        "kind: select, size: 10, group: max_wg+1": "work-group of",
        "kind: scan, size: 10, algorithm: blelloch, group: none": "cannot leave the work-group size",
        "kind: scan, size: 10, type: double": "no double precision",
        "kind: select, size: 10, type: double": "no double precision",
        "kind: scan, size: max_alloc, type: uchar, in_place: true": "needs a buffer of",
    }

    run = clconform(case(clconform, *reasons), "--max-memory", "64GiB", faulty="no-doubles")

    for n, reason in enumerate(reasons.values()):
        assert run.verdicts[f"s/c{n}"] == "skip"
        assert reason in run.results[f"s/c{n}"]["message"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("op: affine, type: float", "affine needs an integer type"),
        ("algorithm: work-group, type: uchar", "the work-group built-ins do only"),
        ("algorithm: sub-group, segments: tiny", "the sub-group built-ins do only"),
        ("algorithm: serial, run: 1", "run"),
    ],
)
def test_a_scan_that_has_no_meaning_is_refused(clconform, keys, cause):
    run = clconform("check", case(clconform, f"kind: scan, size: 1, {keys}"))

    assert run.status == 2
    assert "case.yaml:4:" in run.output
    assert cause in run.output


def test_a_constant_offset_from_a_boundary_on_is_diagnosed(clconform):
    run = clconform("--filter", "scan/exclusive-add/type=int/size=786437", "--shrink-time", 0, faulty="wrong-at-one-size")

    assert run.status == 1
    for fact in ("540672", "245765 of 786437", "66680684", "intact"):
        assert fact in run.output


@pytest.mark.parametrize(
    "keys",
    [
        "kind: scan, shape: gpu, type: struct, op: affine, initial: 0x1234567",
        "kind: scan, algorithm: blelloch, type: uchar, op: max, segments: boundaries, mode: inclusive",
        "kind: scan, algorithm: hillis-steele, type: long, op: min, in_place: true",
        "kind: scan, algorithm: blelloch, type: float2",
        "kind: select, op: unique, type: char, keep: runs, values: index, shape: gpu",
    ],
)
def test_a_reproducer_agrees_with_a_sound_driver_and_not_with_a_faulty_one(clconform, keys):
    run = clconform(case(clconform, f"{keys}, size: 9*tile+2"), "--shrink-time", 0, faulty="lost-work-group:9")

    assert run.verdicts["s/c0"] == "fail"
    [source] = run.reproducers
    assert clconform.reproduce(source).returncode == 0
    assert clconform.reproduce(source, faulty="lost-work-group:9").returncode == 1


def test_bench_checks_every_round_and_records_its_figures(clconform):
    run = clconform(case(clconform, "kind: scan, size: 100000, bench: 3"))

    figures = {record["name"]: record["value"] for record in run.of_type("measurement")}
    assert run.results["s/c0"]["bytes_checked"] >= 3 * 400000
    assert figures["bytes"] == 400000
    assert 0 < figures["device_seconds"] < figures["whole_seconds"]
