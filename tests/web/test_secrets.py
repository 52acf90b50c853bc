"""Random games in twin campaigns, which differ in all that players must not know.

As long as the same things are seen to happen in both, a player gets the same bytes from both.
"""

import os
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from scathe.errors import BadInput, ScatheError
from scathe.play import players
from scathe.play.fighters import AddFighter
from scathe.rules import Kind, State
from scathe.rules.fighter import Effect
from scathe.services.improvising import a_command, details
from scathe.services.table import DiceInput, play
from tests.playing import example
from tests.web.seating import Seat, allow, pending

MANY = 10 * int(os.environ.get("SCATHE_RANDOM_GAMES", "10"))  # comparisons
MOVES = 6
IN_SIGHT = ("name", "reach")  # of a weapon


def in_a_fight(rules, random):
    """After some random play, with a hidden fighter in it, and both sides standing."""
    while True:
        campaign = example(rules)
        foe = next(member for member in campaign.present() if not member.identity.is_hero)
        campaign, _ = play(campaign, AddFighter({"name": "Lurker", "hidden": True}, like=foe.id))
        for _ in range(random.randint(3, 15)):
            with suppress(ScatheError):
                dice = DiceInput(random.randrange(10**6))
                campaign, _ = play(campaign, a_command(random, campaign), dice)
        if {member.identity.is_hero for member in fighting(campaign)} == {True, False}:
            return campaign


def fighting(campaign):
    seen = (m for m in campaign.present() if m.is_seen and campaign.is_fighting(m))
    return [member for member in seen if campaign.state(member) is State.OK]


def shifted(plain, random):
    if isinstance(plain, dict):
        return {k: v if k in IN_SIGHT else shifted(v, random) for k, v in plain.items()}
    if isinstance(plain, list):
        return [shifted(item, random) for item in plain]
    if isinstance(plain, str):
        return re.sub(r"(?<=\+)\d+", lambda n: str(int(n[0]) + 1), plain)
    return plain + random.randint(0, 2) if type(plain) is int else plain


def twin(campaign, random):
    """Each value of each foe and hidden fighter is changed, unless that would show at once."""
    scene = players.scene(campaign)
    for who, member in campaign.members.items():
        if member.identity.is_hero and member.is_seen:
            continue
        identity = member.identity.but(note="secret", name=member.name + "x" * (not member.is_seen))
        fighter = replace(member.fighter, effects=(Effect("Secret", -1, "defence"),))
        campaign = campaign.with_members([replace(member, identity=identity, fighter=fighter)])
        for key, value in fighter.profile.plain().items():
            with suppress(BadInput):
                now = campaign.members[who].fighter
                profile = now.profile.but(**{key: shifted(value, random)})
                changed = campaign.with_fighters({who: replace(now, profile=profile)})
                campaign = changed if players.scene(changed) == scene else campaign
    return campaign


def least_roll(asked):
    if dice := asked["dice"]:
        return (
            "1" if dice.get("is_pool") else str(min(dice["sides"], 9)) + ",2" * (dice["count"] - 1)
        )
    return next(iter(asked["choices"]), "")


def evening(served, campaign, name, seed):
    """After each request of a player: what could be seen to happen, and all that they got."""
    served.open(campaign, name)
    allow(served, "act")
    random, system = Random(seed), campaign.system
    seats = {m.id: Seat(served, m.name) for m in fighting(campaign) if m.identity.is_hero}
    foes = [member.id for member in fighting(campaign) if member.id not in seats]
    actions = [action for action in system.actions if action.kind is not Kind.RULING]

    def received(seat, *answers):
        view, link = seat.view, served.site.seat_link(seat.token)
        asked = view["controls"]["asked"]
        visible = [view[part] for part in ("scene", "news", "sheet", "hits")]
        visible += [asked and asked["label"], view["controls"]["sent"] is None]
        visible += [[s["text"] for s in r["steps"] if "rolled" in s] for r in view["rolls"]]
        form = link + f"form?action={random.choice(actions).id}"
        pages = [served.client.get(url).text for url in (link, form)]
        return visible, [view, *pages, *((answer.status_code, answer.text) for answer in answers)]

    for move in range(MOVES):
        acting = players.on_turn(served.campaign)
        seat = seats.get(acting) or random.choice(list(seats.values()))
        action = random.choice(actions)
        anyone = random.choice(list(campaign.members)) if action.targeted else None
        given = details(random, action.details, share=0.05)
        if acting in seats and random.random() < 0.6:
            action, anyone, given = system.action("attack"), random.choice(foes), {}
        yield received(seat, seat.act(action.id, anyone, given, ask="everybody"))
        if acting not in seats:
            attack = {"actor": random.choice(foes), "target": campaign.member(seat.hero).id}
            served.send("do/act", attack | {"overrule": "yes", "seed": move})
            yield received(seat)
        for _ in range(8):
            if not (asked := seat.controls["asked"]):
                break
            yield received(seat, seat.reply(least_roll(asked), own_dice=bool(asked["defences"])))
        for item in pending(served):
            served.send(f"pending/{item['number']}/cancel")
        served.send("do/next-turn", {"ask": "nobody", "seed": move})


@pytest.mark.parametrize("wanted", [6, pytest.param(MANY, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", ["oblivion", "zones", "parlefer", "hv"])
def test_a_player_gets_the_same_whatever_the_secrets_are(served, rules, wanted, monkeypatch):
    monkeypatch.setattr("scathe.web.pending.player.fresh_seed", lambda: 7)
    monkeypatch.setattr("scathe.limits.PLAYER_BURST", 10**6)
    compared = []
    for seed in range(wanted):
        if len(compared) >= wanted:
            break
        random = Random(seed)
        campaign = in_a_fight(rules, random)
        other = twin(campaign, random)
        assert other.members != campaign.members
        one = list(evening(served, campaign, f"one{seed}", seed))
        for (seen, got), (seen_too, got_too) in zip(
            one, evening(served, other, f"other{seed}", seed), strict=False
        ):
            if seen != seen_too:
                break
            assert got == got_too
            compared.append(got[0])
    assert len(compared) >= wanted
    if wanted == MANY:
        assert any(view["controls"]["asked"] for view in compared)
        assert any(view["rolls"] for view in compared)
