"""Dirty tricks: a roll, a dodge, and then the successes are spent."""

from collections.abc import Callable

from msgspec import Struct

from scathe.dice import WRITTEN, Dice, reading, tally
from scathe.rules import Action, Choice, OneOf, Record, State, situation
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.attack import note_avoided
from scathe.systems.oblivion.condition import (
    Fighter,
    Scene,
    armour,
    state,
    weapon_in_hand,
)
from scathe.systems.oblivion.costs import Cost, lacks, note_if_round_lost, spend
from scathe.systems.oblivion.defence import can_defend, defence_roll, dodge
from scathe.systems.oblivion.harm import defended, is_avoided
from scathe.systems.oblivion.order import USUAL, Order
from scathe.systems.oblivion.pools import Pool, hindrances, value
from scathe.systems.oblivion.profile import DODGE, NO_DEFENCE
from scathe.text import Text

EFFECTS = (
    Choice("initiative", "initiative, point by point", "INI"),
    Choice("all-initiative", "all on initiative", "alles Initiative", "tout initiative"),
    Choice(
        "free-actions", "no free actions left in this round", "freie Aktionen", "actions libres"
    ),
    Choice("armour", "armour -1 until the fight ends", "armor", "RS", "Rüstung", "armure"),
    Choice("knock-down", "knocked to the ground", "zu Boden", "umwerfen", "à terre"),
    Choice("distract", "distracted from the long action", "ablenken", "distraire"),
    Choice("outmanoeuvre", "outmanoeuvred", "outmaneuver", "ausmanövrieren", "déborder"),
)


class Trick(Record):
    defence = OneOf(
        "Defence", "defense", "Abwehr", among=(USUAL, DODGE, NO_DEFENCE), default="auto",
        help=Text("A trick can be dodged, and not parried."),
    )  # fmt: skip
    modifier, defence_modifier = Order.modifier, Order.defence_modifier
    effect = OneOf(
        "Effect of the trick",
        "Wirkung",
        "effet",
        among=EFFECTS,
        help=Text("Bought as often as the successes allow. If left out, it is asked afterwards."),
    )


class Effect(Struct, frozen=True):
    label: Text
    price: int  # in successes
    apply: Callable[[Fighter], Fighter]


def _trick(scene: Scene, details: Trick, dice: Dice) -> Scene:
    read = scene.as_read()
    own = tally(
        reading("Dexterity", read.actor.profile.dexterity),
        value(read.actor, "tricks"),
        *hindrances(read.actor, "attack"),
        situation(details.modifier),
    )
    dodges = _dodges(read.target, details.defence, dice)
    hits = Pool(Text("Dice for the trick"), own, read.actor.options.die).roll(rolls.TRICK, dice)
    scene = scene.but(actor=spend(scene.actor, Cost.COMPLEX, dice).with_turn(outmanoeuvred=0))
    if not hits:
        dice.note(WRITTEN, "No success: the trick fails.")
        return scene
    if dodges:
        pool = dodge(read.target).plus(situation(details.defence_modifier))
        warded = pool.roll(defence_roll("dodge", dice), dice)
        scene = scene.but(target=defended(scene.target))
        if is_avoided(hits, warded, full_defence=read.target.turn.full_defence):
            note_avoided(hits, warded, dice)
            return scene
    wanted = details.effect if details.has("effect") else None
    target = _spent_on(scene.target, hits, wanted, dice, is_close=_is_close(read))
    note_if_round_lost(scene.target, target, dice)
    return scene.but(target=target)


def _dodges(target: Fighter, declared: str, dice: Dice) -> bool:
    is_able = state(target) is State.OK and can_defend(target)
    if declared == "dodge" and not is_able:
        dice.forbid(Text("{target} has no action left to defend with."))
    return is_able if declared == "auto" else declared == "dodge"


def _is_close(scene: Scene) -> bool:
    """Within unarmed reach: the opponent's weapon has none, or it is under-run."""
    weapon = weapon_in_hand(scene.target)
    return weapon.ranged or weapon.reach == 0 or scene.bond.mine.inside


def _spent_on(
    target: Fighter, successes: int, wanted: str | None, dice: Dice, *, is_close: bool
) -> Fighter:
    """Initiative can be bought again and again, and each of the others once."""
    bought: set[str] = set()
    while successes:
        offered = {
            name: effect
            for name, effect in _effects(target, successes, is_close=is_close).items()
            if effect.price <= successes and name not in bought - {"initiative"}
        }
        labels = {
            name: Text("{effect} ({n} of {left})", effect=e.label, n=e.price, left=successes)
            for name, e in offered.items()
        }
        if wanted is None:
            name = dice.choose(rolls.EFFECT, labels, "outmanoeuvre")
        else:
            name = wanted if wanted in offered else "outmanoeuvre"
        effect = offered[name]
        dice.note(
            WRITTEN, "For {n} {n:success|successes}: {effect}", n=effect.price, effect=effect.label
        )
        target, successes = effect.apply(target), successes - effect.price
        bought.add(name)
    return target


def _effects(target: Fighter, left: int, *, is_close: bool) -> dict[str, Effect]:
    """Those that would do something. The two without a price of their own take all that is left."""
    profile, turn = target.profile, target.turn

    def effect(label: Text, price: int, **changes: object) -> Effect:
        return Effect(label, max(1, price), lambda fighter: fighter.with_turn(**changes))

    def slower(points: int) -> Effect:
        label = Text("initiative {n:+}", n=-points)
        return effect(label, points, deduction=turn.deduction + points)

    effects = {"initiative": slower(1)}
    if left > 1:
        effects["all-initiative"] = slower(left)
    if can_defend(target):
        label = Text("no free actions left in this round")
        effects["free-actions"] = effect(label, profile.attention, flustered=True)
    if armour(target):
        label = Text("armour -1 until the fight ends")
        effects["armour"] = effect(label, armour(target), armour_lost=turn.armour_lost + 1)
    if is_close and not turn.prone:
        label = Text("knocked to the ground")
        effects["knock-down"] = effect(label, profile.agility, prone=True, mounted=False)
    if turn.task:
        label = Text("distracted from the long action")
        effects["distract"] = effect(label, profile.willpower, task=None)
    label = Text("outmanoeuvred: {n:+} on the next roll", n=-left)
    effects["outmanoeuvre"] = effect(label, left, outmanoeuvred=turn.outmanoeuvred + left)
    return effects


def _bar(actor: Fighter) -> Text | None:
    if not actor.profile.tricks:
        return Text("{actor} lacks the skill Tricks.")
    return lacks(actor, Cost.COMPLEX)


TRICK = Action(
    id="trick", label=Text("Dirty trick"), term="Schmutzige Tricks", basis=WRITTEN,
    aliases=("Schmutziger Trick", "Tricks", "coup bas"),
    cost=Cost.COMPLEX.label, targeted=True, fight_only=True,
    help=Text(
        "Dexterity and Tricks against a dodge. The successes buy the opponent's initiative, "
        "free actions, armour, footing, concentration or dice."
    ),
    details=Trick, perform=_trick, bar=_bar,
)  # fmt: skip
