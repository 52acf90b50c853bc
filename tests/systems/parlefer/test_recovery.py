import pytest

from scathe.dice import HOUSE, WRITTEN
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput, Forbidden, MissingValue
from scathe.play.rest import forecast
from scathe.rules import DAY, Span, State
from scathe.systems.parlefer.recovery import Care, elapse
from tests.systems.parlefer.arena import blow, duel, left, rolled, sums, told, wounds

STABILISING = "Score for stabilising"
LIGHT, SERIOUS, GRAVE, CRITICAL = 7, 14, 21, 35
HARDY = {"resistance": 10, "health": 9, "vigour": 7, "vitality": 40, "recovery": 3}


def hurt(*nets, patient=HARDY, **options):
    """B stabilises under 10, the mean of 10 and 9 rounded up. A is a surgeon."""
    game = duel({"surgery": 7}, patient, **options)
    for net in nets:
        game.rule("damage", "B", amount=net)
    return game


def bleeding(game):
    return game.figures("B")["bleeding"]


def test_each_minute_costs_the_pv_and_then_a_success_lowers_the_bleeding_by_one_level():
    game = hurt(GRAVE)
    entry = game.rest(5, "minutes", rolls={"stabilising": ["=4", "=3", "=5"]})
    assert sums(entry, STABILISING) == [10 - 4 - 3, 10 - 4 - 3, 10 - 2 - 3]
    assert (left(game), bleeding(game)) == (40 - 4 - 4 - 4 - 2, 0)
    assert (wounds(game), game.figures("B")["penalty"]) == (["grave"], -3)


def test_by_an_option_the_roll_comes_before_the_loss():
    game = hurt(GRAVE, roll_first=True)
    game.rest(1, "minutes", rolls={"stabilising": "=2"})
    assert left(game) == 40 - 4 - 2


def test_by_an_option_the_wound_penalty_spares_the_stabilising_roll():
    game = hurt(GRAVE, stabilising_penalty=False)
    assert sums(game.rest(1, "minutes", modifier=1), STABILISING) == [10 - 4 + 1]


def test_each_wound_bleeds_and_is_stabilised_by_itself():
    game = hurt(GRAVE, SERIOUS)
    game.rest(1, "minutes", rolls={"stabilising": ["=2", "=2"]})
    assert (left(game), bleeding(game)) == (40 - 7 - 6, 2)


def test_by_an_option_only_the_worst_wound_bleeds():
    game = hurt(GRAVE, GRAVE, SERIOUS, wounds_bleed="worst")
    assert rolled(game.rest(1, "minutes", rolls={"stabilising": "=2"})) == ["stabilising"]
    assert (left(game), bleeding(game)) == (40 - 11 - 4, 2)


def test_only_one_who_rests_rolls():
    game = hurt(SERIOUS)
    assert rolled(game.rest(3, "minutes", activity="active")) == []
    assert left(game) == 40 - 3 - 6


def test_one_who_falls_unconscious_rests_whatever_they_meant_to_do():
    game = hurt(SERIOUS)
    game.rest(1, "hours", rolls={"stabilising": "=2"}, activity="active")
    assert (left(game), bleeding(game)) == (37 - 20 * 2, 0)


def test_seconds_add_up_to_a_minute_of_bleeding():
    game = hurt(SERIOUS)
    game.rest(29, "rounds")
    assert left(game) == 37
    game.rest(1, "rounds")
    assert left(game) == 35


def test_a_bleeding_that_no_roll_can_lower_says_so_and_kills():
    game = hurt(GRAVE, patient={})
    entry = game.rest(1, "days")
    assert "it takes a surgeon" in told(entry)
    assert "bleeds for 6 minutes" in told(entry)  # from 10 to -14 at 4 a minute
    assert (rolled(entry), game.state("B"), bleeding(game)) == ([], State.DEAD, 0)


