"""The options: the author's proposals, the optional rules, and the readings that matter most."""

from functools import cached_property

from scathe.dice import HOUSE, READING, WRITTEN
from scathe.errors import BadInput
from scathe.rules import Choice, Flag, OneOf, Parts, Record, Whole, Wholes, Words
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


class Options(Record):
    monitor_boxes = Whole(
        "Boxes of a monitor", "Kästchen", least=3, most=100, default=10, basis=WRITTEN,
        help=Text("The author proposes 15 or 16, with wound steps of 2, 6 and 10."),
    )  # fmt: skip
    wound_steps = Wholes(
        "Wound steps", "Schwellen", default=(1, 3, 6), basis=WRITTEN,
        help=Text("The boxes from which a monitor costs 1, 2 and 3 dice."),
    )  # fmt: skip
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
    wounds_hinder_resistance = Flag(
        "Wounds hinder resistance", default=True, basis=READING,
        help=Text("The wound modifier also takes dice from the resistance test."),
    )  # fmt: skip
    extra_defences = OneOf(
        "Further defences", "extra_defenses", default="free-action", basis=READING,
        among=(
            Choice("free-action", "each costs a free action"),
            Choice("unlimited", "any number", "unbegrenzt", "illimitées"),
        ),
        help=Text("Either way, each further defence in a round loses 4 more dice."),
    )  # fmt: skip
    natural_healing = OneOf(
        "Natural healing", "Regeneration", default="written", basis=WRITTEN,
        among=(Choice("written", "less the wound modifier"), Choice("mild", "with all dice")),
        help=Text("As written, grave wounds may never heal untreated. The mild way takes no dice."),
    )  # fmt: skip
    shock = Flag(
        "Shock", "Schockstarre", basis=WRITTEN,
        help=Text("A 1 on the opening initiative roll loses the round."),
    )  # fmt: skip
    manoeuvres = Parts(
        "Manoeuvres", "manoeuvre", "maneuvers", "Manöver", of=Manoeuvre, default=(), basis=HOUSE,
        help=Text("The group's own feints and ripostes, declared before the roll."),
    )  # fmt: skip

    def check(self) -> None:
        steps = self.wound_steps
        if len(steps) != 3 or not 0 < steps[0] < steps[1] < steps[2] <= self.monitor_boxes:
            raise BadInput(
                "three rising numbers are needed, from 1 to the {boxes} boxes of a monitor",
                boxes=self.monitor_boxes,
            ).under("wound_steps")
        if len({folded(m.name) for m in self.manoeuvres}) < len(self.manoeuvres):
            raise BadInput("two manoeuvres have the same name").under("manoeuvres")

    @cached_property
    def _dice_lost(self) -> tuple[int, ...]:
        boxes = range(self.monitor_boxes + 1)
        return tuple(sum(marked >= step for step in self.wound_steps) for marked in boxes)

    def dice_lost(self, marked: int) -> int:
        """What one monitor with so many boxes marked takes from every test."""
        return self._dice_lost[marked if marked < self.monitor_boxes else -1]
