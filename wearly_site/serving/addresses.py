"""Where the site listens, and the names by which people can then reach it."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError

_LAST_PORT = 65_535
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Adapters for containers and virtual machines, which no phone can reach.
_VIRTUAL_ADAPTERS = ("br-", "docker", "veth", "virbr", "vmnet")


@dataclass(frozen=True, kw_only=True)
class Address:
    host: str
    port: int

    @property
    def is_wildcard(self) -> bool:
        return self.host in _LOOPBACK_OF_WILDCARD

    @property
    def local_host(self) -> str:
        """The host by which this machine reaches the site."""
        return _LOOPBACK_OF_WILDCARD.get(self.host, self.host)

    @property
    def url(self) -> str:
        return f"http://{_bracket(self.local_host)}:{self.port}"

    def list_phone_urls(self) -> list[str]:
        return [f"http://{ip}:{self.port}" for ip in _list_own_ips()] if self.is_wildcard else []

    def list_allowed_hosts(self) -> list[str]:
        """Naming them, where `*` would be simpler, keeps out pages that rebind their DNS to us."""
        hosts = [_bracket(self.host)]
        if self.is_wildcard:
            name = socket.gethostname().lower()
            hosts += [*_list_own_ips(), name, f"{name.partition('.')[0]}.local"]
        return hosts

    def find_free_ip(self) -> str:
        """Return the host as a number, or say why the site cannot listen there.

        granian would share a port with another granian, and each would get half the requests.
        """
        if not 1 <= self.port <= _LAST_PORT:
            raise CommandError(f"--port must be from 1 to {_LAST_PORT}, not {self.port}.")
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.create_server((self.host, self.port), family=family) as listener:
                return str(listener.getsockname()[0])
        except OSError as error:
            raise CommandError(self._explain(error)) from error

    def _explain(self, error: OSError) -> str:
        if error.errno == errno.EADDRINUSE:
            return f"Port {self.port} is in use. Stop what uses it, or choose another with --port."
        if error.errno == errno.EACCES:
            return f"Port {self.port} is reserved. Choose one above 1023 with --port."
        return f"{self.host} is not an address of this machine. Try --host 127.0.0.1 or 0.0.0.0."


def _list_own_ips() -> list[str]:
    return [
        each.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_reachable(each.ip)
    ]


def _is_reachable(ip: str) -> bool:
    return not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)


def _bracket(host: str) -> str:
    return f"[{host}]" if ":" in host else host
