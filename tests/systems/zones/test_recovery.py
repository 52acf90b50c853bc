import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.dice import READING, WRITTEN
from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput, Forbidden
from scathe.play import players
from scathe.play.fights import NextTurn, StartFight
from scathe.play.rest import Nursing, forecast
from scathe.rules import DAY, Span, State
from tests.systems.zones.arena import exhaustion, game, hurt, sizes, tire, told


def patient(*wounds, a=None, **options):
    table = game(a, **options)
    for size in wounds:
        hurt(table, size)
    return table


def treat(table, skill, die, **details):
    return table.act("A", skill, "B", rolls={"healing": die}, **details)


def daily(table, days, **care):
    """The size of the one wound after each day."""
    seen = []
    for _ in range(days):
        table.rest(1, **care)
        seen.append(sum(sizes(table)))
    return seen


@pytest.mark.parametrize(
    ("size", "skill", "target"),
    [(3, "first-aid", 14), (7, "first-aid", 14), (12, "heal-wounds", 14), (15, "heal-wounds", 21)],
)
@pytest.mark.parametrize(("above", "healed"), [(-1, 0), (0, 0), (6, 0), (7, 1), (14, 2)])
def test_each_step_above_the_check_heals_1_lp_at_once(size, skill, target, above, healed):
    table = patient(size)
    treat(table, skill, 10, modifier=target + above - 10)
    assert sizes(table) == [size - healed]
    assert table["B"].condition.wounds[0].treatment == ("treated" if above >= 0 else "none")


def test_a_wound_that_treatment_closes_is_gone():
    table = patient(1)
    treat(table, "Erste Hilfe", 20, modifier=10)
    assert sizes(table) == []


@pytest.mark.parametrize(("size", "skill"), [(8, "first-aid"), (7, "heal-wounds")])
def test_each_class_calls_for_its_skill(size, skill):
    table = patient(size)
    with pytest.raises(Forbidden, match="This calls for"):
        treat(table, skill, 20)
    treat(table, skill, 20, modifier=1, overrule=True)
    assert sizes(table) == [size - 1]


def test_there_is_one_attempt_for_each_wound_and_skill():
    table = patient(13, 5)
    for skill in ("first-aid", "first-aid", "heal-wounds"):
        treat(table, skill, 1)
    assert [w.tried for w in table["B"].condition.wounds] == [
        ("first-aid", "heal-wounds"),
        ("first-aid",),
    ]
    with pytest.raises(Forbidden, match="one attempt"):
        treat(table, "first-aid", 20, wound=2)


def test_a_healer_can_treat_their_own_wound():
    table = game()
    hurt(table, 5, who="A")
    table.do(StartFight())
    table.act("A", "first-aid", "A", rolls={"healing": 20}, modifier=1)
    assert (sizes(table, "A"), table["A"].turn.acted) == ([4], True)


@pytest.mark.parametrize(
    ("die", "care", "course"),
    [
        (1, {}, [4, 3, 2]),
        (14, {}, [4, 3, 2]),
        (14, {"tended": True}, [3, 1, 0]),
        (14, {"healer": "A"}, [3, 1, 0]),
        (13, {"tended": True}, [4, 3, 2]),
        (1, {"bad_conditions": True}, [5, 5, 5]),
        (14, {"tended": True, "bad_conditions": True}, [4, 3, 2]),
    ],
)
def test_a_light_wound_heals_1_a_day_or_2_if_treated_and_tended(die, care, course):
    table = patient(5)
    treat(table, "first-aid", die)
    assert daily(table, 3, **care) == course


@pytest.mark.parametrize(
    ("die", "tended", "course"),
    [(14, True, [8, 7, 5, 3]), (14, False, [9] * 4), (13, True, [9] * 4)],
)
def test_a_severe_wound_heals_only_if_tended_and_then_as_a_light_one(die, tended, course):
    table = patient(9)
    treat(table, "heal-wounds", die)
    assert daily(table, 4, tended=tended) == course


