import ifaddr
import pytest
from django.core.management import CommandError

from wearly_site.serving.addresses import Address


@pytest.fixture(autouse=True)
def _laptop(monkeypatch):
    ips = {
        "lo": ["127.0.0.1"],
        "wlan0": ["192.168.1.20", ("fe80::1", 0, 2)],
        "eth0": ["169.254.3.4"],
        "docker0": ["172.17.0.1"],
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in own])
        for name, own in ips.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_a_phone_is_offered_only_the_address_on_the_home_network():
    address = Address(host="0.0.0.0", port=8000)

    assert address.url == "http://127.0.0.1:8000"
    assert address.list_phone_urls() == ["http://192.168.1.20:8000"]
    assert "192.168.1.20" in address.list_allowed_hosts()


def test_loopback_offers_nothing_to_a_phone():
    address = Address(host="::1", port=8000)

    assert address.url == "http://[::1]:8000"
    assert address.list_phone_urls() == []
    assert address.list_allowed_hosts() == ["[::1]"]


@pytest.mark.parametrize("port", [-1, 0, 65_536])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(CommandError, match="--port must be"):
        Address(host="127.0.0.1", port=port).find_free_ip()
