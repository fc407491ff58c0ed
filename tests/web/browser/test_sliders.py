"""Sliders and rings, under a real pointer."""

import pytest

from tests.web.browser.visitor import middle


@pytest.mark.parametrize(("pixels", "caught"), [(-6, True), (6, True), (14, False)])
def test_a_marked_value_catches_the_pointer(visitor, pixels, caught):
    slider = visitor.open("partition?shift=0").slider("shift")
    x, y = middle(slider)
    visitor.drag(middle(slider, 0.1), (x + pixels, y))
    assert (visitor.settings["shift"] == "0.5") == caught


def test_a_mark_is_set_exactly_and_takes_no_whole_number_out_of_reach(visitor):
    mark = visitor.open("partition?d=3&radius=0.4").page.locator(
        "[data-control=radius] [data-notch]"
    )
    exact = float(mark.first.evaluate("mark => mark.style.getPropertyValue('--at')"))
    box = visitor.slider("radius").bounding_box()
    visitor.drag((box["x"] + 15 + exact * (box["width"] - 22), box["y"] + 10))
    assert visitor.readout("most-cubes") == "4"
    slider, seen = visitor.open("list-rounding").slider("d"), set()
    for share in range(500, 680, 4):
        visitor.page.mouse.click(*middle(slider, share / 1000))
        seen.add(slider.input_value())
    assert {"9", "10", "11"} <= seen


@pytest.mark.parametrize("controls", ["*", "d,epsilon,delta"])
def test_a_small_embed_has_sliders_that_can_be_dragged(new_visitor, controls):
    visitor = new_visitor(viewport={"width": 800, "height": 450})
    visitor.open(f"list-rounding?controls={controls}")
    assert all(visitor.slider(n).bounding_box()["width"] >= 140 for n in ("d", "epsilon", "delta"))


def test_the_bias_line_can_be_dragged_among_the_outputs(visitor):
    visitor.open("one-coin")
    visitor.drag(visitor.point_in("bars", 0.585, 0.5), visitor.point_in("bars", 0.3113, 0.5))
    assert float(visitor.settings["bias"]) == pytest.approx(0.3, abs=0.005)


@pytest.mark.parametrize("link", ["list-rounding", "list-rounding?present=1"])
def test_what_a_drag_leaves_out_is_right_once_it_ends(new_visitor, link):
    visitor = new_visitor().open(link)
    slider = visitor.slider("delta")
    visitor.drag(middle(slider, 0.2), middle(slider, 0.6))
    assert any('"brief":true' in question for question in visitor.questions)
    fresh = new_visitor().open(visitor.link)
    for part in ("[data-region=appendix]", "[data-readout=outside-box]"):
        assert visitor.page.locator(part).text_content() == fresh.page.locator(part).text_content()


@pytest.mark.parametrize("link", ["sperner?d=3", "partition?d=3", "sperner"])
def test_a_picture_that_was_dragged_to_is_the_one_that_its_link_shows(new_visitor, link):
    visitor = new_visitor().open(link)
    slider = visitor.slider("radius")
    visitor.drag(middle(slider, 0.2), middle(slider, 0.9), middle(slider, 0.7))
    assert new_visitor().open(visitor.link).picture == visitor.picture


def test_the_slope_of_a_dip_stays_in_reach(visitor):
    slider = visitor.open("one-coin?bias=0.1").slider("bias")
    visitor.drag(middle(slider, 0.3), middle(slider, 0.574))
    assert 0.57 < float(visitor.settings["bias"]) < 0.595
