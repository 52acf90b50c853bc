"""A hero's boxes, wounds and turn, and what follows from them: state, health and penalties."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from scathe import rules
from scathe.dice import READING, WRITTEN, Basis, Term
from scathe.rules import State, by_condition
from scathe.systems.hv.body import ARMS, HUMAN, LEGS, MOST_WOUNDS, ZONES, Zone
from scathe.systems.hv.calculation import nearest_even, points_per_injury
from scathe.systems.hv.options import Options
from scathe.systems.hv.profile import Profile
from scathe.text import Text

ROUND = 3  # seconds
STRUCK, CIRCLED = "x", "o"
ROWS = (
    Text("Ready to fight"),
    Text("Injured"),
    Text("Badly injured"),
    Text("Nearly gone"),
    Text("Dying"),
)


class Condition(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Harm is kept in `marks` or in `lost`, as the option `tracking` was when it last changed."""

    marks: str = ""  # STRUCK or CIRCLED for each marked box, from the top
    lost: int = 0  # life points
    wounds: tuple[int, ...] = (0,) * len(ZONES)
    severed: tuple[int, ...] = ()
    senseless: bool = False  # from a third wound
    bleeding: int | None = None  # seconds since it last did harm
    countdown: int | None = None  # seconds left to live
    stable: bool = False  # first aid has stopped the countdown
    dead: bool = False
    rested: int = 0  # seconds into the present day of rest
    treatment: int = 0  # the points left from Heilkunde Wunden
    tended: bool = False  # has had that treatment since the last night
    destroyed: tuple[str, ...] = ()  # weapons


class Turn(Struct, frozen=True, omit_defaults=True):
    initiative: int | None = None  # before what wounds take from it; None outside a fight
    attacked: bool = False
    parried: bool = False
    handicap: int = 0  # lies on the next roll, after a Wuchtschlag or Finte has missed
    prone: bool = False
    disarmed: bool = False
    weapon: str = ""  # the one last attacked with
    dazed: int = 0  # the initiative that dice for head wounds have taken in this fight
    kneeling: bool = False
    off_balance: bool = False  # after a free dodge, until the action Position
    waiting: bool = False  # holds the attack for later
    delay: int = 0  # by so much initiative the next attack of this round comes later
    converted: bool = False  # the parry of this round has become a second attack
    second_parry: bool = False  # the attack has become a parry, which is still to be made
    attacks_made: int = 0  # of a creature with several, before its last
    parries_made: int = 0
    assailants: int = 0  # who have struck at them in this round, if being outnumbered counts
    former_assailants: int = 0  # in the last round
    unloaded: tuple[tuple[str, int], ...] = ()  # weapons, each with the actions that it still takes


Fighter: TypeAlias = rules.Fighter[Profile, Options, Condition, Turn]
Scene: TypeAlias = rules.Scene[Fighter]


def marks(fighter: Fighter) -> str:
    """The marked boxes. Life points lost under the other tracking count, but never kill."""
    profile, condition = fighter.profile, fighter.condition
    if not condition.lost:
        return condition.marks[: profile.boxes]
    points, injuries = points_per_injury(profile.constitution)
    count = max(1, nearest_even(condition.lost * injuries, points))
    return STRUCK * min(count, profile.boxes - 1)


def life_left(fighter: Fighter) -> int:
    """The life points. Boxes marked under the other tracking count, but never kill."""
    profile, condition = fighter.profile, fighter.condition
    if not condition.marks:
        return profile.life - condition.lost
    points, injuries = points_per_injury(profile.constitution)
    lost = nearest_even(len(condition.marks) * points, injuries)
    return max(profile.life - lost, least_alive(profile))


def life_lost(fighter: Fighter) -> int:
    return fighter.profile.life - life_left(fighter)


