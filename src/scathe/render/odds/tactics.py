"""What a result has to say about tactics."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scathe.odds.results import FightOdds
from scathe.text import Text
from scathe.turns.syntax import write_line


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
    if any(advice.has_standoff for fight in fights for advice in fight.advice):
        yield Text(
            "In some positions each would rather wait for the other. This is one way for both "
            "to play their best; another may give other odds."
        )
