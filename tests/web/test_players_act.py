"""Players who act from their phones: what they may do, and what becomes of an action that waits."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scathe import limits
from scathe.play.acting import Act, Ruling
from scathe.play.effects import AddEffect
from scathe.play.fighters import AddFighter, EditFighter
from scathe.play.fights import MoveInOrder, NextTurn, StartFight
from scathe.play.shared_dice import Defence, Replies, SharedCommand
from scathe.services.table import DiceInput, Table
from scathe.services.tactics import PlayTactic
from scathe.web.throttle import Pace, TooFast
from tests.playing import Game, campaign_of, example
from tests.web.seating import Seat, allow, attack_by_form, pending
from tests.web.serving import serving

SKILLED = {"strength": 4, "agility": 3, "dexterity": 3, "constitution": 3, "attention": 3}
SKILLED |= {"melee": 4, "weapons": {"name": "Sword", "damage": "4M"}}
FIGHTERS = [SKILLED | {"name": "Mira"}, SKILLED | {"name": "Bodo"}]
FIGHTERS.append(SKILLED | {"name": "Ork", "side": "foes"})
ORDER = DiceInput(
    rolls=[("Mira:initiative", "6"), ("Ork:initiative", "4"), ("Bodo:initiative", "1")]
)


@pytest.fixture
def table(served):
    table = served.open(campaign_of("oblivion", *FIGHTERS))
    table.do(StartFight(), ORDER)
    allow(served, "act")
    return table


@pytest.fixture
def mira(served, table):
    return Seat(served, "Mira")


def attacked(served, **more):
    served.table.do(NextTurn())
    return attack_by_form(served, "Ork", "Mira", **more)


def test_links_only_watch_until_the_game_master_allows_more(served):
    served.open(campaign_of("oblivion", *FIGHTERS)).do(StartFight(), ORDER)
    mira, shared = Seat(served, "Mira"), Seat(served, None)
    assert (mira.controls, mira.act(target="Ork").status_code) == (None, 403)
    allow(served, "act")
    allow(served, "watch", "Mira")
    shared.hero = "Mira"
    assert [seat.act(target="Ork").status_code for seat in (mira, shared)] == [403, 403]
    assert served.revision == 1
    allow(served, None, "Mira")
    assert mira.act(target="Ork").status_code == 200


def test_the_log_says_who_sent_an_action_and_which_dice_were_typed(served, mira):
    assert mira.act(target="Ork", rolls={"attack": 3}).status_code == 200
    entry = served.api("/log").json()["entries"][-1]
    assert entry["sender"] == "Mira"
    assert entry["notices"] == ["Sent by the player of Mira.", "Typed dice: Attack (Mira)"]
    assert [step["result"] for step in mira.view["rolls"][0]["steps"]] == [8, 3]


@pytest.mark.parametrize(
    "more",
    [
        {"seed": 0},
        {"overrule": True},
        {"rolls": {"defence": 0}},
        {"rolls": {"Ork:attack": 0}},
        {"answers": [{"roll": "attack", "words": "1", "who": 3}]},
        {"details": {"modifier": 5}},
        {"details": {"Abwehr": "none"}},
        {"details": {"range": "near"}},
        {"command": {"actor": "Bodo", "target": "Ork"}},
        {"command": {"actor": "Mira", "action": "heal", "details": {"amount": 3}}},
        {"command": {"actor": "Mira", "action": "passing-blow", "target": "Ork"}},
    ],
)
def test_what_is_not_a_players_to_send_is_refused(served, mira, more):
    before = mira.view
    assert mira.act(target="Ork", **more).status_code == 403
    assert (served.revision, mira.view, pending(served)) == (1, before, [])


def test_nobody_acts_out_of_turn_or_ends_anothers(served, table):
    bodo = Seat(served, "Bodo")
    assert (bodo.act(target="Ork").status_code, bodo.end_turn().status_code) == (403, 403)
    assert Seat(served, "Mira").end_turn().status_code == 200
    assert served.campaign.fight.acting == served.campaign.member("Ork").id


def test_a_hidden_target_is_refused_as_one_that_never_was(served, table, mira):
    table.do(AddFighter(SKILLED | {"name": "Nightshade", "side": "foes", "hidden": True}))
    answers = [mira.act(target=who) for who in ("Nightshade", "Nightshad", 4, 99)]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert answers[0].status_code == 403


def test_what_is_sent_twice_is_done_once(served, mira):
    body = {"command": {"actor": 1, "action": "quick-attack", "target": 3}}
    body["revision"] = mira.view["revision"]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: mira.post("act", body).status_code, range(4)))
    assert (sorted(answers), served.revision) == ([200, 409, 409, 409], 2)


def test_two_players_do_not_make_each_other_stale(served, mira):
    bodo = Seat(served, "Bodo")
    revision = bodo.view["revision"]
    assert mira.act("quick-attack", "Ork", rolls={"attack": 0}).status_code == 200
    assert bodo.view["revision"] != revision
    assert bodo.act("take-cover", details={"cover": "half"}, revision=revision).status_code == 200


def test_a_proposal_changes_nothing_until_it_is_accepted_as_changed(served, mira):
    allow(served, "propose")
    assert mira.act(target="Ork").status_code == 202
    assert (served.revision, pending(served)[0]["stage"]) == (1, "proposed")
    served.send("pending/1/accept", {"changed": "yes", "target": 3, "details.modifier": -2})
    assert mira.view["rolls"][0]["steps"][0]["result"] == 6
    assert served.send("pending/1/accept").status_code == 409
    assert served.revision == 2


def test_a_player_is_told_of_a_declined_proposal_and_may_withdraw_one(served, mira):
    mira.act(target="Ork", propose=True)
    served.send("pending/1/cancel")
    assert "called the action off" in mira.controls["ending"]
    mira.act(target="Ork", propose=True)
    assert mira.post("withdraw").json()["controls"]["sent"] is None
    assert (served.revision, pending(served)) == (1, [])


def test_once_dice_have_fallen_a_player_can_neither_withdraw_nor_send_anew(served, table, mira):
    table.do(EditFighter("Ork", {"real_dice": True, "defence": "parry"}))
    assert mira.act(target="Ork", rolls={"attack": 2}).status_code == 202
    assert (mira.post("withdraw").status_code, mira.act(target="Ork").status_code) == (403, 409)
    (awaited,) = pending(served)[0]["awaited"]
    assert mira.post("reply", {"ticket": awaited["asked"]["ticket"]}).status_code == 409
    served.api("/pending/reply/3", {"ticket": awaited["asked"]["ticket"], "words": "4"})
    assert served.api("/log").json()["entries"][-1]["outcomes"] == ["warded"]


def test_a_slip_in_a_later_roll_does_not_buy_a_new_attack_roll(served):
    hero = {"name": "Wulf", "life": 30, "attack": 30, "weapons": {"name": "Axe", "damage": "2W6"}}
    foe = {"name": "Ork", "side": "foes", "life": 30, "defence": -30}
    served.open(campaign_of("zones", hero, foe))
    allow(served, "act")
    wulf = Seat(served, "Wulf")
    assert wulf.act(target="Ork", rolls={"attack": 21}).status_code == 422
    assert wulf.act(target="Ork", rolls={"damage": "7,7"}).status_code == 202
    assert wulf.post("withdraw").status_code == 403
    assert wulf.reply("=13").status_code == 422
    assert wulf.reply("=12").status_code == 200


def test_an_attacked_hero_chooses_the_defence_and_types_its_rolls(served, mira):
    attacked(served, **{"answers.0.roll": "attack", "answers.0.words": 3, "answers.0.who": 3})
    asked = mira.controls["asked"]
    assert list(asked["defences"]) == ["auto", "parry", "dodge", "none"]
    assert mira.reply(details={"defence": "half-cover"}).status_code == 422
    assert mira.reply(details={"defence": "dodge", "modifier": -9}).status_code == 403
    mira.reply(details={"defence": "dodge"}, own_dice=True)
    assert mira.post("reply", {"ticket": asked["ticket"], "words": "0"}).status_code == 409
    assert mira.controls["asked"]["dice"]["count"] == 6  # Agility 3 and Attention 3
    mira.reply("1")
    assert served.revision == 2
    view = mira.reply("0").json()
    boxes = served.figures("Mira")["physical"]
    assert view["hits"] == [
        {"round": 1, "source": "Ork", "zone": None, "harm": f"{boxes} physical boxes"}
    ]


@pytest.mark.parametrize("path", ["pending/1/roll", "pending/reply/1"])
def test_the_game_master_answers_in_a_players_place(served, mira, path):
    attacked(served)
    served.send(path, {"ticket": mira.controls["asked"]["ticket"], "details.defence": "parry"})
    assert (served.revision, mira.controls["asked"], pending(served)) == (3, None, [])


def test_a_pending_action_outlasts_a_ruling_but_not_its_turn_nor_an_undo(served, table, mira):
    attacked(served)
    table.do(Ruling("damage", ["Bodo"], {"amount": 1}))
    ticket = mira.controls["asked"]["ticket"]
    assert served.send("do/next-turn").status_code == 200
    assert "is gone" in mira.controls["ending"]
    assert mira.post("reply", {"ticket": ticket}).status_code == 409
    table.store.undo()
    attack_by_form(served, "Ork", "Mira")
    assert mira.controls["asked"]
    table.store.undo()
    assert (mira.controls["asked"], pending(served)) == (None, [])


def test_a_pending_action_outlasts_a_restart(tmp_path):
    path = tmp_path / "night.scathe"
    Table.create(path, campaign_of("oblivion", *FIGHTERS)).do(StartFight(), ORDER)
    views = []
    for is_first in (True, False):
        with serving(tmp_path / "home", path) as served:
            served.name, served.table = "night", Table(path)
            if is_first:
                allow(served, "act")
                attacked(served)
            mira = Seat(served, "Mira")
            views.append(mira.view)
            if not is_first:
                assert (mira.reply().status_code, served.revision) == (200, 3)
    assert views[0] == views[1]


def test_all_players_roll_initiative_at_once(served):
    served.open(campaign_of("oblivion", *FIGHTERS))
    allow(served, "propose")
    served.send("do/start-fight")
    mira, bodo = Seat(served, "Mira"), Seat(served, "Bodo")
    assert [one["name"] for one in pending(served)[0]["awaited"]] == ["Mira", "Bodo"]
    ticket = mira.controls["asked"]["ticket"]
    assert bodo.reply("7").status_code == 422
    bodo.reply("6")
    assert served.campaign.fight is None
    mira.post("reply", {"ticket": ticket, "words": "1"})
    assert [served.campaign.member(who).fighter.turn.die for who in ("Mira", "Bodo")] == [1, 6]


def test_an_action_waits_behind_a_hidden_fighter_without_saying_so(served, table):
    table.do(
        AddFighter(SKILLED | {"name": "Nightshade", "side": "foes", "hidden": True}, join=True)
    )
    table.do(NextTurn())
    table.do(MoveInOrder("Nightshade", before="Bodo"))
    table.do(NextTurn())
    bodo, revision = Seat(served, "Bodo"), served.revision
    assert bodo.controls["is_turn"]
    assert (bodo.act(target="Ork").status_code, served.revision) == (202, revision)
    table.do(NextTurn())
    assert bodo.view["news"][-1]["headline"].startswith("Bodo → Ork")


def test_a_hidden_attacker_asks_no_phone(served, table, mira):
    table.do(EditFighter("Ork", {"hidden": True}))
    attacked(served)
    assert (served.revision, mira.controls["asked"]) == (4, None)


def test_the_prices_of_a_trick_are_put_to_the_game_master(served, table, mira):
    table.do(EditFighter("Mira", {"tricks": 4}))
    table.do(AddEffect(["Ork"], "Blind", -9))
    assert mira.act("trick", "Ork", rolls={"trick": 3}).status_code == 202
    assert mira.controls["asked"] is None
    assert pending(served)[0]["awaited"][0]["asked"]["choices"]


def test_a_lined_up_action_waits_for_a_tap_on_the_heros_turn(served, table):
    bodo = Seat(served, "Bodo")
    bodo.post("line-up", {"command": {"actor": "Bodo", "target": "Ork"}})
    table.do(NextTurn())
    table.do(NextTurn())
    assert (bodo.controls["lined_up"], served.revision) == ("Bodo → Ork: Attack", 3)
    form = {"lined_up": "yes", "revision": bodo.view["revision"]}
    served.client.post(served.phone("Bodo") + "act", data=form)
    assert (bodo.controls["lined_up"], served.revision) == (None, 4)


def test_a_turn_that_a_tactic_plays_asks_for_the_defence_too():
    game = Game("oblivion", *FIGHTERS[::2])
    game.do(StartFight(), {"Mira:initiative": 1, "Ork:initiative": 6})
    shared, replies = SharedCommand(game.campaign, PlayTactic(), [1]), Replies(seed=1)
    assert "parry" in shared.attempt(replies).prompts[0].defences
    _, entry = shared.attempt(replies.plus(Defence(1, {"defence": "none"}))).result
    assert "defence" not in [step.rolled.name for step in entry.steps if step.rolled]


def test_a_shot_cannot_be_parried_from_a_phone():
    game = Game("parlefer")
    armed = [(m, w) for m in game.campaign.present() for w in m.fighter.profile.weapons]
    archer, bow = next((member, weapon) for member, weapon in armed if weapon.is_ranged)
    hero = next(member for member in game.campaign.present() if member is not archer)
    shot = Act(archer.id, "attack", hero.id, {"weapon": bow.name})
    (prompt,) = SharedCommand(game.campaign, shot, [hero.id]).attempt(Replies(seed=1)).prompts
    assert "parry" not in prompt.defences


@pytest.mark.parametrize("rules", ["zones", "hv"])
def test_a_hit_is_listed_with_its_zone(served, rules):
    table = served.open(example(rules))
    hero, *_, foe = served.campaign.present()
    rolls = [("attack", "12"), ("zone", "20")]
    details = {"defence": "none", "modifier": 9}
    entry = table.do(Act(foe.id, "attack", hero.id, details), DiceInput(1, rolls))
    (hit,) = Seat(served, hero.name).view["hits"]
    assert any(f": {hit['zone']}" in str(step.text) for step in entry.steps)
    assert hit["source"] == foe.name


def test_an_effect_shows_its_time_left(served, table, mira):
    table.do(AddEffect(["Mira"], "Blessing", 1, lasts=3))
    for _ in range(3):
        table.do(NextTurn())
    assert mira.view["sheet"]["time_left"] == ["2 rounds"]


def test_the_forecast_knows_nothing_of_treatment_or_infection(served):
    table = served.open(campaign_of("zones", {"name": "Wulf", "life": 60}))
    told = set()
    for course in ({}, {"treatment": "treated"}, {"infection": 3}):
        table.do(Ruling("correct", ["Wulf"], {"wounds": [{"size": 4, "zone": "chest"} | course]}))
        told.add(served.api("/api/view/outlook", token=served.token("Wulf")).json()["outlook"])
    assert len(told) == 1
    assert "time until fit" in told.pop()


def test_a_link_may_burst_is_then_slowed_and_at_last_refused():
    pace, rate = Pace(), limits.PLAYER_REQUESTS
    waits = [pace.wait("a", 0) for _ in range(limits.PLAYER_BURST + rate - 1)]
    assert waits[limits.PLAYER_BURST - 1 :] == pytest.approx(
        [n / rate for n in range(rate)], abs=1e-9
    )
    with pytest.raises(TooFast):
        [pace.wait("a", 0) for _ in range(2)]
    assert (pace.wait("b", 0), pace.wait("a", 2)) == (0, 0)


def test_a_link_past_its_limit_is_told_so_and_holds_up_no_other(served, mira, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_BURST", -2 * limits.PLAYER_REQUESTS)
    answer = served.api("/api/view", token=mira.token)
    assert (answer.status_code, answer.headers["retry-after"]) == (429, "1")
    assert served.get("").status_code == 200


def test_a_link_holds_only_so_many_pages_open(served, mira, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_PAGES", 1)
    with served.events(served.phone("Mira")) as events:
        next(events)
        assert served.api("/api/view", token=mira.token).status_code == 429
        assert served.client.get(served.phone("Bodo")).status_code == 200


def test_a_pending_action_follows_a_renamed_campaign(served, table, mira):
    attacked(served)
    served.site.move(table.path, table.path.with_stem("dawn"))
    assert mira.controls["asked"]


def test_the_game_masters_script_asks_the_phones_only_if_it_says_so(served, table, mira):
    table.do(NextTurn())
    order = {"revision": 2, "command": {"actor": "Ork", "action": "quick-attack", "target": "Mira"}}
    assert served.api("/act", order | {"phones": True}).status_code == 202
    assert mira.controls["asked"]["deed"] == "Ork → Mira: Quick attack"
    assert served.api("/act", order).status_code == 200
    assert "is gone" in mira.controls["ending"]


def test_the_flag_of_a_run_holds_until_the_page_says_otherwise_and_is_not_kept(served, monkeypatch):
    table = served.open(campaign_of("oblivion", *FIGHTERS))
    monkeypatch.setattr(served.site.queues, "mode", "act")
    mira = Seat(served, "Mira")
    assert mira.controls["mode"] == "act"
    assert served.site.links.rights(table.store.identity).table == "watch"
    served.send("allow", {"mode": "propose"})
    assert mira.controls["mode"] == "propose"


def test_a_player_uses_an_own_action_and_sees_what_is_left_of_its_counter(served):
    bolt = {"name": "Bolt", "harm": "2", "cost": "4 Mana"}
    mira = FIGHTERS[0] | {"counters": ["Mana 10"], "own_actions": [bolt]}
    served.open(campaign_of("oblivion", mira, *FIGHTERS[1:])).do(StartFight(), ORDER)
    allow(served, "act")
    view = Seat(served, "Mira").act("Bolt", "Ork").json()
    assert [(c["title"], c["left"]) for c in view["sheet"]["counters"]] == [("Mana", 6)]
    assert served.client.get(served.phone("Mira") + "form?action=Bolt").status_code == 200
