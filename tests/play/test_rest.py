"""A party rests together, and forecasts agree with what then happens."""

from math import inf

import pytest

from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput, Forbidden
from scathe.play.clock import party_at_rest
from scathe.play.effects import AddEffect
from scathe.play.fighters import EditFighter
from scathe.play.options import SetOptions
from scathe.play.rest import Nursing, PassTime, forecast, regimens
from scathe.render import wording
from scathe.rules import DAY, HOUR, State
from scathe.services.table import DiceInput, play
from tests.playing import Game, no_house_rules

RESTS = 150
# The healer first. Each has a ruling and its details.
WARDS = {
    "oblivion": {
        "Bruder Anselm": ("correct", {"physical": 6, "mental": 3}),
        "Mira": ("correct", {"physical": 11}),
        "Fenn": ("correct", {"physical": 7}),
    },
    "zones": {
        "Bruder Odo": ("correct", {"wounds": [{"size": 13, "zone": "chest"}]}),
        "Wulfgar": ("correct", {"wounds": [{"size": 13, "zone": "chest", "treatment": "treated"}]}),
    },
    "parlefer": {
        "Frère Anselme": ("correct", {"wounds": "serious", "vitality_left": 2}),
        "Gaspard": ("correct", {"wounds": "serious; serious", "vitality_left": 4}),
    },
    "hv": {
        "Mirhiban": ("correct", {"injuries": 3, "chest": 1}),
        "Alrik": ("correct", {"injuries": 2, "sword_arm": 2}),
    },
}


def ward(rules):
    game = Game(rules, **no_house_rules(rules))
    for name, (ruling, details) in WARDS[rules].items():
        game.rule(ruling, name, **details)
    return game, [Nursing(healer=next(iter(WARDS[rules])))]


