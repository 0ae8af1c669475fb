// The grid of rows against targets. It is one stop for the Tab key, and the arrows move within it.

const ROWS_PER_PAGE = 60;

const grid = {
  /** Pairs of a row's name and its entries for each target. */
  rows: [],
  archs: [],
  row: 0,
  column: 0,
  body: byId("grid").tBodies[0],

  show(shown, heading, rowOf) {
    const before = [this.rows[this.row]?.[0], this.archs[this.column]];
    const present = tally(shown, (entry) => entry.site.arch);
    this.archs = [...new Set([...report.archs, ...present.keys()])].filter((arch) => present.has(arch));
    const columns = new Map(this.archs.map((arch, column) => [arch, column]));
    const rows = new Map();
    for (const entry of shown) {
      const name = rowOf(entry.site);
      if (!rows.has(name)) rows.set(name, this.archs.map(() => []));
      rows.get(name)[columns.get(entry.site.arch)].push(entry);
    }
    this.rows = (report.kind === "matrix" ? byOperation : worstFirst)([...rows]);

    const headings = [heading, ...this.archs].map((text) => make("th", { scope: "col" }, text));
    byId("grid").tHead.replaceChildren(make("tr", {}, ...headings));
    this.body.replaceChildren();
    byId("grid").hidden = byId("detail").hidden = !shown.length;
    this.fillUpTo(0);
    if (!shown.length) return;
    const kept = this.rows.findIndex(([name]) => name === before[0]);
    const column = columns.get(before[1]);
    this.choose(...(this.rows[kept]?.[1][column]?.length ? [kept, column] : this.firstOfNote()));
  },

  /** The first cell with something worse than a lone CAS, or else the first with anything. */
  firstOfNote() {
    const isOfNote = (cell) => cell.some((entry) => RANK.get(entry.verdict) <= RANK.get("mixed"));
    const row = this.rows.findIndex(([, cells]) => cells.some(isOfNote));
    return row < 0 ? [0, this.rows[0][1].findIndex((cell) => cell.length)] : [row, this.rows[row][1].findIndex(isOfNote)];
  },

  /** Builds the rows as far as one page beyond the index. */
  fillUpTo(index) {
    const end = Math.min(this.rows.length, index + ROWS_PER_PAGE);
    for (const [name, cells] of this.rows.slice(this.body.childElementCount, end)) {
      const heading = make("th", { scope: "row" }, make("div", { title: name }, name));
      this.body.append(make("tr", {}, heading, ...cells.map(cellOf)));
    }
    const left = this.rows.length - this.body.childElementCount;
    byId("more").hidden = !left;
    byId("more").textContent = counted(left, "more row");
  },

  cell() {
    return this.body.rows[this.row]?.cells[this.column + 1];
  },

  choose(row, column) {
    const mark = (isChosen) => {
      this.cell()?.setAttribute("aria-selected", isChosen);
      this.cell()?.setAttribute("tabindex", isChosen ? 0 : -1);
    };
    mark(false);
    this.row = Math.max(0, Math.min(row, this.rows.length - 1));
    this.column = Math.max(0, Math.min(column, this.archs.length - 1));
    this.fillUpTo(this.row);
    mark(true);
    this.cell().scrollIntoView({ block: "nearest", inline: "nearest" });
    const [name, cells] = this.rows[this.row];
    detail.show(`${this.archs[this.column]}, ${name}`, cells[this.column]);
  },

  move(rows, columns) {
    this.choose(this.row + rows, this.column + columns);
    this.cell().focus({ preventScroll: true });
  },
};

/** Operations, and the rows of each, keep the order in which they first occur. */
function byOperation(rows) {
  const operationOf = ([name]) => name.split(" ")[0];
  return [...tally(rows, operationOf).keys()].flatMap((op) => rows.filter((row) => operationOf(row) === op));
}

function worstFirst(rows) {
  const trouble = (cells) => cells.flat().filter((entry) => ["bad", "slow"].includes(VERDICTS.get(entry.verdict)[1])).length;
  return rows.map((row) => [trouble(row[1]), row]).sort((a, b) => b[0] - a[0]).map(([, row]) => row);
}

function cellOf(cell) {
  const tags = verdictCounts(cell).map(([verdict, n]) => verdictTag(verdict, cell.length > 1 ? ` ${numbers.format(n)}` : ""));
  return make("td", { tabindex: -1, class: "faint" }, ...(tags.length ? tags : ["–"]));
}

onKeys(grid.body, {
  ArrowUp: () => grid.move(-1, 0),
  ArrowDown: () => grid.move(1, 0),
  ArrowLeft: () => grid.move(0, -1),
  ArrowRight: () => grid.move(0, 1),
  PageUp: () => grid.move(-10, 0),
  PageDown: () => grid.move(10, 0),
  Home: () => grid.move(0, -Infinity),
  End: () => grid.move(0, Infinity),
  Enter: () => byId("sites").focus(),
});
grid.body.addEventListener("click", ({ target }) => {
  const cell = target.closest("td");
  if (cell) grid.choose(cell.parentElement.sectionRowIndex, cell.cellIndex - 1);
});
const showMoreRows = () => grid.fillUpTo(grid.body.childElementCount);
byId("more").addEventListener("click", showMoreRows);
byId("overview").addEventListener("scroll", ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) showMoreRows();
});

