"""Moving a campaign so that its players' links go on working."""

from pathlib import Path

from scathe.files import folders
from scathe.web.links import FILE_NAME, Links


def move(path: Path, to: Path, links: Links | None = None) -> None:
    """By default with the user's own links, if there are any."""
    if links is None and (file := folders.default_home() / FILE_NAME).exists():
        links = Links(file)
    was = path.resolve()
    folders.move(path, to)
    if links:
        links.follow(was, to)
