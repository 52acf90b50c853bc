"""How own actions and effects fit into Par le fer: the score, the defence, the wound or the PV."""

from scathe.dice import HOUSE, WRITTEN, Dice, Role, tally
from scathe.rules import TEST, Harm, Onslaught, Outcome, OwnRules, Result, Trial
from scathe.systems.parlefer.condition import Fighter, penalty
from scathe.systems.parlefer.damage import net_damage, severity_of
from scathe.systems.parlefer.harm import Injury, injury
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.profile import Weapon
from scathe.systems.parlefer.rolls import DEFENCE, INITIATIVE, STABILISING, SURGERY, success
from scathe.systems.parlefer.scores import Guard, guard, is_shot, weapon_for
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text


def test(fighter: Fighter, trial: Trial, dice: Dice) -> int:
    """One more than the margin."""
    score = dice.show(TEST.label, tally(trial.total, penalty(fighter)))
    margin = success(TEST, score, fighter.options, dice)
    return 0 if margin is None else margin + 1


def meet(target: Fighter, onslaught: Onslaught, dice: Dice) -> Result[Injury | Harm]:
    """Armour protects as against a blunt blow. What makes no wound costs PV alone."""
    guarded = guard(target)
    if onslaught.quality and _defends(guarded, onslaught.is_ranged, dice):
        return Result(Outcome.WARDED)
    protection = guarded.armour.blunt * onslaught.armour_counts
    if not (net := net_damage(onslaught.amount, "C", protection, False, guarded.options, dice)):
        return Result(Outcome.ABSORBED)
    if onslaught.kind != "wounding":
        return Result(Outcome.HIT, Harm(net, Text("{n} PV", n=net)))
    severity = severity_of(net, guarded.vigour, guarded.options, dice)
    if severity is Severity.NONE:
        return Result(Outcome.ABSORBED)
    return Result(Outcome.HIT, injury(severity, guarded.options))


def _defends(guarded: Guard, is_ranged: bool, dice: Dice) -> bool:
    """With the better of parry and dodge; from a distance, with the dodge."""
    scores = [s for s in (guarded.dodge, None if is_ranged else guarded.parry) if s is not None]
    if not scores:
        dice.note(HOUSE, "{target} makes no defence.")
        return False
    score = dice.show(DEFENCE.label, max(scores), Role.TARGET)
    if success(DEFENCE, score, guarded.options, dice) is None:
        dice.note(WRITTEN, "The defence fails.")
        return False
    return True


def _missile(actor: Fighter, order: Order) -> Weapon | None:
    return weapon_for(actor, order) if is_shot(actor, order) else None


OWN: OwnRules[Fighter] = OwnRules(
    test=test,
    meet=meet,
    damage={"kind": "vitality"},
    missile=_missile,
    bonuses=("armour", "initiative", "weapon_damage"),
    rolls=(INITIATIVE, STABILISING, SURGERY),
)
