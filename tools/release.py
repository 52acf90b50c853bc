"""Records what a release lets users store, so that the tests hold later releases to it.

    python -m tools.release

It adds two campaigns of the present format for each system to `tests/fixtures`, with what they
hold, the messages that logs may now contain, and the words that files and scripts may now use. It
never rewrites a campaign that is there.
"""

import json
import shutil
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random

import scathe
from scathe.errors import BadInput, Forbidden
from scathe.files import backups
from scathe.files.database import current_format
from scathe.play.effects import AddEffect
from scathe.play.fights import NextTurn, StartFight
from scathe.services.improvising import a_command
from scathe.services.table import DiceInput, Table
from scathe.services.tactics import PlayTactic
from scathe.web.links import Links, Rights
from tests.playing import example
from tests.test_released import FIXTURES, WORDS, held, released_words, understood
from tools import catalogues

SYSTEMS = catalogues.PACKAGE / "systems"
OWN_ACTIONS = Path(__file__).parents[1] / "examples" / "own-actions"
COMMANDS = 60


def random_play(rules: str, path: Path) -> Table:
    table, random = Table.create(path, example(rules)), Random(1)
    for number in range(COMMANDS):
        with suppress(BadInput, Forbidden):
            table.do(a_command(random, table.read().campaign), DiceInput(seed=number))
    if not table.read().campaign.fight:
        table.do(StartFight(), DiceInput(seed=0))
    table.do(AddEffect(["heroes"], "Bénédiction", 1, lasts=5))
    return table


def staged_play(rules: str, path: Path) -> Table:
    """What random play may miss: own actions, counters, tactics, encounters, groups and flight."""
    saga = scathe.Campaign.create(path, OWN_ACTIONS / f"{rules}.toml")
    caster, rogue, dragon = (fighter.name for fighter in saga.fighters())
    saga.add_from_library("Wolf", count=2, encounter="Forêt")
    saga.add_from_library("Wolf", count=3, name="Welpe", tactic="flee if round >= 3")
    saga.set_thresholds(dies=[2, 4, 8, 16])
    saga.note("Es beginnt zu regnen.")
    saga.roll("2W6+1", "Wetter", seed=1)
    saga.start_fight(approach=2, seed=1)
    saga.share_initiative("Welpe 1", "Welpe 2", seed=1)
    saga.act(rogue, "Poison the blade", overrule=True, seed=1)
    saga.act(dragon, "Fire breath", caster, overrule=True, seed=1)
    poison = Table(path).read().campaign.options.own_effects[-1]
    saga.add_effect(poison.name, dragon, seed=1)
    table = Table(path)
    for seed, command in enumerate((PlayTactic("Welpe 3", "flee"), PlayTactic(caster))):
        table.do(command, DiceInput(seed=seed, overrule=True))
    while table.read().campaign.member(saga.acting()).identity.is_hero:
        saga.next_turn(seed=1)
    saga.play_foes(seed=1)
    return table


def record_campaign(table: Table) -> None:
    """In mid-fight, with one action undone, and with the players' links and rights beside it."""
    table.do(NextTurn(), DiceInput(seed=0))
    table.store.undo()
    shutil.rmtree(backups.folder(table.path))
    hero = next(iter(table.read().identities.values()))
    links = Links(table.path.with_suffix(".links"))
    links.set_rights(table.store.identity, Rights("propose", {hero: "act"}))
    contents = json.dumps(held(table), ensure_ascii=False, indent=1)
    table.path.with_suffix(".json").write_text(contents + "\n", "utf-8")


def record_words(words: set[tuple[str, str]]) -> None:
    """One line for each meaning, followed by its words."""
    groups = groupby(sorted(words), key=itemgetter(0))
    lines = (" ".join([meaning, *(word for _, word in pairs)]) for meaning, pairs in groups)
    WORDS.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    folder = FIXTURES / f"format-{current_format()}"
    folder.mkdir(parents=True, exist_ok=True)
    systems = [home for home in catalogues.homes() if home.parent == SYSTEMS]
    for home in systems:
        for name, play in ((home.name, random_play), (f"{home.name}-staged", staged_play)):
            if not (path := folder / f"{name}.scathe").exists():
                record_campaign(play(home.name, path))
    present = [m for home in (catalogues.PACKAGE, *systems) for m in catalogues.messages(home)]
    messages = sorted({*catalogues.released(), *present})
    catalogues.RELEASED.write_text("".join(f"{message}\n" for message in messages), "utf-8")
    record_words(released_words().union(*(understood(home.name) for home in systems)))


if __name__ == "__main__":
    main()
