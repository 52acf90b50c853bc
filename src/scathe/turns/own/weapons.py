"""What counters and effects add to a game's own attacks: ammunition, and a poisoned blade."""

from collections.abc import Callable
from dataclasses import replace as with_fields
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from scathe.dice import Basis, Dice, Role, Roll
from scathe.rules import Action, Attack, Bond, Outcome, Steps, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import Counter, OwnEffect, called, counters_of, effects_of
from scathe.rules.steps import T, perform
from scathe.text import Text, Value
from scathe.turns.own import effects
from scathe.turns.own.counters import spend
from scathe.turns.own.values import values_of


def is_specially_armed(fighter: AnyFighter) -> bool:
    return any(counter.is_ammunition for counter in counters_of(fighter.profile)) or any(
        effect.rule and effect.rule.has("on_hit") for effect in fighter.effects
    )


def is_out_of_shots(fighter: AnyFighter) -> bool:
    stocks = [left for counter, left in fighter.counters() if counter.is_ammunition]
    return bool(stocks) and not any(stocks)


@lru_cache(maxsize=1024)
def armed(system: System, action_id: str) -> Action:
    """The game's action, with each of its blows spending ammunition and bringing effects."""
    action, script = system.action(action_id), system.script(action_id)
    if script is None or not action.is_hostile:
        return action

    def steps(inner: Steps[Any], details: object) -> Any:
        return script(_Armed(system, inner), details)

    return with_fields(action, steps=steps, perform=partial(perform, steps))


def start_of(system: System, steps: Steps[Any]) -> int:
    """In a fight, an effect's time counts from the end of the round in which it is laid."""
    return steps.clock + system.schedule.round_seconds * steps.is_in_fight


def _ammunition(system: System, actor: AnyFighter, order: object) -> Counter | None:
    """That of the very weapon, before any that serves all."""
    weapon = system.own.missile(actor, order) if system.own.missile else None
    if weapon is None:
        return None
    counters = [counter for counter in counters_of(actor.profile) if counter.is_ammunition]
    fitting = [c for c in counters if c.weapon and weapon.is_called(c.weapon)] or [
        counter for counter in counters if not counter.weapon
    ]
    return next((c for c in fitting if actor.left(c)), fitting[0] if fitting else None)


def _load(actor: AnyFighter, system: System, order: object, dice: Dice) -> AnyFighter:
    if (counter := _ammunition(system, actor, order)) is None:
        return actor
    if not actor.left(counter):
        dice.forbid(Text("{actor} has no {counter} left.", counter=counter.name))
    return spend(actor, counter, 1, dice)


def _coatings(actor: AnyFighter, dice: Dice) -> tuple[OwnEffect, ...]:
    names = (e.rule.on_hit for e in actor.effects if e.rule and e.rule.has("on_hit"))
    rules = filter(None, (called(name, effects_of(actor.options)) for name in names))
    return tuple(effects.bound(rule, values_of(actor, **effects.UNAIDED)) for rule in rules)


def _worn_off(actor: AnyFighter, dice: Dice) -> AnyFighter:
    for effect in actor.effects:
        if effect.hits == 1:
            dice.of(Role.ACTOR).remark(Text("{effect} ends on {target}.", effect=effect.name))
    kept = (replace(e, hits=e.hits - 1) if e.hits else e for e in actor.effects if e.hits != 1)
    return replace(actor, effects=tuple(kept))


class _Armed(Steps[Any]):
    def __init__(self, system: System, steps: Steps[Any]) -> None:
        self._system, self._steps = system, steps
        self.is_in_fight, self.clock = steps.is_in_fight, steps.clock

    def blow(self, attack: Attack, order: Any) -> Outcome | None:
        system, steps = self._system, self._steps
        steps.change(Role.ACTOR, _load, system, order)
        outcome = steps.blow(attack, order)
        if outcome is Outcome.HIT and (rules := steps.read(Role.ACTOR, _coatings)):
            for rule in rules:
                steps.change(
                    Role.TARGET, partial(effects.lay, system), rule, start_of(system, self)
                )
            steps.change(Role.ACTOR, _worn_off)
        return outcome

    def read(self, role: Role, view: Callable[..., T], *arguments: object) -> T:
        return self._steps.read(role, view, *arguments)

    def change(self, role: Role, rule: Callable[..., Any], *arguments: object) -> None:
        self._steps.change(role, rule, *arguments)

    def bond(self) -> Bond:
        return self._steps.bond()

    def rebind(self, bond: Bond) -> None:
        self._steps.rebind(bond)

    def have_exchanged(self) -> bool:
        return self._steps.have_exchanged()

    def target_id(self) -> int:
        return self._steps.target_id()

    def hold(self) -> None:
        self._steps.hold()

    def note(self, basis: Basis, template: str, /, **values: Value) -> None:
        self._steps.note(basis, template, **values)

    def forbid(self, reason: Text) -> None:
        self._steps.forbid(reason)

    def is_entered(self, roll: Roll) -> bool:
        return self._steps.is_entered(roll)
