"""What the readers of all formats share: fighters are checked, and their faults are gathered."""

from collections.abc import Mapping

from scathe import limits
from scathe.errors import BadInput, Faults, ScatheError, excerpt
from scathe.files.rosters.refusals import check_tables
from scathe.play.roster import Entrant, Identity, Roster, check_fighters
from scathe.rules import Parts, Record, System
from scathe.rules.registry import load_system, system_ids
from scathe.text import Text, folded, spellings

RULES_WORDS = {"rules", "ruleset", "system", "regeln", "regelwerk", "regles", "systeme"}
OPTION_WORDS = {"option", "options", "optionen"}


class UnknownRules(BadInput):
    """The file does not say which system it is for, so the user must."""

    def __init__(self, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(
            "the rules are not named; give them as “rules” in the file or with --rules: {ids}",
            ids=candidates or tuple(system_ids()),
        )


class RosterBuilder:
    """The fighters of one file so far, with its faults and the remarks on it."""

    def __init__(self) -> None:
        self.entrants: list[Entrant] = []
        self.faults: list[ScatheError] = []
        self.remarks: list[Text] = []
        self._fighters = self._parts = self._fault_count = 0

    def add(self, entrant: Entrant) -> None:
        self._fighters += entrant.count
        check_fighters(self._fighters)
        self._parts += _count_parts(entrant.profile)
        check_tables(self._parts)
        self.entrants.append(entrant)

    def refuse(self, fault: ScatheError) -> None:
        """Notes a fault and goes on, unless there are more than anyone would read."""
        self.faults.append(fault)
        self._fault_count += len(fault.faults)
        if self._fault_count >= limits.FAULTS:
            stop = BadInput("reading stopped at the limit of {limit} faults", limit=limits.FAULTS)
            raise Faults([*self.faults, stop])

    def remark(self, cause: Text, *place: Text | str) -> Text:
        self.remarks.append(Text("{place}: {cause}", place=place, cause=cause) if place else cause)
        return self.remarks[-1]

    def check(self) -> None:
        if self.faults:
            raise Faults(self.faults)

    def roster(self, system: System, options: Record) -> Roster:
        self.check()
        if not self.entrants and not options.plain():
            self.remark(Text("it lists no fighters"))
        return Roster(system, options, tuple(self.entrants), tuple(self.remarks))


def _count_parts(profile: Record) -> int:
    lists = (name for name, key in profile.keys.items() if isinstance(key, Parts))
    return sum(len(getattr(profile, name)) for name in lists if profile.has(name))


def agreed_system(named: str | None, rules: str | None) -> System | None:
    """The system that the file names, or the user, or both alike."""
    if named and rules and folded(named) != folded(rules):
        found, wanted = load_system(named).id, load_system(rules).id
        raise BadInput("it is for the rules “{found}”, not “{rules}”", found=found, rules=wanted)
    return load_system(chosen) if (chosen := named or rules) else None


def is_among(word: str, words: set[str]) -> bool:
    return len(word) <= limits.NAME_LENGTH and not words.isdisjoint(spellings(word))


def called(values: Mapping[str, object], number: int) -> Text | str:
    """How a message names a fighter: by name, or else by their place in the file."""
    for word, value in values.items():
        if Identity.find(word) is Identity.name and isinstance(value, str) and value.strip():
            return excerpt(value.strip())
    return Text("fighter {number}", number=number)
