"""The ways to use a compare-and-swap (CAS), each with the role that it has by construction.

A *retry* is a CAS that, having failed, is tried again at the same address with a value newly read
from there. A *lock* waits at one address for a fixed value, a *probe* moves on to another address,
and a *lone* CAS is not repeated.

A shape is C++ over these names, which kernels.py fills in:

    Word, p, n, key     the unsigned type of the CAS, its address, and two run-time values
    $cas(p, old, new)   returns what was in memory
    $swap(p, old, new)  returns whether it succeeded, and if not leaves what was in memory in `old`
    $load(p)            reads memory afresh
    $next(old)          the new value: a sum, a minimum, ...
    $improves(old)      whether $operand would change a minimum or a maximum
    $pass(x)            returns x, and is never inlined
    $old, $seen         variables with misleading names
    $work               a statement that has nothing to do with the CAS

An optimiser must not be able to change a role. So no retry tests what it read for equality with a
constant, which would make the expected value that constant. No other shape chooses among constant
expected values by what it read, which would let the value read stand in for them. And addresses
move by amounts that cannot fold to zero.
"""

from __future__ import annotations

from dataclasses import dataclass

VERDICTS = {"retry": "cas-loop", "lock": "cas", "probe": "cas", "lone": "cas"}


@dataclass(frozen=True)
class Shape:
    role: str
    name: str
    code: str
    # False where the loop does more than its update, so that no operation names it.
    plain: bool = True


def advancing(name: str, step: str) -> Shape:
    """One loop both retries an element and walks the array."""
    code = f"""
        for (int i = 0; i < n;) {{
          Word $old = $load(p + i);
          bool done = $cas(p + i, $old, $next($old)) == $old;
          {step}
        }}"""
    return Shape("retry", f"advance-by-{name}", code)


def bounded(name: str, pragma: str, tries: str) -> Shape:
    code = f"""
        Word $old = *p;
        #pragma {pragma}
        for (int tries = 0; tries < {tries}; ++tries) {{
          Word $seen = $cas(p, $old, $next($old));
          if ($seen == $old) break;
          $old = $seen;
        }}"""
    return Shape("retry", name, code)


def failing(name: str, on_failure: str) -> Shape:
    """A for(;;) loop, by what it does to get the next expected value."""
    code = f"""
        Word $old = $load(p);
        for (;;) {{
          Word $seen = $cas(p, $old, $next($old));
          if ($seen == $old) break;
          $work
          {on_failure}
        }}
        result += $old;"""
    return Shape("retry", name, code)


def hashing(name: str, step: str, attempt: str) -> Shape:
    code = f"""
        unsigned slot = unsigned(key) * 2654435761u & n;
        for (;;) {{
          {attempt}
          $work
          slot = (slot + {step}) & n;
        }}
        result += slot;"""
    return Shape("probe", name, code)


RETRIES = [
    Shape(
        "retry",
        "do-while",
        """
        Word $seen = *p, $old;
        do {
          $old = $seen;
          $work
          $seen = $cas(p, $old, $next($old));
        } while ($seen != $old);""",
    ),
    Shape(
        "retry",
        "while-not-swapped",
        """
        Word $old = $load(p);
        while (!$swap(p, $old, $next($old))) { $work }
        result += $old;""",
    ),
    Shape(
        "retry",
        "first-guess-is-zero",
        """
        Word $old = 0;
        while (!$swap(p, $old, $next($old))) {}""",
    ),
    Shape(
        "retry",
        "reload",
        """
        Word $old;
        do {
          $old = $load(p);
          $work
        } while ($cas(p, $old, $next($old)) != $old);""",
    ),
    Shape(
        "retry",
        "reload-and-ignore-outcome",
        """
        for (Word $old; $improves($old = $load(p));) $cas(p, $old, $operand);""",
    ),
    Shape(
        "retry",
        "exit-in-condition",
        """
        Word $old = *p;
        while ($improves($old) && !$swap(p, $old, $operand)) { $work }""",
    ),
    Shape(
        "retry",
        "exit-by-break",
        """
        Word $seen = *p, $old;
        do {
          $old = $seen;
          if (!$improves($old)) break;
          $seen = $cas(p, $old, $operand);
        } while ($seen != $old);
        result += $seen;""",
    ),
    Shape(
        "retry",
        "exit-at-limit",
        """
        Word $old = *p;
        while ($old < key && !$swap(p, $old, $next($old))) { $work }""",
        plain=False,
    ),
    failing("for-ever", "$old = $seen;"),
    failing("through-call", "$old = $pass($seen);"),
    failing("through-shared-memory", "mailbox[LANE] = $seen; $old = mailbox[LANE];"),
    failing("back-off", "for (int i = 0; i < n; ++i) SLEEP(); $old = $seen;"),
    failing("back-off-and-reload", "SLEEP(); $old = $load(p);"),
    advancing("branch", "if (done) { out[i] = 1; ++i; }"),
    advancing("select", "i = done ? i + 32 : i;"),
    advancing("arithmetic", "i += done;"),
    bounded("bounded", "unroll 1", "n"),
    bounded("partly-unrolled", "unroll 2", "n"),
    bounded("unrolled-3", "unroll", "3"),
    bounded("unrolled-8", "unroll", "8"),
]

