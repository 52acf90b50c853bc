"""Ratings, fits and recaps as JSON holds them: chances from 0 to 1, and intervals beside them."""

from math import inf
from typing import Any

from scathe.odds.results import CONFIDENCE, Estimate, Sampling
from scathe.services.danger import Rating
from scathe.services.fitting import Fit, Setting
from scathe.services.recap import Moment, Recap

Plain = dict[str, Any]


def _figures(**estimates: Estimate | None) -> Plain:
    """Null stands for no upper end."""

    def finite(number: float) -> float | None:
        return None if number == inf else number

    values = {name: e and finite(e.value) for name, e in estimates.items()}
    intervals = {name: e and [finite(e.low), finite(e.high)] for name, e in estimates.items()}
    return values | {"intervals": intervals}


def _method(sampling: Sampling) -> Plain:
    return {"exact": False, "runs": sampling.runs, "seed": sampling.seed, "confidence": CONFIDENCE}


def rating(found: Rating) -> Plain:
    danger = found.danger
    days, worst, breaking = danger.convalescence, danger.most_at_risk, danger.breaking_point
    heroes = [
        {"name": h.name} | _figures(falls=h.falls, dying_or_dead=h.dying_or_dead, dead=h.dead)
        for h in danger.heroes
    ]
    fights = [
        {"name": f.title, "foes": list(f.foes)}
        | _figures(
            reached=f.reached, breaks=f.breaks, any_falls=f.any_falls, mean_rounds=f.mean_rounds
        )
        for f in danger.fights
    ]
    return {
        **_method(danger.sampling),
        "word": found.grade.value,
        "word_interval": [grade.value for grade in found.bounds],
        "thresholds": found.thresholds.plain(defaults=True),
        **_figures(
            wins_all=danger.wins_all,
            any_falls=danger.any_falls,
            any_dying_or_dead=danger.any_dying_or_dead,
            any_dead=danger.any_dead,
            all_fall=danger.all_fall,
            undecided=danger.undecided,
            mean_rounds=danger.mean_rounds,
        ),
        "most_at_risk": worst and worst.name,
        "breaks_in": breaking and 1 + danger.fights.index(breaking),
        "days_until_fit": days
        and {"runs": days.runs}
        | _figures(median=days.median, nine_in_ten=days.latest, never=days.lingering),
        "heroes": heroes,
        "fights": fights,
        "help": danger.help and str(danger.help),
        "rest_seconds": danger.respite.seconds,
        "tactic": str(danger.tactic),
        "tactics": {name: list(lines) for name, lines in danger.tactics.items()},
        "targeting": danger.targeting.value,
        "options": dict(danger.options),
        "hurt": list(danger.hurt),
        "left_out": list(danger.left_out),
    }


def fit(found: Fit) -> Plain:
    def setting(one: Setting | None) -> Plain | None:
        if one is None:
            return None
        return {"value": one.value, **_figures(chance=one.chance), "danger": rating(one.rating)}

    wish = found.wish
    return {
        "fighter": wish.axis.who,
        "key": wish.axis.key,
        "values": list(wish.axis.values),
        "risk": wish.risk,
        "wanted": wish.chance,
        "reached": found.is_reached,
        "nearest": found.nearest.value,
        "safer": setting(found.safer),
        "riskier": setting(found.riskier),
    }


def recap(found: Recap) -> Plain:
    def named(moment: Moment) -> Plain:
        return {"entry": moment.number, "round": moment.round, "title": str(moment.title)}

    return {
        **_method(found.sampling),
        "moments": [named(moment) | _figures(wins=moment.wins) for moment in found.moments],
        "turning_points": [
            named(point.moment) | _figures(wins=point.moment.wins, shift=point.shift)
            for point in found.turning_points
        ],
    }
