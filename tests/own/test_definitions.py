"""What users write down is read, written back, or refused with its place and cause."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.errors import BadInput
from scathe.play.fighters import EditFighter
from scathe.play.options import SetOptions
from scathe.rules.own import quantities
from scathe.services.import_export import export_fighters, intake, parse_roster
from scathe.services.loading import assemble, load, read_rosters
from tests.playing import Game

EXAMPLES = Path(__file__).parents[2] / "examples" / "own-actions"
READERS = [
    quantities.parse_quantity,
    quantities.parse_duration,
    quantities.parse_cost,
    quantities.parse_check,
]
PIECES = [*"0129+-*/ !,", "W", "W6", "level", "KO", "rounds", "AsP", "²", "(", "__import__"]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [("level*level - quality/2", 7), ("2*Stufe+KO", 18), ("-quality/2", -2), ("7/2", 3)],
)
def test_a_quantity_is_a_sum_of_products(words, wanted):
    values = {"level": 3, "quality": 5, "KO": 12}
    assert quantities.parse_quantity(words).bound(values.get).constant == wanted


@settings(max_examples=400, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(READERS))
def test_any_text_is_refused_or_reads_back(words, read):
    try:
        found = read(words)
    except BadInput:
        return
    assert read(str(found)) == found


def chain(length):
    links = [{"name": f"E{n}", "lasts": "1 round", "then": f"E{n + 1}"} for n in range(1, length)]
    return [*links, {"name": f"E{length}"}]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"own_actions": [{"name": "Zap", "harm": "2W6+"}]}, "own_actions, 1, harm: .*quantity"),
        ({"own_actions": [{"name": "Zap", "harm": "open('x')"}]}, "not a quantity"),
        ({"own_actions": [{"name": "Zap", "harm": "101W6"}]}, "limit of 100"),
        ({"own_actions": [{"name": "Zap", "harm": "amount"}]}, "Zap, harm: .*cannot be used"),
        ({"own_actions": [{"name": "Zap", "harm": "level"}]}, "Zap, levels: a value is needed"),
        ({"own_actions": [{"name": "Zap", "effect": "Fog"}]}, "Zap, effect: unknown effect"),
        ({"own_actions": [{"name": "attack", "harm": 1}]}, "another meaning"),
        ({"own_actions": ["Zap"]}, "Zap: it needs damage"),
        ({"own_effects": ["Fog", "fog"]}, "2, name: given twice"),
        ({"own_effects": [{"name": "Fog", "roll": "luck"}]}, "Fog, roll: unknown roll"),
        ({"own_effects": [{"name": "Fog", "on_hit": "Fog"}]}, "Fog, on_hit: .*circle"),
        ({"own_effects": chain(5)}, "E1, then: past the limit of 4"),
    ],
)
def test_a_bad_definition_is_refused_with_its_place(options, said):
    with pytest.raises(BadInput, match=said):
        Game("hv").do(SetOptions(options))


def test_four_effects_may_follow_each_other():
    assert len(Game("hv", own_effects=chain(4)).campaign.options.own_effects) == 4


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"own_actions": "Fulminiktus"}, "Alrik, .*unknown action .*Fulminictus"),
        ({"own_actions": "Fulminictus 3"}, "Alrik, own_actions, Fulminictus, test: .*IN"),
        ({"counters": "Arrows 3"}, "cost: unknown counter “Poison”"),
        ({"counters": [{"name": "Bolts", "most": 1, "weapon": "Sling"}]}, "unknown weapon"),
    ],
)
def test_a_fighter_must_have_what_their_actions_need(values, said):
    game = Game("hv")
    game.campaign = load(EXAMPLES / "hv.toml")
    with pytest.raises(BadInput, match=said):
        game.do(EditFighter("Alrik", values))


def test_an_action_that_a_fighter_lists_cannot_be_struck_from_the_group():
    game = Game("hv")
    game.campaign = load(EXAMPLES / "hv.toml")
    with pytest.raises(BadInput, match="Mirhiban, own_actions, Balsamsalabunde"):
        game.do(SetOptions({"own_actions": ""}))


@pytest.mark.parametrize("form", ["toml", "csv", "xlsx"])
def test_definitions_come_back_from_every_kind_of_roster(form):
    campaign = load(EXAMPLES / "hv.toml")
    again = assemble([parse_roster(export_fighters(campaign, form), f"x.{form}", None)])
    assert again.options == campaign.options
    assert [m.fighter for m in again.present()] == [m.fighter for m in campaign.present()]


def test_one_cell_holds_several_counters():
    content = b'name,KO,LeP,counters,Eigenschaften\nAda,12,30,"AsP 30, Pfeile 20",KL 14; IN 13\n'
    profile = parse_roster(content, "x.csv", "hv").entrants[0].profile
    assert [(c.name, c.most) for c in profile.counters] == [("AsP", 30), ("Pfeile", 20)]
    assert [(a.name, a.value) for a in profile.attributes] == [("KL", 14), ("IN", 13)]


def test_an_import_brings_the_definitions_that_the_campaign_lacks():
    game = Game("zones", own_effects=[{"name": "Venom", "harm": 9}])
    game.do(intake(game.campaign, read_rosters([EXAMPLES / "zones.toml"])).command)
    effects = {effect.name: effect for effect in game.campaign.options.own_effects}
    assert {*effects} == {"Venom", "Stoneskin", "Poisoned blade"}
    assert str(effects["Venom"].harm) == "9"
    before = game.campaign.members
    game.do(intake(game.campaign, read_rosters([EXAMPLES / "zones.toml"])).command)
    assert game.campaign.members == before
