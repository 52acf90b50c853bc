import pytest

from scathe.errors import BadInput
from scathe.systems.zones.equipment import ARMOUR, WEAPONS
from scathe.systems.zones.profile import Profile
from tests.systems.zones.arena import game, sizes, strike


def weapon(written):
    return Profile(life=1, weapons=written).weapons[0]


def armour(written):
    return Profile(life=1, armour=written).armour[0]


def protection(piece):
    return [piece.against(kind) for kind in ("point", "line", "area")]


@pytest.mark.parametrize(("key", "listing"), [("weapons", WEAPONS), ("armour", ARMOUR)])
def test_listed_equipment_is_known_by_each_name_and_reads_back(key, listing):
    for item in listing:
        profiles = [Profile(life=1, **{key: {"name": name.upper()}}) for name in item.words]
        assert len({getattr(p, key)[0].but(name="x") for p in profiles}) == 1
        assert all(Profile(**profile.plain()) == profile for profile in profiles)


def test_a_near_miss_in_the_equipment_list_is_suggested():
    with pytest.raises(BadInput, match="did you mean “Streitaxt”"):
        Profile(life=1, weapons="Streitax")


def test_a_listed_name_brings_the_values_that_are_not_given():
    spear = weapon({"name": "Speer", "damage": "2W6+4"})
    assert (str(spear.damage), spear.type, spear.strength) == ("2W6+4", "point", 1)
    mail = armour({"name": "mail", "line": 7})
    assert (protection(mail), mail.covers) == ([4, 7, 3], ("torso", "arms", "thighs"))


def test_one_value_and_numbers_replace_those_of_the_list():
    mail = armour({"name": "mail", "RS": 2, "numbers": "2-5"})
    assert (protection(mail), mail.has("covers")) == ([2, 2, 2], False)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("d6", ("", "1W6", "line", 0)),
        ("Axt 2w + 3", ("Axt", "2W6+3", "line", 0)),
        ("1W6+5 Flächenschaden", ("", "1W6+5", "area", 0)),
        ("lange Pike (2W6+2, Punkt, STK 2)", ("lange Pike", "2W6+2", "point", 2)),
        ("2d4 stk 1", ("", "2W4", "line", 1)),
    ],
)
def test_a_weapon_can_be_written_in_one_line(written, expected):
    read = weapon(written)
    assert (read.name, str(read.damage), read.type, read.strength) == expected


@pytest.mark.parametrize(
    ("written", "expected"), [("4/6/3", [4, 6, 3]), (2, [2, 2, 2]), ("keine", [0, 0, 0])]
)
def test_armour_is_one_number_or_three(written, expected):
    assert protection(armour(written)) == expected


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"armour": [4, 6, 3]}, "like 4/6/3"),
        ({"armour": "4/6"}, "like 4/6/3"),
        ({"weapons": "Streitaxt 2W6 Dolch 1W6"}, "not dice"),
        ({"weapons": "2W6+3,5"}, "not dice"),
        ({"weapons": {"type": "point"}}, "damage: a value is needed"),
    ],
)
def test_equipment_that_could_be_misread_is_refused(values, cause):
    with pytest.raises(BadInput, match=cause):
        Profile(life=1, **values)


@pytest.mark.parametrize(
    ("owned", "named"), [("long sword", "Langschwert"), ("épée longue", "longsword")]
)
def test_a_listed_weapon_answers_to_its_name_in_any_language(owned, named):
    table = game({"weapons": ["battle axe", owned]})
    strike(table, damage="4", weapon=named)
    assert sizes(table) == [4 + 5]
