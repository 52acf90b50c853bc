"""What a rule system is. A system imports this package, `scathe.dice`, `.text` and `.errors`."""

from scathe.rules.actions import Action, Amount, Kind, Rule
from scathe.rules.attack import Attack, Harm, Order, situation
from scathe.rules.fighter import Blank, Fighter, State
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
)
from scathe.rules.records import Record
from scathe.rules.recovery import DAY, HOUR, MINUTE, Recovery, Span
from scathe.rules.scene import Bond, Outcome, Result, Scene, Then
from scathe.rules.schedule import Rank, Schedule, Ties
from scathe.rules.shapes import Body, Box, Facts, Gauge, Mark, Region, Shape, Table, Track
from scathe.rules.system import Found, Hit, Portrait, System, Tactic, Worked

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "Action",
    "Amount",
    "Attack",
    "Blank",
    "Body",
    "Bond",
    "Box",
    "Choice",
    "Code",
    "Facts",
    "Fighter",
    "Flag",
    "Found",
    "Gauge",
    "Harm",
    "Hit",
    "Kind",
    "Mark",
    "OneOf",
    "Order",
    "Outcome",
    "Part",
    "Parts",
    "Pick",
    "Portrait",
    "Rank",
    "Record",
    "Recovery",
    "Region",
    "Result",
    "Rule",
    "Scene",
    "Schedule",
    "Shape",
    "SomeOf",
    "Span",
    "State",
    "System",
    "Table",
    "Tactic",
    "Then",
    "Ties",
    "Track",
    "Whole",
    "Wholes",
    "Words",
    "Worked",
    "situation",
]
