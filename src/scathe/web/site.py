"""One running server: its campaigns, its links, and what its pages share."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote

from platformdirs import user_data_path

from scathe.services.table import Table
from scathe.web.campaigns import CampaignFolder, name_of
from scathe.web.jobs import Jobs
from scathe.web.links import Links
from scathe.web.live import Broadcast
from scathe.web.network import LOOPBACK


def default_home() -> Path:
    """The folder for the user's campaigns and links."""
    return Path(os.environ.get("SCATHE_HOME") or user_data_path("scathe", appauthor=False))


@dataclass
class Site:
    campaigns: CampaignFolder
    links: Links
    language: str = "en"
    port: int = 0
    lan: bool = False
    addresses: list[str] = field(default_factory=list)
    opened: Path | None = None  # the campaign last on the game master's screen
    broadcast: Broadcast = field(default_factory=Broadcast)
    jobs: Jobs = field(default_factory=Jobs)

    @classmethod
    def at(cls, home: Path, chosen: Path | None = None, language: str = "en") -> Self:
        """`chosen` is a campaign, or a folder that takes the place of the user's campaigns."""
        if chosen and chosen.is_dir():
            return cls(CampaignFolder(chosen), Links(home / "links.json"), language)
        if chosen:
            Table(chosen).read()  # names a missing or damaged file before anything starts
        return cls(CampaignFolder(home / "campaigns", chosen), Links(home / "links.json"), language)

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
