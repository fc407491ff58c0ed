import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web.browser.test_every_page import ROUTES
from tests.web.browser.visitor import PHONE

DECKS = ("lecture", "learn", "paper", "editor")
EVERY_RULE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def violations(page, within="[data-stage]"):
    """Of any weight, by all of axe's rules for WCAG 2.2 and its best practices."""
    page.locator("[data-stage] details").evaluate_all("all => all.forEach((d) => (d.open = true))")
    found = Axe().run(page, context=within, options=EVERY_RULE).response["violations"]
    return [(each["id"], node["html"]) for each in found for node in each["nodes"][:3]]


@pytest.mark.parametrize("route", [*ROUTES, "partition?d=3"])
def test_axe_on_a_laptop_and_a_dark_phone(new_visitor, route):
    visitor = new_visitor().open(route)
    page = visitor.page
    assert violations(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.wait_for_selector("[data-dark=true]")
    assert violations(visitor.settle().page) == []
    # The other panels, with their rings, are a tap away and off the screen.
    buttons = "[data-stage] button:not([data-main=false] *):visible"
    parts = f"[data-main=true], [data-control], [data-readout], {buttons}"
    edges = page.locator(parts).evaluate_all(
        "all => all.map((e) => e.getBoundingClientRect()).flatMap((box) => [box.left, box.right])"
    )
    assert 0 <= min(edges) <= max(edges) <= 390
    assert all(page.locator("[data-plot]").evaluate_all("all => all.map((e) => e.ariaLabel)"))


def test_a_tap_moves_the_probe_on_a_phone(new_visitor):
    phone = new_visitor(**PHONE)
    phone.open("partition?radius=0.05").panel("slice").scroll_into_view_if_needed()
    phone.page.touchscreen.tap(*phone.point_in("slice", 0.58, 0.38))
    phone.page.wait_for_selector("[data-readout=cubes-met][data-value='1']")
    assert phone.settings["point"] != "worst"


def test_painting_by_keyboard_alone(visitor):
    page = visitor.open("sperner?brush=L").page
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("'handle' in document.activeElement.dataset"):
            break
    page.keyboard.press("Enter")
    assert "L3" in visitor.settle().settings["board"]


@pytest.mark.parametrize("route", [route for route in ROUTES if route not in DECKS])
def test_the_keyboard_reaches_every_control_and_the_main_picture_is_described(visitor, route):
    page = visitor.open(route).page
    parts = page.locator("[data-region=screen] :is(input, select, button, summary):visible")
    parts.evaluate_all("all => all.forEach((e) => (e.onfocus = () => (e.dataset.reached = 1)))")
    for _ in range(parts.count() + 10):
        page.keyboard.press("Tab")
    missed = (
        "all => all.filter((e) => !e.dataset.reached && e.type !== 'radio').map((e) => e.outerHTML)"
    )
    assert parts.evaluate_all(missed) == []
    told = page.locator("[data-main=true]").aria_snapshot()
    assert re.search(r'img "[^"]{30,}', told)
