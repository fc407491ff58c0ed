import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.visitor import CLIPBOARD

WATCH_DIALOGS = """() => new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  window.hadDialog ||= added.some((node) => node.textContent.includes("Connection error"));
}).observe(document.body, { childList: true })"""

pytestmark = pytest.mark.in_app


def assert_notice_on_top(visitor):
    notice = visitor.page.locator("[data-notice]")
    expect(notice).to_contain_text("not answering")
    expect(notice).to_be_in_viewport(ratio=1)
    shot = visitor.page.screenshot(
        clip=visitor.page.locator("[data-region=notices]").bounding_box()
    )
    pixels = np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), dtype=int)
    red = pixels[..., 0] - pixels[..., 1] > 100
    assert np.count_nonzero(red.mean(axis=1) > 0.95) >= 2  # its top and bottom edge are unbroken


def test_an_outage_shows_keeps_settings_and_drops_presses(new_visitor):
    with harness.server() as server:
        lecturer = new_visitor(server.url).open("lecture?step=2").act("present")
        reader = new_visitor(server.url).open("costs?d=4")
        embedded = new_visitor(server.url, **CLIPBOARD).open("embed/costs?d=4")
        for visitor in (lecturer, reader):
            visitor.page.evaluate(WATCH_DIALOGS)
    reader.slider("d").fill("6")
    embedded.entry("d").fill("6")
    embedded.button("copy-link").click()
    expect(embedded.page.locator("[data-notice]")).to_have_text("Link copied.")
    assert "d=6&" in embedded.page.evaluate("navigator.clipboard.readText()")
    for _ in range(3):
        lecturer.page.keyboard.press("PageDown")
    for visitor in (lecturer, reader):
        visitor.page.wait_for_function("window.hadDialog")
        expect(visitor.page.get_by_text("Connection error")).to_have_count(0)
        assert_notice_on_top(visitor)
    reader.page.get_by_role("button", name="Dismiss").click()
    assert reader.notices == []

    with harness.server(port=server.port):
        for visitor in (lecturer, reader):
            expect(visitor.page.get_by_test_id("stApp")).to_have_attribute(
                "data-test-connection-state", "CONNECTED", timeout=70_000
            )
        assert (lecturer.settle().settings["step"], lecturer.settings["reveal"]) == ("2", "0")
        assert reader.settle().settings["d"] == "6"
        assert lecturer.notices == reader.notices == []
        lecturer.page.keyboard.press("PageDown")
        assert lecturer.settle().settings["reveal"] == "1"


def test_a_fault_in_showing_one_answer_does_not_stop_the_next(visitor):
    visitor.open("embed/costs?d=2").page.evaluate(
        """() => {
          const notices = document.querySelector("[data-region=notices]");
          notices.replaceChildren = () => {
            delete notices.replaceChildren;
            throw new Error("planted");
          };
        }"""
    )
    assert visitor.type("d", "many").type("d", 9).settings["d"] == "9"
    assert visitor.errors.pop() == "planted"
