// The report's data, as reports/html.c writes it.

const data = JSON.parse(document.getElementById("data").textContent);
const { run, verdicts, standings, devices, findings } = data.overview;

findings.forEach((finding, place) => Object.assign(finding, { place, tests: [] }));
devices.forEach((device) => (device.tests = []));

function readTest([device, id, verdict, standing, seconds, size, kind, about, message, finding, notes, history]) {
  const test = {
    id,
    seconds,
    device: devices[device],
    suite: id.split("/", 1)[0],
    verdict: verdicts[verdict],
    standing: standings[standing],
    size: size === null ? null : Number(size),
    kind: data.texts[kind],
    about: data.texts[about],
    message: data.texts[message],
    finding: findings[finding],
    notes,
    history,
  };
  test.device.tests.push(test);
  test.finding?.tests.push(test);
  if (test.finding?.exampleId === id) test.finding.example = test;
  return test;
}

const tests = data.tests.map(readTest);
const suites = [...new Set(tests.map((test) => test.suite))].sort();

const noteOf = (test, name) => data.texts[test.notes?.[name]];
const isUnexpected = (test) => test.standing !== "expected" && test.standing !== "known";
const wentWrong = (test) => test.verdict !== "pass" && test.verdict !== "skip";
// A skip outranks a pass here, so that a cell is green only where everything in it was checked.
const rankOf = (test) => verdicts.indexOf(test.verdict);
const worstOf = (some) => some.reduce((worst, test) => (rankOf(test) > rankOf(worst) ? test : worst));
const worstFirst = (one, other) => wentWrong(other) - wentWrong(one) || rankOf(other) - rankOf(one);

const withHistory = tests.filter((test) => test.history);
const measurements = withHistory.flatMap((test) => test.history.measurements.map((measurement) => ({ ...measurement, test })));
const isSeries = (numbers) => Array.isArray(numbers) && numbers.length > 1 && numbers.every(Number.isFinite);
const curves = measurements
  .filter(({ rounds, values }) => isSeries(rounds) && isSeries(values) && rounds.length === values.length)
  .sort((one, other) => worstFirst(one.test, other.test));
// How much fitted on the device. Every other curve is of something in use.
const isCapacity = (curve) => curve.name === "capacity";

const distinct = (values) => [...new Set(values)];
const sumOf = (items, amountOf) => items.reduce((sum, item) => sum + amountOf(item), 0);
const extent = (numbers) => [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

// [verdict, count] for every verdict.
function countVerdicts(some) {
  const groups = groupBy(some, (test) => test.verdict);
  return verdicts.map((verdict) => [verdict, groups.get(verdict)?.length ?? 0]);
}

function verdictBadges(test) {
  const telling = test.standing !== "expected" && test.standing !== "new";
  return [badge(test.verdict), telling && [" ", badge(test.standing)]];
}
