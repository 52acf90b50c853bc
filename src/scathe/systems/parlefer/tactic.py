"""How fighters behave when odds are counted."""

from functools import lru_cache

from msgspec.structs import replace

from scathe.rules import State, Tactic
from scathe.systems.parlefer.condition import (
    Condition,
    Fighter,
    Wound,
    death_at,
    melee_weapon,
    state,
    worst,
)
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.rolls import can_succeed
from scathe.systems.parlefer.scores import strike
from scathe.text import Text


def order(fighter: Fighter) -> Order:
    return _normal_blow(fighter.profile.name_of(melee_weapon(fighter)))


@lru_cache(maxsize=256)
def _normal_blow(weapon: str) -> Order:
    return Order(weapon=weapon, both_declare=True)


def gives_up(fighter: Fighter) -> bool:
    """No roll lets their blow succeed. A missing skill is for the attack itself to name."""
    if not fighter.profile.has_skill_with(melee_weapon(fighter)):
        return False
    return not can_succeed(strike(fighter, order(fighter)).score)


def essence(fighter: Fighter) -> Fighter:
    """Nothing bleeds or heals within a fight, so only the PV and the worst wound count."""
    vitality, now = fighter.profile.performances.vitality, state(fighter)
    if now is not State.OK:
        left = death_at(fighter) if now is State.DEAD else 0
        return replace(fighter, condition=Condition(vitality - left))
    wounds = (Wound(worst(fighter)),) if fighter.condition.wounds else ()
    return replace(fighter, condition=Condition(fighter.condition.lost, wounds))


TACTIC = Tactic(
    description=Text(
        "Normal blows with the first melee weapon, and always the better of parry and dodge. "
        "Both declare the attack. A fighter whose blows cannot succeed has lost. "
        "Bleeding is not counted, as it starts after the fight."
    ),
    order=order,
    gives_up=gives_up,
    essence=essence,
)
