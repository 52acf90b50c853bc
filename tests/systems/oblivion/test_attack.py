import pytest

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput, Forbidden
from scathe.play.effects import AddEffect
from scathe.rules import Outcome
from scathe.systems.oblivion.system import SYSTEM
from tests.systems.oblivion.arena import (
    GRAZE,
    MISS,
    boxes,
    fight,
    initiative,
    next_round,
    next_turn,
    pair,
    pools,
    said,
    started,
    sums,
)

PARRIED = {"attack": 1, "defence": 0}


def test_the_worked_example_a_to_e_comes_to_two_boxes():
    game = pair(b={"RS": 2})
    entry = game.attack("A", "B", rolls={"attack": 3, "parry": 2, "resistance": 2})
    assert sums(entry, "Power") == [3]
    assert boxes(game, "B") == (2, 0)


@pytest.mark.parametrize(
    ("numbers", "hit", "marked"),
    [
        ({"attack": 3, "defence": 2, "armour": 2, "resistance": 2}, True, 2),
        ({"attack": 3}, True, 8),
        ({"attack": 2, "defence": 2}, True, 5),
        ({"attack": 2, "defence": 2, "full_defence": True}, False, 0),
        ({"attack": 2, "defence": 3}, False, 0),
        ({"attack": 1, "armour": 5, "resistance": 3}, True, 0),
        ({"attack": 0}, False, 0),
    ],
)
def test_one_hit_is_worked_out_from_bare_numbers(numbers, hit, marked):
    details = SYSTEM.hit.details(weapon="[St-1]M", strength=4, **numbers)
    worked = SYSTEM.hit.work_out(details, SYSTEM.options(), EnteredDice(0))
    assert worked.figures == {"hit": hit, "boxes": marked}


@pytest.mark.parametrize(
    ("rolls", "outcome"),
    [
        (MISS, Outcome.MISS),
        ({"attack": 2, "defence": 3}, Outcome.WARDED),
        ({"attack": 2, "defence": 2, "resistance": 0}, Outcome.HIT),
        (GRAZE, Outcome.ABSORBED),
    ],
)
def test_a_defence_avoids_the_attack_only_with_more_successes(rolls, outcome):
    assert pair().attack("A", "B", rolls=rolls).outcomes == (outcome,)


def test_a_miss_costs_the_target_no_defence():
    game = fight()
    game.act("A", "quick-attack", "B", rolls=MISS)
    assert pools(game.act("A", "quick-attack", "B", rolls=PARRIED), "defence") == [8]


@pytest.mark.parametrize(
    ("melee", "option", "counted"),
    [(2, "lower", 2), (6, "lower", 4), (0, "lower", 1), (2, "none", 4)],
)
def test_an_attack_counts_at_most_the_lower_of_combat_value_and_skill(melee, option, counted):
    game = pair({"melee": melee}, success_limit=option)
    hits = 5 if melee == 6 else 4
    game.attack("A", "B", rolls={"attack": hits, "resistance": 0}, defence="none")
    assert boxes(game, "B") == (6 + counted - 1, 0)


def test_a_dodge_is_always_limited_by_the_lower_of_agility_and_attention():
    game = pair(b={"BE": 6, "AU": 2}, success_limit="none")
    entry = game.attack("A", "B", rolls={"attack": 2, "dodge": 5, "resistance": 0}, defence="dodge")
    assert pools(entry, "dodge") == [8]
    assert boxes(game, "B") == (6 + 1 - 2, 0)


@pytest.mark.parametrize(
    ("values", "dice"),
    [
        ({}, 5),  # GE 5 and BE 4, as in the author's example
        ({"style": "ST,BE"}, 3),
        ({"berserker": True}, 2),
        ({"berserker": True, "weapon": "Bow", "AU": 6}, 6),
    ],
)
def test_the_proposed_combat_value_is_the_mean_of_two_attributes_rounded_up(values, dice):
    game = pair({"GE": 5, "BE": 4, "ST": 2, **values}, combat_value="average")
    sighted = "weapon" in values
    assert pools(game.attack("A", "B", rolls=MISS, sighted=sighted), "attack") == [dice + 4]


