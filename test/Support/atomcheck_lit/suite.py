"""Turns lit's parameters and what the machine has into features, substitutions and a PATH."""

from __future__ import annotations

import atexit
import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

from . import toolchain
from .faults import FaultTable
from .format import AtomicsTest, Policy, discovered
from .summary import print_summary
from .toolchain import Clang, SetupError

REFERENCE_CLANG = 22
PARAMETERS = ("clang", "rocm", "cuda", "deps", "output", "strict", "slow", "audit", "complete")
NEEDED_TOOLS = ("FileCheck", "not", "count", "split-file")
OPTIONAL_TOOLS = ("ld.lld", "llvm-objdump", "ptxas", "nvdisasm", "cuobjdump", "nvcc")
# Targets and Clang versions that a compiler older than the reference may lack.
RECENT = {"gfx950", "sm_100", "sm_120", *(f"clang-ge-{n}" for n in range(20, REFERENCE_CLANG + 1))}
PASSED_ON = ("HOME", "CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")
# %check_STAGE fails on any atomic that a test does not list, which rules the other lowering out.
ATOMICS = {
    "ir": ("= atomicrmw ", "= cmpxchg ", "@__atomic_"),
    "isa": ("_atomic_", "{{ ds_(add|r?sub|inc|dec|min|max|and|x?or|cmp|pk|.*xchg)}}"),
    "ptx": ("{{ (atom|red)[.]}}", "{{(^|[^0-9A-Za-z_])}}__atomic_"),
    "sass": ("ATOM", "{{REDG?[.]}}"),
}


