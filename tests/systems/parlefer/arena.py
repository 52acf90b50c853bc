"""Two ordinary people with short swords, `P 4(3)`: power 10, vigour 7, 14 PV, skill 7."""

from scathe.play.fights import StartFight
from tests.playing import Game


def person(name, **values):
    return {"name": name, "skill": 7, "weapons": "short sword"} | values


def duel(a=None, b=None, **options):
    return Game("parlefer", person("A", **a or {}), person("B", **b or {}), **options)


def fight(*people, surprised=(), **options):
    game = Game("parlefer", *people, **options)
    game.do(StartFight(surprised=surprised))
    return game


def blow(game, attack, defence=None, /, *, by="A", at="B", wins=None, overrule=False, **details):
    """An attack with these sums of 2d5. `wins` says who rolls 2 against 10 in the opening."""
    rolls = {"attack": f"={attack}"} if attack else {}
    if defence:
        rolls["defence"] = f"={defence}"
    if wins:
        rolls |= {f"{who}:initiative": "=2" if who == wins else "=10" for who in (by, at)}
    return game.attack(by, at, rolls=rolls, overrule=overrule, **details)


def sums(entry, label):
    return [step.result for step in entry.steps if str(step.text) == label]


def told(entry):
    return "\n".join(str(step.text) for step in entry.steps)


def rolled(entry):
    return [step.rolled.name for step in entry.steps if step.rolled]


def wounds(game, name="B"):
    return [wound["severity"] for wound in game.figures(name)["wounds"]]


def left(game, name="B"):
    return game.figures(name)["vitality_left"]
