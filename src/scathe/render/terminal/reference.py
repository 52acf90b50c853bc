"""A system's declarations, listed in a terminal: actions, options, keys and rolls."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rich.console import RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text as Ink

from scathe.play.campaign import Member
from scathe.play.roster import Identity, fighter_records
from scathe.render.language import Language
from scathe.render.terminal.layout import grid, indented, pairs
from scathe.rules import Action, Code, Flag, Kind, OneOf, Part, Parts, Record, Rule, System
from scathe.rules.records import Key
from scathe.text import Text, Value

LONGEST_DEFAULT = 40

_KINDS = {
    Kind.ACTION: Text("Actions"),
    Kind.REACTION: Text("Reactions"),
    Kind.TREATMENT: Text("Treatments"),
    Kind.RULING: Text("The game master's rulings"),
}


def flag(key: Key[Any]) -> str:
    return "--" + key.name.replace("_", "-")


def about(key: Key[Any], language: Language) -> str:
    """The key's label and help, what it takes, and its default."""
    notes: list[Value] = []
    if choices := getattr(key, "choices", None):
        notes.append(" | ".join(choices))
    if inner := getattr(key, "of", None):
        notes.append(Text("with the keys {keys}", keys=tuple(inner.keys)))
    if isinstance(key, Code):
        notes.append(Text("such as {example}", example=key.example))
    if key.required:
        notes.append(Text("needed"))
    elif key.default and len(key.typed(key.default)) <= LONGEST_DEFAULT:
        notes.append(Text("default {value}", value=key.typed(key.default)))
    words = language(key.label) + (f" ({'; '.join(map(language, notes))})" if notes else "")
    return f"{words}. {language(key.help)}" if key.help else words


def flags(record: type[Record], language: Language) -> list[tuple[str, str]]:
    return [
        (flag(key) + ("" if isinstance(key, Flag) else " VALUE"), about(key, language))
        for key in record.keys.values()
    ]


def options(values: Record, language: Language) -> RenderableType:
    """Each option with its present value and its basis."""
    table = grid(*map(language, (Text("Option"), Text("Value"), Text("Basis"), Text("Meaning"))))
    for name, key in values.keys.items():
        is_set = values.has(name) or key.default is not None
        value = key.typed(getattr(values, name)) if is_set else "-"
        table.add_row(
            Ink(name, "bold"),
            Ink(value if len(value) <= LONGEST_DEFAULT else language.say("(a table)")),
            Ink(language(key.basis.label) if key.basis else "", "cyan"),
            Ink(about(key, language)),
        )
    return table


def rules(system: System, values: Record, language: Language) -> Iterator[RenderableType]:
    yield Ink.assemble((language(system.title), "bold"), f"  ({system.id})")
    sections: dict[Text, RenderableType] = {}
    for kind, heading in _KINDS.items():
        listed: list[Rule] = [action for action in system.actions if action.kind is kind]
        if listed := listed + list(system.defences if kind is Kind.REACTION else ()):
            sections[heading] = _rules(listed, language)
    if values.keys:
        sections[Text("Options")] = options(values, language)
    sections[Text("A fighter's keys")] = _keys(fighter_records(system), language)
    if system.recovery.care.keys:
        sections[Text("Rest and care")] = pairs(flags(system.recovery.care, language))
    sections[Text("Rolls")] = pairs((roll.name, language(roll.label)) for roll in system.rolls)
    sections[Text("The tactic for odds")] = Ink(language(system.tactic.description))
    for heading, section in sections.items():
        yield Ink("\n" + language(heading), "bold underline")
        yield indented(section)


def _rules(listed: Iterable[Rule], language: Language) -> RenderableType:
    table = grid("", "", "")
    for rule in listed:
        label = language(rule.label)
        words = Ink(label if rule.term in ("", label) else f"{label} ({rule.term})")
        if isinstance(rule, Action) and rule.cost:
            words.append(f", {language(rule.cost)}")
        if rule.help:
            words.append(f"\n{language(rule.help)}", "dim")
        if isinstance(rule, Action) and rule.details.keys:
            words.append("\n" + " ".join(map(flag, rule.details.keys.values())), "dim")
        name = rule.id if isinstance(rule, Action) else ""
        table.add_row(Ink(name, "bold"), Ink(language(rule.basis.label), "cyan"), words)
    return table


def _keys(records: Iterable[type[Record]], language: Language) -> RenderableType:
    table = grid("", "", "")
    for key in (key for record in records for key in record.keys.values()):
        aliases = Ink("\n".join(key.aliases[:2]), "dim")
        table.add_row(Ink(key.name, "bold"), aliases, Ink(about(key, language)))
    return table


def profiles(members: Iterable[Member], language: Language, width: int) -> Segments:
    """Each fighter's given values. They are wrapped here, as Rich takes seconds for thousands."""
    room = max(10, width - 2)
    fitting = re.compile(rf"\S.{{0,{room - 1}}}(?= |$)|\S+", re.MULTILINE)
    bold, dim, segments = Style(bold=True), Style(dim=True), []
    for member in members:
        lines = (part for line in _described(member) for part in fitting.findall(language(line)))
        segments += [
            Segment(member.name, bold),
            Segment(f"  {member.identity.side}\n", dim),
            Segment("".join(f"  {line}\n" for line in lines)),
        ]
    return Segments(segments)


def _described(member: Member) -> list[Value]:
    """One line for the short values, and one for each other."""
    values = _given(member.fighter.profile) | _given(member.identity)
    del values[Identity.name]
    values.pop(Identity.side, None)
    flat = tuple(Text("{k} {v}", k=key.label, v=v) for key, v in values.items() if _is_flat(key))
    nested = [
        Text("{what}: {value}", what=key.label, value=value)
        for key, value in values.items()
        if not _is_flat(key)
    ]
    return [flat, *nested]


def _is_flat(key: Key[Any]) -> bool:
    return not isinstance(key, Part | Parts) and not getattr(key, "long", False)


def _given(record: Record) -> dict[Key[Any], Value]:
    keys = [key for name, key in record.keys.items() if record.has(name)]
    return {key: _shown(key, getattr(record, key.name)) for key in keys}


def _shown(key: Key[Any], value: Any) -> Value:
    if isinstance(key, Flag):
        return Text("yes") if value else Text("no")
    if isinstance(key, OneOf):
        return key.choices[value].label
    if isinstance(key, Part | Parts):
        parts = [_given(part).items() for part in (value if isinstance(key, Parts) else [value])]
        lists = [tuple(Text("{k} {v}", k=k.label, v=v) for k, v in part) for part in parts]
        return tuple(Text("({values})", values=values) for values in lists)
    return key.typed(value)
