import pytest
from playwright.sync_api import expect

from replicability_app.teaching.lectures.shelf import built_in
from tests.web.browser.visitor import CLIPBOARD

STEPS = built_in("lecture").steps

pytestmark = pytest.mark.in_app


def test_the_whole_lecture_from_a_clicker_on_a_small_projector(new_visitor):
    visitor = new_visitor(viewport={"width": 1024, "height": 768}).open("lecture").act("present")
    page = visitor.page
    assert page.evaluate(
        "document.elementFromPoint(30, 25).closest('[data-region=presenting]') !== null"
    )
    assert (
        page.locator("[data-region=verdict]").evaluate(
            "e => parseFloat(getComputedStyle(e).fontSize)"
        )
        >= 20
    )
    visitor.slider("d").focus()  # the clicker's keys must not move it
    for number, step in enumerate(STEPS, 1):
        visitor.expect_step(f"{number} / {len(STEPS)}", step.title[0].text)
        for revealed in (False, True):
            assert bool(visitor.settle().verdict) == revealed
            assert page.locator("[data-region=presenting]").evaluate(
                "e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth"
            )
            height = page.locator("[data-main=true] [data-plot]").bounding_box()["height"]
            assert height >= 0.6 * 768, (step.title, revealed)
            page.keyboard.press("PageDown")
    expect(visitor.heading).to_have_text("The end")
    for _ in range(3):
        visitor.key("PageUp")
    settings = visitor.settle().settings
    assert (settings["step"], settings["reveal"], settings["present"]) == ("12", "1", "1")
    assert new_visitor().open(visitor.link).verdict == visitor.verdict
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_visible()


def test_figures_follow_the_theme_as_it_changes(new_visitor):
    paper = "(plot) => plot.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
    visitor = new_visitor(color_scheme="dark").open("costs")
    plot = visitor.page.locator("[data-plot]").first
    assert plot.evaluate(paper) < 50
    visitor.page.emulate_media(color_scheme="light")
    visitor.page.wait_for_selector("[data-dark=false]")
    visitor.page.wait_for_function(f"(plot) => ({paper})(plot) > 200", arg=plot.element_handle())


@pytest.mark.parametrize("clipboard", [True, False], ids=["clipboard", "plain HTTP"])
def test_copy_link(new_visitor, clipboard):
    visitor = new_visitor(**CLIPBOARD).open("costs?d=77")
    if not clipboard:
        visitor.page.evaluate("navigator.clipboard.write = undefined")
    expect(visitor.act("copy-link").page.locator("[data-notice]")).to_have_text("Link copied.")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == visitor.link
