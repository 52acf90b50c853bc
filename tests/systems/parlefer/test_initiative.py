"""The initiative that passes, and the paired schedule that it drives."""

from collections import Counter

import pytest

from scathe.errors import Forbidden
from scathe.play import fights
from scathe.play.fights import LeaveFight, NextTurn
from scathe.play.order import pair_tags
from scathe.rules import Outcome, State
from scathe.services.tactics import PlayTactic
from tests.playing import Game
from tests.systems.parlefer.arena import blow, fight, left, person, rolled, sums, told

PARRY = "Score for the parry"


def at_speed(name, speed, **values):
    return person(name, weapons={"name": "short sword", "speed": speed}, **values)


def engaged(a=None, b=None, **options):
    """Round 2 of a duel, in which A has the initiative and nobody is hurt."""
    game = fight(person("A", **a or {}), person("B", **b or {}), **options)
    blow(game, 2, 7, wins="A", defence="parry")
    assert now(game) == (2, "A")
    return game


def melee(count=3):
    """A, B, C and D, whose weapons put them in this order."""
    return fight(*(at_speed(name, -n) for n, name in enumerate("ABCD"[:count])))


def now(game):
    return game.campaign.fight.round, game.acting


def tags(game, name):
    return [str(tag) for tag in pair_tags(game.campaign, game.campaign.member(name))]


def test_the_opening_is_under_speed_and_weapon_speed_and_minus_2_for_not_declaring():
    game = fight(person("A", speed=7, weapons="war axe"), person("B", speed=6, weapons="mace"))
    assert sums(blow(game, 10, wins="A"), "Score for the initiative") == [5, 3]


def test_nobody_has_minus_2_if_both_declare():
    game = fight(person("A"), person("B"))
    assert sums(blow(game, 10, wins="A", both_declare=True), "Score for the initiative") == [5, 5]


@pytest.mark.parametrize(("lot", "attacks"), [(1, True), (2, False)])
def test_a_tie_at_the_opening_goes_by_lot(lot, attacks):
    game = fight(person("A"), person("B"))
    entry = game.attack("A", "B", rolls={"A:initiative": "=8", "B:initiative": "=6", "lot": lot})
    assert ("attack" in rolled(entry)) is attacks


def test_whoever_wins_the_opening_attacks_in_the_same_round():
    game = melee(2)
    assert blow(game, None, wins="B").outcomes == (Outcome.NO_ATTACK,)
    assert now(game) == (1, "B")
    assert rolled(blow(game, 10, by="B", at="A")) == ["attack"]


def test_the_slower_may_declare_the_first_attack_without_overruling():
    game = melee(2)
    assert not blow(game, 2, 10, by="B", at="A", wins="B").is_overruled
    assert now(game) == (2, "B")


def test_one_who_declares_out_of_order_and_loses_leaves_the_turn_where_it_was():
    game = melee(2)
    blow(game, None, by="B", at="A", wins="A")
    assert now(game) == (1, "A")


def test_a_miss_passes_the_initiative():
    game = engaged()
    blow(game, 8)
    assert now(game) == (3, "B")


def test_a_failed_defence_leaves_the_initiative_with_the_attacker():
    game = engaged()
    blow(game, 7, 8)
    assert now(game) == (3, "A")


@pytest.mark.parametrize(("parry", "leader"), [(5, "A"), (4, "A"), (3, "B")])
def test_after_a_parry_the_higher_margin_plus_weapon_speed_attacks_and_a_tie_stays(parry, leader):
    game = engaged({"weapons": "long sword"}, {"weapons": "war axe"})
    blow(game, 5, parry)  # 2 - 1 against 7 - parry - 2
    assert game.acting == leader


@pytest.mark.parametrize(
    ("options", "details", "leader"),
    [({}, {}, "B"), ({}, {"dodge_speed": -3}, "A"), ({"dodge_speed": -6}, {}, "A")],
)
def test_a_dodge_has_speed_minus_2_unless_the_game_master_says_otherwise(options, details, leader):
    game = engaged(**options)
    blow(game, 7, 2, defence="dodge", **details)  # margins 0 and 3
    assert game.acting == leader


def test_after_a_dodged_powerful_blow_only_the_riposte_is_defended_at_minus_2():
    game = engaged()
    blow(game, 6, 2, blow="powerful", defence="dodge")
    assert sums(blow(game, 2, 5, by="B", at="A"), PARRY) == [5]
    assert sums(blow(game, 2, 5, by="B", at="A"), PARRY) == [7]


