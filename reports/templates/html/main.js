// Lays out the sections that have something to show, and follows the address.

function layOut() {
  const sections = [
    ["findings", "Findings", "Tests that went wrong for the same cause are one finding. The worst come first.", findingsSection],
    ["suites", "Suites by device", "Choose a cell or one of its counts to list those tests.", matrixSection],
    ["sizes", "Verdict by size", "One mark for each size, or the worst where several share a place. A hollow mark was found by shrinking. Arrow keys move between marks.", sizesSection],
    ["limits", "Limits", "What the device advertises, against what a test achieved.", limitsSection],
    ["retries", "Retries", "When a call is refused for lack of resources, clconform applies a remedy and tries again.", retriesSection],
    ["leaks", "Leak curves", "What was in use, round by round. A flat line is good.", leaksSection],
    ["skips", "Skips", "Why tests did not run.", skipsSection],
    ["devices", "Devices", "What was tested.", devicesSection],
    ["tests", "All tests", "Unexpected results come first. Each test has an address of its own.", testsSection],
  ];
  document.querySelector("nav strong").append(" ", faint(sharedFact("version")));
  const main = document.querySelector("main");
  main.append(pageHeader());
  for (const [id, title, lead, build] of sections) {
    const content = build();
    if (!content) continue;
    main.append(html("section", { id }, html("h2", {}, title), html("p", { class: "lead" }, lead), content));
    document.querySelector("nav").append(pageLink({ href: `#${id}` }, () => goToSection(id), title));
  }
  document.title = `clconform: ${run.status}, ${run.outcome}`;
}

const dialog = document.querySelector("dialog");

function showTestOfAddress() {
  const test = testOfAddress();
  if (!test) return dialog.close();
  dialog.replaceChildren(testPanel(test, () => dialog.close()));
  if (dialog.open) dialog.querySelector("button").focus();
  else dialog.showModal();
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => !dialog.open && testOfAddress() && leaveTest());
layOut();
followers.push(showTestOfAddress);
addEventListener("hashchange", followAddress);
followAddress();
showSectionOfAddress();
