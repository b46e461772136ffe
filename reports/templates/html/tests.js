// Every test: search, filters, and the panel that shows one.

function matchingTests({ search, device, suite, verdict }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const hasVerdict = (test) => (verdict === "unexpected" ? isUnexpected(test) : test.verdict === verdict || test.standing === verdict);
  const hasWord = (test, word) => (test.searchText ??= `${test.id} ${test.message}`.toLowerCase()).includes(word);
  return tests.filter(
    (test) =>
      (!device || test.device.label === device) &&
      (!suite || test.suite === suite) &&
      (!verdict || hasVerdict(test)) &&
      words.every((word) => hasWord(test, word)),
  );
}

// What went wrong comes in the order of the findings, which have the worst first.
function placeOf(test) {
  if (test.finding) return test.finding.place + (isUnexpected(test) ? 0 : findings.length + 1);
  return isUnexpected(test) ? findings.length : 2 * findings.length + 1;
}

function listTests(wanted) {
  const matching = matchingTests(wanted).sort((one, other) => placeOf(one) - placeOf(other));
  const row = (test) => [
    cell("whole", verdictBadges(test)),
    cell("wide", testLink(test), test.verdict !== "pass" && box("faint", test.message)),
    cell("whole", test.device.label),
    cell("number", showSeconds(test.seconds)),
  ];
  return {
    total: `${showCount(matching.length)} of ${counted(tests.length, "test")}`,
    content: matching.length > 0 && box("card", pagedTable(["Verdict", "Test", "Device", "#Time"], matching, 50, row)),
  };
}

// The parts of an address that set these filters and clear the others.
const testFilters = (wanted) => Object.fromEntries(["search", "device", "suite", "verdict"].map((name) => [`tests.${name}`, wanted[name]]));
const showTests = (wanted) => goToSection("tests", testFilters(wanted));

function testsSection() {
  const controls = {
    search: html("input", { type: "search", placeholder: "Search ids and messages", "aria-label": "Search" }),
    device: deviceChoice(devices),
    suite: choice("Suite", "All suites", suites),
    verdict: choice("Verdict", "All verdicts", ["unexpected", "known", ...verdicts]),
  };
  return filtered("tests", controls, listTests);
}

function testPanel(test, close) {
  const example = test.finding?.example;
  const facts = [
    test.device.label,
    noteOf(test, "impact") && `impact: ${noteOf(test, "impact")}`,
    test.size !== null && `size ${showCount(test.size)}`,
    showSeconds(test.seconds),
  ];
  return box(
    "stack",
    box("row", verdictBadges(test), html("h3", { class: "id" }, breakable(test.id)), html("button", { click: close }, "Close")),
    html("p", { class: "faint" }, joined(facts)),
    test.about && html("p", {}, test.about),
    block(noteOf(test, "diagnosis") ?? test.message),
    ruleOf(test),
    example === test && reducedForms(test.finding),
    ["standing", "evidence", "measured", "tried"].map((name) => block(noteOf(test, name))),
    retriesOfTest(test),
    noteOf(test, "rerun") && copyable(noteOf(test, "rerun")),
    example && example !== test && html("p", {}, faint("Same cause as "), testLink(example)),
    test.finding?.reproName && box("row", reproducerLinks(test.finding)),
  );
}
