import socket
from types import SimpleNamespace

import ifaddr
import pytest
import requests
from streamlit.web.server.server_util import is_url_from_allowed_origins

import app
from replicability_app import network
from replicability_app.cli import main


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
