import math

import pytest
from selenium.webdriver import Keys

from tests.web.engines.pixels import changed_share
from tests.web.engines.visitor import eventually


def await_change(visitor, panel, before):
    def changed():
        return changed_share(before, visitor.picture(panel)) > 0.003

    eventually(changed, f"the panel “{panel}” to change while the button is held")


def await_setting(visitor, name, fits):
    eventually(
        lambda: name in visitor.settings and fits(visitor.settings[name]),
        f"the address to hold the new {name}",
    )


def first(coordinates):
    return float(coordinates.split(",")[0])


# Each slider starts at an end of its track. `share` says where on the track a value lies.
SLIDERS = {
    "real": ("list-rounding?epsilon=0.01", "epsilon", "magnifier", lambda x: (x - 0.01) / 0.49),
    "integer": ("costs?d=1000", "d", "tosses", lambda x: math.log(x, 1000)),
    "logarithmic": ("one-coin?tosses=1", "tosses", "dips", lambda x: math.log10(x) / 6),
    "coordinate": (
        "partition?d=3&sliced=1&point=-2.6,0.2,0.3",
        "point",
        "slice",
        lambda x: (x + 2.6) / 5.2,
    ),
}


@pytest.mark.parametrize("kind", SLIDERS)
def test_a_slider_acts_while_held_from_anywhere_on_its_track(visitor, kind):
    path, name, panel, share = SLIDERS[kind]
    track = visitor.open(path).all(f"input[type=range][name={name}]")[0]

    # The first drag starts on the bare track, and the second on the thumb where that one left it.
    for places in [(0.45, 0.7, 0.2), (0.2, 0.6)]:
        before, end = visitor.settle().picture(panel), pytest.approx(places[-1], abs=0.06)
        with visitor.holding(*(visitor.place(track, place) for place in places)):
            await_setting(visitor, name, lambda text, end=end: share(first(text)) == end)
            await_change(visitor, panel, before)
        assert share(float(track.get_property("value"))) == end


def test_a_handle_moves_the_bias_while_held(visitor):
    visitor.open("one-coin?bias=0.59&tosses=200&epsilon=0.2")
    assert float(visitor.readout("likeliest")) < 0.6
    before = visitor.picture("bars")  # the ring that is held is in another panel
    x, y = visitor.place(visitor.all("[data-panel=dips] [data-handle]")[0])
    width = visitor.box(visitor.all("[data-panel=dips]")[0])[2]
    with visitor.holding((x, y), (x - 0.27 * width, y)):
        await_change(visitor, "bars", before)
        await_setting(visitor, "bias", lambda text: 0.25 < float(text) < 0.35)
    assert float(visitor.settle().readout("likeliest")) > 0.9


def test_a_stroke_paints_the_board_while_held(visitor):
    visitor.open("sperner?coloring=grid&brush=L&point=0.9,0.9")
    board, before = visitor.all("[data-panel=board]")[0], visitor.picture("board")
    with visitor.holding(visitor.place(board, 0.3, 0.55), visitor.place(board, 0.7, 0.55)):
        await_change(visitor, "board", before)
        # The stroke crosses both walls of the middle row, far from where it began.
        eventually(lambda: int(visitor.readout("meeting-points")) >= 8, "new meeting points")
    await_setting(visitor, "coloring", lambda text: text == "painted")
    assert "L" in visitor.settings["board"]


def test_a_3d_view_turns_while_held(visitor):
    visitor.open("partition?d=3&camera=30,20")
    before, (x, y) = (
        visitor.picture("space"),
        visitor.place(visitor.all("[data-gesture=turn]")[0], 0.2, 0.2),
    )
    with visitor.holding((x, y), (x + 100, y)):
        await_change(visitor, "space", before)
        await_setting(visitor, "camera", lambda text: first(text) < 0)


def test_a_value_is_typed_and_then_stepped_from_the_keyboard(visitor):
    entry = visitor.open("list-rounding?d=2").all("[data-entry=d]")[0]
    entry.send_keys(Keys.END, Keys.BACKSPACE, "10", Keys.ENTER)
    eventually(lambda: visitor.readout("list-size") == "11", "the typed d")
    visitor.settle().run("arguments[0].focus()", visitor.all("input[type=range][name=d]")[0])
    visitor.key(Keys.ARROW_RIGHT)
    eventually(lambda: visitor.readout("list-size") == "12", "the next d")