def test_a_weapon_may_name_another_attribute():
    game = pair({"GE": 7, "weapon": {"name": "Sword", "attribute": "GE"}})
    assert pools(game.attack("A", "B", rolls=MISS), "attack") == [11]


@pytest.mark.parametrize(("hinders", "resists"), [(True, 5), (False, 8)])
def test_both_monitors_take_dice_from_every_test(hinders, resists):
    game = pair(wounds_hinder_resistance=hinders)
    for name in "AB":
        game.rule("correct", name, physical=3, mental=1)
    entry = game.attack("A", "B", rolls=PARRIED)
    assert [pools(entry, roll) for roll in ("attack", "defence", "resistance")] == [
        [5], [5], [resists],
    ]  # fmt: skip


def test_a_pool_of_no_dice_has_no_successes():
    assert pair().attack("A", "B", modifier=-9).outcomes == (Outcome.MISS,)


def test_named_effects_and_the_game_masters_modifiers_add_up():
    game = pair()
    game.do(AddEffect(["A", "B"], "Blessing", 2, "attack"))
    entry = game.attack("A", "B", rolls=PARRIED, modifier=-1, defence_modifier=3)
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([9], [11])


@pytest.mark.parametrize(
    ("details", "attack", "defence"),
    [
        ({"wrong_hand": True}, 4, 8),
        ({"called_shot": True}, 4, 8),
        ({"visibility": -6}, 2, 8),
        ({"darkness": 5}, 3, 3),
        ({"footing": 4, "darkness": 1}, 3, 3),
    ],
)
def test_the_table_of_modifiers_in_melee(details, attack, defence):
    entry = pair().attack("A", "B", rolls=PARRIED, **details)
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([attack], [defence])


def test_a_modifier_for_shots_is_refused_in_melee():
    with pytest.raises(BadInput, match=r"range: .*ranged attack"):
        pair().attack("A", "B", range="far")


@pytest.mark.parametrize(
    ("values", "chosen"),
    [({}, "parry"), ({"BE": 5}, "dodge"), ({"BE": 5, "defence": "parry"}, "parry"),
     ({"BE": 8, "AU": 1}, "parry")],
)  # fmt: skip
def test_the_usual_defence_is_the_habit_or_the_more_promising_and_parry_on_a_tie(values, chosen):
    assert f"Dice to {chosen}" in said(pair(b=values).attack("A", "B", rolls=PARRIED))


def test_a_player_may_choose_the_defence_after_the_attack_is_rolled():
    entry = pair().attack("A", "B", rolls={"attack": 1, "reaction": "none"})
    assert pools(entry, "defence") == []


def test_a_helpless_target_has_armour_and_resistance_but_no_defence():
    game = pair(b={"RS": 2})
    game.rule("damage", "B", amount=10, kind="mental")
    entry = game.attack("A", "B", rolls={"attack": 1, "resistance": 1})
    assert (pools(entry, "defence"), pools(entry, "resistance")) == ([], [5])
    assert boxes(game, "B") == (3, 10)


def test_unarmed_blows_do_mental_damage():
    game = pair()
    game.attack("A", "B", rolls=PARRIED | {"resistance": 0}, weapon="waffenlos")
    assert boxes(game, "B") == (0, 4)


def test_unarmed_one_parries_only_unarmed_attacks():
    game = pair(b={"weapon": [], "defence": "parry"})
    with pytest.raises(Forbidden, match="only unarmed"):
        game.attack("A", "B", defence="parry")
    assert "Dice to dodge" in said(game.attack("A", "B", rolls=GRAZE))
    assert "Dice to parry" in said(game.attack("A", "B", rolls=GRAZE, weapon="unarmed"))


