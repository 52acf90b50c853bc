"""One own action, step by step: its time, its test, its cost, and what reaches each target."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, Dice, Role
from scathe.errors import unknown
from scathe.rules import Attack, Bond, Outcome, Record, Result, State, Steps, System, Then, Whole
from scathe.rules.fighter import AnyFighter, Underway
from scathe.rules.own import hooks
from scathe.rules.own.definitions import (
    FOE,
    FREE,
    Counter,
    OwnAction,
    OwnEffect,
    called,
    counters_of,
)
from scathe.rules.own.hooks import Onslaught
from scathe.text import Text
from scathe.turns.own import effects, harm
from scathe.turns.own.counters import spend
from scathe.turns.own.values import quality_of, values_of
from scathe.turns.own.weapons import start_of


class Details(Record):
    modifier = Whole("Modifier to the test", "Modifikator", "modificateur", default=0)
    level = Whole(
        "Level",
        *("Stufe", "niveau"),
        least=1,
        help=Text("If left out, the highest that can be paid for."),
    )


class Release(Struct, frozen=True):
    """What the actor has brought about, for all targets alike. A quality of 0 has failed."""

    level: int
    quality: int = 0
    amount: int = 0


@dataclass(frozen=True)
class Deed:
    system: System
    rule: OwnAction

    def bar(self, actor: AnyFighter) -> Text | None:
        if self.rule.name in actor.underway.done_freely:
            return Text("{actor} has done this in this round already.")
        return self.system.own.lacks(actor, self.rule.time) or self._short_of(actor, Release(1))

    def script(self, steps: Steps[Any], details: Record) -> Then | None:
        rule, in_fight = self.rule, steps.is_in_fight
        level = steps.read(Role.ACTOR, self._level, details)
        steps.read(Role.TARGET, self._check_need)
        is_ready = not in_fight or steps.read(Role.ACTOR, self._is_ready)
        steps.change(Role.ACTOR, self._take_time, in_fight, is_ready)
        if is_ready:
            release = steps.read(Role.ACTOR, self._release, level, details)
            steps.change(Role.ACTOR, self._pay, release)
            self._reach(steps, release)
        return None if self.system.own.pay or rule.time == FREE else Then.END

    def onward(self, steps: Steps[Any], details: Record) -> Then:
        """For each further target. It is no exchange with them, and no turn of its own."""
        release = steps.read(Role.ACTOR, lambda actor, dice: actor.underway.released)
        if release and release[1]:
            self._reach(steps, Release(*release))
        return Then.WAIT

    def _values(self, actor: AnyFighter, release: Release) -> Any:
        level, quality, amount = release.level, release.quality, release.amount
        return values_of(actor, skill=self.rule.skill, level=level, quality=quality, amount=amount)

    def _costs(self, actor: AnyFighter, release: Release) -> dict[Counter, int]:
        rule, known, costs = self.rule, counters_of(actor.profile), dict[Counter, int]()
        for quantity, name in rule.cost.items if rule.has("cost") else ():
            if (counter := called(name, known)) is None:
                raise unknown(Text("counter"), name, map(str, known))
            least = 0 if costs else rule.least_cost
            amount = max(least, quantity.bound(self._values(actor, release)).constant)
            costs[counter] = costs.get(counter, 0) + amount
        return costs

    def _short_of(self, actor: AnyFighter, release: Release) -> Text | None:
        """One who has nothing left cannot begin, even where the cost is not yet known."""
        for counter, cost in self._costs(actor, release).items():
            if not (left := actor.left(counter)):
                return Text("{actor} has no {counter} left.", counter=counter.name)
            if cost > left:
                return Text(
                    "This takes {n} {counter}, and {actor} has {left}.",
                    n=cost,
                    counter=counter.name,
                    left=left,
                )
        return None

    def highest_level(self, actor: AnyFighter) -> int:
        if not self.rule.has("levels"):
            return 1
        return max(1, self.rule.levels.bound(values_of(actor, skill=self.rule.skill)).constant)

    def _level(self, actor: AnyFighter, details: Record, dice: Dice) -> int:
        most = self.highest_level(actor)
        if not details.has("level"):
            payable = (n for n in range(most, 1, -1) if not self._short_of(actor, Release(n)))
            return next(payable, 1)
        level: int = details.plain()["level"]
        if level > most:
            dice.forbid(Text("The highest level for {actor} is {most}.", most=most))
        if not self._short_of(actor, Release(1)) and (
            lack := self._short_of(actor, Release(level))
        ):
            dice.forbid(lack)
        return level

    def _check_need(self, target: AnyFighter, dice: Dice) -> None:
        """Tactics pass over what would change nothing."""
        rule, system = self.rule, self.system
        if rule.aim != FOE and system.state(target) is State.DEAD:
            dice.forbid(Text("{target} is dead."))
        if rule.has("harm") or rule.targets > 1 or (rule.has("heal") and system.health(target) < 1):
            return
        if rule.has("effect"):
            if effects.bears(target, rule.effect):
                dice.forbid(Text("{target} is under {effect} already.", effect=rule.effect))
        elif rule.has("heal"):
            dice.forbid(Text("{target} needs no healing."))

    def _rounds_spent(self, actor: AnyFighter) -> int:
        return actor.underway.rounds if actor.underway.preparing == self.rule.name else 0

    def _is_ready(self, actor: AnyFighter, dice: Dice) -> bool:
        if self._rounds_spent(actor) and actor.underway.is_kept_up:
            dice.forbid(Text("{actor} has done this in this round already."))
        return self._rounds_spent(actor) + 1 >= self.rule.rounds

    def _take_time(
        self, actor: AnyFighter, in_fight: bool, is_ready: bool, dice: Dice
    ) -> AnyFighter:
        rule, underway, pay = self.rule, replace(actor.underway, released=None), self.system.own.pay
        if in_fight and rule.time == FREE:
            underway = replace(underway, done_freely=(*underway.done_freely, rule.name))
        if not is_ready:
            rounds = self._rounds_spent(actor) + 1
            underway = replace(underway, preparing=rule.name, rounds=rounds, is_kept_up=True)
            dice.note(
                HOUSE,
                "{actor} has spent {n} of {rounds} rounds on it.",
                n=rounds,
                rounds=rule.rounds,
            )
        elif rule.time != FREE or underway.preparing == rule.name:
            underway = Underway(underway.done_freely)
        actor = replace(actor, underway=underway)
        return pay(actor, rule.time, dice) if pay else actor

    def _release(self, actor: AnyFighter, level: int, details: Record, dice: Dice) -> Release:
        rule, quality = self.rule, 1
        if rule.has("levels"):
            dice.note(HOUSE, "At level {n}.", n=level)
        if rule.has("test"):
            given = {"modifier": details.plain().get("modifier", 0), "level": level}
            quality = quality_of(
                self.system, actor, rule.test, dice, rule.name, skill=rule.skill, **given
            )
        key = next(filter(rule.has, ("harm", "heal")), None)
        if not (quality and key):
            return Release(level, quality)
        quantity = getattr(rule, key).bound(self._values(actor, Release(level, quality)))
        rolled = amount = max(0, quantity.roll(hooks.AMOUNT, dice))
        if not self._short_of(actor, Release(level, quality)):
            while self._short_of(actor, Release(level, quality, amount)):
                amount -= 1
        dice.note(HOUSE, "The amount is {n}.", n=rolled)
        if amount < rolled:
            dice.note(HOUSE, "{actor} can pay for only {n} of it.", n=amount)
        return Release(level, quality, amount)

    def _pay(self, actor: AnyFighter, release: Release, dice: Dice) -> AnyFighter:
        share = 100 if release.quality else self.rule.failure_cost
        for counter, cost in self._costs(actor, release).items():
            actor = spend(actor, counter, -(-cost * share // 100), dice)
        if self.rule.targets == 1:
            return actor
        released = release.level, release.quality, release.amount
        return replace(actor, underway=replace(actor.underway, released=released))

    def _reach(self, steps: Steps[Any], release: Release) -> None:
        rule, system = self.rule, self.system
        has_landed = release.quality > 0
        if rule.aim == FOE:
            has_landed = steps.blow(_attack(system), (rule, release)) is Outcome.HIT
        elif has_landed and rule.has("harm"):
            steps.change(Role.TARGET, self._hurt, release.amount)
        if has_landed and rule.has("heal"):
            steps.change(Role.TARGET, self._heal, release.amount)
        if has_landed and rule.has("effect"):
            effect = steps.read(Role.ACTOR, self._effect, release)
            steps.change(Role.TARGET, partial(effects.lay, system), effect, start_of(system, steps))

    def _hurt(self, target: AnyFighter, amount: int, dice: Dice) -> AnyFighter:
        """Friends do not defend themselves."""
        rule, own = self.rule, dice.of(Role.TARGET)
        onslaught = Onslaught(amount, rule.kind, not rule.past_armour)
        impact = harm.meet(self.system, target, onslaught, own).on_target
        return target if impact is None else harm.suffer(self.system, target, impact, own)

    def _heal(self, target: AnyFighter, amount: int, dice: Dice) -> AnyFighter:
        is_dead = self.system.state(target) is State.DEAD
        return target if is_dead else harm.heal(self.system, target, amount, dice)

    def _effect(self, actor: AnyFighter, release: Release, dice: Dice) -> OwnEffect:
        return effects.bound(effects.defined(actor, self.rule.effect), self._values(actor, release))


@cache
def _attack(system: System) -> Attack[Any, Any]:
    return Attack(
        strike=_strike,
        guard=lambda target: target,
        resolve=partial(_resolve, system),
        suffer=partial(harm.suffer, system),
        harm=system.harm_of,
    )


def _strike(actor: AnyFighter, order: tuple[OwnAction, Release]) -> tuple[Onslaught, bool] | None:
    """With whether it is meant to do damage; None if the test has failed."""
    rule, release = order
    if not release.quality:
        return None
    quality = release.quality * rule.defensible
    onslaught = Onslaught(release.amount, rule.kind, not rule.past_armour, quality, rule.ranged)
    return onslaught, rule.has("harm")


def _resolve(
    system: System, strike: tuple[Onslaught, bool] | None, target: Any, bond: Bond, dice: Dice
) -> Result:
    result = harm.meet(system, target, strike[0], dice) if strike else Result(Outcome.MISS)
    if strike and not strike[1] and result.outcome is Outcome.ABSORBED:
        result = replace(result, outcome=Outcome.HIT)
    if bond.lead:  # as after a shot, or the opponent would never have a turn
        dice.note(HOUSE, "{target} takes the initiative.")
        return replace(result, bond=replace(system.bond(), lead=False))
    return result
