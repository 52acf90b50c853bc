import pytest

from scathe.errors import Forbidden
from scathe.play.fights import EndFight, NextTurn, StartFight
from scathe.rules import Outcome, State
from tests.systems.zones.arena import VICTIM, exhaustion, game, hurt, sizes, strike, tire


def fight(*others, **options):
    table = game(None, None, *others, **options)
    table.do(StartFight())
    return table


def test_wounds_are_noted_apart_and_exhaustion_as_one():
    table = game()
    for amount in (6, 2):
        hurt(table, amount)
        tire(table, amount)
    assert (sizes(table), exhaustion(table), table.figures("B")["life_left"]) == ([6, 2], 8, 24)


@pytest.mark.parametrize(
    ("size", "grade", "zp"),
    [
        (1, "scratch", 10), (3, "scratch", 10), (4, "light", 9), (7, "light", 9),
        (8, "severe", 7), (12, "severe", 7), (13, "very-severe", 4),
    ],
)  # fmt: skip
def test_the_size_of_a_wound_gives_its_class_and_the_zp_lost(size, grade, zp):
    table = fight()
    hurt(table, size)
    assert (table.figures("B")["wounds"][0]["class"], table.figures("B")["zp"]) == (grade, zp)


@pytest.mark.parametrize("harm", [hurt, tire])
@pytest.mark.parametrize(("left", "penalty"), [(14, 0), (13, -2), (7, -2), (6, -4), (1, -4)])
def test_thresholds_are_rounded_down_and_count_exhaustion_too(harm, left, penalty):
    table = game(b={"life": 27})
    harm(table, 27 - left)
    assert table.figures("B")["penalty"] == penalty


def test_the_threshold_penalty_is_on_attack_defence_and_healing():
    table = game()
    tire(table, 20, "A")
    tire(table, 20)
    assert strike(table, attack=15) is Outcome.MISS
    assert strike(table, attack=16, defence=16) is Outcome.WARDED
    assert strike(table, attack=16, defence=15, damage="1,1") is Outcome.HIT
    table.act("A", "first-aid", "B", rolls={"healing": 15})
    assert table["B"].condition.wounds[0].treatment == "none"


def test_exhaustion_costs_no_zp():
    table = fight()
    tire(table, 15)
    assert table.figures("B")["zp"] == 10


def test_exhaustion_knocks_out_at_0_lp_but_never_wounds_or_kills():
    table = game()
    tire(table, 39)
    assert table.state("B") is State.OK
    tire(table, 1)
    assert table.state("B") is State.UNCONSCIOUS
    tire(table, 500)
    assert (table.state("B"), sizes(table)) == (State.UNCONSCIOUS, [])


@pytest.mark.parametrize(("life", "deadly"), [(40, 60), (25, 37)])
def test_wounds_of_one_and_a_half_times_the_lp_kill(life, deadly):
    table = game(b={"life": life})
    hurt(table, deadly - 1)
    assert table.state("B") is State.UNCONSCIOUS
    hurt(table, 1)
    assert table.state("B") is State.DEAD


@pytest.mark.parametrize("zone", ["head", "heart"])
@pytest.mark.parametrize(
    ("size", "state"),
    [(7, State.OK), (8, State.UNCONSCIOUS), (12, State.UNCONSCIOUS), (13, State.DEAD)],
)
def test_head_and_heart_knock_out_when_severe_and_kill_when_very_severe(zone, size, state):
    table = game()
    hurt(table, size, zone)
    assert table.state("B") is state


@pytest.mark.parametrize("zone", ["chest", "belly"])
def test_a_wound_to_the_body_only_costs_lp(zone):
    table = game()
    hurt(table, 15, zone)
    figures = table.figures("B")
    assert table.state("B") is State.OK
    assert (figures["attack_penalty"], figures["defence_penalty"]) == (0, 0)


@pytest.mark.parametrize(("wounds", "penalty"), [((7, 7), 0), ((8, 12), -2), ((13, 8), -4)])
def test_only_the_worst_arm_and_the_worst_leg_count(wounds, penalty):
    table = game({"life": 100}, {"life": 100})
    for size, side in zip(wounds, ("right", "left"), strict=True):
        hurt(table, size, f"{side} forearm", "A")
        hurt(table, size, f"{side} shin")
    assert table.figures("A")["defence_penalty"] == table.figures("B")["attack_penalty"] == 0
    assert strike(table, attack=13 - penalty) is Outcome.MISS
    assert strike(table, attack=14 - penalty, defence=14 - penalty) is Outcome.WARDED
    assert strike(table, attack=14 - penalty, defence=13 - penalty) is Outcome.HIT


def test_the_highest_zp_acts_first_and_lost_zp_move_a_fighter_down():
    table = fight(VICTIM | {"name": "C", "zp": 8})
    assert table.order == ["A", "B", "C"]
    strike(table)
    assert (table.order, table.acting) == (["A", "C", "B"], "A")
    for _ in range(3):
        table.do(NextTurn())
    assert (table.campaign.fight.round, table.order) == (2, ["A", "B", "C"])


def test_at_0_zp_the_action_is_lost():
    table = fight()
    hurt(table, 13)
    hurt(table, 13)
    with pytest.raises(Forbidden, match="no ZP left"):
        table.attack("B", "A")
    table.do(NextTurn())
    assert (table.campaign.fight.round, table.acting) == (2, "A")
    assert table.figures("B")["zp"] == 10


def test_ties_are_drawn_anew_each_round():
    table, first = game({"zp": 10}), set()
    table.do(StartFight())
    for _ in range(12):
        first.add(table.acting)
        table.do(NextTurn())
        table.do(NextTurn())
    assert first == {"A", "B"}
    assert table.campaign.clock == 12 * 3


def test_a_fighter_has_one_action_a_round():
    table = fight()
    strike(table, damage="1,1")
    for action in ("attack", "first-aid"):
        with pytest.raises(Forbidden, match="used their action"):
            table.act("A", action, "B")
    table.do(EndFight())
    assert [strike(table), strike(table)] == [Outcome.HIT] * 2


def test_the_surprised_lose_their_first_action():
    table = game()
    table.do(StartFight(surprised=["A"]))
    assert table.acting == "B"
    table.do(NextTurn())
    assert (table.campaign.fight.round, table.acting) == (2, "A")


def test_one_who_is_brought_round_in_a_later_round_can_act():
    table = fight(VICTIM | {"name": "C", "zp": 11, "heal_wounds": 0})
    strike(table, attack=1)
    hurt(table, 8, "head", "A")
    for _ in range(3):
        table.do(NextTurn())
    table.act("C", "heal-wounds", "A", rolls={"healing": 14})
    table.do(NextTurn())
    assert strike(table) is Outcome.HIT
