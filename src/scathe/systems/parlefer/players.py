"""What players choose themselves. The range, and who has declared, are the game master's."""

from scathe.rules import Players
from scathe.systems.parlefer.condition import Fighter, Scene
from scathe.systems.parlefer.order import Order
from scathe.systems.parlefer.scores import is_shot


def may_defend(scene: Scene, order: Order) -> bool:
    """A shot is never parried, and dodged only where the option says so."""
    if order.defence in ("auto", "none") or not is_shot(scene.actor, order):
        return True
    return order.defence == "dodge" and scene.target.options.dodge_shots


PLAYERS: Players[Fighter] = Players(
    details=("weapon", "blow", "charge"),
    may_defend=may_defend,
    sums_before=("attack", "defence", "parry", "dodge", "initiative", "test"),
    as_known=lambda fighter: fighter,
)
