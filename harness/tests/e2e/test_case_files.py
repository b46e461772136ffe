"""Case files: bad ones are refused with their place, and those that people save give the same tests."""

import os
import re

import pytest

pytestmark = pytest.mark.sanitized

HEAD = "version: 1\nsuite: s\ncases:\n"
CASE = HEAD + "  - name: c\n    kind: scan\n"

CLEAN = """\
version: 1
suite: s
cases:
  # Größen, 5 € each
  - name: a
    kind: scan
    type: [int, ulong]
    size: [256, 1000000, 67108864, max_alloc+1]
  - name: b
    kind: scan
    type: [int, ulong]
    size: 1..2
"""
IDS = [f"s/a/type={t}/size={n}" for t in ("int", "ulong") for n in (256, 1000000, 67108864, "max_alloc+1")] + [
    f"s/b/type={t}/size={n}" for t in ("int", "ulong") for n in (1, 2)
]

SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "utf-16-le": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16-without-bom": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "no-last-newline": CLEAN.rstrip(),
    "quoted": CLEAN.replace("256", '"256"').replace("1..2", "'1..2'").replace("version: 1", 'version: "1"'),
    "numbers": CLEAN.replace("256", "0x100").replace("1000000", "1_000_000").replace("67108864", "64 MiB"),
    "letter-case": CLEAN.replace("scan", "Scan").replace("ulong", "ULONG").replace("67108864", "64mib").replace(
        "max_alloc", "MAX_ALLOC"
    ),
    "merge": CLEAN.replace("cases:", "anchors:\n  base: &base {kind: scan, type: [int, ulong], size: 7}\ncases:").replace(
        "    kind: scan\n    type: [int, ulong]\n", "    <<: *base\n"
    ),
    "documents": "---\n" + CLEAN.replace("  - name: b", "...\n---\n" + HEAD + "  - name: b") + "---\n",
    "joined-files": "\ufeff" + CLEAN.replace("  - name: b", "\ufeff---\n" + HEAD + "  - name: b"),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them_give_the_same_tests(clconform, form):
    run = clconform("list", clconform.case(SAVED[form]))
    assert (run.status, run.stdout.split()) == (0, IDS)


def alias_bomb():
    levels = [f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(20)]
    return "anchors:\n  - &a0 x\n" + "\n".join(levels) + "\n" + CASE


BAD = {
    "unknown key": (CASE + "    sizes: 1\n", "6:5", "unknown key 'sizes'; did you mean 'size'?"),
    "unknown nested key": (CASE + "    size: 1\n    retry: {atempts: 2}\n", "7:13", "did you mean 'attempts'?"),
    "unknown top key": ("version: 1\nsuit: s\n", "2:1", "did you mean 'suite'?"),
    "unknown kind": (HEAD + "  - {name: c, kind: scna}\n", "4:21", "did you mean 'scan'?"),
    "mistyped kind key": (HEAD + "  - {name: c, knid: scan}\n", "4:15", "did you mean 'kind'?"),
    "unknown value": (CASE + "    size: 1\n    type: [int, unit]\n", "7:17", "did you mean 'uint'?"),
    "missing key": (CASE, "4:5", "needs the key 'size'"),
    "missing version": ("suite: s\ncases: [{name: c, kind: scan, size: 1}]\n", "1:1", "add `version: 1`"),
    "duplicate key": (CASE + "    size: 1\n    size: 2\n", "7:5", "duplicate key 'size'; it is also on line 6"),
    "wrong type": (CASE + "    size: 1\n    timeout: [1s]\n", "7:14", "takes a single value, not a list"),
    "no value": (CASE + "    size:\n", "6:10", "not nothing"),
    "bad expression": (CASE + "    size: 1 + * 2\n", "6:15", "expected a number or a symbol"),
    "thousands": (CASE + "    size: [1,000]\n", "6:14", "1_000 in place of 1,000"),
    "overflow": (CASE + "    size: 2^64\n", "6:11", "overflow"),
    "wide overflow": (CASE + "    size: wg+2^200\n", "6:11", "overflow"),
    "negative": (CASE + "    size: 1-2\n", "6:11", "size is -1"),
    "division by zero": (CASE + "    size: max_alloc/(1-1)\n", "6:11", "division by zero"),
    "range off an axis": (CASE + "    size: 1\n    retry: {attempts: 1..3}\n", "7:23", "a range cannot stand here"),
    "injected success": (CASE + "    size: 1\n    inject: {error: CL_SUCCESS}\n", "7:21", "cannot be injected"),
    "event of no command": (CASE + "    size: 1\n    inject: {at: event, call: clFlush}\n", "7:18", "has no event"),
    "duplicate id": (CASE + "    size: 1\n  - {name: c, kind: scan, size: 2}\n", "7:5", "duplicate test id s/c;"),
    "bad name": (HEAD + "  - {name: a/b, kind: scan, size: 1}\n", "4:12", "part of test ids"),
    "tab": (CASE + "\tsize: 1\n", "6:1", "a tab in the indentation"),
    "markdown fence": ("```yaml\n" + CASE + "```\n", "1:1", "Markdown fence"),
    "later format": ("version: 2\nnew-key: 1\n", "1:10", "format version 2"),
    "empty": ("", "1:1", "the file is empty"),
    "only comments": ("# nothing yet\n", "1:1", "the file is empty"),
    "no cases": (HEAD.rstrip() + " []\n", "3:8", "not an empty list"),
    "not a mapping": ("- 1\n", "1:1", "a case file is a mapping"),
    "unclosed": (CASE + "    size: [1, 2\n", "7:1", "starts on line 6"),
    "nul": (CASE + '    size: "1\\0"\n', "6:11", "NUL"),
    "binary": (CASE + "    size: \x01\n", "6:11", "is this a text file?"),
    "escape codes": (CASE + '    "\\e[2J": 1\n', "6:5", "'\\x1b[2J'"),
    "tag": (CASE + "    size: !include x\n", "6:11", "!include"),
    "alias cycle": (CASE + "    size: &a [*a]\n", "6:15", "names no anchor"),
    "alias bomb": (alias_bomb(), "9:10", "with aliases expanded"),
    "long text bomb": (f"anchors: [&a {'x' * 2**20},\n" + "  *a,\n" * 999 + "  ]\n", "124:3", "with aliases expanded"),
    "nesting": ("a: " + "[" * 100_000, "1:36", "nested deeper than the limit of 32"),
    "too many tests": (CASE + "    size: 1..2^32\n    initial: 1..2^32\n", "4:5", "limit of 2000000 tests"),
    "too large": ("#" * (16 * 2**20 + 1), "1:1", "larger than the limit of 16 MiB"),
    "missing kernel": (HEAD + "  - {name: c, kind: steps, file: no.cl, steps: []}\n", "4:34", "no.cl: No such file"),
}


