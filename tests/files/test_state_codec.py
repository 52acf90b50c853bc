"""State is stored by its declared fields, so a new one needs nothing but a default."""

from collections.abc import Mapping

import pytest
from msgspec import Struct
from msgspec.structs import asdict

from scathe.files import state_codec
from scathe.play.campaign import Campaign, Member
from scathe.play.fights import StartFight
from scathe.rules import Fighter
from scathe.services.table import DiceInput, play
from scathe.text import Text
from scathe.turns.position import Fight, Pair
from tests.playing import example


class Counter(Struct, frozen=True):
    label: Text
    spent: Mapping[int, int] = {}


class LaterFight(Fight, frozen=True):
    grudges: Mapping[Pair, tuple[int, ...]] = {}
    absent: frozenset[int] = frozenset()


class LaterFighter(Fighter, frozen=True):
    counters: tuple[Counter, ...] = ()


class LaterMember(Member, frozen=True):
    motto: str | None = None


class LaterCampaign(Campaign, frozen=True):
    weather: Mapping[str, float] = {}


def stored(campaign):
    return {name: json for name, json in state_codec.changed_parts(None, campaign).items() if json}


def widened(now, fighter=None, member=None, fight=None, campaign=None):
    members = {
        who: LaterMember(
            **asdict(m) | {"fighter": LaterFighter(**asdict(m.fighter), **fighter or {})},
            **member or {},
        )
        for who, m in now.members.items()
    }
    parts = {"members": members, "fight": LaterFight(**asdict(now.fight), **fight or {})}
    return LaterCampaign(**asdict(now) | parts, **campaign or {})


def forget_decoded_parts():
    for decode in (state_codec._empty_campaign, state_codec._fight, state_codec._member):
        decode.cache_clear()


@pytest.fixture
def now(monkeypatch):
    for later in (LaterFight, LaterFighter, LaterMember, LaterCampaign):
        monkeypatch.setattr(state_codec, later.__base__.__name__, later)
    forget_decoded_parts()
    yield play(example("oblivion"), StartFight(), DiceInput(seed=1))[0]
    forget_decoded_parts()


def test_a_field_that_older_state_lacks_takes_its_default(now):
    assert state_codec.decode_campaign(now.system, stored(now)) == widened(now)


def test_a_new_field_comes_back_with_its_type(now):
    later = widened(
        now,
        fighter={"counters": (Counter(Text("Round {round}", round=2), {3: 1}),)},
        member={"motto": "Vorwärts"},
        fight={"grudges": {(2, 3): (1,), (1, 2): ()}, "absent": frozenset({4})},
        campaign={"weather": {"rain": 0.5}},
    )
    assert state_codec.decode_campaign(now.system, stored(later)) == later
