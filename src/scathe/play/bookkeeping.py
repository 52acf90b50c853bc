"""The commands that keep the books: fighters, their effects, and the options."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from scathe import limits
from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, unknown
from scathe.play import fights
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.clock import Unit, seconds_of
from scathe.play.log import Command, Entry, Topic, listed
from scathe.play.merging import merged
from scathe.play.roster import Entrant, Identity, fighter_records, read_entrant
from scathe.rules import Record, State, Whole, Words
from scathe.rules.fighter import Effect, Scope
from scathe.text import Text, folded

_MOST_DETAILED = 20
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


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
            values = _overlaid(campaign, _values(model) | {"name": _stem(model.name)[0]}, values)
        campaign, added = enrol(campaign, [read_entrant(campaign.system, values)])
        added = [replace(member, filed={}) for member in added]
        campaign = campaign.with_members(added)
        if self.join and campaign.fight:
            campaign = fights.join(campaign, added, (), dice)
        return campaign, _kept(Text("Added: {names}", names=listed(added)))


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
        campaign, added = enrol(campaign.with_members(updated), new)
        if not updated:
            return campaign, _kept(Text("Added: {names}", names=listed(added)))
        if added:
            dice.remark(Text("Added: {names}", names=listed(added)))
        return campaign, _kept(Text("Updated: {names}", names=listed(updated)))


@dataclass(frozen=True)
class EditFighter:
    """Changes roster keys, and keeps the wounds. An empty value takes one away.

    With `whole`, the values replace all that the fighter had.
    """

    fighter: Who
    values: Mapping[str, Any]
    whole: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        member = campaign.member(self.fighter)
        values = self.values if self.whole else _overlaid(campaign, _values(member), self.values)
        edited = _rewritten(campaign, member, values)
        others = (other for other in campaign.members.values() if other is not member)
        if any(folded(other.name) == folded(edited.name) for other in others):
            raise BadInput("another fighter is called “{name}”", name=edited.name).under("name")
        if campaign.is_fighting(member) and not edited.is_present:
            raise BadInput("{name} is in the fight", name=member.name).under("encounter")
        if campaign.is_fighting(member):
            campaign.system.schedule.rank(edited.fighter)  # refuses to drop a value that it needs
        if changed := _changed_keys(campaign, _values(member), _values(edited)):
            dice.remark(Text("Changed: {keys}", keys=changed))
        return campaign.with_members([edited]), _kept(Text("Updated: {names}", names=edited.name))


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
        return campaign.but(members=members), _kept(title)


class _EffectDetails(Record):
    name = Words("Name", required=True)
    modifier = Whole("Modifier", default=0)


@dataclass(frozen=True)
class AddEffect:
    """Gives fighters or sides a named modifier, for a time or until it is ended."""

    fighters: Sequence[Who]
    name: str
    modifier: int = 0
    scope: Scope = "all"
    lasts: int | None = None
    unit: Unit = "rounds"

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        details, until = _EffectDetails(name=self.name, modifier=self.modifier), None
        if self.lasts is not None:
            try:
                until = campaign.clock + seconds_of(campaign.system, self.lasts, self.unit)
            except BadInput as fault:
                raise fault.under("lasts") from None
        effect = Effect(details.name, details.modifier, self.scope, until)
        members = campaign.group(self.fighters)
        if not members:
            raise BadInput("name at least one fighter").under("fighters")
        fighters = {
            m.id: replace(m.fighter, effects=(*_other_effects(m, effect.name), effect))
            for m in members
        }
        title = Text(
            "{effect} ({modifier:+}) on {names}",
            effect=effect.name,
            modifier=effect.modifier,
            names=listed(members),
        )
        return campaign.with_fighters(fighters), _kept(title)


@dataclass(frozen=True)
class EndEffect:
    """Ends a named effect before its time."""

    fighters: Sequence[Who]
    name: str

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        members = campaign.group(self.fighters)
        bearers = [m for m in members if _other_effects(m, self.name) != m.fighter.effects]
        if not bearers:
            known = {effect.name: None for m in members for effect in m.fighter.effects}
            raise unknown(Text("effect"), self.name, known)
        fighters = {m.id: replace(m.fighter, effects=_other_effects(m, self.name)) for m in bearers}
        title = Text("{effect} ends on {names}", effect=self.name, names=listed(bearers))
        return campaign.with_fighters(fighters), _kept(title)


@dataclass(frozen=True)
class SetOptions:
    """Changes options from now on. An empty value goes back to the default."""

    values: Mapping[str, Any]

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        after = with_options(campaign, campaign.options.but(**self.values))
        old, new = campaign.options.plain(defaults=True), after.options.plain(defaults=True)
        for name, key in campaign.options.keys.items():
            if old.get(name) != new.get(name):
                value = key.typed(getattr(after.options, name)) if name in new else "–"
                dice.remark(Text("{option}: {value}", option=key.label, value=value))
        return after, _kept(Text("The options are changed"))


@dataclass(frozen=True)
class UnderOptions:
    """Carries out one command under other options, and leaves the campaign's as they are."""

    values: Mapping[str, Any]
    command: Command

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        dice.remark(Text("For this action only:"))
        changed, _ = SetOptions(self.values).apply(campaign, dice)
        after, entry = self.command.apply(changed, dice)
        return with_options(after, campaign.options), entry


