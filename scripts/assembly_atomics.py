"""Finds the atomics in llc's AMD assembly and in nvdisasm's SASS, for compare_with_llc.py.

The patterns come from the vendors' manuals, and on purpose not from atomcheck's readers.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

AMD_ATOMIC = re.compile(
    r"\w+_atomic_\w+|ds_(pk_|cond_)?(add|r?sub|inc|dec|min|max|and|x?or|mskor|cmpst|\w+xchg|wrap"
    r"|append|consume|ordered_count)\w*"
)
SASS_ATOMIC = re.compile(
    r"(ATOM[GS]?|RED(G|AS)?|SUATOM|SURED|UBLKRED|UTMAREDG|UREDGR|LDGMC)(\.[\w.]+)?"
)
CAS = re.compile(r"cmpswap|cmpst|\.CAS")


@dataclass(frozen=True)
class Atomics:
    """What one function has."""

    kind: str  # none, native, cas or cas-loop
    count: int

    def __str__(self) -> str:
        return f"{self.kind} ({self.count})"


@dataclass(frozen=True)
class Line:
    """An instruction, or a label with its colon."""

    mnemonic: str
    target: str | None = None
    falls_through: bool = True


def is_atomic(mnemonic: str) -> bool:
    return bool(AMD_ATOMIC.fullmatch(mnemonic) or SASS_ATOMIC.fullmatch(mnemonic))


def reaches_itself(start: int, lines: list[Line]) -> bool:
    labels = {line.mnemonic: index for index, line in enumerate(lines)}
    seen, pending = set(), [start + 1]
    while pending:
        index = pending.pop()
        if index in seen or index >= len(lines):
            continue
        seen.add(index)
        if lines[index].falls_through:
            pending.append(index + 1)
        if lines[index].target:
            pending.append(labels.get(f"{lines[index].target}:", len(lines)))
    return start in seen


def summarise(lines: list[Line]) -> Atomics:
    atomics = [index for index, line in enumerate(lines) if is_atomic(line.mnemonic)]
    swaps = [index for index in atomics if CAS.search(lines[index].mnemonic)]
    if any(reaches_itself(index, lines) for index in swaps):
        return Atomics("cas-loop", len(atomics))
    return Atomics("cas" if swaps else "native" if atomics else "none", len(atomics))


def amd_lines(body: str) -> list[Line]:
    lines = []
    serving_lanes = False
    for text in body.splitlines():
        words = text.partition(";")[0].replace(",", " ").split()
        if not words:
            continue
        mnemonic = words[0]
        target = words[1] if re.match(r"s_c?branch", mnemonic) else None
        # A "waterfall" loop serves the lanes that share a buffer descriptor, takes them out of EXEC
        # with an exclusive or, and goes back for the rest. No lane runs it twice.
        if mnemonic.startswith("s_xor_b") and words[1].startswith("exec"):
            serving_lanes = True
        elif target or mnemonic.endswith(":"):
            if serving_lanes and mnemonic == "s_cbranch_execnz" and Line(f"{target}:") in lines:
                target = None
            serving_lanes = False
        lines.append(Line(mnemonic, target, not re.match(r"s_(branch|endpgm|setpc)", mnemonic)))
    return lines


def sass_lines(body: str) -> list[Line]:
    lines = []
    pattern = r"^(\S+:)$|\*/ +(@\S+ +)?([A-Z][\w.]*)(.*);"
    for label, guard, mnemonic, operands in re.findall(pattern, body, re.MULTILINE):
        target = re.search(r"`\((\S+)\)", operands) if mnemonic.startswith("BRA") else None
        leaves = re.match(r"BRA|EXIT|RET", mnemonic) and not guard and "," not in operands
        lines.append(Line(label or mnemonic, target[1] if target else None, not leaves))
    return lines


def read(pattern: str, text: str, split: Callable[[str], list[Line]]) -> dict[str, Atomics]:
    functions = re.findall(pattern, text, re.MULTILINE | re.DOTALL)
    return {name: summarise(split(body)) for name, body in functions}


def read_amd(text: str) -> dict[str, Atomics]:
    return read(r'^\t\.type\t"?([^\n"]+)"?,@function(.*?)^\.Lfunc_end', text, amd_lines)


def read_sass(text: str) -> dict[str, Atomics]:
    return read(r"^\.text\.(\S+):(.*?)(?=^\t\.section|\Z)", text, sass_lines)
