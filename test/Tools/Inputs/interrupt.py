"""Runs a command, interrupts it once its compiler hangs, and prints what is left behind."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def is_running(pid: int) -> bool:
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)


# A shell starts its background jobs with this ignored, and the command would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(sys.argv[2:]) as process:
    if sys.argv[1] != "none":
        wait_for(lambda: any(Path(os.environ["TMPDIR"]).glob("*/litter")))
        process.send_signal(signal.Signals[sys.argv[1]])
child = int(Path("child").read_text())
wait_for(lambda: not is_running(child))
print("status", process.returncode, "child", is_running(child))
print("files", os.listdir(os.environ["TMPDIR"]))
