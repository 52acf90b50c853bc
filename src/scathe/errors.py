"""Everything that Scathe refuses. Each error names its place and its cause."""

from collections.abc import Iterable, Sequence
from typing import Self

from scathe.text import Text, Value, nearest


class ScatheError(Exception):
    """The root of all refusals. Nothing has changed when one is raised."""

    def __init__(self, template: str, /, **values: Value) -> None:
        super().__init__(template)
        self.cause = Text(template, **values)
        self.place: tuple[Text | str, ...] = ()
        self.path: tuple[str, ...] = ()

    def at(self, *place: Text | str) -> Self:
        """Says where it happened, outermost first: a file, then a fighter."""
        self.place = (*place, *self.place)
        return self

    def under(self, key: str, written: str | None = None) -> Self:
        """Says which key is at fault, for a form to mark, and how the user wrote it."""
        self.path = (key, *self.path)
        return self.at(written or key)

    @property
    def faults(self) -> Sequence["ScatheError"]:
        return (self,)

    @property
    def message(self) -> Text:
        if not self.place:
            return self.cause
        return Text("{place}: {cause}", place=self.place, cause=self.cause)

    def __str__(self) -> str:
        return "\n".join(str(fault.message) for fault in self.faults)


class BadInput(ScatheError):
    """A value, name or file that cannot be understood, or is past a stated limit."""


class Faults(BadInput):
    """Several faults of one file or form, reported at once."""

    def __init__(self, errors: Iterable[ScatheError]) -> None:
        self._faults = [fault for error in errors for fault in error.faults]
        super().__init__("{count} {count:fault|faults}", count=len(self._faults))

    def at(self, *place: Text | str) -> Self:
        for fault in self._faults:
            fault.at(*place)
        return self

    def under(self, key: str, written: str | None = None) -> Self:
        for fault in self._faults:
            fault.under(key, written)
        return self

    @property
    def faults(self) -> Sequence[ScatheError]:
        return self._faults


class MissingValue(BadInput):
    """A rule needs a value that `record` was not given."""

    def __init__(self, record: object, key: str, label: Text) -> None:
        super().__init__("this needs a value for {label} ({key})", label=label, key=key)
        self.record = record


class Forbidden(ScatheError):
    """The rules do not allow it. The game master may overrule them."""


class NotAllowed(ScatheError):
    """A player sends what is not theirs to send, or what the rules forbid their hero."""


class Stale(ScatheError):
    """The campaign has changed since the action was chosen, or it was sent twice."""


class StorageError(ScatheError):
    """A file cannot be read or written."""


def excerpt(raw: object) -> str:
    """Enough of a bad value to recognise it, and nothing that a terminal would obey."""
    words = raw if isinstance(raw, str) else "…" if isinstance(raw, list | dict) else str(raw)
    if len(words) <= 60 and words.isprintable():
        return words
    shown = "".join(letter if letter.isprintable() else "�" for letter in words[:60])
    return shown + "…" * (len(words) > 60)


def unknown(what: Text, word: str, known: Iterable[str]) -> BadInput:
    """The error for a name that is not among the known ones, with the best hint there is."""
    names, word = tuple(known), excerpt(word)
    if meant := nearest(word, names):
        return BadInput(
            "unknown {what} “{word}”; did you mean “{meant}”?", what=what, word=word, meant=meant
        )
    if 0 < len(names) <= 40:
        return BadInput(
            "unknown {what} “{word}”; choose from: {names}", what=what, word=word, names=names
        )
    return BadInput("unknown {what} “{word}”", what=what, word=word)
