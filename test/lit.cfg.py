"""Lets llvm-lit take a test's path in the source tree as well as its path in the build tree."""

# mypy: disable-error-code="name-defined"

if "site" not in lit_config.params:
    lit_config.fatal("run the suite through build/bin/llvm-lit, which CMake writes")
lit_config.load_config(config, lit_config.params["site"])
