"""What a fighter can do. Each has one action a round."""

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Kind, Rule
from scathe.systems.zones.attack import ATTACK, Order
from scathe.systems.zones.condition import Fighter, Scene, zp_left
from scathe.systems.zones.treatment import FIRST_AID, HEAL_WOUNDS, Dressing, Skill, treat
from scathe.text import Text


def _spent(actor: Fighter) -> Text | None:
    if actor.turn.acted:
        return Text("{actor} has used their action in this round.")
    return None if zp_left(actor) else Text("{actor} has no ZP left in this round.")


def _acted(scene: Scene) -> Scene:
    if scene.actor_id == scene.target_id:
        return scene.but(target=scene.target.with_turn(acted=True))
    return scene.but(actor=scene.actor.with_turn(acted=True))


def _attack(scene: Scene, order: Order, dice: Dice) -> Scene:
    if all(zone.site.lies_in(order.out_of_reach) for zone in scene.actor.options.zones):
        raise BadInput("no zone is left within reach").under("out_of_reach")
    if order.has("aim"):
        site = scene.actor.options.zone(order.aim).site
        if site.lies_in(order.out_of_reach):
            dice.forbid(Text("This zone is out of reach: {zone}.", zone=site.label))
    scene = ATTACK.exchange(scene, order, dice)
    return scene.but(actor=scene.actor.with_turn(acted=True))


def _treatment(skill: Skill, term: str, help: Text) -> Action:
    def perform(scene: Scene, details: Dressing, dice: Dice) -> Scene:
        return _acted(scene.but(target=treat(scene.actor, scene.target, skill, details, dice)))

    return Action(
        id=skill.name,
        label=skill.label,
        term=term,
        help=help,
        basis=WRITTEN,
        kind=Kind.TREATMENT,
        targeted=True,
        cost=Text("in a fight, the round's action"),
        details=Dressing,
        perform=perform,
        bar=_spent,
    )


ACTIONS = (
    Action(
        id="attack",
        label=Text("Attack"),
        term="Angriff",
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
        bar=_spent,
    ),
    _treatment(
        FIRST_AID,
        "Erste Hilfe",
        Text("First treatment of a scratch or light wound. Stops a very severe one worsening."),
    ),
    _treatment(
        HEAL_WOUNDS,
        "Heilen von Wunden",
        Text("First treatment of a severe wound, or with a hard check of a very severe one."),
    ),
)

DEFENCES = (
    Rule(
        label=Text("Defence"),
        term="Abwehr",
        basis=HOUSE,
        help=Text("d20 + defence modifier wards off an attack by reaching its total. It is free."),
    ),
)
