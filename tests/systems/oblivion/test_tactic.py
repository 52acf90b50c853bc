from fractions import Fraction
from math import comb

import pytest

from scathe.api import odds
from scathe.rules import Outcome
from tests.playing import campaign_of, example
from tests.systems.oblivion.arena import MISS, fight, next_round, pair, pools


def routine(game):
    order = game.system.tactical_order(game["A"])
    return game.attack("A", "B", rolls=MISS, **order.plain())


@pytest.mark.parametrize(("weapon", "dice"), [("Sword", [5]), ("Spear", [])])
def test_with_one_action_left_the_tactic_strikes_quickly_if_the_weapon_allows(weapon, dice):
    game = fight({"weapon": weapon})
    game.act("A", "move")
    assert pools(routine(game), "attack") == dice


@pytest.mark.parametrize(("weapon", "shots"), [("Bow", [1] * 5), ("Crossbow", [1, 0, 1, 0, 1])])
def test_the_tactic_reloads_with_the_actions_that_a_shot_leaves(weapon, shots):
    game = fight({"weapon": weapon})
    for count in shots:
        assert len(pools(routine(game), "attack")) == count
        next_round(game)


def test_the_odds_of_an_attack_are_those_of_three_binomial_pools():
    def chance(hits):
        return Fraction(comb(8, hits) * 2 ** (8 - hits), 3**8)

    expected = sum(
        chance(attack) * chance(parry) * chance(resisted)
        for attack in range(1, 9)
        for parry in range(9)
        for resisted in range(9)
        if min(parry, 4) <= min(attack, 4) and 5 + min(attack, 4) - min(parry, 4) - 2 > resisted
    )
    found = odds.attack(pair(b={"RS": 2}).campaign, "A", "B")
    assert found.outcomes[Outcome.HIT].value == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "wins"),
    [({}, 0.282103714394), ({"combat_value": "average"}, 0.640894978583),
     ({"monitor_boxes": 16, "wound_steps": "2,6,10"}, 0.213012248483)],
)  # fmt: skip
def test_a_duel_agrees_with_an_independent_calculation(options, wins):
    both = {"AU": 3, "RS": 2, "defence": "parry", "weapon": "Sword"}
    nimble = {"name": "A", "ST": 4, "BE": 4, "GE": 5, "KO": 3, "melee": 4, **both}
    strong = {"name": "B", "ST": 5, "BE": 3, "GE": 2, "KO": 4, "melee": 3, **both}
    duel = odds.as_json(odds.duel(campaign_of("oblivion", nimble, strong, **options), "A", "B"))
    assert duel["wins"]["A"] == pytest.approx(wins, abs=1e-9)


@pytest.mark.parametrize("hero", ["Bruder Anselm", "Jorinde", "Fenn"])
def test_duels_with_stunning_missiles_reach_and_an_initiative_of_zero_are_exact(hero):
    assert odds.as_json(odds.duel(example("oblivion"), hero, "Grimbart"))["exact"]
