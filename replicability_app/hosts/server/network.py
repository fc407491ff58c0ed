"""What the app knows of the network. It finds that out without sending anything."""

import ipaddress
import os
import re

import ifaddr

CLASSROOM_VARIABLE = "REPLICABILITY_CLASSROOM_URL"
PUBLISHED_VARIABLE = "REPLICABILITY_PUBLIC_URL"

# Unix names an interface ("vboxnet0"). Windows describes it ("VirtualBox Host-Only Network").
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]br|podman|cni|u?tun|tap|wg|zt)"
    r"|virtual|vmware|vpn|tunnel|tailscale|wireguard|zerotier|loopback|bluetooth",
    re.IGNORECASE,
)


def sharing() -> dict[str, str]:
    """Return where links for others point: the origin that students open in a classroom, and the
    published site. Either may be empty."""
    published = os.environ.get(PUBLISHED_VARIABLE, "")
    return {
        "classroom": os.environ.get(CLASSROOM_VARIABLE, "").rstrip("/"),
        "published": published and _with_last_slash(published),
    }


def local_addresses() -> list[str]:
    """Read this machine's IPv4 addresses off its interfaces, those of virtual ones last."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), address)
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    if not found:
        raise ValueError("this machine is on no network, so no student could connect")
    return [str(address) for _, address in sorted(found, key=lambda pair: pair[0])]


def _with_last_slash(site: str) -> str:
    is_one_file = site.endswith((".html", ".htm")) and not site.endswith("/index.html")
    return f"{site}#/" if is_one_file else site.removesuffix("index.html").rstrip("/") + "/"
