"""A short fight with a phone, and one lab result, in Firefox and in Safari's engine, WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.playing import campaign_of
from tests.web.seating import allow

pytestmark = pytest.mark.slow

SKILLED = {"strength": 4, "agility": 3, "dexterity": 3, "constitution": 3, "attention": 3}
SKILLED |= {"melee": 4, "weapons": {"name": "Sword", "damage": "4M"}}


def program(name):
    if found := shutil.which(name):
        return found
    give_up = pytest.fail if os.environ.get("SCATHE_NO_SKIP") == "1" else pytest.skip
    return give_up(f"there is no `{name}` on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr"))
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It cannot do without a display, so it gets one of its own."""
    path, line = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


class Window:
    """Not a tab: one that is out of sight follows no events."""

    def __init__(self, driver, url, width):
        driver.switch_to.new_window("window")
        driver.set_window_size(width, 900)
        driver.get(url + "?lang=en")
        self._driver, self._handle = driver, driver.current_window_handle

    def until(self, selector, check):
        self._driver.switch_to.window(self._handle)
        passing = [StaleElementReferenceException, ElementNotInteractableException]
        wait = WebDriverWait(self._driver, 60, 0.1, passing)
        wait.until(lambda driver: check(driver.find_element(By.CSS_SELECTOR, selector)), selector)

    def shows(self, selector, words):
        self.until(selector, lambda element: words in element.get_property("innerText"))

    def tap(self, selector):
        """A key in between, or two quick taps on one spot would be a double click."""
        self._driver.switch_to.window(self._handle)
        self._driver.execute_script("dispatchEvent(new Event('keydown'))")
        self.until(selector, lambda element: element.is_displayed() and not element.click())


@pytest.mark.parametrize("browser_of", [firefox, webkit])
def test_a_short_fight_with_a_phone_and_a_duel_in_the_lab(served, browser_of, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    ork = SKILLED | {"name": "Ork", "side": "foes", "agility": 1, "attention": 1}
    served.open(campaign_of("oblivion", SKILLED | {"name": "Mira"}, ork))
    allow(served, "act")
    with browser_of() as driver:
        master, phone = Window(driver, served.base, 1200), Window(driver, served.phone("Mira"), 360)
        master.tap("#start")
        master.tap("#dialog .primary")
        master.shows("#pending", "Waiting for Mira: Initiative")
        phone.tap(".keypad [value='6']")
        phone.shows("#turn", "It is your turn!")
        phone.tap("#usual-attack [name=dice]")
        phone.tap(".keypad [value='3']")
        master.shows(".log", "Sent by the player of Mira.")
        phone.tap("#end-turn")
        master.shows("#action-form-title", "Ork")
        master.tap("#action-form .strike")
        master.tap("#action-form footer .primary")
        phone.shows("#turn", "Defend yourself!")
        phone.tap("#asked [value=dodge]")
        phone.tap("#asked footer .primary")
        phone.shows("#news", "Ork → Mira: Attack")
        master.shows(".log", "Answered by phone: Mira")

        lab = Window(driver, served.base + "lab", 1200)
        lab.tap("#study .primary")
        lab.shows("#result", "%")
