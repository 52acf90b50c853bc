"""The actions that attack, and the table's bookkeeping around them."""

from functools import partial

from msgspec.structs import replace

from scathe.dice import READING, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Bond, Kind, Outcome, Record, Rule
from scathe.systems.oblivion.attack import ATTACK
from scathe.systems.oblivion.condition import Fighter, Scene, hands, reloading_left
from scathe.systems.oblivion.costs import Cost, lacks, spend
from scathe.systems.oblivion.defence import guard
from scathe.systems.oblivion.order import SHOT_KEYS, Order
from scathe.systems.oblivion.profile import Weapon
from scathe.systems.oblivion.strike import Plan, plan
from scathe.text import Text

_COSTS = {
    "ordinary": Cost.COMPLEX,
    "double": Cost.COMPLEX,
    "quick": Cost.SIMPLE,
    "passing": Cost.FREE,
}


def attack(scene: Scene, order: Order, dice: Dice) -> Scene:
    planned = plan(scene.actor, order)
    _check_weapon(scene, order, planned, dice)
    if planned.manner == "passing" and scene.round and not scene.bond.mine.binds:
        dice.forbid(Text("{actor} has not bound {target}."))
    costs = _costs(scene, planned, dice)
    if planned.reloading:
        dice.note(WRITTEN, "{actor} spends {n} {n:action|actions} reloading.", n=planned.reloading)
    if planned.weapon.ranged:
        scene, order = _with_sight(scene, order)
    if planned.manner == "double":
        scene = _with_both_hands(scene, order, planned, dice)
    else:
        scene = _exchange(scene, order, dice)
    if order.called_shot and scene.results[-1].outcome in (Outcome.HIT, Outcome.ABSORBED):
        dice.note(READING, "The called shot lands; the game master decides what it does.")
    if planned.manner == "passing":
        scene = scene.but(bond=Bond(replace(scene.bond.mine, binds=False), scene.bond.theirs))
    for cost in costs:
        scene = scene.but(actor=spend(scene.actor, cost, dice))
    return scene


def _check_weapon(scene: Scene, order: Order, planned: Plan, dice: Dice) -> None:
    weapon, label = planned.weapon, Weapon.label_of(planned.name)
    _check_in_hand(scene, planned.name, dice)
    if weapon.ranged:
        if planned.manner not in ("ordinary", "none"):
            raise BadInput("“{weapon}” is not a melee weapon", weapon=label).under("weapon")
        if reloading_left(scene.actor, planned.name) and not planned.reloading:
            dice.forbid(Text("{weapon} must be reloaded first.", weapon=label))
        return
    for name in SHOT_KEYS:
        if order.has(name) and getattr(order, name) not in (Order.keys[name].default, "none"):
            raise BadInput("this applies only to a ranged attack").under(name)
    if planned.manner in ("quick", "double") and not weapon.is_light:
        dice.forbid(Text("This needs a one-handed melee weapon."))


def _check_in_hand(scene: Scene, name: str, dice: Dice) -> None:
    actor = scene.actor
    if scene.round and name not in hands(actor) and not actor.profile.arsenal[name].unarmed:
        dice.forbid(Text("{actor} must draw {weapon} first.", weapon=Weapon.label_of(name)))


def _costs(scene: Scene, planned: Plan, dice: Dice) -> list[Cost]:
    """The action's bar has spoken already where the actor has not even a simple action."""
    costs = [Cost.SIMPLE] * planned.reloading
    if planned.manner == "none":
        return costs
    cost = Cost.SIMPLE if planned.weapon.ranged else _COSTS[planned.manner]
    actor = scene.as_read().actor
    if not lacks(actor, Cost.SIMPLE) and (reason := lacks(actor, cost)):
        dice.forbid(reason)
    return [*costs, cost]


def _with_sight(scene: Scene, order: Order) -> tuple[Scene, Order]:
    """A sighted target stays so until the shooter turns to another."""
    if scene.actor.turn.sighted == scene.target_id:
        return scene, order.but(sighted=True)
    return scene.but(actor=scene.actor.with_turn(sighted=None)), order


def _with_both_hands(scene: Scene, order: Order, planned: Plan, dice: Dice) -> Scene:
    """Two separate attacks, the good hand first."""
    actor = scene.actor
    good, wrong = hands(actor)
    first = good if planned.name == wrong else planned.name
    arsenal = actor.profile.arsenal
    others = (name for name in (wrong, *arsenal) if name and name != first)
    second = next((name for name in others if arsenal[name].is_light), None)
    if second is None or arsenal[second].unarmed or arsenal[first].ranged:
        raise BadInput("this needs two one-handed melee weapons").under("weapon")
    _check_in_hand(scene, second, dice)
    dice.note(WRITTEN, "The good hand: {weapon}", weapon=Weapon.label_of(first))
    scene = _exchange(scene, order.but(weapon=first, off_hand=False), dice)
    dice.note(WRITTEN, "The wrong hand: {weapon}", weapon=Weapon.label_of(second))
    if not guard(scene.as_read().target).ready and order.defence != "none":
        order = order.but(defence="auto", counter="")
    scene = _exchange(scene, order.but(weapon=second, off_hand=True), dice)
    return scene.but(actor=scene.actor.with_turn(two_weapons=True))


def _exchange(scene: Scene, order: Order, dice: Dice) -> Scene:
    """In a simultaneous phase only the reach is read from before it; a binding counts at once."""
    after = ATTACK.exchange(scene, order, dice)
    mine = replace(after.bond.mine, binds=scene.bond.mine.binds)
    theirs = replace(after.bond.theirs, binds=scene.bond.theirs.binds)
    return after.but(bond=Bond(mine, theirs))


