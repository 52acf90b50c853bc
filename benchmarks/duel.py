"""The exact duel of `duel.toml`, against the same duel in icepool.

    python -m benchmarks.duel [RUNS]

Each timing has a process of its own, so all caches are cold. The two take turns, and the best of
their runs count, so that a busy moment weighs on neither.
"""

import multiprocessing
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

ROSTER = Path(__file__).with_name("duel.toml")
RUNS = 7
MONITORS = {10: ("1,3,6", 10), 16: ("2,6,10", 25)}  # the wound steps, and the least ratio
LEAST_RATIO_OF_PROCESSES = 5
MOST_MEGABYTES = 500


def peak_megabytes() -> float:
    """Of this process; not a number where the system does not say."""
    try:
        import resource
    except ImportError:
        return float("nan")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def in_a_fresh_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def by_scathe(boxes, steps):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
    from scathe.odds.duel import Duel
    from scathe.odds.positions import Explorer
    from scathe.odds.results import unwatched
    from scathe.odds.stages import Stages
    from scathe.services.lineups import Setup, duel_of
    from scathe.services.loading import load

    campaign = load(ROSTER, options={"monitor_boxes": boxes, "wound_steps": steps})
    system, contest = campaign.system, duel_of(campaign, ["Mira", "Ork"], Setup())
    start = time.perf_counter()
    explorer = Explorer(Stages(system, contest.forgetting(system)), unwatched)
    mira, ork, *_ = Duel(explorer, contest).played().endings().verdicts
    return time.perf_counter() - start, mira, ork, peak_megabytes()


def by_icepool(boxes, steps):
    from benchmarks.icepool_duel import win_chances

    start = time.perf_counter()
    chances = win_chances(boxes, [int(step) for step in steps.split(",")])
    return time.perf_counter() - start, chances["Mira"], chances["Ork"], peak_megabytes()


def seconds(command, bytecode):
    """With its bytecode kept in that folder, as an installed program has it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - start


def verdict(name, ours, theirs, least):
    holds = theirs >= least * ours
    print(
        f"{name:28}Scathe {1000 * ours:4.0f} ms, icepool {1000 * theirs:5.0f} ms: "
        f"{theirs / ours:4.1f} times; at least {least}: {'holds' if holds else 'MISSED'}"
    )
    return holds


def main(runs=RUNS):
    verdicts, peak = [], 0.0
    for boxes, (steps, least) in MONITORS.items():
        turns = [
            [in_a_fresh_process(solver, boxes, steps) for solver in (by_scathe, by_icepool)]
            for _ in range(runs)
        ]
        ours, theirs = map(min, zip(*turns, strict=True))
        if abs(ours[1] - theirs[1]) + abs(ours[2] - theirs[2]) > 1e-12:
            sys.exit(f"the chances differ: {ours[1:3]} and {theirs[1:3]}")
        verdicts.append(verdict(f"win chances, {boxes} boxes", ours[0], theirs[0], least))
        peak = max(ours[3], peak)

    program = shutil.which("scathe", path=sysconfig.get_path("scripts"))
    if program is None:
        sys.exit("scathe is not installed beside this Python")
    options = ["--set", "monitor_boxes=16", "--set", "wound_steps=2,6,10"]
    commands = (
        [program, "duel", str(ROSTER), "Mira", "Ork", *options],
        [sys.executable, "-m", "benchmarks.icepool_duel", "16", "2,6,10"],
    )
    with tempfile.TemporaryDirectory() as bytecode:
        turns = [[seconds(command, bytecode) for command in commands] for _ in range(1 + runs)][1:]
    ours, theirs = map(min, zip(*turns, strict=True))
    verdicts.append(verdict("whole processes, 16 boxes", ours, theirs, LEAST_RATIO_OF_PROCESSES))
    print(f"best of {runs}; Scathe's memory at most {peak:.0f} MB")
    return 0 if all(verdicts) and not peak > MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
