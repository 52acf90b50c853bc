"""Whether a campaign slows down as its log grows, and how its file grows.

    python -m benchmarks.history [RULES] [ENTRIES]

Plays a system's example, fight after fight, through the real store. Then it times the long
campaign and its own first 100 entries by turns, so that a busy moment weighs on both alike.
"""

import shutil
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from unittest.mock import patch

from scathe.files import backups, database
from scathe.play.acting import Act, Ruling
from scathe.play.campaign import Campaign
from scathe.play.fights import EndFight, NextTurn, StartFight
from scathe.play.log import Command, Entry, Topic
from scathe.rules.registry import load_system
from scathe.services.loading import load
from scathe.services.table import DiceInput, Table, play
from scathe.text import Text

SHORT, LONG = 100, 100_000
REPEATS = 200
MOST_SLOWDOWN, MOST_SWELLING = 1.5, 1.2


def hundred_entries(fresh: Campaign, seed: int) -> Iterator[tuple[Campaign, Entry]]:
    """Five fights of twenty entries. All are made whole after each."""
    first, *_, last = (member.id for member in fresh.present())
    campaign = fresh

    def commands() -> Iterator[Command]:
        yield StartFight()
        for _ in range(8):
            actor = (campaign.fight and campaign.fight.acting) or first
            yield Act(actor, "attack", first if actor == last else last)
            yield NextTurn()
        yield Ruling("damage", [first], {"amount": 1})
        yield EndFight()

    for fight in range(5):
        for step, command in enumerate(commands()):
            dice_input = DiceInput(seed=seed + 20 * fight + step, overrule=True)
            campaign, entry = play(campaign, command, dice_input)
            yield campaign, entry
        campaign = fresh
        yield campaign, Entry(Topic.RULING, Text("Heal"))


def grow(table: Table, fresh: Campaign, entries: int) -> int:
    """Plays on to that length, without waiting for the disk, and gives the file's size."""
    connect = database.connect

    def hasty(path: Path) -> sqlite3.Connection:
        connection = connect(path)
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        return connection

    with patch.object(database, "connect", hasty):
        for seed in range(table.store.revision(), entries, 100):
            for played in hundred_entries(fresh, seed):
                table.store.commit(lambda _, played=played: played)
    return table.path.stat().st_size


def medians(paths: list[Path], attack: Act) -> dict[str, list[float]]:
    """Seconds by the wall clock, disk included, for each job and path."""
    jobs = {
        "open": lambda path: Table(path).read(),
        "act": lambda path: Table(path).do(attack, DiceInput(seed=1)),
        "undo": lambda path: Table(path).store.undo(),
    }
    seconds = defaultdict(list)
    for _ in range(REPEATS):
        for name, job in jobs.items():
            for path in paths:
                start = time.perf_counter()
                job(path)
                seconds[name, path].append(time.perf_counter() - start)
    return {name: [median(seconds[name, path]) for path in paths] for name in jobs}


def main(rules: str = "oblivion", entries: str = str(LONG)) -> int:
    fresh, length = load(load_system(rules).example), int(entries)
    first, *_, last = fresh.present()
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.scathe"), Path(folder, "long.scathe")
        table = Table.create(long, fresh)
        grow(table, fresh, SHORT)
        shutil.copy(long, short)
        sizes = {count: grow(table, fresh, count) for count in (length // 10, length)}
        start = time.perf_counter()
        backups.back_up(long)
        backing_up = time.perf_counter() - start
        times = medians([short, long], Act(first.id, "attack", last.id))

    print(f"{rules}: {SHORT:,} and {length:,} entries, medians of {REPEATS}")
    for name, (few, many) in times.items():
        print(f"{name:5} {few * 1000:6.2f} ms {many * 1000:6.2f} ms  ratio {many / few:.2f}")
    for count, size in sizes.items():
        print(f"file  {size / 1e6:6.1f} MB at {count:,} entries, {size / count:,.0f} bytes each")
    print(f"a backup of the long one, made at most every half hour: {backing_up:.2f} s")
    early, late = (size / count for count, size in sizes.items())
    is_quick = all(many <= MOST_SLOWDOWN * few for few, many in times.values())
    return 0 if is_quick and late <= MOST_SWELLING * early else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
