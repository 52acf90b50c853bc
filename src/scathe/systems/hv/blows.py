"""From damage to a blow: armour, the thresholds, and the halves of TP(A)."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Roll, Sum, Term, reading, tally, written
from scathe.rules import Harm
from scathe.systems.hv.body import HUMAN, ZONES
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.options import Options
from scathe.systems.hv.profile import Profile
from scathe.text import Text

_MULTIPLIERS = Options.lucky_damage, Options.hammer_damage


class Blow(Struct, frozen=True):
    """The harm of one hit: boxes or life points, and wounds. Only wounds need a zone."""

    struck: int = 0
    circled: int = 0
    points: int = 0
    wounds: int = 0
    zone: int | None = None
    non_lethal: bool = False


GRAZE = Blow()


class Scale(Struct, frozen=True):
    """How damage is measured against one hero."""

    starts: tuple[int, ...]  # the least damage for each line of the table, or for each wound
    options: Options
    constitution: int
    modifier: int

    def lowered(self, by: int) -> "Scale":
        """As by a WS-Mod."""
        modifier = max(self.modifier - by, 1 - self.constitution)
        return scale_of(self.constitution, modifier, self.options)


class Build(Struct, frozen=True):
    armour: tuple[int, ...]  # by zone
    scale: Scale
    body: str = HUMAN


class Force(Struct, frozen=True):
    """The damage of a weapon in someone's hand."""

    count: int
    sides: int
    bonus: Sum
    non_lethal: bool
    zone: int | None = None  # that is aimed at
    pierces: bool = False  # as a Gezielter Stich does


