from fractions import Fraction

from scathe.play.rest import forecast
from scathe.rules import Outcome
from scathe.services import odds
from scathe.services.table import work_out
from tests.playing import example
from tests.systems.parlefer.arena import blow, duel, fight, person, sums, told, wounds


def test_the_odds_roll_the_groups_dice():
    found = odds.attack(duel(test_dice="2d6", every_defence=-2).campaign, "A", "B", {})
    assert found.outcomes[Outcome.MISS].fraction == Fraction(15, 36)  # above 7
    assert found.outcomes[Outcome.WARDED].fraction == Fraction(21, 36) * Fraction(10, 36)  # 5


def test_strength_charge_and_bare_hands_follow_the_options():
    options = {"blow_strength": "0,80,100", "charge_damage": "3,6", "unarmed_protection": 3}
    hit = {"weapon": "fist", "power": 10, "margin": 0, "armour": 2, "vigour": 7, "charge": "full"}
    figures = work_out(duel().system, hit, options, None)[0].figures
    assert (figures["gross"], figures["net"]) == (8 + 6 + 1, 15 - 3 * 2)


def test_a_charge_modifies_both_sides_as_the_group_says():
    game = duel(charge_modifier=1, parry_against_charge=-1)
    entry = blow(game, 5, 2, wins="A", charge="medium")
    assert (sums(entry, "Score for the attack"), sums(entry, "Score for the parry")) == ([8], [6])


def test_the_initiative_passes_after_the_longest_lead():
    game = fight(person("A"), person("B", side="foes", armour=50), longest_lead=2)
    assert "in a row" not in told(blow(game, 5, 10, wins="A"))
    assert game.campaign.position.opponents(1) == {2: True}
    assert "after 2 attacks in a row" in told(blow(game, 5, 10, overrule=True))
    assert game.campaign.position.opponents(1) == {2: False}


def test_the_examples_house_rules_shorten_a_duel_in_mail_and_spare_the_seriously_wounded():
    knight = {"skill": 8, "resistance": 7, "weapons": "long sword", "armour": "mail"}
    rules = example("parlefer").options.plain()
    assert odds.duel(duel(knight, knight, **rules).campaign, "A", "B").mean_rounds.value < 15
    game = duel(**rules)
    game.rule("damage", "B", amount=14)
    assert wounds(game) == ["serious"]
    assert forecast(game.campaign)[1].dead < 0.02
