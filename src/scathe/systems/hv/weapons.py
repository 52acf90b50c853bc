"""Which weapon a fighter holds, in which arms, and how hard it strikes."""

from scathe.dice import Sum, Term, house, reading, tally, written
from scathe.rules import by_condition
from scathe.systems.hv.body import ARMS, HUMAN, SHIELD_ARM, SWORD_ARM
from scathe.systems.hv.condition import Fighter, is_usable, wound_loss
from scathe.systems.hv.profile import FISTS, Weapon


def weapon_named(fighter: Fighter, name: str) -> Weapon:
    """Everyone has fists."""
    return fighter.profile.arsenal.get(name, fighter.profile.fists)


def arms_for(fighter: Fighter, weapon: Weapon, off_hand: bool = False) -> tuple[int, ...]:
    """With a useless sword arm, one fights on with the other. Other bodies need no arm."""
    if fighter.profile.body != HUMAN:
        return ()
    if weapon.complete.two_handed:
        return ARMS
    return (SHIELD_ARM,) if off_hand or not is_usable(fighter, (SWORD_ARM,)) else (SWORD_ARM,)


def intact(fighter: Fighter) -> list[str]:
    return [name for name in fighter.profile.arsenal if name not in fighter.condition.destroyed]


@by_condition
def serviceable(fighter: Fighter) -> tuple[str, ...]:
    """The intact weapons for which the fighter still has the arms."""
    arsenal = fighter.profile.arsenal
    return tuple(
        name for name in intact(fighter) if is_usable(fighter, arms_for(fighter, arsenal[name]))
    )


def in_hand(fighter: Fighter) -> str:
    """The weapon last attacked with, or else the first that will do."""
    names = [*(serviceable(fighter) or intact(fighter)), FISTS.name]
    return fighter.turn.weapon if fighter.turn.weapon in names else names[0]


def skill(fighter: Fighter, weapon: Weapon, key: str) -> int:
    """`attack`, `parry` or `ranged`: the weapon's own value, or else the fighter's."""
    value: int = getattr(weapon if weapon.has(key) else fighter.profile, key)
    return value


def weapon_bonus(weapon: Weapon) -> Term:
    """The constant of its damage."""
    constant = weapon.complete.damage.constant
    return house("listed weapon", constant) if weapon.is_listed else written("weapon", constant)


def damage_bonus(fighter: Fighter, weapon: Weapon, arms: tuple[int, ...]) -> Sum:
    """The constant and TP/KK. Only a TP/KK that the roster itself gives insists on a KK."""
    profile, complete = fighter.profile, weapon.complete
    effects = fighter.bonuses("weapon_damage")
    if weapon.has("strength_bonus") or (complete.has("strength_bonus") and profile.has("strength")):
        strength = profile.strength - wound_loss(fighter, "strength", arms)
        rule = complete.strength_bonus
        return tally(weapon_bonus(weapon), reading("TP/KK", rule.at(strength)), *effects)
    return tally(weapon_bonus(weapon), *effects)
