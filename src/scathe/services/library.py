"""Between the library of foes and campaigns or files."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scathe.files.library import Foe, Library
from scathe.play.campaign import Campaign, Member
from scathe.play.encounters import stem
from scathe.play.enrolment import stem_and_number
from scathe.play.fighters import AddFighter
from scathe.play.roster import Entrant, Roster, fighter_records
from scathe.rules import System
from scathe.services.loading import assemble
from scathe.text import Text, folded

__all__ = ["Foe", "Library", "adding", "as_campaign", "as_members", "save", "take_in"]


def adding(
    library: Library, name: str, values: Mapping[str, object], join: bool = False
) -> AddFighter:
    """The command that adds that foe, with these roster keys changed."""
    records = fighter_records(library.system)
    changed = {key.name for word in values for record in records if (key := record.find(word))}
    kept = {k: v for k, v in library.foe(name).entrant.plain().items() if k not in changed}
    return AddFighter({**kept, **values}, join=join)


def save(library: Library, members: Sequence[Member]) -> Text:
    """Unhurt, and under their names without a number."""
    entrants = [Entrant(m.identity.but(name=stem(m)), m.fighter.profile) for m in members]
    return _said(*library.save(_distinct(entrants, members)))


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
    return _said(*library.save(_distinct(entrants, written)))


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
