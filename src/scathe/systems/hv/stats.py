"""The values that a fighter has now."""

from collections.abc import Iterator
from contextlib import suppress

from scathe.dice import Sum, tally
from scathe.errors import MissingValue
from scathe.rules import Stat
from scathe.systems.hv.attack import strike
from scathe.systems.hv.blows import build_of
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.defences import dodge_of, parries_of
from scathe.systems.hv.order import Order
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.weapons import in_hand
from scathe.text import Text


def stats(fighter: Fighter) -> Iterator[Stat]:
    with suppress(MissingValue):
        blow = strike(fighter, Order())
        force = blow.force
        damage = Text("{n}d{sides}{bonus:+}", n=force.count, sides=force.sides, bonus=force.bonus)
        if not fighter.turn.disarmed:
            yield Stat(Text("In hand"), Weapon.label_of(in_hand(fighter)), remark=damage)
        yield Stat.summed(Text("FK") if blow.aim.missile else Text("AT"), blow.aim.value)
    parries = parries_of(fighter.with_turn(parried=False))
    means = (Text("PA"), parries.weapon), (Text("PA with the shield"), parries.shield)
    for label, parry in means:
        if isinstance(parry, Sum):
            yield Stat.summed(label, tally(parry, parries.modifiers))
    if dodge := dodge_of(fighter):
        yield Stat.summed(Text("Dodge"), tally(dodge.value, dodge.modifiers))
    if fighter.profile.has("armour") or fighter.bonus("armour"):
        by_zone = build_of(fighter).armour
        span = dict.fromkeys((min(by_zone), max(by_zone)))
        yield Stat(fighter.profile.keys["armour"].label, "–".join(map(str, span)))
