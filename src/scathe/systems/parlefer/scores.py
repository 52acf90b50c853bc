"""The first stage of an attack: the two fighters as the numbers that it needs."""

from functools import lru_cache

from msgspec import Struct

from scathe.dice import Sum, house, tally, written
from scathe.rules import State, situation
from scathe.systems.parlefer.condition import Fighter, melee_weapon, penalty, state, weapon_in_hand
from scathe.systems.parlefer.damage import BLOWS, MANNERS, RANGES
from scathe.systems.parlefer.initiative import speed_of
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.profile import Armour, Weapon
from scathe.text import Text


class Strike(Struct, frozen=True):
    order: Order
    weapon: Weapon
    is_shot: bool
    skill: int  # the raw margin counts from this alone
    score: Sum
    power: int
    initiative: Sum
    bonus: int = 0  # to the damage, from effects

    @property
    def manner(self) -> str:
        return self.order.range if self.is_shot else self.order.blow


class Guard(Struct, frozen=True):
    options: Options
    armour: Armour
    vigour: int
    is_helpless: bool = False
    is_surprised: bool = False
    parry: Sum | None = None
    dodge: Sum | None = None
    weapon_speed: int = 0
    opponents: int = 1
    power: int = 0
    initiative: Sum = tally()


def weapon_for(actor: Fighter, order: Order) -> Weapon:
    return actor.profile.arsenal.get(order.weapon) or weapon_in_hand(actor)


def is_shot(actor: Fighter, order: Order) -> bool:
    return weapon_for(actor, order).is_ranged or order.range != "point-blank"


def strike(actor: Fighter, order: Order) -> Strike:
    profile, options, weapon = actor.profile, actor.options, weapon_for(actor, order)
    shoots = is_shot(actor, order)
    manner, manners, modifiers = (
        (order.range, RANGES, options.range_modifiers)
        if shoots
        else (order.blow, BLOWS, options.blow_modifiers)
    )
    modifier = next(m for one, m in zip(manners, modifiers, strict=True) if one.name == manner)
    skill, is_hampered = profile.skill_with(weapon), order.charge != "none" and not weapon.lance
    score = tally(
        house("skill, {weapon}", skill, weapon=weapon.label),
        house("weapon modifier", weapon.modifier),
        house("{manner}", modifier, manner=MANNERS[manner]),
        options.term(Options.charge_modifier, Text("charge"), times=is_hampered),
        house("hindrance", -profile.armour.hindrance),
        penalty(actor),
        *actor.modifiers("attack"),
        situation(order.modifier),
    )
    power = weapon.draw if weapon.has("draw") else profile.performances.power
    bonus = actor.bonus("weapon_damage")
    return Strike(order, weapon, shoots, skill, score, power, _initiative(actor, weapon), bonus)


def armour_of(fighter: Fighter) -> Armour:
    bonus = fighter.bonus("armour")
    return _raised(fighter.profile.armour, bonus) if bonus else fighter.profile.armour


@lru_cache(maxsize=256)
def _raised(armour: Armour, bonus: int) -> Armour:
    kinds = ("blunt", "slashing", "piercing")
    return armour.but(**{kind: max(0, getattr(armour, kind) + bonus) for kind in kinds})


def guard(target: Fighter) -> Guard:
    profile, weapon = target.profile, melee_weapon(target)
    if state(target) is not State.OK:
        return Guard(
            target.options, armour_of(target), profile.performances.vigour, is_helpless=True
        )
    return Guard(
        target.options,
        armour_of(target),
        profile.performances.vigour,
        is_surprised=target.turn.surprised,
        parry=parry_score(target) if profile.has_skill_with(weapon) else None,
        dodge=dodge_score(target),
        weapon_speed=weapon.speed,
        opponents=target.opponents,
        power=profile.performances.power,
        initiative=_initiative(target, weapon),
    )


def parry_score(fighter: Fighter) -> Sum:
    weapon = melee_weapon(fighter)
    return tally(
        house("skill, {weapon}", fighter.profile.skill_with(weapon), weapon=weapon.label),
        house("weapon modifier", weapon.parry),
        house("hindrance", -fighter.profile.armour.hindrance),
        penalty(fighter),
        fighter.options.term(Options.every_defence, Text("house rule")),
        *fighter.modifiers("defence"),
    )


def dodge_score(fighter: Fighter) -> Sum:
    options, hindrance = fighter.options, fighter.profile.armour.hindrance
    label = Text("hindrance, twice" if options.dodge_hindrance == 2 else "hindrance")
    return tally(
        written("dodge", fighter.profile.dodge),
        options.term(Options.dodge_hindrance, label, times=-hindrance),
        penalty(fighter),
        fighter.options.term(Options.every_defence, Text("house rule")),
        *fighter.modifiers("defence"),
    )


def _initiative(fighter: Fighter, weapon: Weapon) -> Sum:
    return tally(speed_of(fighter), written("weapon speed", weapon.speed))
