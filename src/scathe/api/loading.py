"""A campaign in memory, from rosters or from a campaign file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from scathe.errors import BadInput
from scathe.files.database import is_database
from scathe.files.rosters import read_roster
from scathe.files.store import Store
from scathe.play.campaign import Campaign
from scathe.play.enrolment import enrol
from scathe.play.options import with_options
from scathe.play.roster import Entrant, Roster
from scathe.rules import System
from scathe.rules.registry import load_system, system_ids

Options = Mapping[str, object]


def read_rosters(paths: Sequence[Path], rules: str | None = None) -> list[Roster]:
    """All of one system: the one named, or else that of the first file.

    A campaign file serves as the roster of its fighters, unhurt.
    """
    rosters = []
    for path in paths:
        roster = _as_roster(Store(path)) if is_database(path) else read_roster(path, rules)
        _check_rules(path, roster.system, rules)
        rules = roster.system.id
        rosters.append(roster)
    return rosters


def _check_rules(path: Path, found: System, rules: str | None) -> None:
    if rules and found is not load_system(rules):
        fault = BadInput(
            "it is for the rules “{found}”, not “{rules}”", found=found.id, rules=rules
        )
        raise fault.at(str(path))


def _as_roster(store: Store) -> Roster:
    campaign = store.read().campaign
    entrants = (Entrant(m.identity, m.fighter.profile) for m in campaign.members.values())
    return Roster(campaign.system, campaign.options, tuple(entrants))


def assemble(
    rosters: Sequence[Roster], rules: str | None = None, options: Options | None = None
) -> Campaign:
    """A new campaign. Later options win over earlier ones."""
    if not rosters and not rules:
        raise BadInput("name a roster, or the rules: {ids}", ids=tuple(system_ids()))
    system = rosters[0].system if rosters else load_system(str(rules))
    given = {name: value for roster in rosters for name, value in roster.options.plain().items()}
    campaign = Campaign(system, system.options(**given).but(**(options or {})))
    return enrol(campaign, [entrant for roster in rosters for entrant in roster.entrants])[0]


def load(path: Path, rules: str | None = None, options: Options | None = None) -> Campaign:
    """The fighters of a roster, unhurt, or of a campaign, as they are now."""
    if not is_database(path):
        return assemble(read_rosters([path], rules), options=options)
    campaign = Store(path).read().campaign
    _check_rules(path, campaign.system, rules)
    return with_options(campaign, campaign.options.but(**options)) if options else campaign
