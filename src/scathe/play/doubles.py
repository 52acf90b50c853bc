"""A hero who is in several of the files that are read together is still one hero."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from scathe.play.roster import Entrant, Roster
from scathe.text import Text, folded


def without_doubles(rosters: Sequence[Roster], *, within_a_file: bool = False) -> list[Roster]:
    """Of a hero's versions, the one that asks for least is kept, or else the last.

    Namesakes in one roster are meant as several, unless it is an archive: `within_a_file`.
    """
    versions: defaultdict[str, list[Entrant]] = defaultdict(list)
    for roster in rosters:
        names = Counter(folded(entrant.identity.name) for entrant in roster.entrants)
        for entrant in roster.entrants:
            name = folded(entrant.identity.name)
            is_single = entrant.count == 1 and (within_a_file or names[name] == 1)
            if is_single and entrant.identity.is_hero:
                versions[name].append(entrant)
    dropped = {
        id(entrant)
        for found in versions.values()
        for entrant in sorted(found, key=_questions, reverse=True)[:-1]
    }
    return [_without(roster, dropped) for roster in rosters]


def _questions(entrant: Entrant) -> int:
    return sum(bool(asked) for _, asked in entrant.remarks)


def _without(roster: Roster, dropped: set[int]) -> Roster:
    gone = [entrant for entrant in roster.entrants if id(entrant) in dropped]
    kept = tuple(entrant for entrant in roster.entrants if id(entrant) not in dropped)
    void = {r for e in gone for r, _ in e.remarks} - {r for e in kept for r, _ in e.remarks}
    remarks = [remark for remark in roster.remarks if remark not in void]
    remarks += [
        Text(
            "{name} is in several files; the most complete is used, or else the last",
            name=entrant.identity.name,
        )
        for entrant in gone
    ]
    return replace(roster, entrants=kept, remarks=tuple(dict.fromkeys(remarks))) if gone else roster
