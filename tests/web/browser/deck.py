"""A real reveal.js deck, on another origin than the embeds in it."""

import shutil
from contextlib import contextmanager

import pytest

from benchmarks import harness
from benchmarks.site import static_host
from checks import node

_REVEAL = harness.ROOT / "node_modules" / "reveal.js" / "dist"


@contextmanager
def deck(folder, slides, transition="slide"):
    """Serve the slides, on a page that is long enough to scroll, and give its address."""
    if not _REVEAL.exists() and node.tool("tsc", "--version"):
        pytest.fail("npm could not install reveal.js")
    for name in ("reveal.js", "reveal.css"):
        shutil.copyfile(_REVEAL / name, folder / name)
    sections = "".join(f"<section>{slide}</section>" for slide in slides)
    (folder / "index.html").write_text(
        f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
        <link rel="stylesheet" href="reveal.css"><body style="margin: 0; height: 200vh">
        <div class="reveal" style="height: 100vh"><div class="slides">{sections}</div></div>
        <script src="reveal.js"></script>
        <script>Reveal.initialize({{ embedded: true, transition: "{transition}" }})</script>""",
        "utf-8",
    )
    with static_host(folder) as host:
        yield host.url


def await_slide(page, number):
    page.wait_for_function(f"Reveal.isReady() && Reveal.getIndices().h === {number}")
