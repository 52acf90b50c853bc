"""Campaigns, entries and rules as JSON holds them: English keys, and words from `say`."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from scathe.dice.entered import Question
from scathe.dice.steps import Step, Term
from scathe.files.store import Snapshot
from scathe.play.acting import Act
from scathe.play.afflictions import afflictions
from scathe.play.campaign import Campaign, Member
from scathe.play.log import Entry, Report
from scathe.play.order import pair_tags, places
from scathe.play.rest import Forecast
from scathe.play.roster import fighter_records
from scathe.rules import Action, Record, Rule, Stat, System
from scathe.rules import keys as kinds
from scathe.rules.own.wording import doings
from scathe.rules.records import Key
from scathe.text import Value

Say = Callable[[Value], str]
Plain = dict[str, Any]

_KINDS: dict[str, type] = {
    "whole": kinds.Whole,
    "wholes": kinds.Wholes,
    "flag": kinds.Flag,
    "pick": kinds.Pick,
    "code": kinds.Code,
    "one-of": kinds.OneOf,
    "some-of": kinds.SomeOf,
    "part": kinds.Part,
    "parts": kinds.Parts,
}


def profile(member: Member) -> Plain:
    """The fighter's roster keys, with their defaults."""
    return {
        **member.identity.plain(defaults=True),
        "hero": member.identity.is_hero,
        **member.fighter.profile.plain(defaults=True),
    }


def fighter(campaign: Campaign, member: Member, say: Say) -> Plain:
    system, identity = campaign.system, member.identity
    is_fighting = campaign.is_fighting(member)
    own = system.portrait.tags(member.fighter) if is_fighting else ()
    tags = (*own, *pair_tags(campaign, member))
    return {
        **system.portrait.figures(member.fighter),
        "id": member.id,
        "name": member.name,
        "side": identity.side,
        "hero": identity.is_hero,
        "hidden": identity.hidden,
        "encounter": identity.encounter,
        "state": campaign.state(member).value,
        "health": float(system.health(member.fighter)),
        "summary": say(system.portrait.summary(member.fighter)),
        "fighting": is_fighting,
        "tags": [say(tag) for tag in tags],
        "stats": [_stat(stat, say) for stat in system.portrait.stats(member.fighter)],
        "afflictions": [say(each) for each in afflictions(system, member.fighter)],
        "effects": [
            {"name": e.name, "modifier": e.modifier, "scope": e.scope, "until": e.until}
            | ({"does": [say(doing) for doing in doings(e)]} if e.rule else {})
            for e in member.fighter.effects
        ],
        "counters": {counter.name: left for counter, left in member.fighter.counters()},
    }


def _stat(stat: Stat, say: Say) -> Plain:
    return {
        "label": say(stat.label),
        "value": int(stat.value) if isinstance(stat.value, int) else say(stat.value),
        "remark": say(stat.remark),
        "terms": _terms(stat.terms, say),
    }


def _terms(terms: Iterable[Term], say: Say) -> list[Plain]:
    return [
        {"label": say(t.label), "amount": int(t.amount), "basis": t.basis and t.basis.value}
        for t in terms
    ]


def likely(campaign: Campaign, act: Act | None) -> Plain | None:
    if act is None:
        return None
    target = None if act.target is None else campaign.member(act.target).name
    return {"action": act.action, "target": target, "details": dict(act.details)}


def status(campaign: Campaign, say: Say) -> Plain:
    return {
        "rules": campaign.system.id,
        "options": campaign.options.plain(defaults=True),
        "clock": campaign.clock,
        "fight": _fight(campaign),
        "fighters": [fighter(campaign, member, say) for member in campaign.members.values()],
    }


def snapshot(found: Snapshot, say: Say) -> Plain:
    return {"revision": found.revision, **status(found.campaign, say)}


def _fight(campaign: Campaign) -> Plain | None:
    if campaign.fight is None:
        return None
    order = places(campaign)
    return {
        "round": campaign.fight.round,
        "acting": next((place.member.name for place in order if place.acting), None),
        "order": [
            {
                "id": place.member.id,
                "name": place.member.name,
                "rank": int(place.rank),
                "done": place.done,
                "tied": place.tied,
                "group": place.group or None,
            }
            for place in order
        ],
    }


