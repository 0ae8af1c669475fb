"""Runs the commands of the pages' `console` blocks, and checks the output shown.

    run_console.py KIND PAGE...

KIND is the rest of a block's opening line, such as `slow`, or nothing. A line of output must
appear, in order; `...` stands for any text. A command must succeed unless its last line of output
is `[exit N]`. An indented block is an error, since a command in one would never be run.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*) ?(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def check(entry: str) -> str | None:
    """Returns what is wrong, if anything is."""
    command, *shown = entry.splitlines()
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    status = f"[exit {done.returncode}]"
    if not shown or not shown[-1].startswith("[exit "):
        shown.append("[exit 0]")
    actual = iter([*done.stdout.splitlines(), status])
    for line in shown:
        pattern = ".*".join(map(re.escape, line.split("...")))
        if line != "..." and not any(re.fullmatch(pattern, real) for real in actual):
            return f"{command}\nlacks: {line}\n{done.stdout}{done.stderr}{status}"
    return None


count = 0
for page in sys.argv[2:]:
    text = Path(page).read_text()
    if indented := re.search(r"\n\n    (\S.*)", BLOCK.sub("", text)):
        sys.exit(f"{page}: put this in a fenced block: {indented[1]}")
    for language, kind, block in BLOCK.findall(text):
        if language == "console" and kind == sys.argv[1]:
            for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                if problem := check(entry):
                    sys.exit(f"{page}: {problem}")
                count += 1
print(count, "commands ran as shown")
