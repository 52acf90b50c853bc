"""The severities of a wound, which are also the levels of bleeding."""

from enum import IntEnum

from msgspec import Struct

from scathe.rules import Choice
from scathe.text import Text


class Severity(IntEnum):
    NONE = 0
    MINIMAL = 1
    LIGHT = 2
    SERIOUS = 3
    GRAVE = 4
    VERY_GRAVE = 5
    CRITICAL = 6

    @property
    def key(self) -> str:
        return CHOICES[self].name

    @property
    def label(self) -> Text:
        """An adjective, to go with "wound" and "bleeding"."""
        return CHOICES[self].label


CHOICES = (
    Choice("none", "none", "aucune", "keine"),
    Choice("minimal", "minimal", "minime"),
    Choice("light", "light", "légère", "leicht"),
    Choice("serious", "serious", "sérieuse", "ernst"),
    Choice("grave", "grave", "schwer"),
    Choice("very_grave", "very grave", "très grave", "sehr schwer"),
    Choice("critical", "critical", "critique", "kritisch"),
)

LASTING = tuple(Severity)[Severity.LIGHT :]  # a minimal wound heals at once


class Row(Struct, frozen=True):
    """What one severity means. The options fill in the table."""

    threshold: int = 0  # net damage, in per cent of vigour
    loss: int = 0  # PV at once
    bleeding: int = 0  # PV a minute
    penalty: int = 0
    stabilising: int = 0
    days: int = 0
