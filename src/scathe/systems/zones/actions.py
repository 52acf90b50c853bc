"""What a fighter can do. Each has one action a round."""

from scathe.dice import HOUSE, WRITTEN, Dice, Role
from scathe.errors import BadInput
from scathe.rules import Action, Rule, Steps, quoted
from scathe.systems.zones.attack import ATTACK, weapon_for
from scathe.systems.zones.condition import Fighter
from scathe.systems.zones.options import Options
from scathe.systems.zones.order import Order
from scathe.systems.zones.schedule import spent
from scathe.text import Text


def _attack(steps: Steps[Fighter], order: Order) -> None:
    steps.change(Role.ACTOR, _declare, order)
    steps.blow(ATTACK, order)


def _declare(actor: Fighter, order: Order, dice: Dice) -> Fighter:
    if order.out_of_reach:
        if all(zone.site.lies_in(order.out_of_reach) for zone in actor.options.zones):
            raise BadInput("no zone is left within reach").under("out_of_reach")
        site = actor.options.zone(order.aim).site if order.has("aim") else None
        if site and site.lies_in(order.out_of_reach):
            dice.forbid(Text("This zone is out of reach: {zone}.", zone=site.label))
    return actor.with_turn(acted=True)


def _shoot(steps: Steps[Fighter], order: Order) -> None:
    _attack(steps, steps.read(Role.ACTOR, _with_ranged_weapon, order))


def _with_ranged_weapon(actor: Fighter, order: Order, dice: Dice) -> Order:
    arsenal = actor.profile.arsenal
    for name in [order.weapon] if order.has("weapon") else arsenal:
        if arsenal[name].ranged:
            return order.but(weapon=name)
    raise BadInput("this needs a ranged weapon").under("weapon")


def _no_ranged_weapon(actor: Fighter) -> Text | None:
    has_one = any(weapon.ranged for weapon in actor.profile.arsenal.values())
    return None if has_one else Text("{actor} has no ranged weapon.")


ACTIONS = (
    Action(
        id="attack",
        label=Text("Attack"),
        term="Angriff",
        aliases=("Attaque", "angreifen", "attaquer"),
        help=Text(
            "Melee or ranged, aimed or not. A variable part above the zone's armour makes a "
            "wound; otherwise {share} % of the constant is exhaustion.",
            share=quoted(Options.exhaustion_share),
        ),
        basis=WRITTEN,
        targeted=True,
        common=True,
        cost=Text("the round's action"),
        details=Order,
        steps=_attack,
        reaches=lambda actor, order: weapon_for(actor, order).ranged,
        bar=spent,
    ),
    Action(
        id="ranged-attack",
        label=Text("Ranged attack"),
        term="Fernkampf",
        aliases=("Fernkampfangriff", "schießen", "Attaque à distance", "tirer"),
        help=Text("The same attack, with the first ranged weapon unless another is named."),
        basis=WRITTEN,
        targeted=True,
        cost=Text("the round's action"),
        details=Order,
        steps=_shoot,
        reaches=lambda actor, order: True,
        bar=lambda actor: _no_ranged_weapon(actor) or spent(actor),
    ),
)

DEFENCES = (
    Rule(
        label=Text("Defence"),
        term="Abwehr",
        aliases=("defense", "parry", "dodge", "Parade", "Ausweichen", "esquive"),
        basis=HOUSE,
        help=Text("d20 + defence modifier, as the option “Defence” says. It is free."),
    ),
)
