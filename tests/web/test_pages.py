"""Every system's declarations make pages, and forms that read back what they show."""

import re
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scathe.play.acting import Act, Ruling
from scathe.play.fights import StartFight
from scathe.play.options import SetOptions
from scathe.render.language import LANGUAGES
from scathe.rules.registry import system_ids
from scathe.services.table import DiceInput
from scathe.web.forms import VERBS
from tests.playing import campaign_of, example

every_system = pytest.mark.parametrize("rules", system_ids())


class Untouched(HTMLParser):
    """What a browser sends of a form in which nothing is changed."""

    def __init__(self, html):
        super().__init__()
        self.fields, self._select, self._note, self._templates = {}, None, None, 0
        self.feed(html[html.index("<form") : html.index("</form>")])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value", "")
        self._templates += tag == "template"
        if self._templates:
            return
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.setdefault(name, []).append(value)
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.fields:
                self.fields[self._select] = value
        elif tag == "textarea":
            self._note = name

    def handle_data(self, data):
        if self._note:
            self.fields[self._note] = data

    def handle_endtag(self, tag):
        self._templates -= tag == "template"
        self._select = None if tag == "select" else self._select
        self._note = None


def sent_untouched(served, page, to, **changes):
    return served.send(to, Untouched(served.get(page).text).fields | changes)


@every_system
def test_every_page_and_dialog_is_drawn_with_and_without_fighters(served, rules):
    pages = (
        "? fighters rest rules players files log lab backups dialogs/house-rules"
        " dialogs/fighter dialogs/start-fight"
    )
    served.open(campaign_of(rules), "empty")
    assert {served.get(page).status_code for page in pages.split()} == {200}
    served.open(example(rules)).do(StartFight())
    pages += " dialogs/effect dialogs/upload dialogs/keys dialogs/move?fighter=1 ?actor=1&tools"
    pages += " dialogs/sheet?fighter=1 lab?kind=attack lab?kind=compare lab?kind=sweep"
    assert {served.get(page).status_code for page in pages.split()} == {200}


@every_system
@pytest.mark.slow
def test_every_action_has_a_form_that_the_rules_take_or_answer_with_a_reason(served, rules):
    table = served.open(example(rules))
    table.do(StartFight(), DiceInput(seed=1))
    for action in served.campaign.system.actions:
        verb = "do/ruling" if action.kind == "ruling" else "do/act"
        page = f"?actor=1&action={action.id}&target=2"
        if "data-preview" in served.get(page).text:
            assert sent_untouched(served, page, "preview").status_code in (200, 422)
        answer = sent_untouched(served, page, verb, overrule="yes", ask="nobody")
        if answer.status_code == 200:
            assert table.store.undo().deed in (action.label, None)
        else:
            assert answer.json()["error"] == "bad-input", action.id
            assert "unknown" not in answer.text


@every_system
def test_saving_a_fighter_or_the_options_untouched_changes_nothing(served, rules):
    before = example(rules)
    served.open(before)
    for who in before.members:
        assert sent_untouched(served, f"dialogs/fighter?edit={who}", "do/edit-fighter").is_success
    if before.options.keys:
        assert sent_untouched(served, "rules", "options").is_success
    after = served.campaign
    assert after.options == before.options
    for old, new in zip(before.members.values(), after.members.values(), strict=True):
        assert new.identity == old.identity
        assert new.fighter.profile.plain(defaults=True) == old.fighter.profile.plain(defaults=True)


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_a_correction_starts_from_the_present_wounds(served, rules):
    served.open(example(rules)).do(Ruling("damage", [1], {"amount": 9}), DiceInput(seed=1))
    before = served.figures(1)
    assert sent_untouched(served, "?action=correct&target=1", "do/ruling").is_success
    assert served.figures(1) == before


def test_taking_away_the_last_row_of_a_correction_takes_away_the_wound(served):
    served.open(example("zones")).do(Ruling("damage", [1], {"amount": 6, "zone": "chest"}))
    fields = Untouched(served.get("?action=correct&target=1").text).fields
    kept = {name: value for name, value in fields.items() if ".wounds." not in name}
    served.send("do/ruling", kept)
    assert served.campaign.system.health(served.campaign.member(1).fighter) == 1


