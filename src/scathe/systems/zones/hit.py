"""`scathe hit zones`: the damage of one attack that has hit."""

from scathe.dice import WRITTEN, Dice, Formula, check_faces
from scathe.errors import BadInput
from scathe.rules import Code, Hit, Record, Whole, Wholes, Worked, quoted
from scathe.systems.zones.harm import against_armour, points_above, variable_part
from scathe.systems.zones.options import Options
from scathe.systems.zones.profile import Weapon, short_weapon
from scathe.systems.zones.rolls import DAMAGE
from scathe.systems.zones.tables import D20
from scathe.text import Text


def _damage_code(words: str) -> Formula:
    written = short_weapon(words)
    if "damage" in written:
        return Weapon.damage.parse(written["damage"])
    return Weapon(**written).damage


class Details(Record):
    weapon = Code(
        "Weapon",
        *("Waffe", "arme"),
        read=_damage_code,
        example="2W6+3",
        required=True,
        help=Text("A damage code, or a name from the equipment list."),
    )
    attack_roll = Whole(
        "Attack roll",
        *("Angriffswurf", "jet d'attaque"),
        least=1,
        help=Text("Each point above {n} adds to the variable part.", n=quoted(Options.bonus_above)),
    )
    damage_dice = Wholes(
        "Damage dice",
        *("Schadenswürfel", "dés de dégâts"),
        help=Text("The faces, like 4,2. If empty, they are rolled."),
    )
    armour = Whole(
        "Armour",
        *("armor", "RS", "Rüstung", "armure"),
        least=0,
        default=0,
        help=Text("On the zone that is hit, against the weapon's type."),
    )
    strength_short = Whole(
        "Levels of strength lacking", "fehlende Stärke", "force manquante", least=0, default=0
    )
    bonus = Whole("Bonus from a special action", "Spezialaktion", default=0)


def work_out(given: Details, options: Options, dice: Dice) -> Worked:
    code, attack_roll = given.weapon, given.attack_roll if given.has("attack_roll") else 0
    if attack_roll > D20 and options.bonus_from == "die":
        fault = BadInput("a die of {sides} sides cannot show {face}", sides=D20, face=attack_roll)
        raise fault.under("attack_roll")
    if given.has("damage_dice"):
        try:
            check_faces(given.damage_dice, code.count, code.sides, options.exploding_damage)
        except BadInput as fault:
            raise fault.under("damage_dice") from None
        rolled = sum(given.damage_dice)
        faces = " + ".join(map(str, given.damage_dice))
        dice.note(WRITTEN, "The dice of {code} show {faces}.", code=str(code), faces=faces)
    else:
        rolled = dice.total(DAMAGE, code.count, code.sides, options.exploding_damage)
    high = points_above(attack_roll, options)
    variable = variable_part(rolled, high, given.strength_short, given.bonus, options)
    wound, exhaustion = against_armour(variable, code.constant, given.armour, options, dice)
    figures = {"variable": int(variable), "wound": wound, "exhaustion": exhaustion}
    return Worked(figures, _verdict(wound, exhaustion, options))


def _verdict(wound: int, exhaustion: int, options: Options) -> Text:
    if wound:
        grade = options.grade(wound).label
        return Text("A wound of {size} LP; by the house table: {grade}.", size=wound, grade=grade)
    if exhaustion:
        return Text("No wound, but {points} exhaustion.", points=exhaustion)
    return Text("No wound and no exhaustion.")


HIT = Hit(
    details=Details,
    work_out=work_out,
    example="--weapon 2W6+3 --attack-roll 17 --damage-dice 4,4 --armour 3",
)
