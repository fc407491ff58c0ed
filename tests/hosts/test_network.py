import io
import socket
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import requests
from streamlit.web.server.server_util import is_url_from_allowed_origins

import app
from replicability_app.cli import main
from replicability_app.hosts.server import network
from replicability_app.hosts.streamlit import launch as server


def test_an_unknown_origin_makes_streamlit_look_nothing_up(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "socket", lambda *a, **k: attempts.append("socket"))
    monkeypatch.setattr(requests, "get", lambda *a, **k: attempts.append("request"))
    assert app.app  # importing it forbids the lookups
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert attempts == []


def test_the_address_shown_is_a_real_interface(monkeypatch):
    def adapters(**addresses):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    adapters(lo="127.0.0.1", docker0="198.51.100.1", wlan0="192.0.2.7")
    assert network.local_addresses() == ["192.0.2.7", "198.51.100.1"]
    adapters(lo="127.0.0.1")
    with pytest.raises(ValueError, match="on no network"):
        network.local_addresses()


def test_an_address_needs_the_classroom_flag(capsys):
    assert main(["--address", "127.0.0.1"]) == 1
    assert "goes with --classroom" in capsys.readouterr().err


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter #2",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Microsoft Wi-Fi Direct Virtual Adapter",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "vboxnet0",
        "bridge100",
        "utun3",
    ],
)
@pytest.mark.parametrize(
    "real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Microsoft Hyper-V Network Adapter", "en0"]
)
def test_a_virtual_adapter_comes_last_on_any_system(monkeypatch, virtual, real):
    found = [
        ifaddr.Adapter("{guid}", name, [ifaddr.IP(ip, 24, name)])
        for name, ip in [(virtual, "198.51.100.1"), (real, "192.0.2.7")]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.local_addresses() == ["192.0.2.7", "198.51.100.1"]


@pytest.mark.parametrize(
    ("encoding", "terminal", "expected"),
    [
        ("utf-8", False, "█"),
        ("cp437", True, "█"),
        ("cp1252", True, "\x1b[7m  "),
        ("cp1252", False, "█"),
    ],
)
def test_the_invitation_suits_the_output(monkeypatch, encoding, terminal, expected):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    output.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.setattr(server, "run", lambda *_: None)
    monkeypatch.setenv(network.CLASSROOM_VARIABLE, "")
    assert main(["--classroom", "--address", "127.0.0.1"]) == 0
    printed = output.buffer.getvalue().decode(encoding if terminal else "utf-8")
    assert "Students can open http://127.0.0.1:" in printed
    assert expected in printed
    assert "\\u" not in printed
    assert terminal or "\x1b" not in printed
