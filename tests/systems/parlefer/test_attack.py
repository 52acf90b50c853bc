import pytest

from scathe.errors import Forbidden
from scathe.play.effects import AddEffect
from scathe.rules import Outcome, State
from tests.systems.parlefer.arena import blow, duel, left, rolled, sums, told, wounds

ATTACK, PARRY, DODGE = "Score for the attack", "Score for the parry", "Score for the dodge"


def test_the_rulebooks_example_at_the_table():
    game = duel({"power": 11})
    assert "= 15.5, rounded up to 16" in told(blow(game, 5, 8))
    assert (wounds(game), left(game), game.figures("B")["penalty"]) == (["serious"], 11, -2)


def test_a_margin_of_0_succeeds_in_attack_and_in_defence():
    assert blow(duel(), 7, 8).outcomes == (Outcome.HIT,)
    assert blow(duel(), 2, 7).outcomes == (Outcome.WARDED,)


def test_a_miss_needs_no_defence():
    entry = blow(duel(), 8)
    assert (entry.outcomes, rolled(entry)) == ((Outcome.MISS,), ["attack"])


def test_no_modifier_counts_for_the_raw_margin_not_even_the_weapons():
    game = duel({"weapons": {"name": "short sword", "modifier": 2}})
    assert "3 × raw margin 2 = 15" in told(blow(game, 5, 10, modifier=-3))


def test_a_hit_with_a_negative_raw_margin_has_no_variable_part():
    game = duel({"power": 11})
    assert "= 9.5, rounded up to 10" in told(blow(game, 8, 10, modifier=2))


def test_the_attack_counts_weapon_hindrance_wound_effects_and_situation():
    game = duel({"weapons": {"damage": "T 6(3)", "skill": 9, "modifier": 1}, "armour": "plate"})
    game.rule("damage", "A", amount=7)
    game.do(AddEffect(["A"], "Blessing", 4, "attack"))
    assert sums(blow(game, 10, modifier=-3), ATTACK) == [9 + 1 - 2 - 1 + 4 - 3]


@pytest.mark.parametrize(("kind", "score"), [("weak", 8), ("normal", 7), ("powerful", 6)])
def test_a_weak_blow_is_easier_and_a_powerful_one_harder(kind, score):
    assert sums(blow(duel(), 10, blow=kind), ATTACK) == [score]


def test_the_modifiers_of_blows_and_ranges_are_options():
    game = duel({"weapons": ["mace", "bow"]}, blow_modifiers="0,0,-3", range_modifiers="1,0,0,0,-6")
    assert sums(blow(game, 10, blow="powerful"), ATTACK) == [4]
    assert sums(blow(game, 10, weapon="arc", range="extreme"), ATTACK) == [1]


@pytest.mark.parametrize(("code", "protection"), [("C", 5), ("T", 12), ("P", 8)])
def test_protection_goes_by_the_type_of_the_blow(code, protection):
    game = duel({"weapons": f"{code} 15(0)"}, {"armour": "mail"})
    assert sums(blow(game, 5, 10), "Net damage") == [20 - protection]


def test_armour_that_is_as_strong_as_the_blow_stops_it():
    game = duel(b={"armour": 15})
    assert blow(game, 5, 10).outcomes == (Outcome.ABSORBED,)
    assert left(game) == 14


@pytest.mark.parametrize(("limb", "gross"), [("poing", 5 + 1 + 4), ("kick", 5 + 2 + 6)])
def test_everybody_has_fist_and_kick_against_which_protection_counts_double(limb, gross):
    game = duel({"brawling": 9}, {"armour": "leather"})
    assert sums(blow(game, 5, 10, weapon=limb), "Net damage") == [gross - 2 * 3]


def test_hindrance_counts_once_on_a_parry_and_twice_on_a_dodge():
    game = duel(b={"armour": "plate", "dodge": 8})
    assert sums(blow(game, 5, 2, defence="parry"), PARRY) == [5]
    assert sums(blow(game, 5, 2, defence="esquive"), DODGE) == [4]


def test_the_better_defence_is_chosen_after_all_modifiers():
    game = duel(b={"dodge": 6})
    assert sums(blow(game, 2, 2), PARRY) == [7]
    assert sums(blow(game, 2, 2, charge="medium"), DODGE) == [5]


def test_a_roll_entered_as_a_dodge_is_not_spent_on_the_better_parry():
    entry = duel(b={"dodge": 6}).attack("A", "B", rolls={"attack": "=2", "esquive": "=7"})
    assert (sums(entry, DODGE), entry.outcomes) == ([6], (Outcome.HIT,))


def test_a_charge_is_at_minus_2_but_not_with_a_lance():
    game = duel({"weapons": ["short sword", "lance"]})
    assert sums(blow(game, 10, charge="full"), ATTACK) == [5]
    assert sums(blow(game, 10, charge="full", weapon="lance"), ATTACK) == [7]


def test_a_charge_is_parried_at_minus_3_and_adds_its_damage():
    entry = blow(duel(), 5, 5, charge="full", defence="parry")
    assert sums(entry, PARRY) == [4]
    assert "= 35" in told(entry)  # 5 + 20 + 4 + 3 × 2


