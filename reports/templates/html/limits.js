// What a device advertises, against what tests achieved, and the tests of limits that went wrong.

const LIMIT_SUITES = ["limits", "alloc", "exhaustion"];

// A share below 100% is no fault in itself, so the verdict gives the colour and a note gives the reason.
function limitNote({ test, share }) {
  if (test.verdict !== "pass") return test.message;
  if (test.kind === "exhaust") return "filled until the driver refused, which it may do at any point";
  return share < 1 && "the test asked for this much, and got it";
}

function limitRow(limit) {
  const { test, name, unit, advertised, achieved, share } = limit;
  const amount = (value) => html("span", { title: String(value) }, showAmount(Number(value), String(unit ?? "")));
  // Rounded down, so that a size just short of the limit does not read as all of it.
  const percent = `${Math.floor(share * 1000) / 10}%`;
  return [
    cell("whole", verdictBadges(test)),
    cell("wide", html("b", {}, String(name)), " ", testLink(test), box("faint", limitNote(limit))),
    cell("whole", test.device.label),
    cell("number", amount(advertised)),
    cell("number", amount(achieved)),
    cell("number", percent),
    cell("", box("bar", html("span", { class: test.verdict, style: `width: ${Math.min(share, 1) * 100}%` }))),
  ];
}

function measuredLimitsCard() {
  const limits = measurements
    .filter((limit) => limit.advertised !== undefined)
    .map((limit) => ({ ...limit, share: Number(limit.advertised) ? limit.achieved / limit.advertised : 1 }))
    .sort((one, other) => worstFirst(one.test, other.test) || one.share - other.share);
  const headings = ["Verdict", "Limit", "Device", "#Advertised", "#Achieved", "#Share", ""];
  return limits.length > 0 && box("card measured", pagedTable(headings, limits, 8, limitRow));
}

// Most tests of a limit measure nothing, least of all one that crashes.
function brokenLimitsCard() {
  const isOfLimit = (test) => LIMIT_SUITES.includes(test.suite) || test.kind === "advertised";
  const causes = findings.map((finding) => finding.tests.filter(isOfLimit)).filter((some) => some.length);
  const row = (some) => [
    cell("whole", verdictBadges(some[0])),
    cell("wide", testLink(some[0]), box("faint", some[0].message)),
    cell("whole", some[0].device.label),
    cell("number", showCount(some.length)),
  ];
  const heading = html("h3", {}, `${counted(sumOf(causes, (some) => some.length), "test")} of limits went wrong`);
  const table = () => html("div", {}, pagedTable(["Verdict", "For example", "Device", "#Tests"], causes, 5, row));
  return causes.length > 0 && box("card stack broken", heading, table());
}

function capacityCard() {
  const capacities = curves.filter(isCapacity);
  function row({ test, unit, values }) {
    const amounts = [values[0], values.at(-1), extent(values)[0]];
    return [
      cell("whole", verdictBadges(test)),
      cell("wide", testLink(test), test.verdict !== "pass" && box("faint", test.message)),
      cell("whole", test.device.label),
      cell("number", showCount(values.length)),
      amounts.map((amount) => cell("number", showAmount(amount, String(unit ?? "")))),
    ];
  }
  const heading = html("h3", {}, "Capacity", faint(" How much fitted each time memory was filled and released. It must not keep falling."));
  const table = () => html("div", {}, pagedTable(["Verdict", "Test", "Device", "#Rounds", "#First", "#Last", "#Least"], capacities, 5, row));
  return capacities.length > 0 && box("card stack capacity", heading, table());
}

function limitsSection() {
  const cards = [brokenLimitsCard(), measuredLimitsCard(), capacityCard()].filter(Boolean);
  return cards.length > 0 && box("stack", cards);
}
