"""Parry and dodge."""

from msgspec import Struct

from scathe.dice import WRITTEN, Sum, tally, written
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
            "A test of the weapon skill; -3 against a charge. A powerful blow parried with a "
            "margin of 1 or less still lands, weakened by half the defender's power."
        ),
    ),
    Rule(
        label=Text("Dodge"),
        term="esquive",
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
    speed: int


def defence_against(strike: Strike, guard: Guard, is_riposte: bool) -> Defence | None:
    """The one declared, or else that with the higher score, or of equals the faster."""
    order = strike.order
    wanted = [order.defence]
    if order.defence == "best":
        wanted = ["parry", "dodge"] if not strike.is_shot else ["dodge"] * guard.options.dodge_shots
    known = {
        "parry": (guard.parry, guard.weapon_speed),
        "dodge": (guard.dodge, order.dodge_speed or guard.options.dodge_speed),
        "none": (None, 0),
    }
    defences = []
    for kind in wanted:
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
    return max(defences, key=lambda defence: (defence.score, defence.speed), default=None)
