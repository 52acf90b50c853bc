"""The options: variants of the rulebook, readings that matter, and its tables and numbers."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN
from scathe.errors import BadInput
from scathe.rules import Choice, Figures, Flag, OneOf, Section, Whole
from scathe.systems.hv import body
from scathe.systems.hv.calculation import DAMAGE_TABLE, PENALTIES
from scathe.systems.hv.move_options import MoveOptions
from scathe.text import Text

_TENTHS, _INJURIES, _WOUNDS = zip(*DAMAGE_TABLE, strict=True)
_TESTS, _TALENTS = zip(*PENALTIES[1:], strict=True)
_BY_LINE = Text("One number for each line of the damage table.")
_BY_ROW = Text("For Injured, Badly injured and Nearly gone.")
_BY_FUMBLE = Text("For: weapon destroyed, falls, stumbles, drops it, hits self, hits self hard.")


def _line(label: str, default: tuple[int, ...], most: int) -> Figures:
    return Figures(
        label, least=0, most=most, any_length=True, default=default, basis=WRITTEN, help=_BY_LINE
    )


def _faces(label: str, place: int) -> Figures:
    faces = body.ZONES[place].faces
    return Figures(label, least=1, most=20, any_length=True, default=faces, basis=READING)


def _cost(label: str, effect: str, most: int = 20) -> Figures:
    default = tuple(getattr(body.ZONES[place].effects, effect) for place in body.KINDS)
    by_zone = Text("For head, chest, belly, an arm and a leg.")
    return Figures(label, least=0, most=most, default=default, basis=READING, help=by_zone)


class Options(MoveOptions):
    _injuries = Section("Injuries and dying")
    tracking = OneOf(
        "Harm is counted in", "Zählweise", "décompte",
        among=(
            Choice("injuries", "injuries (HV)", "Verletzungen", "lésions"),
            Choice("life-points", "life points (plain DSA)", "Lebenspunkte", "LeP", "PV"),
        ),
        default="injuries", basis=WRITTEN,
        help=Text("Life points play DSA without the house rules, so that a group can compare."),
    )  # fmt: skip
    damage_thresholds = Figures(
        "Damage table: thresholds",
        least=0,
        rising=True,
        any_length=True,
        default=tuple(10 * tenths for tenths in _TENTHS),
        basis=WRITTEN,
        help=Text("What the damage must pass, in per cent of KO. The number of boxes stays."),
    )
    damage_injuries = _line("Damage table: injuries", _INJURIES, 100)
    damage_wounds = _line("Damage table: wounds", _WOUNDS, 4)
    row_penalties = Figures(
        "Penalties on attack, parry and attributes",
        least=0,
        default=_TESTS,
        basis=WRITTEN,
        help=_BY_ROW,
    )
    talent_penalties = Figures(
        "Penalties on talents", least=0, default=_TALENTS, basis=WRITTEN, help=_BY_ROW
    )
    dying_dice = Whole(
        "d6 of the countdown, times KO in rounds", least=1, most=20, default=1, basis=WRITTEN
    )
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

    _contest = Section("Attack and parry")
    lucky_up_to = Whole(
        "Lucky up to",
        least=0,
        most=10,
        default=1,
        basis=READING,
        help=Text("These faces of an attack or parry succeed, and are rolled again. 0 for none."),
    )
    lucky_parry = Whole(
        "Parry against a lucky hit, in per cent", least=0, most=100, default=50, basis=READING
    )
    lucky_damage = Whole(
        "Times the damage of a confirmed hit", least=1, most=10, default=2, basis=READING
    )
    fumble_from = Whole(
        "Fumble from",
        least=11,
        most=21,
        default=20,
        basis=READING,
        help=Text("These faces of an attack or parry fail, and are rolled again. 21 for none."),
    )
    fumble_table = Figures(
        "Fumbles: the highest 2d6 of each",
        least=1,
        most=12,
        default=(2, 5, 8, 10, 11, 12),
        basis=READING,
        help=_BY_FUMBLE,
    )
    fumble_initiative = Figures(
        "Fumbles: initiative lost",
        least=0,
        default=(4, 2, 2, 2, 3, 4),
        basis=READING,
        help=_BY_FUMBLE,
    )
    exploding_damage = Flag(
        "Damage dice explode",
        basis=READING,
        help=Text("A die that shows its highest face is rolled again and added."),
    )

    _zones = Section("Hit zones")
    head_faces = _faces("d20 for the head", body.HEAD)
    chest_faces = _faces("d20 for the chest", body.CHEST)
    belly_faces = _faces("d20 for the belly", body.BELLY)
    sword_arm_faces = _faces("d20 for the sword arm", body.SWORD_ARM)
    shield_arm_faces = _faces("d20 for the shield arm", body.SHIELD_ARM)
    right_leg_faces = _faces("d20 for the right leg", body.RIGHT_LEG)
    left_leg_faces = _faces("d20 for the left leg", body.LEFT_LEG)

    _wounds = Section("Wounds")
    wound_combat = _cost("Each wound: AT and PA lost", "combat")
    wound_initiative = _cost("Each wound: INI lost", "initiative")
    wound_daze_dice = _cost("Each wound: further d6 of INI lost", "daze_dice", 5)
    wound_constitution = _cost("Each wound: KO lost", "constitution")
    wound_strength = _cost("Each wound: KK lost", "strength")
    wound_damage_dice = _cost("Each wound: d6 of extra damage", "damage_dice", 5)
    wound_third_damage_dice = _cost("Third wound: d6 of extra damage", "third_damage_dice", 5)
    injuries_per_die = Whole(
        "Injuries for each d6 of a wound", least=0, most=10, default=1, basis=HOUSE,
        help=Text("Wounds to chest and belly, and the third to the head, do extra damage."),
    )  # fmt: skip
    bleeding_rounds = Whole(
        "Rounds of bleeding for one injury", least=1, default=4, basis=HOUSE,
        help=Text("With life points, it costs some of them each time."),
    )  # fmt: skip
    fourth_wound = Flag(
        "A fourth wound maims or kills", "vierte Wunde", "quatrième blessure",
        default=True, basis=HOUSE,
        help=Text("It severs a limb, or kills at head, chest or belly. Else they stop at three."),
    )  # fmt: skip

    _healing = Section("Healing")
    healing = OneOf(
        "Nightly healing", "Heilung", "guérison",
        among=(
            Choice(
                "simple", "a fixed number a night", "einfach",
                "one injury a night", "eine Verletzung pro Nacht", "une lésion par nuit",
            ),
            Choice("dice", "the dice variant", "Würfel", "dés"),
        ),
        default="simple", basis=WRITTEN,
        help=Text("In the dice variant, each d6 of the regeneration of DSA heals one injury."),
    )  # fmt: skip
    nightly_injuries = Whole("Injuries healed in a night", least=0, default=1, basis=WRITTEN)
    magic_points = Whole("Points of magic for two injuries", least=1, default=7, basis=WRITTEN)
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

    _life_points = Section("If life points are counted")
    wound_thresholds = Figures(
        "Wound thresholds",
        least=0,
        rising=True,
        any_length=True,
        default=(50, 100, 150),
        basis=READING,
        help=Text("What the damage must pass for each wound, in per cent of KO."),
    )
    life_steps = Figures(
        "Low life points",
        least=1,
        rising=True,
        default=(2, 3, 4),
        basis=READING,
        help=Text("The three penalties hold below the LeP divided by these numbers."),
    )
    feeble_life = Whole("Incapacitated at or below, in LeP", least=0, default=5, basis=READING)
    bled_points = Whole("LeP lost each time by bleeding", least=1, default=4, basis=HOUSE)

    def check(self) -> None:
        super().check()
        if not (lines := len(self.damage_thresholds)):
            raise BadInput("a value is needed").under("damage_thresholds")
        for name in ("damage_injuries", "damage_wounds"):
            if (given := len(getattr(self, name))) != lines:
                raise BadInput(
                    "{count} numbers are needed, not {given}", count=lines, given=given
                ).under(name)
        if self.fumble_table[-1] != 12 or any(a > b for a, b in pairwise(self.fumble_table)):
            raise BadInput("the numbers must not fall, and must end with 12").under("fumble_table")
        zones = Counter(face for zone in self.zones for face in zone.faces)
        if wrong := tuple(face for face in range(1, 21) if zones[face] != 1):
            given_first = next(f"{z.name}_faces" for z in self.zones if self.has(f"{z.name}_faces"))
            raise BadInput(
                "each face of the d20 needs exactly one zone; see {faces}", faces=wrong
            ).under(given_first)

    @cached_property
    def zones(self) -> tuple[body.Zone, ...]:
        """`body.ZONES`, with the group's faces and the group's costs of a wound."""
        return tuple(
            replace(
                zone,
                faces=tuple(sorted(getattr(self, f"{zone.name}_faces"))),
                effects=zone.effects.with_costs(
                    {cost: getattr(self, f"wound_{cost}")[kind] for cost in body.COSTS}
                ),
            )
            for zone, kind in zip(body.ZONES, body.KIND_OF, strict=True)
        )

    @cached_property
    def bodies(self) -> dict[str, tuple[body.Zone, ...]]:
        """The zones of each kind of body."""
        others = (kind.name for kind in body.BODIES[1:])
        return {body.HUMAN: self.zones} | {
            name: body.reshaped(self.zones, name, getattr(self, f"{name}_faces")) for name in others
        }

    @cached_property
    def zone_by_face(self) -> dict[str, dict[int, int]]:
        """For each kind of body."""
        return {
            name: {face: place for place, zone in enumerate(zones) for face in zone.faces}
            for name, zones in self.bodies.items()
        }

    @cached_property
    def damage_lines(self) -> tuple[tuple[int, int], ...]:
        """The injuries and wounds of each line of the damage table."""
        return tuple(zip(self.damage_injuries, self.damage_wounds, strict=True))

    @cached_property
    def penalties(self) -> tuple[tuple[int, int], ...]:
        """For each of the first four rows: on attack, parry and attributes, and on talents."""
        return ((0, 0), *zip(self.row_penalties, self.talent_penalties, strict=True))

    @cached_property
    def counts_points(self) -> bool:
        return self.tracking == "life-points"
