// Lays out the sections that have something to show, and follows the address to a test.

function layOut() {
  const sections = [
    ["findings", "Findings", "Tests that went wrong for the same cause are one finding.", findingsSection],
    ["suites", "Suites by device", "Choose a cell to list its tests.", matrixSection],
    ["sizes", "Verdict by size", "One mark for each size, or the worst where several share a place.", sizesSection],
    ["limits", "Limits", "What the device advertises, against what a test achieved.", limitsSection],
    ["retries", "Retries", "Calls that were refused and tried again. An injected error is no fault of the driver.", retriesSection],
    ["leaks", "Leak curves", "What was in use, round by round. A flat line is good.", curvesSection],
    ["skips", "Skips", "Why tests did not run.", skipsSection],
    ["devices", "Devices", "What was tested.", devicesSection],
    ["tests", "All tests", "Unexpected results come first. Each test has an address of its own.", testsSection],
  ];
  document.querySelector("nav strong").append(" ", faint(run.version));
  const main = document.querySelector("main");
  main.append(pageHeader());
  for (const [id, title, lead, build] of sections) {
    const content = build();
    if (!content) continue;
    main.append(html("section", { id }, html("h2", {}, title), html("p", { class: "lead" }, lead), content));
    document.querySelector("nav").append(html("a", { href: `#${id}` }, title));
  }
  document.title = `clconform: ${run.status}, ${run.outcome}`;
}

const dialog = document.querySelector("dialog");

function followAddress() {
  const test = testAt(location.hash);
  if (!test) return dialog.close();
  dialog.replaceChildren(testPanel(test, () => dialog.close()));
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
// An address that names nothing leaves the page where it is; an empty one would scroll to the top.
dialog.addEventListener("close", () => !dialog.open && testAt(location.hash) && location.replace("#-"));
addEventListener("hashchange", followAddress);
layOut();
followAddress();
