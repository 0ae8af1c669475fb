"""Writes a PTX module with one kernel for each form in ptx_forms.py that a target has.

ptx_module.py sm_90a > forms.ptx
"""

from __future__ import annotations

import argparse
import re

from ptx_forms import FORMS, TARGETS, Form

REGISTER_BITS = {"h": 16, "r": 32, "d": 64, "q": 128}


def kernel(name: str, form: Form) -> str:
    """Loads the values that the form names and stores them again, so that nothing folds away."""
    loads, stores = [], []
    for slot, (bank, number) in enumerate(sorted(set(re.findall(r"%([hrdq])(\d)", form.text)))):
        register, width = f"%{bank}{number}", REGISTER_BITS[bank]
        loads.append(f"  ld.global.b{width} {register}, [%values+{16 * slot}];")
        stores.append(f"  st.global.b{width} [%values+{256 + 16 * slot}], {register};")
    lines = [
        f".visible .entry {name}(.param .u64 p, .param .u64 values, .param .u32 s) {{",
        *(f"  .reg .b{width} %{bank}<8>;" for bank, width in REGISTER_BITS.items()),
        "  .reg .b64 %p, %values; .reg .b32 %s, %bar; .reg .pred %flag;",
        "  ld.param.u64 %p, [p]; ld.param.u64 %values, [values]; ld.param.u32 %s, [s];",
        "  add.u32 %bar, %s, 1024; setp.ne.u32 %flag, %s, 0;",
        *loads,
        *(f"  {statement};" for statement in form.text.split("; ")),
        *stores,
        "  ret;\n}\n",
    ]
    return "\n".join(lines)


def module(arch: str, forms: dict[str, Form]) -> str:
    heading = f".version 8.8\n.target {arch}\n.address_size 64\n"
    return heading + "".join(kernel(name, form) for name, form in forms.items())


def forms_for(arch: str) -> dict[str, Form]:
    """By the name of the kernel."""
    return {f"form{number}": form for number, form in enumerate(FORMS) if arch in form.targets}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arch", choices=TARGETS)
    target = parser.parse_args().arch
    print(module(target, forms_for(target)), end="")
