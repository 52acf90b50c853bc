import pytest

from scathe.errors import BadInput, Forbidden, MissingValue
from scathe.play.effects import AddEffect
from scathe.rules import Outcome
from tests.systems.zones.arena import exhaustion, game, hurt, sizes, strike, zones


@pytest.mark.parametrize(("die", "outcome"), [(10, Outcome.MISS), (11, Outcome.HIT)])
def test_an_attack_is_d20_plus_modifier_against_14(die, outcome):
    assert strike(game({"attack": 3}), attack=die) is outcome


@pytest.mark.parametrize(
    ("rule", "least"), [("reach", 16), ("beat", 17), ("check", 12)]
)  # against a total of 18, with a defence of +2
def test_the_defence_needs_what_its_rule_says(rule, least):
    table = game({"attack": 3}, {"defence": 2}, defence_rule=rule)
    assert strike(table, defence=least) is Outcome.WARDED
    assert strike(table, defence=least - 1) is Outcome.HIT


def test_the_target_number_is_an_option():
    assert strike(game(target_number=10), attack=10) is Outcome.HIT


def test_the_unconscious_and_the_unaware_have_no_defence():
    table = game()
    assert table.attack("A", "B", rolls={"attack": 14, "defence": 20}).outcomes == (Outcome.WARDED,)
    rolls = {"attack": 14, "defence": 20, "zone": 2}
    assert table.attack("A", "B", rolls=rolls, defence="none").outcomes == (Outcome.HIT,)
    hurt(table, 8, "head")
    assert strike(table, defence=20) is Outcome.HIT


def test_situation_weapon_and_named_effects_modify_the_rolls():
    table = game({"weapons": {"name": "battle axe", "attack": 1}})
    table.do(AddEffect(["A"], "Blessing", 2))
    assert strike(table, attack=8, modifier=3) is Outcome.HIT
    assert strike(table, attack=7, modifier=3) is Outcome.MISS
    assert strike(table, attack=11, defence=10, defence_modifier=4) is Outcome.WARDED


def test_wulfgar_rolls_17_and_8_for_a_variable_part_of_10():
    table = game()
    strike(table, attack=17, damage="4,4")
    assert [s.result for s in table.log[-1].steps if str(s.text) == "Variable part"] == [10]
    assert sizes(table) == [13]


@pytest.mark.parametrize(
    ("attack", "die", "wounds", "tired"), [(16, 6, [6], 0), (15, 6, [], 2), (16, 5, [], 2)]
)
def test_bulweis_long_sword_needs_16_and_a_6_to_pierce_mail(attack, die, wounds, tired):
    table = game({"weapons": "Langschwert"}, {"armour": "Kettenhemd"})
    strike(table, attack=attack, damage=die)
    assert (sizes(table), exhaustion(table)) == (wounds, tired)


def test_bulweis_axe_with_4_and_2_wounds_through_leather_for_6():
    table = game(b={"armour": "leather"})
    assert strike(table, damage="4,2") is Outcome.HIT
    assert (sizes(table), exhaustion(table)) == ([6], 0)


def test_bulweis_axe_with_1_and_2_gives_half_its_constant_as_exhaustion():
    table = game(b={"armour": "leather"})
    assert strike(table, damage="1,2") is Outcome.ABSORBED
    assert (sizes(table), exhaustion(table)) == ([], 1)


@pytest.mark.parametrize(("strength", "wound"), [(3, 9), (2, 9), (1, 7), (0, 5)])
def test_each_lacking_level_of_strength_costs_2(strength, wound):
    table = game({"strength": strength})
    strike(table)
    assert sizes(table) == [wound]


def test_a_special_action_adds_to_the_variable_part_and_so_helps_to_pierce():
    table = game(b={"armour": 3})
    strike(table, damage="1,2", bonus=1)
    assert sizes(table) == [4]


@pytest.mark.parametrize(("source", "wound"), [("die", 10), ("total", 14)])
def test_the_bonus_above_15_comes_from_the_die_or_the_total(source, wound):
    table = game({"attack": 4}, bonus_from=source)
    strike(table, attack=16)
    assert sizes(table) == [wound]


@pytest.mark.parametrize("armour", [0, 6])
def test_a_negative_constant_never_heals(armour):
    table = game({"weapons": "2W6-8"}, {"armour": armour})
    assert strike(table) is Outcome.ABSORBED
    assert table.figures("B")["life_left"] == 40


@pytest.mark.parametrize(("kind", "wound"), [("Punkt", 8), ("Linie", 7), ("Fläche", 5)])
def test_armour_has_a_value_for_each_type_of_damage(kind, wound):
    weapon, armour = {"damage": "2W6+3", "type": kind}, {"point": 1, "line": 2, "area": 4}
    table = game({"weapons": weapon}, {"armour": armour})
    strike(table)
    assert sizes(table) == [wound]


