"""Battles and a simulated duel as whole processes on one core, beside a C program.

    python -m benchmarks.battle [OTHER/scathe]

With another install, each command runs on that one's examples, at the same time as that one's and
on the same core, so that a slow moment weighs on both. Times are the processor's; of a short run,
the best of three. The C program plays the fight of `duel.toml`, and must find the same chance.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from benchmarks.duel import ROSTER

RUNS = int(os.environ.get("SCATHE_BENCHMARK_RUNS", "1000000"))
SYSTEMS = ("oblivion", "zones", "parlefer", "hv")


def measured(programs, *arguments):
    """For each program, what it prints, its seconds, and its megabytes."""
    commands, found = [[str(word) for word in (p, *arguments)] for p in programs], []
    for process in [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]:
        with process:
            printed = process.stdout.read()
            _, status, used = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {process.args}")
        found.append((printed, used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3))
    return found


def four_of_each(folder):
    roster = folder / "four.toml"
    roster.write_text(ROSTER.read_text().replace("[[fighter]]", "[[fighter]]\ncount = 4"))
    return roster


def by_c(folder, runs):
    """The heroes' chance, and the seconds."""
    program = folder / "battle"
    subprocess.run(["cc", "-O2", ROSTER.with_name("battle.c"), "-o", program], check=True)
    [(printed, seconds, _)] = measured([program], runs)
    return float(printed), seconds


def report(name, programs, *arguments, repeats=3):
    """Gives the heroes' chance and the seconds of the first program."""
    flags = "--seed", 1, "--cores", 1, "--json"
    turns = [measured(programs, *arguments, *flags) for _ in range(repeats)]
    found = [min(own, key=lambda run: run[1]) for own in zip(*turns, strict=True)]
    printed, seconds, megabytes = found[0]
    beside = "".join(
        f"; the other {s:6.2f} s, {s / seconds:.2f} times that" for _, s, _ in found[1:]
    )
    print(f"{name:32}{seconds:6.2f} s, {megabytes:3.0f} MB{beside}", flush=True)
    return json.loads(printed)["wins"].get("heroes"), seconds


def main(*others):
    programs = [shutil.which("scathe", path=sysconfig.get_path("scripts")), *others]
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for system in SYSTEMS:
            example = folder / f"{system}.toml"
            measured(programs[-1:], "example", system, "-o", example)
            battle = "battle", example, "heroes", "foes"
            report(f"{system}: battle", programs, *battle)
            report(f"{system}: {RUNS:,} fights", programs, *battle, "--runs", RUNS, repeats=1)
        report("hv: duel", programs, "duel", example, "Rondriga", "Ork-Häuptling")
        many = "battle", four_of_each(folder), "--runs", RUNS
        ours, seconds = report(f"four of each, {RUNS:,} fights", programs, *many, repeats=1)
        theirs, c_seconds = by_c(folder, RUNS)
    print(f"{'the same in C':32}{c_seconds:6.2f} s, {c_seconds / seconds:.2f} times Scathe's")
    print(f"the heroes win {ours:.4f} and {theirs:.4f}")
    return 0 if abs(ours - theirs) < 3 / RUNS**0.5 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
