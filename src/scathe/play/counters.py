"""The command that changes a counter by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.log import Entry, Topic, listed
from scathe.rules import parse_whole
from scathe.rules.own import wording
from scathe.rules.own.definitions import called, counters_of
from scathe.text import Text


@dataclass(frozen=True)
class SetCounter:
    """Sets a counter of fighters or sides `to` a number, changes it `by` one, or else fills it."""

    fighters: Sequence[Who]
    counter: str
    by: int | None = None
    to: int | None = None

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members, fighters = campaign.group(self.fighters), {}
        if not members:
            raise BadInput("name at least one fighter").under("fighters")
        if self.by is not None and self.to is not None:
            raise BadInput("given twice, also as “{other}”", other="by").under("to")
        for member in members:
            if counter := called(self.counter, counters_of(member.fighter.profile)):
                left = self._left(member, member.fighter.left(counter), counter.most)
                fighters[member.id] = member.fighter.with_left(counter, left)
                stock = wording.stock(counter, left)
                dice.remark(Text("{what}: {value}", what=member.name, value=stock))
        if not fighters:
            known = {c.name: None for m in members for c in counters_of(m.fighter.profile)}
            raise unknown(Text("counter"), self.counter, known).under("counter")
        names = listed([campaign.members[who] for who in fighters])
        title = Text(
            "{what}: {value}", what=names, value=self.counter if len(fighters) > 1 else stock
        )
        return campaign.with_fighters(fighters), Entry(Topic.BOOKKEEPING, title)

    def _left(self, member: Member, left: int, most: int) -> int:
        """A gain stops at the maximum, but nobody spends more than they have."""
        try:
            if self.by is None:
                return most if self.to is None else parse_whole(self.to, 0, most)
            return min(most, left + parse_whole(self.by, least=-left))
        except BadInput as fault:
            raise fault.under("to" if self.by is None else "by").at(member.name) from None
