"""How fighters behave when no person decides for them, and what of them still matters then."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from scathe.dice import Role
from scathe.rules import Choice, Move, Parting, Situation, State, Tactic
from scathe.systems.parlefer.condition import (
    Condition,
    Fighter,
    Wound,
    death_at,
    melee_weapon,
    state,
    weapon_in_hand,
    worst,
)
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.profile import Weapon
from scathe.systems.parlefer.rolls import can_succeed
from scathe.systems.parlefer.scores import strike
from scathe.text import Text

_ATTACK = Move("attack")


def adapt(fighter: Fighter, move: Move, situation: Situation) -> Move | None:
    """A shot is made with the first ranged weapon, and any other blow with the melee weapon."""
    profile = fighter.profile
    if move.action == "wield":
        held = [profile.name_of(weapon_in_hand(fighter))]
        return None if Weapon.meant(move.given("weapon") or "", held) else move
    if move.action != "attack":
        return move
    if situation.is_distant or move.given("range"):
        bows = [name for name, weapon in profile.arsenal.items() if weapon.is_ranged]
        return move.by_default(weapon=bows[0], range="medium") if bows else None
    if weapon_in_hand(fighter).is_ranged:
        move = move.by_default(weapon=profile.name_of(melee_weapon(fighter)))
    return move.by_default(both_declare=True)


def menu(fighter: Fighter) -> Iterator[Move]:
    profile = fighter.profile
    blades = [name for name, w in profile.arsenal.items() if not (w.is_ranged or w.unarmed)]
    for name in [name for name in blades if profile.has_skill_with(profile.arsenal[name])] or [""]:
        weapon = {"weapon": name} if len(blades) > 1 and name else {}
        yield from (Move.of("attack", blow=b, **weapon) for b in ("normal", "weak", "powerful"))


@lru_cache(maxsize=256)
def _normal_blow(weapon: str) -> Order:
    return Order(weapon=weapon)


def gives_up(fighter: Fighter) -> bool:
    """No roll lets their blow succeed. A missing skill is for the attack itself to name."""
    weapon = melee_weapon(fighter)
    if not fighter.profile.has_skill_with(weapon):
        return False
    blow = strike(fighter, _normal_blow(fighter.profile.name_of(weapon)))
    return not can_succeed(blow.score, fighter.options)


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
        "Both declare the attack. During an approach, shots are made at medium range. "
        "A fighter whose blows cannot succeed has lost. "
        "Bleeding is not counted, as it starts after the fight."
    ),
    usual=lambda fighter, situation: (_ATTACK,),
    gives_up=gives_up,
    adapt=adapt,
    menu=menu,
    named={
        "cautious": ("flee if penalty <= -2", "attack blow=weak if penalty <= -1"),
        "all-out": ("attack blow=powerful charge=medium if round = 1", "attack blow=powerful"),
        "archer": ("attack range=short",),
    },
    numbers=(
        Choice("penalty", "penalty", "Abzug", "malus"),
        Choice("vitality_left", "PV left", "PV", "vitalité"),
    ),
    defender_keys=("defence", "dodge_speed"),
    partings=(Parting(Move("flee"), by=Role.ACTOR),),
    essence=essence,
)
