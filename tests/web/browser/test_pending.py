"""A value that is typed, and not yet answered, when something else is asked for."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import CLIPBOARD

# Every question sets off late, so that no test passes by winning a race.
SLOW_LINE = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    setTimeout(() => send.call(this, data), this.url.includes("/stage/live/") ? 400 : 0);
  };
}"""


@pytest.fixture
def visitor(new_visitor):
    visitor = new_visitor(**CLIPBOARD)
    visitor.page.add_init_script(SLOW_LINE)
    return visitor


def test_copy_link_waits(visitor):
    visitor.open("costs?d=2").entry("d").fill("10")
    expect(visitor.act("copy-link").page.locator("[data-notice]")).to_have_text("Link copied.")
    assert "d=10&" in visitor.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("kind", ["svg", "png", "csv"])
def test_an_export_waits(visitor, kind):
    before = visitor.open("embed/thresholds?d=2").download(kind)
    visitor.entry("d").fill("4")
    hasty = visitor.download(kind)
    assert before != hasty == visitor.settle().download(kind)


@pytest.mark.in_app
def test_a_page_switch_keeps_the_value_for_its_own_page(visitor):
    visitor.open("costs?d=2").entry("d").fill("7")
    assert visitor.switch_to("Thresholds", "thresholds").settings["d"] != "7"
    assert visitor.switch_to("Costs", "costs").settings["d"] == "7"


@pytest.mark.parametrize("way", ["button", "clicker"])
def test_it_stays_out_of_the_next_lecture_step(visitor, way):
    fresh = visitor.open("lecture?step=collapse").settings
    visitor.open("lecture?step=1&reveal=1").more().entry("epsilon").fill("0.33")
    if way == "button":
        visitor.act("next")
    else:
        visitor.page.keyboard.press("PageDown")
    assert visitor.settle().settings == fresh
    visitor.page.locator("[data-region=screen] h1").click()
    assert visitor.settle().settings == fresh
    expect(visitor.entry("epsilon")).to_have_value(fresh["epsilon"])
