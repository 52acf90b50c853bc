import pytest

from scathe.errors import BadInput, MissingValue
from scathe.systems.oblivion.equipment import SHIELDS, WEAPONS
from scathe.systems.oblivion.notation import DamageCode, parse_damage
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.profile import Profile
from tests.playing import Game
from tests.systems.oblivion.arena import boxes, fighter


@pytest.mark.parametrize(
    "words", ["[St-1]M", "M+St-1", "[st − 1] m", "(ST-1)M", "St-1M", "[Stärke-1]Mittel", "M+[St-1]"]
)
def test_a_code_with_strength_is_read_in_each_of_its_spellings(words):
    assert parse_damage(words) == DamageCode("M", -1, attribute="strength")


@pytest.mark.parametrize(
    ("words", "level", "power"),
    [("3M", 3, 3), ("M+3", 3, 3), ("-1M", 3, -1), ("M–1", 3, -1), ("L", 1, 0), ("2S", 6, 2),
     ("0T", 10, 0)],
)  # fmt: skip
def test_a_fixed_code_gives_the_boxes_of_its_level_and_its_power(words, level, power):
    code, boxes = parse_damage(words), dict(zip("LMST", Options().damage_levels, strict=True))
    assert (boxes[code.level], code.power, code.attribute) == (level, power, "")
    assert parse_damage(str(code)) == code


@pytest.mark.parametrize(
    "words", ["3X", "", "3", "M3", "St", "1 2M", "2W6+3", "99999M", "[St/0]M", "[2St*2]M"]
)
def test_anything_else_is_no_code(words):
    with pytest.raises(BadInput):
        parse_damage(words)


@pytest.mark.parametrize("written", ["schwert", "Épée", {"Name": "Sword"}, "[St-1]M"])
def test_a_weapon_is_a_listed_name_or_a_bare_code(written):
    (weapon,) = Profile(Waffe=written).weapons
    assert (str(weapon.damage), weapon.reach) == ("[St-1]M", 1)


def test_a_listed_weapon_takes_the_values_given_beside_its_name():
    (weapon,) = Profile(weapon={"name": "Speer", "Reichweite": 3}).weapons
    assert (weapon.reach, weapon.two_handed) == (3, True)


def test_a_near_miss_suggests_the_listed_weapon():
    with pytest.raises(BadInput, match="did you mean “Schwert”"):
        Profile(weapon="Schwerd")


def test_every_listed_item_reads_back_unchanged():
    for shield in SHIELDS:
        profile = Profile(weapons=[item.name for item in WEAPONS], shield=shield.words[1])
        assert Profile(**profile.plain()) == profile


def test_two_weapons_of_one_name_can_be_told_apart():
    assert list(Profile(weapons="Dolch; Dolch").arsenal) == ["Dolch", "Dolch 2", "unarmed"]


def test_a_pool_past_the_limit_of_dice_is_refused():
    assert Profile(KO=50).constitution == 50
    with pytest.raises(BadInput, match=r"constitution.*102 dice"):
        Profile(KO=51)


def test_a_style_names_two_attributes():
    with pytest.raises(BadInput, match="exactly two"):
        Profile(style="GE")


@pytest.mark.parametrize("steps", ["1,1", "3,1,6", "0,3,6", "2,6,11"])
def test_wound_steps_rise_within_the_monitor(steps):
    with pytest.raises(BadInput, match="wound_steps"):
        Options(wound_steps=steps)


def test_a_name_is_enough_to_track_a_fighter_and_print_a_sheet():
    game = Game("oblivion", {"name": "A"})
    game.rule("damage", "A", amount=12)
    assert boxes(game, "A") == (12, 0)
    assert len(game.system.sheet(game["A"])[0].boxes) == 10


def test_an_attack_names_the_value_that_it_lacks():
    game = Game("oblivion", {"name": "A", "ST": 4}, fighter("B"))
    with pytest.raises(MissingValue, match=r"A: .*melee"):
        game.attack("A", "B")
