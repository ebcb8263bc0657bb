"""These addresses are only ever classified. Nothing here opens a socket."""

import pytest

from wearly_lib.outbound import is_listed, is_public

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 168.63.129.16 169.254.169.254 172.16.0.1
    192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1
    ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1 fc00::1 fd00:ec2::254
    fe80::1%eth0 fec0::1 ff02::1
"""


def test_private_local_and_wrapped_addresses_are_not_public():
    assert [address for address in NOT_PUBLIC.split() if is_public(address)] == []


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "64:ff9b::93.184.215.14"])
def test_ordinary_addresses_are_public(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("entry", "host", "listed"),
    [
        ("NAS.local", "nas.local.", True),
        ("nas.local:8080", "nas.local", True),
        ("[::1]:8080", "::1", True),
        ("::1", "::1", True),
        ("nas.local:9090", "nas.local", False),
        ("nas.local", "other.nas.local", False),
        ("127.0.0.1", "localhost", False),
    ],
)
def test_an_allowed_host_matches_by_exact_name_and_optional_port(entry, host, listed):
    assert is_listed(host=host, port=8080, allowed=[entry]) is listed
