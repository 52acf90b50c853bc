"""The lab works out what its form shows, and says what it counted."""

import csv

import pytest
from playwright.sync_api import expect

from scathe.play.acting import Ruling
from scathe.play.fighters import EditFighter
from scathe.play.fights import StartFight
from scathe.play.options import SetOptions
from tests.playing import example
from tests.web.browsing import button, stored

DUEL = {"kind": "duel", "first": "Mira", "second": "Ork 1"}


def finished(served, job, language="en"):
    while "progress" in (answer := served.get(f"{job}?lang={language}").json()):
        pass
    return answer


def worked_out(served, fields):
    job = served.send("lab/start", fields).json()["job"]
    assert "html" in (answer := finished(served, job)), answer
    return job


def figures(served, page):
    with page.expect_response("**/lab/start") as started:
        button(page, "Work it out").click()
    expect(page.locator(".study")).to_be_visible()
    return served.get(started.value.json()["job"] + "figures.json").json()


def test_a_variant_changes_only_what_the_user_changed_in_it(served, visit):
    served.open(example("oblivion"))
    page = visit(served.base + "lab?kind=compare&first=Mira&second=Ork 1")
    page.locator("[name='variants.0.options.monitor_boxes']").fill("12")
    stored(page, lambda: served.table.do(SetOptions({"combat_value": "average"})))
    page.locator("#variants > fieldset > [data-add-row]").click()
    combat_values = page.locator("[data-key=combat_value] select")
    for each in combat_values.all():
        expect(each).to_have_value("average")
    page.locator("#variants summary", has_text="Tests").last.click()
    combat_values.last.select_option("")  # back to the default
    now, boxes, usual = (case["options"] for case in figures(served, page)["variants"])
    assert boxes == now | {"monitor_boxes": "12"}
    assert now["combat_value"] == "average"
    assert usual == now | {"combat_value": "attribute"}


def test_one_attack_offers_the_weapons_of_whoever_is_chosen_and_a_reload_keeps_all(served, visit):
    served.open(example("oblivion"))
    page = visit(served.base + "lab")
    page.locator("[name=first]").select_option("Ork 1")
    page.get_by_role("link", name="One attack").click()
    weapon = served.campaign.member("Ork 1").fighter.profile.weapons[0]
    for _ in range(2):
        expect(page.locator("[name='details.weapon']")).to_contain_text(str(weapon.label))
        expect(page.locator("[name=first]")).to_have_value("Ork 1")
        page.reload()


def test_work_that_is_stopped_or_cut_off_leaves_no_result_and_no_bar(served, visit):
    served.open(example("oblivion"))
    page = visit(served.base + "lab")
    figures(served, page)
    page.get_by_role("link", name="Battle").click()
    expect(page.locator("#first-side")).to_be_visible()
    page.get_by_text("Where it must be simulated").click()
    page.get_by_label("Runs").fill("10000000")
    for end in (button(page, "Stop").click, lambda: page.context.set_offline(True)):
        button(page, "Work it out").click()
        expect(page.locator("#working")).to_be_visible()
        end()
        expect(page.locator("#result")).to_contain_text("No result")
        expect(page.locator("#working")).to_be_hidden()


def test_a_name_with_a_comma_joins_a_team(served):
    served.open(example("oblivion")).do(EditFighter("Ork 1", {"name": "Gor, the Red"}))
    team = {"kind": "battle", "first": "Mira", "second[]": ["Gor, the Red", "Ork 2"], "runs": 1}
    job = worked_out(served, team)
    fates = served.get(job + "figures.json").json()["fighters"]
    assert [fate["name"] for fate in fates] == ["Mira", "Gor, the Red", "Ork 2"]
    assert "Simulated: 1 run," in finished(served, job)["html"]


def test_an_option_is_not_taken_for_the_skill_of_the_same_name(served):
    served.open(example("parlefer"))
    assert 'value="option:surgery"' in served.get("lab?kind=sweep").text
    one, *_, other = (member.name for member in served.campaign.present())
    value = served.campaign.options.plain(defaults=True)["surgery"]
    axis = {"key": "option:surgery", "who": one, "values": str(value)}
    study = {"kind": "sweep", "first": [one], "second": [other], "axes": [axis], "runs": 10}
    assert served.api("/study", study).json()["axes"][0]["fighter"] is None