class Suite:
    def __init__(self, config: Any, lit_config: Any) -> None:
        self.config = config
        self.params: dict[str, str] = lit_config.params
        self.quiet = not lit_config.diagnostic_level_enabled("note")
        self.features: set[str] = config.available_features
        self.deps = Path(self.params.get("deps", config.atomcheck_deps_dir)).absolute()

    def check_parameters(self) -> None:
        """A mistyped -Dclang would otherwise test the default compiler, and pass."""
        for name in self.params.keys() - {"site", *PARAMETERS}:
            raise SetupError(f"unknown parameter -D{name}; there are {', '.join(PARAMETERS)}")

    def flag(self, name: str) -> bool:
        value = self.params.get(name, "0")
        if value not in ("", "0", "1"):
            raise SetupError(f"-D{name} takes 0 or 1, not '{value}'")
        return value != "0"

    def substitute(self, name: str, *words: str | Path) -> None:
        text = shlex.join(map(str, words)).replace("\\", r"\\")
        self.config.substitutions.append((rf"%{name}\b", text))

    def report(self, name: str, what: str) -> None:
        if not self.quiet:
            print(f"{name:>14}: {what}", file=sys.stderr)

    def add_compiler(self, newest_clang: int) -> Clang:
        clang = Clang.identify(self.params.get("clang", self.config.default_clang))
        self.report("clang", f"{clang.path} {clang.version}")
        major = min(clang.major, newest_clang)
        self.features |= {f"clang-{major}", f"clang-{clang.version}"}
        self.features |= {f"clang-ge-{n}" for n in range(toolchain.OLDEST_CLANG, major + 1)}
        backends = {name: clang.targets(name) for name in toolchain.BACKENDS}
        if not any(backends.values()):
            raise SetupError(f"{clang.path} has neither the AMDGPU nor the NVPTX backend")
        for name, targets in backends.items():
            if targets:
                self.features |= {f"{name}-registered-target", *targets}
        self.config.too_new = RECENT if clang.major < REFERENCE_CLANG else set()
        builtins = ["-internal-isystem", f"{clang.resource_dir}/include", "-nostdsysteminc"]
        self.substitute("clang_cc1", clang.path, "-cc1", *builtins)
        self.substitute("clang", clang.path)
        return clang

    def add_rocm(self) -> None:
        rocm = toolchain.find_rocm(self.params.get("rocm"), self.deps)
        if not rocm:
            self.report("HIP headers", "not found")
            return
        self.report("HIP headers", f"{rocm} {toolchain.hip_version(rocm)}")
        self.features.add("hip-headers")
        self.config.environment["ROCM_PATH"] = str(rocm)
        compat = self.config.atomcheck_compat_dir / "hip.h"
        self.substitute("rocm_path", rocm)
        self.substitute("hip_headers", f"--rocm-path={rocm}", "-include", compat)

    def add_cuda(self) -> Path | None:
        cuda = toolchain.find_cuda(self.params.get("cuda"), self.deps)
        if not cuda:
            self.report("CUDA headers", "not found")
            return None
        self.report("CUDA headers", f"{cuda} {toolchain.cuda_version(cuda)}")
        self.features.add("cuda-headers")
        self.config.environment["CUDA_PATH"] = str(cuda)
        self.substitute("cuda_path", cuda)
        self.substitute(
            "cuda_headers",
            f"--cuda-path={cuda}",
            "-Wno-unknown-cuda-version",
            *("-isystem", cuda / "include" / "cccl"),
            *("-idirafter", self.config.atomcheck_compat_dir / "cuda"),
        )
        return cuda

    def add_tools(self, cuda: Path | None) -> None:
        support = Path(self.config.test_source_root) / "Support" / "bin"
        folders = [self.config.atomcheck_tools_dir, support, self.config.llvm_tools_dir]
        folders += [cuda / "bin"] if cuda else []
        folders += [self.config.environment["PATH"], self.deps / "bin"]
        path = self.config.environment["PATH"] = os.pathsep.join(map(str, folders))
        for name in NEEDED_TOOLS:
            if not shutil.which(name, path=path):
                raise SetupError(f"LLVM's {name} is not in {self.config.llvm_tools_dir} or on PATH")
        for name in ("FileCheck", *OPTIONAL_TOOLS):
            tool = shutil.which(name, path=path)
            self.report(name, f"{tool} {toolchain.version_of(tool)}" if tool else "not found")
            if tool:
                self.features.add(name)
        if ptxas := shutil.which("ptxas", path=path):
            targets = re.findall(r"'(sm_\w+)'", toolchain.ask(ptxas, "--help"))
            self.features |= {f"ptxas-{target}" for target in targets}
        self.substitute("nvcc", shutil.which("nvcc", path=path) or "nvcc")

    def add_gpus(self) -> None:
        runner = self.config.atomcheck_tools_dir / "atomcheck-runner"
        devices = toolchain.ask(runner, "--probe").splitlines() if runner.exists() else []
        self.report("GPU", "; ".join(devices) or "none")
        for vendor, arch, *_ in (line.split() for line in devices if " " in line):
            self.features |= {"gpu", f"gpu-{vendor}", f"gpu-{arch}"}
            self.substitute(f"gpu_{vendor}_arch", arch)

    def add_checks(self) -> None:
        self.substitute("expand", "-fno-discard-value-names", "-mllvm", "-stop-after=atomic-expand")
        for stage, patterns in ATOMICS.items():
            ruled_out = (f"--implicit-check-not={pattern}" for pattern in patterns)
            self.substitute(f"check_{stage}", "FileCheck", "--check-prefix=CHECK", *ruled_out)

    def add_project(self, root: Path) -> None:
        self.substitute("python", sys.executable)
        self.substitute("include", self.config.atomcheck_include_dir)
        self.substitute("inputs", root / "test" / "Inputs")
        self.substitute("root", root)
        self.substitute("deps", self.deps)
        self.substitute("build", self.config.atomcheck_tools_dir.parent)
        self.substitute("strict", *(["--strict"] if self.flag("strict") else []))
        if self.flag("slow"):
            self.features.add("slow")
        self.config.environment.update({n: os.environ[n] for n in PASSED_ON if n in os.environ})
        self.config.folder_requires = []
        self.config.deps_dir = self.deps
        output = self.params.get("output", self.config.test_exec_root)
        self.config.test_exec_root = os.path.abspath(output)
        os.makedirs(output, exist_ok=True)
        self.config.environment["XDG_CACHE_HOME"] = os.path.abspath(f"{output}/cache")


def configure(config: Any, lit_config: Any, root: Path) -> None:
    suite = Suite(config, lit_config)
    try:
        suite.check_parameters()
        faults = FaultTable(config.atomcheck_faults)
        clang = suite.add_compiler(faults.newest_clang)
        suite.add_rocm()
        suite.add_tools(suite.add_cuda())
        suite.add_gpus()
        suite.add_checks()
        suite.add_project(root)
        policy = Policy(
            faults.failures_of(clang),
            strict=suite.flag("strict"),
            audit=suite.flag("audit"),
            complete=suite.flag("complete"),
        )
    except (SetupError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    config.test_format = AtomicsTest(policy)
    atexit.register(print_summary, discovered, policy, f"Clang {clang.version}")
