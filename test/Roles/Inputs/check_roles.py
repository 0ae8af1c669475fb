"""Holds atomcheck's verdicts against generated kernels whose role is known by construction.

Fails on a wrong verdict or operation, on a kernel without a site, or if 1% are `unknown`.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from builds import Build, builds
from kernels import Kernel, generate, source
from shapes import VERDICTS

Site = dict[str, Any]
OUTCOMES = ("right", "unknown", "wrong verdict", "wrong op", "no site")
KERNELS_PER_SEED = 1_000_000


def distinct_kernels(numbers: Iterator[int], dialect: str, met: set[str]) -> Iterator[Kernel]:
    for number in numbers:
        kernel = generate(number, dialect)
        nameless = kernel.text.replace(kernel.name, "")
        if nameless not in met:
            met.add(nameless)
            yield kernel


def commands(args: argparse.Namespace, build: Build, path: Path) -> list[list[str]]:
    """What takes a source file to a report."""
    inspect = [args.atomcheck, "inspect", "--no-cache", "--timeout=120"]
    if not args.binary:
        return [[*inspect, str(path), *build.inspect_options()]]
    binary = path.with_suffix(".o")
    return [build.compile_command(path, binary), [*inspect, str(binary)]]


def inspect(args: argparse.Namespace, build: Build, path: Path) -> list[Site]:
    """The sites of a file; none, after a message, if it cannot be built or read."""
    steps = commands(args, build, path)
    steps[-1][2:2] = ["--format", "json"]
    for step in steps:
        done = subprocess.run(step, capture_output=True, text=True, check=False)
        if done.returncode:
            print(f"error: {shlex.join(step)}\n{done.stderr[-2000:]}")
            return []
    sites: list[Site] = json.loads(done.stdout)["sites"]
    return sites


def is_bystander(site: Site) -> bool:
    """The kernels also have atomic loads, fences and a native counter."""
    if site["op"] in ("load", "store", "fence"):
        return True
    return site["op"] == "add" and verdicts(site) == {"native"}


def owner(site: Site, path: Path, owners: dict[int, Kernel]) -> int | None:
    """The number of the site's kernel: by line, or by name where the code has no line."""
    for frame in site["frames"]:
        if Path(frame["file"]).name == path.name and frame["line"] in owners:
            return owners[frame["line"]].number
    named = re.search(r"kernel(\d+)", site["kernel"])
    return int(named[1]) if named else None


def verdicts(site: Site) -> set[str]:
    """A generic pointer may add a path for private memory, which needs no atomic."""
    if site["lowering"] == "mixed":
        return {path["lowering"] for path in site["paths"]} - {"non-atomic"} or {"non-atomic"}
    return {site["lowering"]}


def judge(kernel: Kernel, sites: list[Site]) -> str:
    if not sites:
        return "no site"
    found = set().union(*map(verdicts, sites))
    if found - {VERDICTS[kernel.shape.role], "unknown"}:
        return "wrong verdict"
    if "unknown" in found:
        return "unknown"
    if kernel.op and any(site["op"] not in (kernel.op, "cas") for site in sites):
        return "wrong op"
    return "right"


def print_miss(args: argparse.Namespace, build: Build, kernel: Kernel, sites: list[Site]) -> None:
    found = ", ".join(sorted({f"{site['op']} {site['lowering']}" for site in sites}))
    print(
        f"{judge(kernel, sites)}: {kernel.shape.role} {kernel.shape.name} "
        f"({kernel.op + ', ' if kernel.op else ''}{kernel.traits}) gave {found or 'nothing'}"
    )
    path = Path(kernel.name + build.suffix)
    generator = Path(__file__).with_name("kernels.py")
    print(f"  python3 {generator} {build.dialect} {kernel.number} > {path}")
    for step in commands(args, build, path):
        print(f"  {shlex.join(step)}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the generated files are written")
    parser.add_argument("--compilers", nargs="+", default=["clang++-22"], help="Clangs or nvcc")
    parser.add_argument("--files", type=int, default=10)
    parser.add_argument("--kernels", type=int, default=35, help="in each file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--binary", action="store_true", help="judge compiled code, not source")
    parser.add_argument("--atomcheck", default="atomcheck")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    args.folder.mkdir(parents=True, exist_ok=True)
    numbers = iter(range(args.seed * KERNELS_PER_SEED, sys.maxsize))
    plan = builds(args.compilers, args.seed, args.binary)
    met: set[str] = set()
    by_role: dict[str, Counter[str]] = {role: Counter() for role in VERDICTS}
    nameable = named = strays = 0
    for index in range(args.files):
        build = next(plan)
        supply = distinct_kernels(numbers, build.dialect, met)
        kernels = [next(supply) for _ in range(args.kernels)]
        path = args.folder / f"roles{index}{build.suffix}"
        text, owners = source(kernels, build.dialect)
        path.write_text(text)
        sites_of = defaultdict(list)
        for site in inspect(args, build, path):
            if not is_bystander(site):
                sites_of[owner(site, path, owners)].append(site)
        for site in sites_of[None]:
            print(f"no kernel: a site in {site['kernel']} of {path}, built as {build}")
            strays += 1
        for kernel in kernels:
            sites = sites_of[kernel.number]
            outcome = judge(kernel, sites)
            by_role[kernel.shape.role][outcome] += 1
            if outcome != "right":
                print_miss(args, build, kernel, sites)
            if kernel.op not in (None, "cas"):
                nameable += 1
                named += {site["op"] for site in sites} == {kernel.op}
        sys.stdout.flush()

    total = sum(by_role.values(), Counter[str]())
    for role, counts in [*by_role.items(), ("all", total)]:
        outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)
        print(f"{role}: {counts.total()} kernels: {outcomes}")
    print(f"named: {named} of {nameable} plain sums, minima and maxima")
    wrong = total.total() - total["right"] - total["unknown"] + strays
    return int(wrong > 0 or 100 * total["unknown"] >= total.total())


if __name__ == "__main__":
    sys.exit(main())
