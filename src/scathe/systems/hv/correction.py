"""The ruling `correct`: boxes, wounds and what follows from them, set outright."""

from msgspec.structs import replace

from scathe.dice import Dice
from scathe.errors import BadInput
from scathe.rules import Flag, Record, SomeOf, Whole
from scathe.systems.hv.body import (
    ARMS,
    BY_NAME,
    CHOICES,
    LEGS,
    MOST_WOUNDS,
    VITALS,
    ZONES,
)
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
    zones_of,
)
from scathe.systems.hv.harm import daze, settle, tell
from scathe.text import Text


class Correction(Record):
    """Whatever is left out stays as it is, or follows from the new wounds."""

    injuries = Whole("Struck boxes", "struck", "Verletzungen", "lésions", least=0)
    non_lethal = Whole("Circled boxes", "circled", "nichttödlich", least=0)
    life_left = Whole(
        "Life points left", "life_points", "LeP", "PV", help=Text("If those are counted.")
    )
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


def present(fighter: Fighter) -> dict[str, object]:
    """The condition under the keys of a correction."""
    condition, marked = fighter.condition, marks(fighter)
    values: dict[str, object] = {"life_left": life_left(fighter)}
    if not fighter.options.counts_points:
        values = {"injuries": marked.count(STRUCK), "non_lethal": marked.count(CIRCLED)}
    values |= {zone.name: count for zone, count in zip(ZONES, condition.wounds, strict=True)}
    values |= {
        "severed": [ZONES[limb].name for limb in condition.severed],
        "unconscious": condition.senseless,
        "bleeding": condition.bleeding is not None,
        "stable": condition.stable,
        "dead": condition.dead,
    }
    if (rounds := rounds_to_live(fighter)) is not None:
        values["countdown"] = rounds
    return values


def correct(scene: Scene, given: Correction, dice: Dice) -> Scene:
    before = scene.target
    was, changes = before.condition, given.plain()
    counted = Correction(**present(before) | changes)
    wounds = tuple(getattr(counted, zone.name) for zone in ZONES)
    harmed = replace(before, condition=replace(_recounted(before, counted), wounds=wounds))
    wanted = Correction(**present(before) | _consequences(before, harmed) | changes)
    stable = wanted.stable and (given.has("stable") or not given.has("countdown"))
    condition = replace(
        harmed.condition,
        severed=tuple(sorted(BY_NAME[limb] for limb in wanted.severed)),
        senseless=wanted.unconscious,
        bleeding=(was.bleeding or 0) if wanted.bleeding else None,
        stable=stable,
        countdown=wanted.countdown * ROUND if wanted.has("countdown") and not stable else None,
        dead=wanted.dead,
    )
    after = settle(replace(before, condition=condition), dice)
    tell(before, after, dice)
    after = _undazed(before, after)
    for place in range(len(ZONES)):
        after = daze(before, after, place, dice)
    return scene.but(target=after)


def _consequences(before: Fighter, after: Fighter) -> dict[str, object]:
    """What follows from the new boxes and wounds, unless the correction says otherwise."""
    was, wounds = before.condition, after.condition.wounds
    follows: dict[str, object] = {}
    thirds, former = ({p for p in VITALS if w[p] == MOST_WOUNDS} for w in (wounds, was.wounds))
    if thirds - former or (former and not thirds):
        follows["unconscious"] = follows["bleeding"] = bool(thirds)
    fewer = [place for place, count in enumerate(wounds) if count < was.wounds[place]]
    follows["severed"] = [ZONES[limb].name for limb in was.severed if limb not in fewer]
    struck = marks(after).count(STRUCK) < marks(before).count(STRUCK)
    if fewer or struck or life_left(after) > life_left(before):
        follows["dead"] = False  # death is then read anew from the boxes
    return follows


def _undazed(before: Fighter, after: Fighter) -> Fighter:
    """Wounds that are taken away give back their share of what their dice took."""
    had, has = (
        [n * z.effects.daze_dice for n, z in zip(f.condition.wounds, zones_of(f), strict=True)]
        for f in (before, after)
    )
    gone, turn = sum(had) - sum(map(min, had, has)), after.turn
    if not gone or turn.initiative is None:
        return after
    regained = turn.dazed * gone // sum(had)
    return after.with_turn(initiative=turn.initiative + regained, dazed=turn.dazed - regained)


def _recounted(fighter: Fighter, wanted: Correction) -> Condition:
    """With the boxes or the life points set. Boxes that keep their number keep their order."""
    profile, in_points = fighter.profile, fighter.options.counts_points
    for key in ("injuries", "non_lethal") if in_points else ("life_left",):
        if wanted.has(key):
            raise BadInput("not counted under the present option “tracking”").under(key)
    if in_points:
        if wanted.life_left > profile.life:
            raise BadInput(
                "must be at most {most}, not {number}", most=profile.life, number=wanted.life_left
            ).under("life_left")
        return replace(fighter.condition, marks="", lost=profile.life - wanted.life_left)
    marked = STRUCK * wanted.injuries + CIRCLED * wanted.non_lethal
    if len(marked) > (boxes := profile.boxes):
        raise BadInput("there are only {boxes} boxes", boxes=boxes).under("injuries")
    is_same = sorted(marked) == sorted(marks(fighter))
    return replace(fighter.condition, marks=marks(fighter) if is_same else marked, lost=0)