def test_stabilising_at_once_takes_the_place_of_the_minutes_roll():
    game = hurt(SERIOUS)
    game.act("B", "stabilise", rolls={"stabilising": "=7"})
    with pytest.raises(Forbidden, match="in this minute"):
        game.act("B", "stabilise")
    assert rolled(game.rest(1, "minutes")) == []
    game.act("A", "stabilise", "B", rolls={"stabilising": "=6"})
    assert (left(game), bleeding(game)) == (35, 0)


def test_surgery_stops_all_bleeding_and_leaves_the_wounds():
    game = hurt(CRITICAL, SERIOUS)
    game.act("A", "chirurgie", "B", rolls={"surgery": "=7"})
    assert (bleeding(game), wounds(game)) == (0, ["critical", "serious"])
    assert game.figures("B")["penalty"] == -5


def test_surgery_that_fails_is_tried_again_only_after_a_minute():
    game = hurt(CRITICAL)
    game.act("A", "surgery", "B", rolls={"surgery": "=8"})
    with pytest.raises(Forbidden, match="in this minute"):
        game.act("A", "surgery", "B")
    game.rest(1, "minutes")
    game.act("A", "surgery", "B", rolls={"surgery": "=2"})
    assert (left(game), bleeding(game)) == (40 - 8 - 8, 0)


def test_by_an_option_surgery_is_harder_or_certain():
    assert sums(hurt(GRAVE, surgery="hard").act("A", "surgery", "B"), "Score for surgery") == [3]
    game = hurt(GRAVE, surgery="certain")
    assert rolled(game.act("A", "surgery", "B")) == []
    assert bleeding(game) == 0


def test_surgery_needs_a_skill_and_a_patient_who_bleeds():
    with pytest.raises(MissingValue, match=r"B: .*\(surgery\)"):
        hurt(GRAVE).act("B", "surgery", "B")
    with pytest.raises(Forbidden, match="not bleeding"):
        hurt(LIGHT).act("A", "surgery", "B")


def test_a_healer_operates_each_minute_until_it_succeeds():
    game = hurt(CRITICAL)
    game.rest(1, "hours", healer="A", rolls={"surgery": ["=8", "=7"]})
    assert (left(game), bleeding(game)) == (40 - 8 - 16, 0)


def test_a_surgeon_who_tends_themselves_stops_on_falling_unconscious():
    game = hurt(GRAVE, patient={"surgery": 7})
    entry = game.rest(1, "hours", healer="B", rolls={"surgery": ["=10", "=10"]})
    assert sums(entry, "Score for surgery") == [4, 4]
    assert game.state("B") is State.DEAD


@pytest.mark.parametrize(
    ("exert", "options", "loss"),
    [
        (lambda game: game.act("B", "exert"), {}, 4),
        (lambda game: game.rest(1, "rounds", activity="exertion"), {}, 4),
        (lambda game: game.rest(1, "days", activity="active"), {}, 0),
        (lambda game: blow(game, 10, by="B", at="A"), {}, 0),
        (lambda game: blow(game, 10, by="B", at="A", blow="powerful"), {}, 4),
        (lambda game: blow(game, 10, by="B", at="A", charge="full"), {}, 4),
        (lambda game: blow(game, 10, by="B", at="A"), {"exertion": "any"}, 4),
        (lambda game: blow(game, 10, by="B", at="A", charge="full"), {"exertion": "never"}, 0),
    ],
)
def test_heavy_exertion_brings_the_bleeding_back(exert, options, loss):
    game = hurt(GRAVE, **options)
    game.act("A", "surgery", "B", rolls={"surgery": "=2"})
    exert(game)
    assert bleeding(game) == loss


@pytest.mark.parametrize(("net", "days"), [(7, 5), (14, 20), (21, 30), (28, 40), (35, 60)])
def test_a_wound_heals_in_the_days_of_its_severity(net, days):
    game = hurt(net)
    game.rule("heal", "B", amount=0, stop_bleeding=True)
    game.rest(days * 24 - 1, "hours")
    assert len(wounds(game)) == 1
    game.rest(1, "hours")
    assert game.system.health(game["B"]) == 1


def test_the_report_gives_the_day_on_which_each_wound_heals():
    game = hurt(SERIOUS, LIGHT)
    report = told(game.rest(3650, "days", rolls={"stabilising": "=2"}))
    assert "Day 5: the light wound" in report
    assert "Day 20: the serious wound" in report


