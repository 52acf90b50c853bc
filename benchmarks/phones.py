"""An action from a phone on the game master's screen, beside the game master's on the phones.

    python -m benchmarks.phones [RULES]...

The table is that of `benchmarks.table`, with 20 phones that may all act. The same attack is sent
by the game master and by the hero's phone in turn, and undone. It is on the screen once the page
has heard of it and fetched itself again, and on the phones once the last of them has it.
"""

import asyncio
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import httpx

from benchmarks.table import PAUSE, PHONES, crowded, listen, started
from scathe.play.fights import NextTurn
from scathe.rules import State
from scathe.web.links import Links

ACTIONS = 30  # from each side


async def follow(client, screen, shown):
    """As the game master's page does."""
    async with client.stream("GET", screen + "events") as events:
        async for line in events.aiter_lines():
            if line.startswith("data: ") and line != "data: null":
                (await client.get(screen)).raise_for_status()
                shown.put_nowait(time.perf_counter())


async def measure(table, screen, links, own):
    campaign = table.read().campaign
    hero = campaign.members[campaign.fight.acting]
    foes = (m for m in campaign.present() if not m.identity.is_hero)
    foe = next(m for m in foes if campaign.state(m) is State.OK)
    seconds = {"screen to phones": [], "phone to screen": []}
    async with httpx.AsyncClient(trust_env=False, timeout=None) as client:
        updates, shown, languages = asyncio.Queue(), asyncio.Queue(), cycle(["de", "en", "fr"])
        pages = [asyncio.create_task(listen(client, at, next(languages), updates)) for at in links]
        pages.append(asyncio.create_task(follow(client, screen, shown)))

        async def arrivals():
            return max([await updates.get() for _ in links]), await shown.get()

        async def sent(url, form):
            await asyncio.sleep(PAUSE)
            start = time.perf_counter()
            (await client.post(url, data=form)).raise_for_status()
            return [arrival - start for arrival in await arrivals()]

        await arrivals()
        origin, _, token = own.strip("/").partition("/p/")
        for _ in range(ACTIONS):
            form = {"revision": table.store.revision(), "actor": hero.id, "target": foe.id}
            seconds["screen to phones"].append((await sent(screen + "do/act", form))[0])
            await sent(screen + "undo", {"revision": table.store.revision()})
            view = await client.get(
                f"{origin}/api/view", headers={"Authorization": f"Bearer {token}"}
            )
            form = {"revision": view.json()["revision"], "action": "attack", "target": foe.name}
            seconds["phone to screen"].append((await sent(own + "act", form))[1])
            await sent(screen + "undo", {"revision": table.store.revision()})
        for page in pages:
            page.cancel()
    return seconds


def run(rules, folder):
    table = crowded(folder / "long.scathe", rules)
    while not (now := table.read().campaign).members[now.fight.acting].identity.is_hero:
        table.do(NextTurn())
    heroes = [member.id for member in now.present() if member.identity.is_hero]
    with started(table, folder, "--players", "act") as (screen, origin):
        seats = [now.fight.acting, *(heroes * PHONES)[: PHONES - 1]]
        tokens = Links(folder / "links.json").tokens(table.path, seats)
        links = [f"{origin}/p/{token}/" for token in tokens]
        return asyncio.run(measure(table, screen, links, links[0]))


def main(systems):
    print(f"{PHONES} phones, {ACTIONS} actions from each side; in ms")
    for rules in systems:
        with tempfile.TemporaryDirectory() as folder:
            seconds = run(rules, Path(folder))
        twentieths = {name: quantiles(times, n=20) for name, times in seconds.items()}
        for name, each in twentieths.items():
            print(f"{rules:9} {name:17} median {1e3 * each[9]:5.1f}  95th {1e3 * each[-1]:5.1f}")
        ratio = twentieths["phone to screen"][9] / twentieths["screen to phones"][9]
        print(f"{rules:9} ratio of the medians {ratio:.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["oblivion", "zones", "parlefer", "hv"])
