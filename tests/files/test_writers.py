"""Several processes and threads on one campaign."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from scathe.errors import BadInput, Stale, StorageError
from scathe.files import backups, database
from scathe.services.loading import load
from scathe.services.table import Table
from tests.storing import SCRATCH, new_table, python, scratches

WRITER = """
print("ready"); input()
for _ in range(20): print(Table(path).do(SCRATCH).number)
"""
IS_LOCKED = """
try: sqlite3.connect(path, timeout=0).execute("BEGIN IMMEDIATE")
except sqlite3.OperationalError as error: print(error.sqlite_errorname)
"""


@pytest.fixture
def path(tmp_path):
    return new_table(tmp_path / "night.scathe").path


def outcomes(work, times):
    """What each of several simultaneous calls returned or raised."""
    with ThreadPoolExecutor(times) as pool:
        calls = [pool.submit(work) for _ in range(times)]
    return [call.exception() or call.result() for call in calls]


def test_processes_and_threads_that_write_at_once_all_succeed_in_turn(path):
    def write_and_look():
        numbers = []
        for _ in range(20):
            numbers.append(Table(path).do(SCRATCH).number)
            assert len({m.fighter.condition for m in load(path).members.values()}) == 1
        return numbers

    with ExitStack() as stack:
        writers = [stack.enter_context(python(WRITER, path)) for _ in range(3)]
        assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 3
        for writer in writers:
            print(file=writer.stdin, flush=True)
        numbers = [number for some in outcomes(write_and_look, 4) for number in some]
        numbers += [int(number) for writer in writers for number in writer.stdout]
    assert sorted(numbers) == list(range(1, 141))
    assert scratches(path) == 140


def test_looking_at_a_campaign_does_not_drop_the_lock_of_a_write_in_progress(path):
    with database.transaction(path, write=True):
        assert database.is_database(path)
        load(path)
        backups.back_up(path)
        with python(IS_LOCKED, path) as other:
            assert other.stdout.read() == "SQLITE_BUSY\n"


def test_of_actions_made_against_one_revision_only_one_is_stored(path):
    results = outcomes(lambda: Table(path).do(SCRATCH, revision=0), 6)
    assert sum(isinstance(result, Stale) for result in results) == 5
    assert scratches(path) == 1


def test_of_campaigns_started_under_one_name_only_one_is_made(tmp_path):
    results = outcomes(lambda: new_table(tmp_path / "night.scathe"), 6)
    assert sum(isinstance(result, BadInput) for result in results) == 5
    assert [file.name for file in tmp_path.iterdir()] == ["night.scathe"]


def test_an_action_during_a_restore_is_in_the_kept_copy_or_in_the_campaign(path):
    empty = backups.keep(path, "empty-")
    with ThreadPoolExecutor(2) as pool:
        actions = [pool.submit(Table(path).do, SCRATCH) for _ in range(40)]
        kept = [backups.restore(path, empty) for _ in range(4)]
    assert not any(action.exception() for action in actions)
    assert sum(map(scratches, [*kept, path])) == 40


def test_a_campaign_that_stays_busy_is_named_and_not_taken_for_damaged(path, monkeypatch):
    backup = backups.back_up(path)
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)
    with database.transaction(path, write=True):
        for change in (lambda: Table(path).do(SCRATCH), lambda: backups.restore(path, backup)):
            with pytest.raises(StorageError, match=r"night\.scathe: another program keeps it busy"):
                change()
