"""Bleeding: what lowers it, what stops it, and what brings it back."""

from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Basis, Dice, Role, Sum, Term, house, tally, written
from scathe.rules import situation
from scathe.systems.parlefer.condition import (
    Fighter,
    bleeding_levels,
    loss_a_minute,
    penalty,
    with_wounds,
)
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import mean_half_up
from scathe.systems.parlefer.rolls import STABILISING, SURGERY, can_succeed, success
from scathe.systems.parlefer.severity import Severity
from scathe.text import Text


def stabilising_score(fighter: Fighter, level: Severity, modifier: int = 0) -> Sum:
    profile, options = fighter.profile, fighter.options
    return tally(
        written("mean of RE and SA", mean_half_up(profile.resistance, profile.health)),
        _level_modifier(fighter, level),
        *([penalty(fighter)] if options.stabilising_penalty else []),
        *fighter.modifiers(STABILISING.name),
        situation(modifier),
    )


def _level_modifier(fighter: Fighter, level: Severity) -> Term:
    label, options = Text("{level} bleeding", level=level.label), fighter.options
    return Term(label, options.table[level].stabilising, options.basis_of(Options.stabilising))


def stabilise(fighter: Fighter, modifier: int, dice: Dice) -> Fighter:
    """One minute's rolls. Each success lowers a bleeding by one level."""
    # From the mildest up, so that no wound is lowered twice.
    for level in reversed(bleeding_levels(fighter)):
        score = stabilising_score(fighter, level, modifier)
        if not can_succeed(
            dice.show(Text("Score for stabilising"), score, Role.TARGET), fighter.options
        ):
            dice.note(WRITTEN, "No roll can succeed.")
        elif success(STABILISING, score, fighter.options, dice) is None:
            dice.note(WRITTEN, "The bleeding of {target} stays {level}.", level=level.label)
        else:
            fighter = _lowered(fighter, level, dice)
    return fighter


def _lowered(fighter: Fighter, level: Severity, dice: Dice) -> Fighter:
    lower, wounds = Severity(level - 1), list(fighter.condition.wounds)
    alike = [index for index, wound in enumerate(wounds) if wound.bleeding is level]
    for index in alike[-1:] if fighter.options.wounds_bleed == "each" else alike:
        wounds[index] = replace(wounds[index], bleeding=lower)
    fighter = with_wounds(fighter, wounds)
    if loss_a_minute(fighter):
        dice.note(
            WRITTEN,
            "The bleeding drops to {level}: {target} still loses {loss} PV a minute.",
            level=lower.label,
            loss=loss_a_minute(fighter),
        )
    else:
        dice.note(WRITTEN, "The bleeding drops to {level}: {target} is stable.", level=lower.label)
    return fighter


def surgery_score(surgeon: Fighter, patient: Fighter, modifier: int = 0) -> Sum:
    is_hard = patient.options.surgery == "hard"
    level = _level_modifier(patient, bleeding_levels(patient)[0])
    return tally(
        house("surgery", surgeon.profile.surgery),
        Term(level.label, level.amount if is_hard else 0, HOUSE),
        penalty(surgeon),
        *surgeon.modifiers(SURGERY.name),
        situation(modifier),
    )


def operate(surgeon: Fighter, patient: Fighter, modifier: int, dice: Dice) -> Fighter:
    """One attempt on a patient who bleeds. A success stops all their bleeding."""
    if patient.options.surgery != "certain":
        score = dice.show(Text("Score for surgery"), surgery_score(surgeon, patient, modifier))
        if not can_succeed(score, patient.options):
            dice.note(HOUSE, "No roll can succeed.")
            return patient
        if success(SURGERY, score, patient.options, dice) is None:
            dice.note(HOUSE, "The surgery fails: {target} bleeds on.")
            return patient
    dice.note(WRITTEN, "Surgery stops the bleeding of {target}.")
    return staunched(patient)


def staunched(fighter: Fighter) -> Fighter:
    wounds = [replace(wound, bleeding=Severity.NONE) for wound in fighter.condition.wounds]
    return with_wounds(fighter, wounds)


def reopened(fighter: Fighter) -> Fighter:
    """Every wound that has not healed bleeds as it did at first."""
    wounds = [replace(wound, bleeding=wound.severity) for wound in fighter.condition.wounds]
    return with_wounds(fighter, wounds)


def exert(fighter: Fighter, dice: Dice, basis: Basis = WRITTEN) -> Fighter:
    """Reopens the wounds. `basis` is that of counting the deed as heavy exertion."""
    after = reopened(fighter)
    if loss_a_minute(after) > loss_a_minute(fighter):
        dice.note(
            basis,
            "Heavy exertion brings back the bleeding of {target}: {loss} PV a minute.",
            loss=loss_a_minute(after),
        )
    return after
