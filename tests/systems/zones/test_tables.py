"""Every lost table can be replaced from a roster, and is validated."""

import pytest

from scathe.errors import BadInput
from scathe.play.fights import StartFight
from scathe.play.options import SetOptions
from scathe.rules import Body, Outcome, State, Table
from scathe.services.loading import load
from scathe.systems.zones.options import Options
from scathe.systems.zones.system import SYSTEM
from tests.playing import Game
from tests.systems.zones.arena import game, hurt, sizes, strike, tire, zones

CHART = [
    "1-2 Kopf",
    {"numbers": 3, "name": "Hals", "part": "head"},
    {"numbers": [4, 20], "name": "Brust"},
    "5-6 belly", "7-8 right arm", "9-10 left arm", "11-12 right thigh", "13-14 left thigh",
    "15-16 right shin", "17-18 left shin", "19 heart",
]  # fmt: skip


def shape(table, kind, title):
    shapes = SYSTEM.sheet(table["B"])
    return next(s for s in shapes if isinstance(s, kind) and str(s.title).startswith(title))


def test_a_roster_in_german_replaces_a_table(tmp_path):
    path = tmp_path / "roster.toml"
    path.write_text(
        'rules = "zones"\n[options]\n"Wundgrößen" = [3, 6, 9]\n'
        '[[options.Grenzwerte]]\nAnteil = "1/3"\nMalus = -7\n'
        '[[fighter]]\nname = "B"\nLP = 20\nWaffe = "Streitaxt"\nRS = 2\n',
        encoding="utf-8",
    )
    options = load(path).options
    assert (options.wound_sizes, options.thresholds[0].penalty) == ((3, 6, 9), -7)


def test_another_chart_decides_zone_armour_aim_and_effects():
    table = game({"attack": 6}, {"armour": {"value": 1, "covers": "head, arms"}}, zones=CHART)
    strike(table, zone=20)
    strike(table, zone=7)
    assert strike(table, aim="head", damage="1,1") is Outcome.HIT  # two numbers: 21 will do
    strike(table, zone=3)
    assert (zones(table), sizes(table)) == (["chest", "right-arm", "head", "Hals"], [9, 8, 4, 8])
    assert table.state("B") is State.UNCONSCIOUS


def test_another_wound_table_decides_class_zp_and_effects():
    table = game(
        wound_sizes="2,3,4", zp_lost="1,2,3,4", arm_penalties="-1,-2,-3,-5",
        leg_penalties="0,-7,-7,-7", knockout_from="leicht", fatal_from="never", knockout_minutes=5,
        default_zp=20,
    )  # fmt: skip
    table.do(StartFight())
    hurt(table, 4, "left forearm")
    hurt(table, 2, "left shin")
    figures = table.figures("B")
    assert (figures["zp"], figures["attack_penalty"], figures["defence_penalty"]) == (14, -5, -7)
    hurt(table, 20, "head")
    assert table.state("B") is State.UNCONSCIOUS
    table.rest(5, "minutes")
    assert table.state("B") is State.OK


@pytest.mark.parametrize(("lost", "penalty"), [(9, 0), (10, -1), (26, -1), (27, -7)])
def test_other_thresholds_apply_in_any_order(lost, penalty):
    table = game(thresholds="1/3: -7; 75 %: -1")
    tire(table, lost)
    assert table.figures("B")["penalty"] == penalty


def test_death_by_wounds_can_come_sooner():
    table = game(death_at="1,25")
    hurt(table, 50)
    assert table.state("B") is State.DEAD


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ({"zones": CHART[:-1]}, "zones: no zone has the numbers: 19"),
        ({"zones": [*CHART, "4 left leg"]}, "given twice: 4"),
        ({"zones": [*CHART[:-1], "19 belly"]}, "several zones are called belly"),
        ({"zones": ["1-3 head"]}, "one or two numbers, not 3"),
        ({"zones": ["21 head"]}, "cannot show 21"),
        ({"zones": [{"numbers": 1, "name": "Hals"}]}, "which part of the body"),
        ({"zones": ["head"]}, "is not a zone"),
        ({"wound_sizes": [4, 4, 13]}, "wound_sizes: give three rising"),
        ({"wound_sizes": [4, 8]}, "wound_sizes: give three rising"),
        ({"zp_lost": [0, -1, -3, -6]}, "zp_lost: give four numbers of 0 or more"),
        ({"arm_penalties": [0, 0, 2, 4]}, "arm_penalties: give four numbers of 0 or less"),
        ({"leg_penalties": []}, "leg_penalties: give four"),
        ({"thresholds": ["1/2: 2"]}, "at most 0"),
        ({"thresholds": ["3/2: -2"]}, "between 0 and 1"),
        ({"thresholds": ["1/0: -2"]}, "is not a share"),
        ({"thresholds": ["1/2: -2", "0.5: -3"]}, "the same share"),
        ({"death_at": "1/2"}, "death_at: must be at least 1"),
        ({"death_at": "1 1/2"}, "is not a share"),
    ],
)
def test_a_faulty_table_is_refused_with_its_place(written, fault):
    with pytest.raises(BadInput, match=fault):
        Options(**written)


def test_tables_read_back_as_they_are_stored_and_typed():
    options = Options(zones=CHART, thresholds="33 %: -1", death_at=2)
    typed = {n: key.typed(getattr(options, n)) or "[]" for n, key in Options.keys.items()}
    assert Options(**options.plain()) == options
    assert Options(**typed).plain() == options.plain(defaults=True)


def test_a_wound_stays_where_it_is_when_the_chart_changes():
    table = game()
    hurt(table, 8, "left forearm")
    table.do(SetOptions({"zones": CHART}))
    regions = shape(table, Body, "Hit zones").regions
    assert [(str(r.title), r.wounds) for r in regions if r.wounds] == [("left forearm", (8,))]
    assert table.figures("B")["attack_penalty"] == -2


def test_the_sheet_shows_zone_numbers_armour_wounds_and_thresholds():
    table = game(b={"life": 27, "armour": ["mail", "leather cap"]})
    hurt(table, 9, "chest")
    head, chest, *_, shin = shape(table, Body, "Hit zones").regions
    assert (head.numbers, head.armour, shin.numbers, shin.armour) == ("1", "3", "19–20", "0")
    assert (chest.armour, chest.wounds, chest.gravity) == ("4/6/3", (9,), 2)
    assert [str(row[0]) for row in shape(table, Table, "Thresholds").rows] == [
        "13 LP or less",
        "6 LP or less",
        "0 LP or less",
        "wounds of 40 LP in all",
    ]


def test_lp_alone_are_enough_to_track_a_fighter():
    table = Game("zones", {"name": "B", "LP": 10})
    table.do(StartFight())
    hurt(table, 4)
    tire(table, 1)
    assert str(SYSTEM.portrait.summary(table["B"])) == "5/10 LP, wound 4, exhaustion 1"
    assert shape(table, Table, "Wounds").blank_rows == 7
