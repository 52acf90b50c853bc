"""The actions that handle a weapon: draw, drop, reload, sight and aim."""

from collections.abc import Mapping

from scathe.dice import READING, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Choice, Flag, Pick, Record, quoted
from scathe.systems.oblivion.condition import (
    Fighter,
    Scene,
    hands,
    reloading_left,
    shield,
    with_reloading_left,
)
from scathe.systems.oblivion.costs import Cost, costing
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.profile import Weapon
from scathe.text import Text

SHIELD = Choice("shield", "shield", "Schild", "bouclier")


def _held(fighter: Fighter) -> list[str]:
    return [name for name in hands(fighter) if name and name != fighter.profile.fists]


def _shield_item(is_there: object) -> dict[str, Text]:
    return {SHIELD.name: SHIELD.label} if is_there else {}


def _drawable(fighter: Fighter) -> Mapping[str, Text]:
    stowed = (name for name in fighter.profile.arsenal if name not in hands(fighter))
    weapons = {name: Weapon.label_of(name) for name in stowed if name != fighter.profile.fists}
    return weapons | _shield_item(fighter.turn.shield_dropped)


def _to_draw(scene: Scene) -> Mapping[str, Text]:
    return _drawable(scene.actor)


def _to_drop(scene: Scene) -> Mapping[str, Text]:
    actor = scene.actor
    return {name: Weapon.label_of(name) for name in _held(actor)} | _shield_item(shield(actor))


def _meant(word: str, offered: Mapping[str, Text]) -> str | None:
    return Weapon.meant(SHIELD.name if SHIELD.is_called(word) else word, offered)


class Draw(Record):
    weapon = Pick(
        "Weapon", "Waffe", "arme", among=_to_draw, default="",
        meaning=lambda scene, word: _meant(word, _to_draw(scene)),
        help=Text("If left out, the first that is not in hand."),
    )  # fmt: skip
    off_hand = Flag("Into the wrong hand", "wrong_hand", "falsche Hand", "mauvaise main")


def _draw(scene: Scene, details: Draw, dice: Dice) -> Scene:
    """What that hand held is put away."""
    actor, arsenal = scene.actor, scene.actor.profile.arsenal
    name = details.weapon or next(iter(_drawable(actor)), "")
    if name not in arsenal:
        return scene.but(actor=actor.with_turn(shield_dropped=False))
    good, wrong = hands(actor)
    if not details.off_hand:
        good, wrong = name, "" if arsenal[name].two_handed else wrong
    elif arsenal[name].two_handed or arsenal[good].two_handed:
        raise BadInput("a two-handed weapon leaves no hand for another").under("off_hand")
    else:
        wrong = name
    dice.note(WRITTEN, "{actor} draws {weapon}.", weapon=Weapon.label_of(name))
    drawn = actor.with_turn(hands=(good, wrong), aim=0)
    if shield(actor) and not shield(drawn):
        dice.note(READING, "With no hand free for it, the shield does not count.")
    return scene.but(actor=drawn)


class Drop(Record):
    item = Pick(
        "Item", "weapon", "Gegenstand", "Waffe", "objet", "arme",
        among=_to_drop, default="",
        meaning=lambda scene, word: _meant(word, _to_drop(scene)),
        help=Text("If left out, something that is neither weapon nor shield."),
    )  # fmt: skip


def _drop(scene: Scene, details: Drop, dice: Dice) -> Scene:
    actor, (good, wrong) = scene.actor, hands(scene.actor)
    if not details.item:
        return scene
    dice.note(WRITTEN, "{actor} drops {item}.", item=_to_drop(scene)[details.item])
    if details.item == good:
        return scene.but(actor=actor.with_turn(hands=(wrong or actor.profile.fists, ""), aim=0))
    if details.item == wrong:
        return scene.but(actor=actor.with_turn(hands=(good, "")))
    return scene.but(actor=actor.with_turn(shield_dropped=True))


