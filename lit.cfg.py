"""Configures lit for atomcheck. docs/suite.md lists the parameters, substitutions and features."""

# mypy: disable-error-code="name-defined"

import sys
from pathlib import Path

# lit runs this file with `config` and `lit_config` already defined.
root = Path(__file__).resolve().parent
sys.path.insert(0, str(root / "test" / "Support"))
sys.dont_write_bytecode = True  # An installed copy is left as it was installed.

from atomcheck_lit.suite import configure

if not hasattr(config, "atomcheck_tools_dir"):
    lit_config.fatal("run the suite through build/bin/llvm-lit, which CMake writes")

config.name = "atomcheck"
config.suffixes = [".hip", ".cu", ".test", ".ll", ".ptx"]
config.excludes = ["Inputs", "Support"]
config.test_source_root = str(root / "test")
config.recursiveExpansionLimit = 10

configure(config, lit_config, root)
