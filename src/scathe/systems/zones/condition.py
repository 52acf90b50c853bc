"""Separate wounds and one exhaustion, and what follows from them."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from scathe import rules
from scathe.rules import State
from scathe.systems.zones.body import Limb, Site
from scathe.systems.zones.options import Options
from scathe.systems.zones.profile import DAMAGE_TYPES, Armour, Profile
from scathe.systems.zones.tables import share_of
from scathe.text import Text


class Treatment(StrEnum):
    """What first treatment has achieved. Only the game master knows."""

    NONE = "none"
    STABILISED = "stabilised"
    TREATED = "treated"


class Wound(Struct, frozen=True, omit_defaults=True):
    size: int
    site: Site = Site()
    treatment: Treatment = Treatment.NONE
    tried: tuple[str, ...] = ()  # the skills that have had their one attempt
    infection: int = 0  # LP worse each day
    knockout: int = 0  # seconds of unconsciousness to come
    seconds: int = 0  # into its present day of healing


class Condition(Struct, frozen=True, omit_defaults=True):
    wounds: tuple[Wound, ...] = ()
    exhaustion: int = 0
    dead: bool = False
    # The present stretch of rest: its points an hour, and the seconds towards the next point.
    rest_rate: int = 0
    rested: int = 0


class Turn(Struct, frozen=True, omit_defaults=True):
    fighting: bool = False  # ZP are lost only in a fight
    zp_lost: int = 0
    acted: bool = False


Fighter = rules.Fighter[Profile, Options, Condition, Turn]
Scene = rules.Scene[Fighter]

_SIZE: Callable[[Wound], int] = attrgetter("size")


def wounded(fighter: Fighter) -> int:
    """The LP lost to wounds."""
    return sum(map(_SIZE, fighter.condition.wounds))


def life_left(fighter: Fighter) -> int:
    return fighter.profile.life - wounded(fighter) - fighter.condition.exhaustion


def deadly_total(fighter: Fighter) -> int:
    return share_of(fighter.profile.life, fighter.options.death_at)


def state(fighter: Fighter) -> State:
    condition, lost = fighter.condition, wounded(fighter)
    if condition.dead:
        return State.DEAD
    if lost + condition.exhaustion >= fighter.profile.life:
        return State.DEAD if lost >= deadly_total(fighter) else State.UNCONSCIOUS
    for wound in condition.wounds:
        if wound.knockout:
            return State.UNCONSCIOUS
    return State.OK


def health(fighter: Fighter) -> float:
    """The share of LP left. Below 1 LP it only nears 0, so that better and worse still show."""
    if state(fighter) is State.DEAD:
        return 0
    left = life_left(fighter)
    return (left if left > 0 else 1 / (2 - left)) / fighter.profile.life


def full_zp(fighter: Fighter) -> int:
    return fighter.profile.zp if fighter.profile.has("zp") else fighter.options.default_zp


def zp_left(fighter: Fighter) -> int:
    return max(0, full_zp(fighter) - fighter.turn.zp_lost)


def threshold_penalty(fighter: Fighter) -> int:
    """On all checks. Exhaustion counts as wounds do."""
    left, life = life_left(fighter), fighter.profile.life
    for threshold in fighter.options.lowest_first:
        if left <= share_of(life, threshold.share):
            return threshold.penalty
    return 0


def limb_penalty(fighter: Fighter, limb: Limb) -> int:
    """Only the worst arm counts against attacks, and only the worst leg against defence."""
    options, penalty = fighter.options, 0
    for wound in fighter.condition.wounds:
        if wound.site.limb is limb:
            penalty = min(penalty, options.penalties(limb)[options.grade(wound.size)])
    return penalty


def described(wound: Wound, options: Options) -> Text:
    return Text(
        "{grade} of {size} LP ({zone})",
        grade=options.grade(wound.size).label,
        size=wound.size,
        zone=wound.site.label,
    )


def wounds_of_target(scene: Scene) -> dict[str, Text]:
    """Each under its number on the sheet."""
    target = scene.target
    return {
        str(number): Text("{n}: {wound}", n=number, wound=described(wound, target.options))
        for number, wound in enumerate(target.condition.wounds, 1)
    }


def zones_of_target(scene: Scene) -> dict[str, Text]:
    return {
        zone.site.key: Text("{zone} ({numbers})", zone=zone.site.label, numbers=zone.caption)
        for zone in scene.target.options.zones
    }


def zone_called(scene: Scene, word: str) -> str | None:
    zone = scene.target.options.find_zone(word)
    return zone.site.key if zone else None


def worn(fighter: Fighter) -> tuple[Armour, ...]:
    """The pieces of armour, with what effects add to each of them and to the bare skin."""
    bonus = fighter.bonus("armour")
    return _raised(fighter.profile.armour, bonus) if bonus else fighter.profile.armour


@lru_cache(maxsize=256)
def _raised(pieces: tuple[Armour, ...], bonus: int) -> tuple[Armour, ...]:
    return tuple(
        piece.but(**{kind: max(0, piece.against(kind) + bonus) for kind in DAMAGE_TYPES})
        for piece in (*pieces, Armour(value=0))
    )
