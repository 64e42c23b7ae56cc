"""What every benchmark shares: timing, the data folder and one way to print a figure."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

SHARED = Path(__file__).parents[2] / "shared" / "data"


def seconds(action, repeats=5, clock=time.perf_counter):
    """The median time of `action()`."""
    times = []
    for _ in range(repeats):
        start = clock()
        action()
        times.append(clock() - start)
    return statistics.median(times)


def maptutor(*arguments):
    """Run a command as a user would, and return what it printed."""
    command = [sys.executable, "-m", "tutor_app", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def figure(name, value, unit=""):
    shown = f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"
    print(f"{name:<76} {shown:>10} {unit}", flush=True)


def main(*sections):
    """Run the sections that the command line names, or all of them."""
    for section in sections:
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            section()
