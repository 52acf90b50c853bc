"""Parry and dodge."""

from msgspec import Struct

from scathe.dice import WRITTEN, Sum, Term, house, tally, written
from scathe.rules import Rule, situation
from scathe.systems.parlefer.scores import Guard, Strike
from scathe.text import Text

AGAINST_CHARGE = {"parry": -3, "dodge": -1}
AGAINST_RIPOSTE = -2
WEAK_PARRY = 1  # up to this margin, a powerful blow lands all the same

DEFENCES = (
    Rule(
        label=Text("Parry"),
        term="parade",
        basis=WRITTEN,
        help=Text(
            "-3 against a charge. A powerful blow parried with a "
            "margin of 1 or less still lands, weakened by half the defender's power."
        ),
    ),
    Rule(
        label=Text("Dodge"),
        term="esquive",
        aliases=("Ausweichen",),
        basis=WRITTEN,
        help=Text(
            "Hindrance counts double; -1 against a charge. After a dodged powerful blow, the "
            "riposte is defended at -2."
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
    order = strike.order
    dodge_speed = order.dodge_speed or guard.options.dodge_speed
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
                written("charge", AGAINST_CHARGE[kind] if order.charge != "none" else 0),
                written("further opponents", 1 - (order.opponents or guard.opponents)),
                written("riposte", AGAINST_RIPOSTE if is_riposte else 0),
                situation(order.defence_modifier),
            )
            defences.append(Defence(kind == "parry", score, speed))
    return max(defences, key=lambda defence: (defence.score, defence.speed.amount), default=None)
