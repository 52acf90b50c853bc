"""A campaign as named parts of JSON, so that an action stores only those that it changed.

The parts are `campaign`, `fight`, and for each fighter `profile/ID` and `state/ID`. Each carries
the version of its system's state, and is migrated as it is read, so the past is never rewritten.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from scathe import limits
from scathe.errors import StorageError
from scathe.play.campaign import Campaign, Fight, Member, Pair
from scathe.play.log import Entry
from scathe.play.roster import Identity
from scathe.rules import Bond, Fighter, Record, System
from scathe.rules.fighter import Effect
from scathe.text import Text

Parts = Mapping[str, str]


def _plain(value: object) -> object:
    if isinstance(value, Text | Record):
        return value.plain()
    if isinstance(value, int):  # a Sum
        return int(value)
    raise NotImplementedError(type(value))


_encoder = msgspec.json.Encoder(enc_hook=_plain)
_entry_decoder = msgspec.json.Decoder(Entry, dec_hook=lambda _, plain: Text.from_plain(plain))


def encode_entry(entry: Entry) -> str:
    return _encoder.encode(entry).decode()


def decode_entry(stored: str) -> Entry:
    return _entry_decoder.decode(stored)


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
    yield "campaign", {"options": after.options, "clock": after.clock, "next_id": after.next_id}
    yield "fight", _fight_values(after.fight) if after.fight else None
    earlier = before.members if before else {}
    for who in earlier.keys() - after.members.keys():
        yield from ((f"profile/{who}", None), (f"state/{who}", None))
    for who, member in after.members.items():
        if member is not earlier.get(who):
            fighter = member.fighter
            written = {"identity": member.identity, "profile": fighter.profile}
            filed = {} if member.filed is None else {"filed": member.filed}
            yield f"profile/{who}", written | filed
            state = {name: getattr(fighter, name) for name in ("condition", "turn", "effects")}
            yield f"state/{who}", state


def _fight_values(fight: Fight) -> dict[str, Any]:
    """JSON keeps neither the order of a mapping's keys nor their type, so they become lists."""
    return {
        name: list(value.items()) if isinstance(value, Mapping) else value
        for name, value in msgspec.structs.asdict(fight).items()
    }


def decode_campaign(system: System, parts: Parts) -> Campaign:
    whole = _Part(system, parts["campaign"])
    options = system.options(**whole.migrated("options", whole["options"]))
    ids = sorted(int(name[8:]) for name in parts if name.startswith("profile/"))
    members = {
        who: _member(system, options, who, parts[f"profile/{who}"], parts[f"state/{who}"])
        for who in ids
    }
    fight = _fight(_Part(system, parts["fight"])) if "fight" in parts else None
    if fight and not {*fight.lots, fight.acting} <= {*members, None}:
        raise LookupError("a fighter of the fight is not in the campaign")
    return Campaign(system, options, members, fight, int(whole["clock"]), int(whole["next_id"]))


class _Part(dict[str, Any]):
    def __init__(self, system: System, stored: str) -> None:
        super().__init__(msgspec.json.decode(stored))
        self.system, self.version = system, self.pop("version")
        if self.version > system.version:
            raise StorageError("it was written by a newer version of its rules; update them")

    def migrated(self, what: str, values: dict[str, Any]) -> dict[str, Any]:
        for migration in self.system.migrations[self.version - 1 :]:
            values = migration(what, values)
        return values

    def struct(self, what: str, values: dict[str, Any]) -> Any:
        return msgspec.convert(self.migrated(what, values), getattr(self.system, what))

    def bonds(self, name: str) -> dict[Pair, Bond]:
        return {
            (one, other): Bond(
                self.struct("stance", bond["mine"]),
                self.struct("stance", bond["theirs"]),
                bond["lead"],
            )
            for (one, other), bond in self[name]
        }


@lru_cache(maxsize=limits.FIGHTERS_IN_ROSTER + limits.FIGHTERS_IN_FIGHT)
def _member(system: System, options: Record, who: int, profile: str, state: str) -> Member:
    written, now = _Part(system, profile), _Part(system, state)
    fighter = Fighter(
        _profile(system, _encoder.encode(written.migrated("profile", written["profile"]))),
        options,
        now.struct("condition", now["condition"]),
        now.struct("turn", now["turn"]),
        msgspec.convert(now["effects"], tuple[Effect, ...]),
    )
    filed = written.get("filed") and written.migrated("profile", written["filed"])
    return Member(who, Identity(**written["identity"]), fighter, filed)


@lru_cache(maxsize=256)  # the many fighters of a large campaign are mostly copies of a few
def _profile(system: System, values: bytes) -> Record:
    return system.profile(**msgspec.json.decode(values))


def _fight(part: _Part) -> Fight:
    return Fight(
        lots=dict(part["lots"]),
        round=part["round"],
        acting=part["acting"],
        done=tuple(part["done"]),
        moves=tuple(map(tuple, part["moves"])),
        bonds=part.bonds("bonds"),
        exchanged=tuple(map(tuple, part["exchanged"])),
        tied=tuple(part["tied"]),
        earlier={who: part.struct("condition", was) for who, was in part["earlier"]},
        earlier_bonds=part.bonds("earlier_bonds"),
    )
