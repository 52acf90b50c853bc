"""Whether definitions fit each other, their fighter and their game."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from scathe import limits
from scathe.errors import BadInput, Faults, unknown
from scathe.rules import Equipment, Record, System
from scathe.rules.own.definitions import (
    Counter,
    Named,
    OwnAction,
    OwnEffect,
    called,
    counters_of,
    effects_of,
    known_actions,
    shared_actions,
)
from scathe.rules.own.quantities import AMOUNT, LEVEL, QUALITY, SKILL, Quantity, is_keyword
from scathe.text import Text
from scathe.turns.own.values import attribute

_KEYWORDS = {
    "levels": {SKILL},
    "test": {SKILL, LEVEL},
    "harm": {SKILL, LEVEL, QUALITY},
    "heal": {SKILL, LEVEL, QUALITY},
    "cost": {SKILL, LEVEL, QUALITY, AMOUNT},
}
_OF_EFFECTS = ("harm", "heal", "modifier", "armour", "initiative", "weapon_damage", "lasts")


def _each(key: str, records: Iterable[Named], check: Callable[..., None]) -> list[BadInput]:
    faults = []
    for place, record in enumerate(records, 1):
        try:
            check(record)
        except BadInput as fault:
            faults.append(fault.under(str(place), record.name).under(key))
    return faults


@lru_cache(maxsize=64)
def check_options(system: System, options: Record) -> None:
    faults = _each("own_effects", effects_of(options), partial(check_effect, system, options))
    faults += _each("own_actions", shared_actions(options), partial(_check_action, system, options))
    if faults:
        raise Faults(faults)


@lru_cache(maxsize=1024)
def check_fighter(system: System, profile: Record, options: Record) -> None:
    faults = _each("counters", counters_of(profile), partial(_check_counter, system, profile))
    own = known_actions(profile, options)
    faults += _each("own_actions", own, partial(_check_use, system, profile, options))
    if faults:
        raise Faults(faults)


def _quantities(record: Record, key: str) -> Iterator[Quantity]:
    value = getattr(record, key) if record.has(key) else None
    if isinstance(value, Quantity):
        yield value
    elif value is not None:
        yield from getattr(value, "values", ())
        yield from (quantity for quantity, _ in getattr(value, "items", ()))
        yield from filter(None, [getattr(value, "quantity", None)])


def _check_names(record: Record, key: str, allowed: set[str], profile: Record | None) -> None:
    for name in (name for quantity in _quantities(record, key) for name in quantity.names):
        try:
            if is_keyword(name) and name not in allowed:
                raise BadInput("“{found}” cannot be used here", found=name)
            if profile and not is_keyword(name):
                attribute(profile, name)
        except BadInput as fault:
            raise fault.under(key) from None


def _effect_named(record: Record, key: str, options: Record) -> OwnEffect:
    if rule := called(name := getattr(record, key), known := effects_of(options)):
        return rule
    raise unknown(Text("effect"), name, map(str, known)).under(key)


def check_effect(system: System, options: Record, rule: OwnEffect) -> None:
    for key in _OF_EFFECTS:
        _check_names(rule, key, {SKILL, LEVEL, QUALITY}, None)
    for key in ("resist", "until"):
        _check_names(rule, key, set(), None)
    for key in filter(rule.has, ("armour", "initiative", "weapon_damage")):
        if key not in system.own.bonuses:
            raise _not_in_this_game().under(key)
    names = [str(named) for named in (*shared_actions(options), *effects_of(options))]
    if system.scope(rule.roll) not in system.scopes and not (
        called(rule.roll, shared_actions(options)) or called(rule.roll, effects_of(options))
    ):
        raise unknown(Text("roll"), rule.roll, [*system.scopes, *names]).under("roll")
    chain = {rule}
    for _ in range(limits.EFFECTS_IN_CHAIN):
        chain = {_effect_named(link, key, options) for link in chain for key in link.causes}
    if chain:
        raise BadInput(
            "past the limit of {limit} effects that cause each other in a row, or in a circle",
            limit=limits.EFFECTS_IN_CHAIN,
        ).under(next(iter(rule.causes)))


def _not_in_this_game() -> BadInput:
    return BadInput("the rules of this game have no place for it")


def _check_action(
    system: System, options: Record, rule: OwnAction, profile: Record | None = None
) -> None:
    if system.has_action(rule.name) or rule.name.casefold() in ("flee", "defend", "best", "tactic"):
        raise BadInput("“{found}” has another meaning", found=rule.name).under("name")
    if not rule.is_whole:
        if profile and shared_actions(options):
            raise unknown(Text("action"), rule.name, map(str, shared_actions(options)))
        raise BadInput("it needs damage, healing, an effect, a test or a cost")
    for key, allowed in _KEYWORDS.items():
        _check_names(rule, key, allowed, profile)
        if not rule.has("levels") and any(LEVEL in q.names for q in _quantities(rule, key)):
            raise BadInput("a value is needed").under("levels")
    if rule.has("effect"):
        effect = _effect_named(rule, "effect", options)
        for key in _OF_EFFECTS:
            _check_names(effect, key, {SKILL, LEVEL, QUALITY}, profile)
    if rule.defensible and system.own.meet is None:
        raise _not_in_this_game().under("defensible")


def _check_use(system: System, profile: Record, options: Record, rule: OwnAction) -> None:
    _check_action(system, options, rule, profile)
    for _, name in rule.cost.items if rule.has("cost") else ():
        if not called(name, counters_of(profile)):
            raise unknown(Text("counter"), name, map(str, counters_of(profile))).under("cost")

    def most(name: str) -> int:
        if name == LEVEL:
            return max(1, rule.levels.bound(most).constant)
        return (
            {SKILL: rule.skill, QUALITY: 1}[name] if is_keyword(name) else attribute(profile, name)
        )

    for key in filter(rule.has, ("harm", "heal")):
        try:
            getattr(rule, key).bound(most)
        except BadInput as fault:
            raise fault.under(key) from None


def _check_counter(system: System, profile: Record, counter: Counter) -> None:
    _check_names(counter, "regains", set(), profile)
    if counter.is_ammunition and system.own.missile is None:
        raise _not_in_this_game().under("ammunition")
    lists = (value for value in vars(profile).values() if isinstance(value, tuple))
    carried = [item for items in lists for item in items if isinstance(item, Equipment)]
    if counter.weapon and not any(item.is_called(counter.weapon) for item in carried):
        raise unknown(Text("weapon"), counter.weapon, map(str, carried)).under("weapon")
