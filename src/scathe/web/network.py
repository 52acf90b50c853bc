"""The listening socket, and the addresses under which phones find this machine."""

import errno
import re
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

from scathe.errors import BadInput

LOOPBACK = "127.0.0.1"

# VirtualBox's adapter, Windows' connection sharing, VPNs such as Tailscale, and containers.
_SELDOM_REACHED = tuple(
    map(IPv4Network, ("192.168.56.0/24", "192.168.137.0/24", "100.64.0.0/10", "172.16.0.0/12"))
)
# A default route in each system's table, with its interface and its cost.
_ON_WINDOWS = r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.*\s(?P<way>[\d.]{7,})\s+(?P<cost>\d+)\s*$"
_ON_LINUX = r"^(?P<way>\S+)\t0{8}\t(?:\S+\t){4}(?P<cost>\d+)\t0{8}\t"
_ON_MACOS = r"^default +\S+ +\S+ +(?P<way>\w+)(?P<cost>)"


def listen(port: int, lan: bool) -> socket.socket:
    return listen_on("0.0.0.0" if lan else LOOPBACK, port)


def listen_on(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                "port {port} is taken, perhaps by another Scathe; choose another with --port",
                port=port,
            ) from None
        raise BadInput(
            "port {port} cannot be opened: {reason}", port=port, reason=str(error.strerror)
        ) from None
    # Inherited by each connection. Without it, an answer in two pieces waits 40 ms between them.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """The likeliest first: that of the default route, and last those of virtual adapters.

    It asks the operating system, and sends nothing.
    """
    own = _own_addresses()
    usual = own.get(_default_interface())

    def rank(address: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
        is_virtual = any(address in network for network in _SELDOM_REACHED)
        return str(address) != usual, is_virtual, not str(address).startswith("192.168."), address

    found = sorted(set(map(IPv4Address, own.values())), key=rank)
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def _own_addresses() -> dict[str, str]:
    """By interface, which Windows' table of routes calls by its address."""
    found: dict[str, str] = {}
    if sys.platform == "win32":
        with suppress(OSError, UnicodeError):
            found = {a: a for a in socket.gethostbyname_ex(socket.gethostname())[2]}
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()))
                    found[name] = socket.inet_ntoa(answer[20:24])
    return found


def _default_interface() -> str:
    pattern = {"win32": _ON_WINDOWS, "linux": _ON_LINUX}.get(sys.platform, _ON_MACOS)
    with suppress(OSError, subprocess.SubprocessError, ValueError):
        routes = re.finditer(pattern, _table_of_routes(), re.MULTILINE)
        return min(routes, key=lambda route: int(route["cost"] or 0))["way"]
    return ""


def _table_of_routes() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text("latin-1")
    command = "route print -4" if sys.platform == "win32" else "netstat -rn -f inet"
    return subprocess.run(
        command.split(), capture_output=True, encoding="latin-1", timeout=3
    ).stdout
