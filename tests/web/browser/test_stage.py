import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.visitor import middle

pytestmark = pytest.mark.in_app


def test_the_picture_changes_while_a_slider_is_held(visitor):
    mouse = visitor.open("list-rounding").page.mouse
    mouse.move(*middle(visitor.slider("epsilon"), 0.2))
    mouse.down()
    seen = []
    for across in (0.4, 0.6, 0.8):
        mouse.move(*middle(visitor.slider("epsilon"), across))
        frame = visitor.settle().page.locator("[data-stage]").get_attribute("data-frame")
        seen.append((frame, visitor.readout("tosses"), str(visitor.picture)))
    mouse.up()
    assert all(len(set(column)) == 3 for column in zip(*seen, strict=True))


def test_the_handle_stays_under_a_held_pointer(visitor):
    mouse = visitor.open("list-rounding").page.mouse
    handle = visitor.panel("magnifier").locator("[data-handle]")
    x, y = middle(handle)
    mouse.move(x, y)
    mouse.down()
    for step in range(1, 5):
        mouse.move(x, y - 20 * step)
        visitor.settle()
    assert visitor.readout("distinct-outputs") == "1"
    mouse.up()
    assert middle(handle) == pytest.approx((x, y - 80), abs=2)


def test_a_deep_link_works_as_a_fresh_servers_first_request(new_visitor):
    with harness.server() as fresh:
        visitor = new_visitor(fresh.url).open("list-rounding?d=10")
        assert visitor.readout("distinct-outputs") == visitor.readout("list-size") == "11"
        assert visitor.readout("tosses") == "119830"
        visitor.switch_to("Partition", "partition")


def test_settings_survive_page_switches_and_reloads(visitor):
    visitor.open("list-rounding").type("d", 5).switch_to("Partition", "partition")
    assert visitor.slider("d").input_value() == "2"
    assert "epsilon" not in visitor.settings
    assert visitor.switch_to("List rounding", "list-rounding").slider("d").input_value() == "5"
    visitor.type("epsilon", 0.2).page.reload()
    assert visitor.settle().slider("epsilon").input_value() == "0.2"
    visitor.page.go_back()
    visitor.page.wait_for_selector("[data-stage=partition]")
    assert visitor.settle().slider("d").input_value() == "2"


def test_a_link_gives_another_visitor_the_same_dots(new_visitor):
    first = new_visitor().open("list-rounding")
    before = first.picture
    first.act("new-data").more().act("run-100").drag(first.point_in("magnifier", 0.52, 0.47))
    assert first.picture != before
    assert {"d", "epsilon", "delta", "seed", "bias", "runs", "v"} <= first.settings.keys()
    second = new_visitor().open(first.link)
    assert second.picture == first.picture


def test_bad_values_fall_back_with_a_notice_that_stays_text(visitor):
    visitor.open("list-rounding?d=<img src=x>&epsilon=0.2&delta=7")
    assert len(visitor.notices) == 2
    assert "<img src=x>" in visitor.notices[0]
    assert visitor.page.locator("[data-stage] img").count() == 0
    assert (visitor.settings["d"], visitor.settings["epsilon"]) == ("2", "0.2")
    assert "epsilon must be a number from 0.01 to 0.5" in visitor.type("epsilon", "big").notices[0]
    expect(visitor.page.locator("[data-entry=epsilon]")).to_have_value("0.2")
    assert visitor.type("epsilon", "1/4").notices == []


def test_the_keyboard_moves_sliders_and_the_handle(visitor):
    visitor.open("partition").slider("shift").press("Home")
    assert visitor.settle().readout("cubes-met") == "4"
    for key in ["Shift+ArrowUp", "Shift+ArrowRight"]:
        visitor.page.locator("[data-handle]").press(key)
    assert visitor.settle().readout("cubes-met") == "1"
    assert visitor.act("worst").readout("cubes-met") == "4"


def test_a_finger_drags_the_handle_and_a_slider(new_visitor):
    visitor = new_visitor(has_touch=True).open("partition")
    visitor.swipe(
        middle(visitor.page.locator("[data-handle]")), visitor.point_in("slice", 0.6, 1 / 3)
    )
    assert visitor.readout("cubes-met") == "1"
    visitor.swipe(middle(visitor.slider("shift")), middle(visitor.slider("shift"), 0.8))
    assert float(visitor.settings["shift"]) > 0.7


def test_a_logarithmic_slider_and_its_mark(visitor):
    visitor.open("list-rounding").more().slider("tosses").scroll_into_view_if_needed()
    visitor.drag(middle(visitor.slider("tosses"), 0.4), middle(visitor.slider("tosses"), 0.22))
    assert 30 < visitor.number("tosses") < 300
    assert "does not apply" in visitor.verdict
    before = visitor.number("tosses")
    visitor.slider("tosses").press("ArrowRight")
    assert before < visitor.settle().number("tosses") < 2 * before
    assert visitor.press("Tosses per coin, n: guaranteed").readout("tosses") == "3506"
