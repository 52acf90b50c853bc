"""Tests: the dice that a fighter brings to each, and how many successes may count."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from scathe.dice import (
    READING,
    WRITTEN,
    Dice,
    PoolDie,
    Roll,
    Sum,
    Term,
    house,
    outcomes,
    reading,
    tally,
    written,
)
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import Fighter, encumbrance, is_mounted, penalty
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.profile import Profile, Weapon
from scathe.text import Text

MELEE_ATTRIBUTES = ("dexterity", "agility", "strength")
RANGED_ATTRIBUTES = ("dexterity", "strength", "attention")


class Pool(Struct, frozen=True, cache_hash=True):
    label: Text
    dice: Sum
    die: PoolDie
    limit: int | None = None

    def plus(self, *terms: Term | Sum) -> "Pool":
        """Modifiers add or remove dice, and never change a limit."""
        return Pool(self.label, tally(self.dice, *terms), self.die, self.limit)

    def roll(self, roll: Roll, dice: Dice) -> int:
        return dice.successes(roll, dice.show(self.label, self.dice, roll.by), self.limit, self.die)


def limited(label: Text, dice: Sum, die: PoolDie, limit: int | None) -> Pool:
    if limit is not None:
        label = Text("{pool} (limit {limit})", pool=label, limit=limit)
    return Pool(label, dice, die, limit)


@lru_cache(maxsize=1024)
def expected_successes(dice: int, limit: int | None, die: PoolDie) -> Fraction:
    chances = outcomes(lambda source: source.successes(rolls.DEFENCE, dice, limit, die))
    return sum((hits * chance for hits, chance in chances.items()), Fraction())


def value(fighter: Fighter, name: str) -> Term:
    """An attribute or a skill, under its own label."""
    return Term(Profile.keys[name].label, getattr(fighter.profile, name), WRITTEN)


def combat_value(fighter: Fighter, weapon: Weapon) -> Term:
    profile = fighter.profile
    if fighter.options.combat_value == "attribute":
        usual = "dexterity" if weapon.ranged else "strength"
        attribute = value(fighter, weapon.attribute if weapon.has("attribute") else usual)
        return Term(attribute.label, attribute.amount, READING)
    if profile.berserker and not weapon.ranged:
        return written("Strength of a berserker", profile.strength)
    if weapon.ranged:
        names = profile.ranged_style or RANGED_ATTRIBUTES
    else:
        names = profile.style or MELEE_ATTRIBUTES
    best, second, *_ = sorted((value(fighter, name) for name in names), key=lambda t: -t.amount)
    rounded_up = (best.amount + second.amount + 1) // 2
    return written("mean of {one} and {other}", rounded_up, one=best.label, other=second.label)


def weapon_skill(fighter: Fighter, weapon: Weapon) -> tuple[Sum, int | None]:
    """The dice of an attack or a parry before any modifier, and their limit."""
    base = combat_value(fighter, weapon)
    skill = value(fighter, "ranged" if weapon.ranged else "melee")
    is_limited = fighter.options.success_limit == "lower"
    return tally(base, skill), max(1, min(base.amount, skill.amount)) if is_limited else None


def wounds(fighter: Fighter) -> Term:
    return Term(Text("wounds"), penalty(fighter), fighter.options.basis_of(Options.wound_steps))


def hindrances(fighter: Fighter, scope: str = "all") -> Iterator[Term]:
    """What bears on every rolled action."""
    yield wounds(fighter)
    if fighter.turn.outmanoeuvred:
        yield written("outmanoeuvred", -fighter.turn.outmanoeuvred)
    yield from fighter.modifiers(scope)


def burden(fighter: Fighter) -> Iterator[Term]:
    if dice := encumbrance(fighter):
        yield written("encumbrance", -dice)


def saddle(fighter: Fighter) -> Iterator[Term]:
    if is_mounted(fighter):
        yield written("mounted", fighter.profile.riding)


def resistance(fighter: Fighter) -> Pool:
    options, constitution = fighter.options, fighter.profile.constitution
    hindered, label = (
        options.wounds_hinder_resistance,
        Text("Constitution × {n}", n=options.resistance_dice),
    )
    dice = tally(
        options.term(Options.resistance_dice, label, times=constitution),
        reading("wounds", penalty(fighter) if hindered else 0),
        *fighter.modifiers(rolls.RESISTANCE.name),
    )
    return Pool(Text("Dice to resist"), dice, options.die)


def attentive(fighter: Fighter, skill: str) -> Sum:
    """The dice of Medicine or Perception."""
    attention = house("Attention", fighter.profile.attention)
    return tally(attention, value(fighter, skill), *hindrances(fighter, skill))
