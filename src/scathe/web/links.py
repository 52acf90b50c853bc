"""The tokens in the links, kept in a private file: a campaign that is passed on holds none."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from scathe.errors import ScatheError
from scathe.files.database import draft, explained
from scathe.files.identities import is_from_format_1
from scathe.files.store import Store

T = TypeVar("T")
Mode = Literal["watch", "propose", "act"]

FILE_NAME = "links.json"
_PAUSES = (0.01, 0.05, 0.2, 0.5)  # seconds


def _token() -> str:
    return secrets.token_urlsafe(16)


def _is_same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


def uri_of(path: Path) -> str:
    return path.resolve().as_uri()


class PlayerLink(Struct, frozen=True):
    """What a player's token opens: the table of one campaign, and perhaps a hero's sheet.

    A place and an id may come to mean another campaign or hero, so their identities must fit too.
    """

    campaign: str
    hero: int | None = None
    identity: str | None = None  # None in a link of the first release, until it is bound
    hero_identity: str | None = None


class Rights(Struct, frozen=True):
    """What the heroes' links of one campaign may do: all of them, and by identity, single ones."""

    table: Mode = "watch"
    heroes: dict[str, Mode] = {}


class _Tokens(Struct):
    master: str = field(default_factory=_token)
    lobby: str = field(default_factory=_token)
    links: dict[str, PlayerLink] = {}
    opened: str = ""  # the campaign that the lobby follows
    served: dict[str, str] = {}  # the identity of the campaign last seen at each place
    rights: dict[str, Rights] = {}  # by the campaign's identity


class Links:
    """The file is read at each use, so that a renewal holds for every server at once."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock, self.folder = path, threading.Lock(), path.parent
        with self._changing() as tokens:
            self._last_read = tokens

    @property
    def master(self) -> str:
        return self._read().master

    @property
    def lobby(self) -> str:
        """For players who are to follow whichever campaign the game master opens."""
        return self._read().lobby

    @property
    def opened(self) -> str:
        return self._read().opened

    def is_master(self, token: str) -> bool:
        return _is_same(token, self.master)

    def is_lobby(self, token: str) -> bool:
        return _is_same(token, self.lobby)

    def player_link(self, token: str) -> PlayerLink | None:
        return self._read().links.get(token)

    def tokens(self, campaign: Path, heroes: Sequence[int | None] = (None,)) -> list[str]:
        """One for each hero's id, where None is the table. They are made at the first call."""
        self.bind([campaign])
        store = Store(campaign)
        uri, fighters = uri_of(campaign), store.read().identities
        links = [PlayerLink(uri, hero, store.identity, fighters.get(hero or 0)) for hero in heroes]
        with self._changing() as tokens:
            known = {link: token for token, link in tokens.links.items()}
            known |= {link: _token() for link in links if link not in known}
            tokens.links |= {known[link]: link for link in links}
        return [known[link] for link in links]

    def bind(self, campaigns: Iterable[Path]) -> None:
        """Ties the links of the first release to what they open now, if that is as old as they."""
        unbound = {link.campaign for link in self._read().links.values() if link.identity is None}
        for path in campaigns:
            if (uri := uri_of(path)) in unbound:
                with suppress(ScatheError), self._changing() as tokens:
                    store = Store(path)
                    fighters = store.fighters_ever()
                    tokens.links |= {
                        token: _bound(link, store.identity, fighters)
                        for token, link in tokens.links.items()
                        if (link.campaign, link.identity) == (uri, None)
                    }

    def rights(self, identity: str) -> Rights:
        return self._read().rights.get(identity, Rights())

    def set_rights(self, identity: str, rights: Rights) -> None:
        with self._changing() as tokens:
            tokens.rights[identity] = rights

    def renew_master(self) -> None:
        with self._changing() as tokens:
            tokens.master = _token()

    def renew_lobby(self) -> None:
        with self._changing() as tokens:
            tokens.lobby = _token()

    def renew_players(self, campaign: Path) -> None:
        uri = uri_of(campaign)
        with self._changing() as tokens:
            tokens.links = {t: link for t, link in tokens.links.items() if link.campaign != uri}

    def follow(self, campaign: Path, to: Path) -> None:
        """After a campaign was moved."""
        old, new = uri_of(campaign), uri_of(to)
        with self._changing() as tokens:
            tokens.links = {
                token: replace(link, campaign=new) if link.campaign == old else link
                for token, link in tokens.links.items()
                if (link.campaign, link.identity) != (new, None)
            }
            tokens.opened = new if tokens.opened == old else tokens.opened

    def note_opened(self, campaign: Path) -> None:
        with self._changing() as tokens:
            tokens.opened = uri_of(campaign)

    def note_served(self, campaign: Path, identity: str) -> str | None:
        """Gives the identity that was noted for that place before."""
        with self._changing() as tokens:
            before = tokens.served.get(uri_of(campaign))
            tokens.served[uri_of(campaign)] = identity
        return before

    def _stored(self) -> _Tokens | None:
        """None if the file is lost, and then no link opens anything."""
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_Tokens)
        except (FileNotFoundError, msgspec.MsgspecError, UnicodeDecodeError):
            return None

    def _read(self) -> _Tokens:
        with suppress(OSError):
            self._last_read = self._stored() or _Tokens()
        return self._last_read

    @contextmanager
    def _changing(self) -> Iterator[_Tokens]:
        """A file that cannot be read just now is never taken for a lost one."""
        with self._lock, explained(self._path):
            stored = patiently(self._stored)
            tokens = deepcopy(stored) or _Tokens()
            yield tokens
            if tokens != stored:
                write_private(self._path, tokens)
            self._last_read = tokens


def write_private(path: Path, value: Struct) -> None:
    """As JSON, all at once, and for the user alone."""
    with explained(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    with draft(path) as beside:
        beside.chmod(0o600)
        beside.write_bytes(msgspec.json.encode(value))
        patiently(lambda: beside.replace(path))


def _bound(link: PlayerLink, campaign: str, fighters: dict[int, str]) -> PlayerLink:
    hero = fighters.get(link.hero or 0, "")
    return replace(
        link,
        identity=campaign if is_from_format_1(campaign) else "",
        hero_identity=hero if is_from_format_1(hero) else None,
    )


def patiently(work: Callable[[], T]) -> T:
    """Windows refuses to read a file while it is replaced, and to replace one while it is read."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return work()
        time.sleep(pause)
    return work()
