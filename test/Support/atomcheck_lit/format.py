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

# Under -Daudit=1 these are the only features whose absence may skip a test.
OPTIONAL_FEATURE = re.compile(r"slow|gpu(-.*)?")

# Every test found, for the summary. lit stores each result in these same objects.
discovered: list[Any] = []


@dataclass
class Policy:
    faults: list[Fault]
    strict: bool
    audit: bool
    newer_than_table: bool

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
        listed = "".join(f"Listed as {fault.name}: {fault.summary}\n" for fault in faults)
        if result.code is lit.Test.FAIL:
            result.output = listed + result.output
            if faults and all(map(self.policy.excuses, faults)):
                result.code = lit.Test.XFAIL
        elif not self.policy.audit:
            pass
        elif result.code is lit.Test.PASS and faults and not self.policy.newer_than_table:
            return lit.Test.Result(lit.Test.FAIL, f"{listed}But the test passed.")
        elif result.code is lit.Test.UNSUPPORTED and not may_skip(test):
            return lit.Test.Result(lit.Test.FAIL, f"-Daudit=1 allows no such skip. {result.output}")
        return result
