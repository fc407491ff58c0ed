"""Starting the Streamlit server, from a checkout or an installed wheel."""

import errno
import importlib
import os
import re
import socket
import sys
from pathlib import Path

import segno

from replicability_app.hosts.server import network, turns
from replicability_app.hosts.streamlit import internals
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.rooms import limits

FIRST_PORT = 8501


def app_script() -> Path:
    package = Path(__file__).resolve().parents[2]
    installed = package / "site" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            socket.create_server((address, port)).close()
            # On Windows and macOS, 127.0.0.1 and 0.0.0.0 can both be bound to one port.
            with socket.socket() as probe:
                probe.settimeout(0.2)
                if probe.connect_ex((address.replace("0.0.0.0", "127.0.0.1"), port)) == 0:
                    raise OSError(errno.EADDRINUSE, "in use")
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise ValueError(f"{address} is not an address of this machine") from None
            reason = os.strerror(error.errno or 0)
        else:
            return port
    raise ValueError(f"cannot listen on port {port} ({reason}); choose another with --port")


def serve(
    *,
    port: int | None,
    browser: bool,
    classroom: bool,
    address: str | None,
    lecture: Path | None = None,
    public_url: str = "",
) -> None:
    """Run until interrupted. Streamlit reads the `.streamlit` folder beside the script."""
    if public_url:
        os.environ[network.PUBLISHED_VARIABLE] = public_url
    if lecture:
        # A mistake is told now, and not in front of the class.
        for problem in shelf.problems_at(lecture, shelf.file_at(lecture)):
            print(f"{lecture.name}, {problem}", file=sys.stderr)
        os.environ[shelf.FILE_VARIABLE] = str(lecture.resolve())
        shelf.served_file()  # so that there is a good version, whatever is saved next
    turns.most_processes()  # likewise
    listening, shown = "127.0.0.1", ["127.0.0.1"]
    if classroom:
        limits.lifetime()  # likewise
        listening, shown = (
            (address, [address]) if address else ("0.0.0.0", network.local_addresses())
        )
    port = free_port(listening, port)
    options: dict[str, object] = {
        "server.address": listening,
        "server.port": port,
        "server.headless": not browser,
        "browser.gatherUsageStats": False,
    }
    if classroom:
        base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
        os.environ[network.CLASSROOM_VARIABLE] = f"http://{shown[0]}:{port}"
        _invite([f"http://{host}:{port}/{base}".rstrip("/") for host in shown])
        options |= {
            "browser.serverAddress": shown[0],
            "server.enableWebsocketCompression": True,  # a class shares one wireless network
        }
    run(options)


def run(options: dict[str, object]) -> None:
    script = app_script()
    sys.argv = [str(script)]
    # The script reads an option as it is imported, and Streamlit warns if `run` then changes any.
    internals.find_config_beside(str(script))
    for name, value in options.items():
        variable = re.sub(r"\.|(?=[A-Z])", "_", name).upper()
        os.environ[f"STREAMLIT_{variable}"] = str(value)
    sys.path.insert(0, str(script.parent))
    importlib.import_module(script.stem).app.run(config=options)


def _invite(urls: list[str]) -> None:
    print(f"\nStudents can open {urls[0]}\n")
    _print_qr_code(urls[0])
    if urls[1:]:
        print(f"\nThis machine is also at {', '.join(urls[1:])}. Choose one with --address.")
    print("\nAnyone on this network can connect, with no password. Ctrl+C stops it.", flush=True)


def _print_qr_code(url: str) -> None:
    code = segno.make_qr(url)
    try:
        "█▀▄".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        code.terminal(border=2)  # colored spaces: twice the size, but in any encoding
    else:
        code.terminal(compact=True, border=2)
