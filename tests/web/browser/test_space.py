import pytest

from tests.web.browser.visitor import middle


def by_mouse(visitor, x, y):
    visitor.drag((x, y), (x + 90, y + 30))


def by_touch(visitor, x, y):
    visitor.swipe((x, y), (x + 90, y + 30))


def by_keys(visitor, x, y):
    for key in ("ArrowRight", "ArrowDown"):
        visitor.panel("space").locator("[data-plot]").press(key)


@pytest.mark.parametrize("turn", [by_mouse, by_touch, by_keys])
def test_the_camera_turns_without_a_question(new_visitor, turn):
    visitor = new_visitor(has_touch=True).open("embed/thresholds?d=3&camera=30,20")
    before = visitor.picture
    turn(visitor, *visitor.point_in("space", 0.1, 0.1))
    azimuth, elevation = map(float, visitor.settle().settings["camera"].split(","))
    assert azimuth < 30 and elevation > 20
    assert visitor.picture != before
    assert len(visitor.questions) == 1


def test_the_camera_is_in_the_link_and_survives_reloads_and_changes(new_visitor):
    visitor = new_visitor().open("thresholds?d=3")
    home = visitor.settings["camera"]
    by_mouse(visitor, *visitor.point_in("space", 0.1, 0.1))
    turned, picture = visitor.settings["camera"], visitor.picture
    assert turned != home
    assert new_visitor().open(visitor.link).picture == picture
    visitor.page.reload()
    assert visitor.settle().picture == picture
    assert visitor.type("d", 2).type("d", 3).settings["camera"] == turned


def test_a_handle_follows_the_pointer_in_3d(visitor):
    visitor.open("embed/thresholds?d=3&target=0.5,0.5,0.5")
    before, handle = visitor.settings, visitor.panel("space").locator("[data-handle]")
    x, y = middle(handle)
    after = visitor.drag((x, y), (x + 30, y - 25)).settings
    assert middle(handle) == pytest.approx((x + 30, y - 25), abs=2)
    assert after["camera"] == before["camera"]
    assert float(after["target"].split(",")[2]) > 0.5


def test_a_clock_moves_marks_without_a_question(new_visitor):
    visitor = new_visitor().open("embed/partition?d=3&apart=0")
    before, slider = visitor.picture, visitor.slider("apart")
    visitor.drag(middle(slider, 0.1), middle(slider, 0.9))
    assert float(visitor.settings["apart"]) == pytest.approx(0.9, abs=0.1)
    assert len(visitor.questions) == 1
    assert before != visitor.picture == new_visitor().open(visitor.link).picture
