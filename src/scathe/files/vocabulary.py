"""All that a key or a choice may be called: its name, the game's words, and its labels."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from scathe import limits
from scathe.files.catalogues import catalogue
from scathe.play.roster import fighter_records
from scathe.rules import OneOf, Part, Parts, Record, SomeOf, System
from scathe.rules.records import Key
from scathe.text import Text, spell, spellings

_PACKAGE = Path(__file__).parents[1]
_LANGUAGES = ("en", "de", "fr")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def label_in(system: System, label: Text, language: str) -> str:
    def translate(template: str) -> str:
        homes = () if language == "en" else (system.home, _PACKAGE)
        return next(filter(None, (catalogue(h, language).get(template) for h in homes)), template)

    return spell(label, language, translate)


@lru_cache(maxsize=4096)
def forms_of(words: str) -> tuple[str, ...]:
    """The spellings of the words, and then of the words without an aside: `Constitution (KO)`."""
    if len(words) > limits.NAME_LENGTH:
        return ()
    forms = (form for text in (words, _ASIDE.sub("", words)) for form in sorted(spellings(text)))
    return tuple(dict.fromkeys(filter(None, forms)))


@cache
def fighter_keys(system: System) -> dict[str, Key[Any]]:
    return _keys_by_form(system, *fighter_records(system))


@cache
def option_keys(system: System) -> dict[str, Key[Any]]:
    return _keys_by_form(system, system.options)


@cache
def inner_keys(system: System, key: Part[Any] | Parts[Any]) -> dict[str, Key[Any]]:
    return _keys_by_form(system, key.of)


def _keys_by_form(system: System, *records: type[Record]) -> dict[str, Key[Any]]:
    """A name or alias comes before a label, and a label that two keys share means neither."""
    keys = [key for record in records for key in record.keys.values()]
    named = {form: k for k in keys for word in (k.name, *k.aliases) for form in spellings(word)}
    labelled = _labelled(system, {number: key.label for number, key in enumerate(keys)})
    return {form: keys[number] for form, number in labelled.items()} | named


def chosen(system: System, key: OneOf | SomeOf, cell: str) -> str:
    """The cell with the name of a choice in place of its label."""
    names = _choices_by_form(system, key)

    def name(word: str) -> str:
        return next(filter(None, map(names.get, forms_of(word.strip()))), word)

    if isinstance(key, OneOf) or name(cell) != cell:
        return name(cell)
    return ",".join(map(name, cell.split(",", limits.LIST_LENGTH)))


@cache
def _choices_by_form(system: System, key: OneOf | SomeOf) -> dict[str, str]:
    choices = list(key.choices.values())
    labelled = _labelled(system, {number: choice.label for number, choice in enumerate(choices)})
    return {
        form: choices[number].name
        for form, number in labelled.items()
        if not any(form in choice.spellings for choice in choices)
    }


def _labelled(system: System, labels: dict[int, Text]) -> dict[str, int]:
    meanings: dict[str, set[int]] = {}
    for number, label in labels.items():
        for language in _LANGUAGES:
            for form in forms_of(label_in(system, label, language)):
                meanings.setdefault(form, set()).add(number)
    return {form: min(numbers) for form, numbers in meanings.items() if len(numbers) == 1}