@pytest.mark.parametrize("kind", ["attack", "duel"])
def test_the_csv_and_the_footer_say_which_options_and_wounds_were_counted(served, kind):
    served.open(example("oblivion")).do(Ruling("damage", ["Mira"], {"amount": 2}))
    job = worked_out(served, DUEL | {"kind": kind, "options.combat_value": "average"})
    row = next(csv.DictReader(served.get(job + "figures.csv").text.splitlines()))
    assert "combat_value=average" in row["options"]
    assert row["hurt"] == "Mira"
    for language in ("de", "fr"):
        html = finished(served, job, language)["html"]
        assert "combat_value" not in html
        assert "average" not in html


def add_line(page, field, deed, fill=lambda menus: None):
    field.get_by_role("button", name="Add a line").click()
    menus = page.locator(".tactic-menus")
    with page.expect_response("**/tactics/menus?*deed=*"):
        menus.get_by_label("What to do").select_option(deed)
    fill(menus)
    menus.get_by_role("button", name="Add", exact=True).click()


def when(number, value):
    def fill(menus):
        menus.get_by_label("Only if").select_option(number)
        menus.locator("[name='tests.0.value']").fill(value)

    return fill


def test_a_tactic_is_put_together_from_menus(served, visit):
    served.open(example("oblivion"))
    page = visit(served.base + "lab?kind=duel&first=Mira&second=Ork 1")
    page.locator("#tactics > summary").click()
    field = page.locator("#tactics [data-tactic]")
    add_line(
        page, field, "quick-attack", lambda m: m.get_by_label("Manoeuvre").select_option("Finte")
    )
    add_line(page, field, "flee", when("health", "much"))
    expect(page.locator(".tactic-menus .fault")).to_contain_text("is not a test")
    page.locator("[name='tests.0.value']").fill("40")
    page.keyboard.press("Enter")
    field.get_by_role("button", name="Try this line earlier").click()
    expect(field.locator("li")).to_contain_text(
        ["Flee if health (own) ≤ 40", "Quick attack (Finte)"]
    )
    found = figures(served, page)
    assert found["tactics"] == {"Mira": ["flee if health <= 40%", "quick-attack manoeuvre=Finte"]}
    assert found["fighters"][0]["flees"] > 0


def test_a_fighters_tactic_is_read_out_and_changed_in_their_form(served, visit):
    served.open(example("hv"))
    served.table.do(EditFighter("Rondriga", {"tactic": "cautious"}))
    page = visit(served.base + "fighters")
    page.locator("[data-open='dialogs/fighter?edit=1']").first.click()
    field = page.locator("#dialog [data-tactic]")
    expect(field.locator("li")).to_contain_text("Flee if wounds (own) ≥ 3")
    add_line(page, field, "best")
    expect(field.locator("li")).to_have_count(2)
    stored(page, button(page, "Save").click)
    assert served.table.read().campaign.member("Rondriga").identity.tactic == "cautious; best"


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv", "brawl"])
def test_each_deed_has_its_menus(served, rules):
    campaign = example(rules)
    served.open(campaign)
    for deed in (*(action.id for action in campaign.system.actions), "defend", "best", "timid", ""):
        assert served.get(f"tactics/menus?who=heroes&deed={deed}").status_code == 200


def test_the_lab_counts_tactics_as_variants_and_goes_on_with_a_fight(served):
    served.open(example("oblivion"))

    def counted(fields):
        return served.get(worked_out(served, DUEL | fields) + "figures.json").json()

    quick = counted({"tactics.0.who": "Mira", "tactics.0.tactic": "quick-attack"})["wins"]
    variant = {"kind": "compare", "variants.0.who": "Mira", "variants.0.tactic": "quick-attack"}
    assert counted(variant)["variants"][1]["wins"] == quick
    axis = {"axes.0.key": "tactic", "axes.0.who": "Mira", "axes.0.tactic": "attack\nquick-attack"}
    assert counted({"kind": "sweep"} | axis)["points"][1]["wins"] == quick
    assert counted({"surprised[]": "Mira"})["wins"]["Mira"] < counted({})["wins"]["Mira"]
    served.table.do(StartFight(["Mira", "Ork 1"]))
    served.table.do(Ruling("damage", ["Ork 1"], {"amount": 9}))
    assert counted({"from_here": "yes", "unhurt": "yes"})["wins"]["Mira"] > 0.9
