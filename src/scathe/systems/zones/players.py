"""What players choose themselves, and what they know of their wounds."""

from scathe.rules import Players
from scathe.systems.zones.condition import Fighter, Wound


def as_known(fighter: Fighter) -> Fighter:
    """As if no wound were treated or infected."""
    wounds = fighter.condition.wounds
    return fighter.with_condition(
        wounds=tuple(Wound(wound.size, wound.site, knockout=wound.knockout) for wound in wounds)
    )


PLAYERS: Players[Fighter] = Players(
    details=("weapon", "aim", "wound"),
    sums_before=("test",),
    sums_after=("attack", "defence"),
    as_known=as_known,
)