def test_wounds_heal_side_by_side():
    table = patient(6, 2, 5)
    entry = table.rest(3)
    assert sizes(table) == [3, 2]
    assert "days 1–2: scratch (no zone; not tended) heals from 2 LP and is gone" in told(entry)


def test_a_very_severe_wound_worsens_by_1_a_day_until_it_kills():
    table = patient(13)
    assert daily(table, 2, healer="A") == [14, 15]
    table.rest(3650)
    assert (sizes(table), table.state("B")) == ([60], State.DEAD)


def test_first_aid_only_stops_a_very_severe_wound_worsening():
    table = patient(13)
    treat(table, "first-aid", 20, modifier=20)
    assert daily(table, 2, tended=True) == [13, 13]
    assert "no physician) stays at 13" in told(table.log[-1])


@pytest.mark.parametrize("skill", ["first-aid", "heal-wounds"])
def test_the_physicians_daily_check_heals_1_and_a_failure_changes_nothing(skill):
    table = patient(14, a={"heal_wounds": 3})
    treat(table, skill, 18)
    table.rest(3, rolls={"healing": [11, 10, 11]}, healer="A")
    assert sizes(table) == [12]
    assert daily(table, 2, tended=True) == [11, 10]


def test_by_option_a_physician_cannot_heal_what_is_merely_stabilised():
    table = patient(14, hard_check_needed=True)
    treat(table, "first-aid", 14)
    assert daily(table, 2, physician=20) == [14, 14]
    treat(table, "heal-wounds", 20, modifier=1)
    assert daily(table, 2, physician=20) == [13, 12]


def test_a_check_that_cannot_succeed_is_not_rolled_and_is_named():
    table = patient(14)
    treat(table, "first-aid", 14)
    entry = table.rest(3650, physician=-7)
    assert [str(step.text) for step in entry.steps] == [
        "B, days 1–3650: very severe wound (no zone; the physician's check cannot succeed) "
        "stays at 14 LP."
    ]


def test_each_wound_counts_its_own_days():
    table = patient(5)
    table.rest(12, "hours")
    hurt(table, 5)
    table.rest(12, "hours")
    assert sizes(table) == [4, 5]


def test_an_infection_worsens_a_wound_in_spite_of_fresh_bandages():
    table = patient(5)
    treat(table, "first-aid", 14)
    table.rule("infect", "B", daily=3, amount=1)
    assert daily(table, 3, tended=True) == [7, 8, 10]
    table.rule("infect", "B", daily=0)
    assert daily(table, 1, tended=True) == [9]


def test_a_head_wound_that_grows_very_severe_kills():
    table = game()
    hurt(table, 11, "head")
    table.rule("infect", "B")
    table.rest(30)
    assert (sizes(table), table.state("B")) == ([13], State.DEAD)


def test_players_learn_neither_how_a_treatment_went_nor_of_an_infection():
    def seen(die, infect):
        table = patient(5)
        assert all(s.rolled.secret for s in treat(table, "first-aid", die).steps if s.rolled)
        if infect:
            table.rule("infect", "B")
        member = table.campaign.member("B")
        return players.sheet(table.campaign, member), players.news(table.campaign, table.log)

    assert seen(1, infect=False) == seen(14, infect=False) == seen(14, infect=True)


def test_a_knockout_lasts_an_hour():
    table = game()
    hurt(table, 8, "heart")
    table.rest(59, "minutes")
    assert table.state("B") is State.UNCONSCIOUS
    table.rest(1, "minutes")
    assert table.state("B") is State.OK


@pytest.mark.parametrize(("die", "state"), [(13, State.UNCONSCIOUS), (14, State.OK)])
def test_treatment_ends_a_knockout(die, state):
    table = game()
    hurt(table, 8, "head")
    treat(table, "heal-wounds", die)
    assert table.state("B") is state


