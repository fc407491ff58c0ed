"""What the app knows of the network. It finds that out without sending anything."""

import ipaddress
import os

import ifaddr
from streamlit import net_util

CLASSROOM_VARIABLE = "REPLICABILITY_CLASSROOM_URL"


def classroom_url() -> str:
    """Return the origin that students open, or nothing outside a classroom."""
    return os.environ.get(CLASSROOM_VARIABLE, "").rstrip("/")


def local_addresses() -> list[str]:
    """Read this machine's IPv4 addresses off its interfaces, those of virtual ones last."""
    virtual = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")
    found = [
        (adapter.nice_name.lower().startswith(virtual), address)
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    if not found:
        raise ValueError("this machine is on no network, so no student could connect")
    return [str(address) for _, address in sorted(found, key=lambda pair: pair[0])]


def forbid_lookups() -> None:
    """Keep Streamlit from asking a public service for this machine's address. It would at start,
    and whenever a connection comes from an unknown origin, and no option turns that off."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
