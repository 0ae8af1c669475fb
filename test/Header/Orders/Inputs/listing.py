"""Splits AMD assembly or nvdisasm's listing into kernels, and follows each path through one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

SCOPES = ("block", "device", "system")
BLOCK, DEVICE, SYSTEM = range(3)
KERNEL = re.compile(
    r"((global|shared|generic)_(block|device|system)_(acq_rel|seq_cst|[a-z]+)_\w+):"
)
LABEL = re.compile(r"(\.L\w+):")
INSTRUCTION = re.compile(r"\s+(?:/\*\w+\*/\s+)?(@!?\w+\s+)?([A-Za-z][\w.]*)([^;]*)")

# What a path still has to do, such as "MEMBAR" or "wait for LDS".
Debts = frozenset[str]


@dataclass
class Instruction:
    name: str
    operands: str
    predicate: str

    def __str__(self) -> str:
        return f"{self.name} {self.operands}"


@dataclass
class Kernel:
    name: str
    space: str
    scope: int
    order: str
    code: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)

    @property
    def releases(self) -> bool:
        return self.order in ("release", "acq_rel", "seq_cst")

    @property
    def acquires(self) -> bool:
        return self.order in ("acquire", "acq_rel", "seq_cst")

    def successors(self, index: int) -> list[int]:
        at = self.code[index]
        after = []
        if re.match(r"s_c?branch|BRA", at.name):
            after.append(self.labels[re.findall(r"\.L\w+", at.operands)[0]])
        leaves = at.name in ("s_branch", "s_endpgm", "BRA", "EXIT") or at.name.startswith("RET")
        if not leaves or at.predicate or re.match(r"!?U?P\d", at.operands):
            after.append(index + 1)
        return [i for i in after if i < len(self.code)]

    def trace(
        self, start: Iterable[str], step: Callable[[Instruction, Debts], Debts]
    ) -> Iterator[tuple[Instruction, Debts]]:
        """Each instruction, with the debts that some path still has on reaching it."""
        debts = {0: frozenset(start)}
        work = [0]
        while work:
            index = work.pop()
            left = step(self.code[index], debts[index])
            for successor in self.successors(index):
                if successor not in debts or not left <= debts[successor]:
                    debts[successor] = left | debts.get(successor, left)
                    work.append(successor)
        return ((self.code[index], debts[index]) for index in sorted(debts))


def read_kernels(lines: Iterable[str]) -> list[Kernel]:
    kernels: list[Kernel] = []
    for line in lines:
        if found := KERNEL.match(line):
            kernels.append(Kernel(found[1], found[2], SCOPES.index(found[3]), found[4]))
        elif kernels and (found := LABEL.match(line)):
            kernels[-1].labels[found[1]] = len(kernels[-1].code)
        elif kernels and (found := INSTRUCTION.match(line)):
            kernels[-1].code.append(Instruction(found[2], found[3].strip(), found[1] or ""))
    return kernels
