import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.in_app


def test_pin_then_drag_and_share(new_visitor):
    visitor = new_visitor().open("list-rounding").more().act("pin").type("epsilon", 0.05)
    other = new_visitor().open(visitor.link)
    expect(other.panel("pinned")).to_contain_text("ε = 0.1")
    expect(other.page.locator("[data-readout=tosses]")).to_contain_text("pinned 3,506")
    assert other.picture == visitor.picture
    expect(visitor.act("unpin").panel("pinned")).to_have_count(0)


def test_each_page_keeps_its_own_settings(visitor):
    visitor.open("list-rounding").type("d", 7).switch_to("Costs", "costs")
    assert visitor.slider("d").input_value() == "10"
    assert visitor.switch_to("List rounding", "list-rounding").slider("d").input_value() == "7"
