"""Rosters in TOML: `rules`, an `[options]` table and `[[fighter]]` tables."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice

from scathe import limits
from scathe.errors import BadInput, Faults, excerpt, unknown
from scathe.files.rosters.builder import (
    OPTION_WORDS,
    RULES_WORDS,
    RosterBuilder,
    UnknownRules,
    agreed_system,
    called,
    is_among,
)
from scathe.files.rosters.refusals import too_deep
from scathe.files.rosters.stats import is_abbreviation, with_stats
from scathe.files.rosters.toml_syntax import parse_toml
from scathe.play.roster import Entrant, Roster, check_fighters, fighter_records, read_entrant
from scathe.rules import Record, System
from scathe.rules.records import inline_toml
from scathe.text import Text

_FIGHTER_WORDS = {"fighter", "fighters", "kampfer", "kaempfer", "combattant", "combattants"}
_SECTIONS = {"rules": RULES_WORDS, "options": OPTION_WORDS, "fighter": _FIGHTER_WORDS}
_FIRST_LINES = re.compile(r"^[^\S\n]*+([^#\s][^\n]{0,100})", re.MULTILINE)
_TABLE = re.compile(r"\[\[?[^\[\],;]+\]\]?\s*(#|$)")
_ASSIGNMENT = re.compile(r"""["']?(?!sep\b)[\w .-]+["']?\s*=""", re.IGNORECASE)
_ASSIGNED_LIST = re.compile(r"\w+\s*=\s*\[")
_CELLS = re.compile(r"[^=#\[]+[,;\t][^=]+")
_WIDTH = 100


def looks_like_toml(text: str) -> bool:
    """Whether most of the first lines begin a table or give a key its value."""
    lines = [line[1] for line in islice(_FIRST_LINES.finditer(text), 8)]
    if lines and _CELLS.fullmatch(lines[0]):
        return False
    if any(line.startswith("[[") for line in lines):
        return True
    signs = sum(bool(_TABLE.match(line) or _ASSIGNMENT.match(line)) for line in lines[:3])
    return 2 * signs > len(lines[:3]) or any(map(_ASSIGNED_LIST.match, lines))


def read_toml(text: str, rules: str | None) -> Roster:
    document, faults = parse_toml(text, lambda w: "fighter" if _section(w) == "fighter" else None)
    builder = RosterBuilder()
    for fault in faults:
        builder.refuse(fault)
    sections = _sections(document, builder)
    try:
        system = agreed_system(excerpt(sections.get("rules", "")).strip(), rules)
        if system is None:
            raise UnknownRules
    except BadInput as fault:
        raise (Faults([*builder.faults, fault]) if builder.faults else fault) from None
    options = _options(system, sections.get("options", {}), builder)
    listed = sections.get("fighter", [])
    fighters = listed if isinstance(listed, list) else [listed]
    check_fighters(len(fighters))
    for number, values in enumerate(fighters, 1):
        try:
            entrant = _entrant(system, _table(values), builder)
        except BadInput as fault:
            builder.refuse(fault.at(called(values if isinstance(values, dict) else {}, number)))
        else:
            builder.add(entrant)
    return builder.roster(system, options)


def _entrant(system: System, values: Mapping[str, object], builder: RosterBuilder) -> Entrant:
    """A foe may have stats that these rules do not know. In a hero's, they are likelier slips."""
    records = fighter_records(system)
    stats = {
        word: value
        for word, value in values.items()
        if is_abbreviation(word) and isinstance(value, int | str)
        if not any(record.find(word) for record in records)
    }
    if stats:
        with suppress(BadInput):
            entrant = read_entrant(system, {w: v for w, v in values.items() if w not in stats})
            if not entrant.identity.is_hero:
                why = Text("it is no key of these rules")
                builder.remark(
                    Text("kept as a note: {why}", why=why), entrant.identity.name, *stats
                )
                return with_stats(entrant, stats)
    return read_entrant(system, values)


def _section(word: str) -> str | None:
    return next((name for name, words in _SECTIONS.items() if is_among(word, words)), None)


def _sections(document: Mapping[str, object], builder: RosterBuilder) -> dict[str, object]:
    sections: dict[str, object] = {}
    for word, value in document.items():
        if (name := _section(word)) is None:
            builder.refuse(unknown(Text("key"), word, _SECTIONS))
        elif name in sections:
            builder.refuse(BadInput("given twice, also as “{other}”", other=name).at(excerpt(word)))
        else:
            sections[name] = value
    return sections


def _options(system: System, values: object, builder: RosterBuilder) -> Record:
    try:
        return system.options(**_table(values))
    except BadInput as fault:
        builder.refuse(fault.at("[options]"))
        return system.options()


def _table(values: object) -> Mapping[str, object]:
    """The values of one fighter or of the options, if they are few and shallow enough."""
    if not isinstance(values, dict):
        raise BadInput("a table of keys is expected, not “{found}”", found=excerpt(values))
    level: list[object] = [values]
    count = 0
    for _ in range(limits.NESTING):
        level = [inner for outer in level for inner in _within(outer)]
        if (count := count + len(level)) > limits.VALUES_IN_TABLE:
            raise BadInput(
                "past the limit of {limit} values in one table", limit=limits.VALUES_IN_TABLE
            )
        if not level:
            return values
    raise too_deep()


def _within(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def write_toml(roster: Roster) -> bytes:
    tables = [f"rules = {inline_toml(roster.system.id)}\n"]
    if options := roster.options.plain():
        tables.append("[options]\n" + _lines(options))
    tables += ["[[fighter]]\n" + _lines(entrant.plain()) for entrant in roster.entrants]
    return "\n".join(tables).encode()


def _lines(values: Mapping[str, object]) -> str:
    return "".join(_line(name, value) + "\n" for name, value in values.items())


def _line(name: str, value: object) -> str:
    line = f"{name} = {inline_toml(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return line
    return f"{name} = [\n" + "".join(f"    {inline_toml(item)},\n" for item in value) + "]"
