// Scan and sort: the verdict at each size. Sizes are spaced by rank, so that 256 and 257 are as far apart as
// any other neighbours.

const MOST_COLUMNS = 120;
const MOST_VARIANTS = 8;
const TICKS = 8;

const caseOf = (test) => test.id.split("/", 2).join("/");
const variantOf = (test) => test.id.split("/").slice(2).filter((pair) => !pair.startsWith("size=")).join("/");
const failed = (test) => ["flaky", "fail", "crash", "timeout"].includes(test.verdict);
const isMapped = (test) => test.size !== null && ["scan", "sort"].some((name) => test.kind === name || test.suite === name);

// Claims a threshold only where every size that ran agrees with it.
function describeSizes(some) {
  const ran = groupBy(some.filter((test) => test.verdict !== "skip"), (test) => test.size);
  const sizes = [...ran.keys()].sort((one, other) => one - other);
  // A warning is permitted behaviour and an error is our own, so neither is called wrong.
  const word = some.some(failed) ? "wrong" : worstOf(some).verdict;
  const bad = sizes.filter((size) => ran.get(size).some(word === "wrong" ? failed : wentWrong));
  if (!sizes.length) return "skipped";
  if (!bad.length) return `right at ${counted(sizes.length, "size")}`;
  if (bad.length === 1) return `${word} at ${showCount(bad[0])}${sizes.length > 1 ? " only" : ""}`;
  if (bad.length === sizes.length) return `${word} at all ${sizes.length} sizes`;
  if (bad[0] === sizes[sizes.length - bad.length]) return `${word} from ${showCount(bad[0])} up`;
  return `${word} at ${bad.length} of ${sizes.length} sizes`;
}

function sizeAxis(some) {
  const sizes = [...new Set(some.map((test) => test.size))].sort((one, other) => one - other);
  const columns = Math.min(sizes.length, MOST_COLUMNS);
  const columnOf = new Map(sizes.map((size, rank) => [size, Math.floor((rank * columns) / sizes.length)]));
  const percent = (column) => `${(100 * column) / columns}%`;
  const step = Math.ceil(sizes.length / TICKS);
  const ranks = [...sizes.keys()].filter((rank) => (sizes.length - 1 - rank) % step === 0);
  const tick = (rank) => html("span", { style: `left: ${percent(columnOf.get(sizes[rank]) + 0.5)}` }, showCount(sizes[rank]));
  return { columnOf, percent, ruler: box("axis", ranks.map(tick)) };
}

function sizeRow({ name, variant, some }, axis) {
  const marks = [...groupBy(some, (test) => axis.columnOf.get(test.size))].map(([column, here]) => {
    const test = worstOf(here);
    return html("a", {
      class: test.verdict,
      href: addressOf(test),
      title: `size ${showCount(test.size)}: ${test.verdict}\n${test.id}`,
      style: `left: ${axis.percent(column)}; width: calc(${axis.percent(1)} - 1px)`,
    });
  });
  return [
    html("span", { class: variant ? "id variant" : "id", title: name }, name),
    box("strip", marks),
    html("span", { class: some.some(failed) ? "verdict bad" : "verdict" }, describeSizes(some)),
  ];
}

// A row for each case, those that went wrong first and followed by the variants that did.
function sizeRows(some) {
  const cases = [...groupBy(some, caseOf)].map(([name, members]) => ({ name, some: members, bad: members.some(wentWrong) }));
  cases.sort((one, other) => other.bad - one.bad);
  return cases.flatMap((row) => {
    const variants = row.bad ? [...groupBy(row.some, variantOf)] : [];
    const bad = variants.length > 1 ? variants.filter(([, members]) => members.some(wentWrong)) : [];
    return [row, ...bad.slice(0, MOST_VARIANTS).map(([name, members]) => ({ name, variant: true, some: members }))];
  });
}

function sizeMap([suite, some]) {
  const axis = sizeAxis(some);
  const map = box("map", html("h3", {}, suite), axis.ruler, html("span"));
  return box("card", map, paged(map, sizeRows(some), 14, (row) => sizeRow(row, axis)));
}

function sizesSection() {
  const mapped = [...groupBy(tests.filter(isMapped), (test) => test.device)];
  if (!mapped.length) return null;
  const maps = html("div");
  const picker = choice("Device", mapped.map(([device], place) => [place, device.label]), show);
  function show() {
    maps.replaceChildren(pagedBox("stack", [...groupBy(mapped[picker.value][1], (test) => test.suite)], 6, sizeMap));
  }
  picker.value = Math.max(0, mapped.findIndex(([, some]) => some.some(wentWrong)));
  picker.hidden = mapped.length === 1;
  show();
  return box("stack", box("row", picker, faint(verdicts.map((verdict) => [badge(verdict), " "]))), maps);
}
