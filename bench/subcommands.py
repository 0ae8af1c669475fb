#!/usr/bin/env python3
"""Times each subcommand on a tiny input, on a usual one, and on ten times that.

Prints a Markdown table of wall time, and of the peak memory of the largest process. With
`--against`, it compares the time on the usual input with that of another build instead.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from inspect_speed import make_project
from timing import ATOMCHECK, run, tool

AMD_TARGETS = ["gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"]
TEN_TARGETS = ",".join([*AMD_TARGETS, "sm_80", "sm_90"])
ONE_CASE = ["--arch=gfx90a", "--case=scoped.add.f32.global.device.relaxed.used.default"]
INCLUDE = "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#endif\n"
HELPER = """__device__ unsigned add{n}(unsigned *p, unsigned v) {{
  unsigned seen = *p, expected;
  do {{
    expected = seen ^ {n};
    seen = atomicCAS(p, seen, seen + v);
  }} while (seen != (expected ^ {n}));
  return seen;
}}
"""

Command = list[str]
# What is timed, the three sizes, and the command for a size.
Row = tuple[str, tuple[int, int, int], Callable[[int], Command]]


def measure(program: Path | str, command: Command) -> tuple[float, int]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(
        [program, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"atomcheck {' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def cost(command: Command) -> str:
    return "{:.3g} s, {} MB".format(*measure(ATOMCHECK, command))


def compare(other: Path, command: Command, runs: int) -> str:
    """The best of some alternating runs. Each begins with the cache that the first one found."""
    caches = [Path(word) for word in command if word.startswith("cache")]
    is_cold = not all(cache.exists() for cache in caches)
    times: dict[Path | str, list[float]] = {other: [], ATOMCHECK: []}
    for program in [*times] * runs:
        for cache in caches:
            if is_cold:
                shutil.rmtree(cache, ignore_errors=True)
            else:
                measure(program, command)
        times[program].append(measure(program, command)[0])
    theirs, ours = (min(seconds) for seconds in times.values())
    return f"{theirs:.3g} s | {ours:.3g} s | {ours / theirs - 1:+.0%}"


def write(name: str, text: str) -> str:
    Path(name).write_text(INCLUDE + text)
    return name


def project(files: int) -> Command:
    folder = Path(f"project{files}").absolute()
    if not folder.exists():
        folder.mkdir()
        make_project(folder, "clang++-22", "gfx90a", files)
    return ["inspect", "-p", str(folder), "--cache", f"cache{files}"]


def kernels(count: int, per_kernel: int = 1, arch: str = "gfx90a") -> Command:
    body = "".join(
        f"  atomicAdd(p + at[threadIdx.x + {n}], N + 0.5f);\n" for n in range(per_kernel)
    )
    text = "".join(
        f"__global__ void k{n}(float *p, int *at) {{\n  const int N = {n};\n{body}}}\n"
        for n in range(count)
    )
    return ["inspect", write("kernels.cu", text), "--arch", arch, "--no-cache"]


def matrix(targets: int) -> Command:
    chosen = [f"--arch={TEN_TARGETS if targets > 1 else 'gfx90a'}"] if targets else ONE_CASE
    return ["matrix", *chosen, "--format=json", "-o", f"matrix{targets}.json"]


def saved_report(sites: int) -> str:
    """Made of copies of one target's cells, each under a name of its own."""
    path = Path(f"sites{sites}.json")
    if not path.exists():
        if not Path("matrix1.json").exists():
            run([ATOMCHECK, *matrix(1)])
        cells = json.loads(Path("matrix1.json").read_text())["sites"]
        with path.open("w") as report:
            report.write('{"schema": 1, "toolchain": {}, "findings": [], "sites": [\n')
            for n in range(sites):
                cell = cells[n % len(cells)] | {"arch": f"gfx90a:copy{n // len(cells)}"}
                report.write(("," if n else "") + json.dumps(cell) + "\n")
            report.write("]}\n")
    return str(path)


def helpers(count: int) -> Command:
    source = write("helpers.cu", "".join(HELPER.format(n=n) for n in range(count)))
    return ["run", source, *(f"--function=add{n}" for n in range(count)), "--op=add"]


def catalogue(targets: int) -> Command:
    if not targets:
        return ["run", *ONE_CASE]
    return ["run", f"--arch={TEN_TARGETS if targets > 1 else 'gfx90a'}"]


def libraries(library: Path, copies: int) -> Command:
    folder = Path(f"libraries{copies}")
    folder.mkdir()
    if not copies:
        run([tool("nvcc"), "-arch=sm_90", "-cubin", kernels(1)[1], "-o", f"{folder}/a.cubin"])
    for n in range(copies):
        shutil.copy(library, folder / f"{n}.so")
    return ["inspect", str(folder), "--arch=sm_90"]


def rows(library: Path | None) -> Iterator[Row]:
    sites = (1, 85_000, 850_000)
    yield "`inspect -p`, files", (1, 50, 500), project
    yield "the same again", (1, 50, 500), project
    for arch in ("gfx90a", "sm_90"):
        yield f"`inspect`, kernels in a file, {arch}", (1, 200, 2000), partial(kernels, arch=arch)
        yield (
            f"`inspect`, atomics in a kernel, {arch}",
            (1, 50, 500),
            partial(kernels, 1, arch=arch),
        )
    yield "`inspect --fixes`, kernels", (1, 200, 2000), lambda n: [*kernels(n), "--fixes"]
    if library:
        yield f"`inspect`, copies of {library.name}", (0, 1, 10), lambda n: libraries(library, n)
    yield "`matrix`, targets", (0, 1, 10), matrix
    yield "`diff`, sites", sites, lambda n: ["diff", saved_report(n), saved_report(n)]
    yield "`--format html`, sites", sites, lambda n: ["inspect", saved_report(n), "--format=html"]
    yield "`run`, helpers", (1, 10, 100), helpers
    yield "`run`, targets of the catalogue", (0, 1, 10), catalogue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, help="a large library with code for sm_90")
    parser.add_argument("--only", default="", help="only the rows whose names hold this")
    parser.add_argument("--against", type=Path, help="another build's atomcheck")
    parser.add_argument("--runs", type=int, default=3, help="of each build, with --against")
    options = parser.parse_args()
    other = options.against and options.against.absolute()
    columns = "other | this | change" if other else "tiny | usual | ten times"
    library = options.library and options.library.absolute()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        print(f"| what | usual size | {columns} |\n| --- | --- | --- | --- | --- |")
        for name, sizes, command in rows(library):
            if options.only not in name:
                continue
            if other:
                costs = compare(other, command(sizes[1]), options.runs)
            else:
                costs = " | ".join(cost(command(size)) for size in sizes)
            print(f"| {name} | {sizes[1]:,} | {costs} |", flush=True)


if __name__ == "__main__":
    main()
