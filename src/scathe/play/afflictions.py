"""What ails a fighter beyond the summary, in a few words each, for lists and small cards."""

from collections.abc import Iterator

from scathe.rules import Body, Facts, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text


def afflictions(system: System, fighter: AnyFighter) -> Iterator[Text]:
    """The wounded zones and the facts of the picture of harm. They hold secrets."""
    for shape in system.portrait.picture(fighter):
        if isinstance(shape, Body):
            for region in shape.regions:
                if region.wounds:
                    yield Text("{what}: {value}", what=region.title, value=region.wounds)
        elif isinstance(shape, Facts):
            for label, value in shape.facts:
                if label == shape.title:
                    yield Text("{parts}", parts=value)
                elif value:
                    yield Text("{what}: {value}", what=label, value=value)
