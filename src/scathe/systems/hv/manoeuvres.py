"""The manoeuvres of DSA 4.1 beyond Wuchtschlag and Finte, and the Passierschlag."""

from collections.abc import Callable
from contextlib import suppress

from scathe.dice import READING, Dice, Role, reading, tally
from scathe.errors import MissingValue
from scathe.rules import (
    Action,
    Bond,
    Choice,
    Kind,
    OneOf,
    Outcome,
    Result,
    State,
    Steps,
    Then,
    Whole,
    quoted,
)
from scathe.systems.hv import body, rolls, traits
from scathe.systems.hv.attack import ATTACK, Strike
from scathe.systems.hv.attributes import passes_test, strength
from scathe.systems.hv.condition import Fighter, state
from scathe.systems.hv.defences import Impact
from scathe.systems.hv.economy import BOTH_ACTIONS, THE_ATTACK, attack_spent, parry_spent, stagger
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import Manoeuvre, Order
from scathe.systems.hv.striking import attack, deal, is_shot, objections, unlearnt, wield
from scathe.text import Text

_LANDED = Outcome.HIT, Outcome.ABSORBED


class AimedBlow(Order, leading=("aim",)):
    aim = OneOf("Aim at", *Order.aim.aliases, among=body.CHOICES, required=True)


class Thrust(Order):
    manoeuvre = Manoeuvre.THRUST


class KnockDown(Order, leading=("extra",)):
    manoeuvre = Manoeuvre.KNOCK_DOWN
    extra = Whole(
        "Further surcharge", "Ansage", "annonce", least=0, default=0,
        help=Text("Harder to hit by this much, and as much harder to stay upright."),
    )  # fmt: skip

    @property
    def announced(self) -> int:
        return self.extra


class Charge(Order):
    manoeuvre = Manoeuvre.CHARGE


class HammerBlow(Order):
    manoeuvre = Manoeuvre.HAMMER_BLOW


class PassingBlow(Order):
    manoeuvre = Manoeuvre.PASSING_BLOW


def _knock_down(steps: Steps[Fighter], order: KnockDown) -> Then | None:
    outcome, then = deal(steps, order)
    if outcome in _LANDED:
        steps.change(Role.TARGET, _topple, order.extra)
    return then


def _topple(target: Fighter, extra: int, dice: Dice) -> Fighter:
    if state(target) is not State.OK or target.turn.prone:
        return target
    value = tally(strength(target), reading("announced", -extra))
    if passes_test(target, value, rolls.STEADINESS, dice):
        dice.note(READING, "{target} stays upright.")
        return stagger(target, target.options.upright_dice, dice)
    dice.note(READING, "{target} is knocked down.")
    return stagger(target.with_turn(prone=True, kneeling=False), target.options.fallen_dice, dice)


def _all_out(steps: Steps[Fighter], order: Order) -> Then | None:
    """It takes the parry too, and a miss lays the attacker open."""
    steps.change(Role.ACTOR, lambda actor, dice: actor.with_turn(parried=True))
    outcome, then = deal(steps, order)
    if outcome is Outcome.MISS and (strike := steps.read(Role.TARGET, _strike_in_return)):
        result = steps.read(Role.ACTOR, _resolve_in_return, strike)
        steps.change(Role.ACTOR, _suffer_in_return, result)
        if result.on_actor:
            steps.change(Role.TARGET, _suffer, result.on_actor, Role.TARGET)
    return then


def _strike_in_return(target: Fighter, dice: Dice) -> Strike | None:
    order = PassingBlow()
    if state(target) is State.OK and not target.stunned_by() and not any(objections(target, order)):
        with suppress(MissingValue):
            strike: Strike = ATTACK.strike(target, order)
            return strike
    return None


def _resolve_in_return(actor: Fighter, strike: Strike, dice: Dice) -> Result[Impact]:
    if state(actor) is not State.OK:
        return Result(Outcome.NO_ATTACK)
    dice.note(READING, "The miss gives {target} a passing blow.")
    return ATTACK.resolve(strike, ATTACK.guard(actor), Bond(), dice.reversed())


