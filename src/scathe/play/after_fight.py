"""The end of a fight with all that follows it: first aid, clearing the foes away, and time."""

from collections.abc import Sequence
from dataclasses import dataclass

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.play import first_aid
from scathe.play.campaign import Campaign, Member, Who
from scathe.play.fighters import RemoveFighters
from scathe.play.fights import EndFight
from scathe.play.log import Command, Entry, Topic, listed, run_part
from scathe.play.rest import Nursing, PassTime, regimens
from scathe.recovery.aftermath import may_die
from scathe.rules import State, parse_whole
from scathe.text import Text

MOST_MINUTES = 24 * 60
MOST_TREATMENTS = 50  # for one patient


@dataclass(frozen=True)
class Aid:
    """First aid for one patient, by that helper or else by whoever is best at it."""

    patient: Who | None = None
    helper: Who | None = None


@dataclass(frozen=True)
class AfterFight:
    """Ends the fight, gives first aid, removes foes from the campaign, and lets `minutes` pass.

    `first_aid` adds to `aid` all of the party who need it, and `clear_foes` adds to `clear` the
    foes who fought, fled or lie fallen. No time passes if one of the party might die in it.
    """

    first_aid: bool = False
    clear_foes: bool = False
    minutes: int = 0
    aid: Sequence[Aid] = ()
    clear: Sequence[Who] = ()

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        try:
            minutes = parse_whole(self.minutes, 0, MOST_MINUTES)
        except BadInput as fault:
            raise fault.under("minutes") from None
        gone = campaign.group(self.clear) + (beaten(campaign) if self.clear_foes else [])
        steps = _Steps(campaign, dice)
        steps.do(EndFight())
        for patient, helper in self._patients(steps.campaign).items():
            steps.aid(patient, helper)
        if gone:
            steps.do(RemoveFighters([member.id for member in gone]))
        warnings = steps.pass_time(minutes) if minutes else []
        if in_danger := _in_danger(steps.campaign):
            warnings.append(Text("In danger of death: {names}", names=listed(in_danger)))
        notices = (*(notice for part in steps.parts for notice in part.notices), *warnings)
        title, parts = steps.parts[0].title, tuple(steps.parts) if steps.parts[1:] else ()
        return steps.campaign, Entry(Topic.FIGHT_ENDS, title, notices=notices, parts=parts)

    def _patients(self, campaign: Campaign) -> dict[int, int | None]:
        """Each with their helper, if one is named."""
        found = {
            campaign.member(aid.patient).id: campaign.member(aid.helper).id if aid.helper else None
            for aid in self.aid
            if aid.patient is not None
        }
        for need in first_aid.needs(campaign, campaign.party()) if self.first_aid else ():
            found.setdefault(need.patient.id, None)
        return found


class _Steps:
    def __init__(self, campaign: Campaign, dice: EnteredDice) -> None:
        self.campaign, self._dice, self.parts = campaign, dice, list[Entry]()

    def do(self, command: Command) -> None:
        self.campaign, part = run_part(command, self.campaign, self._dice)
        self.parts.append(part)

    def aid(self, patient: int, helper: int | None) -> None:
        """Each treatment for as long as it changes something, such as once for each wound."""
        tried, count = set(), len(self.parts)
        while True:
            member = self.campaign.members[patient]
            giver = self.campaign.members[helper] if helper else None
            acts = first_aid.attempts(self.campaign, member, giver)
            if (act := next((act for act in acts if act.action not in tried), None)) is None:
                break
            self.do(act)
            after = self.campaign.members[patient].fighter
            if after == member.fighter or len(self.parts) - count >= MOST_TREATMENTS:
                tried.add(act.action)
        if giver and len(self.parts) == count:
            raise BadInput(
                "{helper} can give {patient} no first aid", helper=giver.name, patient=member.name
            ).under("aid")

    def pass_time(self, minutes: int) -> list[Text]:
        """With the party's best healer, unless somebody might not live through it."""
        campaign, healer = self.campaign, first_aid.best_healer(self.campaign)
        party = [member.id for member in campaign.party()]
        rest = PassTime(minutes, "minutes", [Nursing(party, healer=healer.id)] if healer else [])
        seconds, plans = rest.seconds(campaign), regimens(campaign, rest.nursing)
        lives = first_aid.lifetimes(campaign, _in_danger(campaign), seconds, plans)
        if doomed := [campaign.members[who] for who in lives if min(lives[who]) <= seconds]:
            return [Text("No time passes, since {names} might die in it.", names=listed(doomed))]
        self.do(rest)
        return []


def _in_danger(campaign: Campaign) -> list[Member]:
    return [member for member in campaign.party() if may_die(campaign.system, member.fighter)]


def outsiders(campaign: Campaign) -> list[Member]:
    """All who are present and not of the party."""
    party = {member.id for member in campaign.party()}
    return [member for member in campaign.present() if member.id not in party]


def beaten(campaign: Campaign) -> list[Member]:
    """The foes who are in the fight, have fled from it, or lie fallen."""
    fled = campaign.position.fight.fled
    return [
        member
        for member in outsiders(campaign)
        if campaign.is_fighting(member)
        or member.id in fled
        or campaign.state(member) is not State.OK
    ]
