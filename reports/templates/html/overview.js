// The run as a whole: its outcome, suites by devices, and the devices themselves.

const testedDevices = devices.filter((device) => device.record);

function verdictBar(counts) {
  const part = ([verdict, count]) => count > 0 && html("span", { class: verdict, style: `flex: ${count}` });
  return box("bar", counts.map(part));
}

const countKnown = (some, verdict) => some.filter((test) => test.verdict === verdict && test.standing === "known").length;

// What the runs have in common, or nothing. Each device's card has its own.
function sharedFact(name, prefix = "") {
  const values = distinct(run.parts.map((part) => part[name]));
  return values.length === 1 && values[0] && prefix + values[0];
}

function countTile([verdict, count]) {
  const known = countKnown(tests, verdict);
  const among = known ? `${showCount(known)} known` : verdict === "skip" && run.notRun > 0 && `${showCount(run.notRun)} not run`;
  const click = () => showTests({ verdict });
  return html("button", { class: count ? verdict : "none", click }, html("b", {}, showCount(count)), verdict, among && ` (${among})`);
}

function pageHeader() {
  const counts = countVerdicts(tests);
  const only = testedDevices.length === 1 && testedDevices[0].record.info;
  const where = only ? `${only.platform_name} ${only.driver_version}` : counted(testedDevices.length, "device");
  const facts = [
    `${run.notRun ? `${showCount(tests.length - run.notRun)} of ` : ""}${counted(tests.length, "test")} on ${where} in ${run.took}`,
    `${run.checked} checked`,
    run.parts.length > 1 && `${run.parts.length} runs merged`,
    sharedFact("profile", "profile "),
    sharedFact("seed", "seed "),
    run.parts.map((part) => part.started).sort()[0],
  ];
  return html(
    "header",
    { class: `card stack ${run.status}` },
    box("row", html("h1", {}, run.status), html("span", { class: "outcome" }, run.outcome)),
    run.problems.length > 0 && pagedBox("", run.problems, 5, (problem) => html("p", {}, badge("warn", "incomplete"), " ", problem)),
    verdictBar(counts),
    box("counts", counts.map(countTile)),
    html("p", { class: "faint" }, joined(facts)),
  );
}

// One tab stop a cell. A pointer can also choose one of its counts.
function matrixCell(suite, device, some) {
  if (!some) return cell("faint absent", "\u2013");
  const counts = countVerdicts(some);
  function figure([verdict, count]) {
    const known = countKnown(some, verdict);
    const text = `${showCount(count)} ${verdict}${known ? ` (${showCount(known)} known)` : ""}`;
    return count > 0 && html("span", { class: verdict, "data-verdict": verdict }, text);
  }
  const wanted = { suite, device: device.label };
  const follow = (event) => showTests({ ...wanted, verdict: event.target.dataset.verdict });
  const link = pageLink({ href: addressWith(testFilters(wanted), "tests") }, follow, verdictBar(counts), box("row", counts.map(figure)));
  return html("td", { "data-label": devices.length > 1 && device.label }, link);
}

function matrixSection() {
  const bySuite = groupBy(tests, (test) => test.suite);
  const body = html("tbody");
  const more = paged(body, suites, 50, (suite) => {
    const byDevice = groupBy(bySuite.get(suite), (test) => test.device);
    return html("tr", {}, html("th", {}, suite), devices.map((device) => matrixCell(suite, device, byDevice.get(device))));
  });
  const head = html("thead", {}, html("tr", {}, html("th", {}, "Suite"), devices.map((device) => html("th", {}, device.label))));
  const table = html("table", { class: "matrix", style: `--devices: ${devices.length}` }, head, body);
  return tests.length > 0 && box("card", table, more);
}

function skipsSection() {
  const skipped = tests.filter((test) => test.verdict === "skip");
  const reasons = [...groupBy(skipped, (test) => `${test.device.label} ${test.message.replace(/\b\d[\d.]*/g, "")}`).values()];
  reasons.sort((one, other) => other.length - one.length);
  const row = (some) => [
    cell("number", showCount(some.length)),
    cell("wide", some[0].message),
    cell("whole", some[0].device.label),
    cell("wide", testLink(some[0])),
  ];
  return reasons.length > 0 && box("card", pagedTable(["#Tests", "Reason", "Device", "For example"], reasons, 8, row));
}

function deviceCard({ label, record, parts }) {
  const ofRuns = (name) => distinct(parts.flatMap((part) => part[name])).filter(Boolean).join(", ");
  const info = record.info ?? {};
  const bytes = (amount) => amount !== undefined && showAmount(Number(amount), "bytes");
  const facts = [
    ["Platform", info.platform_version],
    ["Device version", info.version_text],
    ["Library", record.library],
    ["ICD file", record.icd],
    ["Loader", ofRuns("loader")],
    ["Host", ofRuns("host")],
    ["Environment", ofRuns("environment")],
    ["Profile", ofRuns("profile")],
    ["Seed", ofRuns("seed")],
    ["Started", ofRuns("started")],
    ["clconform", ofRuns("version")],
    ["Baseline", record.baseline],
    ["Global memory", bytes(info.global_mem)],
    ["Largest allocation", bytes(info.max_alloc)],
    ["Local memory", bytes(info.local_mem)],
    ["Constant buffer", bytes(info.constant_mem)],
    ["Largest work-group", info.max_wg],
    ["Compute units", info.compute_units],
    ["Extensions", info.extensions],
  ];
  const row = ([name, value]) => value && html("tr", {}, cell("whole faint", name), cell("wide", String(value)));
  const summary = [html("b", {}, label), ` ${info.name} `, faint(`${info.platform_name}, driver ${info.driver_version}`)];
  return unfolding({ class: "card" }, summary, () => html("table", { class: "more" }, facts.map(row)));
}

function devicesSection() {
  return testedDevices.length > 0 && box("stack", testedDevices.map(deviceCard));
}
