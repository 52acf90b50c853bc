import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Ruling
from scathe.play.options import SetOptions
from scathe.play.order import places
from scathe.rules import Mark, State
from scathe.services.table import Table
from tests.systems.oblivion.arena import boxes, pair, started


@pytest.mark.parametrize(
    ("options", "penalties"),
    [
        ({}, [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]),
        ({"monitor_boxes": 16, "wound_steps": "2,6,10"}, [0] * 2 + [1] * 4 + [2] * 4 + [3] * 7),
    ],
)
@pytest.mark.parametrize(("kind", "full"), [("physical", "dying"), ("mental", "unconscious")])
def test_a_monitor_takes_dice_from_its_steps_and_fells_when_full(options, penalties, kind, full):
    game = pair(**options)
    for lost in penalties[1:]:
        assert game.state("A") is State.OK
        game.rule("damage", "A", amount=1, kind=kind)
        assert game.figures("A")["penalty"] == -lost
    assert game.state("A") == full


def test_undo_and_redo_of_a_mental_overflow_work_after_a_restart(tmp_path):
    game, path = started(pair(), A=6, B=2), tmp_path / "saga"
    game.rule("damage", "A", amount=8, kind="mental")
    Table.create(path, game.campaign).do(Ruling("damage", ["A"], {"amount": 6, "kind": "geistig"}))

    def reopened():
        game.campaign = Table(path).read().campaign
        rank = next(place.rank for place in places(game.campaign) if place.member.name == "A")
        return boxes(game, "A"), game.state("A"), game.figures("A")["penalty"], rank, game.order

    fallen = ((4, 10), State.UNCONSCIOUS, -5, 9, ["A", "B"])
    assert reopened() == fallen
    Table(path).store.undo()
    assert reopened() == ((0, 8), State.OK, -3, 11, ["A", "B"])
    Table(path).store.redo()
    assert reopened() == fallen


@pytest.mark.parametrize(("amount", "state"), [(14, State.DYING), (15, State.DEAD)])
def test_death_comes_when_the_overflow_exceeds_the_constitution(amount, state):
    game = pair()
    game.rule("damage", "A", amount=amount)
    assert game.state("A") is state


def test_a_longer_monitor_raises_nobody_from_the_dead():
    game = pair()
    game.rule("damage", "A", amount=15)
    game.do(SetOptions({"monitor_boxes": 16}))
    assert game.state("A") is State.DEAD


def test_healing_clears_boxes_of_one_monitor_but_not_of_the_dead():
    game = pair()
    game.rule("correct", "A", physical=11, mental=2)
    game.rule("heal", "A", amount=3)
    game.rule("heal", "A", amount=5, kind="mental")
    assert (boxes(game, "A"), game.state("A")) == ((8, 0), State.OK)
    game.rule("damage", "A", amount=20)
    with pytest.raises(Forbidden, match="dead"):
        game.rule("heal", "A", amount=20)


def test_a_correction_sets_what_it_names_and_can_take_back_a_death():
    game = pair()
    game.rule("damage", "A", amount=30, kind="mental")
    game.rule("correct", "A", physical=11, stable=True)
    assert (boxes(game, "A"), game.state("A")) == ((11, 10), State.UNCONSCIOUS)
    with pytest.raises(BadInput, match="only 10 boxes"):
        game.rule("correct", "A", mental=11)


def test_the_picture_shows_both_monitors_with_their_steps_and_then_the_overflow():
    game = pair(monitor_boxes=15, wound_steps="2,6,10")
    game.rule("correct", "A", physical=17, mental=3)
    physical, mental, overflow = game.system.portrait.picture(game["A"])
    struck = [sum(box.mark is Mark.STRUCK for box in t.boxes) for t in (physical, mental, overflow)]
    assert struck == [15, 3, 2]
    assert [n for n, box in enumerate(mental.boxes, 1) if box.caption] == [2, 6, 10]
    assert len(overflow.boxes) == 4 + 1


def test_the_sheet_gives_the_unhurt_dice_of_each_weapon_by_the_options():
    game = pair({"GE": 6, "shield": "Round shield"}, combat_value="average")
    game.rule("damage", "A", amount=6)
    table = next(shape for shape in game.system.sheet(game["A"]) if hasattr(shape, "rows"))
    assert list(map(str, table.rows[0])) == [
        "Sword", "8 dice (limit 4)", "11 dice (limit 4)", "3M", "1",
    ]  # fmt: skip
