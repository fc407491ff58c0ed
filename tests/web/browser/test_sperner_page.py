"""Painting, diving and walking on /sperner, with a real pointer."""

import pytest
from playwright.sync_api import expect

from benchmarks import harness

OWN = "A12B13" * 12 + "C12D13" * 13


class Board:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.verdict = page.locator("[data-region=verdict]")

    def open(self, query=""):
        self.page.goto(f"{self.url}/sperner?{query}")
        harness.settle(self.page)

    def press(self, label):
        button = self.page.get_by_role("button", name=label, exact=True, include_hidden=True)
        button.dispatch_event("click")  # it may be under More
        harness.settle(self.page)

    def show(self, label):
        self.page.locator("[data-control=coloring] select").select_option(label=label)
        harness.settle(self.page)

    def drag(self, start, end):
        """Drag between two points of the unit square."""
        canvas = self.page.locator("[data-panel=board] [data-plot]")
        box = canvas.bounding_box()
        left, top, width, height = map(float, canvas.get_attribute("data-area").split())
        first, last = (
            (
                box["x"] + left + (x + 0.01) / 1.02 * width,
                box["y"] + top + (1.01 - y) / 1.02 * height,
            )
            for x, y in (start, end)
        )
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=5)
        self.page.mouse.up()
        harness.settle(self.page)

    def readout(self, name):
        return int(self.page.locator(f"[data-readout={name}]").get_attribute("data-value"))

    def picture(self, panel):
        return self.page.locator(f"[data-panel={panel}] canvas").evaluate("c => c.toDataURL()")


@pytest.fixture
def board(browser, server):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    yield Board(page, server.url)
    context.close()
    assert errors == []


def test_a_stroke_begun_on_the_probes_center_paints(board):
    board.open("coloring=grid&brush=L&point=0.5,0.5")
    assert board.readout("colors-in-neighborhood") == 1
    board.drag((0.5, 0.5), (0.5, 0.52))
    expect(board.page.locator("[data-panel=probe] figcaption")).to_contain_text("L")


def test_the_keyboard_paints_under_the_ring(board):
    board.open("coloring=grid&brush=L&point=0.5,0.5")
    ring = board.page.locator("[data-handle]")
    ring.press("ArrowRight")
    expect(ring).to_have_css("opacity", "1")
    ring.press("Enter")
    expect(board.page.locator("[data-panel=probe] figcaption")).to_contain_text("L")


def test_the_probe_moves_without_painting_and_comes_back(board):
    board.open("coloring=grid")
    board.press("Move the probe")
    board.drag((0.8, 0.8), (0.5, 0.5))
    assert (board.readout("colors-in-neighborhood"), board.readout("meeting-points")) == (1, 4)
    board.press("Go to the meeting point")
    assert board.readout("colors-in-neighborhood") == 4


def test_ones_own_board_outlasts_examples_strokes_and_presets(board):
    board.open(f"coloring=painted&board={OWN}&brush=L")
    board.drag((0.2, 0.2), (0.3, 0.2))
    mine = board.picture("board")
    board.show("Grid")
    board.drag((0.5, 0.5), (0.6, 0.5))
    board.press("Clear")
    board.press("Stripes break the rule")
    board.press("Dive in")
    expect(board.page.locator("[data-notice]")).to_contain_text("breaks the rule")
    board.show("Yours")
    assert board.picture("board") == mine


@pytest.mark.parametrize("d", [2, 3])
def test_the_dive_ends_with_its_colors_still_there(board, d):
    board.open(f"d={d}")
    before = board.picture("probe")
    board.press("Dive in")
    expect(board.verdict).to_contain_text("only 0.01 wide", timeout=30_000)
    assert board.readout("colors-in-neighborhood") == d + 1
    assert board.picture("probe") != before


def test_the_walk_steps_and_plays_to_its_end(board):
    board.open()
    board.press("Show the proof")
    expect(board.verdict).to_contain_text("odd number of doors")
    board.press("Step")
    expect(board.verdict).to_contain_text("the walk goes on")
    board.press("Play the walk")
    expect(board.verdict).to_contain_text("The walk is stuck", timeout=30_000)
