"""What changes about a fighter: vitality, wounds and bleeding; and what follows from them."""

from msgspec import Struct

from scathe import rules
from scathe.dice import Term, house
from scathe.rules import DAY, State
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import Profile, Weapon
from scathe.systems.parlefer.severity import Severity


class Wound(Struct, frozen=True):
    severity: Severity
    bleeding: Severity = Severity.NONE
    age: int = 0  # seconds


class Condition(Struct, frozen=True):
    lost: int = 0  # PV
    wounds: tuple[Wound, ...] = ()  # the worst first
    rested: int = 0  # seconds towards the next day of rest
    # The present minute of bleeding: its seconds so far, and what has been tried in it.
    bled: int = 0
    has_rolled: bool = False
    was_operated: bool = False


class Turn(Struct, frozen=True):
    weapon: str = ""  # the one last taken up
    surprised: bool = False
    tried_to_flee: bool = False  # in this round


class Stance(Struct, frozen=True):
    overreached: bool = False  # their powerful blow was dodged, and the riposte is to come
    attacks: int = 0  # made in a row; counted only under the option `longest_lead`


Fighter = rules.Fighter[Profile, Options, Condition, Turn]
Scene = rules.Scene[Fighter]


def vitality_left(fighter: Fighter) -> int:
    return fighter.profile.performances.vitality - fighter.condition.lost


def death_at(fighter: Fighter) -> int:
    """The PV at which they die, rounded down."""
    return -fighter.profile.performances.vitality * fighter.options.death // 100


def state(fighter: Fighter) -> State:
    left = vitality_left(fighter)
    if left > 0:
        return State.OK
    return State.UNCONSCIOUS if left > death_at(fighter) else State.DEAD


def worst(fighter: Fighter) -> Severity:
    wounds = fighter.condition.wounds
    return wounds[0].severity if wounds else Severity.NONE


def health(fighter: Fighter) -> float:
    """The share of PV left, of which the worst wound takes up to a half."""
    share = max(0, vitality_left(fighter)) / fighter.profile.performances.vitality
    return share * (1 - worst(fighter) / Severity.CRITICAL / 2)


def penalty(fighter: Fighter) -> Term:
    return house("worst wound", fighter.options.table[worst(fighter)].penalty)


def with_wounds(fighter: Fighter, wounds: list[Wound]) -> Fighter:
    """The worst first. Once nothing bleeds, the minute of bleeding is forgotten."""
    in_order = sorted(wounds, key=lambda wound: wound.severity, reverse=True)
    fighter = fighter.with_condition(wounds=tuple(in_order))
    if loss_a_minute(fighter):
        return fighter
    return fighter.with_condition(bled=0, has_rolled=False, was_operated=False)


def bleeds(fighter: Fighter, wound: Wound) -> int:
    """PV a minute. A level that costs none counts as stopped."""
    return fighter.options.table[wound.bleeding].bleeding


def bleeding_levels(fighter: Fighter) -> list[Severity]:
    """Those that count, the worst first."""
    levels = [wound.bleeding for wound in fighter.condition.wounds if bleeds(fighter, wound)]
    levels.sort(reverse=True)
    return levels if fighter.options.wounds_bleed == "each" else levels[:1]


def loss_a_minute(fighter: Fighter) -> int:
    return sum(fighter.options.table[level].bleeding for level in bleeding_levels(fighter))


def minutes_until(vitality: int, fighter: Fighter) -> int:
    """Until the bleeding has brought them down to so many PV, rounded up."""
    return -((vitality - vitality_left(fighter)) // loss_a_minute(fighter))


def seconds_to_heal(fighter: Fighter, wound: Wound) -> int:
    return max(1, fighter.options.table[wound.severity].days * DAY - wound.age)


def days_to_heal(fighter: Fighter, wound: Wound) -> int:
    """Rounded up."""
    return -(-seconds_to_heal(fighter, wound) // DAY)


def weapon_in_hand(fighter: Fighter) -> Weapon:
    arsenal = fighter.profile.arsenal
    return arsenal.get(fighter.turn.weapon) or next(iter(arsenal.values()))


def melee_weapon(fighter: Fighter) -> Weapon:
    """What they parry and strike back with: the weapon in hand, unless that is a ranged one."""
    weapon = weapon_in_hand(fighter)
    if not weapon.is_ranged:
        return weapon
    return next((w for w in fighter.profile.arsenal.values() if not w.is_ranged), weapon)
