// Calls that were refused and tried again, real and injected apart.

const REMEDIES = new Map([
  ["drain", "Waits for the queued commands to finish, then repeats the call."],
  ["release", "Releases the buffers that the test can spare, then repeats the call."],
  ["smaller-group", "Starts the test again with a smaller work-group. A right result is then only a warn."],
  ["smaller-size", "Starts the test again at a smaller size. A right result is then only a warn."],
  ["new-queue", "Starts the test again on a new command queue."],
  ["new-context", "Starts the test again in a new context."],
]);
const OUTCOMES = new Map([
  ["recovered", "The next attempt succeeded."],
  [
    "refused",
    "The next attempt was refused too. That alone fails no test: a later remedy may recover, and a test that " +
      "makes an error last, or fills the device on purpose, passes when the call fails cleanly.",
  ],
  ["failed", "The next attempt ended in another error."],
]);
const CALLS_NAMED = 3;

const retryCount = (test, injected) => Number(test.history?.retries[Number(injected)] ?? 0);
const talliesOf = (test, injected) => test.history.tallies.filter((tally) => Boolean(tally.injected) === injected);
const attemptsIn = (tallies) => sumOf(tallies, (tally) => tally.count);

function untallied(test, injected) {
  const rest = retryCount(test, injected) - attemptsIn(talliesOf(test, injected));
  return rest > 0 && box("faint", `${showCount(rest)} more in results.jsonl`);
}

function retryRow(test, injected) {
  const tallies = talliesOf(test, injected);
  const calls = distinct(tallies.map((tally) => tally.call));
  const lines = (texts) => texts.map((text) => html("div", {}, text));
  const outcomes = (some) => [...groupBy(some, (tally) => tally.outcome)].map(([outcome, same]) => `${showCount(attemptsIn(same))} ${outcome}`);
  const remedies = [...groupBy(tallies, (tally) => tally.remedy)].map(([remedy, some]) => `${remedy}: ${outcomes(some).join(", ")}`);
  return [
    cell("whole", verdictBadges(test)),
    cell("wide", testLink(test), box("faint", test.device.label)),
    cell("number", showCount(retryCount(test, injected))),
    cell("whole", lines(calls.length > CALLS_NAMED ? [`${calls.length} different calls`] : calls)),
    cell("whole", lines(distinct(tallies.map((tally) => tally.error)))),
    cell("whole", lines(remedies), untallied(test, injected)),
  ];
}

function retryCard(title, injected) {
  const retried = withHistory.filter((test) => retryCount(test, injected) > 0).sort(worstFirst);
  const total = sumOf(retried, (test) => retryCount(test, injected));
  const headings = ["Verdict", "Test", "#Retries", "Call", "Error", "Remedy and outcome"];
  const heading = html("h3", {}, title, faint(total ? ` ${showCount(total)} in ${counted(retried.length, "test")}` : " none"));
  return box("card stack retried", heading, total > 0 && html("div", {}, pagedTable(headings, retried, 5, (test) => retryRow(test, injected))));
}

// Explains the words that this report uses.
function retryLegend(tallies) {
  function terms(title, meanings, field) {
    const used = [...meanings].filter(([term]) => tallies.some((tally) => tally[field] === term));
    return [html("h3", {}, title), html("dl", {}, used.map(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]))];
  }
  return box("card stack legend", terms("Remedies", REMEDIES, "remedy"), terms("Outcomes", OUTCOMES, "outcome"));
}

function retriesSection() {
  const tallies = withHistory.flatMap((test) => test.history.tallies);
  const cards = () => [retryCard("Real errors, from the driver", false), retryCard("Errors that clconform injected on purpose", true)];
  return tallies.length > 0 && box("stack", cards(), retryLegend(tallies));
}

// For a test's panel: every retry counted, and the first in their order.
function retriesOfTest(test) {
  const row = (tally) => [
    cell("number", showCount(tally.count)),
    cell("wide", `${tally.call} gave ${tally.error}${tally.in_event ? " in its event" : ""}`, tally.injected && faint(" (injected)")),
    cell("whole", tally.remedy),
    cell("whole", tally.outcome),
  ];
  return (
    test.history?.tallies.length > 0 && [
      box("tallies", pagedTable(["#Retries", "After", "Remedy", "Outcome"], test.history.tallies, 10, row)),
      [false, true].map((injected) => untallied(test, injected)),
      folded(test, "retried", "The attempts in their order"),
    ]
  );
}
