"""The terminal summary, JUnit, failures/ and repro/, from journals written by hand."""

import resource
import signal

import pytest

from journals import HOSTILE, LABEL, RULE, about, device, end, listed, result, retry, run, whole, write

pytestmark = pytest.mark.sanitized


@pytest.fixture
def report(clconform):
    def make(records, *arguments, **options):
        return clconform("report", write(clconform.folder / "run", records), "--out", "out", *arguments, **options)

    return make


def cases_of(junit):
    return {case.get("name"): case for case in junit.iter("testcase")}


def outcomes_of(junit):
    outcome = lambda case: [(child.tag, child.get("type")) for child in case if child.tag != "system-out"]
    return {name: outcome(case) for name, case in cases_of(junit).items()}


def triaged(test_id, signature, source="int main(void) { return 1; }\n"):
    return about("finding", test_id, signature=signature, details=["smallest failing size 7"], reproducer=source)


def test_every_verdict_in_junit_and_the_summary(report):
    verdicts = ("pass", "skip", "warn", "flaky", "fail", "crash", "timeout", "error")
    done = report(whole(*(result(f"a.b/{verdict}", verdict, f"why {verdict}") for verdict in verdicts)))
    failures = {f"a.b/{verdict}": [("failure", verdict)] for verdict in ("flaky", "fail", "crash", "timeout")}
    others = {"a.b/pass": [], "a.b/warn": [], "a.b/skip": [("skipped", "skip")], "a.b/error": [("error", "error")]}
    assert outcomes_of(done.junit) == failures | others
    [suite] = done.junit
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped", "time")] == ["8", "4", "1", "1", "2.000"]
    properties = {item.get("name"): item.get("value") for item in suite.iter("property")}
    wanted = {"device": "Acme 9000", "driver": "1.0", "max_alloc": str(2**30), "loader": "/lib/libOpenCL.so.1", "seed": "1"}
    assert wanted.items() <= properties.items()
    cases = cases_of(done.junit)
    assert cases["a.b/fail"].get("classname") == f"{LABEL}.a_b"
    assert cases["a.b/fail"][0].get("message") == "why fail" and "why fail" in cases["a.b/fail"][0].text
    assert cases["a.b/warn"].findtext("system-out") == "warn: why warn\n"
    assert ", ".join(f"1 {verdict}" for verdict in verdicts) in done.stdout


def test_a_failure_reads_as_a_short_account(report):
    failures = [result(f"scan/add/size={n}", "fail", "wrong at 6", signature="s", rule=RULE, rerun="again") for n in range(300)]
    done = report(whole(*failures, triaged("scan/add/size=7", "s")))
    assert done.stdout.splitlines()[1:11] == [
        "FAIL  scan/add/size=7                                    acme-gpu",
        "      wrong at 6",
        "      smallest failing size 7",
        "      rule (required): A scan gives prefix sums.",
        "        https://example.org/spec#scan",
        "      300 tests share this cause, among them:",
        "        scan/add/size=0",
        "        scan/add/size=1",
        "      reproducer: out/repro/acme-gpu-scan_add_size=7.c",
        "      rerun: again",
    ]
    assert done.stdout.count("FAIL  ") == 1 and done.junit.get("failures") == "300"
    assert cases_of(done.junit)["scan/add/size=9"].findtext("system-out") == "[[ATTACHMENT|out/repro/acme-gpu-scan_add_size=7.c]]\n"
    bug_report = done.reproducers[0].with_suffix(".md").read_text()
    for fact in (RULE["text"], RULE["link"], "wrong at 6", "Acme 9000", "Acme 1.0", "cc acme-gpu-scan_add_size=7.c -lOpenCL"):
        assert fact in bug_report


def test_the_summary_says_what_was_skipped_and_left_out(report):
    skips = [result(f"a/big-{n}", "skip", f"needs {n} GiB") for n in (5, 6)]
    skips += [result(f"a/fp{n}", "skip", f"needs cl_khr_fp{n}") for n in (16, 64)]
    done = report([run(), device(6), *skips, result("b/1"), result("b/2", "skip", not_run="time-limit"), end(stopped="time-limit")])
    for line in ("2 tests: needs 5 GiB (figures vary)", "1 test:  needs cl_khr_fp16", "1 of 2 in b (time-limit)"):
        assert f"    {line}\n" in done.stdout
    assert "1 pass, 4 skip," in done.stdout and "0 error, 1 not run\n5 of 6 tests in " in done.stdout
    assert outcomes_of(done.junit)["b/2"] == [("skipped", "not-run")]


def test_any_bytes_stay_text(report):
    rule = {"type": HOSTILE, "text": HOSTILE, "link": HOSTILE}
    crash = result(f"../{HOSTILE}\nx", "crash", HOSTILE, output=HOSTILE, signature="s", rule=rule, rerun=HOSTILE)
    records = [run(host=HOSTILE), device(1, name=HOSTILE), retry(crash["id"], False, call=HOSTILE), crash]
    done = report([*records, triaged(crash["id"], "s"), result("discovery/x", "crash", device="../../x"), end()])
    assert done.status == 1 and "\x1b" not in done.output and "\\x1b[31m" in done.stdout
    text = "".join(done.junit.itertext())
    assert "<img src=x onerror=alert(1)>]]>&amp;" in text and "[[ATTACHMENT|/etc" not in text
    assert [path.parent for path in done.reproducers] == [done.out / "repro"]
    assert sorted(path.name for path in (done.out / "failures").iterdir()) == ["_._.._x.csv", f"{LABEL}.csv"]
    prose, _, fenced = done.reproducers[0].with_suffix(".md").read_text().partition("\n````\n")
    assert "<img" not in prose.replace("\\<", "") and "<img" in fenced


