"""Taking a blow: marking boxes, the wounds of a zone, and the start of dying."""

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice
from scathe.rules import State
from scathe.systems.hv import rolls
from scathe.systems.hv.blows import GRAZE, Blow, describe, real_half
from scathe.systems.hv.body import MOST_WOUNDS, ZONES
from scathe.systems.hv.condition import (
    CIRCLED,
    ROUND,
    ROWS,
    STRUCK,
    Condition,
    Fighter,
    counting_basis,
    is_usable,
    legs_of,
    life_lost,
    marks,
    row,
    state,
    zones_of,
)
from scathe.systems.hv.options import Options


def take(fighter: Fighter, blow: Blow, dice: Dice, *, settles: bool = True) -> Fighter:
    """One blow, with all that follows from it. Unless it `settles`, that is left to the caller."""
    if fighter.condition.dead or blow == GRAZE:
        return fighter
    before = fighter
    if blow.zone is not None:
        fighter, blow = _wound(fighter, blow, blow.zone, dice)
    fighter = injure(fighter, blow, dice)
    if settles:
        tell(before, fighter := settle(fighter, dice), dice)
    return fighter if blow.zone is None else daze(before, fighter, blow.zone, dice)


def injure(fighter: Fighter, blow: Blow, dice: Dice) -> Fighter:
    """Marks the boxes, struck ones first, or takes the life points. First aid is undone."""
    if fighter.options.counts_points:
        lost = life_lost(fighter) + blow.points
        return fighter.with_condition(marks="", lost=lost, stable=False, rested=0)
    boxes = fighter.profile.boxes
    wanted = marks(fighter) + STRUCK * blow.struck + CIRCLED * blow.circled
    marked = wanted[:boxes]
    if beyond := min(len(wanted) - len(marked), marked.count(CIRCLED)):
        dice.note(
            WRITTEN,
            "Every box is marked, so {n} circled {n:box is|boxes are} struck (special case 2).",
            n=beyond,
        )
        marked = marked.replace(CIRCLED, STRUCK, beyond)
    return fighter.with_condition(marks=marked, lost=0, stable=False, rested=0)


def _wound(fighter: Fighter, blow: Blow, place: int, dice: Dice) -> tuple[Fighter, Blow]:
    """The fighter with the blow's wounds, and the blow with the damage that they add."""
    zone, condition = zones_of(fighter)[place], fighter.condition
    had = condition.wounds[place]
    has = min(had + blow.wounds, MOST_WOUNDS)
    condition = replace(with_wounds(condition, place, has), treatment=0, tended=False)
    dice.note(
        zone.effects.basis,
        "{zone}: {n} {n:wound|wounds} now. Each: {effects}.",
        zone=zone.label,
        n=has,
        effects=zone.effects.each,
    )
    extra_dice = (has - had) * zone.effects.damage_dice
    if had < has == MOST_WOUNDS:
        dice.note(zone.effects.basis, "The third wound: {effects}.", effects=zone.effects.third)
        extra_dice += zone.effects.third_damage_dice
        if zone.effects.vital and blow.non_lethal:
            dice.note(READING, "Wounds from TP(A) do not bleed.")
        condition = _knock_out(condition, blow) if zone.effects.vital else condition
    if had + blow.wounds > MOST_WOUNDS:
        condition = _fourth_wound(fighter, condition, blow, place, dice)
    if extra_dice and not condition.dead:
        blow = _with_extra_damage(fighter, blow, extra_dice, dice)
    return replace(fighter, condition=condition), blow


def with_wounds(condition: Condition, place: int, count: int) -> Condition:
    wounds = condition.wounds
    return replace(condition, wounds=(*wounds[:place], count, *wounds[place + 1 :]))


def _knock_out(condition: Condition, blow: Blow) -> Condition:
    bleeding = condition.bleeding if blow.non_lethal else condition.bleeding or 0
    return replace(condition, senseless=True, bleeding=bleeding)


def _fourth_wound(
    fighter: Fighter, condition: Condition, blow: Blow, place: int, dice: Dice
) -> Condition:
    is_vital = ZONES[place].effects.vital
    if blow.non_lethal or not fighter.options.fourth_wound:
        dice.note(READING if blow.non_lethal else HOUSE, "The wounds stop at three.")
        return _knock_out(condition, blow) if is_vital else condition
    if is_vital:
        dice.note(HOUSE, "A fourth wound there kills.")
        return replace(condition, dead=True)
    dice.note(HOUSE, "A fourth wound severs the limb.")
    return replace(condition, severed=tuple(sorted({*condition.severed, place})))


