import pytest

from scathe.dice.entered import Question
from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Act
from scathe.play.fights import EndFight
from scathe.services.table import DiceInput, play
from tests.systems.oblivion.arena import (
    GRAZE,
    MISS,
    boxes,
    fight,
    initiative,
    next_round,
    next_turn,
    pools,
    said,
    started,
)


@pytest.mark.parametrize("action", ["Drehen", "Handzeichen", "Rufen", "Schritt", "drop"])
def test_a_round_has_one_free_action_beside_the_complex_one(action):
    game = fight()
    game.attack("A", "B", rolls=MISS)
    game.act("A", action)
    with pytest.raises(Forbidden, match="no free action"):
        game.act("A", action)
    next_turn(game)
    assert pools(game.attack("B", "A", rolls=GRAZE), "defence") == []


@pytest.mark.parametrize(
    ("action", "times"), [("move", 2), ("observe", 2), ("sprint", 1), ("full-defence", 1)]
)
def test_a_round_has_two_simple_actions_or_a_complex_one(action, times):
    game = fight()
    for _ in range(times):
        game.act("A", action)
    with pytest.raises(Forbidden, match="no action left"):
        game.act("A", "move")


@pytest.mark.parametrize(
    ("values", "action", "metres"), [({}, "move", 4), ({}, "sprint", 16), ({"speed": 6}, "move", 6)]
)
def test_a_move_covers_the_speed_and_a_sprint_four_times_it(values, action, metres):
    game = fight(values)
    with pytest.raises(Forbidden, match=f"{metres} m"):
        game.act("A", action, metres=metres + 1)
    assert f"moves {metres} m" in said(game.act("A", action))


def test_observing_rolls_attention_and_perception():
    assert pools(fight({"perception": 3}).act("A", "observe", modifier=-1), "perception") == [6]


def test_the_game_master_may_allow_any_other_action_at_a_cost():
    game = fight()
    assert "Kicks the door" in said(game.act("A", "other", words="Kicks the door", cost="komplex"))
    with pytest.raises(Forbidden, match="no action left"):
        game.act("A", "other")


def test_a_weapon_must_be_drawn_which_is_complex():
    game = fight({"weapon": ["Sword", "Dagger"]})
    with pytest.raises(Forbidden, match="draw Dagger first"):
        game.attack("A", "B", weapon="dagger")
    game.act("A", "draw")
    with pytest.raises(Forbidden, match="no action left"):
        game.act("A", "move")
    next_round(game)
    assert pools(game.attack("A", "B", rolls=MISS), "attack") == [7]


def test_a_weapon_drawn_into_the_wrong_hand_strikes_at_four_dice_less():
    game = fight({"weapon": ["Sword", "Axe"]})
    game.act("A", "draw", weapon="Axe", off_hand=True)
    next_round(game)
    assert pools(game.attack("A", "B", rolls=MISS, weapon="Axe"), "attack") == [4]


def test_whoever_drops_their_weapon_is_unarmed():
    game = fight()
    game.act("A", "drop", item="sword")
    game.attack("A", "B", rolls={"attack": 1, "defence": 0, "resistance": 0})
    assert boxes(game, "B") == (0, 4)


def test_a_dropped_shield_no_longer_slows_until_it_is_picked_up():
    game = fight({"shield": "Tower shield"})
    game.act("A", "drop", item="shield")
    assert initiative(game, "A") == 14
    game.act("A", "draw", weapon="shield")
    assert initiative(game, "A") == 12


def test_a_long_action_takes_its_complex_actions_less_those_saved():
    game = fight()
    with pytest.raises(BadInput, match="how many"):
        game.act("A", "long-action")
    assert "Lock: 3 more" in said(game.act("A", "long-action", task="Lock", actions=4))
    next_round(game)
    assert "Lock: 1 more" in said(game.act("A", "long-action", saved=1))
    next_round(game)
    assert "Lock: done" in said(game.act("A", "long-action"))


