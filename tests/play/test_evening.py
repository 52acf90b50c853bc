"""Foes in groups, dice that no rule calls for, notes, and what follows a fight."""

import pytest

from scathe.dice.entered import Question
from scathe.errors import BadInput
from scathe.play import players
from scathe.play.acting import Ruling
from scathe.play.after_fight import AfterFight, Aid
from scathe.play.fighters import EditFighter, EditFighters
from scathe.play.fights import MoveInOrder, NewInitiative, NextTurn, ShareInitiative, StartFight
from scathe.play.first_aid import healers, needs
from scathe.play.free_rolls import FreeRoll
from scathe.play.likely import likely_act
from scathe.play.notes import AddNote
from scathe.play.order import places
from scathe.render.diary import diary
from scathe.render.language import Language
from scathe.rules import MINUTE, State
from scathe.services.table import DiceInput, play
from scathe.services.tactics import PlayFoes, PlayTactic
from tests.playing import Game, against

GAMES = ["oblivion", "zones", "parlefer", "hv"]
DSA = {"constitution": 12, "life": 30, "initiative": 10, "attack": 12, "parry": 10}


def goblins(rules, count=10, **start):
    game = Game(rules)
    game.campaign = against(rules, count)
    game.do(StartFight(**start))
    return game


def to_the_foes(game):
    while not game.acting.startswith("Goblin"):
        game.do(NextTurn())
    return game


def told(game, *entries):
    return [str(news.headline) for news in players.news(game.campaign, entries)]


@pytest.mark.parametrize("rules", GAMES)
def test_playing_the_foes_goes_up_to_a_hero_and_tells_each_turn(rules):
    game = to_the_foes(goblins(rules, 4, in_groups=True))
    entry = game.do(PlayFoes())
    assert {part.actor.name[:6] for part in entry.parts} == {"Goblin"}
    assert game.campaign.member(game.acting).identity.is_hero
    assert tuple(step for part in entry.parts for step in part.steps) == entry.steps
    assert len(told(game, entry)) == len(entry.parts) > 0
    with pytest.raises(BadInput, match="who is a hero"):
        game.do(PlayFoes())


@pytest.mark.parametrize("rules", GAMES)
def test_playing_the_foes_asks_for_a_players_real_dice(rules):
    game = to_the_foes(goblins(rules, in_groups=True))
    game.do(EditFighters(["heroes"], {"real_dice": True}))
    with pytest.raises(Question) as asked:
        play(game.campaign, PlayFoes(), DiceInput(1, ask="real-dice"))
    assert game.campaign.member(asked.value.person.id).identity.is_hero


def test_the_foes_play_one_round_at_most_and_stop_once_they_have_won():
    orcs = {**DSA, "name": "Ork", "side": "foes", "count": 2}
    game = Game("hv", {**DSA, "name": "Wolf", "side": "beasts", "life": 90}, orcs)
    game.do(StartFight())
    assert len(game.do(PlayFoes()).parts) == 3
    game.rule("damage", "Wolf", amount=500)
    assert len(game.do(PlayFoes()).parts) == 1


def test_players_are_told_nothing_of_a_hidden_foe_among_those_played():
    game = to_the_foes(goblins("hv", 3, in_groups=True))
    game.do(EditFighter("Goblin 2", {"hidden": True}))
    entry = game.do(PlayFoes())
    assert sorted(line[:8] for line in told(game, entry)) == ["Goblin 1", "Goblin 3"]
    assert "Goblin 2" not in diary("", game.campaign, game.log, Language("en"), for_players=True)
    assert "Goblin 2 →" in diary("", game.campaign, game.log, Language("en"))


@pytest.mark.parametrize("rules", GAMES)
def test_a_group_takes_its_turns_in_a_row_whatever_its_wounds(rules):
    game, turns = goblins(rules, in_groups=True), ""
    game.do(Ruling("damage", ["Goblin 3", "Goblin 7"], {"amount": 4}))
    while game.campaign.fight.round == 1:
        turns += "g" if game.acting.startswith("Goblin") else "h"
        game.do(NextTurn())
    assert "g" * 10 in turns


@pytest.mark.parametrize("rules", ["oblivion", "hv"])
def test_a_group_rolls_its_initiative_once(rules):
    game = goblins(rules, in_groups=True)
    for entry in (game.log[0], game.do(NewInitiative()), game.do(ShareInitiative(["foes"]))):
        assert [s.who for s in entry.steps if s.rolled and "Goblin" in s.who] == ["Goblin 1"]
    assert len({place.rank for place in places(game.campaign) if place.group}) == 1


def test_one_who_is_moved_or_set_apart_leaves_the_group():
    game = goblins("hv", 3, in_groups=True)
    game.do(MoveInOrder("Goblin 1"))
    assert game.campaign.fight.groups == ((6, 7),)
    game.do(ShareInitiative(["Goblin 2"], apart=True))
    assert game.campaign.fight.groups == ()
    with pytest.raises(BadInput, match="at least two"):
        game.do(ShareInitiative(["Goblin 2"]))


