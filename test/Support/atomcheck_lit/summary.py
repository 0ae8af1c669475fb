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
    faults = policy.faults_in(test)
    if code is lit.Test.UNSUPPORTED:
        yield "Skipped", test.result.output
    elif code.isFailure and code is not lit.Test.FAIL:
        yield "Without a verdict", test.result.output.partition("\n")[0] or code.label
    elif code is lit.Test.FAIL and not faults:
        yield "Broken promises", promise_of(test)
    elif code in (lit.Test.FAIL, lit.Test.XFAIL):
        for fault in faults:
            heading = "Regressions" if fault.is_regression else "Known faults"
            yield heading, f"{fault.name}: {fault.summary}"
    elif code is lit.Test.PASS:
        for fault in faults:
            yield "Listed faults that this compiler does not have", fault.name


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
