"""What a game master types for an attack, and what the working says of its numbers."""

import pytest

from scathe.dice import HOUSE, WRITTEN
from scathe.errors import BadInput, Forbidden
from tests.playing import Game
from tests.systems.oblivion.arena import (
    GRAZE,
    MISS,
    boxes,
    fight,
    fighter,
    next_turn,
    pair,
    pools,
    said,
)


@pytest.mark.parametrize(
    ("word", "roll", "dice"), [("Ausweichen", "dodge", 4 + 2), ("Parade", "parry", 4 + 4)]
)
@pytest.mark.parametrize("habit", [None, "parry", "dodge"])
def test_a_roll_entered_as_parry_or_dodge_says_which_defence_was_made(word, roll, dice, habit):
    entry = pair(b={"AU": 2, "defence": habit}).attack("A", "B", rolls={"attack": 1, word: 2})
    assert pools(entry, roll) == [dice]
    assert pools(entry, "defence") == []


def test_an_entered_parry_is_refused_where_none_is_possible():
    with pytest.raises(Forbidden, match="Unarmed"):
        pair(b={"weapon": None}).attack("A", "B", rolls={"attack": 1, "parry": 2})


def test_choices_after_the_roll_are_taken_in_the_games_own_words():
    game = fight({"tricks": 4}, {"RS": 2, "AU": 2})
    game.act("A", "trick", "B", rolls={"trick": 2, "dodge": 0, "effect": "Rüstung"})
    assert game["B"].turn.armour_lost == 1
    entry = pair(b={"AU": 2}).attack("A", "B", rolls={"attack": 1, "reaction": "Ausweichen"})
    assert pools(entry, "defence") == [4 + 2]


@pytest.mark.parametrize(
    ("word", "action"),
    [("anvisieren", "sight"), ("Durchatmen/Orientierung", "catch-breath"), ("dégainer", "draw")],
)
def test_an_action_is_found_by_the_name_that_is_shown_for_it(word, action):
    assert pair().system.action(word).id == action


def test_no_two_actions_share_a_word():
    system = pair().system
    for action in system.actions:
        assert all(system.action(word) is action for word in (action.term, *action.aliases))


def test_listed_weapons_and_the_shield_answer_to_their_names_in_any_language():
    game = fight({"weapon": ["Sword", "Dagger"], "shield": 1, "simple_actions": 4})
    assert pools(game.attack("A", "B", rolls=MISS, weapon="Schwert"), "attack") == [8]
    game.act("A", "draw", weapon="Dague")
    with pytest.raises(BadInput, match="Schwert"):
        game.act("A", "drop", item="Schwert")
    game.act("A", "drop", item="Schild")
    assert game["A"].turn.hands == ("Dagger", "")
    assert game["A"].turn.shield_dropped


def test_a_target_needs_no_values_for_a_defence_that_it_does_not_make():
    dummy = {"name": "B", "KO": 3, "RS": 2}
    game = Game("oblivion", fighter("A"), dummy, {"name": "C", "ST": 3, "KO": 3, "melee": 2})
    game.attack("A", "B", rolls={"attack": 1, "resistance": 1}, defence="none")
    assert boxes(game, "B") == (3 + 3 - 2 - 1, 0)
    assert pools(game.attack("A", "C", rolls={"attack": 1}, weapon="unarmed"), "defence") == [3 + 2]
    with pytest.raises(Forbidden, match="B needs values for Agility and Attention"):
        game.attack("A", "B", rolls={"attack": 1})


def test_a_defenders_manoeuvre_needs_a_defence():
    game = fight(manoeuvres=[{"name": "Block", "defensive": True, "power": -1}])
    with pytest.raises(Forbidden, match="Without a defence"):
        game.attack("A", "B", counter="Block", defence="none")
    game.act("A", "quick-attack", "B", rolls=GRAZE, counter="Block")
    with pytest.raises(Forbidden, match="Without a defence"):
        game.act("A", "quick-attack", "B", counter="Block")


def test_aiming_before_a_fight_is_declared_with_the_shot_and_capped_by_the_skill():
    entry = pair({"weapon": "Bow"}).attack("A", "B", rolls=MISS, aim=6, sighted=True)
    assert pools(entry, "attack") == [8 + 4]
    assert "limit 8" in said(entry)


def test_delaying_the_rest_of_a_turn_does_not_shed_the_penalty_of_two_weapons():
    game = fight({"weapon": ["Sword", {"name": "Dagger", "off_hand": True}], "defence": "parry"})
    game.act("A", "double-attack", "B", rolls={"attack": [0, 0]})
    game.act("A", "delay", phase=5)
    next_turn(game)
    assert game.acting == "A"
    entry = game.attack("B", "A", rolls={"attack": 1}, overrule=True)
    assert pools(entry, "defence") == [8 - 2]


@pytest.mark.parametrize(
    ("weapon", "is_ours"),
    [("Sword", False), ("Axt", True), (None, True), ({"name": "Axe", "damage": "2S"}, False)],
)
def test_a_damage_code_from_our_list_is_marked_as_house(weapon, is_ours):
    entry = pair({"weapon": weapon}).attack("A", "B", rolls={"attack": 1, "defence": 0})
    assert any(step.basis is HOUSE for step in entry.steps) is is_ours


@pytest.mark.parametrize(("shield", "basis"), [("Round shield", HOUSE), ({"parry": 2}, WRITTEN)])
def test_the_dice_of_a_shield_from_our_list_are_marked_as_house(shield, basis):
    entry = pair(b={"shield": shield}).attack("A", "B", rolls={"attack": 1})
    terms = [term for step in entry.steps for term in step.terms if str(term.label) == "shield"]
    assert [(term.amount, term.basis) for term in terms] == [(2, basis)]


def test_a_shield_without_a_free_hand_is_shown_as_such():
    game = fight({"weapon": "Spear", "shield": 2})
    assert "no hand for the shield" in map(str, game.system.portrait.tags(game["A"]))
