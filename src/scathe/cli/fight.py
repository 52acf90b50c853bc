"""Beginning, steering and ending a fight."""

from collections.abc import Sequence

import click

from scathe.cli.campaign_session import CampaignSession, with_campaign_session
from scathe.cli.command import Number, approach_option, command, option, surprised_option
from scathe.errors import BadInput
from scathe.play import fights
from scathe.play.after_fight import AfterFight
from scathe.services.tactics import PlayFoes
from scathe.text import Text

_encounter = option(
    "--encounter", default="", metavar="NAME", about=Text("Bring in a prepared encounter.")
)
_in_groups = option(
    "--in-groups", is_flag=True, about=Text("Foes of one kind share an initiative.")
)


@command(
    Text("Start a fight. It is of the fighters or sides named, or else of all who are there."),
    "scathe start saga.scathe",
    "scathe start saga.scathe heroes --encounter Bridge --surprised heroes",
    "scathe start saga.scathe --roll Mira:initiative=4",
)
@with_campaign_session
@click.argument("names", nargs=-1)
@_encounter
@surprised_option
@approach_option
@_in_groups
def start(
    session: CampaignSession,
    names: Sequence[str],
    encounter: str,
    surprised: Sequence[str],
    approach: int | None,
    in_groups: bool,
) -> None:
    session.do(fights.StartFight(names, encounter, surprised, approach or 0, in_groups))


@command(Text("End the present turn, and call the next."), "scathe next saga.scathe", name="next")
@with_campaign_session
def next_turn(session: CampaignSession) -> None:
    session.do(fights.NextTurn())


@command(
    Text("Play all who are no heroes by their tactics, up to the next hero's turn."),
    "scathe foes saga.scathe",
)
@with_campaign_session
def foes(session: CampaignSession) -> None:
    session.do(PlayFoes())


@command(Text("Bring fighters into the fight."), "scathe join saga.scathe Bran")
@with_campaign_session
@click.argument("names", nargs=-1)
@_encounter
@surprised_option
@_in_groups
def join(
    session: CampaignSession,
    names: Sequence[str],
    encounter: str,
    surprised: Sequence[str],
    in_groups: bool,
) -> None:
    session.do(fights.JoinFight(names, encounter, surprised, in_groups))


@command(Text("Take fighters out of the fight."), 'scathe leave saga.scathe "Ork 2"')
@with_campaign_session
@click.argument("names", nargs=-1, required=True)
def leave(session: CampaignSession, names: Sequence[str]) -> None:
    session.do(fights.LeaveFight(names))


@command(
    Text("Move a fighter in the order, for the rest of the fight."),
    "scathe move saga.scathe Mira --before Bran",
)
@with_campaign_session
@click.argument("name")
@option("--before", metavar="NAME", about=Text("Just before this fighter."))
@option("--last", is_flag=True, about=Text("To the end."))
@option("--by-rank", is_flag=True, about=Text("Back to where the rules put them."))
def move(
    session: CampaignSession, name: str, before: str | None, last: bool, by_rank: bool
) -> None:
    if bool(before) + last + by_rank != 1:
        raise BadInput("give one of: {flags}", flags=("--before", "--last", "--by-rank"))
    session.do(fights.MoveInOrder(name, before, by_rank))


@command(
    Text("Roll initiative again, for the fighters named or for all."),
    "scathe initiative saga.scathe",
)
@with_campaign_session
@click.argument("names", nargs=-1)
def initiative(session: CampaignSession, names: Sequence[str]) -> None:
    session.do(fights.NewInitiative(names))


@command(
    Text("Let fighters or a side share an initiative: one roll, and their turns in a row."),
    "scathe group saga.scathe foes",
)
@with_campaign_session
@click.argument("names", nargs=-1, required=True)
@option("--apart", is_flag=True, about=Text("Each goes alone again."))
def group(session: CampaignSession, names: Sequence[str], apart: bool) -> None:
    session.do(fights.ShareInitiative(names, apart))


@command(
    Text("End the fight. The wounds stay."),
    "scathe end saga.scathe",
    "scathe end saga.scathe --first-aid --clear-foes --minutes 10",
)
@with_campaign_session
@option("--first-aid", is_flag=True, about=Text("For the party, the most urgent first."))
@option("--clear-foes", is_flag=True, about=Text("Remove the foes who fought, fled or fell."))
@option("--minutes", type=Number(), default=0, about=Text("The time that passes afterwards."))
def end(session: CampaignSession, first_aid: bool, clear_foes: bool, minutes: int) -> None:
    has_more = first_aid or clear_foes or minutes
    session.do(AfterFight(first_aid, clear_foes, minutes) if has_more else fights.EndFight())
