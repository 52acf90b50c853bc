"""Effects that do things: how one is laid on a fighter, acts at each interval, and ends."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from scathe import limits
from scathe.dice import HOUSE, Dice, Role
from scathe.dice.enumerated import TooManyPaths, chances
from scathe.errors import unknown
from scathe.rules import State, System
from scathe.rules.fighter import AnyFighter, Effect
from scathe.rules.own import wording
from scathe.rules.own.definitions import OwnEffect, called, effects_of, same_name
from scathe.rules.own.hooks import LASTS, PULSE, STRENGTH, Onslaught
from scathe.rules.own.quantities import LEVEL, QUALITY, SKILL, TIMES, Quantity
from scathe.text import Text
from scathe.turns.own import harm
from scathe.turns.own.values import attribute, quality_of, values_of

_ADDED = ("modifier", "armour", "initiative", "weapon_damage")
UNAIDED = {LEVEL: 1, QUALITY: 1, SKILL: 0}  # for an effect that no action brings about


def defined(fighter: AnyFighter, name: str) -> OwnEffect:
    if rule := called(name, known := effects_of(fighter.options)):
        return rule
    raise unknown(Text("effect"), name, map(str, known))


def bound(rule: OwnEffect, value: Callable[[str], int]) -> OwnEffect:
    """With the numbers of whoever brings it about. Its tests keep naming those of the bearer."""
    written: dict[str, object] = {}
    for name in filter(rule.has, ("harm", "heal", *_ADDED)):
        if (quantity := getattr(rule, name)).names:
            written[name] = str(quantity.bound(value))
    if rule.has("lasts") and rule.lasts.quantity.names:
        written["lasts"] = str(replace(rule.lasts, quantity=rule.lasts.quantity.bound(value)))
    return _but(rule, tuple(written.items())) if written else rule


@lru_cache(maxsize=1024)
def _but(rule: OwnEffect, written: tuple[tuple[str, object], ...]) -> OwnEffect:
    return rule.but(**dict(written))


def bears(fighter: AnyFighter, name: str) -> bool:
    return any(same_name(effect.name, name) for effect in fighter.effects)


def without(fighter: AnyFighter, name: str) -> AnyFighter:
    others = (effect for effect in fighter.effects if not same_name(effect.name, name))
    return replace(fighter, effects=tuple(others))


def lay(system: System, fighter: AnyFighter, rule: OwnEffect, start: int, dice: Dice) -> AnyFighter:
    """On the target of the dice, in place of one of that name. Its time counts from `start`."""
    if system.state(fighter) is State.DEAD:
        return fighter
    if rule.has("resist") and _passes(system, fighter, rule, "resist", dice):
        dice.note(HOUSE, "{target} resists {effect}.", effect=rule.name)
        return fighter
    _check_values(fighter, rule)
    rule, round_seconds = bound(rule, values_of(fighter, **UNAIDED)), system.schedule.round_seconds
    every, until = rule.every.seconds(round_seconds), None
    if rule.has("lasts"):
        unit = every if rule.lasts.unit == TIMES else rule.lasts.unit_seconds(round_seconds)
        until = start + max(1, rule.lasts.quantity.roll(LASTS, dice)) * unit
    effect = Effect(
        rule.name,
        scope=system.scope(rule.roll),
        until=until,
        rule=rule,
        due=start + every if rule.pulses else None,
        hits=rule.hits if rule.has("hits") else 0,
        **{n: getattr(rule, n).roll(STRENGTH, dice) if rule.has(n) else 0 for n in _ADDED},
    )
    doings = tuple(wording.doings(effect))
    what = Text("{what} ({details})", what=rule.name, details=doings) if doings else rule.name
    dice.note(HOUSE, "{target} is now under {effect}.", effect=what)
    return replace(fighter, effects=(*without(fighter, rule.name).effects, effect))


def _check_values(fighter: AnyFighter, rule: OwnEffect) -> None:
    """A value that the bearer lacks is named now, and not when a round ends."""
    for part in rule.until.values if rule.has("until") else ():
        for name in part.names:
            attribute(fighter.profile, name)
    if rule.has("then") and (following := called(rule.then, effects_of(fighter.options))):
        for part in following.resist.values if following.has("resist") else ():
            part.bound(values_of(fighter))
        _check_values(fighter, bound(following, values_of(fighter, **UNAIDED)))


def _passes(system: System, fighter: AnyFighter, rule: OwnEffect, key: str, dice: Dice) -> bool:
    return quality_of(system, fighter, getattr(rule, key), dice.of(Role.TARGET), rule.name) > 0


def next_moment(system: System, fighter: AnyFighter, now: int) -> int | None:
    """When an effect next acts or runs out."""
    moments = [effect.until for effect in fighter.effects if effect.until is not None]
    moments += [
        _next_due(system, effect, now)
        for effect in fighter.effects
        if effect.due is not None and not _is_idle(system, fighter, effect)
    ]
    return min(moments, default=None)


def _next_due(system: System, effect: Effect, now: int) -> int:
    """The first of its moments after `now`."""
    assert effect.rule and effect.due is not None  # noqa: PT018
    every = effect.rule.every.seconds(system.schedule.round_seconds)
    return effect.due if effect.due > now else now + every - (now - effect.due) % every


def _is_idle(system: System, fighter: AnyFighter, effect: Effect) -> bool:
    """So that years of rest need not be gone through round by round."""
    rule = effect.rule
    if rule is None or system.state(fighter) is State.DEAD:
        return True
    if rule.has("harm") or rule.has("until"):
        return False
    return _cannot_heal(system, replace(fighter, turn=system.turn(), effects=()), rule.heal)


@lru_cache(maxsize=1024)
def _cannot_heal(system: System, fighter: AnyFighter, amount: Quantity) -> bool:
    with suppress(TooManyPaths):
        return {*chances(partial(harm.heal, system, fighter, amount.highest), 100)} == {fighter}
    return False


def at_moment(
    system: System, fighter: AnyFighter, since: int, now: int, fighting: bool, dice: Dice
) -> AnyFighter:
    """Each effect that is due acts, and each whose time has come ends."""
    for effect in fighter.effects:
        if effect not in fighter.effects:  # another has taken its place
            continue
        later, is_shaken_off = effect, False
        if effect.due is not None:
            is_due = _next_due(system, effect, since) <= now
            later = replace(effect, due=_next_due(system, effect, now))
            if is_due and not _is_idle(system, fighter, effect):
                fighter, is_shaken_off = _pulse(system, fighter, effect, dice)
                later = replace(later, pulses=effect.pulses + (not fighting))
        is_over = effect.until is not None and effect.until <= now
        if is_over or is_shaken_off or later.pulses >= limits.EFFECT_PULSES:
            dice.remark(Text("{effect} ends on {target}.", effect=effect.name))
            fighter = replace(fighter, effects=tuple(e for e in fighter.effects if e is not effect))
            if is_over and not is_shaken_off:
                fighter = _followed(system, fighter, effect, now, dice)
        elif later != effect:
            kept = (later if other is effect else other for other in fighter.effects)
            fighter = replace(fighter, effects=tuple(kept))
    return fighter


def _pulse(
    system: System, fighter: AnyFighter, effect: Effect, dice: Dice
) -> tuple[AnyFighter, bool]:
    """The fighter, and whether they have shaken it off."""
    rule, own = effect.rule, dice.of(Role.TARGET)
    assert rule
    if rule.has("harm") and (amount := rule.harm.roll(PULSE, own)) > 0:
        own.note(HOUSE, "{effect} does {n} damage to {target}.", effect=effect.name, n=amount)
        result = harm.meet(system, fighter, Onslaught(amount, rule.kind), own)
        if result.on_target is not None:
            fighter = harm.suffer(system, fighter, result.on_target, own)
    elif rule.has("heal") and (amount := rule.heal.roll(PULSE, own)) > 0:
        own.note(HOUSE, "{effect} heals {target} by {n}.", effect=effect.name, n=amount)
        fighter = harm.heal(system, fighter, amount, own)
    may_try = rule.has("until") and system.state(fighter) is not State.DEAD
    return fighter, may_try and _passes(system, fighter, rule, "until", own)


def _followed(
    system: System, fighter: AnyFighter, effect: Effect, now: int, dice: Dice
) -> AnyFighter:
    """Nothing follows if that effect has been struck from the group's list since."""
    name = effect.rule.causes.get("then") if effect.rule else None
    rule = called(name, effects_of(fighter.options)) if name else None
    return lay(system, fighter, rule, now, dice.of(Role.TARGET)) if rule else fighter


def is_ailing(system: System, fighter: AnyFighter) -> bool:
    """Hurt, or under an effect that may yet do harm."""
    rules = filter(None, (effect.rule for effect in fighter.effects))
    return system.health(fighter) < 1 or any(r.has("harm") or r.has("then") for r in rules)
