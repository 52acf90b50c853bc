"""What is kept of pending actions, in a private file beside the links."""

from collections.abc import Mapping
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from scathe.files.database import explained
from scathe.files.store import Snapshot
from scathe.play.shared_dice import Replies
from scathe.text import Text
from scathe.web.links import patiently, uri_of


class Mark(Struct, frozen=True):
    """Where the campaign stood. `turn` is the fighter whose turn the action needs, if any."""

    revision: int
    head: int
    round: int
    turn: int | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, actor: int | None) -> "Mark":
        fight, head = snapshot.campaign.position.fight, snapshot.last.number if snapshot.last else 0
        return cls(snapshot.revision, head, fight.round, actor if actor == fight.acting else None)


class Pending(Struct, frozen=True):
    number: int
    verb: str
    command: Mapping[str, Any]
    replies: Replies
    mark: Mark
    actor: int | None
    is_players: bool = False  # sent by the actor's player, and else by the game master
    is_proposed: bool = False
    was_accepted: bool = False
    asked: tuple[int, ...] = ()  # the heroes whose phones show a prompt
    answered: tuple[int, ...] = ()  # the heroes whose phones have replied

    def ticket(self, who: int) -> str:
        """Names one prompt, so that a reply which is sent twice does not answer the next."""
        return f"{self.number}-{self.replies.count(who)}"


class Ending(StrEnum):
    DECLINED = "declined"
    GONE = "gone"

    @property
    def label(self) -> Text:
        if self is Ending.DECLINED:
            return Text("The game master has called the action off.")
        return Text("The table has moved on, and the action that was waiting is gone.")


class Held(Struct):
    """For one campaign. The maps are by the heroes' ids."""

    identity: str
    issued: int = 0
    pending: list[Pending] = []
    sent: dict[int, int] = {}  # how many commands, so that none counts twice
    lined_up: dict[int, dict[str, Any]] = {}
    endings: dict[int, Ending] = {}  # until the player has taken note


def place_of(folder: Path, campaign: Path) -> Path:
    return folder / "pending" / f"{sha256(uri_of(campaign).encode()).hexdigest()[:32]}.json"


def read_held(place: Path, identity: str | None = None) -> Held:
    """Nothing, if it is that of a campaign with another identity."""

    def stored() -> Held | None:
        try:
            return msgspec.json.decode(place.read_bytes(), type=Held)
        except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError, UnicodeDecodeError):
            return None

    with explained(place):
        held = patiently(stored)
    return held if held and identity in (None, held.identity) else Held(identity or "")
