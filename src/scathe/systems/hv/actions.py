"""What a fighter can do in a round: the attacks, and getting back on their feet."""

from collections.abc import Callable

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Role
from scathe.errors import BadInput
from scathe.rules import Action, Kind, Record, Rule, State, Steps, Whole, quoted
from scathe.systems.hv.attack import ATTACK, chosen_parry, parries_of
from scathe.systems.hv.condition import Fighter, Scene, is_usable, state
from scathe.systems.hv.options import Options
from scathe.systems.hv.order import Order
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.weapons import arms_for, in_hand, intact, weapon_named
from scathe.text import Text


class PowerAttack(Order):
    power = Whole(
        "Power attack", "Wuchtschlag", "attaque en puissance", least=1, default=2,
        help=Order.power.help,
    )  # fmt: skip


class Feint(Order):
    feint = Whole("Feint", "Finte", "feinte", least=1, default=2, help=Order.feint.help)


def _attack(steps: Steps[Fighter], order: Order) -> None:
    if order.recover and (rally := steps.read(Role.ACTOR, _due_rally)):
        steps.change(Role.ACTOR, rally)
        return steps.hold()
    if order.defence in ("parry", "shield"):
        missile = steps.read(Role.ACTOR, lambda actor, dice: is_shot(actor, order))
        steps.change(Role.TARGET, _insist_on_parry, order, missile)
    steps.change(Role.ACTOR, _take_up, order)
    steps.blow(ATTACK, order)
    return None


def _name_for(actor: Fighter, order: Order) -> str:
    return order.weapon if order.has("weapon") else in_hand(actor)


def weapon_for(actor: Fighter, order: Order) -> Weapon:
    return weapon_named(actor, _name_for(actor, order))


def is_shot(actor: Fighter, order: Order) -> bool:
    return weapon_for(actor, order).is_missile


def _take_up(actor: Fighter, order: Order, dice: Dice) -> Fighter:
    name = _name_for(actor, order)
    for objection in _objections(actor, name, order):
        dice.forbid(objection)
    if name != next(iter(actor.profile.arsenal)):
        dice.note(WRITTEN, "Weapon: {weapon}.", weapon=Weapon.label_of(name))
    if order.has("weapon") and name != in_hand(actor):
        actor = actor.with_turn(weapon=name)
    return actor.with_turn(disarmed=False, attacked=True)


def _objections(actor: Fighter, name: str, order: Order) -> list[Text]:
    weapon = weapon_named(actor, name)
    objections = []
    if actor.turn.prone:
        objections.append(Text("{actor} is on the ground, and has to get up first."))
    if actor.turn.disarmed and not weapon.complete.natural:
        objections.append(Text("{actor} has to pick up or draw a weapon first."))
    if name in actor.condition.destroyed:
        objections.append(Text("This weapon is destroyed: {weapon}.", weapon=Weapon.label_of(name)))
    if not is_usable(actor, arms_for(actor, weapon, order.off_hand)):
        label = Weapon.label_of(name)
        objections.append(Text("{actor} cannot use the arm for this: {weapon}.", weapon=label))
    if weapon.is_missile and (order.power or order.feint):
        objections.append(Text("Power attacks and feints are made in melee only."))
    return objections


def _insist_on_parry(target: Fighter, order: Order, missile: bool, dice: Dice) -> Fighter:
    """A parry that is asked for by name must be possible. Overruled, a spent one is restored."""
    if order.defence in ("parry", "shield"):
        reason = chosen_parry(parries_of(target), order.defence, missile)
        if isinstance(reason, Text):
            dice.forbid(Text("{target} cannot parry: {reason}.", reason=reason))
            return target.with_turn(parried=False) if state(target) is State.OK else target
    return target


def _shoot(steps: Steps[Fighter], order: Order) -> None:
    _attack(steps, steps.read(Role.ACTOR, _with_missile, order))


