"""How own actions and effects fit into Oblivion: pools, actions, defence and resistance."""

from scathe.dice import WRITTEN, Dice, Role, Term, tally, written
from scathe.rules import TEST, Onslaught, Outcome, OwnRules, Result, Trial
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.attack import BOXES, note_avoided
from scathe.systems.oblivion.condition import Fighter, armour, hands
from scathe.systems.oblivion.costs import Cost, lacks, spend
from scathe.systems.oblivion.defence import Threat, defend, guard
from scathe.systems.oblivion.harm import Impact, is_avoided
from scathe.systems.oblivion.order import Order
from scathe.systems.oblivion.pools import Pool, resistance, wounds
from scathe.systems.oblivion.profile import Weapon
from scathe.text import Text

_COSTS = {"free": Cost.FREE, "short": Cost.SIMPLE, "full": Cost.COMPLEX}


def test(fighter: Fighter, trial: Trial, dice: Dice) -> int:
    """The successes of a pool."""
    pool = Pool(TEST.label, tally(trial.total, wounds(fighter)), fighter.options.die)
    return pool.roll(TEST, dice)


def meet(target: Fighter, onslaught: Onslaught, dice: Dice) -> Result[Impact]:
    """The amount is in boxes. Where armour counts, so does the resistance roll."""
    warded = None
    if hits := onslaught.quality:
        guarded = guard(target)
        warded = defend(Threat(onslaught.is_ranged, False, "auto", False, tally()), guarded, dice)
        if is_avoided(hits, warded or 0, full_defence=guarded.full_defence):
            note_avoided(hits, warded or 0, dice)
            return Result(Outcome.WARDED, Impact(defended=True))
    boxes = onslaught.amount
    if boxes and onslaught.armour_counts:
        left = tally(Term(Text("Damage"), boxes), written("armour", -armour(target)))
        resisted = resistance(target).roll(rolls.RESISTANCE, dice) if left > 0 else 0
        boxes = dice.show(BOXES, tally(left, written("resistance", -resisted)), Role.TARGET)
    if boxes > 0:
        return Result(Outcome.HIT, Impact(boxes, onslaught.kind == "stunning", warded is not None))
    if onslaught.amount:
        dice.note(WRITTEN, "The hit does {target} no harm.")
    return Result(Outcome.ABSORBED, None if warded is None else Impact(defended=True))


def _missile(actor: Fighter, order: Order) -> Weapon | None:
    weapon = actor.profile.arsenal[order.weapon or hands(actor)[0]]
    return weapon if weapon.ranged else None


OWN: OwnRules[Fighter] = OwnRules(
    test=test,
    lacks=lambda fighter, time: lacks(fighter, _COSTS[time]),
    pay=lambda fighter, time, dice: spend(fighter, _COSTS[time], dice),
    meet=meet,
    missile=_missile,
    pressed=0,
    bonuses=("armour", "initiative", "weapon_damage"),
    rolls=(rolls.RESISTANCE, rolls.MEDICINE, rolls.PERCEPTION, rolls.HEALING),
)
