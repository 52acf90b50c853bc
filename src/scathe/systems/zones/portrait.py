"""A fighter on a card and on paper: the body with its wounds, the LP, and the tables."""

from scathe.rules import Body, Facts, Gauge, Portrait, Region, Shape, State, Table
from scathe.systems.zones.body import Limb, Site
from scathe.systems.zones.condition import (
    Fighter,
    Treatment,
    Wound,
    deadly_total,
    full_zp,
    life_left,
    limb_penalty,
    state,
    threshold_penalty,
    zp_left,
)
from scathe.systems.zones.options import Grade, Options
from scathe.systems.zones.profile import DAMAGE_TYPES, armour_at
from scathe.systems.zones.stats import stats
from scathe.systems.zones.tables import Zone, share_of
from scathe.systems.zones.treatments import FIRST_AID, HEAL_WOUNDS
from scathe.text import Text, Value

LINES_FOR_WOUNDS = 8
_NOTHING = "–"


def summary(fighter: Fighter) -> Text:
    condition = fighter.condition
    parts = [Text("{left}/{life} LP", left=life_left(fighter), life=fighter.profile.life)]
    if wounds := condition.wounds:
        sizes = " + ".join(str(wound.size) for wound in wounds)
        parts.append(Text("{n:wound|wounds} {sizes}", n=len(wounds), sizes=sizes))
    if condition.exhaustion:
        parts.append(Text("exhaustion {points}", points=condition.exhaustion))
    return Text("{parts}", parts=tuple(parts))


def figures(fighter: Fighter) -> dict[str, object]:
    penalty = threshold_penalty(fighter)
    return {
        "life": fighter.profile.life,
        "life_left": life_left(fighter),
        "wounds": [
            {
                "size": wound.size,
                "zone": wound.site.key or None,
                "class": fighter.options.grade(wound.size).name.lower().replace("_", "-"),
            }
            for wound in fighter.condition.wounds
        ],
        "exhaustion": fighter.condition.exhaustion,
        "penalty": penalty,
        "attack_penalty": penalty + limb_penalty(fighter, Limb.ARM),
        "defence_penalty": penalty + limb_penalty(fighter, Limb.LEG),
        "zp": zp_left(fighter),
    }


def tags(fighter: Fighter) -> list[Text]:
    if state(fighter) is not State.OK:
        return []
    zp = Text("{left}/{full} ZP", left=zp_left(fighter), full=full_zp(fighter))
    return [zp, Text("action used")] if fighter.turn.acted else [zp]


def picture(fighter: Fighter) -> list[Shape]:
    shapes: list[Shape] = [_gauge(fighter), _body(fighter)]
    if burdens := tuple(fact for fact in _burdens(fighter) if fact[1]):
        shapes.append(Facts(Text("Exhaustion and penalties"), burdens))
    return shapes + _behind_the_screen(fighter)


def sheet(fighter: Fighter) -> list[Shape]:
    return [
        _gauge(fighter),
        _body(fighter, Text("Hit zones, with armour against point/line/area")),
        _wounds(fighter),
        Facts(
            Text("Exhaustion and penalties"),
            tuple((label, value or "") for label, value in _burdens(fighter)),
        ),
        _thresholds(fighter),
        _wound_table(fighter.options),
        _values(fighter),
        *_behind_the_screen(fighter),
    ]


def crib(fighter: Fighter) -> list[Shape]:
    return [_values(fighter)]


def _gauge(fighter: Fighter) -> Gauge:
    return Gauge(Text("LP"), life_left(fighter), fighter.profile.life)


def _burdens(fighter: Fighter) -> list[tuple[Text, int]]:
    return [
        (Text("Exhaustion"), fighter.condition.exhaustion),
        (Text("All checks (low LP)"), threshold_penalty(fighter)),
        (Text("Attacks (arm wound)"), limb_penalty(fighter, Limb.ARM)),
        (Text("Defence (leg wound)"), limb_penalty(fighter, Limb.LEG)),
    ]


def _body(fighter: Fighter, title: Text = Text("Hit zones")) -> Body:
    """The zones of the chart, then any other place where a wound sits."""
    zones: dict[Site, Zone | None] = {zone.site: zone for zone in fighter.options.zones}
    for wound in fighter.condition.wounds:
        zones.setdefault(wound.site, None)
    regions: list[Region] = []
    for site, zone in zones.items():
        sizes = tuple(wound.size for wound in fighter.condition.wounds if wound.site == site)
        is_drawn = zone is not None and all(site.figure != region.figure for region in regions)
        regions.append(
            Region(
                site.label,
                site.figure if is_drawn else None,
                numbers=zone.caption if zone else "",
                armour=_armour(fighter, zone) if zone else "",
                wounds=sizes,
                gravity=max(1, int(fighter.options.grade(max(sizes)))) if sizes else 0,
            )
        )
    return Body(title, tuple(regions))


