"""Decides, without connecting, which addresses a link may reach."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Ranges that some or all versions of Python call global.
_NEVER_PUBLIC = (
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("168.63.129.16/32"),  # Azure's host services
    ip_network("2002::/16"),  # 6to4, which can wrap a private address
)


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        if parsed.ipv4_mapped or parsed in _NAT64:
            return is_public(str(IPv4Address(parsed.packed[-4:])))
        if parsed not in _GLOBAL_UNICAST:
            return False
    is_special = parsed.is_multicast or any(parsed in network for network in _NEVER_PUBLIC)
    return parsed.is_global and not is_special


def is_listed(*, host: str, port: int, allowed: Iterable[str]) -> bool:
    """An entry is `host` or `host:port`. Another name for the same machine does not match."""
    host = host.lower().removesuffix(".")
    written = f"[{host}]" if ":" in host else host
    return any(entry.lower() in {host, written, f"{written}:{port}"} for entry in allowed)
