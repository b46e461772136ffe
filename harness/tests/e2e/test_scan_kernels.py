"""The kernels of scan and select have no race and use no unset value, as Oclgrind sees them."""

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"

# Each size has three levels. Oclgrind has no work-group or sub-group built-ins, so two short files stay out.
SCALARS = """
version: 1
suite: s
cases:
  - name: scan
    kind: scan
    group: 3
    run: 8
    in_place: [false, true]
    size: [0, tile^2+7]
    variants:
      - {shape: [cpu, gpu]}
      - {algorithm: [hillis-steele, blelloch]}
  - name: select
    kind: select
    op: [copy-if, partition, unique]
    values: index
    size: [0, 83]
"""

STRUCTS = """
  - name: segments
    kind: scan
    group: 5
    run: 3
    size: 3*tile+2
    variants:
      - {shape: cpu, type: uchar, op: max, segments: boundaries}
      - {shape: gpu, type: struct, op: affine, segments: tiny, wide: true}
      - {algorithm: hillis-steele, type: float2, op: min, segments: tiny}
      - {algorithm: blelloch, type: double, segments: boundaries}
"""


def under_oclgrind(clconform, text, options="", faulty=None):
    log = clconform.folder / "oclgrind.log"
    env = {f"OCLGRIND_{name}": "1" for name in ("DATA_RACES", "UNIFORM_WRITES", "UNINITIALIZED", "CHECK_API")}
    env.update(OCLGRIND_LOG=str(log), OCLGRIND_LOCAL_MEM_SIZE="1024", OCLGRIND_BUILD_OPTIONS=options)
    arguments = ("--icd", OCLGRIND, "--jobs", 1, "--shrink-time", 0)
    run = clconform(clconform.case(text), *arguments, env=env, faulty=faulty)
    return run, log.read_text()


def test_the_kernels_are_clean_as_written_in_1_kib(clconform):
    run, log = under_oclgrind(clconform, SCALARS + STRUCTS, "-cl-opt-disable")

    assert log == ""
    assert list(run.verdicts.values()) == ["pass"] * 26


def test_the_kernels_are_clean_when_optimised(clconform):
    """Oclgrind cannot interpret some of what its optimiser makes of struct copies, so those stay out here."""
    run, log = under_oclgrind(clconform, SCALARS)

    assert log == ""
    assert list(run.verdicts.values()) == ["pass"] * 22


def test_the_same_check_finds_the_race_when_the_barriers_are_gone(clconform):
    text = "version: 1\nsuite: s\ncases:\n  - {name: a, kind: scan, algorithm: blelloch, group: 3, size: 6}\n"

    _, log = under_oclgrind(clconform, text, faulty="barrier-ignored")

    assert "data race at local memory" in log
