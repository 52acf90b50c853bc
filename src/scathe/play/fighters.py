"""The commands that add, edit and remove fighters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.play import fights
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.enrolment import enrol, on_known_sides, stem_and_number
from scathe.play.log import Entry, Topic, listed, side_effects
from scathe.play.roster import fighter_records, read_entrant
from scathe.play.tactics import checked
from scathe.rules import Record, State
from scathe.text import Text, folded


@dataclass(frozen=True)
class AddFighter:
    """Adds a fighter from roster keys, or a copy of `like`, unhurt, with those keys changed.

    With `join`, they enter the fight in progress at once.
    """

    values: Mapping[str, Any] = field(default_factory=dict)
    like: Who | None = None
    join: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        values = self.values
        if self.like is not None:
            model = campaign.member(self.like)
            values = _overlaid(
                campaign, roster_values(model) | {"name": stem_and_number(model.name)[0]}, values
            )
        campaign, added = enrol(campaign, [read_entrant(campaign.system, values)])
        added = [replace(member, filed={}) for member in added]
        campaign = campaign.with_members(added)
        if self.join and campaign.fight:
            campaign = fights.join(campaign, added, (), dice)
        return campaign, Entry(Topic.BOOKKEEPING, Text("Added: {names}", names=listed(added)))


@dataclass(frozen=True)
class EditFighter:
    """Changes roster keys, and keeps the wounds. An empty value takes one away.

    With `whole`, the values replace all that the fighter had. With `confirm`, it is refused until
    overruled if the fighter would be the worse for it.
    """

    fighter: Who
    values: Mapping[str, Any]
    whole: bool = False
    confirm: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        member = campaign.member(self.fighter)
        values = (
            self.values if self.whole else _overlaid(campaign, roster_values(member), self.values)
        )
        (edited,) = on_known_sides(campaign, [_rewritten(campaign, member, values)])
        if edited.identity.tactic != member.identity.tactic:
            checked(campaign, [edited])
        others = (other for other in campaign.members.values() if other is not member)
        if any(folded(other.name) == folded(edited.name) for other in others):
            raise BadInput("another fighter is called “{name}”", name=edited.name).under("name")
        if campaign.is_fighting(member) and not edited.is_present:
            raise BadInput("{name} is in the fight", name=member.name).under("encounter")
        if campaign.is_fighting(member):
            campaign.system.schedule.rank(edited.fighter)  # refuses to drop a value that it needs
        if changed := changed_keys(campaign, roster_values(member), roster_values(edited)):
            dice.remark(Text("Changed: {keys}", keys=changed))
        after = campaign.with_members([edited])
        notices = side_effects(campaign, after, dice, self.confirm)
        return after, Entry(Topic.BOOKKEEPING, _edit_title([member], [edited]), notices=notices)


@dataclass(frozen=True)
class EditFighters:
    """Changes the same roster keys of several fighters or sides, as `edit-fighter` does of one."""

    fighters: Sequence[Who]
    values: Mapping[str, Any]
    confirm: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        if not (members := campaign.group(self.fighters)):
            raise BadInput("name at least one fighter").under("fighters")
        after = campaign
        for member in members:
            after, _ = EditFighter(member.id, self.values).apply(after, EnteredDice(0))
        edited = [after.members[member.id] for member in members]
        changed = (
            key
            for old, new in zip(members, edited, strict=True)
            for key in changed_keys(campaign, roster_values(old), roster_values(new))
        )
        if keys := tuple(dict.fromkeys(changed)):
            dice.remark(Text("Changed: {keys}", keys=keys))
        notices = side_effects(campaign, after, dice, self.confirm)
        return after, Entry(Topic.BOOKKEEPING, _edit_title(members, edited), notices=notices)


def _edit_title(members: Sequence[Member], edited: Sequence[Member]) -> Text:
    if [m.identity.hidden for m in members] == [m.identity.hidden for m in edited]:
        return Text("Updated: {names}", names=listed(edited))
    if edited[0].identity.hidden:
        return Text("Hidden: {names}", names=listed(edited))
    return Text("Revealed: {names}", names=listed(edited))


@dataclass(frozen=True)
class RemoveFighters:
    """Removes fighters or sides. With `fallen`, also all but heroes who can fight no more."""

    fighters: Sequence[Who] = ()
    fallen: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        gone = {member.id: member for member in campaign.group(self.fighters)}
        if self.fallen:
            foes = (member for member in campaign.present() if not member.identity.is_hero)
            gone |= {foe.id: foe for foe in foes if campaign.state(foe) is not State.OK}
        if not gone:
            raise BadInput("there is nobody to remove")
        if fighting := [member for member in gone.values() if campaign.is_fighting(member)]:
            campaign = fights.leave(campaign, fighting, dice)
        members = {who: member for who, member in campaign.members.items() if who not in gone}
        title = Text("Removed: {names}", names=listed(list(gone.values())))
        unseen = (*campaign.removed_unseen, *(m.id for m in gone.values() if not m.is_seen))
        return campaign.but(members=members, removed_unseen=unseen), Entry(Topic.BOOKKEEPING, title)


def roster_values(member: Member) -> dict[str, Any]:
    return {**member.identity.plain(), **member.fighter.profile.plain()}


def _overlaid(
    campaign: Campaign, values: Mapping[str, object], changes: Mapping[str, object]
) -> dict[str, object]:
    records = fighter_records(campaign.system)
    changed = {key.name for word in changes for record in records if (key := record.find(word))}
    return {name: value for name, value in values.items() if name not in changed} | dict(changes)


def _rewritten(campaign: Campaign, member: Member, values: Mapping[str, object]) -> Member:
    entrant = read_entrant(campaign.system, values)
    if entrant.count != 1:
        raise BadInput("to get more of a fighter, add copies").under("count")
    fighter, filed = replace(member.fighter, profile=entrant.profile), filed_values(member)
    return replace(
        member,
        identity=entrant.identity,
        fighter=fighter,
        filed=unless_equal(filed, entrant.profile),
    )


def filed_values(member: Member) -> Mapping[str, Any]:
    return member.fighter.profile.plain() if member.filed is None else member.filed


def unless_equal(filed: Mapping[str, Any], profile: Record) -> Mapping[str, Any] | None:
    return None if filed == profile.plain() else filed


def changed_keys(
    campaign: Campaign, old: Mapping[str, object], new: Mapping[str, object]
) -> tuple[Text, ...]:
    keys = {n: k for r in fighter_records(campaign.system) for n, k in r.keys.items()}
    return tuple(key.label for name, key in keys.items() if old.get(name) != new.get(name))
