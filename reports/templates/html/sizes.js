// Scan and sort: the verdict at each size. Sizes are spaced by rank, so that 256 and 257 are as far apart as
// any other neighbours.

const MOST_COLUMNS = 120;
const TICKS = 7;

const caseOf = (test) => test.id.split("/", 2).join("/");
const variantOf = (test) => test.id.split("/").slice(2).filter((pair) => !pair.startsWith("size=")).join("/");
const failed = (test) => ["flaky", "fail", "crash", "timeout"].includes(test.verdict);
const isMapped = (test) => test.size !== null && ["scan", "sort"].some((name) => test.kind === name || test.suite === name);
const ascending = (numbers) => distinct(numbers).sort((one, other) => one - other);
const gravityOf = (some) => (some.some(failed) ? 2 : Number(some.some(wentWrong)));
const gravestFirst = (rows) => rows.map((row) => [gravityOf(row.some), row]).sort(([one], [other]) => other - one).map(([, row]) => row);

// The smaller size at which shrinking saw the test fail, or undefined.
function shrunkSize(test) {
  const size = Number(test.history?.smallest?.set?.size);
  return failed(test) && size < test.size ? size : undefined;
}

// [tone, headline, detail]. It says nothing of a size that did not run, and claims a threshold only where every
// test that ran agrees with it.
function describeSizes(some) {
  const ran = some.filter((test) => test.verdict !== "skip");
  const sizes = ascending(ran.map((test) => test.size));
  // A warning is permitted behaviour and an error is our own, so neither is said to fail.
  const wrong = ran.filter(ran.some(failed) ? failed : wentWrong);
  const skipped = some.length > ran.length && `${counted(some.length - ran.length, "test")} skipped`;
  if (!wrong.length) return ["pass", "", [sizes.length && `passes at ${counted(sizes.length, "size")}`, skipped].filter(Boolean).join(", ")];

  const tone = worstOf(wrong).verdict;
  const word = failed(wrong[0]) ? "fails" : tone;
  const bad = ascending(wrong.map((test) => test.size));
  const share = `${bad.length} of ${counted(sizes.length, "size")}`;
  const [shrunk] = wrong.filter((test) => shrunkSize(test) < bad[0]).sort((one, other) => shrunkSize(one) - shrunkSize(other));
  if (shrunk) {
    const { group } = shrunk.history.smallest.set;
    const how = `shrunk from ${showCount(shrunk.size)}${group ? `, with work-group size ${group}` : ""}`;
    return [tone, `smallest failing size ${showCount(shrunkSize(shrunk))}`, how];
  }
  const first = showCount(bad[0]);
  if (sizes.length === 1)
    return [tone, `${word} at ${first}`, wrong.some((test) => test.history?.wasShrunk) ? "shrinking found none smaller" : "no other size ran"];
  const isThreshold = bad.length > 1 && ran.filter((test) => test.size >= bad[0]).length === wrong.length;
  if (isThreshold) return [tone, `${word} from ${first} up`, share];
  return [tone, `${word} at ${first}${bad.length > 1 ? ` and ${counted(bad.length - 1, "larger size")}` : ""}`, share];
}

// A point for each test, and another where it was shrunk to.
const pointsOf = (some) =>
  some.flatMap((test) => [{ test, size: test.size }, { test, size: shrunkSize(test), shrunk: true }].filter(({ size }) => size !== undefined));

function sizeAxis(some) {
  const sizes = ascending(pointsOf(some).map(({ size }) => size));
  const columns = Math.min(sizes.length, MOST_COLUMNS);
  const columnOf = new Map(sizes.map((size, rank) => [size, Math.floor((rank * columns) / sizes.length)]));
  const percent = (column) => `${(100 * column) / columns}%`;
  const step = Math.ceil(sizes.length / TICKS);
  const ranks = [...sizes.keys()].filter((rank) => (sizes.length - 1 - rank) % step === 0);
  const tick = (rank) => html("span", { style: `left: ${percent(columnOf.get(sizes[rank]) + 0.5)}` }, showCount(sizes[rank]));
  return { columnOf, percent, ruler: box("axis", ranks.map(tick)) };
}

