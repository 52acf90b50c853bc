from fractions import Fraction

import pytest

from scathe.dice.enumerated import outcomes
from scathe.dice.seeded import SeededDice
from scathe.errors import Forbidden
from scathe.play.fights import EndFight, StartFight
from scathe.rules import DAY, HOUR, Span, State
from scathe.systems.hv.healing import injuries_for_dice
from scathe.systems.hv.recovery import Care, elapse
from tests.systems.hv.arena import duel, fight, harm, next_round, rolled, said, shown


def patient(options=None, rolls=None, **condition):
    game = duel(**options or {})
    game.rule("correct", "Warrior", rolls, **condition)
    return game


def help_her(game, action, rolls=None, **details):
    return game.act("Orc", action, "Warrior", rolls, **details)


@pytest.mark.parametrize(
    ("amount", "unit", "healed"),
    [(7, "hours", 0), (8, "hours", 1), (1, "days", 1), (31, "hours", 1), (32, "hours", 2)],
)
def test_a_night_is_over_after_eight_hours_and_each_further_one_a_day_later(amount, unit, healed):
    game = patient(injuries=7)
    assert rolled(game.rest(amount, unit)) == []
    assert harm(game)[0] == 7 - healed


def test_so_many_days_are_so_many_nights_whatever_rest_went_before():
    for hours, healed in ((3, 0), (8, 1), (20, 1)):
        game = patient(injuries=7)
        game.rest(hours, "hours")
        game.rest(5)
        assert harm(game)[0] == 7 - healed - 5


def test_after_a_fight_the_next_eight_hours_are_a_night_again():
    game = patient(injuries=7)
    game.rest(8, "hours")
    game.do(StartFight())
    game.do(EndFight())
    game.rest(8, "hours")
    assert harm(game)[0] == 5


def test_rest_that_brings_no_night_says_when_one_is_due():
    assert "after 5 more hours" in said(patient(injuries=1).rest(3, "hours"))


def test_a_second_eight_hours_are_no_night_and_say_how_to_get_one():
    game = patient(injuries=3)
    assert "let 1 day pass" not in said(game.rest(8, "hours"))
    assert "let 1 day pass" in said(game.rest(8, "hours"))
    assert harm(game)[0] == 2


def test_nothing_heals_in_poor_conditions():
    game = patient(injuries=3, left_leg=1)
    assert "cannot heal" in said(game.rest(10, poor=True))
    assert harm(game) == (3, 0, 1)


def test_boxes_heal_from_the_lowest_row_up_and_circled_first_within_a_row():
    game = duel(circled_half="up")
    for kind in ("non-lethal", "lethal", "lethal", "non-lethal", "lethal"):
        game.rule("damage", "Warrior", amount=4, kind=kind)
    left = []
    for _ in range(5):
        game.rest(1)
        left.append(game["Warrior"].condition.marks)
    assert left == ["oxxx", "oxx", "xx", "x", ""]


@pytest.mark.parametrize(
    ("count", "constant", "sixths"),
    [
        (2, 0, {2: 6}),
        (1, 2, {1: 4, 2: 2}),
        (2, -3, {1: 2, 2: 4}),
        (1, -1, {1: 6}),
        (1, 6, {2: 6}),
        (1, 8, {2: 4, 3: 2}),
        (1, -7, {0: 6}),
    ],
)
def test_in_the_dice_variant_a_die_is_an_injury_and_a_constant_a_chance(count, constant, sixths):
    chances = outcomes(lambda dice: injuries_for_dice(count, constant, dice))
    assert chances == {healed: Fraction(n, 6) for healed, n in sixths.items()}


@pytest.mark.parametrize(("test", "face", "left"), [(15, 3, 1), (16, 3, 2), (16, 2, 1)])
def test_the_dice_variant_takes_the_regeneration_of_dsa_with_its_ko_test(test, face, left):
    game = patient({"healing": "dice"}, injuries=3)
    game.rest(1, rolls={"regeneration": test, "healing": face}, regeneration="1W6+2")
    assert harm(game)[0] == left


@pytest.mark.parametrize(("injuries", "cost"), [(1, 4), (2, 7), (3, 11)])
def test_magic_costs_three_and_a_half_points_an_injury_rounded_up(injuries, cost):
    game = patient(injuries=5)
    assert f"costs {cost} AsP" in said(help_her(game, "magic", injuries=injuries))
    assert harm(game)[0] == 5 - injuries


def test_magic_is_not_charged_for_injuries_that_are_not_there():
    assert "costs 7 AsP" in said(help_her(patient(injuries=2), "magic", injuries=5))


@pytest.mark.parametrize(("remainder", "face", "left"), [(False, 1, 3), (True, 3, 2), (True, 4, 3)])
def test_the_remainder_of_given_points_may_go_to_the_dice_variant(remainder, face, left):
    game = patient(injuries=5)
    help_her(game, "magic", {"healing": face}, points=10, remainder=remainder)
    assert harm(game)[0] == left


def test_the_countdown_kills_when_it_runs_out():
    game = patient(rolls={"countdown": 1}, injuries=9)
    game.rest(14, "rounds")
    assert game.state("Warrior") is State.DYING
    assert "has run out" in said(game.rest(1, "rounds"))
    assert game.state("Warrior") is State.DEAD


def test_the_countdown_runs_with_the_rounds_of_a_fight():
    game = fight()
    game.rule("correct", "Warrior", {"countdown": 1}, injuries=9)
    next_round(game)
    assert game.figures("Warrior")["countdown"] == 14


