"""The ruling `correct`: wounds, exhaustion and lost ZP, set outright."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import BadInput, excerpt
from scathe.rules import (
    MINUTE,
    Choice,
    Flag,
    OneOf,
    Parts,
    Pick,
    Record,
    SomeOf,
    State,
    Whole,
)
from scathe.systems.zones.body import Limb, Site, part_called
from scathe.systems.zones.condition import (
    Fighter,
    Scene,
    Treatment,
    Wound,
    deadly_total,
    full_zp,
    state,
    wounded,
    zones_of_target,
)
from scathe.systems.zones.harm import fatal_wound, settled
from scathe.systems.zones.options import Options
from scathe.text import Text

_SHORT_WOUND = re.compile(r"([0-9]+)(?:[\s:]+(\D.*))?")


def _sites(scene: Scene) -> dict[str, Text]:
    """None, a zone of the chart, or one of an earlier chart in which a wound still sits."""
    struck = {w.site.key: w.site.label for w in scene.target.condition.wounds if w.site.key}
    chart = zones_of_target(scene)
    return {"": Text("no zone")} | chart | {key: struck[key] for key in struck if key not in chart}


class WoundEntry(Record):
    size = Whole("LP", "LP", "Größe", "taille", least=0, required=True)
    zone = Pick("Hit zone", "Trefferzone", "localisation", among=_sites, default="")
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


def correct(scene: Scene, details: Correction, dice: Dice) -> Scene:
    """What is not given stays as it is, or follows from the new wounds."""
    target = scene.target
    if details.has("wounds"):
        target = _with_wounds(target, tuple(_wounds(details.wounds, target)))
    if details.has("exhaustion") and details.exhaustion != target.condition.exhaustion:
        target = target.with_condition(exhaustion=details.exhaustion, rest_rate=0, rested=0)
    if details.has("zp_lost"):
        target = target.with_turn(zp_lost=min(details.zp_lost, full_zp(target)))
    if details.has("dead"):
        target = target.with_condition(dead=details.dead)
    if wounded(target) >= deadly_total(target):
        target = settled(scene.target, target, dice)
    return scene.but(target=target)


def _with_wounds(fighter: Fighter, wounds: tuple[Wound, ...]) -> Fighter:
    """With less harm, death is read anew, and no more ZP are lost than these wounds cost."""
    options, after = fighter.options, fighter.with_condition(wounds=wounds)
    is_spared = fatal_wound(fighter) is not None or wounded(after) < wounded(fighter)
    if wounded(after) < wounded(fighter):
        cost = sum(options.zp_lost[options.grade(wound.size)] for wound in wounds)
        after = after.with_turn(zp_lost=min(after.turn.zp_lost, cost))
    stays_dead = fighter.condition.dead and not is_spared
    return after.with_condition(dead=stays_dead or fatal_wound(after) is not None)


def _wounds(entries: Sequence[WoundEntry], target: Fighter) -> Iterator[Wound]:
    """A wound that was left as it stood keeps its hours of healing."""
    unmatched, written = list(target.condition.wounds), []
    for entry in entries:
        treatment, tried = Treatment(entry.treatment), tuple(sorted(entry.tried))
        site, knockout = _site(entry.zone, target), entry.knockout * MINUTE
        wound = Wound(entry.size, site, treatment, tried, entry.infection, knockout)
        if former := next((w for w in unmatched if _entry(w) == _entry(wound)), None):
            unmatched.remove(former)
        written.append((wound, former))
    for wound, former in written:
        if wound.size:
            yield former or _with_knockout(wound, unmatched, target.options)


def _with_knockout(wound: Wound, replaced: Sequence[Wound], options: Options) -> Wound:
    """Unconsciousness follows size and zone, unless it is the correction that sets it."""

    def stuns(wound: Wound) -> bool:
        return wound.site.limb is Limb.VITAL and options.knocks_out(options.grade(wound.size))

    if not stuns(wound):
        is_left_over = any(stuns(w) and _minutes(w) == _minutes(wound) for w in replaced)
        return replace(wound, knockout=0) if is_left_over else wound
    if wound.knockout or wound.treatment is not Treatment.NONE or any(map(stuns, replaced)):
        return wound
    return replace(wound, knockout=options.knockout_minutes * MINUTE)


def _minutes(wound: Wound) -> int:
    """Of unconsciousness, rounded up."""
    return -(-wound.knockout // MINUTE)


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
        "knockout": _minutes(wound),
    }
    return {key: value for key, value in values.items() if value}


def present(target: Fighter) -> dict[str, object]:
    return {
        "wounds": [_entry(wound) for wound in target.condition.wounds],
        "exhaustion": target.condition.exhaustion,
        "zp_lost": target.turn.zp_lost,
        "dead": state(target) is State.DEAD,
    }
