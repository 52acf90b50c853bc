"""The campaigns that the server may open. A request picks one by name, and never names a path."""

import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from scathe.errors import BadInput, ScatheError, excerpt
from scathe.files.database import explained
from scathe.play.campaign import Campaign
from scathe.services.table import Table
from scathe.text import Text, folded

SUFFIX = ".scathe"
MOST_NAME_BYTES = 200  # leaves room for the suffixes within any file system's 255

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


class NotFound(ScatheError):
    """No such page, link or campaign."""


class CampaignFile(Struct, frozen=True):
    """One file in the folder: its campaign, or else why it cannot be opened."""

    name: str
    changed: datetime
    campaign: Campaign | None = None
    fault: Text | None = None


def readable(path: Path | str) -> str:
    """As text, whatever bytes the file system holds."""
    return os.fsencode(path).decode(errors="replace")


def name_of(path: Path) -> str:
    return readable(path.stem)


class CampaignFolder:
    """The campaigns in `folder`, and one `named` from anywhere else."""

    def __init__(self, folder: Path, named: Path | None = None) -> None:
        self.folder, self.named = folder, named

    def paths(self) -> dict[str, Path]:
        found = [path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()]
        return {name_of(path): path for path in (*found, *filter(None, [self.named]))}

    def path(self, name: str) -> Path:
        if (path := self.paths().get(name)) is None:
            raise NotFound("there is no campaign “{name}”", name=excerpt(name))
        return path

    def located(self, uri: str) -> Path | None:
        return next((p for p in self.paths().values() if p.resolve().as_uri() == uri), None)

    def files(self) -> list[CampaignFile]:
        """The last one played comes first."""
        return sorted(self._volumes(), key=lambda file: file.changed, reverse=True)

    def _volumes(self) -> Iterator[CampaignFile]:
        for name, path in self.paths().items():
            changed = datetime.fromtimestamp(path.stat().st_mtime if path.exists() else 0)
            try:
                yield CampaignFile(name, changed, Table(path).read().campaign)
            except ScatheError as error:
                yield CampaignFile(name, changed, fault=error.cause)

    def place_for(self, name: str) -> Path:
        """Where a new campaign of that name goes."""
        if not name:
            raise BadInput("a value is needed").under("name")
        if _UNFIT.search(name) or not name.isprintable():
            raise BadInput(
                "this cannot be the name of a file; leave out {signs} and dots at either end",
                signs='\\ / : * ? " < > |',
            ).under("name")
        if len(name.encode()) > MOST_NAME_BYTES:
            raise BadInput("this is too long for the name of a file").under("name")
        if folded(name) in map(folded, self.paths()):
            raise BadInput("there is a campaign of this name already").under("name")
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / (name + SUFFIX)

    def free_name(self, wanted: str) -> str:
        """A name like the one wanted that `place_for` takes."""
        taken, stem = set(map(folded, self.paths())), _UNFIT.sub("_", excerpt(wanted)[:45]) or "_"
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        return next(name for name in names if folded(name) not in taken)
