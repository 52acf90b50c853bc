"""A hero as the table sees one: five rows of boxes, wounds by zone, and the sheet."""

from scathe.dice import READING
from scathe.rules import Body, Box, Facts, Gauge, Mark, Portrait, Region, Shape, Table, Track
from scathe.systems.hv.blows import Blow, Scale, build_of, describe
from scathe.systems.hv.body import BELLY, CHEST, HEAD, HUMAN, RIGHT_LEG, SWORD_ARM, ZONES, Zone
from scathe.systems.hv.circumstances import foes_of
from scathe.systems.hv.condition import (
    CIRCLED,
    ROWS,
    STRUCK,
    Condition,
    Fighter,
    Turn,
    least_alive,
    legs_of,
    life_left,
    marks,
    rounds_to_live,
    row,
    zones_of,
)
from scathe.systems.hv.defences import dodge_of
from scathe.systems.hv.profile import Profile, Weapon
from scathe.systems.hv.stats import stats
from scathe.systems.hv.traits import ABILITIES
from scathe.systems.hv.weapons import skill
from scathe.text import Text, Value, verbatim

_MARKS = {STRUCK: Mark.STRUCK, CIRCLED: Mark.CIRCLED}
_GRAVITY = (0, 0.4, 0.7, 0.85)  # by row
_VALUES = ("constitution", "life", "threshold_modifier", "strength", "initiative", "encumbrance")
_ACTIONS = ("attacks", "parries")
_FURTHER_VALUES = ("initiative_dice", "shield_parry", "speed", *_ACTIONS, "treat_wounds")
_TRAITS = ("iron", "brittle", "tough", "shield")


def summary(fighter: Fighter) -> Text:
    condition, marked = fighter.condition, marks(fighter)
    harm = Blow(marked.count(STRUCK), marked.count(CIRCLED), wounds=sum(condition.wounds))
    parts = []
    if fighter.options.counts_points:
        harm = Blow(wounds=harm.wounds)
        parts = [Text("{left} of {life} LeP", left=life_left(fighter), life=fighter.profile.life)]
    if harm != Blow():
        parts.append(describe(harm))
    if row(fighter) and not condition.dead:
        parts.append(
            Text(
                "{row} ({penalty})", row=ROWS[row(fighter)], penalty=_penalty(fighter, row(fighter))
            )
        )
    parts += _afflictions(fighter)
    return Text("{parts}", parts=tuple(parts)) if parts else Text("unhurt")