@pytest.mark.parametrize("mistake", BAD)
def test_bad_input_is_refused_with_its_place(clconform, mistake):
    text, place, cause = BAD[mistake]
    run = clconform("check", clconform.case(text).name)
    assert (run.status, run.stdout) == (2, "")
    [line] = run.stderr.splitlines()
    assert line.startswith(f"case.yaml:{place}: ")
    assert cause in line


def test_a_pasted_no_break_space_is_named(clconform):
    run = clconform("check", clconform.case(CASE + "    size:\u00a01\n").name)
    assert run.status == 2
    assert "case.yaml:6:10: note: this is a no-break space" in run.stderr


def test_nothing_runs_after_a_mistake_in_any_file(clconform):
    run = clconform(clconform.case(CASE + "    size: 1\n", "good.yaml"), clconform.case(CASE, "bad.yaml"))
    assert run.status == 2
    assert not (run.out / "results.jsonl").exists()


def test_every_mistake_is_reported_up_to_a_limit(clconform):
    cases = "".join(f"  - {{name: c{n}, kind: scan, size: x{n}}}\n" for n in range(80))
    lines = clconform("check", clconform.case(HEAD + cases).name).stderr.splitlines()
    assert [int(line.split(":")[1]) for line in lines[:-1]] == list(range(4, 54))
    assert lines[-1] == "stopped after 50 mistakes"


def test_a_folder_gives_each_case_file_once_in_a_fixed_order(clconform):
    for name in ("b.yml", "a.YAML", "deeper/c.yaml", ".hidden.yaml", "notes.txt"):
        stem = re.search(r"(\w+)\.\w+$", name)[1]
        clconform.case(f"{HEAD}  - {{name: {stem}, kind: scan, size: 1}}\n", f"cases/{name}")
    os.symlink("..", clconform.folder / "cases/deeper/loop")
    assert clconform("list", "cases", "cases/b.yml").stdout.split() == ["s/a", "s/b", "s/c"]


@pytest.mark.parametrize("path, cause", [("absent.yaml", "No such file"), ("empty", "has no .yaml or .yml file")])
def test_a_path_without_cases_is_a_mistake(clconform, path, cause):
    (clconform.folder / "empty").mkdir()
    run = clconform("check", path)
    assert run.status == 2
    assert run.stderr.startswith(f"{path}: ") and cause in run.stderr


def test_check_counts_the_tests_of_every_profile(clconform):
    run = clconform("check", clconform.case(CASE + "    size: 1..3\n    profile: full\n"))
    assert (run.status, run.stdout) == (0, "ok: 3 tests\n")


def test_a_list_that_cannot_be_written_is_no_success(clconform):
    with open("/dev/full", "w") as full:
        run = clconform("list", clconform.case(CLEAN), stdout=full)
    assert run.status == 3
    assert "No space left" in run.stderr
