"""A hero's special abilities, attributes, healing talent and energies, as roster keys."""

from collections.abc import Collection, Mapping

from scathe.systems.hv.helden_keys import Keys
from scathe.systems.hv.traits import ABILITIES

TREAT_WOUNDS = "Heilkunde: Wunden"
_REGAINS = {"AsP": "1W6", "KaP": "1"}  # in a night


def abilities(names: Collection[str]) -> list[str]:
    """Those that a rule here reads, by their whole German names."""
    return [ability.name for ability in ABILITIES if ability.words[1] in names]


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
