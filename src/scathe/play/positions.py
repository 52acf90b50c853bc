"""A campaign's fight as a position of `scathe.turns`, and the table's dice for it."""

from collections.abc import Callable, Sequence

from scathe.dice.entered import EnteredDice
from scathe.play.campaign import Campaign, naming
from scathe.turns.position import Position


class TableDice:
    """Keeps the working under the fighters' names."""

    def __init__(self, campaign: Campaign, dice: EnteredDice) -> None:
        self._members, self._dice = campaign.members, dice

    def between(self, actor: int, target: int | None = None) -> EnteredDice:
        return self._dice.between(
            self._members[actor].person, self._members[target or actor].person
        )

    def lots(self, ids: Sequence[int]) -> dict[int, float]:
        return {who: self._dice.lot() for who in ids}

    def one_of(self, ids: Sequence[int]) -> int:
        return ids[int(self._dice.lot() * len(ids))]


def advanced(
    campaign: Campaign, rule: Callable[[Position, TableDice], Position], dice: EnteredDice
) -> Campaign:
    """The campaign after one of the rules of `scathe.turns`."""
    with naming(*campaign.members.values()):
        return campaign.at(rule(campaign.position, TableDice(campaign, dice)))
