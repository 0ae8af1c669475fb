#!/usr/bin/env python3
"""Holds `atomcheck inspect` against llc on LLVM's own AMDGPU and NVPTX tests, as they are written.

    scripts/compare_with_llc.py llvm/test/CodeGen/AMDGPU --match 'atomic|cmpxchg' --quick

For each RUN line that calls llc, each function must be of the same kind on both sides (no atomic,
native atomics alone, a CAS, or a CAS in a loop) and have the same number of atomic instructions.
Exits with 1 if one differs, if atomcheck refuses what llc takes, or if nothing was compared.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assembly_atomics import Atomics, is_atomic, read_amd, read_sass

# Options of llc that change no instruction.
COSMETIC = re.compile(r"-(verify-machineinstrs|asm-verbose=.|show-mc-encoding|global-isel=0)")
# Those that Clang hands to the back end.
BACK_END = re.compile(r"-amdgpu-(atomic-optimizer-strategy|enable-vopd)=\w+")
FEATURE = re.compile(r"[+-](real-true16|flat-for-global|cumode|tgsplit|wavefrontsize(32|64))")


class SkipError(Exception):
    """A RUN line cannot be compared; the message is the reason under which it is counted."""


@dataclass(frozen=True)
class Run:
    cpu: str
    llc_options: tuple[str, ...]
    clang_flags: tuple[str, ...]


def llc_commands(test: Path) -> Iterator[str]:
    text = re.sub(r"\\\n.*?RUN:", "", test.read_text(errors="replace"))
    for line in re.findall(r"RUN:(.*\bllc\b.*)", text):
        # What %if guards repeats the line before it, to hand its output to ptxas.
        if not line.strip().startswith("%if"):
            yield line.partition("|")[0].strip()


def clang_flags(option: str) -> list[str]:
    """How Clang is told what one option tells llc."""
    if COSMETIC.fullmatch(option) or re.fullmatch(r"-m(triple|arch)=(amdgcn|nvptx64)\S*", option):
        return []
    if option == "-O0":
        return [option]
    if BACK_END.fullmatch(option) or option.startswith("-global-isel"):
        return ["-mllvm", option]
    if not option.startswith("-mattr="):
        raise SkipError(option.partition("=")[0] if option.startswith("-") else "another input")
    flags = []
    for feature in filter(None, option.removeprefix("-mattr=").split(",")):
        if FEATURE.fullmatch(feature):
            flags += ["-Xclang", "-target-feature", "-Xclang", feature]
        elif not feature.startswith("+ptx"):
            raise SkipError("-mattr")
    return flags


def parse_run(command: str) -> Run:
    program, *words = re.sub(r"-o (-|/dev/null)|2>&1|<|%s", " ", command).split()
    if program != "llc":
        raise SkipError("llc is meant to fail, or is not the first command")
    options = [re.sub("^--", "-", word) for word in words]
    cpus = [option.removeprefix("-mcpu=") for option in options if option.startswith("-mcpu=")]
    options = [option for option in options if not option.startswith("-mcpu=")]
    flags = [flag for option in options for flag in clang_flags(option)]
    if not cpus:
        raise SkipError("no -mcpu")
    return Run(cpus[-1], tuple(options), tuple(flags))


def execute(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def verdicts(site: dict[str, Any]) -> set[str]:
    return {part["lowering"] for part in site.get("paths", [site])}


def read_report(report: str) -> dict[str, Atomics]:
    sites_of = defaultdict(list)
    for site in json.loads(report)["sites"]:
        sites_of[site["kernel"]].append(site)
    functions = {}
    for name, sites in sites_of.items():
        count = sum(is_atomic(mnemonic) for site in sites for mnemonic in site["instructions"])
        found = set().union(*map(verdicts, sites))
        kinds = [kind for kind in ("unknown", "cas-loop", "cas") if kind in found]
        functions[name] = Atomics(kinds[0] if kinds else "native" if count else "none", count)
    return functions


class Comparison:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args = args
        self.scratch = scratch
        self.totals: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.ptxas_targets = set(re.findall(r"'(sm_\w+)'", execute("ptxas", "--help").stdout))
        self.known: dict[str, bool] = {}

    def knows(self, cpu: str) -> bool:
        if cpu not in self.known:
            empty = self.scratch / "empty.ll"
            empty.touch()
            answer = execute(self.args.atomcheck, "inspect", empty, "--no-cache", "--arch", cpu)
            self.known[cpu] = "unknown target" not in answer.stderr
        return self.known[cpu]

    def choose_target(self, run: Run) -> Run:
        if run.cpu.startswith("sm_") and run.cpu not in self.ptxas_targets:
            if not self.args.old_sm_as:
                raise SkipError("ptxas lacks the target")
            options = [option for option in run.llc_options if not option.startswith("-mattr")]
            run = replace(run, cpu=self.args.old_sm_as, llc_options=(*options, "-mattr=+ptx88"))
        if not self.knows(run.cpu):
            raise SkipError("atomcheck lacks the target")
        return run

    def by_llc(self, test: Path, run: Run) -> dict[str, Atomics]:
        assembly, cubin = self.scratch / "test.s", self.scratch / "test.cubin"
        options = [f"-mcpu={run.cpu}", *run.llc_options]
        if execute(self.args.llc, *options, test, "-o", assembly).returncode:
            raise SkipError("llc rejects it")
        if not run.cpu.startswith("sm_"):
            return read_amd(assembly.read_text())
        if execute("ptxas", "-c", f"-arch={run.cpu}", assembly, "-o", cubin).returncode:
            raise SkipError("ptxas rejects it")
        return read_sass(subprocess.check_output(["nvdisasm", "-c", cubin], text=True))

    def compare(self, test: Path, run: Run) -> None:
        expected = self.by_llc(test, run)
        command = [self.args.atomcheck, "inspect", str(test), "--arch", run.cpu, "--no-cache"]
        command += ["--format", "json", "--", *run.clang_flags, *shlex.split(self.args.flags)]
        answer = execute(*command)
        self.totals["runs"] += 1
        if answer.returncode:
            self.totals["runs refused"] += 1
            message = answer.stderr.strip().partition("\n")[0][:300]
            print(f"{shlex.join(command)}\n  refused: {message}", flush=True)
            return
        found, nothing = read_report(answer.stdout), Atomics("none", 0)
        differences = []
        for name in expected | found:
            theirs, ours = expected.get(name, nothing), found.get(name, nothing)
            self.totals["functions"] += 1
            self.totals[f"functions that are {theirs.kind} by llc"] += 1
            if theirs != ours:
                aspect = "kind" if theirs.kind != ours.kind else "count"
                self.totals[f"functions of another {aspect}"] += 1
                differences.append(f"  {name}: {theirs} by llc, {ours} by atomcheck")
        if differences:
            print(f"{shlex.join(command)}  # {len(differences)} differ")
            print(*differences[: self.args.show], sep="\n", flush=True)

    def compare_test(self, test: Path) -> None:
        done = set()
        # atomcheck compiles for HSA, so of lines that differ in triple alone, that one is taken.
        for command in sorted(llc_commands(test), key=lambda line: "amdhsa" not in line):
            try:
                run = self.choose_target(parse_run(command))
                if (run.cpu, run.clang_flags) in done:
                    raise SkipError("the same for atomcheck as another line")
                self.compare(test, run)
            except SkipError as reason:
                self.skipped[str(reason)] += 1
                continue
            done.add((run.cpu, run.clang_flags))
            if self.args.quick:
                return


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs="+", help="searched for .ll files")
    parser.add_argument("--match", default="", help="only tests whose name matches this pattern")
    parser.add_argument("--quick", action="store_true", help="one RUN line for each test")
    parser.add_argument("--old-sm-as", metavar="ARCH", help="stands in for what ptxas lacks")
    parser.add_argument("--flags", default="", help="more for the compiler: --flags='-O1'")
    parser.add_argument("--show", type=int, default=5, help="differences shown for each run")
    parser.add_argument("--atomcheck", default="atomcheck")
    parser.add_argument("--llc", default="llc-22")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(args, Path(scratch))
        for test in sorted(test for folder in args.folders for test in folder.rglob("*.ll")):
            if re.search(args.match, test.name):
                comparison.compare_test(test)
    for reason, count in comparison.skipped.most_common():
        print(f"{count:7} RUN lines skipped: {reason}")
    totals = comparison.totals
    failures = ("runs refused", "functions of another kind", "functions of another count")
    for name in [*sorted(totals.keys() - set(failures)), *failures]:
        print(f"{totals[name]:7} {name}")
    return int(not totals["functions"] or any(totals[name] for name in failures))


if __name__ == "__main__":
    sys.exit(main())
