"""What a fighter can do: attack, change weapons, give way or flee."""

from scathe.dice import HOUSE, READING, WRITTEN, Dice, Role, Sum, house, tally
from scathe.rules import Action, Bond, Kind, Record, State, Steps, Then
from scathe.systems.parlefer import bleeding
from scathe.systems.parlefer.attack import ATTACK, PASSED
from scathe.systems.parlefer.condition import (
    Fighter,
    Scene,
    Stance,
    loss_a_minute,
    melee_weapon,
    state,
    weapon_in_hand,
)
from scathe.systems.parlefer.initiative import is_faster, speed_of
from scathe.systems.parlefer.order import Order, weapons_of_actor
from scathe.systems.parlefer.profile import Weapon
from scathe.systems.parlefer.rolls import DODGE, PARRY
from scathe.systems.parlefer.scores import is_shot, parry_score, weapon_for
from scathe.systems.parlefer.tactic import gives_up
from scathe.text import Text


def attack(steps: Steps[Fighter], order: Order) -> Then:
    if order.defence == "auto" and (rolled := [*filter(steps.is_entered, (PARRY, DODGE))]):
        order = order.but(defence=rolled[0].name)
    lead = steps.bond().lead
    if lead is not None and (not lead or steps.have_exchanged()):
        _object(steps, lead)
    order, exerts = steps.read(Role.ACTOR, _declared, order, lead is not None)
    steps.change(Role.ACTOR, _take_up, order)
    if order.defence == "parry":
        steps.read(Role.TARGET, _check_parry)
    if steps.blow(ATTACK, order) is None:
        return Then.WAIT
    if exerts:
        steps.change(Role.ACTOR, _exerted)
    return Then.END


def _is_threat(fighter: Fighter, dice: Dice) -> bool:
    return state(fighter) is State.OK and not gives_up(fighter)


def _object(steps: Steps[Fighter], leads: bool) -> None:
    if steps.read(Role.TARGET, _is_threat):
        steps.forbid(
            Text("{actor} and {target} have had their exchange in this round.")
            if leads
            else Text("{target} holds the initiative against {actor}.")
        )


def _declared(actor: Fighter, order: Order, is_engaged: bool, dice: Dice) -> tuple[Order, bool]:
    """The order with its weapon, and whether it is heavy exertion."""
    if is_engaged and not order.weapon and weapon_in_hand(actor).is_ranged:
        order = order.but(weapon=actor.profile.name_of(melee_weapon(actor)))
    if is_shot(actor, order):
        _check_shot(actor, order, dice)
    is_heavy = order.blow == "powerful" or order.charge != "none"
    return order, {"any": True, "powerful": is_heavy, "never": False}[actor.options.exertion]


def _check_shot(actor: Fighter, order: Order, dice: Dice) -> None:
    if not (weapon := weapon_for(actor, order)).is_ranged:
        dice.forbid(Text("Not made to be thrown: {weapon}.", weapon=weapon.label))
    if order.blow != "normal":
        dice.forbid(Text("A shot is neither weak nor powerful: its range sets its strength."))
    if order.charge != "none":
        dice.forbid(Text("A shot cannot be a charge."))
    if order.defence == "parry":
        dice.forbid(Text("A shot cannot be parried."))
    if order.defence == "dodge" and not actor.options.dodge_shots:
        dice.forbid(Text("A shot cannot be dodged."))


def _take_up(actor: Fighter, order: Order, dice: Dice) -> Fighter:
    """A kick leaves the sword in the hand."""
    weapon = weapon_for(actor, order)
    is_held = weapon is weapon_in_hand(actor) and not weapon.is_ranged
    return (
        actor
        if weapon.unarmed or is_held
        else actor.with_turn(weapon=actor.profile.name_of(weapon))
    )


def _check_parry(target: Fighter, dice: Dice) -> None:
    if state(target) is State.OK:
        parry_score(target)  # names a missing skill


def _exerted(actor: Fighter, dice: Dice) -> Fighter:
    return bleeding.exert(actor, dice.of(Role.ACTOR), READING)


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
    if scene.bond.lead is False and _is_threat(scene.target, dice):
        if scene.actor.turn.tried_to_flee:
            dice.forbid(Text("{actor} has failed to get away in this round."))
        if not is_faster(_running(scene.actor), _running(scene.target), scene.actor.options, dice):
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
        steps=attack,
        reaches=is_shot,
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