def _unloaded(fighter: Fighter) -> str | None:
    return next((name for name in _held(fighter) if reloading_left(fighter, name)), None)


def _reload(scene: Scene, details: Record, dice: Dice) -> Scene:
    name = _unloaded(scene.actor)
    if name is None:
        return scene
    label = Weapon.label_of(name)
    if left := reloading_left(scene.actor, name) - 1:
        dice.note(WRITTEN, "{weapon}: {n} more {n:action|actions} to reload.", weapon=label, n=left)
    else:
        dice.note(WRITTEN, "{weapon} is loaded.", weapon=label)
    return scene.but(actor=with_reloading_left(scene.actor, name, left))


def _no_shooter(actor: Fighter) -> Text | None:
    is_shooter = any(actor.profile.arsenal[name].ranged for name in _held(actor))
    return None if is_shooter else Text("{actor} has no ranged weapon in hand.")


def _aim(scene: Scene, details: Record, dice: Dice) -> Scene:
    aim = min(scene.actor.turn.aim + scene.actor.options.aim_dice, scene.actor.profile.ranged)
    dice.note(WRITTEN, "The next shot gains {n:+} to its dice and to its limit.", n=aim)
    return scene.but(actor=scene.actor.with_turn(aim=aim))


def _cannot_aim(actor: Fighter) -> Text | None:
    if reason := _no_shooter(actor):
        return reason
    is_spent = actor.turn.aim >= actor.profile.ranged
    return Text("Aiming gives no more dice than the skill.") if is_spent else None


def _sight(scene: Scene, details: Record, dice: Dice) -> Scene:
    if scene.actor.turn.sighted == scene.target_id:
        dice.forbid(Text("{actor} has sighted {target} already."))
    dice.note(READING, "{target} stays sighted until {actor} changes target or takes cover.")
    return scene.but(actor=scene.actor.with_turn(sighted=scene.target_id))


HANDLING = (
    costing(Cost.COMPLEX, Action(
        id="draw", label=Text("Draw a weapon"), term="Waffe ziehen", basis=WRITTEN,
        aliases=("ziehen", "dégainer"),
        help=Text("Takes another weapon in hand, or picks up what was dropped."),
        fight_only=True, details=Draw, perform=_draw,
        bar=lambda actor: None if _drawable(actor) else Text("{actor} has nothing else to draw."),
    )),
    costing(Cost.SIMPLE, Action(
        id="reload", label=Text("Reload"), term="Nachladen", basis=WRITTEN,
        aliases=("recharger",),
        help=Text("One of the actions that the weapon needs. They add up across rounds."),
        common=True, fight_only=True, perform=_reload,
        bar=lambda actor: None if _unloaded(actor) else Text("{actor} has nothing to reload."),
    )),
    costing(Cost.SIMPLE, Action(
        id="aim", label=Text("Aim"), term="Zielen", basis=WRITTEN,
        aliases=("viser",),
        help=Text(
            "{n:+} to the dice and the limit of the next shot, up to the skill.",
            n=quoted(Options.aim_dice),
        ),
        fight_only=True, perform=_aim, bar=_cannot_aim,
    )),
    costing(Cost.FREE, Action(
        id="sight", label=Text("Sight a target"), term="Gegner anvisieren", basis=WRITTEN,
        aliases=("anvisieren", "mettre en joue"),
        help=Text("Shots at this target are no longer snap shots."),
        targeted=True, fight_only=True, perform=_sight, bar=_no_shooter,
    )),
    costing(Cost.FREE, Action(
        id="drop", label=Text("Drop an item"), term="Gegenstand fallen lassen", basis=WRITTEN,
        aliases=("fallen lassen", "lâcher", "lâcher un objet"),
        help=Text("Lets go of a weapon, the shield, or anything else."),
        fight_only=True, details=Drop, perform=_drop,
    )),
)  # fmt: skip
