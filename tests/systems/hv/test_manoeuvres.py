"""Each example is worked by hand from the figures in docs/systems/hv-combat.md."""

import pytest

from scathe.errors import BadInput, Forbidden
from scathe.play.acting import Act
from scathe.play.fights import NextTurn, StartFight
from scathe.play.shared_dice import Replies, SharedCommand
from scathe.rules import Outcome
from scathe.services.tactics import PlayTactic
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
AT, PA, DODGE = "Attack value", "Parry value", "Dodge value"
ARCHER = {"weapons": [{"name": "Kurzbogen", "FK": 16}, "Dolch"]}


def do(game, action, rolls=None, **details):
    return game.act("Warrior", action, "Orc", HITS | (rolls or {}), **details)


def initiative(game, name):
    return game.system.schedule.rank(game[name])[0]


@pytest.mark.parametrize(
    ("zone", "surcharge"),
    [
        ("Kopf", 4),
        ("Brust", 6),
        ("Bauch", 4),
        ("Schwertarm", 4),
        ("Schildarm", 6),
        ("linkes Bein", 2),
    ],
)
def test_an_aimed_blow_pays_for_its_zone(zone, surcharge):
    entry = do(duel(), "Gezielter Schlag", aim=zone)
    assert shown(entry, AT) == 14 - surcharge
    assert "zone" not in rolled(entry)


def test_an_aimed_blow_meets_the_armour_of_its_zone_and_wounds_there():
    game = duel(orc={"RS": {"all": 6, "belly": 0}})
    do(game, "attack", {"damage": 3}, aim="belly")
    assert game.figures("Orc")["zones"] == {"belly": 1}


def test_a_thrust_pays_half_the_armour_passes_it_and_wounds_more():
    game = duel(orc={"RS": 5})
    entry = do(game, "Gezielter Stich", {"damage": 2})
    assert shown(entry, AT) == 14 - 4 - 3
    assert harm(game, "Orc") == (2, 0, 2)  # 6 is above 0.4 × (15 - 2): one wound, and one more


@pytest.mark.parametrize(("test", "falls", "left"), [(11, False, 11 - 3), (12, True, 11 - 7)])
def test_one_who_is_knocked_down_tests_strength_and_loses_initiative(test, falls, left):
    game = fight(orc={"KK": 13, "RS": 9})
    rolls = {"steadiness": test, "daze": "3,4" if falls else 3}
    assert shown(do(game, "Niederwerfen", rolls, Ansage=2), AT) == 14 - 4 - 2
    assert (game["Orc"].turn.prone, initiative(game, "Orc")) == (falls, left)


def test_a_charge_adds_four_and_half_the_speed_and_takes_the_parry():
    game = fight({"GS": 7})
    entry = do(game, "Sturmangriff")
    assert (shown(entry, AT), shown(entry, "Damage past armour")) == (10, 1 + 4 + 4 + 4)
    assert game["Warrior"].turn.parried


def test_a_hammer_blow_triples_the_damage_before_armour():
    entry = do(fight(orc={"RS": 2}), "Hammerschlag")
    assert (shown(entry, AT), shown(entry, "Damage past armour")) == (6, 3 * 5 - 2)


@pytest.mark.parametrize("action", ["charge", "hammer-blow"])
def test_a_miss_with_all_one_has_allows_a_passing_blow(action):
    game = fight()
    rolls = {"Warrior:attack": 15, "Orc:attack": 8, "zone": LEFT_LEG, "damage": 1, "daze": 5}
    entry = game.act("Warrior", action, "Orc", rolls)
    assert "Warrior is hit" in said(entry)
    assert (harm(game), harm(game, "Orc"), initiative(game, "Warrior")) == (
        (1, 0, 0),
        (0, 0, 0),
        11,
    )
    assert not game["Orc"].turn.attacked


@pytest.mark.parametrize(
    ("known", "value"),
    [("Ausweichen I", 10), ("Aufmerksamkeit", 6), ("Aufmerksamkeit, Kampfgespür", 4)],
)
def test_a_passing_blow_is_free_and_unparried_and_harder_against_the_wary(known, value):
    game = fight(orc={"Kampf-SF": known})
    before = initiative(game, "Orc")
    entry = do(game, "Passierschlag", {"daze": 4})
    assert (shown(entry, AT), initiative(game, "Orc")) == (value, before - 4)
    assert "defence" not in rolled(entry)
    assert not game["Warrior"].turn.attacked


