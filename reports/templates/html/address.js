// The address holds what the reader has chosen: #SECTION&SECTION.FILTER=VALUE&device=LABEL&test=ID, each part
// optional. Controls only change the address, and the page follows it.

const followers = [];
const followAddress = () => followers.forEach((follow) => follow());

function readAddress() {
  const pairs = [...new URLSearchParams(location.hash.slice(1))];
  return { section: pairs.find(([, value]) => !value)?.[0], parts: Object.fromEntries(pairs.filter(([, value]) => value)) };
}

function addressWith(parts, section) {
  const encode = (text) => encodeURIComponent(text).replaceAll("%2F", "/");
  const pair = ([name, value]) => value && `${encode(name)}=${encode(value).replaceAll("%3D", "=")}`;
  return `#${[section && encode(section), ...Object.entries(parts).map(pair)].filter(Boolean).join("&")}`;
}

// An empty value removes its part. Only with `isStep` does Back undo the change.
function changeAddress(changes, { section = readAddress().section, isStep = false, state = history.state } = {}) {
  const address = addressWith({ ...readAddress().parts, ...changes }, section);
  if (isStep && address !== location.hash) history.pushState(state, "", address);
  else history.replaceState(state, "", address);
  followAddress();
}

function showSectionOfAddress() {
  const heading = document.getElementById(readAddress().section)?.querySelector("h2");
  if (!heading) return;
  heading.scrollIntoView();
  moveFocus(heading, { preventScroll: true });
}

function goToSection(section, changes = {}) {
  changeAddress(changes, { section, isStep: true, state: null });
  showSectionOfAddress();
}

// Its href is for a new tab or for sharing. A plain click calls `follow`, which can keep the reader's filters.
function pageLink(attributes, follow, ...children) {
  function click(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(event);
  }
  return html("a", { ...attributes, click }, children);
}

function testOfAddress() {
  const { device, test: id } = readAddress().parts;
  return id && devices.find(({ label }) => label === device)?.tests.find((test) => test.id === id);
}

// Opening a test is one step in the history, however many others it leads to, and leaving takes that step back.
function linkToTest(test, attributes, ...children) {
  const parts = { device: test.device.label, test: test.id };
  const open = () => changeAddress(parts, testOfAddress() ? {} : { isStep: true, state: "opened" });
  return pageLink({ ...attributes, href: addressWith(parts) }, open, children);
}

function leaveTest() {
  if (history.state === "opened") history.back();
  else changeAddress({ device: "", test: "" });
}

const testLink = (test) => linkToTest(test, { class: "id" }, breakable(test.id));

function choice(label, every, values) {
  const options = values.map((value) => html("option", { value }, value));
  return html("select", { "aria-label": label, hidden: values.length < 2 && "" }, html("option", { value: "" }, every), options);
}

const deviceChoice = (some) => choice("Device", "All devices", some.map((device) => device.label));

// A row of controls above what `list` makes of their values, which is { total, content }.
function filtered(section, controls, list) {
  const names = Object.keys(controls);
  const partOf = (name) => `${section}.${name}`;
  const status = html("span", { class: "faint", role: "status" });
  const listing = box("stack");
  function clear() {
    changeAddress(Object.fromEntries(names.map((name) => [partOf(name), ""])));
    moveFocus(Object.values(controls).find((control) => !control.hidden) ?? status);
  }
  const clearButton = html("button", { class: "clear", click: clear }, "Clear filters");
  for (const [name, control] of Object.entries(controls))
    control.addEventListener(control.options ? "change" : "input", () => changeAddress({ [partOf(name)]: control.value }, { section }));

  let shown;
  followers.push(() => {
    const { parts } = readAddress();
    // A value that a list does not offer, as from the address of another report, selects everything.
    for (const [name, control] of Object.entries(controls)) {
      const value = parts[partOf(name)] ?? "";
      if (control.value !== value) control.value = value;
      if (control.selectedIndex < 0) control.value = "";
    }
    const wanted = Object.fromEntries(names.map((name) => [name, controls[name].value]));
    clearButton.hidden = !names.some((name) => parts[partOf(name)]);
    // An unchanged list keeps its pages, its unfolded parts and the focus.
    if (JSON.stringify(wanted) === shown) return;
    shown = JSON.stringify(wanted);
    const { total, content } = list(wanted);
    status.textContent = total || "";
    listing.replaceChildren();
    fill(listing, {}, [content]);
  });
  return box("stack", box("row filters", Object.values(controls), clearButton, status), listing);
}
