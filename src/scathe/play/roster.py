"""Fighters as users write them down, before they join a campaign."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Unpack

from msgspec import Struct
from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, Faults, excerpt, unknown
from scathe.rules import Flag, Record, System, Whole, Words
from scathe.rules.keys import Declared
from scathe.text import Text, folded, spellings
from scathe.turns.syntax import split_lines

# The two usual sides, as the pages call them in each language.
_TRANSLATED_SIDES = {
    **dict.fromkeys(("the heroes", "helden", "die helden", "héros", "les héros"), "heroes"),
    **dict.fromkeys(("the foes", "gegner", "die gegner", "adversaires", "les adversaires"), "foes"),
}
_PUNCTUATION = re.compile(r"""[.,;:!?…"„“”«»_-]""")
_HEROES = {
    "heroes", "hero", "party", "players", "pc", "pcs",
    "held", "gruppe", "spieler", "sc",
    "heros", "groupe", "joueurs", "pj", "pjs",
}  # fmt: skip


def side_key(side: str) -> str:
    """The same for all names of one side, whatever their case and punctuation."""
    words = " ".join(_PUNCTUATION.sub(" ", folded(side)).split()) or folded(side)
    return _TRANSLATED_SIDES.get(words, words)


class TacticLines(Words):
    """One line, a list of them, or several apart by semicolons."""

    def __init__(self, label: str, *aliases: str, **declared: Unpack[Declared]) -> None:
        super().__init__(label, *aliases, long=True, **declared)

    def parse(self, raw: object) -> str:
        parse, lines = super().parse, raw if isinstance(raw, list | tuple) else [raw]
        return "; ".join(split_lines("\n".join(map(parse, lines[: limits.TACTIC_LINES + 1]))))


class Identity(Record):
    """The keys that every system knows."""

    name = Words("Name", "nom", required=True)
    side = Words("Side", "Seite", "Partei", "camp", default="heroes")
    note = Words("Note", "Notiz", "notes", "remarque", long=True, default="")
    hidden = Flag(
        "Hidden", "verborgen", "versteckt", "caché", help=Text("The players see nothing of them.")
    )
    hero = Flag(
        "Hero",
        "Held",
        "héros",
        help=Text("A player's character, with a link to their own sheet."),
    )
    real_dice = Flag(
        "Real dice", "echte Würfel", "vrais dés", help=Text("Their rolls are asked for.")
    )
    encounter = Words(
        "Encounter",
        "Begegnung",
        "rencontre",
        default="",
        help=Text("They wait unseen until the encounter of this name begins."),
    )

    tactic = TacticLines(
        "Tactic",
        "Taktik",
        "tactique",
        default="",
        help=Text("How they fight when no person decides: lines such as “flee if health <= 40%”."),
    )

    @cached_property
    def is_hero(self) -> bool:
        """As given, or else by the name of the side."""
        return self.hero if self.has("hero") else bool(spellings(side_key(self.side)) & _HEROES)


class Copies(Record):
    count = Whole(
        "Count",
        "Anzahl",
        "nombre",
        least=1,
        most=limits.FIGHTERS_IN_ROSTER,
        default=1,
        help=Text("More than 1 makes numbered copies."),
    )


Paths = frozenset[tuple[str, ...]]


class Entrant(Struct, frozen=True):
    """`covers` has the keys that their file has a place for, if not all: a sheet's columns.

    `remarks` are those of the roster that concern them, each with the values that it asks for.
    """

    identity: Identity
    profile: Record
    count: int = 1
    covers: Paths | None = None
    remarks: tuple[tuple[Text, Paths], ...] = ()

    def plain(self) -> dict[str, Any]:
        """The given values under their English keys, which `read_entrant` reads back."""
        copies = {"count": self.count} if self.count > 1 else {}
        return self.identity.plain() | copies | self.profile.plain()


class Roster(Struct, frozen=True):
    """What one file holds. `remarks` say what it lacks, and what was passed over."""

    system: System
    options: Record
    entrants: tuple[Entrant, ...]
    remarks: tuple[Text, ...] = ()

    def at(self, place: str) -> "Roster":
        """With the place before each remark."""

        def placed(cause: Text) -> Text:
            return Text("{place}: {cause}", place=place, cause=cause)

        entrants = (
            replace(entrant, remarks=tuple((placed(r), asked) for r, asked in entrant.remarks))
            for entrant in self.entrants
        )
        return replace(self, entrants=tuple(entrants), remarks=tuple(map(placed, self.remarks)))


def check_fighters(count: int) -> None:
    if count > limits.FIGHTERS_IN_ROSTER:
        raise BadInput(
            "past the limit of {limit} fighters in a roster", limit=limits.FIGHTERS_IN_ROSTER
        )


def fighter_records(system: System) -> tuple[type[Record], ...]:
    """The records that share a fighter's keys between them."""
    return Identity, system.profile, Copies


def read_entrant(system: System, written: Mapping[str, object]) -> Entrant:
    """One fighter from roster keys. All faults are reported at once."""
    records = fighter_records(system)
    shares: dict[type[Record], dict[str, object]] = {record: {} for record in records}
    faults: list[BadInput] = []
    for word, value in written.items():
        if Identity.find(word) is Identity.tactic and system.profile.find(word):
            shares[system.profile][word] = value  # a plug-in's own key of that name
        elif record := next((r for r in records if r.find(word)), None):
            shares[record][word] = value
        else:
            known = [w for r in records for k in r.keys.values() for w in (k.name, *k.aliases)]
            faults.append(unknown(Text("key"), excerpt(word), known))
    read = []
    for record, share in shares.items():
        try:
            read.append(record(**share))
        except BadInput as fault:
            faults.append(fault)
    if faults:
        raise Faults(faults)
    identity, profile, copies = read
    assert isinstance(identity, Identity)
    assert isinstance(copies, Copies)
    return Entrant(identity, profile, copies.count)
