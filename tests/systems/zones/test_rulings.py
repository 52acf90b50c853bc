import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Ruling
from scathe.play.options import SetOptions
from scathe.rules import State
from tests.systems.zones.arena import exhaustion, game, hurt, sizes, tire, zones


def test_damage_passes_armour_and_has_a_named_a_rolled_or_no_zone():
    table = game(b={"armour": 9})
    hurt(table, 1)
    hurt(table, 2, "Bauch")
    table.rule("damage", "B", amount=3, zone="random", rolls={"zone": 9})
    hurt(table, 0)
    assert (sizes(table), zones(table)) == ([1, 2, 3], [None, "belly", "right-forearm"])


def test_healing_closes_the_worst_wounds_first_or_the_one_named():
    table = game()
    for size in (2, 6, 4):
        hurt(table, size)
    table.rule("heal", "B", amount=7)
    assert sizes(table) == [2, 3]
    table.rule("heal", "B", amount=7, wound=1)
    assert sizes(table) == [3]


def test_the_dead_are_healed_only_by_overruling():
    table = game()
    hurt(table, 14, "head")
    with pytest.raises(Forbidden, match="B is dead"):
        table.rule("heal", "B", amount=14)
    table.do(Ruling("heal", ["B"], {"amount": 1}), overrule=True)
    assert table.state("B") is State.DEAD
    table.do(Ruling("heal", ["B"], {"amount": 1}), overrule=True)
    assert table.state("B") is State.OK


def test_milder_options_do_not_raise_the_dead():
    table = game()
    hurt(table, 60)
    table.do(SetOptions({"death_at": 2}))
    assert table.state("B") is State.DEAD


def test_a_correction_changes_only_what_it_names():
    table = game()
    hurt(table, 14, "head")
    tire(table, 3)
    table.rule("correct", "B", wounds="6 Brust; 2")
    assert (sizes(table), zones(table), exhaustion(table)) == ([6, 2], ["chest", None], 3)
    assert table.state("B") is State.OK
    table.rule("correct", "B", wounds="0")
    assert sizes(table) == []
    with pytest.raises(BadInput, match="did you mean “chest”"):
        table.rule("correct", "B", wounds="6 chets")


def test_a_correction_sent_back_as_it_was_offered_changes_nothing():
    table = game()
    hurt(table, 9, "head")
    hurt(table, 13, "left shin")
    hurt(table, 9, "head")
    tire(table, 3)
    table.act("A", "first-aid", "B", rolls={"healing": 20})
    table.rule("infect", "B")
    table.rest(7, "rounds")
    before = table["B"]
    table.rule("correct", "B", **table.system.action("correct").prefill(before))
    assert table["B"] == before


def test_twin_wounds_keep_their_own_hours_through_a_correction():
    table = game()
    hurt(table, 5)
    table.rest(12, "hours")
    hurt(table, 5)
    table.rule("correct", "B", wounds="5; 5")
    table.rest(12, "hours")
    assert sizes(table) == [4, 5]