def scale_of(constitution: int, modifier: int, options: Options) -> Scale:
    if options.counts_points:
        shares = (-(-constitution * share // 100) for share in options.wound_thresholds)  # up
        shares = (max(0, share + modifier) for share in shares)
    else:
        shares = ((constitution + modifier) * share // 100 for share in options.damage_thresholds)
    return Scale(tuple(share + 1 for share in shares), options, constitution, modifier)


def build_of(fighter: Fighter) -> Build:
    return _build(fighter.profile, fighter.bonus("armour"), fighter.options)


@lru_cache(maxsize=1024)
def _build(profile: Profile, bonus: int, options: Options) -> Build:
    by_zone = tuple(max(0, profile.armour.at(zone.name) + bonus) for zone in ZONES)
    return Build(by_zone, scale_of(profile.constitution, profile.ws_mod, options), profile.body)


def locate(build: Build, roll: Roll, dice: Dice, aimed_at: int | None = None) -> tuple[int, Text]:
    """The zone that is hit, and its name."""
    options = build.scale.options
    place = dice.row(roll, 20, options.zone_by_face[build.body]) if aimed_at is None else aimed_at
    zone = options.bodies[build.body][place]
    basis = READING if zone.faces == ZONES[place].faces else HOUSE
    dice.note(basis, "{target} is hit: {zone}.", zone=zone.label)
    return place, zone.label


def land(
    force: Force, times: int, build: Build, rolls: tuple[Roll, Roll], dice: Dice
) -> Blow | None:
    """Rolls the zone and the damage. None if the armour stops it."""
    options = build.scale.options
    zone, label = locate(build, rolls[0], dice, force.zone)
    rolled = dice.total(rolls[1], force.count, force.sides, options.exploding_damage)
    dice.locate(label)
    hit_points = tally(written("dice", rolled), force.bonus)
    if times == 2:
        hit_points = tally(hit_points, reading("doubled", max(0, hit_points)))
    elif times > 2:
        more, basis = (times - 1) * max(0, hit_points), options.basis(READING, *_MULTIPLIERS)
        hit_points = tally(hit_points, Term(Text("times {n}", n=times), more, basis))
    if force.pierces:
        blow = _pierce(hit_points, build.scale, force.non_lethal, dice)
    else:
        blow = past_armour(hit_points, build.armour[zone], build.scale, force.non_lethal, dice)
    return replace(blow, zone=zone) if blow and blow.wounds else blow


def _pierce(hit_points: Sum, scale: Scale, non_lethal: bool, dice: Dice) -> Blow | None:
    options = scale.options
    dice.note(
        options.basis(READING, Options.thrust_threshold, Options.thrust_wounds),
        "The thrust passes the armour, counts at WS-Mod -{by}, and adds {n} {n:wound|wounds}.",
        by=options.thrust_threshold,
        n=options.thrust_wounds,
    )
    blow = past_armour(hit_points, 0, scale.lowered(options.thrust_threshold), non_lethal, dice)
    if blow is None or not options.thrust_wounds:
        return blow
    return replace(blow, wounds=blow.wounds + options.thrust_wounds, non_lethal=non_lethal)


def past_armour(
    hit_points: Sum, armour: int, scale: Scale, non_lethal: bool, dice: Dice
) -> Blow | None:
    damage = dice.show(Text("Damage past armour"), tally(hit_points, written("armour", -armour)))
    if damage <= 0:
        dice.note(WRITTEN, "Nothing gets through.")
        return None
    return measure(damage, scale, non_lethal, dice)


def measure(damage: int, scale: Scale, non_lethal: bool, dice: Dice) -> Blow:
    options = scale.options
    if options.counts_points:
        return _in_points(damage, scale, non_lethal, dice)
    reached = sum(damage >= start for start in scale.starts)
    basis = options.basis(
        WRITTEN, Options.damage_thresholds, Options.damage_injuries, Options.damage_wounds
    )
    if not reached:
        dice.note(basis, "Only a graze: injuries start at {start}.", start=scale.starts[0])
        return Blow()
    injuries, wounds = options.damage_lines[reached - 1]
    dice.note(
        basis,
        "{damage} reaches the threshold of {start}: {harm}.",
        damage=damage,
        start=max(start for start in scale.starts if start <= damage),
        harm=describe(Blow(injuries, wounds=wounds)),
    )
    if not non_lethal:
        return Blow(injuries, wounds=wounds)
    rounds_up = options.circled_half == "up"
    struck, circled = injuries // 2, (injuries + rounds_up) // 2
    dice.note(
        READING if rounds_up else WRITTEN,
        "TP(A) halves the injuries: {struck} struck, {circled} circled.",
        struck=struck,
        circled=circled,
    )
    return Blow(struck, circled, wounds=wounds, non_lethal=bool(wounds))


def _in_points(damage: int, scale: Scale, non_lethal: bool, dice: Dice) -> Blow:
    if non_lethal:
        damage = real_half(damage)
        dice.note(READING, "Half of TP(A), rounded up, is real: {damage}.", damage=damage)
    wounds = sum(damage >= start for start in scale.starts)
    blow = Blow(points=damage, wounds=wounds, non_lethal=non_lethal and wounds > 0)
    dice.note(
        scale.options.basis_of(Options.wound_thresholds),
        "That is {harm}; wounds start at {starts}.",
        harm=describe(blow),
        starts=scale.starts,
    )
    return blow


def real_half(non_lethal_damage: int) -> int:
    return -(-non_lethal_damage // 2)


def describe(blow: Blow) -> Text:
    parts = (
        (blow.struck, Text("{n} {n:injury|injuries}", n=blow.struck)),
        (blow.circled, Text("{n} non-lethal {n:injury|injuries}", n=blow.circled)),
        (blow.points, Text("{n} LeP", n=blow.points)),
        (blow.wounds, Text("{n} {n:wound|wounds}", n=blow.wounds)),
    )
    present = tuple(text for amount, text in parts if amount)
    return Text("{parts}", parts=present) if present else Text("a graze")


def harm_of(blow: Blow) -> Harm:
    """In injuries or life points, without what the wounds add."""
    return Harm(blow.struck + blow.circled + blow.points, describe(blow))
