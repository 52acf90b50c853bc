"""The installed rule systems, found under the entry-point group `scathe.systems`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from scathe.errors import unknown
from scathe.rules.system import System
from scathe.text import Text, folded


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="scathe.systems")}


def system_ids() -> list[str]:
    return sorted(_entry_points())


def load_system(system_id: str) -> System:
    point = _entry_points().get(folded(system_id))
    if point is None:
        raise unknown(Text("rule system"), system_id, system_ids())
    system: System = point.load()
    return system
