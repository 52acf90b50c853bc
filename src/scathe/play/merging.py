"""A fighter's values after their file is imported again.

Three versions meet: what the fighter `held`, what files gave before (`filed`), and the `new` file.
What the file has changed or taken away follows the file. What was entered by hand stays.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scathe.play.roster import Paths
from scathe.rules import Part, Parts, Record
from scathe.text import folded

Values = Mapping[str, Any]


def merged(
    record: type[Record], held: Values, filed: Values, new: Values, covers: Paths | None
) -> dict[str, Any]:
    """A value that the new file lacks is taken away only if the file `covers` its key."""
    values = {}
    for name, key in record.keys.items():
        mine, before, now = held.get(name), filed.get(name), new.get(name)
        within = None if covers is None else frozenset(p[1:] for p in covers if p[:1] == (name,))
        if now is None and within is not None and not within:
            value = mine
        elif isinstance(key, Parts):
            value = _merged_list(key.of, mine or [], before or [], now or [], within) or now
        elif isinstance(key, Part) and (now != before or mine is None):
            value = merged(key.of, mine or {}, before or {}, now or {}, None) or now
        elif now is None:
            value = None if mine == before else mine
        else:
            value = mine if now == before and mine is not None else now
        if value is not None:
            values[name] = value
    return values


def _merged_list(
    record: type[Record],
    held: Sequence[Values],
    filed: Sequence[Values],
    new: Sequence[Values],
    covers: Paths | None,
) -> list[Values]:
    """The parts of the new file, and after them those that were added by hand."""
    mine, before, now = _by_name(held), _by_name(filed), _by_name(new)
    return [
        *(
            merged(record, mine.get(n, {}), before.get(n, {}), part, covers)
            for n, part in now.items()
        ),
        *(part for name, part in mine.items() if name not in now and name not in before),
    ]


def _by_name(parts: Sequence[Values]) -> dict[tuple[str, int], Values]:
    """Namesakes are told apart by their order."""
    seen: Counter[str] = Counter()
    named = {}
    for part in parts:
        name = folded(part.get("name", ""))
        named[name, seen[name]] = part
        seen[name] += 1
    return named


def value_at(values: Values, path: Sequence[str]) -> object:
    """Down the keys, and in a list of parts, to the first of that name. None if there is none."""
    value: Any = values
    for step in path:
        value = (
            _by_name(value).get((folded(step), 0)) if isinstance(value, list) else value.get(step)
        )
        if value is None:
            break
    return value
