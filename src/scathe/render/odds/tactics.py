"""Tactics in the reader's words, and what a result has to say about them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scathe.odds.results import FightOdds
from scathe.render.language import Language
from scathe.render.odds.settings import value_of
from scathe.rules import Move, Pick, System
from scathe.text import Text, Value, verbatim
from scathe.turns.lines import COMMON_NUMBERS, COUNTER, FLEE, ROUND, SHARES, Line, Test
from scathe.turns.syntax import FLEEING, write_line

_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def in_words(lines: Sequence[Line], foe: str | None, language: Language) -> Text:
    """Such as “Quick attack if wound modifier of Ork ≤ -2; otherwise Attack (Wuchtschlag)”."""
    system, parts = language.system, []
    assert system
    for line in lines:
        move = _move(system, line.moves[0])
        if line.tests:
            tests = language(Text(" and ")).join(
                language(_test(system, t, foe)) for t in line.tests
            )
            parts.append(Text("{move} if {tests}", move=move, tests=tests))
        else:
            parts.append(Text("otherwise {move}" if parts else "Always {move}", move=move))
    return Text("{lines}", lines="; ".join(map(language, parts)))


def _move(system: System, move: Move) -> Text:
    if move.action == FLEE:
        return FLEEING.label
    if not system.has_action(move.action):
        given = tuple(f"{name} {word}" for name, word in move.details)
        deed = verbatim(move.action)
        return Text("{deed} ({details})", deed=deed, details=given) if given else deed
    action = system.action(move.action)
    details: list[Value] = []
    for name, word in move.details:
        key = action.details.keys[name]
        value = value_of(key, word)
        is_plain = isinstance(key, Pick) or key.label == action.label or hasattr(key, "choices")
        details.append(value if is_plain else Text("{what}: {value}", what=key.label, value=value))
    return (
        Text("{deed} ({details})", deed=action.label, details=(*details,))
        if details
        else action.label
    )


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


def notes(fights: Sequence[FightOdds]) -> Iterator[Text]:
    first = fights[0]
    yield from _advice(fights)
    sharing = defaultdict[tuple[str, ...], list[str]](list)
    for name, lines in first.tactics.items():
        if all(fight.tactics.get(name) == lines for fight in fights):
            sharing[lines].append(name)
    for lines, names in sharing.items():
        yield Text("Tactic of {names}: {lines}.", names=(*names,), lines="; ".join(lines))
    for line, who in {k: v for fight in fights for k, v in fight.untaken.items()}.items():
        having = [f for f in fights if any(line in f.tactics.get(name, ()) for name in who)]
        if all(line in fight.untaken for fight in having):
            yield Text("Never taken by {names}: “{line}”.", names=who, line=line)
    has_own = any(fight.tactics for fight in fights)
    yield Text(
        "Where no line applies: {tactic}" if has_own else "Tactic: {tactic}", tactic=first.tactic
    )
    if first.targeting:
        whom = first.targeting.label
        yield Text(
            "Unless a line says otherwise, each attacks {whom}."
            if has_own
            else "Each attacks {whom}.",
            whom=whom,
        )
    if first.from_round:
        yield Text(
            "From the fight as it stands in round {n}, which counts as the first.",
            n=first.from_round,
        )
    if first.surprised:
        yield Text("Surprised: {names}.", names=first.surprised)
    if first.approach:
        yield Text("For {n} {n:round|rounds}, only missiles reach.", n=first.approach)
    yield Text(
        "Left out: ground, cover and who stands where, so that after any approach all are within "
        "reach; and what becomes of the fallen."
    )


def _advice(fights: Sequence[FightOdds]) -> Iterator[Text]:
    for advice in fights[0].advice if len(fights) == 1 else ():
        lines = "; ".join(map(write_line, advice.advised.lines))
        yield Text("The advice for {names}, as a tactic: {lines}", names=advice.names, lines=lines)
    ranked = [advice.sampling for fight in fights for advice in fight.advice if advice.sampling]
    if ranked:
        yield Text(
            "Best play is not solved here. A few simple tactics were ranked by {runs} simulated "
            "fights each, and the result is that of the one advised; better ones may exist.",
            runs=ranked[0].runs,
        )
    elif any(len(fight.advice) > 1 for fight in fights):
        yield Text("Both play their best. Each advice is measured against the other's best play.")
