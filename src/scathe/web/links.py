"""The tokens in the links, kept in a private file: a campaign that is passed on holds none."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct, field

from scathe.files.database import draft, explained


def _token() -> str:
    return secrets.token_urlsafe(16)


def _is_same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


class PlayerLink(Struct, frozen=True):
    """What a player's token opens: the table of one campaign, and perhaps a hero's sheet."""

    campaign: str
    hero: int | None = None


class _Tokens(Struct):
    master: str = field(default_factory=_token)
    lobby: str = field(default_factory=_token)
    links: dict[str, PlayerLink] = {}


class Links:
    """The file is read at each use, so that a renewal holds for every server at once."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        if self._stored() is None:
            self._write(_Tokens())

    @property
    def master(self) -> str:
        return self._read().master

    @property
    def lobby(self) -> str:
        """For players who are to follow whichever campaign the game master opens."""
        return self._read().lobby

    def is_master(self, token: str) -> bool:
        return _is_same(token, self.master)

    def is_lobby(self, token: str) -> bool:
        return _is_same(token, self.lobby)

    def player_link(self, token: str) -> PlayerLink | None:
        return self._read().links.get(token)

    def tokens(self, campaign: Path, heroes: Sequence[int | None] = (None,)) -> list[str]:
        """One for each hero's id, where None is the table. They are made at the first call."""
        links = [PlayerLink(campaign.resolve().as_uri(), hero) for hero in heroes]
        with self._changing() as tokens:
            known = {player_link: token for token, player_link in tokens.links.items()}
            known |= {player_link: _token() for player_link in links if player_link not in known}
            tokens.links = {token: player_link for player_link, token in known.items()}
        return [known[player_link] for player_link in links]

    def renew_master(self) -> None:
        with self._changing() as tokens:
            tokens.master = _token()

    def renew_players(self, campaign: Path) -> None:
        with self._changing() as tokens:
            tokens.lobby = _token()
        self.forget(campaign)

    def forget(self, campaign: Path) -> None:
        uri = campaign.resolve().as_uri()
        with self._changing() as tokens:
            tokens.links = {
                t: player_link
                for t, player_link in tokens.links.items()
                if player_link.campaign != uri
            }

    def _stored(self) -> _Tokens | None:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_Tokens)
        except (OSError, msgspec.MsgspecError):
            return None

    def _read(self) -> _Tokens:
        """If the file is lost, no link opens anything."""
        return self._stored() or _Tokens()

    @contextmanager
    def _changing(self) -> Iterator[_Tokens]:
        with self._lock:
            tokens = self._read()
            yield tokens
            if tokens != self._stored():
                self._write(tokens)

    def _write(self, tokens: _Tokens) -> None:
        with explained(self._path.parent):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        with draft(self._path) as beside:
            beside.chmod(0o600)
            beside.write_bytes(msgspec.json.encode(tokens))
            beside.replace(self._path)
