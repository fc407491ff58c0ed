"""Pin a setting, change it, and see both."""

from urllib.parse import urlencode

import pytest

from replicability_app.teaching.explorables import explorables
from tests.links import page_at

PIN = {"act": "pin"}


def spans(panel):
    return [axis.end - axis.start for axis in panel.figure.axes]


@pytest.mark.parametrize(
    "name", ["home", "list-rounding", "partition", "certificates", "one-coin", "sperner"]
)
def test_a_scene_can_be_pinned_and_its_link_carries_both(name):
    setting, text = (
        ("epsilon", "0.4") if "epsilon" in explorables()[name].settings else ("radius", "0.2")
    )
    scene = page_at(name, PIN, {"set": {setting: text}})
    view = page_at(f"{name}?{urlencode(scene.texts())}").page.view()
    pinned, now = view.panels
    assert pinned.name == "pinned" and pinned.handle is None
    assert f"= {text}" in now.title and f"= {text}" not in pinned.title
    assert spans(pinned) == pytest.approx(spans(now))
    assert all("pinned" in readout.note for readout in view.readouts)
    assert page_at(name, PIN, {"act": "unpin"}).view().panels[0].name != "pinned"


def test_readouts_keep_their_values_and_tell_the_difference():
    view = page_at("list-rounding", PIN, {"set": {"epsilon": "0.05"}}).view()
    shown = {readout.name: (readout.value, readout.note) for readout in view.readouts}
    assert shown["tosses"] == (14_023, "10,517 more than the pinned 3,506")
    assert shown["list-size"] == (3, "as pinned")


def test_smaller_cells_fill_the_shared_window():
    _, now = page_at("list-rounding", PIN, {"set": {"epsilon": "0.02"}}).page.view().panels
    floors = [mark for mark in now.figure.marks if mark.layer == "walls"][-1]
    assert floors.points[::2].max() - floors.points[::2].min() == pytest.approx(spans(now)[0])


def test_a_pin_holds_no_uploads_and_survives_a_preset():
    assert "labs" not in page_at("your-data", PIN).pinned
    assert page_at("costs", PIN, {"reset": {"d": "1000"}}).pinned == page_at("costs", PIN).pinned
