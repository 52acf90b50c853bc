"""Brawl: roll a d20 at or under your skill, and take damage less armour off the hit points."""

from pathlib import Path

from msgspec import Struct

from scathe import rules
from scathe.dice import HOUSE, Dice, Formula, Roll, Sum, house, parse_formula, tally
from scathe.rules import Action, Outcome, Result, State
from scathe.text import Text

TO_HIT, DAMAGE = Roll("attack", Text("Attack")), Roll("damage", Text("Damage"))


class Profile(rules.Record):
    hit_points = rules.Whole("Hit points", "HP", least=1, required=True)
    skill = rules.Whole("Skill", least=0)
    armour = rules.Whole("Armour", least=0, default=0)
    damage = rules.Code("Damage", read=parse_formula, example="1d6+1", default="1d4")


class Condition(Struct, frozen=True):
    lost: int = 0


Brawler = rules.Fighter[Profile, rules.Record, Condition, rules.Blank]
Scene = rules.Scene[Brawler]


def left(fighter: Brawler) -> int:
    return max(0, fighter.profile.hit_points - fighter.condition.lost)


def strike(actor: Brawler, order: rules.Order) -> tuple[Sum, Formula]:
    modifiers = rules.situation(order.modifier), *actor.modifiers("attack")
    return tally(house("skill", actor.profile.skill), *modifiers), actor.profile.damage


def resolve(blow: tuple[Sum, Formula], armour: int, bond: rules.Bond, dice: Dice) -> Result:
    needed, weapon = dice.show(Text("Needed"), blow[0]), blow[1]
    if dice.read(TO_HIT, 1, 20, lambda face: face > needed):
        return Result(Outcome.MISS)
    rolled = dice.total(DAMAGE, weapon.count, weapon.sides) + weapon.constant
    damage = dice.show(Text("Damage"), tally(house("weapon", rolled), house("armour", -armour)))
    return Result(Outcome.HIT, damage) if damage > 0 else Result(Outcome.ABSORBED)


def suffer(fighter: Brawler, damage: int, dice: Dice) -> Brawler:
    lost = min(fighter.profile.hit_points, max(0, fighter.condition.lost + damage))
    return fighter.with_condition(lost=lost)


def rest(fighter: Brawler, span: rules.Span[rules.Record], dice: Dice) -> Brawler:
    """One hit point comes back with each full hour on the clock."""
    hours = (span.start + span.seconds) // rules.HOUR - span.start // rules.HOUR
    return suffer(fighter, -hours, dice)


def ruling(name: str, label: Text, sign: int) -> Action:
    def perform(scene: Scene, details: rules.Amount, dice: Dice) -> Scene:
        return scene.but(target=suffer(scene.target, sign * details.amount, dice))

    kind, details = rules.Kind.RULING, rules.Amount
    return Action(id=name, label=label, basis=HOUSE, kind=kind, details=details, perform=perform)


ATTACK = rules.Attack(
    strike=strike,
    guard=lambda target: target.profile.armour,
    resolve=resolve,
    suffer=suffer,
    harm=lambda damage: rules.Harm(damage, Text("{damage} damage", damage=damage)),
)

SYSTEM = rules.System(
    id="brawl",
    title=Text("Brawl"),
    home=Path(__file__).parent,
    profile=Profile,
    condition=Condition,
    state=lambda fighter: State.OK if left(fighter) else State.UNCONSCIOUS,
    health=lambda fighter: left(fighter) / fighter.profile.hit_points,
    attack=ATTACK,
    schedule=rules.Schedule(
        rank=lambda f: (f.profile.skill,), ties=rules.Ties.LOT_EACH_ROUND, round_seconds=6
    ),
    recovery=rules.Recovery(elapse=rest),
    actions=(
        Action(
            id="attack", label=Text("Attack"), basis=HOUSE, targeted=True, common=True,
            details=rules.Order, perform=ATTACK.exchange,
        ),
        ruling("damage", Text("Damage"), +1),
        ruling("heal", Text("Heal"), -1),
    ),
    rolls=(TO_HIT, DAMAGE),
    portrait=rules.Portrait(
        summary=lambda fighter: Text("{left} hit points left", left=left(fighter)),
        picture=lambda f: [rules.Gauge(Text("Hit points"), left(f), f.profile.hit_points)],
        figures=lambda fighter: {"hit_points_left": left(fighter)},
    ),
    tactic=rules.Tactic(description=Text("One attack a round.")),
)  # fmt: skip
