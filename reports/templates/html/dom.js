// Building blocks. Every string reaches the page as a text node or an attribute, never as markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const box = (classes, ...children) => html("div", { class: classes }, children);
const faint = (...children) => html("span", { class: "faint" }, children);
const badge = (tone, text = tone) => html("span", { class: `badge ${tone}` }, text);
const block = (text) => text && html("pre", {}, text.trimEnd());
const cell = (classes, ...children) => html("td", { class: classes || undefined }, children);

const joined = (parts) => parts.filter(Boolean).join(" \u00b7 ");
// An id may wrap after each of its parts.
const breakable = (id) => id.split(/(?<=\/)/).map((part, at) => [at > 0 && html("wbr"), part]);

// For an element that the page moves the reader to, whether or not it is a tab stop.
function moveFocus(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

const wholeNumbers = new Intl.NumberFormat("en");
const shortNumbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const showCount = (count) => wholeNumbers.format(count);
const counted = (count, noun) => `${showCount(count)} ${noun}${count === 1 ? "" : "s"}`;
const showSeconds = (seconds) => (seconds < 1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(1)} s`);

function showAmount(amount, unit = "") {
  if (unit !== "bytes") return `${Number.isInteger(amount) ? showCount(amount) : shortNumbers.format(amount)} ${unit}`.trim();
  const units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const power = Math.max(0, Math.min(Math.floor(Math.log2(Math.abs(amount) || 1) / 10), units.length - 1));
  return `${shortNumbers.format(amount / 1024 ** power)} ${units[power]}`;
}

// Appends `items` to `parent` a page at a time, and returns the button that shows the next page.
function paged(parent, items, pageSize, render) {
  let shown = 0;
  function showPage(count) {
    const added = items.slice(shown, shown + count).map((item) => render(item));
    parent.append(...added);
    shown += count;
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${showCount(items.length - shown)} left)`;
    return added[0];
  }
  function showMore() {
    const first = showPage(pageSize * 5);
    moveFocus(first.querySelector("summary, a") ?? first);
  }
  const button = html("button", { class: "more", click: showMore });
  showPage(pageSize);
  return button;
}

function pagedBox(classes, items, pageSize, render) {
  const parent = box(classes);
  return html("div", {}, parent, paged(parent, items, pageSize, render));
}

// A heading that begins with "#" is that of a column of numbers. A narrow page has no row of headings, and
// shows each number's label beside it.
function pagedTable(headings, items, pageSize, cellsOf) {
  const heading = (text) => html("th", { class: text.startsWith("#") && "number" }, text.replace(/^#/, ""));
  const labelled = (one, at) => fill(one, { "data-label": headings[at].replace(/^#/, "") }, []);
  const body = html("tbody");
  const more = paged(body, items, pageSize, (item) => html("tr", {}, cellsOf(item).flat().map(labelled)));
  return [html("table", {}, html("thead", {}, html("tr", {}, headings.map(heading))), body), more];
}

// A <details> whose content is built when it is first opened.
function unfolding(attributes, summary, content) {
  const details = html("details", attributes, html("summary", {}, summary));
  const build = () => details.open && details.children.length === 1 && fill(details, {}, [content()]);
  build();
  details.addEventListener("toggle", build);
  return details;
}

const COPIED_MILLISECONDS = 2000;

function copyable(text) {
  const lines = block(text);
  let timer;
  async function copy() {
    getSelection().selectAllChildren(lines);
    // A page served by plain HTTP has no navigator.clipboard, and a frame may be refused it.
    const done = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    button.textContent = done || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
  }
  const button = html("button", { click: copy, "aria-live": "polite" }, "Copy");
  return box("copyable", lines, button);
}
