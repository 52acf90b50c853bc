"""The listening socket, and the addresses under which phones find this machine."""

import errno
import ipaddress
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress

from scathe.errors import BadInput

LOOPBACK = "127.0.0.1"


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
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
    """The likeliest first: home routers hand out 192.168, and containers take 172."""
    found = {ipaddress.IPv4Address(address) for address in _own_addresses()}
    usable = (str(a) for a in found if not a.is_loopback and not a.is_link_local)
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172."), a))


def _own_addresses() -> Iterator[str]:
    """Asks the operating system, and sends nothing."""
    if sys.platform == "win32":
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()))
                    yield socket.inet_ntoa(answer[20:24])
