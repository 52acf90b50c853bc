"""An exchange: the opening, attack and defence, the blow that lands, and who attacks next."""

from fractions import Fraction

from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice, Role, tally
from scathe.rules import Attack, Bond, Outcome, Result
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
from scathe.systems.parlefer.rolls import ATTACK_ROLL, DEFENCE, DODGE, PARRY, can_succeed, success
from scathe.systems.parlefer.scores import Guard, Strike, guard, strike
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text

KEPT = Bond(Stance(), Stance(), lead=True)
PASSED = Bond(Stance(), Stance(), lead=False)
OVERREACHED = Bond(Stance(overreached=True), Stance(), lead=False)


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


def resolve(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> Result[Injury]:
    result, most = _exchange(strike, guard, bond, dice), guard.options.longest_lead
    if not most or result.bond != KEPT:
        return result
    if (attacks := bond.mine.attacks + 1) < most:
        return replace(result, bond=replace(KEPT, mine=Stance(attacks=attacks)))
    dice.note(HOUSE, "But after {n} {n:attack|attacks} in a row, it passes to {target}.", n=most)
    return replace(result, bond=PASSED)


def _exchange(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> Result[Injury]:
    options = guard.options
    score = dice.show(Text("Score for the attack"), strike.score)
    margin = success(ATTACK_ROLL, score, options, dice)
    if margin is None:
        dice.note(WRITTEN, "{actor} misses.")
        return Result(Outcome.MISS, bond=_unopposed(strike, guard, bond, False, dice))
    raw = strike.skill - (strike.score - margin)
    dice.note(
        WRITTEN, "Margin {margin}; without modifiers, raw margin {raw}.", margin=margin, raw=raw
    )

    defence = defence_against(strike, guard, is_riposte=bond.theirs.overreached)
    warded = _defend(defence, options, dice)
    if defence is None or warded is None:
        return _lands(strike, guard, raw, _unopposed(strike, guard, bond, True, dice), dice)
    if strike.is_shot:
        return Result(Outcome.WARDED, bond=_unopposed(strike, guard, bond, False, dice))

    keeps = keeps_lead(margin, strike.weapon.speed, warded, defence.speed, dice)
    after = KEPT if keeps else PASSED
    if strike.order.blow == "powerful" and defence.is_parry and warded <= options.weak_parry:
        return _lands(strike, guard, raw, after, dice, parried=True)
    if strike.order.blow == "powerful" and not defence.is_parry and not keeps:
        dice.note(
            options.basis_of(Options.against_riposte),
            "The powerful blow was dodged: {actor} defends the riposte at {n:+}.",
            n=options.against_riposte,
        )
        after = OVERREACHED
    return Result(Outcome.WARDED, bond=after)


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


def _unopposed(strike: Strike, guard: Guard, bond: Bond, hits: bool, dice: Dice) -> Bond | None:
    """The initiative where no two margins decide it. A shot engages nobody, and never keeps it."""
    if guard.is_helpless or (strike.is_shot and bond.lead is None):
        return None
    if hits and not strike.is_shot:
        dice.note(HOUSE, "{actor} keeps the initiative.")
        return KEPT
    dice.note(HOUSE, "{target} takes the initiative.")
    return PASSED


def _lands(
    strike: Strike, guard: Guard, raw: int, bond: Bond | None, dice: Dice, parried: bool = False
) -> Result[Injury]:
    weapon, armour, options = strike.weapon, guard.armour, guard.options
    strength = strength_part(strike.power, strike.manner, options, dice)
    if parried:
        full, strength = strength, max(Fraction(0), strength - Fraction(guard.power, 2))
        dice.note(
            WRITTEN,
            "The powerful blow breaks the parry: strength {full}, less half of the defender's "
            "power {power}, leaves {strength}.",
            full=full,
            power=guard.power,
            strength=strength,
        )
    gross = gross_damage(weapon.damage, strength, strike.order.charge, raw, options, dice)
    if strike.bonus:
        gross = max(0, gross + strike.bonus)
        dice.note(HOUSE, "With {n:+} from effects, it is {total}.", n=strike.bonus, total=gross)
    kind = weapon.type_against(armour)
    net = net_damage(gross, kind, armour.against(kind), weapon.unarmed, options, dice)
    severity = severity_of(net, guard.vigour, options, dice)
    if severity is Severity.NONE:
        return Result(Outcome.ABSORBED, bond=bond)
    return Result(Outcome.HIT, injury(severity, options), bond=bond)


ATTACK = Attack(
    strike=strike, guard=guard, opening=opening, resolve=resolve, suffer=suffer, harm=harm
)
