"""How soon `scathe status` answers, as a whole process.

    python -m benchmarks.status

Each system's example is in a fight, with every hero hurt. The language is German, which adds the
reading of catalogues.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import scathe
from benchmarks.hv_start import seconds
from scathe.rules.registry import load_system, system_ids

RUNS = 15
MOST_SECONDS = 0.5


def main() -> None:
    for rules in system_ids():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "saga.scathe")
            saga = scathe.Campaign.create(path, load_system(rules).example)
            saga.start_fight(seed=1)
            saga.damage("heroes", 7, seed=1)
            status = [sys.executable, "-m", "scathe", "status", str(path), "--lang", "de"]
            median = statistics.median(seconds(status) for _ in range(RUNS))
        print(f"{rules:9} {median:.2f} s, {median / MOST_SECONDS:.2f} of the limit")


if __name__ == "__main__":
    main()
