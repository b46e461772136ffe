// What tests measured on the way: limits, retries and growth over time.

const withHistory = tests.filter((test) => test.history);
const measurements = withHistory.flatMap((test) => test.history.measurements.map((measurement) => ({ ...measurement, test })));

function limitRow({ test, name, unit, advertised, achieved, share }) {
  const amount = (value) => html("span", { title: String(value) }, showAmount(Number(value), String(unit ?? "")));
  const width = `width: ${Math.min(share, 1) * 100}%`;
  // Rounded down, so that a size just short of the limit does not read as all of it.
  const percent = `${Math.floor(share * 1000) / 10}%`;
  return [
    cell("", String(name), html("br"), testLink(test)),
    cell("whole", test.device.label),
    cell("number", amount(advertised)),
    cell("number", amount(achieved)),
    cell("", box("bar", html("span", { class: share < 1 ? "warn" : "pass", style: width }))),
    cell("number", percent),
    cell("whole", verdictBadges(test)),
  ];
}

function limitsSection() {
  const limits = measurements
    .filter((limit) => limit.advertised !== undefined)
    .map((limit) => ({ ...limit, share: Number(limit.advertised) ? limit.achieved / limit.advertised : 1 }))
    .sort((one, other) => one.share - other.share);
  const headings = ["Limit", "Device", "#Advertised", "#Achieved", "", "#Share", "Verdict"];
  return limits.length > 0 && box("card", pagedTable(headings, limits, 8, limitRow));
}

function retryCard(title, injected) {
  const retriesOf = (test) => test.history.retries[Number(injected)];
  const retried = withHistory.filter((test) => retriesOf(test).count > 0).sort((one, other) => rankOf(other) - rankOf(one));
  const total = retried.reduce((sum, test) => sum + retriesOf(test).count, 0);
  function row(test) {
    const { count, attempts } = retriesOf(test);
    const distinct = (field) => [...new Set(attempts.map((attempt) => attempt[field]))].map((text) => html("div", {}, String(text)));
    return [
      cell("", testLink(test), html("br"), faint(test.device.label)),
      cell("number", showCount(count)),
      ["call", "error", "remedy", "outcome"].map((field) => cell("whole", distinct(field))),
      cell("whole", verdictBadges(test)),
    ];
  }
  const headings = ["Test", "#Retries", "Call", "Error", "Remedy", "Outcome", "Verdict"];
  const heading = html("h3", {}, title, faint(` ${showCount(total)} in ${counted(retried.length, "test")}`));
  return box("card stack", heading, total > 0 && html("div", {}, pagedTable(headings, retried, 5, row)));
}

function retriesSection() {
  const any = withHistory.some((test) => test.history.retries.some(({ count }) => count > 0));
  return any && box("stack", retryCard("Real errors, from the driver", false), retryCard("Injected errors, from clconform", true));
}

function curveFigure({ test, name, unit, rounds, values }) {
  const [width, top, bottom] = [260, 14, 84];
  const extent = (numbers) => [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  const [firstRound, lastRound] = extent(rounds);
  const [low, high] = extent(values);
  // At least a tenth of the level, so that noise on a steady amount does not look like growth.
  const span = Math.max(high - low, Math.abs(high) / 10) || 1;
  const x = (round) => (width * (round - firstRound)) / (lastRound - firstRound || 1);
  const y = (value) => bottom - ((bottom - top) * (value - low)) / span;
  const label = (at, height, anchor, text) => svg("text", { x: at, y: height, "text-anchor": anchor }, text);
  const amount = (value) => showAmount(value, String(unit ?? ""));
  return html(
    "figure",
    { class: `card ${test.verdict}` },
    box("row", html("h3", {}, String(name)), html("span", { class: "push" }, verdictBadges(test))),
    faint(test.device.label),
    testLink(test),
    svg(
      "svg",
      { viewBox: `0 0 ${width} 100`, role: "img", "aria-label": `from ${amount(values[0])} to ${amount(values.at(-1))}` },
      [top, bottom].map((level) => svg("line", { x1: 0, x2: width, y1: level, y2: level })),
      svg("polyline", { points: values.map((value, at) => `${x(rounds[at])},${y(value)}`).join(" ") }),
      label(0, top - 4, "start", amount(low + span)),
      label(0, bottom + 13, "start", amount(low)),
      label(width, bottom + 13, "end", `rounds ${showCount(firstRound)} to ${showCount(lastRound)}`),
    ),
  );
}

function curvesSection() {
  const isSeries = (numbers) => Array.isArray(numbers) && numbers.length > 1 && numbers.every(Number.isFinite);
  const curves = measurements
    .filter(({ rounds, values }) => isSeries(rounds) && isSeries(values) && rounds.length === values.length)
    .sort((one, other) => rankOf(other.test) - rankOf(one.test));
  return curves.length > 0 && pagedBox("curves", curves, 8, curveFigure);
}
