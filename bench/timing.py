"""What the benchmarks of `inspect` and `matrix` share: finding the tools, and timing them."""

import os
import resource
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

BUILD = Path(__file__).resolve().parent.parent / "build"
ATOMCHECK = str(BUILD / "bin" / "atomcheck")
CORES = len(os.sched_getaffinity(0))

T = TypeVar("T")


@dataclass
class Cost:
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s wall {self.cpu:7.2f} s CPU"

    def over(self, other: "Cost") -> str:
        return f"{self.wall / other.wall:.1f}x wall, {self.cpu / other.cpu:.1f}x CPU"


def tool(name: str) -> str:
    folders = [os.environ["PATH"], str(BUILD / "deps" / "bin"), "/usr/lib/llvm-22/bin"]
    folders += [str(BUILD / "deps" / "cuda" / "bin"), "/usr/local/cuda/bin"]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if path is None:
        raise SystemExit(f"cannot find {name}")
    return path


def run(command: Sequence[str], folder: str | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)}\n{done.stderr}")
    return done.stdout


def timed(work: Callable[[], T]) -> tuple[T, Cost]:
    """CPU time is that of the programs that `work` runs."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    wall_before, cpu_before = time.perf_counter(), cpu()
    result = work()
    return result, Cost(time.perf_counter() - wall_before, cpu() - cpu_before)
