"""A campaign on the disk whose whole state follows from the length of its log."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from scathe.play.acting import Ruling
from scathe.services.table import Table
from tests.playing import campaign_of

ROOT = Path(__file__).parents[1]
NAMES = ("Greta", "Jörg")
SCRATCH = Ruling("damage", NAMES, {"amount": 1})


def new_table(path, scratches=0):
    fighters = ({"name": name, "hit_points": 10_000, "skill": 10} for name in NAMES)
    table = Table.create(path, campaign_of("brawl", *fighters))
    for _ in range(scratches):
        table.do(SCRATCH)
    return table


def scratches(path):
    """How many the campaign holds, once it is clear that none of them is half there."""
    table = Table(path)
    numbers = [entry.number for entry in table.store.entries()]
    campaign = table.read().campaign
    assert numbers == list(range(1, len(numbers) + 1))
    assert [campaign.member(name).fighter.condition.lost for name in NAMES] == [len(numbers)] * 2
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    return len(numbers)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def python(program, *arguments):
    """Another process, with `path`, `Table` and `SCRATCH` at hand."""
    preamble = "import sys; from tests.storing import *; path = Path(sys.argv[1])\n"
    command = [sys.executable, "-u", "-c", preamble + program, *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)
