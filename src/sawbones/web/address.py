"""Where the server can be reached, and by what names."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit


class Address:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host.lower(), port
        ip = _ip(host)
        self.everywhere = not host or bool(ip and ip.is_unspecified)
        self.shared = not (self.host == "localhost" or (ip and ip.is_loopback))

    @property
    def for_gm(self) -> str:
        return self._url("localhost" if self.everywhere else self.host)

    @property
    def for_players(self) -> str:
        return self._url(_network_address() if self.everywhere else self.host)

    def answers_to(self, host_header: str) -> bool:
        """Another site can point a name of its own at this machine, so only ours are accepted."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        if ip := _ip(name):
            return ip.is_loopback or self.shared
        names = {"localhost", self.host}
        if self.shared:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine}.local"}
        return bool(name) and name in names

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def _ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _network_address() -> str:
    # Connecting a datagram socket sends nothing; it only picks the interface that would be used.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
