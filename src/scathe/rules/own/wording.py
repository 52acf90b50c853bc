"""Definitions in words, for buttons, sheets and cards."""

import re
from collections.abc import Iterator

from scathe.rules.fighter import AnyFighter, Effect
from scathe.rules.own.definitions import (
    PLAIN,
    STUNNING,
    Counter,
    OwnAction,
    OwnEffect,
    called,
    effects_of,
    known_actions,
)
from scathe.rules.own.quantities import AMOUNT, LEVEL, QUALITY, SKILL, TIMES, Duration
from scathe.rules.shapes import Gauge, Shape, Table
from scathe.text import Text, Value, verbatim

_KEYWORDS = {
    LEVEL: Text("level"),
    SKILL: Text("skill"),
    QUALITY: Text("quality"),
    AMOUNT: Text("amount"),
}
_KEYWORD = re.compile(rf"\b(?:{'|'.join(_KEYWORDS)})\b")


def _spelt(quantity: object) -> Text:
    """A quantity with its keywords in the reader's language."""
    used = {word: _KEYWORDS[word] for word in _KEYWORD.findall(str(quantity))}
    return (
        Text(_KEYWORD.sub(r"{\g<0>}", str(quantity)), **used) if used else verbatim(str(quantity))
    )


def length(duration: Duration) -> Text:
    quantity = duration.quantity
    n: Value = _spelt(quantity) if quantity.names or quantity.has_dice else quantity.constant
    size = n if isinstance(n, int) else 2
    return {
        "rounds": Text("{n} {size:round|rounds}", n=n, size=size),
        "minutes": Text("{n} {size:minute|minutes}", n=n, size=size),
        "hours": Text("{n} {size:hour|hours}", n=n, size=size),
        "days": Text("{n} {size:day|days}", n=n, size=size),
        TIMES: Text("{n} times", n=n),
    }[duration.unit]


def _harm(rule: OwnAction | OwnEffect) -> Iterator[Text]:
    if rule.has("harm"):
        yield {
            PLAIN: Text("{amount} damage to no part of the body", amount=_spelt(rule.harm)),
            STUNNING: Text("{amount} stunning damage", amount=_spelt(rule.harm)),
        }.get(rule.kind, Text("{amount} damage", amount=_spelt(rule.harm)))
    if rule.has("heal"):
        yield Text("heals {amount}", amount=_spelt(rule.heal))


def _pulses(rule: OwnEffect) -> Iterator[Text]:
    each = length(rule.every)
    if rule.has("harm"):
        yield Text("{amount} damage per {time}", amount=_spelt(rule.harm), time=each)
    if rule.has("heal"):
        yield Text("heals {amount} per {time}", amount=_spelt(rule.heal), time=each)
    if rule.stuns:
        yield Text("no actions")
    if rule.has("on_hit"):
        yield Text("a hit brings {effect}", effect=rule.on_hit)
    if rule.has("until"):
        yield Text("until a test on {test} succeeds", test=str(rule.until))
    if rule.has("then"):
        yield Text("then {effect}", effect=rule.then)


def _added(name: str, amount: str) -> Text:
    signed = _spelt(amount if amount.startswith("-") else "+" + amount)
    return {
        "armour": Text("armour {amount}", amount=signed),
        "initiative": Text("initiative {amount}", amount=signed),
        "weapon_damage": Text("weapon damage {amount}", amount=signed),
    }.get(name, Text("rolls {amount}", amount=signed))


def doings(effect: Effect) -> Iterator[Text]:
    """What a borne effect does beside its modifier, and how it ends other than by time."""
    for name in ("armour", "initiative", "weapon_damage"):
        if amount := getattr(effect, name):
            yield _added(name, str(amount))
    if effect.rule:
        yield from _pulses(effect.rule)
    if effect.hits:
        yield Text("for {n} more {n:hit|hits}", n=effect.hits)


def _effect(rule: OwnEffect) -> Text:
    names = filter(rule.has, ("modifier", "armour", "initiative", "weapon_damage"))
    parts = [*(_added(name, str(getattr(rule, name))) for name in names), *_pulses(rule)]
    if rule.has("lasts"):
        parts.append(length(rule.lasts))
    if rule.has("resist"):
        parts.append(Text("a test on {test} wards it off", test=str(rule.resist)))
    if not parts:
        return verbatim(rule.name)
    return Text("{what} ({details})", what=rule.name, details=tuple(parts))


def what_it_does(action: OwnAction, effects: tuple[OwnEffect, ...]) -> Text:
    parts = [*_harm(action)]
    if action.has("harm") and action.past_armour:
        parts.append(Text("past armour"))
    if action.has("effect") and (rule := called(action.effect, effects)):
        parts.append(_effect(rule))
    if action.targets > 1:
        parts.append(Text("up to {n} targets", n=action.targets))
    if action.defensible:
        parts.append(Text("can be defended"))
    if action.has("levels"):
        parts.append(Text("level up to {most}", most=_spelt(action.levels)))
    return Text("{parts}", parts=tuple(parts))


def what_it_costs(action: OwnAction) -> Text:
    parts: list[Value] = [OwnAction.time.choices[action.time].label]
    if action.rounds > 1:
        parts = [Text("{n} {n:round|rounds}", n=action.rounds)]
    if action.has("cost"):
        parts += [Text("{n} {name}", n=_spelt(n), name=name) for n, name in action.cost.items]
    if action.least_cost:
        parts.append(Text("at least {n}", n=action.least_cost))
    return Text("{parts}", parts=tuple(parts))


def test_of(action: OwnAction) -> str:
    if not action.has("test"):
        return "–"
    return f"{action.test} ({action.skill})" if action.skill else str(action.test)


def stock(counter: Counter, left: int) -> Text:
    return Text("{name} {left}/{most}", name=counter.name, left=left, most=counter.most)


def shapes(fighter: AnyFighter) -> list[Shape]:
    """The fighter's counters and own actions, as lines of the sheet."""
    found: list[Shape] = [Gauge(verbatim(c.name), left, c.most) for c, left in fighter.counters()]
    effects = effects_of(fighter.options)
    rows = tuple(
        (action.name, test_of(action), what_it_costs(action), what_it_does(action, effects))
        for action in known_actions(fighter.profile, fighter.options)
    )
    heads = Text("Name"), Text("Test"), Text("Cost"), Text("What it does")
    return [*found, Table(Text("Own actions"), heads, rows)] if rows else found
