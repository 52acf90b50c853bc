"""The kinds of key. Each reads its value however a person or a spreadsheet writes it."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from scathe import limits
from scathe.dice import Basis
from scathe.errors import BadInput, Faults, excerpt, unknown
from scathe.rules.records import Key, Record, V
from scathe.text import Text, spellings, typed

R = TypeVar("R", bound=Record)

_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:[.,](?:0{1,2}|0{4,}))?")
_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}[.,'][0-9]{3}")
_GROUPED = re.compile(r"\s*[+-]?[0-9]{1,3}(?:\s[0-9]{3})+\s*")
_EXPONENT = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[0-9]")  # a spreadsheet's 1.3E+01
# A semicolon, or a comma before a word outside brackets: `Axe, Pike (2W6, point)` are two.
_BETWEEN_PARTS = r";|,(?=\s*[^\W\d]{3})(?![^()]{0,200}\))"
_YES = {"true", "yes", "y", "on", "x", "1", "ja", "j", "wahr", "oui", "o", "vrai", *"✓✔☑☒✅×"}
_NO = {"false", "no", "n", "off", "-", "0", "nein", "falsch", "non", "faux", "☐"}
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff "


class Declared(TypedDict, total=False):
    default: object
    required: bool
    help: Text | None
    basis: Basis | None


def parse_whole(raw: object, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    number = int(raw) if isinstance(raw, int) and not isinstance(raw, bool) else _typed_whole(raw)
    if abs(number) > max(most, limits.NUMBER):
        raise BadInput("past the limit of {limit} for a number", limit=max(most, limits.NUMBER))
    if number < least:
        raise BadInput("must be at least {least}, not {number}", least=least, number=number)
    if number > most:
        raise BadInput("must be at most {most}, not {number}", most=most, number=number)
    return number


def _typed_whole(raw: object) -> int:
    """`15`, `+2`, `− 1`, `15,0` or `1 000`. Two numbers side by side are not one."""
    words = str(raw) if isinstance(raw, str | float) else ""
    if len(words) > limits.NAME_LENGTH:
        raise BadInput("past the limit of {limit} characters", limit=limits.NAME_LENGTH)
    if words.isascii() and words.isdigit():
        return int(words)
    if not re.search(r"\d\s+\d", words) or _GROUPED.fullmatch(words):
        words = typed(words)
    if match := _WHOLE.fullmatch(words):
        return int(match[1])
    if _EXPONENT.fullmatch(words) and (number := Fraction(words.replace(",", "."))) == int(number):
        return int(number)
    if _THOUSANDS.fullmatch(words):
        raise BadInput("“{found}” is ambiguous; write it without a separator", found=excerpt(raw))
    raise BadInput("“{found}” is not a whole number", found=excerpt(raw))


def _words(raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise BadInput("text is expected, not “{found}”", found=excerpt(raw))
    return str(raw).strip()


def _keyword(raw: object) -> str:
    return raw.strip()[: limits.NAME_LENGTH] if isinstance(raw, str) else excerpt(raw)


def _structure(raw: object) -> object:
    """A list or table; a flag or a cell holds one as inline TOML. `[St-1]M` is neither."""
    if isinstance(raw, str) and raw.strip()[:1] + raw.rstrip()[-1:] in ("[]", "{}"):
        if len(raw) > limits.NOTE_LENGTH or re.search(r"(?<!\w)\w{1000}", raw):
            raise BadInput("past the limit of {limit} characters", limit=limits.NOTE_LENGTH)
        if raw.count(",") > 5 * limits.LIST_LENGTH:
            raise BadInput("past the limit of {limit} items in a list", limit=limits.LIST_LENGTH)
        try:
            return tomllib.loads(f"value = {raw.strip()}")["value"]
        except (ValueError, RecursionError):
            raise BadInput("“{found}” is not a TOML list or table", found=excerpt(raw)) from None
    return raw


def _items(raw: object, separators: str) -> Sequence[object]:
    raw = _structure(raw)
    if isinstance(raw, str):
        raw = [part for part in re.split(separators, raw) if part.strip()]
    items = raw if isinstance(raw, list | tuple) else [raw]
    if len(items) > limits.LIST_LENGTH:
        raise BadInput("past the limit of {limit} items in a list", limit=limits.LIST_LENGTH)
    return items


class Whole(Key[int]):
    def __init__(
        self,
        label: str,
        *aliases: str,
        least: int = -limits.NUMBER,
        most: int = limits.NUMBER,
        **declared: Unpack[Declared],
    ) -> None:
        self.least, self.most = least, most
        super().__init__(label, *aliases, **declared)

    def parse(self, raw: object) -> int:
        return parse_whole(raw, self.least, self.most)


class Wholes(Key[tuple[int, ...]]):
    """Whole numbers: `[1, 3, 6]` or `1,3,6`."""

    def parse(self, raw: object) -> tuple[int, ...]:
        return tuple(parse_whole(item) for item in _items(raw, r"[\s,;]+"))

    def plain(self, value: tuple[int, ...]) -> list[int]:
        return list(value)


class Flag(Key[bool]):
    """Yes or no; no by default."""

    def __init__(self, label: str, *aliases: str, **declared: Unpack[Declared]) -> None:
        declared.setdefault("default", False)
        super().__init__(label, *aliases, **declared)

    def parse(self, raw: object) -> bool:
        word = re.sub(r"[.,]0*$|\ufe0f", "", typed(_keyword(raw)).casefold())
        if word not in _YES | _NO:
            raise BadInput("“{found}” is neither yes nor no", found=excerpt(raw))
        return word in _YES


class Words(Key[str]):
    """The user's own text: a name on one line, or if `long` a note on several."""

    def __init__(
        self, label: str, *aliases: str, long: bool = False, **declared: Unpack[Declared]
    ) -> None:
        self.long = long
        super().__init__(label, *aliases, **declared)

    def parse(self, raw: object) -> str:
        words, limit = _words(raw), limits.NOTE_LENGTH if self.long else limits.NAME_LENGTH
        if len(words) <= 4 * limit:
            words = unicodedata.normalize("NFC", words)
        if len(words) > limit:
            raise BadInput("past the limit of {limit} characters", limit=limit)
        words = "\n".join(words.splitlines()) if self.long else " ".join(words.split())
        words = words.strip(_INVISIBLE)
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", words):
            raise BadInput("“{found}” holds a control character", found=excerpt(words))
        return words


