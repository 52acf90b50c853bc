"""Words for people, kept as data until a front end knows the reader's language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, TypeAlias

Value: TypeAlias = "int | float | Fraction | str | Text | tuple[Value, ...]"

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_ELIDABLE = re.compile(r"\b([Dd]|[Qq]u)e (?=(\{\w+\}))")
_VOWEL = re.compile("[aàâäeéèêëiîïoôöœuùûü]", re.IGNORECASE)
_RAISED = re.compile("[¹²³⁰⁴-⁹₀-₉①-⑳]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "œ": "oe", "’": "'"})
_KEYBOARD = str.maketrans(
    dict.fromkeys("−–—―‐‑‒﹣⁃˗➖", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)


class Text:
    """An English template, which is also its gettext key, and the values that fill it.

    `{n}` shows a value, `{n:+}` with its sign, and `{n:box|boxes}` picks singular or plural.
    A tuple is shown as a list. A plain `str` is the user's own text and is never translated.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Value) -> None:
        self.template = template
        self.values = values

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Text)
            and self.template == other.template
            and self.values == other.values
        )

    def __hash__(self) -> int:
        return hash((self.template, frozenset(self.values.items())))

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __str__(self) -> str:
        return spell(self)

    def plain(self) -> dict[str, Any]:
        """As JSON holds it."""
        return {"": self.template} | {name: _plain(value) for name, value in self.values.items()}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> "Text":
        return cls(plain[""], **{name: _revived(value) for name, value in plain.items() if name})


def _plain(value: Value) -> object:
    if isinstance(value, Text):
        return value.plain()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return str(value)
    return int(value) if value == int(value) else float(value)


def _revived(plain: Any) -> Value:
    if isinstance(plain, dict):
        return Text.from_plain(plain)
    return tuple(map(_revived, plain)) if isinstance(plain, list) else plain


def verbatim(words: str) -> Text:
    """The user's own words, where a `Text` is wanted."""
    return Text("{words}", words=words)


def spell(value: Value, language: str = "en", translate: Callable[[str], str] = str) -> str:
    """The value as a reader of that language sees it."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ", ".join(spell(item, language, translate) for item in value)
    if not isinstance(value, Text):
        digits = str(int(value)) if value == int(value) else f"{float(value):.6g}"
        return digits if language == "en" else digits.replace(".", ",")
    values = value.values

    def fill(placeholder: re.Match[str]) -> str:
        name, form = placeholder.groups()
        filling = values.get(name, placeholder[0])
        if form and isinstance(filling, int | float | Fraction):
            number = float(filling)
            if "|" in form:
                is_singular = abs(number) < 2 if language == "fr" else abs(number) == 1
                return form.split("|")[not is_singular]
            return ("+" if number > 0 else "") + spell(filling, language)
        return spell(filling, language, translate)

    def elide(word: re.Match[str]) -> str:
        """French has `d’Alrik` and `qu’Alrik`, but `de Mira`."""
        return f"{word[1]}’" if _VOWEL.match(_PLACEHOLDER.sub(fill, word[2])) else word[0]

    template = translate(value.template)
    return _PLACEHOLDER.sub(fill, _ELIDABLE.sub(elide, template) if language == "fr" else template)


def typed(words: str) -> str:
    """A number or code as a keyboard gives it, whatever a word processor made of it."""
    if words.isascii():
        return "".join(words.split())
    words = _RAISED.sub("^", words)  # a footnote mark must not turn 15¹ into 151
    return "".join(unicodedata.normalize("NFKC", words).translate(_KEYBOARD).split())


def folded(name: str) -> str:
    """A name without regard to letter case, spacing, or how its accents are encoded."""
    words = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(words.split())


def spellings(word: str) -> set[str]:
    """A keyword without case, accents or separators: `Stärke` is `starke` and `staerke`."""
    lower = folded(word)
    forms = (lower.replace("œ", "oe"), lower.translate(_UMLAUTS))
    return {"".join(filter(str.isalnum, unicodedata.normalize("NFKD", form))) for form in forms}


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that a mistyped word most likely means."""
    known = {folded(candidate): candidate for candidate in candidates}
    wanted = folded(word)[:200]
    close = get_close_matches(wanted, known, n=1) or [
        name for name in known if wanted and f" {wanted}" in f" {name}"
    ]
    return known[close[0]] if close else None
