"""The golden ids, the reference page, the schema, the manual's cases and the examples stay true."""

import json
import re

import golden
import jsonschema
import pytest
import yaml

from support import ROOT

EXAMPLES = sorted((ROOT / "docs/examples").glob("*.yaml"))
BUILT_IN = sorted((ROOT / "cases").rglob("*.yaml"))
MANUAL = (ROOT / "docs/cases.md").read_text()


@pytest.mark.parametrize("path", [golden.IDS, golden.REFERENCE, *golden.PAGES_WITH_DEFECTS], ids=lambda path: path.name)
def test_generated_files_are_current(path):
    wanted, committed = golden.generated()[path].splitlines(), path.read_text(encoding="utf-8").splitlines()
    assert committed == wanted, "if the change is meant, run: /usr/bin/python3 harness/tests/e2e/golden.py"


def test_each_line_of_the_baselines_names_a_test():
    ids = set(golden.output_of("list", "--profile", "full").split())
    lines = [line for path in (ROOT / "ci/baselines").iterdir() for line in path.read_text().splitlines()]
    assert {line.split(",")[0] for line in lines if line and not line.startswith("#")} - ids == set()


def test_the_compact_form_loses_no_id():
    ids = ["s/a", "s/b/n=1", "s/b/n=2", "s/b/n=3", "s/b/n=5", "s/b/n=wg", "s/b/m=1/n=6", "s/b/m=1/n=7"]
    assert golden.compact(ids) == "s/a\ns/b/n=1..3,5,wg\ns/b/m=1/n=6,7\n"


def test_the_reference_explains_every_key_and_its_links_lead_somewhere():
    page = golden.output_of("reference")
    assert [row for row in page.splitlines() if row.endswith("|  |")] == []
    anchors = [re.sub(r"[^\w-]", "", title) for title in re.findall(r"^#+ (\S+)$", page, re.MULTILINE)]
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= set(anchors)


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(golden.output_of("schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_schema_accepts_built_in_cases_and_examples(validator):
    assert BUILT_IN and EXAMPLES
    for path in BUILT_IN + EXAMPLES:
        for document in yaml.load_all(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            error = jsonschema.exceptions.best_match(validator.iter_errors(document))
            assert error is None, f"{path.name}: {list(error.absolute_path)}: {error.message}"


@pytest.mark.parametrize(
    "keys",
    [
        "kind: scan",
        "kind: scna, size: 1",
        "kind: scan, size: 1, sizes: 2",
        "kind: scan, size: -1",
        "kind: scan, size: []",
        "kind: scan, size: [{name: a}]",
        "kind: scan, size: {random: 2, from: 1}",
        "kind: scan, size: 1, type: [int, unit]",
        "kind: scan, size: 1, timeout: [1s]",
        "kind: scan, size: 1, timeout: soon",
        "kind: scan, size: 1, retry: {atempts: 1}",
        "kind: scan, size: 1, inject: {error: CL_NO_SUCH_ERROR}",
        "kind: scan, size: 1, profile: huge",
        "kind: scan, variants: [{size: 1, kind: sort}]",
        "kind: steps, steps: [{bufer: {name: a, count: 1}}]",
        "kind: steps, steps: [{repeat: {times: 2, steps: [{buffer: {name: a}}]}}]",
    ],
)
def test_the_schema_and_check_reject_the_same_mistakes(validator, clconform, keys):
    text = f"{{version: 1, suite: s, cases: [{{name: c, {keys}}}]}}"
    assert not validator.is_valid(yaml.safe_load(text))
    assert clconform("check", clconform.case(text)).status == 2


def test_the_manuals_files_give_the_tests_that_it_states(clconform):
    first, variants, routes = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert clconform("check", clconform.case(first)).stdout.strip() in MANUAL
    assert clconform("check", clconform.case(variants)).stdout == "ok: 4 tests\n"
    assert clconform("check", clconform.case(routes)).stdout == "ok: 2 tests\n"


def test_the_manuals_axes_give_the_ids_that_it_states(clconform):
    rows = re.findall(r"^\| `((?:size|inject): .*?)` \| (.*) \|$", MANUAL, re.MULTILINE)
    assert len(rows) > 5
    for written, shown in rows:
        keys = written if written.startswith("size") else f"size: 1, {written}"
        case = clconform.case(f"{{version: 1, suite: s, cases: [{{name: c, kind: scan, {keys}}}]}}")
        assert clconform("list", case).stdout.split() == [f"s/c/{pair}" for pair in re.findall("`(.*?)`", shown)]


def test_the_examples_pass(clconform):
    stated = sum(int(re.search(r"(\d+) tests", path.read_text())[1]) for path in EXAMPLES)
    run = clconform(ROOT / "docs/examples", "--reference", 1, env={"POCL_DEVICES": "pthread pthread"})
    assert (run.status, list(run.verdicts.values())) == (0, ["pass"] * stated)


def test_copies_of_the_built_in_cases_give_the_same_tests(clconform):
    copies = [clconform.case(path.read_text(), f"{n}.yaml") for n, path in enumerate(BUILT_IN) if path.parent.name != "bench"]
    listed = clconform("list", "--profile", "full", *copies).stdout.split()
    assert sorted(listed) == sorted(golden.output_of("list", "--profile", "full").split())
