from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from scathe.errors import BadInput
from scathe.play.effects import AddEffect
from scathe.render.language import LANGUAGES, Language
from scathe.render.sheets import sheets
from scathe.render.sheets.blocks import bands
from scathe.rules import Body, Box, Facts, Gauge, Mark, Region, Table, Track
from scathe.rules.registry import system_ids
from scathe.systems.hv.options import Options
from scathe.text import Text, verbatim
from tests.playing import Game, campaign_of, example

NAMES = [
    "Jörg Weißdorn",
    "Éloïse d’Œuvre",
    "Ork <Chef> & Söhne",
    "=1+1",
    "#panic()",
    '"*Ulf*" \\ $x$ -- @ref // Fiffi\'s [1] -2',
    "Добрыня Ἕκτωρ",
]


def pages(campaign, language="en", **choices):
    return PdfReader(BytesIO(sheets(campaign, Language(language), **choices))).pages


def words(campaign, language="en", **choices):
    """Those of each page, whatever the breaks between them."""
    return [" ".join(p.extract_text().split()) for p in pages(campaign, language, **choices)]


def brawlers(*names, **values):
    return campaign_of("brawl", *({"name": name, "hit_points": 12} | values for name in names))


def picturing(*shapes):
    """A campaign whose one fighter is shown in these shapes."""
    campaign = brawlers("Greta")
    portrait = replace(campaign.system.portrait, picture=lambda fighter: shapes)
    return campaign.but(system=replace(campaign.system, portrait=portrait))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", system_ids())
def test_a_fighter_has_one_page_hurt_or_not_even_on_the_shorter_paper(rules, language):
    game = Game(rules)
    first, *_, last = game.campaign.present()
    for _ in range(6):
        game.attack(last.id, first.id, overrule=True)
    found = words(game.campaign, language, fighters=[first.id, last.id], paper="letter")
    for member, page in zip((first, last), found, strict=True):
        assert page.startswith(member.name)


@pytest.mark.parametrize("rules", system_ids())
def test_a_compact_page_holds_at_least_six_fighters(rules):
    campaign = example(rules)
    names = [member.name for member in campaign.members.values()][-6:]
    (page,) = words(campaign, fighters=names, compact=True)
    assert all(name in page for name in names)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("rules", system_ids())
def test_the_required_values_are_enough_for_a_sheet(rules, compact):
    profile = example(rules).members[1].fighter.profile
    needed = {name: value for name, value in profile.plain().items() if profile.keys[name].required}
    (page,) = words(campaign_of(rules, {"name": "Alrik"} | needed), compact=compact)
    assert page.startswith("Alrik")


def test_a_foe_s_card_has_the_damage_table_that_it_takes_to_mark_it():
    (page,) = words(campaign_of("hv", {"name": "Ork", "KO": 15, "LeP": 34}), compact=True)
    assert "Damage from 4 / 7 / 11 / 17 / 25" in page


