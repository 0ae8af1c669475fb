"""Chooses how each file of kernels is built: its compiler, target and flags."""

from __future__ import annotations

import itertools
import os
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

AMD = ["gfx906", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"]
NVIDIA = ["sm_75", "sm_80", "sm_90", "sm_120"]
FIRST_CLANG = {"sm_120": 20}
LEVELS = ["-O3", "-O0", "-O2", "-O1", "-Os"]


def linker_folder() -> Path:
    """Some Clangs come without lld, and the system's default one may be too old for AMD's code."""
    linker = shutil.which("ld.lld-22") or shutil.which("ld.lld")
    if not linker:
        raise SystemExit("error: ld.lld was not found")
    return Path(linker).resolve().parent


@dataclass(frozen=True)
class Build:
    compiler: str
    arch: str
    dialect: str
    flags: tuple[str, ...]

    @property
    def suffix(self) -> str:
        return ".hip" if self.arch in AMD else ".cu"

    def inspect_options(self) -> list[str]:
        return ["--compiler", self.compiler, "--arch", self.arch, "--", *self.flags]

    def compile_command(self, source: Path, binary: Path) -> list[str]:
        if self.dialect == "nvcc":
            options = ["-cubin", f"-arch={self.arch}", "-w"]
        else:
            options = ["-c", "--cuda-device-only", f"--offload-arch={self.arch}", "-w"]
            if self.arch in AMD:
                options += ["--no-gpu-bundle-output", f"-B{linker_folder()}"]
            elif "CUDA_PATH" in os.environ:
                options.append(f"--cuda-path={os.environ['CUDA_PATH']}")
        return [self.compiler, *options, *self.flags, str(source), "-o", str(binary)]


def deal(cards: list[str], rng: random.Random) -> Iterator[str]:
    """Endless, and gives each card once before it gives any again."""
    while True:
        yield from rng.sample(cards, len(cards))


def nvcc_builds(compiler: str, rng: random.Random, binary: bool) -> Iterator[Build]:
    modes = [(), ("-lineinfo",) if binary else ("-G",), ()]
    for arch, flags in zip(deal(NVIDIA, rng), itertools.cycle(modes)):
        yield Build(compiler, arch, "nvcc", flags)


def clang_builds(compiler: str, major: int, rng: random.Random, binary: bool) -> Iterator[Build]:
    targets = [arch for arch in AMD + NVIDIA if major >= FIRST_CLANG.get(arch, 0)]
    levels = deal([level for level in LEVELS if not (binary and level == "-O0")], rng)
    long_branches = itertools.cycle([False, True, False])
    for arch in deal(targets, rng):
        dialect, flags = "hip" if arch in AMD else "cuda", [next(levels)]
        # The vendors' headers are slow to compile, and only atomcheck knows where they are.
        if not binary and rng.random() < 0.2:
            dialect += "-headers"
        else:
            flags += ["-nogpuinc", "-nogpulib"]
        # With fewer bits, LLVM never finishes: a long branch does not fit in their range itself.
        if arch in AMD and next(long_branches):
            flags += ["-mllvm", f"-amdgpu-s-branch-bits={rng.choice([5, 6, 7])}"]
        if binary and rng.random() < 0.5:
            flags.append("-gline-tables-only")
        yield Build(compiler, arch, dialect, tuple(flags))


def builds(compilers: list[str], seed: int, binary: bool) -> Iterator[Build]:
    """Endless; the compilers take turns."""
    streams = []
    for position, compiler in enumerate(compilers):
        rng = random.Random(f"{seed} {position}")
        version = subprocess.check_output([compiler, "--version"], text=True)
        if clang := re.search(r"clang version (\d+)", version):
            streams.append(clang_builds(compiler, int(clang[1]), rng, binary))
        else:
            streams.append(nvcc_builds(compiler, rng, binary))
    return map(next, itertools.cycle(streams))
