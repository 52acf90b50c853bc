"""The command that takes in fighters from files, new ones and known ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.play.campaign import Campaign, Member
from scathe.play.enrolment import enrol, on_known_sides
from scathe.play.fighters import changed_keys, filed_values, roster_values, unless_equal
from scathe.play.log import Entry, Topic, listed
from scathe.play.merging import merged
from scathe.play.roster import Entrant, Identity
from scathe.text import Text, folded

_MOST_DETAILED = 20


@dataclass(frozen=True)
class Import:
    """Adds fighters read from files. With `update`, a namesake takes the new values instead,
    and keeps their wounds and what was entered by hand."""

    entrants: Sequence[Entrant]
    update: bool = True

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        known = {folded(m.name): m for m in campaign.members.values()} if self.update else {}
        new, updated = [], []
        for entrant, names in zip(self.entrants, _names_as_enrolled(self.entrants), strict=True):
            namesakes = [known.pop(name) for name in names if name in known]
            for member in namesakes:
                try:
                    updated.append(_reimported(campaign, member, entrant))
                except BadInput as fault:
                    raise fault.at(member.name) from None
                if len(updated) <= _MOST_DETAILED:
                    _note_import(campaign, member, updated[-1], dice)
            if not namesakes:
                new.append(entrant)
        campaign, added = enrol(campaign.with_members(on_known_sides(campaign, updated)), new)
        if not updated:
            return campaign, Entry(Topic.BOOKKEEPING, Text("Added: {names}", names=listed(added)))
        if added:
            dice.remark(Text("Added: {names}", names=listed(added)))
        return campaign, Entry(Topic.BOOKKEEPING, Text("Updated: {names}", names=listed(updated)))


def _names_as_enrolled(entrants: Sequence[Entrant]) -> Iterator[list[str]]:
    """For each entrant, the folded names that its copies got when the file was first read."""
    total, numbered = Counter[str](), Counter[str]()
    for entrant in entrants:
        total[folded(entrant.identity.name)] += entrant.count
    for entrant in entrants:
        name = folded(entrant.identity.name)
        numbers = range(numbered[name] + 1, numbered[name] + entrant.count + 1)
        numbered[name] += entrant.count
        yield [name] if total[name] == 1 else [f"{name} {number}" for number in numbers]


def _reimported(campaign: Campaign, member: Member, entrant: Entrant) -> Member:
    in_play = {"name": member.name, "encounter": member.identity.encounter or None}
    written = member.identity.plain() | entrant.identity.plain() | in_play
    if (identity := Identity(**written)) != member.identity:
        member = replace(member, identity=identity)
    if member.filed is None and member.fighter.profile == entrant.profile:
        return member
    record, filed, new = campaign.system.profile, filed_values(member), entrant.profile.plain()
    values = merged(record, member.fighter.profile.plain(), filed, new, entrant.covers)
    profile = entrant.profile if values == new else record(**values)
    filed = values if member.filed is None else merged(record, filed, filed, new, entrant.covers)
    fighter = replace(member.fighter, profile=profile)
    return replace(member, fighter=fighter, filed=unless_equal(filed, profile))


def _note_import(campaign: Campaign, before: Member, after: Member, dice: EnteredDice) -> None:
    if changed := changed_keys(campaign, roster_values(before), roster_values(after)):
        dice.remark(Text("{name}: changed {keys}", name=after.name, keys=changed))
    if kept := changed_keys(campaign, filed_values(after), after.fighter.profile.plain()):
        dice.remark(
            Text("{name}: kept what was entered by hand: {keys}", name=after.name, keys=kept)
        )
