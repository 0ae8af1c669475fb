// The lower half of the page: the sites of one cell, and the chosen one at each stage.

const ATOMIC_LINE = /atomic|cmpxchg|\bfence\b|\b(atom|red)\.|\b(ATOM[GS]?|RED(G|AS)?)\b|\bds_(?!read|write|load|store_|b?permute|swizzle)/;
const SITES_PER_PAGE = 100;

function labelOf({ site, change }) {
  const words = site.case
    ? [site.spelling, site.scope, site.ordering, site.usage, site.mode === "default" ? "" : site.mode]
    : [site.place.split("/").pop(), site.kernel];
  return [change, ...words].filter(Boolean).join(" ");
}

function paneOf(site, stage) {
  const pre = make("pre", { tabindex: 0, role: "region", "aria-label": LISTINGS[stage] });
  listingAt(site[stage]).then((text) => {
    for (const line of text.trimEnd().split("\n")) {
      const isKey = stage === "source" && site.code ? line.includes(site.code) : ATOMIC_LINE.test(line);
      pre.append(make(isKey && !/^\s*(\/\/|#)/.test(line) ? "mark" : "span", {}, line));
    }
    pre.scrollTop = (pre.querySelector("mark")?.offsetTop ?? 0) - pre.clientHeight / 2;
  });
  return make("div", { class: "pane" }, make("h3", {}, LISTINGS[stage]), pre);
}

function fixOf(site) {
  if (site.fixes || !site.origin || report.kind !== "inspect") return site.fixes;
  return "No flag is known to remove this loop. Given the source, --fixes looks for one.";
}

function factsOf(site) {
  const copies = tally(site.instructions.split("\n").filter(Boolean), (mnemonic) => mnemonic);
  const facts = [
    ["reason", site.reason],
    ["fix", fixOf(site)],
    ["paths", site.paths.replaceAll("\n", ", ")],
    ["expected", site.expected === site.lowering ? "" : site.expected],
    [site.case ? "case" : "kernel", site.case || site.kernel],
    ["where", site.frames.replaceAll("\n", "  ←  ") || site.input],
    ["emitted", [...[...copies].map(([name, n]) => (n > 1 ? `${name} ×${n}` : name)), site.emitted].filter(Boolean).join(", ")],
  ];
  return make("dl", {}, ...facts.flatMap(([name, text]) => (text ? [make("dt", {}, name), make("dd", {}, text)] : [])));
}

function articleOf(site, prefix) {
  const asked = [site.atomic, site.scope, site.ordering].filter(Boolean).join(" ");
  const tag = verdictTag(site.lowering, site.origin && site.origin !== "unknown" ? `/${site.origin}` : "");
  const panes = Object.keys(LISTINGS).filter((stage) => site[stage]).map((stage) => paneOf(site, stage));
  return make(
    "article",
    {},
    make("h2", {}, prefix, tag, ` ${asked} on ${site.arch}`),
    factsOf(site),
    panes.length
      ? make("div", { class: "panes" }, ...panes)
      : make("p", { class: "faint" }, "The report holds no code for this site; --show source,ir,isa adds it."),
  );
}

const detail = {
  entries: [],
  chosen: 0,

  show(title, cell) {
    this.entries = cell.toSorted((a, b) => RANK.get(a.verdict) - RANK.get(b.verdict));
    byId("cell-title").textContent = `${title}: ${counted(cell.length, isDiff ? "change" : "site")}`;
    byId("sites").replaceChildren();
    byId("site").replaceChildren();
    byId("sites").removeAttribute("aria-activedescendant");
    if (cell.length) this.choose(0);
  },

  /** Lists the sites as far as one page beyond the index. */
  listUpTo(index) {
    const list = byId("sites");
    const end = Math.min(this.entries.length, index + SITES_PER_PAGE);
    for (let at = list.childElementCount; at < end; ++at) {
      const entry = this.entries[at];
      const attributes = { id: `site-${at}`, role: "option", "aria-selected": false, title: labelOf(entry) };
      const option = make("li", attributes, verdictTag(entry.verdict), " ", attributes.title);
      option.addEventListener("click", () => this.choose(at));
      list.append(option);
    }
  },

  choose(wanted) {
    if (!this.entries.length) return;
    byId(`site-${this.chosen}`)?.setAttribute("aria-selected", false);
    this.chosen = Math.max(0, Math.min(wanted, this.entries.length - 1));
    this.listUpTo(this.chosen);
    const option = byId(`site-${this.chosen}`);
    option.setAttribute("aria-selected", true);
    byId("sites").setAttribute("aria-activedescendant", option.id);
    if (wanted || document.activeElement === byId("sites")) option.scrollIntoView({ block: "nearest" });

    const { site, old, now } = this.entries[this.chosen];
    const sides = isDiff ? [[old, "Old: "], [now, "New: "]] : [[site, ""]];
    byId("site").replaceChildren(...sides.filter(([side]) => side).map((side) => articleOf(...side)));
  },
};

onKeys(byId("sites"), {
  ArrowUp: () => detail.choose(detail.chosen - 1),
  ArrowDown: () => detail.choose(detail.chosen + 1),
  PageUp: () => detail.choose(detail.chosen - 10),
  PageDown: () => detail.choose(detail.chosen + 10),
  Home: () => detail.choose(0),
  End: () => detail.choose(Infinity),
});
byId("sites").addEventListener("scroll", ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) detail.listUpTo(target.childElementCount);
});

