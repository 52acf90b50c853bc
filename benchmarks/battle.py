"""Battles of 4 against 4 on one core.

    python -m benchmarks.battle [RUNS [SYSTEM]...]

Each system fights its bundled example, in a process of its own, with cold tables. The times are
the processor's.
"""

import sys
import time

from benchmarks.duel import MOST_MEGABYTES, ROSTER, in_a_fresh_process, peak_megabytes
from scathe.rules.registry import load_system, system_ids
from scathe.services.loading import assemble, load, read_rosters
from scathe.services.odds import Simulation, battle

RUNS = 1_000_000
COPIES = "duel.toml, 4 each"


def lineup(name):
    """A campaign, and four fighters of each of its two sides."""
    if name == COPIES:
        campaign = assemble(read_rosters([ROSTER] * 4))
    else:
        campaign = load(load_system(name).example)
    sides = {}
    for member in campaign.present():
        sides.setdefault(member.identity.side, []).append(member.name)
    return campaign, [names[:4] for names in sides.values()]


def rates(name, runs):
    campaign, sides = lineup(name)
    start = time.process_time()
    battle(campaign, list(map(",".join, sides)), simulation=Simulation(runs=runs, seed=1, cores=1))
    batched = runs / (time.process_time() - start)
    peak = peak_megabytes()

    return batched, peak


def main(runs=RUNS, *names):
    verdicts = []
    full = [name for name in system_ids() if list(map(len, lineup(name)[1])) == [4, 4]]
    for name in names or [COPIES, *full]:
        batched, peak = in_a_fresh_process(rates, name, int(runs))
        verdicts.append(not peak > MOST_MEGABYTES)
        print(f"{name:18}{batched:8,.0f} fights/s, {peak:3.0f} MB", flush=True)
    print(f"{int(runs):,} runs each")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
