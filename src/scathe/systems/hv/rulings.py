"""The game master's word: damage from any cause, healing, and correcting the sheet."""

from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.errors import BadInput
from scathe.rules import Action, Amount, Choice, Flag, Kind, OneOf, Record, SomeOf, Whole
from scathe.systems.hv import healing, rolls
from scathe.systems.hv.blows import build_of, measure
from scathe.systems.hv.condition import (
    CIRCLED,
    ROUND,
    STRUCK,
    Condition,
    Fighter,
    Scene,
    life_left,
    marks,
    rounds_to_live,
)
from scathe.systems.hv.harm import settle, take, tell
from scathe.systems.hv.zones import (
    ARMS,
    BY_FACE,
    BY_NAME,
    CHOICES,
    LEGS,
    MOST_WOUNDS,
    VITALS,
    ZONES,
)
from scathe.text import Text


class Damage(Amount):
    kind = OneOf(
        "Kind", "Art", "type",
        among=(
            Choice("lethal", "lethal", "tödlich", "TP", "SP", "létal"),
            Choice("non-lethal", "non-lethal, TP(A)", "nichttödlich", "TP(A)", "non létal"),
        ),
        default="lethal",
    )  # fmt: skip
    zone = OneOf(
        "Zone", "Trefferzone",
        among=(
            Choice("roll", "rolled", "würfeln", "au hasard"),
            *CHOICES,
            Choice("none", "none, and no wounds", "keine", "aucune"),
        ),
        default="roll", help=Text("Poison or hunger strikes no zone."),
    )  # fmt: skip


class Healing(Amount):
    kind = OneOf(
        "Kind", "Art", "type",
        among=(
            Choice("injuries", "injuries, or life points if those are counted", "Verletzungen"),
            Choice("wounds", "wounds", "Wunden", "blessures"),
            Choice("points", "points of magic", "Punkte", "AsP", "LeP"),
        ),
        default="injuries",
    )  # fmt: skip
    zone = OneOf(
        "Zone", "Trefferzone", among=CHOICES, help=Text("For wounds; by default, the worst.")
    )


class Correction(Record):
    """Whatever is left out stays as it is, or follows from the new wounds."""

    injuries = Whole("Struck boxes", "struck", "Verletzungen", "lésions", least=0)
    non_lethal = Whole("Circled boxes", "circled", "nichttödlich", least=0)
    life_points = Whole("Life points left", "LeP", "PV", help=Text("If those are counted."))
    head = Whole("Wounds: head", "Kopf", "tête", least=0, most=MOST_WOUNDS)
    chest = Whole("Wounds: chest", "Brust", "torse", least=0, most=MOST_WOUNDS)
    belly = Whole("Wounds: belly", "Bauch", "ventre", least=0, most=MOST_WOUNDS)
    sword_arm = Whole("Wounds: sword arm", "Schwertarm", least=0, most=MOST_WOUNDS)
    shield_arm = Whole("Wounds: shield arm", "Schildarm", least=0, most=MOST_WOUNDS)
    right_leg = Whole("Wounds: right leg", "rechtes Bein", least=0, most=MOST_WOUNDS)
    left_leg = Whole("Wounds: left leg", "linkes Bein", least=0, most=MOST_WOUNDS)
    severed = SomeOf("Severed", "abgetrennt", among=[CHOICES[limb] for limb in (*ARMS, *LEGS)])
    unconscious = Flag("Unconscious from a wound", "bewusstlos", "inconscient")
    bleeding = Flag("Bleeding", "Blutung", "hémorragie")
    stable = Flag("Stable", "stabil", help=Text("Dying, but with the countdown stopped."))
    countdown = Whole("Rounds to live", least=1)
    dead = Flag("Dead", "tot", "mort")


def _damage(scene: Scene, damage: Damage, dice: Dice) -> Scene:
    target = scene.target
    blow = measure(damage.amount, build_of(target).scale, damage.kind == "non-lethal", dice)
    if blow.wounds and damage.zone == "none":
        dice.note(HOUSE, "Without a zone there are no wounds.")
        blow = replace(blow, wounds=0)
    elif blow.wounds:
        is_rolled = damage.zone == "roll"
        zone = dice.row(rolls.ZONE, 20, BY_FACE) if is_rolled else BY_NAME[damage.zone]
        blow = replace(blow, zone=zone)
    return scene.but(target=take(target, blow, dice))


def _heal(scene: Scene, details: Healing, dice: Dice) -> Scene:
    patient = scene.target
    if healing.is_past_help(patient, dice):
        return scene
    if details.kind == "wounds" or details.has("zone"):
        return scene.but(target=_heal_wounds(patient, details, dice))
    if details.kind == "points":
        use_remainder = patient.options.healing == "dice"
        return scene.but(target=healing.heal_points(patient, details.amount, use_remainder, dice))
    return scene.but(target=healing.heal(patient, details.amount, dice))


