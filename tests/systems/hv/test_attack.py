import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.fights import EndFight, NewInitiative, NextTurn, StartFight
from scathe.rules import Outcome
from tests.playing import Game
from tests.systems.hv.arena import (
    LEFT_LEG,
    ORC,
    WARRIOR,
    duel,
    fight,
    harm,
    next_round,
    rolled,
    said,
    shown,
)

HITS = {"attack": 2, "defence": 19, "zone": LEFT_LEG, "damage": 1}
FUMBLES = {"attack": 20, "confirm": 20}
BOW = {"name": "Bow", "damage": "1W6+4", "ranged": 16}


def strike(game, rolls=None, **details):
    return game.attack("Warrior", "Orc", HITS | (rolls or {}), **details)


def tags(game, name="Warrior"):
    return {str(tag) for tag in game.system.portrait.tags(game[name])}


def initiative(game, name="Warrior"):
    return game.system.schedule.rank(game[name])[0]


@pytest.mark.parametrize(
    ("attack", "parry", "outcome"),
    [(15, 19, Outcome.MISS), (14, 10, Outcome.WARDED), (14, 11, Outcome.HIT)],
)
def test_attack_and_parry_succeed_at_or_under_their_value(attack, parry, outcome):
    assert strike(duel(), {"attack": attack, "defence": parry}).outcomes == (outcome,)


def test_a_one_always_succeeds_and_a_twenty_always_fails():
    assert strike(duel(), {"attack": 1, "confirm": 2}, modifier=-30).outcomes == (Outcome.HIT,)
    assert strike(duel(), {"attack": 20, "confirm": 2}, modifier=30).outcomes == (Outcome.MISS,)


def test_damage_is_tp_less_the_armour_of_the_zone():
    orc = {"armour": {"all": 9, "legs": 3}}
    game = duel(orc=orc)
    assert shown(strike(game, {"damage": 6}), "Damage past armour") == 7
    assert game.figures("Orc")["zones"] == {"left_leg": 1}
    assert strike(duel(orc=orc), {"zone": 15, "damage": 5}).outcomes == (Outcome.ABSORBED,)


def test_strength_adds_to_damage_and_wounds_take_from_strength():
    game = duel({"KK": 15, "weapons": {"name": "Axe", "TP": "1W6+4", "TP/KK": "11/2"}})
    assert shown(strike(game), "Damage past armour") == 1 + 4 + 2
    game.rule("correct", "Warrior", sword_arm=1)
    assert shown(strike(game), "Damage past armour") == 1 + 4 + 1


@pytest.mark.parametrize(("confirm", "damage"), [(14, 10), (15, 5)])
def test_an_attack_of_one_halves_the_parry_and_doubles_the_tp_if_confirmed(confirm, damage):
    entry = strike(duel(orc={"PA": 11, "RS": 1}), {"attack": 1, "confirm": confirm, "defence": 6})
    assert (shown(entry, "Parry value"), shown(entry, "Damage past armour")) == (5, damage - 1)


@pytest.mark.parametrize(("confirm", "spent"), [(10, set()), (11, {"parry spent"})])
def test_a_confirmed_parry_of_one_is_free(confirm, spent):
    game = fight()
    strike(game, {"defence": 1, "confirm-defence": confirm})
    assert tags(game, "Orc") == spent


def test_one_attack_and_one_parry_a_round():
    game = fight()
    strike(game, {"defence": 5})
    with pytest.raises(Forbidden, match="no attack left"):
        strike(game)
    assert "defence" not in rolled(strike(game, overrule=True))
    next_round(game)
    assert "defence" in rolled(strike(game))


def test_a_miss_costs_no_parry():
    game = fight()
    strike(game, {"attack": 19})
    assert tags(game, "Orc") == set()


def test_a_second_parry_is_refused_unless_overruled():
    game = Game("hv", WARRIOR, ORC, WARRIOR | {"name": "Mage", "INI": 1})
    game.do(StartFight(), {"Warrior:initiative": 6, "Orc:initiative": 1})
    strike(game, {"defence": 5})
    game.do(NextTurn())
    game.do(NextTurn())
    with pytest.raises(Forbidden, match="none is left"):
        game.attack("Mage", "Orc", HITS, defence="parry")
    assert "defence" in rolled(game.attack("Mage", "Orc", HITS, True, defence="parry"))


@pytest.mark.parametrize(
    "orc", [{"injuries": 8}, {"dead": True}, {"sword_arm": 3, "shield_arm": 3}]
)
def test_the_helpless_do_not_parry(orc):
    game = duel()
    game.rule("correct", "Orc", **orc)
    assert "defence" not in rolled(strike(game))


