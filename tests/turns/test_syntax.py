"""Lines as people write them, and what they are told about a bad one."""

import pytest

from scathe import limits
from scathe.errors import BadInput
from scathe.turns.syntax import menu, named_tactics, read_plan, write_line
from tests.odds.fighters import FIGHTERS, four


def plan(words, game="oblivion"):
    campaign = four(game)
    return read_plan(campaign.system, words, [member.fighter for member in campaign.present()])


def written(words, game="oblivion"):
    return [write_line(line) for line in plan(words, game).lines]


@pytest.mark.parametrize(
    "words",
    [
        "flee if health <= 40% and foe.penalty > -2",
        "Fliehen  wenn Gesundheit ≤ 40 % und Gegner.Wundmodifikator > −2",
        "fuir si santé<=0,4 et adversaire.malus>-2",
    ],
)
def test_a_line_reads_alike_in_each_language(words):
    assert written(words) == ["flee if health <= 40% and foe.penalty > -2"]


@pytest.mark.parametrize("game", FIGHTERS)
def test_every_move_of_the_menu_and_every_named_tactic_reads_back(game):
    campaign = four(game)
    for member in campaign.present():
        for move in menu(campaign.system, member.fighter):
            words = " ".join([move.action, *map("=".join, move.details)])
            assert written(*written(words, game), game) == written(words, game)
    for name in named_tactics(campaign.system):
        assert (found := plan(name.name, game)).lines or found.target


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("attack; quik-attack", ["line 2", "quik-attack", "did you mean “quick-attack”", "flee"]),
        ("attack manouvre=Finte", ["line 1", "unknown key “manouvre”", "manoeuvre", "target"]),
        ("attack manoeuvre=Salto", ["Salto", "Finte"]),
        ("attack if luck > 2", ["unknown number “luck”", "health", "penalty"]),
        ("attack if health", ["is not a test", "<="]),
        ("flee if health < 40", ["write it like 40%"]),
        ("attack if round > 10%", ["without %"]),
        ("attack target=self", ["needs a foe"]),
        ("damage amount=3", ["ruling"]),
        ("best of attack, dodge", ["not among defences"]),
        ("attack;" * (limits.TACTIC_LINES + 1), [f"{limits.TACTIC_LINES} lines"]),
    ],
)
def test_a_bad_line_is_refused_with_its_place_and_the_choices(words, said):
    with pytest.raises(BadInput) as refused:
        plan(words)
    assert [part for part in said if part not in str(refused.value)] == []
