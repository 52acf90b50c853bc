"""How long the `hv` program takes, as a multiple of an interpreter that does nothing.

    python -m benchmarks.hv_start [RUNS]

Runs the installed command and `python -c pass` by turns, so that a busy moment weighs on both.
"""

import shutil
import subprocess
import sys
import sysconfig
import time
from statistics import median

RUNS = 200
MOST_RATIO = 3.15  # that of the original program


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main(runs: int = RUNS) -> int:
    program = shutil.which("hv", path=sysconfig.get_path("scripts"))
    if program is None:
        sys.exit("hv is not installed beside this Python")
    commands = {
        "python -c pass": [sys.executable, "-c", "pass"],
        "hv 15 34": [program, "15", "34"],
        "hv --vbogen 15 34": [program, "--vbogen", "15", "34"],
    }
    rounds = [[seconds(command) for command in commands.values()] for _ in range(runs)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, taken in zip(commands, medians, strict=True):
        print(f"{name:20}{1000 * taken:6.1f} ms{taken / medians[0]:7.2f} times")
    holds = max(medians) <= MOST_RATIO * medians[0]
    print(f"medians of {runs}; at most {MOST_RATIO} times: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
