// What went wrong, one card for each cause.

const FINDINGS_OPEN = 3;
// By impact, with two more headings for the findings that have none.
const HEADINGS = new Map([
  ["wrong-result", ["Wrong results", "Data is wrong, and no error said so."]],
  ["crash", ["Crashes and hangs", "Valid use ends or hangs the process."]],
  ["refusal", ["Refusals", "A valid call or program is refused, a query is wrong, or something leaks."]],
  ["validation", ["Validation", "An invalid call is accepted, gives the wrong error, crashes or hangs."]],
  ["other", ["Other failures", "The journal does not say what their impact is."]],
  ["error", ["Errors", "The test could not be judged, which is not the driver's fault."]],
]);

const impactOf = (finding) => (finding.type === "error" ? "error" : noteOf(finding.example, "impact") ?? "other");

function ruleOf(test) {
  const type = noteOf(test, "ruleType");
  const link = noteOf(test, "ruleLink") ?? "";
  const source = /^https?:\/\//.test(link) ? html("a", { href: link, rel: "noreferrer" }, "Read the rule") : link;
  return type && html("p", {}, faint(`Rule (${type}): `), noteOf(test, "ruleText"), " ", source);
}

function reproducerLinks({ reproName, hasReproducer, caseFile, files }) {
  const link = (file, text) => html("a", { href: `repro/${encodeURIComponent(file)}` }, text);
  return [
    hasReproducer && link(`${reproName}.c`, "Reproducer in C"),
    caseFile && link(`${reproName}.yaml`, "Case file"),
    reproName && link(`${reproName}.md`, "Bug report"),
    files.map((file) => link(file, file)),
  ];
}

function reducedForms({ program, caseFile }) {
  return [
    program && unfolding({ class: "program", open: "" }, faint("The reduced program"), () => copyable(program)),
    caseFile && unfolding({ class: "case-file" }, faint("The reduced test as a case file"), () => copyable(caseFile)),
  ];
}

function folded(test, name, title) {
  return noteOf(test, name) && unfolding({}, faint(title), () => block(noteOf(test, name)));
}

function findingBody(finding) {
  const test = finding.example;
  const diagnosis = noteOf(test, "diagnosis") ?? "";
  const memberRow = (member) => [cell("whole", verdictBadges(member)), cell("wide", testLink(member)), cell("wide faint", member.message)];
  return box(
    "stack",
    block(diagnosis.startsWith(`${finding.title}\n`) ? diagnosis.slice(finding.title.length + 1) : diagnosis),
    ruleOf(test),
    reducedForms(finding),
    noteOf(test, "standing") && html("p", { class: "faint" }, noteOf(test, "standing")),
    noteOf(test, "rerun") && copyable(noteOf(test, "rerun")),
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
      html("h4", {}, finding.title),
      faint(`${counted(finding.tests.length, "test")} on ${test.device.label}`),
    ),
    box("row", testLink(test), html("span", { class: "push" }), reproducerLinks(finding)),
  ];
  const tone = finding.type === "known" ? "known" : test.verdict;
  return unfolding({ class: `finding card toned ${tone}`, open: open && "" }, summary, () => findingBody(finding));
}

function baselineCard(shown) {
  const lines = shown.flatMap((device) => [
    ...device.tests
      .filter((test) => test.standing === "fixed" || test.standing === "worse")
      .map((test) => ({ device, tag: test.standing, name: () => testLink(test), text: noteOf(test, "standing") })),
    ...device.stale.map(({ id, text }) => ({ device, tag: "stale", name: () => html("code", {}, breakable(id)), text })),
  ]);
  const row = (line) => [cell("", badge(line.tag)), cell("wide", line.name()), cell("whole", line.device.label), cell("wide", line.text)];
  return lines.length > 0 && box("baseline card toned fail", pagedTable(["Baseline", "Test", "Device", "Line"], lines, 10, row));
}

const countFindings = (some) => `${counted(some.length, "finding")} in ${counted(sumOf(some, (finding) => finding.tests.length), "test")}`;
const isPressing = (finding) => finding.type === "unexpected" || finding.type === "error";

function listFindings({ device, impact }) {
  const matching = findings.filter(
    (finding) => (!device || finding.example.device.label === device) && (!impact || impactOf(finding) === impact),
  );
  const pressing = matching.filter(isPressing);
  const cards = (some) => pagedBox("stack", some, 10, (finding) => findingCard(finding, pressing.slice(0, FINDINGS_OPEN).includes(finding)));
  function ofImpact([name, some]) {
    const [title, meaning] = HEADINGS.get(name);
    return [html("h3", { class: "impact" }, `${title} (${showCount(some.length)}) `, faint(meaning)), cards(some)];
  }
  function lesser(type, title, open) {
    const some = matching.filter((finding) => finding.type === type);
    const summary = [html("b", {}, title), faint(` ${countFindings(some)}`)];
    return some.length > 0 && unfolding({ class: "lesser", open: open && "" }, summary, () => box("more", cards(some)));
  }
  const baseline = !impact && baselineCard(devices.filter(({ label }) => !device || label === device));
  const all = findings.filter(isPressing);
  const nothing = device || impact ? "No unexpected result matches the filters." : "No unexpected result among the tests that ran.";
  return {
    total: all.length > 0 && `Unexpected: ${countFindings(pressing)}${pressing.length < all.length ? `, of ${showCount(all.length)} in all` : ""}`,
    content: [
      [...groupBy(pressing, impactOf)].map(ofImpact),
      baseline,
      !pressing.length && !baseline && box("card faint", nothing),
      lesser("warning", "Warnings", !pressing.length),
      lesser("known", "Known failures", false),
    ],
  };
}

function findingsSection() {
  const impacts = [...HEADINGS.keys()].filter((name) => findings.some((finding) => impactOf(finding) === name));
  return filtered("findings", { device: deviceChoice(devices), impact: choice("Impact", "All impacts", impacts) }, listFindings);
}
