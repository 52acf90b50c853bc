"""Whole fights under own actions. `tests/odds/test_transitions.py` holds each single turn."""

import pytest

from scathe.errors import BadInput
from scathe.odds.contest import Contest, Forgetting
from scathe.play.acting import Act
from scathe.play.options import under_options
from scathe.services import odds
from scathe.services.lineups import with_tactics
from scathe.services.odds import Simulation
from tests.odds.fighters import FIGHTERS
from tests.odds.own_definitions import SCALE
from tests.odds.test_agreement import assert_near, figures
from tests.playing import campaign_of

BOLT = {"name": "Bolt", "test": "Wits", "harm": 99, "past_armour": True, "cost": "Mana"}


def mage_and_ogre(tactic):
    """The mage is first. The ogre's breath, in its third round, cannot fail."""
    frame = {"KO": 10, "LeP": 20, "AT": 0, "PA": 0, "weapons": "1W1-1"}
    mage = {"INI": 20, "attributes": "Wits 8", "counters": "Mana 2", "own_actions": "Bolt"}
    breath = {"name": "Breath", "harm": 99, "rounds": 3, "kind": "plain"}
    return campaign_of(
        "hv",
        frame | mage | {"name": "Mage", "tactic": tactic},
        frame
        | {"name": "Ogre", "side": "foes", "INI": 1, "own_actions": [breath], "tactic": "Breath"},
        tracking="life-points",
        own_actions=[BOLT | {"kind": "plain"}],
        fumble_from=21,
    )


@pytest.mark.parametrize(
    ("tactic", "tries"),
    [("Bolt", 2), ("Bolt if Mana > 1", 1), ("best of attack, Bolt", 2), ("", 0)],
)
def test_a_duel_comes_to_the_chance_that_one_of_the_spells_succeeds(tactic, tries):
    found = odds.duel(mage_and_ogre(tactic), "Mage", "Ogre")
    assert found.sampling is None
    assert next(iter(found.wins.values())).value == pytest.approx(1 - (12 / 20) ** tries)


def test_the_preview_of_an_own_action_counts_its_test():
    found = odds.preview(mage_and_ogre(""), Act("Mage", "Bolt", "Ogre"))
    assert found.out.value == pytest.approx(8 / 20)


def test_a_variant_with_a_bad_definition_is_refused():
    with pytest.raises(BadInput, match="Bolt, effect: unknown effect"):
        under_options(mage_and_ogre("Bolt"), {"own_actions": [BOLT | {"effect": "Fog"}]})


def test_a_tactic_names_only_the_fighters_own_actions():
    with pytest.raises(BadInput, match="unknown action “Bolt”"):
        odds.duel(with_tactics(mage_and_ogre(""), [("Ogre", "Bolt")]), "Mage", "Ogre")


@pytest.mark.slow
@pytest.mark.parametrize("rules", FIGHTERS)
def test_forgetting_changes_no_result(rules, monkeypatch):
    dart = {"name": "Dart", "harm": f"1W2+{SCALE[rules]}", "effect": "Acid", "cost": "Darts"}
    acid = {"name": "Acid", "harm": SCALE[rules], "armour": -1, "lasts": "1 round"}
    dart |= {"past_armour": True, "kind": "stunning"}
    first, second = FIGHTERS[rules][:2]
    own = {"counters": "Darts 1", "own_actions": [dart], "tactic": "Dart if round >= 2"}
    campaign = campaign_of(
        rules,
        first | own | {"name": "A"},
        second | {"name": "B", "side": "foes"},
        own_effects=[acid],
    )
    short = odds.duel(campaign, "A", "B")
    monkeypatch.setattr(Contest, "forgetting", lambda *_: Forgetting())
    whole = odds.duel(campaign, "A", "B", simulation=Simulation(runs=20_000, seed=1, always=True))
    assert short.sampling is None
    assert_near(figures(whole), figures(short), 20_000)
