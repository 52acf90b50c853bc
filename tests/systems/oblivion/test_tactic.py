from fractions import Fraction
from math import comb

import pytest

from scathe.rules import Outcome
from scathe.services import odds
from tests.playing import campaign_of, example
from tests.systems.oblivion.arena import MISS, fight, next_round, pair, pools

NIMBLE = {"name": "A", "ST": 4, "BE": 4, "GE": 5, "AU": 3, "KO": 3, "melee": 4, "RS": 2}
STRONG = {"name": "B", "ST": 5, "BE": 3, "GE": 2, "AU": 3, "KO": 4, "melee": 3, "RS": 2}
TARGE = {"parry": 2, "attack": -1, "initiative": -1}


def routine(game):
    return game.attack("A", "B", rolls=MISS, manner="routine")


@pytest.mark.parametrize(("weapon", "dice"), [("Sword", [5]), ("Spear", [])])
def test_with_one_action_left_a_routine_attack_strikes_quickly_if_the_weapon_allows(weapon, dice):
    game = fight({"weapon": weapon})
    game.act("A", "move")
    assert pools(routine(game), "attack") == dice


@pytest.mark.parametrize(("weapon", "shots"), [("Bow", [1] * 5), ("Crossbow", [1, 0, 1, 0, 1])])
def test_a_routine_attack_reloads_with_the_actions_that_a_shot_leaves(weapon, shots):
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
    both = {"defence": "parry", "weapon": "Sword"}
    campaign = campaign_of("oblivion", NIMBLE | both, STRONG | both, **options)
    duel = odds.as_json(odds.duel(campaign, "A", "B"))
    assert duel["wins"]["A"] == pytest.approx(wins, abs=1e-9)


@pytest.mark.parametrize("hero", ["Bruder Anselm", "Jorinde", "Fenn"])
def test_duels_with_stunning_missiles_reach_and_an_initiative_of_zero_are_exact(hero):
    assert odds.as_json(odds.duel(example("oblivion"), hero, "Grimbart"))["exact"]


@pytest.mark.parametrize(
    ("a", "b", "options", "wins", "rounds"),
    [
        ({"weapon": "Dagger"}, {"weapon": "Spear"}, {}, 0.106260366561, 5.918437713031),
        ({"weapon": None, "ST": 6, "defence": "parry"}, {}, {}, 0.322725249902, 4.404687058226),
        ({"RS": 5}, {"RS": 5, "AU": 2}, {}, 0.170005946035, 23.345163186931),
        ({}, {}, {"shock": True}, 0.306962978292, 4.796417686613),
        ({"shield": TARGE}, {"RS": 4, "mounted": True, "riding": 2}, {},
         0.005694383908, 6.677565743577),
    ],
    ids=["reach", "fists against a sword", "initiative of 0", "shock", "shield against rider"],
)  # fmt: skip
def test_further_duels_agree_with_an_independent_calculation(a, b, options, wins, rounds):
    fighters = NIMBLE | {"weapon": "Sword"} | a, STRONG | {"weapon": "Sword"} | b
    duel = odds.as_json(odds.duel(campaign_of("oblivion", *fighters, **options), "A", "B"))
    assert duel["wins"]["A"] == pytest.approx(wins, abs=1e-9)
    assert duel["mean_rounds"] == pytest.approx(rounds, abs=1e-9)
