"""Says how a test fails, in words that can be compared with the table of faults.

A symptom is what one failing RUN line saw. Where FileCheck failed, that is the atomics and fences
in its input, without their operands:

    fence.sc.sys; 2 x atom.acquire.sys.global.cas.b32

Where another command failed, it is that command's error message.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import lit.ShUtil
import lit.TestRunner

# A line is reduced to the groups of the first pattern that it matches, and then to its MODIFIERS.
TELLING_LINES = (
    # LLVM IR
    r"\b(atomicrmw \w+|cmpxchg|load atomic|store atomic) ptr(?:.*, (i\d+|float|double) )?",
    r"\b(load atomic|store atomic) (\w+)",
    r"\bcall .*@(__atomic_\w+|llvm\.amdgcn\.\S*atomic[\w.]*)",
    # PTX, and the fence of LLVM IR
    r"^\s*(?:@\S+ )?((?:atom|red|fence|membar)(?:\.[\w.]+| ))",
    r"^\s*((?:ld|st)\.(?:volatile|relaxed|acquire|release)[\w.]+)",
    # SASS
    r"\*/\s+(?:@\S+ )?((?:ATOM|REDG?\.|MEMBAR|CCTL|\S+\.STRONG)[\w.]*)",
    # AMD assembly
    r"^\s*((?:global|flat|buffer)_(?:atomic|wb|inv|gl\d)\w*|ds_\w+)",
    # A call of the atomics library, in PTX or AMD assembly
    r"(?:^\s*|, )(__atomic_\w+)(?:,|@\w+@lo)",
    # `atomcheck run`, which has compared each failure with the table itself
    r"(\d+ show a known fault)",
)
# The operands that give an instruction's scope or ordering.
MODIFIERS = re.compile(
    r'syncscope\("[^"]+"\)|scope:\w+| (?:monotonic|acquire|release|acq_rel|seq_cst|sc0|sc1|glc)\b'
)
# An error message, less the description of a node that follows "Cannot select".
ERROR = re.compile(r"(?:error|ERROR|fatal)\s*: (?:error in backend: )?(.+?)(?:: 0x.*|: t\d+:.*)?$")
# The parts of a finding of `atomcheck matrix` that do not say what is wrong.
MATRIX_DETAIL = re.compile(r"^\S+ spelling: | \([^)]*\)|; \d+ cells?| \[[\w-]+\]$")


def instructions_in(filecheck_log: str) -> Iterator[str]:
    for line in re.findall(r"^ *\d+: (.*)", filecheck_log, re.MULTILINE):
        if found := next(filter(None, (re.search(each, line) for each in TELLING_LINES)), None):
            words = [*filter(None, found.groups()), *MODIFIERS.findall(line)]
            yield " ".join(word.strip() for word in words)


def describe_check(command: Any) -> str:
    counts = Counter(instructions_in(command.stderr))
    return "; ".join(f"{n} x {text}" if n > 1 else text for text, n in counts.items()) or "nothing"


def describe_error(command: Any) -> str:
    lines = (command.stdout + command.stderr).splitlines()
    messages = {MATRIX_DETAIL.sub("", found[1]) for found in map(ERROR.search, lines) if found}
    # Clang's driver adds this after any crash.
    messages = {text for text in messages if "command failed" not in text}
    return "; ".join(sorted(messages)) or f"exit status {command.exitCode}"


def run_lines(test: Any) -> list[Any]:
    """The test's RUN lines, substituted and parsed as lit does."""
    runner = lit.TestRunner
    script = runner.applySubstitutions(
        runner.parseIntegratedTestScript(test),
        runner.getDefaultSubstitutions(test, *runner.getTempPaths(test)),
        dict.fromkeys(test.config.available_features, True),
        recursion_limit=test.config.recursiveExpansionLimit,
    )
    lines = (re.sub(r"^%dbg\([^)]*\)", "", line) for line in script)
    return [lit.ShUtil.ShParser(line, pipefail=True).parse() for line in lines]


def symptoms_of(test: Any, timeout: int) -> list[str]:
    """Runs a failed test again, and returns its distinct symptoms in order.

    Unlike lit, it goes on after a failed check, which could otherwise hide a second fault.
    """
    environment = test.config.environment | {"FILECHECK_OPTS": "--dump-input-filter=all"}
    shell = lit.TestRunner.ShellEnvironment(os.path.dirname(test.getExecPath()), environment)
    symptoms = []
    for line in run_lines(test):
        commands: list[Any] = []
        status, _ = lit.TestRunner.executeShCmd(line, shell, commands, timeout)
        if status == 0:
            continue
        failed = next((each for each in commands if each.exitCode), commands[-1])
        if failed.command.args[0] == "FileCheck":
            symptoms.append(describe_check(failed))
        else:
            symptoms.append(describe_error(failed))
            break  # Later lines would only miss the output of this one.
    return list(dict.fromkeys(symptoms))
