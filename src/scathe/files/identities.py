"""What tells a campaign, and each of its fighters, from all others for ever.

The campaign's identity is in `meta`. Those of its fighters are in the part `identities`, in the
order of their ids. Undo leaves that part alone, so an id is never given out twice. Only a file
that is copied back by hand can repeat an id, and then with another identity.
"""

import hashlib
import os
import sqlite3

import msgspec

from scathe.files.tables import Tables

_PART = "identities"
_DERIVED = "1-"


def new_identity() -> str:
    return os.urandom(8).hex()


def is_from_format_1(identity: str) -> bool:
    return identity.startswith(_DERIVED)


def of_fighters(tables: Tables) -> tuple[str, ...]:
    """The first is that of the id 1."""
    return msgspec.json.decode(tables.parts.get(_PART, "[]"), type=tuple[str, ...])


def give_out(tables: Tables, highest_id: int) -> None:
    known = of_fighters(tables)
    if highest_id > len(known):
        _store(tables, [*known, *(new_identity() for _ in range(len(known), highest_id))])


def derive(connection: sqlite3.Connection) -> None:
    """For format 1, from how each began, so that a campaign and its backups get the same ones."""
    tables = Tables(connection)
    if not tables.parts:
        return
    first: dict[str, object] = {}
    for made, changes in connection.execute("SELECT made, changes FROM entry ORDER BY number"):
        for name, (was, now) in _profiles(changes).items():
            first.setdefault(name, was or (made, now))
    for name, json in tables.parts.items():
        if name.startswith("profile/") and name not in first:
            first[name] = msgspec.json.decode(json)
    highest_id = max((int(name.removeprefix("profile/")) for name in first), default=0)
    fighters = [_derived(who, first.get(f"profile/{who}")) for who in range(1, highest_id + 1)]
    _store(tables, fighters)
    tables.set(identity=_derived(tables.log(1, 1), _first_made(connection), fighters[:1]))


def derive_apart(tables: Tables) -> None:
    """Campaigns that have no log yet may have begun alike, and have no backups to agree with."""
    if is_from_format_1(tables.meta["identity"]) and not tables.meta["entries"]:
        tables.set(identity=_derived(new_identity()))


def _profiles(changes: str) -> dict[str, tuple[object, object]]:
    if '"profile/' not in changes:
        return {}
    changed = msgspec.json.decode(changes, type=dict[str, tuple[object, object]])
    return {name: both for name, both in changed.items() if name.startswith("profile/")}


def _first_made(connection: sqlite3.Connection) -> object:
    return connection.execute("SELECT made FROM entry WHERE number = 1").fetchone()


def _derived(*origin: object) -> str:
    return _DERIVED + hashlib.sha256(msgspec.json.encode(origin)).hexdigest()[:16]


def _store(tables: Tables, fighters: list[str]) -> None:
    tables.write({_PART: msgspec.json.encode(fighters).decode()})
