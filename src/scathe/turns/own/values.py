"""What the names in a definition stand for, and the tests that are made on them."""

from collections.abc import Callable, Mapping
from functools import partial

from scathe.dice import HOUSE, Dice, Term, tally
from scathe.errors import MissingValue
from scathe.rules import Record, System, Whole, situation
from scathe.rules.fighter import AnyFighter
from scathe.rules.own.definitions import Abilities, called
from scathe.rules.own.hooks import Trial
from scathe.rules.own.quantities import SKILL, Check
from scathe.text import Text, verbatim


def attribute(profile: Record, name: str) -> int:
    """One of the further attributes, a number of the profile by any of its words, or a talent."""
    if isinstance(profile, Abilities) and (own := called(name, profile.attributes)):
        return own.value
    if isinstance(key := profile.find(name), Whole):
        value: int = getattr(profile, key.name)
        return value
    if isinstance(profile, Abilities) and (talent := profile.talent(name)) is not None:
        return talent
    raise MissingValue(profile, "attributes", verbatim(name))


def values_of(fighter: AnyFighter, **keywords: int) -> Callable[[str], int]:
    return partial(_value, fighter.profile, keywords)


def _value(profile: Record, keywords: Mapping[str, int], name: str) -> int:
    return keywords[name] if name in keywords else attribute(profile, name)


def quality_of(
    system: System,
    fighter: AnyFighter,
    check: Check,
    dice: Dice,
    name: str,
    modifier: int = 0,
    **keywords: int,
) -> int:
    """Of the test for the action or against the effect of this name; 0 if it fails."""
    value = values_of(fighter, **keywords)
    trial = Trial(
        tuple(Term(verbatim(str(part)), part.bound(value).constant) for part in check.values),
        Term(Text("Skill"), keywords.get(SKILL, 0)),
        tally(*fighter.modifiers(name), situation(modifier)),
    )
    quality = system.own.test(fighter, trial, dice)
    if quality:
        dice.note(HOUSE, "The test succeeds with a quality of {n}.", n=quality)
    else:
        dice.note(HOUSE, "The test fails.")
    return quality
