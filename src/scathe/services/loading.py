"""A campaign in memory, from rosters or from a campaign file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from scathe.errors import BadInput
from scathe.files.database import is_database
from scathe.files.rosters import read_roster
from scathe.files.rosters.builder import agreed_system
from scathe.files.store import Store
from scathe.play.campaign import Campaign
from scathe.play.doubles import without_doubles
from scathe.play.enrolment import enrol, roster_of
from scathe.play.options import under_options
from scathe.play.roster import Roster
from scathe.rules import System
from scathe.rules.own.definitions import with_definitions
from scathe.rules.registry import load_system, system_ids

Options = Mapping[str, object]


def read_rosters(paths: Sequence[Path], rules: str | None = None) -> list[Roster]:
    """All of one system: the one named, or else that of the first file.

    A campaign file serves as the roster of its fighters, unhurt.
    """
    rosters = []
    for path in paths:
        if is_database(path):
            roster = roster_of(Store(path).read().campaign)
        else:
            roster = read_roster(path, rules)
        _check_rules(path, roster.system, rules)
        rules = roster.system.id
        rosters.append(roster)
    return without_doubles(rosters)


def _check_rules(path: Path, found: System, rules: str | None) -> None:
    try:
        agreed_system(found.id, rules)
    except BadInput as fault:
        raise fault.at(str(path)) from None


def assemble(
    rosters: Sequence[Roster], rules: str | None = None, options: Options | None = None
) -> Campaign:
    """A new campaign. Later options win over earlier ones."""
    if not rosters and not rules:
        raise BadInput("name a roster, or the rules: {ids}", ids=tuple(system_ids()))
    system = rosters[0].system if rosters else load_system(str(rules))
    given = {name: value for roster in rosters for name, value in roster.options.plain().items()}
    merged = with_definitions(system.options(**given), [r.options for r in reversed(rosters)])
    campaign = Campaign(system, merged.but(**(options or {})))
    return enrol(campaign, [entrant for roster in rosters for entrant in roster.entrants])[0]


def load(
    path: Path, rules: str | None = None, options: Options | None = None, *, unhurt: bool = False
) -> Campaign:
    """The fighters of a roster, or of a campaign: as they are now, unless wanted `unhurt`."""
    if unhurt or not is_database(path):
        return assemble(read_rosters([path], rules), options=options)
    campaign = Store(path).read().campaign
    _check_rules(path, campaign.system, rules)
    return under_options(campaign, options or {})