@pytest.mark.parametrize(("zone", "wound"), [(1, 4), (6, 7), (9, 8), (15, 5), (19, 8)])
def test_the_best_armour_on_the_zone_that_is_hit_counts(zone, wound):
    pieces = [
        1,
        {"value": 5, "covers": "head"},
        {"value": 2, "covers": "torso"},
        {"value": 4, "numbers": "15-16"},
    ]
    table = game(b={"armour": pieces})
    strike(table, zone=zone)
    assert sizes(table) == [wound]


def test_the_house_chart_places_every_face():
    table = game({"weapons": "1W4"}, {"life": 100})
    for face in range(1, 21):
        strike(table, zone=face, damage=1)
    assert zones(table) == [
        "head", *["chest"] * 2, *["belly"] * 2, "heart",
        *["right-upper-arm"] * 2, "right-forearm", *["left-upper-arm"] * 2, "left-forearm",
        *["right-thigh"] * 2, *["right-shin"] * 2, *["left-thigh"] * 2, *["left-shin"] * 2,
    ]  # fmt: skip


def test_aiming_at_two_numbers_needs_21_and_has_no_fallback():
    table = game({"attack": 6})
    assert strike(table, attack=14, aim="belly") is Outcome.MISS
    assert strike(table, attack=15, aim="belly", zone=20) is Outcome.HIT
    assert zones(table) == ["belly"]


def test_aiming_at_one_number_needs_28_and_keeps_the_bonus():
    table = game({"attack": 10})
    strike(table, attack=18, aim="Kopf", zone=20)
    assert (zones(table), sizes(table)) == (["head"], [12])


@pytest.mark.parametrize("die", [11, 17])
@pytest.mark.parametrize("source", ["die", "total"])
def test_21_to_27_at_one_number_is_an_ordinary_hit_with_a_rolled_zone_and_no_bonus(die, source):
    table = game({"attack": 10}, bonus_from=source)
    strike(table, attack=die, aim="head", zone=20)
    assert (zones(table), sizes(table)) == (["left-shin"], [9])


def test_the_fallback_counts_as_14_for_the_defence_and_ends_below_21():
    table = game({"attack": 10})
    assert strike(table, attack=10, aim="head") is Outcome.MISS
    assert strike(table, attack=11, aim="head", defence=14) is Outcome.WARDED
    assert strike(table, attack=11, aim="head", defence=13) is Outcome.HIT


def test_the_zone_is_rolled_among_those_within_reach():
    table = game({"weapons": "1W2"}, {"life": 1000})
    for _ in range(40):
        table.attack("A", "B", rolls={"attack": 14, "defence": 1}, out_of_reach="legs, arms, head")
    assert set(zones(table)) == {"chest", "belly", "heart"}
    with pytest.raises(BadInput, match="13 is ruled out"):
        strike(table, zone=13, damage=1, out_of_reach="Beine")


def test_aiming_out_of_reach_is_refused_unless_overruled():
    table = game({"attack": 20})
    with pytest.raises(Forbidden, match="out of reach: head"):
        strike(table, aim="head", out_of_reach="head")
    strike(table, aim="head", out_of_reach="head", overrule=True)
    assert zones(table) == ["head"]


def test_some_zone_must_be_within_reach_even_for_a_miss():
    with pytest.raises(BadInput, match="no zone is left"):
        strike(game(), attack=1, out_of_reach="head, torso, arms, legs")


def test_the_first_weapon_is_in_hand_and_a_fist_is_always_there():
    table = game({"weapons": ["dagger", "battle axe"]})
    strike(table, damage=2)
    strike(table, weapon="Battle Axe")
    strike(table, weapon="Faust", damage=1)
    assert sizes(table) == [3, 9, 1]


@pytest.mark.parametrize(
    ("a", "b", "named"),
    [
        ({"attack": None}, {}, r"A: .*\(attack\)"),
        ({"strength": None}, {}, r"A: .*\(strength\)"),
        ({}, {"defence": None}, r"B: .*\(defence\)"),
    ],
)
def test_an_attack_names_the_value_that_it_lacks(a, b, named):
    with pytest.raises(MissingValue, match=named):
        strike(game(a, b))


def test_one_who_does_not_defend_needs_no_defence_value():
    entry = game(b={"defence": None}).attack("A", "B", rolls={"attack": 14}, defence="none")
    assert entry.outcomes == (Outcome.HIT,)


def test_a_zone_can_be_named_by_one_of_its_numbers():
    table = game({"attack": 6})
    strike(table, aim=14)
    table.rule("damage", "B", amount=1, zone="6")
    assert zones(table) == ["right-thigh", "heart"]
