"""How the damage and healing of a definition reach a fighter, by the game's own rules."""

from functools import lru_cache

from scathe.dice import Dice
from scathe.rules import Harm, Outcome, Record, Result, Scene, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.hooks import Onslaught
from scathe.text import Text


def meet(system: System, fighter: AnyFighter, onslaught: Onslaught, dice: Dice) -> Result:
    if system.own.meet:
        return system.own.meet(fighter, onslaught, dice)
    if not (amount := onslaught.amount):
        return Result(Outcome.ABSORBED)
    return Result(Outcome.HIT, Harm(amount, Text("{amount} damage", amount=amount)))


def suffer(system: System, fighter: AnyFighter, impact: object, dice: Dice) -> AnyFighter:
    if isinstance(impact, Harm):
        return _ruled(system, "damage", fighter, impact.amount, dice)
    suffered: AnyFighter = system.attack.suffer(fighter, impact, dice)
    return suffered


def heal(system: System, fighter: AnyFighter, amount: int, dice: Dice) -> AnyFighter:
    return _ruled(system, "heal", fighter, amount, dice) if amount > 0 else fighter


def _ruled(system: System, ruling: str, fighter: AnyFighter, amount: int, dice: Dice) -> AnyFighter:
    scene = Scene(fighter, fighter, system.bond())
    after = system.action(ruling).perform(scene, _details(system, ruling, amount), dice)
    changed: AnyFighter = after.actor if after.target is fighter else after.target
    return changed


@lru_cache(maxsize=1024)
def _details(system: System, ruling: str, amount: int) -> Record:
    return system.action(ruling).details(amount=amount, **getattr(system.own, ruling))
