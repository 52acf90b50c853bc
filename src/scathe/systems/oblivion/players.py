"""What players choose themselves. Light, ground, range and the target's cover are not theirs."""

from scathe.rules import Players
from scathe.systems.oblivion.condition import Fighter

PLAYERS: Players[Fighter] = Players(
    details=(
        *("weapon", "manoeuvre", "called_shot", "off_hand", "attack.manner", "trick.effect"),
        *("metres", "phase", "item", "words", "take-cover.cover", "other.cost"),
        *("task", "actions", "pausable"),
    ),
    choices=("reaction",),  # the prices of a trick's effects are the target's values
    sums_before=(
        "attack",
        "defence",
        "parry",
        "dodge",
        "resistance",
        "trick",
        "perception",
        "test",
    ),
    sums_after=("initiative",),
    as_known=lambda fighter: fighter,
)