@pytest.mark.parametrize(("paper", "millimetres"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_the_paper_has_its_standard_size(paper, millimetres):
    (page,) = pages(brawlers("Greta"), paper=paper)
    size = [float(points) * 25.4 / 72 for points in page.mediabox.upper_right]
    assert size == pytest.approx(millimetres, abs=0.01)


@pytest.mark.parametrize("compact", [False, True])
def test_names_come_out_as_typed_and_as_text(compact):
    printed = " ".join(words(brawlers(*NAMES), compact=compact))
    assert [name for name in NAMES if name not in printed] == []


@pytest.mark.parametrize("compact", [False, True])
def test_a_user_s_words_stay_text_within_every_shape(compact):
    said = [f"#panic({n})" for n in range(7)]
    campaign = picturing(
        Track(verbatim(said[0]), (Box(),), said[1]),
        Facts(Text("Values"), ((verbatim(said[2]), said[3]),)),
        Table(Text("Weapons"), (Text("Weapon"),), ((said[4],),)),
        Body(Text("Zones"), (Region(verbatim(said[5]), "head", "<1>", wounds=(said[6],)),)),
    )
    (page,) = words(campaign, compact=compact)
    assert [one for one in said if one not in page] == []


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("name", ["W" * 200, ("Hans von Eck " * 16)[:200]], ids=["word", "words"])
def test_the_longest_name_is_printed_whole_on_several_lines(name, compact):
    (page,) = pages(brawlers(name), compact=compact)
    lines = page.extract_text().replace(" ", "").splitlines()
    assert name.replace(" ", "") in "".join(lines)
    assert max(map(len, lines)) < 120


def test_changing_the_language_changes_labels_only():
    (german,) = words(example("zones"), "de", fighters=[1])
    (french,) = words(example("zones"), "fr", fighters=[1])
    assert ("Rüstung" in german, "Armure" in french) == (True, True)
    assert german.split()[0] == french.split()[0] == example("zones").members[1].name.split()[0]


def test_a_sheet_shows_the_present_harm_and_a_blank_one_does_not():
    game = Game("brawl", {"name": "Greta", "hit_points": 5})
    game.do(AddEffect(["Greta"], "Segen", 2))
    game.rule("damage", "Greta", amount=2)
    (hurt,), (blank,) = words(game.campaign), words(game.campaign, blank=True)
    assert all(said in hurt for said in ("3 / 5", "Segen +2", "points 3 2 1"))
    assert "5 4 3 2 1" in blank
    assert not any(said in blank for said in ("3 / 5", "Segen"))


@pytest.mark.parametrize("compact", [False, True])
def test_secrets_and_the_game_master_s_note_stay_off(compact):
    secret = Facts(Text("Countdown"), ((Text("Rounds to live"), 77),), secret=True)
    (page,) = words(picturing(Gauge(Text("Luck"), 3, 3), secret), compact=compact)
    assert ("Luck" in page, "77" in page) == (True, False)
    assert "traitor" not in words(brawlers("Greta", note="traitor"), compact=compact)[0]


def test_the_hv_sheet_for_ko_15_and_34_lep_has_an_empty_row():
    campaign = campaign_of("hv", {"name": "Alrik", "KO": 15, "LeP": 34})
    laid = bands(campaign.system.sheet(campaign.members[1].fighter), Language(), pair=True)
    rows = next(block["rows"] for band in laid for block in band if block["kind"] == "rows")
    assert [len(row["boxes"]) for row in rows] == [3, 2, 0, 3, 3]
    (page,) = words(campaign)
    assert all(row["title"] in page for row in rows)


def test_the_numbers_follow_the_options_and_the_sheet_names_them():
    hero = {"name": "Alrik", "KO": 15, "LeP": 34}
    (page,) = words(campaign_of("hv", hero, tracking="life-points"))
    assert "34 33 32" in page
    assert str(Options.tracking.choices["life-points"].label) in page
    assert "34 33 32" not in words(campaign_of("hv", hero))[0]


ODD_SHAPES = {
    "nothing": [],
    "empty": [
        Track(Text("Row"), ()),
        Gauge(Text("Luck"), 0, 0),
        Facts(Text("Values"), ()),
        Table(Text("Wounds"), (Text("Size"),), ()),
        Body(Text("Zones"), ()),
    ],
    "five long rows": [Track(Text("Row"), (Box(Mark.CIRCLED, "-1"),) * 70, "+1/+3")] * 5,
    "past all ticking": [
        Track(Text("Row"), (Box(Mark.STRUCK),) * 7 + (Box(),) * 9993),
        Gauge(Text("Luck"), -40, 10_000),
    ],
    "no figure": [Body(Text("Zones"), (Region(Text("Tail"), None, wounds=(3,) * 80),))],
    "long words": [
        Track(verbatim("W" * 200), (Box(),) * 10, "M" * 200),
        Facts(Text("Values"), ((verbatim("W" * 200), 1), (verbatim("W" * 200), "M" * 200))),
        Table(Text("Weapons"), (Text("Weapon"), Text("Damage")), (("W" * 200,), ("Axe", 3))),
    ],
}


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("shapes", ODD_SHAPES)
def test_odd_shapes_still_make_one_page(shapes, compact):
    (page,) = words(picturing(*ODD_SHAPES[shapes]), compact=compact)
    assert page.startswith("Greta")


@pytest.mark.parametrize("compact", [False, True])
def test_what_cannot_fit_a_page_legibly_runs_on_and_loses_nothing(compact):
    rows = tuple((f"Axe{n:03}",) for n in range(200))
    found = words(picturing(Table(Text("Weapons"), (Text("Weapon"),), rows)), compact=compact)
    assert len(found) > 1
    assert all(name in " ".join(found) for (name,) in rows)


@pytest.mark.parametrize(
    ("campaign", "choices", "cause"),
    [
        (brawlers("Greta").but(members={}), {}, "no fighter"),
        (brawlers("Greta"), {"paper": "a3"}, "unknown paper size"),
        (brawlers("Greta"), {"fighters": ["Grete"]}, "did you mean “Greta”"),
        (brawlers("Ork", count=101), {}, "limit of 100 fighters"),
        (brawlers("Ork", count=501), {"compact": True}, "limit of 500 fighters"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_its_cause(campaign, choices, cause):
    with pytest.raises(BadInput, match=cause):
        sheets(campaign, Language(), **choices)
