"""Runs the commands of each `console` block of the given pages, and checks the output shown.

A line of output must appear, in order; `...` stands for any text. A command must succeed unless
its last line of output is `[exit N]`.
"""

import re
import subprocess
import sys
from pathlib import Path

count = 0
for page in sys.argv[1:]:
    for block in re.findall(r"```console\n(.*?)```", Path(page).read_text(), re.DOTALL):
        for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, *shown = entry.splitlines()
            done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
            status = f"[exit {done.returncode}]"
            if not shown or not shown[-1].startswith("[exit "):
                shown.append("[exit 0]")
            actual = iter([*done.stdout.splitlines(), status])
            for line in shown:
                pattern = ".*".join(map(re.escape, line.split("...")))
                if line != "..." and not any(re.fullmatch(pattern, real) for real in actual):
                    sys.exit(
                        f"{page}: {command}\nlacks: {line}\n{done.stdout}{done.stderr}{status}"
                    )
            count += 1
print(count, "commands ran as shown")
