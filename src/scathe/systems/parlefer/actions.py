"""What a fighter can do: attack, change weapons, give way or flee."""

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Role, Sum, house, tally
from scathe.rules import Action, Bond, Kind, Record, State, Then
from scathe.systems.parlefer import bleeding
from scathe.systems.parlefer.attack import ATTACK, PASSED
from scathe.systems.parlefer.condition import (
    Fighter,
    Scene,
    Stance,
    loss_a_minute,
    melee_weapon,
    state,
)
from scathe.systems.parlefer.initiative import is_faster, speed_of
from scathe.systems.parlefer.order import Order, weapons_of_actor
from scathe.systems.parlefer.profile import Weapon
from scathe.systems.parlefer.rolls import DODGE, PARRY
from scathe.systems.parlefer.scores import parry_score, strike, weapon_for
from scathe.systems.parlefer.tactic import gives_up
from scathe.text import Text


def attack(scene: Scene, order: Order, dice: Dice) -> Scene:
    if order.defence == "auto" and (rolled := [*filter(dice.is_entered, (PARRY, DODGE))]):
        order = order.but(defence=rolled[0].name)
    if not order.weapon and scene.bond.lead is not None:
        order = order.but(weapon=scene.actor.profile.name_of(melee_weapon(scene.actor)))
    _check_initiative(scene, dice)
    _check_order(scene, order, dice)
    weapon = weapon_for(scene.actor, order)
    if not weapon.unarmed:  # a kick leaves the sword in the hand
        name = scene.actor.profile.name_of(weapon)
        scene = scene.but(actor=scene.actor.with_turn(weapon=name))
    scene = ATTACK.exchange(scene, order, dice)
    if scene.then is Then.WAIT:
        return scene
    is_heavy = order.blow == "powerful" or order.charge != "none"
    if {"any": True, "powerful": is_heavy, "never": False}[scene.actor.options.exertion]:
        scene = scene.but(actor=bleeding.exert(scene.actor, dice.of(Role.ACTOR), READING))
    return scene.but(then=Then.END)


def _is_threat(fighter: Fighter) -> bool:
    return state(fighter) is State.OK and not gives_up(fighter)


def _check_initiative(scene: Scene, dice: Dice) -> None:
    if scene.bond.lead is None or not _is_threat(scene.target):
        return
    if not scene.bond.lead:
        dice.forbid(Text("{target} holds the initiative against {actor}."))
    elif scene.exchanged:
        dice.forbid(Text("{actor} and {target} have had their exchange in this round."))


def _check_order(scene: Scene, order: Order, dice: Dice) -> None:
    declared = strike(scene.actor, order)
    if order.defence == "parry" and state(scene.target) is State.OK:
        parry_score(scene.target)  # names a missing skill
    if not declared.is_shot:
        return
    if not declared.weapon.is_ranged:
        dice.forbid(Text("Not made to be thrown: {weapon}.", weapon=declared.weapon.label))
    if order.blow != "normal":
        dice.forbid(Text("A shot is neither weak nor powerful: its range sets its strength."))
    if order.charge != "none":
        dice.forbid(Text("A shot cannot be a charge."))
    if order.defence == "parry":
        dice.forbid(Text("A shot cannot be parried."))
    if order.defence == "dodge" and not scene.target.options.dodge_shots:
        dice.forbid(Text("A shot cannot be dodged."))


class Wielding(Record):
    weapon = Weapon.pick(weapons_of_actor, required=True)


def wield(scene: Scene, details: Wielding, dice: Dice) -> Scene:
    weapon = scene.actor.profile.arsenal[details.weapon]
    dice.note(HOUSE, "{actor} now fights with: {weapon}.", weapon=weapon.label)
    return scene.but(actor=scene.actor.with_turn(weapon=details.weapon))


def give_way(scene: Scene, details: Record, dice: Dice) -> Scene:
    if not scene.bond.lead:
        dice.forbid(Text("{actor} does not hold the initiative against {target}."))
    dice.note(HOUSE, "{target} takes the initiative.")
    return scene.but(bond=PASSED)


def flee(scene: Scene, details: Record, dice: Dice) -> Scene:
    if scene.bond.lead is None:
        dice.forbid(Text("{actor} is not engaged with {target}."))
    if scene.bond.lead is False and _is_threat(scene.target):
        if scene.actor.turn.tried_to_flee:
            dice.forbid(Text("{actor} has failed to get away in this round."))
        if not is_faster(_running(scene.actor), _running(scene.target), dice):
            dice.note(HOUSE, "{actor} does not get away.")
            return scene.but(actor=scene.actor.with_turn(tried_to_flee=True), then=Then.END)
    dice.note(HOUSE, "{actor} gets away from {target}.")
    return scene.but(bond=Bond(Stance(), Stance()), then=Then.END)


def _running(fighter: Fighter) -> Sum:
    return tally(speed_of(fighter), house("hindrance", -fighter.profile.armour.hindrance))


def exert(scene: Scene, details: Record, dice: Dice) -> Scene:
    after = bleeding.exert(scene.actor, dice)
    if loss_a_minute(after) == loss_a_minute(scene.actor):
        dice.note(WRITTEN, "No wound of {actor} opens again.")
    return scene.but(actor=after)


ACTIONS = (
    Action(
        id="attack",
        label=Text("Attack"),
        term="attaque",
        aliases=("Angriff", "attaquer"),
        basis=WRITTEN,
        help=Text(
            "A weak, normal or powerful blow, a charge, or a shot. Before a pair's first blow, "
            "both roll for the initiative; a shot engages nobody."
        ),
        cost=Text("the turn"),
        perform=attack,
        details=Order,
        targeted=True,
        common=True,
    ),
    Action(
        id="flee",
        label=Text("Flee"),
        term="fuir",
        aliases=("Fliehen",),
        basis=HOUSE,
        help=Text(
            "Breaks off from one opponent: freely with the initiative, or else by winning a roll "
            "of speed against speed."
        ),
        cost=Text("the turn"),
        perform=flee,
        kind=Kind.REACTION,
        targeted=True,
        fight_only=True,
    ),
    Action(
        id="yield",
        label=Text("Yield the initiative"),
        term="céder l’initiative",
        aliases=("Initiative abgeben",),
        basis=HOUSE,
        help=Text("Hands it to one opponent. A turn without a blow yields it to all of them."),
        cost=Text("free"),
        perform=give_way,
        kind=Kind.REACTION,
        targeted=True,
        fight_only=True,
    ),
    Action(
        id="wield",
        label=Text("Change weapon"),
        term="changer d’arme",
        aliases=("Waffe wechseln",),
        basis=HOUSE,
        help=Text("The weapon in hand parries, and sets the speed."),
        cost=Text("free"),
        perform=wield,
        details=Wielding,
        kind=Kind.REACTION,
        fight_only=True,
    ),
    Action(
        id="exert",
        label=Text("Heavy exertion"),
        term="effort violent",
        aliases=("Schwere Anstrengung",),
        basis=WRITTEN,
        help=Text("Every wound that has not healed bleeds as it did at first."),
        cost=Text("free"),
        perform=exert,
        kind=Kind.REACTION,
    ),
)