@pytest.mark.parametrize(
    ("care", "left"),
    [
        ({"rest": "sleep"}, 8),
        ({"rest": "poor sleep"}, 14),
        ({"rest": "poor sleep", "poor_sleep_rate": 3}, 11),
        ({"rest": "poor sleep", "poor_sleep_rate": 0}, 20),
        ({}, 17),
        ({"rest": "active"}, 20),
    ],
)
def test_three_hours_remove_exhaustion_at_the_rate_of_the_rest(care, left):
    table = game()
    tire(table, 20)
    table.rest(3, "hours", **care)
    assert exhaustion(table) == left


def test_broken_sleep_heals_its_part_and_each_stretch_is_rounded_down():
    table = game()
    tire(table, 20)
    table.rest(100, "minutes", rest="sleep")
    assert exhaustion(table) == 20 - 6
    table.rest(1, "minutes", rest="active")
    table.rest(14, "minutes", rest="sleep")
    assert exhaustion(table) == 20 - 6


def test_the_unconscious_recover_1_an_hour_until_they_wake():
    table = game()
    tire(table, 42)
    entry = table.rest(5, "hours", rest="sleep")
    assert exhaustion(table) == 42 - 3 - 2 * 4
    assert "B comes round." in told(entry)


def test_a_fight_is_no_rest():
    table = game(b={"life": 100})
    tire(table, 5)
    table.rest(1199, "rounds")
    table.do(StartFight())
    table.do(NextTurn())
    table.do(NextTurn())
    assert exhaustion(table) == 5


def test_no_skill_or_magic_heals_exhaustion():
    table = game()
    tire(table, 5)
    with pytest.raises(BadInput, match="no skill heals exhaustion"):
        treat(table, "first-aid", 20)
    with pytest.raises(Forbidden, match="No skill or magic"):
        table.rule("heal", "B", amount=5, kind="exhaustion")
    table.rule("heal", "B", amount=5)
    assert exhaustion(table) == 5


def test_the_forecast_is_exact_where_no_die_is_rolled():
    table = patient(9)
    treat(table, "heal-wounds", 14)
    plan = forecast(table.campaign, [Nursing(care={"tended": True})])[1]
    assert (plan.runs, plan.likely) == (1, 6 * DAY)  # 8, 7, 5, 3, 1, 0


_WOUNDS = st.fixed_dictionaries(
    {
        "size": st.integers(1, 16),
        "zone": st.sampled_from(["head", "chest"]),
        "treatment": st.sampled_from(["none", "stabilised", "treated"]),
        "infection": st.integers(0, 2),
        "knockout": st.sampled_from([0, 45]),
    }
)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.lists(_WOUNDS, max_size=4),
    st.integers(0, 50),
    st.sampled_from([{}, {"rest": "sleep"}, {"rest": "active", "physician": 2}]),
    st.lists(st.one_of(st.integers(1, 9000), st.integers(1, 9 * DAY)), min_size=2, max_size=4),
)
def test_spans_add_up(wounds, tired, care, spans):
    table = game()
    table.rule("correct", "B", wounds=wounds, exhaustion=tired)
    recovery, fighter, dice = table.system.recovery, table["B"], SeededDice(1)
    for seconds in spans:
        fighter = recovery.elapse(fighter, Span(0, seconds, recovery.care(**care)), dice)
    whole = Span(0, sum(spans), recovery.care(**care))
    assert fighter == recovery.elapse(table["B"], whole, SeededDice(1))


def test_the_written_rates_of_a_rest_are_told_apart_from_our_readings():
    table = game()
    hurt(table, 5)
    tire(table, 36)  # 41 of 40 LP: two hours unconscious
    steps = table.rest(5, rest="sleep").steps
    expected = {"unconscious": READING, "sleep": WRITTEN, "light": WRITTEN, "scratch": READING}
    assert {word: s.basis for s in steps for word in expected if word in str(s.text)} == expected


def test_each_daily_check_names_its_patient_and_its_day():
    table = game()
    hurt(table, 20)
    table.act("A", "first-aid", "B", rolls={"healing": 14})
    story = told(table.rest(2, healer="A", rolls={"healing": [14, 1]}))
    assert "Care of B, day 1, against 14" in story
    assert "Care of B, day 2, against 14" in story
