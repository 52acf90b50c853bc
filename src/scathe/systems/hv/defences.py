"""Parry and dodge: their values, and the roll against an attack that has succeeded."""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Roll, Sum, Term, reading, tally
from scathe.errors import MissingValue
from scathe.rules import Outcome, State
from scathe.systems.hv import rolls, traits
from scathe.systems.hv.blows import Blow
from scathe.systems.hv.body import SHIELD_ARM
from scathe.systems.hv.circumstances import OWN_PARRY, posture
from scathe.systems.hv.condition import Fighter, is_usable, row_penalty, state, wound_penalties
from scathe.systems.hv.fumbles import Fumble, roll_fumble
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import AIMED_DODGE, DODGES
from scathe.systems.hv.profile import Profile
from scathe.systems.hv.weapons import arms_for, in_hand, skill, weapon_named
from scathe.text import Text


class Parries(Struct, frozen=True):
    """PA with weapon and shield, or why there is none. A profile stands for one that lacks it."""

    weapon: Sum | Text | Profile
    shield: Sum | Text | Profile
    modifiers: Sum
    handicapped: bool
    waiting: bool = False


class Dodge(Struct, frozen=True):
    value: Sum
    modifiers: Sum
    handicapped: bool
    waiting: bool


class Impact(Struct, frozen=True):
    blow: Blow | None = None
    parried: bool = False
    fumble: Fumble | None = None
    handicap: int | None = None  # the new one
    initiative_lost: int = 0
    off_balance: bool = False
    forfeits: bool = False  # the attack that was held back
    # The odds take a blow in two parts. Of one who is dying they forget the countdown between.
    part: Literal["both", "harm", "outcome"] = "both"


class Roll20(Enum):
    FUMBLE = auto()
    FAILURE = auto()
    SUCCESS = auto()
    LUCKY = auto()
    CONFIRMED = auto()


NOTHING = Impact()
HELPLESS, _SPENT = Text("out of the fight"), Text("none is left in this round")
_UNARMED, _NO_SHIELD = Text("no weapon to parry with"), Text("no shield at the ready")
_UNSKILLED, _FORGONE = Text("the value is 0"), Text("none is attempted")


def penalties(fighter: Fighter, arms: tuple[int, ...]) -> list[Term]:
    return [row_penalty(fighter), *wound_penalties(fighter, "combat", arms)]


def carried_over(fighter: Fighter) -> list[Term]:
    """What the last manoeuvre has laid on this roll."""
    if (handicap := fighter.turn.handicap) < 0:
        return [Term(traits.MASTER_PARRY.label, -handicap, READING)]
    return [reading("missed manoeuvre", -handicap)] if handicap else []


def conversion(fighter: Fighter) -> Term:
    return fighter.options.term(Options.conversion_surcharge, Text("converted"), -1)


def dodge_of(target: Fighter) -> Dodge | None:
    profile, turn = target.profile, target.turn
    if not profile.can_dodge or state(target) is not State.OK:
        return None
    if profile.has("dodge"):
        own = tally(Term(Text("Dodge"), profile.dodge))
    else:
        learnt = (step.label for step in traits.DODGING if profile.knows(step))
        own = tally(
            Term(Profile.parry_base.label, profile.parry_base),
            reading("encumbrance", -profile.encumbrance),
            *(target.options.term(Options.dodge_step, label) for label in learnt),
        )
    value = tally(own, *penalties(target, ()))
    return Dodge(value, _modifiers(target), bool(turn.handicap), turn.waiting)


def _modifiers(target: Fighter) -> Sum:
    return tally(*target.modifiers("defence"), *carried_over(target), *posture(target, OWN_PARRY))


def parries_of(target: Fighter) -> Parries:
    if state(target) is not State.OK:
        return Parries(HELPLESS, HELPLESS, tally(), False)
    turn = target.turn
    is_second = turn.parried or not target.profile.parries
    if is_second and not turn.second_parry:
        return Parries(_SPENT, _SPENT, tally(), False)
    profile, weapon = target.profile, weapon_named(target, in_hand(target))
    arms, is_held = arms_for(target, weapon), not turn.disarmed
    with_weapon: Sum | Text | Profile = _UNARMED
    with_shield: Sum | Text | Profile = _NO_SHIELD
    if is_held and not weapon.is_missile and is_usable(target, arms):
        is_known = weapon.has("parry") or profile.has("parry")
        with_weapon = _parry(target, skill(target, weapon, "parry"), arms) if is_known else profile
    is_arm_free = is_usable(target, (SHIELD_ARM,)) and not (is_held and SHIELD_ARM in arms)
    if profile.has_shield and is_arm_free:
        key = next(filter(profile.has, ("shield_parry", "parry")), None)
        label = Text("PA with the shield")
        with_shield = (
            _parry(target, getattr(profile, key), (SHIELD_ARM,), label) if key else profile
        )
    if is_second and isinstance(with_weapon, Sum):
        with_weapon = tally(with_weapon, conversion(target))
    return Parries(with_weapon, with_shield, _modifiers(target), bool(turn.handicap), turn.waiting)


