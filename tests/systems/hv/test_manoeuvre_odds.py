"""The odds of the further moves, against a count by hand and against odds that forget nothing."""

import pytest

from scathe.odds.contest import Contest, Forgetting
from tests.odds.fighters import hv
from tests.odds.test_duel import values
from tests.odds.test_tactics import duel
from tests.playing import campaign_of

PLAIN_DICE = {"lucky_up_to": 0, "fumble_from": 21}


def pair(first, second, **options):
    sides = {"name": "A", "side": "heroes"}, {"name": "B", "side": "foes"}
    return campaign_of("hv", first | sides[0], second | sides[1], **options)


def fragile(initiative, **more):
    """Every hit fells, and nobody parries."""
    return hv(12, "1W2+60", parry=0, initiative=initiative, **more)


@pytest.mark.parametrize(
    ("more", "line", "in_a_round"),
    [
        ({}, "aimed-blow aim=head", 0.4),
        ({}, "second-attack", 0.6 + 0.4 * 0.4),
        ({"attacks": 3}, "attack", 1 - 0.4**3),
    ],
)
def test_the_first_to_strike_wins_as_a_geometric_series_says(more, line, in_a_round):
    result = duel(pair(fragile(30, **more), fragile(0), **PLAIN_DICE), A=line)
    wanted = in_a_round / (1 - (1 - in_a_round) * 0.4)
    assert result.wins["A"].value == pytest.approx(wanted)


def test_a_hammer_blow_that_misses_risks_two_blows_in_return():
    result = duel(pair(fragile(30), fragile(0), **PLAIN_DICE, passing_dice=0), A="hammer-blow")
    assert result.wins["A"].value == pytest.approx(0.2 / (1 - 0.8 * 0.6 * 0.4))


@pytest.mark.parametrize(
    "lines",
    [
        {"A": "second-attack", "B": "defend defence=second-parry"},
        {"A": "second-attack", "B": "wait"},
        {"A": "aimed-blow aim=left_leg", "B": "defend master_parry=2"},
    ],
)
def test_forgetting_changes_no_result(monkeypatch, lines):
    campaign = pair(hv(16, "1W4+1", initiative=12), hv(11, "1W2+3"), **PLAIN_DICE)
    forgetful = duel(campaign, **lines)
    monkeypatch.setattr(Contest, "forgetting", lambda *_: Forgetting())
    whole = duel(campaign, **lines)
    assert whole.sampling is None
    assert values(forgetful) == pytest.approx(values(whole), abs=1e-9)