def test_each_opponent_after_the_first_gives_minus_1_on_defence():
    assert sums(blow(duel(), 5, 2, opponents=3, defence_modifier=1), PARRY) == [7 - 2 + 1]


@pytest.mark.parametrize("parry", [7, 6])
def test_a_powerful_blow_breaks_a_parry_with_a_margin_of_1_or_less(parry):
    game = duel(b={"power": 9})
    assert "= 15.5, rounded up to 16" in told(blow(game, 5, parry, blow="powerful"))
    assert wounds(game) == ["serious"]


def test_a_better_parry_or_any_dodge_stops_a_powerful_blow():
    assert blow(duel(), 5, 5, blow="powerful").outcomes == (Outcome.WARDED,)
    assert blow(duel(), 5, 5, blow="powerful", defence="dodge").outcomes == (Outcome.WARDED,)


def test_a_parry_never_takes_more_than_the_strength_part():
    assert "= 10." in told(blow(duel(b={"power": 40}), 5, 7, blow="powerful"))


def test_a_bow_shoots_with_its_draw_and_a_javelin_with_the_power():
    game = duel({"power": 20, "weapons": [{"name": "bow", "draw": 8}, "javelin"]})
    entry = blow(game, 5, 10, range="medium")
    assert (sums(entry, ATTACK), sums(entry, DODGE)) == ([5], [5])
    assert "50 % of 8 = 4" in told(entry)
    assert "75 % of 20 = 15" in told(blow(game, 5, 10, range="short", weapon="javelin"))


def test_by_an_option_a_shot_has_no_defence():
    game = duel({"weapons": "bow"}, dodge_shots=False)
    assert rolled(blow(game, 5)) == ["attack"]
    with pytest.raises(Forbidden, match="cannot be dodged"):
        blow(game, 5, defence="dodge")


@pytest.mark.parametrize(
    "details",
    [
        {"defence": "parry"},
        {"blow": "powerful"},
        {"charge": "full"},
        {"weapon": "dagger", "range": "short"},
    ],
)
def test_what_does_not_go_with_a_shot_is_refused_unless_overruled(details):
    game = duel({"weapons": ["bow", "dagger"]})
    with pytest.raises(Forbidden):
        blow(game, 2, 10, **details)
    entry = blow(game, 2, 10, overrule=True, **details)
    assert entry.is_overruled
    assert entry.outcomes == (Outcome.HIT,)


def test_the_unconscious_have_no_defence():
    game = duel()
    game.rule("damage", "B", amount=14, kind="PV")
    assert rolled(blow(game, 5)) == ["attack"]
    assert left(game) == -3


@pytest.mark.parametrize(
    ("net", "loss", "bleeding", "penalty", "days"),
    [
        (7, 2, 0, -1, 5),
        (14, 3, 2, -2, 20),
        (21, 4, 4, -3, 30),
        (28, 6, 6, -4, 40),
        (35, 8, 8, -5, 60),
    ],
)
def test_each_severity_has_its_row_of_the_table(net, loss, bleeding, penalty, days):
    game = duel()
    game.rule("damage", "B", amount=net)
    found = game.figures("B")
    assert (left(game), found["bleeding"], found["penalty"]) == (14 - loss, bleeding, penalty)
    assert found["wounds"][0]["days"] == days


def test_every_column_of_the_table_is_an_option():
    columns = {"losses": 1, "bleeding": 3, "penalties": -7, "healing_days": 9, "stabilising": 4}
    game = duel(**{name: [figure] * 5 for name, figure in columns.items()})
    game.rule("damage", "B", amount=7)
    assert game.figures("B") == {
        "vitality_left": 13,
        "penalty": -7,
        "bleeding": 3,
        "wounds": [{"severity": "light", "bleeding": "light", "days": 9}],
    }
    assert sums(game.act("B", "stabilise"), "Score for stabilising") == [5 + 4 - 7]


def test_a_minimal_wound_leaves_no_trace():
    game = duel()
    game.rule("damage", "B", amount=6)
    assert game.system.health(game["B"]) == 1


def test_only_the_worst_wounds_penalty_counts():
    game = duel()
    for net in (7, 14, 7):
        game.rule("damage", "B", amount=net)
    assert wounds(game) == ["serious", "light", "light"]
    assert sums(blow(game, 5, 2), PARRY) == [5]


@pytest.mark.parametrize(
    ("loss", "options", "state"),
    [
        (13, {}, State.OK),
        (14, {}, State.UNCONSCIOUS),
        (27, {}, State.UNCONSCIOUS),
        (28, {}, State.DEAD),
        (20, {"death": 50}, State.UNCONSCIOUS),
        (21, {"death": 50}, State.DEAD),
        (14, {"death": 0}, State.DEAD),
    ],
)
def test_unconscious_at_0_and_dead_at_minus_vitality(loss, options, state):
    game = duel(**options)
    game.rule("damage", "B", amount=loss, kind="vitality")
    assert game.state("B") is state
