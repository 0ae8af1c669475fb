"""lit's shell tests, with the table of faults applied to their results."""

from __future__ import annotations

import copy
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

from .faults import Fault

# Under -Dcomplete=1 these are the only features whose absence may skip a test.
OPTIONAL_FEATURE = re.compile(r"slow|gpu(-.*)?")

# Every test found, for the summary. lit stores each result in these same objects.
discovered: list[Any] = []


@dataclass
class Policy:
    faults: list[Fault]
    strict: bool
    audit: bool
    complete: bool

    def faults_in(self, test: Any) -> list[Fault]:
        return [fault for fault in self.faults if name_of(test) in fault.tests]

    def excuses(self, fault: Fault) -> bool:
        return self.audit if fault.is_regression else not self.strict


def name_of(test: Any) -> str:
    return "/".join(test.path_in_suite)


def may_skip(test: Any) -> bool:
    """Whether a test is skipped for want of a GPU, of -Dslow=1, or of a target in the compiler."""
    missing = {
        feature
        for expression in test.getMissingRequiredFeatures()
        for feature in re.findall(r"[\w.+=-]+", expression)
    }
    return any(OPTIONAL_FEATURE.fullmatch(feature) for feature in missing) or (
        bool(missing) and missing <= test.config.too_new
    )


def quote_paths(test: Any) -> None:
    """Makes %s, %S and %t one word each, in a checkout whose path has spaces."""
    source = test.getSourcePath()
    paths = {
        "%s": source,
        "%S": source.rpartition("/")[0],
        "%t": lit.TestRunner.getTempPaths(test)[1] + ".tmp",
    }
    test.config = copy.copy(test.config)
    test.config.substitutions = [
        *test.config.substitutions,
        *((name, shlex.quote(path)) for name, path in paths.items()),
    ]


def refusal(why: str) -> Any:
    """A failure that the run's parameters call for, as against one of the test's own checks."""
    return lit.Test.Result(lit.Test.UNRESOLVED, why)


class AtomicsTest(lit.formats.ShTest):  # type: ignore[misc]
    def __init__(self, policy: Policy) -> None:
        super().__init__(execute_external=False)
        self.policy = policy

    def getTestsForPath(self, *where: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(*where):
            discovered.append(test)
            yield test

    def execute(self, test: Any, lit_config: Any) -> Any:
        quote_paths(test)
        test.requires += test.config.folder_requires
        result = super().execute(test, lit_config)
        faults = self.policy.faults_in(test)
        if result.code is lit.Test.FAIL:
            listed = "".join(f"Listed as {fault.name}: {fault.summary}\n" for fault in faults)
            result.output = listed + result.output
            if faults and all(map(self.policy.excuses, faults)):
                result.code = lit.Test.XFAIL
        elif result.code is lit.Test.PASS and faults and self.policy.audit:
            return refusal("The table of faults lists this test for this compiler, but it passed.")
        elif result.code is lit.Test.UNSUPPORTED:
            result.output = re.sub(r"Test requires .*features:", "needs", result.output)
            if self.policy.complete and not may_skip(test):
                return refusal(f"-Dcomplete=1 allows no skip, and this test {result.output}")
        return result
