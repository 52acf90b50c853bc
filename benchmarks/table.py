"""How soon an action is answered, and on the phones, at a crowded table with a long past.

    python -m benchmarks.table [RULES]...

`scathe serve` runs as a process of its own, on loopback. The times are by the wall clock, from
the moment the form is sent, and include the write to the disk. As a browser would, the game
master fetches the page again after each answer. Half of the phones show a hero's sheet.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import httpx

from benchmarks.history import grow
from scathe.play.fighters import AddFighter
from scathe.play.fights import StartFight
from scathe.rules import State
from scathe.rules.registry import load_system
from scathe.services.loading import load
from scathe.services.table import DiceInput, Table, play
from scathe.web.links import Links

FIGHTERS, ENTRIES, PHONES, ACTIONS = 30, 10_000, 20, 200
PAUSE = 0.05
LIMITS = {"answered": 0.050, "on all phones": 0.200, "own page fetched": None}


def crowded(path, rules):
    campaign = load(load_system(rules).example)
    present = campaign.present()
    copies = AddFighter({"count": FIGHTERS - len(present)}, like=present[-1].id)
    campaign, _ = play(campaign, copies)
    table = Table.create(path, campaign)
    grow(table, campaign, ENTRIES)
    table.do(StartFight(), DiceInput(seed=1))
    return table


async def listen(client, link, language, updates):
    async with client.stream("GET", f"{link}events?lang={language}") as events:
        async for line in events.aiter_lines():
            if line.startswith('data: "'):
                updates.put_nowait(time.perf_counter())


async def measure(table, screen, links):
    """Attacks and their undoing by turns: each changes what every phone shows."""
    seconds = {name: [] for name in LIMITS}
    async with httpx.AsyncClient(trust_env=False, timeout=None) as client:
        updates, languages = asyncio.Queue(), cycle(["de", "en", "fr"])
        phones = [asyncio.create_task(listen(client, at, next(languages), updates)) for at in links]
        for _ in phones:
            await updates.get()
        await client.get(screen)
        snapshot = table.read()
        campaign, actor = snapshot.campaign, snapshot.campaign.fight.acting
        standing = (m.id for m in campaign.present() if campaign.state(m) is State.OK)
        targets = cycle(who for who in standing if who != actor)
        for number in range(ACTIONS):
            form = {"revision": snapshot.revision + number, "overrule": "yes", "ask": "nobody"}
            form |= {"actor": actor, "target": next(targets), "seed": number}
            await asyncio.sleep(PAUSE)
            start = time.perf_counter()
            answer = await client.post(screen + ("undo" if number % 2 else "do/act"), data=form)
            seconds["answered"].append(time.perf_counter() - start)
            answer.raise_for_status()
            (await client.get(screen)).raise_for_status()
            seconds["own page fetched"].append(time.perf_counter() - start)
            seconds["on all phones"].append(max([await updates.get() for _ in phones]) - start)
        for phone in phones:
            phone.cancel()
    return seconds


@contextmanager
def started(table, folder, *flags):
    """A server, as the game master's link and its origin."""
    line = [sys.executable, "-m", "scathe", "serve", table.path, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*line, *flags],
        env=os.environ | {"SCATHE_HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            screen, shared = (server.stdout.readline().split()[-1] for _ in range(2))
            yield screen, shared.partition("/p/")[0]
        finally:
            server.terminate()


def run(rules, folder):
    table = crowded(folder / "long.scathe", rules)
    with started(table, folder) as (screen, origin):
        heroes = cycle(m.id for m in table.read().campaign.present() if m.identity.is_hero)
        links = [next(heroes) if number % 2 else None for number in range(PHONES)]
        tokens = Links(folder / "links.json").tokens(table.path, links)
        return asyncio.run(measure(table, screen, [f"{origin}/p/{token}/" for token in tokens]))


def main(systems):
    print(f"{FIGHTERS} fighters, {ENTRIES} entries, {PHONES} phones, {ACTIONS} actions; in ms")
    holds = True
    for rules in systems:
        with tempfile.TemporaryDirectory() as folder:
            seconds = run(rules, Path(folder))
        for name, limit in LIMITS.items():
            twentieths = quantiles(seconds[name], n=20)
            median, high = twentieths[9], twentieths[-1]
            share = f"{high / limit:5.2f} of the limit" if limit else ""
            print(f"{rules:9} {name:17} median {1e3 * median:5.1f}  95th {1e3 * high:5.1f} {share}")
            holds &= limit is None or high <= limit
    return holds


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:] or ["oblivion", "zones", "parlefer", "hv"]))
