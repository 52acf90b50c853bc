"""The game master's own word: damage, healing, infection, and setting a condition outright."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice
from scathe.errors import BadInput, excerpt
from scathe.rules import (
    MINUTE,
    Action,
    Amount,
    Choice,
    Flag,
    Kind,
    OneOf,
    Parts,
    Pick,
    Record,
    SomeOf,
    State,
    Whole,
    Words,
)
from scathe.systems.zones.body import PARTS, Site, part_called
from scathe.systems.zones.condition import (
    Fighter,
    Scene,
    Treatment,
    Wound,
    deadly_total,
    described,
    full_zp,
    state,
    wounded,
    wounds_of_target,
    zone_numbered,
    zones_of_target,
)
from scathe.systems.zones.harm import Exhaustion, injury, is_fatal, settled, suffer
from scathe.systems.zones.rolls import ZONE
from scathe.systems.zones.tables import D20
from scathe.systems.zones.treatment import with_wound
from scathe.text import Text

_ROLLED = Choice("random", "roll the zone", "roll", "würfeln", "zufällig", "au hasard")
_SHORT_WOUND = re.compile(r"([0-9]+)(?:[\s:]+(\D.*))?")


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
        synonyms=(_ROLLED, *PARTS.values()),
        meaning=zone_numbered,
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


class WoundEntry(Record):
    size = Whole("LP", "LP", "Größe", "taille", least=0, required=True)
    zone = Words("Hit zone", "Trefferzone", "localisation", default="")
    treatment = OneOf(
        "First treatment",
        *("Erstversorgung", "traitement"),
        among=(
            Choice("none", "untreated", "untreated", "unversorgt", "keine", "aucun"),
            Choice("stabilised", "stabilised", "stabilized", "stabilisiert", "stabilisée"),
            Choice("treated", "treated", "versorgt", "erstversorgt", "traitée"),
        ),
        default="none",
    )
    tried = SomeOf(
        "Tried",
        *("versucht", "tenté"),
        among=(
            Choice("first-aid", "First Aid", "Erste Hilfe", "premiers soins"),
            Choice("heal-wounds", "Heal Wounds", "Heilen von Wunden", "soin des blessures"),
        ),
        default=(),
    )
    infection = Whole("LP worse each day", "Entzündung", least=0, default=0)
    knockout = Whole("Minutes of unconsciousness", "Ohnmacht", "inconscience", least=0, default=0)


def _short_wound(raw: object) -> Mapping[str, object]:
    if not (match := _SHORT_WOUND.fullmatch(str(raw).strip()[:300])):
        raise BadInput("“{found}” is not a wound; write them like 6 chest; 2", found=excerpt(raw))
    return {"size": match[1], "zone": match[2]}


class Correction(Record):
    wounds = Parts(
        "Wounds",
        *("Wunden", "blessures"),
        of=WoundEntry,
        short=_short_wound,
        help=Text("All of them, like 6 chest; 2. For none, write 0."),
    )
    exhaustion = Whole("Exhaustion", "Erschöpfung", "épuisement", least=0)
    zp_lost = Whole("ZP lost", "ZP-Verlust", "ZP perdus", least=0)
    dead = Flag("Dead", "tot", "mort")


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
    fatal = _fatal_wound(target) if before.condition.dead else None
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


def correct(scene: Scene, details: Correction, dice: Dice) -> Scene:
    """What is not given stays as it is."""
    target = scene.target
    if details.has("wounds"):
        target = target.with_condition(wounds=tuple(_wounds(details.wounds, target)), dead=False)
        target = target.with_condition(dead=_fatal_wound(target) is not None)
    if details.has("exhaustion") and details.exhaustion != target.condition.exhaustion:
        target = target.with_condition(exhaustion=details.exhaustion, rest_rate=0, rested=0)
    if details.has("zp_lost"):
        target = target.with_turn(zp_lost=min(details.zp_lost, full_zp(target)))
    if details.has("dead"):
        target = target.with_condition(dead=details.dead)
    if wounded(target) >= deadly_total(target):
        target = settled(scene.target, target, dice)
    return scene.but(target=target)


def _fatal_wound(fighter: Fighter) -> Wound | None:
    return next((w for w in fighter.condition.wounds if is_fatal(w, fighter.options)), None)


def _wounds(entries: Iterable[WoundEntry], target: Fighter) -> Iterator[Wound]:
    """A wound that was left as it stood keeps its hours of healing."""
    unmatched = list(target.condition.wounds)
    for entry in entries:
        treatment, tried = Treatment(entry.treatment), tuple(sorted(entry.tried))
        site, knockout = _site(entry.zone, target), entry.knockout * MINUTE
        wound = Wound(entry.size, site, treatment, tried, entry.infection, knockout)
        if former := next((w for w in unmatched if _entry(w) == _entry(wound)), None):
            unmatched.remove(former)
        if wound.size:
            yield former or wound


def _site(word: str, target: Fighter) -> Site:
    """A zone of the chart, or of an earlier chart if a wound still sits there."""
    for wound in target.condition.wounds:
        if wound.site.key == (part_called(word) or word):
            return wound.site
    try:
        return target.options.zone(word).site if word else Site()
    except BadInput as fault:
        raise fault.under("wounds") from None


def _entry(wound: Wound) -> dict[str, object]:
    values = {
        "size": wound.size,
        "zone": wound.site.key,
        "treatment": "" if wound.treatment is Treatment.NONE else wound.treatment.value,
        "tried": list(wound.tried),
        "infection": wound.infection,
        "knockout": -(-wound.knockout // MINUTE),
    }
    return {key: value for key, value in values.items() if value}


def _as_it_stands(target: Fighter) -> dict[str, object]:
    return {
        "wounds": [_entry(wound) for wound in target.condition.wounds],
        "exhaustion": target.condition.exhaustion,
        "zp_lost": target.turn.zp_lost,
        "dead": state(target) is State.DEAD,
    }


RULINGS = (
    Action(
        id="damage",
        label=Text("Damage"),
        term="Schaden",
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
        help=Text("Sets wounds, exhaustion and lost ZP outright."),
        basis=HOUSE,
        kind=Kind.RULING,
        details=Correction,
        perform=correct,
        prefill=_as_it_stands,
    ),
)
