"""Starting the Streamlit server, from a checkout or an installed wheel."""

import os
import socket
from pathlib import Path

from streamlit.web import cli

FIRST_PORT = 8501


def app_script() -> Path:
    package = Path(__file__).resolve().parent
    installed = package / "site" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            socket.create_server((address, port)).close()
        except OSError as error:
            reason = os.strerror(error.errno or 0)
        else:
            return port
    raise ValueError(f"cannot listen on port {port} ({reason}); choose another with --port")


def serve(*, port: int | None, browser: bool) -> None:
    """Run until interrupted. Streamlit reads the `.streamlit` folder beside the script."""
    address = "127.0.0.1"
    options = {
        "server.address": address,
        "server.port": free_port(address, port),
        "server.headless": not browser,
        "browser.gatherUsageStats": False,
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(app_script()), *flags], prog_name="streamlit", standalone_mode=False)
