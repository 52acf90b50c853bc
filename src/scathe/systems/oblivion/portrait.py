"""How a fighter is shown: two monitors, and on the sheet the combat values too."""

from collections.abc import Callable, Iterator, Mapping

from scathe.errors import MissingValue
from scathe.rules import Box, Facts, Mark, Portrait, Shape, State, Table, Track
from scathe.systems.oblivion.condition import (
    Condition,
    Fighter,
    Turn,
    armour,
    bearable_overflow,
    encumbrance,
    hands,
    has_lost_round,
    initiative,
    is_mounted,
    overflow,
    penalty,
    reloading_left,
    shield,
    state,
)
from scathe.systems.oblivion.costs import free_left, simple_left
from scathe.systems.oblivion.cover import SHELTERS
from scathe.systems.oblivion.defence import dodge, further_defence, guard
from scathe.systems.oblivion.notation import LEVELS
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.order import Order
from scathe.systems.oblivion.pools import Pool, resistance
from scathe.systems.oblivion.profile import Profile, Weapon
from scathe.systems.oblivion.stats import stats
from scathe.systems.oblivion.strike import Strike, own_power, strike
from scathe.text import Text, Value

_ATTRIBUTES = ("strength", "agility", "dexterity", "constitution", "attention", "willpower")
_SKILLS = ("melee", "ranged", "tricks", "medicine", "perception", "riding")


def summary(fighter: Fighter) -> Text:
    condition, boxes = fighter.condition, fighter.options.monitor_boxes
    parts = []
    if condition.physical:
        parts.append(Text("physical {n}/{boxes}", n=condition.physical, boxes=boxes))
    if condition.mental:
        parts.append(Text("mental {n}/{boxes}", n=condition.mental, boxes=boxes))
    if state(fighter) is State.OK and penalty(fighter):
        parts.append(Text("modifier {n:+}", n=penalty(fighter)))
    if _is_stable(fighter):
        parts.append(Text("stabilised"))
    return Text("{parts}", parts=tuple(parts)) if parts else Text("unhurt")


def _is_stable(fighter: Fighter) -> bool:
    is_full = fighter.condition.physical >= fighter.options.monitor_boxes
    return is_full and state(fighter) is State.UNCONSCIOUS


def figures(fighter: Fighter) -> Mapping[str, object]:
    return {
        "physical": fighter.condition.physical,
        "mental": fighter.condition.mental,
        "penalty": penalty(fighter),
        "overflow": overflow(fighter),
        "stable": _is_stable(fighter),
    }


def monitor(title: Text, marked: int, options: Options) -> Track:
    captions = {step: f"-{lost}" for lost, step in enumerate(options.wound_steps, 1)}
    boxes = tuple(
        Box(Mark.STRUCK if box <= marked else Mark.EMPTY, captions.get(box, ""))
        for box in range(1, options.monitor_boxes + 1)
    )
    lost = options.dice_lost(marked)
    return Track(title, boxes, Text("modifier {n:+}", n=-lost) if lost else "")


def _overflow(fighter: Fighter) -> Track:
    """As many boxes as the Constitution bears, and the one that kills."""
    marked, is_known = overflow(fighter), fighter.profile.has("constitution")
    length = bearable_overflow(fighter) + 1 if is_known else min(marked, 50)
    boxes = tuple(
        Box(Mark.STRUCK if box <= marked else Mark.EMPTY, "†" if is_known and box == length else "")
        for box in range(1, length + 1)
    )
    remark = Text("stabilised") if _is_stable(fighter) else Text("dying: one box a minute")
    return Track(Text("Overflow"), boxes, "" if state(fighter) is State.DEAD else remark)


def _monitors(fighter: Fighter) -> list[Shape]:
    condition, options = fighter.condition, fighter.options
    return [
        monitor(Text("Physical"), condition.physical, options),
        monitor(Text("Mental"), condition.mental, options),
    ]


def picture(fighter: Fighter) -> list[Shape]:
    is_full = fighter.condition.physical >= fighter.options.monitor_boxes
    return [*_monitors(fighter), _overflow(fighter)] if is_full else _monitors(fighter)


def sheet(fighter: Fighter) -> list[Shape]:
    """The values are those of the unhurt fighter, so that the sheet lasts."""
    fresh = Fighter(fighter.profile, fighter.options, Condition(), Turn())
    heads = (Text("Weapon"), Text("Attack"), Text("Parry"), Text("Damage"), Text("Reach"))
    weapons = tuple(_weapon_row(fresh, name) for name in fresh.profile.arsenal)
    shapes = [
        *_monitors(fighter),
        _overflow(fighter),
        Facts(Text("Combat values, unhurt"), tuple(_combat_values(fresh))),
        Table(Text("Weapons"), heads, weapons, blank_rows=1),
        _dice_and_levels(fighter.options),
    ]
    profile = fighter.profile
    if given := [name for name in (*_ATTRIBUTES, *_SKILLS) if profile.has(name)]:
        values = tuple((Profile.keys[name].label, getattr(profile, name)) for name in given)
        shapes.append(Facts(Text("Attributes and skills"), values))
    return shapes


def _dice_and_levels(options: Options) -> Facts:
    success = Text("from {face} on a d{sides}", face=options.success_on, sides=options.die_sides)
    levels = tuple(f"{a} {n}" for a, n in zip(LEVELS, options.damage_levels, strict=True))
    exploding = (Options.exploding_dice.label,) * options.exploding_dice
    facts = (Text("Success"), (success, *exploding)), (Options.damage_levels.label, levels)
    return Facts(Text("Dice and damage"), facts)


