"""Finds out which fields of a turn a rule reads, and which it writes.

The rule gets a turn of a subclass, whose fields hold `_Unread` stand-ins. Reading a field takes
note of it and gives the real value. A stand-in that is still there afterwards was only copied.
"""

from functools import cache
from types import new_class
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

KEPT = object()  # in a patch, a field that stays as it is
Patch = tuple[Any, ...]


class Watcher:
    """`read` has a bit for each field that was read since it was last cleared."""

    def __init__(self, turn: type[Struct]) -> None:
        self.read, self._turn, self._watched = 0, turn, _watched_type(turn)

    def watched(self, turn: Struct) -> Struct:
        values = enumerate(astuple(turn))
        return self._watched(*(_Unread(self, 1 << place, value) for place, value in values))

    def patch(self, turn: Struct) -> Patch:
        return tuple([KEPT if type(value) is _Unread else value for value in astuple(turn)])

    def patched(self, turn: Struct, patch: Patch) -> Struct:
        pairs = zip(astuple(turn), patch, strict=True)
        return self._turn(*[old if new is KEPT else new for old, new in pairs])


class _Unread:
    """To hash or compare a turn, as a cache does, reads it."""

    __slots__ = ("bit", "value", "watcher")

    def __init__(self, watcher: Watcher, bit: int, value: object) -> None:
        self.watcher, self.bit, self.value = watcher, bit, value

    def read(self) -> object:
        self.watcher.read |= self.bit
        return self.value

    def __hash__(self) -> int:
        return hash(self.read())

    def __eq__(self, other: object) -> bool:
        return self.read() == _plain(other)


def _plain(value: object) -> object:
    return value.read() if isinstance(value, _Unread) else value


@cache
def _watched_type(turn: type[Struct]) -> type[Struct]:
    def is_equal(one: Struct, other: object) -> bool:
        return isinstance(other, turn) and astuple(one) == astuple(other)

    def field(stored: Any) -> property:
        def get(watched: Struct) -> object:
            value = stored(watched)
            if type(value) is not _Unread:
                return value
            value.watcher.read |= value.bit
            return value.value

        return property(get)

    methods = {"__eq__": is_equal, "__hash__": lambda watched: hash(astuple(watched))}
    methods["__ne__"] = lambda one, other: not is_equal(one, other)
    watched = new_class(turn.__name__, (turn,), exec_body=lambda body: body.update(methods))
    for name in turn.__struct_fields__:
        setattr(watched, name, field(getattr(turn, name).__get__))
    return watched
