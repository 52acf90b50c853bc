"""What an attacker declares, with the rulebook's table of modifiers."""

from collections.abc import Mapping

from scathe import rules
from scathe.errors import unknown
from scathe.rules import Choice, Flag, OneOf, Pick, Whole, quoted
from scathe.systems.oblivion.condition import Fighter, Scene, hands
from scathe.systems.oblivion.options import Manoeuvre, Options
from scathe.systems.oblivion.profile import DODGE, NO_DEFENCE, PARRY, Weapon
from scathe.text import Text, verbatim

RANGES = ("near", "normal", "far", "very-far")

USUAL = Choice("auto", "as usual", "usual", "üblich", "habituelle")
HALF_COVER = Choice("half", "half cover", "50", "halb", "halbe", "partiel")
FULL_COVER = Choice("full", "full cover", "100", "voll", "volle", "total")
_COVERS = (Choice("none", "no cover", "0", "keine", "aucun"), HALF_COVER, FULL_COVER)


def _weapons(scene: Scene) -> Mapping[str, Text]:
    return {name: Weapon.label_of(name) for name in scene.actor.profile.arsenal}


def _manoeuvres(scene: Scene, *, defensive: bool) -> Mapping[str, Text]:
    known = scene.actor.options.manoeuvres
    return {m.name: verbatim(m.name) for m in known if m.defensive == defensive}


def manoeuvre(fighter: Fighter, name: str) -> Manoeuvre:
    known = {manoeuvre.name: manoeuvre for manoeuvre in fighter.options.manoeuvres}
    if name not in known:
        raise unknown(Text("manoeuvre"), name, known)
    return known[name]


class Order(rules.Order):
    """The penalties that the game master sizes may be given with or without their minus sign."""

    weapon = Weapon.pick(
        _weapons,
        lambda scene: hands(scene.actor)[0],
        default="",
        help=Text("If left out, the one in hand."),
    )
    manner = OneOf(
        "Manner", "Art", "manière", default="ordinary",
        among=(
            Choice("ordinary", "ordinary", "normal", "ordinaire"),
            Choice("quick", "Quick attack", "schnell", "rapide"),
            Choice("double", "Attack with two weapons", "doppelt", "zwei Waffen", "deux armes"),
            Choice("passing", "Passing blow", "Passierschlag", "au passage"),
            Choice("routine", "as the actions allow", "Routine"),
        ),
        help=Text(
            "“As the actions allow” reloads around a shot, and strikes quickly or not at all "
            "with one action left."
        ),
    )  # fmt: skip
    defence = OneOf(
        "Defence", "defense", "Abwehr", default="auto",
        among=(
            USUAL, PARRY, DODGE, NO_DEFENCE,
            Choice("half-cover", "Dive into half cover", "halbe Deckung", "couvert partiel"),
            Choice("full-cover", "Dive into full cover", "volle Deckung", "couvert total"),
        ),
    )  # fmt: skip
    manoeuvre = Pick(
        "Manoeuvre", "maneuver", "Manöver", default="",
        among=lambda scene: _manoeuvres(scene, defensive=False),
    )  # fmt: skip
    counter = Pick(
        "The defender's manoeuvre", "Abwehrmanöver", "contre", default="",
        among=lambda scene: _manoeuvres(scene, defensive=True),
    )  # fmt: skip
    called_shot = Flag(
        "Called shot", "angesagtes Ziel", "coup ciblé",
        help=Text(
            "{n:+} dice; the game master decides what it does.", n=quoted(Options.called_shot_dice)
        ),
    )  # fmt: skip
    off_hand = Flag("With the wrong hand", "wrong_hand", "falsche Hand", "mauvaise main")
    darkness = Whole(
        "Darkness", "Dunkelheit", "obscurité", least=-5, most=5, default=0,
        help=Text("Up to {most} dice from both attack and defence.", most=5),
    )  # fmt: skip
    footing = Whole(
        "Bad footing", "Untergrund", "terrain", least=-4, most=4, default=0,
        help=Text("Up to {most} dice from both attack and defence.", most=4),
    )  # fmt: skip
    visibility = Whole(
        "Poor visibility", "Sicht", "visibilité", least=-6, most=6, default=0,
        help=Text("Up to {most} dice from the attack.", most=6),
    )  # fmt: skip
    range = OneOf(
        "Range", "Distanz", "Entfernung", "distance", default="normal",
        among=(
            Choice("near", "near", "nah", "courte"),
            Choice("normal", "normal", "normale"),
            Choice("far", "far", "weit", "longue"),
            Choice("very-far", "very far", "sehr weit", "très longue"),
        ),
    )  # fmt: skip
    sighted = Flag(
        "The target is sighted", "anvisiert", "en joue",
        help=Text("Then it is no snap shot, as after the action."),
    )  # fmt: skip
    aim = Whole(
        "Actions spent aiming", "Zielen", "gezielt", "visée", least=0, most=100, default=0,
        help=Text("For aiming that was not played out, as before a fight."),
    )  # fmt: skip
    cover = OneOf(
        "The target's cover", "Deckung", "couvert", among=_COVERS,
        help=Text("If left out, the cover that they have taken."),
    )  # fmt: skip
    from_cover = OneOf(
        "The shooter's cover", "aus Deckung", "depuis couvert", among=_COVERS,
        help=Text("If left out, the cover that they have taken."),
    )  # fmt: skip
    moving = Whole(
        "The shooter moves", "Schütze bewegt", "tireur mobile", least=-2, most=2, default=0,
        help=Text("Up to {most} dice from the attack.", most=2),
    )  # fmt: skip
    target_moving = Whole(
        "The target moves", "Ziel bewegt", "cible mobile", least=-3, most=3, default=0,
        help=Text("Up to {most} dice from the attack.", most=3),
    )  # fmt: skip
    in_melee = Whole(
        "The shooter is in melee", "im Nahkampf", "en mêlée", least=-100, most=100, default=0,
        help=Text("The Melee skill of the opponent who presses the shooter."),
    )  # fmt: skip


SHOT_KEYS = (
    "range", "sighted", "aim", "cover", "from_cover", "moving", "target_moving", "in_melee",
)  # fmt: skip
