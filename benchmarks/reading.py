"""Whether 10,000 fighters are read within 5 s, in time that grows no faster than the file.

    python -m benchmarks.reading [RULES]...

The fighters are those of each system's example, over and over under new names. Times are seconds
of this process's CPU time, the best of three.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice

from msgspec.structs import replace

from scathe import limits
from scathe.rules.registry import load_system
from scathe.services.import_export import FORMATS, Format, export_fighters, parse_roster
from scathe.services.loading import load
from tests.filing import helden, in_hand, saved_hero

MANY = limits.FIGHTERS_IN_ROSTER
FEW = MANY // 10
MOST_SECONDS, MOST_GROWTH = 5, 1.5


def exported(rules: str, form: Format, count: int) -> bytes:
    example = load(load_system(rules).example)
    members = {
        who: replace(model, id=who, identity=model.identity.but(name=f"{model.name} no. {who}"))
        for who, model in enumerate(islice(cycle(example.members.values()), count), 1)
    }
    return export_fighters(example.but(members=members), form)


def hero_file(count: int) -> bytes:
    return helden(*(saved_hero(f"No. {n}", more=in_hand("Dolch")) for n in range(count))).encode()


def files(rules: str) -> Iterator[tuple[str, Callable[[int], bytes]]]:
    yield from ((form, partial(exported, rules, form)) for form in FORMATS)
    if rules == "hv":
        yield "xml", hero_file


def seconds(content: bytes, count: int) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        assert len(parse_roster(content, "benchmark").entrants) == count
        times.append(time.process_time() - start)
    return min(times)


def main(*systems: str) -> int:
    holds = True
    print(f"{'':14}{'size':>8} {FEW:>8,} {MANY:>8,}  growth a fighter")
    for rules in systems or ("oblivion", "zones", "parlefer", "hv"):
        for form, make in files(rules):
            small, large = make(FEW), make(MANY)
            few, many = seconds(small, FEW), seconds(large, MANY)
            growth = (many / MANY) / (few / FEW)
            megabytes = len(large) / 1e6
            print(f"{rules:9}{form:5}{megabytes:5.1f} MB {few:6.2f} s {many:6.2f} s  {growth:.2f}")
            holds &= many <= MOST_SECONDS and growth <= MOST_GROWTH
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
