"""A fighter's two monitors, their state in a fight, and what follows from both."""

from typing import Literal

from msgspec import Struct

from scathe import rules
from scathe.rules import State
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.profile import Profile, Shield, Weapon

Cover = Literal["none", "half", "full"]


class Condition(Struct, frozen=True, omit_defaults=True):
    physical: int = 0  # with the overflow
    mental: int = 0
    stable: bool = False
    dead: bool = False  # remembered, so that a longer monitor raises nobody
    # Seconds towards the next box of dying, of mental rest, of natural healing, of a treatment.
    bled: int = 0
    rested: int = 0
    mended: int = 0
    tended: int = 0
    treated: int = 0  # seconds until another treatment is allowed


class Task(Struct, frozen=True):
    """A long action under way."""

    name: str
    left: int  # complex actions
    pausable: bool


class Turn(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    # Initiative. Outside a fight there is no die; in an ambush it is 0 at first.
    die: int | None = None
    deduction: int = 0  # from cover and tricks
    next_die: int = 0  # counts from the next round
    shaken_off: int = 0  # the part of the deduction that goes with it
    shocked: bool = False
    # This round.
    delayed_to: int = 0
    simple_spent: int = 0
    free_spent: int = 0
    flustered: bool = False  # by a trick: no free actions, and no defence
    defences: int = 0
    disoriented: bool = False
    # Until the fighter's next turn.
    full_defence: bool = False
    two_weapons: bool = False
    # Until something changes it. Where None, the profile says.
    hands: tuple[str, str] | None = None
    shield_dropped: bool = False
    unloaded: tuple[tuple[str, int], ...] = ()  # each weapon, and the actions to load it
    mounted: bool | None = None
    prone: bool = False
    cover: Cover = "none"
    sighted: int | None = None  # the target's id
    aim: int = 0
    outmanoeuvred: int = 0
    armour_lost: int = 0
    task: Task | None = None


class Stance(Struct, frozen=True, omit_defaults=True):
    inside: bool = False  # has under-run the other's longer weapon
    binds: bool = False


Fighter = rules.Fighter[Profile, Options, Condition, Turn]
Scene = rules.Scene[Fighter]


def overflow(fighter: Fighter) -> int:
    return max(0, fighter.condition.physical - fighter.options.monitor_boxes)


def bearable_overflow(fighter: Fighter) -> int:
    return fighter.profile.constitution + fighter.options.extra_overflow


def state(fighter: Fighter) -> State:
    condition, boxes, profile = fighter.condition, fighter.options.monitor_boxes, fighter.profile
    if condition.dead:
        return State.DEAD
    if condition.physical < boxes:
        return State.OK if condition.mental < boxes else State.UNCONSCIOUS
    if profile.has("constitution") and overflow(fighter) > bearable_overflow(fighter):
        return State.DEAD
    return State.UNCONSCIOUS if condition.stable else State.DYING


def health(fighter: Fighter) -> float:
    """The shares left of the two monitors, multiplied."""
    condition, boxes = fighter.condition, fighter.options.monitor_boxes
    if condition.dead:
        return 0
    return max(0, boxes - condition.physical) * max(0, boxes - condition.mental) / boxes**2


def penalty(fighter: Fighter) -> int:
    """The wound modifier, 0 or less: those of the two monitors add up."""
    lost = fighter.options.dice_lost
    return -lost(fighter.condition.physical) - lost(fighter.condition.mental)


def armour(fighter: Fighter) -> int:
    return max(0, fighter.profile.armour + fighter.bonus("armour") - fighter.turn.armour_lost)


def encumbrance(fighter: Fighter) -> int:
    """Armour that a trick has loosened weighs as much as before."""
    profile = fighter.profile
    return profile.armour and max(0, profile.armour - min(profile.strength, profile.agility))


def is_mounted(fighter: Fighter) -> bool:
    return fighter.profile.mounted if fighter.turn.mounted is None else fighter.turn.mounted


def hands(fighter: Fighter) -> tuple[str, str]:
    """The names of the weapons in the good hand and in the wrong hand, which may be empty."""
    held, profile = fighter.turn.hands, fighter.profile
    if held is None or held[0] not in profile.arsenal:
        return profile.first_hands
    return held if held[1] in profile.arsenal else (held[0], "")


def weapon_in_hand(fighter: Fighter) -> Weapon:
    return fighter.profile.arsenal[hands(fighter)[0]]


def shield(fighter: Fighter) -> Shield | None:
    """The shield, while a hand is free for it."""
    if not fighter.profile.has("shield") or fighter.turn.shield_dropped:
        return None
    is_slung = hands(fighter)[1] or weapon_in_hand(fighter).two_handed
    return None if is_slung else fighter.profile.shield


def reloading_left(fighter: Fighter, weapon: str) -> int:
    return dict(fighter.turn.unloaded).get(weapon, 0)


def with_reloading_left(fighter: Fighter, weapon: str, actions: int) -> Fighter:
    unloaded = dict(fighter.turn.unloaded) | {weapon: actions}
    return fighter.with_turn(unloaded=tuple(sorted(item for item in unloaded.items() if item[1])))


def initiative(fighter: Fighter) -> int:
    return _without_die(fighter) + (fighter.turn.die or 0)


def _without_die(fighter: Fighter) -> int:
    profile, carried = fighter.profile, shield(fighter)
    reaction = profile.agility + profile.attention + profile.initiative_bonus
    reaction += fighter.bonus("initiative")
    burden = profile.armour + (abs(carried.initiative) if carried else 0)
    return reaction - burden + penalty(fighter) - fighter.turn.deduction


def has_lost_round(fighter: Fighter) -> bool:
    """In shock, or at an initiative of 0 or less, all actions are lost, defence too.

    The die is read last, so that the odds can mostly do without it.
    """
    if fighter.turn.shocked:
        return True
    can_roll = fighter.profile.has("agility") and fighter.profile.has("attention")
    if not can_roll or _without_die(fighter) > 0:
        return False
    return fighter.turn.die is not None and initiative(fighter) <= 0
