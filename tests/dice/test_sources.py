from collections import Counter
from fractions import Fraction

import icepool
import pytest

from scathe.dice import READING, Role, Roll, tally, written
from scathe.dice.entered import Answer, EnteredDice, Person, Question
from scathe.dice.enumerated import TooManyPaths, chances, outcomes
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput, Forbidden
from scathe.text import Text

HIT, WARD = Roll("hit", Text("Hit")), Roll("ward", Text("Ward"), by=Role.TARGET)
MIRA, ORK = Person(1, "Mira", real_dice=True), Person(2, "Ork")


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def contest(dice):
    hits = dice.successes(HIT, 5, limit=3)
    return hits and max(0, hits + dice.total(WARD, 2, 4) - 5)


@pytest.mark.parametrize(("count", "sides"), [(1, 20), (2, 5), (3, 6), (7, 1), (12, 10)])
def test_sums_agree_with_icepool(count, sides):
    assert outcomes(lambda dice: dice.total(HIT, count, sides)) == exact(count @ icepool.d(sides))


def test_a_rule_with_branches_agrees_with_icepool():
    hits = (5 @ (icepool.d6 >= 5)).clip(0, 3)
    expected = icepool.map(lambda h, w: h and max(0, h + w - 5), hits, 2 @ icepool.d4)
    assert outcomes(contest) == exact(expected)
    assert chances(contest) == pytest.approx({k: float(p) for k, p in exact(expected).items()})


def test_seeded_play_agrees_with_the_enumeration():
    dice = SeededDice(1)
    seen = Counter(contest(dice) for _ in range(20_000))
    assert {k: n / 20_000 for k, n in seen.items()} == pytest.approx(chances(contest), abs=0.012)


def test_reading_a_roll_takes_one_path_for_each_meaning():
    passes = outcomes(lambda dice: dice.read(HIT, 1, 20, lambda face: face >= 14), most_paths=2)
    assert passes == {True: Fraction(7, 20), False: Fraction(13, 20)}


def test_a_face_without_a_row_is_rolled_again():
    rows = {1: "head", 2: "arm", 3: "arm"}
    assert outcomes(lambda d: d.row(HIT, 20, rows)) == {
        "head": Fraction(1, 3),
        "arm": Fraction(2, 3),
    }


def test_too_many_paths_are_given_up():
    with pytest.raises(TooManyPaths):
        outcomes(contest, most_paths=5)


@pytest.mark.parametrize(("words", "total"), [("4,2", 6), ("=11", 11)])
def test_a_roll_is_entered_as_faces_or_as_their_sum(words, total):
    dice = EnteredDice(0, [Answer("hit", words)])
    assert dice.total(HIT, 2, 6) == total
    assert dice.steps[0].rolled.entered


@pytest.mark.parametrize("words", ["7,1", "1,2,3", "7", "0,1", "=13", "=1", "four"])
def test_impossible_faces_are_refused_with_fighter_and_roll(words):
    with pytest.raises(BadInput, match=r"^Mira, hit: "):
        EnteredDice(0, [Answer("hit", words)]).between(MIRA).total(HIT, 2, 6)


@pytest.mark.parametrize(("words", "hits"), [("2", 2), ("6 5 4 1", 2), ("4", 3)])
def test_a_pool_is_entered_as_successes_or_faces_and_keeps_its_limit(words, hits):
    assert EnteredDice(0, [Answer("hit", words)]).successes(HIT, 4, limit=3) == hits


def test_only_those_with_real_dice_are_asked_and_earlier_rolls_fall_as_before():
    def attempt(*answers):
        dice = EnteredDice(7, answers, ask="real-dice").between(ORK, MIRA)
        return dice.total(HIT, 10, 100), dice.total(WARD, 2, 6)

    with pytest.raises(Question) as asked:
        attempt()
    question = asked.value
    assert (question.roll, question.person, question.count, question.sides) == (WARD, MIRA, 2, 6)
    assert attempt(Answer("ward", "1,2", MIRA.id)) == (question.steps[0].result, 3)


def test_a_choice_falls_to_the_tactic_unless_it_is_answered():
    choices = {"parry": Text("Parry"), "dodge": Text("Dodge")}
    assert EnteredDice(0).choose(HIT, choices, "parry") == "parry"
    assert EnteredDice(0, [Answer("hit", "DODGE")]).choose(HIT, choices, "parry") == "dodge"


def test_notes_name_the_fighters_and_sums_keep_their_terms():
    dice = EnteredDice(0).between(MIRA, ORK)
    dice.note(READING, "{actor} hits {target}.")
    assert dice.show(Text("Pool"), tally(written("a", 4), written("b", 0), written("c", -1))) == 3
    note, pool = dice.steps
    assert (str(note.text), note.basis) == ("Mira hits Ork.", READING)
    assert [term.amount for term in pool.terms] == [4, -1]


def test_an_overruled_objection_stays_in_the_working():
    with pytest.raises(Forbidden, match="No"):
        EnteredDice(0).forbid(Text("No."))
    dice = EnteredDice(0, overrule=True)
    dice.forbid(Text("No."))
    assert dice.steps[0].overruled
