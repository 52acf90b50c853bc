"""Whether input past each stated limit is refused within 10 s and 2 GB.

    python -m benchmarks.limits

Each case is a whole `scathe` process with its address space capped, which needs Linux. It holds if
the exit status is 2 and the message has no traceback.
"""

import resource
import shlex
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from openpyxl import Workbook

MOST_SECONDS, MOST_BYTES = 10, 2 * 10**9
DEPTH = 200_000
HV = 'rules = "hv"\n'
SHEET = "xl/worksheets/sheet1.xml"


def hero(name: str, more: str = "") -> str:
    return f'[[fighter]]\nname = "{name}"\nKO = 15\nLeP = 34\n{more}\n'


def entities() -> str:
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE helden [<!ENTITY e0 "x">{nested}]><helden><held name="&e9;"/></helden>'


TEXTS = {
    "pool.toml": 'rules = "oblivion"\n[[fighter]]\nname = "A"\nKO = 51\n',
    "name.toml": HV + hero("x" * 201),
    "large.toml": HV + "#" * 20_000_001,
    "many.toml": HV + "".join(hero(f"A{n}") for n in range(10_001)),
    "copies.toml": HV + hero("A", "count = 6000") + hero("B", "count = 6000"),
    "many.csv": "name;KO;LeP\n" + "A;15;34\n" * 2_000_000,
    "deep.toml": HV + hero("A", "weapons = " + "[" * DEPTH + "]" * DEPTH),
    "deep.csv": "name;KO;LeP;weapons\nA;15;34;" + "[{a=" * 20_000,
    "deep.xml": "<helden>" + "<held>" * DEPTH + "</held>" * DEPTH + "</helden>",
    "entities.xml": entities(),
}
SET_UP = ["new saga.scathe --rules hv --example", "add saga.scathe --like Alrik --count 500"]
CASES = [
    "hit zones --weapon 101W6 --attack-roll 15",
    "hit zones --weapon 1W1001 --attack-roll 15",
    "hit hv --ko 15 --damage 10001",
    "start saga.scathe",
    "battle saga.scathe Rondriga Angrax --runs 10000001",
    "rest saga.scathe 11 years",
    *(f"show {name}" for name in TEXTS if name.endswith(".toml")),
    *(f"show {name} --rules hv" for name in TEXTS if not name.endswith(".toml")),
    *(f"show {name} --rules hv" for name in ("packed.zip.hgd", "packed.xlsx", "deep.xlsx")),
]


def write_files(folder: Path) -> None:
    for name, content in TEXTS.items():
        (folder / name).write_text(content, "utf-8")
    Workbook().save(folder / "empty.xlsx")
    with zipfile.ZipFile(folder / "empty.xlsx") as empty:
        book = {name: empty.read(name) for name in empty.namelist()}
    padding, deep = " " * 200_000_000, "<row>" * DEPTH + "</row>" * DEPTH
    archives = {
        "packed.zip.hgd": {"held.xml": f"<helden>{padding}</helden>"},
        "packed.xlsx": book | {SHEET: f"<worksheet>{padding}</worksheet>"},
        "deep.xlsx": book | {SHEET: f"<worksheet><sheetData>{deep}</sheetData></worksheet>"},
    }
    for name, members in archives.items():
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member in members.items():
                archive.writestr(*member)


def scathe(line: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-m", "scathe", *shlex.split(line), "--lang", "en"],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES)),
    )


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(folder)
        for line in SET_UP:
            scathe(line, folder).check_returncode()
        for line in CASES:
            start = time.perf_counter()
            done = scathe(line, folder)
            taken = time.perf_counter() - start
            holds = (
                done.returncode == 2 and "Traceback" not in done.stderr and taken <= MOST_SECONDS
            )
            missed += not holds
            print(f"{taken:4.1f} s  {'holds' if holds else 'MISSED'}  {line}")
            print(f"        {done.stderr.strip()[:160]}")
    print(f"{len(CASES) - missed} of {len(CASES)} refused within {MOST_SECONDS} s and 2 GB")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
