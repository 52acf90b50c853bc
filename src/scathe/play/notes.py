"""The game master's own words in the log and the diary."""

from dataclasses import dataclass

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.play.campaign import Campaign
from scathe.play.log import Entry, Topic
from scathe.play.roster import Identity
from scathe.text import verbatim


@dataclass(frozen=True)
class AddNote:
    """Writes a note in the diary. Players read it only if it is `public`."""

    text: str
    public: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        try:
            if not (words := Identity.note.parse(self.text).strip()):
                raise BadInput("a value is needed")
        except BadInput as fault:
            raise fault.under("text") from None
        return campaign, Entry(
            Topic.NOTE, verbatim(words), verbatim(words) if self.public else None
        )
