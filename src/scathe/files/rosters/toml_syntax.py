"""TOML as people type and paste it.

Sound TOML is read as it stands. Any other is mended first, line for line: typeset quotes and
spaces, keys with accents, values without quotes (`ja`, `15,0`, `2W6+3`), a table over several
lines. Every key reads its value from text, so a bare value only needs quotes put around it.
"""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from scathe import limits
from scathe.errors import BadInput, Faults, excerpt
from scathe.files.rosters.refusals import check_lines, check_tables, check_values, too_deep
from scathe.play.roster import check_fighters
from scathe.text import Text

_MENDED_CHARACTERS = 4_000_000  # all attempts together, which bounds the time for a broken file

_LONG = r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}''' + r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
_TEXT = re.compile(_LONG + r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""", re.DOTALL)
_VALUE_MARKS = re.compile(r"[=\[]|,(?![ \w-]*+=)")
_TABLE_MARKS = re.compile(r"\{|\.(?![0-9]+\s*[\n,\]}])|^[ \t]*+\[", re.MULTILINE)
_LISTED_TABLE = re.compile(r"^[ \t]*+\[\[[^.\[\]\n]++\]\]", re.MULTILINE)
_DEEP = re.compile(
    rf"(?<![^\n\[{{,])(?:[^.\n=,\[{{]*+\.){{{limits.NESTING}}}"  # a.b.c = 1
    rf"|(?:[\[{{][^\[\]{{}}]*+){{{limits.NESTING}}}"
)
_LONG_NUMBER = re.compile(r"(?<![0-9A-Fa-f_])[0-9A-Fa-f_]{1000}")

_SPACE = r"(?:[^\S\n]|[\u200b\u200e\u200f\u2060\ufeff])"
_ENDS = rf"(?={_SPACE}*+(?:[,;\]}}#\n]|$))"
_FILLER = re.compile(rf"{_SPACE}++|#[^\n]*+")
_HEADER = re.compile(r"(\[\[?)([^\[\]\n]{1,500})\]\]?")
_KEY = re.compile(r"([^=:\n#{}\[\],]{1,500})[=:＝]")
_STRING = re.compile(rf"""{_LONG}|"(?:[^"\\\n]++|\\.)*+"{_ENDS}|'[^'\n]*+'{_ENDS}""", re.DOTALL)
_TYPESET = re.compile(rf"""["'“”„‘’‚«»]([^\n=]{{0,{limits.NOTE_LENGTH}}}?)["'“”‘’«»]{_ENDS}""")
_CODE = r"""\[[^\[\]\n"']{1,50}\](?= ?\w)"""  # [St-1]M is no list
_BARE = {
    "": re.compile(rf"""(?:{_CODE}|[^\s"'“„«\[{{])(?:[^\n#]|(?<=\S)#)*+"""),
    "[": re.compile(rf"""(?:{_CODE}|[^\s"'“„«\[\]{{}},])[^\n#,\]}}]*+"""),
    "{": re.compile(rf"""(?:{_CODE}|[^\s"'“„«\[\]{{}},])(?:[^\n#,}}]|(?<=\d),(?=\d))*+"""),
}
_ESCAPE = re.compile(r"""(\\(?:[btnfr"\\\n]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}))|\\""")
_REST_OF_LINE = re.compile(r"[^\n]+")
_PLACE = re.compile(r"\(at line (\d+), column \d+\)")

Header = Callable[[str], str | None]
"""Gives the one spelling of a table that the file lists many of, and None for any other."""


def parse_toml(text: str, listed: Header) -> tuple[dict[str, Any], list[BadInput]]:
    """The document, and the faults of the lines that had to be left out of it."""
    _check_size(text)
    try:
        document = _loads(text)
        if sum(listed(word) is not None for word in list(document)[: limits.LIST_LENGTH]) <= 1:
            return document, []
    except tomllib.TOMLDecodeError as error:
        if len(text) > _MENDED_CHARACTERS:
            raise _fault(error, text.split("\n"))[1] from None
    written, lines = text.split("\n"), _Mender(text, listed).mended().split("\n")
    faults: list[BadInput] = []
    for _ in range(max(1, min(limits.LIST_LENGTH, _MENDED_CHARACTERS // len(text)))):
        try:
            return _loads("\n".join(lines)), faults
        except tomllib.TOMLDecodeError as error:
            index, fault = _fault(error, written)
            faults.append(fault)
            if not _stands_alone(written[index]) or not lines[index]:
                break
            lines[index] = ""
    raise Faults(faults)


def _loads(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=str)  # `1.000` must not quietly become 1
    except RecursionError:
        raise too_deep() from None


def _check_size(text: str) -> None:
    """Refuses beforehand what would keep the parser busy for long."""
    check_lines(text.count("\n"))
    bare = _TEXT.sub("", text)
    if _DEEP.search(bare):
        raise too_deep()
    check_fighters(len(_LISTED_TABLE.findall(bare)))
    check_values(_VALUE_MARKS.subn("", bare, count=limits.VALUES + 1)[1])
    check_tables(_TABLE_MARKS.subn("", bare, count=limits.TABLES + 1)[1])
    if _LONG_NUMBER.search(bare):
        raise BadInput("past the limit of {limit} for a number", limit=limits.NUMBER)


def _fault(error: tomllib.TOMLDecodeError, lines: list[str]) -> tuple[int, BadInput]:
    place = _PLACE.search(str(error))
    if not place:
        last = max(index for index, line in enumerate(lines) if line.strip() or not index)
        fault = BadInput("the file ends before a quotation mark or bracket is closed")
        return last, fault.at(Text("line {number}", number=last + 1))
    index = min(int(place[1]), len(lines)) - 1
    found = excerpt(lines[index].strip())
    if str(error).startswith(("Cannot", "Duplicate")):
        fault = BadInput("“{found}” repeats a key; is a line [[fighter]] missing?", found=found)
    else:
        fault = BadInput(
            "“{found}” cannot be read; write key = value, and close each quotation mark and "
            "bracket",
            found=found,
        )
    return index, fault.at(Text("line {number}", number=index + 1))


def _stands_alone(line: str) -> bool:
    """Whether the lines after it still make sense without it."""
    return not re.search(r"[\[\]{}]|\"\"\"|'''", line)


