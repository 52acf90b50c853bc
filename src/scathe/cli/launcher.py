"""What a double click runs: it opens the table that is running, or else starts one.

python -m scathe.cli.launcher [ARGUMENTS OF scathe serve]
"""

import socket
import sqlite3
import sys
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from scathe.cli import main
from scathe.cli.serve import DEFAULT_PORT
from scathe.errors import BadInput
from scathe.files.folders import default_home
from scathe.web.network import LOOPBACK, listen
from scathe.web.site import Site

_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 20)  # the same each time, so that bookmarks last


def launch(home: Path) -> None:
    """The system lets go of the lock however its holder ends, so none is ever left behind."""
    home.mkdir(parents=True, exist_ok=True)
    noted = home / "launcher.port"
    with closing(sqlite3.connect(home / "launcher.lock", timeout=0)) as lock:
        while not _is_won(lock):
            time.sleep(0.2)  # for a table that is only just starting
            if port := _answering(noted):
                return _open(home, port)
        port = _free_port()
        noted.write_text(str(port), "ascii")
        return _serve("--port", str(port))


def _is_won(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _answering(noted: Path) -> int | None:
    with suppress(OSError, ValueError):
        port = int(noted.read_text("ascii"))
        socket.create_connection((LOOPBACK, port), timeout=1).close()
        return port
    return None


def _free_port() -> int:
    for port in _PORTS:
        with suppress(BadInput), listen(port, lan=False):
            return port
    with listen(0, lan=False) as listener:
        return int(listener.getsockname()[1])


def _open(home: Path, port: int) -> None:
    site = Site.at(home)
    site.port = port
    print(site.master_link(), flush=True)
    webbrowser.open(site.master_link())


def _serve(*arguments: str) -> None:
    sys.argv[1:] = ["serve", *arguments]
    main.main()


if __name__ == "__main__":
    if sys.argv[1:]:
        _serve(*sys.argv[1:])
    else:
        launch(default_home())
