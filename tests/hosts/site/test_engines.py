from tests.web.engines.test_gestures import await_change, await_setting
from tests.web.engines.visitor import Visitor, eventually


def test_a_slider_acts_while_held(engine, site):
    visitor = Visitor(engine, site).open("list-rounding/?also=bars", host="")
    eventually(lambda: visitor.all("[data-python=live], [data-python=failed]"), "Python", 180)
    assert visitor.all("[data-python=live]"), visitor.text("[data-region=status]")
    track, before = visitor.all("input[type=range][name=d]")[0], visitor.picture("bars")
    with visitor.holding(visitor.place(track, 0.3), visitor.place(track, 0.6)):
        await_setting(visitor, "d", lambda text: int(text) > 5)
        await_change(visitor, "bars", before)
    eventually(
        lambda: int(visitor.readout("list-size")) == int(visitor.settings["d"]) + 1, "d + 1 outputs"
    )
    assert visitor.errors == []
