"""What a fighter can do. Each has one action a round."""

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Rule
from scathe.systems.zones.attack import ATTACK
from scathe.systems.zones.condition import Scene
from scathe.systems.zones.order import Order
from scathe.systems.zones.schedule import spent
from scathe.text import Text


def _attack(scene: Scene, order: Order, dice: Dice) -> Scene:
    if all(zone.site.lies_in(order.out_of_reach) for zone in scene.actor.options.zones):
        raise BadInput("no zone is left within reach").under("out_of_reach")
    if order.has("aim"):
        site = scene.actor.options.zone(order.aim).site
        if site.lies_in(order.out_of_reach):
            dice.forbid(Text("This zone is out of reach: {zone}.", zone=site.label))
    scene = ATTACK.exchange(scene, order, dice)
    return scene.but(actor=scene.actor.with_turn(acted=True))


ACTIONS = (
    Action(
        id="attack",
        label=Text("Attack"),
        term="Angriff",
        aliases=("Attaque", "angreifen", "attaquer"),
        help=Text(
            "Melee or ranged, aimed or not. A variable part above the zone's armour makes a "
            "wound; otherwise half the constant is exhaustion."
        ),
        basis=WRITTEN,
        targeted=True,
        common=True,
        cost=Text("the round's action"),
        details=Order,
        perform=_attack,
        bar=spent,
    ),
)

DEFENCES = (
    Rule(
        label=Text("Defence"),
        term="Abwehr",
        aliases=("defense", "parry", "dodge", "Parade", "Ausweichen", "esquive"),
        basis=HOUSE,
        help=Text("d20 + defence modifier wards off an attack by reaching its total. It is free."),
    ),
)
