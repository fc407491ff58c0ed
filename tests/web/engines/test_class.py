"""A whole round: a projector and three phones, one of them in each engine in turn."""

import csv
import io
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.web.browser.phones import expect_labs, join_address, joined
from tests.web.browser.visitor import LAPTOP
from tests.web.browser.visitor import Visitor as Projector
from tests.web.engines.visitor import Visitor, eventually

TITLES = {"grid": "On a grid", "bricks": "On bricks", "certificate": "With a certificate"}


@pytest.fixture
def url(classroom_server):
    return classroom_server.url


@pytest.fixture
def new_visitor(browser, url):
    made = []

    def make(**options):
        made.append(Projector(browser.new_context(**{**LAPTOP, **options}).new_page(), url))
        return made[-1]

    yield make
    for visitor in made:
        visitor.leave()


def test_a_whole_round(engine, new_visitor, url):
    projector = new_visitor().open("class").type("epsilon", 0.2).act("start-class")
    address, own = join_address(projector), Visitor(engine, url)
    own.visit(address)
    eventually(lambda: own.all("[data-lab='1']"), "the phone to join")
    others = [joined(new_visitor, address) for _ in range(2)]
    expect(projector.page.locator("[data-joined]")).to_have_text("3 joined")

    empty = projector.picture
    own.all("[data-action=toss]")[0].click()
    expect_labs(projector, 1)
    eventually(lambda: "after 877 tosses" in own.text("figcaption"), "the tosses to end")
    estimate = own.text("[data-estimate]")
    assert projector.picture != empty and len(own.all("polyline")) == 2
    own.visit(address)  # a reload
    eventually(lambda: own.all("polyline"), "the same tosses")
    assert own.text("[data-estimate]") == estimate
    for phone in others:
        phone.button("toss").tap()
    expect_labs(projector, 3)

    letters = {}
    for way, title in TITLES.items():
        projector.key("PageDown") if way != "bricks" else projector.act(way)
        eventually(lambda title=title: title in own.text("[data-region=letter]"), title)
        for phone in others:
            expect(phone.page.locator("[data-region=letter]")).to_contain_text(title)
        held = [phone.page.inner_text("[data-region=letter] strong") for phone in others]
        letters[way] = [own.text("[data-region=letter] strong"), *held]
        expect(projector.panel("class")).to_contain_text(title)
        assert projector.readout("answers") == str(len(set(letters[way])))
        told = projector.panel("class").get_by_role("img").get_attribute("aria-label")
        assert all(f"{letter} {count}" in told for letter, count in Counter(letters[way]).items())
    assert own.box(own.all("[data-region=letter] strong")[0])[3] > 200
    expect(projector.panel("bits")).to_be_visible()
    assert "true bias" not in own.text("main")

    projector.key("PageDown")
    eventually(lambda: "The true bias is" in own.text("main"), "the truth")
    _, saved = projector.download("csv")
    rows = sorted(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))), key=lambda r: r["lab"])
    assert {way: [row[f"{way} letter"] for row in rows] for way in TITLES} == letters
    expect_labs(projector.act("new-round"), 0)
    eventually(lambda: own.all("[data-action=toss]")[0].is_displayed(), "the next round")
    assert own.leave() == []
