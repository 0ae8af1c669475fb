"""Holds `atomcheck inspect` against each form in ptx_forms.py, as PTX and as a cubin.

From the PTX, an atomic must give exactly one site, decided and with the right operation. From the
cubin it must give at least one decided site. Anything else must give none.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from ptx_forms import TARGETS, Form
from ptx_module import forms_for, module

Site = dict[str, object]


def inspect(atomcheck: str, path: Path) -> dict[str, list[Site]]:
    """The sites of each kernel."""
    command = [atomcheck, "inspect", str(path), "--no-cache", "--format", "json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    sites = defaultdict(list)
    for site in report["sites"]:
        sites[site["kernel"]].append(site)
    return sites


def right_from_ptx(form: Form, sites: list[Site]) -> bool:
    if form.op is None:
        # A store with an ordering is an atomic store, which a report may list as such.
        ordered = re.search(r"\bst\.(async\.)?(relaxed|release)", form.text)
        return not sites or bool(ordered and [site["op"] for site in sites] == ["store"])
    return len(sites) == 1 and sites[0]["op"] == form.op and sites[0]["lowering"] != "unknown"


def right_from_cubin(form: Form, sites: list[Site]) -> bool:
    if form.op is None:
        return form.helper_atomics or not sites
    return any(site["lowering"] != "unknown" for site in sites)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the PTX and the cubins are written")
    parser.add_argument("--arch", action="append", choices=TARGETS, help="by default, all")
    parser.add_argument("--match", default="", help="only the forms that match this pattern")
    parser.add_argument("--atomcheck", default="atomcheck")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    failed = False
    for arch in args.arch or TARGETS:
        forms = {n: f for n, f in forms_for(arch).items() if re.search(args.match, f.text)}
        if not forms:
            parser.error(f"no form for {arch} matches '{args.match}'")
        ptx, cubin = args.folder / f"{arch}.ptx", args.folder / f"{arch}.cubin"
        ptx.write_text(module(arch, forms))
        subprocess.run(["ptxas", f"-arch={arch}", ptx, "-o", cubin], check=True)
        for path, is_right in ((ptx, right_from_ptx), (cubin, right_from_cubin)):
            sites = inspect(args.atomcheck, path)
            wrong = [name for name, form in forms.items() if not is_right(form, sites[name])]
            for name in wrong:
                found = ", ".join(f"{site['op']} {site['lowering']}" for site in sites[name])
                print(f"{path.name} {name}: {forms[name].text}: gave {found or 'no site'}")
            print(f"{path.name}: {len(forms)} forms, {len(wrong)} wrong", flush=True)
            failed |= bool(wrong)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
