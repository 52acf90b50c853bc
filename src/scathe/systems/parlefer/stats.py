"""The values that a fighter has now."""

from collections.abc import Iterator
from contextlib import suppress

from scathe.errors import MissingValue
from scathe.rules import Stat
from scathe.systems.parlefer.condition import Fighter, weapon_in_hand
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.scores import armour_of, dodge_score, parry_score, strike
from scathe.text import Text


def stats(fighter: Fighter) -> Iterator[Stat]:
    weapon, armour = weapon_in_hand(fighter), armour_of(fighter)
    yield Stat(Text("In hand"), weapon.label, remark=str(weapon.damage))
    with suppress(MissingValue):
        yield Stat.summed(Text("Attack"), strike(fighter, Order()).score)
    with suppress(MissingValue):
        yield Stat.summed(Text("Parry"), parry_score(fighter))
    with suppress(MissingValue):
        yield Stat.summed(Text("Dodge"), dodge_score(fighter))
    yield Stat(Text("Protection C / T / P"), " / ".join(str(armour.against(t)) for t in "CTP"))
