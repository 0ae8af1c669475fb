"""Turns header-bench's CSV into the tables of docs/header.md and the plot beside it.

python3 bench/header/report.py bench/header/results.csv docs/header.md
"""

import argparse
import csv
import html
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

ADDRESSES = {16: "16", 256: "256", 4096: "4096", 1 << 22: "4M"}
SPREADS = ("uniform", "skewed")
SPACES = ("global", "shared")
CONTENDED = 256
SLOWER = 1.1


@dataclass(frozen=True)
class Cell:
    op: str
    type: str
    space: str
    emulated: bool
    addresses: int
    spread: str
    result: str
    header_us: float
    rival_us: float

    @property
    def speedup(self) -> float:
        return self.rival_us / self.header_us

    @property
    def loses(self) -> bool:
        return self.header_us > SLOWER * self.rival_us

    @property
    def name(self) -> str:
        return f"{self.op} {self.type}"


def read(path: Path) -> tuple[str, list[Cell]]:
    title, *lines = path.read_text(encoding="utf-8").splitlines()
    cells = []
    for row in csv.DictReader(lines):
        if row["check"] != "right":
            raise SystemExit(f"{path}: {row['op']} on {row['type']} gave a wrong result")
        rivals = [float(row[key]) for key in ("function_us", "atomic_ref_us") if row[key]]
        cells.append(
            Cell(
                row["op"],
                row["type"],
                row["space"],
                row["rivals"] == "emulated",
                int(row["addresses"]),
                row["spread"],
                row["result"],
                float(row["header_us"]),
                min(rivals),
            )
        )
    return title.removeprefix("# "), cells


def number(ratio: float) -> str:
    return f"{ratio:.0f}" if ratio >= 10 else f"{ratio:.1f}" if ratio >= 2 else f"{ratio:.2f}"


def mean(cells: Iterable[Cell]) -> str:
    ratios = [cell.speedup for cell in cells]
    return number(geometric_mean(ratios)) if ratios else ""


def span(cells: list[Cell]) -> str:
    ratios = [cell.speedup for cell in cells]
    return f"{number(min(ratios))} to {number(max(ratios))}"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])


def summary(cells: list[Cell]) -> str:
    emulated = [c for c in cells if c.emulated]
    crowded = [c for c in emulated if c.addresses <= CONTENDED]
    scatter = [c for c in cells if c.op == "scatter_add" and c.addresses == CONTENDED]
    worst = min(cells, key=lambda c: c.speedup)
    goals = [["emulated operations at 16 and 256 addresses, geometric mean", "4", mean(crowded)]]
    for space in SPACES:
        what = f"half and bfloat16 `scatter_add` at 256 addresses, {space}"
        goals.append([what, "100", span([c for c in scatter if c.space == space])])
    goals += [
        ["cells more than 10% slower", "0", f"{sum(c.loses for c in cells)} of {len(cells)}"],
        ["the slowest cell", "0.91", f"{number(worst.speedup)} ({worst.name}, {worst.space})"],
        ["cells where a rival is native", "1", span([c for c in cells if not c.emulated])],
    ]
    means = (
        [space]
        + [mean(c for c in emulated if (c.space, c.addresses) == (space, n)) for n in ADDRESSES]
        for space in SPACES
    )
    head = ["emulated operations, geometric mean", *ADDRESSES.values()]
    return table(["measure", "goal", "result"], goals) + "\n" + table(head, means)


def by_name(cells: Iterable[Cell]) -> dict[str, list[Cell]]:
    groups: dict[str, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(cell.name, []).append(cell)
    return groups


def whole_table(cells: list[Cell]) -> str:
    columns = list(dict.fromkeys((c.addresses, c.spread) for c in cells))
    rows = (
        [name + ("" if group[0].emulated else " (native)")]
        + [
            " / ".join(
                f"**{number(c.speedup)}**" if c.loses else number(c.speedup)
                for c in group
                if (c.addresses, c.spread) == column
            )
            for column in columns
        ]
        for name, group in by_name(cells).items()
    )
    return table(["operation"] + [f"{ADDRESSES[n]} {spread}" for n, spread in columns], rows)


def plot(title: str, cells: list[Cell]) -> str:
    """One dot for each emulated cell, on a logarithmic axis, with a panel for each memory."""
    colours = dict(zip(ADDRESSES, ("#d55e00", "#e69f00", "#009e73", "#0072b2"), strict=True))
    groups = by_name(c for c in cells if c.emulated)
    left, top, pitch, decade = {"global": 200, "shared": 640}, 76, 14, 95
    bottom = top + pitch * len(groups)

    def x(space: str, ratio: float) -> str:
        return f"{left[space] + decade * math.log10(ratio):.0f}"

    def text(at: object, y: int, anchor: str, words: str) -> str:
        return f'<text x="{at}" y="{y}" text-anchor="{anchor}">{html.escape(words)}</text>'

    parts = [text(10, 18, "start", f"Speed-up of atomics.h over the faster rival ({title})")]
    for i, (count, colour) in enumerate(colours.items()):
        parts.append(f'<circle cx="{16 + 120 * i}" cy="34" r="4" fill="{colour}"/>')
        parts.append(text(24 + 120 * i, 38, "start", f"{ADDRESSES[count]} addresses"))
    for space, decades in (("global", 5), ("shared", 4)):
        parts.append(text(left[space], top - 16, "start", f"{space} memory"))
        for power in range(decades):
            at, stroke = x(space, 10**power), "#ccc" if power else "#000"
            parts.append(f'<path d="M{at} {top - 8}V{bottom}" stroke="{stroke}"/>')
            parts.append(text(at, bottom + 14, "middle", f"{10**power}x"))
    for i, (name, group) in enumerate(groups.items()):
        y = top + pitch * i
        parts.append(f'<path d="M170 {y}H940" stroke="#eee"/>' + text(165, y + 4, "end", name))
        dots = ((x(c.space, c.speedup), colours[c.addresses]) for c in group)
        parts.append("".join(f'<circle cx="{at}" cy="{y}" r="3" fill="{c}"/>' for at, c in dots))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="960" height="{bottom + 24}" '
        'font-family="sans-serif" font-size="11">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("page", type=Path)
    arguments = parser.parse_args()
    title, cells = read(arguments.results)
    sections = {"summary": f"{title}.\n\n{summary(cells)}"}
    sections |= {space: whole_table([c for c in cells if c.space == space]) for space in SPACES}
    page = re.sub(
        r"(?s)(<!-- (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{sections[found[2]]}\n{found[3]}",
        arguments.page.read_text(encoding="utf-8"),
    )
    arguments.page.write_text(page, encoding="utf-8")
    arguments.page.with_suffix(".svg").write_text(plot(title, cells), encoding="utf-8")


if __name__ == "__main__":
    main()
