"""Own actions, effects and counters on the game master's pages."""

from pathlib import Path

import pytest

from scathe.errors import NotAllowed
from scathe.play.acting import Act
from scathe.play.player_commands import check_now, own_act
from scathe.services.loading import load
from tests.web.test_pages import sent_untouched

EXAMPLE = Path(__file__).parents[2] / "examples" / "own-actions" / "hv.toml"


def test_a_breath_is_a_button_with_further_targets(served):
    served.open(load(EXAMPLE))
    assert "action=Fire+breath" in served.get("?actor=3").text
    assert 'name="others[]"' in served.get("?actor=3&action=Fire+breath").text
    fields = {"actor": 3, "action": "Fire breath", "target": 1, "others[]": 2}
    assert "Mirhiban, Alrik" in served.send("do/act", fields).json()["said"]
    assert "Breath <b>0</b>/1" in served.get("").text


def test_the_dialogs_set_a_counter_and_lay_a_poison(served):
    served.open(load(EXAMPLE))
    assert 'value="36"' in served.get("dialogs/counter?fighter=1&name=AsP").text
    assert "Drachenspeichel" in served.get("dialogs/effect?fighter=1").text
    served.send("do/set-counter", {"fighters[]": 1, "counter": "AsP", "to": 9})
    served.send("do/add-effect", {"fighters[]": 1, "name": "<Acid>", "modifier": -1})
    served.send("do/add-effect", {"fighters[]": 1, "name": "Fire", "details.harm": "1W6"})
    page = served.get("").text
    assert "AsP <b>9</b>/36" in page
    assert "Fire (1W6 damage per 1 round)" in page
    assert "Fulminictus" in served.get("dialogs/sheet?fighter=1").text


def test_the_forms_send_definitions_back_unchanged(served):
    served.open(campaign := load(EXAMPLE))
    assert sent_untouched(served, "rules", "options").is_success
    assert sent_untouched(served, "dialogs/fighter?like=3", "do/add-fighter").is_success
    assert served.campaign.options == campaign.options
    assert served.campaign.member(4).fighter.profile == campaign.member(3).fighter.profile


def test_a_player_may_choose_the_level_of_their_own_spell():
    campaign = load(EXAMPLE)
    hero, spell = campaign.member("Mirhiban"), Act(1, "ignifaxius", 3, {"Stufe": 2})
    check_now(campaign, vetted := own_act(campaign, hero, spell))
    assert (vetted.action, vetted.details) == ("Ignifaxius", {"level": 2})
    with pytest.raises(NotAllowed):
        own_act(campaign, hero, Act(1, "Ignifaxius", 3, {"modifier": 9}))
