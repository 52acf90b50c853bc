"""Damage: how many boxes a hit comes to, and what they do to a fighter."""

from functools import lru_cache

from msgspec import Struct

from scathe.dice import WRITTEN, Dice, Sum, Term, tally, written
from scathe.rules import Harm, State
from scathe.systems.oblivion.condition import (
    Cover,
    Fighter,
    overflow,
    state,
    with_reloading_left,
)
from scathe.systems.oblivion.costs import note_if_round_lost
from scathe.systems.oblivion.cover import take_cover
from scathe.systems.oblivion.notation import LEVELS
from scathe.systems.oblivion.options import Options
from scathe.text import Text


class Impact(Struct, frozen=True):
    """What an attack does to its target."""

    boxes: int = 0
    mental: bool = False
    defended: bool = False
    dives: Cover | None = None


class Exertion(Struct, frozen=True):
    """What it does to the attacker: a roll uses up what bore on it, and a shot the load."""

    ranged_weapon: str = ""
    unloaded: int = 0


def is_avoided(hits: int, warded: int, *, full_defence: bool) -> bool:
    """A tie goes to the attacker, but under full defence to the defender."""
    return warded >= hits if full_defence else warded > hits


@lru_cache(maxsize=4096)
def damage(level: str, power: int, hits: int, warded: int, armour: int, options: Options) -> Sum:
    """The boxes of a hit before the test of resistance. Less than 0 is none."""
    boxes = options.damage_levels[LEVELS.index(level)]
    return tally(
        Term(Text("level {level}", level=level), boxes, options.basis_of(Options.damage_levels)),
        written("power", power),
        options.term(Options.success_power, Text("successes past the first"), times=hits - 1),
        options.term(Options.success_power, Text("defence"), times=-warded),
        written("armour", -armour),
    )


def resisted(boxes: Sum, successes: int) -> Sum:
    return tally(boxes, written("resistance", -successes))


def measure(impact: Impact) -> Harm:
    if impact.mental:
        return Harm(impact.boxes, Text("{n} mental {n:box|boxes}", n=impact.boxes))
    return Harm(impact.boxes, Text("{n} physical {n:box|boxes}", n=impact.boxes))


def suffer(fighter: Fighter, impact: Impact | Exertion, dice: Dice) -> Fighter:
    if isinstance(impact, Exertion):
        return _exerted(fighter, impact)
    if impact.defended:
        fighter = defended(fighter, is_free_action=not impact.dives)
    if impact.dives:
        fighter = take_cover(fighter, impact.dives, dice)
    return hurt(fighter, impact.boxes, dice, mental=impact.mental) if impact.boxes else fighter


def defended(fighter: Fighter, *, is_free_action: bool = True) -> Fighter:
    turn = fighter.turn
    spent = is_free_action and fighter.options.extra_defences == "free-action"
    return fighter.with_turn(
        defences=turn.defences + 1, free_spent=turn.free_spent + spent, outmanoeuvred=0
    )


def _exerted(fighter: Fighter, exertion: Exertion) -> Fighter:
    if exertion.ranged_weapon:
        fighter = with_reloading_left(fighter, exertion.ranged_weapon, exertion.unloaded)
    return fighter.with_turn(outmanoeuvred=0, aim=0 if exertion.ranged_weapon else fighter.turn.aim)


def hurt(fighter: Fighter, boxes: int, dice: Dice, *, mental: bool = False) -> Fighter:
    """Marks the boxes. Mental ones past the last go to the physical monitor, one for one."""
    before, condition = fighter, fighter.condition
    if mental:
        dice.note(WRITTEN, "{target} takes {n} mental {n:box|boxes}.", n=boxes)
        marked = min(boxes, max(0, fighter.options.monitor_boxes - condition.mental))
        fighter = fighter.with_condition(mental=condition.mental + marked)
        if boxes := boxes - marked:
            dice.note(
                WRITTEN, "The mental monitor is full: {n} {n:goes|go} to the physical.", n=boxes
            )
    else:
        dice.note(WRITTEN, "{target} takes {n} physical {n:box|boxes}.", n=boxes)
    if boxes:
        fighter = fighter.with_condition(physical=condition.physical + boxes, stable=False)
    now = state(fighter)
    if now is State.OK:
        note_if_round_lost(before, fighter, dice)
        return fighter
    if now is not state(before):
        _note_fall(fighter, now, dice)
    return fighter.with_condition(dead=True) if now is State.DEAD else fighter


def _note_fall(fighter: Fighter, now: State, dice: Dice) -> None:
    if now is State.UNCONSCIOUS:
        dice.note(WRITTEN, "{target} falls unconscious.")
    elif now is State.DYING:
        dice.note(WRITTEN, "{target} is dying: one more box each minute, until stabilised.")
    else:
        note_death(fighter, dice)


def note_death(fighter: Fighter, dice: Dice) -> None:
    constitution, extra = fighter.profile.constitution, fighter.options.extra_overflow
    dice.note(
        fighter.options.basis_of(Options.extra_overflow),
        "{target} dies: an overflow of {overflow} exceeds a Constitution of {constitution}.",
        overflow=overflow(fighter),
        constitution=f"{constitution} + {extra}" if extra else constitution,
    )


def with_boxes(fighter: Fighter, physical: int, mental: int) -> Fighter:
    """Sets the monitors, and forgets the time counted towards what no longer applies."""
    was, is_full = fighter.condition, physical >= fighter.options.monitor_boxes
    return fighter.with_condition(
        physical=physical,
        mental=mental,
        stable=was.stable and is_full,
        bled=was.bled if is_full else 0,
        rested=was.rested if mental else 0,
        mended=was.mended if physical else 0,
        tended=was.tended if physical else 0,
    )
