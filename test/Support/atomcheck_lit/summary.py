"""Says, after lit's own counts, which faults were met, what failed and why a test was skipped."""

from __future__ import annotations

import itertools
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import lit.Test

from .format import Policy, name_of

COMMENT = re.compile(r"(?://|#|;) (?![A-Z-]+:)(.+)")
# What fails the run comes last, where it stays on the screen.
HEADINGS = (
    "Skipped",
    "Listed faults that this compiler does not have",
    "Known faults",
    "Without a verdict",
    "Regressions",
    "Broken promises",
)


def promise_of(test: Any) -> str:
    """The first sentence of a test's opening comment."""
    with open(test.getSourcePath(), encoding="utf-8-sig", errors="replace") as source:
        opening = [
            line[1] for line in itertools.takewhile(bool, map(COMMENT.match, source)) if line
        ]
    return re.split(r"(?<=\.) ", " ".join(opening))[0]


def entries(test: Any, policy: Policy) -> Iterable[tuple[str, str]]:
    """The heading and the text of each entry that names this test."""
    code = test.result.code
    listed = policy.listed_for(test)
    if code is lit.Test.UNSUPPORTED:
        yield "Skipped", test.result.output
    elif code.isFailure and code is not lit.Test.FAIL:
        yield "Without a verdict", test.result.output.partition("\n")[0] or code.label
    elif listed and getattr(test.result, "failed_as_listed", False):
        heading = "Regressions" if listed.is_regression else "Known faults"
        yield heading, f"{listed.fault}: {listed.summary}."
    elif code is lit.Test.FAIL:
        unlike = f" This failure is not the one listed as {listed.fault}." if listed else ""
        yield "Broken promises", promise_of(test) + unlike
    elif code is lit.Test.PASS and listed:
        yield "Listed faults that this compiler does not have", listed.fault


def print_summary(tests: list[Any], policy: Policy, compiler: str) -> None:
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for test in sorted(tests, key=name_of):
        if test.result:
            for heading, text in entries(test, policy):
                groups[heading][text].append(name_of(test))
    for heading in filter(groups.__contains__, HEADINGS):
        print(f"\n{heading} ({compiler}):")
        for text, names in groups[heading].items():
            print(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    "))
            print("\n".join(f"      {name}" for name in names))
