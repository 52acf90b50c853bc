"""The library of foes, for scripts."""

from pathlib import Path
from typing import Any

from scathe.api.campaign import File
from scathe.errors import BadInput
from scathe.files import database
from scathe.rules.registry import named_system
from scathe.services import import_export, library, lineups
from scathe.services.loading import load, read_rosters


class Library:
    """The foes that all of the user's campaigns of one game share."""

    def __init__(self, rules: File) -> None:
        self._library = library.Library(named_system(rules))

    def search(self, words: str = "") -> list[dict[str, Any]]:
        """Each foe's roster keys, and `house` for those that come with the game."""
        return [foe.entrant.plain() | {"house": foe.is_house} for foe in self._library.foes(words)]

    def save(self, file: File, *names: str) -> None:
        """These fighters of a campaign or any roster, or else all. Namesakes are replaced."""
        rules = self._library.system.id
        if names:
            campaign = load(Path(file), rules)
            library.save(self._library, [m for who in names for m in lineups.named(campaign, who)])
        else:
            library.take_in(self._library, read_rosters([Path(file)], rules))

    def remove(self, name: str) -> None:
        self._library.remove(name)

    def export(self, file: File) -> None:
        """The user's own foes, as `.toml`, `.csv` or `.xlsx`. It never overwrites a file."""
        path, forms = Path(file), {f".{form}": form for form in import_export.FORMATS}
        if (form := forms.get(path.suffix.lower())) is None:
            raise BadInput("its ending must be one of: {endings}", endings=(*forms,)).at(str(path))
        if path.exists():
            raise BadInput("it exists already, and is never overwritten").at(str(path))
        with database.draft(path) as beside:
            found = library.as_campaign(self._library)
            beside.write_bytes(import_export.export_fighters(found, form))
            beside.replace(path)
