"""Prepared encounters as wholes, and the kinds of foes in them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from scathe import limits
from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, excerpt, unknown
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.enrolment import enrol, stem_and_number
from scathe.play.fighters import EditFighter, RemoveFighters
from scathe.play.log import Entry, Topic, listed
from scathe.play.roster import Copies, Entrant, Identity
from scathe.rules.keys import parse_whole
from scathe.text import Text, folded


def waiting_in(campaign: Campaign, encounter: str) -> list[Member]:
    members = (member for member in campaign.members.values() if not member.is_present)
    if found := [m for m in members if folded(m.identity.encounter) == folded(encounter)]:
        return found
    raise unknown(Text("encounter"), encounter, campaign.encounters())


def stem(member: Member) -> str:
    """The name without its number."""
    return stem_and_number(member.name)[0]


def kinds(members: Iterable[Member]) -> list[list[Member]]:
    """In groups of those who have one name but for its number, and the same values."""
    found: dict[object, list[Member]] = {}
    for member in members:
        found.setdefault((folded(stem(member)), member.fighter.profile), []).append(member)
    return list(found.values())


def parse_count(raw: object) -> int:
    try:
        return parse_whole(raw, 0, limits.FIGHTERS_IN_FIGHT)
    except BadInput as fault:
        raise fault.under("count") from None


def with_copies(campaign: Campaign, model: Member, count: int) -> tuple[Campaign, list[Member]]:
    """So many more of that kind, unhurt."""
    return enrol(campaign, [_like(model, count)] if count > 0 else [])


def _like(model: Member, count: int = 1, **identity: object) -> Entrant:
    return Entrant(model.identity.but(name=stem(model), **identity), model.fighter.profile, count)


def _new_name(campaign: Campaign, name: str, instead_of: str = "") -> str:
    try:
        if not (name := Identity.encounter.parse(name)):
            raise BadInput("a value is needed")
        if folded(name) in {*map(folded, campaign.encounters())} - {folded(instead_of)}:
            raise BadInput("another encounter is called “{name}”", name=excerpt(name))
    except BadInput as fault:
        raise fault.under("name") from None
    return name


@dataclass(frozen=True)
class PrepareEncounter:
    """A new encounter of copies of these fighters."""

    name: str
    models: Sequence[Member]

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        name = _new_name(campaign, self.name)
        campaign, added = enrol(campaign, [_like(m, encounter=name) for m in self.models])
        campaign = campaign.with_members(replace(member, filed={}) for member in added)
        title = Text("Prepared “{encounter}”: {names}", encounter=name, names=listed(added))
        return campaign, Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class CopyEncounter:
    """Makes a further prepared encounter with the same foes."""

    encounter: str
    name: str

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        models = waiting_in(campaign, self.encounter)
        return PrepareEncounter(self.name, models).apply(campaign, dice)


@dataclass(frozen=True)
class RenameEncounter:
    """Gives a prepared encounter another name."""

    encounter: str
    name: str

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = waiting_in(campaign, self.encounter)
        name = _new_name(campaign, self.name, instead_of=self.encounter)
        renamed = (replace(m, identity=m.identity.but(encounter=name)) for m in members)
        title = Text("“{old}” is now called “{new}”", old=members[0].identity.encounter, new=name)
        return campaign.with_members(renamed), Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class DeleteEncounter:
    """Removes a prepared encounter, with all who wait in it."""

    encounter: str

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = waiting_in(campaign, self.encounter)
        campaign, _ = RemoveFighters([member.id for member in members]).apply(campaign, dice)
        title = Text("Deleted the encounter “{name}”", name=members[0].identity.encounter)
        return campaign, Entry(Topic.BOOKKEEPING, title)


@dataclass(frozen=True)
class SetThresholds:
    """Sets from which chances that a hero `falls` or `dies` an encounter gets each word."""

    values: Mapping[str, Any]

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        campaign = campaign.but(thresholds=campaign.thresholds.but(**self.values))
        return campaign, Entry(Topic.BOOKKEEPING, Text("Changed the thresholds of danger"))


@dataclass(frozen=True)
class ChangeFoes:
    """Changes roster keys, `count` too, of all of one kind in a prepared encounter."""

    encounter: str
    kind: Who
    values: Mapping[str, Any]

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = self._members(campaign)
        values = {word: value for word, value in self.values.items() if not Copies.find(word)}
        counts = [parse_count(value) for word, value in self.values.items() if Copies.find(word)]
        count = counts[-1] if counts else len(members)
        for member in members[:count] if values else ():
            campaign, _ = EditFighter(member.id, values).apply(campaign, dice)
        if gone := [member.id for member in members[count:]]:
            campaign, _ = RemoveFighters(gone).apply(campaign, dice)
        if count > len(members):
            campaign, _ = with_copies(
                campaign, campaign.member(members[0].id), count - len(members)
            )
        title = Text(
            "Changed in “{encounter}”: {count} × {name}",
            encounter=members[0].identity.encounter,
            count=count,
            name=stem(members[0]),
        )
        return campaign, Entry(Topic.BOOKKEEPING, title)

    def _members(self, campaign: Campaign) -> list[Member]:
        waiting, word = waiting_in(campaign, self.encounter), folded(str(self.kind))
        for members in kinds(waiting):
            if any(self.kind == m.id or word in (folded(m.name), folded(stem(m))) for m in members):
                return members
        raise unknown(Text("fighter"), str(self.kind), dict.fromkeys(map(stem, waiting)))