def test_one_who_flees_gets_a_passing_blow():
    game = fight()
    game.do(PlayTactic(lines="flee"), {"attack": 8, "zone": LEFT_LEG, "damage": 1, "daze": 1})
    assert harm(game) == (1, 0, 0)


def test_a_manoeuvre_that_was_not_learnt_is_refused_and_can_be_overruled():
    game = fight({"Kampf-SF": "Niederwerfen"})
    with pytest.raises(Forbidden, match="lacks this special ability: Hammer blow"):
        do(game, "hammer-blow")
    assert do(game, "hammer-blow", overrule=True).outcomes == (Outcome.HIT,)


@pytest.mark.parametrize(("parry", "next_attack"), [(7, 12 + 3), (8, 12 - 3)])
def test_a_master_parry_eases_the_next_roll(parry, next_attack):
    game = fight(orc={"RS": 9})
    assert shown(do(game, "attack", {"defence": parry}, Meisterparade=3), PA) == 7
    game.do(NextTurn())
    assert shown(game.attack("Orc", "Warrior", HITS), AT) == next_attack
    assert game["Orc"].turn.handicap == 0


def test_a_master_parry_needs_light_armour():
    with pytest.raises(Forbidden, match="Orc has a BE above 4"):
        do(fight(orc={"BE": 5}), "attack", master_parry=1)


DODGER = {"PA-Basis": 8, "BE": 1, "Kampf-SF": "Ausweichen I, Ausweichen II"}  # 8 - 1 + 6 = 13


def test_a_free_dodge_keeps_the_parry_but_costs_initiative_and_position():
    game = fight(orc=DODGER)
    entry = do(game, "attack", {"defence": 11}, defence="Ausweichen")
    assert (shown(entry, DODGE), entry.outcomes) == (13 - 2, (Outcome.WARDED,))
    assert (initiative(game, "Orc"), game["Orc"].turn.parried) == (10 - 4, False)
    game.do(NextTurn())
    with pytest.raises(Forbidden, match="get into position first"):
        game.attack("Orc", "Warrior")
    game.act("Orc", "Position")
    assert (game["Orc"].turn.off_balance, game["Orc"].turn.attacked) == (False, True)


@pytest.mark.parametrize(("face", "left"), [(5, 10), (6, 8)])
def test_an_aimed_dodge_uses_the_parry_and_counts_the_distance_twice(face, left):
    game = fight(orc=DODGER)
    entry = do(game, "attack", {"defence": face}, defence="aimed-dodge", DK="H")
    assert (shown(entry, DODGE), initiative(game, "Orc")) == (13 - 8, left)
    assert game["Orc"].turn.parried


def test_each_further_foe_hinders_a_dodge_and_four_prevent_it():
    game = duel(orc=DODGER)
    assert shown(do(game, "attack", defence="dodge", foes=3), DODGE) == 13 - 2 - 4
    with pytest.raises(Forbidden, match="cannot dodge: against 4 foes"):
        do(game, "attack", defence="dodge", foes=4)
    with pytest.raises(BadInput, match="Dodge"):
        do(duel(), "attack", defence="dodge")


@pytest.mark.parametrize(
    ("weapon", "schritt", "value"),
    [("Kurzbogen", 15, 5), ("Kurzbogen", 5, 3), ("Wurfspeer", 10, 9)],
)
def test_missiles_are_harder_to_dodge(weapon, schritt, value):
    game = duel({"weapons": weapon, "FK": 16}, DODGER)
    assert shown(do(game, "attack", defence="dodge", range=schritt), DODGE) == value


@pytest.mark.parametrize(
    ("details", "value"),
    [
        ({}, 16),
        ({"range": 5}, 18),
        ({"range": 6}, 16),
        ({"range": 25}, 12),
        ({"range": 60}, 4),
        ({"band": "weit"}, 8),
        ({"size": "klein"}, 12),
        ({"melee": 2}, 12),
        ({"melee": 2, "distance": "H"}, 10),
        ({"aim": "head"}, 6),
        ({"aim": "right_leg"}, 8),
    ],
)
def test_range_size_and_crowd_bear_on_a_shot(details, value):
    assert shown(do(duel(ARCHER), "shoot", **details), AT) == value


