"""The library of foes: the user's own, in a roster for each game, and those that it ships."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from scathe.errors import BadInput, excerpt, unknown
from scathe.files import database
from scathe.files.catalogues import catalogue
from scathe.files.rosters import read_roster
from scathe.files.rosters.templates import Say, translated
from scathe.files.rosters.toml import write_toml
from scathe.play.roster import Entrant, Roster, check_fighters
from scathe.rules import Parts, Record, System, games
from scathe.rules.own.definitions import with_definitions
from scathe.rules.registry import file_of
from scathe.text import Text, folded, spell, spellings

_ONE_AT_A_TIME = threading.Lock()
_KEPT = ("name", "note", "tactic")  # the rest of an identity belongs to one campaign


class Foe(Struct, frozen=True):
    entrant: Entrant
    is_house: bool  # shipped with the game, and no rule of it
    other_names: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.entrant.identity.name

    def is_called(self, name: str) -> bool:
        return any(spellings(name) & spellings(own) for own in (self.name, *self.other_names))

    def mentions(self, word: str) -> bool:
        texts = (self.name, self.entrant.identity.note, *self.other_names)
        forms = spellings(word) - {""} or {folded(word)}
        return any(part in whole for text in texts for whole in spellings(text) for part in forms)


class Library:
    """`say` words the names of the shipped foes."""

    def __init__(self, system: System, say: Say = spell) -> None:
        self.system, self._say = system, say
        self.path = games.folder().with_name("library") / f"{system.id}.toml"

    def foes(self, search: str = "") -> list[Foe]:
        """Those with all these words in their name or note: the user's own, and then the rest."""
        own = [Foe(entrant, is_house=False) for entrant in self._own()]
        shipped = (self._in_language(entrant) for entrant in _shipped(self.system))
        foes = [*sorted(own, key=lambda foe: folded(foe.name)), *shipped]
        return [foe for foe in foes if all(map(foe.mentions, search.split()))]

    def foe(self, name: str) -> Foe:
        foes = self.foes()
        exact = (foe for foe in foes if folded(foe.name) == folded(name))
        if found := next(exact, None) or next((foe for foe in foes if foe.is_called(name)), None):
            return found
        raise unknown(Text("foe in the library"), name, [foe.name for foe in foes])

    def roster(self, search: str = "") -> Roster:
        """The user's own foes; or if any are searched for, those that are found."""
        foes = (foe.entrant for foe in self.foes(search) if search or not foe.is_house)
        return Roster(self.system, self.definitions(), tuple(foes))

    def definitions(self) -> Record:
        """Options that hold the own actions and effects which came with the foes."""
        return read_roster(self.path).options if self.path.exists() else self.system.options()

    def save(
        self, entrants: Sequence[Entrant], options: Sequence[Record]
    ) -> tuple[list[str], list[str]]:
        """Each takes the place of a namesake. Gives the names of the new, and of the replaced."""
        if not entrants:
            raise BadInput("there is no fighter to import")
        saved = {folded(e.identity.name): _as_foe(e) for e in entrants}
        with _ONE_AT_A_TIME:
            own = {folded(entrant.identity.name): entrant for entrant in self._own()}
            self._write(
                (own | saved).values(), options if any(map(has_own_actions, entrants)) else ()
            )
        names = {key: entrant.identity.name for key, entrant in saved.items()}
        new = [name for key, name in names.items() if key not in own]
        return new, [name for key, name in names.items() if key in own]

    def remove(self, name: str) -> str:
        with _ONE_AT_A_TIME:
            if (foe := self.foe(name)).is_house:
                raise BadInput("“{name}” comes with the game, and stays", name=excerpt(foe.name))
            self._write(entrant for entrant in self._own() if entrant != foe.entrant)
        return foe.name

    def _own(self) -> tuple[Entrant, ...]:
        return read_roster(self.path, self.system.id).entrants if self.path.exists() else ()

    def _write(self, entrants: Iterable[Entrant], options: Sequence[Record] = ()) -> None:
        definitions = with_definitions(self.system.options(), [*options, self.definitions()])
        roster = Roster(self.system, definitions, tuple(entrants))
        check_fighters(len(roster.entrants))
        with database.explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with database.draft(self.path) as beside:
            beside.write_bytes(write_toml(roster))
            read_roster(beside)  # one past a limit must not lock away the others
            beside.replace(self.path)

    def _in_language(self, entrant: Entrant) -> Foe:
        say, name, profile = self._say, entrant.identity.name, entrant.profile
        parts = {
            key.name: [
                part.but(name=say(Text(part.name))) if part.has("damage") else part
                for part in getattr(profile, key.name)
            ]
            for key in profile.keys.values()
            if isinstance(key, Parts) and profile.has(key.name)
        }
        identity = entrant.identity.but(name=say(Text(name)), note=say(Text("House values.")))
        spoken = replace(entrant, identity=identity, profile=profile.but(**parts))
        (spoken,) = translated(Roster(self.system, self.system.options(), (spoken,)), say).entrants
        others = (catalogue(self.system.home, code).get(name, name) for code in ("de", "fr"))
        return Foe(_as_foe(spoken), True, (name, *others))


def has_own_actions(entrant: Entrant) -> bool:
    return entrant.profile.has("own_actions")


def _as_foe(entrant: Entrant) -> Entrant:
    identity = entrant.identity
    kept = {key: value for key, value in identity.plain().items() if key in _KEPT}
    return Entrant(type(identity)(**kept, side="foes"), entrant.profile)


@cache
def _shipped(system: System) -> tuple[Entrant, ...]:
    path = Path(system.home, "foes.toml")
    is_its_own = file_of(system) is None and path.is_file()
    return read_roster(path, system.id).entrants if is_its_own else ()
