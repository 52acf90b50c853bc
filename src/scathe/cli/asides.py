"""What needs no fighter: a free roll, and a note."""

from collections.abc import Sequence

import click

from scathe.cli.campaign_session import CampaignSession, with_campaign_session
from scathe.cli.command import command, option
from scathe.play.free_rolls import FreeRoll
from scathe.play.notes import AddNote
from scathe.text import Text


@command(
    Text("Roll any dice, and keep the result in the log."),
    "scathe roll saga.scathe 2W6+3",
    'scathe roll saga.scathe "8W6>=5" Stealth --secret',
)
@with_campaign_session
@click.argument("dice")
@click.argument("reason", nargs=-1)
@option("--secret", is_flag=True, about=Text("The players do not see it."))
def roll(session: CampaignSession, dice: str, reason: Sequence[str], secret: bool) -> None:
    session.do(FreeRoll(dice, " ".join(reason), secret))


@command(Text("Write a note in the diary."), 'scathe note saga.scathe "The bridge is down."')
@with_campaign_session
@click.argument("text", nargs=-1, required=True)
@option("--public", is_flag=True, about=Text("The players may read it."))
def note(session: CampaignSession, text: Sequence[str], public: bool) -> None:
    session.do(AddNote(" ".join(text), public))
