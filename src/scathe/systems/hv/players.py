"""What players choose themselves. Healing, and what needs room to move, is judged."""

from scathe.rules import Players
from scathe.systems.hv.condition import Fighter

PLAYERS: Players[Fighter] = Players(
    details=(
        *("weapon", "power", "feint", "aim", "extra", "non_lethal", "off_hand"),
        *("quick", "posture", "deed", "takes", "points", "injuries"),
    ),
    judged=("first-aid", "treat", "magic", "replace-weapons", "passing-blow", "charge", "other"),
    sums_before=("attack", "defence"),
    sums_after=("initiative",),
    as_known=lambda fighter: fighter.with_condition(countdown=None),
)
