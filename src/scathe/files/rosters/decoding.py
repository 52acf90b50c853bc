"""Text from bytes, in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import re

from scathe.errors import BadInput
from scathe.files.rosters.refusals import damaged, no_roster

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_STRAY_ZEROS = 3  # so few are named where they stand; more mean that it is not text
_SAMPLE = 100_000
_EIGHT_BIT = ("cp1252", "mac_roman", "cp850")  # Windows, and Excel's "Macintosh" and "MS-DOS"
_LIKELY = re.compile(
    r"(?<=[A-Za-z])[äöüßàâçéèêëîïôùûœ](?![A-Z])|(?<![\w])[äöüçéêîœÄÖÜÇÉÎŒ](?=[a-z])"
    r"|(?<=[A-Z])[ÄÖÜÇÉÈ]|(?<=[A-Za-z])’(?=\w)"
)
_UNLIKELY_ON_WINDOWS = re.compile(
    r"\ufffd|(?<=[A-Za-z])(?:[‚ƒ„†‡ˆ‰‹•˜™›”§](?=[a-z])|š(?=[b-df-hlnprsz]))|(?<=[a-z])[ŠŽŸ]"
    r"|(?<=[A-Z])[ŠŽŸ](?=[a-z])|ƒ(?=[a-z])"
)
_ACCENTED = re.compile("[À-ſ]")


def decoded(content: bytes) -> str:
    """Without a byte-order mark, and with `\\n` for every kind of line end."""
    if encoding := _wide_encoding(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            raise damaged() from None
    else:
        text = _narrow(content)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if text.count("\x00") > _STRAY_ZEROS:
        raise no_roster()
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _unfenced(text)


def _unfenced(text: str) -> str:
    """Without the ``` lines around text that was copied from a chat or a forum."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("\n```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def opening(content: bytes) -> str:
    """The first character that is no space."""
    start = content[:4096].decode(_wide_encoding(content) or "utf-8", "replace")
    return start.lstrip("\ufeff").lstrip()[:1]


def _wide_encoding(content: bytes) -> str | None:
    """By its mark, or else by the zero bytes that UTF-16 puts beside Latin letters."""
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:200]
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if start[high::2].count(0) > len(start) // 4 and 0 not in start[low::2]:
            return encoding
    return None


def _narrow(content: bytes) -> str:
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        first_stray = error.start
    if content.startswith(codecs.BOM_UTF8) or _ACCENTED.search(content.decode("utf-8", "ignore")):
        line = content.count(b"\n", 0, first_stray) + 1
        raise BadInput(
            "line {line} is in another encoding than the rest; save the file as UTF-8", line=line
        )
    sample = content[max(0, first_stray - 1) :][:_SAMPLE]
    if not _UNLIKELY_ON_WINDOWS.search(sample.decode("cp1252", "replace")):
        return content.decode("cp1252", "replace")
    return content.decode(max(_EIGHT_BIT, key=lambda code: _likelihood(sample, code)), "replace")


def _likelihood(sample: bytes, encoding: str) -> int:
    """The letters of German and French that it finds in their places; common ones count twice."""
    letters = _LIKELY.findall(sample.decode(encoding, "replace"))
    return len(letters) + sum(letter in "äöüé" for letter in letters)
