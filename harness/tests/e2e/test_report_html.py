"""report.html in a real browser."""

import pytest

from browser import Browser, find_chromium
from journals import HOSTILE, LABEL, RULE, about, device, end, listed, result, retry, run, whole, write

SIZES = (1, 255, 256, 257, 1024)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = find_chromium()
    if not program:
        pytest.skip("no Chromium or Chrome on PATH that is not a snap")
    tab = Browser(program, tmp_path_factory.mktemp("chromium"))
    yield tab
    tab.close()


@pytest.fixture
def show(clconform, browser):
    def open_report(records, fragment="", width=1280):
        report = clconform("report", write(clconform.folder / "run", records), "--out", "out")
        browser.resize(width)
        browser.open(report.out / "report.html", fragment)
        return report

    yield open_report
    assert browser.reported("Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening") == []
    addresses = [event["request"]["url"] for event in browser.reported("Network.requestWillBeSent")]
    assert [address for address in addresses if not address.startswith("data:") and "report.html" not in address] == []


def scan(size):
    wrong = {"verdict": "fail", "message": "wrong from 256 on", "signature": "s", "rule": RULE} if size > 256 else {}
    return result(f"scan/add/size={size}", kind="scan", size=size, **wrong)


def sample():
    return whole(
        *map(scan, SIZES),
        about("finding", "scan/add/size=1024", signature="s", details=["smallest failing size 257"], reproducer="int x;"),
        about("measurement", "alloc/limit", name="max_alloc", unit="bytes", advertised=2**30, achieved=2**28),
        retry("alloc/limit", False),
        retry("alloc/limit", True, call="clEnqueueNDRangeKernel"),
        result("alloc/limit", "warn", "only a quarter"),
        about("measurement", "stress/leak", name="memory", unit="bytes", rounds=[0, 10, 20], values=[5, 900, 2048]),
        result("stress/leak", "fail", "it grows", standing="known", baseline=listed(3, "Fail")),
        result("stress/big", "skip", "over the budget"),
    )


def on(label, records, **run_fields):
    """A whole run of `records` on a device of that label."""
    return [{**record, "device": label} if "device" in record else record for record in whole(*records, **run_fields)]


def sort(name, size, verdict="pass", **fields):
    return result(f"sort/{name}/size={size}", verdict, kind="sort", size=size, **fields)


def choose(browser, selector, value):
    control = f"document.querySelector('{selector}')"
    browser.evaluate(f"{control}.value = '{value}'; {control}.dispatchEvent(new Event('change'))")


def unfold_all(browser):
    browser.evaluate(
        """Promise.all([...document.querySelectorAll('details:not([open])')].map(details =>
               new Promise(done => { details.addEventListener('toggle', done); details.open = true; })))"""
    )


def focused(browser, field="textContent"):
    return browser.evaluate(f"document.activeElement.{field}")


def type_into_search(browser, text):
    browser.evaluate("document.querySelector('input').focus()")
    browser.call("Input.insertText", text=text)


def test_every_section_shows_its_data(show, browser):
    report = show(sample())
    sections = browser.evaluate("[...document.querySelectorAll('section')].map(e => e.id)")
    assert sections == ["findings", "suites", "sizes", "limits", "retries", "leaks", "skips", "devices", "tests"]
    assert browser.texts("h1") == ["FAILED"]
    [finding] = browser.texts(".finding")
    assert "2 tests on acme-gpu" in finding and "smallest failing size 257" in finding and RULE["text"] in finding
    assert "3 pass2 fail" in browser.texts("#suites td")
    assert browser.evaluate("[...document.querySelectorAll('.strip a')].map(e => e.className)") == ["pass"] * 3 + ["fail"] * 2
    assert browser.texts("#sizes .verdict") == ["fails from 257 up 2 of 5 sizes"]
    assert browser.texts("#limits .measured td.number") == ["1 GiB", "256 MiB", "25%"]
    real, injected = browser.texts("#retries .retried")
    assert "clCreateBuffer" in real and "clCreateBuffer" not in injected and "clEnqueueNDRangeKernel" in injected
    assert browser.evaluate("document.querySelector('#leaks polyline').points.length") == 3
    links = browser.evaluate("[...document.querySelectorAll('a[href^=repro]')].map(e => e.getAttribute('href'))")
    assert [(report.out / link.replace("%3D", "=")).is_file() for link in links] == [True, True]


def test_a_threshold_is_claimed_only_where_there_is_one(show, browser):
    rows = {"a": "pass pass pass skip", "b": "pass pass warn warn", "c": "pass fail pass fail", "d": "pass fail pass skip"}
    show(whole(*(sort(name, size, verdict) for name, row in rows.items() for size, verdict in enumerate(row.split()))))
    assert list(zip(browser.texts("#sizes .id"), browser.texts("#sizes .verdict"))) == [
        ("sort/c", "fails at 1 and 1 larger size 2 of 4 sizes"),
        ("sort/d", "fails at 1 1 of 3 sizes"),
        ("sort/b", "warn from 2 up 2 of 4 sizes"),
        ("sort/a", "passes at 3 sizes, 1 test skipped"),
    ]


