"""Writes kernels of known role. A kernel's number is its seed, and decides all about it.

kernels.py hip 17 18 > two.hip
"""

from __future__ import annotations

import argparse
import random
import textwrap
from dataclasses import dataclass
from pathlib import Path
from string import Template

from shapes import LOCKS, LONE, PROBES, RETRIES, Shape

# Retries come twice, which makes them about half of all kernels.
DECK = RETRIES + LOCKS + PROBES + RETRIES + LONE

# Each spelling leaves what was in memory in `old`, and whether it succeeded in `done`.
BY_VALUE = "Word was = {}; bool done = was == old; old = was;"
BY_FLAG = "bool done = {};"
RELAXED = "__ATOMIC_RELAXED, __ATOMIC_RELAXED"
CLANG = [
    BY_VALUE.format("__sync_val_compare_and_swap(p, old, wanted)"),
    BY_FLAG.format(f"__atomic_compare_exchange_n(p, &old, wanted, false, {RELAXED})"),
    BY_FLAG.format(
        "__atomic_compare_exchange_n(p, &old, wanted, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)"
    ),
    BY_FLAG.format(
        f"__scoped_atomic_compare_exchange_n(p, &old, wanted, 0, {RELAXED}, __MEMORY_SCOPE_DEVICE)"
    ),
]
HIP = BY_FLAG.format(
    f"__hip_atomic_compare_exchange_strong(p, &old, wanted, {RELAXED}, __HIP_MEMORY_SCOPE_AGENT)"
)
PTX = (
    'Word was; asm volatile("atom.cas.b$bits %0, [%1], %2, %3;" : "=$register"(was)'
    ' : "l"(p), "$register"(old), "$register"(wanted) : "memory");'
    " bool done = was == old; old = was;"
)
NVCC = BY_FLAG.format(
    "__nv_atomic_compare_exchange_n(p, &old, wanted, false,"
    " __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)"
)
VENDOR = [BY_VALUE.format(f"atomicCAS{scope}(p, old, wanted)") for scope in ("", "", "_system")]
# A dialect is a language, with or without the vendor's headers.
SPELLINGS = {
    "hip": [*CLANG, HIP],
    "cuda": [*CLANG, PTX],
    "hip-headers": VENDOR,
    "cuda-headers": VENDOR,
    "nvcc": [*VENDOR, PTX, NVCC],
}

WORDS = {32: "unsigned", 64: "unsigned long long"}
VALUES = {32: ["int", WORDS[32], "float"], 64: ["long long", WORDS[64], "double"]}
SPACES = {"global": "memory", "shared": "tile", "generic": "(in[1] ? tile : memory)"}
NAMES = ["old", "assumed", "minimum", "max_so_far", "terminal", "sum", "smallest", "lock", "climax"]

# The new value, by the name of its operation; "cas" is the name of any other.
UPDATES = {
    "add": ["x + v", "v + x"],
    "min": ["x < v ? x : v", "v < x ? v : x", "x > v ? v : x", "v >= x ? x : v"],
    "max": ["x > v ? x : v", "v > x ? v : x", "x < v ? v : x", "v <= x ? x : v"],
    "cas": ["x * v + 1", "x * 3 + v"],
}
IMPROVES = {"min": ["v < x", "x > v", "!(x <= v)"], "max": ["v > x", "x < v", "!(x >= v)"]}

WORK = ["", "", "result = result * 33 + 1;", "result += in[result & 63];", "COUNT(out + 1);"]
NOISE = [
    *WORK,
    "BARRIER();",
    "for (int i = 0; i < n; ++i) result ^= in[i] << (i & 7);",
    "if (in[LANE] > 5) out[LANE + 64] = result;",
]
# What stands around a shape: the opening of a block, and the index of the CAS's address.
SURROUNDINGS = {
    "none": ("{", "LANE"),
    "one-address": ("{", "0"),
    "divergent": ("if (in[LANE] & 4) {", "in[LANE + 32]"),
    "outer-loop": ("for (int round = LANE; round < n; round += 64) {", "in[round]"),
    "divergent-in-loop": (
        "for (int round = 0; round < n; ++round) if (in[round + LANE]) {",
        "round",
    ),
}
# Going round again at one address would turn a probe or a lone CAS into something else.
REPEATING = {"repeated": ("for (int round = 0; round < n; ++round) {", "LANE")}

