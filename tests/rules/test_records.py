import pickle

import pytest

from scathe.dice import Formula, parse_formula
from scathe.errors import BadInput, MissingValue
from scathe.rules import Choice, Code, Flag, OneOf, Parts, Record, Whole, Wholes, Words


class Weapon(Record):
    name = Words("Name")
    damage = Code("Damage", read=parse_formula, example="1W6", required=True)


class Hero(Record):
    strength = Whole("Strength", "ST", "Stärke", least=1)
    armour = Whole("Armour", default=0)
    tough = Flag("Tough")
    steps = Wholes("Steps", default="1,3,6")
    guard = OneOf("Guard", among=[Choice("parry", "Parry", "Parade"), Choice("dodge", "Dodge")])
    weapons = Parts("Weapons", "weapon", of=Weapon, default=())


@pytest.mark.parametrize(
    "word", ["strength", "ST", "st", "Stärke", "STÄRKE", "Staerke", "Sta\u0308rke"]
)
def test_a_key_is_known_in_any_spelling(word):
    assert Hero(**{word: 4}).strength == 4


@pytest.mark.parametrize("raw", [15, 15.0, "15", "15,0", "+15", " 15 "])
def test_a_whole_number_is_read_as_spreadsheets_write_it(raw):
    assert Hero(strength=raw).strength == 15


@pytest.mark.parametrize("raw", [1.5, "1,5", "1.000", True, "viel", [1], 0, 10_001])
def test_anything_else_is_refused_under_the_key_as_written(raw):
    with pytest.raises(BadInput, match=r"^ST: "):
        Hero(ST=raw)


def test_a_missing_value_is_named_when_a_rule_needs_it():
    with pytest.raises(MissingValue, match="strength"):
        _ = Hero().strength


def test_all_faults_are_reported_at_once_with_their_paths():
    with pytest.raises(BadInput) as refused:
        Hero(strenght=3, tough="maybe", weapon=[{"damage": "1W6"}, {"name": "Axe"}])
    assert [fault.path for fault in refused.value.faults] == [
        (),
        ("tough",),
        ("weapons", "2", "damage"),
    ]
    assert "did you mean “strength”" in str(refused.value)


def test_a_key_given_under_two_names_is_refused():
    with pytest.raises(BadInput, match="twice"):
        Hero(ST=3, strength=4)


def test_a_record_reads_back_from_plain_values_typed_values_and_a_pickle():
    hero = Hero(ST=3, tough="ja", steps="2 6 10", guard="Parade", weapon={"damage": "2w+3"})
    typed = {name: Hero.keys[name].typed(getattr(hero, name)) for name in hero.plain()}
    assert hero == Hero(**hero.plain()) == Hero(**typed) == pickle.loads(pickle.dumps(hero))
    assert (hero.guard, hero.weapons[0].damage) == ("parry", Formula(2, 6, 3))


def test_parts_in_one_cell_are_apart_by_semicolons_or_by_commas_before_a_word():
    class Bag(Record):
        items = Parts("Items", of=Weapon, short=lambda name: {"name": name, "damage": "W6"})

    bag = Bag(items="Axe, Pike (2W6, point); Kick 1,5")
    assert [item.name for item in bag.items] == ["Axe", "Pike (2W6, point)", "Kick 1,5"]


def test_an_empty_value_goes_back_to_the_default():
    assert Hero(armour=3, ST=2).but(Armour="") == Hero(ST=2)
