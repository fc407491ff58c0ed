"""The `replicability` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import metadata


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be from 1 to 65535, got {text!r}")
    return int(text)


def _version() -> str:
    try:
        return metadata.version("replicability-explorer")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="replicability", description="Open Replicability Explorer.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    parser.add_argument("--port", type=_port, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        from replicability_app.server import serve  # Streamlit is slow to import

        serve(port=options.port, browser=not options.no_browser)
    except ValueError as error:
        print(f"replicability: {error}", file=sys.stderr)
        return 1
    return 0
