"""The game master's own word: damage, healing, infection, and setting a condition outright."""

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import (
    Action,
    Amount,
    Choice,
    Kind,
    OneOf,
    Pick,
    Record,
    State,
    Whole,
)
from scathe.systems.zones.body import Site
from scathe.systems.zones.condition import (
    Fighter,
    Scene,
    described,
    state,
    wounds_of_target,
    zone_called,
    zones_of_target,
)
from scathe.systems.zones.correction import Correction, correct, present
from scathe.systems.zones.harm import Exhaustion, fatal_wound, injury, settled, suffer
from scathe.systems.zones.rolls import ZONE
from scathe.systems.zones.tables import D20
from scathe.systems.zones.treatments import with_wound
from scathe.text import Text

_ROLLED = Choice("random", "roll the zone", "roll", "würfeln", "zufällig", "au hasard")


class _Points(Amount):
    kind = OneOf(
        "Kind",
        *("Art", "nature"),
        among=(
            Choice("wound", "wound", "physical", "Wunde", "körperlich", "blessure"),
            Choice(
                "exhaustion",
                "exhaustion",
                "stun",
                "Erschöpfung",
                "Erschöpfungsschaden",
                "épuisement",
            ),
        ),
        default="wound",
    )


class Damage(_Points):
    zone = Pick(
        "Hit zone",
        *("Trefferzone", "localisation"),
        among=lambda scene: {_ROLLED.name: _ROLLED.label} | zones_of_target(scene),
        meaning=lambda scene, word: (
            _ROLLED.name if _ROLLED.is_called(word) else zone_called(scene, word)
        ),
        help=Text("If empty, the wound has no zone and no zone effects."),
    )


class Healing(_Points):
    wound = Pick(
        "Wound",
        *("Wunde", "blessure"),
        among=wounds_of_target,
        help=Text("By its number. If empty, the worst wounds first."),
    )


class Infection(Record):
    wound = Pick(
        "Wound",
        *("Wunde", "blessure"),
        among=wounds_of_target,
        help=Text("By its number. If empty, the infected one, or else the worst."),
    )
    daily = Whole(
        "LP worse each day",
        *("täglich", "par jour"),
        least=0,
        default=1,
        help=Text("Set against the day's healing. 0 ends the infection."),
    )
    amount = Whole("LP worse at once", "sofort", "aussitôt", least=0, default=0)


def damage(scene: Scene, details: Damage, dice: Dice) -> Scene:
    target, options = scene.target, scene.target.options
    if details.kind == "exhaustion" and details.has("zone"):
        raise BadInput("exhaustion has no zone").under("zone")
    if not details.amount:
        return scene
    if details.kind == "exhaustion":
        return scene.but(target=suffer(target, Exhaustion(details.amount), dice))
    if not details.has("zone"):
        site = Site()
    elif details.zone == _ROLLED.name:
        site = dice.row(ZONE, D20, {face: z.site for z in options.zones for face in z.numbers})
    else:
        site = options.zone(details.zone).site
    return scene.but(target=suffer(target, injury(details.amount, site, options), dice))


def heal(scene: Scene, details: Healing, dice: Dice) -> Scene:
    before = target = scene.target
    if state(target) is State.DEAD:
        dice.forbid(Text("{target} is dead."))
        target = target.with_condition(dead=False)
    if details.kind == "exhaustion":
        dice.forbid(Text("No skill or magic heals exhaustion; it takes rest."))
        left = max(0, target.condition.exhaustion - details.amount)
        target = target.with_condition(exhaustion=left)
    else:
        target = _closed(target, details, dice)
    fatal = fatal_wound(target) if before.condition.dead else None
    return scene.but(target=settled(before, target, dice, grown=fatal))


def _closed(target: Fighter, details: Healing, dice: Dice) -> Fighter:
    wounds, left = list(target.condition.wounds), details.amount
    worst_first = sorted(range(len(wounds)), key=lambda index: -wounds[index].size)
    for index in [int(details.wound) - 1] if details.has("wound") else worst_first:
        wound = wounds[index]
        if healed := min(left, wound.size):
            which = described(wound, target.options)
            dice.note(READING, "{target} is healed by {n} LP: {wound}.", n=healed, wound=which)
            wounds[index] = replace(wound, size=wound.size - healed, knockout=0)
            left -= healed
    if left and target.condition.exhaustion:
        dice.note(WRITTEN, "No skill or magic heals exhaustion; it takes rest.")
    return target.with_condition(wounds=tuple(wound for wound in wounds if wound.size))


def infect(scene: Scene, details: Infection, dice: Dice) -> Scene:
    target, wounds = scene.target, scene.target.condition.wounds
    if not wounds:
        raise BadInput("there is no wound to infect").under("wound")
    worst = max(range(len(wounds)), key=lambda i: (wounds[i].infection > 0, wounds[i].size))
    index = int(details.wound) - 1 if details.has("wound") else worst
    wound = replace(
        wounds[index], size=wounds[index].size + details.amount, infection=details.daily
    )
    dice.note(
        READING,
        "Infected, and {daily} LP worse each day: {wound}."
        if details.daily
        else "No lasting infection: {wound}.",
        daily=details.daily,
        wound=described(wound, target.options),
    )
    grown = wound if details.amount else None
    return scene.but(target=settled(target, with_wound(target, index, wound), dice, grown))


RULINGS = (
    Action(
        id="damage",
        label=Text("Damage"),
        term="Schaden",
        aliases=("Dégâts",),
        help=Text("A wound or exhaustion from any cause, past armour: a fall, a march, poison."),
        basis=WRITTEN,
        kind=Kind.RULING,
        details=Damage,
        perform=damage,
    ),
    Action(
        id="heal",
        label=Text("Heal"),
        term="Heilung",
        aliases=("Heilen", "Guérir"),
        help=Text("Heals wounds at once, as magic does. Exhaustion must be slept off."),
        basis=READING,
        kind=Kind.RULING,
        details=Healing,
        perform=heal,
    ),
    Action(
        id="infect",
        label=Text("Infection"),
        term="Entzündung",
        help=Text("Makes a wound worse, at once or day by day. The players are not told."),
        basis=READING,
        kind=Kind.RULING,
        secret=True,
        details=Infection,
        perform=infect,
    ),
    Action(
        id="correct",
        label=Text("Correct"),
        term="Korrektur",
        aliases=("Korrigieren", "Corriger"),
        help=Text("Sets wounds, exhaustion and lost ZP outright."),
        basis=HOUSE,
        kind=Kind.RULING,
        details=Correction,
        perform=correct,
        prefill=present,
    ),
)
