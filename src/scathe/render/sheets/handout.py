"""A group's house rules as a PDF for the players: what differs from the defaults, and how."""

from typing import Any

from scathe.play.campaign import Campaign
from scathe.render import values
from scathe.render.language import Language
from scathe.render.sheets import compiled
from scathe.rules import Parts, Record
from scathe.rules.options import changed, sections
from scathe.rules.records import Key


def handout(campaign: Campaign, language: Language, paper: str = "a4") -> bytes:
    options = campaign.options
    language, names = language.of(campaign.system, options), changed(options)
    listed = (
        (heading, [_rule(key, options, language) for key in keys if key.name in names])
        for heading, keys in sections(type(options)).items()
    )
    document = {
        "title": language.say("House rules"),
        "rules": language(campaign.system.title),
        "lead": language.say("Whatever is not named here is played as usual."),
        "sections": [{"heading": language(h), "rules": rules} for h, rules in listed if rules],
    }
    return compiled("handout.typ", document, language, paper)


def _rule(key: Key[Any], options: Record, language: Language) -> dict[str, object]:
    usual = language.say("Default: {value}", value=values.default(key))
    if key.basis:
        usual += f" ({language(key.basis.label)})"
    return {
        "label": language(key.label),
        "help": language(key.help or ""),
        "lines": [*map(language, values.lines(key, getattr(options, key.name)))],
        "table": isinstance(key, Parts),
        "usual": "" if key.default == () else usual,
    }