def test_a_melee_attack_is_a_complex_action():
    game = fight()
    game.act("A", "move")
    with pytest.raises(Forbidden, match="only a simple action"):
        game.attack("A", "B")
    assert game.attack("A", "B", overrule=True).is_overruled


def test_two_quick_attacks_lose_three_dice_and_one_power_each():
    game = fight()
    for _ in range(2):
        entry = game.act("A", "quick-attack", "B", rolls=GRAZE)
        assert (pools(entry, "attack"), sums(entry, "Power")) == ([5], [2])
    with pytest.raises(Forbidden, match="no action left"):
        game.act("A", "quick-attack", "B")


def test_a_quick_attack_needs_a_one_handed_weapon():
    with pytest.raises(Forbidden, match="one-handed"):
        fight({"weapon": "Spear"}).act("A", "quick-attack", "B")


def defences_in_a_round(game):
    entries = [game.attack("A", "B", rolls=GRAZE, overrule=True) for _ in range(3)]
    return [dice for entry in entries for dice in pools(entry, "defence")]


@pytest.mark.parametrize(
    ("values", "options", "dice"),
    [({}, {}, [10]), ({"free_actions": 2}, {}, [10, 6]),
     ({}, {"extra_defences": "unlimited"}, [10, 6, 2])],
)  # fmt: skip
def test_each_defence_costs_a_free_action_and_four_dice_more_than_the_last(values, options, dice):
    game = fight(b={"melee": 6, "BE": 1, **values}, **options)
    assert defences_in_a_round(game) == dice
    next_round(game)
    assert defences_in_a_round(game) == dice


def test_dodges_and_parries_share_one_count():
    game = fight(b={"free_actions": 2})
    game.act("A", "quick-attack", "B", rolls=GRAZE, defence="parry")
    assert pools(game.act("A", "quick-attack", "B", rolls=GRAZE, defence="dodge"), "defence") == [4]


def test_full_defence_adds_a_die_halves_the_penalty_and_wins_ties_until_the_next_turn():
    game = fight(extra_defences="unlimited")
    next_turn(game)
    game.act("B", "full-defence")
    next_turn(game)
    tie = {"attack": 2, "defence": 2}
    entries = [game.act("A", "quick-attack", "B", rolls=tie) for _ in range(2)]
    assert [pools(entry, "defence") for entry in entries] == [[9], [7]]
    assert [entry.outcomes for entry in entries] == [(Outcome.WARDED,)] * 2
    next_round(game)
    assert game.attack("A", "B", rolls=tie | {"resistance": 0}).outcomes == (Outcome.HIT,)


@pytest.mark.parametrize("defence", ["parry", "dodge"])
def test_armour_beyond_strength_or_agility_encumbers_melee_and_defence(defence):
    heavy = {"RS": 5, "ST": 3}
    entry = pair(heavy, heavy).attack("A", "B", rolls=PARRIED, defence=defence)
    assert pools(entry, "attack") == [3 + 4 - 2]
    assert pools(entry, "defence") == [{"parry": 3 + 4, "dodge": 4 + 4}[defence] - 2]


SHIELD = {"parry": 2, "missile_parry": 1, "attack": -1, "initiative": 3}


def test_a_shield_adds_to_the_parry_and_costs_attack_and_initiative():
    game = fight({"shield": SHIELD}, {"shield": SHIELD})
    entry = game.attack("A", "B", rolls=GRAZE)
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([7], [10])
    assert initiative(game, "A") == 11


def test_a_shield_goes_only_with_a_one_handed_weapon():
    game = fight(b={"shield": SHIELD, "weapon": "Spear"})
    assert pools(game.attack("A", "B", rolls=GRAZE), "defence") == [8]


def test_a_rider_adds_riding_to_melee_attack_and_parry():
    rider = {"riding": 3, "mounted": True}
    game = fight(rider, rider)
    entry = game.attack("A", "B", rolls=GRAZE)
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([11], [11])
    next_round(game)
    game.act("A", "mount")
    assert pools(game.act("A", "quick-attack", "B", rolls=MISS), "attack") == [5]


