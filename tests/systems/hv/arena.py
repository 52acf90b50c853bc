"""The rulebook's warrior and an orc, for the tests of HV.

Her thresholds are 4, 7, 11, 17 and 25, and her rows hold 3, 2, 0, 3 and 3 boxes.
"""

from scathe.play.fights import NextTurn, StartFight
from tests.playing import Game

WARRIOR = {"name": "Warrior", "KO": 15, "LeP": 34, "AT": 14, "PA": 12, "INI": 10}
ORC = {"name": "Orc", "KO": 15, "LeP": 34, "AT": 12, "PA": 10, "INI": 10, "side": "foes"}
HEAD, CHEST, BELLY, SWORD_ARM, SHIELD_ARM, RIGHT_LEG, LEFT_LEG = 20, 15, 7, 10, 9, 2, 1


def duel(warrior=None, orc=None, **options):
    """Outside a fight. Both have a weapon of 1W6+4."""
    armed = {"weapons": "1W6+4"}
    return Game("hv", WARRIOR | armed | (warrior or {}), ORC | armed | (orc or {}), **options)


def fight(warrior=None, orc=None, **options):
    """In round 1. The warrior acts at 16, and the orc at 11."""
    game = duel(warrior, orc, **options)
    game.do(StartFight(), {"Warrior:initiative": 6, "Orc:initiative": 1})
    return game


def next_round(game):
    this = game.campaign.fight.round
    while game.campaign.fight.round == this:
        game.do(NextTurn())


def harm(game, name="Warrior"):
    """(struck, circled, wounds)"""
    figures = game.figures(name)
    return figures["injuries"], figures["non_lethal"], figures["wounds"]


def shown(entry, label):
    """The total of the first sum under that label."""
    return next(s.result for s in entry.steps if str(s.text) == label and not s.rolled)


def rolled(entry):
    return [step.rolled.name for step in entry.steps if step.rolled]


def said(entry):
    return " ".join(str(step.text) for step in entry.steps)
