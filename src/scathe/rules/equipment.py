"""Weapons, shields and armour, which a roster may name from a small list of the system's."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import count
from typing import Any, ClassVar, Self, Unpack

from scathe.errors import BadInput, unknown
from scathe.rules.keys import Choice, Declared, Pick, Words
from scathe.rules.records import Record
from scathe.text import Text, folded, nearest, spellings, verbatim

Listed = Mapping[Choice, Mapping[str, object]]
"""Each item under its names in all languages, with its values as a roster would give them."""


class Equipment(Record):
    """A listed name, in any language, brings the values that are not given."""

    listed: ClassVar[Listed] = {}
    name = Words(
        "Name", "nom", default="",
        help=Text("A name from the equipment list brings the values that are left out."),
    )  # fmt: skip

    @classmethod
    def _read(cls, written: Mapping[str, object]) -> dict[str, object]:
        given = super()._read(written)
        item = cls.look_up(str(given.get("name", "")))
        return cls.from_list(super()._read(cls.listed[item]), given) | given if item else given

    @staticmethod
    def from_list(values: dict[str, object], given: dict[str, object]) -> dict[str, object]:
        """Those of the list's values that go with the given ones. For subclasses to narrow."""
        return values

    @classmethod
    def look_up(cls, name: str) -> Choice | None:
        forms = spellings(name)
        return next((item for item in cls.listed if forms & item.spellings), None)

    @classmethod
    def unlisted(cls, what: Text, name: str) -> BadInput:
        """A near miss is suggested in the language in which it was written."""
        words = [word for item in cls.listed for word in item.words]
        return unknown(what, name, words if nearest(name, words) else [i.name for i in cls.listed])

    def needs(self, what: Text, *any_of: str) -> None:
        """For `check`: one of these keys must be given, or come from the list."""
        if any(map(self.has, any_of)):
            return
        if self.name:
            raise self.unlisted(what, self.name)
        raise BadInput("a value is needed").under(any_of[0])

    def __str__(self) -> str:
        """What it is called. A subclass may call a nameless one by its damage."""
        return self.name

    def is_called(self, word: str) -> bool:
        """By its own name in any letter case, or if it is listed, in any language."""
        return folded(word) == folded(self.name) or self.label_of(word) == self.label

    @cached_property
    def label(self) -> Text:
        return self.label_of(str(self))

    @classmethod
    def label_of(cls, name: str) -> Text:
        """A listed name in the reader's language, also as `Dagger 2`; any other as it is."""
        stem, _, number = name.rpartition(" ")
        if number.isdigit() and (item := cls.look_up(stem)):
            return Text("{name} {number}", name=item.label, number=number)
        return item.label if (item := cls.look_up(name)) else verbatim(name)

    @classmethod
    def arsenal(cls, own: Iterable[Self], bare_hands: Iterable[Self] = ()) -> dict[str, Self]:
        """Weapons by name, namesakes numbered; then the bare hands that are not among them."""
        named: dict[str, Self] = {}
        for weapon in own:
            names = (f"{weapon} {n}" if n > 1 else str(weapon) for n in count(1))
            named[next(name for name in names if name not in named)] = weapon
        return named | {str(hand): hand for hand in bare_hands if not cls.meant(str(hand), named)}

    @classmethod
    def meant(cls, word: str, names: Iterable[str]) -> str | None:
        """The first of these names that the word means, in whatever language."""
        label = cls.label_of(word)
        return next((name for name in names if cls.label_of(name) == label), None)

    @classmethod
    def pick(
        cls,
        among: Callable[[Any], Mapping[str, Text]],
        in_hand: Callable[[Any], str] = lambda scene: "",
        **declared: Unpack[Declared],
    ) -> Pick:
        """The key `weapon` of an action's details."""
        return Pick(
            "Weapon", "Waffe", "arme", among=among, in_hand=in_hand,
            meaning=lambda scene, word: cls.meant(word, among(scene)), **declared,
        )  # fmt: skip
