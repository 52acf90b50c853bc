"""The JSON API and the lab behind it."""

import time

import pytest

from scathe.web.forms import VERBS
from tests.playing import campaign_of, example

BLOW = {"actor": "Greta", "target": "Bouncer"}  # skill 12, 1d6+1 against armour 1 and 16 points


@pytest.fixture(autouse=True)
def table(served):
    return served.open(example("brawl"))


def test_the_description_needs_no_token_and_holds_every_command(served):
    paths = served.client.get("/openapi.json").json()["paths"]
    assert {f"/api/campaigns/{{campaign}}/{verb}" for verb in VERBS} <= set(paths)
    assert all(path.startswith("/api/") for path in paths)


def test_an_attack_is_stored_explained_and_undone(served):
    order = {"revision": 0, "command": BLOW, "rolls": {"attack": 12, "damage": "5"}}
    answer = served.api("/act", order).json()
    assert (answer["revision"], answer["entry"]["outcomes"]) == (1, ["hit"])
    assert served.api().json()["fighters"][1]["hit_points_left"] == 16 - (5 + 1 - 1)
    assert served.api("/log").json()["entries"] == [answer["entry"]]
    assert served.api("/act", order).json()["error"] == "stale"
    assert served.api("/undo", {"revision": 1}).json()["revision"] == 2
    assert served.api("/fighters/2").json()["hit_points_left"] == 16


def test_a_question_is_answered_with_its_seed(served):
    order = {"revision": 0, "command": BLOW, "ask": "everybody", "answers": []}
    for roll, words in [("attack", "3"), ("damage", "6")]:
        asked = served.api("/act", order).json()
        assert asked["question"]["roll"] == roll
        order["seed"] = asked["seed"]
        order["answers"].append({"roll": roll, "words": words})
    assert served.api("/act", order).is_success
    assert served.figures("Bouncer") == {"hit_points_left": 10}


def test_a_mistyped_key_is_named(served):
    answer = served.api("/act", {"revision": 0, "command": BLOW | {"detials": {}}})
    assert (answer.status_code, answer.json()["faults"][0]["path"]) == (422, ["command", "detials"])


def test_the_odds_before_the_roll_follow_the_modifier(served):
    fields = {"actor": 1, "target": 2, "details.modifier": "+3"}
    assert "75.0" in served.send("preview", fields).text  # 12 + 3 on a d20
    assert served.api("/odds", BLOW).is_success
    assert served.revision == 0


def test_a_sweep_comes_from_another_process_with_its_faults(served):
    study = {"kind": "sweep", "first": ["Greta"], "second": ["Bouncer"]}
    axis = {"key": "skill", "who": "Greta", "values": "0, 20"}
    never, always = served.api("/study", study | {"axes": [axis]}).json()["points"]
    assert never["wins"]["Greta"] == 0
    assert always["wins"]["Greta"] > 1 / 2
    answer = served.api("/study", study | {"axes": [axis | {"values": ""}]})
    assert answer.json()["faults"][0]["path"] == ["axes", "1", "values"]


def test_a_comparison_takes_only_the_options_that_differ(served):
    twin = {"strength": 4, "agility": 3, "constitution": 2, "attention": 3, "melee": 3}
    served.open(campaign_of("oblivion", twin | {"name": "A"}, twin | {"name": "B"}), "twins")
    variant = {"options": {"monitor_boxes": 6, "shock": False}}
    study = {"kind": "compare", "first": ["A"], "second": ["B"], "variants": [variant]}
    usual, short = served.api("/study", study).json()["variants"]
    assert short["label"] == "monitor_boxes=6"
    assert short["mean_rounds"] < usual["mean_rounds"]


def test_the_table_answers_while_the_lab_works_and_the_work_can_be_stopped(served):
    served.open(example("oblivion"), "large")
    fields = {"kind": "battle", "first": "heroes", "second": "foes", "runs": 10_000_000}
    job = served.send("lab/start", fields).json()["job"]
    assert served.send("do/start-fight").is_success
    assert served.get(job).json()["progress"] < 1
    served.send(job + "stop")
    while "progress" in (answer := served.get(job).json()):
        time.sleep(0.05)
    assert answer["faults"][0]["message"] == "the work was stopped"
