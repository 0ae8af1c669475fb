// The heading, the filters and the findings; then the first view.

const FACETS = ["arch", "op", "type", "space", "scope", "ordering", "spelling", "usage", "mode", "origin", "input"];
const GROUPINGS = {
  operation: (site) => site.atomic,
  kernel: (site) => !site.case && site.kernel,
  line: (site) => site.place,
  file: (site) => site.input,
};
const MAX_NOTES = 500;
const hiddenVerdicts = new Set();

function refresh() {
  const chosen = [...byId("facets").querySelectorAll("select")].filter((select) => select.value);
  const wanted = chosen.map((select) => [select.name, select.value]);
  const matches = searchFor(byId("search").value);
  const shown = entries.filter(
    (entry) => !hiddenVerdicts.has(entry.verdict) && wanted.every(([field, value]) => entry.site[field] === value) && matches(entry),
  );
  for (const button of byId("totals").children) button.setAttribute("aria-pressed", !hiddenVerdicts.has(button.value));
  const total = counted(entries.length, isDiff ? "change" : "site");
  byId("count").textContent = shown.length === entries.length ? total : `${numbers.format(shown.length)} of ${total}`;
  byId("empty").hidden = shown.length > 0;
  const grouping = byId("rows").value;
  grid.show(shown, grouping, (site) => GROUPINGS[grouping](site) || `(no ${grouping})`);
}

function showHeading() {
  const subjectOf = (pairs) => new Map(pairs).get("compiler") ?? new Map(pairs).get("binaries") ?? "";
  byId("kind").textContent = report.kind;
  byId("subject").textContent = isDiff
    ? `${subjectOf(report.oldToolchain)} → ${subjectOf(report.toolchain)}; ${counted(report.compared, "site")} compared`
    : subjectOf(report.toolchain);
  byId("subject").title = report.toolchain.map((pair) => pair.join(": ")).join("\n");
  const whenNone = isDiff ? "No changes." : report.notes.length ? "No verdicts; see above." : "No atomics.";
  byId("empty").textContent = entries.length ? "Nothing passes these filters." : whenNone;

  for (const [verdict, count] of verdictCounts(entries)) {
    const tag = verdictTag(verdict, ` ${numbers.format(count)}`);
    const button = make("button", { class: tag.className, value: verdict, title: "Show or hide" }, tag.textContent);
    button.addEventListener("click", () => {
      if (!hiddenVerdicts.delete(verdict)) hiddenVerdicts.add(verdict);
      refresh();
    });
    byId("totals").append(button);
  }
}

function showFilters() {
  for (const [name, rowOf] of Object.entries(GROUPINGS)) {
    if (name === "operation" || entries.some((entry) => rowOf(entry.site))) byId("rows").add(new Option(name));
  }
  byId("rows").parentElement.hidden = byId("rows").length < 2;
  for (const field of FACETS) {
    const values = [...tally(entries, (entry) => entry.site[field]).keys()].filter(Boolean);
    if (values.length < 2) continue;
    const select = make("select", { name: field }, new Option("all", ""));
    for (const value of values) select.add(new Option(value, value));
    byId("facets").append(make("label", {}, `${field === "arch" ? "target" : field} `, select));
  }
  const form = byId("filters");
  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields are cleared after the event.
  form.addEventListener("reset", () => {
    hiddenVerdicts.clear();
    setTimeout(refresh);
  });
}

function showNotes() {
  const tones = { "not done": "bad", error: "bad", warning: "slow" };
  const levels = tally(report.notes, ([level]) => level);
  const notes = byId("notes");
  notes.hidden = !report.notes.length;
  notes.open = !entries.length || ["not done", "error"].some((level) => levels.has(level));
  notes.firstChild.textContent = `Findings: ${[...levels].map(([level, n]) => `${level} ${numbers.format(n)}`).join(", ")}`;
  for (const [level, place, message, code] of report.notes.slice(0, MAX_NOTES)) {
    const tag = make("span", { class: `tag ${tones[level] ?? "plain"}` }, level);
    notes.lastChild.append(make("li", {}, tag, place ? ` ${place}: ` : " ", message, make("code", {}, code)));
  }
  const left = report.notes.length - MAX_NOTES;
  if (left > 0) notes.lastChild.append(make("li", {}, `and ${numbers.format(left)} more, which the JSON report has`));
}

onKeys(document, {
  "/": ({ target }) => target !== byId("search") && byId("search").focus(),
  Escape: () => grid.cell()?.focus(),
});
onKeys(byId("search"), { Enter: () => grid.cell()?.focus() });

showHeading();
showFilters();
showNotes();
refresh();
