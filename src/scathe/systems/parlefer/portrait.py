"""How a fighter is shown: vitality, wounds and bleeding; on the sheet, their own thresholds too."""

from collections.abc import Mapping, Sequence

from scathe.rules import Facts, Gauge, Portrait, Shape, State, Table
from scathe.systems.parlefer.condition import (
    Fighter,
    bleeds,
    days_to_heal,
    death_at,
    loss_a_minute,
    melee_weapon,
    minutes_until,
    penalty,
    state,
    vitality_left,
    worst,
)
from scathe.systems.parlefer.damage import threshold
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import Weapon, mean_half_up
from scathe.systems.parlefer.severity import LASTING, Severity
from scathe.systems.parlefer.stats import stats
from scathe.text import Text, Value

NOTHING = "–"


def summary(fighter: Fighter) -> Text:
    vitality, wounds = fighter.profile.performances.vitality, fighter.condition.wounds
    parts = [Text("{left} of {vitality} PV", left=vitality_left(fighter), vitality=vitality)]
    if len(wounds) == 1:
        parts.append(Text("{severity} wound", severity=worst(fighter).label))
    elif wounds:
        severities = tuple(wound.severity.label for wound in wounds)
        parts.append(Text("wounds ({severities})", severities=severities))
    if loss := _bleeding(fighter):
        parts.append(Text("bleeding {loss} PV a minute", loss=loss))
    return Text("{parts}", parts=tuple(parts))


def _bleeding(fighter: Fighter) -> int:
    return 0 if state(fighter) is State.DEAD else loss_a_minute(fighter)


def picture(fighter: Fighter) -> Sequence[Shape]:
    if not fighter.condition.wounds:
        return [_vitality(fighter)]
    effects: list[tuple[Text, Value]] = [(Text("On every roll"), penalty(fighter).amount)]
    if loss := _bleeding(fighter):
        minutes = minutes_until(death_at(fighter), fighter)
        effects += [
            (Text("PV lost a minute"), loss),
            (Text("Bleeds to death in"), Text("{n} {n:minute|minutes}", n=minutes)),
        ]
    return [_vitality(fighter), _wounds(fighter), Facts(Text("Effects of the wounds"), (*effects,))]


def _vitality(fighter: Fighter) -> Gauge:
    vitality = fighter.profile.performances.vitality
    return Gauge(Text("Vitality (PV)"), vitality_left(fighter), vitality)


def _wounds(fighter: Fighter, blank_rows: int = 0) -> Table:
    rows = tuple(
        (
            wound.severity.label,
            wound.bleeding.label if bleeds(fighter, wound) else NOTHING,
            days_to_heal(fighter, wound),
        )
        for wound in fighter.condition.wounds
    )
    heads = (Text("Severity"), Text("Bleeding"), Text("Days to heal"))
    return Table(Text("Wounds"), heads, rows, blank_rows)


def sheet(fighter: Fighter) -> Sequence[Shape]:
    vigour = fighter.profile.performances.vigour
    return [
        _vitality(fighter),
        severity_table(vigour, fighter.options),
        _wounds(fighter, blank_rows=max(2, 6 - len(fighter.condition.wounds))),
        _body(fighter),
        _combat(fighter),
        _weapons(fighter),
    ]


def severity_table(vigour: int, options: Options) -> Table:
    rows: list[tuple[Value, ...]] = []
    for severity in (Severity.MINIMAL, *LASTING):
        row = options.table[severity]
        effects = (row.loss, row.penalty, row.bleeding, row.stabilising, row.days)
        shown = effects if severity in LASTING else (NOTHING,) * len(effects)
        rows.append((severity.label, _band(severity, vigour, options), *shown))
    heads = (
        Text("Severity"),
        Text("Net damage"),
        Text("PV at once"),
        Text("Penalty"),
        Text("PV a minute"),
        Text("Stabilising"),
        Text("Days to heal"),
    )
    return Table(Text("Severity at vigour {vigour} (house table)", vigour=vigour), heads, (*rows,))


def _band(severity: Severity, vigour: int, options: Options) -> str:
    least = threshold(severity, vigour, options)
    if severity is Severity.CRITICAL:
        return f"{least}+"
    most = threshold(Severity(severity + 1), vigour, options) - 1
    return NOTHING if most < least else str(least) if most == least else f"{least}–{most}"


def _body(fighter: Fighter) -> Facts:
    profile = fighter.profile
    return Facts(
        Text("Bleeding and recovery"),
        (
            (Text("Score for stabilising"), mean_half_up(profile.resistance, profile.health)),
            (Text("PV for a day of rest"), profile.performances.recovery),
            (Text("Unconscious at"), Text("{n} PV", n=0)),
            (Text("Dead at"), Text("{n} PV", n=death_at(fighter))),
        ),
    )


def _combat(fighter: Fighter) -> Facts:
    profile, armour = fighter.profile, fighter.profile.armour
    return Facts(
        Text("Combat values"),
        (
            (Text("Power"), profile.performances.power),
            (Text("Speed"), profile.speed),
            (Text("Dodge"), profile.dodge),
            (Text("Protection C / T / P"), " / ".join(str(armour.against(t)) for t in "CTP")),
            (Text("Hindrance"), armour.hindrance),
        ),
    )


def _weapons(fighter: Fighter) -> Table:
    def row(weapon: Weapon) -> tuple[Value, ...]:
        skill = profile.skill_with(weapon) if profile.has_skill_with(weapon) else ""
        parry = NOTHING if weapon.is_ranged else weapon.parry
        return weapon.label, str(weapon.damage), skill, weapon.modifier, parry, weapon.speed

    profile = fighter.profile
    heads = (Text("Weapon"), Text("Damage"), Text("Skill"), Text("Attack ±"), Text("Parry ±"))
    rows = tuple(map(row, profile.arsenal.values()))
    return Table(Text("Weapons"), (*heads, Text("Weapon speed")), rows)


def crib(fighter: Fighter) -> Sequence[Shape]:
    profile, weapon = fighter.profile, melee_weapon(fighter)
    starts = (threshold(one, profile.performances.vigour, fighter.options) for one in LASTING)
    facts: list[tuple[Text, Value]] = [(weapon.label, str(weapon.damage))]
    if profile.has_skill_with(weapon):
        facts.append((Text("Skill"), profile.skill_with(weapon)))
    facts += [(Text("Weapon speed"), weapon.speed), *_combat(fighter).facts]
    facts.append((Text("Severity thresholds"), " / ".join(map(str, starts))))
    return [Facts(Text("Combat values"), tuple(facts))]


def figures(fighter: Fighter) -> Mapping[str, object]:
    wounds = [
        {
            "severity": wound.severity.key,
            "bleeding": (wound.bleeding if bleeds(fighter, wound) else Severity.NONE).key,
            "days": days_to_heal(fighter, wound),
        }
        for wound in fighter.condition.wounds
    ]
    return {
        "vitality_left": vitality_left(fighter),
        "penalty": penalty(fighter).amount,
        "bleeding": _bleeding(fighter),
        "wounds": wounds,
    }


def tags(fighter: Fighter) -> Sequence[Text]:
    weapon = fighter.profile.arsenal.get(fighter.turn.weapon)
    surprised = [Text("surprised")] if fighter.turn.surprised else []
    return [*surprised, weapon.label] if weapon else surprised


PORTRAIT = Portrait(
    summary=summary,
    picture=picture,
    sheet=sheet,
    crib=crib,
    stats=stats,
    figures=figures,
    tags=tags,
)
