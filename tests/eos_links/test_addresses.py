import pytest

from eos_links._addresses import address_class, is_intranet_name, resolve

CLASSES = {
    "public": "8.8.8.8 172.32.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808",
    "loopback": "127.0.0.1 127.255.0.9 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::",
    "link-local": "169.254.1.1 fe80::1 fe80::1%eth0 ::ffff:169.254.1.1",
    "private": "10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 0.0.0.0 :: fd00::1 fec0::1 224.0.0.1"
    " ff02::1 255.255.255.255 198.18.0.1 192.0.0.100 ::ffff:10.0.0.1 ::10.0.0.1",
}


@pytest.mark.parametrize("expected", CLASSES)
def test_addresses_are_classified(expected):
    addresses = CLASSES[expected].split()
    assert {each: address_class(each) for each in addresses} == dict.fromkeys(addresses, expected)


def test_intranet_names():
    assert all(map(is_intranet_name, ["wiki", "Jira.Example.INTERNAL.", "nas.local"]))
    assert not any(map(is_intranet_name, ["example.org", "local.example.org"]))


def test_an_address_resolves_to_itself_once():
    assert resolve("127.0.0.1") == ["127.0.0.1"]
