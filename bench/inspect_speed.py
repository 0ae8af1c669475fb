#!/usr/bin/env python3
"""Times `atomcheck inspect` against a device compile and the vendor's disassembler.

Both run on all cores, and must find the same machine atomics in each file. Without --project, a
project of 50 files is made up, of which 10 have atomics.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from timing import ATOMCHECK, BUILD, CORES, run, timed, tool

MACHINE_ATOMIC = re.compile(
    r"\s((?:global|flat|buffer)_atomic_\w+"
    r"|ds_(?:pk_)?(?:add|sub|rsub|inc|dec|min|max|and|or|xor|wrxchg|storexchg|cmpst|cmpstore)_\w+"
    r"|(?:ATOM[GS]?|REDG?)\.[\w.]+)\s"
)

KERNEL = """
template <class T> __global__ void blur{n}(T *out, const T *in, float *sum, int size) {{
  __shared__ T tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i < size ? in[i] : T();
  __syncthreads();
  T total = 0;
  for (int k = 0; k < {n} + 8; ++k)
    total += tile[(threadIdx.x + k) % 256] * sqrtf(k + i);
  out[i] = total;
  {atomic}
}}
template __global__ void blur{n}(float *, const float *, float *, int);
template __global__ void blur{n}(double *, const double *, float *, int);
"""

Entry = dict[str, Any]


def make_project(folder: Path, compiler: str, arch: str, files: int) -> None:
    compat = BUILD / "share" / "atomcheck" / "compat"
    if arch.startswith("gfx"):
        name, header = "hip", "hip/hip_runtime.h"
        flags = [f"--rocm-path={BUILD / 'deps' / 'rocm'}", "-include", str(compat / "hip.h")]
    else:
        name, header = "cu", "cuda_runtime.h"
        flags = ["-Wno-unknown-cuda-version"]
    entries = []
    for n in range(files):
        source = folder / f"file{n}.{name}"
        atomic = "atomicAdd(sum + i % 16, float(total));" if n % 5 == 0 else ""
        source.write_text(f"#include <{header}>\n" + KERNEL.format(n=n, atomic=atomic))
        command = [compiler, "-O3", f"--offload-arch={arch}", *flags, "-c", str(source)]
        entries.append({"directory": str(folder), "file": str(source), "arguments": command})
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def by_hand(entry: Entry) -> Counter[tuple[str, str]]:
    """The entry must be a list of arguments that names one target."""
    command = entry["arguments"]
    is_amd = any("gfx" in word for word in command)
    with tempfile.NamedTemporaryFile() as code:
        if Path(command[0]).name == "nvcc":
            command = ["-cubin" if word == "-c" else word for word in command]
        else:
            command = [*command, "--cuda-device-only", "--no-gpu-bundle-output"]
        run([*command, "-o", code.name], entry["directory"])
        disassembler = [tool("llvm-objdump"), "-d"] if is_amd else [tool("nvdisasm"), "-c"]
        listing = run([*disassembler, code.name])
    return Counter((entry["file"], mnemonic) for mnemonic in MACHINE_ATOMIC.findall(listing))


def compare(project: Path, cache: str) -> bool:
    entries = json.loads((project / "compile_commands.json").read_text())
    with ThreadPoolExecutor(CORES) as pool:
        counts, manual = timed(lambda: list(pool.map(by_hand, entries)))
    expected: Counter[tuple[str, str]] = sum(counts, Counter())
    command = [ATOMCHECK, "inspect", "-p", str(project), "--runtime", "--format", "json"]
    text, cold = timed(lambda: run([*command, "--cache", cache], "/"))
    again, warm = timed(lambda: run([*command, "--cache", cache], "/"))

    sites = json.loads(text)["sites"]
    found = Counter(
        (str(Path("/", site["input"])), mnemonic)
        for site in sites
        for mnemonic in site["instructions"]
        if MACHINE_ATOMIC.match(f" {mnemonic} ")
    )
    print(f"{len(entries)} files: {expected.total()} atomics by hand, {found.total()} found")
    print(f"  sites       {dict(Counter(site['lowering'] for site in sites))}")
    print(f"  by hand     {manual}")
    print(f"  cold        {cold}  {manual.over(cold)}")
    print(f"  second run  {warm}  {manual.over(warm)}")
    for key in sorted((expected - found) + (found - expected)):
        print(f"  differs: {' '.join(key)}: {expected[key]} by hand, {found[key]} found")
    return found == expected and text == again


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("--compiler", default="clang++-22")
    parser.add_argument("--arch", default="gfx90a")
    parser.add_argument("--files", type=int, default=50)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.project is None:
            make_project(Path(scratch), options.compiler, options.arch, options.files)
        if not compare(options.project or Path(scratch), f"{scratch}/cache"):
            raise SystemExit("the answers differ")


if __name__ == "__main__":
    main()