def test_a_shot_has_its_limit_and_size_counts_by_option():
    with pytest.raises(Forbidden, match="60 Schritt at most"):
        do(duel(ARCHER), "shoot", range=61)
    assert shown(do(duel(ARCHER, target_size=True), "shoot"), AT) == 14
    assert (
        shown(do(duel(ARCHER, {"Größenklasse": "sehr groß"}, target_size=True), "shoot"), AT) == 18
    )
    assert shown(do(duel(ARCHER, engaged_shot=5), "shoot", engaged=True), AT) == 11


def test_a_short_bow_shoots_twice_in_three_rounds():
    game, shots = duel(ARCHER, reloading=True), []
    game.do(StartFight(approach=9), {"Warrior:initiative": 6, "Orc:initiative": 1})
    for _ in range(6):
        shots.append(len(game.do(PlayTactic(), {"attack": 19}).outcomes))
        game.do(NextTurn())
    assert shots == [1, 1, 0, 1, 1, 0]


def test_an_empty_bow_is_refused():
    game = fight(ARCHER, reloading=True)
    do(game, "shoot")
    next_round(game)
    with pytest.raises(Forbidden, match="reload first: 2 more actions"):
        do(game, "shoot")


def test_lying_hinders_oneself_and_helps_the_foe():
    game = fight(orc={"RS": 9}, posture=True)
    game.act("Orc", "get-down")
    entry = do(game, "attack")
    assert (shown(entry, AT), shown(entry, PA)) == (14 + 3, 10 - 3)
    game.do(NextTurn())
    entry = game.attack("Orc", "Warrior", HITS)
    assert (shown(entry, AT), shown(entry, PA)) == (12 - 3, 12 + 5)


@pytest.mark.parametrize(
    ("details", "test", "kneels", "parried"),
    [({}, 1, False, True), ({"quick": True}, 10, False, False), ({"quick": True}, 11, True, False)],
)
def test_getting_up_takes_two_actions_or_one_and_a_test(details, test, kneels, parried):
    game = fight({"attributes": "GE 12", "BE": 2}, posture=True)
    game.act("Warrior", "get-down")
    game.act("Warrior", "stand-up", rolls={"test": test}, **details)
    turn = game["Warrior"].turn
    assert (turn.prone, turn.kneeling, turn.parried) == (False, kneels, parried)


@pytest.mark.parametrize(("counts", "values"), [(True, (12 + 1, 12 - 2)), (False, (12, 12))])
def test_being_outnumbered_is_counted_from_the_blows_of_the_last_round(counts, values):
    orcs = [ORC | {"name": f"Orc {n}", "INI": 30 - 6 * n} for n in range(4)]
    game = Game("hv", WARRIOR | {"INI": 0}, *orcs, outnumbering=counts)
    game.do(StartFight())
    for orc in orcs:
        game.attack(orc["name"], "Warrior", {"attack": 19})
        game.do(NextTurn())
    next_round(game)
    entry = game.attack("Orc 0", "Warrior", HITS)
    assert (shown(entry, AT), shown(entry, PA)) == values


@pytest.mark.parametrize(
    ("values", "rolled", "total"),
    [
        ({"Kampf-SF": "Kampfreflexe, Kampfgespür", "BE": 4}, 3, 10 + 4 + 2 + 3 - 4),
        ({"Kampf-SF": "Kampfreflexe", "BE": 5}, 3, 10 + 3 - 5),
        ({"Kampf-SF": "Klingentänzer", "BE": 2}, "3,5", 10 + 8 - 2),
        ({"Kampf-SF": "Klingentänzer", "BE": 3}, 3, 10 + 3 - 3),
    ],
)
def test_abilities_add_to_the_initiative_in_light_armour(values, rolled, total):
    game = duel(values)
    game.do(StartFight(), {"Warrior:initiative": rolled})
    assert initiative(game, "Warrior") == total


@pytest.mark.parametrize(
    ("values", "test", "total", "parried"),
    [
        ({}, 12, 16 - 2, True),
        ({}, 13, 11 - 2, True),
        ({"Kampf-SF": "Aufmerksamkeit"}, 20, 16 - 2, False),
    ],
)
def test_orienting_sets_the_die_to_six_but_wounds_still_count(values, test, total, parried):
    game = fight(orc={"attributes": "IN 12"} | values)
    game.rule("correct", "Orc", left_leg=1)
    game.do(NextTurn())
    game.act("Orc", "Orientieren", rolls={"test": test})
    assert (initiative(game, "Orc"), game["Orc"].turn.parried) == (total, parried)