def with_options(campaign: Campaign, options: Record) -> Campaign:
    fighters = {m.id: replace(m.fighter, options=options) for m in campaign.members.values()}
    return campaign.with_fighters(fighters).but(options=options)


def enrol(campaign: Campaign, entrants: Sequence[Entrant]) -> tuple[Campaign, list[Member]]:
    """The campaign with new members. Namesakes are numbered on from the highest number in use."""
    if len(campaign.members) + sum(e.count for e in entrants) > limits.FIGHTERS_IN_ROSTER:
        raise BadInput(
            "past the limit of {limit} fighters in a roster", limit=limits.FIGHTERS_IN_ROSTER
        )
    taken = {folded(member.name) for member in campaign.members.values()}
    highest: Counter[str] = Counter()
    for stem, number in map(_stem, taken):
        highest[stem] = max(highest[stem], number)
    wanted = Counter(highest.keys())
    for entrant in entrants:
        wanted[folded(entrant.identity.name)] += entrant.count
    added: list[Member] = []
    for entrant in entrants:
        fighter = campaign.system.fighter(entrant.profile, campaign.options)
        for _ in range(entrant.count):
            identity, name = entrant.identity, entrant.identity.name
            if wanted[folded(name)] > 1 or folded(name) in taken:
                stem = _stem(name)[0] if folded(name) in taken else name
                identity = identity.but(name=f"{stem} {highest[folded(stem)] + 1}")
            taken.add(folded(identity.name))
            stem, number = _stem(folded(identity.name))
            highest[stem] = max(highest[stem], number)
            added.append(Member(campaign.next_id + len(added), identity, fighter))
    return campaign.with_members(added).but(next_id=campaign.next_id + len(added)), added


def _stem(name: str) -> tuple[str, int]:
    """`Ork 3` is Ork number 3, and `Ork` is number 1."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 1)


def _values(member: Member) -> dict[str, Any]:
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
    fighter, filed = replace(member.fighter, profile=entrant.profile), _filed(member)
    return Member(member.id, entrant.identity, fighter, _unless_equal(filed, entrant.profile))


def _filed(member: Member) -> Mapping[str, Any]:
    return member.fighter.profile.plain() if member.filed is None else member.filed


def _unless_equal(filed: Mapping[str, Any], profile: Record) -> Mapping[str, Any] | None:
    return None if filed == profile.plain() else filed


def _changed_keys(
    campaign: Campaign, old: Mapping[str, object], new: Mapping[str, object]
) -> tuple[Text, ...]:
    keys = {n: k for r in fighter_records(campaign.system) for n, k in r.keys.items()}
    return tuple(key.label for name, key in keys.items() if old.get(name) != new.get(name))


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
    record, filed, new = campaign.system.profile, _filed(member), entrant.profile.plain()
    values = merged(record, member.fighter.profile.plain(), filed, new, entrant.covers)
    profile = entrant.profile if values == new else record(**values)
    filed = values if member.filed is None else merged(record, filed, filed, new, entrant.covers)
    fighter = replace(member.fighter, profile=profile)
    return replace(member, fighter=fighter, filed=_unless_equal(filed, profile))


def _note_import(campaign: Campaign, before: Member, after: Member, dice: EnteredDice) -> None:
    if changed := _changed_keys(campaign, _values(before), _values(after)):
        dice.remark(Text("{name}: changed {keys}", name=after.name, keys=changed))
    if kept := _changed_keys(campaign, _filed(after), after.fighter.profile.plain()):
        dice.remark(
            Text("{name}: kept what was entered by hand: {keys}", name=after.name, keys=kept)
        )


def _other_effects(member: Member, name: str) -> tuple[Effect, ...]:
    return tuple(e for e in member.fighter.effects if folded(e.name) != folded(name))


def _kept(title: Text) -> Entry:
    return Entry(Topic.BOOKKEEPING, title)