def entry(logged: Entry, say: Say) -> Plain:
    return {
        "number": logged.number,
        "topic": logged.topic.value,
        "title": say(logged.title),
        "round": logged.round,
        "clock": logged.clock,
        "actor": logged.actor and logged.actor.name,
        "targets": [target.name for target in logged.targets],
        "outcomes": [outcome.value for outcome in logged.outcomes],
        "overruled": logged.is_overruled,
        "steps": steps(logged.steps, say),
        "reports": [_report(report, say) for report in logged.reports],
        "sender": logged.sender or None,
        "notices": [say(notice) for notice in logged.notices],
        "parts": [entry(replace(part, number=logged.number), say) for part in logged.parts],
    }


def steps(working: Iterable[Step], say: Say) -> list[Plain]:
    return [_step(step, say) for step in working]


def _step(step: Step, say: Say) -> Plain:
    rolled = step.rolled
    values = {
        "text": say(step.text),
        "basis": step.basis and step.basis.value,
        "who": step.who or None,
        "result": step.result,
        "overruled": step.overruled or None,
        "terms": _terms(step.terms, say) or None,
        "roll": rolled
        and {
            "name": rolled.name,
            "count": int(rolled.count),
            "sides": rolled.sides,
            "faces": list(rolled.faces),
            "pool": rolled.is_pool,
            "success_on": rolled.success_on if rolled.is_pool else None,
            "explodes": rolled.explodes,
            "entered": rolled.entered,
            "secret": rolled.secret,
        },
    }
    return {name: value for name, value in values.items() if value is not None}


def _report(report: Report, say: Say) -> Plain:
    return {
        "id": report.who.id,
        "name": report.who.name,
        "was": report.was.value,
        "state": report.state.value,
        "trend": report.trend.value,
        "summary": say(report.summary),
    }


def question(asked: Question, say: Say) -> Plain:
    return {
        "roll": asked.roll.name,
        "label": say(asked.roll.label),
        "who": asked.person.id,
        "name": asked.person.name,
        "count": int(asked.count),
        "sides": asked.sides,
        "pool": asked.is_pool,
        "success_on": asked.success_on if asked.is_pool else None,
        "explodes": asked.explodes,
        "secret": asked.roll.secret,
        "choices": {name: say(label) for name, label in asked.choices.items()},
        "tactic": asked.tactic or None,
        "steps": steps(asked.steps, say),
    }


def forecast(outlook: Forecast) -> Plain:
    shares = ("runs", "fit", "dead", "lingering")
    seconds = {
        f"{n}_seconds": getattr(outlook, n) for n in ("soonest", "likely", "latest", "death")
    }
    return {"name": outlook.member.name, **{n: getattr(outlook, n) for n in shares}, **seconds}


def rules(system: System, say: Say) -> Plain:
    return {
        "id": system.id,
        "title": say(system.title),
        "tactic": say(system.tactic.description),
        "actions": [_action(action, say) for action in system.actions],
        "defences": [_rule(rule, say) for rule in system.defences],
        "options": keys(system.options, say),
        "fighter": [key for record in fighter_records(system) for key in keys(record, say)],
        "care": keys(system.recovery.care, say),
        "rolls": [{"name": roll.name, "label": say(roll.label)} for roll in system.rolls],
    }


def _rule(rule: Rule, say: Say) -> Plain:
    return {
        "label": say(rule.label),
        "term": rule.term,
        "basis": rule.basis.value,
        "help": say(rule.help or ""),
    }


def _action(action: Action, say: Say) -> Plain:
    return {
        "id": action.id,
        **_rule(action, say),
        "kind": action.kind.value,
        "targeted": action.targeted,
        "cost": say(action.cost or ""),
        "details": keys(action.details, say),
    }


def keys(record: type[Record], say: Say) -> list[Plain]:
    return [_key(key, say) for key in record.keys.values()]


def _key(key: Key[Any], say: Say) -> Plain:
    described = {
        "name": key.name,
        "label": say(key.label),
        "aliases": list(key.aliases),
        "type": next((kind for kind, of in _KINDS.items() if isinstance(key, of)), "words"),
        "required": key.required,
        "default": None if key.default is None else key.plain(key.default),
        "basis": key.basis and key.basis.value,
        "help": say(key.help or ""),
    }
    if choices := getattr(key, "choices", None):
        described["choices"] = list(choices)
    if inner := getattr(key, "of", None):
        described["keys"] = keys(inner, say)
    return described
