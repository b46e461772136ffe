// The run as a whole: its outcome, suites by devices, and the devices themselves.

const testedDevices = devices.filter((device) => device.record);

function verdictBar(counts) {
  const part = ([verdict, count]) => count > 0 && html("span", { class: verdict, style: `flex: ${count}` });
  return box("bar", counts.map(part));
}

function pageHeader() {
  const counts = countVerdicts(tests);
  const tile = ([verdict, count]) =>
    html("button", { class: count ? verdict : "none", click: () => showTests({ verdict }) }, html("b", {}, showCount(count)), verdict);
  const only = testedDevices.length === 1 && testedDevices[0].record.info;
  const where = only ? `${only.platform_name} ${only.driver_version}` : counted(testedDevices.length, "device");
  const facts = [
    `${counted(tests.length, "test")} on ${where} in ${run.took}`,
    `${run.checked} checked`,
    run.parts > 1 && `${run.parts} runs merged`,
    `profile ${run.profile}`,
    `seed ${run.seed}`,
    run.started,
  ];
  return html(
    "header",
    { class: `card stack ${run.status}` },
    box("row", html("h1", {}, run.status), html("span", { class: "outcome" }, run.outcome)),
    run.problems.length > 0 && pagedBox("", run.problems, 5, (problem) => html("p", {}, badge("warn", "incomplete"), " ", problem)),
    verdictBar(counts),
    box("counts", counts.map(tile)),
    html("p", { class: "faint" }, facts.filter(Boolean).join(" \u00b7 ")),
  );
}

function matrixCell(suite, device, some) {
  if (!some) return cell("faint", "\u2013");
  const counts = countVerdicts(some);
  const known = some.filter((test) => test.standing === "known").length;
  const figure = ([verdict, count]) => count > 0 && html("span", { class: verdict }, `${showCount(count)} ${verdict}`);
  const click = () => showTests({ suite, device: device.label });
  return cell("", html("a", { href: "#tests", click }, verdictBar(counts), box("row", counts.map(figure), figure(["known", known]))));
}

function matrixSection() {
  const body = html("tbody");
  const more = paged(body, [...groupBy(tests, (test) => test.suite)], 50, ([suite, some]) => {
    const byDevice = groupBy(some, (test) => test.device);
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
    cell("", some[0].message),
    cell("whole", some[0].device.label),
    cell("", testLink(some[0])),
  ];
  return reasons.length > 0 && box("card", pagedTable(["#Tests", "Reason", "Device", "For example"], reasons, 8, row));
}

function deviceCard({ label, record }) {
  const info = record.info ?? {};
  const bytes = (amount) => amount !== undefined && showAmount(Number(amount), "bytes");
  const facts = [
    ["Platform", info.platform_version],
    ["Device version", info.version_text],
    ["Library", record.library],
    ["ICD file", record.icd],
    ["Loader", run.loader],
    ["Host", run.host],
    ["Baseline", record.baseline],
    ["Global memory", bytes(info.global_mem)],
    ["Largest allocation", bytes(info.max_alloc)],
    ["Local memory", bytes(info.local_mem)],
    ["Constant buffer", bytes(info.constant_mem)],
    ["Largest work-group", info.max_wg],
    ["Compute units", info.compute_units],
    ["Extensions", info.extensions],
  ];
  const row = ([name, value]) => value && html("tr", {}, cell("whole faint", name), cell("", String(value)));
  const summary = [html("b", {}, label), ` ${info.name} `, faint(`${info.platform_name}, driver ${info.driver_version}`)];
  return unfolding({ class: "card" }, summary, () => html("table", { class: "more" }, facts.map(row)));
}

function devicesSection() {
  return testedDevices.length > 0 && box("stack", testedDevices.map(deviceCard));
}
