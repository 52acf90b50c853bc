"""Who gets in."""

import asyncio
import sys

import httpx
import pytest

from scathe import limits
from scathe.web.app import create_app
from scathe.web.forms import VERBS
from scathe.web.site import Site
from tests.playing import example


@pytest.fixture(autouse=True)
def table(served):
    return served.open(example("brawl"))


def test_without_the_token_nothing_of_any_campaign_is_shown(served):
    wrong = served.base.replace(served.site.links.master, "x" * 22)
    pages = ["/", "/gm/", "/p/ä/", "/p/x/events", "/api/campaigns", "/api/view", wrong + "../../"]
    pages += [wrong + page for page in ("", "events", "campaign.scathe", "backups", "lab")]
    for page in pages:
        for accept in ("text/html", "*/*"):
            answer = served.client.get(page, headers={"Accept": accept})
            assert answer.status_code in (401, 404), page
            for secret in ("Greta", "night", served.site.links.master):
                assert secret not in answer.text


def test_a_players_link_changes_nothing(served):
    token = served.token("Greta")
    as_master = served.base.replace(served.site.links.master, token)
    for verb in (*VERBS, "undo"):
        assert served.api(f"/{verb}", {"revision": 0, "command": {}}, token).status_code == 401
        for page in (as_master, served.phone("Greta")):
            assert served.client.post(f"{page}do/{verb}", data={"revision": 0}).status_code == 404
    assert served.revision == 0


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_requests_from_other_sites_are_refused(served, headers):
    assert served.send("do/start-fight", headers=headers).status_code == 403
    assert served.revision == 0


def test_a_link_may_be_followed_from_another_site_but_not_embedded(served):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    answer = served.client.get(served.phone(), headers=followed)
    policy = answer.headers["Content-Security-Policy"]
    assert answer.status_code == 200
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_no_request_reaches_a_file_outside_the_campaigns(served, tmp_path):
    outside = tmp_path / "outside.scathe"
    outside.write_bytes(served.table.path.read_bytes())
    for name in ("..%2Foutside", "..%5Coutside", "%2E%2E%2Foutside", "outside%00"):
        assert served.client.get(f"{served.home}c/{name}/campaign.scathe").status_code == 404
    assert served.client.get("/static/%2E%2E/app.py").status_code == 404
    assert served.send("restore", {"backup": "../../outside.scathe"}).status_code == 422
    answer = served.client.post(served.home + "new", data={"name": "../new", "rules": "hv"})
    assert answer.json()["faults"][0]["path"] == ["name"]
    assert not (tmp_path / "new.scathe").exists()


def test_a_request_past_the_limit_is_refused_even_without_a_stated_length(served):
    pieces = (b"x" * 1_000_000 for _ in range(limits.FILE_BYTES // 1_000_000 + 1))
    answer = served.client.post(served.base + "upload", content=pieces)
    assert answer.status_code == 413
    assert "20 MB" in answer.text


def test_links_survive_a_restart_and_stay_out_of_the_campaign(served, tmp_path):
    first, second = (Site.at(tmp_path / "home", served.table.path) for _ in range(2))
    assert first.master_link() == second.master_link()
    assert first.players_link() == second.players_link()
    assert first.links.master.encode() not in served.table.path.read_bytes()
    if sys.platform != "win32":
        assert (tmp_path / "home" / "links.json").stat().st_mode & 0o077 == 0


def test_renewing_the_game_masters_link_ends_the_old_one(served):
    old = served.base
    with served.events(old) as events:
        next(events)
        page = served.send("renew/master").json()["go"]
        assert next(events) == ("gone", None)
    assert served.client.get(old).status_code == 404
    assert served.client.get(page).status_code == 200


@pytest.mark.parametrize(
    ("lan", "host", "status"),
    [(False, "192.0.2.7", 403), (True, "192.0.2.7", 200), (True, "other.example", 403)],
)
def test_an_address_in_the_network_is_answered_only_with_lan(tmp_path, lan, host, status):
    site = Site.at(tmp_path)
    site.lan = lan
    in_memory = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(site)), trust_env=False)
    answer = asyncio.run(in_memory.get(f"http://{host}:8642/p/{site.links.lobby}/"))
    assert answer.status_code == status


def test_phones_are_given_the_address_in_the_network(tmp_path):
    site = Site.at(tmp_path)
    site.port, site.addresses = 8642, ["192.0.2.7", "198.51.100.3"]
    assert site.seat_link("t") == "http://192.0.2.7:8642/p/t/"
    assert site.seat_link("t", "198.51.100.3") == "http://198.51.100.3:8642/p/t/"
    assert site.seat_link("t", "other.example") == "http://192.0.2.7:8642/p/t/"
    assert site.master_link().startswith("http://127.0.0.1:8642/gm/")
