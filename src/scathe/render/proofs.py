"""Prints all that a game declares and throws it away, so that `check-system` meets its faults."""

from io import StringIO

from rich.console import Console

from scathe.play.campaign import Campaign
from scathe.play.log import Entry
from scathe.render import wording
from scathe.render.language import Language
from scathe.render.terminal.campaign import card
from scathe.render.terminal.layout import glyphs_for
from scathe.services import serialise
from scathe.services.checking import Proofs


def _on_screen(campaign: Campaign, entry: Entry) -> None:
    language, console = Language("en", campaign.system), Console(file=StringIO())
    serialise.entry(entry, language)
    console.print(*(wording.line(step, language) for step in entry.steps[:100]), markup=False)
    for report in entry.reports[:4]:
        if member := campaign.members.get(report.who.id):
            campaign.system.portrait.figures(member.fighter)
            campaign.system.portrait.tags(member.fighter)
            console.print(card(campaign, member, language, glyphs_for(console)))


def _on_paper(campaign: Campaign) -> None:
    from scathe.render.sheets import sheets

    for compact in (False, True):
        sheets(campaign, Language("en", campaign.system), compact=compact)


PROOFS = Proofs(_on_screen, _on_paper)
