#!/usr/bin/env python3
"""Measures `atomcheck run` and `atomcheck-runner`.

bench/run.py cpu              one helper against its compile; schedules a second
bench/run.py plan DIR         writes the plans, and copies the runner and this script beside them
python3 DIR/run.py gpu DIR    on the GPU host: cases a second; the cost of a loop
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
RUN = [str(BUILD / "bin/atomcheck"), "run"]
HELPERS = str(ROOT / "test/Runtime/Inputs/correct.h")
FLOAT_ADD = "vendor.add.f32.global.device.relaxed.unused.default"
HELPER = """#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif
TEMPLATE __device__ T add(T *p, T v) {
  unsigned *word = (unsigned *)p, seen = *word, expected;
  do {
    expected = seen;
    T sum = __builtin_bit_cast(T, expected) + v;
    seen = atomicCAS(word, expected, __builtin_bit_cast(unsigned, sum));
  } while (seen != expected);
  return __builtin_bit_cast(T, seen);
}
__global__ void kernel(float *p, float *v) { v[threadIdx.x] = add(p, v[threadIdx.x]); }
"""


def timed(command: list[str]) -> tuple[float, str]:
    """The CPU time of the command and its children, and its output."""
    before = os.times()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), output


def compare_with_compile(source: Path, clang: str) -> None:
    hip = ["-x", "hip", f"--rocm-path={BUILD}/deps/rocm"]
    hip += ["-include", str(ROOT / "share/atomcheck/compat/hip.h")]
    forms = [
        ("function", "typedef float T;", []),
        ("template, --type float", "template <class T>", ["--type", "float"]),
        ("template, types guessed", "template <class T>", []),
    ]
    for arch, language in [("gfx90a", hip), ("sm_90", ["-x", "cuda"])]:
        build = [clang, *language, f"--offload-arch={arch}", "--cuda-device-only", "-O3", "-w"]
        build += ["-c", str(source), "-o", f"{source}.o"]
        judge = [*RUN, str(source), "--compiler", clang, "--arch", arch, "--function", "add"]
        for name, head, extra in forms:
            source.write_text(HELPER.replace("TEMPLATE", head))
            pairs = [(timed(build)[0], timed([*judge, "--op=add", *extra])[0]) for _ in range(5)]
            built, judged = (statistics.median(times) for times in zip(*pairs, strict=True))
            print(f"{arch} {name}: {built:.2f} s, judged {judged:.2f} s, {judged / built:.2f}x")


def count_schedules(clang: str) -> None:
    for function in ["add_native", "add_by_cas", "add_under_lock", "add_aggregated"]:
        command = [*RUN, HELPERS, "--compiler", clang, "--arch=sm_90", "-j1", "--format=json"]
        seconds, output = timed([*command, "--function", function, "--op=add", "--random=20000"])
        count = json.loads(output)["verdicts"][0]["schedules"]
        print(f"{function}: {count} schedules, {count / seconds:,.0f} a second, compile included")


def write_plans(folder: Path, clang: str, newer: str) -> None:
    for name, compiler, cases in [
        ("catalogue-clang", clang, []),
        ("catalogue-nvcc", "nvcc", []),
        ("cost-clang", clang, ["--case", FLOAT_ADD]),
        ("cost-newer", newer, ["--case", FLOAT_ADD]),
        ("cost-nvcc", "nvcc", ["--case", FLOAT_ADD]),
    ]:
        plan = ["--device=cuda", "--compiler", compiler, "--plan", str(folder / name)]
        subprocess.run([*RUN, *plan, *cases], check=True)
    shutil.copy(BUILD / "bin/atomcheck-runner", folder)
    shutil.copy(__file__, folder)


def run_plans(folder: Path) -> None:
    def launch(plan: Path, *options: str) -> tuple[float, Any]:
        command = [str(folder / "atomcheck-runner"), str(plan), "--format=json", *options]
        start = time.monotonic()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return time.monotonic() - start, json.loads(output)

    for plan in sorted(folder.glob("catalogue-*")):
        seconds, report = sorted((launch(plan) for _ in range(3)), key=lambda run: run[0])[1]
        ran = len(report["verdicts"]) - report["counts"]["not run"]
        device = re.sub(r".* ran on (.*) in .*", r"\1", report["notes"][-1])
        print(f"{report['compiler']} on {device}: {report['counts']}")
        print(f"  {seconds:.2f} s, {ran / seconds:,.0f} cases a second")
    for plan in sorted(folder.glob("cost-*")):
        _, report = launch(plan, "--time", "--updates=1048576")
        print(report["compiler"])
        for row in report["verdicts"][0]["timings"]:
            print(
                f"  {row['updates']:8} updates, {row['addresses']:8} addresses: {row['ms']:.4f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["cpu", "plan", "gpu"])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--clang", default="clang++-22")
    parser.add_argument("--newer", default=str(BUILD / "deps/clang-23.1.3/bin/clang++"))
    options = parser.parse_args()
    if options.part == "cpu":
        with tempfile.TemporaryDirectory() as scratch:
            compare_with_compile(Path(scratch, "helper.cu"), options.clang)
        count_schedules(options.clang)
    elif not options.folder:
        sys.exit("name a folder for the plans")
    elif options.part == "plan":
        write_plans(options.folder, options.clang, options.newer)
    else:
        run_plans(options.folder.resolve())


if __name__ == "__main__":
    main()