def test_a_missing_value_is_named_only_when_it_is_needed():
    game = Game("hv", WARRIOR, {"name": "Orc", "KO": 15, "LeP": 34})
    with pytest.raises(BadInput, match=r"Orc.*parry"):
        strike(game)
    with pytest.raises(BadInput, match=r"Orc.*attack"):
        game.attack("Orc", "Warrior")
    assert strike(game, {"damage": 6}, defence="none").outcomes == (Outcome.HIT,)


def test_a_weapon_without_damage_names_it():
    with pytest.raises(BadInput, match=r"Warrior.*damage"):
        strike(duel({"weapons": {"name": "Rondrakamm"}}))


def test_the_values_of_a_weapon_replace_those_of_the_fighter():
    game = duel({"weapons": ["Sword", {"name": "Dagger", "AT": 9}]})
    assert shown(strike(game, weapon="dagger"), "Attack value") == 9


def test_fists_do_non_lethal_damage():
    game = duel(circled_half="up")
    strike(game, {"damage": 6}, weapon="Fäuste")
    assert harm(game, "Orc") == (0, 1, 0)


def test_rows_and_wounds_make_attack_and_parry_harder():
    game = duel()
    for name in ("Warrior", "Orc"):
        game.rule("correct", name, injuries=4, head=1, chest=1, belly=1, left_leg=1, sword_arm=1)
    entry = strike(game)
    assert (shown(entry, "Attack value"), shown(entry, "Parry value")) == (14 - 7, 10 - 7)


@pytest.mark.parametrize(
    ("weapon", "off_hand", "value"),
    [("Sword", False, 12), ("Sword", True, 10), ("Spear", False, 8)],
)
def test_the_wounds_of_an_arm_count_only_for_what_it_does(weapon, off_hand, value):
    game = duel({"weapons": weapon})
    game.rule("correct", "Warrior", sword_arm=1, shield_arm=2)
    assert shown(strike(game, off_hand=off_hand), "Attack value") == value


def test_a_power_attack_trades_attack_for_damage():
    entry = game_action("Wuchtschlag", power=4)
    assert (shown(entry, "Attack value"), shown(entry, "Damage past armour")) == (10, 9)


def test_a_feint_trades_attack_for_a_harder_parry():
    entry = game_action("Finte", feint=3)
    assert (shown(entry, "Attack value"), shown(entry, "Parry value")) == (11, 7)


def game_action(name, **details):
    return duel().act("Warrior", name, "Orc", HITS, **details)


def test_a_missed_manoeuvre_lies_on_the_next_roll_only():
    game = fight()
    strike(game, {"attack": 19}, power=2, feint=1)
    game.do(NextTurn())
    assert shown(game.attack("Orc", "Warrior", HITS), "Parry value") == 12 - 3
    next_round(game)
    assert shown(strike(game), "Attack value") == 14


def test_a_missed_manoeuvre_waits_for_the_next_attack_if_no_parry_comes():
    game = fight()
    strike(game, {"attack": 19}, power=2)
    next_round(game)
    assert shown(strike(game), "Attack value") == 12
    assert tags(game) == {"attack spent"}


@pytest.mark.parametrize(("shield", "is_parried"), [(False, False), (True, True)])
def test_a_shot_is_fk_less_the_difficulty_and_only_a_shield_parries_it(shield, is_parried):
    game = duel({"weapons": ["Sword", BOW]}, {"shield": shield})
    entry = game.act("Warrior", "shoot", "Orc", HITS, difficulty=4)
    assert shown(entry, "Attack value") == 12
    assert ("defence" in rolled(entry)) is is_parried


def test_a_shot_is_no_power_attack():
    with pytest.raises(Forbidden, match="melee only"):
        strike(duel({"weapons": BOW}), power=2)


def test_the_better_of_weapon_and_shield_parries():
    game = duel(orc={"shield_parry": 13})
    assert shown(strike(game, {"defence": 2}), "Parry value") == 13
    game.rule("correct", "Orc", shield_arm=2)
    assert shown(strike(game, {"defence": 2}), "Parry value") == 10
    assert shown(strike(game, {"defence": 2}, defence="shield"), "Parry value") == 9


def test_a_twenty_is_no_fumble_if_the_second_roll_succeeds():
    assert "fumble" not in rolled(strike(fight(), {"attack": 20, "confirm": 14}))


