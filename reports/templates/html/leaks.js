// What was in use, round by round.

// A curve may rise in a test that passes, and be flat in one that fails for something else.
function curveCaption(test, growth, amount) {
  if (growth <= 0) return "no growth";
  return `grew by ${amount(growth)}${test.verdict === "pass" ? ", too little or too briefly for a leak" : ""}`;
}

function curveFigure({ test, name, unit, rounds, values }) {
  const [width, top, bottom] = [260, 14, 84];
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
    html("figcaption", { class: "faint" }, curveCaption(test, values.at(-1) - values[0], amount)),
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

function leaksSection() {
  const inUse = curves.filter((curve) => !isCapacity(curve));
  return inUse.length > 0 && pagedBox("curves", inUse, 8, curveFigure);
}
