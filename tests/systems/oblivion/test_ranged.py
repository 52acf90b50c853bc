import pytest

from scathe.errors import Forbidden
from scathe.play.fighters import AddFighter
from tests.systems.oblivion.arena import (
    GRAZE,
    MISS,
    boxes,
    fight,
    fighter,
    initiative,
    next_round,
    next_turn,
    pair,
    pools,
    said,
)

SLING = {"weapon": {"name": "Sling", "damage": "3M", "ranged": True}}


def dice_of_a_shot(game, target="B", **details):
    return pools(game.act("A", "ranged-attack", target, rolls=MISS, **details), "attack")[0]


def test_a_shot_is_a_simple_action_and_a_snap_shot_unless_sighted():
    game = fight({**SLING, "GE": 5})
    assert dice_of_a_shot(game) == 5 + 4 - 2
    game.act("A", "sight", "B")
    assert dice_of_a_shot(game) == 9
    with pytest.raises(Forbidden, match="no action left"):
        dice_of_a_shot(game)


def test_a_target_stays_sighted_until_the_shooter_turns_to_another():
    game = fight(SLING)
    game.do(AddFighter(fighter("C"), join=True), {"initiative": 1})
    game.act("A", "sight", "B")
    next_round(game)
    assert [dice_of_a_shot(game), dice_of_a_shot(game, "C")] == [8, 6]
    next_round(game)
    assert dice_of_a_shot(game) == 6


@pytest.mark.parametrize(
    ("details", "modifier"),
    [
        ({"range": "nah"}, +2), ({"range": "normal"}, 0), ({"range": "weit"}, -2),
        ({"range": "sehr weit"}, -4), ({"cover": "50%"}, -2), ({"from_cover": "half"}, -1),
        ({"from_cover": "full"}, -6), ({"moving": 2}, -2), ({"target_moving": -3}, -3),
        ({"in_melee": 5}, -5), ({"called_shot": True}, -4), ({"wrong_hand": True}, -4),
        ({"visibility": 2, "range": "far", "moving": 1}, -5),
    ],
)  # fmt: skip
def test_the_table_of_modifiers_at_range(details, modifier):
    assert dice_of_a_shot(pair(SLING), sighted=True, **details) == 8 + modifier


def test_encumbrance_riding_and_reach_do_not_bear_on_a_shot():
    game = pair({**SLING, "RS": 6, "mounted": True, "riding": 3}, {"weapon": "Spear"})
    assert dice_of_a_shot(game, sighted=True) == 8


def test_aiming_adds_dice_and_limit_up_to_the_skill_across_rounds_for_one_shot():
    game = fight({**SLING, "ranged": 2})
    game.act("A", "aim")
    next_round(game)
    game.act("A", "aim")
    with pytest.raises(Forbidden, match="no more dice than the skill"):
        game.act("A", "aim")
    next_round(game)
    entry = game.attack("A", "B", rolls={"attack": 5, "resistance": 5}, defence="none")
    assert pools(entry, "attack") == [4 + 2 + 2 - 2]
    assert boxes(game, "B") == (6 + (4 - 1) - 5, 0)
    assert dice_of_a_shot(game) == 4


def test_reloading_takes_the_weapons_simple_actions_across_rounds():
    game = fight({"weapon": "Crossbow"})
    dice_of_a_shot(game)
    game.act("A", "reload")
    next_round(game)
    game.act("A", "reload")
    with pytest.raises(Forbidden, match="reloaded first"):
        dice_of_a_shot(game)
    game.act("A", "reload")
    next_round(game)
    assert dice_of_a_shot(game) == 6


def test_missiles_are_dodged_at_two_dice_less_and_parried_only_with_a_shield():
    game = pair(SLING)
    assert pools(game.attack("A", "B", rolls=GRAZE), "defence") == [6]
    with pytest.raises(Forbidden, match="only with a shield"):
        game.attack("A", "B", defence="parry")
    game = pair(SLING, {"shield": {"parry": 3, "missile_parry": -1}})
    entry = game.attack("A", "B", rolls=GRAZE)
    assert "Dice to parry" in said(entry)
    assert pools(entry, "defence") == [7]


@pytest.mark.parametrize(("cover", "dodge", "left"), [("half", 8, 7), ("full", 10, 4)])
def test_diving_into_cover_is_the_dodge_and_costs_initiative_and_a_simple_action(
    cover, dodge, left
):
    game = fight(SLING)
    entry = game.attack("A", "B", rolls=GRAZE, defence=f"{cover}-cover")
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([6], [dodge])
    assert initiative(game, "B") == left
    next_turn(game)
    game.act("B", "shout")
    with pytest.raises(Forbidden, match="only a simple action"):
        game.attack("B", "A")


def test_cover_is_reached_whatever_the_roll_and_counts_from_the_next_shot():
    game = fight(SLING)
    assert dice_of_a_shot(game, defence="half-cover") == 6
    assert dice_of_a_shot(game) == 4


def test_nobody_in_full_cover_can_be_shot_at():
    game = fight(SLING)
    game.act("B", "take-cover", cover="full")
    with pytest.raises(Forbidden, match="full cover"):
        dice_of_a_shot(game)


def test_taking_cover_loses_the_sighted_target():
    game = fight(SLING)
    game.act("A", "sight", "B")
    game.act("A", "take-cover")
    assert dice_of_a_shot(game) == 8 - 1 - 2


@pytest.mark.parametrize(
    ("sights", "breathes", "dice"), [(True, False, 7), (False, False, 6), (True, True, 8)]
)
def test_out_of_full_cover_a_shot_loses_one_die_or_two_if_not_sighted(sights, breathes, dice):
    game = fight({**SLING, "simple_actions": 3, "initiative_bonus": 5})
    game.act("A", "take-cover", cover="full")
    next_round(game)
    game.act("A", "leave-cover")
    if breathes:
        game.act("A", "catch-breath")
    if sights:
        game.act("A", "sight", "B")
    assert dice_of_a_shot(game) == dice
