"""What players choose themselves. Healing rests on tests that are rolled outside the program."""

from scathe.rules import Players
from scathe.systems.hv.condition import Fighter

PLAYERS: Players[Fighter] = Players(
    details=("weapon", "power", "feint", "non_lethal", "off_hand", "points", "injuries"),
    judged=("first-aid", "treat", "magic", "replace-weapons"),
    sums_before=("attack", "defence"),
    sums_after=("initiative",),
    as_known=lambda fighter: fighter.with_condition(countdown=None),
)
