"""The gettext catalogues, read only when needed. Each package keeps `locale/LANGUAGE.po`."""

import re
from functools import cache
from pathlib import Path

import msgspec

_COMMENT = re.compile(r"\n#(?:~ |.*)")  # of an obsolete entry, only the mark


@cache
def catalogue(home: Path, code: str) -> dict[str, str]:
    """Obsolete entries count too: an old log may still hold their messages."""
    path = home / "locale" / f"{code}.po"
    if not path.is_file():
        return {}
    try:
        return _plain_entries(path.read_text(encoding="utf-8"))
    except msgspec.DecodeError:  # such as for a context or plural forms
        import polib

        return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path), encoding="utf-8")}


def _plain_entries(text: str) -> dict[str, str]:
    """Pairs of `msgid` and `msgstr` are nearly JSON, which is read many times as fast."""
    lines = _COMMENT.sub("\n", "\n" + text).replace('"\n"', "")
    pairs = lines.replace("\nmsgid ", ",").replace("\nmsgstr ", ":")
    entries = msgspec.json.decode('{"": ""' + pairs + "}", type=dict[str, str])
    del entries[""]  # the header
    return entries
