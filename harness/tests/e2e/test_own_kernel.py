"""An application's kernel: data from files, headers, tolerances, and another device as the reference."""

import ast
import re
import shlex
import shutil
import struct
import subprocess

import pytest

from support import ROOT

EXAMPLE = ROOT / "docs/examples/blur.yaml"
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
QUICKLY = ("--jobs", 1, "--shrink-time", 0)
TWICE = '"kernel void twice(global const float *a, global float *b) { b[get_global_id(0)] = 2 * a[get_global_id(0)]; }"'
LAUNCH = "launch: {kernel: twice, global: 16, local: 4, args: [a, b]}"


def npy(descr, shape, code, values, fortran=False):
    header = f"{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + struct.pack(f"{descr[0]}{len(values)}{code}", *values)


def read_npy(path, code):
    data = path.read_bytes()
    start = 10 + struct.unpack_from("<H", data, 8)[0]
    return ast.literal_eval(data[10:start].decode()), [value for (value,) in struct.iter_unpack(code, data[start:])]


def cases(clconform, keys="", **steps):
    rows = "".join(f"  - {{name: {name}, kind: steps, {keys} steps: [{text}]}}\n" for name, text in steps.items())
    return clconform.case(f"version: 1\nsuite: s\ncases:\n{rows}")


def test_the_manuals_walk_ends_in_a_bug_report(clconform):
    page = (ROOT / "docs/own-kernel.md").read_text()
    assert re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1] in EXAMPLE.read_text()
    mode = "one-device-miscompiles:2"
    run = clconform(EXAMPLE, "--reference", 0, "--jobs", 1, faulty=mode, env=TWO_DEVICES)
    assert run.status == 1
    assert run.verdicts == {
        "blur/known-answer/options=plain": "fail",
        "blur/known-answer/options=no-optimiser": "pass",
        "blur/other-device": "fail",
    }
    for line in re.search(r"```\nFAIL.*?\n(.*?)```", page, re.DOTALL)[1].splitlines():
        assert line.split("...")[0].strip() in run.stdout

    result = run.results["blur/known-answer/options=plain"]
    saved = run.out / "repro" / result["data_file"]
    header, got = read_npy(saved, "=f")
    assert (header["descr"], header["shape"]) == ("<f4", (16, 16))
    assert [value > 1 for value in got] == [k % 16 < 12 for k in range(256)]
    assert any(saved.name in report.read_text() for report in run.out.glob("repro/*.md"))
    assert clconform("report", run.out, "--out", run.out).status == 1 and saved.exists()

    assert len(run.reproducers) == 2
    for source in run.reproducers:
        assert "pixel_at(int x" in source.read_text() and str(ROOT) not in source.read_text()
        assert clconform.reproduce(source).returncode == 0
        assert clconform.reproduce(source, "one-device-miscompiles:1").returncode == 1

    line = run.results["blur/other-device"]["rerun"] + " --in-process"
    again = subprocess.run(line, shell=True, cwd=clconform.folder, env=clconform.environment(mode), check=False)
    assert again.returncode == 1 and "--reference" in shlex.split(line)


def test_files_of_any_layout_give_the_same_elements(clconform):
    clconform.case(npy(">i2", (2, 3), "h", [0, 3, 1, 4, 2, 5], fortran=True), "fortran.npy")
    clconform.case(npy("<c8", (2,), "f", [0, 1, 2, 3]), "complex.npy")
    clconform.case(npy("<f2", (3,), "e", [0, 0.5, 1]), "half.npy")
    clconform.case(struct.pack("=8I", 0, 1, 2, 77, 3, 4, 5, 77), "padded.bin")
    path = cases(
        clconform,
        fortran="buffer: {name: a, load: fortran.npy}, check: {buffer: a, equals: [0, 1, 2, 3, 4, 5]}",
        triples="buffer: {name: a, type: short3, load: fortran.npy}, check: {buffer: a, offset: 1, equals: [3, 4, 5]}",
        complex="buffer: {name: a, count: 2, load: complex.npy, flags: CL_MEM_COPY_HOST_PTR}, check: {buffer: a, equals: i}",
        pairs="buffer: {name: a, type: float, count: 4, fill: i}, check: {buffer: a, load: complex.npy}",
        half="buffer: {name: a, type: half, count: 3, fill: i/2}, check: {buffer: a, load: half.npy}",
        raw="buffer: {name: a, type: uint3, count: 2, fill: i}, check: {buffer: a, load: padded.bin}",
        host='host: {name: h, type: uint3, load: padded.bin}, assert: "h[3] == 3 && h.count == 6"',
    )
    run = clconform(path, *QUICKLY)
    assert (run.status, list(run.verdicts.values())) == (0, ["pass"] * 7)


