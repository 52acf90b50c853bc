"""Dice that no rule calls for: a free roll, and the amount of a ruling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from scathe.dice import Roll, Term, tally
from scathe.dice.entered import EnteredDice
from scathe.dice.notation import Formula, check_dice, parse_exploding_formula, parse_pool_die
from scathe.errors import BadInput
from scathe.play.campaign import Campaign
from scathe.play.log import Entry, Topic
from scathe.play.roster import Identity
from scathe.rules import Action, Whole
from scathe.rules.own.hooks import AMOUNT
from scathe.rules.records import Key
from scathe.text import Text

_DICE = re.compile("[wd]", re.IGNORECASE)
_POOL = re.compile(r"\s*([0-9]{0,9})(.*(?:>=|≥).*)", re.DOTALL)


@dataclass(frozen=True)
class FreeRoll:
    """Rolls dice such as `2W6+3`, or a pool such as `8W6>=5`. Players see it unless `secret`."""

    dice: str
    reason: str = ""
    secret: bool = False

    def apply(self, campaign: Campaign, dice: EnteredDice) -> tuple[Campaign, Entry]:
        try:
            reason = Identity.name.parse(self.reason) if self.reason.strip() else ""
        except BadInput as fault:
            raise fault.under("reason") from None
        roll = replace(AMOUNT, label=Text("Free roll"), secret=self.secret)
        try:
            result = self._rolled(roll, dice)
        except BadInput as fault:
            raise (fault if fault.path else fault.under("dice")) from None
        title = Text("{what}: {value}", what=reason or roll.label, value=result)
        if self.secret:
            return campaign, Entry(Topic.ROLL, Text("{what} (secret)", what=title))
        return campaign, Entry(Topic.ROLL, title, title)

    def _rolled(self, roll: Roll, dice: EnteredDice) -> Text:
        if pool := _POOL.fullmatch(self.dice):
            count, die = int(pool[1] or 1), parse_pool_die(pool[2])
            check_dice(count)
            hits = dice.successes(roll, count, die=die)
            return Text("{dice} → {n} {n:success|successes}", dice=f"{count}{die}", n=hits)
        formula = parse_exploding_formula(self.dice)
        return Text("{dice} → {n}", dice=str(formula), n=_total(roll, formula, dice))


def takes_dice(key: Key[object] | None) -> bool:
    """Of the keys of a ruling."""
    return isinstance(key, Whole) and key.name == "amount"


def with_amount_rolled(
    ruling: Action, details: Mapping[str, object], dice: EnteredDice
) -> dict[str, object]:
    """Dice that come to less than nothing count as 0."""
    rolled = dict(details)
    for word, value in details.items():
        if takes_dice(ruling.details.find(word)) and isinstance(value, str) and _DICE.search(value):
            try:
                formula = parse_exploding_formula(value)
            except BadInput as fault:
                raise fault.under("amount") from None
            rolled[word] = max(0, _total(AMOUNT, formula, dice))
    return rolled


def _total(roll: Roll, formula: Formula, dice: EnteredDice) -> int:
    faces = dice.total(roll, formula.count, formula.sides, formula.explodes)
    if not formula.constant:
        return faces
    terms = Term(Text("dice"), faces), Term(Text("added"), formula.constant)
    return dice.show(roll.label, tally(*terms))
