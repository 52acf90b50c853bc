"""How long `scathe forecast` takes for 24 Oblivion patients, as a whole process.

    python -m benchmarks.forecast [OTHER]

OTHER is the `scathe` of another install, to compare with; it then also makes the campaign. No two
patients are alike: Constitution 3 to 6, with 3 to 8 boxes. They rest with no healer, with one who
is unhurt, and with one who is among the patients.
"""

import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from itertools import product
from pathlib import Path

from benchmarks.hv_start import seconds

RUNS = 3
PATIENTS = list(product(range(3, 7), range(3, 9)))  # Constitution and boxes
CARES = {
    "no healer": [],
    "an unhurt healer": ["--healer", "Healer"],
    "a hurt healer": ["--healer", "K4B4"],
}


def make_campaign(program: str, folder: Path) -> str:
    names = [f"K{constitution}B{boxes}" for constitution, boxes in PATIENTS]
    rows = ["name;side;constitution;attention;medicine", "Healer;foes;4;4;4"]
    rows += [f"{name};heroes;{ko};4;4" for name, (ko, _) in zip(names, PATIENTS, strict=True)]
    roster, path = folder / "ward.csv", str(folder / "ward.scathe")
    roster.write_text("\n".join(rows), "utf-8")
    commands = [["new", path, "--from", str(roster), "--rules", "oblivion"]]
    commands += [["damage", path, n, str(b)] for n, (_, b) in zip(names, PATIENTS, strict=True)]
    for command in commands:
        subprocess.run([program, *command], stdout=subprocess.DEVNULL, check=True)
    return path


def main(other: str | None = None) -> None:
    own = shutil.which("scathe", path=sysconfig.get_path("scripts"))
    if own is None:
        sys.exit("scathe is not installed beside this Python")
    with tempfile.TemporaryDirectory() as folder:
        made = make_campaign(other or own, Path(folder))
        copies = {p: shutil.copy(made, f"{made}{n}") for n, p in enumerate([own, other]) if p}
        for care, flags in CARES.items():
            commands = [[program, "forecast", path, *flags] for program, path in copies.items()]
            rounds = [[seconds(command) for command in commands] for _ in range(RUNS)]
            ours, *others = (statistics.median(times) for times in zip(*rounds, strict=True))
            beside = (f"; the other {t:.2f} s, {t / ours:.1f} times as long" for t in others)
            print(f"{care:17} {ours:.2f} s{''.join(beside)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
