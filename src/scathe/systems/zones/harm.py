"""From a hit to a wound or exhaustion, and what these do at once."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Sum, Term, tally, written
from scathe.rules import MINUTE, Harm, State
from scathe.systems.zones.body import Limb, Site
from scathe.systems.zones.condition import (
    Fighter,
    Wound,
    deadly_total,
    described,
    life_left,
    limb_penalty,
    state,
    threshold_penalty,
    wounded,
    zp_left,
)
from scathe.systems.zones.options import Grade, Options
from scathe.text import Text


@dataclass(frozen=True, slots=True)
class Injury:
    """A new wound. For the odds, all zones in which it has the same effect are one."""

    size: int
    limb: Limb
    site: Site = field(compare=False)


class Exhaustion(Struct, frozen=True):
    points: int


Impact = Injury | Exhaustion


def injury(size: int, site: Site, options: Options) -> Injury:
    grade, limb = options.grade(size), site.limb
    if limb is Limb.VITAL:
        matters = options.knocks_out(grade) or options.kills(grade)
    else:
        matters = limb is not Limb.TRUNK and options.penalties(limb)[grade] < 0
    return Injury(size, limb if matters else Limb.TRUNK, site)


def harm(impact: Impact) -> Harm:
    if isinstance(impact, Exhaustion):
        return Harm(impact.points, Text("{points} exhaustion", points=impact.points))
    return Harm(impact.size, Text("wound of {size} LP", size=impact.size))


def points_above(attack_roll: int, options: Options) -> int:
    return max(0, attack_roll - options.bonus_above)


def variable_part(
    rolled: int, high: int, strength_short: int, special: int, options: Options
) -> Sum:
    label = Text("attack above {n}", n=options.bonus_above)
    return tally(
        written("dice", rolled),
        options.term(Options.lacking_strength, Text("lack of strength"), times=strength_short),
        Term(label, high, options.basis(READING, Options.bonus_above)),
        written("special action", special),
    )


def against_armour(
    variable: Sum, constant: int, armour: int, options: Options, dice: Dice
) -> tuple[int, int]:
    """The wound and the exhaustion. Only a variable part above the armour makes a wound."""
    rolled = dice.show(Text("Variable part"), variable)
    if rolled <= armour:
        exhaustion = max(0, constant * options.exhaustion_share // 100)
        dice.note(
            options.basis_of(Options.exhaustion_share),
            "{variable} does not pierce armour {armour}: {share} % of the constant {constant}, "
            "rounded down, is {exhaustion} exhaustion.",
            share=options.exhaustion_share,
            variable=rolled,
            armour=armour,
            constant=constant,
            exhaustion=exhaustion,
        )
        return 0, exhaustion
    if armour:
        dice.note(WRITTEN, "{variable} pierces armour {armour}.", variable=rolled, armour=armour)
    parts = written("variable part", rolled), written("constant part", constant)
    wound = dice.show(Text("Wound"), tally(*parts, written("armour", -armour)))
    if wound <= 0:
        dice.note(READING, "No damage is left.")
    return max(0, wound), 0


def suffer(fighter: Fighter, impact: Impact, dice: Dice) -> Fighter:
    if isinstance(impact, Exhaustion):
        dice.note(WRITTEN, "{target} takes {points} exhaustion.", points=impact.points)
        exhaustion = fighter.condition.exhaustion + impact.points
        return settled(fighter, fighter.with_condition(exhaustion=exhaustion), dice)
    wound, grade = Wound(impact.size, impact.site), fighter.options.grade(impact.size)
    if not dice.is_silent:
        dice.note(HOUSE, "{target} is wounded: {wound}.", wound=described(wound, fighter.options))
    if impact.limb is Limb.VITAL and fighter.options.knocks_out(grade):
        wound = replace(wound, knockout=fighter.options.knockout_minutes * MINUTE)
    hurt = fighter.with_condition(wounds=(*fighter.condition.wounds, wound))
    hurt = settled(fighter, hurt, dice, grown=wound)
    if state(hurt) is not State.OK:
        return hurt
    if not dice.is_silent and impact.limb in (Limb.ARM, Limb.LEG):
        dice.note(
            HOUSE,
            "The worst arm wound gives {penalty} on attacks."
            if impact.limb is Limb.ARM
            else "The worst leg wound gives {penalty} on defence.",
            penalty=limb_penalty(hurt, impact.limb),
        )
    return _shaken(hurt, grade, dice) if hurt.turn.fighting else hurt


def is_fatal(wound: Wound, options: Options) -> bool:
    return wound.site.limb is Limb.VITAL and options.kills(options.grade(wound.size))


def fatal_wound(fighter: Fighter) -> Wound | None:
    return next((w for w in fighter.condition.wounds if is_fatal(w, fighter.options)), None)


def settled(before: Fighter, after: Fighter, dice: Dice, grown: Wound | None = None) -> Fighter:
    """Tells what a change of LP has done, and makes a death last. `grown` is new or worse."""
    if after.condition.dead:
        return after
    if grown and is_fatal(grown, after.options):
        dice.note(HOUSE, "Such a wound to the head or heart kills: {target} is dead.")
        return after.with_condition(dead=True)
    if (now := state(after)) is State.DEAD:
        dice.note(
            HOUSE,
            "Wounds of {total} LP in all reach the deadly {limit}: {target} is dead.",
            total=wounded(after),
            limit=deadly_total(after),
        )
        return after.with_condition(dead=True)
    if now is State.OK and state(before) is not State.OK:
        dice.note(READING, "{target} comes round.")
        after = after.with_turn(zp_lost=0, acted=False)
    if not dice.is_silent:
        _tell(before, after, dice)
    return after


def _tell(before: Fighter, after: Fighter, dice: Dice) -> None:
    was, left = state(before), life_left(after)
    if state(after) is State.OK:
        if (penalty := threshold_penalty(after)) and penalty < threshold_penalty(before):
            dice.note(HOUSE, "At {left} LP, {target} has {n} on all checks.", left=left, n=penalty)
    elif was is State.OK and left <= 0:
        dice.note(WRITTEN, "At {left} LP, {target} falls unconscious.", left=left)
    elif was is State.OK:
        dice.note(
            HOUSE,
            "{target} is unconscious until the wound is treated, or for {n} {n:minute|minutes}.",
            n=-(-max(wound.knockout for wound in after.condition.wounds) // MINUTE),
        )


def _shaken(fighter: Fighter, grade: Grade, dice: Dice) -> Fighter:
    """A wound costs ZP for the rest of the round; exhaustion does not."""
    if not (lost := min(fighter.options.zp_lost[grade], zp_left(fighter))):
        return fighter
    fighter = fighter.with_turn(zp_lost=fighter.turn.zp_lost + lost)
    dice.note(HOUSE, "The wound costs {lost} ZP in this round.", lost=lost)
    if not zp_left(fighter) and not fighter.turn.acted:
        dice.note(HOUSE, "With no ZP left, {target} loses their action.")
    return fighter
