"""What moves by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import middle

COUNT_PICTURES = """() => {
  window.pictures = new Set();
  const plot = document.querySelector("[data-main=true] .rx-plot");
  const look = () => (pictures.add(plot.toDataURL()), requestAnimationFrame(look));
  look();
}"""


@pytest.mark.parametrize("route", ["?d=2", "list-rounding"])
def test_the_zoom_is_held_while_epsilon_is_dragged_and_eases_after(visitor, route):
    page, slider = visitor.open(route).page, visitor.slider("epsilon")
    page.mouse.move(*middle(slider, 0.3))
    page.mouse.down()
    zooms = {}
    for share in (0.4, 0.6):
        page.mouse.move(*middle(slider, share), steps=3)
        settings = visitor.settle().settings
        zooms[settings["epsilon"]] = settings["zoom"]
    first, second = zooms.values()
    assert first == second != "auto"
    page.evaluate(COUNT_PICTURES)
    page.mouse.up()
    page.wait_for_function("pictures.size > 2")  # a jump would make two
    assert visitor.settle().settings["zoom"] == "auto"


def test_start_plays_once_on_a_first_visit_and_never_on_a_link(new_visitor):
    first = new_visitor().open()
    expect(first.entry("round")).to_have_value("1")
    first.type("round", 0).switch_to("Learn", "learn").switch_to("Start", "home")
    linked = new_visitor().open("?d=2&v=1")
    linked.page.wait_for_timeout(1500)
    assert first.settings["round"] == linked.settings["round"] == "0"
