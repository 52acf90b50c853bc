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
from scathe.play.merging import merged, value_at
from scathe.play.options import with_options
from scathe.play.roster import Entrant, Identity
from scathe.rules import Record
from scathe.rules.own.definitions import with_definitions
from scathe.text import Text, folded

_MOST_DETAILED = 20


@dataclass(frozen=True)
class Import:
    """Adds fighters read from files. With `update`, a namesake takes the new values instead,
    and keeps their wounds and what was entered by hand. Of the files' `options`, only the own
    actions and effects that the campaign lacks are taken over."""

    entrants: Sequence[Entrant]
    update: bool = True
    options: Sequence[Record] = ()

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        if (options := with_definitions(campaign.options, self.options)) is not campaign.options:
            campaign = with_options(campaign, options)
        new, updated = [], []
        for entrant, namesakes, further in self._matched(campaign):
            new += further
            for member in namesakes:
                try:
                    updated.append(_reimported(campaign, member, entrant))
                except BadInput as fault:
                    raise fault.at(member.name) from None
                if len(updated) <= _MOST_DETAILED:
                    _note_import(campaign, member, updated[-1], dice)
        campaign, added = enrol(campaign.with_members(on_known_sides(campaign, updated)), new)
        if not updated:
            return campaign, Entry(Topic.BOOKKEEPING, Text("Added: {names}", names=listed(added)))
        if added:
            dice.remark(Text("Added: {names}", names=listed(added)))
        return campaign, Entry(Topic.BOOKKEEPING, Text("Updated: {names}", names=listed(updated)))

    def settled(self, campaign: Campaign) -> set[Text]:
        """The files' remarks that ask for values which were since entered by hand."""
        return {
            remark
            for entrant, namesakes, _ in self._matched(campaign)
            for member in namesakes
            for remark, asked in entrant.remarks
            if asked and all(_is_entered(member, path) for path in asked)
        }

    def _matched(self, campaign: Campaign) -> Iterator[tuple[Entrant, list[Member], list[Entrant]]]:
        """Each entrant, with the members who came from it before, and those it adds now."""
        known = {folded(m.name): m for m in campaign.members.values()} if self.update else {}
        own_names = {folded(entrant.identity.name) for entrant in self.entrants}
        for entrant, numbers in zip(self.entrants, _numbers(self.entrants), strict=True):
            name = entrant.identity.name
            found = {}
            for number in numbers:
                names = _names(entrant, number, own_names)
                if taken := next((n for n in names if n in known), None):
                    found[number] = known.pop(taken)
            last = max(found, default=numbers[-1])
            # A raised count adds copies at the end; one that was removed in between stays away.
            further = [
                replace(entrant, identity=entrant.identity.but(name=f"{name} {number}"), count=1)
                for number in numbers
                if number > last
            ]
            yield entrant, list(found.values()), further if found else [entrant]


def _numbers(entrants: Sequence[Entrant]) -> Iterator[Sequence[int]]:
    """For each entrant, the numbers that its copies get; 0 for one who has no namesake."""
    total, numbered = Counter[str](), Counter[str]()
    for entrant in entrants:
        total[folded(entrant.identity.name)] += entrant.count
    for entrant in entrants:
        name = folded(entrant.identity.name)
        numbers = range(numbered[name] + 1, numbered[name] + entrant.count + 1)
        numbered[name] += entrant.count
        yield [0] if total[name] == 1 else numbers


def _names(entrant: Entrant, number: int, own_names: set[str]) -> list[str]:
    """What a copy may be called in the campaign, if its count was another before."""
    name = folded(entrant.identity.name)
    if number:
        return [f"{name} {number}", *[name] * (number == 1)]
    has_count = ("count",) in (entrant.covers or ()) and f"{name} 1" not in own_names
    return [name, *[f"{name} 1"] * has_count]


def _is_entered(member: Member, path: tuple[str, ...]) -> bool:
    held = value_at(member.fighter.profile.plain(), path)
    return held is not None and held != value_at(filed_values(member), path)


def _reimported(campaign: Campaign, member: Member, entrant: Entrant) -> Member:
    in_play = {"name": member.name, "encounter": member.identity.encounter or None}
    written = member.identity.plain() | entrant.identity.plain() | in_play
    if entrant.covers and ("note",) not in entrant.covers and entrant.identity.note:
        written["note"] = _with_stats(member.identity.note, entrant.identity.note)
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


def _with_stats(note: str, stats: str) -> str:
    """A sheet without notes renews only the line of its further stats."""
    first = stats.split()[0]
    return "\n".join([*(line for line in note.splitlines() if line.split()[:1] != [first]), stats])


def _note_import(campaign: Campaign, before: Member, after: Member, dice: EnteredDice) -> None:
    if changed := changed_keys(campaign, roster_values(before), roster_values(after)):
        dice.remark(Text("{name}: changed {keys}", name=after.name, keys=changed))
    if kept := changed_keys(campaign, filed_values(after), after.fighter.profile.plain()):
        dice.remark(
            Text("{name}: kept what was entered by hand: {keys}", name=after.name, keys=kept)
        )
