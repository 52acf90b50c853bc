import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.dice.seeded import SeededDice
from scathe.errors import Forbidden
from scathe.rules import DAY, Span, State
from tests.systems.oblivion.arena import boxes, fight, next_round, pair, pools, said


def patient(physical=0, mental=0, healer=None, values=None, **options):
    """B is the patient, and A has 7 dice for Medicine."""
    game = pair({"medicine": 3, **(healer or {})}, values, **options)
    game.rule("correct", "B", physical=physical, mental=mental)
    return game


def test_the_dying_take_a_box_a_minute_until_the_overflow_exceeds_their_constitution():
    game = patient(10)
    game.rest(4, "minutes")
    game.rest(19, "rounds")
    assert (boxes(game, "B"), game.state("B")) == ((14, 0), State.DYING)
    game.rest(1, "rounds")
    assert game.state("B") is State.DEAD


def test_twenty_rounds_of_a_fight_are_a_minute():
    game = fight()
    game.rule("damage", "B", amount=10)
    for _ in range(20):
        assert boxes(game, "B") == (10, 0)
        next_round(game)
    assert boxes(game, "B") == (11, 0)


@pytest.mark.parametrize(("physical", "needed"), [(10, 1), (12, 3)])
def test_stabilising_needs_the_overflow_and_one_may_be_retried_and_heals_nothing(physical, needed):
    game = patient(physical)
    assert pools(game.act("A", "stabilise", "B", rolls={"medicine": needed - 1}), "medicine") == [7]
    assert game.state("B") is State.DYING
    game.act("A", "stabilise", "B", rolls={"Heilkunde": needed})
    game.rest(10, "minutes")
    assert (boxes(game, "B"), game.state("B")) == ((physical, 0), State.UNCONSCIOUS)


def test_new_physical_damage_restarts_the_dying():
    game = patient(10)
    game.act("A", "stabilise", "B", rolls={"medicine": 1})
    game.rule("damage", "B", amount=1, kind="mental")
    assert game.state("B") is State.UNCONSCIOUS
    game.rule("damage", "B", amount=1)
    assert game.state("B") is State.DYING


def test_in_a_fight_stabilising_is_a_complex_action_and_treatment_must_wait():
    game = fight()
    game.rule("damage", "B", amount=10)
    game.act("A", "stabilise", "B", rolls={"medicine": 0})
    with pytest.raises(Forbidden, match="no action left"):
        game.act("A", "stabilise", "B")
    with pytest.raises(Forbidden, match="takes an hour"):
        game.act("A", "treat", "B")


def test_a_healer_at_the_bedside_tries_to_stabilise_once_a_minute():
    game = patient(10)
    game.rest(30, "minutes", healer="A", rolls={"medicine": [0, 2]})
    assert (boxes(game, "B"), game.state("B")) == ((11, 0), State.UNCONSCIOUS)


@pytest.mark.parametrize(
    ("physical", "successes", "left"), [(6, 2, 6), (6, 3, 5), (6, 5, 3), (3, 2, 2), (2, 7, 0)]
)
def test_treatment_needs_the_physical_modifier_and_heals_more_with_successes_to_spare(
    physical, successes, left
):
    game = patient(physical, mental=6)
    game.act("A", "treat", "B", rolls={"medicine": successes})
    assert boxes(game, "B") == (left, 6)


def test_a_hospital_adds_dice_and_the_healers_own_wounds_take_some():
    game = patient(3)
    game.rule("damage", "A", amount=1)
    assert pools(game.act("A", "treat", "B", hospital=3), "medicine") == [9]


def test_treatment_is_given_once_a_day_and_that_day_heals_nothing_by_itself():
    game = patient(6)
    game.act("A", "treat", "B", rolls={"medicine": 0})
    game.rest(23, "hours")
    with pytest.raises(Forbidden, match="again in 1 hour"):
        game.act("A", "treat", "B")
    assert pools(game.rest(1, "hours"), "healing") == []
    assert pools(game.act("A", "treat", "B"), "medicine") == [7]


def test_a_healer_treats_in_the_first_hour_of_each_day():
    game = patient(6)
    game.rest(1, "hours", healer="A", rolls={"medicine": 3})
    assert boxes(game, "B") == (5, 0)
    entry = game.rest(71, "hours", healer="A", hospital=1, rolls={"medicine": [1, 3]})
    assert (pools(entry, "medicine"), pools(entry, "healing")) == ([8, 8], [])
    assert boxes(game, "B") == (3, 0)


def test_a_hired_healer_needs_no_place_in_the_campaign():
    assert pools(patient(3).rest(1, healer_dice=9), "medicine") == [9]


@pytest.mark.parametrize(
    ("option", "physical", "dice", "successes", "left"),
    [("written", 1, 7, 1, 1), ("written", 2, 7, 2, 1), ("written", 6, 5, 2, 6),
     ("written", 6, 5, 4, 4), ("mild", 6, 8, 3, 5)],
)  # fmt: skip
def test_an_untreated_day_rolls_constitution_and_needs_at_least_two(
    option, physical, dice, successes, left
):
    game = patient(physical, natural_healing=option)
    assert pools(game.rest(1, rolls={"healing": successes}), "healing") == [dice]
    assert boxes(game, "B") == (left, 0)


def test_healing_that_cannot_succeed_says_so_once_and_rolls_nothing():
    entry = patient(6, values={"KO": 2}).rest(3650)
    assert said(entry) == "Natural healing cannot succeed for B: 1 die, and 3 needed."


def test_a_healer_who_cannot_succeed_leaves_the_wound_to_nature():
    entry = patient(6, healer={"AU": 2, "medicine": 0}).rest(1, healer="A")
    assert "Treatment cannot succeed" in said(entry)
    assert pools(entry, "healing") == [5]


def test_a_mental_box_goes_with_each_full_two_hours_of_rest():
    game = patient(mental=5)
    game.rest(5, "hours")
    assert boxes(game, "B") == (0, 3)
    game.rest(1, "hours")
    assert boxes(game, "B") == (0, 2)


def test_without_rest_only_the_unconscious_recover():
    game = patient(3, mental=10)
    assert pools(game.rest(2, resting=False), "healing") == []
    assert (boxes(game, "B"), game.state("B")) == ((3, 9), State.OK)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers(0, 13), st.integers(0, 10), st.booleans(), st.lists(st.integers(1, 2 * DAY)))
def test_spans_in_a_row_come_to_the_same_as_one(physical, mental, tended, spans):
    game = patient(physical, mental)
    recovery, healer = game.system.recovery, game["A"] if tended else None
    whole = recovery.elapse(game["B"], Span(0, sum(spans), recovery.care(), healer), SeededDice(1))
    pieced, dice = game["B"], SeededDice(1)
    for seconds in spans:
        pieced = recovery.elapse(pieced, Span(0, seconds, recovery.care(), healer), dice)
    assert pieced == whole


def test_a_day_without_healing_takes_one_line_of_the_working():
    game = pair()
    game.rule("damage", "A", amount=2)
    entry = game.rest(3, rolls={"healing": [0, 1, 0]})
    days = [str(step.text) for step in entry.steps if not step.terms][:3]
    assert days == [f"Natural healing, day {day}" for day in (1, 2, 3)]
