"""A campaign as named parts of JSON, so that an action stores only those that it changed.

The parts are `campaign`, `fight`, and for each fighter `profile/ID` and `state/ID`. Each carries
the version of its system's state, and is migrated as it is read, so the past is never rewritten.

Every field of `Campaign`, `Fight`, `Member` and `Fighter` is stored, and read by its declared
type. A field that an older part lacks takes its default.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct

from scathe import limits
from scathe.errors import StorageError
from scathe.play.campaign import Campaign, Member
from scathe.play.log import Entry
from scathe.rules import Bond, Fighter, Record, System
from scathe.text import Text
from scathe.turns.position import Fight

S = TypeVar("S", bound=Struct)

Parts = Mapping[str, str]


def _plain(value: object) -> object:
    if isinstance(value, Text | Record):
        return value.plain()
    if isinstance(value, int):  # a Sum
        return int(value)
    raise NotImplementedError(type(value))


def _revived(kind: type[Any], plain: Any) -> object:
    return Text.from_plain(plain) if kind is Text else kind(**plain)


_encoder = msgspec.json.Encoder(enc_hook=_plain)
_entry_decoder = msgspec.json.Decoder(Entry, dec_hook=_revived)


def encode_entry(entry: Entry) -> str:
    return _encoder.encode(entry).decode()


@lru_cache(maxsize=512)  # every page reads the newest ones again
def decode_entry(number: int, stored: str) -> Entry:
    return msgspec.structs.replace(_entry_decoder.decode(stored), number=number)


def changed_parts(before: Campaign | None, after: Campaign) -> dict[str, str | None]:
    """Each part that may differ, with its new JSON, or None if it is gone."""
    version = {"version": after.system.version}
    return {
        name: None if values is None else _encoder.encode(version | values).decode()
        for name, values in _changes(before, after)
    }


def _changes(
    before: Campaign | None, after: Campaign
) -> Iterator[tuple[str, dict[str, Any] | None]]:
    yield "campaign", _values(after, but=("system", "members", "fight"))
    yield "fight", _values(after.fight) if after.fight else None
    earlier = before.members if before else {}
    for who in earlier.keys() - after.members.keys():
        yield from ((f"profile/{who}", None), (f"state/{who}", None))
    for who, member in after.members.items():
        if member is not earlier.get(who):
            profile = {"profile": member.fighter.profile}
            yield f"profile/{who}", _values(member, but=("id", "fighter")) | profile
            yield f"state/{who}", _values(member.fighter, but=("profile", "options", "opponents"))


def _values(struct: Struct, but: tuple[str, ...] = ()) -> dict[str, Any]:
    values = msgspec.structs.asdict(struct)
    return {name: _paired(value) for name, value in values.items() if name not in but}


def _paired(value: object) -> object:
    """The keys of a JSON object are text, so a mapping with other keys becomes a list of pairs."""
    if isinstance(value, Mapping) and not all(isinstance(key, str) for key in value):
        return [(key, _paired(inner)) for key, inner in value.items()]
    return value


def decode_campaign(system: System, parts: Parts) -> Campaign:
    """What a part comes to is remembered by its text, since an action changes only a few."""
    empty = _empty_campaign(system, parts["campaign"])
    ids = {int(name.partition("/")[2]) for name in parts if "/" in name}
    members = {
        who: _member(system, empty.options, who, parts[f"profile/{who}"], parts[f"state/{who}"])
        for who in sorted(ids)
    }
    fight = _fight(system, parts["fight"]) if "fight" in parts else None
    if fight and not {*fight.lots, fight.acting} <= {*members, None}:
        raise LookupError("a fighter of the fight is not in the campaign")
    return empty.but(members=members, fight=fight)


class _Part(dict[str, Any]):
    def __init__(self, system: System, stored: str) -> None:
        super().__init__(msgspec.json.decode(stored))
        self.system, self.version = system, self.pop("version")
        if self.version > system.version:
            raise StorageError("it was written by a newer version of its rules; update them")

    def migrated(self, what: str, values: dict[str, Any]) -> dict[str, Any]:
        return _migrated(self.system, self.version, what, values)

    def struct(self, what: str, values: dict[str, Any]) -> Any:
        return msgspec.convert(self.migrated(what, values), getattr(self.system, what))

    def record(self, what: str) -> Record:
        return _record(self.system, self.version, what, _encoder.encode(self[what]))

    def build(self, kind: type[S], **given: object) -> S:
        """With the fields that are not given read from this part."""
        stored = {
            name: self._read(declared, self[name])
            for name, declared in _declared(kind).items()
            if name in self and name not in given
        }
        return kind(**stored, **given)

    def _read(self, declared: Any, value: Any) -> object:
        """What `play` declares as `Any` is a system's condition, or within a bond its stance."""
        if declared is Any:
            return self.struct("condition", value)
        if declared is Bond:
            stances = {side: self.struct("stance", value[side]) for side in ("mine", "theirs")}
            return Bond(**value | stances)
        if get_origin(declared) in (Mapping, dict):
            keys, values = get_args(declared)
            pairs = value.items() if isinstance(value, dict) else value
            return {self._read(keys, key): self._read(values, inner) for key, inner in pairs}
        return msgspec.convert(value, declared, dec_hook=_revived, str_keys=True)


@cache
def _declared(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


@lru_cache(maxsize=8)
def _empty_campaign(system: System, stored: str) -> Campaign:
    part = _Part(system, stored)
    return part.build(Campaign, system=system, options=part.record("options"))


@lru_cache(maxsize=8)
def _fight(system: System, stored: str) -> Fight:
    return _Part(system, stored).build(Fight)


@lru_cache(maxsize=limits.FIGHTERS_IN_ROSTER + limits.FIGHTERS_IN_FIGHT)
def _member(system: System, options: Record, who: int, profile: str, state: str) -> Member:
    written, now = _Part(system, profile), _Part(system, state)
    fighter = now.build(
        Fighter,
        profile=written.record("profile"),
        options=options,
        condition=now.struct("condition", now["condition"]),
        turn=now.struct("turn", now["turn"]),
    )
    filed = written.get("filed") and written.migrated("profile", written["filed"])
    return written.build(Member, id=who, fighter=fighter, filed=filed)


@lru_cache(maxsize=256)  # options seldom change, and many fighters are copies of a few
def _record(system: System, version: int, what: str, stored: bytes) -> Record:
    kind: type[Record] = getattr(system, what)
    return kind(**_migrated(system, version, what, msgspec.json.decode(stored)))


def _migrated(system: System, version: int, what: str, values: dict[str, Any]) -> dict[str, Any]:
    for migration in system.migrations[version - 1 :]:
        values = migration(what, values)
    return values
