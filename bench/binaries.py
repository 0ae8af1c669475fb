#!/usr/bin/env python3
"""Times `atomcheck inspect` against the vendor's disassembler, and compares their atomics.

    bench/binaries.py libcusparse.so.12@sm_90 librocsparse.so.0@gfx90a:xnack-

Every instruction in the vendor's listing is read, and the opcodes that were not counted as atomics
are printed, so that a blind spot shows. Exits with 1 if the count of any atomic mnemonic differs.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

BUILD = Path(__file__).resolve().parent.parent / "build"
# The mnemonic of any instruction in a listing.
SASS_MNEMONIC = r"\*/ +(@\S+ +)?\K[A-Z][\w.]*"
AMD_MNEMONIC = r"^\t\K[a-z]\w*"
# Written from the vendors' manuals, and on purpose not from atomcheck's readers. An opcode that
# might be an atomic counts as one unless it is listed as a look-alike, so a new one is not missed.
SUSPECT = re.compile(r"ATOM|RED|^LDGMC$|atomic|^ds_")
LOOK_ALIKE = re.compile(
    r"C?REDUX"  # Reduces registers across a warp.
    r"|UTCATOMSWS"  # Allocates tensor memory, in a state register.
    r"|ds_(read|write|load|store)(2|2st64|_2addr)?_.*"
    r"|ds_(b?permute|swizzle|gws|param_load|direct_load|bvh_stack)(_.*)?|ds_nop"
)
Output = IO[bytes] | int | None


@dataclass
class Run:
    wall: float = 0
    cpu: float = 0
    peak_mb: float = 0
    counts: dict[str, int] = field(default_factory=dict)

    def execute(self, command: list[str | Path], stdout: Output, cwd: Path | None = None) -> None:
        """Adds the cost of the command and its children, and of nothing that reads its output."""
        start = time.monotonic()
        with subprocess.Popen(command, stdout=stdout, cwd=cwd) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command[0]} failed")
        self.wall += time.monotonic() - start
        self.cpu += usage.ru_utime + usage.ru_stime
        self.peak_mb = max(self.peak_mb, usage.ru_maxrss / 1024)

    def count(self, command: list[str | Path], pattern: str, folder: Path) -> None:
        with (folder / "found").open("w+") as found:
            with subprocess.Popen(
                ["grep", "-oP", pattern], stdin=subprocess.PIPE, stdout=found, env={"LC_ALL": "C"}
            ) as grep:
                self.execute(command, grep.stdin)
            found.seek(0)
            self.counts = dict(Counter(map(str.strip, found)))


def opcode(mnemonic: str) -> str:
    return mnemonic.partition(".")[0]


def is_atomic(mnemonic: str) -> bool:
    return bool(SUSPECT.search(opcode(mnemonic))) and not LOOK_ALIKE.fullmatch(opcode(mnemonic))


def print_uncounted(mnemonics: set[str]) -> None:
    opcodes = " ".join(sorted(set(map(opcode, mnemonics))))
    print(textwrap.fill(opcodes, 100, initial_indent="  not counted: ", subsequent_indent="    "))


def tool(name: str) -> str:
    path = os.pathsep.join(map(str, [os.environ["PATH"], BUILD / "bin", BUILD / "deps" / "bin"]))
    found = shutil.which(f"{name}-22", path=path) or shutil.which(name, path=path)
    return found or sys.exit(f"{name} was not found")


def evict(library: Path) -> None:
    with library.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def run_vendor(library: Path, arch: str, folder: Path) -> Run:
    run = Run()
    evict(library)
    if arch.startswith("sm_"):
        os.environ["NVDISASM_PATH"] = str(Path(tool("nvdisasm")).parent)
        run.count([tool("cuobjdump"), "-sass", "-arch", arch, library], SASS_MNEMONIC, folder)
        return run
    # It unpacks beside its input.
    (folder / "library").symlink_to(library)
    objdump = tool("llvm-objdump")
    run.execute([objdump, "--offloading", "library"], subprocess.DEVNULL, folder)
    run.count([objdump, "-d", *sorted(folder.glob(f"library.*-{arch}"))], AMD_MNEMONIC, folder)
    return run


def run_atomcheck(library: Path, arch: str, folder: Path) -> Run:
    run = Run()
    evict(library)
    report = folder / "report.json"
    flags = ["--arch", arch, "--runtime", "--format", "json", "-o", str(report)]
    run.execute([tool("atomcheck"), "inspect", library, *flags], None)
    sites = json.loads(report.read_text())["sites"]
    run.counts = dict(Counter(name for site in sites for name in site["instructions"]))
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="+", metavar="LIBRARY@ARCH")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the vendor's slow runs")
    args = parser.parse_args()
    status = 0
    for job in args.jobs:
        name, arch = job.rsplit("@", 1)
        library = Path(name).resolve()
        with tempfile.TemporaryDirectory() as scratch:
            kept = (args.keep or Path(scratch)) / f"{library.name}@{arch}.mnemonics.json"
            if not kept.exists():
                kept.write_text(json.dumps(asdict(run_vendor(library, arch, Path(scratch)))))
            theirs = Run(**json.loads(kept.read_text()))
            ours = run_atomcheck(library, arch, Path(scratch))
        atomics = {name: count for name, count in theirs.counts.items() if is_atomic(name)}
        print(
            f"{library.name} {arch}: atomics {sum(ours.counts.values())} and "
            f"{sum(atomics.values())}; CPU {ours.cpu:.2f} and {theirs.cpu:.1f} s "
            f"({theirs.cpu / ours.cpu:.1f}x); wall {ours.wall:.2f} and {theirs.wall:.1f} s "
            f"({theirs.wall / ours.wall:.1f}x); peak {ours.peak_mb:.0f} MB",
            flush=True,
        )
        print_uncounted(theirs.counts.keys() - atomics.keys())
        for mnemonic in sorted({*ours.counts, *atomics}):
            pair = ours.counts.get(mnemonic, 0), atomics.get(mnemonic, 0)
            if pair[0] != pair[1]:
                print(f"  {mnemonic}: {pair[0]} by atomcheck, {pair[1]} by the vendor")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