def test_the_countdown_stops_once_the_hero_is_no_longer_dying():
    game = patient(injuries=9)
    help_her(game, "magic", injuries=1)
    game.rest(1, "hours")
    assert game.state("Warrior") is State.INCAPACITATED


def test_first_aid_stops_the_countdown_until_the_next_injury():
    game = patient(injuries=9)
    help_her(game, "first-aid")
    game.rest(1, "hours")
    assert game.figures("Warrior")["stable"]
    game.rule("damage", "Warrior", {"countdown": 2}, amount=4)
    assert game.figures("Warrior")["countdown"] == 30


def test_first_aid_can_be_part_of_the_care():
    game = patient(injuries=10)
    game.rest(3, first_aid=True)
    assert (harm(game)[0], game.state("Warrior")) == (7, State.OK)


@pytest.mark.parametrize(("options", "bled"), [({}, 1), ({"bleeding_rounds": 2}, 3)])
def test_bleeding_is_one_injury_every_four_rounds(options, bled):
    game = patient(options, injuries=2, chest=3, bleeding=True)
    for _ in range(7):
        game.rest(1, "rounds")
    assert harm(game)[0] == 2 + bled


def test_bleeding_kills_unless_first_aid_stops_it():
    alone, helped = (patient(injuries=2, chest=3, bleeding=True) for _ in range(2))
    help_her(helped, "first-aid")
    for game in (alone, helped):
        game.rest(1, "hours")
    assert (alone.state("Warrior"), helped.state("Warrior")) == (State.DEAD, State.UNCONSCIOUS)


def test_a_night_ends_the_unconsciousness_of_a_third_wound():
    game = patient(head=3, bleeding=False)
    game.rest(1, rolls={"wound-healing": 20})
    assert (harm(game), game.state("Warrior")) == ((0, 0, 3), State.OK)


def test_each_night_a_ko_test_heals_one_wound_in_the_worst_zone():
    game = patient(head=1, left_leg=2)
    assert shown(game.rest(1, rolls={"wound-healing": 10}), "KO for a wound") == 15 - 6
    assert harm(game)[2] == 3
    game.rest(1, rolls={"wound-healing": 9})
    assert shown(game.rest(1, rolls={"wound-healing": 10}), "KO for a wound") == 15 - 5
    assert game.figures("Warrior")["zones"] == {"left_leg": 1}


def test_the_ko_test_feels_rows_and_lost_ko_and_its_difficulty_is_an_option():
    game = patient({"body_difficulty": 2}, injuries=5, chest=2)
    assert shown(game.rest(1), "KO for a wound") == 15 - 1 - 2 - 4


def test_points_left_from_a_treatment_ease_the_nightly_test():
    game = patient(left_leg=2)
    help_her(game, "treat", points=6)
    assert shown(game.rest(1), "KO for a wound") == 15 - 6 + 6


def test_seven_points_heal_a_wound_at_once_but_only_once_a_day():
    game = patient(left_leg=2)
    help_her(game, "Heilkunde Wunden", points=7)
    assert harm(game)[2] == 1
    with pytest.raises(Forbidden, match="have been treated"):
        help_her(game, "treat", points=7)


@pytest.mark.parametrize("days", [(3,), (1, 1, 1)])
def test_points_given_with_a_rest_are_one_treatment(days):
    game = patient(left_leg=2)
    for amount in days:
        entry = game.rest(amount, rolls={"wound-healing": [20] * amount}, points=7)
    assert (harm(game)[2], shown(entry, "KO for a wound")) == (1, 15 - 3 + 7)


def test_the_sum_of_the_ko_test_is_shown_again_only_when_it_changes():
    entry = patient(left_leg=2).rest(5, rolls={"wound-healing": [20, 20, 1, 20, 20]})
    sums = [step.result for step in entry.steps if str(step.text) == "KO for a wound"]
    assert sums == [15 - 6, 15 - 3]


def test_a_hero_who_has_lost_a_leg_is_never_in_full_health():
    game = patient(severed="left leg")
    assert game.system.health(game["Warrior"]) < 1


@pytest.mark.parametrize("action", ["first-aid", "treat", "magic"])
def test_the_unhurt_need_no_help(action):
    with pytest.raises(Forbidden):
        help_her(duel(), action, **{"points": 3} if action == "treat" else {})


def test_the_game_master_heals_wounds_in_the_worst_or_a_named_zone():
    game = patient(head=1, left_leg=1, right_leg=1)
    game.rule("heal", "Warrior", amount=1, kind="wounds")
    game.rule("heal", "Warrior", amount=2, kind="wounds", zone="left leg")
    assert game.figures("Warrior")["zones"] == {"right_leg": 1}


@pytest.mark.parametrize("condition", [{"injuries": 7, "belly": 2}, {"head": 3, "bleeding": True}])
@pytest.mark.parametrize("spans", [(9, 30, 60), (5 * HOUR, 4 * HOUR, 3 * DAY, 23 * HOUR)])
def test_spans_in_a_row_come_to_the_same_as_one(condition, spans):
    whole = parts = patient({"healing": "dice"}, **condition)["Warrior"]
    dice = SeededDice(3)
    for seconds in spans:
        parts = elapse(parts, Span(0, seconds, Care()), dice)
    assert parts == elapse(whole, Span(0, sum(spans), Care()), SeededDice(3))
