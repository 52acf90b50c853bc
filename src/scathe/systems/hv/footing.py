"""Getting ready again: standing up, position, the weapon, and reloading it."""

from collections.abc import Callable

from scathe.dice import HOUSE, READING, Dice, Role, reading, tally
from scathe.rules import TEST, Action, Choice, Flag, Kind, OneOf, Record, Steps
from scathe.systems.hv.attributes import attribute, passes_test
from scathe.systems.hv.condition import Fighter
from scathe.systems.hv.economy import (
    THE_ATTACK,
    attack_spent,
    loading_left,
    parry_spent,
    spend_attack,
    with_loading,
)
from scathe.systems.hv.profile import Weapon
from scathe.systems.hv.weapons import in_hand
from scathe.text import Text


class Rising(Record):
    quick = Flag(
        "With a GE test", "schnell", "vite",
        help=Text("If lying counts: in one action, harder by the BE. Whoever fails is kneeling."),
    )  # fmt: skip


class Lowering(Record):
    posture = OneOf(
        "Posture", "Haltung",
        among=(
            Choice("lying", "lying", "liegend", "couché"),
            Choice("kneeling", "kneeling", "kniend", "à genoux"),
        ),
        default="lying",
    )  # fmt: skip


def stand_up(actor: Fighter, dice: Dice, quick: bool = False) -> Fighter:
    """Where lying counts, it takes one action to get to the knees, and one more from there."""
    risen = spend_attack(actor).with_turn(prone=False, kneeling=False, off_balance=False)
    if not (actor.options.posture and actor.turn.prone):
        dice.note(READING, "{actor} gets up, instead of attacking.")
        return risen
    if quick:
        agility = tally(attribute(actor, "GE"), reading("encumbrance", -actor.profile.encumbrance))
        if passes_test(actor, agility, TEST, dice):
            dice.note(READING, "{actor} gets up, instead of attacking.")
            return risen
    elif not parry_spent(actor):
        dice.note(READING, "{actor} gets up, which takes attack and parry.")
        return risen.with_turn(parried=True)
    dice.note(HOUSE, "With one action, {actor} only gets to their knees.")
    return risen.with_turn(kneeling=True)


def _rise(steps: Steps[Fighter], rising: Rising) -> None:
    steps.change(Role.ACTOR, lambda actor, dice: stand_up(actor, dice, rising.quick))


def _get_down(actor: Fighter, lowering: Lowering, dice: Dice) -> Fighter:
    is_prone = lowering.posture == "lying"
    label = Lowering.posture.choices[lowering.posture].label
    if actor.turn.prone if is_prone else actor.turn.kneeling:
        dice.forbid(Text("{actor} is {posture} already.", posture=label))
    dice.note(HOUSE, "{actor} is now {posture}.", posture=label)
    return actor.with_turn(prone=is_prone, kneeling=not is_prone)


def _position(actor: Fighter, dice: Dice) -> Fighter:
    dice.note(READING, "{actor} gets into position, instead of attacking.")
    return spend_attack(actor).with_turn(off_balance=False)


def rearm(actor: Fighter, dice: Dice) -> Fighter:
    dice.note(READING, "{actor} readies a weapon, instead of attacking.")
    return spend_attack(actor).with_turn(disarmed=False)


def due_rally(actor: Fighter, dice: Dice) -> Callable[[Fighter, Dice], Fighter] | None:
    turn = actor.turn
    if turn.prone or turn.off_balance:
        return stand_up if turn.prone else _position
    return rearm if turn.disarmed else None


def _unloaded(actor: Fighter) -> str | None:
    """The weapon in hand before any other."""
    names = (in_hand(actor), *actor.profile.arsenal)
    return next((name for name in names if loading_left(actor, name)), None)


def _reload(actor: Fighter, dice: Dice) -> Fighter:
    """With the parry first, so that the attack is left for the shot."""
    if (name := _unloaded(actor)) is None:
        return actor
    left = loading_left(actor, name) - 1
    if parry_spent(actor):
        actor = spend_attack(actor)
    elif left and not actor.turn.attacked:
        actor, left = spend_attack(actor).with_turn(parried=True), left - 1
    else:
        actor = actor.with_turn(parried=True)
    label = Weapon.label_of(name)
    if left:
        dice.note(READING, "{weapon}: {n} {n:action|actions} to reload", weapon=label, n=left)
    else:
        dice.note(READING, "Loaded: {weapon}.", weapon=label)
    return with_loading(actor, name, left)


def _cannot_reload(actor: Fighter) -> Text | None:
    if _unloaded(actor) is None:
        return Text("{actor} has nothing to reload.")
    return parry_spent(actor) and attack_spent(actor)


def _cannot_rise(actor: Fighter) -> Text | None:
    is_down = actor.turn.prone or actor.turn.kneeling
    return attack_spent(actor) if is_down else Text("{actor} is not on the ground.")


def _cannot_position(actor: Fighter) -> Text | None:
    return attack_spent(actor) if actor.turn.off_balance else Text("{actor} is in position.")


FOOTING = (
    Action(
        id="stand-up", label=Text("Get up"), term="Aufstehen", basis=READING, cost=THE_ATTACK,
        aliases=("Se relever",),
        help=Text("After a fall, before any further attack."),
        details=Rising, steps=_rise, bar=_cannot_rise, common=True, fight_only=True,
    ),
    Action(
        id="position", label=Text("Get into position"), term="Position", basis=READING,
        aliases=("Se replacer",), cost=THE_ATTACK,
        help=Text("After a free dodge, before any further attack."),
        steps=lambda steps, details: steps.change(Role.ACTOR, _position),
        bar=_cannot_position, common=True, fight_only=True,
    ),
    Action(
        id="get-down", label=Text("Lie down or kneel"), term="Hinlegen oder knien", basis=HOUSE,
        aliases=("Hinlegen", "Se baisser"), cost=Text("no action"), kind=Kind.REACTION,
        help=Text("By choice, or as the game master rules."),
        details=Lowering, steps=lambda steps, details: steps.change(Role.ACTOR, _get_down, details),
        fight_only=True,
    ),
    Action(
        id="reload", label=Text("Reload"), term="Nachladen", basis=READING,
        aliases=("Laden", "Recharger"), cost=Text("the actions that are left and needed"),
        help=Text("Only where reloading takes actions. The parry is spent on it first."),
        steps=lambda steps, details: steps.change(Role.ACTOR, _reload),
        bar=_cannot_reload, common=True, fight_only=True,
    ),
)  # fmt: skip
