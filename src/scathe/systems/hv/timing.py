"""When and how often one acts: Orientieren, Abwarten, Umwandeln, and any other action."""

from scathe.dice import HOUSE, READING, Dice, Role
from scathe.rules import TEST, Action, Choice, Kind, OneOf, Record, Steps, Then, Words, quoted
from scathe.systems.hv import traits
from scathe.systems.hv.attributes import attribute, passes_test
from scathe.systems.hv.condition import Fighter, initiative
from scathe.systems.hv.economy import (
    BOTH_ACTIONS,
    THE_ATTACK,
    attack_spent,
    convert_attack,
    inconvertible,
    parry_spent,
    spend_attack,
)
from scathe.systems.hv.options import Options
from scathe.systems.hv.schedule import initiative_dice, initiative_with
from scathe.text import Text


class Other(Record):
    deed = Words("What is done", "was", "quoi", default="")
    takes = OneOf(
        "It takes", "kostet", "coûte",
        among=(
            Choice("attack", "the attack of the round", "Attacke", "attaque"),
            Choice("parry", "the parry of the round", "Parade"),
            Choice("both", "attack and parry", "beide", "les deux"),
            Choice("free", "no action", "frei", "libre"),
        ),
        default="attack",
    )  # fmt: skip


def _oriented(actor: Fighter) -> Fighter:
    best = initiative_with(actor, 6 * initiative_dice(actor))
    return actor.with_turn(initiative=int(best), dazed=0)


def _orient(actor: Fighter, dice: Dice) -> Fighter:
    actor = spend_attack(actor)
    if not actor.profile.knows(traits.ALERT):
        actor = actor.with_turn(parried=True)
        if not passes_test(actor, attribute(actor, "IN"), TEST, dice):
            dice.note(READING, "The initiative of {actor} stays as it is.")
            return actor
    actor = _oriented(actor)
    dice.note(READING, "The initiative of {actor} is now {n}.", n=initiative(actor))
    return actor


def _cannot_orient(actor: Fighter) -> Text | None:
    if actor.turn.initiative is not None and initiative(actor) >= initiative(_oriented(actor)):
        return Text("The initiative of {actor} is at its best.")
    return attack_spent(actor) or (
        None if actor.profile.knows(traits.ALERT) else parry_spent(actor)
    )


def _wait(steps: Steps[Fighter], details: Record) -> Then:
    steps.note(READING, "{actor} holds the attack, and may make it at any moment of this round.")
    steps.change(Role.ACTOR, lambda actor, dice: actor.with_turn(waiting=True))
    return Then.WAIT


def _cannot_wait(actor: Fighter) -> Text | None:
    return Text("{actor} is waiting already.") if actor.turn.waiting else attack_spent(actor)


def _second_attack(steps: Steps[Fighter], details: Record) -> Then:
    steps.change(Role.ACTOR, _convert_parry)
    return Then.WAIT


def _convert_parry(actor: Fighter, dice: Dice) -> Fighter:
    options = actor.options
    delay = options.second_attack_delay
    dice.note(
        options.basis_of(Options.second_attack_delay),
        "{actor} converts the parry into a second attack, at initiative {n}.",
        n=max(0, initiative(actor) - delay),
    )
    return actor.with_turn(attacked=False, parried=True, converted=True, delay=delay)


def _cannot_attack_twice(actor: Fighter) -> Text | None:
    if not actor.turn.attacked:
        return Text("{actor} has yet to make the first attack.")
    if actor.turn.second_parry or not actor.profile.parries:
        return Text("{actor} has no parry to convert.")
    return inconvertible(actor) or parry_spent(actor)


def _other(actor: Fighter, other: Other, dice: Dice) -> Fighter:
    if other.takes in ("attack", "both"):
        if spent := attack_spent(actor):
            dice.forbid(spent)
        actor = spend_attack(actor)
    if other.takes in ("parry", "both"):
        if spent := parry_spent(actor):
            dice.forbid(spent)
        actor = actor.with_turn(parried=True)
    cost = Other.takes.choices[other.takes].label
    dice.note(
        HOUSE, "{deed}: it takes {cost}.", deed=other.deed or Text("Another action"), cost=cost
    )
    return actor


TIMING = (
    Action(
        id="orient", label=Text("Get one's bearings"), term="Orientieren", basis=READING,
        aliases=("S’orienter",), cost=BOTH_ACTIONS,
        help=Text(
            "On an IN test, the initiative is as if the dice showed 6, less only what wounds "
            "take. With Alertness it needs no test, and only the attack."
        ),
        steps=lambda steps, details: steps.change(Role.ACTOR, _orient),
        bar=_cannot_orient, fight_only=True,
    ),
    Action(
        id="wait", label=Text("Wait"), term="Abwarten", basis=READING, aliases=("Attendre",),
        cost=Text("no action"),
        help=Text("Holds the attack for any later moment of the round. A defence forfeits it."),
        steps=_wait, bar=_cannot_wait, fight_only=True,
    ),
    Action(
        id="second-attack", label=Text("Convert into a second attack"), term="Umwandeln",
        aliases=("zweite Attacke", "Seconde attaque"), basis=READING,
        cost=Text("the parry of the round"),
        help=Text(
            "After the first attack: a second one, {later} INI later and harder by {n}.",
            later=quoted(Options.second_attack_delay), n=quoted(Options.conversion_surcharge),
        ),
        steps=_second_attack, bar=_cannot_attack_twice, fight_only=True,
    ),
    Action(
        id="second-parry", label=Text("Convert into a second parry"), term="Umwandeln in Parade",
        aliases=("zweite Parade", "Seconde parade"), basis=READING, cost=THE_ATTACK,
        kind=Kind.REACTION,
        help=Text(
            "It is harder by {n}, unless made with a shield.",
            n=quoted(Options.conversion_surcharge),
        ),
        steps=lambda steps, details: steps.change(Role.ACTOR, convert_attack),
        bar=lambda actor: attack_spent(actor) or inconvertible(actor), fight_only=True,
    ),
    Action(
        id="other", label=Text("Another action"), term="Andere Aktion", basis=HOUSE,
        aliases=("Autre action",), cost=Text("as the game master rules"),
        help=Text("Anything else, such as running, drinking or opening a door."),
        details=Other, steps=lambda steps, details: steps.change(Role.ACTOR, _other, details),
        fight_only=True,
    ),
)  # fmt: skip
