"""Records: what users write down, declared once as keys.

A fighter's profile, a system's options and an action's details are all records. Their keys drive
roster validation, spreadsheet columns, command-line flags and web forms.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from scathe import limits
from scathe.dice import Basis
from scathe.errors import BadInput, Faults, MissingValue, excerpt, unknown
from scathe.text import Text, spellings

V = TypeVar("V")


class Key(ABC, Generic[V]):
    """One value of a record, known by its English name, or by the game's words as `aliases`.

    A key with no `default` may be left out, unless `required`: a rule that then reads it
    raises `MissingValue`, which names it.
    """

    name: str
    implies: tuple[str, ...] = ()  # the record's other keys that its value may set as well

    def __init__(
        self,
        label: str,
        *aliases: str,
        default: object = None,
        required: bool = False,
        help: Text | None = None,
        basis: Basis | None = None,
    ) -> None:
        self.label = Text(label)
        self.aliases, self.required, self.help, self.basis = aliases, required, help, basis
        self.default: V | None = None if default is None else self.parse(default)

    @abstractmethod
    def parse(self, raw: object) -> V:
        """The value, from a TOML or JSON value or from typed text. Raises `BadInput`."""

    def plain(self, value: V) -> Any:
        """The value as TOML and JSON hold it; `parse` reads it back."""
        return value

    def typed(self, value: V) -> str:
        """The value as one types it in a flag or a cell; `parse` reads it back."""
        plain = self.plain(value)
        if isinstance(plain, list) and not any(isinstance(item, dict) for item in plain):
            return ",".join(map(str, plain))
        return plain if isinstance(plain, str) else inline_toml(plain)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: "Record", owner: type) -> V: ...
    def __get__(self, record: "Record | None", owner: type) -> Self | V:
        # A record holds its values and defaults itself, so only a missing value gets here.
        if record is None:
            return self
        raise MissingValue(record, self.name, self.label)


class Record:
    """Immutable values under the keys that a subclass declares."""

    keys: ClassVar[dict[str, Key[Any]]] = {}
    _by_spelling: ClassVar[dict[str, Key[Any]]] = {}
    _defaults: ClassVar[dict[str, object]] = {}
    _given: dict[str, object]
    _hash: int

    def __init_subclass__(cls) -> None:
        cls.keys = cls.keys | {name: k for name, k in vars(cls).items() if isinstance(k, Key)}
        cls._defaults = {name: k.default for name, k in cls.keys.items() if k.default is not None}
        cls._by_spelling = {}
        for key in cls.keys.values():
            for word in (key.name, *key.aliases):
                for spelling in spellings(word):
                    if cls._by_spelling.setdefault(spelling, key) is not key:
                        raise TypeError(f"{cls.__name__}: two keys are spelt {word!r}")

    def __init__(self, /, **written: object) -> None:
        """Reads values as users write them, and reports all their faults at once."""
        given = self._read(written)
        state = {"_given": given, "_hash": hash(frozenset(given.items()))}
        vars(self).update(self._defaults, **given, **state)
        self.check()

    @classmethod
    def _read(cls, written: Mapping[str, object]) -> dict[str, object]:
        given: dict[str, object] = {}
        words: dict[str, str] = {}
        faults: list[BadInput] = []
        for word, raw in written.items():
            key = cls.find(word)
            if key is None:
                known = [w for k in cls.keys.values() for w in (k.name, *k.aliases)]
                faults.append(unknown(Text("key"), word, known))
            elif raw is None or (isinstance(raw, str) and not raw.strip()):
                continue
            elif key.name in words:
                twice = BadInput("given twice, also as “{other}”", other=words[key.name])
                faults.append(twice.under(key.name, excerpt(word)))
            else:
                words[key.name] = excerpt(word)
                try:
                    given[key.name] = key.parse(raw)
                except BadInput as fault:
                    faults.append(fault.under(key.name, excerpt(word)))
        faults += [
            BadInput("a value is needed").under(name)
            for name, key in cls.keys.items()
            if key.required and name not in words
        ]
        if faults:
            raise Faults(faults)
        return {name: given[name] for name in cls.keys if name in given}

    @classmethod
    def find(cls, word: str) -> Key[Any] | None:
        """The key that a word means, in any letter case and with or without accents."""
        if word in cls.keys:
            return cls.keys[word]
        forms = _forms(word) if len(word) <= limits.NAME_LENGTH else ()
        return next(filter(None, map(cls._by_spelling.get, forms)), None)

    def check(self) -> None:
        """Raises `BadInput` if the values do not fit together. For subclasses to fill in."""

    def has(self, name: str) -> bool:
        """Whether the user gave this value."""
        return name in self._given

    def holds(self, record: object) -> bool:
        """Whether that very record is this one or lies within it."""
        values = [v for g in self._given.values() for v in (g if isinstance(g, tuple) else [g])]
        return record is self or any(isinstance(v, Record) and v.holds(record) for v in values)

    def plain(self, *, defaults: bool = False) -> dict[str, Any]:
        """The given values under their English keys, as TOML and JSON hold them."""
        values = self._defaults | self._given if defaults else self._given
        return {name: key.plain(values[name]) for name, key in self.keys.items() if name in values}

    def but(self, /, **written: object) -> Self:
        """A copy with other values. An empty value takes the given one away."""
        changed = {key.name for word in written if (key := self.find(word))}
        kept = {name: value for name, value in self.plain().items() if name not in changed}
        return type(self)(**kept, **written)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._given == other._given

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return _revived, (type(self), self.plain())

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self.plain().items())
        return f"{type(self).__name__}({values})"


@lru_cache(maxsize=4096)  # a large roster asks for the same few words again and again
def _forms(word: str) -> tuple[str, ...]:
    return tuple(sorted(spellings(word)))


def _revived(record: type[Record], plain: Mapping[str, object]) -> Record:
    return record(**plain)


def inline_toml(plain: object) -> str:
    """A plain value as TOML, on one line."""
    if isinstance(plain, dict):
        return "{ " + ", ".join(f"{k} = {inline_toml(v)}" for k, v in plain.items()) + " }"
    if isinstance(plain, list):
        return "[" + ", ".join(map(inline_toml, plain)) + "]"
    return json.dumps(plain, ensure_ascii=False)
