"""Installs Scathe outside the checkout, and uses it there.

    python -m tools.installed [wheel] [git] [lowest]

`lowest` is the wheel with the oldest libraries that pyproject.toml allows.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Sequence
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tools.bundle import ROOT, UV

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LANGUAGE": ""}
BROWSER = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
SHIPPED = ("hv", "oblivion", "parlefer", "zones")
# A git URL is built into the same wheel, and the games all use the same libraries.
PLAYED = {"wheel": (*SHIPPED, "brawl"), "git": ("oblivion",), "lowest": ("hv", "parlefer")}


class Installation:
    def __init__(self, commands: Path, folder: Path) -> None:
        self.bin, self.folder = commands, folder
        self.variables = os.environ | ASCII_LOCALE | {"SCATHE_HOME": str(folder / "home")}
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            self.variables.pop(name, None)
        folder.mkdir()

    def start(self, program: str | Path, *arguments: object) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.bin / program, *map(str, arguments)],
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, program: str, *arguments: object) -> str:
        process = self.start(program, *arguments)
        printed = process.communicate()[0]
        assert process.returncode == 0, (program, arguments)
        return printed

    def scathe(self, *arguments: object) -> dict:
        return json.loads(self.run("scathe", *arguments, "--json"))


def use(installed: Installation, games: Sequence[str]) -> None:
    assert "Fast Hinüber" in installed.run("hv", 15, 34)
    assert "Würfel" in installed.run("scathe", "rules", "oblivion", "--lang", "de")
    assert "blessure" in installed.run("scathe", "rules", "parlefer", "--lang", "fr")
    systems = {system["id"] for system in installed.scathe("rules")["systems"]}
    assert systems >= {*SHIPPED, *games}, systems
    for rules in games:
        campaign = f"{rules}.scathe"
        installed.scathe("example", rules, "-o", f"{rules}.toml")
        installed.scathe("export", f"{rules}.toml", "-o", f"{rules}.xlsx")
        fighters = installed.scathe("new", campaign, "--from", f"{rules}.xlsx")["fighters"]
        hero, foe = (next(f["name"] for f in fighters if f["hero"] is b) for b in (True, False))
        charts = ("-o", f"{rules}.png", "-o", f"{rules}.svg")
        assert installed.scathe("battle", campaign, "--runs", 200, *charts)["wins"]
        rating = installed.scathe("danger", campaign, foe, foe, "--rest", "1 day", "--runs", 50)
        assert 0 <= rating["any_dead"] <= rating["any_falls"] <= 1
        shipped = installed.scathe("library", rules, "--lang", "de")["foes"]
        assert len(shipped) == (0 if rules == "brawl" else 10)
        fight(installed, campaign, hero, foe)
        installed.scathe("sheet", campaign, "-o", f"{rules}.pdf", "--lang", "de")
        assert (installed.folder / f"{rules}.pdf").read_bytes().startswith(b"%PDF")
        assert hero in table_page(installed, campaign)


def fight(installed: Installation, campaign: str, hero: str, foe: str) -> None:
    assert installed.scathe("start", campaign)["fight"]
    assert installed.scathe("attack", campaign, hero, foe, "--overrule")["entry"]["steps"]
    installed.scathe("next", campaign)
    assert not installed.scathe("end", campaign)["fight"]


def table_page(installed: Installation, campaign: str) -> str:
    """The game master's page, once all that it loads has loaded."""
    with installed.start("scathe", "serve", campaign, "--port", 0, "--no-browser") as server:
        try:
            link = printed_link(server)
            with BROWSER.open(link) as answer:
                page = answer.read().decode()
            assets = re.findall(r'(?:src|href)="([^"]+\.(?:css|js)[^"]*)"', page)
            assert assets
            for asset in assets:
                BROWSER.open(urljoin(link, asset)).close()
            return page
        finally:
            server.terminate()


def printed_link(server: subprocess.Popen[str]) -> str:
    return re.search(r"http://\S+", server.stdout.readline())[0]


def install(source: str, environment: Path, wheel: Path) -> Path:
    """Into a new environment, with the example plug-in. Gives the folder of its commands."""
    venv.create(environment)
    commands = environment / ("Scripts" if os.name == "nt" else "bin")
    python, plug_in = commands / "python", ROOT / "examples" / "brawl"
    if source == "lowest":
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        command = [*UV, "pip", "install", "--python", python]
        command += ["--resolution", "lowest-direct", *project["dependencies"], wheel]
    else:
        command = [sys.executable, *PIP, "--python", python, "install", "--no-compile"]
        command += [wheel if source == "wheel" else f"git+{ROOT.resolve().as_uri()}"]
    subprocess.run([*command, plug_in], check=True)
    return commands


def main(sources: list[str]) -> None:
    if not PLAYED.keys() >= set(sources):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        subprocess.run([*UV, "build", "--wheel", "--out-dir", scratch, ROOT], check=True)
        (wheel,) = scratch.glob("*.whl")
        for source in sources or PLAYED:
            commands = install(source, scratch / f"{source}-venv", wheel)
            use(Installation(commands, scratch / source), PLAYED[source])
            print(f"Installed from {source}: languages, fights, odds, sheets and pages work.")


if __name__ == "__main__":
    main(sys.argv[1:])
