#!/usr/bin/env python3
"""Times `atomcheck matrix` against one compiler process for each case, on the same cores.

The second way is timed on an evenly spaced sample of the cases that need no headers, which are the
quickest to compile. It ends with AMD's assembly or NVIDIA's SASS text, and is charged nothing for
reading either.
"""

import argparse
import json
import resource
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import ATOMCHECK, CORES, Cost, run, timed, tool


def one_process(arch: str, source: str) -> None:
    """The source's first line is a comment with the command that compiles it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "case.cu").write_text(source)
        command = source.splitlines()[0].removeprefix("//").replace("-Xclang -emit-obj", "")
        run(shlex.split(command), folder)
        if arch.startswith("sm_"):
            run([tool("ptxas"), f"-arch={arch}", "case.out", "-o", "case.cubin"], folder)
            run([tool("nvdisasm"), "-c", "case.cubin"], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="gfx90a")
    parser.add_argument("--sample", type=int, default=100)
    options, filters = parser.parse_known_args()

    command = [ATOMCHECK, "matrix", "--arch", options.arch, "--format", "json", "--show", "source"]
    text, batched = timed(lambda: run([*command, *filters]))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    sites = json.loads(text)["sites"]
    valid = [
        site
        for site in sites
        if site["lowering"] != "unsupported" and "#include" not in site["listings"]["source"]
    ]
    sample = [valid[n * len(valid) // options.sample] for n in range(options.sample)]
    with ThreadPoolExecutor(CORES) as pool:
        jobs = [(site["arch"], site["listings"]["source"]) for site in sample]
        _, single = timed(lambda: list(pool.map(lambda job: one_process(*job), jobs)))

    scale = len(sites) / len(sample)
    whole = Cost(single.wall * scale, single.cpu * scale)
    print(f"{options.arch}: {len(sites)} verdicts; the largest process took {peak} MB")
    print(f"  one process each  {len(sample) / single.wall:7.1f} a second  {whole} (scaled)")
    print(f"  matrix            {len(sites) / batched.wall:7.1f} a second  {batched}")
    print(f"  {whole.over(batched)}")


if __name__ == "__main__":
    main()
