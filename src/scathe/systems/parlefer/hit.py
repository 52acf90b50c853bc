"""`scathe hit parlefer`: from a blow that lands to the severity of the wound."""

from scathe.dice import Dice
from scathe.rules import Code, Flag, Hit, OneOf, Record, Whole, Worked, quoted
from scathe.systems.parlefer.damage import (
    BLOWS,
    CHARGES,
    RANGES,
    gross_damage,
    net_damage,
    severity_of,
    strength_part,
)
from scathe.systems.parlefer.notation import parse_damage
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.portrait import severity_table
from scathe.systems.parlefer.profile import Weapon, short_weapon
from scathe.systems.parlefer.severity import LASTING
from scathe.text import Text


def _weapon(words: str) -> str:
    """Kept as a name or a code, since a listed name says more than its damage."""
    written = short_weapon(words)
    if "damage" in written:
        return str(parse_damage(str(written["damage"])))
    return str(Weapon(**written))


class Details(Record):
    weapon = Code(
        "Weapon",
        *("arme", "Waffe"),
        read=_weapon,
        example="P 4(3)",
        required=True,
        help=Text("A damage code, or a name from the equipment list."),
    )
    power = Whole("Power", "puissance", least=0, required=True, help=Text("Or a bow's draw."))
    blow = OneOf("Blow", "coup", among=BLOWS, default="normal")
    margin = Whole("Raw margin", "marge", required=True)
    armour = Whole("Protection", "armor", "armure", "protection", least=0, default=0)
    vigour = Whole("Vigour", "vigor", "vigueur", least=1, required=True)
    charge = OneOf("Charge", among=CHARGES, default="none")
    range = OneOf("Range", "portée", among=RANGES, help=Text("For a shot, in place of the blow."))
    unarmed = Flag(
        "Unarmed",
        "mains nues",
        help=Text("Protection counts {n} times against it.", n=quoted(Options.unarmed_protection)),
    )


def work_out(given: Details, options: Options, dice: Dice) -> Worked:
    weapon = Weapon(**short_weapon(given.weapon))
    strength = strength_part(
        given.power, given.range if given.has("range") else given.blow, options, dice
    )
    gross = gross_damage(weapon.damage, strength, given.charge, given.margin, options, dice)
    net = net_damage(
        gross, weapon.damage.type, given.armour, given.unarmed or weapon.unarmed, options, dice
    )
    severity = severity_of(net, given.vigour, options, dice)
    verdict = Text("A minimal wound heals at once.") if net else Text("No wound.")
    if severity in LASTING:
        row = options.table[severity]
        verdict = Text(
            "By the house table, the wound is {severity}: {loss} PV at once, {bleeding} a minute, "
            "{penalty:+} on every roll.",
            severity=severity.label,
            loss=row.loss,
            bleeding=row.bleeding,
            penalty=row.penalty,
        )
    figures = {"gross": gross, "net": net, "severity": severity.key}
    return Worked(figures, verdict, [severity_table(given.vigour, options)])


HIT = Hit(
    details=Details,
    work_out=work_out,
    example='--weapon "P 4(3)" --power 11 --blow normal --margin 2 --armour 0 --vigour 7',
)
