"""An attack: AT against PA, lucky hits and fumbles, and then the blow."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import (
    HOUSE,
    READING,
    WRITTEN,
    Dice,
    Role,
    Roll,
    Sum,
    Term,
    reading,
    tally,
    written,
)
from scathe.errors import MissingValue
from scathe.rules import Attack, Bond, Harm, Outcome, Result, State, situation
from scathe.systems.hv import rolls
from scathe.systems.hv.blows import Blow, Build, Force, build_of, harm_of, land
from scathe.systems.hv.body import SHIELD_ARM
from scathe.systems.hv.condition import Fighter, is_usable, row_penalty, state, wound_penalties
from scathe.systems.hv.fumbles import Fumble, roll_fumble, suffer_fumble
from scathe.systems.hv.harm import take
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import Order
from scathe.systems.hv.profile import Profile
from scathe.systems.hv.weapons import arms_for, damage_bonus, in_hand, skill, weapon_named
from scathe.text import Text


class Aim(Struct, frozen=True):
    value: Sum
    missile: bool
    defence: str
    hindrance: Sum  # of the parry
    stake: int  # what a miss lays on the next roll
    handicapped: bool


class Strike(Struct, frozen=True):
    aim: Aim
    force: Force


class Parries(Struct, frozen=True):
    """PA with weapon and shield, or why there is none. A profile stands for one that lacks it."""

    weapon: Sum | Text | Profile
    shield: Sum | Text | Profile
    modifiers: Sum
    handicapped: bool


class Guard(Struct, frozen=True):
    parries: Parries
    build: Build


class Impact(Struct, frozen=True):
    blow: Blow | None = None
    parried: bool = False
    fumble: Fumble | None = None
    handicap: int | None = None  # the new one


class Roll20(Enum):
    FUMBLE = auto()
    FAILURE = auto()
    SUCCESS = auto()
    LUCKY = auto()
    CONFIRMED = auto()


_NOTHING = Impact()
_HELPLESS, _SPENT = Text("out of the fight"), Text("none is left in this round")
_UNARMED, _NO_SHIELD = Text("no weapon to parry with"), Text("no shield at the ready")
_UNSKILLED, _FORGONE = Text("the value is 0"), Text("none is attempted")


def strike(actor: Fighter, order: Order) -> Strike:
    turn = actor.turn
    weapon = weapon_named(actor, order.weapon if order.has("weapon") else in_hand(actor))
    arms, missile = arms_for(actor, weapon, order.off_hand), weapon.is_missile
    own = skill(actor, weapon, "ranged" if missile else "attack")
    value = tally(
        written("FK" if missile else "AT", own),
        *_penalties(actor, arms),
        *_circumstances(actor, actor.modifiers("attack")),
        reading("power attack", -order.power),
        reading("feint", -order.feint),
        Term(Text("difficulty"), -order.difficulty),
        situation(order.modifier),
    )
    hindrance = tally(reading("feint", -order.feint), situation(order.defence_modifier))
    stake = order.power + order.feint
    damage = weapon.complete.damage
    bonus = tally(damage_bonus(actor, weapon, arms), reading("power attack", order.power))
    return Strike(
        Aim(value, missile, order.defence, hindrance, stake, turn.handicap > 0),
        Force(damage.count, damage.sides, bonus, order.non_lethal or weapon.complete.non_lethal),
    )


def _penalties(fighter: Fighter, arms: tuple[int, ...]) -> list[Term]:
    return [row_penalty(fighter), *wound_penalties(fighter, "combat", arms)]


def _circumstances(fighter: Fighter, effects: list[Term]) -> list[Term]:
    handicap = fighter.turn.handicap
    return [*effects, reading("missed manoeuvre", -handicap)] if handicap else effects


def guard(target: Fighter) -> Guard:
    return Guard(parries_of(target), build_of(target))


def parries_of(target: Fighter) -> Parries:
    if state(target) is not State.OK:
        return Parries(_HELPLESS, _HELPLESS, tally(), False)
    if target.turn.parried:
        return Parries(_SPENT, _SPENT, tally(), False)
    profile, weapon = target.profile, weapon_named(target, in_hand(target))
    arms, is_held = arms_for(target, weapon), not target.turn.disarmed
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
    modifiers = tally(*_circumstances(target, target.modifiers("defence")))
    return Parries(with_weapon, with_shield, modifiers, target.turn.handicap > 0)


def _parry(
    target: Fighter, own: int, arms: tuple[int, ...], label: Text = Text("PA")
) -> Sum | Text:
    if not own:
        return _UNSKILLED
    return tally(Term(label, own), *_penalties(target, arms))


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


def resolve(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> Result[Impact]:
    options = guard.build.scale.options
    result, is_confirmed = dice.part(_contest, strike.aim, guard.parries, options)
    if result.outcome is not Outcome.HIT:
        return result
    times = options.lucky_damage if is_confirmed else 1
    blow = dice.part(land, strike.force, times, guard.build, (rolls.ZONE, rolls.DAMAGE))
    if blow is None:
        return replace(result, outcome=Outcome.ABSORBED)
    return replace(result, on_target=replace(result.on_target or _NOTHING, blow=blow))


def _contest(aim: Aim, parries: Parries, options: Options, dice: Dice) -> tuple[Result, bool]:
    """Attack and parry: the result without its blow, and whether a lucky hit is confirmed."""
    parry = chosen_parry(parries, aim.defence, aim.missile)
    value = dice.show(Text("Attack value"), aim.value)
    attack = _test(value, rolls.ATTACK, rolls.ATTACK_AGAIN, options, dice)
    if attack in (Roll20.FAILURE, Roll20.FUMBLE):
        return Result(
            Outcome.MISS, on_actor=_miss(aim, attack is Roll20.FUMBLE, options, dice)
        ), False
    on_actor = Impact(handicap=0) if aim.handicapped else None
    if attack is not Roll20.SUCCESS:
        _note_luck(attack is Roll20.CONFIRMED, options, dice)
    if isinstance(parry, Text):
        dice.note(READING, "{target} makes no parry: {reason}.", reason=parry)
        return Result(Outcome.HIT, None, on_actor), attack is Roll20.CONFIRMED
    if attack is not Roll20.SUCCESS:
        label = Text("halved") if options.lucky_parry == 50 else Text("lucky hit")
        lost = min(0, parry * options.lucky_parry // 100 - parry)
        parry = tally(parry, Term(label, lost, options.basis_of(Options.lucky_parry)))
    parry = tally(parry, parries.modifiers, aim.hindrance)
    outcome, on_target = ward(parry, options, dice.of(Role.TARGET))
    if parries.handicapped:
        on_target = replace(on_target, handicap=0)
    result = Result(outcome, None if on_target == _NOTHING else on_target, on_actor)
    return result, outcome is Outcome.HIT and attack is Roll20.CONFIRMED


def _note_luck(is_confirmed: bool, options: Options, dice: Dice) -> None:
    if options.basis(READING, Options.lucky_parry, Options.lucky_damage) is READING:
        confirmed = Text("A lucky hit, confirmed: half the parry, and double damage.")
        dice.note(
            READING, (confirmed if is_confirmed else Text("A lucky hit: half the parry.")).template
        )
    else:
        share, times = options.lucky_parry, options.lucky_damage if is_confirmed else 1
        dice.note(HOUSE, "A lucky hit: {share} % of the parry, damage × {n}.", share=share, n=times)


def _test(value: int, roll: Roll, again: Roll, options: Options, dice: Dice) -> Roll20:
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


def _miss(aim: Aim, is_fumble: bool, options: Options, dice: Dice) -> Impact | None:
    dice.note(WRITTEN, "{actor} misses.")
    if aim.stake:
        dice.note(READING, "The next roll of {actor} is harder by {n}.", n=aim.stake)
    handicap = aim.stake if aim.stake or aim.handicapped else None
    impact = Impact(fumble=roll_fumble(options, dice) if is_fumble else None, handicap=handicap)
    return None if impact == _NOTHING else impact


def ward(value: Sum, options: Options, dice: Dice) -> tuple[Outcome, Impact]:
    parry = _test(
        dice.show(Text("Parry value"), value), rolls.DEFENCE, rolls.DEFENCE_AGAIN, options, dice
    )
    if parry is Roll20.CONFIRMED:
        dice.note(READING, "{target} parries with luck, and keeps the parry of this round.")
        return Outcome.WARDED, _NOTHING
    if parry in (Roll20.SUCCESS, Roll20.LUCKY):
        dice.note(WRITTEN, "{target} parries.")
        return Outcome.WARDED, Impact(parried=True)
    fumble = roll_fumble(options, dice) if parry is Roll20.FUMBLE else None
    return Outcome.HIT, Impact(parried=True, fumble=fumble)


def suffer(fighter: Fighter, impact: Impact, dice: Dice) -> Fighter:
    if impact.parried:
        fighter = fighter.with_turn(parried=True)
    if impact.handicap is not None:
        fighter = fighter.with_turn(handicap=impact.handicap)
    if impact.blow:
        fighter = take(fighter, impact.blow, dice)
    return suffer_fumble(fighter, impact.fumble, dice) if impact.fumble else fighter


def _apart(impact: Impact) -> list[Impact]:
    parts = (
        replace(impact, blow=None, fumble=None),
        Impact(impact.blow),
        Impact(fumble=impact.fumble),
    )
    return [part for part in parts if part != _NOTHING]


def _harm(impact: Impact) -> Harm:
    return harm_of(impact.blow or Blow())


ATTACK = Attack(
    strike=strike, guard=guard, resolve=resolve, suffer=suffer, harm=_harm, apart=_apart
)
