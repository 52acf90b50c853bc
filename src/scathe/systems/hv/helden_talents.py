"""A hero's special abilities, attributes, talents and energies, as roster keys."""

import re
from collections.abc import Collection, Mapping

from scathe import limits
from scathe.systems.hv.helden_keys import Keys
from scathe.systems.hv.traits import ABILITIES

_TREAT_WOUNDS = "Heilkunde: Wunden"
_LONGEST_NAME, _MOST_POINTS = 44, 100  # so that the longest list still fits into a note
_REGAINS = {"AsP": "1W6", "KaP": "1"}  # in a night


def abilities(names: Collection[str]) -> list[str]:
    """Those that a rule here reads, by their whole German names."""
    return [ability.name for ability in ABILITIES if ability.words[1] in names]


def talents(values: Mapping[str, int | None]) -> Keys:
    """Heilkunde Wunden has a key of its own, since a rule here reads it."""
    others = [
        f"{' '.join(words)[:_LONGEST_NAME]} {value}"
        for name, value in values.items()
        if (words := re.findall(r"[\w:()/'-]+", name)) and name != _TREAT_WOUNDS
        if value is not None and abs(value) < _MOST_POINTS
    ]
    listed = ", ".join(others[: limits.LIST_LENGTH])
    return {"treat_wounds": values.get(_TREAT_WOUNDS), "talents": listed or None}


def further(attributes: Mapping[str, int | None], energies: Mapping[str, int | None]) -> Keys:
    """An energy of 0 is one that the hero has not."""
    return {
        "attributes": [
            {"name": name, "value": n} for name, n in attributes.items() if n is not None
        ],
        "counters": [
            {"name": name, "most": most, "regains": _REGAINS[name]}
            for name, most in energies.items()
            if most and most > 0
        ],
    }
