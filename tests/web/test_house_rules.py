import tomllib

from tests.playing import example

OURS = b'rules = "oblivion"\n[options]\nmonitor_boxes = 16\nwound_steps = [2, 6, 10]\n'


def test_house_rules_are_taken_over_passed_on_printed_and_given_up(served):
    served.open(example("oblivion"))
    assert served.send("house-rules", files={"files": ("ours.toml", OURS)}).is_success
    exported = tomllib.loads(served.get("house-rules.toml").text)["options"]
    assert exported.items() >= tomllib.loads(OURS.decode())["options"].items()
    assert served.get("house-rules.pdf").content.startswith(b"%PDF")
    assert served.send("house-rules", {"source": "defaults"}).is_success
    assert served.campaign.options.monitor_boxes == 10


def test_those_of_another_game_are_refused(served):
    served.open(example("hv"))
    (fault,) = served.send("house-rules", files={"files": ("ours.toml", OURS)}).json()["faults"]
    assert "ours.toml" in fault["message"]


def test_a_file_is_a_variant_in_the_lab(served):
    served.open(example("oblivion"))
    study = {"kind": "compare", "first[]": "Mira", "second[]": "Ork 1"}
    job = served.send("lab/start", study, files={"files": ("Long.toml", OURS)}).json()["job"]
    before, after = served.get(job + "figures.json").json()["variants"]
    assert after["label"] == "Long"
    assert after["mean_rounds"] > before["mean_rounds"]


def test_the_rules_page_is_searched_and_shows_what_is_changed(served, visit):
    from playwright.sync_api import expect

    served.open(example("oblivion"))
    served.send("house-rules", {"source": "defaults"})
    page = visit(served.base + "rules")
    page.locator("[type=search]").fill("schockstarre")
    expect(page.locator(".option:visible")).to_have_count(1)
    page.locator("#option-shock [type=checkbox]").check()
    page.locator("#options footer .primary").click()
    expect(page.locator("#option-shock .default")).to_contain_text("Default: no")
    page.locator("[type=search]").fill("")
    page.locator("#finder [type=checkbox]").check()
    expect(page.locator("#option-shock")).to_be_visible()
    expect(page.locator("#option-monitor_boxes")).to_be_hidden()
