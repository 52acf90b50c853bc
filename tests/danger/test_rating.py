from math import inf

import pytest
from msgspec.structs import replace

from scathe.dice.seeded import SeededDice
from scathe.errors import BadInput
from scathe.play.effects import AddEffect
from scathe.play.fights import EndFight, StartFight
from scathe.play.grades import Thresholds
from scathe.recovery.aftermath import Tending
from scathe.rules import DAY, Span, State
from scathe.services import danger, fitting, odds, recap
from scathe.services.danger import Outing
from scathe.services.odds import Axis, Change, Simulation, Variant
from scathe.services.table import DiceInput, Table
from scathe.services.tactics import PlayTactic
from scathe.turns.time import elapse
from tests.playing import Game, example

GAMES = ["oblivion", "zones", "parlefer", "hv"]


def runs(count):
    return Simulation(runs=count, seed=1)


@pytest.mark.parametrize("rules", [*GAMES, "brawl"])
def test_a_rating_has_the_battles_chance_to_win_and_its_risks_nest(rules):
    campaign = example(rules)
    sides = [m.identity.side for m in campaign.present()]
    hero, foe = campaign.present()[0], campaign.present()[-1]
    found = danger.rate(campaign, [foe.name], Outing(heroes=hero.name), runs(200)).danger
    battle = odds.battle(campaign, [hero.name, foe.name], simulation=runs(600))
    assert sides[0] != sides[-1]
    assert found.wins_all.value == pytest.approx(battle.wins[hero.name].value, abs=0.13)
    assert found.any_dead.value <= found.any_dying_or_dead.value <= found.any_falls.value
    assert found.any_dead.value >= battle.fates[0].dead.low - 0.1


def tending(game, helpers):
    def tick(who, fighter, span, dice):
        return elapse(game.system, fighter, span, dice)

    party = {member.id: member.fighter for member in game.campaign.party()}
    return Tending(game.system, party, helpers, (), tick)


@pytest.mark.parametrize("rules", GAMES)
def test_whoever_is_said_to_be_out_of_danger_survives_a_lonely_year(rules):
    checked = 0
    for amount in (2, 5, 9, 14):
        game = Game(rules)
        while game.state(1) is not State.DEAD and len(game.log) < 30:
            game.rule("damage", 1, amount=amount)
            if game.state(1) is not State.DEAD and not game.system.recovery.aftermath.may_die(
                game[1]
            ):
                year = Span(0, 365 * DAY, game.system.recovery.care())
                later = elapse(game.system, game[1], year, SeededDice(checked := checked + 1))
                assert game.system.state(later) is not State.DEAD
    assert checked


def test_in_hv_the_dying_live_only_if_somebody_stands():
    game = Game("hv")
    while game.state(1) is not State.DYING:
        game.rule("damage", 1, amount=6)
    states = [
        game.system.state(tending(game, helpers).out_of_danger(SeededDice(1))[1])
        for helpers in ([], [2])
    ]
    assert states == [State.DEAD, State.DYING]


def test_the_days_until_fit_are_those_of_the_slowest():
    game = Game("hv")
    assert tending(game, [3]).days_until_fit(SeededDice(1)) == 0
    for who in (1, 1, 1, 2):
        game.rule("damage", who, amount=5)  # an injury each, and one heals each night
    assert tending(game, [3]).days_until_fit(SeededDice(1)) == 3


def test_in_zones_a_severe_wound_needs_a_first_treatment():
    game = Game("zones")
    game.rule("damage", 1, amount=8)
    assert tending(game, []).days_until_fit(SeededDice(1)) == inf
    days = {tending(game, [4]).days_until_fit(SeededDice(seed)) for seed in range(20)}
    assert min(days) < 10


@pytest.mark.parametrize(
    ("falls", "dies", "word"),
    [
        (0.049, 0, "trivial"),
        (0.05, 0, "easy"),
        (0.05, 0.02, "risky"),
        (0.5, 0, "hard"),
        (0.2, 0.15, "deadly"),
    ],
)
def test_the_worse_ladder_gives_the_word(falls, dies, word):
    assert Thresholds().grade(falls, dies) == word