def _with_missile(actor: Fighter, order: Order, dice: Dice) -> Order:
    """The missile weapon that is named, in hand, or first on the list."""
    for name in [order.weapon] if order.has("weapon") else [in_hand(actor), *intact(actor)]:
        if weapon_named(actor, name).is_missile:
            return order.but(weapon=name)
    raise BadInput("this needs a missile weapon").under("weapon")


def _stand_up(actor: Fighter, dice: Dice) -> Fighter:
    dice.note(READING, "{actor} gets up, instead of attacking.")
    return actor.with_turn(prone=False, attacked=True)


def _rearm(actor: Fighter, dice: Dice) -> Fighter:
    dice.note(READING, "{actor} readies a weapon, instead of attacking.")
    return actor.with_turn(disarmed=False, attacked=True)


def _due_rally(actor: Fighter, dice: Dice) -> Callable[[Fighter, Dice], Fighter] | None:
    return _stand_up if actor.turn.prone else _rearm if actor.turn.disarmed else None


def _replace_weapons(scene: Scene, details: Record, dice: Dice) -> Scene:
    dice.note(HOUSE, "{actor} has all their weapons again.")
    return scene.but(actor=scene.actor.with_condition(destroyed=()))


def attack_spent(actor: Fighter) -> Text | None:
    return Text("{actor} has no attack left in this round.") if actor.turn.attacked else None


def _unless(holds: Callable[[Fighter], bool], reason: Text) -> Callable[[Fighter], Text | None]:
    return lambda actor: attack_spent(actor) if holds(actor) else reason


_NO_WEAPON_LOST = Text("{actor} has lost no weapon.")
_THE_ATTACK = Text("the attack of the round")

ACTIONS = (
    Action(
        id="attack", label=Text("Attack"), term="Attacke", basis=READING, cost=_THE_ATTACK,
        aliases=("Attaque", "Angriff", "angreifen"),
        help=Text(
            "A d20 at or under AT. Up to {lucky} it is a lucky hit, and from {fumble} it may "
            "be a fumble.",
            lucky=quoted(Options.lucky_up_to), fumble=quoted(Options.fumble_from),
        ),
        details=Order, steps=_attack, reaches=is_shot,
        bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="power-attack", label=Text("Power attack"), term="Wuchtschlag", basis=READING,
        aliases=("Attaque en puissance",),
        cost=_THE_ATTACK, help=Order.power.help,
        details=PowerAttack, steps=_attack, bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="feint", label=Text("Feint"), term="Finte", basis=READING,
        aliases=("Feinte",),
        cost=_THE_ATTACK, help=Order.feint.help,
        details=Feint, steps=_attack, bar=attack_spent, targeted=True, common=True,
    ),
    Action(
        id="ranged-attack", label=Text("Ranged attack"), term="Fernkampf", basis=READING,
        aliases=("shoot", "schießen", "tirer", "Fernkampfangriff", "Attaque à distance"),
        cost=_THE_ATTACK,
        help=Text("A d20 at or under FK less the difficulty. Only a shield parries it."),
        details=Order, steps=_shoot, reaches=lambda actor, order: True, targeted=True,
        bar=_unless(
            lambda actor: any(weapon.is_missile for weapon in actor.profile.weapons),
            Text("{actor} has no missile weapon."),
        ),
    ),
    Action(
        id="stand-up", label=Text("Get up"), term="Aufstehen", basis=READING, cost=_THE_ATTACK,
        aliases=("Se relever",),
        help=Text("After a fall, before any further attack."),
        steps=lambda steps, details: steps.change(Role.ACTOR, _stand_up),
        common=True, fight_only=True,
        bar=_unless(lambda actor: actor.turn.prone, Text("{actor} is not on the ground.")),
    ),
    Action(
        id="pick-up", label=Text("Ready a weapon"), term="Waffe aufheben", basis=READING,
        aliases=("Waffe aufheben oder ziehen", "Reprendre une arme"),
        cost=_THE_ATTACK, help=Text("Picks up a dropped weapon, or draws the next one."),
        steps=lambda steps, details: steps.change(Role.ACTOR, _rearm),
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
)  # fmt: skip
