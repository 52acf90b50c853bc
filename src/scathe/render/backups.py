"""What a backup holds, in a line."""

from scathe.files.store import Snapshot
from scathe.play.clock import time_of
from scathe.render.language import Language
from scathe.text import Text


def holding(snapshot: Snapshot, language: Language) -> str:
    campaign, last = snapshot.campaign, snapshot.last
    parts = [
        Text("{n} {n:fighter|fighters}", n=len(campaign.members)),
        time_of(campaign.clock),
        campaign.fight and Text("Round {round}", round=campaign.fight.round),
        last and Text("up to entry {number}: {title}", number=last.number, title=last.title),
    ]
    return " · ".join(language.of(campaign.system)(part) for part in parts if part)
