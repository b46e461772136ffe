// What went wrong, one card for each cause.

const FINDINGS_OPEN = 3;

function ruleOf(test) {
  const type = noteOf(test, "ruleType");
  const link = noteOf(test, "ruleLink") ?? "";
  const source = /^https?:\/\//.test(link) ? html("a", { href: link, rel: "noreferrer" }, "Read the rule") : link;
  return type && html("p", {}, faint(`Rule (${type}): `), noteOf(test, "ruleText"), " ", source);
}

function reproducerLinks(finding) {
  const link = (extension, text) => html("a", { href: `repro/${encodeURIComponent(finding.reproducer)}.${extension}` }, text);
  return finding?.reproducer && [link("c", "Reproducer in C"), link("md", "Bug report")];
}

function folded(test, name, title) {
  return noteOf(test, name) && unfolding({}, faint(title), () => block(noteOf(test, name)));
}

function findingBody(finding) {
  const test = finding.example;
  const diagnosis = noteOf(test, "diagnosis") ?? "";
  const memberRow = (member) => [cell("whole", verdictBadges(member)), cell("", testLink(member)), cell("faint", member.message)];
  return box(
    "stack",
    block(diagnosis.startsWith(`${test.message}\n`) ? diagnosis.slice(test.message.length + 1) : diagnosis),
    ruleOf(test),
    noteOf(test, "standing") && html("p", { class: "faint" }, noteOf(test, "standing")),
    noteOf(test, "rerun") && command(noteOf(test, "rerun")),
    folded(test, "evidence", "Last calls, backtrace and driver output"),
    folded(test, "tried", "Reruns and shrinking"),
    finding.tests.length > 1 &&
      unfolding({}, faint(`All ${counted(finding.tests.length, "test")}`), () =>
        pagedTable(["Verdict", "Test", "Message"], finding.tests, 20, memberRow),
      ),
  );
}

function findingCard(finding, open) {
  const test = finding.example;
  const summary = [
    box(
      "row",
      verdictBadges(test),
      html("h3", {}, test.message),
      faint(`${counted(finding.tests.length, "test")} on ${test.device.label}`),
    ),
    box("row", testLink(test), html("span", { class: "push" }), reproducerLinks(finding)),
  ];
  const tone = finding.type === "known" ? "known" : test.verdict;
  return unfolding({ class: `finding card toned ${tone}`, open: open && "" }, summary, () => findingBody(finding));
}

function baselineCard() {
  const lines = devices.flatMap((device) => [
    ...device.tests
      .filter((test) => test.standing === "fixed" || test.standing === "worse")
      .map((test) => ({ device, tag: test.standing, name: () => testLink(test), text: noteOf(test, "standing") })),
    ...device.stale.map(({ id, text }) => ({ device, tag: "stale", name: () => html("code", {}, id), text })),
  ]);
  const row = (line) => [cell("", badge(line.tag)), cell("", line.name()), cell("whole", line.device.label), cell("", line.text)];
  return lines.length > 0 && box("card toned fail", pagedTable(["Baseline", "Test", "Device", "Line"], lines, 10, row));
}

function findingsSection() {
  const ofType = (...types) => findings.filter((finding) => types.includes(finding.type));
  const pressing = ofType("unexpected", "error");
  const cards = (some) => pagedBox("stack", some, 25, (finding) => findingCard(finding, pressing.slice(0, FINDINGS_OPEN).includes(finding)));
  function lesser(type, title, open) {
    const some = ofType(type);
    const total = some.reduce((sum, finding) => sum + finding.tests.length, 0);
    const summary = [html("b", {}, title), faint(` ${counted(some.length, "cause")}, ${counted(total, "test")}`)];
    return some.length > 0 && unfolding({ open: open && "" }, summary, () => box("more", cards(some)));
  }
  const baseline = baselineCard();
  return box(
    "stack",
    pressing.length > 0 && cards(pressing),
    baseline,
    !pressing.length && !baseline && box("card faint", "No unexpected result among the tests that ran."),
    lesser("warning", "Warnings", !pressing.length),
    lesser("known", "Known failures", false),
  );
}
