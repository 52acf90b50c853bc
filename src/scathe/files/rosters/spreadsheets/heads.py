"""What the head of a column means.

A head is a key (`KO`), or a key within a key in either order (`Waffe Schaden`, `dégâts de l'arme`),
with a number where there are several (`weapon 2 name`). The outer key may be left out (`TP`).
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe import limits
from scathe.files.rosters.builder import OPTION_WORDS, RULES_WORDS
from scathe.files.vocabulary import fighter_keys, forms_of, inner_keys, option_keys
from scathe.play.roster import Identity
from scathe.rules import Part, Parts, System
from scathe.rules.own.definitions import Definitions
from scathe.rules.records import Key

NAME_WORDS = {"name", "nom"}
OTHER_NAME_WORDS = {
    "names", "fighter", "character", "charactername", "hero",
    "namen", "kampfer", "charakter", "charaktername", "figur", "held", "heldenname",
    "noms", "combattant", "personnage", "nomdupersonnage", "heros",
}  # fmt: skip

_JOINTS = ("", "de", "del", "dela", "du", "d", "des", "der", "of", "ofthe")
_NUMBER = re.compile(r"(\D*)([1-9][0-9]{0,2})(\D*)")

Keys = tuple[Key[Any], ...]


class Slot(Struct, frozen=True):
    """Where a column's values go: down these keys, and in a list of parts, to the one numbered."""

    keys: Keys
    number: int = 0
    is_option: bool = False

    @property
    def is_listed(self) -> bool:
        return isinstance(self.keys[0], Parts) and not self.is_option

    @property
    def head(self) -> str:
        """In English keys: `weapon 2 damage`, or `option tracking`."""
        first, *inner = (key.name for key in self.keys)
        if self.is_listed:
            singular = first.removesuffix("s")
            first = singular if singular in self.keys[0].aliases else first
        number = [str(self.number)] if self.number else []
        return " ".join(["option"] * self.is_option + [first, *number, *inner])


class Heads(Struct, frozen=True):
    """By column: the slots, and for a head that could mean several, what it could mean."""

    slots: dict[int, Slot]
    ambiguous: dict[int, list[Slot]]


def names_fighters(head: object, words: set[str]) -> bool:
    return isinstance(head, str) and not words.isdisjoint(forms_of(head))


def names_rules(head: object) -> bool:
    return isinstance(head, str) and not RULES_WORDS.isdisjoint(forms_of(head))


def read_heads(system: System, heads: Mapping[int, Sequence[str]], name_column: int) -> Heads:
    """Each column has its head, after the same with the cell above it, if there is one."""
    found = Heads({}, {})
    for column, wordings in sorted(heads.items()):
        if column == name_column:
            found.slots[column] = Slot((Identity.name,))
        elif meant := next(filter(None, (meanings(system, words) for words in wordings)), None):
            if slot := _likeliest(meant, list(found.slots.values())):
                found.slots[column] = slot
            else:
                found.ambiguous[column] = meant
    _number(found.slots)
    return found


def meanings(system: System, head: str) -> list[Slot]:
    """All that the head could mean, a key of the fighter's own first."""
    for form in forms_of(head):
        if slots := _slots(system, form, 0) or _option(system, form):
            return slots
        if (numbered := _NUMBER.fullmatch(form)) and int(numbered[2]) <= limits.LIST_LENGTH:
            slots = _slots(system, numbered[1] + numbered[3], int(numbered[2]))
            if slots := [slot for slot in slots if slot.is_listed]:
                return slots
    return []


def _slots(system: System, form: str, number: int) -> list[Slot]:
    whole = list(_paths(system, fighter_keys(system), form))
    bare = [
        (key, *path)
        for key in system.profile.keys.values()
        if isinstance(key, Part | Parts) and not isinstance(key, Definitions)
        for path in _paths(system, inner_keys(system, key), form)
    ]
    return [Slot(keys, number) for keys in dict.fromkeys(whole + bare)]


def _option(system: System, form: str) -> list[Slot]:
    known = option_keys(system)
    rests = (form.removeprefix(word) for word in sorted(OPTION_WORDS) if form.startswith(word))
    return [Slot((known[rest],), is_option=True) for rest in rests if rest in known][:1]


def _paths(system: System, known: Mapping[str, Key[Any]], form: str) -> Iterator[Keys]:
    if form in known:
        yield (known[form],)
    for word, key in known.items():
        if word in form and isinstance(key, Part | Parts):
            rests = [form[len(word) :]] if form.startswith(word) else []
            rests += [
                form[: -len(joint + word)] for joint in _JOINTS if form.endswith(joint + word)
            ]
            for rest in filter(None, rests):
                for path in _paths(system, inner_keys(system, key), rest):
                    if not any(isinstance(inner, Parts) for inner in path[:-1]):
                        yield (key, *path)


def _likeliest(meant: list[Slot], earlier: list[Slot]) -> Slot | None:
    """A key of the fighter's own while it is free; else that of the part named last."""
    if len(meant) == 1 or (len(meant[0].keys) == 1 and meant[0] not in earlier):
        return meant[0]
    for before in reversed(earlier):
        if same := [slot for slot in meant if slot.keys[0] is before.keys[0] and slot.keys[1:]]:
            return same[0]
    return meant[0] if len(meant[0].keys) == 1 else None


def _number(slots: dict[int, Slot]) -> None:
    """A head with no number goes with the part to its left, where the parts stand in blocks.

    Else it goes with the first part that lacks it, so a repeated head is the next part's.
    """
    taken = set(slots.values())
    for column, slot in slots.items():
        if slot.is_listed and not slot.number:
            left = [s for c, s in slots.items() if c < column and s.keys[0] is slot.keys[0]]
            numbers = [other.number for other in left]
            in_blocks = numbers == sorted(numbers) and len({other.keys for other in left}) > 1
            tries = (replace(slot, number=n) for n in chain(numbers[-1:] * in_blocks, count(1)))
            slots[column] = next(numbered for numbered in tries if numbered not in taken)
            taken.add(slots[column])