def crib(fighter: Fighter) -> list[Shape]:
    """The combat values of the unhurt fighter, with the first weapon."""
    fresh = Fighter(fighter.profile, fighter.options, Condition(), Turn())
    name = next(iter(fresh.profile.arsenal))
    _, attack, parry, damage, _ = _weapon_row(fresh, name)
    armed = (Weapon.label_of(name), damage), (Text("Attack"), attack), (Text("Parry"), parry)
    return [Facts(Text("Combat values, unhurt"), (*armed, *_combat_values(fresh)))]


def _known(work_out: Callable[[], Value]) -> Value:
    try:
        return work_out()
    except MissingValue:
        return "–"


def _dice(pool: Pool | None, bonus: int = 0) -> Value:
    if pool is None:
        return "–"
    dice = Text("{n} {n:die|dice}", n=max(0, pool.dice + bonus))
    return (
        dice if pool.limit is None else Text("{pool} (limit {limit})", pool=dice, limit=pool.limit)
    )


def _combat_values(fresh: Fighter) -> Iterator[tuple[Text, Value]]:
    profile = fresh.profile
    yield (
        Text("Initiative"),
        _known(
            lambda: Text("{base} + 1d{n}", base=initiative(fresh), n=fresh.options.initiative_sides)
        ),
    )
    yield Text("Dodge"), _known(lambda: _dice(dodge(fresh)))
    yield Text("Resistance"), _known(lambda: _dice(resistance(fresh)))
    yield Text("Armour"), profile.armour
    yield Text("Encumbrance"), _known(lambda: -encumbrance(fresh))
    yield Text("Speed"), _known(lambda: Text("{n} m", n=profile.metres))
    if profile.has("shield"):
        carried = profile.shield
        dice = Text("parry {a:+}, missiles {b:+}", a=carried.parry, b=carried.missile_parry)
        yield Text("Shield"), dice


def _weapon_row(fresh: Fighter, name: str) -> tuple[Value, ...]:
    """As if it alone were in hand, and a shot were at a sighted target."""
    holder, weapon = fresh.with_turn(hands=(name, "")), fresh.profile.arsenal[name]

    def attack() -> Value:
        blow = strike(holder, Order(sighted=True))
        return _dice(blow.pool if isinstance(blow, Strike) else None)

    def parry() -> Value:
        stand = guard(holder)
        bonus = stand.shield.parry if stand.shield else 0
        return _dice(None if weapon.ranged else stand.parry, bonus)

    code = weapon.damage
    damage: Value = str(code)
    if fresh.profile.has(code.attribute):
        damage = f"{int(own_power(fresh, weapon))}{code.level}"
    if weapon.mental:
        damage = Text("{code} mental", code=damage)
    reach = Text("ranged, reload {n}", n=weapon.reload) if weapon.ranged else weapon.reach
    return Weapon.label_of(name), _known(attack), _known(parry), damage, reach


def tags(fighter: Fighter) -> list[Text]:
    return [*_actions(fighter), *_posture(fighter)] if state(fighter) is State.OK else []


def _actions(fighter: Fighter) -> Iterator[Text]:
    turn = fighter.turn
    if has_lost_round(fighter):
        yield Text("in shock") if turn.shocked else Text("loses this round")
        return
    yield Text(
        "actions: {simple} simple, {free} free",
        simple=simple_left(fighter),
        free=free_left(fighter),
    )
    if turn.defences and (free_left(fighter) or fighter.options.extra_defences == "unlimited"):
        yield Text("next defence {n:+}", n=further_defence(fighter).amount)
    if turn.delayed_to:
        yield Text("waits for phase {n}", n=turn.delayed_to)


def _posture(fighter: Fighter) -> Iterator[Text]:
    turn, held = fighter.turn, hands(fighter)
    if held != fighter.profile.first_hands:
        yield Text(
            "in hand: {weapons}", weapons=tuple(Weapon.label_of(name) for name in held if name)
        )
    for name in held:
        if actions := reloading_left(fighter, name):
            yield Text("{weapon}: {n} to reload", weapon=Weapon.label_of(name), n=actions)
    if turn.task:
        yield Text("long action: {n} to go", n=turn.task.left)
    if shelter := SHELTERS.get(turn.cover):
        yield shelter
    is_slung = fighter.profile.has("shield") and not (turn.shield_dropped or shield(fighter))
    states = (
        (turn.die == 0, Text("surprised")),
        (turn.full_defence, Text("full defence")),
        (turn.two_weapons, Text("two weapons")),
        (turn.prone, Text("prone")),
        (is_mounted(fighter), Text("mounted")),
        (turn.disoriented, Text("no overview")),
        (turn.sighted is not None, Text("has a target sighted")),
        (turn.aim, Text("aiming {n:+}", n=turn.aim)),
        (turn.outmanoeuvred, Text("outmanoeuvred {n:+}", n=-turn.outmanoeuvred)),
        (turn.armour_lost, Text("armour down to {n}", n=armour(fighter))),
        (turn.shield_dropped, Text("shield dropped")),
        (is_slung, Text("no hand for the shield")),
    )
    yield from (tag for holds, tag in states if holds)


PORTRAIT = Portrait(
    summary=summary,
    picture=picture,
    sheet=sheet,
    crib=crib,
    stats=stats,
    figures=figures,
    tags=tags,
)
