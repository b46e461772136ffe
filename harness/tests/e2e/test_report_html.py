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
    def open_report(records, fragment=""):
        report = clconform("report", write(clconform.folder / "run", records), "--out", "out")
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
    assert browser.texts("#sizes .verdict") == ["wrong from 257 up"]
    assert browser.texts("#limits td.number") == ["1 GiB", "256 MiB", "25%"]
    real, injected = browser.texts("#retries .card")
    assert "clCreateBuffer" in real and "clCreateBuffer" not in injected and "clEnqueueNDRangeKernel" in injected
    assert browser.evaluate("document.querySelector('#leaks polyline').points.length") == 3
    links = browser.evaluate("[...document.querySelectorAll('a[href^=repro]')].map(e => e.getAttribute('href'))")
    assert [(report.out / link.replace("%3D", "=")).is_file() for link in links] == [True, True]


def test_a_threshold_is_claimed_only_where_there_is_one(show, browser):
    rows = {"a": "pass fail pass fail", "b": "pass pass warn warn", "c": "pass fail pass skip", "d": "pass pass pass skip"}
    cells = [(name, size, verdict) for name, row in rows.items() for size, verdict in enumerate(row.split())]
    show(whole(*(result(f"sort/{name}/size={size}", verdict, kind="sort", size=size) for name, size, verdict in cells)))
    assert browser.texts("#sizes .verdict") == ["wrong at 2 of 4 sizes", "warn from 2 up", "wrong at 1 only", "right at 3 sizes"]


def test_search_and_filters(show, browser):
    show(sample())
    type_into_search(browser, "SCAN wrong")
    assert browser.texts("#tests tbody a") == ["scan/add/size=257", "scan/add/size=1024"]
    browser.evaluate("document.querySelector('.counts .skip').click()")
    assert browser.texts("#tests tbody a") == ["stress/big"]
    browser.evaluate("document.querySelector('#suites a').click()")
    assert browser.texts("#tests tbody a") == ["alloc/limit"]


def test_each_test_has_an_address(show, browser):
    records = whole(result("alloc/past/size=max_alloc+1", "fail", "it succeeded", rerun="clconform --seed 1"))
    show(records)
    assert browser.texts("dialog[open]") == []
    show(records, browser.evaluate("document.querySelector('#tests tbody a').hash"))
    [panel] = browser.texts("dialog[open]")
    assert "alloc/past/size=max_alloc+1" in panel and "clconform --seed 1" in panel


def test_driver_text_stays_text(show, browser):
    rule = {"type": HOSTILE, "text": HOSTILE, "link": "javascript:alert(1)"}
    crash = result(f"scan/{HOSTILE}", "crash", HOSTILE, output=f"<!--<script>{HOSTILE}", rule=rule, kind="scan", size=1)
    show([run(host=HOSTILE), device(1, name=HOSTILE), retry(crash["id"], False, call=HOSTILE), crash, end()])
    browser.evaluate(
        """Promise.all([...document.querySelectorAll('details:not([open])')].map(details =>
               new Promise(done => { details.addEventListener('toggle', done); details.open = true; })))"""
    )
    assert browser.texts("img, a[href^=javascript]") == []
    assert len(browser.texts("script")) == 2
    for selector in (".finding h3", ".finding details pre", "#devices summary", "#retries td div"):
        assert "<img src=x onerror=alert(1)>" in browser.texts(selector)[0]


def test_an_incomplete_run_says_so(show, browser):
    show([run(), device(2), result("a/b")])
    assert browser.texts("h1") == ["INCOMPLETE"]
    assert f"{LABEL}: the run has results for 1 of 2 planned tests" in browser.texts("header")[0]


def test_the_page_stays_small_with_50000_results(show, browser):
    show(whole(*map(scan, range(50_000))))
    assert browser.evaluate("document.querySelectorAll('*').length") < 2000
    type_into_search(browser, "size=49999")
    assert browser.texts("#tests tbody a") == ["scan/add/size=49999"]
