"""Parry and dodge."""

from msgspec import Struct

from scathe.dice import WRITTEN, Sum, Term, house, tally, written
from scathe.rules import Rule, quoted, situation
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.scores import Guard, Strike
from scathe.text import Text

_AGAINST_CHARGE = {"parry": Options.parry_against_charge, "dodge": Options.dodge_against_charge}

DEFENCES = (
    Rule(
        label=Text("Parry"),
        term="parade",
        basis=WRITTEN,
        help=Text(
            "{charge:+} against a charge. A powerful blow parried with a "
            "margin of {margin} or less still lands, weakened by half the defender's power.",
            charge=quoted(Options.parry_against_charge),
            margin=quoted(Options.weak_parry),
        ),
    ),
    Rule(
        label=Text("Dodge"),
        term="esquive",
        aliases=("Ausweichen",),
        basis=WRITTEN,
        help=Text(
            "Hindrance counts {n} times; {charge:+} against a charge. After a dodged powerful "
            "blow, the riposte is defended at {riposte:+}.",
            n=quoted(Options.dodge_hindrance),
            charge=quoted(Options.dodge_against_charge),
            riposte=quoted(Options.against_riposte),
        ),
    ),
)


class Defence(Struct, frozen=True):
    is_parry: bool
    score: Sum
    speed: Term


def _open_to(strike: Strike, guard: Guard) -> tuple[str, ...]:
    declared = strike.order.defence
    if declared != "auto":
        return () if declared == "none" else (declared,)
    if strike.is_shot:
        return ("dodge",) if guard.options.dodge_shots else ()
    return ("parry", "dodge")


def defence_against(strike: Strike, guard: Guard, is_riposte: bool) -> Defence | None:
    """The one declared, or else that with the higher score, or of equals the faster."""
    order, options = strike.order, guard.options
    others = (order.opponents or guard.opponents) - 1
    dodge_speed = order.dodge_speed or options.dodge_speed
    known = {
        "parry": (guard.parry, written("weapon speed", guard.weapon_speed)),
        "dodge": (guard.dodge, house("speed of the dodge", dodge_speed)),
    }
    defences = []
    for kind in _open_to(strike, guard):
        own, speed = known[kind]
        if own is not None:
            score = tally(
                own,
                options.term(_AGAINST_CHARGE[kind], Text("charge"), times=order.charge != "none"),
                options.term(Options.further_opponent, Text("further opponents"), times=others),
                options.term(Options.against_riposte, Text("riposte"), times=is_riposte),
                situation(order.defence_modifier),
            )
            defences.append(Defence(kind == "parry", score, speed))
    return max(defences, key=lambda defence: (defence.score, defence.speed.amount), default=None)
