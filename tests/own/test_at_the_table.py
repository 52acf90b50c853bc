"""Own actions, effects and counters, worked through by hand."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from msgspec import structs

import scathe
from scathe.dice.enumerated import outcomes
from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Act
from scathe.play.counters import SetCounter
from scathe.play.effects import AddEffect
from scathe.play.fights import NextTurn, StartFight
from scathe.play.rest import forecast
from scathe.rules import Outcome, State
from scathe.services.loading import load
from scathe.services.tactics import PlayTactic
from scathe.systems.hv.own import talent_test
from tests.odds.fighters import FIGHTERS, four
from tests.playing import Game

EXAMPLES = Path(__file__).parents[2] / "examples" / "own-actions"
DRAGON, EASY = "Young dragon", {"test": 5, "test-2": 5, "test-3": 5}


def game_of(rules, **options):
    game = Game(rules)
    game.campaign = load(EXAMPLES / f"{rules}.toml", options=options)
    return game


@pytest.fixture
def hv():
    return game_of("hv", tracking="life-points")


def left(game, name):
    return {counter.name: n for counter, n in game[name].counters()}


def lost(game, name):
    return game[name].condition.lost


def effects(game, name):
    return [effect.name for effect in game[name].effects]


def said(entry):
    return [str(step.text) for step in entry.steps]


def to_turn_of(game, name):
    game.do(NextTurn())
    while game.acting != name:
        game.do(NextTurn())


@pytest.mark.parametrize("skill", [-3, 0, 7])
def test_the_talent_test_agrees_with_all_8000_rolls(skill):
    wanted = {}
    for faces in product(range(1, 21), repeat=3):
        over = sum(max(0, f - v - min(0, skill)) for f, v in zip(faces, (14, 12, 9), strict=True))
        quality = max(1, skill - over) if over <= max(0, skill) else 0
        quality = max(1, skill) if faces.count(1) > 1 else 0 if faces.count(20) > 1 else quality
        wanted[quality] = wanted.get(quality, 0) + Fraction(1, 8000)
    assert outcomes(lambda dice: talent_test((14, 12, 9), skill, skill, dice)) == wanted


def test_fulminictus_passes_armour_makes_no_wound_and_costs_what_it_does(hv):
    hv.act("Mirhiban", "fulminictus", DRAGON, rolls=EASY | {"test-2": 15, "amount": "6,6"})
    assert (lost(hv, DRAGON), left(hv, "Mirhiban")) == (12 + 9 - 3, {"AsP": 36 - 18})
    assert not any(hv[DRAGON].condition.wounds)


def test_damage_is_cut_to_what_can_be_paid_for(hv):
    hv.do(SetCounter(["Mirhiban"], "asp", to=4))
    hv.act("Mirhiban", "Fulminictus", DRAGON, rolls=EASY)
    assert (lost(hv, DRAGON), left(hv, "Mirhiban")) == (4, {"AsP": 0})
    with pytest.raises(Forbidden, match="no AsP left"):
        hv.act("Mirhiban", "Fulminictus", DRAGON)


def test_a_healing_spell_costs_at_least_5_and_half_if_it_fails(hv):
    hv.rule("damage", "Alrik", amount=6)
    hv.act("Mirhiban", "Balsamsalabunde", "Alrik", rolls=EASY, level=2)
    assert (lost(hv, "Alrik"), left(hv, "Mirhiban")) == (4, {"AsP": 31})
    hv.act("Mirhiban", "Balsamsalabunde", "Alrik", rolls={"test": 20, "test-2": 20}, level=2)
    assert (lost(hv, "Alrik"), left(hv, "Mirhiban")) == (4, {"AsP": 28})


def test_armatrutz_adds_its_level_to_the_armour_for_five_minutes(hv):
    hv.act("Mirhiban", "Armatrutz", rolls=EASY)
    assert left(hv, "Mirhiban") == {"AsP": 36 - (3 * 3 - 6 // 2)}
    hv.attack(DRAGON, "Mirhiban", defence="none", rolls={"attack": 5, "damage": 1})
    assert lost(hv, "Mirhiban") == 6 - 1 - 3
    assert "Armatrutz ends on Mirhiban." not in said(hv.rest(4, "minutes"))
    assert "Armatrutz ends on Mirhiban." in said(hv.rest(1, "minutes"))


def test_a_long_action_works_in_its_last_round_and_is_lost_by_a_pause(hv):
    hv.do(StartFight())
    for pause in (True, False):
        to_turn_of(hv, "Mirhiban")
        hv.act("Mirhiban", "Ignifaxius", DRAGON)
        assert left(hv, "Mirhiban") == {"AsP": 36}
        for _ in range(pause):
            to_turn_of(hv, "Mirhiban")
    to_turn_of(hv, "Mirhiban")
    hv.act("Mirhiban", "Ignifaxius", DRAGON, level=2, rolls=EASY | {"amount": "3,4"})
    assert (lost(hv, DRAGON), left(hv, "Mirhiban")) == (7 - 3, {"AsP": 29})


def test_a_poisoned_blade_poisons_once_and_the_poison_acts_at_each_interval(hv):
    hv.act("Alrik", "Poison the blade")
    blow = {"attack": 5, "damage": 2, "lasts": 2}
    hv.attack("Alrik", DRAGON, weapon="Short sword", defence="none", rolls=blow)
    assert (effects(hv, "Alrik"), effects(hv, DRAGON)) == ([], ["Drachenspeichel"])
    hv.rest(1, "hours", rolls={"over-time": [1, 2, 3, 6]})
    assert (lost(hv, DRAGON), effects(hv, DRAGON)) == (1 + 2 + 3 + 4, [])


def test_one_breath_strikes_all_and_comes_back_in_the_fight(hv):
    hv.do(StartFight())
    to_turn_of(hv, DRAGON)
    entry = hv.do(Act(DRAGON, "Fire breath", "Alrik", others=["heroes"]), {"amount": "1,2"})
    assert entry.outcomes == (Outcome.HIT, Outcome.HIT)
    assert (lost(hv, "Alrik"), lost(hv, "Mirhiban")) == (5 - 2, 5 - 1)
    for breaths in (0, 0, 0, 1):
        to_turn_of(hv, DRAGON)
        assert left(hv, DRAGON) == {"Breath": breaths}


def test_an_action_takes_no_more_targets_than_it_has(hv):
    with pytest.raises(BadInput, match="at most 1 target"):
        hv.do(Act("Mirhiban", "Fulminictus", DRAGON, others=["Alrik"]))


def test_a_counter_comes_back_by_whole_intervals_up_to_its_maximum(hv):
    hv.do(SetCounter(["heroes"], "AsP", by=-8))
    hv.rest(20, "hours")
    assert left(hv, "Mirhiban") == {"AsP": 28}
    hv.rest(4, "hours", rolls={"regain": 5})
    assert left(hv, "Mirhiban") == {"AsP": 33}
    hv.rest(3650)
    assert left(hv, "Mirhiban") == {"AsP": 36}


@pytest.mark.parametrize("rules", FIGHTERS)
def test_a_shot_uses_an_arrow_and_none_is_shot_without(rules):
    quiver = {"name": "Arrows", "most": 1, "ammunition": True}
    game = Game(
        rules,
        FIGHTERS[rules][0] | {"name": "A"},
        FIGHTERS[rules][3] | {"name": "D", "counters": [quiver]},
    )
    game.attack("D", "A")
    assert left(game, "D") == {"Arrows": 0}
    with pytest.raises(Forbidden, match="no Arrows left"):
        game.attack("D", "A")


@pytest.mark.parametrize("rules", FIGHTERS)
@pytest.mark.parametrize("key", ["armour", "weapon_damage", "initiative"])
def test_every_game_takes_what_an_effect_adds(rules, key):
    game = Game(rules)
    game.campaign = four(rules)
    game.do(StartFight())
    game.do(AddEffect(["A"], "Charm", details={key: 2}))
    system, charmed = game.system, game["A"]
    attack, order = system.attack, system.action("attack").details()
    view = {
        "armour": attack.guard,
        "weapon_damage": lambda fighter: attack.strike(fighter, order),
        "initiative": attack.guard if system.schedule.paired else system.schedule.rank,
    }[key]
    assert view(charmed) != view(structs.replace(charmed, effects=()))


@pytest.mark.parametrize("rules", FIGHTERS)
def test_one_who_is_stunned_does_nothing(rules):
    game = Game(rules)
    game.campaign = four(rules)
    game.do(StartFight(["A", "B"]))
    one, other = (game.acting, *({"A", "B"} - {game.acting}))
    game.do(AddEffect([one], "Hold", details={"stuns": True}))
    with pytest.raises(Forbidden, match="cannot act: Hold"):
        game.attack(one, other)
    assert game.do(PlayTactic()).outcomes == ()


def test_an_effect_ends_by_a_test_and_another_follows_by_time():
    onset = {"name": "Onset", "lasts": "2 minutes", "then": "Fever"}
    fever = {"name": "Fever", "harm": 2, "every": "1 minute", "until": "KO"}
    hero = {"name": "A", "KO": 12, "LeP": 30}
    game = Game("hv", hero, tracking="life-points", own_effects=[onset, fever])
    game.do(AddEffect(["A"], "onset"))
    game.rest(4, "minutes", rolls={"test": [13, 19]})
    assert (lost(game, "A"), effects(game, "A")) == (4, ["Fever"])
    assert "Fever ends on A." in said(game.rest(9, "minutes", rolls={"test": 12}))
    assert lost(game, "A") == 6


def test_endless_effects_let_years_pass():
    game = Game("hv", {"name": "A", "KO": 12, "LeP": 30})
    game.do(AddEffect(["A"], "Itch", details={"harm": 1}))
    game.do(AddEffect(["A"], "Troll blood", details={"heal": 9}))
    game.rest(3650)
    assert effects(game, "A") == ["Troll blood"]
    game.rule("damage", "A", amount=6)
    assert game["A"].condition.marks
    game.rest(1, "minutes")
    assert not game["A"].condition.marks


def test_the_forecast_counts_a_poison_that_has_done_nothing_yet():
    game = Game("hv", {"name": "A", "KO": 12, "LeP": 30}, tracking="life-points")
    game.do(AddEffect(["A"], "Bane", details={"harm": 25, "every": "1 hour", "lasts": "2 times"}))
    assert forecast(game.campaign)[0].dead == 1
    game.rest(2, "hours")
    assert game.state("A") is State.DEAD


def test_all_of_it_is_stored_and_undone(tmp_path):
    campaign = scathe.Campaign.create(tmp_path / "x.scathe", EXAMPLES / "hv.toml")
    campaign.act(DRAGON, "Fire breath", "Alrik", "Mirhiban", seed=1)
    campaign.add_effect("Drachenspeichel", "Alrik", rolls={"lasts": 1})
    campaign.set_counter("Arrows", "Alrik", by=-5)
    again = scathe.Campaign(tmp_path / "x.scathe")
    assert again.fighter("Alrik").counters["Arrows"] == 7
    again.rest(10, "minutes")
    assert again.fighter("Alrik").effects == ()
    again.undo()
    assert again.fighter("Alrik").effects == ("Drachenspeichel",)


def test_a_game_that_declares_no_hook_has_own_actions_all_the_same():
    game = Game("zones")
    game.campaign = load(EXAMPLES / "zones.toml")
    game.campaign = game.campaign.but(system=replace(game.system, own=type(game.system.own)()))
    game.act(DRAGON, "Fire breath", "Rogue", rolls={"amount": "3,4"})
    assert [wound.size for wound in game["Rogue"].condition.wounds] == [7]
    with pytest.raises(BadInput, match="armour: the rules of this game have no place"):
        game.do(AddEffect(["Rogue"], "Charm", details={"armour": 1}))