def test_an_option_goes_back_to_its_default_when_its_field_is_emptied(served):
    served.open(campaign_of("oblivion")).do(SetOptions({"monitor_boxes": 16, "shock": True}))
    sent_untouched(served, "rules", "options", **{"values.monitor_boxes": ""})
    assert served.campaign.options.plain() == {"shock": True}


def test_the_attack_is_aimed_at_the_last_opponent(served):
    table = served.open(example("oblivion"))
    last = served.campaign.present()[-1]
    table.do(Act(1, "attack", last.id), DiceInput(rolls=[("attack", "0")]))
    assert Untouched(served.get("?actor=1&action=attack").text).fields["target"] == str(last.id)


def test_a_form_sent_twice_adds_once(served):
    served.open(campaign_of("brawl"))
    fields = {"revision": 0, "values.name": "Ork", "values.hit_points": 5}
    first, second = (served.send("do/add-fighter", fields) for _ in range(2))
    assert (first.status_code, second.json()["error"]) == (200, "stale")
    assert [member.name for member in served.campaign.members.values()] == ["Ork"]


FIELD_NAMES = st.lists(
    st.sampled_from(
        [
            "actor",
            "action",
            "target",
            "targets",
            "fighter",
            "fighters",
            "details",
            "values",
            "amount",
            "name",
            "nursing",
            "care",
            "answers",
            "roll",
            "who",
            "words",
            "seed",
            "ask",
            "unit",
            "0",
            "1",
        ]
    ),
    min_size=1,
    max_size=3,
).map(".".join)


def test_any_form_gives_a_result_or_a_refusal(served):
    served.open(example("brawl"))

    @settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=150,
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.sampled_from(list(VERBS)),
        st.dictionaries(
            FIELD_NAMES | FIELD_NAMES.map("{}[]".format),
            st.sampled_from(["", "1", "2", "-1", "9" * 30, "attack", "damage", "[", "\0"]),
        ),
    )
    def check(verb, fields):
        assert served.send(f"do/{verb}", fields).status_code in (200, 422)

    check()


def suggested(served, name, language):
    html = served.get(f"dialogs/fighter?lang={language}").text
    found = re.search(f'<datalist id="values.{name}-list">(.*?)</datalist>', html)
    return [unescape(value) for value in re.findall('value="(.*?)"', found[1])]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sides_are_offered_as_the_headings_call_them_and_understood(served, language):
    served.open(example("zones"))
    headings = served.get(f"fighters?lang={language}").text
    for side in suggested(served, "side", language):
        assert f"<h2>{side}</h2>" in headings
        served.send("do/add-fighter", {"values.name": "A", "values.life": 9, "values.side": side})
    assert [m.identity.side for m in served.campaign.present()[-2:]] == ["heroes", "foes"]


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_the_equipment_list_is_offered_under_names_that_are_understood(served, rules):
    served.open(campaign_of(rules))
    weapon = served.campaign.system.profile.weapons.of
    for language in LANGUAGES:
        names = suggested(served, "weapons.#.name", language)
        assert list(map(weapon.look_up, names)) == list(weapon.listed)
    for name in names:
        picked = served.get("dialogs/equipment", params={"field": "v.weapons.0.name", "name": name})
        assert 'name="v.weapons.0.' in picked.text


def test_the_zone_of_a_wound_is_corrected_by_its_name(served):
    served.open(example("zones")).do(Ruling("damage", [1], {"amount": 3, "zone": "right-thigh"}))
    html = served.get("?action=correct&target=1&lang=de").text
    assert '<option value="right-thigh" selected>rechter Oberschenkel' in html


@every_system
def test_a_sweep_is_offered_with_values_around_the_fighters_own(served, rules):
    served.open(example(rules))
    offered = Untouched(served.get("lab?kind=sweep").text).fields
    least, most = map(int, offered["axes.0.values"][0].split(".."))
    profile = served.campaign.member(offered["axes.0.who"]).fighter.profile
    assert least <= getattr(profile, offered["axes.0.key"]) <= most
    assert least < most