class _Blow(Record):
    """The keys of an order that bear on a melee attack."""

    weapon, defence = Order.weapon, Order.defence
    modifier, defence_modifier = Order.modifier, Order.defence_modifier
    manoeuvre, counter, called_shot = Order.manoeuvre, Order.counter, Order.called_shot
    darkness, footing, visibility = Order.darkness, Order.footing, Order.visibility


class _Shot(Record):
    """Those that bear on a ranged attack."""

    weapon, range, defence, cover = Order.weapon, Order.range, Order.defence, Order.cover
    modifier, defence_modifier = Order.modifier, Order.defence_modifier
    sighted, from_cover, in_melee = Order.sighted, Order.from_cover, Order.in_melee
    aim, moving, target_moving = Order.aim, Order.moving, Order.target_moving
    manoeuvre, counter, called_shot = Order.manoeuvre, Order.counter, Order.called_shot
    darkness, footing, visibility = Order.darkness, Order.footing, Order.visibility
    off_hand = Order.off_hand


def _strike(manner: str, scene: Scene, details: _Blow, dice: Dice) -> Scene:
    return attack(scene, Order(**details.plain(), manner=manner), dice)


def _shoot(scene: Scene, details: _Shot, dice: Dice) -> Scene:
    actor = scene.actor
    names = (details.weapon,) if details.weapon else (*hands(actor), *actor.profile.arsenal)
    name = next((name for name in names if name and actor.profile.arsenal[name].ranged), None)
    if name is None:
        raise BadInput("this needs a ranged weapon").under("weapon")
    return attack(scene, Order(**details.plain()).but(weapon=name), dice)


def _no_ranged_weapon(actor: Fighter) -> Text | None:
    has_one = any(weapon.ranged for weapon in actor.profile.weapons)
    return None if has_one else Text("{actor} has no ranged weapon.")


def _no_two_weapons(actor: Fighter) -> Text | None:
    count = sum(weapon.is_light and not weapon.unarmed for weapon in actor.profile.weapons)
    return None if count > 1 else Text("{actor} has no two one-handed melee weapons.")


ATTACKS = (
    Action(
        id="attack", label=Text("Attack"), term="Nahkampfangriff", basis=WRITTEN,
        aliases=("Angriff", "angreifen", "attaque", "attaquer"),
        cost=Text("complex action; a shot is a simple one"),
        help=Text("Attacks with the weapon in hand. The target may parry or dodge."),
        targeted=True, common=True, details=Order, perform=attack,
        bar=lambda actor: lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="quick-attack", label=Text("Quick attack"), term="Schneller Angriff", basis=WRITTEN,
        aliases=("attaque rapide",),
        cost=Cost.SIMPLE.label,
        help=Text("With a one-handed weapon, at 3 dice and 1 power less."),
        targeted=True, common=True, details=_Blow,
        perform=partial(_strike, "quick"),
        bar=lambda actor: lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="ranged-attack", label=Text("Ranged attack"), term="Fernkampfangriff", basis=WRITTEN,
        aliases=("Schuss", "schießen", "werfen", "attaque à distance", "tirer"),
        cost=Cost.SIMPLE.label,
        help=Text("Shoots or throws; at 2 dice less unless the target is sighted."),
        targeted=True, details=_Shot, perform=_shoot,
        bar=lambda actor: _no_ranged_weapon(actor) or lacks(actor, Cost.SIMPLE),
    ),
    Action(
        id="double-attack", label=Text("Attack with two weapons"), term="Kampf mit zwei Waffen",
        aliases=("Angriff mit zwei Waffen", "zwei Waffen", "attaque à deux armes"),
        basis=WRITTEN, cost=Cost.COMPLEX.label,
        help=Text("Two attacks: the good hand at 2 dice and 2 power less, the wrong hand at 4."),
        targeted=True, details=_Blow,
        perform=partial(_strike, "double"),
        bar=lambda actor: _no_two_weapons(actor) or lacks(actor, Cost.COMPLEX),
    ),
    Action(
        id="passing-blow", label=Text("Passing blow"), term="Passierschlag", basis=WRITTEN,
        aliases=("coup au passage",),
        cost=Cost.FREE.label, kind=Kind.REACTION, fight_only=True,
        help=Text("Strikes a bound opponent who leaves, out of turn and at 4 dice less."),
        targeted=True, details=_Blow,
        perform=partial(_strike, "passing"),
        bar=lambda actor: lacks(actor, Cost.FREE),
    ),
)  # fmt: skip

DEFENCES = (
    Rule(
        label=Text("Parry"), term="Parade", basis=WRITTEN,
        help=Text("A free action: combat value and Melee. More successes avoid the attack."),
    ),
    Rule(
        label=Text("Dodge"), term="Ausweichen", basis=WRITTEN,
        aliases=("Esquive",),
        help=Text("A free action: Agility and Attention, limited by the lower of the two."),
    ),
    Rule(
        label=Text("Dive into cover"), term="In Deckung gehen", basis=READING,
        aliases=("In Deckung springen", "Plonger à couvert"),
        help=Text("A simple action: the dodge against a shot, with 2 or 4 more dice."),
    ),
    Rule(
        label=Text("Resistance"), term="Widerstandsprobe", basis=WRITTEN,
        aliases=("Widerstand",),
        help=Text("Twice the Constitution in dice. Each success takes away a box."),
    ),
)  # fmt: skip
