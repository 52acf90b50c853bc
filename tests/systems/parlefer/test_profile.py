import pytest

from scathe.errors import BadInput, MissingValue
from scathe.rules import Table
from scathe.systems.parlefer.options import Options
from scathe.systems.parlefer.profile import Performances, Profile
from tests.playing import Game, example
from tests.systems.parlefer.arena import blow, duel, person, sums


def test_an_ordinary_person_has_5_in_everything():
    assert Profile().performances == Performances(power=10, vigour=7, vitality=14, recovery=3)


def test_performances_follow_the_games_tables_from_1_to_15():
    found = [Profile(FO=n, RE=n, SA=n, VO=n).performances for n in range(1, 16)]
    assert [p.power for p in found] == list(range(6, 21))
    assert [p.vigour for p in found] == [5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 11, 12, 13, 14, 15]
    assert [p.vitality for p in found] == [*range(6, 19, 2), *range(22, 51, 4)]
    assert [p.recovery for p in found] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8]


def test_means_are_weighted_and_rounded_to_the_nearest_with_halves_up():
    assert Profile(RE=9, SA=5, VO=5).performances.vitality == 18  # 7.4
    assert Profile(RE=9, SA=5, VO=6).performances.vitality == 22  # 7.6
    assert Profile(SA=7, VO=5).performances.recovery == 4  # 6.5
    assert Profile(SA=7, VO=4).performances.recovery == 3  # 6.25


def test_a_performance_that_is_given_wins_over_the_characteristics():
    profile = Profile(force=9, puissance=11, vigueur=8, PV=30, récupération=0)
    assert profile.performances == Performances(11, 8, 30, 0)


def test_a_listed_weapon_brings_the_values_that_are_not_given():
    sword, axe = Profile(armes=["Épée longue", {"nom": "hache de guerre", "vitesse": 0}]).weapons
    assert (sword.name, str(sword.damage), sword.speed) == ("Épée longue", "T 6(3)", -1)
    assert (str(axe.damage), axe.speed) == ("T 8(3)", 0)


def test_a_weapon_can_be_written_as_its_name_and_its_code():
    weapons = Profile(weapons="grande hache tranchant 9(3); rapière : P3(4)").weapons
    expected = [("grande hache", "T 9(3)"), ("rapière", "P 3(4)")]
    assert [(weapon.name, str(weapon.damage)) for weapon in weapons] == expected


def test_a_weapon_needs_a_type_only_against_armour_that_tells_types_apart():
    def net(weapon, armour):
        game = Game("parlefer", person("A", weapons=weapon), person("B", armour=armour))
        return sums(blow(game, 5, 10), "Net damage")  # 5 + 4 + 3 × 2 gross

    assert net("4(3)", 2) == [13]
    assert net({"damage": "4(3)", "type": "tranchant"}, "leather") == [10]
    with pytest.raises(MissingValue, match=r"A: .*\(type\)"):
        net("4(3)", "leather")


def test_a_bare_damage_code_is_a_weapon():
    assert [*map(str, Profile(weapons="t5(2,5); dague").weapons)] == ["T 5(2.5)", "dague"]


@pytest.mark.parametrize(
    ("armour", "expected"),
    [
        (4, (4, 4, 4, 0)),
        ("3 / 5 / 4", (3, 5, 4, 0)),
        ("3,5,4", (3, 5, 4, 0)),
        ("mailles", (5, 12, 8, 1)),
        ("none", (0,) * 4),
    ],
)
def test_armour_is_a_number_three_numbers_or_a_listed_name(armour, expected):
    worn = Profile(armour=armour).armour
    assert (worn.blunt, worn.slashing, worn.piercing, worn.hindrance) == expected


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"weapons": "long sord"}, "did you mean “long sword”"),
        ({"weapons": {"speed": 1}}, "damage"),
        ({"weapons": "epee courtte"}, "did you mean “épée courte”"),
        ({"weapons": "S 6(3)"}, "not a damage code"),
        ({"weapons": "dague, P 4(3)"}, "unknown weapon"),
        ({"weapons": {"damage": "P 4(3)", "type": "tranchant"}}, "another type"),
        ({"armour": "lether"}, "did you mean “leather”"),
        ({"armour": "3/5"}, "5/12/8"),
        ({"armour": -1}, "at least 0"),
        ({"RE": 16}, "at most 15"),
    ],
)
def test_a_bad_value_is_named(values, cause):
    with pytest.raises(BadInput, match=cause):
        Profile(**values)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"losses": [1, 2]}, "losses: 5 numbers are needed, not 2"),
        ({"thresholds": [100, 300, 200, 400, 500]}, "thresholds: each number"),
        ({"penalties": [1, 2, 3, 4, 5]}, "penalties: must be at most 0"),
        ({"healing_days": "0,1,2,3,4"}, "healing_days: must be at least 1"),
    ],
)
def test_a_replaced_table_is_validated(values, cause):
    with pytest.raises(BadInput, match=cause):
        Options(**values)


def test_every_profile_of_the_example_reads_back():
    for member in example("parlefer").members.values():
        profile = member.fighter.profile
        assert Profile(**profile.plain()) == profile


def test_a_name_is_enough_to_be_attacked_and_an_attack_names_the_missing_skill():
    game = Game("parlefer", person("A"), {"name": "B"})
    assert sums(blow(game, 5, 5), "Score for the dodge") == [5]
    with pytest.raises(MissingValue, match=r"B: .*\(skill\)"):
        game.attack("B", "A")
    with pytest.raises(MissingValue, match=r"B: .*\(skill\)"):
        game.attack("A", "B", defence="parry")


def test_the_sheet_has_this_fighters_thresholds_wounds_and_bleeding():
    game = duel(b={"vigour": 9}, thresholds=[100, 150, 300, 400, 500])
    game.rule("damage", "B", amount=27)
    severities, wounds, _ = [s for s in game.system.sheet(game["B"]) if isinstance(s, Table)]
    assert [row[1] for row in severities.rows] == ["1–8", "9–13", "14–26", "27–35", "36–44", "45+"]
    assert [tuple(map(str, row)) for row in wounds.rows] == [("grave", "grave", "30")]


def test_two_weapons_of_one_name_can_be_told_apart():
    profile = Profile(weapons=["dague", {"name": "dague", "speed": 3}, "poing"])
    assert list(profile.arsenal) == ["dague", "dague 2", "poing", "kick"]
    assert profile.name_of(profile.weapons[1]) == "dague 2"