def _armour(fighter: Fighter, zone: Zone) -> str:
    values = [armour_at(fighter.profile.armour, zone, kind) for kind in DAMAGE_TYPES]
    return "/".join(map(str, values)) if len(set(values)) > 1 else str(values[0])


def _wounds(fighter: Fighter) -> Table:
    wounds = fighter.condition.wounds
    return Table(
        Text("Wounds"),
        (Text("No."), Text("Hit zone"), Text("LP"), Text("Class")),
        tuple(
            (
                n,
                wound.site.label,
                wound.size,
                fighter.options.grade(wound.size).label,
            )
            for n, wound in enumerate(wounds, 1)
        ),
        blank_rows=max(2, LINES_FOR_WOUNDS - len(wounds)),
    )


def _behind_the_screen(fighter: Fighter) -> list[Shape]:
    """Whether a treatment has worked is the game master's secret, and so is an infection.

    So are the skills tried: a second one is tried only where the first has failed.
    """
    facts = tuple(
        (Text("{n}: {zone}", n=number, zone=wound.site.label), news)
        for number, wound in enumerate(fighter.condition.wounds, 1)
        if (news := _news(wound))
    )
    return [Facts(Text("Treatment"), facts, secret=True)] if facts else []


def _news(wound: Wound) -> tuple[Text, ...]:
    news = []
    if wound.treatment is not Treatment.NONE:
        news.append(Text("treated" if wound.treatment is Treatment.TREATED else "stabilised"))
    elif wound.tried:
        news.append(Text("treatment failed"))
    if tried := tuple(s.label for s in (FIRST_AID, HEAL_WOUNDS) if s.name in wound.tried):
        news.append(Text("tried: {skills}", skills=tried))
    if wound.infection:
        news.append(Text("infected, {daily} LP a day", daily=wound.infection))
    return tuple(news)


def _thresholds(fighter: Fighter) -> Table:
    def at_most(left: int) -> Text:
        return Text("{left} LP or less", left=left)

    penalties = (
        (at_most(share_of(fighter.profile.life, t.share)), Text("{n} on all checks", n=t.penalty))
        for t in reversed(fighter.options.lowest_first)
    )
    deadly = Text("wounds of {total} LP in all", total=deadly_total(fighter))
    return Table(
        Text("Thresholds (house)"),
        (Text("At"), Text("Effect")),
        (*penalties, (at_most(0), Text("unconscious")), (deadly, Text("dead"))),
    )


def _wound_table(options: Options) -> Table:
    def row(grade: Grade) -> tuple[Value, ...]:
        least = options.least_size(grade)
        if grade is Grade.VERY_SEVERE:
            sizes = f"{least}+"
        else:
            sizes = f"{least}–{options.least_size(grade + 1) - 1}"
        vital = Text("unconscious") if options.knocks_out(grade) else _NOTHING
        return (
            grade.label,
            sizes,
            -options.zp_lost[grade] or _NOTHING,
            Text("dead") if options.kills(grade) else vital,
            options.arm_penalties[grade] or _NOTHING,
            options.leg_penalties[grade] or _NOTHING,
        )

    heads = (Text("Class"), Text("LP"), Text("ZP"), Text("Head, heart"))
    return Table(
        Text("Effects of wounds (house)"),
        (*heads, Text("Arm: attacks"), Text("Leg: defence")),
        tuple(row(grade) for grade in Grade if grade >= options.grade(1)),
    )


def _values(fighter: Fighter) -> Facts:
    profile = fighter.profile
    names = ("attack", "defence", "strength", "first_aid", "heal_wounds")
    facts: list[tuple[Text, Value]] = [(Text("ZP"), full_zp(fighter))]
    facts += [(profile.keys[n].label, getattr(profile, n)) for n in names if profile.has(n)]
    for weapon in profile.weapons:
        kind, code = DAMAGE_TYPES[weapon.type].label, str(weapon.damage)
        line = Text("{code}, {kind}, STK {n}", code=code, kind=kind, n=weapon.strength)
        facts.append((weapon.label, line))
    return Facts(Text("Combat values"), tuple(facts))


PORTRAIT = Portrait(
    summary=summary,
    picture=picture,
    sheet=sheet,
    crib=crib,
    stats=stats,
    figures=figures,
    tags=tags,
)
