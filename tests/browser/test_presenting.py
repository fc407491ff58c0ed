import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from replicability_app.lectures.steps import STEPS


def download(visitor, label):
    with visitor.page.expect_download() as saved:
        visitor.press(label)
    return saved.value.path().read_bytes()


def test_the_whole_lecture_from_a_clicker_on_a_small_projector(new_visitor):
    visitor = new_visitor(viewport={"width": 1024, "height": 768}).open("lecture").press("Present")
    page = visitor.page
    assert page.evaluate("document.elementFromPoint(30, 25).closest('.rx-presenting') !== null")
    assert (
        page.locator(".rx-verdict").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 20
    )
    visitor.slider("epsilon").focus()  # the clicker's keys must not move it
    for number, step in enumerate(STEPS, 1):
        expect(page.locator(".rx-screen h1")).to_have_text(
            f"{number} of {len(STEPS)}: {step.title}"
        )
        for revealed in (False, True):
            assert ("Predict first" in visitor.settle().verdict) != revealed
            assert page.locator(".rx-presenting").evaluate(
                "e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth"
            )
            page.keyboard.press("PageDown")
    for _ in range(2):
        page.keyboard.press("PageUp")
    settings = visitor.settle().settings
    assert (settings["step"], settings["reveal"], settings["present"]) == ("12", "1", "1")
    assert new_visitor().open(visitor.link).verdict == visitor.verdict
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_visible()


def test_figures_follow_the_theme_as_it_changes(new_visitor):
    visitor = new_visitor(color_scheme="dark").open("list-rounding")
    dark = visitor.picture
    assert "rgba(236,240,245,1)" in dark[1]
    visitor.page.emulate_media(color_scheme="light")
    visitor.page.wait_for_selector("[data-dark=false]")
    assert "rgba(236,240,245,1)" not in visitor.settle().picture[1]


@pytest.mark.parametrize("clipboard", [True, False], ids=["clipboard", "plain HTTP"])
def test_copy_link(new_visitor, clipboard):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"]).open("costs?d=77")
    if not clipboard:
        visitor.page.evaluate("navigator.clipboard.writeText = undefined")
    expect(visitor.press("Copy link").page.locator("[data-notice]")).to_have_text("Link copied.")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == visitor.link


@pytest.mark.parametrize("path", ["list-rounding", "list-rounding?d=3", "list-rounding?d=10"])
def test_exports_hold_what_is_on_screen(visitor, path):
    drawing = ElementTree.fromstring(download(visitor.open(path), "SVG"))
    words = " ".join(drawing.itertext())
    assert all(part in words for part in ("Labs per output", "tosses per coin", "No lab left"))

    def colorful(png):
        pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)
        return np.count_nonzero(np.ptp(pixels, axis=2) > 25)

    on_screen = colorful(visitor.page.locator(".rx-panels").screenshot())
    assert colorful(download(visitor, "PNG")) / 4 == pytest.approx(on_screen, rel=0.2)
    table = download(visitor, "CSV").decode("utf-8-sig").splitlines()
    assert len(table) == 1 + visitor.number("distinct-outputs")