def test_there_is_no_riposte_if_the_attacker_keeps_the_initiative():
    game = engaged()
    blow(game, 2, 5, blow="powerful", defence="dodge")
    blow(game, 10)
    assert sums(blow(game, 2, 5, by="B", at="A"), PARRY) == [7]


def test_the_one_without_the_initiative_may_attack_only_if_overruled():
    game = engaged()
    with pytest.raises(Forbidden):
        blow(game, 2, 7, by="B", at="A")
    assert blow(game, 2, 7, by="B", at="A", overrule=True).is_overruled
    assert now(game) == (3, "B")


def test_two_alone_have_one_exchange_in_each_round_of_2_seconds():
    game = engaged()
    for _ in range(6):
        other = "B" if game.acting == "A" else "A"
        blow(game, 10, by=game.acting, at=other)
    assert (game.campaign.fight.round, game.campaign.clock) == (8, 14)


def test_a_turn_without_a_blow_hands_the_initiative_over():
    game = engaged()
    assert "B takes the initiative" in told(game.do(NextTurn()))
    assert now(game) == (2, "B")
    game.do(NextTurn())
    assert now(game) == (3, "A")


def test_the_initiative_can_be_yielded_only_by_the_one_who_has_it():
    game = engaged()
    with pytest.raises(Forbidden, match="does not hold"):
        game.act("B", "yield", "A")
    game.act("A", "yield", "B")
    assert now(game) == (2, "B")


def test_the_order_is_by_the_speed_of_the_weapon_in_hand():
    game = fight(person("A", weapons=["war axe", "dagger"]), person("B"))
    assert game.order == ["B", "A"]
    game.act("A", "wield", weapon="dague")
    game.do(NextTurn())
    game.do(NextTurn())
    assert game.order == ["A", "B"]


def test_a_kick_leaves_the_sword_in_the_hand():
    game = engaged({"brawling": 4})
    blow(game, 10, weapon="kick")
    assert sums(blow(game, 2, 2, by="B", at="A"), PARRY) == [7]


def test_each_pair_keeps_its_own_initiative():
    game = melee(4)
    blow(game, 10, wins="A")
    assert now(game) == (1, "C")
    blow(game, 2, 7, by="C", at="D", wins="C")
    assert now(game) == (2, "B")
    assert [tags(game, name) for name in "AC"] == [
        ["defends against B"],
        ["has the initiative against D"],
    ]


def test_an_engaged_fighter_waits_for_their_turn():
    game = melee(4)
    blow(game, 2, 7, wins="A")
    blow(game, 2, 7, by="C", at="D", wins="C")
    with pytest.raises(Forbidden, match="not the turn of C"):
        blow(game, 2, 7, by="C", at="D")


def test_a_second_opponent_lowers_the_defence_against_both_until_one_falls():
    game = melee()
    assert sums(blow(game, 2, 6, wins="A"), PARRY) == [7]
    assert sums(blow(game, 2, 6, by="C", wins="C"), PARRY) == [6]
    assert sums(blow(game, 2, 6), PARRY) == [6]
    game.rule("damage", "A", amount=14, kind="vitality")
    assert sums(blow(game, 2, 6, by="C"), PARRY) == [7]


def test_one_who_leads_two_pairs_attacks_once_a_round_and_keeps_both():
    game = melee()
    blow(game, 2, 7, wins="A")
    blow(game, None, by="C", at="A", wins="A")
    assert now(game) == (2, "A")
    blow(game, 2, 7, at="C")
    assert now(game) == (3, "A")
    assert tags(game, "A") == ["has the initiative against B, C"]


def test_a_pair_has_one_exchange_a_round_even_if_the_initiative_has_passed():
    game = melee()
    blow(game, 10, wins="A")
    blow(game, None, by="C", wins="B")
    assert now(game) == (1, "B")
    with pytest.raises(Forbidden, match="have had their exchange"):
        blow(game, 10, by="B", at="A")


@pytest.mark.parametrize("net", [35, 0])
def test_a_leader_who_falls_or_leaves_frees_the_opponent(net):
    game = melee()
    blow(game, 2, 7, wins="A")
    if net:
        game.rule("damage", "A", amount=net)
        game.rule("damage", "A", amount=net)
    else:
        game.do(LeaveFight(["A"]))
    game.do(NextTurn())
    assert now(game) == (1, "B")


