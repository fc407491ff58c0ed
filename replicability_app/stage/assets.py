"""The stage's JavaScript and CSS, and the Plotly bundle inside the Python package."""

import mimetypes
from functools import cache
from importlib import resources
from pathlib import Path

from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).with_name("static")


@cache
def source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def files(folder: Path) -> StaticFiles:
    """Serve a folder, and those inside it."""
    # Windows' registry may call these plain text, and a browser then refuses them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return StaticFiles(directory=folder, follow_symlink=True)  # some installers link each file


@cache
def plotly_bundle() -> bytes:
    return resources.files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
