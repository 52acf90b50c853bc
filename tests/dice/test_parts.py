import pytest

from scathe.dice import Roll
from scathe.dice.enumerated import follow, outcomes
from scathe.text import Text

DIE = Roll("die", Text("Die"))


def best_of_two(sides, dice):
    first = dice.total(DIE, 1, sides)
    return first if first == sides else max(first, dice.total(DIE, 1, sides))


@pytest.mark.parametrize("sides", [6, 50])
def test_a_part_has_the_odds_of_its_rule_whether_it_is_counted_ahead_or_not(sides):
    apart = outcomes(lambda dice: dice.part(best_of_two, sides) + dice.total(DIE, 1, 2))
    assert apart == outcomes(lambda dice: best_of_two(sides, dice) + dice.total(DIE, 1, 2))


@pytest.mark.parametrize(("sides", "rolls"), [(6, 1), (50, 2)])
def test_a_part_is_one_roll_unless_it_has_too_many_paths(sides, rolls):
    assert len(follow(lambda dice: dice.part(best_of_two, sides))[1]) == rolls
