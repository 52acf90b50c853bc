"""Attacks, other actions, and the game master's rulings."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.text import Text as Ink

from scathe.cli.campaign_session import CampaignSession, campaign_keys, with_campaign_session
from scathe.cli.command import KeyFinder, campaign_argument, command, set_option, words_argument
from scathe.cli.details import read_attack, refuse_extra, split_details
from scathe.cli.terminal import Terminal
from scathe.errors import BadInput
from scathe.files.vocabulary import action_called
from scathe.play.acting import Act, Ruling, offers
from scathe.play.likely import ENTRIES_SEARCHED, likely_act
from scathe.play.options import under_options
from scathe.render.terminal.layout import grid
from scathe.rules import Kind
from scathe.rules.fighter import AnyFighter
from scathe.services import serialise
from scathe.services.tactics import TACTIC, PlayTactic
from scathe.text import Text


def _keys_of(action: str) -> KeyFinder:
    return campaign_keys(lambda system, words: [system.action(action).details])


@command(
    Text("Resolve an attack. Rolls that are not given are rolled."),
    "scathe attack saga.scathe Mira Ork",
    "scathe attack saga.scathe Mira Ork --roll attack=3 --modifier -2",
    "scathe attack saga.scathe Mira Ork --ask",
    details=_keys_of("attack"),
)
@with_campaign_session
@words_argument("ATTACKER TARGET [--KEY VALUE]...")
def attack(session: CampaignSession, words: Sequence[str]) -> None:
    attacker, target, details = read_attack(words, session.system)
    session.do(Act(attacker, "attack", target, details))


@command(
    Text(
        "Take any action, reaction or treatment. “scathe actions” lists them. The action "
        "“tactic” plays a whole turn by the fighter's tactic, or by the lines that follow."
    ),
    "scathe do saga.scathe Mira full-defence",
    "scathe do saga.scathe Mira stabilise Bran",
    "scathe do saga.scathe Ork tactic",
    details=campaign_keys(lambda system, words: [action_called(system, words[1]).details]),
)
@with_campaign_session
@click.argument("actor")
@click.argument("action")
@words_argument("[TARGET]... [--KEY VALUE]...")
def do(session: CampaignSession, actor: str, action: str, words: Sequence[str]) -> None:
    if TACTIC.is_called(action) and all(own.id != action for own in session.system.actions):
        session.do(PlayTactic(actor, "; ".join(words)))
        return
    declared = action_called(session.system, action, _fighters_called(session, actor))
    names, details = split_details(words, declared.details)
    if declared.kind is Kind.RULING:
        session.do(Ruling(declared.id, [actor, *names], details))
        return
    if declared.most_targets == 1:
        refuse_extra(names[1:])
    elif names:  # a side stands for all of it
        names = [member.name for member in session.campaign.group(names)]
    session.do(Act(actor, declared.id, names[0] if names else None, details, names[1:]))


def _fighters_called(session: CampaignSession, name: str) -> list[AnyFighter]:
    return [member.fighter for member in session.campaign.group([name])]


@command(
    Text("List what a fighter may do now, and why not. By default, whoever's turn it is."),
    "scathe actions saga.scathe Mira",
)
@campaign_argument
@click.argument("name", required=False)
@set_option
def actions(terminal: Terminal, campaign: Path, name: str | None, options: dict[str, str]) -> None:
    session = CampaignSession(terminal, campaign)
    state = under_options(session.campaign, options)
    language = terminal.language
    who = name or (state.fight and state.fight.acting)
    if not who:
        raise BadInput("it is nobody's turn; name a fighter")
    actor, table, listed = state.member(who), grid("", "", ""), []
    likely = likely_act(state, actor, reversed(session.table.store.entries(ENTRIES_SEARCHED)))
    first = likely.action if likely else None
    for offer in sorted(offers(state, actor), key=lambda o: (bool(o.bar), o.action.id != first)):
        action, reason = offer.action, language(offer.bar or "")
        usage = action.id + " TARGET" * action.targeted + "..." * (action.most_targets > 1)
        cells = (usage, language(action.label), reason or language(action.cost or ""))
        style = "dim" if reason else "bold" if action.id == first else ""
        table.add_row(*map(Ink, cells), style=style)
        listed.append({"id": action.id, "available": not reason, "reason": reason or None})
    terminal.show(Ink(actor.name, "bold"), table)
    terminal.emit(
        {"name": actor.name, "actions": listed, "likely": serialise.likely(state, likely)}
    )


def _rule_by_amount(session: CampaignSession, action: str, words: Sequence[str]) -> None:
    names, details = split_details(words, session.system.action(action).details)
    if "amount" not in details and len(names) > 1:
        details["amount"] = names.pop()
    session.do(Ruling(action, names, details))


@command(
    Text("Harm fighters or a side from any other cause, past their armour."),
    "scathe damage saga.scathe Mira 3",
    "scathe damage saga.scathe heroes 1W6",
    'scathe damage saga.scathe "Ork 1" "Ork 2" 4 --kind mental',
    details=_keys_of("damage"),
)
@with_campaign_session
@words_argument("NAME... AMOUNT [--kind KIND]")
def damage(session: CampaignSession, words: Sequence[str]) -> None:
    _rule_by_amount(session, "damage", words)


@command(
    Text("Heal fighters or a side directly, without undoing later turns."),
    "scathe heal saga.scathe Mira 2",
    details=_keys_of("heal"),
)
@with_campaign_session
@words_argument("NAME... AMOUNT [--KEY VALUE]...")
def heal(session: CampaignSession, words: Sequence[str]) -> None:
    _rule_by_amount(session, "heal", words)


@command(
    Text("Set a fighter's wounds outright, without undoing later turns."),
    "scathe correct saga.scathe Mira --physical 2",
    "scathe correct saga.scathe --help",
    details=_keys_of("correct"),
)
@with_campaign_session
@words_argument("NAME --KEY VALUE...")
def correct(session: CampaignSession, words: Sequence[str]) -> None:
    names, details = split_details(words, session.system.action("correct").details)
    session.do(Ruling("correct", names, details))
