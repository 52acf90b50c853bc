"""Battles and a simulated duel as whole processes on one core, beside a C program.

    python -m benchmarks.battle [OTHER/scathe]

With another install, each command runs by turns with that one's, on that one's examples. Times
are the processor's, the best of three. The C program plays the fight of `duel.toml`, and must find
the same chance.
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
TURNS = 3
SYSTEMS = ("oblivion", "zones", "parlefer", "hv")


def measured(*command):
    """What it prints, its seconds, and its megabytes."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return printed, used.ru_utime + used.ru_stime, used.ru_maxrss / 1e3


def four_of_each(folder):
    roster = folder / "four.toml"
    roster.write_text(ROSTER.read_text().replace("[[fighter]]", "[[fighter]]\ncount = 4"))
    return roster


def by_c(folder, runs):
    """The heroes' chance, and the seconds."""
    program = folder / "battle"
    subprocess.run(["cc", "-O2", ROSTER.with_name("battle.c"), "-o", program], check=True)
    printed, seconds, _ = measured(program, runs)
    return float(printed), seconds


def report(name, programs, *arguments):
    """Gives the heroes' chance and the seconds of the first program."""
    flags = "--seed", 1, "--cores", 1, "--json"
    turns = [[measured(p, *arguments, *flags) for p in programs] for _ in range(TURNS)]
    found = [min(own, key=lambda run: run[1]) for own in zip(*turns, strict=True)]
    printed, seconds, megabytes = found[0]
    beside = "".join(
        f"; the other {s:5.2f} s, {s / seconds:.2f} times that" for _, s, _ in found[1:]
    )
    print(f"{name:32}{seconds:5.2f} s, {megabytes:3.0f} MB{beside}", flush=True)
    return json.loads(printed)["wins"].get("heroes"), seconds


def main(*others):
    programs = [shutil.which("scathe", path=sysconfig.get_path("scripts")), *others]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for system in SYSTEMS:
            example = folder / f"{system}.toml"
            measured(programs[-1], "example", system, "-o", example)
            report(f"{system}: battle", programs, "battle", example, "heroes", "foes")
        report("hv: duel", programs, "duel", example, "Rondriga", "Ork-Häuptling")
        many = "battle", four_of_each(folder), "--runs", RUNS
        ours, seconds = report(f"four of each, {RUNS:,} fights", programs, *many)
        theirs, c_seconds = by_c(folder, RUNS)
    print(f"{'the same in C':32}{c_seconds:5.2f} s, {c_seconds / seconds:.2f} times Scathe's")
    print(f"the heroes win {ours:.4f} and {theirs:.4f}")
    return 0 if abs(ours - theirs) < 3 / RUNS**0.5 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
