"""How soon the pages have a first estimate and a fit, and what live odds cost an action.

    python -m benchmarks.danger [--busy] [RULES]...

`scathe serve` runs as a process of its own, and is asked what its pages would ask. The times are by
the wall clock, or with --busy (Linux) the processor's, of the server and its workers together,
which other work on the machine hardly changes. Each example has two encounters: its own, and its
side of foes.
"""

import asyncio
import html
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import httpx

from scathe.play.encounters import PrepareEncounter, kinds, stem, waiting_in
from scathe.play.fights import StartFight
from scathe.rules.registry import load_system
from scathe.services.loading import load
from scathe.services.table import DiceInput, Table, play

LIMITS = {"first estimate": 1.0, "fit": 10.0, "live odds": 1.2}
ACTIONS, BETWEEN_ACTIONS, LEISURE = 60, 0.4, 0.15
RISKS = {"own": 20, "foes": 95}  # each within reach of the count


def processor_seconds(pid):
    threads = list(Path(f"/proc/{pid}/task").iterdir())
    children = [child for thread in threads for child in (thread / "children").read_text().split()]
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(processor_seconds, children))


async def timed(*requests, clock=time.perf_counter):
    start = clock()
    for request in requests:
        (await request).raise_for_status()
    return clock() - start


async def estimate(client, page, kind, step=0):
    text = (await client.get(page)).text
    (url,) = re.findall(rf'id="estimate-{kind}-[^>]*data-estimate="([^"]+)"', text)
    return await client.get(f"{html.unescape(url)}&step={step}")


async def preparing(client, table, encounter, risk, timed):
    """From a change of the count, and then of two other numbers, to the first estimate."""
    members = max(kinds(waiting_in(table.read().campaign, encounter)), key=len)
    page, profile = f"encounters?chosen={encounter}", members[0].fighter.profile.plain()
    numbers = [(key, value) for key, value in profile.items() if type(value) is int]
    seconds = {"on opening": await timed(estimate(client, page, "report")), "first estimate": 0}
    for key, value in [("count", len(members)), *numbers[:2]]:
        form = {"revision": table.read().revision, "encounter": encounter, "kind": members[0].id}
        change = client.post("do/change-foes", data=form | {f"values.{key}": value + 1})
        took = await timed(change, estimate(client, page, "report"))
        seconds["first estimate"] = max(seconds["first estimate"], took)
        table.store.undo()
    seconds["refined"] = await timed(estimate(client, page, "report", step=1))
    wish = f"{page}&risk={risk}&vary={stem(members[0])}:count"
    return seconds | {"fit": await timed(estimate(client, wish, "fit"))}


async def follow(client, revision):
    await asyncio.sleep(LEISURE)
    for step in range(2):
        await client.get(f"danger/live?revision={revision}&step={step}")


async def acting(client, table):
    """An action and its page, with live odds on and off by turns. The next one interrupts them."""
    table.do(StartFight(), DiceInput(seed=1))
    campaign, seconds = table.read().campaign, {"on": [], "off": []}
    actor = campaign.fight.acting
    targets = cycle(who for who in campaign.fight.lots if who != actor)
    for number in range(ACTIONS):
        odds, revision = "on" if number % 4 < 2 else "off", table.read().revision
        form = {"revision": revision, "overrule": "yes", "ask": "nobody", "seed": number}
        form |= {"actor": actor, "target": next(targets)}
        following = asyncio.create_task(
            follow(client, revision) if odds == "on" else asyncio.sleep(0)
        )
        await asyncio.sleep(BETWEEN_ACTIONS)
        action = client.post("undo" if number % 2 else "do/act", data=form)
        page = client.get("", headers={"Cookie": f"scathe-odds={odds}"})
        seconds[odds].append(await timed(action, page))
        following.cancel()
    return median(seconds["on"]) / median(seconds["off"])


async def measure(table, screen, clock):
    async with httpx.AsyncClient(base_url=screen, trust_env=False, timeout=None) as client:
        names = zip(RISKS.items(), table.read().campaign.encounters(), strict=True)
        found = {
            kind: await preparing(client, table, name, risk, partial(timed, clock=clock))
            for (kind, risk), name in names
        }
        return found | {"table": {"live odds": await acting(client, table)}}


def run(rules, folder, is_busy):
    campaign = load(load_system(rules).example)
    campaign, _ = play(campaign, PrepareEncounter("Ford", campaign.group(["foes"])))
    table = Table.create(folder / "saga.scathe", campaign)
    line = [sys.executable, "-m", "scathe", "serve", table.path, "--port", "0", "--no-browser"]
    variables = os.environ | {"SCATHE_HOME": str(folder)}
    with subprocess.Popen(
        line, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            clock = partial(processor_seconds, server.pid) if is_busy else time.perf_counter
            return asyncio.run(measure(table, server.stdout.readline().split()[-1], clock))
        finally:
            server.terminate()


def main(systems, is_busy):
    print("In seconds; for live odds, an action's time with them over that without")
    holds = True
    for rules in systems:
        with tempfile.TemporaryDirectory() as folder:
            for kind, figures in run(rules, Path(folder), is_busy).items():
                print(f"{rules:9} {kind:6}", *(f"{name} {n:5.2f} " for name, n in figures.items()))
                holds &= all(n <= LIMITS.get(name, n) for name, n in figures.items())
    return holds


if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--busy"]
    sys.exit(not main(named or ["oblivion", "zones", "parlefer", "hv"], "--busy" in sys.argv))
