"""Reads test/faults.ini, the one table of compiler faults, for one version of Clang."""

from __future__ import annotations

import configparser
from dataclasses import dataclass
from pathlib import Path

from .toolchain import Clang

# A later Clang is held to what this one does.
NEWEST_CLANG = 23


@dataclass(frozen=True)
class Fault:
    name: str
    summary: str
    tests: tuple[str, ...]
    is_regression: bool


def faults_of(clang: Clang, table: Path) -> list[Fault]:
    """The faults that the table lists for this compiler."""
    rows = configparser.ConfigParser(interpolation=None)
    rows.read_string(table.read_text(encoding="utf-8"), str(table))
    faults = []
    for name in rows.sections():
        row = rows[name]
        regressed = clang.version in row.get("regressed", "").split()
        if regressed or str(min(clang.major, NEWEST_CLANG)) in row.get("known", "").split():
            summary = " ".join(row["summary"].split())
            faults.append(Fault(name, summary, tuple(row["tests"].split()), regressed))
    return faults
