#!/usr/bin/env python3
"""Writes the tables of docs/faults.md from share/atomcheck/faults.json.

The page marks the place of each table with the class of faults that goes there:

    <!-- faults: regression -->
    <!-- end -->
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

TABLE = re.compile(r"(<!-- faults: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def row(fault: dict[str, Any]) -> str:
    tests = (file for entry in fault.get("tests", []) for file in entry["files"])
    shown_by = [f"`{file}`" for file in dict.fromkeys(tests)]
    if "example" in fault:
        shown_by.append(f"`atomcheck matrix {fault['example']}`")
    what_happens = f"{fault['summary']}. {fault.get('explanation', '')}".strip()
    cells = (f"`{fault['name']}`", ", ".join(fault["versions"]), what_happens, ", ".join(shown_by))
    return f"| {' | '.join(cells)} |\n"


def with_tables(page: str, faults: list[dict[str, Any]]) -> str:
    classes = {marker[2] for marker in TABLE.finditer(page)}
    for fault in faults:
        if fault["class"] not in classes:
            sys.exit(f"error: the page has no table for {fault['name']}'s class, {fault['class']}")

    def table(marker: re.Match[str]) -> str:
        heading = "| fault | versions | what happens | shown by |\n| --- | --- | --- | --- |\n"
        rows = "".join(row(fault) for fault in faults if fault["class"] == marker[2])
        return f"{marker[1]}\n{heading}{rows}\n{marker[3]}"

    return TABLE.sub(table, page)


def main() -> None:
    root = Path(__file__).resolve().parent.parent
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="only fail if the page is stale")
    parser.add_argument("--faults", type=Path, default=root / "share/atomcheck/faults.json")
    options = parser.parse_args()

    page = root / "docs/faults.md"
    old = page.read_text(encoding="utf-8")
    new = with_tables(old, json.loads(options.faults.read_text(encoding="utf-8"))["faults"])
    if not options.check:
        page.write_text(new, encoding="utf-8")
    elif new != old:
        sys.exit("error: docs/faults.md is stale; run scripts/fault_tables.py")


if __name__ == "__main__":
    main()