TWO = {"weapon": ["Sword", {"name": "Axe", "off_hand": True}], "ST": 6, "melee": 2}


@pytest.mark.parametrize(
    ("ambidextrous", "dice", "power"), [(False, [6, 4], [3, 2]), (True, [6, 6], [3, 4])]
)
def test_two_weapons_make_two_attacks_with_their_penalties(ambidextrous, dice, power):
    game = fight({**TWO, "ambidextrous": ambidextrous})
    rolls = {"attack": [1, 1], "defence": 0, "resistance": [8, 8]}
    entry = game.act("A", "double-attack", "B", rolls=rolls, defence="parry")
    assert (pools(entry, "attack"), sums(entry, "Power")) == (dice, power)
    assert pools(entry, "defence") == [8]


def test_the_penalty_of_two_weapons_holds_for_the_parry_until_the_next_turn():
    game = fight({**TWO, "defence": "parry"})
    game.act("A", "double-attack", "B", rolls={"attack": [0, 0]})
    next_turn(game)
    assert pools(game.attack("B", "A", rolls=GRAZE), "defence") == [6]
    next_turn(game)
    assert pools(game.attack("A", "B", rolls=MISS), "attack") == [8]


def test_the_shorter_weapon_loses_the_difference_until_it_gets_inside():
    game = fight({"weapon": "Dagger"}, {"weapon": "Spear"})

    def round_of(first, second):
        dice = pools(game.attack("A", "B", rolls=first), "attack")
        next_turn(game)
        dice += pools(game.attack("B", "A", rolls=second), "attack")
        next_turn(game)
        return dice

    assert round_of({"attack": 1, "defence": 2}, MISS) == [6, 8]
    assert round_of(GRAZE, MISS) == [6, 6]  # a hit for no boxes is enough
    assert round_of(GRAZE, GRAZE) == [8, 6]
    assert round_of(MISS, MISS) == [6, 8]


def test_in_a_simultaneous_phase_reach_is_read_from_before_it():
    game = started(pair({"weapon": "Dagger"}, {"weapon": "Spear"}), A=3, B=3)
    game.attack("A", "B", rolls=GRAZE)
    next_turn(game)
    assert pools(game.attack("B", "A", rolls=MISS), "attack") == [8]


def test_a_binding_lasts_and_allows_one_passing_blow_out_of_turn():
    game = fight()
    with pytest.raises(Forbidden, match="has not bound"):
        game.act("A", "passing-blow", "B")
    game.act("A", "bind", "B")
    with pytest.raises(Forbidden, match="no free action"):
        game.act("A", "passing-blow", "B")
    next_round(game)
    game.attack("A", "B", rolls=MISS)
    next_turn(game)
    entry = game.act("A", "passing-blow", "B", rolls=GRAZE)
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([4], [8])
    next_round(game)
    with pytest.raises(Forbidden, match="has not bound"):
        game.act("A", "passing-blow", "B")


def test_a_binding_made_in_a_simultaneous_phase_survives_a_change_of_reach():
    game = started(pair({"weapon": "Dagger"}), A=3, B=3)
    game.act("A", "bind", "B")
    game.attack("A", "B", rolls=GRAZE)
    next_round(game)
    assert game.act("A", "passing-blow", "B", rolls=MISS).outcomes == (Outcome.MISS,)


def test_manoeuvres_are_the_groups_own_data_for_attacker_and_defender():
    feint = {"name": "Finte", "dice": -2, "power": 2, "opponent_dice": -3}
    riposte = {"name": "Riposte", "defensive": True, "dice": 1, "opponent_dice": -1}
    game = pair(manoeuvres=[feint, riposte])
    entry = game.attack("A", "B", rolls=PARRIED, manoeuvre="finte", counter="Riposte")
    assert (pools(entry, "attack"), pools(entry, "defence")) == ([5], [6])
    assert sums(entry, "Power") == [5]
