"""The gettext catalogues, read only when needed. Each package keeps `locale/LANGUAGE.po`."""

from functools import cache
from pathlib import Path


@cache
def catalogue(home: Path, code: str) -> dict[str, str]:
    import polib

    path = home / "locale" / f"{code}.po"
    if not path.is_file():
        return {}
    # Obsolete entries count too: an old log may still hold their messages.
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path), encoding="utf-8")}
