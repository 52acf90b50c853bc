"""The defender's half of an attack: parry and dodge, and which of them is open."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from scathe.dice import READING, Dice, Roll, Sum, Term, tally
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
from scathe.systems.oblivion.cover import SHELTERS, by_cover
from scathe.systems.oblivion.options import Options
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
from scathe.systems.oblivion.profile import DODGE, FISTS, NO_DEFENCE, PARRY, Shield
from scathe.text import Text

DIVES: dict[str, Cover] = {"half-cover": "half", "full-cover": "full"}

_LABELS = {choice.name: choice.label for choice in (PARRY, DODGE, NO_DEFENCE)}
_NAMED_ROLLS = {"parry": rolls.PARRY, "dodge": rolls.DODGE}
_HELPLESS = Text("{target} is helpless, and has no defence.")
_SPENT = Text("{target} has no action left to defend with.")
_NO_DODGE = Text("To dodge, {target} needs values for Agility and Attention.")


class Guard(Struct, frozen=True, cache_hash=True):
    options: Options
    armour: int
    resistance: Pool
    cover: Cover
    helpless: bool = False  # and then has none of the rest
    dodge: Pool | None = None  # None without the values for it
    parry: Pool | None = None  # likewise
    shield: Shield | None = None
    reach: int | None = None
    armed: bool = False
    usual: str = ""
    full_defence: bool = False
    ready: bool = False  # has the free action for it


def guard(target: Fighter) -> Guard:
    profile, turn = target.profile, target.turn
    if state(target) is not State.OK:
        return Guard(target.options, armour(target), resistance(target), turn.cover, helpless=True)
    weapon = weapon_in_hand(target)
    usual = profile.defence if profile.has("defence") else ""
    dodges = usual == "dodge" or (profile.has("agility") and profile.has("attention"))
    parries = usual == "parry" or profile.has("melee")
    modifiers = tuple(_modifiers(target)) if dodges or parries else ()
    return Guard(
        options=target.options,
        armour=armour(target),
        resistance=resistance(target),
        cover=turn.cover,
        dodge=_dodge(target, modifiers) if dodges else None,
        parry=_parry(target, modifiers) if parries else None,
        shield=shield(target),
        reach=0 if weapon.ranged else weapon.reach,
        armed=not (weapon.ranged or weapon.unarmed),
        usual=usual,
        full_defence=turn.full_defence,
        ready=can_defend(target),
    )


def can_defend(fighter: Fighter) -> bool:
    if fighter.turn.flustered or has_lost_round(fighter):
        return False
    return fighter.options.extra_defences == "unlimited" or free_left(fighter) > 0


def further_defence(fighter: Fighter) -> Term:
    """Dodges and parries share one count of attempts in a round."""
    turn = fighter.turn
    key = Options.further_full_defence_dice if turn.full_defence else Options.further_defence_dice
    return fighter.options.term(key, Text("further defence"), times=turn.defences)


def dodge(fighter: Fighter) -> Pool:
    return _dodge(fighter, tuple(_modifiers(fighter)))


def _modifiers(fighter: Fighter) -> Iterator[Term]:
    if fighter.turn.full_defence:
        yield fighter.options.term(Options.full_defence_dice, Text("full defence"))
    if fighter.turn.defences:
        yield further_defence(fighter)
    yield from burden(fighter)
    yield from hindrances(fighter, "defence")


def _dodge(fighter: Fighter, modifiers: tuple[Term, ...]) -> Pool:
    agility, attention = value(fighter, "agility"), value(fighter, "attention")
    limit = min(agility.amount, attention.amount)
    return limited(
        Text("Dice to dodge"), tally(agility, attention, *modifiers), fighter.options.die, limit
    )


def _parry(fighter: Fighter, modifiers: tuple[Term, ...]) -> Pool:
    weapon = weapon_in_hand(fighter)
    skill, limit = weapon_skill(fighter, FISTS if weapon.ranged else weapon)
    if fighter.turn.two_weapons:
        modifiers += (fighter.options.term(Options.two_weapons_dice, Text("two weapons")),)
    return limited(
        Text("Dice to parry"),
        tally(skill, *saddle(fighter), *modifiers),
        fighter.options.die,
        limit,
    )


class Threat(Struct, frozen=True, cache_hash=True):
    """What a defender needs to know of an attack."""

    is_missile: bool
    is_unarmed: bool
    declared: str  # the defence that the order names
    is_countered: bool  # by a manoeuvre of the defender
    modifiers: Sum


def defend(threat: Threat, guard: Guard, dice: Dice) -> int | None:
    """The successes of the defence, if one is made."""
    kind = _usual(threat, guard, dice) if threat.declared == "auto" else threat.declared
    pool = None if kind == "none" else _pool(kind, threat, guard)
    return pool.roll(defence_roll(kind, dice), dice) if pool else None


def defence_roll(kind: str, dice: Dice) -> Roll:
    named = _NAMED_ROLLS.get(kind, rolls.DODGE)  # a dive into cover is a dodge
    return named if dice.is_entered(named) else rolls.DEFENCE


def objection(threat: Threat, guard: Guard) -> Text | None:
    """What speaks against the declared defence."""
    kind = threat.declared
    if threat.is_countered and (kind == "none" or (kind == "auto" and not guard.ready)):
        return Text("Without a defence, {target} can declare no manoeuvre.")
    return None if kind in ("auto", "none") else _against(kind, threat, guard)


def _against(kind: str, threat: Threat, guard: Guard) -> Text | None:
    if guard.helpless:
        return _HELPLESS
    if kind not in DIVES and not guard.ready:
        return _SPENT
    if kind == "parry":
        return _against_parry(threat, guard)
    if guard.dodge is None:
        return _NO_DODGE
    if kind in DIVES and not threat.is_missile:
        return Text("One dives into cover only from a shot.")
    return None


def check_dive(target: Fighter, dice: Dice) -> None:
    """It takes a simple action."""
    is_able = simple_left(target) > 0 and not (target.turn.prone or has_lost_round(target))
    if state(target) is State.OK and not is_able:
        dice.forbid(Text("{target} cannot dive into cover now."))


def _against_parry(threat: Threat, guard: Guard) -> Text | None:
    if guard.parry is None:
        return Text("{target} has no Melee skill to parry with.")
    if guard.shield:
        return None
    if threat.is_missile:
        return Text("A missile is parried only with a shield.")
    if guard.armed or threat.is_unarmed:
        return None
    return Text("Unarmed, one parries only unarmed attacks.")


def _usual(threat: Threat, guard: Guard, dice: Dice) -> str:
    """The one whose roll was entered; else the fighter's habit; else the more promising one."""
    if not guard.ready:
        dice.note(READING, (_HELPLESS if guard.helpless else _SPENT).template)
        return "none"
    for kind, roll in _NAMED_ROLLS.items():
        if dice.is_entered(roll):
            if reason := _against(kind, threat, guard):
                dice.forbid(reason)
            return kind
    if guard.usual and not _against(guard.usual, threat, guard):
        return guard.usual
    kinds = [kind for kind in _NAMED_ROLLS if not _against(kind, threat, guard)]
    if not kinds:
        dice.forbid(_NO_DODGE)
        return "none"
    if guard.usual:
        return kinds[0]
    best = max(kinds, key=lambda kind: _promise(_pool(kind, threat, guard)))  # parry on a tie
    return dice.choose(rolls.REACTION, {kind: _LABELS[kind] for kind in (*kinds, "none")}, best)


def _promise(pool: Pool | None) -> Fraction:
    return expected_successes(pool.dice, pool.limit, pool.die) if pool else Fraction()


def _pool(kind: str, threat: Threat, guard: Guard) -> Pool | None:
    pool, carried = guard.parry if kind == "parry" else guard.dodge, guard.shield
    terms = list(threat.modifiers.terms)
    if kind == "parry" and carried:
        terms.append(carried.term(carried.missile_parry if threat.is_missile else carried.parry))
    elif threat.is_missile:
        terms.append(guard.options.term(Options.missile_dodge_dice, Text("against a missile")))
    if kind in DIVES:
        label = Text("into {cover}", cover=SHELTERS[DIVES[kind]])
        terms.append(by_cover(guard.options, Options.dive_dice, DIVES[kind], label))
    return pool.plus(*terms) if pool and terms else pool