def test_one_who_waits_may_strike_at_any_moment_until_they_defend():
    game = fight()
    game.act("Warrior", "Abwarten")
    assert game.acting == "Orc"
    assert do(game, "attack").outcomes == (Outcome.HIT,)
    next_round(game)
    game.act("Warrior", "wait")
    game.attack("Orc", "Warrior", {"attack": 2, "defence": 2})
    with pytest.raises(Forbidden, match="no attack left"):
        do(game, "attack")


def test_a_converted_attack_comes_eight_later_and_is_harder_by_four():
    game = fight()
    do(game, "attack", {"attack": 19})
    game.act("Warrior", "Umwandeln")
    assert (game.acting, initiative(game, "Warrior")) == ("Orc", 8)
    game.do(NextTurn())
    assert shown(do(game, "attack"), AT) == 10
    with pytest.raises(Forbidden, match="converted an action in this round already"):
        game.act("Warrior", "Umwandeln")


def test_nothing_is_converted_with_a_pole_arm():
    with pytest.raises(Forbidden, match="with this weapon: Spear"):
        fight({"weapons": "Speer"}).act("Warrior", "second-parry")


@pytest.mark.parametrize(("shield", "second"), [(False, 10 - 4), (True, 10)])
def test_a_converted_parry_is_harder_by_four_without_a_shield(shield, second):
    game = fight({"attacks": 2}, {"shield": shield, "INI": 0, "RS": 9})
    entries = [do(game, "attack", defence="second-parry") for _ in range(2)]
    assert [shown(entry, PA) for entry in entries] == [10, second]
    assert game["Orc"].turn.attacked


def test_a_creature_strikes_four_apart_and_parries_as_often_as_it_can():
    game = fight({"Attacken": 3}, {"Paraden": 2, "RS": 9})
    acting, parried = [], []
    while game.campaign.fight.round == 1:
        acting.append((game.acting, initiative(game, game.acting)))
        if game.acting == "Orc":
            game.do(NextTurn())
        else:
            parried.append("defence" in rolled(do(game, "attack")))
            if game["Warrior"].turn.attacked:
                game.do(NextTurn())
    assert acting == [("Warrior", 16), ("Warrior", 12), ("Orc", 11), ("Warrior", 8)]
    assert parried == [True, True, False]


def test_another_action_takes_what_is_declared():
    game = fight()
    entry = game.act("Warrior", "other", deed="Opens the door", takes="both")
    assert "Opens the door: it takes attack and parry." in said(entry)
    assert game["Warrior"].turn.attacked
    assert game["Warrior"].turn.parried


def test_the_foreleg_of_a_beast_is_a_leg():
    game = fight(orc={"Körperbau": "Vierbeiner"})
    entry = do(game, "attack", {"zone": 8, "damage": 3})
    assert "Orc is hit: Right foreleg" in said(entry)
    assert initiative(game, "Orc") == 11 - 2
    game.rule("correct", "Orc", sword_arm=3)
    assert game.state("Orc") == "incapacitated"
    with pytest.raises(Forbidden, match="no such zone"):
        do(duel(orc={"body": "limbless"}), "attack", aim="left_leg")


@pytest.mark.parametrize(("faces", "points"), [((12, 14, 15), 7 - 3 - 2), ((20, 11, 13), 0)])
def test_treating_wounds_is_rolled_on_three_d20(faces, points):
    game = duel({"Heilkunde Wunden": 7, "attributes": ["KL 12", "CH 11", "FF 13"]})
    game.rule("correct", "Orc", left_leg=1)
    rolls = dict(zip(("test", "test-2", "test-3"), faces, strict=True))
    game.act("Warrior", "Heilkunde Wunden", "Orc", rolls)
    assert (game["Orc"].condition.treatment, game["Orc"].condition.tended) == (points, True)


@pytest.mark.parametrize(
    ("values", "dodges"),
    [({}, []), ({"PA-Basis": 8}, ["dodge"]), (DODGER, ["dodge", "aimed-dodge"])],
)
def test_a_phone_offers_the_dodges_that_its_hero_can_make(values, dodges):
    campaign = fight(orc=values).campaign
    shared = SharedCommand(campaign, Act(1, "attack", 2), [2])
    attempts = (shared.attempt(Replies(seed=seed)) for seed in range(20))
    prompt = next(attempt.prompts[0] for attempt in attempts if attempt.prompts)
    assert [name for name in prompt.defences if "dodge" in name] == dodges
