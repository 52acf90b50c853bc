"""What makes an attack or its defence harder: manoeuvre, aim, range, posture and numbers."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct

from scathe.dice import READING, Term
from scathe.rules import Figures
from scathe.systems.hv import traits
from scathe.systems.hv.body import BY_NAME, RIGHT_LEG
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import AIMED_DODGE, DODGES, Manoeuvre, Order
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.traits import BANDS, DISTANCES, SIZES, place_of
from scathe.text import Text

OWN_ATTACK, OWN_PARRY, FOES_ATTACK, FOES_PARRY = range(4)  # the figures of a posture
_SURCHARGES = {
    Manoeuvre.THRUST: (Options.thrust_surcharge, traits.THRUST.label),
    Manoeuvre.KNOCK_DOWN: (Options.knock_down_surcharge, traits.KNOCK_DOWN.label),
    Manoeuvre.CHARGE: (Options.charge_surcharge, traits.CHARGE.label),
    Manoeuvre.HAMMER_BLOW: (Options.hammer_surcharge, traits.HAMMER_BLOW.label),
    Manoeuvre.PASSING_BLOW: (Options.passing_surcharge, Text("Passing blow")),
}
_WARINESS = (
    (traits.ALERT, Options.passing_alertness),
    (traits.COMBAT_SENSE, Options.passing_combat_sense),
)


class Exposure(Struct, frozen=True):
    """What of a target bears on the attacks against them."""

    posture: tuple[Term, ...] = ()
    size: tuple[Term, ...] = ()
    wariness: tuple[Term, ...] = ()
    foes: int = 1


UNEXPOSED = Exposure()


def exposure_of(target: Fighter) -> Exposure | None:
    options, profile = target.options, target.profile
    exposure = Exposure(
        posture(target, FOES_ATTACK),
        (_size(profile.size, options),) if options.target_size else (),
        tuple(options.term(key, a.label, -1) for a, key in _WARINESS if profile.knows(a)),
        foes_of(target),
    )
    return None if exposure == UNEXPOSED else exposure


def foes_of(target: Fighter) -> int:
    if not target.options.outnumbering:
        return 1
    return max(1, target.turn.assailants, target.turn.former_assailants)


def posture(fighter: Fighter, figure: int) -> tuple[Term, ...]:
    is_own, options = figure in (OWN_ATTACK, OWN_PARRY), fighter.options
    if options.posture and fighter.turn.prone:
        key, label = Options.lying, Text("lying") if is_own else Text("the foe is lying")
    elif fighter.turn.kneeling:
        key, label = Options.kneeling, Text("kneeling") if is_own else Text("the foe is kneeling")
    else:
        return ()
    return (options.harder(key, figure, label, 1 if is_own else -1),)


def band_of(weapon: Weapon, order: Order) -> int:
    """Its place in `BANDS`, which is past their end for a target out of range."""
    if order.has("range") and weapon.complete.has("ranges"):
        return bisect_left(weapon.complete.ranges, order.range)
    return place_of(order.band, BANDS) if order.has("band") else 1


def _size(name: str, options: Options) -> Term:
    place = place_of(name, SIZES)
    return options.harder(Options.size_surcharges, place, SIZES[place].label)


def _aim(key: Figures, order: Order, options: Options) -> Term:
    return options.harder(key, min(BY_NAME[order.aim], RIGHT_LEG), Text("aimed"))


def declared(order: Order, weapon: Weapon, options: Options) -> Iterator[Term]:
    """What the order takes from AT or FK."""
    if order.manoeuvre:
        yield options.term(*_SURCHARGES[order.manoeuvre], -1)
        yield Term(Text("announced"), -order.announced, READING)
    if order.has("aim"):
        yield _aim(Options.aimed_shot if weapon.is_missile else Options.aimed_blow, order, options)
    if not weapon.is_missile:
        return
    band = min(band_of(weapon, order), len(BANDS) - 1)
    if order.has("band") or order.has("range"):
        yield options.harder(Options.band_surcharges, band, BANDS[band].label)
    if order.has("size"):
        yield _size(order.size, options)
    is_grapple = order.has("distance") and order.distance == "H"
    crowd = Options.into_grapple if is_grapple else Options.into_melee
    yield options.term(crowd, Text("into a melee"), -order.melee)
    yield options.term(Options.engaged_shot, Text("engaged"), -order.engaged)


def on_defence(order: Order, weapon: Weapon, options: Options) -> Iterator[Term]:
    """What the order takes from the parry or the dodge."""
    if order.defence not in DODGES:
        yield Term(traits.MASTER_PARRY.label, -order.master_parry, READING)
    elif weapon.is_missile:
        key = Options.dodge_thrown if weapon.complete.thrown else Options.dodge_shot
        yield options.term(key, Text("missile"), -1)
        if band_of(weapon, order) == 0:
            yield options.term(Options.dodge_very_near, BANDS[0].label, -1)
    else:
        name = order.distance if order.has("distance") else weapon.complete.reach
        label, times = Text("distance {name}", name=name), 1 + (order.defence == AIMED_DODGE)
        yield options.harder(Options.dodge_distance, place_of(name, DISTANCES), label, times)


def outnumbered(foes: int, is_dodge: bool, options: Options) -> tuple[Term, Term]:
    """On the attack of one of so many, and on the defence against it."""
    eased = options.term(Options.outnumbering_attack, Text("outnumbering"), foes > 1)
    label = Text("outnumbered")
    if is_dodge:
        return eased, options.term(Options.dodge_per_foe, label, 1 - foes)
    lost = min(options.outnumbered_most, options.outnumbered_parry * (foes - 1))
    basis = options.basis(READING, Options.outnumbered_parry, Options.outnumbered_most)
    return eased, Term(label, -lost, basis)