@pytest.mark.parametrize("pausable", [True, False])
def test_another_action_breaks_off_a_long_one_unless_it_may_be_interrupted(pausable):
    game = fight()
    game.act("A", "long-action", actions=3, pausable=pausable)
    next_round(game)
    game.act("A", "move")
    assert (game["A"].turn.task is not None) is pausable


TRICKSTER = {"tricks": 4, "GE": 5}


def trick(game, successes, *effects, dodged=0):
    rolls = {"trick": successes, "defence": dodged, "effect": list(effects)}
    return game.act("A", "trick", "B", rolls=rolls)


def test_a_trick_needs_the_skill():
    with pytest.raises(Forbidden, match="Tricks"):
        fight().act("A", "trick", "B")


@pytest.mark.parametrize(("dodged", "left"), [(4, 10), (3, 7)])
def test_only_a_dodge_with_more_successes_cancels_a_trick(dodged, left):
    game = fight(TRICKSTER, {"defence": "parry"})
    entry = trick(game, 3, "initiative", "all-initiative", dodged=dodged)
    assert pools(entry, "trick") == [9]
    assert "Dice to dodge" in said(entry)
    assert initiative(game, "B") == left


def test_the_effects_are_asked_for_after_the_roll_and_only_those_within_reach():
    game = fight(TRICKSTER, {"RS": 3, "AU": 4})
    dice_input = DiceInput(rolls=[("trick", "3"), ("dodge", "0")], ask="real-dice")
    with pytest.raises(Question) as asked:
        play(game.campaign, Act("A", "trick", "B"), dice_input)
    assert set(asked.value.choices) == {"initiative", "all-initiative", "armour", "outmanoeuvre"}


@pytest.mark.parametrize("options", [{}, {"extra_defences": "unlimited"}])
def test_attention_in_successes_takes_the_remaining_free_actions(options):
    game = fight(TRICKSTER, {"free_actions": 3}, **options)
    trick(game, 4, "free-actions")
    assert pools(game.attack("A", "B", rolls=GRAZE, overrule=True), "defence") == []


def test_lost_armour_stacks_keeps_its_weight_and_returns_when_the_fight_ends():
    game = fight(TRICKSTER, {"RS": 2})
    for price in (2, 1):
        trick(game, price, "armour")
        next_round(game)
    assert initiative(game, "B") == 8
    blow = {"attack": 1, "defence": 0, "resistance": 4}
    game.attack("A", "B", rolls=blow)
    assert boxes(game, "B") == (2, 0)
    game.do(EndFight())
    started(game, A=6, B=2).attack("A", "B", rolls=blow)
    assert boxes(game, "B") == (2, 0)


def test_an_effect_other_than_initiative_is_bought_only_once():
    with pytest.raises(BadInput, match="armour"):
        trick(fight(TRICKSTER, {"RS": 2}), 4, "armour", "armour")


def test_a_knock_down_needs_unarmed_reach_and_the_prone_must_stand_up_to_move():
    game = fight({**TRICKSTER, "weapon": "Dagger"})
    with pytest.raises(BadInput, match="knock-down"):
        trick(game, 4, "knock-down")
    game.attack("A", "B", rolls=GRAZE)
    next_round(game)
    trick(game, 4, "knock-down")
    next_turn(game)
    with pytest.raises(Forbidden, match="stand up"):
        game.act("B", "move")
    game.act("B", "stand-up")
    assert "moves 4 m" in said(game.act("B", "move"))


def test_willpower_in_successes_interrupts_a_long_action():
    game = fight(TRICKSTER, {"willpower": 2})
    next_turn(game)
    game.act("B", "long-action", actions=5, pausable=True)
    next_turn(game)
    trick(game, 2, "distract")
    assert game["B"].turn.task is None


def test_outmanoeuvring_takes_dice_from_the_next_rolled_action_and_never_from_resistance():
    game = fight(TRICKSTER)
    trick(game, 3, "outmanoeuvre")
    assert pools(game.attack("A", "B", rolls=GRAZE, overrule=True), "resistance") == [8]
    next_turn(game)
    attacks = [game.act("B", "quick-attack", "A", rolls=MISS) for _ in range(2)]
    assert [pools(entry, "attack") for entry in attacks] == [[2], [5]]
