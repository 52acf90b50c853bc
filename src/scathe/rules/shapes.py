"""The shapes in which a system pictures harm. Terminal, page and PDF each draw all of them.

A `secret` shape is for the game master alone.
"""

from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct

from scathe.dice import Sum, Term
from scathe.text import Text, Value

Figure = Literal[
    "head", "chest", "heart", "belly",
    "right-arm", "right-upper-arm", "right-forearm",
    "left-arm", "left-upper-arm", "left-forearm",
    "right-leg", "right-thigh", "right-shin",
    "left-leg", "left-thigh", "left-shin",
]  # fmt: skip


class Mark(StrEnum):
    EMPTY = "empty"
    STRUCK = "struck"
    CIRCLED = "circled"


class Box(Struct, frozen=True):
    mark: Mark = Mark.EMPTY
    caption: str = ""  # a few characters, such as the penalty that starts here


class Track(Struct, frozen=True):
    """A row of boxes, which may be empty. Tracks that follow each other are aligned."""

    title: Text
    boxes: tuple[Box, ...]
    remark: Value = ""
    secret: bool = False


class Gauge(Struct, frozen=True):
    """Points left of a maximum. They may be negative."""

    title: Text
    left: int
    maximum: int
    secret: bool = False


class Table(Struct, frozen=True):
    title: Text
    heads: tuple[Text, ...]
    rows: tuple[tuple[Value, ...], ...]
    blank_rows: int = 0  # for a pencil; drawn on paper only
    secret: bool = False


class Facts(Struct, frozen=True):
    """A list of labelled values."""

    title: Text
    facts: tuple[tuple[Text, Value], ...]
    secret: bool = False


class Region(Struct, frozen=True):
    """A hit zone. Without a place on the `figure` it is only listed."""

    title: Text
    figure: Figure | None
    numbers: str = ""  # on the zone die
    armour: str = ""
    wounds: tuple[Value, ...] = ()
    gravity: int = 0  # from 0, unhurt, to 3


class Body(Struct, frozen=True):
    title: Text
    regions: tuple[Region, ...]
    secret: bool = False


Shape = Track | Gauge | Table | Facts | Body


class Stat(Struct, frozen=True):
    """One value as it stands now, such as the attack with wounds and effects counted in."""

    label: Text
    value: Value
    terms: tuple[Term, ...] = ()  # how a number comes about
    remark: Value = ""

    @classmethod
    def summed(cls, label: Text, total: Sum, remark: Value = "") -> Self:
        return cls(label, int(total), total.terms, remark)
