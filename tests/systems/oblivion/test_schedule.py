import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.fights import MoveInOrder, NewInitiative
from scathe.play.order import places
from scathe.rules import State
from scathe.services.table import DiceInput, Table
from tests.playing import Game
from tests.systems.oblivion.arena import (
    GRAZE,
    fight,
    fighter,
    initiative,
    next_round,
    next_turn,
    pair,
    pools,
    started,
)


def test_initiative_is_reaction_and_a_die_less_armour_and_wounds_and_is_rolled_once():
    game = started(pair({"BE": 5, "AU": 3, "RS": 2}), A=4, B=1)
    assert initiative(game, "A") == 10
    game.rule("correct", "A", physical=6, mental=1)
    assert pools(next_round(game), "initiative") == []
    assert (initiative(game, "A"), game.acting) == (6, "B")


def four():
    """A 12, B 9, C 9, D 8."""
    return started(Game("oblivion", *map(fighter, "ABC"), fighter("D", RS=1)), A=4, B=1, C=1, D=1)


def test_equal_initiatives_are_shown_and_each_gets_a_turn():
    game = four()
    assert [place.tied for place in places(game.campaign)] == [False, True, True, False]
    turns = [game.acting]
    for _ in range(4):
        next_turn(game)
        turns.append(game.acting)
    assert turns == list("ABCDA")


def test_wounds_resort_those_still_to_act_and_nobody_acts_twice():
    game = four()
    game.rule("damage", "B", amount=3)
    assert (game.order, game.acting) == (list("ACDB"), "A")
    next_turn(game)
    game.rule("correct", "A", physical=6, mental=3)
    assert initiative(game, "A") == 7
    turns = []
    while game.campaign.fight.round == 1:
        turns.append(game.acting)
        next_turn(game)
    assert turns == list("CDB")


def test_if_the_first_in_order_is_out_the_round_starts_with_the_second():
    game = fight({"initiative_bonus": 5})
    game.rule("damage", "A", amount=10, kind="mental")
    next_round(game)
    assert game.acting == "B"


def test_the_game_masters_move_in_the_order_survives_a_restart(tmp_path):
    Table.create(tmp_path / "saga", four().campaign).do(MoveInOrder("D", before="B"), DiceInput())
    campaign = Table(tmp_path / "saga").read().campaign
    assert [place.member.name for place in places(campaign)] == list("ADBC")


def test_in_a_simultaneous_phase_both_can_fall():
    game = started(pair({"ST": 6}, {"ST": 6}), A=3, B=3)
    deadly = {"attack": 3, "defence": 0, "resistance": 0}
    game.attack("A", "B", rolls=deadly)
    next_turn(game)
    assert pools(game.attack("B", "A", rolls=deadly), "attack") == [10]
    assert game.state("A") is game.state("B") is State.DYING


def slow():
    """B is at 2, as in the rulebook's example."""
    return started(pair(b={"BE": 4, "AU": 1, "RS": 4}), A=6, B=1)


def test_at_an_initiative_of_zero_all_actions_are_lost_and_defence_too():
    game = slow()
    game.rule("damage", "B", amount=3)
    assert pools(game.attack("A", "B", rolls={"attack": 1}), "defence") == []
    with pytest.raises(Forbidden, match="0 or less"):
        game.act("B", "take-cover")
    next_turn(game)
    assert game.campaign.fight.round == 2


def test_the_next_round_starts_with_a_new_roll_that_costs_a_simple_action():
    game = slow()
    game.rule("damage", "B", amount=3)
    next_round(game, {"B:initiative": 6})
    assert initiative(game, "B") == 4 + 1 + 6 - 4 - 2
    next_turn(game)
    game.act("B", "move")
    with pytest.raises(Forbidden, match="no action left"):
        game.act("B", "move")


def test_a_voluntary_new_roll_counts_from_the_next_round_even_if_worse():
    game = fight()
    game.act("A", "take-cover")
    game.act("A", "catch-breath", rolls={"initiative": 1})
    assert initiative(game, "A") == 11
    next_round(game)
    assert initiative(game, "A") == 9


def test_a_deduction_suffered_after_the_new_roll_stays():
    game = fight()
    game.act("A", "catch-breath", rolls={"initiative": 5})
    game.act("A", "take-cover")
    next_round(game)
    assert initiative(game, "A") == 10


def test_the_game_master_may_call_for_a_new_initiative():
    game = fight()
    game.act("B", "take-cover")
    game.do(NewInitiative(), {"A:initiative": 1, "B:initiative": 5})
    assert (initiative(game, "A"), initiative(game, "B")) == (9, 13)


def test_in_an_ambush_the_die_of_the_surprised_counts_from_round_two():
    game = started(pair(), surprised=["A"], A=6, B=1)
    assert (initiative(game, "A"), game.acting) == (8, "B")
    next_round(game)
    assert (initiative(game, "A"), game.acting) == (14, "A")


def test_shock_loses_the_round_and_the_next_roll_is_free_and_checked_again():
    game = started(pair({"initiative_bonus": 9}, shock=True), A=1, B=2)
    assert game.acting == "B"
    assert pools(game.attack("B", "A", rolls=GRAZE), "defence") == []
    next_round(game, {"A:initiative": 1})
    assert game.acting == "B"
    next_round(game, {"A:initiative": 2})
    assert game.acting == "A"
    assert not game.attack("A", "B").is_overruled


def test_without_the_option_a_one_is_no_shock():
    assert started(pair({"initiative_bonus": 9}), A=1, B=2).acting == "A"


def test_whoever_delays_goes_before_a_lower_initiative_in_that_phase_once_a_round():
    game = Game("oblivion", fighter("A"), fighter("B"), fighter("C", RS=2))
    started(game, A=4, B=1, C=1)  # 12, 9 and 7
    game.act("A", "delay", phase=7)
    assert game.acting == "B"
    next_turn(game)
    assert game.acting == "A"
    with pytest.raises(Forbidden, match="delayed once"):
        game.act("A", "delay", phase=3)
    next_turn(game)
    assert game.acting == "C"
    next_turn(game)
    assert game.order == list("ABC")


@pytest.mark.parametrize("phase", [0, 14, 15])
def test_one_delays_only_to_a_lower_phase_of_at_least_one(phase):
    with pytest.raises(BadInput, match="phase"):
        fight().act("A", "delay", phase=phase)
