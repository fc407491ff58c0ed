import base64
import io

from PIL import Image

from replicability_app.hosts.catalog import all_pages, menu
from tests.web.engines.pixels import changed_share
from tests.web.engines.visitor import eventually

FIRST_PICTURE = {"home": "start?round=1"}


def test_the_menu_leads_to_a_page_of_each_group(visitor):
    visitor.open("", host="")
    for pages in menu().values():
        route = [*pages][-1]
        assert visitor.switch_to(route).text("[data-region=screen] h1"), route
        assert visitor.notices == []


def test_every_panel_of_every_page_is_drawn_on_its_canvas(visitor):
    """The gallery holds what is drawn, and `test_exports` that a canvas draws the same."""
    for route in all_pages():
        path = FIRST_PICTURE.get(route, route)
        assert visitor.open(path).text("[data-region=verdict]") and visitor.notices == [], route
        canvases = visitor.run(
            'return [...document.querySelectorAll("[data-plot]")].map((c) => c.toDataURL())'
        )
        assert canvases, route
        for url in canvases:
            drawn = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")
            assert (
                changed_share(drawn, Image.new("RGB", drawn.size, drawn.getpixel((0, 0)))) > 0.005
            ), route


def test_a_strip_with_a_ring_has_its_height_before_it_is_drawn(visitor):
    """In a low window its least height counts. If drawing changes that, the browser reports it."""
    before = visitor.browser.get_window_size()
    visitor.browser.set_window_size(1280, 720)
    try:
        visitor.open("certificates")
        eventually(lambda: visitor.all("[data-panel=certificates] [data-handle]"), "the ring")
        assert visitor.errors == []
    finally:
        visitor.browser.set_window_size(before["width"], before["height"])
