"""An attack: to hit, defence, zone, and damage against the armour there."""

from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from scathe import rules
from scathe.dice import HOUSE, READING, WRITTEN, Dice, Sum, Term, house, reading, tally
from scathe.errors import MissingValue
from scathe.rules import Bond, Outcome, Piece, Piecewise, Result, State
from scathe.systems.zones.body import Limb
from scathe.systems.zones.condition import (
    Fighter,
    limb_penalty,
    state,
    threshold_penalty,
    worn,
)
from scathe.systems.zones.harm import (
    Exhaustion,
    Impact,
    against_armour,
    harm,
    injury,
    points_above,
    suffer,
    variable_part,
)
from scathe.systems.zones.options import Options
from scathe.systems.zones.order import Order
from scathe.systems.zones.profile import DAMAGE_TYPES, Armour, Weapon, armour_at
from scathe.systems.zones.rolls import DAMAGE, DEFENCE, TO_HIT, ZONE, passes, with_die
from scathe.systems.zones.tables import D20, Zone
from scathe.text import Text


class Blow(Struct, frozen=True):
    """All of an attack that still matters once it has hit."""

    weapon: Weapon
    strength_short: int
    bonus: int
    out_of_reach: tuple[str, ...]
    options: Options


class Strike(Struct, frozen=True):
    modifier: Sum
    aim: Zone | None
    defence_modifier: int | None  # None where the target cannot defend
    blow: Blow


class Landing(Struct, frozen=True):
    """An attack that has got through: the points of its high roll, and its zone if the aim held."""

    high: int
    aim: Zone | None


Defence = Sum | MissingValue | None  # a missing value is named only if it comes to a defence


class Guard(Struct, frozen=True):
    defence: Defence
    armour: tuple[Armour, ...]


@dataclass(frozen=True, slots=True)
class Spot:
    """A zone under its armour. For the odds, zones with the same armour and effects are one."""

    armour: int
    limb: Limb
    zone: Zone = field(compare=False)


def weapon_for(actor: Fighter, order: Order) -> Weapon:
    arsenal = actor.profile.arsenal
    return arsenal[order.weapon] if order.has("weapon") else next(iter(arsenal.values()))


def strike(actor: Fighter, order: Order) -> Strike:
    profile, weapon = actor.profile, weapon_for(actor, order)
    aim = actor.options.zone(order.aim) if order.has("aim") else None
    aimed = actor.options.aim_penalties[len(aim.numbers) == 1] if aim else 0
    modifier = tally(
        reading("attack modifier", profile.attack),
        reading("weapon", weapon.attack),
        house("low LP", threshold_penalty(actor)),
        house("arm wound", limb_penalty(actor, Limb.ARM)),
        Term(Text("aimed"), aimed, actor.options.basis_of(Options.aim_penalties)),
        rules.situation(order.modifier),
        *actor.modifiers("attack"),
    )
    short = max(0, weapon.strength - profile.strength) if weapon.strength else 0
    defence = order.defence_modifier if order.defence == "auto" else None
    blow = Blow(
        weapon, short, order.bonus + actor.bonus("weapon_damage"), order.out_of_reach, actor.options
    )
    return Strike(modifier, aim, defence, blow)


def guard(target: Fighter) -> Guard:
    armour = worn(target)
    if state(target) is not State.OK:
        return Guard(None, armour)
    try:
        skill = reading("defence modifier", target.profile.defence)
    except MissingValue as missing:
        return Guard(missing, armour)
    low_life = house("low LP", threshold_penalty(target))
    leg = house("leg wound", limb_penalty(target, Limb.LEG))
    return Guard(tally(skill, low_life, leg, *target.modifiers("defence")), armour)