def _heal_wounds(patient: Fighter, details: Healing, dice: Dice) -> Fighter:
    for healed in range(details.amount):
        place = BY_NAME[details.zone] if details.has("zone") else healing.worst_zone(patient)
        if place is None or not patient.condition.wounds[place]:
            if not healed:
                dice.note(WRITTEN, "{target} heals nothing.")
            break
        patient = healing.heal_wound(patient, place, dice)
    return patient


def _present(fighter: Fighter) -> dict[str, object]:
    """The condition under the keys of a correction."""
    condition, marked = fighter.condition, marks(fighter)
    present: dict[str, object] = {"life_points": life_left(fighter)}
    if not fighter.options.counts_points:
        present = {"injuries": marked.count(STRUCK), "non_lethal": marked.count(CIRCLED)}
    present |= {zone.name: count for zone, count in zip(ZONES, condition.wounds, strict=True)}
    present |= {
        "severed": [ZONES[limb].name for limb in condition.severed],
        "unconscious": condition.senseless,
        "bleeding": condition.bleeding is not None,
        "stable": condition.stable,
        "dead": condition.dead,
    }
    if (rounds := rounds_to_live(fighter)) is not None:
        present["countdown"] = rounds
    return present


def _correct(scene: Scene, given: Correction, dice: Dice) -> Scene:
    before = scene.target
    was = before.condition
    # Death is read anew from the boxes, unless the correction insists on it.
    wanted = Correction(**{**_present(before), "dead": False} | given.plain())
    wounds = tuple(getattr(wanted, zone.name) for zone in ZONES)
    thirds = [place for place in VITALS if wounds[place] == MOST_WOUNDS]
    senseless, bleeding = wanted.unconscious, wanted.bleeding
    if wounds != was.wounds and not given.has("unconscious"):
        senseless = any(senseless or was.wounds[place] < MOST_WOUNDS for place in thirds)
    if wounds != was.wounds and not given.has("bleeding"):
        bleeding = bleeding and bool(thirds)
    stable = wanted.stable and (given.has("stable") or not given.has("countdown"))
    condition = replace(
        _recounted(before, wanted),
        wounds=wounds,
        severed=tuple(sorted(BY_NAME[limb] for limb in wanted.severed)),
        senseless=senseless,
        bleeding=(was.bleeding or 0) if bleeding else None,
        stable=stable,
        countdown=wanted.countdown * ROUND if wanted.has("countdown") and not stable else None,
        dead=wanted.dead,
    )
    after = settle(replace(before, condition=condition), dice)
    tell(before, after, dice)
    return scene.but(target=after)


def _recounted(fighter: Fighter, wanted: Correction) -> Condition:
    """With the boxes or the life points set. Boxes that keep their number keep their order."""
    profile, in_points = fighter.profile, fighter.options.counts_points
    for key in ("injuries", "non_lethal") if in_points else ("life_points",):
        if wanted.has(key):
            raise BadInput("not counted under the present option “tracking”").under(key)
    if in_points:
        if wanted.life_points > profile.life:
            raise BadInput(
                "must be at most {most}, not {number}", most=profile.life, number=wanted.life_points
            ).under("life_points")
        return replace(fighter.condition, marks="", lost=profile.life - wanted.life_points)
    marked = STRUCK * wanted.injuries + CIRCLED * wanted.non_lethal
    if len(marked) > (boxes := profile.boxes):
        raise BadInput("there are only {boxes} boxes", boxes=boxes).under("injuries")
    is_same = sorted(marked) == sorted(marks(fighter))
    return replace(fighter.condition, marks=marks(fighter) if is_same else marked, lost=0)


RULINGS = (
    Action(
        id="damage", label=Text("Damage"), term="Schaden", basis=WRITTEN,
        help=Text("Damage past armour from any cause, measured against the thresholds."),
        kind=Kind.RULING, details=Damage, perform=_damage,
    ),
    Action(
        id="heal", label=Text("Heal"), term="Heilen", basis=WRITTEN,
        help=Text("Erases injuries from the lowest row up, or heals wounds."),
        kind=Kind.RULING, details=Healing, perform=_heal,
    ),
    Action(
        id="correct", label=Text("Correct"), term="Korrigieren", basis=HOUSE,
        help=Text("Sets boxes, wounds and their consequences outright."),
        kind=Kind.RULING, details=Correction, perform=_correct, prefill=_present,
    ),
)  # fmt: skip
