"""An exchange: the opening, attack and defence, the blow that lands, and who attacks next."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice, Role, Sum, tally
from scathe.rules import Attack, Bond, Outcome, Piece, Piecewise, Result
from scathe.systems.parlefer.condition import Stance
from scathe.systems.parlefer.damage import (
    gross_damage,
    net_damage,
    severity_of,
    strength_part,
)
from scathe.systems.parlefer.defence import Defence, defence_against
from scathe.systems.parlefer.harm import Injury, harm, injury, suffer
from scathe.systems.parlefer.initiative import is_faster, keeps_lead
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import Armour, Weapon
from scathe.systems.parlefer.rolls import ATTACK_ROLL, DEFENCE, DODGE, PARRY, can_succeed, success
from scathe.systems.parlefer.scores import Guard, Strike, guard, strike
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text

KEPT = Bond(Stance(), Stance(), lead=True)
PASSED = Bond(Stance(), Stance(), lead=False)
OVERREACHED = Bond(Stance(overreached=True), Stance(), lead=False)


class Exchange(Struct, frozen=True):
    """What decides whether an attack that has succeeded lands, and who attacks next."""

    defence: Defence | None
    speed: int
    is_shot: bool
    is_powerful: bool
    engages: bool


class Landing(Struct, frozen=True):
    margin: int
    bond: Bond | None
    is_parried: bool = False


class Blow(Struct, frozen=True):
    weapon: Weapon
    power: int
    manner: str
    charge: str
    bonus: int


def opening(strike: Strike, guard: Guard, dice: Dice) -> bool | None:
    if strike.is_shot or guard.is_helpless:
        return None
    if guard.is_surprised:
        dice.note(HOUSE, "{target} is surprised: {actor} has the initiative.")
        return True
    options, is_alone = guard.options, not strike.order.both_declare
    undeclared = options.term(Options.undeclared, Text("did not declare"), times=is_alone)
    if dice.part(is_faster, strike.initiative, tally(guard.initiative, undeclared), options):
        dice.note(WRITTEN, "{actor} takes the initiative.")
        return True
    dice.note(WRITTEN, "{target} takes the initiative, and attacks first.")
    return False


def _pieces(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> list[Piece]:
    order, options = strike.order, guard.options
    exchange = Exchange(
        defence_against(strike, guard, is_riposte=bond.theirs.overreached),
        strike.weapon.speed,
        strike.is_shot,
        is_powerful=order.blow == "powerful",
        engages=not (guard.is_helpless or (strike.is_shot and bond.lead is None)),
    )
    blow = Blow(strike.weapon, strike.power, strike.manner, order.charge, strike.bonus)
    unmodified = strike.skill - strike.score
    pieces: list[Piece] = [
        (_attack_roll, strike.score, unmodified, options),
        (_contest, exchange, options),
        (_lands, blow, unmodified, guard.armour, guard.vigour, guard.power, options),
    ]
    if options.longest_lead:
        pieces.append((_limit_lead, bond.mine.attacks + 1, options.longest_lead))
    return pieces


def _attack_roll(score: Sum, unmodified: int, options: Options, dice: Dice) -> int | None:
    margin = success(ATTACK_ROLL, dice.show(Text("Score for the attack"), score), options, dice)
    if margin is None:
        dice.note(WRITTEN, "{actor} misses.")
        return None
    raw = margin + unmodified
    dice.note(
        WRITTEN, "Margin {margin}; without modifiers, raw margin {raw}.", margin=margin, raw=raw
    )
    return margin


def _contest(
    exchange: Exchange, options: Options, margin: int | None, dice: Dice
) -> Result[Injury] | Landing:
    if margin is None:
        return Result(Outcome.MISS, bond=_unopposed(exchange, False, dice))
    defence = exchange.defence
    warded = _defend(defence, options, dice)
    if defence is None or warded is None:
        return Landing(margin, _unopposed(exchange, True, dice))
    if exchange.is_shot:
        return Result(Outcome.WARDED, bond=_unopposed(exchange, False, dice))

    keeps = keeps_lead(margin, exchange.speed, warded, defence.speed, dice)
    after = KEPT if keeps else PASSED
    if exchange.is_powerful and defence.is_parry and warded <= options.weak_parry:
        return Landing(margin, after, is_parried=True)
    if exchange.is_powerful and not defence.is_parry and not keeps:
        dice.note(
            options.basis_of(Options.against_riposte),
            "The powerful blow was dodged: {actor} defends the riposte at {n:+}.",
            n=options.against_riposte,
        )
        after = OVERREACHED
    return Result(Outcome.WARDED, bond=after)


def _limit_lead(attacks: int, most: int, result: Result[Injury], dice: Dice) -> Result[Injury]:
    if result.bond != KEPT:
        return result
    if attacks < most:
        return replace(result, bond=replace(KEPT, mine=Stance(attacks=attacks)))
    dice.note(HOUSE, "But after {n} {n:attack|attacks} in a row, it passes to {target}.", n=most)
    return replace(result, bond=PASSED)


def _defend(defence: Defence | None, options: Options, dice: Dice) -> int | None:
    """The margin of a defence that succeeds."""
    if defence is None:
        dice.note(HOUSE, "{target} makes no defence.")
        return None
    label = Text("Score for the parry") if defence.is_parry else Text("Score for the dodge")
    score = dice.show(label, defence.score, Role.TARGET)
    named = PARRY if defence.is_parry else DODGE
    roll = named if dice.is_entered(named) else DEFENCE
    is_possible = can_succeed(score, options)
    margin = success(roll, score, options, dice) if is_possible else None
    if margin is None:
        dice.note(WRITTEN, "The defence fails." if is_possible else "No roll can succeed.")
    elif defence.is_parry:
        dice.note(WRITTEN, "{target} parries with a margin of {margin}.", margin=margin)
    else:
        dice.note(WRITTEN, "{target} dodges with a margin of {margin}.", margin=margin)
    return margin


def _unopposed(exchange: Exchange, hits: bool, dice: Dice) -> Bond | None:
    """The initiative where no two margins decide it. A shot engages nobody, and never keeps it."""
    if not exchange.engages:
        return None
    if hits and not exchange.is_shot:
        dice.note(HOUSE, "{actor} keeps the initiative.")
        return KEPT
    dice.note(HOUSE, "{target} takes the initiative.")
    return PASSED


def _lands(
    blow: Blow,
    unmodified: int,
    armour: Armour,
    vigour: int,
    power: int,
    options: Options,
    landing: Result[Injury] | Landing,
    dice: Dice,
) -> Result[Injury]:
    """The armour, the vigour and the power are the target's."""
    if not isinstance(landing, Landing):
        return landing
    weapon, bond, raw = blow.weapon, landing.bond, landing.margin + unmodified
    strength = strength_part(blow.power, blow.manner, options, dice)
    if landing.is_parried:
        full, strength = strength, max(Fraction(0), strength - Fraction(power, 2))
        dice.note(
            WRITTEN,
            "The powerful blow breaks the parry: strength {full}, less half of the defender's "
            "power {power}, leaves {strength}.",
            full=full,
            power=power,
            strength=strength,
        )
    gross = gross_damage(weapon.damage, strength, blow.charge, raw, options, dice)
    if blow.bonus:
        gross = max(0, gross + blow.bonus)
        dice.note(HOUSE, "With {n:+} from effects, it is {total}.", n=blow.bonus, total=gross)
    kind = weapon.type_against(armour)
    net = net_damage(gross, kind, armour.against(kind), weapon.unarmed, options, dice)
    severity = severity_of(net, vigour, options, dice)
    if severity is Severity.NONE:
        return Result(Outcome.ABSORBED, bond=bond)
    return Result(Outcome.HIT, injury(severity, options), bond=bond)


ATTACK = Attack(
    strike=strike,
    guard=guard,
    opening=opening,
    resolve=Piecewise(_pieces),
    suffer=suffer,
    harm=harm,
)
