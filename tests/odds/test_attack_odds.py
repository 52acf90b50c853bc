"""One attack: exact fractions, given rolls, and the preview at the table."""

from fractions import Fraction

import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Act
from scathe.play.fights import StartFight
from scathe.rules import Outcome, State
from scathe.services import odds
from tests.playing import Game, campaign_of, example, no_house_rules

GRETA = {"name": "Greta", "hit_points": 9, "skill": 10, "damage": "1d6"}
THUG = {"name": "Thug", "hit_points": 3, "skill": 5, "armour": 2}


def test_every_outcome_of_an_attack_is_an_exact_fraction():
    found = odds.attack(campaign_of("brawl", GRETA, THUG), "Greta", "Thug")
    assert {outcome: chance.fraction for outcome, chance in found.outcomes.items()} == {
        Outcome.MISS: Fraction(1, 2),
        Outcome.WARDED: 0,
        Outcome.ABSORBED: Fraction(1, 6),
        Outcome.HIT: Fraction(1, 3),
    }
    harms = {harm.amount: chance.fraction for harm, chance in found.harms}
    assert harms == dict.fromkeys((1, 2, 3, 4), Fraction(1, 12))
    assert found.out.fraction == found.states[State.UNCONSCIOUS].fraction == Fraction(1, 6)
    assert found.mean_harm.fraction == Fraction(10, 12)


def test_the_axe_is_stopped_in_one_case_of_twelve_and_its_mean_wound_is_61_ninths():
    axe = {"name": "Axe", "life": 30, "attack": 0, "strength": 2, "weapon": "2W6+3"}
    target = {"name": "Target", "life": 30, "defence": 0, "armour": 3}
    campaign = campaign_of("zones", axe, target)
    found = odds.attack(campaign, "Axe", "Target", rolls={"attack": "15"})
    assert found.absorbed_once_landed.fraction == Fraction(1, 12)
    assert found.mean_harm_once_landed.fraction == Fraction(61, 9)


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_the_outcomes_of_an_attack_add_up_to_one(rules):
    first, *_, last = (campaign := example(rules)).present()
    found = odds.attack(campaign, first.id, last.id)
    assert found.sampling is None
    assert sum(chance.fraction for chance in found.outcomes.values()) == 1
    assert sum(chance.fraction for _, chance in found.harms) == found.outcomes[Outcome.HIT].fraction


def test_an_order_and_present_wounds_bear_on_the_odds():
    game = Game("brawl", GRETA, THUG)
    game.rule("damage", "Thug", amount=2)
    found = odds.attack(game.campaign, "Greta", "Thug", {"modifier": 5})
    assert found.out.fraction == Fraction(15, 20) * Fraction(4, 6)


def test_an_impossible_given_roll_is_refused():
    with pytest.raises(BadInput, match="cannot show 21"):
        odds.attack(campaign_of("brawl", GRETA, THUG), "Greta", "Thug", rolls={"attack": "21"})


def test_a_forbidden_attack_is_refused_by_name_unless_overruled():
    campaign, order = example("oblivion"), {"defence": "half-cover"}
    with pytest.raises(Forbidden, match="only from a shot"):
        odds.attack(campaign, "Mira", "Goblin", order)
    assert odds.attack(campaign, "Mira", "Goblin", order, overrule=True).harms


def test_a_missing_value_names_its_fighter():
    with pytest.raises(BadInput, match=r"Clerk.*skill"):
        odds.attack(campaign_of("brawl", {"name": "Clerk", "hit_points": 1}, THUG), "Clerk", "Thug")


def test_the_preview_knows_that_a_defence_is_spent_and_the_odds_start_afresh():
    game = Game("oblivion")
    game.do(StartFight())
    game.attack("Mira", "Ork 1", rolls={"attack": 1, "defence": 2}, overrule=True)
    again = odds.preview(game.campaign, Act("Bruder Anselm", "attack", "Ork 1"))
    assert again.outcomes[Outcome.WARDED].value == 0
    assert odds.attack(game.campaign, "Bruder Anselm", "Ork 1").outcomes[Outcome.WARDED].value > 0


def test_an_action_that_attacks_nobody_has_no_preview():
    game = Game("oblivion")
    game.do(StartFight())
    assert odds.preview(game.campaign, Act("Mira", "full-defence")) is None


def test_a_preview_with_too_many_paths_is_simulated_and_says_so():
    giant = GRETA | {"damage": "10d1000"}
    found = odds.preview(campaign_of("brawl", giant, THUG), Act("Greta", "attack", "Thug"))
    assert found.sampling.runs >= 1000
    assert found.outcomes[Outcome.MISS].value == pytest.approx(0.5, abs=0.06)
    assert found.outcomes[Outcome.ABSORBED].high > 0


@pytest.mark.parametrize("defence", ["parry", "dodge"])
@pytest.mark.parametrize(
    ("rules", "attack", "warding"), [("oblivion", "2", "3"), ("parlefer", "=6", "=2")]
)
def test_a_roll_given_under_the_name_of_a_defence_is_that_defence(rules, attack, warding, defence):
    campaign = example(rules, **no_house_rules(rules))
    target, *_, actor = (member.name for member in campaign.members.values())
    named = odds.attack(campaign, actor, target, rolls={"attack": attack, defence: warding})
    declared = odds.attack(
        campaign, actor, target, {"defence": defence}, rolls={"attack": attack, "defence": warding}
    )
    assert named.outcomes == declared.outcomes
    assert named.outcomes[Outcome.WARDED].fraction == 1
    assert defence in named.rolls
