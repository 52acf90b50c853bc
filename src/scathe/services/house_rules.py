"""A group's house rules as one file: a roster with options and no fighters."""

from collections.abc import Mapping
from pathlib import Path

from scathe.errors import BadInput
from scathe.files.rosters.builder import agreed_system
from scathe.files.rosters.toml import write_toml
from scathe.odds.results import Change, Variant
from scathe.play.campaign import Campaign
from scathe.play.options import under_options
from scathe.play.roster import Roster
from scathe.rules import Parts, Record
from scathe.rules.options import changed
from scathe.services.import_export import parse_roster
from scathe.services.loading import read_rosters


def as_toml(campaign: Campaign) -> bytes:
    """Only what differs from the defaults."""
    system = campaign.system
    return write_toml(Roster(system, system.options(**changed(campaign.options)), ()))


def read(path: Path, campaign: Campaign) -> dict[str, object]:
    """The changes that give the campaign the house rules of that file, roster or campaign."""
    return _changes(read_rosters([path], campaign.system.id)[0], str(path), campaign)


def parse(content: bytes, name: str, campaign: Campaign) -> dict[str, object]:
    return _changes(parse_roster(content, name, campaign.system.id), name, campaign)


def as_variant(path: Path, campaign: Campaign) -> Variant:
    """For a comparison, under the file's name."""
    typed = differences(campaign.options, read(path, campaign))
    return Variant(tuple(Change(name, value) for name, value in typed.items()), path.stem)


def _changes(roster: Roster, name: str, campaign: Campaign) -> dict[str, object]:
    values = replacing(campaign.options, roster.options.plain())
    try:
        agreed_system(roster.system.id, campaign.system.id)
        under_options(campaign, values)
    except BadInput as fault:
        raise fault.at(name) from None
    return values


def replacing(options: Record, given: Mapping[str, object]) -> dict[str, object]:
    """An option that is not given goes back to its default.

    A list of the group's own, such as their manoeuvres, stays, since fighters may need it.
    """
    own = {n for n, key in options.keys.items() if isinstance(key, Parts) and not key.default}
    return {**{name: "" for name in options.plain() if name not in own}, **given}


def differences(options: Record, values: Mapping[str, object]) -> dict[str, str]:
    """Those of the values that differ from the options, as typed."""
    other = options.but(**values)
    old, new = options.plain(defaults=True), other.plain(defaults=True)
    return {
        name: (key.typed(getattr(other, name)) or "[]") if name in new else ""
        for name, key in options.keys.items()
        if old.get(name) != new.get(name)
    }
