"""Two plain fighters, and ways to read the working of an entry."""

from scathe.play.fights import NextTurn, StartFight
from tests.playing import Game

# Every attribute and skill is 4: 8 dice to attack, parry, dodge and resist, each limited to 4.
PLAIN = dict.fromkeys(("ST", "BE", "GE", "KO", "AU", "willpower", "melee", "ranged"), 4)

MISS = {"attack": 0}
GRAZE = {"attack": 1, "defence": 0, "resistance": 6}  # a sword's 3M, resisted in full


def fighter(name, **values):
    return {"name": name, **PLAIN, "weapon": "Sword", **values}


def pair(a=None, b=None, **options):
    """Outside a fight."""
    return Game("oblivion", fighter("A", **a or {}), fighter("B", **b or {}), **options)


def fight(a=None, b=None, **options):
    """It is A's turn. Unless they are given other values, A is at 14 and B at 10."""
    return started(pair(a, b, **options), A=6, B=2)


def started(game, surprised=(), **dice):
    rolls = {f"{name}:initiative": die for name, die in dice.items()}
    game.do(StartFight(surprised=surprised), rolls)
    return game


def next_turn(game, rolls=None):
    return game.do(NextTurn(), rolls)


def next_round(game, rolls=None):
    """The entered rolls are there for the upkeep."""
    number = game.campaign.fight.round
    while game.campaign.fight.round == number:
        entry = next_turn(game, rolls)
    return entry


def initiative(game, name):
    return game.system.schedule.rank(game[name])[-1]


def pools(entry, roll):
    """The number of dice of each roll of that name."""
    return [step.rolled.count for step in entry.steps if step.rolled and step.rolled.name == roll]


def sums(entry, label):
    return [step.result for step in entry.steps if step.terms and str(step.text).startswith(label)]


def said(entry):
    return "\n".join(str(step.text) for step in entry.steps)


def boxes(game, name):
    figures = game.figures(name)
    return figures["physical"], figures["mental"]
