"""`scathe serve`: the table in a browser."""

import gc
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scathe.cli.command import FILE, Among, Number, command, option
from scathe.cli.terminal import Terminal
from scathe.files.folders import campaign_folders, default_home
from scathe.text import Text

if TYPE_CHECKING:
    from scathe.web.links import Mode

DEFAULT_PORT = 8642


@command(
    Text(
        "Opens the table in a browser. With no campaign, or with a folder, it lists the "
        "campaigns there are and offers an example fight for each system."
    ),
    "scathe serve",
    "scathe serve night.scathe --lan --players act",
)
@click.argument("campaign", type=FILE, required=False)
@option(
    "--port",
    type=Number(0, 65535),
    default=DEFAULT_PORT,
    about=Text("The port to listen on; 0 takes any free one."),
)
@option("--lan", is_flag=True, about=Text("Let phones in the same network connect."))
@option(
    "--players",
    type=Among(["watch", "propose", "act"]),
    about=Text("What the heroes' links may do; by default, what the Players page says."),
)
@option("--no-browser", is_flag=True, about=Text("Only print the links."))
def serve(
    terminal: Terminal,
    campaign: Path | None,
    port: int,
    lan: bool,
    players: "Mode | None",
    no_browser: bool,
) -> None:
    # Imported late, as the general help loads every command.
    from scathe.web.network import lan_addresses, listen
    from scathe.web.server import Server
    from scathe.web.site import Site

    site = Site.at(default_home(), campaign, terminal.language.code, campaign_folders())
    site.queues.mode = players

    def announce() -> None:
        master, shared = site.master_link(), site.players_link()
        terminal.show(
            Text("Game master: {link}", link=master), Text("Players: {link}", link=shared)
        )
        terminal.emit({"game_master": master, "players": shared})
        terminal.console.file.flush()
        if not lan:
            terminal.warn(Text("Only this computer can connect. Allow phones on the Players page."))
        terminal.warn(Text("Ctrl-C stops the server. Everything is saved as you play."))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[master], daemon=True).start()

    with listen(port, lan) as listener, suppress(KeyboardInterrupt):
        site.port, site.lan = listener.getsockname()[1], lan
        site.addresses = lan_addresses() if lan else []
        server = Server(site, announce)
        gc.freeze()  # or each full collection walks all that was imported, in mid-action
        sys.setswitchinterval(0.001)  # each call to SQLite waits this long for a page being drawn
        server.run([listener])
