"""The state of a campaign: its fighters, the fight in progress and the clock."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice.entered import Person
from scathe.dice.notation import TooManyDice
from scathe.errors import BadInput, MissingValue, excerpt, unknown
from scathe.play.grades import Thresholds
from scathe.play.roster import Identity, side_key
from scathe.rules import Action, Record, State, System
from scathe.rules.fighter import AnyFighter
from scathe.text import Text, folded, spellings, verbatim
from scathe.turns.own import action_of
from scathe.turns.position import NO_FIGHT, Fight, Position

Who = int | str  # a fighter's id, or their name


class Member(Struct, frozen=True):
    """A fighter in a campaign. The id is for ever; the name is a label."""

    id: int
    identity: Identity
    fighter: AnyFighter
    filed: Mapping[str, Any] | None = None  # the profile as files gave it, if edited since

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.identity.real_dice)

    @property
    def is_present(self) -> bool:
        """False for one who waits in a prepared encounter."""
        return not self.identity.encounter

    @property
    def is_seen(self) -> bool:
        """Whether the players may know of this fighter."""
        return self.is_present and not self.identity.hidden


class Campaign(Struct, frozen=True):
    system: System
    options: Record
    members: Mapping[int, Member] = {}
    fight: Fight | None = None
    clock: int = 0  # seconds
    next_id: int = 1
    removed_unseen: tuple[int, ...] = ()  # the players' news leaves them out for good
    thresholds: Thresholds = Thresholds()

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def with_members(self, members: Iterable[Member]) -> Self:
        return self.but(members={**self.members, **{member.id: member for member in members}})

    def with_fighters(self, fighters: Mapping[int, AnyFighter]) -> Self:
        return self.with_members(
            replace(self.members[who], fighter=fighter)
            for who, fighter in fighters.items()
            if fighter is not (old := self.members[who].fighter) and fighter != old
        )

    @property
    def position(self) -> Position:
        fighters = {who: member.fighter for who, member in self.members.items()}
        sides = {member.id: member.identity.side for member in self.present()}
        return Position(self.system, fighters, sides, self.fight or NO_FIGHT, self.clock)

    def at(self, position: Position) -> Self:
        fight = position.fight if position.fight.lots else None
        return self.with_fighters(position.fighters).but(fight=fight, clock=position.clock)

    def action(self, who: Who, word: str) -> Action:
        """One of the game's, or of that fighter's own."""
        return action_of(self.system, self.member(who).fighter, word)

    def state(self, member: Member) -> State:
        return self.system.state(member.fighter)

    def is_fighting(self, member: Member) -> bool:
        return self.fight is not None and member.id in self.fight.lots

    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.is_present]

    def party(self) -> list[Member]:
        """The heroes and all on their sides; where there is no hero, all who are present."""
        sides = {member.identity.side for member in self.present() if member.identity.is_hero}
        return [member for member in self.present() if member.identity.side in sides or not sides]

    def encounters(self) -> list[str]:
        named = (member.identity.encounter for member in self.members.values())
        return list(dict.fromkeys(filter(None, named)))

    def member(self, who: Who) -> Member:
        """By id, or by name: in any letter case, else without its accents, else by one word."""
        if isinstance(who, int):
            if who not in self.members:
                raise BadInput("there is no fighter with the id {id}", id=who)
            return self.members[who]
        found = self._named(who) or self._called(who)
        if not found:
            raise unknown(Text("fighter"), who, (m.name for m in self.members.values()))
        if len(found) > 1:
            names = tuple(member.name for member in found[:10])
            raise BadInput(
                "“{word}” fits several fighters: {names}", word=excerpt(who), names=names
            )
        return found[0]

    def group(self, whos: Iterable[Who]) -> list[Member]:
        """Fighters, each once. The name of a side stands for all of it who are present."""
        found: dict[int, Member] = {}
        for who in whos:
            side = self._side(who) if isinstance(who, str) and not self._named(who) else []
            found |= {member.id: member for member in side or [self.member(who)]}
        return list(found.values())

    def _named(self, name: str) -> list[Member]:
        wanted, forms = folded(name), spellings(name) - {""}
        members = self.members.values()
        return [m for m in members if folded(m.name) == wanted] or [
            m for m in members if forms & spellings(m.name)
        ]

    def _called(self, word: str) -> list[Member]:
        """Those who have these whole words in their name, such as a first name."""
        part = f" {folded(word)} "
        if part.strip().isdigit():
            return []  # more likely a misplaced amount than Ork 3
        return [m for m in self.members.values() if part in f" {folded(m.name)} "]

    def _side(self, side: str) -> list[Member]:
        return [m for m in self.present() if side_key(m.identity.side) == side_key(side)]


@contextmanager
def naming(*members: Member) -> Iterator[None]:
    """Adds to a `MissingValue` whose value it is, and to `TooManyDice` whose effects add dice."""
    try:
        yield
    except MissingValue as missing:
        for member in members:
            if member.fighter.profile.holds(missing.record) and not missing.place:
                missing.at(member.name)
        raise
    except TooManyDice as excess:
        if not excess.place:
            involved = {member.id: member for member in members}.values()
            effects = [
                Text("{who} with the effect “{name}” {n:+}", who=m.name, name=e.name, n=e.modifier)
                for m in involved
                for e in m.fighter.effects
                if e.modifier > 0
            ]
            names = [verbatim(member.name) for member in involved]
            excess.at(*(effects or names))
        raise
