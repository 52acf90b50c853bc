"""How own actions and effects fit into the zones system: the check, the defence, the zone."""

from scathe.dice import HOUSE, WRITTEN, Dice, house, tally
from scathe.errors import MissingValue
from scathe.rules import TEST, Onslaught, Outcome, OwnRules, Result, Trial
from scathe.systems.zones.attack import guard, wards_off, weapon_for
from scathe.systems.zones.body import Site
from scathe.systems.zones.condition import Fighter, threshold_penalty, worn
from scathe.systems.zones.harm import Exhaustion, Impact, injury
from scathe.systems.zones.order import Order
from scathe.systems.zones.profile import Weapon, armour_at
from scathe.systems.zones.rolls import HEALING, ZONE
from scathe.systems.zones.schedule import spent
from scathe.systems.zones.tables import D20


def test(fighter: Fighter, trial: Trial, dice: Dice) -> int:
    """A total that just reaches the target number has a quality of 1."""
    modifier = dice.show(
        TEST.label, tally(trial.total, house("low LP", threshold_penalty(fighter)))
    )
    short = fighter.options.target_number - 1 - modifier
    return dice.read(TEST, 1, D20, lambda face: max(0, face - short))


def meet(target: Fighter, onslaught: Onslaught, dice: Dice) -> Result[Impact]:
    """Armour counts as against damage to an area. Where no zone is struck, its mean does."""
    options = target.options
    if onslaught.quality and (defence := guard(target).defence) is not None:
        if isinstance(defence, MissingValue):
            raise defence
        if wards_off(defence, options.target_number - 1 + onslaught.quality, options, dice):
            return Result(Outcome.WARDED)
    if not onslaught.amount:
        return Result(Outcome.ABSORBED)
    site, zones = Site(), options.zones
    if onslaught.kind == "wounding":
        zones = (dice.row(ZONE, D20, {face: zone for zone in zones for face in zone.numbers}),)
        site = zones[0].site
        dice.note(HOUSE, "{target} is hit: {zone}.", zone=site.label)
        dice.locate(site.label)
    points = onslaught.amount
    if onslaught.armour_counts:
        armour = sum(armour_at(worn(target), zone, "area") for zone in zones) // len(zones)
        dice.note(WRITTEN, "Armour takes away {n}.", n=armour)
        points -= armour
    if points <= 0:
        return Result(Outcome.ABSORBED)
    if onslaught.kind == "stunning":
        return Result(Outcome.HIT, Exhaustion(points))
    return Result(Outcome.HIT, injury(points, site, options))


def _missile(actor: Fighter, order: Order) -> Weapon | None:
    return weapon if (weapon := weapon_for(actor, order)).ranged else None


OWN: OwnRules[Fighter] = OwnRules(
    test=test,
    lacks=lambda fighter, time: None if time == "free" else spent(fighter),
    pay=lambda fighter, time, dice: fighter if time == "free" else fighter.with_turn(acted=True),
    meet=meet,
    missile=_missile,
    pressed=True,
    bonuses=("armour", "initiative", "weapon_damage"),
    rolls=(HEALING,),
)