def test_retries_are_on_record_real_and_injected_apart(report):
    injected = [retry("a/b", True, call="clFinish", outcome="refused")] * 30
    done = report(whole(*injected, retry("a/b", False), result("a/b")))
    lines = cases_of(done.junit)["a/b"].findtext("system-out").splitlines()
    assert lines[:4] == [
        "1 retry after real errors:",
        "  attempt 1: clCreateBuffer gave CL_OUT_OF_RESOURCES; remedy: drain; outcome: recovered",
        "30 retries after injected errors:",
        "  attempt 1: clFinish gave CL_OUT_OF_RESOURCES; remedy: drain; outcome: refused",
    ]
    assert lines[-1] == "  (6 more in results.jsonl)"
    assert "; 1 refused call tried again\n" in done.stdout and "injected" not in done.stdout


def test_rounds_fold_into_one_testcase(report):
    rounds = [result("a/b", "fail" if n in (3, 7) else "pass", seed=n, round=n) for n in range(1, 9)]
    done = report(whole(*rounds, repeat=8))
    [case] = done.junit.iter("testcase")
    assert done.status == 1
    for text in (case[0].text, done.stdout):
        assert "failed 2 of 8 rounds (25%), with seeds 3, 7" in text
    assert "8 results over all rounds" in done.stdout


def test_standings_name_their_baseline_line(report):
    results = [
        result("a/known", "fail", "as ever", standing="known", baseline=listed(2, "Crash")),
        result("a/worse", "crash", "died", standing="worse", baseline=listed(3, "Fail")),
        result("a/fixed", standing="fixed", baseline=listed(4, "Fail")),
        result("a/new", "fail", "just broke", standing="new"),
        result("a/flake", standing="expected", baseline=listed(6, "Flake", "a race")),
        result("a/warn", "warn", "slow", standing="expected"),
    ]
    done = report([run(), device(6, baseline="known.csv"), *results, about("stale", "a/gone", file="known.csv", line=5), end()])
    cases = cases_of(done.junit)
    for name, line, tag, sort in (
        ("known", 2, "skipped", "known"),
        ("worse", 3, "failure", "crash"),
        ("fixed", 4, "failure", "fixed"),
        ("gone", 5, "failure", "stale"),
    ):
        outcome = cases[f"a/{name}"][0]
        assert (outcome.tag, outcome.get("type")) == (tag, sort)
        assert f"known.csv:{line} " in outcome.get("message") and f"known.csv:{line} " in outcome.text
        assert (f"known.csv:{line} " in done.stdout) == (name != "known")
    assert "an old defect" in cases["a/known"][0].text
    assert "known.csv has no line a/new,Fail" in done.stdout
    assert (done.out / "failures" / f"{LABEL}.csv").read_text().split("\n\n")[1:] == [
        "# died\na/worse,Crash",
        "# just broke\na/new,Fail",
        "# an old defect\na/known,Fail",
        "# a race\na/flake,Flake\n",
    ]


def test_reproducers_of_like_names_do_not_collide(report):
    ids = [f"a/{'x' * 200}{n}" for n in range(3)]
    done = report(whole(*(result(i, "fail", signature=i) for i in ids), *(triaged(i, i, source=i) for i in ids)))
    assert sorted(path.read_text() for path in done.reproducers) == ids


def test_only_our_own_stale_files_are_removed(report):
    first = report(whole(result("a/b", "fail", signature="s"), triaged("a/b", "s")))
    (first.out / "repro/mine.c").write_text("mine")
    (first.out / "failures/mine.csv").write_text("mine")
    first.reproducers[0].with_suffix(".md").write_text("edited")
    second = report([run(), device(1, "other"), result("a/b", device="other"), end()], "--junit", "elsewhere/j.xml")
    left = {str(path.relative_to(second.out)) for path in second.out.glob("*/*")}
    assert left == {"repro/mine.c", "repro/acme-gpu-a_b.md", "failures/mine.csv", "failures/other.csv"}
    assert not (second.out / "junit.xml").exists() and (second.out.parent / "elsewhere/j.xml").exists()


def test_a_full_disk_is_incomplete_and_leaves_no_cut_off_report(clconform, report):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    records = whole(*(result(f"a/{n}") for n in range(200)))
    assert report(records).status == 0
    done = report(records, preexec_fn=limit_files)
    assert done.status == 3 and "cannot write" in done.stderr
    assert [path.name for path in done.out.iterdir() if path.suffix in (".xml", ".html", ".part")] == []
    assert report(records, "--junit", "/dev/full").status == 3
    with open("/dev/full", "w") as full:
        assert report(records, stdout=full).status == 3
