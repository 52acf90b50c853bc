"""The game's page on damage: gross damage, protection, and the severity of the wound."""

from fractions import Fraction
from math import ceil

from scathe.dice import HOUSE, WRITTEN, Dice, Term, tally, written
from scathe.rules import Choice
from scathe.systems.parlefer.notation import Damage
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text

BLOWS = (
    Choice("weak", "weak blow", "weak blow", "faible", "coup faible", "schwach"),
    Choice("normal", "normal blow", "normal blow", "coup normal"),
    Choice("powerful", "powerful blow", "powerful blow", "puissant", "coup puissant", "wuchtig"),
)
RANGES = (
    Choice("point-blank", "point-blank range", "1", "bout portant", "sehr nah"),
    Choice("short", "short range", "2", "courte", "portée courte", "nah"),
    Choice("medium", "medium range", "3", "moyenne", "portée moyenne", "mittel"),
    Choice("long", "long range", "4", "longue", "portée longue", "weit"),
    Choice("extreme", "extreme range", "5", "portée extrême", "sehr weit"),
)
CHARGES = (
    Choice("none", "no charge", "aucune", "kein"),
    Choice(
        "medium", "at medium speed", "moyenne", "moyenne vitesse", "à moyenne vitesse", "mittel"
    ),
    Choice("full", "at full speed", "pleine", "pleine vitesse", "à pleine vitesse", "voll"),
)

MANNERS = {choice.name: choice.label for choice in (*BLOWS, *RANGES)}

_PROTECTIONS = {
    "": Text("protection"),
    "C": Text("protection against blunt blows"),
    "T": Text("protection against slashing blows"),
    "P": Text("protection against piercing blows"),
}


def strength_part(power: int, manner: str, options: Options, dice: Dice) -> Fraction:
    """`manner` is the blow or the range."""
    shares = options.blow_strength + options.range_strength
    percent = dict(zip(MANNERS, shares, strict=True))[manner]
    strength = Fraction(power * percent, 100)
    dice.note(
        options.basis(WRITTEN, Options.blow_strength, Options.range_strength),
        "Strength part, {manner}: {percent} % of {power} = {strength}.",
        manner=MANNERS[manner],
        percent=percent,
        power=power,
        strength=strength,
    )
    return strength


def gross_damage(
    damage: Damage, strength: Fraction, speed: str, raw: int, options: Options, dice: Dice
) -> int:
    """Rounded up once, at the end. A raw margin below 0 gives no variable part."""
    charge = 0 if speed == "none" else options.charge_damage[speed == "full"]
    exact = strength + charge + damage.fixed + damage.variable * max(0, raw)
    gross = ceil(exact)
    dice.note(
        options.basis_of(Options.charge_damage) if charge else WRITTEN,
        "Gross damage: strength {strength}{charge} + fixed {fixed}{variable} = {total}.",
        strength=strength,
        charge=Text(" + charge {charge}", charge=charge) if charge else "",
        fixed=damage.fixed,
        variable=(
            Text(" + {figure} × raw margin {raw}", figure=damage.variable, raw=raw)
            if raw > 0
            else Text(" (no variable part at a raw margin of {raw})", raw=raw)
        ),
        total=gross if exact == gross else Text("{exact}, rounded up to {n}", exact=exact, n=gross),
    )
    return gross


def net_damage(
    gross: int, kind: str, protection: int, unarmed: bool, options: Options, dice: Dice
) -> int:
    if not protection:
        return gross
    times = options.unarmed_protection if unarmed else 1
    label = Text("twice against bare hands" if times == 2 else "more against bare hands")
    net = tally(
        written("gross damage", gross),
        written("{protection}", -protection, protection=_PROTECTIONS[kind]),
        Term(label, (1 - times) * protection, options.basis_of(Options.unarmed_protection)),
    )
    return max(0, dice.show(Text("Net damage"), net))


def threshold(severity: Severity, vigour: int, options: Options) -> int:
    """The least net damage that makes such a wound, rounded up."""
    return max(1, -(-vigour * options.table[severity].threshold // 100))


def severity_of(net: int, vigour: int, options: Options, dice: Dice) -> Severity:
    if net <= 0:
        dice.note(WRITTEN, "No damage is left.")
        return Severity.NONE
    severity = next(s for s in reversed(Severity) if net >= threshold(s, vigour, options))
    dice.note(
        HOUSE,
        "{net} net damage against vigour {vigour}: the wound is {severity} (from {least}).",
        net=net,
        vigour=vigour,
        severity=severity.label,
        least=threshold(severity, vigour, options),
    )
    return severity
