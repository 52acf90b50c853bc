"""Catalogues are read as polib reads them."""

from pathlib import Path

import polib
import pytest

import scathe
from scathe.files.catalogues import catalogue

ROOT = Path(scathe.__file__).parent
WRITTEN = {
    "nothing": "",
    "no header": 'msgid "a"\nmsgstr "b"',
    "comments": '# one\n#: two.py:3\n#, fuzzy\n#| msgid "old"\nmsgid "a # b"\nmsgstr "#~ c"\n',
    "escapes": 'msgid "a \\"b\\""\n"\\n\\t\\\\"\nmsgstr ""\n"c\\nmsgid \\"d\\""\n',
    "obsolete": '#~| msgid "z"\n#~ msgid ""\n#~ "a "\n#~ "b"\n#~ msgstr "c"\n',
    "line ends of Windows": 'msgid "a"\r\nmsgstr "b"\r\n"c"\r\n',
    "byte order mark": '\ufeffmsgid "a"\nmsgstr "b"\n',
    "loose spaces": ' msgid  "a" \n  "b"\nmsgstr\t"c"\n',
    "context": 'msgctxt "x"\nmsgid "a"\nmsgstr "b"\n',
    "plural": 'msgid "a"\nmsgid_plural "as"\nmsgstr[0] "b"\n\nmsgid "c"\nmsgstr "d"\n',
}


def by_polib(path):
    return {entry.msgid: entry.msgstr for entry in polib.pofile(str(path), encoding="utf-8")}


def test_our_own_catalogues_are_read_in_full_without_polib(monkeypatch):
    expected = {path: by_polib(path) for path in ROOT.glob("**/locale/*.po")}
    monkeypatch.delattr(polib, "pofile")
    assert expected
    for path, entries in expected.items():
        assert catalogue.__wrapped__(path.parents[1], path.stem) == entries


@pytest.mark.parametrize("case", WRITTEN)
def test_a_games_catalogue_may_be_written_in_any_way_that_gettext_allows(tmp_path, case):
    path = tmp_path / "locale" / "de.po"
    path.parent.mkdir()
    path.write_bytes(WRITTEN[case].encode())
    assert catalogue(tmp_path, "de") == by_polib(path)
