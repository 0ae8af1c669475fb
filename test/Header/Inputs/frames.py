"""Usage: frames.py < IR_OR_PTX

Prints the marks among the inlined frames of each atomic instruction, once for each kernel:

    KERNEL: cas in call<4, 2, 32, 1> rare_path
"""

import re
import sys
from collections.abc import Iterator

# A kernel, whether the atomic is a CAS, and the names of its frames from the innermost out.
Atomic = tuple[str, bool, list[str]]


def atomics_in_ir(text: str) -> Iterator[Atomic]:
    nodes = dict(re.findall(r"^!(\d+) = (.*)", text, re.MULTILINE))

    def field(node: str, name: str) -> str:
        found = re.search(rf'\b{name}: (?:!(\d+)|"(.*?)")', nodes[node])
        return (found[1] or found[2]) if found else ""

    def frames(location: str) -> Iterator[str]:
        while location:
            scope = field(location, "scope")
            while "DISubprogram" not in nodes[scope]:
                scope = field(scope, "scope")
            yield field(scope, "name")
            location = field(location, "inlinedAt")

    kernel = ""
    for line in text.splitlines():
        if found := re.match(r"define .*@(\w+)\(", line):
            kernel = found[1]
        elif re.search(r'= (atomicrmw|cmpxchg) |call .*(atomic[._]|"atom\.)', line):
            location = "".join(re.findall(r"!dbg !(\d+)", line))
            yield kernel, bool(re.search(r"cmpxchg|\.cas\.", line)), list(frames(location))


def atomics_in_ptx(text: str) -> Iterator[Atomic]:
    names = {
        label: bytes(map(int, re.findall(r"\d+", data.replace(".b8", "")))).decode()
        for label, data in re.findall(r"^(\$L__info_string\d+):((?:\s*\.b8 .*)+)", text, re.M)
    }
    kernel = ""
    frames: list[str] = []
    # `inlined_at` names the position of the latest .loc that had it.
    latest: dict[str, list[str]] = {}
    for line in text.splitlines():
        if found := re.search(r"\.entry (\w+)", line):
            kernel = found[1]
        elif found := re.search(
            r"\.loc\s+([\d ]+)(?:, function_name (\S+), inlined_at (.*))?", line
        ):
            frames = [names[found[2]], *latest[found[3]]] if found[2] else []
            latest[found[1]] = frames
        elif re.search(r"\b(atom|red)\.", line):
            yield kernel, ".cas." in line, frames


def mark_of(frame: str) -> str:
    """Clang gives a name with its template arguments, and nvcc a mangled one."""
    plain = r"^atomcheck_mark_call<(\d+), (\d+), (\d+), (\d+),"
    mangled = r"^_ZN9atomcheck6detail19atomcheck_mark_callI" + r"Li(\d+)E" * 4
    if found := re.search(plain, frame) or re.search(mangled, frame):
        return f" call<{', '.join(found.groups())}>"
    return (
        " rare_path" if re.search(r"^(_ZN9atomcheck6detail24)?atomcheck_mark_rare", frame) else ""
    )


def main() -> None:
    text = sys.stdin.read()
    read = atomics_in_ir if "DISubprogram" in text else atomics_in_ptx
    lines = set()
    for kernel, is_cas, frames in read(text):
        marks = "".join(map(mark_of, reversed(frames))) or " no mark"
        lines.add(f"{kernel}: {'cas' if is_cas else 'rmw'} in{marks}")
    print(*sorted(lines), sep="\n")


if __name__ == "__main__":
    main()
