"""One hit from bare numbers: the successes of the three tests, a damage code and armour."""

from scathe.dice import WRITTEN, Dice, Role
from scathe.rules import Code, Flag, Hit, Record, Whole, Worked
from scathe.systems.oblivion.attack import BOXES, note_avoided, show_power
from scathe.systems.oblivion.harm import damage, is_avoided, resisted
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.portrait import monitor
from scathe.systems.oblivion.profile import Weapon, short_weapon
from scathe.systems.oblivion.strike import weapon_power
from scathe.text import Text


def _weapon(words: str) -> Weapon:
    return Weapon(**short_weapon(words))


class Details(Record):
    weapon = Code(
        "Damage code", "Waffe", "arme", read=_weapon, example="[St-1]M", required=True,
        help=Text("A damage code, or a weapon of the equipment list."),
    )  # fmt: skip
    strength = Whole(
        "Strength",
        "ST",
        "Stärke",
        "force",
        least=0,
        help=Text("Or the attribute that the code names."),
    )
    attack = Whole("Successes of the attack", "Angriff", "attaque", least=0, required=True)
    defence = Whole("Successes of the defence", "defense", "Abwehr", least=0, default=0)
    armour = Whole("Armour", "armor", "RS", "armure", least=0, default=0)
    resistance = Whole("Successes of the resistance", "Widerstand", least=0, default=0)
    full_defence = Flag("Full defence", "full_defense", "volle Verteidigung", "défense totale")


def work_out(given: Details, options: Options, dice: Dice) -> Worked:
    weapon, hits, warded = given.weapon, given.attack, given.defence
    power = weapon_power(weapon, given.strength if weapon.damage.attribute else 0, options)
    if not hits:
        dice.note(WRITTEN, "No success: {actor} misses.")
        return Worked({"hit": False, "boxes": 0}, Text("A miss."))
    if is_avoided(hits, warded, full_defence=given.full_defence):
        note_avoided(hits, warded, dice)
        return Worked({"hit": False, "boxes": 0}, Text("The attack is avoided."))
    shown = show_power(weapon, power, dice)
    total = damage(weapon.damage.level, shown, hits, warded, given.armour, options)
    boxes = max(0, dice.show(BOXES, resisted(total, given.resistance), Role.TARGET))
    verdict = Text("A hit for {n} {n:box|boxes}.", n=boxes)
    return Worked(
        {"hit": True, "boxes": boxes}, verdict, [monitor(Text("Monitor"), boxes, options)]
    )


HIT = Hit(
    details=Details,
    work_out=work_out,
    example='--weapon "[St-1]M" --strength 4 --attack 3 --defence 2 --armour 2 --resistance 2',
)
