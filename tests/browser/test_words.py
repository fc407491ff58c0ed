"""The words around a picture."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import CLIPBOARD, PHONE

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
    page = new_visitor(**PHONE).open(f"{host}lecture?step=4").page
    term, dialog = page.locator(".rx-intro [data-term=probe]"), page.locator(".rx-dialog")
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
    expect(page.locator(".rx-presets button").first).to_be_focused()
    expect(page.locator(".rx-presets")).to_be_in_viewport(ratio=1)
    page.locator(".rx-appendix summary").click()
    expect(visitor.press("Copy the code").page.locator("[data-notice]")).to_have_text(
        "Code copied."
    )
    code = page.evaluate("navigator.clipboard.readText()")
    assert "77" in code and code == page.locator(".rx-appendix code").text_content()


@pytest.mark.parametrize("route", ["list-rounding", "certificates", "costs", "lower-bound"])
def test_no_label_overprints_another_with_more_open_on_a_projector(new_visitor, route):
    visitor = new_visitor(viewport={"width": 1024, "height": 768})
    visitor.page.add_init_script(RECORD_WORDS)
    visitor.open(f"embed/{route}?present=1").more().page.wait_for_timeout(200)
    figures = visitor.page.locator(".rx-plot").evaluate_all("all => all.map((c) => c.words)")
    assert any(figures)
    for words in figures:
        for i, (text, *box) in enumerate(words):
            for other, *others in words[:i]:
                shared = [
                    min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(box, others, strict=True)
                ]
                assert min(shared) <= 2, (text, other)
