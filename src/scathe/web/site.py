"""One running server: its campaigns, its links, and what its pages share."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote

from scathe.errors import StorageError
from scathe.services.table import Table
from scathe.text import Text
from scathe.web import moving
from scathe.web.campaigns import CampaignFolder, name_of
from scathe.web.jobs import Jobs
from scathe.web.links import FILE_NAME, Links
from scathe.web.live import Broadcast
from scathe.web.network import LOOPBACK
from scathe.web.pending.queues import Queues
from scathe.web.versions import Versions


@dataclass(eq=False)
class Site:
    campaigns: CampaignFolder
    links: Links
    language: str = "en"
    port: int = 0
    lan: bool = False
    addresses: list[str] = field(default_factory=list)
    opened: Path | None = None  # the campaign last on the game master's screen
    jobs: Jobs = field(default_factory=Jobs)
    backup_warnings: dict[Path, Text] = field(default_factory=dict)
    # By campaign and revision just after a restore: the file that keeps what it replaced.
    replaced: dict[tuple[Path, int], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.versions = Versions(self.links)
        self.queues = Queues(self.links)
        self.broadcast = Broadcast(self.versions)
        self.links.bind(self.campaigns.paths().values())
        self.opened = self.campaigns.located(self.links.opened)

    @classmethod
    def at(
        cls,
        home: Path,
        chosen: Path | None = None,
        language: str = "en",
        folders: Sequence[Path] = (),
    ) -> Self:
        """`chosen` is a campaign, or a folder that takes the place of the user's `folders`."""
        if chosen and chosen.is_dir():
            return cls(CampaignFolder(chosen), Links(home / FILE_NAME), language)
        if chosen:
            Table(chosen).read()  # names a missing or damaged file before anything starts
        folder, *former = folders or [home / "campaigns"]
        return cls(CampaignFolder(folder, chosen, former), Links(home / FILE_NAME), language)

    def open(self, path: Path) -> None:
        """The lobby follows this campaign from now on, also after a restart."""
        self.opened = path
        with suppress(StorageError):
            self.links.note_opened(path)

    def move(self, path: Path, to: Path) -> None:
        moving.move(path, to, self.links)
        self.queues.follow(path, to)
        if self.campaigns.named == path:
            self.campaigns.named = to
        if self.opened == path:
            self.opened = to if to in self.campaigns.paths().values() else None

    def master_path(self, campaign: str | None = None) -> str:
        home = f"/gm/{self.links.master}/"
        return f"{home}c/{quote(campaign, safe='')}/" if campaign else home

    def master_link(self) -> str:
        named = self.campaigns.named
        path = self.master_path(name_of(named) if named else None)
        return f"http://{LOOPBACK}:{self.port}{path}"

    def players_link(self) -> str:
        named = self.campaigns.named
        return self.seat_link(self.links.tokens(named)[0] if named else self.links.lobby)

    def seat_link(self, token: str, address: str | None = None) -> str:
        host = address if address in self.addresses else next(iter(self.addresses), LOOPBACK)
        return f"http://{host}:{self.port}/p/{token}/"
