// Every test: search, filters, and the panel that shows one.

const everyOf = (name, values) => [["", `All ${name}`], ...values.map((value) => [value, value])];
const filters = {
  search: html("input", { type: "search", placeholder: "Search ids and messages", "aria-label": "Search", input: listTests }),
  device: choice("Device", everyOf("devices", devices.map((device) => device.label)), listTests),
  suite: choice("Suite", everyOf("suites", [...new Set(tests.map((test) => test.suite))]), listTests),
  verdict: choice("Verdict", everyOf("verdicts", ["unexpected", "known", ...verdicts]), listTests),
};
const testCount = html("span", { class: "faint", role: "status" });
const testList = html("div");

function matchingTests() {
  const words = filters.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const [device, suite, verdict] = [filters.device.value, filters.suite.value, filters.verdict.value];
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

function listTests() {
  const matching = matchingTests();
  const row = (test) => [
    cell("whole", verdictBadges(test)),
    cell("", testLink(test), test.verdict !== "pass" && box("faint", test.message)),
    cell("whole", test.device.label),
    cell("number", showSeconds(test.seconds)),
  ];
  const ordered = [...matching.filter(isUnexpected), ...matching.filter((test) => !isUnexpected(test))];
  testCount.textContent = `${showCount(matching.length)} of ${counted(tests.length, "test")}`;
  testList.replaceChildren(...pagedTable(["Verdict", "Test", "Device", "#Time"], ordered, 50, row));
}

function showTests(wanted) {
  for (const [name, control] of Object.entries(filters)) control.value = wanted[name] ?? "";
  listTests();
  document.getElementById("tests").scrollIntoView();
}

function testsSection() {
  listTests();
  return box("card", box("row filters", Object.values(filters), testCount), testList);
}

function testPanel(test, close) {
  const example = test.finding?.example;
  const facts = [test.device.label, test.size !== null && `size ${showCount(test.size)}`, showSeconds(test.seconds)];
  return box(
    "stack",
    box("row", verdictBadges(test), html("h3", { class: "id" }, test.id), html("button", { click: close }, "Close")),
    html("p", { class: "faint" }, facts.filter(Boolean).join(" \u00b7 ")),
    test.about && html("p", {}, test.about),
    block(noteOf(test, "diagnosis") ?? test.message),
    ruleOf(test),
    ["standing", "evidence", "retried", "measured", "tried"].map((name) => block(noteOf(test, name))),
    noteOf(test, "rerun") && command(noteOf(test, "rerun")),
    example && example !== test && html("p", {}, faint("Same cause as "), testLink(example)),
    test.finding?.reproducer && box("row", reproducerLinks(test.finding)),
  );
}
