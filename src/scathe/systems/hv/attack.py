"""An attack: AT against PA, lucky hits and fumbles, and then the blow."""

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Role, Sum, Term, reading, tally, written
from scathe.rules import Attack, Bond, Harm, Outcome, Piece, Piecewise, Result, situation
from scathe.systems.hv import circumstances, rolls, traits
from scathe.systems.hv.attributes import speed
from scathe.systems.hv.blows import GRAZE, Build, Force, build_of, harm_of, land
from scathe.systems.hv.body import BY_NAME
from scathe.systems.hv.circumstances import (
    FOES_PARRY,
    OWN_ATTACK,
    UNEXPOSED,
    Exposure,
    exposure_of,
    posture,
)
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.defences import (
    HELPLESS,
    NOTHING,
    Dodge,
    Impact,
    Parries,
    Roll20,
    carried_over,
    chosen_parry,
    conversion,
    defend,
    dodge_of,
    parries_of,
    penalties,
    roll_d20,
)
from scathe.systems.hv.economy import lose_initiative, spend_parry
from scathe.systems.hv.fumbles import roll_fumble, suffer_fumble
from scathe.systems.hv.harm import settle, take
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import DODGES, Manoeuvre, Order
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.weapons import arms_for, damage_bonus, in_hand, skill, weapon_named
from scathe.text import Text


class Aim(Struct, frozen=True):
    value: Sum
    missile: bool
    defence: str
    hindrance: Sum  # of the defence
    stake: int  # what a miss lays on the next roll
    handicapped: bool
    master_parry: int = 0


class Strike(Struct, frozen=True):
    aim: Aim
    force: Force
    order: Order | None = None  # unless it is a plain one


class Guard(Struct, frozen=True):
    parries: Parries
    build: Build
    dodge: Dodge | None = None
    exposure: Exposure | None = None


_PLAIN, _ROLLED = Order(), tally()  # a value that has been rolled against matters no more
_UNPARRIED = Text("there is none against a passing blow")


def strike(actor: Fighter, order: Order) -> Strike:
    turn = actor.turn
    weapon = weapon_named(actor, order.weapon if order.has("weapon") else in_hand(actor))
    arms, missile = arms_for(actor, weapon, order.off_hand), weapon.is_missile
    own = skill(actor, weapon, "ranged" if missile else "attack")
    value = tally(
        written("FK" if missile else "AT", own),
        *penalties(actor, arms),
        *actor.modifiers("attack"),
        *carried_over(actor),
        reading("power attack", -order.power),
        reading("feint", -order.feint),
        Term(Text("difficulty"), -order.difficulty),
        situation(order.modifier),
    )
    hindrance = tally(reading("feint", -order.feint), situation(order.defence_modifier))
    if not missile and (low := posture(actor, OWN_ATTACK)):
        value, hindrance = tally(value, *low), tally(hindrance, *posture(actor, FOES_PARRY))
    if turn.converted and order.manoeuvre is not Manoeuvre.PASSING_BLOW:
        value = tally(value, conversion(actor))
    stake = order.power + order.feint + order.announced
    damage = weapon.complete.damage
    bonus = tally(damage_bonus(actor, weapon, arms), reading("power attack", order.power))
    plain = Strike(
        Aim(value, missile, order.defence, hindrance, stake, bool(turn.handicap)),
        Force(damage.count, damage.sides, bonus, order.non_lethal or weapon.complete.non_lethal),
    )
    return plain if order.is_plain else _as_ordered(plain, actor, weapon, order)


