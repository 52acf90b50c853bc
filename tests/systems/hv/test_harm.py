import pytest

from scathe.dice import READING, WRITTEN
from scathe.errors import BadInput, Forbidden
from scathe.rules import State
from tests.systems.hv.arena import duel, fight, harm, rolled, said


def hurt(game, amount, zone="none", rolls=None, **details):
    return game.rule("damage", "Warrior", rolls, amount=amount, zone=zone, **details)


def marked(struck, circled=0, **options):
    game = duel(**options)
    game.rule("correct", "Warrior", injuries=struck, non_lethal=circled)
    return game


@pytest.mark.parametrize(
    ("boxes", "penalties"),
    [(0, (0, 0)), (3, (0, 0)), (4, (-1, -3)), (5, (-1, -3)), (6, (-3, -9)), (9, (-3, -9))],
)
def test_the_penalty_of_a_row_holds_once_a_box_in_it_is_marked(boxes, penalties):
    figures = marked(boxes).figures("Warrior")
    assert (figures["penalty"], figures["talent_penalty"]) == penalties


@pytest.mark.parametrize(
    ("boxes", "state"),
    [(7, "ok"), (8, "incapacitated"), (9, "dying"), (10, "dying"), (11, "dead")],
)
def test_full_rows_incapacitate_and_the_dying_boxes_kill(boxes, state):
    assert marked(boxes).state("Warrior") == state


def test_neither_eisern_nor_toughness_keeps_a_hero_with_full_rows_fighting():
    game = marked(8, warrior={"WS-Mod": 2, "tough": True})
    assert game.state("Warrior") is State.INCAPACITATED
    with pytest.raises(Forbidden):
        game.attack("Warrior", "Orc")


@pytest.mark.parametrize(
    ("struck", "circled", "state"),
    [(8, 1, "unconscious"), (9, 1, "dying"), (8, 2, "unconscious"), (8, 3, "unconscious")],
)
def test_circled_boxes_that_cover_the_dying_ones_leave_a_hero_unconscious(struck, circled, state):
    assert marked(struck, circled).state("Warrior") == state


def test_special_case_one_as_printed_turns_the_comparison_round():
    assert marked(9, 0, knock_out="as-printed").state("Warrior") is State.UNCONSCIOUS
    assert marked(7, 2, knock_out="as-printed").state("Warrior") is State.DYING


def test_a_hit_marks_its_struck_boxes_first():
    game = duel()
    hurt(game, 10, kind="non-lethal")
    assert game["Warrior"].condition.marks == "xo"


def test_with_every_box_marked_each_injury_strikes_a_circled_box():
    game = marked(8, 3)
    hurt(game, 10, kind="non-lethal")
    assert (harm(game), game.state("Warrior")) == ((10, 1, 0), State.DYING)
    hurt(game, 4)
    assert game.state("Warrior") is State.DEAD


@pytest.mark.parametrize(
    ("faces", "zone"),
    [
        ((1, 3, 5), "left_leg"),
        ((2, 4, 6), "right_leg"),
        ((7, 8), "belly"),
        ((9, 11, 13), "shield_arm"),
        ((10, 12, 14), "sword_arm"),
        ((15, 16, 17, 18), "chest"),
        ((19, 20), "head"),
    ],
)
def test_a_d20_gives_the_zone(faces, zone):
    for face in faces:
        game = duel()
        hurt(game, 7, "roll", {"zone": face})
        assert game.figures("Warrior")["zones"] == {zone: 1}


def test_damage_without_a_wound_rolls_no_zone():
    assert rolled(hurt(duel(), 6, "roll")) == []


@pytest.mark.parametrize(
    ("zone", "injuries"), [("chest", 5), ("belly", 5), ("head", 3), ("left leg", 3)]
)
def test_each_wound_to_chest_or_belly_adds_an_injury(zone, injuries):
    game = duel()
    hurt(game, 11, zone)
    assert harm(game) == (injuries, 0, 2)


def test_the_worth_of_extra_damage_is_an_option():
    game = duel(injuries_per_die=0)
    hurt(game, 11, "chest")
    assert harm(game) == (3, 0, 2)


@pytest.mark.parametrize(
    ("zone", "injuries", "state", "bleeding"),
    [
        ("head", 5, "unconscious", True),
        ("chest", 6, "unconscious", True),
        ("belly", 6, "unconscious", True),
        ("right leg", 3, "incapacitated", False),
        ("sword arm", 3, "ok", False),
    ],
)
def test_the_third_wound_of_each_zone(zone, injuries, state, bleeding):
    game = duel()
    hurt(game, 17, zone)
    assert (harm(game), game.state("Warrior")) == ((injuries, 0, 3), state)
    assert game.figures("Warrior")["bleeding"] is bleeding


