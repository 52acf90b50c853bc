"""The options: variants of the rulebook, readings that matter, and every house number."""

from functools import cached_property

from scathe.dice import HOUSE, READING, WRITTEN
from scathe.rules import Choice, Flag, OneOf, Record, Whole
from scathe.text import Text


class Options(Record):
    tracking = OneOf(
        "Harm is counted in", "Zählweise", "décompte",
        among=(
            Choice("injuries", "injuries (HV)", "Verletzungen", "lésions"),
            Choice("life-points", "life points (plain DSA)", "Lebenspunkte", "LeP", "PV"),
        ),
        default="injuries", basis=WRITTEN,
        help=Text("Life points play DSA without the house rules, so that a group can compare."),
    )  # fmt: skip
    healing = OneOf(
        "Nightly healing", "Heilung", "guérison",
        among=(
            Choice("simple", "one injury a night", "einfach"),
            Choice("dice", "the dice variant", "Würfel", "dés"),
        ),
        default="simple", basis=WRITTEN,
        help=Text("In the dice variant, each d6 of the regeneration of DSA heals one injury."),
    )  # fmt: skip
    circled_half = OneOf(
        "Circled half of TP(A)", "Rundung", "arrondi",
        among=(
            Choice("down", "rounded down", "abrunden", "inférieur"),
            Choice("up", "rounded up", "aufrunden", "supérieur"),
        ),
        default="down", basis=WRITTEN,
        help=Text("The text rounds both halves down, so that an odd injury is lost."),
    )  # fmt: skip
    knock_out = OneOf(
        "Only unconscious (special case 1)", "Sonderfall 1", "cas particulier 1",
        among=(
            Choice("covered", "with at least as many circled boxes as marked dying boxes"),
            Choice("as-printed", "with at most as many, as printed"),
        ),
        default="covered", basis=READING,
        help=Text("As printed, a hero with no circled box would never be dying."),
    )  # fmt: skip
    injuries_per_die = Whole(
        "Injuries for each d6 of a wound", least=0, most=10, default=1, basis=HOUSE,
        help=Text("Wounds to chest and belly, and the third to the head, do extra damage."),
    )  # fmt: skip
    bleeding_rounds = Whole(
        "Rounds of bleeding for one injury", least=1, default=4, basis=HOUSE,
        help=Text("With life points, it costs 4 of them each time."),
    )  # fmt: skip
    fourth_wound = Flag(
        "A fourth wound maims or kills", "vierte Wunde", "quatrième blessure",
        default=True, basis=HOUSE,
        help=Text("It severs a limb, or kills at head, chest or belly. Else they stop at three."),
    )  # fmt: skip
    body_difficulty = Whole(
        "Healing difficulty at head, chest or belly", least=0, default=5, basis=HOUSE,
        help=Text("What each wound there takes from the nightly KO test."),
    )  # fmt: skip
    limb_difficulty = Whole(
        "Healing difficulty on a limb", least=0, default=3, basis=HOUSE,
        help=Text("What each wound there takes from the nightly KO test."),
    )  # fmt: skip
    cure_points = Whole(
        "Points that heal a wound at once", least=1, default=7, basis=HOUSE,
        help=Text("Left over from a test of Treat Wounds (Heilkunde Wunden)."),
    )  # fmt: skip

    @cached_property
    def counts_points(self) -> bool:
        return self.tracking == "life-points"