def _as_ordered(plain: Strike, actor: Fighter, weapon: Weapon, order: Order) -> Strike:
    options, bonus = actor.options, plain.force.bonus
    aim = replace(
        plain.aim,
        value=tally(plain.aim.value, *circumstances.declared(order, weapon, options)),
        hindrance=tally(plain.aim.hindrance, *circumstances.on_defence(order, weapon, options)),
        master_parry=0 if order.defence in DODGES else order.master_parry,
    )
    if order.manoeuvre is Manoeuvre.CHARGE:
        impetus = options.term(Options.charge_damage, traits.CHARGE.label)
        bonus = tally(bonus, impetus, reading("half of GS", -(-speed(actor) // 2)))
    zone = BY_NAME[order.aim] if order.has("aim") else None
    pierces = order.manoeuvre is Manoeuvre.THRUST
    return Strike(aim, replace(plain.force, bonus=bonus, zone=zone, pierces=pierces), order)


def guard(target: Fighter) -> Guard:
    return Guard(parries_of(target), build_of(target), dodge_of(target), exposure_of(target))


def _against(strike: Strike, guard: Guard) -> Aim:
    """The aim, with all that depends on the target."""
    aim, order, exposure = strike.aim, strike.order or _PLAIN, guard.exposure or UNEXPOSED
    if aim.missile:
        return aim if order.has("size") else replace(aim, value=tally(aim.value, *exposure.size))
    foes = order.foes if order.has("foes") else exposure.foes
    options = guard.build.scale.options
    eased, hindered = circumstances.outnumbered(foes, aim.defence in DODGES, options)
    value = tally(aim.value, *exposure.posture, eased)
    if order.manoeuvre is Manoeuvre.PASSING_BLOW:
        value = tally(value, *exposure.wariness)
    if strike.force.pierces:
        by_zone, zone = guard.build.armour, strike.force.zone
        armour = sum(by_zone) // len(by_zone) if zone is None else by_zone[zone]
        value = tally(value, reading("half of RS", -armour // 2))  # rounded up
    return replace(aim, value=value, hindrance=tally(aim.hindrance, hindered))


def _means(strike: Strike, guard: Guard) -> Parries | Dodge:
    if strike.order and strike.order.manoeuvre is Manoeuvre.PASSING_BLOW:
        return Parries(_UNPARRIED, _UNPARRIED, tally(), False)
    if strike.aim.defence in DODGES:
        return guard.dodge or Parries(HELPLESS, HELPLESS, tally(), False)
    return guard.parries


def _pieces(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> tuple[Piece, ...]:
    options, means = guard.build.scale.options, _means(strike, guard)
    aim = _against(strike, guard) if strike.order or guard.exposure else strike.aim
    parry = (
        means.value if isinstance(means, Dodge) else chosen_parry(means, aim.defence, aim.missile)
    )
    is_hammer_blow = strike.order is not None and strike.order.manoeuvre is Manoeuvre.HAMMER_BLOW
    return (
        (_attack_roll, aim.value, options),
        (_contest, replace(aim, value=_ROLLED), parry, means, options),
        (_blow, strike.force, options.hammer_damage if is_hammer_blow else 1, guard.build),
    )


def _attack_roll(value: Sum, options: Options, dice: Dice) -> Roll20:
    shown = dice.show(Text("Attack value"), value)
    return dice.part(roll_d20, shown, rolls.ATTACK, rolls.ATTACK_AGAIN, options)


def _contest(
    aim: Aim,
    parry: Sum | Text,
    means: Parries | Dodge,
    options: Options,
    attack: Roll20,
    dice: Dice,
) -> tuple[Result, bool]:
    """The result without its blow, and whether a lucky hit is confirmed."""
    if attack in (Roll20.FAILURE, Roll20.FUMBLE):
        on_actor = _miss(aim, attack is Roll20.FUMBLE, options, dice)
        return Result(Outcome.MISS, on_actor=on_actor), False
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
    parry = tally(parry, means.modifiers, aim.hindrance)
    own = dice.of(Role.TARGET)
    outcome, on_target = defend(parry, means, aim.defence, aim.master_parry, options, own)
    result = Result(outcome, None if on_target == NOTHING else on_target, on_actor)
    return result, outcome is Outcome.HIT and attack is Roll20.CONFIRMED


def _blow(
    force: Force, times: int, build: Build, contest: tuple[Result, bool], dice: Dice
) -> Result[Impact]:
    result, is_confirmed = contest
    if result.outcome is not Outcome.HIT:
        return result
    times *= build.scale.options.lucky_damage if is_confirmed else 1
    blow = dice.part(land, force, times, build, (rolls.ZONE, rolls.DAMAGE))
    if blow is None:
        return replace(result, outcome=Outcome.ABSORBED)
    return replace(result, on_target=replace(result.on_target or NOTHING, blow=blow))


def _note_luck(is_confirmed: bool, options: Options, dice: Dice) -> None:
    if options.basis(READING, Options.lucky_parry, Options.lucky_damage) is READING:
        confirmed = Text("A lucky hit, confirmed: half the parry, and double damage.")
        dice.note(
            READING, (confirmed if is_confirmed else Text("A lucky hit: half the parry.")).template
        )
    else:
        share, times = options.lucky_parry, options.lucky_damage if is_confirmed else 1
        dice.note(HOUSE, "A lucky hit: {share} % of the parry, damage × {n}.", share=share, n=times)


def _miss(aim: Aim, is_fumble: bool, options: Options, dice: Dice) -> Impact | None:
    dice.note(WRITTEN, "{actor} misses.")
    if aim.stake:
        dice.note(READING, "The next roll of {actor} is harder by {n}.", n=aim.stake)
    handicap = aim.stake if aim.stake or aim.handicapped else None
    impact = Impact(fumble=roll_fumble(options, dice) if is_fumble else None, handicap=handicap)
    return None if impact == NOTHING else impact


def suffer(fighter: Fighter, impact: Impact, dice: Dice) -> Fighter:
    if impact.parried:
        fighter = spend_parry(fighter)
    if impact.initiative_lost:
        fighter = lose_initiative(fighter, impact.initiative_lost)
    if impact.off_balance:
        fighter = fighter.with_turn(off_balance=True)
    if impact.forfeits:
        fighter = fighter.with_turn(attacked=True, waiting=False)
    if impact.handicap is not None:
        fighter = fighter.with_turn(handicap=impact.handicap)
    if impact.blow:
        fighter = take(fighter, impact.blow, dice, settles=impact.part == "both")
    if impact.part == "outcome":
        fighter = settle(fighter, dice)
    return suffer_fumble(fighter, impact.fumble, dice) if impact.fumble else fighter


def _apart(impact: Impact) -> list[Impact]:
    parts = [replace(impact, blow=None, fumble=None)]
    if impact.blow and impact.blow != GRAZE:
        parts += Impact(impact.blow, part="harm"), Impact(part="outcome")
    return [part for part in (*parts, Impact(fumble=impact.fumble)) if part != NOTHING]


def _harm(impact: Impact) -> Harm:
    return harm_of(impact.blow or GRAZE)


ATTACK = Attack(
    strike=strike, guard=guard, resolve=Piecewise(_pieces), suffer=suffer, harm=_harm, apart=_apart
)