@pytest.mark.parametrize(
    ("totals", "loss", "mishap"),
    [
        ((3, 4, 5), 2, {"on the ground"}),
        ((6, 7, 8), 2, set()),
        ((9, 10), 2, {"disarmed"}),
        ((2,), 4, {"disarmed"}),
        ((11,), 3, set()),
        ((12,), 4, set()),
    ],
)
def test_a_fumble_costs_initiative_and_ends_the_round(totals, loss, mishap):
    for total in totals:
        game = fight({"weapons": ["Sword", "Dagger"], "RS": 30})
        strike(game, FUMBLES | {"fumble": f"={total}"})
        assert initiative(game) == 16 - loss
        assert tags(game) == {"attack spent", "parry spent"} | mishap


@pytest.mark.parametrize(("total", "expected"), [(11, (1, 0, 0)), (12, (3, 0, 2))])
def test_the_worst_fumbles_hit_the_fumbler(total, expected):
    game = fight()
    strike(game, FUMBLES | {"fumble": f"={total}", "own-zone": LEFT_LEG, "own-damage": 2})
    assert harm(game) == expected


def test_a_fumbled_parry_takes_the_hit_and_loses_the_turn():
    game = fight()
    strike(game, {"defence": 20, "confirm-defence": 11, "fumble": "3,4"})
    game.do(NextTurn())
    assert (harm(game, "Orc"), game.campaign.fight.round) == ((1, 0, 0), 2)


@pytest.mark.parametrize(("total", "action"), [(4, "stand-up"), (9, "pick-up")])
def test_getting_up_or_picking_up_the_weapon_costs_the_next_attack(total, action):
    game = fight()
    strike(game, FUMBLES | {"fumble": f"={total}"})
    next_round(game)
    with pytest.raises(Forbidden, match="first"):
        strike(game)
    game.act("Warrior", action)
    assert tags(game) == {"attack spent"}
    next_round(game)
    assert strike(game).outcomes == (Outcome.HIT,)


def test_a_destroyed_weapon_stays_so_until_it_is_replaced():
    game = fight({"weapons": ["Sword", "Dagger"]})
    strike(game, FUMBLES | {"fumble": "1,1"})
    game.do(EndFight())
    assert shown(strike(game), "Damage past armour") == 1 + 1
    with pytest.raises(Forbidden, match="destroyed"):
        strike(game, weapon="Sword")
    game.act("Warrior", "replace-weapons")
    assert shown(strike(game), "Damage past armour") == 1 + 4


def test_a_natural_weapon_is_never_lost():
    game = fight({"weapons": {"name": "Bite", "damage": "1W6+3", "natural": True}})
    strike(game, FUMBLES | {"fumble": "1,1"})
    next_round(game)
    assert shown(strike(game), "Damage past armour") == 1 + 3


def test_initiative_is_base_and_a_die_less_encumbrance_once_a_fight():
    game = fight({"BE": 3})
    next_round(game)
    assert initiative(game) == 10 + 6 - 3
    game.do(NewInitiative(["Warrior"]), {"initiative": 1})
    assert initiative(game) == 10 + 1 - 3


def test_one_with_two_initiative_dice_rolls_both():
    game = duel({"INI": "6+2W6"})
    game.do(StartFight(), {"Warrior:initiative": "5,4", "Orc:initiative": 1})
    assert initiative(game) == 6 + 5 + 4


def test_a_tie_goes_to_the_higher_base():
    assert fight(orc={"INI": 15}).order == ["Orc", "Warrior"]


def test_the_surprised_neither_attack_nor_parry_in_the_first_round():
    game = duel()
    game.do(StartFight(surprised=["Orc"]), {"Warrior:initiative": 1, "Orc:initiative": 6})
    assert "defence" not in rolled(strike(game))
    game.do(NextTurn())
    assert (game.campaign.fight.round, game.acting) == (2, "Orc")


@pytest.mark.parametrize(("weapon", "is_named"), [("Sword", False), ("Dagger", True)])
def test_any_weapon_but_the_first_is_named(weapon, is_named):
    entry = duel({"weapons": ["Sword", "Dagger"]}).attack("Warrior", "Orc", weapon=weapon)
    assert (f"Weapon: {weapon}." in said(entry)) == is_named


def test_a_difficulty_stands_in_the_sum_under_its_own_name():
    entry = duel().attack("Warrior", "Orc", difficulty=4, modifier=1)
    terms = next(step.terms for step in entry.steps if str(step.text) == "Attack value")
    assert {str(t.label): t.amount for t in terms} == {"AT": 14, "difficulty": -4, "situation": 1}
