import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, RemoveFighters
from scathe.play.fights import (
    EndFight,
    JoinFight,
    LeaveFight,
    MoveInOrder,
    NextTurn,
    StartFight,
)
from scathe.play.rest import forecast
from scathe.rules import HOUR
from tests.playing import Game


def brawler(name, skill, **more):
    return {"name": name, "HP": 5, "skill": skill, **more}


@pytest.fixture
def game():
    game = Game(
        "brawl",
        brawler("A", 12),
        brawler("B", 10),
        brawler("C", 8),
        brawler("Troll", 11, side="foes", encounter="Bridge"),
    )
    game.do(StartFight())
    return game


def turns(game, count):
    acting = []
    for _ in range(count):
        game.do(NextTurn())
        acting.append(game.acting)
    return acting


def test_everyone_acts_once_a_round_and_a_round_moves_the_clock(game):
    assert [game.acting, *turns(game, 3)] == ["A", "B", "C", "A"]
    assert (game.campaign.fight.round, game.campaign.clock) == (2, 6)


def test_acting_out_of_turn_is_refused_and_an_overruling_is_logged(game):
    with pytest.raises(Forbidden, match="not the turn of B"):
        game.attack("B", "A")
    assert game.attack("B", "A", overrule=True).is_overruled


def test_the_fallen_get_no_turn(game):
    game.rule("damage", "B", amount=5)
    assert turns(game, 2) == ["C", "A"]


def test_rounds_go_on_when_nobody_can_act(game):
    game.rule("damage", "heroes", amount=5)
    assert turns(game, 2) == [None, None]
    assert game.campaign.fight.round == 3


def test_a_prepared_encounter_waits_until_it_joins(game):
    assert game.order == ["A", "B", "C"]
    game.do(JoinFight(encounter="bridge"))
    assert turns(game, 3) == ["Troll", "B", "C"]


def test_the_turn_passes_on_when_its_fighter_leaves_or_is_removed(game):
    game.do(LeaveFight(["A"]))
    assert game.acting == "B"
    game.do(RemoveFighters(["B"]))
    assert (game.acting, game.order) == ("C", ["C"])


def test_a_move_in_the_order_lasts_until_it_is_taken_back(game):
    game.do(MoveInOrder("C", before="B"))
    assert turns(game, 6) == ["C", "B", "A"] * 2
    game.do(MoveInOrder("C", by_rank=True))
    assert turns(game, 2) == ["B", "C"]


def test_ties_by_lot_fall_both_ways():
    game = Game("brawl", brawler("A", 9), brawler("B", 9))
    game.do(StartFight())
    assert set(turns(game, 40)[1::2]) == {"A", "B"}


def test_wounds_outlast_the_fight(game):
    game.rule("damage", "A", amount=2)
    game.do(EndFight())
    game.do(StartFight())
    assert game["A"].condition.lost == 2


def test_a_fight_of_more_than_500_is_refused(game):
    with pytest.raises(BadInput, match="limit of 500"):
        game.do(AddFighter(brawler("Rat", 1, count=498), join=True))


def test_a_rest_ends_the_fight_and_reports_on_each_hero(game):
    game.rule("damage", "A", amount=3)
    reports = game.rest(2, "hours").reports
    assert game.campaign.fight is None
    assert [(r.who.name, r.trend) for r in reports] == [
        ("A", "better"),
        ("B", "same"),
        ("C", "same"),
    ]


def test_more_than_ten_years_at_once_are_refused(game):
    with pytest.raises(BadInput, match="limit of 10 years"):
        game.rest(3700)


def test_a_forecast_without_dice_is_exact(game):
    game.rule("damage", "A", amount=3)
    outlook = forecast(game.campaign)[0]
    assert (outlook.runs, outlook.fit, outlook.likely) == (1, 1, 3 * HOUR)


def test_a_ruling_takes_a_tied_fighter_to_their_new_place_at_once():
    alike = {"BE": 3, "AU": 3, "KO": 3}
    game = Game("oblivion", *({"name": name, **alike} for name in "ABC"))
    game.do(StartFight(), {"A:initiative": 6, "B:initiative": 6, "C:initiative": 5})
    game.rule("damage", "B", amount=3)
    assert (game.order, turns(game, 2)) == (["A", "C", "B"], ["C", "B"])


def test_one_who_is_moved_last_on_their_turn_still_has_it(game):
    game.do(MoveInOrder("A"))
    assert [game.acting, *turns(game, 3)] == ["B", "C", "A", "B"]


def test_an_effect_of_one_round_lasts_through_the_next_turn_and_says_when_it_ends(game):
    turns(game, 1)
    game.do(AddEffect(["A"], "Curse", -2, lasts=1))
    assert turns(game, 2)[-1] == "A"
    assert game["A"].effects
    turns(game, 3)
    assert not game["A"].effects
    assert any("Curse ends" in str(step.text) for entry in game.log for step in entry.steps)


def test_an_encounter_meets_the_party_and_not_the_foes_of_an_earlier_fight(game):
    game.do(AddFighter(values=brawler("Wolf", 5, side="foes"), join=True))
    game.do(EndFight())
    game.do(StartFight(encounter="Bridge"))
    assert sorted(game.order) == ["A", "B", "C", "Troll"]
