"""Finds the compiler under test and the vendors' files, and asks each what it is."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

OLDEST_CLANG = 19
BACKENDS = {"amdgpu": "amdgcn-amd-amdhsa", "nvptx": "nvptx64-nvidia-cuda"}
PROBE_SECONDS = 60


class SetupError(Exception):
    """The suite cannot run as it was asked to."""


def ask(*command: str | Path) -> str:
    """Returns all that a command prints, or nothing if it fails."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=PROBE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(f"cannot run {command[0]}: {error}") from error
    return done.stdout if done.returncode == 0 else ""


def version_of(tool: str) -> str:
    found = re.search(r"(?:version |LLD |V)(\d+\.\d+\.\d+)", ask(tool, "--version"))
    return found[1] if found else "of unknown version"


@dataclass(frozen=True)
class Clang:
    path: str
    version: str
    resource_dir: str

    @classmethod
    def identify(cls, name: str) -> Clang:
        found = shutil.which(os.path.expanduser(name))
        if not found:
            raise SetupError(f"the compiler under test, '{name}', is not an executable file")
        # Links stay unresolved: Clang reads its mode and its configuration from its own name.
        path = os.path.abspath(found)
        version = re.search(r"clang version (\d+\.\d+\.\d+)", ask(path, "--version"))
        if not version:
            raise SetupError(f"'{path} --version' does not name a Clang version")
        clang = cls(path, version[1], ask(path, "-print-resource-dir").strip())
        if clang.major < OLDEST_CLANG:
            raise SetupError(
                f"{path} is Clang {clang.version}; "
                f"the oldest that the suite supports is {OLDEST_CLANG}"
            )
        return clang

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    def targets(self, backend: str) -> set[str]:
        """The GPUs of one backend that this compiler knows; none if it was built without it."""
        triple = f"--target={BACKENDS[backend]}"
        listing = ask(self.path, triple, "-nogpulib", "--print-supported-cpus")
        return set(re.findall(r"^\s+(gfx\w+|sm_\w+)$", listing, re.MULTILINE))


def find_root(chosen: str | None, usual: Iterable[str | Path | None], marker: str) -> Path | None:
    """The folder that holds `marker`: the chosen one, which must, or else the first usual one."""
    if chosen is not None:
        root = Path(chosen).expanduser().absolute()
        if not (root / marker).exists():
            raise SetupError(f"{root} has no {marker}")
        return root
    roots = (Path(folder).absolute() for folder in usual if folder)
    return next((root for root in roots if (root / marker).exists()), None)


def find_rocm(chosen: str | None, deps: Path) -> Path | None:
    usual = [os.environ.get("ROCM_PATH"), os.environ.get("HIP_PATH"), "/opt/rocm", deps / "rocm"]
    return find_root(chosen, usual, "include/hip/hip_runtime.h")


def find_cuda(chosen: str | None, deps: Path) -> Path | None:
    ptxas = shutil.which("ptxas")
    usual = [
        os.environ.get("CUDA_PATH"),
        os.environ.get("CUDA_HOME"),
        Path(ptxas).resolve().parent.parent if ptxas else None,
        "/usr/local/cuda",
        deps / "cuda",
    ]
    return find_root(chosen, usual, "include/cuda_runtime.h")


def hip_version(rocm: Path) -> str:
    header = rocm / "include/hip/hip_version.h"
    parts = re.findall(r"#define HIP_VERSION_(?:MAJOR|MINOR) (\d+)", header.read_text())
    return ".".join(parts)


def cuda_version(cuda: Path) -> str:
    header = cuda / "include/cuda_runtime_api.h"
    found = re.search(r"#define CUDART_VERSION\s+(\d+)(\d\d)\d$", header.read_text(), re.MULTILINE)
    return f"{found[1]}.{int(found[2])}" if found else "of unknown version"
