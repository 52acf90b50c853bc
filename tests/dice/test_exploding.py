"""Other success faces and exploding dice, in all three sources; and rules that never stop."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from scathe.dice import (
    Formula,
    PoolDie,
    Role,
    Roll,
    outcomes,
    parse_exploding_formula,
    parse_formula,
    parse_pool_die,
)
from scathe.dice.entered import Answer, EnteredDice
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput
from scathe.render import wording
from scathe.render.language import Language
from scathe.text import Text

ROLL = Roll("luck", Text("Luck"))


def chances_of(die):
    return {n: Fraction(q, die.denominator()) for n, q in die.items() if q}


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (2, 6), (3, 4)])
def test_exploding_sums_are_those_of_icepool(count, sides):
    expected = chances_of(count @ icepool.d(sides).explode(depth=10))
    assert outcomes(lambda dice: dice.total(ROLL, count, sides, explodes=True)) == expected


@pytest.mark.parametrize("words", ["W6>=4", "d10>=8", "W6!>=5", "d4>=1!", "W6!≥6"])
def test_pools_are_those_of_icepool(words):
    die = parse_pool_die(words)
    one = icepool.d(die.sides).map(lambda face: int(face >= die.success_on))
    for _ in range(10 * die.explodes):
        one = icepool.d(die.sides).map(
            {die.sides: 1 + one}
            | {face: int(face >= die.success_on) for face in range(1, die.sides)}
        )
    expected = chances_of((3 @ one).map(lambda hits: min(hits, 5)))
    assert outcomes(lambda dice: dice.successes(ROLL, 3, 5, die)) == expected
    assert parse_pool_die(str(die)) == die


@pytest.mark.parametrize("source", [SeededDice, EnteredDice])
@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: dice.total(ROLL, 2, 3, explodes=True),
        lambda dice: dice.successes(ROLL, 2, die=PoolDie(4, 3, explodes=True)),
    ],
)
def test_rolled_dice_fall_as_the_odds_say(source, rule):
    dice = source(1)
    seen = Counter(rule(dice) for _ in range(4000))
    exact = outcomes(rule)
    assert seen.keys() <= exact.keys()
    assert max(abs(seen[n] / 4000 - chance) for n, chance in exact.items()) < 0.025


def test_each_highest_face_that_is_entered_needs_one_more():
    def total(words):
        return EnteredDice(0, [Answer("luck", words)]).total(ROLL, 2, 6, explodes=True)

    assert [total("6 2 6 1"), total("3 4"), total("=19")] == [15, 7, 19]
    assert total("6 " * 11 + "1") == 67
    for words in ("6 2", "3 4 1"):
        with pytest.raises(BadInput, match="dice are rolled"):
            total(words)


def test_the_working_names_the_die():
    dice = EnteredDice(0, [Answer("luck", "6 4 3")])
    assert dice.successes(ROLL, 2, die=PoolDie(6, 4, explodes=True)) == 2
    assert wording.calculation(dice.steps[0], Language()) == "2d6!≥4: 6 4 3 = 2 successes"


def test_only_a_rule_that_asks_for_them_gets_exploding_dice():
    assert parse_exploding_formula("2d6! + 3") == Formula(2, 6, 3, explodes=True)
    assert str(Formula(2, 6, 3, explodes=True)) == "2W6!+3"
    with pytest.raises(BadInput, match="do not explode here"):
        parse_formula("2W6!")


@pytest.mark.parametrize("words", ["W1!>=1", "W6>=7", "W6>=0", "6"])
def test_impossible_pool_dice_are_refused(words):
    with pytest.raises(BadInput):
        parse_pool_die(words)


@pytest.mark.parametrize(
    "run",
    [outcomes, lambda rule: rule(EnteredDice(0)), lambda rule: rule(SeededDice(0).for_one_rule())],
)
def test_a_rule_that_never_stops_rolling_is_refused_with_the_name_of_the_roll(run):
    def rule(dice):
        while dice.of(Role.ACTOR).total(ROLL, 1, 6) < 7:
            pass

    with pytest.raises(BadInput, match="does not stop rolling “luck”"):
        run(rule)
