"""The fumble table of DSA 4.1, for attacks and parries alike."""

from enum import Enum

from scathe.dice import HOUSE, READING, Dice, tally
from scathe.systems.hv import rolls
from scathe.systems.hv.blows import Force, build_of, land
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.harm import take
from scathe.systems.hv.options import Options
from scathe.systems.hv.weapons import in_hand, intact, weapon_bonus, weapon_named
from scathe.text import Text


class Fumble(Enum):
    """In the order of the options `fumble_table` and `fumble_initiative`."""

    DESTROYS = 0, Text("the weapon is destroyed")
    FALLS = 1, Text("falls down")
    STUMBLES = 2, Text("stumbles")
    DROPS = 3, Text("drops the weapon")
    HITS_SELF = 4, Text("is hit by their own weapon")
    HITS_SELF_HARD = 5, Text("is hit by their own weapon, for double damage")

    def __init__(self, row: int, label: Text) -> None:
        self.row, self.label = row, label


def roll_fumble(options: Options, dice: Dice) -> Fumble:
    highest = options.fumble_table
    fumble = dice.read(rolls.FUMBLE, 2, 6, lambda n: next(f for f in Fumble if n <= highest[f.row]))
    dice.note(
        options.basis(READING, Options.fumble_table, Options.fumble_initiative),
        "{actor} fumbles: {mishap}. That costs {loss} initiative and the rest of the round.",
        mishap=fumble.label,
        loss=options.fumble_initiative[fumble.row],
    )
    return fumble


def suffer_fumble(fighter: Fighter, fumble: Fumble, dice: Dice) -> Fighter:
    initiative, loss = fighter.turn.initiative, fighter.options.fumble_initiative[fumble.row]
    fighter = fighter.with_turn(
        attacked=True,
        parried=True,
        second_parry=False,
        waiting=False,
        initiative=None if initiative is None else initiative - loss,
    )
    if fumble is Fumble.STUMBLES:
        return fighter
    if fumble is Fumble.FALLS:
        return fighter.with_turn(prone=True, kneeling=False)
    if fumble in (Fumble.DROPS, Fumble.DESTROYS):
        return _lose_weapon(fighter, fumble is Fumble.DESTROYS, dice)
    return _hit_self(fighter, 2 if fumble is Fumble.HITS_SELF_HARD else 1, dice)


def _lose_weapon(fighter: Fighter, for_good: bool, dice: Dice) -> Fighter:
    """The next weapon has to be drawn, as a dropped one has to be picked up."""
    name = in_hand(fighter)
    if weapon_named(fighter, name).complete.natural:
        dice.note(HOUSE, "A natural weapon cannot be lost: {target} only stumbles.")
        return fighter
    if for_good:
        fighter = fighter.with_condition(destroyed=(*fighter.condition.destroyed, name))
    return fighter.with_turn(disarmed=bool(intact(fighter)))


def _hit_self(fighter: Fighter, times: int, dice: Dice) -> Fighter:
    """With the bare damage of the weapon, in a rolled zone, against its armour."""
    weapon = weapon_named(fighter, in_hand(fighter))
    damage, bonus = weapon.complete.damage, tally(weapon_bonus(weapon))
    force = Force(damage.count, damage.sides, bonus, weapon.complete.non_lethal)
    blow = dice.part(land, force, times, build_of(fighter), (rolls.OWN_ZONE, rolls.OWN_DAMAGE))
    return take(fighter, blow, dice) if blow else fighter