KERNEL = """
namespace ${name}_own {
using Word = $word;
using Value = $value;
INLINE Value value(Word w) { Value x; __builtin_memcpy(&x, &w, sizeof x); return x; }
INLINE Word word(Value x) { Word w; __builtin_memcpy(&w, &x, sizeof w); return w; }
$helpers
KERNEL $name(Word *memory, const Value *values, const unsigned *in, unsigned *out, int n) {
  SHARED Word tile[1024];
  SHARED volatile Word mailbox[1024];
  const Value v = values[LANE];
  const Word key = word(v);
  unsigned result = in[2];
  tile[LANE] = key;
  BARRIER();
  $before
  $opening
    Word *p = $base + $index;
$code
  }
  $after
  out[LANE] = result + tile[n];
}
}
"""
# By the name that a shape uses.
HELPERS = {
    "cas": "$linkage Word cas(Word *p, Word old, Word wanted) { $spelling return old; }",
    "swap": "$linkage bool swap(Word *p, Word &old, Word wanted) { $spelling return done; }",
    "load": "INLINE Word load(Word *p) { return $read; }",
    "next": "INLINE Word next(Value v, Word w) { Value x = value(w); return word($update); }",
    "improves": "INLINE bool improves(Value v, Word w) { Value x = value(w); return $test; }",
    # The optimiser bypasses a call that it can see returns its argument.
    "pass": "NOINLINE Word pass(Word w) { volatile Word copy = w; return copy; }",
}


@dataclass(frozen=True)
class Kernel:
    number: int
    shape: Shape
    op: str | None  # What a retry computes, where that has one right name.
    traits: str
    text: str

    @property
    def name(self) -> str:
        return f"kernel{self.number}"


def generate(number: int, dialect: str) -> Kernel:
    choose = random.Random(number).choice
    shape = DECK[number % len(DECK)]
    bits = choose(list(WORDS))
    value, space = choose(VALUES[bits]), choose(list(SPACES))
    op = choose(list(IMPROVES if "$improves" in shape.code else UPDATES))
    linkage = choose(["INLINE", "INLINE", "INLINE", "HELPER", "NOINLINE"])
    surroundings = SURROUNDINGS | (REPEATING if shape.role in ("retry", "lock") else {})
    surrounding = choose(list(surroundings))
    opening, index = surroundings[surrounding]
    old = choose(NAMES)
    seen = choose([name for name in NAMES if name != old])

    code = shape.code.replace("$next(", "$next(v, ").replace("$improves(", "$improves(v, ")
    used = [name for name in HELPERS if f"${name}(" in code]
    code = Template(textwrap.dedent(code).strip()).substitute(
        {name: name for name in used}, old=old, seen=seen, operand="word(v)", work=choose(WORK)
    )
    helpers = Template("\n".join(HELPERS[name] for name in used)).substitute(
        linkage=linkage,
        read=choose(["*(volatile Word *)p", "ATOMIC_LOAD(p)"]),
        update=choose(UPDATES[op]),
        test=choose(IMPROVES.get(op, [""])),
        spelling=Template(choose(SPELLINGS[dialect])).substitute(
            bits=bits, register="r" if bits == 32 else "l"
        ),
    )
    text = Template(KERNEL).substitute(
        name=f"kernel{number}",
        word=WORDS[bits],
        value=value,
        helpers=helpers,
        before=choose(NOISE),
        opening=opening,
        base=SPACES[space],
        index=index,
        code=textwrap.indent(code, "    "),
        after=choose(NOISE),
    )
    traits = f"{value}, {space}, {linkage.lower()} CAS, surroundings: {surrounding}"
    return Kernel(
        number, shape, op if shape.role == "retry" and shape.plain else None, traits, text
    )


def source(kernels: list[Kernel], dialect: str) -> tuple[str, dict[int, Kernel]]:
    """A whole file, and the kernel that each of its lines belongs to, helpers included."""
    lines = ["#include <hip/hip_runtime.h>"] if dialect == "hip-headers" else []
    lines += Path(__file__).with_name("prelude.h").read_text().splitlines()
    owners = {}
    for kernel in kernels:
        for line in kernel.text.splitlines():
            lines.append(line)
            owners[len(lines)] = kernel
    return "\n".join(lines) + "\n", owners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect", choices=SPELLINGS)
    parser.add_argument("numbers", type=int, nargs="+")
    args = parser.parse_args()
    kernels = [generate(number, args.dialect) for number in args.numbers]
    print(source(kernels, args.dialect)[0], end="")


if __name__ == "__main__":
    main()
