"""Makes the pictures of the manual, in `docs/images`.

    python -m tools.pictures [table] [phone] [encounters] [lab] [sheets] [study]

It needs `chromium` and `pdftoppm`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

import scathe
from scathe.cli.main import run
from scathe.services.table import Table
from tests.playing import example
from tests.web.browsing import button, card
from tests.web.seating import allow
from tests.web.serving import Served, serving

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
PATIENCE = 300_000  # milliseconds
SEED = 13  # of a fight in which both sides are hurt, and all still stand


def save(image: Image.Image, name: str) -> None:
    """In 256 colours, which is a third of the size."""
    small = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=0)
    small.save(IMAGES / f"{name}.png", optimize=True)


@contextmanager
def pictured(name: str, address: str, width: int, height: int, theme: str) -> Iterator[Page]:
    """Takes the picture once the page has been set up, and its estimates are complete."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(
            viewport={"width": width, "height": height},
            locale="en-GB",
            color_scheme=theme,
            reduced_motion="reduce",
        )
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        yield page
        expect(page.locator(".counting")).to_have_count(0, timeout=PATIENCE)
        page.mouse.move(0, 0)
        save(Image.open(BytesIO(page.screenshot())), name)


def opened(served: Served, rules: str, name: str) -> scathe.Campaign:
    return scathe.Campaign(served.open(example(rules), name).path)


def in_mid_fight(served: Served, name: str) -> None:
    """The third round of the `zones` example, on Wulfgar's turn."""
    saga = opened(served, "zones", name)
    saga.start_fight(seed=SEED)
    turns = 0
    while served.campaign.fight.round < 3 or saga.acting() != "Wulfgar":
        turns += 1
        assert turns < 30, "Wulfgar has fallen; take another seed"
        saga.play_tactic(seed=SEED + turns)


def table(served: Served) -> None:
    in_mid_fight(served, "The Old Mill")
    with pictured("table", served.base, 1440, 920, "dark") as page:
        with page.expect_response(lambda got: "danger/live" in got.url and not got.json()["more"]):
            pass
        card(page, "Roter Hagen").locator(".strike").click()
        page.get_by_text("to do harm").wait_for()


def phone(served: Served) -> None:
    in_mid_fight(served, "The Bridge")
    allow(served, "act")
    with pictured("phone", served.phone("Wulfgar"), 360, 900, "dark") as page:
        page.get_by_text("It is your turn!").first.wait_for()


def encounters(served: Served) -> None:
    opened(served, "oblivion", "The Ford").add_from_library("Wolf", count=3, encounter="Forest")
    with pictured("encounters", served.base + "encounters?chosen=Forest", 1280, 930, "light"):
        pass


def lab(served: Served) -> None:
    opened(served, "oblivion", "Orc Pass")
    with pictured("lab", served.base + "lab", 1280, 900, "dark") as page:
        tactics = page.locator("#tactics")
        tactics.get_by_text("Tactics", exact=True).click()
        tactics.get_by_text("As text").click()
        tactics.locator("textarea").fill("best of attack, quick-attack")
        tactics.get_by_text("As text").click()
        button(page, "Work it out").click()
        page.locator("#result img:visible").evaluate("image => image.decode()")
        page.evaluate("scrollTo(0, 0)")


def sheets(served: Served) -> None:
    shown = (
        ("zones", "Wulfgar", (7, 11), ["--fighter", "Wulfgar"]),
        ("hv", "Rondriga", (9,), ["--fighter", "Rondriga"]),
        ("oblivion", "Mira", (6,), ["--compact"]),
    )
    pages = []
    for rules, hero, harms, flags in shown:
        saga = scathe.Campaign(Table.create(Path(f"{rules}.scathe"), example(rules)).path)
        for seed, amount in enumerate(harms):
            saga.damage(hero, amount, seed=seed)
        command("sheet", f"{rules}.scathe", "-o", f"{rules}.pdf", *flags)
        convert = ["pdftoppm", "-png", "-singlefile", "-r", "62", f"{rules}.pdf", rules]
        subprocess.run(convert, check=True)
        pages.append(Image.open(f"{rules}.png"))
    gap, (width, height) = 6, pages[0].size
    row = Image.new("RGB", (gap + len(pages) * (width + gap), height + 2 * gap), "silver")
    for place, page in enumerate(pages):
        row.paste(page, (gap + place * (width + gap), gap))
    save(row, "sheets")


def study(served: Served) -> None:
    """By the very commands that the study shows."""
    shutil.copytree(ROOT / "examples", "examples")
    text = (ROOT / "docs" / "study.md").read_text("utf-8").replace("\\\n", "")
    for line, name in re.findall(r"^\$ scathe (.* -o (\w+)\.png.*)", text, re.MULTILINE):
        command(*shlex.split(line))
        save(Image.open(f"{name}.png"), f"study-{name}")


def command(*arguments: str) -> None:
    assert run([*arguments, "--lang", "en"]) == 0, arguments


def main(names: list[str]) -> None:
    makers = {each.__name__: each for each in (table, phone, encounters, lab, sheets, study)}
    if not makers.keys() >= set(names):
        sys.exit(__doc__)
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SCATHE_HOME"] = folder
        with serving(Path(folder)) as served:
            for name in names or makers:
                makers[name](served)


if __name__ == "__main__":
    main(sys.argv[1:])
