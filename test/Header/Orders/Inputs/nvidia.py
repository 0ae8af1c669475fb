"""What SASS must hold for each scope and order.

NVIDIA does not document SASS, so the rules are what ptxas makes of PTX's `atom` on global memory:
a scope on the instruction, a MEMBAR of that scope before a release, MEMBAR.SC before seq_cst, and
beyond the block a CCTL.IVALL after an acquire.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from listing import BLOCK, DEVICE, SYSTEM, Debts, Instruction, Kernel

SCOPE_SUFFIXES = {"CTA": BLOCK, "SM": BLOCK, "GPU": DEVICE, "SYS": SYSTEM}
NO_SCOPE = -1
FIRST_WITH_CLUSTERS = 90


def is_atomic(at: Instruction) -> bool:
    return bool(re.match(r"(ATOM[GS]?|REDG?)\.", at.name))


def is_data(at: Instruction) -> bool:
    return bool(re.match(r"(LD|ST)[GS]?\..*[US]8", at.name))


def is_load(at: Instruction) -> bool:
    """A generic load with no scope belongs to one of ptxas's loops, and is not the header's."""
    return not is_data(at) and bool(re.match(r"LD[GS]\b|LD\..*STRONG", at.name))


def is_shared(at: Instruction) -> bool:
    """CAST.SPIN by a generic address is for the shared memory of another block in the cluster."""
    return at.name.startswith(("ATOMS", "LDS")) or ".CAST.SPIN" in at.name


def scope_of(at: Instruction) -> int:
    if not re.search("MEMBAR|STRONG", at.name):
        return NO_SCOPE
    return max(SCOPE_SUFFIXES.get(word, NO_SCOPE) for word in at.name.split("."))


def check_scope(kernel: Kernel) -> Iterator[str]:
    def is_narrow(at: Instruction) -> bool:
        return not is_shared(at) and scope_of(at) < kernel.scope

    def step(at: Instruction, debts: Debts) -> Debts:
        if is_load(at) and scope_of(at) == NO_SCOPE and is_narrow(at):
            return debts | {at.name}
        # A plain load may be the first guess of a loop of ptxas's, which a CAS then tests.
        return frozenset() if ".CAS" in at.name else debts

    for at, debts in kernel.trace([], step):
        if (is_atomic(at) or (is_load(at) and scope_of(at) != NO_SCOPE)) and is_narrow(at):
            yield f"{at.name} has too narrow a scope"
        if at.name == "EXIT":
            yield from (f"{name} has no scope" for name in debts)


def check_release(kernel: Kernel) -> Iterator[str]:
    barrier = "MEMBAR.SC" if kernel.order == "seq_cst" else "MEMBAR"

    def step(at: Instruction, debts: Debts) -> Debts:
        if is_data(at) and at.name.startswith("ST"):
            return frozenset([barrier])
        if at.name.startswith(barrier) and scope_of(at) >= kernel.scope:
            return frozenset()
        return debts

    for at, debts in kernel.trace([barrier], step):
        if is_atomic(at) and debts:
            yield f"{at.name} lacks {barrier} before it"


def check_acquire(kernel: Kernel, has_clusters: bool) -> Iterator[str]:
    def step(at: Instruction, debts: Debts) -> Debts:
        # Without a release, a load may be the whole operation.
        reads = is_atomic(at) or (is_load(at) and not kernel.releases)
        if reads and (has_clusters or not is_shared(at)):
            return debts | {at.name}
        return frozenset() if at.name == "CCTL.IVALL" else debts

    for at, debts in kernel.trace([], step):
        if is_data(at) and at.name.startswith("LD"):
            yield from (f"{name} lacks CCTL.IVALL after it" for name in debts)


def check(kernel: Kernel, target: str) -> Iterator[str]:
    if not any(map(is_atomic, kernel.code)):
        yield "no atomic instruction"
    if not any(is_data(at) and at.name.startswith("LD") for at in kernel.code):
        yield "no load of the data"
    yield from check_scope(kernel)
    if kernel.releases:
        yield from check_release(kernel)
    if kernel.acquires and kernel.scope > BLOCK:
        yield from check_acquire(kernel, int(target.removeprefix("sm_")) >= FIRST_WITH_CLUSTERS)
