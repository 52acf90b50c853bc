"""The actions of a round: spending attacks and parries, converting them, and losing initiative."""

from scathe.dice import READING, Dice
from scathe.rules import State
from scathe.systems.hv import rolls
from scathe.systems.hv.condition import Fighter, state
from scathe.systems.hv.options import Options
from scathe.systems.hv.weapons import in_hand, weapon_named
from scathe.text import Text

THE_ATTACK, BOTH_ACTIONS = Text("the attack of the round"), Text("attack and parry")
_LONG_REACH = ("S", "P")


def attack_spent(actor: Fighter) -> Text | None:
    return Text("{actor} has no attack left in this round.") if actor.turn.attacked else None


def parry_spent(actor: Fighter) -> Text | None:
    is_spent = actor.turn.parried or actor.turn.parries_made
    return Text("This takes the parry too, and {actor} has used it.") if is_spent else None


def has_further_attack(actor: Fighter) -> bool:
    """Whether a creature has one more after the attack that it is about to make."""
    attacks = actor.profile.attacks
    return attacks > 1 and not actor.turn.attacked and actor.turn.attacks_made + 1 < attacks


def spend_attack(actor: Fighter) -> Fighter:
    if not has_further_attack(actor):
        return actor.with_turn(attacked=True, waiting=False, delay=0)
    profile, options, made = actor.profile, actor.options, actor.turn.attacks_made + 1
    is_swift = profile.attacks + profile.parries > 2
    delay = made * (options.creature_delay if is_swift else options.second_attack_delay)
    return actor.with_turn(attacks_made=made, waiting=False, delay=delay)


def spend_parry(fighter: Fighter) -> Fighter:
    turn, parries = fighter.turn, fighter.profile.parries
    if turn.second_parry and (turn.parried or not parries):
        return fighter.with_turn(second_parry=False)
    if parries > 1 and turn.parries_made + 1 < parries:
        return fighter.with_turn(parries_made=turn.parries_made + 1)
    return fighter.with_turn(parried=True)


def inconvertible(fighter: Fighter) -> Text | None:
    weapon = weapon_named(fighter, in_hand(fighter))
    if fighter.turn.converted:
        return Text("{actor} has converted an action in this round already.")
    if weapon.is_missile or weapon.complete.improvised or weapon.complete.reach in _LONG_REACH:
        return Text("No action can be converted with this weapon: {weapon}.", weapon=weapon.label)
    return None


def convert_attack(fighter: Fighter, dice: Dice) -> Fighter:
    basis = fighter.options.basis_of(Options.conversion_surcharge)
    dice.note(basis, "{actor} converts the attack into a second parry.")
    return spend_attack(fighter).with_turn(second_parry=True)


def lose_initiative(fighter: Fighter, lost: int) -> Fighter:
    initiative = fighter.turn.initiative
    return fighter if initiative is None else fighter.with_turn(initiative=initiative - lost)


def stagger(target: Fighter, count: int, dice: Dice) -> Fighter:
    """One who fights on loses so many d6 of initiative."""
    if not count or target.turn.initiative is None or state(target) is not State.OK:
        return target
    lost = dice.total(rolls.DAZE, count, 6)
    dice.note(READING, "{target} loses {n} initiative.", n=lost)
    return lose_initiative(target, lost)


def loading_left(fighter: Fighter, name: str) -> int:
    """The actions until that weapon can be shot again."""
    return dict(fighter.turn.unloaded).get(name, 0) if fighter.options.reloading else 0


def with_loading(fighter: Fighter, name: str, actions: int) -> Fighter:
    unloaded = dict(fighter.turn.unloaded) | {name: actions}
    return fighter.with_turn(unloaded=tuple(sorted(item for item in unloaded.items() if item[1])))
