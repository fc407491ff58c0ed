import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.in_app


def test_pin_then_drag_and_share(new_visitor):
    visitor = new_visitor().open("list-rounding").act("pin").type("epsilon", 0.05)
    other = new_visitor().open(visitor.link)
    expect(other.panel("pinned")).to_contain_text("ε = 0.1")
    expect(other.page.locator("[data-readout=tosses]")).to_contain_text("pinned 3,506")
    assert other.picture == visitor.picture
    expect(visitor.act("unpin").panel("pinned")).to_have_count(0)


def test_settings_are_offered_to_the_next_page_and_not_forced(visitor):
    visitor.open("list-rounding").type("d", 7).type("epsilon", 0.2).switch_to("Costs", "costs")
    assert visitor.slider("d").input_value() == "10"
    expect(visitor.button("take-along")).to_have_text("Take d = 7, ε = 0.2 along")
    assert visitor.act("take-along").readout("list-size") == "8"
    expect(visitor.button("take-along")).to_have_count(0)