def test_sizes_agree_with_shrinking_and_name_what_differs(show, browser):
    large = sort("large/type=int/variant=buckets", 786437, "fail")
    # More steps than a test's history lists, and a last one that fails in another way.
    steps = [*((size, "fail") for size in range(26913, 26882, -1)), (26882, "pass"), (9, "crash")]
    shrinking = [about("shrink", large["id"], set={"size": size}, verdict=verdict) for size, verdict in steps]
    others = sort("large/type=int/variant=merge", 517, "crash"), sort("large/type=int/variant=split", 600)
    show(on("sound", [sort("a", 1)]) + whole(sort("a/variant=x", 1), large, *shrinking, *others))
    assert browser.texts("#sizes h3") == [f"sort on {LABEL}", "sort on sound"]
    assert list(zip(browser.texts("#sizes .id"), browser.texts("#sizes .verdict")))[:4] == [
        ("sort/large", "fails at 517 and 1 larger size 2 of 3 sizes"),
        ("variant=buckets", "smallest failing size 26,883 shrunk from 786,437"),
        ("variant=merge", "fails at 517 no other size ran"),
        ("sort/a", "passes at 1 size"),
    ]
    assert "size 26,883: fail" in browser.evaluate("document.querySelector('.strip .shrunk').title")


def test_limits_are_coloured_by_verdict_and_name_the_tests_that_failed(show, browser):
    show(
        whole(
            about("measurement", "alloc/most", name="global_mem", unit="bytes", advertised=2**31, achieved=15 * 2**27),
            result("alloc/most", kind="alloc"),
            about("measurement", "exhaustion/capacity", name="capacity", unit="bytes", rounds=[1, 2, 3], values=[9, 7, 8]),
            result("exhaustion/capacity", kind="exhaust"),
            *(result(f"limits/local/size={size}", "crash", "it died", signature="s") for size in (1, 2)),
            result("events/other", "fail"),
        )
    )
    [row] = browser.texts("#limits .measured tbody tr")
    assert "93.7%" in row and "asked for this much, and got it" in row
    assert browser.evaluate("document.querySelector('#limits .bar span').className") == "pass"
    assert browser.texts("#limits .broken :is(h3, a)") == ["2 tests of limits went wrong", "limits/local/size=1"]
    assert browser.texts("#limits .capacity td.number") == ["3", "9 bytes", "8 bytes", "7 bytes"]
    assert browser.texts("#leaks") == []


def test_every_retry_is_counted_and_its_words_are_explained(show, browser):
    refused = [retry("retry/sweep", True, outcome="refused")] * 30
    unlike = [retry("retry/many", False, call=f"call{number}") for number in range(300)]
    last = retry("retry/sweep", True, call="clFinish", remedy="new-queue")
    show(whole(*refused, last, result("retry/sweep"), *unlike, result("retry/many")))
    real, injected = browser.texts("#retries .retried")
    assert "drain: 256 recovered" in real and "44 more in results.jsonl" in real
    assert "drain: 30 refused" in injected and "new-queue: 1 recovered" in injected and "clFinish" in injected
    meanings = dict(zip(browser.texts("#retries dt"), browser.texts("#retries dd")))
    assert list(meanings) == ["drain", "new-queue", "recovered", "refused"] and "fails no test" in meanings["refused"]
    browser.click("#retries a[href$=sweep]")
    assert browser.texts("dialog .tallies td.number") == ["30", "1"]


def test_a_growing_leak_comes_first_and_rises(show, browser):
    def leak(name, verdict, values):
        curve = about("measurement", f"stress/{name}", name="heap", unit="bytes", rounds=[0, 8, 16], values=values)
        return curve, result(f"stress/{name}", verdict, kind="leak")

    mebibyte = 2**20
    noise = [mebibyte, mebibyte + 64, mebibyte + 64]
    show(whole(*leak("a", "pass", noise), *leak("b", "fail", [mebibyte, 2 * mebibyte, 3 * mebibyte])))
    assert browser.texts("#leaks figcaption") == ["grew by 2 MiB", "grew by 64 bytes, too little or too briefly for a leak"]
    heights = browser.evaluate("[...document.querySelectorAll('#leaks polyline')].map(e => Math.round(e.getBBox().height))")
    assert heights == [70, 0]


