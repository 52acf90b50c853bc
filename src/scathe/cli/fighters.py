"""Adding, editing and removing fighters, and their named effects."""

from collections.abc import Sequence

import click

from scathe.cli.campaign_session import CampaignSession, campaign_keys, with_campaign_session
from scathe.cli.command import Number, command, option, words_argument
from scathe.cli.details import refuse_extra, split_details
from scathe.cli.durations import read_duration
from scathe.cli.part_flags import split_inner, with_inner
from scathe.errors import BadInput
from scathe.play.counters import SetCounter
from scathe.play.effects import AddEffect, EndEffect
from scathe.play.fighters import AddFighter, EditFighter, EditFighters, RemoveFighters
from scathe.play.roster import fighter_records
from scathe.rules import Record
from scathe.rules.own.definitions import OwnEffect
from scathe.text import Text

_fighter_keys = campaign_keys(lambda system, words: fighter_records(system))
_EffectKeys = type(  # the others have flags of their own
    "_EffectKeys",
    (Record,),
    {n: key for n, key in OwnEffect.keys.items() if n not in ("name", "modifier", "roll")},
)


@command(
    Text("Add a fighter, or several of a kind. Any roster key is a flag."),
    'scathe add saga.scathe Wolf --count 3 --side foes ST=3 BE=5 AU=4 KO=2 --weapon "[St]L"',
    'scathe add saga.scathe --like "Ork 1" --join',
    details=_fighter_keys,
)
@with_campaign_session
@words_argument("NAME [--KEY VALUE]...")
@option("--like", metavar="NAME", about=Text("Start from the values of this fighter."))
@option("--from-library", "foe", metavar="FOE", about=Text("Start from this foe of the library."))
@option("--join", is_flag=True, about=Text("Enter the fight in progress at once."))
def add(
    session: CampaignSession, words: Sequence[str], like: str | None, foe: str | None, join: bool
) -> None:
    words, inner = split_inner(words, session.system)
    names, values = split_details(words, *fighter_records(session.system))
    if names and "name" not in values:
        values["name"] = names.pop(0)
    refuse_extra(names)
    if foe is not None:
        if like:
            raise BadInput("give exactly one of: {flags}", flags=("--like", "--from-library"))
        from scathe.services.library import Library, adding  # late: it reads rosters

        library = Library(session.system, session.terminal.language)
        values |= with_inner(library.foe(foe).entrant.profile, values, inner)
        session.do(adding(library, foe, values, join))
        return
    model = session.campaign.member(like).fighter.profile if like and inner else None
    session.do(AddFighter(values | with_inner(model, values, inner), like, join))


@command(
    Text("Change a fighter's values. The wounds stay; an empty value takes one away."),
    "scathe edit saga.scathe Mira --armour 3",
    'scathe edit saga.scathe "Ork 1" --name Grosh --hidden=no',
    "scathe edit saga.scathe foes --hidden",
    'scathe edit saga.scathe Mira --weapon-2-damage "[St]L"',
    details=_fighter_keys,
)
@with_campaign_session
@words_argument("NAME... --KEY VALUE...")
def edit(session: CampaignSession, words: Sequence[str]) -> None:
    words, inner = split_inner(words, session.system)
    names, values = split_details(words, *fighter_records(session.system))
    if not names or not (values or inner):
        raise BadInput("name a fighter, and at least one value to change")
    if len(session.campaign.group(names)) > 1:
        if inner:
            raise BadInput("a single weapon or piece can be changed for only one fighter at a time")
        session.do(EditFighters(names, values))
        return
    names = [member.name for member in session.campaign.group(names)]
    if inner:
        profile = session.campaign.member(names[0]).fighter.profile
        values |= with_inner(profile, values, inner)
    session.do(EditFighter(names[0], values))


@command(
    Text("Remove fighters or a side from the campaign."),
    'scathe remove saga.scathe "Ork 2"',
    "scathe remove saga.scathe --fallen",
)
@with_campaign_session
@click.argument("names", nargs=-1)
@option("--fallen", is_flag=True, about=Text("All but heroes who can fight no more."))
def remove(session: CampaignSession, names: Sequence[str], fallen: bool) -> None:
    session.do(RemoveFighters(names, fallen))


@command(
    Text("Give fighters or a side a named effect, or end one."),
    'scathe effect saga.scathe Blessing Mira Bran --modifier 1 --for "3 rounds"',
    'scathe effect saga.scathe Poison Mira --harm 1W6 --every "1 minute" --for "5 minutes"',
    "scathe effect saga.scathe Blessing Mira --end",
    details=campaign_keys(lambda system, words: [_EffectKeys]),
)
@with_campaign_session
@click.argument("name", metavar="EFFECT")
@words_argument("NAME... [--KEY VALUE]...")
@option("--modifier", type=Number(), default=0, about=Text("What it adds to rolls."))
@option("--on", metavar="ROLL", default="all", about=Text("Which rolls it bears on."))
@option("--for", "lasts", metavar="TIME", about=Text("How long it lasts, such as “3 rounds”."))
@option("--end", is_flag=True, about=Text("End it now."))
def effect(
    session: CampaignSession,
    name: str,
    words: Sequence[str],
    modifier: int,
    on: str,
    lasts: str | None,
    end: bool,
) -> None:
    fighters, details = split_details(words, _EffectKeys)
    if end:
        session.do(EndEffect(fighters, name))
    elif lasts:
        session.do(AddEffect(fighters, name, modifier, on, *read_duration(lasts), details))
    else:
        session.do(AddEffect(fighters, name, modifier, on, details=details))


@command(
    Text("Change a counter of fighters or a side. Without a number, it is filled."),
    "scathe counter saga.scathe AsP Mira --by -7",
    "scathe counter saga.scathe Arrows Mira --to 12",
)
@with_campaign_session
@click.argument("name", metavar="COUNTER")
@click.argument("fighters", nargs=-1, required=True, metavar="NAME...")
@option("--by", type=Number(), about=Text("What is added to it."))
@option("--to", type=Number(), about=Text("What is left of it."))
def counter(
    session: CampaignSession, name: str, fighters: Sequence[str], by: int | None, to: int | None
) -> None:
    session.do(SetCounter(fighters, name, by, to))
