"""All that a key, choice, action or roll may be called: names, the game's words, and labels."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from scathe import limits
from scathe.dice import Roll
from scathe.errors import BadInput
from scathe.files.catalogues import catalogue
from scathe.play.roster import fighter_records
from scathe.rules import Action, OneOf, Part, Parts, Record, SomeOf, System
from scathe.rules.fighter import AnyFighter
from scathe.rules.records import Key
from scathe.text import Text, spell, spellings
from scathe.turns.own import action_of

T = TypeVar("T")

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
    return _labelled(system, ((key, key.label) for key in keys)) | named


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
    choices = key.choices.values()
    return {
        form: name
        for form, name in _labelled(system, ((c.name, c.label) for c in choices)).items()
        if not any(form in choice.spellings for choice in choices)
    }


def action_called(system: System, word: str, fighters: Sequence[AnyFighter] = ()) -> Action:
    """Among the game's, and the own ones of the first of these fighters."""
    find = partial(action_of, system, fighters[0]) if fighters else system.action
    return _called(system, word, find, ((a.id, a.label) for a in system.actions))


def roll_called(system: System, word: str) -> Roll:
    return _called(system, word, system.roll, ((r.name, r.label) for r in system.rolls))


def _called(
    system: System, word: str, find: Callable[[str], T], labels: Iterable[tuple[str, Text]]
) -> T:
    """By its name or an alias, or else by its label in any language."""
    try:
        return find(word)
    except BadInput:
        names = _labelled(system, labels)
        return find(next(filter(None, map(names.get, forms_of(word))), word))


def _labelled(system: System, labels: Iterable[tuple[T, Text]]) -> dict[str, T]:
    """Each spelling of a label that belongs to just one thing, with that thing."""
    meanings: dict[str, set[T]] = {}
    for thing, label in labels:
        for language in _LANGUAGES:
            for form in forms_of(label_in(system, label, language)):
                meanings.setdefault(form, set()).add(thing)
    return {form: things.pop() for form, things in meanings.items() if len(things) == 1}
