"""The stage's JavaScript and CSS, and the Plotly bundle inside the Python package."""

import gzip
from functools import cache
from importlib import resources
from pathlib import Path

STATIC = Path(__file__).with_name("static")


@cache
def source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def plotly_bundle(compressed: bool) -> bytes:
    """Compress once: doing so for each of a class's browsers would take seconds."""
    bundle = resources.files("plotly").joinpath("package_data/plotly.min.js").read_bytes()
    return gzip.compress(bundle, compresslevel=5) if compressed else bundle