function sizeRow({ name, variant, some }, axis) {
  const columns = [...groupBy(pointsOf(some), ({ size }) => axis.columnOf.get(size))].sort(([one], [other]) => one - other);
  const marks = columns.map(([column, points]) => {
    const { test, size, shrunk } = points.reduce((worst, point) => (rankOf(point.test) > rankOf(worst.test) ? point : worst));
    const partly = test.verdict === "skip" && points.some((point) => point.test.verdict === "pass");
    return linkToTest(test, {
      class: `${test.verdict}${shrunk ? " shrunk" : ""}${partly ? " partly" : ""}`,
      tabindex: -1,
      title: `size ${showCount(size)}: ${test.verdict}${shrunk ? ", found by shrinking" : ""}${partly ? ", and others pass" : ""}\n${test.id}`,
      style: `left: ${axis.percent(column + 0.5)}; width: calc(${axis.percent(1)} - 1px)`,
    });
  });
  const [tone, headline, detail] = describeSizes(some);
  return box(
    "size-row",
    html("span", { class: variant ? "id variant" : "id" }, breakable(name)),
    box("strip", marks),
    html("span", { class: `verdict ${tone}` }, headline && [html("b", {}, headline), " "], detail),
  );
}

// The variants that went wrong, each named by the keys in which the case's variants differ.
function wrongVariants(some) {
  const variants = [...groupBy(some, variantOf)].map(([name, members]) => ({ pairs: name.split("/"), some: members }));
  if (variants.length < 2) return [];
  const common = variants[0].pairs.filter((pair) => variants.every(({ pairs }) => pairs.includes(pair)));
  const nameOf = (pairs) => pairs.filter((pair) => !common.includes(pair)).join("/") || "(no further keys)";
  const wrong = variants.filter((variant) => variant.some.some(wentWrong));
  return gravestFirst(wrong.map((variant) => ({ name: nameOf(variant.pairs), variant: true, some: variant.some })));
}

function sizeCase(row, axis) {
  const variants = wrongVariants(row.some);
  return box("size-case", sizeRow(row, axis), variants.length > 0 && pagedBox("", variants, 4, (variant) => sizeRow(variant, axis)));
}

// A map is one tab stop, which the arrow keys move.
function steerByKeys(map) {
  let stop = map.querySelector(".strip a:not(.pass, .skip)") ?? map.querySelector(".strip a");
  stop.tabIndex = 0;
  map.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".strip a")) return;
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  });
  function nearestInRow(rows) {
    const strips = [...map.querySelectorAll(".strip")];
    const distance = (mark) => Math.abs(mark.offsetLeft - stop.offsetLeft);
    return [...(strips[strips.indexOf(stop.parentElement) + rows]?.children ?? [])].sort((one, other) => distance(one) - distance(other))[0];
  }
  const moves = {
    ArrowLeft: () => stop.previousElementSibling,
    ArrowRight: () => stop.nextElementSibling,
    ArrowUp: () => nearestInRow(-1),
    ArrowDown: () => nearestInRow(1),
    Home: () => stop.parentElement.firstElementChild,
    End: () => stop.parentElement.lastElementChild,
  };
  map.addEventListener("keydown", (event) => {
    if (event.target !== stop || !moves[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key]()?.focus();
  });
  return map;
}

function sizeMap({ device, suite, some }) {
  const axis = sizeAxis(some);
  const cases = gravestFirst([...groupBy(some, caseOf)].map(([name, members]) => ({ name, some: members })));
  const wrong = cases.filter((row) => row.some.some(wentWrong)).length;
  const heading = box("size-row", html("h3", {}, suite, devices.length > 1 && faint(` on ${device.label}`)), axis.ruler);
  return steerByKeys(box("card map", heading, pagedBox("", cases, Math.max(6, Math.min(wrong, 14)), (row) => sizeCase(row, axis))));
}

function sizesSection() {
  const byDevice = groupBy(tests.filter(isMapped), (test) => test.device);
  const mapsOf = ([device, some]) => [...groupBy(some, (test) => test.suite)].map(([suite, members]) => ({ device, suite, some: members }));
  const maps = gravestFirst([...byDevice].flatMap(mapsOf).sort((one, other) => other.some.length - one.some.length));
  const list = ({ device }) => ({ content: pagedBox("stack", maps.filter((map) => !device || map.device.label === device), 6, sizeMap) });
  const legend = html("p", {}, verdicts.map((verdict) => [badge(verdict), " "]));
  return maps.length > 0 && box("stack", legend, filtered("sizes", { device: deviceChoice([...byDevice.keys()]) }, list));
}
