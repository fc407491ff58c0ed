"""The words around a picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import CLIPBOARD, PHONE

RECORD_WORDS = """
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    fillRect(x, y, width, height) {
      if (!x && !y && width * devicePixelRatio >= this.canvas.width - 1) this.canvas.words = [];
      fillRect.call(this, x, y, width, height);
    },
    fillText(text, x, y) {
      const size = this.measureText(text);
      const corners = [
        [x - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent],
        [x + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent],
      ].map(([x, y]) => this.getTransform().transformPoint({ x, y }));
      const span = (axis) => corners.map((corner) => corner[axis]).sort((a, b) => a - b);
      if (this.globalAlpha > 0.5) this.canvas.words.push([text, span("x"), span("y")]);
      fillText.call(this, text, x, y);
    },
  });
"""


@pytest.mark.parametrize("host", ["", "embed/"], ids=["streamlit", "embedded"])
def test_a_term_opens_by_tap_and_by_key(new_visitor, host):
    phone = new_visitor(**PHONE).open(f"{host}lecture?step=4")
    page, dialog = phone.page, phone.dialog
    term = page.locator("[data-region=intro] [data-term=probe]")
    for opening in (term.tap, lambda: term.press("Enter")):
        opening()
        expect(dialog.locator("h2")).to_contain_text("probe", ignore_case=True)
        expect(dialog).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(dialog).to_have_count(0)
    expect(term).to_be_focused()


def test_the_cue_leads_below_where_the_code_can_be_copied(new_visitor):
    visitor = new_visitor(**CLIPBOARD).open("costs?d=77")
    page = visitor.act("below").page
    expect(page.locator("[data-region=presets] button").first).to_be_focused()
    expect(page.locator("[data-region=presets]")).to_be_in_viewport(ratio=1)
    page.locator("[data-region=appendix] summary").click()
    expect(visitor.press("Copy the code").page.locator("[data-notice]")).to_have_text(
        "Code copied."
    )
    code = page.evaluate("navigator.clipboard.readText()")
    assert "77" in code and code == page.locator("[data-region=appendix] code").text_content()


@pytest.mark.parametrize("route", ["list-rounding", "certificates", "costs", "lower-bound"])
def test_no_label_overprints_another_with_more_open_on_a_projector(new_visitor, route):
    visitor = new_visitor(viewport={"width": 1024, "height": 768})
    visitor.page.add_init_script(RECORD_WORDS)
    visitor.open(f"embed/{route}?present=1").more().page.wait_for_timeout(200)
    figures = visitor.page.locator("[data-plot]").evaluate_all("all => all.map((c) => c.words)")
    assert any(figures)
    for words in figures:
        for i, (text, *box) in enumerate(words):
            for other, *others in words[:i]:
                shared = [
                    min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(box, others, strict=True)
                ]
                assert min(shared) <= 2, (text, other)


def written_on_a_phone(new_visitor, path, panel):
    """Return the words in a picture, each with its spans across and down, and the picture."""
    visitor = new_visitor(**PHONE)
    visitor.page.add_init_script(RECORD_WORDS)
    canvas = visitor.open(path).panel(panel).locator("canvas")
    expect(canvas).to_have_attribute("data-area", re.compile(r"\d"))
    return {text.strip(): box for text, *box in canvas.evaluate("(c) => c.words")}, canvas


def test_the_labs_that_a_verdict_names_are_named_on_a_phone(new_visitor):
    words, _ = written_on_a_phone(new_visitor, "embed/your-data", "months")
    assert {"Nov", "Jul"} <= words.keys()


def test_a_piles_count_stays_in_its_cell_on_a_phone(new_visitor):
    words, canvas = written_on_a_phone(new_visitor, "embed/class?way=bricks", "class")
    top = int(canvas.get_attribute("data-area").split()[1]) * canvas.evaluate("devicePixelRatio")
    counts = [down for text, (_, down) in words.items() if ":" in text]
    assert len(counts) == 3 and min(down[0] for down in counts) > top + 2
