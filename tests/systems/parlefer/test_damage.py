from fractions import Fraction

import pytest

from scathe.dice.entered import EnteredDice
from scathe.errors import BadInput
from scathe.systems.parlefer.notation import Damage, parse_damage
from scathe.systems.parlefer.system import SYSTEM


def hit(options=None, **details):
    given = {"weapon": "P 4(3)", "power": 11, "margin": 2, "vigour": 7} | details
    blow = SYSTEM.hit.details(**given)
    return SYSTEM.hit.work_out(blow, SYSTEM.options(**options or {}), EnteredDice(0)).figures


def test_the_rulebooks_short_sword_does_16_at_a_raw_margin_of_2():
    assert hit() == {"gross": 16, "net": 16, "severity": "serious"}


def test_a_negative_raw_margin_gives_no_variable_part():
    assert hit(margin=-1)["gross"] == 10


def test_fourteen_and_a_half_is_rounded_up():
    assert hit(power=9)["gross"] == 15


def test_damage_is_rounded_once_at_the_end():
    assert hit(weapon="C 2(1,5)", margin=1)["gross"] == 9  # 5.5 + 2 + 1.5


@pytest.mark.parametrize(("blow", "strength"), [("weak", 0), ("normal", 6), ("powerful", 12)])
def test_a_blow_adds_none_half_or_all_of_the_power(blow, strength):
    assert hit(power=12, blow=blow)["gross"] == 10 + strength


@pytest.mark.parametrize(("charge", "more"), [("medium", 10), ("full", 20)])
def test_a_charge_adds_10_or_20(charge, more):
    assert hit(charge=charge)["gross"] == 16 + more


@pytest.mark.parametrize(("band", "strength"), [(1, 12), (2, 9), (3, 6), (4, 3), (5, 0)])
def test_a_shot_loses_a_quarter_of_its_strength_with_each_range_band(band, strength):
    assert hit(power=12, range=band)["gross"] == 10 + strength


def test_protection_is_taken_off_but_never_below_0():
    assert hit(armour=5)["net"] == 11
    assert hit(armour=17) == {"gross": 16, "net": 0, "severity": "none"}


def test_protection_counts_double_against_bare_hands():
    assert hit(armour=5, unarmed=True)["net"] == 6


@pytest.mark.parametrize(
    ("least", "below", "severity"),
    [
        (1, "none", "minimal"),
        (7, "minimal", "light"),
        (14, "light", "serious"),
        (21, "serious", "grave"),
        (28, "grave", "very_grave"),
        (35, "very_grave", "critical"),
    ],
)
def test_each_severity_starts_at_a_multiple_of_vigour(least, below, severity):
    found = [hit(weapon=f"C {net}(0)", blow="weak")["severity"] for net in (least - 1, least)]
    assert found == [below, severity]


def test_a_group_may_set_thresholds_between_whole_multiples():
    options = {"thresholds": [50, 150, 200, 250, 300]}  # 3.5, 10.5, 14, 17.5, 21
    found = [hit(options, weapon=f"C {net}(0)", blow="weak")["severity"] for net in (3, 4, 10, 11)]
    assert found == ["minimal", "light", "light", "serious"]


def test_a_vigour_of_0_is_refused():
    with pytest.raises(BadInput, match="vigour"):
        hit(vigour=0)


@pytest.mark.parametrize(
    "code", ["C 2(1.5)", "c2(1,5)", "Contondant 2(1,5)", "C\u00a02 (1,50)", " Ｃ 2( 1.5 ) "]
)
def test_a_damage_code_is_read_however_it_is_spaced(code):
    assert parse_damage(code) == Damage("C", 2, Fraction(3, 2))
    assert str(parse_damage(code)) == "C 2(1.5)"


@pytest.mark.parametrize(
    "code",
    ["", "tranche 4(3)", "X 4(3)", "P 4", "P 4(-3)", "P 1 4(3)", "P 4(1½)", "P 10001(3)", "2W6"],
)
def test_what_is_no_damage_code_is_refused(code):
    with pytest.raises(BadInput):
        parse_damage(code)


def test_one_hit_takes_a_listed_weapon_or_a_code_without_a_type():
    assert hit(weapon="épée courte", power=11, margin=2)["gross"] == 16
    assert hit(weapon="4(3)", power=11, margin=2, armour=3)["net"] == 13
    assert hit(weapon="kick", power=10, margin=2, armour=3)["net"] == 5 + 2 + 3 - 2 * 3
