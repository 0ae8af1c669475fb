// The report's data: sites, the entries that the grid counts, and listings.

const report = JSON.parse(document.getElementById("report").textContent);
const isDiff = report.kind === "diff";

/** A verdict's sign and tone, worst first. The word is always shown too. */
const VERDICTS = new Map([
  ["regression", ["▼", "bad"]],
  ["gain", ["▲", "good"]],
  ["neutral", ["◆", "plain"]],
  ["unsupported", ["✕", "bad"]],
  ["call", ["→", "bad"]],
  ["unknown", ["?", "bad"]],
  ["cas-loop", ["↻", "slow"]],
  ["mixed", ["◐", "slow"]],
  ["non-atomic", ["○", "plain"]],
  ["cas", ["◇", "plain"]],
  ["native", ["✓", "good"]],
]);
const RANK = new Map([...VERDICTS.keys()].map((verdict, index) => [verdict, index]));
const LISTINGS = { source: "Source", ir: "LLVM IR", expanded: "Expanded IR", ptx: "PTX", isa: "Machine code" };

/** A view of one row of the table. A listing's field holds its index. */
class Site {
  constructor(row) {
    this.start = row * report.fields.length;
  }
  get atomic() {
    return `${this.op} ${this.type} ${this.space}`.replace(/ +/g, " ").trim();
  }
}
report.fields.forEach((field, column) => {
  const isListing = field in LISTINGS;
  Object.defineProperty(Site.prototype, field, {
    get() {
      const index = report.cells[this.start + column];
      return isListing ? index : report.strings[index];
    },
  });
});

/** An entry is a site, or in a diff one change of a site. */
function readEntries() {
  if (!isDiff) {
    return Array.from({ length: report.cells.length / report.fields.length }, (_, row) => {
      const site = new Site(row);
      return { site, verdict: site.lowering };
    });
  }
  const all = [];
  for (const [verdict, cause, from, to, rows] of report.changes) {
    for (let at = 0; at < rows.length; at += 2) {
      const [old, now] = [rows[at], rows[at + 1]].map((row) => (row < 0 ? null : new Site(row)));
      all.push({ site: now ?? old, old, now, verdict, cause, change: `${from} → ${to}` });
    }
  }
  return all;
}
const entries = readEntries();

/** Makes a test for the entries that hold every word. Each distinct string is searched once. */
function searchFor(text) {
  const columns = report.fields.flatMap((field, column) => (field in LISTINGS ? [] : [column]));
  const tests = (text.toLowerCase().match(/\S+/g) ?? []).map((word) => {
    const holds = report.strings.map((string) => string.toLowerCase().includes(word));
    return ({ site }) => columns.some((column) => holds[report.cells[site.start + column]]);
  });
  return (entry) => tests.every((test) => test(entry));
}

async function unpackBlock(element) {
  const block = JSON.parse(element.textContent);
  if (Array.isArray(block)) return block;
  const bytes = Uint8Array.from(atob(block), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const blocks = [];
async function listingAt(index) {
  const block = Math.floor(index / report.listingsPerBlock);
  blocks[block] ??= unpackBlock(document.getElementsByClassName("listings")[block]);
  return (await blocks[block])[index % report.listingsPerBlock];
}