class _Mender:
    def __init__(self, text: str, listed: Header) -> None:
        self._text, self._listed, self._at = text, listed, 0
        self._out: list[str] = []
        self._open = [""]  # the brackets around this point
        self._held_lines = 0  # line ends within an inline table, given back after it
        self._wants_key, self._wants_value = True, False

    def mended(self) -> str:
        while self._at < len(self._text):
            if not self._take(_FILLER):
                self._out.append(self._key() or self._value() or self._sign())
        return "".join(self._out)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _key(self) -> str | None:
        if not self._wants_key:
            return None
        if not self._open[-1] and (header := self._take(_HEADER)):
            self._wants_key = False
            first, *rest = _words(header[2])
            listed = self._listed(first)
            opening = "[[" if listed and not rest else header[1]
            return opening + _dotted([listed or first, *rest]) + "]" * len(opening)
        if key := self._take(_KEY):
            self._wants_key, self._wants_value = False, True
            return _dotted(_words(key[1])) + "="
        return None

    def _value(self) -> str | None:
        if not self._wants_value:
            return None
        if string := self._take(_STRING):
            value = string[0]
            if value.startswith('"'):
                value = _ESCAPE.sub(lambda escape: escape[1] or "\\\\", value)
        elif typeset := self._take(_TYPESET):
            value = _quoted(typeset[1])
        elif bare := self._take(_BARE[self._open[-1]]):
            value = bare[0] if "=" in bare[0] else _quoted(bare[0].rstrip().rstrip(",;"))
        elif self._text[self._at] == "\n" and not self._open[-1]:
            value = '""'
        else:
            return None
        self._wants_value = False
        return value

    def _sign(self) -> str:
        sign, inside = self._text[self._at], self._open[-1]
        self._at += 1
        if sign == "\n":
            return self._line_end()
        if sign in "[{":
            self._open.append(inside := sign)
            if len(self._open) > limits.NESTING:
                raise too_deep()
        elif sign in "]}" and inside:
            self._open.pop()
            while sign == "}" and self._out[-1] in ("", ","):
                self._out.pop()
        elif sign in ",;" and not inside:
            return ""
        elif sign != ",":  # past mending: the parser names the line
            sign += self._rest_of_line()
        self._wants_key = sign in ("{", ",") and inside == "{"
        self._wants_value = sign in ("[", ",") and inside == "["
        return sign

    def _rest_of_line(self) -> str:
        return rest[0] if (rest := self._take(_REST_OF_LINE)) else ""

    def _line_end(self) -> str:
        if self._open[-1] == "{":
            self._held_lines += 1
            return ""
        if not self._open[-1]:
            self._wants_key, self._wants_value = True, False
        held, self._held_lines = self._held_lines, 0
        return "\n" * (1 + held)


def _words(dotted: str) -> list[str]:
    return [re.sub(rf"""{_SPACE}|["'“”„‘’«»]""", " ", word).strip() for word in dotted.split(".")]


def _dotted(words: list[str]) -> str:
    if len(words) > limits.NESTING:
        raise too_deep()
    return ".".join(map(_quoted, words))


def _quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)