def test_several_are_edited_at_once_or_not_at_all():
    game = goblins("hv", 3)
    assert str(game.do(EditFighters(["foes"], {"hidden": "yes"})).title).startswith("Hidden: Gob")
    assert sum(member.identity.hidden for member in game.campaign.present()) == 3
    with pytest.raises(BadInput, match="another fighter is called"):
        game.do(EditFighters(["foes"], {"name": "Grolm"}))


def test_dice_for_damage_are_rolled_once_for_all():
    game = goblins("oblivion", 2)
    entry = game.do(Ruling("damage", ["foes"], {"Menge": "2W6-1"}), {"amount": "2,3"})
    assert [game.figures(f"Goblin {n}")["physical"] for n in (1, 2)] == [4, 4]
    assert sum(bool(step.rolled) for step in entry.steps) == 1
    game.rule("heal", "Goblin 1", {"amount": 3}, amount="d6")
    game.rule("damage", "Goblin 1", {"amount": 1}, amount="d6-4")
    assert game.figures("Goblin 1")["physical"] == 1


@pytest.mark.parametrize("rules", GAMES)
def test_bad_dice_for_an_amount_are_refused_under_it(rules):
    for bad in ("0W6", "W6+", "9999W6", "viel Wasser"):
        with pytest.raises(BadInput) as fault:
            Game(rules).rule("damage", 1, amount=bad)
        assert fault.value.path == ("amount",)


def test_players_read_open_rolls_and_public_notes_and_no_others():
    game = Game("zones")
    game.do(FreeRoll("2d6+3", "Luck"), {"amount": "4,2"})
    game.do(FreeRoll("3W6>=5"), {"amount": "5,6,1"})
    game.do(FreeRoll("W20", "Ambush", secret=True))
    game.do(AddNote("The {bridge} is down.", public=True))
    game.do(AddNote("The guide lies."))
    assert told(game, *game.log) == [
        "Luck: 2W6+3 → 9",
        "Free roll: 3W6>=5 → 2 successes",
        "The {bridge} is down.",
    ]
    assert "The guide lies" in diary("", game.campaign, game.log, Language("en"))
    for command in (FreeRoll("many"), FreeRoll(""), FreeRoll("3W6>=9"), AddNote(" ")):
        with pytest.raises(BadInput):
            game.do(command)


@pytest.mark.parametrize("rules", GAMES)
def test_the_end_of_a_fight_treats_the_party_clears_the_foes_and_passes_time(rules):
    game = goblins(rules, 3)
    game.do(PlayTactic("Goblin 1", "flee"), overrule=True)
    for amount in range(11, 40):
        if not needs(game.campaign.but(fight=None), [game.campaign.member(1)]):
            game.rule("damage", 1, amount=amount)
    before = game.campaign.clock
    entry = game.do(AfterFight(first_aid=True, clear_foes=True, minutes=1))
    assert game.campaign.fight is None
    assert [member.id for member in game.campaign.present()] == [1, 2, 3, 4]
    assert entry.parts[1].targets[0].id == 1
    assert game.campaign.clock == before + MINUTE


def test_the_nearest_to_death_is_treated_first_and_no_time_passes_that_would_kill():
    game = goblins("oblivion", 1)
    sturdiness = {"constitution": 4}
    game.do(EditFighters([1, 2], sturdiness))
    game.rule("damage", 1, amount=11)
    game.rule("damage", 2, amount=13)
    start = game.campaign
    entry = game.do(AfterFight(first_aid=True))
    assert [part.targets[0].id for part in entry.parts[1:]] == [2, 1]

    game.campaign = start
    game.do(Ruling("damage", [3, 4], {"amount": 10, "kind": "mental"}))
    entry = game.do(AfterFight(first_aid=True, minutes=10))
    assert game.campaign.clock == start.clock
    assert game.state(2) is State.DYING
    assert str(entry.notices[0]).startswith("No time passes")


def test_a_named_helper_who_can_do_nothing_is_refused():
    with pytest.raises(BadInput, match="no first aid"):
        goblins("hv").do(AfterFight(aid=[Aid(1, 2)]))


def test_healers_are_of_the_party_or_of_the_patients_side():
    campaign = against("zones", 2)
    assert [m.id for m in healers(campaign, campaign.member(1))] == [1, 2, 3, 4]
    assert [m.id for m in healers(campaign, campaign.member(5))] == [1, 2, 3, 4, 5, 6]


def test_the_likely_act_is_what_is_needed_now_and_then_the_last_opponent():
    game = goblins("hv", 3, surprised=["foes"])
    hero = game.campaign.member(game.acting)
    game.attack(hero.id, "Goblin 2", {"attack": 19})
    assert likely_act(game.campaign, hero) is None
    while game.campaign.fight.round == 1 or game.acting != hero.name:
        game.do(NextTurn())
    act = likely_act(game.campaign, hero, reversed(game.log))
    assert (act.action, act.target) == ("attack", game.campaign.member("Goblin 2").id)
    fallen = game.campaign.with_fighters({hero.id: game[hero.id].with_turn(prone=True)})
    assert likely_act(fallen, hero).action == "stand-up"
