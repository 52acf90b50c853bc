"""An attack from roll to boxes: attack, parry or dodge, armour, resistance."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from scathe.dice import HOUSE, WRITTEN, Dice, Role, Sum, house, written
from scathe.rules import Attack, Bond, Outcome, Piece, Piecewise, Result
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import Cover
from scathe.systems.oblivion.defence import DIVES, Guard, Threat, defend, guard, objection
from scathe.systems.oblivion.harm import (
    Exertion,
    Impact,
    damage,
    is_avoided,
    measure,
    resisted,
    suffer,
)
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.pools import Pool
from scathe.systems.oblivion.profile import Weapon
from scathe.systems.oblivion.strike import Strike, strike
from scathe.text import Text

POWER, BOXES = Text("Power"), Text("Boxes")


@dataclass(frozen=True, slots=True)
class Contest:
    """Attack against defence. For the odds, all hits with the same lead in successes are one."""

    outcome: Outcome
    defended: bool = False
    lead: int = 0
    warded: int = field(default=0, compare=False)


class Blow(Struct, frozen=True):
    """All of an attack that still matters after the contest."""

    weapon: Weapon
    power: Sum
    exertion: Exertion | None
    dives: Cover | None
    reach: tuple[Bond, bool] | None  # if a hit turns it: the bond, and whether ours is shorter


def _pieces(strike: Strike, guard: Guard, bond: Bond, dice: Dice) -> tuple[Piece, ...]:
    threat = strike.threat
    if reason := objection(threat, guard):
        dice.forbid(reason)
    outreached = _outreached(strike, guard, bond)
    pool = _attack_pool(strike, guard, outreached, dice)
    blow = Blow(
        strike.weapon,
        strike.power,
        strike.exertion,
        DIVES.get(threat.declared) if guard.dodge else None,
        (bond, strike.weapon.reach < (guard.reach or 0)) if outreached else None,
    )
    landing = _land, blow, guard.armour, guard.resistance, guard.options
    return (_contest, pool, threat, guard), landing


def _land(
    blow: Blow, armour: int, resistance: Pool, options: Options, contest: Contest, dice: Dice
) -> Result[Impact | Exertion]:
    dives, exertion, weapon = blow.dives, blow.exertion, blow.weapon
    unhurt = Impact(0, False, contest.defended, dives) if contest.defended or dives else None
    if contest.outcome is not Outcome.HIT:
        return Result(contest.outcome, unhurt, exertion)
    bond = _reach_changes_hands(*blow.reach, dice) if blow.reach else None
    level, power = weapon.damage.level, show_power(weapon, blow.power, dice)
    boxes = dice.part(_boxes, level, power, contest, armour, resistance, options)
    if not boxes:
        dice.note(WRITTEN, "The hit does {target} no harm.")
        return Result(Outcome.ABSORBED, unhurt, exertion, bond)
    return Result(
        Outcome.HIT, Impact(boxes, weapon.mental, contest.defended, dives), exertion, bond
    )


def _contest(pool: Pool, threat: Threat, guard: Guard, dice: Dice) -> Contest:
    hits = pool.roll(rolls.ATTACK, dice)
    if not hits:
        dice.note(WRITTEN, "No success: {actor} misses.")
        return Contest(Outcome.MISS)
    successes = dice.part(defend, threat, guard)
    warded, defended = successes or 0, successes is not None
    if is_avoided(hits, warded, full_defence=guard.full_defence):
        note_avoided(hits, warded, dice)
        return Contest(Outcome.WARDED, defended)
    return Contest(Outcome.HIT, defended, hits - warded, warded)


def _boxes(
    level: str,
    power: int,
    contest: Contest,
    armour: int,
    resistance: Pool,
    options: Options,
    dice: Dice,
) -> int:
    hits, warded = contest.lead + contest.warded, contest.warded
    boxes = damage(level, power, hits, warded, armour, options)
    if boxes > 0:
        boxes = resisted(boxes, resistance.roll(rolls.RESISTANCE, dice))
    return max(0, dice.show(BOXES, boxes, Role.TARGET))


def show_power(weapon: Weapon, power: Sum, dice: Dice) -> int:
    if weapon.has_house_code:
        dice.note(HOUSE, "Damage code: {code}", code=str(weapon.damage))
    return dice.show(POWER, power)


def note_avoided(hits: int, warded: int, dice: Dice) -> None:
    if warded == hits:
        dice.note(WRITTEN, "Under full defence, the tie goes to {target}.")
    else:
        dice.note(WRITTEN, "{target} avoids it, {warded} successes to {n}.", warded=warded, n=hits)


def _attack_pool(strike: Strike, guard: Guard, outreached: int, dice: Dice) -> Pool:
    if outreached:
        return strike.pool.plus(written("reach", -outreached))
    cover = strike.cover or guard.cover
    if not strike.threat.is_missile or cover == "none":
        return strike.pool
    if cover == "full":
        dice.forbid(Text("{target} is in full cover, and cannot be shot at."))
        return strike.pool.plus(house("target in cover", guard.options.shot_at_cover_dice))
    return strike.pool.plus(guard.options.term(Options.shot_at_cover_dice, Text("target in cover")))


def _outreached(strike: Strike, guard: Guard, bond: Bond) -> int:
    """The dice lost by the shorter weapon, or by the longer one once it is under-run."""
    if strike.threat.is_missile or guard.reach is None:
        return 0
    longer_by = strike.weapon.reach - guard.reach
    if longer_by < 0:
        return 0 if bond.mine.inside else -longer_by
    return longer_by if bond.theirs.inside else 0


def _reach_changes_hands(bond: Bond, is_shorter: bool, dice: Dice) -> Bond:
    if is_shorter:
        dice.note(WRITTEN, "{actor} gets inside the reach of {target}.")
        return Bond(replace(bond.mine, inside=True), replace(bond.theirs, inside=False))
    dice.note(WRITTEN, "{actor} wins back the distance from {target}.")
    return Bond(bond.mine, replace(bond.theirs, inside=False))


def _with_bindings(present: Bond, resolved: Bond) -> Bond:
    """In a simultaneous phase only the reach is read from before it; a binding counts at once."""
    mine, theirs = present.mine.binds, present.theirs.binds
    return Bond(replace(resolved.mine, binds=mine), replace(resolved.theirs, binds=theirs))


ATTACK = Attack(
    strike=strike,
    guard=guard,
    resolve=Piecewise(_pieces),
    suffer=suffer,
    harm=measure,
    rebind=_with_bindings,
)
