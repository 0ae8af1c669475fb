"""lit's shell tests, with the table of faults applied to their results."""

from __future__ import annotations

import copy
import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

from .faults import ListedFailure
from .symptoms import symptoms_of

# Under -Dcomplete=1 these are the only features whose absence may skip a test.
OPTIONAL_FEATURE = re.compile(r"slow|gpu(-.*)?")

# Every test found, for the summary. lit stores each result in these same objects.
discovered: list[Any] = []


@dataclass
class Policy:
    failures: dict[str, ListedFailure]
    strict: bool
    audit: bool
    complete: bool

    def listed_for(self, test: Any) -> ListedFailure | None:
        return self.failures.get(name_of(test))

    def excuses(self, listed: ListedFailure) -> bool:
        return self.audit if listed.is_regression else not self.strict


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


def compare(listed: ListedFailure, symptoms: list[str]) -> str:
    if symptoms == listed.symptoms:
        return f"Listed as {listed.fault}: {listed.summary}.\n"
    return (
        f"This failure is not the one listed as {listed.fault}.\n"
        f"Listed symptoms: {json.dumps(listed.symptoms, indent=2)}\n"
        f"Actual symptoms: {json.dumps(symptoms, indent=2)}\n"
    )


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
        listed = self.policy.listed_for(test)
        if result.code is lit.Test.FAIL and listed:
            symptoms = symptoms_of(test, lit_config.maxIndividualTestTime)
            # The summary reads this; a result is all that comes back from lit's worker process.
            result.failed_as_listed = symptoms == listed.symptoms
            result.output = compare(listed, symptoms) + result.output
            if result.failed_as_listed and self.policy.excuses(listed):
                result.code = lit.Test.XFAIL
        elif result.code is lit.Test.PASS and listed and self.policy.audit:
            return refusal("The table of faults lists this test for this compiler, but it passed.")
        elif result.code is lit.Test.UNSUPPORTED:
            result.output = re.sub(r"Test requires .*features:", "needs", result.output)
            if self.policy.complete and not may_skip(test):
                return refusal(f"-Dcomplete=1 allows no skip, and this test {result.output}")
        return result