def test_each_full_day_of_rest_restores_recovery_pv():
    game = hurt()
    game.rule("damage", "B", amount=20, kind="vitality")
    game.rest(23, "hours")
    game.rest(2, "days", activity="active")
    assert left(game) == 20
    game.rest(25, "hours")
    assert left(game) == 26


def test_the_minutes_of_bleeding_count_towards_the_first_day_of_rest():
    game = hurt(SERIOUS)
    game.rest(1, "days", rolls={"stabilising": "=2"})
    assert left(game) == 40 - 3 - 2 + 3


def test_the_unconscious_regain_pv_until_they_get_up():
    game = hurt()
    game.rule("damage", "B", amount=43, kind="vitality")
    game.rest(9, "days", activity="active")
    assert (left(game), game.state("B")) == (3, State.OK)


def test_a_recovery_of_0_is_said_to_restore_nothing():
    game = hurt(LIGHT, patient={"recovery": 0})
    assert "restores no PV" in told(game.rest(9, "days"))


@pytest.mark.parametrize("activity", ["rest", "active", "exertion"])
@pytest.mark.parametrize("seed", range(6))
def test_spans_add_up(activity, seed):
    fighter, care = hurt(SERIOUS, LIGHT, *[GRAVE] * (seed % 2))["B"], Care(activity=activity)
    parts, dice, stepped = (
        [2, 58, 75, 45, 3000, DAY, 3 * DAY + 7, 9 * DAY],
        SeededDice(seed),
        fighter,
    )
    for seconds in parts:
        stepped = elapse(stepped, Span(0, seconds, care), dice)
    at_once = elapse(fighter, Span(0, sum(parts), care), SeededDice(seed))
    assert stepped.condition.lost == at_once.condition.lost
    assert stepped == at_once or at_once.condition.lost == 80


def test_the_forecast_for_a_light_wound_is_exact():
    (found,) = [f for f in forecast(hurt(LIGHT).campaign) if f.member.name == "B"]
    assert (found.runs, found.likely) == (1, 5 * DAY)


def test_healing_gives_back_pv_and_may_take_the_worst_wounds():
    game = hurt(LIGHT, GRAVE)
    game.rule("heal", "B", amount=99, wounds=1)
    assert (left(game), wounds(game), bleeding(game)) == (40, ["light"], 0)


def test_the_dead_are_not_healed_but_can_be_corrected():
    game = hurt()
    game.rule("damage", "B", amount=999, kind="vitality")
    with pytest.raises(Forbidden, match="dead"):
        game.rule("heal", "B", amount=5)
    game.rule("correct", "B", vitality=9, wounds="légère; très grave")
    assert (left(game), wounds(game), bleeding(game)) == (9, ["very_grave", "light"], 6)


def test_a_correction_that_is_sent_as_prefilled_changes_nothing():
    game = hurt(SERIOUS, LIGHT)
    game.rest(30, "hours", rolls={"stabilising": "=2"})
    before = game["B"]
    game.rule("correct", "B", **game.system.action("correct").prefill(before))
    assert game["B"] == before


@pytest.mark.parametrize(
    "details", [{"vitality": 41}, {"wounds": {"severity": "light", "bleeding": "grave"}}]
)
def test_an_impossible_correction_is_refused(details):
    with pytest.raises(BadInput):
        hurt().rule("correct", "B", **details)


@pytest.mark.parametrize(
    ("net", "options", "basis"),
    [(14, {}, HOUSE), (21, {}, WRITTEN), (28, {}, WRITTEN), (21, {"bleeding": "0,2,5,6,8"}, HOUSE)],
)
def test_only_the_bleeding_of_grave_and_very_grave_wounds_is_written(net, options, basis):
    game = duel(**options)
    steps = [*game.rule("damage", "B", amount=net).steps, *game.rest(1, "minutes").steps]
    assert [step.basis for step in steps if "PV a minute" in str(step.text)] == [basis, basis]
