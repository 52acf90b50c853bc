"""A system's options: their sections, what a group has changed, and words that quote them."""

from functools import cached_property
from itertools import pairwise
from typing import Any, Unpack

from scathe import limits
from scathe.dice import HOUSE, Basis, Term
from scathe.errors import BadInput
from scathe.rules.actions import Rule
from scathe.rules.keys import Declared, Wholes, parse_whole
from scathe.rules.own.definitions import Lore
from scathe.rules.records import Key, Record
from scathe.text import Text, Value

_OTHERS, _OWN = Text("Other options"), Text("Own actions and effects")


class Section:
    """In a class of options, the heading of the keys that follow it."""

    def __init__(self, label: str) -> None:
        self.label = Text(label)


class Figures(Wholes):
    """A row of a table: as many numbers as its default has, unless it may have `any_length`."""

    def __init__(
        self,
        label: str,
        *aliases: str,
        least: int = -limits.NUMBER,
        most: int = limits.NUMBER,
        rising: bool = False,
        any_length: bool = False,
        **declared: Unpack[Declared],
    ) -> None:
        self.least, self.most, self.rising, self.count = least, most, rising, 0
        super().__init__(label, *aliases, **declared)
        self.count = 0 if any_length else len(self.default or ())

    def parse(self, raw: object) -> tuple[int, ...]:
        figures = tuple(parse_whole(n, self.least, self.most) for n in super().parse(raw))
        if self.count and len(figures) != self.count:
            raise BadInput(
                "{count} numbers are needed, not {given}", count=self.count, given=len(figures)
            )
        if self.rising and any(low >= high for low, high in pairwise(figures)):
            raise BadInput("each number must be higher than the one before")
        return figures


class OptionSet(Lore):
    """Options whose numbers enter the working. One that a group has changed is their house rule."""

    @cached_property
    def _changed(self) -> frozenset[str]:
        return frozenset(changed(self))

    def basis(self, usual: Basis, *keys: Key[Any]) -> Basis:
        """Of a rule that rests on these options."""
        return HOUSE if self._changed and any(key.name in self._changed for key in keys) else usual

    def basis_of(self, key: Key[Any]) -> Basis:
        return self.basis(key.basis or HOUSE, key)

    def term(self, key: Key[int], label: Text | None = None, times: int = 1) -> Term:
        """The option as a part of a sum, under its own label unless another is given."""
        return Term(label or key.label, getattr(self, key.name) * times, self.basis_of(key))


def sections(record: type[Record]) -> dict[Text, list[Key[Any]]]:
    """The keys under their headings. Those that have none come last."""
    found: dict[Text, list[Key[Any]]] = {}
    for owner in record.__mro__:
        heading = _OWN if owner is Lore else _OTHERS
        for name, member in vars(owner).items():
            if isinstance(member, Section):
                heading = member.label
            elif isinstance(member, Key) and record.keys.get(name) is member:
                found.setdefault(heading, []).append(member)
    return dict(sorted(found.items(), key=lambda section: section[0] == _OTHERS))


def changed(options: Record) -> dict[str, Any]:
    """The options that differ from their defaults, as TOML holds them."""
    usual = type(options)().plain(defaults=True)
    return {name: value for name, value in options.plain().items() if value != usual.get(name)}


class _Quoted(int):
    option: str
    index: int | None
    times: int


def quoted(key: Key[Any], index: int | None = None, times: int = 1) -> int:
    """For a help text: the option's default, which `as_played` replaces by its present value."""
    default: Any = key.default
    number = _Quoted(times * (default if index is None else default[index]))
    number.option, number.index, number.times = key.name, index, times
    return number


def as_played(value: Value, options: Record) -> Value:
    """With the present value of each option that it quotes."""
    if isinstance(value, _Quoted):
        present = getattr(options, value.option)
        return value.times * int(present if value.index is None else present[value.index])
    if isinstance(value, Text) and value.values:
        return Text(value.template, **{n: as_played(v, options) for n, v in value.values.items()})
    if isinstance(value, tuple):
        return tuple(as_played(item, options) for item in value)
    return value


def basis_as_played(rule: Rule, options: Record) -> Basis:
    """A rule whose numbers a group has changed is their house rule."""
    words = tuple(filter(None, (rule.help, getattr(rule, "cost", None))))
    return rule.basis if as_played(words, options) == words else HOUSE