class Pick(Words):
    """One of several things that depend on the fighters, such as a weapon or a wound.

    `among` takes the `Scene` and gives each name with its label. The table matches what the user
    typed against them, so the action gets an exact name. `meaning` takes the `Scene` and a word
    that matches none of them, such as a zone's number or its German name, and gives the name on
    offer that it stands for, if any. For a weapon, `in_hand` gives the name that is meant if none
    is given, so that a form can show it.
    """

    def __init__(
        self,
        label: str,
        *aliases: str,
        among: Callable[[Any], Mapping[str, Text]],
        meaning: Callable[[Any, str], str | None] = lambda scene, word: None,
        in_hand: Callable[[Any], str] = lambda scene: "",
        **declared: Unpack[Declared],
    ) -> None:
        self.among, self.meaning, self.in_hand = among, meaning, in_hand
        super().__init__(label, *aliases, **declared)


class Code(Key[V]):
    """A value in a notation of the game, such as `2W6+3`. Its `str` must read back.

    An example with words in it is a `Text`, and must be read in each of its translations.
    """

    def __init__(
        self,
        label: str,
        *aliases: str,
        read: Callable[[str], V],
        example: str | Text,
        **declared: Unpack[Declared],
    ) -> None:
        self.read, self.example = read, example
        super().__init__(label, *aliases, **declared)

    def parse(self, raw: object) -> V:
        words = _words(raw)
        if len(words) > limits.NAME_LENGTH:
            raise BadInput("past the limit of {limit} characters", limit=limits.NAME_LENGTH)
        return self.read(words)

    def plain(self, value: V) -> str:
        return str(value)


class Choice:
    """One value of a `OneOf` or `SomeOf`: its English name, its label and the game's words."""

    def __init__(self, name: str, label: str, *aliases: str) -> None:
        self.name, self.label, self.words = name, Text(label), (name, *aliases)
        self.spellings = {form for word in (*self.words, label) for form in spellings(word)}

    def is_called(self, word: str) -> bool:
        return bool(self.spellings & spellings(word))


class _Among(Key[V]):
    def __init__(
        self, label: str, *aliases: str, among: Sequence[Choice], **declared: Unpack[Declared]
    ) -> None:
        self.choices = {choice.name: choice for choice in among}
        super().__init__(label, *aliases, **declared)

    def _chosen(self, raw: object) -> str:
        word = _keyword(raw)
        if word in self.choices:
            return word
        forms = spellings(word)
        for name, choice in self.choices.items():
            if forms & choice.spellings:
                return name
        raise unknown(Text("value"), word, self.choices)


class OneOf(_Among[str]):
    def parse(self, raw: object) -> str:
        return self._chosen(raw)


class SomeOf(_Among[tuple[str, ...]]):
    """Any of the choices, each once: a list, or names apart by commas."""

    def parse(self, raw: object) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self._chosen, _items(raw, r"[,;+]"))))

    def plain(self, value: tuple[str, ...]) -> list[str]:
        return list(value)


class _Nested(Key[V], Generic[V, R]):
    def __init__(
        self,
        label: str,
        *aliases: str,
        of: type[R],
        short: Callable[[object], Mapping[str, object]] | None = None,
        **declared: Unpack[Declared],
    ) -> None:
        """`short` expands a bare value, such as a weapon's name from the equipment list."""
        self.of, self.short = of, short
        super().__init__(label, *aliases, **declared)

    def _record(self, raw: object) -> R:
        if isinstance(raw, self.of):
            return raw
        raw = _structure(raw)
        if self.short and isinstance(raw, str | int | float):
            raw = self.short(raw)
        if not isinstance(raw, Mapping):
            keys = tuple(self.of.keys)
            raise BadInput("a table is expected, with keys from: {keys}", keys=keys)
        return self.of(**{str(word): value for word, value in raw.items()})


class Part(_Nested[R, R]):
    """A record within the record, such as a shield."""

    def parse(self, raw: object) -> R:
        return self._record(raw)

    def plain(self, value: R) -> dict[str, Any]:
        return value.plain()


class Parts(_Nested[tuple[R, ...], R]):
    """Any number of records, such as weapons. A single one needs no list around it."""

    def parse(self, raw: object) -> tuple[R, ...]:
        items = _items(raw, _BETWEEN_PARTS)
        records, faults = [], []
        for number, item in enumerate(items, 1):
            try:
                records.append(self._record(item))
            except BadInput as fault:
                faults.append(fault.under(str(number)))
        if faults:
            raise Faults(faults)
        return tuple(records)

    def plain(self, value: tuple[R, ...]) -> list[dict[str, Any]]:
        return [record.plain() for record in value]
