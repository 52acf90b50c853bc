import pytest

from scathe.errors import BadInput
from scathe.play.effects import AddEffect, EndEffect
from scathe.play.fighters import AddFighter, EditFighter, RemoveFighters
from scathe.play.fights import NextTurn, StartFight
from tests.playing import Game

ORK = {"name": "Ork", "side": "foes", "HP": 5, "skill": 8}


@pytest.fixture
def game():
    return Game("brawl", {"name": "Jörg Weißdorn", "HP": 10, "skill": 10}, ORK | {"count": 3})


def names(game):
    return [member.name for member in game.campaign.members.values()]


def test_three_orcs_keep_their_numbers_and_their_wounds(game):
    game.rule("damage", "Ork 3", amount=2)
    game.do(RemoveFighters(["Ork 2"]))
    game.do(AddFighter(ORK))
    assert names(game) == ["Jörg Weißdorn", "Ork 1", "Ork 3", "Ork 4"]
    assert [game[name].condition.lost for name in names(game)] == [0, 0, 2, 0]


def test_a_copy_is_unhurt_and_takes_the_next_number(game):
    game.rule("damage", "Ork 1", amount=2)
    game.do(AddFighter({"Skill": 9}, like="Ork 1"))
    assert (game["Ork 4"].condition.lost, game["Ork 4"].profile.skill) == (0, 9)


@pytest.mark.parametrize(
    "typed", ["JÖRG WEISSDORN", "jo\u0308rg weißdorn", "Joerg Weissdorn", "jo\u0308rg"]
)
def test_a_name_matches_in_any_case_and_encoding(game, typed):
    assert game.campaign.member(typed).name == "Jörg Weißdorn"


def test_a_near_miss_suggests_the_right_name(game):
    with pytest.raises(BadInput, match="did you mean “Jörg Weißdorn”"):
        game.campaign.member("Jörg Weisdron")


def test_a_name_that_fits_several_lists_them(game):
    with pytest.raises(BadInput, match="Ork 1, Ork 2, Ork 3"):
        game.campaign.member("ork")


def test_editing_keeps_id_and_wounds(game):
    game.rule("damage", "Ork 1", amount=2)
    game.do(EditFighter("Ork 1", {"name": "Grosh", "HP": 9}))
    assert game.campaign.member("Grosh").id == 2
    assert game.figures("Grosh") == {"hit_points_left": 7}


def test_two_fighters_cannot_be_given_one_name(game):
    with pytest.raises(BadInput, match="another fighter"):
        game.do(EditFighter("Ork 1", {"name": "ork 2"}))


def test_clearing_away_the_fallen_spares_heroes_and_standing_foes(game):
    for name in ("Jörg Weißdorn", "Ork 2"):
        game.rule("damage", name, amount=10)
    game.do(RemoveFighters(fallen=True))
    assert names(game) == ["Jörg Weißdorn", "Ork 1", "Ork 3"]


def test_a_side_is_one_however_it_is_spelt_or_translated(game):
    game.do(AddFighter({"name": "Yasmina", "side": "Die Helden", "HP": 5}))
    game.do(AddFighter({"name": "Wolf", "side": "Wölfe", "HP": 5}))
    game.do(EditFighter("Ork 1", {"side": "WÖLFE"}))
    game.do(EditFighter("Ork 2", {"side": "Gegner"}))
    sides = [member.identity.side for member in game.campaign.members.values()]
    assert sides == ["heroes", "Wölfe", "foes", "foes", "heroes", "Wölfe"]
    assert [m.name for m in game.campaign.group(["les héros"])] == ["Jörg Weißdorn", "Yasmina"]


def test_one_damage_reaches_a_whole_side(game):
    game.rule("damage", "foes", amount=1)
    assert [game[name].condition.lost for name in names(game)] == [0, 1, 1, 1]


def test_an_effect_modifies_rolls_until_its_rounds_are_over(game):
    game.do(StartFight(["Jörg Weißdorn", "Ork 1"]))
    game.do(AddEffect(["Jörg Weißdorn"], "Blessing", 2, lasts=2))
    outcomes = []
    for _ in range(3):
        outcomes += game.attack("Jörg Weißdorn", "Ork 1", {"attack": 12, "damage": 1}).outcomes
        game.do(NextTurn())
        game.do(NextTurn())
    assert outcomes == ["hit", "hit", "miss"]


def test_an_effect_without_a_duration_lasts_until_it_is_ended(game):
    game.do(AddEffect(["foes"], "Curse", -1))
    game.rest(100)
    game.do(EndEffect(["Ork 1"], "curse"))
    assert [len(game[name].effects) for name in names(game)] == [0, 0, 1, 1]


def test_a_missing_value_names_the_fighter_and_the_key(game):
    game.do(AddFighter({"name": "Child", "HP": 2}))
    with pytest.raises(BadInput, match=r"Child: .*skill"):
        game.attack("Child", "Ork 1")