def _pieces(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> tuple[Piece, ...]:
    options, defence = strike.blow.options, guard.defence
    if strike.defence_modifier is None:
        defence = None
    elif strike.defence_modifier and isinstance(defence, Sum):
        defence = tally(defence, rules.situation(strike.defence_modifier))
    contest = _contest, strike.modifier, strike.aim, defence, options
    return contest, (_land, strike.blow, guard.armour)


def _contest(
    modifier: Sum, aim: Zone | None, defence: Defence, options: Options, dice: Dice
) -> Landing | Outcome:
    needed = options.target_number
    face = dice.total(TO_HIT, 1, D20)
    total = dice.show(Text("Attack total"), with_die(face, modifier))
    high = points_above(face if options.bonus_from == "die" else total, options)
    if total >= needed:
        dice.note(READING, "{total} reaches {needed}.", total=total, needed=needed)
    elif aim and len(aim.numbers) == 1 and total >= needed - options.step:
        dice.note(
            WRITTEN,
            "{total} misses the zone but reaches {least}: an ordinary hit that counts as {needed}.",
            total=total,
            least=needed - options.step,
            needed=needed,
        )
        total, high, aim = needed, 0, None
    else:
        dice.note(READING, "{total} falls short of {needed}: a miss.", total=total, needed=needed)
        return Outcome.MISS
    return Outcome.WARDED if _defends(defence, total, options, dice) else Landing(high, aim)


def _defends(defence: Defence, attack: int, options: Options, dice: Dice) -> bool:
    if defence is None:
        dice.note(READING, "{target} cannot defend.")
        return False
    if isinstance(defence, MissingValue):
        raise defence
    return wards_off(defence, attack, options, dice)


def wards_off(modifier: Sum, attack: int, options: Options, dice: Dice) -> bool:
    by_rule = {"reach": attack, "beat": attack + 1, "check": options.target_number}
    needed = by_rule[options.defence_rule]
    if passes(DEFENCE, Text("Defence total"), modifier, needed, dice):
        dice.note(HOUSE, "The defence reaches {needed}: {target} wards it off.", needed=needed)
        return True
    dice.note(HOUSE, "The defence falls short of {needed}.", needed=needed)
    return False


def _land(
    blow: Blow, armour: tuple[Armour, ...], landing: Landing | Outcome, dice: Dice
) -> Result[Impact]:
    if isinstance(landing, Outcome):
        return Result(landing)
    spot, code = _spot(blow, armour, landing.aim, dice), blow.weapon.damage
    rolled = dice.total(DAMAGE, code.count, code.sides, blow.options.exploding_damage)
    variable = variable_part(rolled, landing.high, blow.strength_short, blow.bonus, blow.options)
    wound, exhaustion = against_armour(variable, code.constant, spot.armour, blow.options, dice)
    if wound:
        return Result(Outcome.HIT, injury(wound, spot.zone.site, blow.options))
    return Result(Outcome.ABSORBED, Exhaustion(exhaustion) if exhaustion else None)


def _spot(blow: Blow, armour: tuple[Armour, ...], aim: Zone | None, dice: Dice) -> Spot:
    kind = blow.weapon.type
    spots = _spots(blow.options, armour, kind, () if aim else blow.out_of_reach)
    spot = spots[aim.numbers[0]] if aim else dice.row(ZONE, D20, spots)
    dice.note(
        WRITTEN if aim else HOUSE,
        "Zone: {zone}, with armour {armour} against {weapon} ({kind}).",
        zone=spot.zone.site.label,
        armour=spot.armour,
        weapon=blow.weapon.label,
        kind=DAMAGE_TYPES[kind].label,
    )
    dice.locate(spot.zone.site.label)
    return spot


@lru_cache(maxsize=256)
def _spots(
    options: Options, armour: tuple[Armour, ...], kind: str, out_of_reach: tuple[str, ...]
) -> dict[int, Spot]:
    """The spot for each face of the zone die that is within reach."""
    return {
        face: Spot(armour_at(armour, zone, kind), zone.site.limb, zone)
        for zone in options.zones
        if not zone.site.lies_in(out_of_reach)
        for face in zone.numbers
    }


ATTACK = rules.Attack(
    strike=strike, guard=guard, resolve=Piecewise(_pieces), suffer=suffer, harm=harm
)