def least_alive(profile: Profile) -> int:
    """Below these life points, -KO or for the tough -1.5 KO, a hero is dead."""
    return -(profile.constitution * (3 if profile.tough else 2) // 2)


def rounds_to_live(fighter: Fighter) -> int | None:
    seconds = fighter.condition.countdown
    return None if seconds is None else -(-seconds // ROUND)


def counting_basis(fighter: Fighter) -> Basis:
    """Of all that follows from the count: the boxes are written, and plain DSA is gathered."""
    return READING if fighter.options.counts_points else WRITTEN


@by_condition
def state(fighter: Fighter) -> State:
    condition = fighter.condition
    if condition.dead:
        return State.DEAD
    counted = _by_points(fighter) if fighter.options.counts_points else _by_boxes(fighter)
    if condition.senseless and counted not in (State.DYING, State.DEAD):
        return State.UNCONSCIOUS
    if counted is State.OK and not is_usable(fighter, legs_of(fighter)):
        return State.INCAPACITATED
    return counted


def _by_boxes(fighter: Fighter) -> State:
    marked, profile = marks(fighter), fighter.profile
    dying = len(marked) - profile.bearable
    if dying < 0:
        return State.OK
    circled = marked.count(CIRCLED)
    if len(marked) == profile.boxes and not circled:
        return State.DEAD
    if dying == 0:
        return State.INCAPACITATED
    # Special case 1.
    is_spared = circled >= dying if fighter.options.knock_out == "covered" else dying >= circled
    return State.UNCONSCIOUS if is_spared else State.DYING


def _by_points(fighter: Fighter) -> State:
    profile, left = fighter.profile, life_left(fighter)
    if left <= 0:
        return State.DEAD if left < least_alive(profile) else State.DYING
    is_hardy = profile.tough or profile.ws_mod > 0
    is_feeble = left <= fighter.options.feeble_life and left < profile.life
    return State.INCAPACITATED if is_feeble and not is_hardy else State.OK


@by_condition
def health(fighter: Fighter) -> float:
    """The share of boxes or life points between unhurt and dead; then, wounds and being down."""
    profile = fighter.profile
    if fighter.condition.dead:
        return 0
    if not is_injured(fighter):
        is_down = state(fighter) is not State.OK or fighter.condition.bleeding is not None
        return 1 - (sum(fighter.condition.wounds) + is_down) / 100
    if fighter.options.counts_points:
        death = least_alive(profile) - 1
        return max(0, (life_left(fighter) - death) / (profile.life - death))
    return 1 - len(marks(fighter)) / profile.boxes


def is_injured(fighter: Fighter) -> bool:
    return bool(fighter.condition.marks or fighter.condition.lost)


def zones_of(fighter: Fighter) -> tuple[Zone, ...]:
    return fighter.options.bodies[fighter.profile.body]


def legs_of(fighter: Fighter) -> tuple[int, ...]:
    return LEGS if fighter.profile.body == HUMAN else ARMS + LEGS


def is_usable(fighter: Fighter, limbs: tuple[int, ...]) -> bool:
    condition = fighter.condition
    for limb in limbs:
        if condition.wounds[limb] >= MOST_WOUNDS or limb in condition.severed:
            return False
    return True


def row(fighter: Fighter) -> int:
    """Whose penalty holds: the lowest of the first four rows with a marked box."""
    if fighter.options.counts_points:
        left = life_left(fighter)
        return sum(left * share < fighter.profile.life for share in fighter.options.life_steps)
    profile = fighter.profile
    return bisect_left(profile.row_ends, min(len(marks(fighter)), profile.bearable))


def row_penalty(fighter: Fighter) -> Term:
    """On attack, parry and attributes."""
    place, options = row(fighter), fighter.options
    basis = options.basis(counting_basis(fighter), Options.row_penalties)
    return Term(ROWS[place], -options.penalties[place][0], basis)


def wound_penalties(fighter: Fighter, value: str, arms: tuple[int, ...] = ()) -> list[Term]:
    """What wounds take from one value of `body.Effects`, in a deed done with those arms."""
    return [
        Term(
            Text("{n:wound|wounds}: {zone}", n=count, zone=zone.label),
            -count * loss,
            zone.effects.basis,
        )
        for zone, count in _felt(fighter, value, arms)
        if (loss := getattr(zone.effects, value))
    ]


def wound_loss(fighter: Fighter, value: str, arms: tuple[int, ...] = ()) -> int:
    """The same as a bare number."""
    losses: list[int] = [
        n * getattr(zone.effects, value) for zone, n in _felt(fighter, value, arms)
    ]
    return sum(losses)


def _felt(fighter: Fighter, value: str, arms: tuple[int, ...]) -> Iterator[tuple[Zone, int]]:
    """An arm's wounds take AT, PA and KK only from what is done with that arm."""
    arms = arms if fighter.profile.body == HUMAN else ARMS
    for place, count in enumerate(fighter.condition.wounds):
        if count and (place not in ARMS or place in arms or value not in ("combat", "strength")):
            yield zones_of(fighter)[place], count


@by_condition
def initiative_loss(fighter: Fighter) -> int:
    return wound_loss(fighter, "initiative")


def initiative(fighter: Fighter) -> int:
    """It never falls below 0."""
    rolled = (fighter.turn.initiative or 0) + fighter.bonus("initiative")
    return max(0, rolled - initiative_loss(fighter))
