"""Installs Scathe outside the checkout, from a wheel and from git, and uses it there.

python -m tools.installed
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LANGUAGE": ""}


class Installation:
    def __init__(self, environment: Path, folder: Path) -> None:
        self.bin = environment / ("Scripts" if os.name == "nt" else "bin")
        self.folder = folder
        self.variables = os.environ | ASCII_LOCALE | {"SCATHE_HOME": str(folder / "home")}
        self.variables.pop("PYTHONPATH", None)
        folder.mkdir()

    def start(self, program: str, *arguments: object) -> subprocess.Popen[str]:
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


def use(installed: Installation) -> None:
    assert "Fast Hinüber" in installed.run("hv", 15, 34)
    assert "Würfel" in installed.run("scathe", "rules", "oblivion", "--lang", "de")
    assert "blessure" in installed.run("scathe", "rules", "parlefer", "--lang", "fr")
    systems = [system["id"] for system in installed.scathe("rules")["systems"]]
    assert len(systems) == 5, systems
    for rules in systems:
        campaign = f"{rules}.scathe"
        installed.scathe("example", rules, "-o", f"{rules}.toml")
        installed.scathe("export", f"{rules}.toml", "-o", f"{rules}.xlsx")
        fighters = installed.scathe("new", campaign, "--from", f"{rules}.xlsx")["fighters"]
        hero, foe = (next(f["name"] for f in fighters if f["hero"] is b) for b in (True, False))
        assert installed.scathe("battle", campaign, "--runs", 200, "-o", f"{rules}.png")["wins"]
        assert installed.scathe("attack", campaign, hero, foe)["entry"]["steps"]
        installed.scathe("sheet", campaign, "-o", f"{rules}.pdf", "--lang", "de")
        assert (installed.folder / f"{rules}.pdf").read_bytes().startswith(b"%PDF")
        assert hero in table_page(installed, campaign)


def table_page(installed: Installation, campaign: str) -> str:
    """The game master's page, once all that it loads has loaded."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    with installed.start("scathe", "serve", campaign, "--port", 0, "--no-browser") as server:
        try:
            link = re.search(r"http://\S+", server.stdout.readline())[0]
            with browser.open(link) as answer:
                page = answer.read().decode()
            assets = re.findall(r'(?:src|href)="([^"]+\.(?:css|js)[^"]*)"', page)
            assert assets
            for asset in assets:
                browser.open(urljoin(link, asset)).close()
            return page
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        pip = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run(
            [sys.executable, *pip, "wheel", "--no-deps", "-w", scratch, ROOT], check=True
        )
        venv.create(scratch / "venv", with_pip=True)
        sources = {
            "wheel": [*scratch.glob("*.whl"), ROOT / "examples" / "brawl"],
            "git": ["--force-reinstall", "--no-deps", f"git+{ROOT.resolve().as_uri()}"],
        }
        for name, source in sources.items():
            installed = Installation(scratch / "venv", scratch / name)
            installed.run("python", *pip, "install", *source)
            use(installed)
            print(f"Installed from {name}: commands, languages, odds, sheets and pages work.")


if __name__ == "__main__":
    main()
