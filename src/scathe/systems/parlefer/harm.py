"""What a wound does to the one who takes it."""

from msgspec import Struct

from scathe.dice import HOUSE, WRITTEN, Dice
from scathe.rules import Harm, State
from scathe.systems.parlefer.condition import (
    Fighter,
    Wound,
    death_at,
    penalty,
    state,
    vitality_left,
    with_wounds,
)
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.severity import LASTING, Severity
from scathe.text import Text


class Injury(Struct, frozen=True):
    severity: Severity
    loss: int  # PV at once


def injury(severity: Severity, options: Options) -> Injury:
    return Injury(severity, options.table[severity].loss)


def harm(impact: Injury) -> Harm:
    """In PV."""
    return Harm(impact.loss, Text("{severity} wound", severity=impact.severity.label))


def suffer(fighter: Fighter, impact: Injury, dice: Dice) -> Fighter:
    if impact.severity not in LASTING:
        dice.note(WRITTEN, "A minimal wound heals at once.")
        return fighter
    wound = Wound(impact.severity, bleeding=impact.severity)
    wounded = with_wounds(fighter, [*fighter.condition.wounds, wound])
    if (now := penalty(wounded).amount) != penalty(fighter).amount:
        dice.note(HOUSE, "{target} now has {penalty:+} on every roll.", penalty=now)
    if loss := fighter.options.table[wound.bleeding].bleeding:
        basis = fighter.options.basis_of_bleeding(wound.bleeding)
        dice.note(basis, "This wound bleeds {loss} PV a minute.", loss=loss)
    return lose(wounded, impact.loss, dice)


def lose(fighter: Fighter, loss: int, dice: Dice) -> Fighter:
    """Nobody is deader than dead: PV stop there."""
    room = max(0, vitality_left(fighter) - death_at(fighter))
    after = fighter.with_condition(lost=fighter.condition.lost + min(loss, room))
    if loss and room:
        dice.note(
            HOUSE,
            "{target} loses {loss} PV and has {left} of {vitality}.",
            loss=min(loss, room),
            left=vitality_left(after),
            vitality=fighter.profile.performances.vitality,
        )
    _note_change(fighter, after, dice)
    return after


def regain(fighter: Fighter, gain: int, dice: Dice) -> Fighter:
    gain = min(gain, fighter.condition.lost)
    if not gain:
        return fighter
    after = fighter.with_condition(lost=fighter.condition.lost - gain)
    dice.note(
        HOUSE,
        "{target} regains {gain} PV and has {left} of {vitality}.",
        gain=gain,
        left=vitality_left(after),
        vitality=fighter.profile.performances.vitality,
    )
    _note_change(fighter, after, dice)
    return after if after.condition.lost else after.with_condition(rested=0)


def _note_change(before: Fighter, after: Fighter, dice: Dice) -> None:
    now = state(after)
    if now is state(before):
        return
    if now is State.DEAD:
        dice.note(HOUSE, "{target} is dead.")
    elif now is State.UNCONSCIOUS:
        dice.note(HOUSE, "{target} is unconscious, and dies at {death} PV.", death=death_at(after))
    else:
        dice.note(HOUSE, "{target} comes round.")
