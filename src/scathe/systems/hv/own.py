"""How own actions and effects fit into HV: the test on three d20, the parry, zones and RS."""

from functools import partial

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, Dice, Role, Roll, Sum, Term, tally
from scathe.rules import TEST, Onslaught, Outcome, OwnRules, Result, Trial
from scathe.systems.hv import rolls
from scathe.systems.hv.blows import Blow, Build, build_of, locate, past_armour
from scathe.systems.hv.condition import Fighter, row_penalty
from scathe.systems.hv.defences import Impact, chosen_parry, defend, parries_of
from scathe.systems.hv.economy import attack_spent, spend_attack
from scathe.systems.hv.order import Order
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.striking import weapon_for
from scathe.text import Text

TESTS = (
    TEST,
    Roll("test-2", Text("Second die of the test"), aliases=("Probe 2", "épreuve 2")),
    Roll("test-3", Text("Third die of the test"), aliases=("Probe 3", "épreuve 3")),
)


def test(fighter: Fighter, trial: Trial, dice: Dice) -> int:
    """One value is an attribute test, and several are a talent test."""
    penalty = row_penalty(fighter)
    if len(trial.values) == 1:
        value = dice.show(TEST.label, tally(trial.total, penalty))
        return int(rolls.passes(TEST, value, dice))
    points = dice.show(Text("Points to spend"), tally(trial.skill, trial.modifiers))
    values = (dice.show(value.label, tally(value, penalty)) for value in trial.values)
    return dice.part(talent_test, tuple(values), points, trial.skill.amount)


def talent_test(values: tuple[int, ...], points: int, skill: int, dice: Dice) -> int:
    """TaP*, or 0. The points pay for each die's excess; if they are negative, they lower each
    value. Two 1s succeed and two 20s fail."""
    faces = [
        dice.read(roll, 1, 20, partial(_against, value + min(0, points)))
        for roll, value in zip(TESTS, values, strict=False)
    ]
    excess, ones, twenties = map(sum, zip(*faces, strict=True))
    left = max(0, points) - excess
    if ones > 1 or twenties > 1:
        dice.note(READING, "Two dice show {face}.", face=1 if ones > 1 else 20)
        return max(1, skill) if ones > 1 else 0
    dice.note(READING, "The dice exceed their values by {n}.", n=excess)
    return 0 if left < 0 else max(1, min(left, skill))


def _against(value: int, face: int) -> tuple[int, int, int]:
    return max(0, face - value), face == 1, face == 20


def meet(target: Fighter, onslaught: Onslaught, dice: Dice) -> Result[Impact]:
    impact = None
    if onslaught.quality:
        parries = parries_of(target)
        parry = chosen_parry(parries, "auto", onslaught.is_ranged)
        if isinstance(parry, Sum):
            value = tally(parry, parries.modifiers)
            outcome, impact = defend(
                value, parries, "auto", 0, target.options, dice.of(Role.TARGET)
            )
            if outcome is Outcome.WARDED:
                return Result(outcome, impact)
        else:
            dice.note(READING, "{target} makes no parry: {reason}.", reason=parry)
    blow = dice.part(_land, onslaught, build_of(target)) if onslaught.amount else None
    if blow is None:
        return Result(Outcome.ABSORBED, impact)
    return Result(Outcome.HIT, replace(impact or Impact(), blow=blow))


def _land(onslaught: Onslaught, build: Build, dice: Dice) -> Blow | None:
    """What strikes no zone makes no wound, and meets the mean RS."""
    amount, scale = tally(Term(Text("Damage"), onslaught.amount, HOUSE)), build.scale
    zone, armour = None, sum(build.armour) // len(build.armour)
    if onslaught.kind != "plain":
        zone, label = locate(build, rolls.ZONE, dice)
        dice.locate(label)
        armour = build.armour[zone]
    is_stunning = onslaught.kind == "stunning"
    blow = past_armour(amount, armour * onslaught.armour_counts, scale, is_stunning, dice)
    if blow and blow.wounds and zone is None:
        dice.note(HOUSE, "Without a zone there are no wounds.")
        return replace(blow, wounds=0)
    return replace(blow, zone=zone) if blow and blow.wounds else blow


def _missile(actor: Fighter, order: Order) -> Weapon | None:
    return weapon if (weapon := weapon_for(actor, order)).is_missile else None


OWN: OwnRules[Fighter] = OwnRules(
    test=test,
    lacks=lambda fighter, time: None if time == "free" else attack_spent(fighter),
    pay=lambda fighter, time, dice: fighter if time == "free" else spend_attack(fighter),
    meet=meet,
    heal={"kind": "points"},
    missile=_missile,
    pressed=True,
    bonuses=("armour", "initiative", "weapon_damage"),
    rolls=(rolls.REGENERATION_TEST,),
)
