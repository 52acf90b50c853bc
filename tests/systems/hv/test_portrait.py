import pytest

from scathe.play import players
from scathe.rules import Body, Mark, Table, Track
from tests.playing import Game, example
from tests.systems.hv.arena import duel


def shapes(game, kind):
    return [shape for shape in game.system.sheet(game["Warrior"]) if isinstance(shape, kind)]


def test_the_sheet_for_ko_15_and_34_lep_has_rows_of_3_2_0_3_and_3_boxes():
    game = Game("hv", {"name": "Warrior", "KO": 15, "LeP": 34})
    rows = [(len(track.boxes), track.remark) for track in shapes(game, Track)]
    assert rows == [(3, ""), (2, "+1/+3"), (0, "+2/+6"), (3, "+3/+9"), (3, "")]
    assert shapes(game, Table)[0].rows == ((4, 1, 0), (7, 2, 1), (11, 3, 2), (17, 3, 3), (25, 3, 4))


def test_marks_run_on_past_an_empty_row():
    game = duel()
    game.rule("correct", "Warrior", injuries=6, non_lethal=1)
    marks = [box.mark for box in shapes(game, Track)[3].boxes]
    assert marks == [Mark.STRUCK, Mark.CIRCLED, Mark.EMPTY]


def test_the_body_shows_wounds_and_armour_by_zone():
    game = duel({"RS": {"head": 2}})
    game.rule("correct", "Warrior", head=2)
    head = shapes(game, Body)[0].regions[0]
    assert (head.numbers, head.armour, head.gravity) == ("19–20", "2", 2)


def test_players_cannot_tell_one_countdown_from_another():
    seen, known = set(), set()
    for face in (1, 6):
        game = duel()
        game.rule("correct", "Warrior", {"countdown": face}, injuries=9)
        seen.add(players.sheet(game.campaign, game.campaign.member("Warrior")))
        known.add(tuple(game.system.portrait.picture(game["Warrior"])))
    assert (len(seen), len(known)) == (1, 2)


@pytest.mark.parametrize("tracking", ["injuries", "life-points"])
def test_everyone_in_the_example_has_a_sheet_with_their_weapons(tracking):
    campaign = example("hv", tracking=tracking)
    for member in campaign.members.values():
        weapons = next(
            s for s in campaign.system.sheet(member.fighter) if str(s.title) == "Weapons"
        )
        assert len(weapons.rows) == len(member.fighter.profile.weapons)