def test_allies_fight_along_and_the_fallen_stay_out():
    game = Game("oblivion")
    game.rule("damage", "Fenn", amount=10)
    healer = game.campaign.member("Anselm")
    campaign = game.campaign.with_members(
        [replace(healer, identity=healer.identity.but(hero=False))]
    )
    found = danger.rate(campaign, ["Taverne"], Outing(), runs(20)).danger
    assert [hero.name for hero in found.heroes] == ["Mira", "Jorinde"]
    assert (found.allies, found.left_out) == (("Bruder Anselm",), ("Fenn",))


def test_a_count_is_varied_like_any_key():
    campaign, axes = example("oblivion"), [Axis("Anzahl", ("1", "2", "4"), "Raufbold")]
    fights = [
        c.odds for c in odds.sweep(campaign, axes, ["Mira", "Taverne"], simulation=runs(300)).cases
    ]
    assert [len(fight.fates) for fight in fights] == [2, 3, 5]
    assert fights[0].wins["Mira"].low > fights[1].wins["Mira"].high > fights[2].wins["Mira"].high

    more = Variant((Change("count", "3", "Goblin"), Change("armour", "0", "Goblin")))
    one, three = odds.compare(campaign, [more], ["Mira", "Goblin"], simulation=runs(300)).cases
    assert [fate.side for fate in three.odds.fates] == ["Mira", *["Goblin"] * 3]
    assert one.odds.wins["Mira"].low > three.odds.wins["Mira"].high


def fit(chance, axis=Axis("count", ()), risk="falls"):  # noqa: B008
    wish = fitting.Wish(chance, risk, axis)
    return fitting.fit(
        example("oblivion"), ["Taverne"], wish, Outing(heroes="Mira,Fenn"), runs(200)
    )


@pytest.mark.parametrize("axis", [Axis("count", ()), Axis("strength", (), "Raufbold")])
def test_a_fit_gives_the_neighbours_on_both_sides(axis):
    found = fit(0.5, axis)
    assert found.is_reached
    assert found.safer.chance.value < 0.5 <= found.riskier.chance.value
    assert int(found.riskier.value) - int(found.safer.value) == 1


def test_a_fit_follows_values_that_lower_the_risk():
    found = fit(0.5, Axis("count", ("5", "4", "3", "2", "1"), "Raufbold"))
    assert int(found.riskier.value) - int(found.safer.value) == 1


def test_a_fit_says_when_no_setting_reaches_the_risk():
    found = fit(0.9, Axis("count", ("1", "2"), "Raufbold"), "dies")
    assert (found.is_reached, found.riskier, found.safer.value) == (False, None, "2")


@pytest.mark.parametrize("chance", [-0.01, 1.01, float("nan")])
def test_a_risk_is_a_chance(chance):
    with pytest.raises(BadInput, match="from 0 to 100"):
        fit(chance)


def test_a_recap_ends_in_the_outcome_and_finds_the_blow_that_decided(tmp_path):
    table = Table.create(tmp_path / "saga.scathe", example("oblivion"))
    table.do(StartFight(["Mira", "Ork 1"]), DiceInput(seed=1))
    while not danger.is_decided(campaign := table.read().campaign):
        table.do(PlayTactic(), DiceInput(seed=table.read().revision))
    table.do(EndFight())
    found = recap.recap(table.store.last_fight(), runs(400))
    has_won = campaign.state(campaign.member("Mira")) is State.OK
    assert found.moments[0].number == 1
    assert 0.1 < found.moments[0].wins.value < 0.7
    assert found.moments[-1].wins == odds.Estimate.exactly(float(has_won))
    shifts = [abs(point.shift.value) for point in found.turning_points]
    assert shifts == sorted(shifts, reverse=True)
    greatest = table.store.entries()[found.turning_points[0].moment.number - 1]
    (hurt,) = greatest.reports
    assert (hurt.who.name == "Mira") == (found.turning_points[0].shift.value < 0)


@pytest.mark.parametrize(("hours", "dead"), [(1, 0), (48, 1)])
def test_a_poison_goes_on_after_the_fight_for_as_long_as_it_lasts(hours, dead):
    hero = {
        "name": "A",
        "side": "heroes",
        "life": 30,
        "attack": 30,
        "defence": 60,
        "weapons": "dagger",
    }
    game = Game("zones", hero, {"name": "B", "side": "foes", "life": 1, "attack": 0, "defence": 0})
    poison = {"harm": "2", "every": "20 minutes"}
    game.do(AddEffect(["A"], "Poison", lasts=hours, unit="hours", details=poison))
    assert danger.rate(game.campaign, ["B"], Outing(), runs(10)).danger.any_dead.value == dead
