"""Tactics in the reader's words."""

from collections.abc import Sequence

from scathe.render.language import Language
from scathe.render.odds.settings import value_of
from scathe.rules import Move, Pick, System
from scathe.text import Text, Value, verbatim
from scathe.turns.lines import COMMON_NUMBERS, COUNTER, DEFEND, FLEE, ROUND, SHARES, Line, Test
from scathe.turns.syntax import DEFENDING, FLEEING

_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def in_words(lines: Sequence[Line], foe: str | None, language: Language) -> Text:
    """Such as “Quick attack if wound modifier of Ork ≤ -2; otherwise Attack (Wuchtschlag)”."""
    system, parts = language.system, list[Text]()
    assert system
    for line in lines:
        said = line_in_words(system, line, language, foe)
        if not line.tests:
            said = Text("otherwise {move}" if parts else "Always {move}", move=said)
        parts.append(said)
    return Text("{lines}", lines="; ".join(map(language, parts)))


def line_in_words(system: System, line: Line, language: Language, foe: str | None = None) -> Text:
    moves = tuple(move_in_words(system, move) for move in line.moves)
    said = (
        Text("The best of: {moves}", moves=moves) if line.is_best else Text("{moves}", moves=moves)
    )
    if not moves:
        said = Text("The best move") if line.is_best else Text("Target")
    if line.target:
        whom = line.target.name or line.target.rule.label
        said = Text("{move} → {whom}", move=said, whom=whom)
    if not line.tests:
        return said
    tests = (language(_test(system, test, foe)) for test in line.tests)
    return Text("{move} if {tests}", move=said, tests=language(Text(" and ")).join(tests))


def move_in_words(system: System, move: Move) -> Text:
    if move.action == FLEE:
        return FLEEING.label
    deed, details = verbatim(move.action), list[Value]()
    if move.action == DEFEND or system.has_action(move.action):
        action = system.action("attack" if move.action == DEFEND else move.action)
        deed = DEFENDING.label if move.action == DEFEND else action.label
        for name, word in move.details:
            key = action.details.keys[name]
            value = value_of(key, word)
            is_plain = isinstance(key, Pick) or key.label == deed or hasattr(key, "choices")
            details += [value if is_plain else Text("{what}: {value}", what=key.label, value=value)]
    else:  # one of a fighter's own
        details += (f"{name} {word}" for name, word in move.details)
    return Text("{deed} ({details})", deed=deed, details=(*details,)) if details else deed


def _test(system: System, test: Test, foe: str | None) -> Text:
    labels = {number.name: number.label for number in (*COMMON_NUMBERS, *system.tactic.numbers)}
    number: Value = labels.get(test.number, test.number.removeprefix(COUNTER))
    if test.of_foe:
        number = Text("{key} of {who}", key=number, who=foe or Text("the foe"))
    elif test.number != ROUND.name:
        number = Text("{number} (own)", number=number)
    value = (
        Text("{n}\u00a0%", n=round(100 * test.value, 6)) if test.number in SHARES else test.value
    )
    sign = _SIGNS.get(test.comparison, test.comparison)
    return Text("{number} {sign} {value}", number=number, sign=sign, value=value)
