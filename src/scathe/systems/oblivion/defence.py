"""The defender's half of an attack: parry and dodge, and which of them is open."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from scathe.dice import READING, Dice, Sum, Term, tally, written
from scathe.rules import State
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import (
    Cover,
    Fighter,
    armour,
    has_lost_round,
    shield,
    state,
    weapon_in_hand,
)
from scathe.systems.oblivion.costs import free_left, simple_left
from scathe.systems.oblivion.cover import SHELTERS
from scathe.systems.oblivion.order import NO_DEFENCE
from scathe.systems.oblivion.pools import (
    Pool,
    burden,
    expected_successes,
    hindrances,
    limited,
    resistance,
    saddle,
    value,
    weapon_skill,
)
from scathe.systems.oblivion.profile import DODGE, FISTS, PARRY
from scathe.text import Text

DIVES: dict[str, Cover] = {"half-cover": "half", "full-cover": "full"}

_LABELS = {choice.name: choice.label for choice in (PARRY, DODGE, NO_DEFENCE)}
_WITHOUT_PARRY = {name: label for name, label in _LABELS.items() if name != "parry"}


class Guard(Struct, frozen=True):
    armour: int
    resistance: Pool
    cover: Cover
    dodge: Pool | None = None  # None for the helpless, like the rest
    parry: Pool | None = None  # None also without the Melee skill
    shield: tuple[int, int] | None = None  # its dice against blows and against missiles
    reach: int | None = None
    armed: bool = False
    usual: str = ""
    full_defence: bool = False
    ready: bool = False  # has the free action for it
    can_dive: bool = False  # has the simple action for it


def guard(target: Fighter) -> Guard:
    """Of the initiative, only a lost round bears on it, so the odds meet each guard many times."""
    return _guard(target.with_turn(die=None), has_lost_round(target))


@lru_cache(maxsize=1024)
def _guard(target: Fighter, is_stalled: bool) -> Guard:
    profile, turn = target.profile, target.turn
    if state(target) is not State.OK:
        return Guard(armour(target), resistance(target), turn.cover)
    weapon, carried = weapon_in_hand(target), shield(target)
    usual = profile.defence if profile.has("defence") else ""
    modifiers = tuple(_modifiers(target))
    return Guard(
        armour=armour(target),
        resistance=resistance(target),
        cover=turn.cover,
        dodge=_dodge(target, modifiers),
        parry=_parry(target, modifiers) if profile.has("melee") or usual == "parry" else None,
        shield=(carried.parry, carried.missile_parry) if carried else None,
        reach=0 if weapon.ranged else weapon.reach,
        armed=not (weapon.ranged or weapon.unarmed),
        usual=usual,
        full_defence=turn.full_defence,
        ready=can_defend(target) and not is_stalled,
        can_dive=simple_left(target) > 0 and not (turn.prone or is_stalled),
    )


def can_defend(fighter: Fighter) -> bool:
    if fighter.turn.flustered or has_lost_round(fighter):
        return False
    return fighter.options.extra_defences == "unlimited" or free_left(fighter) > 0


def further_defence(fighter: Fighter) -> int:
    """Dodges and parries share one count of attempts in a round."""
    return fighter.turn.defences * (-2 if fighter.turn.full_defence else -4)


def dodge(fighter: Fighter) -> Pool:
    return _dodge(fighter, tuple(_modifiers(fighter)))


def _modifiers(fighter: Fighter) -> Iterator[Term]:
    if fighter.turn.full_defence:
        yield written("full defence", +1)
    if fighter.turn.defences:
        yield written("further defence", further_defence(fighter))
    yield from burden(fighter)
    yield from hindrances(fighter, "defence")


def _dodge(fighter: Fighter, modifiers: tuple[Term, ...]) -> Pool:
    agility, attention = value(fighter, "agility"), value(fighter, "attention")
    limit = min(agility.amount, attention.amount)
    return limited(Text("Dice to dodge"), tally(agility, attention, *modifiers), limit)


def _parry(fighter: Fighter, modifiers: tuple[Term, ...]) -> Pool:
    weapon = weapon_in_hand(fighter)
    skill, limit = weapon_skill(fighter, FISTS if weapon.ranged else weapon)
    if fighter.turn.two_weapons:
        modifiers += (written("two weapons", -2),)
    return limited(Text("Dice to parry"), tally(skill, *saddle(fighter), *modifiers), limit)


class Threat(Struct, frozen=True):
    """What a defender needs to know of an attack."""

    is_missile: bool
    is_unarmed: bool
    declared: str  # the defence that the order names
    modifiers: Sum


def defend(threat: Threat, guard: Guard, dice: Dice) -> Pool | None:
    """The dice of the defence that is made, if any."""
    kind = threat.declared
    if kind == "usual":
        kind = _usual(threat, guard, dice)
    return None if kind == "none" else _pool(kind, threat, guard)


def objection(threat: Threat, guard: Guard) -> Text | None:
    """What speaks against the declared defence."""
    kind = threat.declared
    if kind in ("usual", "none"):
        return None
    if guard.dodge is None:
        return Text("{target} is helpless, and has no defence.")
    if kind in DIVES:
        if not threat.is_missile:
            return Text("One dives into cover only from a shot.")
        return None if guard.can_dive else Text("{target} cannot dive into cover now.")
    if not guard.ready:
        return Text("{target} has no action left to defend with.")
    if kind == "dodge" or _can_parry(threat, guard):
        return None
    if guard.parry is None:
        return Text("{target} has no Melee skill to parry with.")
    if threat.is_missile:
        return Text("A missile is parried only with a shield.")
    return Text("Unarmed, one parries only unarmed attacks.")


def _can_parry(threat: Threat, guard: Guard) -> bool:
    if guard.parry is None:
        return False
    if guard.shield:
        return True
    return not threat.is_missile and (guard.armed or threat.is_unarmed)


def _usual(threat: Threat, guard: Guard, dice: Dice) -> str:
    """The fighter's own habit; failing that, the more promising one, and parry on a tie."""
    if not guard.ready:
        if guard.dodge is None:
            dice.note(READING, "{target} is helpless, and has no defence.")
        else:
            dice.note(READING, "{target} has no action left to defend with.")
        return "none"
    if not _can_parry(threat, guard):
        return "dodge" if guard.usual else dice.choose(rolls.REACTION, _WITHOUT_PARRY, "dodge")
    if guard.usual:
        return guard.usual
    parry, dodge = _pool("parry", threat, guard), _pool("dodge", threat, guard)
    assert parry
    assert dodge
    return dice.choose(rolls.REACTION, _LABELS, _better(parry, dodge))


def _better(parry: Pool, dodge: Pool) -> str:
    parried = expected_successes(parry.dice, parry.limit)
    return "parry" if parried >= expected_successes(dodge.dice, dodge.limit) else "dodge"


def _pool(kind: str, threat: Threat, guard: Guard) -> Pool | None:
    pool = guard.parry if kind == "parry" else guard.dodge
    terms = list(threat.modifiers.terms)
    if kind == "parry" and guard.shield:
        terms.append(written("shield", guard.shield[threat.is_missile]))
    elif threat.is_missile:
        terms.append(written("against a missile", -2))
    if kind in DIVES:
        shelter = SHELTERS[DIVES[kind]]
        terms.append(written("into {cover}", shelter.dodge, cover=shelter.label))
    return pool.plus(*terms) if pool and terms else pool