def test_a_file_that_does_not_fit_is_bad_input(clconform):
    whole = npy("<f8", (4,), "d", [1, 2, 3, 4])
    clconform.case(whole, "a.npy")
    clconform.case(whole[:-1], "cut.npy")
    clconform.case(b"12345", "a.bin")
    path = cases(
        clconform,
        "size: 5,",
        cut="buffer: {name: a, load: cut.npy}",
        type="buffer: {name: a, type: float, load: a.npy}",
        count="buffer: {name: a, type: double, count: size, fill: i}, check: {buffer: a, load: a.npy}",
        raw="buffer: {name: a, type: int, load: a.bin}",
    )
    run = clconform(path)
    assert run.status == 2
    assert [line.split(": ", 1)[1].split("/")[-1] for line in run.stderr.splitlines()] == [
        "cut.npy is cut off: its shape needs 32 bytes of data, and it has 31",
        "a.npy holds float64, and this step needs float: convert it with astype('float32')",
        "a.npy has 4 elements of double, and this step needs 5",
        "a.bin has 5 bytes, which do not divide into elements of int",
    ]


def test_each_tolerance_holds_up_to_its_edge(clconform):
    steps = "buffer: {{name: a, type: {}, count: 4, fill: '{}'}}, check: {{buffer: a, equals: 4, {}}}".format
    path = cases(
        clconform,
        within=steps("float", "4 + i * 2^-21", "ulp: 3"),
        beyond=steps("float", "4 + i * 2^-21", "ulp: 2.9"),
        half=steps("half2", "4 + i / 256", "ulp: 6"),
        relative=steps("double", "4 + i / 4", "relative: 3/16"),
        not_relative=steps("double", "4 + i / 4", "relative: 0.18"),
        nan=steps("float", "i == 2 ? nan : 4", "ulp: 1000"),
        useless=steps("float", "0", "relative: 1"),
    )
    run = clconform(path, *QUICKLY)
    assert [run.verdicts[f"s/{name}"] for name in ("within", "relative", "useless")] == ["pass", "pass", "warn"]
    assert "largest error: 3 ulp (relative 3.58e-07, absolute 1.43e-06), at index 3" in run.results["s/within"]["message"]
    for name, largest in {"beyond": "3 ulp", "half": "7 ulp", "not_relative": "relative 0.188", "nan": "nan for 4"}.items():
        result = run.results[f"s/{name}"]
        assert result["verdict"] == "fail" and " 1 of " in result["message"] and largest in "".join(result["details"])


@pytest.mark.parametrize(
    "elements, wanted",
    [
        ("type: half3, count: 256", "buffer: a, against: b, ulp: 1"),
        ("type: int, count: 512", "buffer: a, against: b"),
        ("type: half, count: 1024", "buffer: b, equals: random(i) % 9 + 1, relative: 0.01"),
    ],
)
def test_the_reproducer_of_a_comparison_passes_on_a_sound_driver(clconform, elements, wanted):
    body = "((global short *)b)[get_global_id(0)] = ((global short *)a)[get_global_id(0)];"
    path = cases(
        clconform,
        f'source: "kernel void copy(global void *a, global void *b) {{ {body} }}",',
        copy=f"buffer: {{name: a, {elements}, fill: random(i) % 9 + 1}}, buffer: {{name: b, {elements}, fill: 0}},"
        f"launch: {{kernel: copy, global: 1024, local: 4, args: [a, b]}}, check: {{{wanted}}}",
    )
    assert clconform(path, *QUICKLY).verdicts == {"s/copy": "pass"}
    run = clconform(path, *QUICKLY, faulty="kernels-never-run")
    assert run.verdicts == {"s/copy": "fail"}
    assert [clconform.reproduce(run.reproducers[0], mode).returncode for mode in (None, "kernels-never-run")] == [0, 1]


