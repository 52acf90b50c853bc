"""Where the four systems do the same thing, users find it done in the same way."""

import pytest

from scathe.errors import BadInput
from scathe.play.acting import read_details, scene_of
from scathe.render.language import LANGUAGES, Language
from tests.playing import example

pytestmark = pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])

OTHER_DAMAGE = {"oblivion": "5S", "zones": "3W6", "parlefer": "P 9(9)", "hv": "3W6"}


def armed(rules, weapons):
    """The system, and a scene whose actor has these weapons."""
    campaign = example(rules)
    first, second, *_ = campaign.present()
    scene = scene_of(campaign, first, second)
    profile = scene.actor.profile.but(weapons=weapons)
    return campaign.system, scene.but(actor=campaign.system.fighter(profile, scene.actor.options))


@pytest.mark.parametrize("code", LANGUAGES)
def test_an_action_answers_to_the_name_that_is_shown_for_it(rules, code):
    system = example(rules).system
    for action in system.actions:
        for word in (*action.words, Language(code, system)(action.label)):
            assert system.action(word) is action


@pytest.mark.parametrize("word", ["Parade", "parry"])
def test_a_defence_is_said_to_be_part_of_the_attack(rules, word):
    with pytest.raises(BadInput, match="defences are made within “attack”"):
        example(rules).system.action(word)


def test_an_order_begins_with_the_weapon_and_has_the_modifiers_after_the_defence(rules):
    order = example(rules).system.action("attack").details
    names = list(order.keys)
    assert names[0] == "weapon"
    assert names[names.index("defence") + 1 :][:2] == ["modifier", "defence_modifier"]
    assert order().defence == "auto"


def test_weapons_and_armour_go_by_the_same_words(rules):
    find = example(rules).system.profile.find
    for word in ("weapon", "Waffe", "Waffen", "arme", "armes"):
        assert find(word).name == "weapons"
    for word in ("armor", "RS", "Rüstung", "Rüstungsschutz", "armure"):
        assert find(word).name == "armour"


@pytest.mark.parametrize("written", ["dagger", "Dolch", "Dague"])
def test_a_listed_weapon_is_shown_and_picked_in_any_language(rules, written):
    system, scene = armed(rules, [written, written])
    attack = system.action("attack")
    offered = attack.details.weapon.among(scene)
    for code, shown in (("en", "dagger"), ("de", "dolch"), ("fr", "dague")):
        say = Language(code, system)
        assert say(offered[written]).lower().startswith(shown)
        assert say(offered[f"{written} 2"]).lower().startswith(f"{shown} 2")
        for word, meant in ((shown, written), (f"{shown} 2", f"{written} 2")):
            assert read_details(attack, {"weapon": word}, scene).weapon == meant


def test_a_table_changes_one_value_of_a_listed_weapon_and_keeps_the_rest(rules):
    name = "Kurzbogen" if rules == "hv" else "Bogen"
    _, scene = armed(rules, [name, {"name": name, "damage": OTHER_DAMAGE[rules]}])
    listed, changed = scene.actor.profile.weapons
    if rules == "hv":  # which stores only what was written
        listed, changed = listed.complete, changed.complete
    assert len(listed.plain()) > 2
    assert changed.plain() == listed.plain() | {"damage": OTHER_DAMAGE[rules]}
