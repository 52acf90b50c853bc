"""Where a user's campaigns are kept, and moving one with all that belongs to it."""

import os
import shutil
from pathlib import Path

import platformdirs

from scathe.errors import BadInput
from scathe.files import backups, database
from scathe.files.journals import journal

ARCHIVE = "archive"

# Where the Microsoft Store's Python really keeps what a program writes to the local AppData.
_REDIRECTED = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/scathe/campaigns"


def default_home() -> Path:
    """The folder for what is private to the user, such as the links."""
    return Path(
        os.environ.get("SCATHE_HOME") or platformdirs.user_data_path("scathe", appauthor=False)
    )


def campaign_folders() -> list[Path]:
    """That for new campaigns, and then those that earlier releases used.

    The documents outlive Scathe and Python. AppData is cleared with the Store's Python.
    """
    home = default_home()
    if os.environ.get("SCATHE_HOME"):
        return [home / "campaigns"]
    former = [home / "campaigns", *sorted(home.parent.glob(_REDIRECTED))]
    distinct = {folder.resolve(): folder for folder in reversed(former)}
    return [platformdirs.user_documents_path() / "Scathe", *reversed(distinct.values())]


def archived(path: Path) -> Path:
    """Where a campaign is put away."""
    return path.parent / ARCHIVE / path.name


def move(path: Path, to: Path) -> None:
    """With its backups, and never over another file. A damaged campaign can be moved as well."""
    if not database.is_database(path) and path.suffix != ".scathe":
        raise database.Foreign().at(str(path))
    if os.path.lexists(to) and not _is_respelt(path, to):
        raise BadInput("it exists already, and is never overwritten").at(str(to))
    with database.explained(to):
        if to.parent.name == ARCHIVE:
            to.parent.mkdir(exist_ok=True)
        journal(to).unlink(missing_ok=True)
    with database.explained(path):
        shutil.move(path, to)
        if journal(path).exists():
            shutil.move(journal(path), journal(to))
        _move_folder(backups.folder(path), backups.folder(to))


def _move_folder(folder: Path, to: Path) -> None:
    if not folder.is_dir():
        return
    if not to.exists() or _is_respelt(folder, to):
        shutil.move(folder, to)
        return
    for file in folder.iterdir():  # to those of a deleted namesake, which stay
        shutil.move(file, to / file.name)
    folder.rmdir()


def _is_respelt(path: Path, to: Path) -> bool:
    """The same file, where the file system ignores letter case."""
    return path.name != to.name and to.exists() and path.samefile(to)
