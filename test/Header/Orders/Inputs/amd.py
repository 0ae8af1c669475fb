"""What AMD machine code must hold for each scope and order.

The rules are those of LLVM's AMDGPUUsage, "Memory Model", for each family in its default mode: a
workgroup is not split on gfx90a and gfx942, and spans a WGP from gfx10 on. Only one workgroup sees
LDS, so an access to it has at most that scope.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from listing import BLOCK, Debts, Instruction, Kernel

ByScope = tuple[str, str, str]
NOTHING = ("", "", "")


@dataclass(frozen=True)
class Family:
    """Each tuple has a pattern for block, device and system scope. An empty one asks nothing."""

    load_bits: ByScope
    invalidations: tuple[ByScope, ...]
    atomic_bits: ByScope = NOTHING
    write_back: ByScope = NOTHING
    store_wait: str = r"vmcnt\(0\)"
    load_wait: str = r"vmcnt\(0\)"
    lds_wait: str = r"lgkmcnt\(0\)"
    # Whether the waves of a block go through one vector cache, which keeps their accesses in order.
    block_shares_cache: bool = True


GFX9_INVALIDATION = ("", "buffer_wbinvl1", "buffer_wbinvl1")
RDNA_INVALIDATIONS = (("buffer_gl0_inv",) * 3, ("", "buffer_gl1_inv", "buffer_gl1_inv"))
GFX12_SCOPES = ("SCOPE_(SE|DEV|SYS)", "SCOPE_(DEV|SYS)", "SCOPE_SYS")
GFX9 = Family(load_bits=("", "glc", "glc"), invalidations=(GFX9_INVALIDATION,))
GFX942 = Family(
    load_bits=("sc[01]", "sc1", "sc0 sc1"),
    atomic_bits=("", "", "sc1"),
    write_back=("", "buffer_wbl2 .*sc1", "buffer_wbl2 sc0 sc1"),
    invalidations=(("", "buffer_inv .*sc1", "buffer_inv sc0 sc1"),),
)
FAMILIES = {
    "gfx908": GFX9,
    "gfx90a": Family(
        load_bits=("", "glc", "glc"),
        write_back=("", "", "buffer_wbl2"),
        invalidations=(GFX9_INVALIDATION, ("", "", "buffer_invl2")),
    ),
    "gfx942": GFX942,
    "gfx950": GFX942,
    "gfx1030": Family(
        load_bits=("glc", "glc dlc", "glc dlc"),
        invalidations=RDNA_INVALIDATIONS,
        store_wait="s_waitcnt_vscnt null, 0x0",
        block_shares_cache=False,
    ),
    "gfx1100": Family(
        load_bits=("glc", "glc", "glc"),
        invalidations=RDNA_INVALIDATIONS,
        store_wait="s_waitcnt_vscnt null, 0x0",
        block_shares_cache=False,
    ),
    "gfx1201": Family(
        load_bits=GFX12_SCOPES,
        atomic_bits=GFX12_SCOPES,
        write_back=("", "", "global_wb scope:SCOPE_SYS"),
        invalidations=(
            (
                "global_inv scope:SCOPE_(SE|DEV|SYS)",
                "global_inv scope:SCOPE_(DEV|SYS)",
                "global_inv scope:SCOPE_SYS",
            ),
        ),
        store_wait=r"s_wait_storecnt\w* 0x0$",
        load_wait=r"s_wait_loadcnt\w* 0x0$",
        lds_wait=r"s_wait\w*_dscnt 0x0$",
        block_shares_cache=False,
    ),
}
ATOMIC = re.compile(
    r"(global|flat)_atomic_|ds_(pk_)?(add|sub|m(in|ax)|and|x?or|inc|dec|cmpst|(wr|store)xchg)"
)
LOAD = re.compile(r"(global|flat)_load_|ds_(read|load)")
DATA = re.compile(r"\w+_(load|read|store|write)_(u?byte|[bu]8)")


def is_atomic(at: Instruction) -> bool:
    return bool(ATOMIC.match(at.name))


def is_load(at: Instruction) -> bool:
    return bool(LOAD.match(at.name)) and not DATA.match(at.name)


def loads_data(at: Instruction) -> bool:
    return bool(LOAD.match(at.name) and DATA.match(at.name))


def in_lds(at: Instruction) -> bool:
    return at.name.startswith("ds_")


def unpaid(at: Instruction, debts: Debts) -> Debts:
    """Here a debt is the pattern of the instruction that pays it."""
    return frozenset(debt for debt in debts if not re.search(debt, str(at)))


def enter_merged_fences(kernel: Kernel) -> None:
    """Removes each branch that skips only a fence, when no lane is active.

    The optimiser makes one fence of those that end several arms, under the lanes that took any of
    them. A wave that skips it has run none of their atomics, which a trace cannot see.
    """
    for index, at in enumerate(kernel.code):
        if at.name == "s_cbranch_execz":
            skipped = kernel.code[index + 1 : kernel.labels[at.operands]]
            if skipped and all(re.search("s_wait|inv", each.name) for each in skipped):
                at.name = "s_nop"


def check_scope(kernel: Kernel, family: Family) -> Iterator[str]:
    atomic_bits, load_bits = family.atomic_bits[kernel.scope], family.load_bits[kernel.scope]

    def step(at: Instruction, debts: Debts) -> Debts:
        if is_load(at) and not in_lds(at) and not re.search(load_bits, at.operands):
            return debts | {at.name}
        # A plain load may be the first guess of the compiler's own loop, which a CAS then tests.
        return frozenset() if "cmpswap" in at.name else debts

    for at, debts in kernel.trace([], step):
        if is_atomic(at) and not in_lds(at) and not re.search(atomic_bits, at.operands):
            yield f"{at.name} lacks {atomic_bits}"
        if at.name == "s_endpgm":
            yield from (f"{name} lacks {load_bits}" for name in debts)


def check_release(kernel: Kernel, family: Family, lds: bool) -> Iterator[str]:
    """Checks the atomics in LDS, or else the others."""
    scope = BLOCK if lds else kernel.scope
    write_back = {family.write_back[scope]} - {""}

    def step(at: Instruction, debts: Debts) -> Debts:
        if DATA.match(at.name) and not loads_data(at):
            if in_lds(at):  # LDS keeps its own accesses in order.
                return debts if lds else debts | {family.lds_wait}
            if scope > BLOCK or not family.block_shares_cache:
                return debts | write_back | {family.store_wait}
        left = unpaid(at, debts)
        # A write-back counts as a store, and is complete only after a wait.
        return left | {family.store_wait} if write_back & (debts - left) else left

    # Even with no store of its own, a wave writes back what it has seen others store.
    for at, debts in kernel.trace(write_back, step):
        if is_atomic(at) and in_lds(at) == lds:
            yield from (f"{at.name} lacks {debt} before it" for debt in debts)


def check_acquire(kernel: Kernel, family: Family, lds: bool) -> Iterator[str]:
    """Checks the accesses to LDS, or else the others."""
    scope = BLOCK if lds else kernel.scope
    invalidations = frozenset(each[scope] for each in family.invalidations) - {""}

    def wait_for(at: Instruction) -> set[str]:
        if lds:
            return {family.lds_wait}
        if scope == BLOCK and family.block_shares_cache:
            return set()
        returns = is_load(at) or re.search("glc|sc0|RETURN", at.operands)
        return {family.load_wait if returns else family.store_wait}

    def step(at: Instruction, debts: Debts) -> Debts:
        # Without a release, a load may be the whole operation.
        if (is_atomic(at) or (is_load(at) and not kernel.releases)) and in_lds(at) == lds:
            return debts | invalidations | wait_for(at)
        # An invalidation counts only once the access is complete.
        waits = debts - invalidations
        return unpaid(at, waits) | (debts & invalidations) if waits else unpaid(at, debts)

    for at, debts in kernel.trace([], step):
        if loads_data(at) and not in_lds(at):
            yield from (f"the load after the call lacks {debt} before it" for debt in debts)


def check(kernel: Kernel, target: str) -> Iterator[str]:
    family = FAMILIES[target]
    if not any(map(is_atomic, kernel.code)):
        yield "no atomic instruction"
    if not any(map(loads_data, kernel.code)):
        yield "no load of the data"
    enter_merged_fences(kernel)
    yield from check_scope(kernel, family)
    for lds in (False, True):
        if kernel.releases:
            yield from check_release(kernel, family, lds)
        if kernel.acquires:
            yield from check_acquire(kernel, family, lds)