def test_a_leader_whose_blows_cannot_succeed_holds_nobody_back():
    game = engaged({"skill": 6})
    game.rule("damage", "A", amount=35)
    assert blow(game, 2, by="B", at="A").outcomes == (Outcome.HIT,)


def test_the_helpless_are_struck_without_an_opening():
    game = melee()
    game.rule("damage", "B", amount=14, kind="vitality")
    assert rolled(blow(game, 5)) == ["attack"]
    assert now(game) == (1, "C")


def test_a_shot_uses_the_turn_and_engages_nobody():
    game = fight(person("A", weapons="bow"), at_speed("B", -1))
    assert rolled(blow(game, 10)) == ["attack"]
    assert (now(game), tags(game, "A")) == ((1, "B"), [])


def test_an_engaged_archer_strikes_back_in_melee_and_a_shot_gives_up_the_initiative():
    game = fight(person("A", weapons=["bow", "dagger"]), person("B"))
    blow(game, 10, by="B", at="A", wins="B")
    assert sums(blow(game, 2, 7), PARRY) == [7]
    blow(game, 7, 10, weapon="bow")
    assert now(game) == (4, "B")


def test_shooting_at_a_third_hands_the_initiative_to_the_opponent():
    game = fight(person("A", weapons=["dagger", "javelin"]), person("B"), at_speed("C", -3))
    blow(game, 2, 7, wins="A")
    game.do(NextTurn())
    blow(game, 10, at="C", weapon="javelin")
    assert now(game) == (2, "B")


def test_the_surprised_have_no_turn_and_no_initiative_in_the_first_round():
    game = fight(at_speed("A", -2), person("B"), person("C"), surprised=["B", "C"])
    assert rolled(blow(game, 10)) == ["attack"]
    assert game.campaign.fight.round == 2
    assert game.acting in ("B", "C")


def test_the_one_with_the_initiative_flees_without_a_roll():
    game = engaged()
    assert rolled(game.act("A", "flee", "B")) == []
    assert (now(game), tags(game, "B")) == ((2, "B"), [])


def test_the_one_without_it_must_outrun_the_opponent_and_tries_once_a_round():
    game = engaged(b={"armour": "mail", "skill": 8})
    entry = game.act("B", "flee", "A", rolls={"A:initiative": "=5", "B:initiative": "=5"})
    assert sums(entry, "Score for the initiative") == [4, 5]
    with pytest.raises(Forbidden, match="failed to get away"):
        game.act("B", "flee", "A")
    blow(game, 2, 7)
    game.act("B", "flee", "A", rolls={"A:initiative": "=5", "B:initiative": "=3"})
    assert (now(game), tags(game, "A")) == ((3, "A"), [])


def test_stabilising_in_a_fight_costs_the_turn_and_the_initiative():
    game = engaged({"resistance": 9, "health": 9})
    game.rule("damage", "A", amount=18)
    game.act("A", "stabilise", rolls={"stabilising": "=2"})
    assert (now(game), game.figures("A")["bleeding"]) == ((2, "B"), 0)


def test_nobody_bleeds_while_the_rounds_go_by():
    game = engaged()
    game.rule("damage", "B", amount=21)
    for _ in range(70):
        game.do(NextTurn())
    assert game.campaign.clock > 60
    assert left(game) == 10


def standing(game):
    return [m for m in game.campaign.present() if not game.system.has_lost(m.fighter)]


@pytest.mark.parametrize("seed", range(8))
def test_a_group_fight_runs_to_its_end_with_no_overruling_and_no_second_attack(seed):
    game, attacks = Game("parlefer"), Counter()
    game.log += [None] * 1000 * seed  # the dice follow the length of the log
    game.do(fights.StartFight())
    while len({member.identity.side for member in standing(game)}) > 1:
        number, actor = game.campaign.fight.round, game.campaign.member(game.acting)
        assert number < 200
        assert game.state(actor.name) is State.OK
        entry = game.do(PlayTactic())
        if entry.outcomes not in ((), (Outcome.NO_ATTACK,)):
            both = frozenset((actor.id, entry.targets[0].id))
            attacks.update([(number, actor.id), (number, both)])
    assert set(attacks.values()) == {1}