def _suffer_in_return(actor: Fighter, result: Result[Impact], dice: Dice) -> Fighter:
    if result.on_target:
        dice.reversed().land(ATTACK.harm(result.on_target).label)
        actor = _suffer(actor, result.on_target, Role.ACTOR, dice)
    return _shaken(actor, dice.reversed()) if result.outcome in _LANDED else actor


def _suffer(fighter: Fighter, impact: Impact, role: Role, dice: Dice) -> Fighter:
    after: Fighter = ATTACK.suffer(fighter, impact, dice.of(role))
    return after


def _passing_blow(steps: Steps[Fighter], order: Order) -> None:
    steps.change(Role.ACTOR, wield, order)
    if steps.blow(ATTACK, order) in _LANDED:
        steps.change(Role.TARGET, _shaken)


def _shaken(target: Fighter, dice: Dice) -> Fighter:
    return stagger(target, target.options.passing_dice, dice)


def _needs(ability: Choice) -> Callable[[Fighter], Text | None]:
    return lambda actor: unlearnt(actor, ability) or attack_spent(actor)


def _needs_both_actions(ability: Choice) -> Callable[[Fighter], Text | None]:
    return lambda actor: _needs(ability)(actor) or parry_spent(actor)


def _cannot_charge(actor: Fighter) -> Text | None:
    if actor.turn.prone or actor.turn.kneeling:
        return Text("{actor} is on the ground, and has to get up first.")
    return _needs_both_actions(traits.CHARGE)(actor)


MANOEUVRES = (
    Action(
        id="aimed-blow", label=Text("Aimed blow"), term="Gezielter Schlag", basis=READING,
        aliases=("Coup visé",), cost=THE_ATTACK,
        help=Text("With a surcharge, a blow or shot strikes the zone of one's choice."),
        details=AimedBlow, steps=attack, reaches=is_shot, bar=attack_spent, targeted=True,
    ),
    Action(
        id="thrust", label=traits.THRUST.label, term="Gezielter Stich", basis=READING,
        aliases=("Estocade précise",), cost=THE_ATTACK,
        help=Text(
            "Harder by {n} and half the RS. It passes the armour, and wounds more.",
            n=quoted(Options.thrust_surcharge),
        ),
        details=Thrust, steps=attack, bar=_needs(traits.THRUST), targeted=True,
    ),
    Action(
        id="knock-down", label=traits.KNOCK_DOWN.label, term="Niederwerfen", basis=READING,
        aliases=("Renverser",), cost=THE_ATTACK,
        help=Text(
            "Harder by {n}. Whoever is hit loses initiative, and falls unless a KK test succeeds.",
            n=quoted(Options.knock_down_surcharge),
        ),
        details=KnockDown, steps=_knock_down, bar=_needs(traits.KNOCK_DOWN), targeted=True,
    ),
    Action(
        id="charge", label=traits.CHARGE.label, term="Sturmangriff", basis=READING,
        cost=BOTH_ACTIONS,
        help=Text(
            "After a run of 4 Schritt: harder by {n}, for {more} and half the GS more TP. A miss "
            "allows a passing blow.",
            n=quoted(Options.charge_surcharge), more=quoted(Options.charge_damage),
        ),
        details=Charge, steps=_all_out, bar=_cannot_charge, targeted=True,
    ),
    Action(
        id="hammer-blow", label=traits.HAMMER_BLOW.label, term="Hammerschlag", basis=READING,
        aliases=("Coup de marteau",), cost=BOTH_ACTIONS,
        help=Text(
            "Harder by {n}, for {times} times the TP. A miss allows a passing blow.",
            n=quoted(Options.hammer_surcharge), times=quoted(Options.hammer_damage),
        ),
        details=HammerBlow, steps=_all_out, bar=_needs_both_actions(traits.HAMMER_BLOW),
        targeted=True,
    ),
    Action(
        id="passing-blow", label=Text("Passing blow"), term="Passierschlag", basis=READING,
        aliases=("Coup au passage",), cost=Text("no action"), kind=Kind.REACTION,
        help=Text(
            "At one who flees or runs past: harder by {n}, and not parried. It costs them "
            "initiative.",
            n=quoted(Options.passing_surcharge),
        ),
        details=PassingBlow, steps=_passing_blow, targeted=True,
    ),
)  # fmt: skip
