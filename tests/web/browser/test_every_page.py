import pytest
from playwright.sync_api import expect

from replicability_app.hosts.catalog import all_pages

ROUTES = ["" if name == "home" else name for name in all_pages()]
# Defined words, the numbers on a slider's scale, and a ring are no buttons to the eye.
BUTTONS = "[data-stage] button:not([data-term], [data-handle], [data-notch]):visible"
pytestmark = [pytest.mark.quick, pytest.mark.in_app]


def open_on_a_picture(visitor, route):
    visitor.open(route)
    visitor.page.wait_for_selector("[data-panel]")
    return visitor.settle()


@pytest.mark.parametrize("route", ROUTES)
def test_a_large_picture_and_its_controls_share_a_screen_and_presets_work(new_visitor, route):
    visitor = open_on_a_picture(new_visitor(reduced_motion="reduce"), route)
    page = visitor.page
    for part in ("[data-region=verdict]", "[data-region=side]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    settings = page.locator("[data-region=settings]")
    assert settings.evaluate("side => side.scrollHeight <= side.clientHeight")
    assert page.locator("[data-control]:not([data-scrubber]):visible").count() <= 4
    if route not in ("learn", "lecture", "editor", "paper"):  # these share the screen with words
        assert page.locator("[data-main=true] [data-plot]").bounding_box()["height"] >= 0.7 * 720
        assert page.locator(BUTTONS).count() <= 12
    expect(page.locator("[data-region=worked]")).not_to_be_empty()
    assert "$" not in page.locator("[data-region=words]").inner_text()

    page.locator("[data-region=presets] summary").click()
    for preset in page.locator("[data-region=presets] button").all():
        before = page.locator("[data-stage]").get_attribute("data-frame")
        preset.dispatch_event("click")
        assert visitor.settle().notices == []
        assert page.locator("[data-stage]").get_attribute("data-frame") != before


def test_no_width_of_window_cuts_the_stage_off(new_visitor):
    page = new_visitor().open("list-rounding").page
    for width in (820, 821, 853, 864, 900, 1280):
        page.set_viewport_size({"width": width, "height": 480})
        box = page.locator("[data-region=screen]").bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width