def _with_extra_damage(fighter: Fighter, blow: Blow, count: int, dice: Dice) -> Blow:
    injuries = count * fighter.options.injuries_per_die
    if fighter.options.counts_points:
        rolled = dice.total(rolls.WOUND_DAMAGE, count, 6)
        extra, basis = Blow(points=real_half(rolled) if blow.non_lethal else rolled), READING
    else:
        extra, basis = Blow(circled=injuries) if blow.non_lethal else Blow(injuries), HOUSE
    if extra != GRAZE and not dice.is_silent:
        dice.note(basis, "The extra damage of {n}d6: {harm}.", n=count, harm=describe(extra))
    return replace(
        blow,
        struck=blow.struck + extra.struck,
        circled=blow.circled + extra.circled,
        points=blow.points + extra.points,
    )


def daze(before: Fighter, fighter: Fighter, place: int, dice: Dice) -> Fighter:
    """The further initiative that new wounds cost one who fights on."""
    wounds = fighter.condition.wounds[place] - before.condition.wounds[place]
    count = wounds * zones_of(fighter)[place].effects.daze_dice
    if count <= 0 or fighter.turn.initiative is None or state(fighter) is not State.OK:
        return fighter
    turn, lost = fighter.turn, dice.total(rolls.DAZE, count, 6)
    return fighter.with_turn(initiative=fighter.turn.initiative - lost, dazed=turn.dazed + lost)


def settle(fighter: Fighter, dice: Dice) -> Fighter:
    """Starts or stops the countdown, and makes death final. Due after any change of harm."""
    condition, now = fighter.condition, state(fighter)
    if now is State.DEAD:
        return fighter.with_condition(dead=True, countdown=None, bleeding=None, stable=False)
    if now is not State.DYING:
        was_dying = condition.stable or condition.countdown is not None
        return fighter.with_condition(countdown=None, stable=False) if was_dying else fighter
    if condition.stable or condition.countdown is not None:
        return fighter
    halves = fighter.profile.constitution * (3 if fighter.profile.tough else 2)
    rounds = -(
        -dice.total(rolls.COUNTDOWN, fighter.options.dying_dice, 6) * halves // 2
    )  # rounded up
    return fighter.with_condition(countdown=rounds * ROUND)


def tell(before: Fighter, after: Fighter, dice: Dice) -> None:
    """Notes the penalty or the state that a change of harm has brought."""
    if dice.is_silent:
        return
    now = state(after)
    if _is_spared(after) and not _is_spared(before):
        dice.note(READING, "{target} is only unconscious, not dying (special case 1).")
    elif now is not state(before):
        _tell_state(after, now, dice)
    if now is State.OK and (place := row(after)) != row(before) and place:
        dice.note(
            after.options.basis(
                counting_basis(after), Options.row_penalties, Options.talent_penalties
            ),
            "{row}: attack, parry and attributes are harder by {tests}, talents by {talents}.",
            row=ROWS[place],
            tests=after.options.penalties[place][0],
            talents=after.options.penalties[place][1],
        )


def _is_spared(fighter: Fighter) -> bool:
    """By special case 1."""
    if fighter.options.counts_points or len(marks(fighter)) <= fighter.profile.bearable:
        return False
    return state(fighter) is State.UNCONSCIOUS


def _tell_state(fighter: Fighter, now: State, dice: Dice) -> None:
    basis = counting_basis(fighter)
    if now is State.OK:
        dice.note(basis, "{target} can fight again.")
    elif now is State.INCAPACITATED:
        basis = basis if is_usable(fighter, legs_of(fighter)) else READING
        dice.note(basis, "{target} is incapacitated: moves at GS 1, and does nothing else.")
    elif now is State.UNCONSCIOUS:
        dice.note(READING, "{target} is unconscious.")
    elif now is State.DEAD:
        dice.note(basis, "{target} is dead.")
    elif (count := fighter.options.dying_dice) > 1:
        times = fighter.profile.constitution * (1.5 if fighter.profile.tough else 1)
        dice.note(
            HOUSE,
            "{target} is dying, and has {n}d6 × {times} rounds to live.",
            n=count,
            times=times,
        )
    elif fighter.profile.tough:
        dice.note(READING, "{target} is dying, and has d6 × 1.5 KO rounds to live.")
    else:
        dice.note(basis, "{target} is dying, and has d6 × KO rounds to live.")
