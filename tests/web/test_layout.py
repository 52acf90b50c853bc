"""No text overflows or overprints: on any page, in any state, language and width."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from scathe.play.acting import Act, Ruling
from scathe.play.effects import AddEffect
from scathe.play.fights import StartFight
from scathe.render.language import LANGUAGES
from scathe.rules import State
from scathe.services.table import DiceInput, play
from tests.playing import example

SCREENS = ((360, True), (1024, True), (1024, False), (1440, False))  # width, and whether touched
FLAWS = Path(__file__).with_name("layout.js").read_text("utf-8")
# Loading each page in full would take most of the time.
SHOW = """async ([body, dialog]) => {
    document.body.innerHTML = new DOMParser().parseFromString(body, "text/html").body.innerHTML;
    const box = Object.assign(document.getElementById("dialog"), { innerHTML: dialog });
    if (dialog) box.showModal();
    for (const fold of document.querySelectorAll("details:not(.menu)")) fold.open = true;
    await Promise.all([...document.fonts].map((font) => font.load()));
}"""
CHECK = f"""async ([language, view]) => {{
    document.documentElement.lang = language;
    await ({SHOW})(view);
    return ({FLAWS})();
}}"""
EMPTY = '<dialog id="dialog"></dialog>'
PAGES = (
    *("?actor=1&tools", "?action=attack", "fighters", "encounters", "library", "rest", "rules"),
    *("lab?kind=attack", "lab?kind=compare"),
)
DIALOGS = ("fighter?edit=1", "../library/pick?new=yes", "after-fight", "fighters?chosen=1,2")
# These are alike in all games.
COMMON_PAGES = ("log", "lab?kind=sweep", "files", "players", "../../?")
COMMON_DIALOGS = ("start-fight", "effect", "move?fighter=1", "keys", "upload", "roll", "note")


def in_every_state(campaign):
    """With a copy of the first hero for each state that blows can bring, at its first and worst."""
    hero, found = campaign.member(1), {}
    for amount in (1, 3, 6, 12):
        harmed = campaign
        for seed in range(100):
            blow = Ruling("damage", [1], {"amount": amount})
            harmed, _ = play(harmed, blow, DiceInput(seed=seed, overrule=True))
            fighter, state = harmed.member(1).fighter, harmed.state(harmed.member(1))
            found.setdefault((state, "first"), fighter)
            found[state, "worst"] = fighter
            if state is State.DEAD:
                break
    found.pop((State.DEAD, "worst"))
    copies = [
        replace(hero, id=who, identity=hero.identity.but(name=f"Weißdorn {who}"), fighter=fighter)
        for who, fighter in enumerate(found.values(), campaign.next_id)
    ]
    return campaign.with_members(copies).but(next_id=copies[-1].id + 1), copies


@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_all_text_fits(served, visit, rules):
    campaign, harmed = in_every_state(example(rules))
    assert {State.OK, State.DEAD} < {campaign.state(member) for member in harmed}
    table = served.open(campaign)
    table.do(StartFight(), DiceInput(seed=1))
    table.do(AddEffect(fighters=[1], name="Segen der Rondra", modifier=2, lasts=3))
    foe = next(member for member in campaign.present() if not member.identity.is_hero)
    table.do(Act(1, "attack", foe.id), DiceInput(seed=1, overrule=True))
    worst, is_first = harmed[-2], rules == "oblivion"
    pages, dialogs = PAGES + COMMON_PAGES * is_first, DIALOGS + COMMON_DIALOGS * is_first
    addresses = {path: served.base + path for path in pages}
    addresses["correction"] = f"{served.base}?action=correct&target={worst.id}"
    addresses |= {f"phone {campaign.state(m)}": served.phone(m.id) for m in harmed}
    views = {}
    for language in LANGUAGES:

        def drawn(address, cards="full", language=language):
            cookies = {"Cookie": f"scathe-lang={language}; scathe-cards={cards}"}
            return served.client.get(address, headers=cookies).raise_for_status().text

        views |= {(language, name): (drawn(address), "") for name, address in addresses.items()}
        views[language, "small cards"] = drawn(served.base, "small"), ""
        for dialog in (*dialogs, f"sheet?fighter={worst.id}", f"treat?patient={worst.id}"):
            views[language, dialog] = EMPTY, drawn(f"{served.base}dialogs/{dialog}")

    page, found = visit(served.home), []
    device = page.context.new_cdp_session(page)
    for width, is_touched in SCREENS:
        device.send("Emulation.setTouchEmulationEnabled", {"enabled": is_touched})
        page.set_viewport_size({"width": width, "height": 900})
        for (language, name), view in views.items():
            flaws = page.evaluate(CHECK, [language, view])
            found += [f"{language} {name} at {width}: {flaw}" for flaw in flaws]
    assert not found, "\n".join(found)


def test_the_check_finds_each_kind_of_flaw(served, visit):
    page = visit("about:blank")
    page.set_content("""
        <button style="width: 20px; white-space: nowrap">Overflowing</button>
        <p>Below<span style="margin-left: -20px">above</span></p>
        <p><span>19</span><span>Head</span></p>
        <p style="width: 30px; overflow-wrap: anywhere">Unbreakable</p>
    """)
    kinds = {flaw.partition(":")[0] for flaw in page.evaluate(FLAWS)}
    assert kinds == {"overflows", "overprints", "runs into", "breaks a word"}