def _parry(
    target: Fighter, own: int, arms: tuple[int, ...], label: Text = Text("PA")
) -> Sum | Text:
    if not own:
        return _UNSKILLED
    return tally(Term(label, own), *penalties(target, arms))


def chosen_parry(parries: Parries, defence: str, missile: bool) -> Sum | Text:
    """The PA that meets the attack, or why none does. Only a shield parries a missile."""
    if defence == "none":
        return _FORGONE
    means = [parries.shield] if missile or defence == "shield" else [parries.weapon, parries.shield]
    if values := [value for value in means if isinstance(value, Sum)]:
        return max(values)
    for lacking in means:
        if isinstance(lacking, Profile):
            raise MissingValue(lacking, "parry", Profile.parry.label)
    return next(reason for reason in means if isinstance(reason, Text))


def roll_d20(value: int, roll: Roll, again: Roll, options: Options, dice: Dice) -> Roll20:
    """A lucky face succeeds and a fumbling one fails. Both are rolled again, at the same value."""

    def read(face: int) -> tuple[bool, bool]:
        if options.lucky_up_to < face < options.fumble_from:
            return False, rolls.succeeds(face, value)
        return True, face <= options.lucky_up_to

    is_extreme, passed = dice.read(roll, 1, 20, read)
    if not is_extreme:
        return Roll20.SUCCESS if passed else Roll20.FAILURE
    if rolls.passes(again, value, dice):
        return Roll20.CONFIRMED if passed else Roll20.FAILURE
    return Roll20.LUCKY if passed else Roll20.FUMBLE


def defend(
    value: Sum, means: Parries | Dodge, defence: str, master: int, options: Options, dice: Dice
) -> tuple[Outcome, Impact]:
    """With the target in both roles. `master` is the surcharge of a Meisterparade."""
    if defence in DODGES:
        outcome, impact = _dodge(value, defence == AIMED_DODGE, options, dice)
    else:
        outcome, impact = _ward(value, options, dice)
    if master and outcome is Outcome.WARDED:
        dice.note(READING, "The next roll of {actor} is easier by {n}.", n=master)
        impact = replace(impact, handicap=-master)
    elif master:
        dice.note(HOUSE, "The next roll of {actor} is harder by {n}.", n=master)
        impact = replace(impact, handicap=master)
    elif means.handicapped:
        impact = replace(impact, handicap=0)
    if means.waiting:
        dice.note(READING, "By this defence {target} forfeits the attack that was held back.")
        impact = replace(impact, forfeits=True)
    return outcome, impact


def _dodge(value: Sum, is_aimed: bool, options: Options, dice: Dice) -> tuple[Outcome, Impact]:
    escapes = rolls.passes(rolls.DODGE, dice.show(Text("Dodge value"), value), dice)
    if escapes:
        dice.note(READING, "{target} dodges.")
    key = Options.aimed_dodge_initiative if is_aimed else Options.dodge_initiative
    lost = 0 if is_aimed and escapes else getattr(options, key.name)
    if lost:
        dice.note(options.basis_of(key), "{target} loses {n} initiative.", n=lost)
    impact = Impact(parried=is_aimed, off_balance=not is_aimed, initiative_lost=lost)
    return Outcome.WARDED if escapes else Outcome.HIT, impact


def _ward(value: Sum, options: Options, dice: Dice) -> tuple[Outcome, Impact]:
    shown = dice.show(Text("Parry value"), value)
    parry = dice.part(roll_d20, shown, rolls.DEFENCE, rolls.DEFENCE_AGAIN, options)
    if parry is Roll20.CONFIRMED:
        dice.note(READING, "{target} parries with luck, and keeps the parry of this round.")
        return Outcome.WARDED, NOTHING
    if parry in (Roll20.SUCCESS, Roll20.LUCKY):
        dice.note(WRITTEN, "{target} parries.")
        return Outcome.WARDED, Impact(parried=True)
    fumble = roll_fumble(options, dice) if parry is Roll20.FUMBLE else None
    return Outcome.HIT, Impact(parried=True, fumble=fumble)
