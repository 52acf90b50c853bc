"""A system's declarations, listed in a terminal: actions, options, keys and rolls."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from rich.console import RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text as Ink

from scathe.play.campaign import Member
from scathe.play.roster import Identity, fighter_records
from scathe.render.language import Language
from scathe.render.terminal.layout import grid, indented, pairs
from scathe.render.values import given
from scathe.rules import Action, Code, Flag, Kind, Part, Parts, Record, Rule, System
from scathe.rules.options import basis_as_played, changed, sections
from scathe.rules.records import Key
from scathe.text import Text, Value
from scathe.turns.lines import COMMON_NUMBERS
from scathe.turns.syntax import named_tactics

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
    words = language(key.label) + (f" ({language.clauses(notes)})" if notes else "")
    return f"{words}. {language(key.help)}" if key.help else words


def flags(record: type[Record], language: Language) -> list[tuple[str, str]]:
    return [
        (flag(key) + ("" if isinstance(key, Flag) else " VALUE"), about(key, language))
        for key in record.keys.values()
    ]


def options(
    values: Record, language: Language, only: Container[str] | None = None
) -> RenderableType:
    """Each option with its present value and its basis, section by section."""
    table = grid(*map(language, (Text("Option"), Text("Value"), Text("Basis"), Text("Meaning"))))
    ours, headed = changed(values), sections(type(values))
    for heading, keys in headed.items():
        listed = [key for key in keys if only is None or key.name in only]
        if listed and len(headed) > 1:
            table.add_row(Ink("\n" + language(heading), "underline"))
        for key in listed:
            is_set = values.has(key.name) or key.default is not None
            value = key.typed(getattr(values, key.name)) if is_set else "-"
            basis = Text("changed") if key.name in ours else key.basis and key.basis.label
            table.add_row(
                Ink(key.name, "bold"),
                Ink(value if len(value) <= LONGEST_DEFAULT else language.say("(a table)")),
                Ink(language(basis or ""), "yellow" if key.name in ours else "cyan"),
                Ink(about(key, language)),
            )
    return table


def rules(system: System, values: Record, language: Language) -> Iterator[RenderableType]:
    yield Ink.assemble((language(system.title), "bold"), f"  ({system.id})")
    parts: dict[Text, RenderableType] = {}
    for kind, heading in _KINDS.items():
        listed: list[Rule] = [action for action in system.actions if action.kind is kind]
        if listed := listed + list(system.defences if kind is Kind.REACTION else ()):
            parts[heading] = _rules(listed, values, language)
    if values.keys:
        parts[Text("Options")] = options(values, language)
    parts[Text("A fighter's keys")] = _keys(fighter_records(system), language)
    if system.recovery.care.keys:
        parts[Text("Rest and care")] = pairs(flags(system.recovery.care, language))
    parts[Text("Rolls")] = pairs((roll.name, language(roll.label)) for roll in system.rolls)
    parts[Text("The usual tactic")] = Ink(language(system.tactic.description))
    named = named_tactics(system).items()
    parts[Text("Whole tactics")] = pairs((name.name, "; ".join(lines)) for name, lines in named)
    numbers = (*COMMON_NUMBERS, *system.tactic.numbers)
    parts[Text("Numbers for a tactic's tests")] = pairs(
        (n.name, language(n.label)) for n in numbers
    )
    for heading, section in parts.items():
        yield Ink("\n" + language(heading), "bold underline")
        yield indented(section)


def _rules(listed: Iterable[Rule], values: Record, language: Language) -> RenderableType:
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
        basis = basis_as_played(rule, values)
        table.add_row(Ink(name, "bold"), Ink(language(basis.label), "cyan"), words)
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
        lines = (part for line in described(member) for part in fitting.findall(language(line)))
        segments += [
            Segment(member.name, bold),
            Segment(f"  {member.identity.side}\n", dim),
            Segment("".join(f"  {line}\n" for line in lines)),
        ]
    return Segments(segments)


def described(member: Member) -> list[Value]:
    """One line for the short values, and one for each other."""
    values = given(member.fighter.profile) | given(member.identity)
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