def test_a_fourth_wound_severs_a_limb_for_good():
    game = duel()
    hurt(game, 25, "sword arm")
    game.rest(365)
    assert (harm(game), game.figures("Warrior")["severed"]) == ((0, 0, 0), ["sword_arm"])
    assert game.attack("Warrior", "Orc", {"attack": 19}).outcomes  # with the other arm
    hurt(game, 25, "shield arm")
    with pytest.raises(Forbidden, match="arm"):
        game.attack("Warrior", "Orc")


@pytest.mark.parametrize("zone", ["head", "chest", "belly"])
def test_a_fourth_wound_kills_at_head_chest_or_belly_unless_the_option_is_off(zone):
    for is_on, state in ((True, State.DEAD), (False, State.UNCONSCIOUS)):
        game = duel(fourth_wound=is_on)
        hurt(game, 25, zone)
        assert game.state("Warrior") is state


def test_non_lethal_wounds_stop_at_three_do_not_bleed_and_add_circled_injuries():
    game = duel()
    hurt(game, 25, "chest", kind="TP(A)")
    assert (harm(game), game.state("Warrior")) == ((1, 4, 3), State.UNCONSCIOUS)
    assert not game.figures("Warrior")["bleeding"]


def test_lost_ko_moves_no_threshold():
    game = duel()
    hurt(game, 11, "chest")
    hurt(game, 3)
    assert harm(game) == (5, 0, 2)


@pytest.mark.parametrize(("zone", "initiative"), [("left leg", 14), ("belly", 15), ("chest", 16)])
def test_wounds_lower_the_initiative(zone, initiative):
    game = fight()
    hurt(game, 7, zone)
    assert game.system.schedule.rank(game["Warrior"])[0] == initiative


@pytest.mark.parametrize(("damage", "daze", "initiative"), [(7, "3,2", 9), (11, "6,6,6,6", 0)])
def test_a_head_wound_costs_two_and_2d6_initiative_but_never_below_zero(damage, daze, initiative):
    game = fight()
    hurt(game, damage, "head", {"daze": daze})
    assert game.system.schedule.rank(game["Warrior"])[0] == initiative


@pytest.mark.parametrize(
    ("tough", "face", "rounds"), [(False, 4, 60), (True, 4, 90), (True, 1, 23)]
)
def test_dying_lasts_d6_times_ko_rounds_rolled_in_secret(tough, face, rounds):
    game = marked(8, warrior={"tough": tough})
    entry = hurt(game, 4, rolls={"countdown": face})
    assert game.figures("Warrior")["countdown"] == rounds
    assert [step.rolled.secret for step in entry.steps if step.rolled] == [True]


def test_a_further_injury_leaves_a_running_countdown_as_it_is():
    game = marked(8)
    hurt(game, 4, rolls={"countdown": 2})
    assert rolled(hurt(game, 4)) == []
    assert game.figures("Warrior")["countdown"] == 30


def test_only_a_correction_brings_back_the_dead():
    game = marked(11)
    with pytest.raises(Forbidden):
        game.rule("heal", "Warrior", amount=5)
    game.rule("correct", "Warrior", injuries=2)
    assert game.state("Warrior") is State.OK


def test_a_correction_with_its_own_prefill_changes_nothing():
    game = duel()
    hurt(game, 10, "left leg", kind="non-lethal")
    hurt(game, 17, "chest")
    hurt(game, 7)
    game.rest(1, "rounds")
    before = game["Warrior"]
    game.rule("correct", "Warrior", **game.system.action("correct").prefill(before))
    assert game["Warrior"] == before


def test_correcting_a_third_wound_away_ends_its_consequences():
    game = duel()
    hurt(game, 17, "chest")
    game.rule("correct", "Warrior", chest=2)
    assert (game.state("Warrior"), game.figures("Warrior")["bleeding"]) == (State.OK, False)


def test_a_correction_cannot_mark_more_boxes_than_there_are():
    with pytest.raises(BadInput, match="only 11 boxes"):
        marked(10, 2)


@pytest.mark.parametrize(
    ("tracking", "harmed", "basis"),
    [
        ("injuries", {"injuries": 8}, WRITTEN),
        ("injuries", {"left_leg": 3}, READING),
        ("injuries", {"head": 3}, READING),
        ("life-points", {"life_points": 5}, READING),
        ("life-points", {"life_points": 16}, READING),
    ],
)
def test_only_what_follows_from_the_boxes_is_marked_as_written(tracking, harmed, basis):
    entry = duel(tracking=tracking).rule("correct", "Warrior", **harmed)
    assert [step.basis for step in entry.steps] == [basis]


def test_special_case_one_is_named_also_for_one_who_is_already_unconscious():
    game = duel()
    game.rule("correct", "Warrior", injuries=6, non_lethal=2, head=3)
    assert "special case 1" in said(game.rule("damage", "Warrior", amount=4))
    assert "special case 1" not in said(game.rule("damage", "Warrior", amount=4))
