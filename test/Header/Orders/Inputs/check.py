"""Usage: check.py TARGET < LISTING

Fails if a kernel of kernels.h has a path on which its machine code gives a narrower scope or a
weaker order than its name asks for. It shares nothing with `atomcheck inspect`.
"""

import sys
from collections import defaultdict

import amd
import nvidia
from listing import read_kernels


def main() -> int:
    target = sys.argv[1]
    check = nvidia.check if target.startswith("sm_") else amd.check
    kernels = read_kernels(sys.stdin)
    faults = defaultdict(list)
    for kernel in kernels:
        for fault in set(check(kernel, target)):
            faults[fault].append(kernel.name)
    for fault, names in sorted(faults.items()):
        print(f"{fault}: {len(names)} kernels, such as {' '.join(names[:3])}")
    weak = {name for names in faults.values() for name in names}
    print(f"{target}: {len(kernels)} kernels, {len(weak)} weaker than asked")
    return 1 if faults or not kernels else 0


if __name__ == "__main__":
    sys.exit(main())