def test_all_of_a_large_buffer_is_saved(clconform):
    count = 2**18 + 9
    path = cases(
        clconform,
        late=f"buffer: {{name: a, type: uint, count: {count}, fill: i}},"
        "check: {buffer: a, equals: 'min(i, 2^18 + 4)'}",
    )
    run = clconform(path, *QUICKLY)
    assert read_npy(run.out / "repro" / run.results["s/late"]["data_file"], "=I")[1] == list(range(count))


def test_a_bad_reference_neither_passes_nor_accuses(clconform):
    start = "buffer: {name: a, type: float, count: 16, fill: i + 1}, buffer: {name: b, type: float, count: 16"
    against = "check: {buffer: b, against: reference}"
    path = cases(
        clconform,
        f"source: {TWICE},",
        zeroed=f"{start}, fill: 0}}, {LAUNCH}, {against}",
        poisoned=f"{start}}}, {LAUNCH}, {against}",
        checked=f"{start}}}, {LAUNCH}, {against}, check: {{buffer: b, equals: 2*i + 2}}",
    )
    wrong = clconform(path, "--reference", 1, *QUICKLY, faulty="one-device-miscompiles:2", env=TWO_DEVICES)
    assert (wrong.status, set(wrong.verdicts.values())) == (3, {"error"})
    assert "differs from itself" in wrong.results["s/zeroed"]["message"]
    assert "never wrote 4 elements" in wrong.results["s/poisoned"]["message"]
    assert "it ends as fail" in wrong.results["s/checked"]["message"]
    crashed = clconform(
        path, "--filter", "s/zeroed", "--reference", 1, *QUICKLY, faulty="one-device-crashes:2", env=TWO_DEVICES
    )
    assert (crashed.status, crashed.verdicts) == (3, {"s/zeroed": "error"})
    assert "on the reference pocl-cpu-2 it ends as crash" in crashed.stdout


def test_what_cannot_be_compared_is_skipped(clconform):
    path = cases(clconform, c="buffer: {name: a, type: uint, count: 4, fill: compute_units}, check: {buffer: a, against: reference}")
    unlike = {"POCL_DEVICES": "pthread basic", "POCL_MAX_PTHREAD_COUNT": "3"}
    for arguments, reason in [
        ((), "name one with --reference"),
        (("--device", 0, "--reference", 0), "is the reference itself"),
        (("--reference", 0), "depends on its device"),
    ]:
        result = clconform(path, *arguments, *QUICKLY, env=unlike).results["s/c"]
        assert result["verdict"] == "skip" and reason in result["message"]
    for selector, cause in [("gpu", "no device"), ("cpu", "several devices")]:
        run = clconform(path, "--reference", selector, env=unlike)
        assert run.status == 2 and f"matches {cause}; choose one of pocl-cpu, pocl-cpu-2" in run.stderr


def test_headers_and_data_are_inputs_of_the_run(clconform):
    shutil.copytree(EXAMPLE.with_suffix(""), clconform.folder / "blur")
    arguments = (shutil.copy(EXAMPLE, clconform.folder), "--filter", "blur/other-device")
    assert clconform(*arguments).verdicts == {"blur/other-device": "skip"}
    for name in ("blur/edges.h", "blur/image.npy"):
        path = clconform.folder / name
        before = path.read_bytes()
        assert "it is an input of the run" in clconform(*arguments, "--junit", path).stderr
        path.write_bytes(before[:-1] + b" ")
        assert "it had other cases" in clconform(*arguments, "--resume").stderr
        path.write_bytes(before)


def test_several_files_and_text_macros_make_one_program(clconform):
    clconform.case("#include <step.h>\nTYPE scaled(TYPE x) { return x / DIVISOR + STEP + MILLION % TWO; }", "src/first.cl")
    clconform.case("#define STEP (-OFFSET)\n", "include/step.h")
    clconform.case("kernel void k(global TYPE *a) { a[0] = scaled(a[0]) * (1 / (HALF)); }\n", "src/second.cl")
    keys = "file: [src/first.cl, src/second.cl], options: -I include,"
    keys += "defines: {TYPE: unsigned int, DIVISOR: 2^2, OFFSET: -1, HALF: 1.0f/2, MILLION: 1e6, TWO: 2.0},"
    steps = "buffer: {name: a, type: uint, count: 1, fill: 8}, launch: {kernel: k, global: 1, args: [a]},"
    path = cases(clconform, keys, c=steps + "check: {buffer: a, equals: 6}")
    assert clconform(path, *QUICKLY).verdicts == {"s/c": "pass"}
