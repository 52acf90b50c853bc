"""A striker and a victim, with round numbers."""

from tests.playing import Game

STRIKER = {
    "name": "A", "life": 40, "attack": 0, "defence": 0, "strength": 2, "zp": 12,
    "weapons": "battle axe", "first_aid": 0, "heal_wounds": 0,
}  # fmt: skip
VICTIM = {"name": "B", "life": 40, "attack": 0, "defence": 0, "weapons": "1W6+5"}


def game(a=None, b=None, *others, **options):
    return Game("zones", STRIKER | (a or {}), VICTIM | (b or {}), *others, **options)


def strike(table, attack=15, damage="4,2", zone=2, defence=1, **details):
    """A attacks B, and the outcome comes back."""
    rolls = {"attack": attack, "defence": defence, "zone": zone, "damage": damage}
    return table.attack("A", "B", rolls=rolls, **details).outcomes[0]


def hurt(table, amount, zone=None, who="B"):
    return table.rule("damage", who, amount=amount, zone=zone)


def tire(table, amount, who="B"):
    return table.rule("damage", who, amount=amount, kind="exhaustion")


def sizes(table, who="B"):
    return [wound["size"] for wound in table.figures(who)["wounds"]]


def zones(table):
    return [wound["zone"] for wound in table.figures("B")["wounds"]]


def exhaustion(table):
    return table.figures("B")["exhaustion"]


def told(entry):
    return "\n".join(str(step.text) for step in entry.steps)
