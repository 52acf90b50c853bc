"""Builds the Linux zip, unpacks it, and uses it with no program on the path.

python -m tools.unpacked
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from tools.bundle import build
from tools.installed import BROWSER, Installation, printed_link, use


def unpack(archive: Path, folder: Path) -> Path:
    subprocess.run(["unzip", "-q", archive, "-d", folder], check=True)
    return folder / "Scathe"


def bare_computer(bundle: Path, folder: Path) -> Installation:
    """Its browser only notes the links that it is given."""
    installed = Installation(bundle / "commands", folder)
    browser = folder / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >> opened\n', "ascii")
    browser.chmod(0o755)
    installed.variables = {"PATH": str(folder / "empty"), "HOME": str(folder)}
    installed.variables |= {"BROWSER": str(browser), "PYTHONHOME": "/another/python"}
    return installed


@contextmanager
def double_click(installed: Installation, bundle: Path) -> Iterator[subprocess.Popen[str]]:
    """It ends as if its window were closed."""
    with installed.start(bundle / "start-scathe.sh") as process:
        try:
            yield process
        finally:
            process.kill()


def opened(installed: Installation, count: int) -> list[str]:
    log, deadline = installed.folder / "opened", time.monotonic() + 60
    while not log.exists() or len(links := log.read_text("ascii").split()) < count:
        assert time.monotonic() < deadline, "no browser was opened"
        time.sleep(0.1)
    return links


def page(link: str, form: bytes | None = None) -> str:
    with BROWSER.open(link, form) as answer:
        return answer.read().decode()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        archive = build("linux", scratch)
        first = unpack(archive, scratch / "Jörgs Spiele")
        installed = bare_computer(first, scratch / "user")
        use(installed, ["hv", "zones"])
        with double_click(installed, first) as table:
            link = printed_link(table)
            campaign = urljoin(link, json.loads(page(link + "example", b"rules=hv"))["go"])
            with double_click(installed, first) as second:
                assert second.wait(60) == 0
            assert opened(installed, 2) == [link, link]
        shutil.rmtree(first)
        newer = unpack(archive, scratch / "newer")
        with double_click(installed, newer) as table:
            assert printed_link(table) == link
            assert "Rondriga" in page(campaign)
    print(
        "Unpacked with no Python: it all works, starts once, and a newer zip finds the campaigns."
    )


if __name__ == "__main__":
    main()
