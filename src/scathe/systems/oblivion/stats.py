"""The values that a fighter has now."""

from collections.abc import Iterator
from contextlib import suppress

from scathe.errors import MissingValue
from scathe.rules import Stat
from scathe.systems.oblivion.condition import Fighter, armour, hands
from scathe.systems.oblivion.defence import guard
from scathe.systems.oblivion.order import Order
from scathe.systems.oblivion.pools import Pool
from scathe.systems.oblivion.profile import Weapon
from scathe.systems.oblivion.strike import strike
from scathe.text import Text


def stats(fighter: Fighter) -> Iterator[Stat]:
    name = hands(fighter)[0]
    damage = str(fighter.profile.arsenal[name].damage)
    yield Stat(Text("In hand"), Weapon.label_of(name), remark=damage)
    with suppress(MissingValue):
        yield _dice(Text("Attack"), strike(fighter, Order()).pool)
    with suppress(MissingValue):
        stand = guard(fighter)
        if (parry := stand.parry) and stand.shield:
            parry = parry.plus(stand.shield.term(stand.shield.parry))
        if parry:
            yield _dice(Text("Parry"), parry)
        if stand.dodge:
            yield _dice(Text("Dodge"), stand.dodge)
        yield _dice(Text("Resistance"), stand.resistance)
    yield Stat(Text("Armour"), armour(fighter))


def _dice(label: Text, pool: Pool) -> Stat:
    limit = "" if pool.limit is None else Text("limit {limit}", limit=pool.limit)
    return Stat.summed(label, pool.dice, limit)
