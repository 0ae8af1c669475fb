// Small parts of the page. The report's strings reach it as text nodes alone, never as markup.

const byId = (id) => document.getElementById(id);
const numbers = new Intl.NumberFormat("en");
const counted = (count, noun) => `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function verdictTag(verdict, suffix = "") {
  const [sign, tone] = VERDICTS.get(verdict);
  return make("span", { class: `tag ${tone}` }, `${sign} ${verdict}${suffix}`);
}

/** How often each key occurs, in the order of first occurrence. */
function tally(items, keyOf) {
  const counts = new Map();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** Pairs of a verdict and its count, worst first. */
function verdictCounts(items) {
  return [...tally(items, (entry) => entry.verdict)].sort((a, b) => RANK.get(a[0]) - RANK.get(b[0]));
}

/** Handles the keys that `actions` names, and leaves the browser's shortcuts alone. */
function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(actions, event.key)) return;
    if (actions[event.key](event) !== false) event.preventDefault();
  });
}

