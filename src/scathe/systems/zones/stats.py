"""The values that a fighter has now."""

from collections.abc import Iterator
from contextlib import suppress

from scathe.dice import Sum
from scathe.errors import MissingValue
from scathe.rules import Stat
from scathe.systems.zones.attack import guard, strike
from scathe.systems.zones.condition import Fighter, worn
from scathe.systems.zones.order import Order
from scathe.systems.zones.profile import DAMAGE_TYPES, armour_at
from scathe.text import Text


def stats(fighter: Fighter) -> Iterator[Stat]:
    with suppress(MissingValue):
        attack = strike(fighter, Order())
        weapon = attack.blow.weapon
        yield Stat(Text("In hand"), weapon.label, remark=str(weapon.damage))
        yield Stat.summed(Text("Attack"), attack.modifier)
    if isinstance(defence := guard(fighter).defence, Sum):
        yield Stat.summed(Text("Defence"), defence)
    pieces, zones = worn(fighter), fighter.options.zones
    values = [armour_at(pieces, zone, kind) for zone in zones for kind in DAMAGE_TYPES]
    yield Stat(Text("Armour"), "–".join(map(str, dict.fromkeys((min(values), max(values))))))
