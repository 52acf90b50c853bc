"""What a fighter can do in a round: the ordinary attacks, and readying a weapon."""

from collections.abc import Callable

from scathe.dice import HOUSE, READING, Dice, Role
from scathe.errors import BadInput
from scathe.rules import Action, Kind, Record, Rule, Steps, Then, Whole, quoted
from scathe.systems.hv.condition import Fighter, Scene
from scathe.systems.hv.economy import THE_ATTACK, attack_spent
from scathe.systems.hv.footing import rearm
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import Order
from scathe.systems.hv.striking import attack, is_shot
from scathe.systems.hv.weapons import in_hand, intact, weapon_named
from scathe.text import Text


class PowerAttack(Order):
    power = Whole(
        "Power attack", "Wuchtschlag", "attaque en puissance", least=1, default=2,
        help=Order.power.help,
    )  # fmt: skip


class Feint(Order):
    feint = Whole("Feint", "Finte", "feinte", least=1, default=2, help=Order.feint.help)


class Shot(Order, leading=("range", "size", "melee", "difficulty")):
    pass


def _shoot(steps: Steps[Fighter], order: Order) -> Then | None:
    return attack(steps, steps.read(Role.ACTOR, _with_missile, order))


def _with_missile(actor: Fighter, order: Order, dice: Dice) -> Order:
    """The missile weapon that is named, in hand, or first on the list."""
    for name in [order.weapon] if order.has("weapon") else [in_hand(actor), *intact(actor)]:
        if weapon_named(actor, name).is_missile:
            return order.but(weapon=name)
    raise BadInput("this needs a missile weapon").under("weapon")


def _replace_weapons(scene: Scene, details: Record, dice: Dice) -> Scene:
    dice.note(HOUSE, "{actor} has all their weapons again.")
    return scene.but(actor=scene.actor.with_condition(destroyed=()))


def _unless(holds: Callable[[Fighter], bool], reason: Text) -> Callable[[Fighter], Text | None]:
    return lambda actor: attack_spent(actor) if holds(actor) else reason


_NO_WEAPON_LOST = Text("{actor} has lost no weapon.")

ACTIONS = (
    Action(
        id="attack", label=Text("Attack"), term="Attacke", basis=READING, cost=THE_ATTACK,
        aliases=("Attaque", "Angriff", "angreifen"),
        help=Text(
            "A d20 at or under AT. Up to {lucky} it is a lucky hit, and from {fumble} it may "
            "be a fumble.",
            lucky=quoted(Options.lucky_up_to), fumble=quoted(Options.fumble_from),
        ),
        details=Order, steps=attack, reaches=is_shot,
        bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="power-attack", label=Text("Power attack"), term="Wuchtschlag", basis=READING,
        aliases=("Attaque en puissance",),
        cost=THE_ATTACK, help=Order.power.help,
        details=PowerAttack, steps=attack, bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="feint", label=Text("Feint"), term="Finte", basis=READING,
        aliases=("Feinte",),
        cost=THE_ATTACK, help=Order.feint.help,
        details=Feint, steps=attack, bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="ranged-attack", label=Text("Ranged attack"), term="Fernkampf", basis=READING,
        aliases=("shoot", "schießen", "tirer", "Fernkampfangriff", "Attaque à distance"),
        cost=THE_ATTACK,
        help=Text("A d20 at or under FK less the difficulty. Only a shield parries it."),
        details=Shot, steps=_shoot, reaches=lambda actor, order: True, targeted=True,
        bar=_unless(
            lambda actor: any(weapon.is_missile for weapon in actor.profile.weapons),
            Text("{actor} has no missile weapon."),
        ),
    ),
    Action(
        id="pick-up", label=Text("Ready a weapon"), term="Waffe aufheben", basis=READING,
        aliases=("Waffe aufheben oder ziehen", "Reprendre une arme"),
        cost=THE_ATTACK, help=Text("Picks up a dropped weapon, or draws the next one."),
        steps=lambda steps, details: steps.change(Role.ACTOR, rearm),
        common=True, fight_only=True,
        bar=_unless(lambda actor: actor.turn.disarmed, _NO_WEAPON_LOST),
    ),
    Action(
        id="replace-weapons", label=Text("Replace destroyed weapons"), term="Waffen ersetzen",
        aliases=("Zerstörte Waffen ersetzen", "Remplacer les armes détruites"),
        basis=HOUSE, cost=Text("as the game master rules"),
        help=Text("A weapon that a fumble has destroyed stays so until then."),
        kind=Kind.REACTION, perform=_replace_weapons, while_down=True,
        bar=lambda actor: None if actor.condition.destroyed else _NO_WEAPON_LOST,
    ),
)  # fmt: skip

DEFENCES = (
    Rule(
        label=Text("Parry"), term="Parade", basis=READING,
        help=Text("A d20 at or under PA, once a round."),
    ),
    Rule(
        label=Text("Parry with the shield"), term="Schildparade", basis=READING,
        aliases=("Parade au bouclier",),
        help=Text("The same parry with the shield arm, and the only one against missiles."),
    ),
    Rule(
        label=Text("Master parry"), term="Meisterparade", basis=READING,
        aliases=("Parade de maître",), help=Order.master_parry.help,
    ),
    Rule(
        label=Text("Dodge"), term="Ausweichen", basis=READING, aliases=("Esquive",),
        help=Text(
            "Free, even when the parry is spent. It costs {n} INI, and then the action Position.",
            n=quoted(Options.dodge_initiative),
        ),
    ),
    Rule(
        label=Text("Aimed dodge"), term="Gezieltes Ausweichen", basis=READING,
        aliases=("Esquive ciblée",),
        help=Text("It needs Dodge I and uses the parry. The distance counts twice."),
    ),
)  # fmt: skip