def test_each_device_shows_its_own_run(show, browser):
    first = on("one", [result("a/b")], loader="/first.so", host="alpha", seed=1)
    show(first + on("two", [result("a/b")], loader="/second.so", host="beta", seed=2, environment={"LIMIT": "2"}))
    unfold_all(browser)
    one, two = browser.texts("#devices details")
    assert "/first.so" in one and "alpha" in one and "LIMIT" not in one
    assert "/second.so" in two and "beta" in two and "LIMIT=2" in two and "/first.so" not in two
    assert "seed" not in browser.texts("header")[0]


def test_baseline_lines_that_are_fixed_worse_or_stale(show, browser):
    show(
        whole(
            result("a/fixed", standing="fixed", baseline=listed(1, "Fail")),
            result("a/known", "fail", standing="known", baseline=listed(2, "Fail")),
            result("a/worse", "crash", "it died", standing="worse", baseline=listed(3, "Fail")),
            about("stale", "a/gone", file="known.csv", line=4),
        )
    )
    assert browser.texts("h1") == ["FAILED"]
    assert browser.texts(".baseline .badge") == ["fixed", "worse", "stale"]
    for row, name, line in zip(browser.texts(".baseline tbody tr"), ("a/fixed", "a/worse", "a/gone"), (1, 3, 4)):
        assert name in row and f"known.csv:{line}" in row
    assert browser.texts(".counts .fail") == ["1fail (1 known)"]
    assert browser.texts("#suites td") == ["1 pass1 fail (1 known)1 crash"]
    assert browser.texts("#tests tbody a") == ["a/worse", "a/fixed", "a/known"]


def test_findings_and_tests_are_ranked_by_impact_across_devices(show, browser):
    first = [result("a/invalid", "crash", "1", impact="validation"), result("a/refused", "fail", "2", impact="refusal")]
    second = [result("a/host", "error", "3"), result("b/died", "crash", "4", impact="crash")]
    show(on("one", first) + on("two", [*second, result("c/data", "fail", "5", impact="wrong-result")]))
    ranked = ["c/data", "b/died", "a/refused", "a/invalid", "a/host"]
    assert browser.texts(".finding summary .id") == browser.texts("#tests tbody a") == ranked
    headings = [text.split(" (1)")[0] for text in browser.texts("h3.impact")]
    assert headings == ["Wrong results", "Crashes and hangs", "Refusals", "Validation", "Errors"]
    choose(browser, "#findings [aria-label=Impact]", "crash")
    assert browser.texts(".finding summary .id") == ["b/died"]


def test_a_finding_shows_its_reduced_program_and_case_file(show, browser):
    program = "".join(f"int v{number};\n" for number in range(100))
    triage = about("finding", "random/a", signature="s", program=program, case_file="cases: [<b>]\n")
    report = show(whole(result("random/a", "fail", "wrong", signature="s"), triage))
    unfold_all(browser)
    assert browser.texts(".finding .program pre") == [program.strip()]
    assert browser.texts(".finding")[0].count("int v0;") == 1
    assert browser.texts(".finding .case-file pre") == ["cases: [<b>]"]
    links = browser.evaluate("[...document.querySelectorAll('a[href^=repro]')].map(e => e.getAttribute('href'))")
    assert [link.rsplit(".")[-1] for link in links if (report.out / link).is_file()] == ["yaml", "md"] and len(links) == 2
    browser.click(".program button")
    browser.wait_until("document.querySelector('.program button').textContent !== 'Copy'")
    assert browser.texts(".program button") == ["Copied"]
    browser.call("Browser.grantPermissions", permissions=["clipboardReadWrite"])
    assert browser.evaluate("navigator.clipboard.readText()") == program


def test_filters_are_in_the_address_and_can_be_cleared(show, browser):
    failures = [result("a/crash", "crash", "x"), result("a/fail", "fail", "y"), result("a/pass")]
    records = on("one", failures[1:]) + on("two", failures)
    show(records)
    assert browser.texts("#findings [role=status]") == ["Unexpected: 3 findings in 3 tests"]
    choose(browser, "#findings [aria-label=Device]", "two")
    browser.click("#suites td:last-child [data-verdict=fail]")
    show(records, browser.evaluate("location.hash"))
    assert browser.texts("#findings [role=status]") == ["Unexpected: 2 findings in 2 tests, of 3 in all"]
    assert len(browser.texts(".finding")) == 2 and browser.texts("#tests tbody a") == ["a/fail"]
    browser.click("#tests .clear")
    assert len(browser.texts("#tests tbody a")) == 5
    assert browser.evaluate("location.hash") == "#tests&findings.device=two"
    browser.evaluate("location.hash = '#findings.device=absent'")
    browser.wait_until("document.querySelectorAll('.finding').length === 3")


