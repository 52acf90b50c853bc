"""What a rule system is.

A system imports what this package and `scathe.dice` export, and `scathe.text`, `.errors` and
`.limits`.
"""

from scathe.rules.actions import Action, Amount, Kind, Rule
from scathe.rules.attack import Attack, Harm, Order, Piece, Piecewise, situation
from scathe.rules.equipment import Equipment, Listed
from scathe.rules.fighter import Blank, Fighter, Scope, State, by_condition
from scathe.rules.keys import (
    Choice,
    Code,
    Flag,
    OneOf,
    Part,
    Parts,
    Pick,
    SomeOf,
    Whole,
    Wholes,
    Words,
    parse_whole,
)
from scathe.rules.options import Figures, OptionSet, Section, quoted
from scathe.rules.own.definitions import Abilities
from scathe.rules.own.hooks import TEST, Onslaught, OwnRules, Trial
from scathe.rules.players import Players
from scathe.rules.records import Record
from scathe.rules.recovery import DAY, HOUR, MINUTE, Aftermath, Recovery, Span
from scathe.rules.scene import Bond, Outcome, Result, Scene, Then
from scathe.rules.schedule import Rank, Schedule, Ties
from scathe.rules.shapes import (
    Body,
    Box,
    Facts,
    Figure,
    Gauge,
    Mark,
    Region,
    Shape,
    Stat,
    Table,
    Track,
)
from scathe.rules.steps import Steps
from scathe.rules.system import Found, Hit, Portrait, System, Worked
from scathe.rules.tactic import Move, Parting, Situation, Tactic

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "TEST",
    "Abilities",
    "Action",
    "Aftermath",
    "Amount",
    "Attack",
    "Blank",
    "Body",
    "Bond",
    "Box",
    "Choice",
    "Code",
    "Equipment",
    "Facts",
    "Fighter",
    "Figure",
    "Figures",
    "Flag",
    "Found",
    "Gauge",
    "Harm",
    "Hit",
    "Kind",
    "Listed",
    "Mark",
    "Move",
    "OneOf",
    "Onslaught",
    "OptionSet",
    "Order",
    "Outcome",
    "OwnRules",
    "Part",
    "Parting",
    "Parts",
    "Pick",
    "Piece",
    "Piecewise",
    "Players",
    "Portrait",
    "Rank",
    "Record",
    "Recovery",
    "Region",
    "Result",
    "Rule",
    "Scene",
    "Schedule",
    "Scope",
    "Section",
    "Shape",
    "Situation",
    "SomeOf",
    "Span",
    "Stat",
    "State",
    "Steps",
    "System",
    "Table",
    "Tactic",
    "Then",
    "Ties",
    "Track",
    "Trial",
    "Whole",
    "Wholes",
    "Words",
    "Worked",
    "by_condition",
    "parse_whole",
    "quoted",
    "situation",
]
