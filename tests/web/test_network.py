"""The addresses for phones, letting them in, and what Windows does to a server."""

import asyncio
import mimetypes
import sys
from types import SimpleNamespace

import httpx
import pytest

from scathe.web import network
from scathe.web.app import STATIC, create_app
from scathe.web.site import Site
from tests.playing import example
from tests.web.serving import serving

WINDOWS = """Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0   Auf Verbindung     100.101.7.3   9000
          0.0.0.0          0.0.0.0       172.20.10.1     172.20.10.4     35\r
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1      1
"""
LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU
vboxnet0\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0
wlan0\t00000000\t010A14AC\t0003\t0\t0\t600\t00000000\t0
"""
MACOS = "Destination  Gateway  Flags  Netif Expire\ndefault  172.20.10.1  UGScg  wlan0\n"
ADDRESSES = ["192.168.56.1", "100.101.7.3", "192.168.137.1", "10.0.0.8", "127.0.0.1", "169.254.1.1"]
SECOND_ADDRESS = "127.0.0.2"  # stands for the one in the network


@pytest.mark.parametrize(
    ("platform", "routes", "first"),
    [
        ("win32", WINDOWS, "172.20.10.4"),
        ("linux", LINUX, "172.20.10.4"),
        ("darwin", MACOS, "172.20.10.4"),
        ("win32", "", "10.0.0.8"),
    ],
)
def test_the_default_route_comes_first_and_a_virtual_adapter_last(
    platform, routes, first, monkeypatch
):
    own = {a: a for a in ADDRESSES} | dict.fromkeys(["wlan0", "172.20.10.4"], "172.20.10.4")
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(network, "_own_addresses", lambda: own)
    monkeypatch.setattr(network, "_table_of_routes", lambda: routes)
    found = network.lan_addresses()
    assert (found[0], len(found)) == (first, 5)
    assert found.index("10.0.0.8") < found.index("192.168.56.1")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_phones_are_let_in_and_shut_out_without_a_restart(served, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [SECOND_ADDRESS])
    served.open(example("brawl"))
    link, as_a_phone = served.phone().replace("127.0.0.1", SECOND_ADDRESS), {"Host": "192.0.2.7"}
    with httpx.Client(trust_env=False, headers=as_a_phone, timeout=60) as phone:
        with pytest.raises(httpx.ConnectError):
            phone.get(link)
        assert "Allow phones" in served.get("players").text
        for _ in range(2):
            assert served.send("phones/allow").is_success
        page = served.get("players").text
        assert link in page
        assert "firewall" in page
        assert phone.get(link).is_success
        with phone.stream("GET", link + "events") as events:
            assert served.send("phones/refuse").is_success
            with pytest.raises(httpx.RemoteProtocolError):
                events.read()
        with pytest.raises(httpx.ConnectError):
            phone.get(link)
    assert link not in served.get("players").text


def asked(site, path, client="127.0.0.1"):
    transport = httpx.ASGITransport(create_app(site), client=(client, 1))
    in_memory = httpx.AsyncClient(transport=transport, trust_env=False)
    return asyncio.run(in_memory.get(f"http://localhost{path}"))


def test_a_phone_that_is_shut_out_cannot_pass_for_this_computer(tmp_path):
    site = Site.at(tmp_path)
    assert asked(site, f"/p/{site.links.lobby}/", client="192.0.2.7").status_code == 403


def test_the_server_keeps_clear_of_a_loop_that_one_dropped_phone_would_stop(tmp_path, monkeypatch):
    def proactor():
        raise AssertionError("the platform's own loop was asked for")

    monkeypatch.setattr("asyncio.events.new_event_loop", proactor)
    monkeypatch.setattr("uvicorn.Config.get_loop_factory", lambda _: proactor, raising=False)
    with serving(tmp_path) as served:
        assert served.client.get(served.home).is_success


def test_a_spoilt_registry_does_not_change_the_type_of_a_file(tmp_path, monkeypatch):
    expected = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    mimetypes.init()
    for ending in expected:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    for ending, kind in expected.items():
        name = next(STATIC.glob(f"*{ending}")).name
        assert asked(Site.at(tmp_path), f"/static/{name}").headers["content-type"].startswith(kind)
