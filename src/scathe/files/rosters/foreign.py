"""Heroes from other programs' files. Each system knows its own, through `read_foreign`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scathe import limits
from scathe.errors import BadInput, excerpt
from scathe.files.rosters.builder import RosterBuilder, agreed_system, called
from scathe.files.rosters.decoding import decoded, opening
from scathe.files.rosters.markup import check_tags, harmless
from scathe.files.rosters.refusals import no_roster
from scathe.play.doubles import without_doubles
from scathe.play.roster import Roster, check_fighters, read_entrant
from scathe.rules import Found, System
from scathe.rules.registry import load_system, system_ids


def read_foreign(files: Mapping[str, bytes], rules: str | None) -> Roster:
    """`files` are those of an archive by their names, or a single one under the empty name."""
    documents = {name: content for name, content in files.items() if opening(content) in ("<", "{")}
    check_tags(sum(content.count(b"<") for content in documents.values()), limits.TAGS)
    systems = [load_system(name) for name in sorted(system_ids(), key=lambda name: name != rules)]
    builder, system = RosterBuilder(), None
    for name, content in documents.items():
        try:
            read = _recognised(content, [system] if system else systems)
        except BadInput as fault:
            builder.refuse(fault.at(excerpt(name)) if name else fault)
            continue
        if read:
            system, found = read
            agreed_system(system.id, rules)
            _enlist(system, found, builder)
    for name, content in files.items():
        if content.startswith(b"PK\x03\x04"):
            inner = BadInput("an archive within an archive is not opened; unpack it first")
            if system:
                builder.remark(inner.cause, excerpt(name))
            else:
                builder.refuse(inner.at(excerpt(name)))
    if system is None:
        builder.check()
        raise no_roster()
    roster = builder.roster(system, system.options())
    return without_doubles([roster], within_a_file=len(documents) > 1)[0]


def _recognised(content: bytes, systems: Sequence[System]) -> tuple[System, Sequence[Found]] | None:
    text = decoded(content)
    content = harmless(text) if opening(content) == "<" else text.encode()
    for system in systems:
        if system.read_foreign and (found := system.read_foreign(content)) is not None:
            return system, found
    return None


def _enlist(system: System, heroes: Sequence[Found], builder: RosterBuilder) -> None:
    check_fighters(len(heroes))
    for number, hero in enumerate(heroes, 1):
        name = called(hero.values, number)
        try:
            entrant = read_entrant(system, hero.values)
        except BadInput as fault:
            builder.refuse(fault.at(name))
        else:
            gone = frozenset((key,) for key, value in hero.values.items() if value == "")
            remarks = tuple(
                (builder.remark(remark, name), frozenset(hero.asks.get(remark, ())))
                for remark in dict.fromkeys(hero.remarks)
            )
            builder.add(replace(entrant, covers=gone, remarks=remarks))
