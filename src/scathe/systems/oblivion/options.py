"""Options: the author's proposals, the readings that matter most, and the chapter's numbers."""

from functools import cached_property
from itertools import pairwise

from scathe import limits
from scathe.dice import HOUSE, READING, WRITTEN, PoolDie
from scathe.errors import BadInput
from scathe.rules import (
    Choice,
    Figures,
    Flag,
    OneOf,
    OptionSet,
    Parts,
    Record,
    Section,
    Whole,
    Words,
)
from scathe.text import Text, folded


class Manoeuvre(Record):
    """A feint, a riposte or the like. The rulebook names them, and gives no numbers."""

    name = Words("Name", "nom", required=True)
    dice = Whole("Own dice", "Würfel", "dés", least=-50, most=50, default=0)
    power = Whole("Power of the attack", "Durchschlagskraft", "puissance", default=0)
    opponent_dice = Whole(
        "The opponent's dice", "Gegnerwürfel", "dés adverses", least=-50, most=50, default=0
    )
    defensive = Flag("Declared by the defender", "Abwehr", "défensive")


def _dice(label: str, default: int) -> Whole:
    return Whole(label, least=-50, most=50, default=default, basis=WRITTEN)


def _row(label: str, default: tuple[int, ...], help: Text, most: int = 50) -> Figures:
    return Figures(label, least=-50, most=most, default=default, basis=WRITTEN, help=help)


_BY_COVER = Text("For half and for full cover.")