def after_rests(campaign, seconds, nursing):
    rest = PassTime(-(-seconds // 60), "minutes", nursing)
    return [play(campaign, rest, DiceInput(seed=seed))[0] for seed in range(RESTS)]


@pytest.mark.parametrize("rules", WARDS)
def test_forecasts_agree_with_real_rests_under_a_healer_who_is_a_patient_too(rules):
    game, nursing = ward(rules)
    found = [f for f in forecast(game.campaign, nursing) if f.member.name in WARDS[rules]]
    assert any(f.runs > 1 for f in found)
    at_last = after_rests(game.campaign, 365 * DAY, nursing)

    def share(campaigns, who, holds):
        return sum(holds(c.members[who].fighter) for c in campaigns) / RESTS

    def is_fit(fighter):
        return game.system.health(fighter) == 1

    for outlook in found:
        who = outlook.member.id
        dead = share(at_last, who, lambda fighter: game.system.state(fighter) is State.DEAD)
        assert outlook.dead == pytest.approx(dead, abs=0.13)
        assert outlook.fit == pytest.approx(share(at_last, who, is_fit), abs=0.13)
        if outlook.fit > 0.3:
            early = after_rests(game.campaign, outlook.likely - 60, nursing)
            on_time = after_rests(game.campaign, outlook.likely, nursing)
            half = outlook.fit / 2
            assert share(early, who, is_fit) - 0.13 < half < share(on_time, who, is_fit) + 0.13


def test_a_healer_who_may_bleed_to_death_under_his_own_hands_is_foretold_so():
    game, nursing = ward("parlefer")
    outlooks = {f.member.name: f for f in forecast(game.campaign, nursing)}
    assert 0.1 < outlooks["Frère Anselme"].dead < 0.4


def test_care_ends_on_the_day_that_the_healer_drops():
    """Untreated, his wound of 14 grows by 1 a day; hers heals 1 a day only while it is tended."""
    game = Game("zones", {"name": "Odo", "life": 17}, {"name": "Sunna", "life": 30})
    game.rule("correct", "Odo", wounds="14 chest")
    game.rule("correct", "Sunna", wounds=[{"size": 12, "zone": "chest", "treatment": "treated"}])
    entry = game.rest(20, healer="Odo")
    assert game.state("Odo") is State.DEAD
    assert [wound.size for wound in game["Sunna"].condition.wounds] == [9]
    assert any("Sunna, days 4–20" in str(step.text) for step in entry.steps)


def test_care_begins_when_the_healer_comes_round():
    game = Game("oblivion")
    game.rule("correct", "Bruder Anselm", mental=10)
    game.rule("correct", "Mira", physical=1)
    care = [Nursing(care={"hospital": 50}, healer="Bruder Anselm")]
    outlooks = {f.member.name: f for f in forecast(game.campaign, care)}
    assert outlooks["Mira"].likely == 3 * HOUR  # two for one mental box, and one of treatment
    for hours, boxes in [(2, 1), (3, 0)]:
        after, _ = play(game.campaign, PassTime(hours, "hours", care), DiceInput(1, overrule=True))
        assert after.member("Mira").fighter.condition.physical == boxes


def test_two_healers_tend_each_other():
    game = Game("zones", {"name": "Odo", "life": 17}, {"name": "Sunna", "life": 30})
    for name in ("Odo", "Sunna"):
        game.rule("correct", name, wounds=[{"size": 11, "zone": "chest", "treatment": "treated"}])
    game.do(
        PassTime(3, "days", [Nursing(["Odo"], healer="Sunna"), Nursing(["Sunna"], healer="Odo")])
    )
    assert [game[name].condition.wounds[0].size for name in ("Odo", "Sunna")] == [8, 8]


def test_the_warning_is_of_deaths_within_the_rest():
    game = Game("zones", {"name": "Odo", "life": 20})
    game.rule("correct", "Odo", wounds="14 chest")
    (outlook,) = forecast(game.campaign)
    assert wording.peril(outlook, 15 * DAY, game.system) is None
    assert "16 days" in str(wording.peril(outlook, 16 * DAY, game.system))


def test_a_rest_that_brings_nothing_says_how_much_is_missing():
    game = Game("hv")
    game.rule("correct", "Alrik", injuries=3)
    assert game.rest(8, "hours").notices == ()
    (notice,) = game.rest(8, "hours").notices
    assert str(notice) == "Alrik: no change yet; rest still needed: at least 16 hours."


@pytest.mark.parametrize("run", [lambda game: game.rest(1), lambda game: forecast(game.campaign)])
def test_an_effect_that_gives_too_many_dice_is_named_with_its_fighter(run):
    game = Game("oblivion")
    game.rule("damage", "Mira", amount=2)
    game.do(AddEffect(["Mira"], "Segen", 200))
    with pytest.raises(BadInput, match=r"Mira with the effect “Segen” \+200: 2\d\d dice"):
        run(game)


def test_an_option_that_kills_says_so_and_can_ask_first():
    game = Game("oblivion", monitor_boxes=16)
    game.rule("damage", "Mira", amount=15)
    with pytest.raises(Forbidden, match="Mira is then dead"):
        game.do(SetOptions({"monitor_boxes": 8}, confirm=True))
    assert "Mira is then dead" in str(game.do(SetOptions({"monitor_boxes": 8})).notices[0])


def test_the_log_says_what_a_reveal_and_first_aid_have_done():
    game = Game("parlefer")
    assert str(game.do(EditFighter("Gaspard", {"hidden": True})).title) == "Hidden: Gaspard"
    assert str(game.do(EditFighter("Gaspard", {"hidden": False})).title) == "Revealed: Gaspard"
    game.rule("correct", "Gaspard", wounds="grave")
    entry = game.rule("correct", "Gaspard", wounds=[{"severity": "grave", "bleeding": "none"}])
    assert str(wording.trend(entry.reports[0])) == "changed"


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rules", WARDS)
def test_no_change_comes_before_a_system_says_that_it_can(rules, seed):
    """The healers' steps, and so the forecast, rest on this."""
    game, nursing = ward(rules)
    system, dice = game.system, SeededDice(seed)
    rest = party_at_rest(game.campaign, regimens(game.campaign, nursing))
    handicap = system.recovery.handicap or (lambda fighter: None)

    def seen(fighter):
        return system.state(fighter), handicap(fighter), system.health(fighter) == 1

    for member in map(game.campaign.member, WARDS[rules]):
        who, fighter, passed = member.id, member.fighter, 0
        while passed < 90 * DAY and (wait := rest.wait(who, fighter, None, passed)) < inf:
            just_before = rest.after(who, fighter, None, passed, wait - 1, dice)
            assert seen(just_before) == seen(fighter)
            fighter, passed = rest.after(who, fighter, None, passed, wait, dice), passed + wait
        if wait == inf:
            assert seen(rest.after(who, fighter, None, passed, 365 * DAY, dice)) == seen(fighter)
