"""Finding things on the game master's pages."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=name, exact=True))


def stored(page, act):
    """Does it, and waits until the page shows the next revision."""
    revision = int(page.locator("#page").get_attribute("data-revision"))
    act()
    expect(page.locator("#page")).to_have_attribute("data-revision", str(revision + 1))