class Options(OptionSet):
    _wounds = Section("Wounds")
    monitor_boxes = Whole(
        "Boxes of a monitor", "Kästchen", least=3, most=100, default=10, basis=WRITTEN,
        help=Text("The author proposes 15 or 16, with wound steps of 2, 6 and 10."),
    )  # fmt: skip
    wound_steps = Figures(
        "Wound steps",
        "Schwellen",
        any_length=True,
        default=(1, 3, 6),
        basis=WRITTEN,
        help=Text("The boxes from which a monitor costs one more die. Any number of steps."),
    )
    wounds_hinder_resistance = Flag(
        "Wounds hinder resistance", default=True, basis=READING,
        help=Text("The wound modifier also takes dice from the resistance test."),
    )  # fmt: skip
    extra_overflow = Whole(
        "Overflow borne beyond Constitution", least=0, most=40, default=0, basis=WRITTEN
    )

    _tests = Section("Tests")
    success_on = Whole(
        "Lowest face that is a success",
        "Erfolg ab",
        "réussite dès",
        least=1,
        most=100,
        default=5,
        basis=WRITTEN,
    )
    die_sides = Whole("Sides of a die", least=2, most=100, default=6, basis=WRITTEN)
    exploding_dice = Flag(
        "Dice explode",
        basis=WRITTEN,
        help=Text("A die that shows its highest face brings one more die."),
    )
    combat_value = OneOf(
        "Combat value", "Metawert", "Kampfwert", default="attribute", basis=READING,
        among=(
            Choice("attribute", "one attribute", "Attribut"),
            Choice("average", "the mean of two attributes", "Mittelwert", "moyenne"),
        ),
        help=Text(
            "Strength in melee and Dexterity at range; or, as the author proposes, "
            "the mean of two attributes, rounded up."
        ),
    )  # fmt: skip
    success_limit = OneOf(
        "Limit of successes", "Erfolgslimit", default="lower", basis=READING,
        among=(
            Choice("lower", "the lower of combat value and skill"),
            Choice("none", "no limit", "keins", "aucune"),
        ),
        help=Text("How many successes of an attack or parry count. A dodge is always limited."),
    )  # fmt: skip
    initiative_sides = Whole(
        "Sides of the initiative die", least=2, most=20, default=6, basis=WRITTEN
    )
    shock = Flag(
        "Shock", "Schockstarre", basis=WRITTEN,
        help=Text("A 1 on the opening initiative roll loses the round."),
    )  # fmt: skip

    _damage = Section("Damage")
    damage_levels = Figures(
        "Damage levels",
        "Schadensniveaus",
        least=0,
        most=100,
        default=(1, 3, 6, 10),
        basis=WRITTEN,
        help=Text("The boxes of L, M, S and T."),
    )
    attribute_damage = Whole(
        "Attribute in the damage, in per cent",
        least=0,
        most=1000,
        default=100,
        basis=WRITTEN,
        help=Text("How much of the Strength in a damage code counts, rounded up."),
    )
    base_power = Whole(
        "Power beside the attribute",
        least=-50,
        most=50,
        default=0,
        basis=WRITTEN,
        help=Text("Added to every code that has an attribute. With 0 % above, damage is fixed."),
    )
    success_power = Whole(
        "Power of a success",
        least=0,
        most=10,
        default=1,
        basis=WRITTEN,
        help=Text("What each further success of the attack adds, and each of the defence takes."),
    )
    resistance_dice = Whole(
        "Dice to resist for each point of Constitution", least=0, most=10, default=2, basis=WRITTEN
    )

    _melee = Section("Melee attacks")
    quick_attack_dice = _dice("Quick attack: dice", -3)
    quick_attack_power = _dice("Quick attack: power", -1)
    two_weapons_dice = _dice("Two weapons: dice", -2)
    two_weapons_power = _dice("Two weapons: power", -2)
    wrong_hand_dice = _dice("Wrong hand: dice", -4)
    wrong_hand_power = _dice("Wrong hand of two weapons: power", -4)
    passing_blow_dice = _dice("Passing blow: dice", -4)
    called_shot_dice = _dice("Called shot: dice", -4)
    manoeuvres = Parts(
        "Manoeuvres", "manoeuvre", "maneuvers", "Manöver", of=Manoeuvre, default=(), basis=HOUSE,
        help=Text("The group's own feints and ripostes, declared before the roll."),
    )  # fmt: skip

    _defence = Section("Defence")
    extra_defences = OneOf(
        "Further defences", "extra_defenses", default="free-action", basis=READING,
        among=(
            Choice("free-action", "each costs a free action"),
            Choice("unlimited", "any number", "unbegrenzt", "illimitées"),
        ),
        help=Text("Either way, each further defence in a round is harder."),
    )  # fmt: skip
    further_defence_dice = _dice("Each further defence: dice", -4)
    full_defence_dice = _dice("Full defence: dice", 1)
    further_full_defence_dice = _dice("Each further defence under full defence: dice", -2)
    missile_dodge_dice = _dice("Dodging a missile: dice", -2)

    _shooting = Section("Shooting and moving")
    range_dice = _row("Ranges: dice", (2, 0, -2, -4), Text("For near, normal, far and very far."))
    snap_shot_dice = _dice("Snap shot: dice", -2)
    aim_dice = Whole("Each action of aiming: dice", least=1, most=50, default=1, basis=WRITTEN)
    shot_at_cover_dice = _dice("Shot at half cover: dice", -2)
    shot_from_cover_dice = _row("Shot from cover: dice", (-1, -6), _BY_COVER)
    dive_dice = _row("Diving into cover: dice", (2, 4), _BY_COVER)
    cover_initiative = _row("Taking cover: initiative", (-3, -6), _BY_COVER, most=0)
    no_overview_dice = _dice("No overview after full cover: dice", -1)
    sprint_pace = Whole("Sprint: times the speed", least=1, most=50, default=4, basis=WRITTEN)

    _healing = Section("Healing")
    natural_healing = OneOf(
        "Natural healing", "Regeneration", default="written", basis=WRITTEN,
        among=(Choice("written", "less the wound modifier"), Choice("mild", "with all dice")),
        help=Text("As written, grave wounds may never heal untreated. The mild way takes no dice."),
    )  # fmt: skip
    natural_successes = Whole(
        "Least successes for natural healing", least=1, most=50, default=2, basis=WRITTEN
    )
    mental_rest_hours = Whole(
        "Hours of rest for a mental box", least=1, most=240, default=2, basis=WRITTEN
    )

    def check(self) -> None:
        if any(a >= b for a, b in pairwise((0, *self.wound_steps, self.monitor_boxes + 1))):
            raise BadInput(
                "rising numbers are needed, from 1 to the {boxes} boxes of a monitor",
                boxes=self.monitor_boxes,
            ).under("wound_steps")
        if self.success_on > self.die_sides:
            raise BadInput(
                "a die of {sides} sides cannot show {face}",
                sides=self.die_sides,
                face=self.success_on,
            ).under("success_on")
        if len({folded(m.name) for m in self.manoeuvres}) < len(self.manoeuvres):
            raise BadInput("two manoeuvres have the same name").under("manoeuvres")

    @cached_property
    def die(self) -> PoolDie:
        return PoolDie(self.die_sides, self.success_on, self.exploding_dice)

    def most_successes(self, dice: int) -> int:
        return dice * (1 + limits.EXPLOSIONS * self.exploding_dice)

    @cached_property
    def _dice_lost(self) -> tuple[int, ...]:
        boxes = range(self.monitor_boxes + 1)
        return tuple(sum(marked >= step for step in self.wound_steps) for marked in boxes)

    def dice_lost(self, marked: int) -> int:
        """What one monitor with so many boxes marked takes from every test."""
        return self._dice_lost[marked if marked < self.monitor_boxes else -1]
