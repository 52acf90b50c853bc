"""The templates, and what they may call. A `Text` in a template comes out translated."""

import re
from collections.abc import Hashable
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from scathe.play.clock import time_of
from scathe.play.log import listed
from scathe.render import figure, wording
from scathe.render.language import LANGUAGES, Language
from scathe.render.odds.words import percent
from scathe.rules import Record, System
from scathe.text import Text, Value
from scathe.web.board import side_label, stats_of

# Not in the context, which imported macros do not see.
_language: ContextVar[Language] = ContextVar("language")


def render(template: str, language: Language, /, **values: object) -> str:
    reset = _language.set(language)
    try:
        return _environment.get_template(template).render(values, language=language)
    finally:
        _language.reset(reset)


def begins_with_our_word(value: Value, language: Language) -> bool:
    """Only such a sentence may be given a capital: what the user typed stays as it is."""
    if isinstance(value, tuple) and value:
        return begins_with_our_word(value[0], language)
    if not isinstance(value, Text):
        return False
    template = language.gettext(value.template)
    if leading := re.match(r"\{(\w+)\}", template):
        return begins_with_our_word(value.values.get(leading[1], ""), language)
    return template[:1].isalpha()


def _spelt(value: Any) -> object:
    if isinstance(value, (str, int)):  # most are, and the test for a Fraction is slow
        return value
    return _language.get()(value) if isinstance(value, Text | tuple | float | Fraction) else value


def _say(template: str, /, **values: Value) -> str:
    return _language.get()(Text(template, **values))


def _drawn(template: str, /, **values: Hashable) -> Markup:
    """A part that depends on these values alone. Most of a page is as it was a moment ago."""
    language = _language.get()
    return _remembered(template, language.code, language.system, language.options, *values.items())


@lru_cache(maxsize=2048)
def _remembered(
    template: str,
    code: str,
    system: System | None,
    options: Record | None,
    *values: tuple[str, Hashable],
) -> Markup:
    return Markup(render(template, Language(code, system, options), **dict(values)))


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    finalize=_spelt,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters |= {
    "kind": lambda value: type(value).__name__,
    "spelt": _spelt,
    "begins_with_our_word": lambda text: begins_with_our_word(text, _language.get()),
}
_environment.globals |= {
    "say": _say,
    "drawn": _drawn,
    "figure": figure,
    "wording": wording,
    "percent": percent,
    "time_of": time_of,
    "side_label": side_label,
    "stats_of": stats_of,
    "listed": listed,
    "LANGUAGES": LANGUAGES,
}