def test_closing_a_test_takes_back_its_step_in_the_history(show, browser):
    def place_in_history():
        return browser.call("Page.getNavigationHistory")["currentIndex"]

    show(sample(), "#tests&tests.verdict=fail")
    start = place_in_history()
    for close in (lambda: browser.press("Escape"), lambda: browser.evaluate("history.back()")):
        browser.click("#tests tbody a")
        browser.click("dialog a.id")
        assert browser.texts("dialog h3") == ["scan/add/size=1024"] and place_in_history() == start + 1
        close()
        browser.wait_until("!document.querySelector('dialog').open && location.hash === '#tests&tests.verdict=fail'")
        assert place_in_history() == start and focused(browser) == "scan/add/size=257"


def test_the_keyboard_keeps_its_place(show, browser):
    show(whole(*(sort(name, size, "fail" if size == 7 else "pass") for name in "ab" for size in range(40))))
    browser.evaluate("document.querySelector('.counts .pass').focus()")
    browser.press("Enter")
    browser.press("Tab")
    assert focused(browser, "type") == "search"
    browser.evaluate("document.querySelector('#tests .more').focus()")
    browser.press("Enter")
    assert focused(browser) == browser.texts("#tests tbody a")[50]

    browser.click("nav a[href='#sizes']")
    visited = []
    for key in ("Tab", "ArrowRight", "ArrowDown", "End"):
        browser.press(key)
        visited.append(focused(browser, "title").split()[-1])
    assert visited == ["sort/a/size=7", "sort/a/size=8", "sort/b/size=8", "sort/b/size=39"]
    browser.press("Tab")
    assert focused(browser, "closest('section').id") != "sizes"


def test_a_narrow_page_hides_nothing_and_keeps_ids_readable(show, browser):
    long = result("transfers/rect/call=copy-rect/target=sub-buffer/layout=random", "crash", "it died of SIGSEGV")
    show(sample() + on("rusticl-llvmpipe", [long]) + on("portable-cpu", [long]), width=400)
    unfold_all(browser)
    outside = "e => e.getBoundingClientRect().right > document.documentElement.clientWidth"
    assert browser.evaluate(f"[...document.querySelectorAll('main *')].filter({outside}).map(e => e.outerHTML)") == []
    assert browser.evaluate("Math.max(...[...document.querySelectorAll('a.id')].map(e => e.offsetHeight))") < 45


def test_search_and_filters(show, browser):
    show(sample())
    type_into_search(browser, "SCAN wrong")
    assert browser.texts("#tests tbody a") == ["scan/add/size=257", "scan/add/size=1024"]
    browser.click(".counts .skip")
    assert browser.texts("#tests tbody a") == ["stress/big"]
    browser.click("#suites .bar")
    assert browser.texts("#tests tbody a") == ["alloc/limit"]


def test_each_test_has_an_address(show, browser):
    records = whole(result("alloc/past/size=max_alloc+1", "fail", "it succeeded", rerun="clconform --seed 1"))
    show(records)
    assert browser.texts("dialog[open]") == []
    show(records, browser.evaluate("document.querySelector('#tests tbody a').hash"))
    [panel] = browser.texts("dialog[open]")
    assert "alloc/past/size=max_alloc+1" in panel and "clconform --seed 1" in panel
    browser.click("dialog button")
    browser.wait_until("location.hash === ''")
    assert browser.texts("dialog[open]") == []


def test_driver_text_stays_text(show, browser):
    rule = {"type": HOSTILE, "text": HOSTILE, "link": "javascript:alert(1)"}
    crash = result(f"scan/{HOSTILE}", "crash", HOSTILE, output=f"<!--<script>{HOSTILE}", rule=rule, kind="scan", size=1)
    show([run(host=HOSTILE), device(1, name=HOSTILE), retry(crash["id"], False, call=HOSTILE), crash, end()])
    unfold_all(browser)
    assert browser.texts("img, a[href^=javascript]") == []
    assert len(browser.texts("script")) == 2
    for selector in (".finding h4", ".finding details pre", "#devices summary", "#retries td.whole div"):
        assert "<img src=x onerror=alert(1)>" in browser.texts(selector)[0]


def test_an_incomplete_run_says_so(show, browser):
    show([run(), device(2), result("a/b")])
    assert browser.texts("h1") == ["INCOMPLETE"]
    assert f"{LABEL}: the run has results for 1 of 2 planned tests" in browser.texts("header")[0]
    show([run(), device(2), result("a/b"), result("a/c", "skip", "not run", not_run="signal"), end(stopped="signal")])
    assert browser.texts("h1") == ["INCOMPLETE"] and "1 of 2 tests on Acme" in browser.texts("header")[0]
    assert browser.texts(".counts .skip") == ["1skip (1 not run)"]


def test_the_page_stays_small_with_50000_results(show, browser):
    show(whole(*map(scan, range(50_000))))
    assert browser.evaluate("document.querySelectorAll('*').length") < 2000
    type_into_search(browser, "size=49999")
    assert browser.texts("#tests tbody a") == ["scan/add/size=49999"]
