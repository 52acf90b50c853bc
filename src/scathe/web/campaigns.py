"""The campaigns that the server may open. A request picks one by name, and never names a path."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from scathe.errors import BadInput, ScatheError, excerpt
from scathe.files.database import explained
from scathe.files.folders import ARCHIVE
from scathe.play.campaign import Campaign
from scathe.services.table import Table
from scathe.text import Text, folded
from scathe.web.links import uri_of

SUFFIX = ".scathe"
MOST_NAME_BYTES = 200  # leaves room for the suffixes within any file system's 255

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z]\w*$")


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


def name_of(file: Path | str) -> str:
    """Without its extension. A full stop as in `3. Abend` starts none."""
    return _EXTENSION.sub("", readable(Path(file).name))


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    used = set(map(folded, taken))
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if folded(name) not in used)


def _campaigns_in(folders: Iterable[Path]) -> dict[str, Path]:
    """Namesakes are numbered. `._NAME` is what macOS leaves beside a file on a USB stick."""
    found: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            if path.is_file() and not path.name.startswith("._"):
                name = name_of(path)
                found[unused_name(name, found) if name in found else name] = path
    return found


class CampaignFolder:
    """The campaigns in `folder` and in `former` ones, and one `named` from anywhere else."""

    def __init__(
        self, folder: Path, named: Path | None = None, former: Sequence[Path] = ()
    ) -> None:
        self.folder, self.named, self.former = folder, named, former

    def paths(self) -> dict[str, Path]:
        named = {name_of(self.named): self.named} if self.named else {}
        return _campaigns_in([self.folder, *self.former]) | named

    def put_away(self) -> dict[str, Path]:
        return _campaigns_in(folder / ARCHIVE for folder in (self.folder, *self.former))

    def strays(self) -> dict[str, Path]:
        """Those that are still in a former folder."""
        return {name: path for name, path in self.paths().items() if path.parent in self.former}

    def path(self, name: str, among: Mapping[str, Path] | None = None) -> Path:
        if (path := (self.paths() if among is None else among).get(name)) is None:
            raise NotFound("there is no campaign “{name}”", name=excerpt(name))
        return path

    def located(self, uri: str) -> Path | None:
        return next((path for path in self.paths().values() if uri_of(path) == uri), None)

    def files(self) -> list[CampaignFile]:
        """The last one played comes first."""
        return sorted(self._read(), key=lambda file: file.changed, reverse=True)

    def _read(self) -> Iterator[CampaignFile]:
        for name, path in self.paths().items():
            changed = datetime.fromtimestamp(path.stat().st_mtime if path.exists() else 0)
            try:
                yield CampaignFile(name, changed, Table(path).read().campaign)
            except ScatheError as error:
                yield CampaignFile(name, changed, fault=error.cause)

    def place_for(self, name: str) -> Path:
        """Where a new campaign of that name goes."""
        self.check_name(name)
        return self.new_path(name)

    def check_name(self, name: str, but: str | None = None) -> None:
        """It must suit every file system, and be free, unless it is that of `but`."""
        if not name:
            raise BadInput("a value is needed").under("name")
        if _UNFIT.search(name) or not name.isprintable():
            raise BadInput(
                "this cannot be the name of a file; leave out {signs} and dots at either end",
                signs='\\ / : * ? " < > |',
            ).under("name")
        if len(name.encode()) > MOST_NAME_BYTES:
            raise BadInput("this is too long for the name of a file").under("name")
        if folded(name) in map(folded, self.paths().keys() - {but}):
            raise BadInput("there is a campaign of this name already").under("name")

    def new_path(self, name: str) -> Path:
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / (name + SUFFIX)

    def free_name(self, wanted: str) -> str:
        """A name like the one wanted that `place_for` takes."""
        return unused_name(_UNFIT.sub("_", excerpt(wanted)[:45]) or "_", self.paths())
