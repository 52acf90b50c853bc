"""The history: undo and redo across restarts, and across a change of a system's state."""

from dataclasses import replace

import pytest
from msgspec import Struct

from scathe.errors import BadInput, Stale, StorageError
from scathe.files import contents
from scathe.play.acting import Act, Ruling
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, EditFighter, RemoveFighters
from scathe.play.fights import EndFight, NextTurn, StartFight
from scathe.play.log import Entry, Topic
from scathe.play.rest import PassTime
from scathe.rules.registry import load_system, system_ids
from scathe.services.table import DiceInput, Table, play
from scathe.text import Text
from tests.playing import example
from tests.storing import SCRATCH, new_table, python, scratches


@pytest.fixture
def table(tmp_path):
    return new_table(tmp_path / "night.scathe", scratches=3)


def an_evening(table):
    first, *_, last = table.read().campaign.present()
    yield StartFight()
    for _ in range(8):
        campaign = table.read().campaign
        if (acting := campaign.fight.acting) is not None:
            yield Act(acting, "attack", first.id if acting == last.id else last.id)
        yield NextTurn()
    yield AddEffect([first.id], "Segen", 2, lasts=3)
    yield AddFighter({"name": "Éloïse d’Œuvre"}, like=first.id, join=True)
    yield EditFighter(first.id, {"name": "Jörg Weißdorn", "hidden": True})
    yield Ruling("damage", [first.id], {"amount": 3})
    yield RemoveFighters([last.id])
    yield EndFight()
    yield PassTime(2, "days")


@pytest.mark.parametrize("rules", system_ids())
def test_each_state_of_an_evening_comes_back_exactly_after_a_restart(tmp_path, rules):
    path, states = tmp_path / "night.scathe", [example(rules)]
    for seed, command in enumerate(an_evening(Table.create(path, states[0]))):
        dice_input = DiceInput(seed=seed, overrule=True)
        states.append(play(states[-1], command, dice_input)[0])
        Table(path).do(command, dice_input)
        assert Table(path).read().campaign == states[-1]
    log = Table(path).store.entries()
    for state, entry in zip(states[-2::-1], reversed(log), strict=True):
        assert (Table(path).store.undo(), Table(path).read().campaign) == (entry, state)
    for state, entry in zip(states[1:], log, strict=True):
        assert (Table(path).store.redo(), Table(path).read().campaign) == (entry, state)


def test_one_process_redoes_what_another_undid(table):
    with python("Table(path).store.undo(); Table(path).store.undo()", table.path) as other:
        assert other.wait() == 0
    assert table.store.redo().number == scratches(table.path) == 2


def test_what_another_process_does_to_the_fight_and_the_clock_is_read_at_once(table):
    table.do(StartFight(), DiceInput(seed=1))
    before = table.read().campaign
    assert before.fight
    program = """
from scathe.play.fights import NextTurn
for _ in range(2): Table(path).do(NextTurn())
"""
    with python(program, table.path) as other:
        assert other.wait() == 0
    after = table.read().campaign
    assert (after.fight.round, after.clock > before.clock) == (before.fight.round + 1, True)


def test_a_new_action_takes_the_place_of_all_that_was_undone(table):
    table.store.undo()
    table.store.undo()
    assert table.do(SCRATCH).number == scratches(table.path) == 2
    with pytest.raises(BadInput, match="nothing to redo"):
        table.store.redo()


def test_undo_stops_at_the_start(table):
    assert [table.store.undo().number for _ in range(3)] == [3, 2, 1]
    with pytest.raises(BadInput, match="nothing to undo"):
        table.store.undo()


def test_the_revision_rises_with_undo_and_redo_so_that_neither_is_done_twice(table):
    table.store.undo(revision=3)
    with pytest.raises(Stale):
        table.store.undo(revision=3)
    table.store.redo(revision=4)
    assert (table.store.revision(), scratches(table.path)) == (5, 3)


@pytest.mark.parametrize(
    ("last", "before", "numbers"),
    [
        (2, None, [2, 3]),
        (10**30, None, [1, 2, 3]),
        (0, None, []),
        (1, 3, [2]),
        (None, 10**30, [1, 2, 3]),
        (5, -(10**30), []),
    ],
)
def test_the_log_is_read_in_pages(table, last, before, numbers):
    assert [entry.number for entry in table.store.entries(last, before)] == numbers


def test_a_refused_action_leaves_the_file_as_it_was(table):
    before = table.path.read_bytes()
    with pytest.raises(BadInput):
        table.do(Ruling("damage", ["Greta", "Nobody"], {"amount": 1}))
    assert table.path.read_bytes() == before


def test_a_state_that_could_not_be_read_again_is_not_stored(table):
    def faulty_rule(campaign):
        halved = campaign.members[1].fighter.with_condition(lost=1.5)
        return campaign.with_fighters({1: halved}), Entry(Topic.RULING, Text("Damage"))

    with pytest.raises(StorageError, match="cannot be stored"):
        table.store.commit(faulty_rule)
    assert scratches(table.path) == 3


class HalfPoints(Struct, frozen=True, forbid_unknown_fields=True):
    halves: int = 0


def count_in_halves(part, values):
    return {"halves": 2 * values["lost"]} if part == "condition" else values


def graze(campaign):
    fighter = campaign.members[1].fighter
    grazed = fighter.with_condition(halves=fighter.condition.halves + 1)
    return campaign.with_fighters({1: grazed}), Entry(Topic.RULING, Text("Damage"))


@pytest.fixture
def newer_rules(monkeypatch):
    """Brawl's next version, until `undo` is called on this."""
    newer = replace(load_system("brawl"), condition=HalfPoints, migrations=[count_in_halves])
    monkeypatch.setattr(contents, "stored_system", lambda rules, file: newer)
    return monkeypatch


def halves(table):
    return [member.fighter.condition.halves for member in table.read().campaign.members.values()]


def test_older_state_is_migrated_as_it_is_read_and_the_file_stays_as_it_is(table, newer_rules):
    before = table.path.read_bytes()
    assert halves(table) == [6, 6]
    assert table.path.read_bytes() == before


def test_undo_and_redo_cross_a_migration_of_state(table, newer_rules):
    table.store.commit(graze)
    seen = [halves(table)]
    for move in [table.store.undo] * 2 + [table.store.redo] * 2:
        move()
        seen.append(halves(table))
    assert seen == [[7, 6], [6, 6], [4, 4], [6, 6], [7, 6]]


def test_state_from_newer_rules_is_named_and_left_untouched(table, newer_rules):
    table.store.commit(graze)
    newer_rules.undo()
    before = table.path.read_bytes()
    for use in (table.read, table.store.undo, lambda: table.do(SCRATCH)):
        with pytest.raises(StorageError, match=r"night\.scathe: .* newer version of its rules"):
            use()
    assert table.path.read_bytes() == before


def test_older_rules_do_not_redo_their_way_into_state_that_they_cannot_read(table, newer_rules):
    table.store.commit(graze)
    table.store.undo()
    newer_rules.undo()
    with pytest.raises(StorageError, match="newer version of its rules"):
        table.store.redo()
    assert scratches(table.path) == 3