CRITICAL = "FENCE(); out[n] += 3; FENCE(); *(volatile Word *)p = 0;"
LOCKS = [
    Shape("lock", name, code)
    for name, code in {
        "spin": f"while ($cas(p, 0, 1) != 0) {{ $work }}\n{CRITICAL}",
        "spin-with-owner": f"while ($cas(p, 0, LANE + 1) != 0) SLEEP();\n{CRITICAL}",
        "spin-and-reset": f"for (Word $old = 0; !$swap(p, $old, 1);) $old = 0;\n{CRITICAL}",
        "spin-for-ticket": "while ($cas(p, key, key + 1) != key) { $work }",
        "test-and-test-and-set": f"""
            do {{
              while ($load(p) != 0) {{ $work }}
            }} while ($cas(p, 0, 1) != 0);
            {CRITICAL}""",
        "test-before-each-try": f"while ($load(p) != 0 || $cas(p, 0, 1) != 0) {{}}\n{CRITICAL}",
        "bounded-try-lock": f"""
            for (int tries = 0; tries < 4; ++tries)
              if ($cas(p, 0, 1) == 0) {{ {CRITICAL} break; }}""",
        "section-inside-loop": f"""
            for (bool done = false; !done;)
              if ($cas(p, 0, 1) == 0) {{ {CRITICAL} done = true; }}""",
        "unlock-by-cas": "while ($cas(p, 0, 1) != 0) {}\nout[n] += 3; FENCE(); $cas(p, 1, 0);",
        "either-of-two-states": "while ($cas(p, 0, 1) != 0 && $cas(p, 2, 3) != 2) { $work }",
        "states-in-turn": """
            while ($cas(p, 0, 1) != 0) {}
            $work
            while ($cas(p, 2, 3) != 2) {}""",
    }.items()
]

CLAIMED = "if ($seen == 0 || $seen == key) break;"
ATTEMPTS = {
    "": f"Word $seen = $cas(p + slot, 0, key); {CLAIMED}",
    "-after-load": (
        f"Word $seen = $load(p + slot); if ($seen == 0) $seen = $cas(p + slot, 0, key); {CLAIMED}"
    ),
    # Both 0 and 1 mark a free slot, so the expected value is the one that was read.
    "-with-tombstones": (
        "Word $old = $load(p + slot); if ($old < 2 && $cas(p + slot, $old, key) == $old) break;"
    ),
}
PROBES = [
    *(
        hashing(f"{kind}-hashing{suffix}", step, attempt)
        for kind, step in (("linear", "1"), ("double", "(unsigned(key) >> 7 | 1)"))
        for suffix, attempt in ATTEMPTS.items()
    ),
    Shape(
        "probe",
        "union-by-hooking",
        """
        for (Word a = key, b = in[LANE]; a != b;) {
          Word high = a > b ? a : b, low = a > b ? b : a;
          Word $seen = $cas(p + high, high, low);
          if ($seen == high) break;
          a = $seen, b = low;
        }""",
    ),
    Shape(
        "probe",
        "union-after-find",
        """
        for (Word a = key, b = in[LANE];;) {
          for (Word up; (up = $load(p + a)) != a;) a = up;
          for (Word up; (up = $load(p + b)) != b;) b = up;
          if (a == b) break;
          Word $seen = $cas(p + a, a, b);
          if ($seen == a) break;
          a = $seen;
        }""",
    ),
    Shape(
        "probe",
        "append-to-list",
        """
        for (Word node = 0; (node = $cas(p + node, 0, key)) != 0;) { $work }""",
    ),
]

LONE = [
    Shape("lone", name, code)
    for name, code in {
        "once": "result += $cas(p, key, 7);",
        "once-ignored": "$cas(p, 0, key);",
        "once-after-load": "Word $old = $load(p);\nresult += $swap(p, $old, $next($old));",
        "try-lock": f"if ($cas(p, 0, 1) == 0) {{ {CRITICAL} }}",
        "once-then-wait": "if ($cas(p, 0, 1) != 0) while ($load(p) != 2) { $work }",
        "state-machine": "if ($cas(p, 0, 1) != 0) result += $cas(p, 2, 3) == 2;",
        "each-element": """
            for (int i = LANE; i < n; i += in[0] | 1) result += $cas(p + i, 0, key) == 0;""",
        "each-element-after-load": """
            for (int i = LANE; i < n; i += 256) {
              Word $old = $load(p + i);
              if ($cas(p + i, $old, $next($old)) == $old) ++result;
            }""",
        "each-element-until-failure": """
            for (int i = 0; i < n; ++i) {
              Word $old = $load(p + i);
              if (!$swap(p + i, $old, $next($old))) break;
            }""",
        "result-expected-at-next-element": """
            Word $old = key;
            for (int i = 0; i < n; ++i) $old = $cas(p + i, $old, $next($old));
            result += $old;""",
    }.items()
]

SHAPES = RETRIES + LOCKS + PROBES + LONE
