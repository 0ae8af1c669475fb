"""Reads share/atomcheck/faults.json, the one table of compiler faults, for one version of Clang."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from .toolchain import Clang


@dataclass(frozen=True)
class ListedFailure:
    """How a fault makes one test fail."""

    fault: str
    summary: str
    is_regression: bool
    symptoms: list[str]


class FaultTable:
    def __init__(self, path: Path) -> None:
        table = json.loads(path.read_text(encoding="utf-8"))
        self.faults = table["faults"]
        # A later Clang is held to what this one does.
        self.newest_clang: int = table["newest_clang"]

    def failures_of(self, clang: Clang) -> dict[str, ListedFailure]:
        """The tests that this compiler is known to fail, by their paths under test/."""
        versions = {clang.version, str(min(clang.major, self.newest_clang))}
        failures: dict[str, ListedFailure] = {}
        for fault in self.faults:
            is_regression = fault["class"] == "regression"
            for entry in fault.get("tests", []):
                if versions & set(entry.get("versions", fault["versions"])):
                    failure = ListedFailure(
                        fault["name"], fault["summary"], is_regression, entry["symptoms"]
                    )
                    failures |= dict.fromkeys(entry["files"], failure)
        return failures
