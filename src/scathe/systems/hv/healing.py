"""Erasing harm: injuries in their order, life points, wounds, and what magic is worth."""

from itertools import accumulate

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice
from scathe.systems.hv import rolls
from scathe.systems.hv.blows import Blow, describe
from scathe.systems.hv.body import MOST_WOUNDS, VITALS
from scathe.systems.hv.condition import CIRCLED, Fighter, is_injured, life_lost, marks, zones_of
from scathe.systems.hv.harm import settle, tell, with_wounds
from scathe.systems.hv.options import Options
from scathe.text import Text


def magic_cost(injuries: int, options: Options) -> int:
    """Rounded up."""
    return -(-injuries * options.magic_points // 2)


def heal(fighter: Fighter, amount: int, dice: Dice) -> Fighter:
    """Heals that many injuries or life points, whichever are counted."""
    if fighter.options.counts_points:
        lost = life_lost(fighter)
        healed = Blow(points=min(amount, lost))
        after = fighter.with_condition(marks="", lost=lost - healed.points)
    else:
        had = marks(fighter)
        left = _erased(had, amount, fighter.profile.rows)
        circled = had.count(CIRCLED) - left.count(CIRCLED)
        healed = Blow(len(had) - len(left) - circled, circled)
        after = fighter.with_condition(marks=left, lost=0)
    if healed == Blow():
        dice.note(WRITTEN, "{target} heals nothing.")
        return fighter
    dice.note(WRITTEN, "{target} heals {harm}.", harm=describe(healed))
    after = settle(after, dice)
    tell(fighter, after, dice)
    return after


def _erased(marked: str, count: int, rows: tuple[int, ...]) -> str:
    """From the lowest row up; within a row, the circled boxes first."""
    starts = (0, *accumulate(rows))
    for _ in range(min(count, len(marked))):
        start = max(start for start in starts if start < len(marked))
        circled = marked.rfind(CIRCLED, start)
        box = circled if circled >= 0 else len(marked) - 1
        marked = marked[:box] + marked[box + 1 :]
    return marked


def injuries_for_dice(count: int, constant: int, dice: Dice) -> int:
    """The dice variant: each d6 heals an injury, and a constant is the chance of one more.

    x d6 + u heals x, and one more on 1 to u; y d6 - v heals y - 1, and one more on v to 6.
    Past 6, each full 6 of the constant counts as a die.
    """
    if not constant:
        return count
    whole, rest = divmod(abs(constant) - 1, 6)
    if constant > 0:
        sure, faces = count + whole, range(1, rest + 2)
    else:
        sure, faces = count - whole - 1, range(rest + 1, 7)
    if sure < 0:
        return 0
    if len(faces) == 6:
        return sure + 1
    dice.note(
        READING if whole else WRITTEN,
        "The dice variant heals {n}, and one more on {least} to {most}.",
        n=sure,
        least=faces[0],
        most=faces[-1],
    )
    return sure + dice.read(rolls.HEALING, 1, 6, faces.__contains__)


def heal_points(fighter: Fighter, points: int, use_remainder: bool, dice: Dice) -> Fighter:
    """Magic that would give back so many life points."""
    if fighter.options.counts_points or not is_injured(fighter):
        return heal(fighter, points, dice)
    options = fighter.options
    injuries = 2 * points // options.magic_points
    remainder = points - magic_cost(injuries, options)
    dice.note(
        options.basis_of(Options.magic_points),
        "At {each} points each, {points} points heal {n} {n:injury|injuries}; {remainder} left.",
        each=options.magic_points / 2,
        points=points,
        n=injuries,
        remainder=remainder,
    )
    if use_remainder and injuries < len(marks(fighter)):
        injuries += injuries_for_dice(0, remainder, dice)
    return heal(fighter, injuries, dice)


def wound_difficulty(fighter: Fighter, place: int) -> int:
    options = fighter.options
    each = options.body_difficulty if place in VITALS else options.limb_difficulty
    return each * fighter.condition.wounds[place]


def worst_zone(fighter: Fighter) -> int | None:
    """The wounded zone that is hardest to heal; of equals, the highest on the body."""
    wounded = [place for place, count in enumerate(fighter.condition.wounds) if count]
    return max(wounded, key=lambda place: wound_difficulty(fighter, place), default=None)


def heal_wound(fighter: Fighter, place: int, dice: Dice) -> Fighter:
    """With the last third wound go its unconsciousness and its bleeding."""
    condition = with_wounds(fighter.condition, place, fighter.condition.wounds[place] - 1)
    if place in VITALS and all(condition.wounds[vital] < MOST_WOUNDS for vital in VITALS):
        condition = replace(condition, senseless=False, bleeding=None)
    if not any(condition.wounds):
        condition = replace(condition, treatment=0, tended=False)
    dice.note(READING, "{target} heals a wound: {zone}.", zone=zones_of(fighter)[place].label)
    after = replace(fighter, condition=condition)
    tell(fighter, after, dice)
    return after


def treat(fighter: Fighter, points: int, dice: Dice) -> Fighter:
    """With the points left from Heilkunde Wunden."""
    if (place := worst_zone(fighter)) is None:
        return fighter
    dice.note(READING, "The nightly KO tests of {target} are easier by {n}.", n=points)
    fighter = fighter.with_condition(treatment=points, tended=True)
    if points < (enough := fighter.options.cure_points):
        return fighter
    dice.note(HOUSE, "{n} points or more heal a wound at once.", n=enough)
    return heal_wound(fighter, place, dice)


def is_past_help(fighter: Fighter, dice: Dice) -> bool:
    if fighter.condition.dead:
        dice.forbid(Text("{target} is dead; only a correction brings them back."))
    return fighter.condition.dead


def is_in_danger(fighter: Fighter) -> bool:
    return fighter.condition.countdown is not None or fighter.condition.bleeding is not None


def first_aid(fighter: Fighter, dice: Dice) -> Fighter:
    """Stops the countdown and the bleeding, until the next injury."""
    condition = fighter.condition
    if condition.bleeding is not None:
        dice.note(HOUSE, "First aid stops the bleeding of {target}.")
    if condition.countdown is not None:
        dice.note(HOUSE, "First aid stops the countdown: {target} is stable.")
    stable = condition.stable or condition.countdown is not None
    return fighter.with_condition(bleeding=None, countdown=None, stable=stable)
