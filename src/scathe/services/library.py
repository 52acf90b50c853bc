"""Between the library of foes and campaigns or files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from scathe.dice.entered import EnteredDice
from scathe.files.library import Foe, Library, has_own_actions
from scathe.play.campaign import Campaign, Member
from scathe.play.encounters import stem
from scathe.play.enrolment import stem_and_number
from scathe.play.fighters import AddFighter
from scathe.play.log import Command, Entry
from scathe.play.options import with_options
from scathe.play.roster import Entrant, Roster, fighter_records
from scathe.rules import Record, System
from scathe.rules.own.definitions import with_definitions
from scathe.services.loading import assemble
from scathe.text import Text, folded

__all__ = ["Foe", "Library", "adding", "as_campaign", "as_members", "save", "take_in"]


@dataclass(frozen=True)
class _WithDefinitions:
    """First takes over the own actions and effects that the campaign lacks."""

    command: Command
    options: Record

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        options = with_definitions(campaign.options, [self.options])
        return self.command.apply(with_options(campaign, options), dice)


def adding(
    library: Library, name: str, values: Mapping[str, object], join: bool = False
) -> Command:
    """The command that adds that foe, with these roster keys changed."""
    records = fighter_records(library.system)
    changed = {key.name for word in values for record in records if (key := record.find(word))}
    foe = library.foe(name).entrant
    kept = {k: v for k, v in foe.plain().items() if k not in changed}
    command = AddFighter({**kept, **values}, join=join)
    return _WithDefinitions(command, library.definitions()) if has_own_actions(foe) else command


def save(library: Library, members: Sequence[Member]) -> Text:
    """Unhurt, and under their names without a number."""
    entrants = [Entrant(m.identity.but(name=stem(m)), m.fighter.profile) for m in members]
    return _said(
        *library.save(_distinct(entrants, members), [m.fighter.options for m in members[:1]])
    )


def _distinct(entrants: Sequence[Entrant], written: Sequence[Member | Entrant]) -> list[Entrant]:
    """Numbered copies become one; namesakes with other values keep their numbers."""
    first: dict[str, Entrant] = {}
    kept = []
    for entrant, original in zip(entrants, written, strict=True):
        model = first.setdefault(folded(entrant.identity.name), entrant)
        if model is entrant:
            kept.append(entrant)
        elif model.profile != entrant.profile:
            kept.append(replace(entrant, identity=original.identity))
    return kept


def take_in(library: Library, rosters: Sequence[Roster]) -> Text:
    """All the fighters of these files."""
    written = [entrant for roster in rosters for entrant in roster.entrants]
    stems = (stem_and_number(entrant.identity.name)[0] for entrant in written)
    entrants = [
        replace(e, identity=e.identity.but(name=s)) for e, s in zip(written, stems, strict=True)
    ]
    return _said(
        *library.save(_distinct(entrants, written), [roster.options for roster in rosters])
    )


def as_campaign(library: Library, search: str = "") -> Campaign:
    """For an export."""
    return assemble([library.roster(search)])


def as_members(system: System, foes: Sequence[Foe]) -> list[Member]:
    """To show them."""
    return [
        Member(0, foe.entrant.identity, system.fighter(foe.entrant.profile, system.options()))
        for foe in foes
    ]


def _said(new: Sequence[str], replaced: Sequence[str]) -> Text:
    if not replaced:
        return Text("Saved in the library: {names}", names=_some(new))
    if not new:
        return Text("Replaced in the library: {names}", names=_some(replaced))
    return Text("Saved in the library: {new}; replaced: {old}", new=_some(new), old=_some(replaced))


def _some(names: Sequence[str], most: int = 12) -> Text:
    if len(names) > most:
        return Text("{names} and {more} more", names=(*names[:most],), more=len(names) - most)
    return Text("{names}", names=(*names,))
