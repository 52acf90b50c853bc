"""Records what a release lets users store, so that the tests hold later releases to it.

    python -m tools.release

It adds a campaign of the present format for each system to `tests/fixtures`, with what it holds,
the messages that logs may now contain, and the words that files and scripts may now use. It never
rewrites a campaign that is there.
"""

import json
import shutil
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random

from scathe.errors import BadInput, Forbidden
from scathe.files import backups
from scathe.files.database import current_format
from scathe.play.effects import AddEffect
from scathe.play.fights import NextTurn, StartFight
from scathe.services.improvising import a_command
from scathe.services.table import DiceInput, Table
from tests.playing import example
from tests.test_released import FIXTURES, WORDS, held, released_words, understood
from tools import catalogues

SYSTEMS = catalogues.PACKAGE / "systems"
COMMANDS = 60


def record_campaign(rules: str, path: Path) -> None:
    """Random play that ends in mid-fight, with one action undone."""
    table, random = Table.create(path, example(rules)), Random(1)
    for number in range(COMMANDS):
        with suppress(BadInput, Forbidden):
            table.do(a_command(random, table.read().campaign), DiceInput(seed=number))
    if not table.read().campaign.fight:
        table.do(StartFight(), DiceInput(seed=0))
    table.do(AddEffect(["heroes"], "Bénédiction", 1, lasts=5))
    table.do(NextTurn(), DiceInput(seed=0))
    table.store.undo()
    shutil.rmtree(backups.folder(path))
    contents = json.dumps(held(table), ensure_ascii=False, indent=1)
    path.with_suffix(".json").write_text(contents + "\n", "utf-8")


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
        if not (path := folder / f"{home.name}.scathe").exists():
            record_campaign(home.name, path)
    present = [m for home in (catalogues.PACKAGE, *systems) for m in catalogues.messages(home)]
    messages = sorted({*catalogues.released(), *present})
    catalogues.RELEASED.write_text("".join(f"{message}\n" for message in messages), "utf-8")
    record_words(released_words().union(*(understood(home.name) for home in systems)))


if __name__ == "__main__":
    main()