def gravity(fighter: Fighter) -> float:
    """That of the row, where two wounds count as a row and a freshly severed limb as the last."""
    wounds, last = fighter.condition.wounds, len(_GRAVITY) - 1
    if any(wounds[limb] for limb in fighter.condition.severed):
        return _GRAVITY[last]
    return _GRAVITY[min(last, max(row(fighter), (sum(wounds) + 1) // 2))]


def _afflictions(fighter: Fighter) -> list[Text]:
    condition, zones = fighter.condition, zones_of(fighter)
    found = [Text("{zone} severed", zone=zones[limb].label) for limb in condition.severed]
    found += [Text("bleeding")] * (condition.bleeding is not None)
    return found + [Text("stable")] * condition.stable


def _penalty(fighter: Fighter, place: int) -> str:
    """As DSA writes it: on attack, parry and attributes, then on talents."""
    penalties = fighter.options.penalties
    return "+{}/+{}".format(*penalties[place]) if 0 < place < len(penalties) else ""


def _counter(fighter: Fighter) -> list[Shape]:
    """The five rows, or the life points."""
    profile = fighter.profile
    if fighter.options.counts_points:
        return [Gauge(Text("Life points (LeP)"), life_left(fighter), profile.life)]
    boxes = [Box(_MARKS[mark]) for mark in marks(fighter)] + [Box()] * profile.boxes
    return [
        Track(title, tuple(boxes[end - count : end]), _penalty(fighter, place))
        for place, (title, count, end) in enumerate(
            zip(ROWS, profile.rows, profile.row_ends, strict=True)
        )
    ]


def _secrets(fighter: Fighter) -> list[Shape]:
    if (rounds := rounds_to_live(fighter)) is None:
        return []
    return [Facts(Text("Countdown"), ((Text("Rounds to live"), rounds),), secret=True)]


def picture(fighter: Fighter) -> list[Shape]:
    wounds = tuple(
        (zone.label, Text("{n} × ({effects})", n=count, effects=zone.effects.each))
        for zone, count in zip(zones_of(fighter), fighter.condition.wounds, strict=True)
        if count
    )
    listed = [Facts(Text("Wounds"), wounds)] if wounds else []
    if afflictions := _afflictions(fighter):
        listed.append(Facts(Text("State"), ((Text("State"), tuple(afflictions)),)))
    return [*_counter(fighter), *listed, *_gear(fighter), *_secrets(fighter)]


def _gear(fighter: Fighter) -> list[Shape]:
    destroyed = tuple((Weapon.label_of(n), Text("destroyed")) for n in fighter.condition.destroyed)
    return [Facts(Text("Weapons"), destroyed)] if destroyed else []


def sheet(fighter: Fighter) -> list[Shape]:
    limits = [_life_limits(fighter)] if fighter.options.counts_points else []
    return [
        _values(fighter),
        damage_table(build_of(fighter).scale),
        *_counter(fighter),
        *limits,
        _legend(fighter),
        _body(fighter),
        _wound_effects(fighter),
        *_weapons(fighter),
        *_missiles(fighter),
        *_secrets(fighter),
    ]


def _legend(fighter: Fighter) -> Facts:
    penalties = Text("Penalties"), Text("on attack, parry and attributes / on talents")
    boxes = Text("Boxes"), Text("from the top: cross out an injury, circle a non-lethal one")
    lines = (penalties,) if fighter.options.counts_points else (boxes, penalties)
    return Facts(Text("How to read it"), lines)


def crib(fighter: Fighter) -> list[Shape]:
    """The damage table column by column, and then what the fighter fights with."""
    profile, build = fighter.profile, build_of(fighter)
    table = damage_table(build.scale)
    columns = (" / ".join(map(str, column)) for column in zip(*table.rows, strict=True))
    facts: list[tuple[Text, Value]] = []
    if profile.has("initiative"):
        facts.append((profile.keys["initiative"].label, profile.initiative))
    facts += [(profile.keys[k].label, getattr(profile, k)) for k in _ACTIONS if profile.has(k)]
    if profile.has("armour"):
        span = dict.fromkeys((min(build.armour), max(build.armour)))
        facts.append((profile.keys["armour"].label, "–".join(map(str, span))))
    for label, attack, parry, damage, _ in _weapon_rows(fighter):
        facts.append((label, (f"{attack or '–'}/{parry or '–'}", damage)))
    return [
        Facts(table.title, tuple(zip(table.heads, columns, strict=True))),
        Facts(Text("Values"), tuple(facts)),
    ]


def damage_table(scale: Scale) -> Table:
    if scale.options.counts_points:
        rows = tuple((start, wounds) for wounds, start in enumerate(scale.starts, 1))
        return Table(Text("Wound thresholds"), (Text("Damage from"), Text("Wounds")), rows)
    return Table(
        Text("Damage table"),
        (Text("Damage from"), Text("Injuries"), Text("Wounds")),
        tuple(
            (start, *line)
            for start, line in zip(scale.starts, scale.options.damage_lines, strict=True)
        ),
    )


def _life_limits(fighter: Fighter) -> Table:
    profile = fighter.profile
    rows: list[tuple[Value, ...]] = [
        ((profile.life - 1) // share, ROWS[place], _penalty(fighter, place))
        for place, share in enumerate(fighter.options.life_steps, 1)
    ]
    rows += [(0, ROWS[-1], ""), (least_alive(profile) - 1, Text("Dead"), "")]
    return Table(
        Text("Low life points"), (Text("At most"), Text("State"), Text("Penalty")), tuple(rows)
    )


def _values(fighter: Fighter) -> Facts:
    profile = fighter.profile
    keys = filter(profile.has, (*_VALUES, *_FURTHER_VALUES))
    facts: list[tuple[Text, Value]] = [(profile.keys[k].label, getattr(profile, k)) for k in keys]
    facts += [(profile.keys[k].label, Text("yes")) for k in _TRAITS if getattr(profile, k)]
    facts += _further_facts(fighter)
    if afflictions := _afflictions(fighter):
        facts.append((Text("State"), tuple(afflictions)))
    return Facts(Text("Values"), tuple(facts))


def _further_facts(fighter: Fighter) -> list[tuple[Text, Value]]:
    profile = fighter.profile
    facts: list[tuple[Text, Value]] = [
        (key.label, key.choices[getattr(profile, key.name)].label)
        for key in (Profile.size, Profile.body)
        if profile.has(key.name)
    ]
    if dodge := dodge_of(Fighter(profile, fighter.options, Condition(), Turn())):
        facts.append((Profile.dodge.label, int(dodge.value)))
    if known := tuple(ability.label for ability in ABILITIES if profile.knows(ability)):
        facts.append((Profile.abilities.label, known))
    return facts


def _missiles(fighter: Fighter) -> list[Shape]:
    """Where each band ends, under its surcharge."""
    rows = tuple(
        (Weapon.label_of(name), weapon.complete.reload, *(n or "–" for n in weapon.complete.ranges))
        for name, weapon in fighter.profile.arsenal.items()
        if weapon.complete.has("ranges")
    )
    bands = (verbatim(f"{surcharge:+}") for surcharge in fighter.options.band_surcharges)
    heads = (Text("Weapon"), Weapon.reload.label, *bands)
    return [Table(Text("Ranges in Schritt"), heads, rows)] if rows else []


def _body(fighter: Fighter) -> Body:
    condition, armour = fighter.condition, build_of(fighter).armour
    regions = []
    for place, zone in enumerate(zones_of(fighter)):
        if not zone.faces and not condition.wounds[place]:
            continue
        count, is_severed = condition.wounds[place], place in condition.severed
        wounds = [describe(Blow(wounds=count))] * bool(count) + [Text("severed")] * is_severed
        regions.append(
            Region(
                zone.label,
                zone.figure,
                _numbers(zone),
                str(armour[place]) if fighter.profile.has("armour") else "",
                tuple(wounds),
                3 if is_severed else count,
            )
        )
    return Body(Text("Wounds by zone"), tuple(regions))


def _numbers(zone: Zone) -> str:
    if len(zone.faces) < 2:
        return "".join(map(str, zone.faces))
    first, last = zone.faces[0], zone.faces[-1]
    is_range = last - first + 1 == len(zone.faces)
    return f"{first}–{last}" if is_range else ", ".join(map(str, zone.faces))


def _wound_effects(fighter: Fighter) -> Table:
    zones = zones_of(fighter)
    is_dsa = fighter.profile.body == HUMAN and all(zone.effects.basis is READING for zone in zones)
    titles = {place: ZONES[place].label for place in (HEAD, CHEST, BELLY)}
    if fighter.profile.body == HUMAN:
        titles |= {SWORD_ARM: Text("Arms"), RIGHT_LEG: Text("Legs")}
    elif any(zones[limb].faces for limb in legs_of(fighter)):
        titles |= {RIGHT_LEG: Text("Limbs")}
    return Table(
        Text("Effects of wounds (DSA 4.1)" if is_dsa else "Effects of wounds (house rules)"),
        (Text("Zone"), Text("Each wound"), Text("Third wound")),
        tuple((t, zones[p].effects.each, zones[p].effects.third) for p, t in titles.items()),
    )


def _weapons(fighter: Fighter) -> list[Shape]:
    heads = (Text("Weapon"), Text("AT or FK"), Text("PA"), Text("Damage"), Text("TP/KK"))
    return [Table(Text("Weapons"), heads, rows)] if (rows := _weapon_rows(fighter)) else []


def _weapon_rows(fighter: Fighter) -> tuple[tuple[Text, Value, Value, Value, Value], ...]:
    profile = fighter.profile
    if not profile.weapons and not profile.has("attack"):
        return ()

    def known(weapon: Weapon, key: str) -> Value:
        return skill(fighter, weapon, key) if weapon.has(key) or profile.has(key) else ""

    return tuple(
        (
            Weapon.label_of(name),
            known(weapon, "ranged" if weapon.is_missile else "attack"),
            "" if weapon.is_missile else known(weapon, "parry"),
            Text("destroyed") if name in fighter.condition.destroyed else _damage_code(weapon),
            weapon.complete.plain().get("strength_bonus", ""),
        )
        for name, weapon in profile.arsenal.items()
    )


def _damage_code(weapon: Weapon) -> str:
    code: str = weapon.complete.plain().get("damage", "")
    return code + " (A)" * weapon.complete.non_lethal


def figures(fighter: Fighter) -> dict[str, object]:
    condition, marked, profile = fighter.condition, marks(fighter), fighter.profile
    counted: dict[str, object] = {"life_left": life_left(fighter)}
    if not fighter.options.counts_points:
        counted = {
            "injuries": marked.count(STRUCK),
            "non_lethal": marked.count(CIRCLED),
            "rows": list(profile.rows),
        }
    tests, talents = fighter.options.penalties[row(fighter)]
    return counted | {
        "wounds": sum(condition.wounds),
        "zones": {z.name: count for z, count in zip(ZONES, condition.wounds, strict=True) if count},
        "severed": [ZONES[limb].name for limb in condition.severed],
        "penalty": -tests,
        "talent_penalty": -talents,
        "bleeding": condition.bleeding is not None,
        "stable": condition.stable,
        "countdown": rounds_to_live(fighter),
    }


def tags(fighter: Fighter) -> list[Text]:
    turn, foes = fighter.turn, foes_of(fighter)
    attacks = fighter.profile.attacks - turn.attacks_made
    candidates = (
        (turn.attacked, Text("attack spent")),
        (turn.parried, Text("parry spent")),
        (turn.prone, Text("on the ground")),
        (turn.disarmed, Text("disarmed")),
        (turn.handicap > 0, Text("next roll harder by {n}", n=turn.handicap)),
        (turn.handicap < 0, Text("next roll easier by {n}", n=-turn.handicap)),
        (turn.kneeling, Text("kneeling")),
        (turn.off_balance, Text("out of position")),
        (turn.waiting, Text("holds the attack")),
        (turn.converted and not turn.attacked, Text("second attack to come")),
        (turn.second_parry, Text("second parry to come")),
        (turn.attacks_made and not turn.attacked, Text("{n} {n:attack|attacks} left", n=attacks)),
        (foes > 1, Text("against {n} foes", n=foes)),
        *(
            (
                n,
                Text(
                    "{weapon}: {n} {n:action|actions} to reload", weapon=Weapon.label_of(name), n=n
                ),
            )
            for name, n in turn.unloaded
            if fighter.options.reloading
        ),
    )
    return [tag for holds, tag in candidates if holds]


PORTRAIT = Portrait(
    summary=summary,
    picture=picture,
    sheet=sheet,
    crib=crib,
    stats=stats,
    figures=figures,
    tags=tags,
    gravity=gravity,
)
