"""What moves by itself."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import middle

COUNT_PICTURES = """() => {
  window.pictures = new Set();
  const plot = document.querySelector("[data-main=true] [data-plot]");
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


@pytest.mark.in_app
def test_start_tells_its_story_once_and_any_input_skips_it(new_visitor):
    first = new_visitor()
    first.page.goto(first.url)
    story = first.page.locator("[data-region=story]")
    expect(story).to_be_visible()
    first.key("Shift")
    expect(story).to_be_hidden()
    assert first.settings["round"] == "1"
    first.type("d", 1).more().slider("story").fill("0.3")
    expect(story).to_be_visible()
    first.switch_to("Learn", "learn").switch_to("Start", "home")
    expect(story).to_be_hidden()


@pytest.mark.parametrize(
    ("link", "motion", "rounded"),
    [("?d=2", None, "1"), ("", "reduce", "1"), ("?d=2&v=1", None, "0")],
)
def test_a_link_or_reduced_motion_starts_at_the_end(new_visitor, link, motion, rounded):
    visitor = new_visitor(reduced_motion=motion).open(link)
    expect(visitor.page.locator("[data-stage]")).to_have_attribute("data-playing", "")
    expect(visitor.page.locator("[data-region=story]")).to_be_hidden()
    assert visitor.settings["round"] == rounded


def test_the_sentence_speaks_of_one_lab_while_the_picture_does(visitor):
    page = visitor.open("start?d=2").page
    page.locator("[data-action=watch]").evaluate("(button) => button.click()")
    sentence = page.locator(".rx-verdict:visible")
    expect(sentence).to_contain_text("One lab tosses 2 coins")
    expect(sentence).to_contain_text("hardest bias")
