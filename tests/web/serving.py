"""A real server on a free loopback port, with its home in a folder of the test's own."""

import json
import threading
from contextlib import contextmanager

import httpx

from scathe.services.table import Table
from scathe.web.network import listen
from scathe.web.server import Server
from scathe.web.site import Site

NAMES = ["Jörg Weißdorn", "Éloïse d’Œuvre", "Ork <Chef> & Söhne", "=1+1", "#panic()"]


class Served:
    def __init__(self, site):
        self.site = site
        self.origin = f"http://127.0.0.1:{site.port}"
        self.client = httpx.Client(base_url=self.origin, trust_env=False, timeout=60)

    def open(self, campaign, name="night"):
        """Puts the campaign in the folder. The other methods then mean that one."""
        self.name, self.table = name, Table.create(self.site.campaigns.place_for(name), campaign)
        return self.table

    @property
    def home(self):
        return self.origin + self.site.master_path()

    @property
    def base(self):
        return self.origin + self.site.master_path(self.name)

    @property
    def campaign(self):
        return self.table.read().campaign

    @property
    def revision(self):
        return self.table.read().revision

    def figures(self, name):
        return self.campaign.system.portrait.figures(self.campaign.member(name).fighter)

    def token(self, hero=None):
        return self.site.links.tokens(self.table.path, [hero and self.campaign.member(hero).id])[0]

    def phone(self, hero=None):
        return self.site.seat_link(self.token(hero))

    def get(self, path, **more):
        return self.client.get(self.base + path, **more)

    def send(self, path, fields=None, **more):
        data = {"revision": self.revision, **(fields or {})}
        return self.client.post(self.base + path, data=data, **more)

    def api(self, path="", body=None, token=None):
        return self.client.request(
            "GET" if body is None else "POST",
            path if path.startswith("/api") else f"/api/campaigns/{self.name}{path}",
            json=body,
            headers={"Authorization": f"Bearer {token or self.site.links.master}"},
        )

    @contextmanager
    def events(self, page):
        """The page's events but for the beats, as (name, data)."""

        def read(lines):
            for line in lines:
                if line.startswith("event: ") and line != "event: beat":
                    yield line.removeprefix("event: "), json.loads(next(lines)[len("data: ") :])

        with self.client.stream("GET", page + "events") as answer:
            yield read(answer.iter_lines())


@contextmanager
def serving(home, chosen=None):
    site, ready = Site.at(home, chosen), threading.Event()
    with listen(0, lan=False) as listener:
        site.port = listener.getsockname()[1]
        server = Server(site, ready.set)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        assert ready.wait(60)
        served = Served(site)
        try:
            yield served
        finally:
            served.client.close()
            server.should_exit = True
            thread.join(60)
