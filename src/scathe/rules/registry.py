"""The rule systems: those installed under the entry-point group `scathe.systems`, and `games`."""

import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, cast

from scathe.errors import BadInput, excerpt, unknown
from scathe.rules import games
from scathe.rules.system import System
from scathe.text import Text, folded

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_BUNDLED = {file.parent.name for file in Path(__file__).parent.parent.glob("systems/*/system.py")}
_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")


@cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="scathe.systems")}


def system_ids() -> list[str]:
    return sorted({*_entry_points(), *_games()})


def load_system(system_id: str) -> System:
    """By an id, which may come from a file or a request. It is never taken for a path."""
    wanted = folded(system_id)
    if wanted in _BUNDLED:  # to search all that is installed takes a tenth of a command's time
        return cast(System, import_module(f"scathe.systems.{wanted}.system").SYSTEM)
    if point := _entry_points().get(wanted):
        return cast(System, point.load())
    if game := _games().get(wanted):
        return game
    for file in games.files():
        if folded(file.stem) == wanted:
            _game(file)  # says what is wrong with it
    raise unknown(Text("rule system"), system_id, system_ids())


def named_system(rules: str | PathLike[str]) -> System:
    """By an id or by the path of a game's file, which is run: only for what the user has typed."""
    if isinstance(rules, str) and not rules.lower().endswith(".py"):
        return load_system(rules)
    games.name_file(path := Path(rules).expanduser())
    return _game(path.resolve())


def stored_system(system_id: str, file_name: str) -> System:
    """That of a campaign, which remembers the name of its game's file only to ask for it."""
    if not file_name or system_id in system_ids():
        return load_system(system_id)
    for file in games.files():
        if file.name == file_name:
            _game(file)  # says what is wrong with it
    raise BadInput(
        "it needs the game “{id}” from the file {file}; put that into {folder}, "
        "or name it with --rules",
        id=excerpt(system_id),
        file=excerpt(file_name),
        folder=str(games.folder()),
    )


def file_of(system: System) -> Path | None:
    return system.file if isinstance(system, games.FileGame) else None


def broken_games() -> list[BadInput]:
    """Why files in the folder of games are not among the systems."""
    faults = []
    for file in games.files():
        try:
            _game(file)
        except BadInput as fault:
            faults.append(fault)
    return faults


def _games() -> dict[str, System]:
    found: dict[str, System] = {}
    for file in games.files():
        with suppress(BadInput):
            game = _game(file)
            found.setdefault(game.id, game)
    return found


def _game(file: Path) -> System:
    game = games.load(file)
    if not _ID.fullmatch(str(game.id)):
        fault = BadInput(
            "its id must be of small letters, digits and dashes, not “{id}”", id=excerpt(game.id)
        )
        raise fault.at(str(file))
    if game.id in _entry_points():
        raise BadInput("its id “{id}” is that of an installed system", id=game.id).at(str(file))
    return game
