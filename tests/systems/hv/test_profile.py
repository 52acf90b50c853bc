import pytest

from scathe.errors import BadInput
from scathe.systems.hv.body import ZONES
from scathe.systems.hv.profile import Profile, parse_strength_bonus
from tests.playing import Game


def hero(**keys):
    return Profile(**{"KO": 15, "LeP": 34} | keys)


def test_a_name_ko_and_lep_are_enough_to_track_damage_and_heal_a_hero():
    game = Game("hv", {"name": "Alrik", "KO": 15, "LeP": 34})
    game.rule("damage", "Alrik", amount=10, zone="left leg")
    assert game.system.sheet(game["Alrik"])
    game.rest(1, rolls={"wound-healing": 1})
    assert str(game.system.portrait.summary(game["Alrik"])) == "1 injury"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"KO": 100}, "at most 99"),
        ({"KO": 2, "WS-Mod": -2}, "at least 1"),
        ({"KO": 2, "Glasknochen": True}, "at least 1"),
        ({"Eisern": True, "WS-Mod": 1}, "already sets it to 2"),
        ({"INI": "10+1W20"}, "rolled with W6"),
        ({"weapons": "Schwert 1W+x"}, "not dice"),
        ({"LeP": 6}, "at least 7 LeP"),
        ({"weapons": "Schwret"}, "did you mean “Schwert”"),
        ({"weapons": "101W6"}, "limit of 100"),
        ({"weapons": {"AT": 12}}, "a name or a damage"),
        ({"weapons": {"name": "Axe", "TP/KK": "11/0"}}, "like 11/4"),
    ],
)
def test_impossible_values_are_refused_with_their_cause(keys, cause):
    with pytest.raises(BadInput, match=cause):
        hero(**keys)


def test_armour_is_one_number_or_given_by_zone():
    by_zone = hero(RS={"all": 1, "Kopf": 3, "arms": 2, "linker Arm": 4}).armour
    assert [by_zone.at(zone.name) for zone in ZONES] == [3, 1, 1, 2, 4, 1, 1]
    assert {hero(RS=2).armour.at(zone.name) for zone in ZONES} == {2}


@pytest.mark.parametrize("written", ["sword", "Schwert", "ÉPÉE", {"name": "Langschwert"}])
def test_a_listed_weapon_needs_only_its_name(written):
    weapon = hero(weapons=written).weapons[0].complete
    assert (str(weapon.damage), str(weapon.strength_bonus)) == ("1W6+4", "11/4")


def test_a_damage_of_its_own_gets_no_strength_bonus_from_the_list():
    assert (
        not hero(weapons={"name": "Sword", "TP": "1W+5"}).weapons[0].complete.has("strength_bonus")
    )


def test_weapons_of_one_name_stay_apart():
    assert list(hero(weapons=["Dolch", {"name": "Dolch", "FK": 9}]).arsenal) == [
        "Dolch",
        "Dolch 2",
    ]


def test_the_strength_bonus_is_cut_towards_zero():
    bonus = parse_strength_bonus("11 / 4")
    assert [bonus.at(strength) for strength in (6, 7, 8, 14, 15, 19)] == [-1, -1, 0, 0, 1, 2]


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("1W+4", {"damage": "1W6+4"}),
        ("1W+4 TP", {"damage": "1W6+4"}),
        ("Rondrakamm 2W+2", {"name": "Rondrakamm", "damage": "2W6+2"}),
        ("Wurfdolch (W6)", {"name": "Wurfdolch", "damage": "1W6"}),
        ("Hache d'armes: 1d6 + 5", {"name": "Hache d'armes", "damage": "1W6+5"}),
        ("Knüppel 1W+1 TP(A)", {"name": "Knüppel", "damage": "1W6+1", "non_lethal": True}),
        ({"TP": "1W+1(A)"}, {"damage": "1W6+1", "non_lethal": True}),
    ],
)
def test_a_weapon_is_read_as_a_stat_block_prints_it(written, keys):
    assert hero(Waffe=written).weapons[0].plain() == keys


@pytest.mark.parametrize("written", [10, "10+1W6", "10 + W6", "10+1d6"])
def test_the_initiative_may_be_written_with_its_die(written):
    assert hero(INI=written).initiative == 10


@pytest.mark.parametrize(
    ("keys", "modifier", "wounds"),
    [({"Eisern": "ja"}, 2, 1), ({"Eisern": True, "WS-Mod": 2}, 2, 1), ({"Glasknochen": 1}, -2, 2)],
)
def test_eisern_and_glasknochen_give_their_threshold_modifier(keys, modifier, wounds):
    assert hero(**keys).plain(defaults=True)["threshold_modifier"] == modifier
    game = Game("hv", {"name": "Alrik", "KO": 15, "LeP": 34} | keys)
    game.rule("damage", "Alrik", amount=11 if modifier > 0 else 10, zone="left leg")
    assert game.figures("Alrik")["wounds"] == wounds


def test_taking_eisern_away_takes_its_modifier_away():
    assert hero(Eisern=True).but(Eisern=False).ws_mod == 0


@pytest.mark.parametrize(
    ("written", "base", "dice"),
    [("6+2W6", 6, 2), ("W6+10", 10, 1), ("1W+10", 10, 1), ("9 + 1w6", 9, 1), ("2d6 + 4", 4, 2)],
)
def test_initiative_is_read_with_its_dice_in_either_order(written, base, dice):
    profile = hero(INI="8+3W6").but(INI=written)
    assert (profile.initiative, profile.initiative_dice) == (base, dice)


@pytest.mark.parametrize("written", ["9+2d6", "Stamm 9+2d6", "Stamm (9 + 2W)"])
def test_a_damage_may_begin_with_its_constant(written):
    (weapon,) = hero(weapons=written).weapons
    assert (weapon.name in ("", "Stamm"), str(weapon.damage)) == (True, "2W6+9")
