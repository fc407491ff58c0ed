import pytest
from playwright.sync_api import expect

from replicability_app.hosts.catalog import all_pages

ROUTES = ["" if name == "home" else name for name in all_pages()]


def open_on_a_picture(visitor, route):
    """Learn and the editor begin with words alone."""
    if route == "editor":
        visitor.open("embed/partition").act("keep-scene").page.get_by_text("Added").wait_for()
    visitor.open("learn?step=rounding&reveal=1" if route == "learn" else route)
    visitor.page.wait_for_selector("[data-panel]")
    return visitor.settle()


@pytest.mark.parametrize("route", ROUTES)
def test_picture_and_controls_share_a_screen_and_presets_work(visitor, route):
    page = open_on_a_picture(visitor, route).page
    for part in (".rx-verdict", ".rx-side"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".rx-settings").evaluate("side => side.scrollHeight <= side.clientHeight")
    assert page.locator(".rx-control:visible").count() <= 4
    expect(page.locator(".rx-worked")).not_to_be_empty()
    assert "$" not in page.locator(".rx-words").inner_text()
    for preset in page.locator(".rx-presets button").all():
        before = page.locator("[data-stage]").get_attribute("data-frame")
        preset.click()
        assert visitor.settle().notices == []
        assert page.locator("[data-stage]").get_attribute("data-frame") != before
