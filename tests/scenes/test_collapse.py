"""Estimates collapse onto outputs, and ε and δ are seen to act."""

import numpy as np
import pytest
from scipy import stats

from replicability_app.drawing.plot import Plot
from replicability_app.figures.walls import draw_walls
from replicability_app.scenes.home.opening import Opening
from replicability_core import ListRounding, coins
from tests.links import page_at, readouts

RISKY = "list-rounding?bias=riskiest&bound=sharp"


def panel(link, name, *changes):
    return next(p for p in page_at(link, *changes).view().panels if p.name == name)


def layer(figure, name, kind):
    return [mark for mark in figure.marks if (mark.layer, mark.kind) == (name, kind)]


def span(figure):
    return figure.axes[0].end - figure.axes[0].start


@pytest.mark.parametrize(
    ("link", "name", "d"),
    [
        ("home", "secluded", 2),
        ("home?d=1", "secluded", 1),
        ("list-rounding?tosses=50", "magnifier", 2),
        ("list-rounding?d=3", "space", 3),
    ],
)
def test_every_estimate_flies_to_its_cells_center_and_piles_have_their_counts(link, name, d):
    figure, rounding = panel(link, name).figure, ListRounding(d, epsilon=0.1)
    clouds, width = layer(figure, "estimates", "dots"), len(figure.axes)
    start = np.concatenate([m.points.reshape(-1, width)[:, :d] for m in clouds])
    end = np.concatenate([m.motion.to.reshape(-1, width)[:, :d] for m in clouds])
    assert len(start) in (200, 300)
    assert end == pytest.approx(rounding.round(start), abs=1e-5)
    piles = [m for m in layer(figure, "outputs", "dots") if m.motion.scale == (0, 1)]
    areas = np.concatenate([m.sizes for m in piles]) ** 2
    places = np.concatenate([m.points.reshape(-1, width)[:, :d] for m in piles])
    counts = np.array([np.isclose(end, place, atol=1e-5).all(axis=1).sum() for place in places])
    assert areas / areas.sum() == pytest.approx(counts / len(end), rel=0.05)


def test_rows_settle_from_noise_into_as_many_bands_as_outputs():
    (heat,) = layer(panel("list-rounding?d=10", "bands").figure, "", "heat")
    assert len(np.unique(heat.levels.reshape(-1, 10), axis=0)) == 300
    assert len(np.unique(heat.settled.reshape(-1, 10), axis=0)) == 11


@pytest.mark.parametrize("method", ["grid", "secluded"])
def test_raw_rows_are_never_nearly_white(method):
    (heat,) = layer(panel(f"list-rounding?d=10&method={method}", "raw").figure, "", "heat")
    assert np.abs(heat.levels).mean() > 0.25 * heat.most


@pytest.mark.parametrize(
    ("link", "time"),
    [
        ("list-rounding?d=3&v=1", 0),
        ("list-rounding?d=4&v=1", 1),
        ("list-rounding?d=4&round=0.25&v=1", 0.25),
        ("home?d=3&v=1", 1),
        ("lecture?step=1&d=5&v=1", 1),
    ],
)
def test_an_old_link_opens_on_its_cloud_or_its_bands(link, time):
    assert page_at(link).values["round"] == time


@pytest.mark.parametrize(("link", "name"), [("home", "grid"), ("list-rounding", "magnifier")])
def test_the_zoom_is_held_while_epsilon_is_dragged(link, name):
    hold, before = page_at(link).view().hold, panel(link, name).figure
    drag = {"set": {"epsilon": "0.02", **hold.grab}}
    held, released = (
        panel(link, name, drag).figure,
        panel(link, name, drag, {"set": hold.release}).figure,
    )
    assert held.held and span(held) == pytest.approx(span(before))
    assert not released.held and span(released) < span(before) / 2


@pytest.mark.parametrize("d", [2, 3, 5])
@pytest.mark.parametrize("epsilon", [0.02, 0.13])
def test_the_walls_drawn_are_the_roundings(d, epsilon):
    rounding, plot = ListRounding(d, epsilon=epsilon), Plot((0, 1), (0, 1))
    low, high = np.array([0.0, 0, *[0.37] * (d - 2)]), np.array([1.0, 1, *[0.37] * (d - 2)])
    draw_walls(plot, rounding, low, high)
    upright = plot.figure().marks[0]
    feet = (upright.points.reshape(-1, 4)[:, :2] + upright.copies.reshape(-1, 1, 2)).reshape(-1, 2)
    corners = rounding.window(low, high)[:, :2] - epsilon / 2
    corners = corners[corners[:, 0] > 0]
    assert np.abs(corners[:, None] - feet).max(axis=2).min(axis=1).max() < 1e-4


@pytest.mark.parametrize(("delta", "n"), [(0.3, 856), (0.05, 2080)])
def test_the_exact_chances_against_the_binomial(delta, n):
    shown, bias = readouts(f"{RISKY}&delta={delta}"), np.array([0.475, 0.525])
    below = stats.binom.cdf(np.ceil(n * (bias - 0.025) - 1e-9) - 1, n, bias)
    above = stats.binom.sf(np.floor(n * (bias + 0.025) + 1e-9), n, bias)
    assert shown["tosses"] == n
    assert shown["outside-box"] == pytest.approx(1 - np.prod(1 - below - above))
    assert shown["off-list"] == pytest.approx(1 - np.prod(1 - below), rel=1e-4)


def test_delta_is_seen_in_the_labs_marked_outside():
    def marked(delta):
        rings = layer(panel(f"{RISKY}&delta={delta}", "magnifier").figure, "outside", "dots")
        return sum(len(mark.points) // 2 for mark in rings)

    assert marked(0.01) < 10 and 50 < marked(0.3) < 105


def test_one_lab_goes_through_tosses_frequency_cell_and_answer():
    views = [page_at(f"list-rounding?runs=1&lab={t}").view() for t in (0, 0.5, 0.7, 0.9, 1)]
    stages = [view.verdict.split(".")[1].strip() for view in views[:4]]
    assert stages == ["Tosses", "Frequency", "Cell", "Answer"]
    (output,) = (row for row in list(views[4].results())[1:] if row[1])
    assert f"cell {output[0]}" in views[2].verdict
    assert f"({output[3]:g}, {output[4]:g})" in views[3].verdict


@pytest.mark.parametrize("link", ["list-rounding?bias", "certificates?bias", "home?offset"])
def test_new_data_keeps_a_random_truth_and_old_links_keep_theirs(link):
    def truth(*changes, seed=9):
        view = page_at(f"{link}=random&seed={seed}&v=1", *changes).view()
        return next(
            control.shown
            for control in view.more
            if getattr(control, "name", "") in ("bias", "offset")
        )

    assert truth({"act": "new-data"}, {"act": "new-data"}) == truth() != truth(seed=10)
    assert truth({"act": "new-bias"}) == truth(seed=10)
    assert page_at(f"{link}=random&seed=9", {"act": "new-data"}).seed == 10


def test_a_ring_can_always_stay_where_it_is():
    handle = panel("home?offset=0.02,-0.015&lens=0,0&epsilon=0.01&zoom=0.005", "secluded").handle
    assert (np.array(handle.low) < handle.point).all() and (
        np.array(handle.point) < handle.high
    ).all()


def test_answers_beyond_the_list_are_said_to_be_so():
    assert page_at("home").view().readouts[2].note == "list of 3 at most"
    straying = page_at("home?d=1&delta=0.5&offset=0.0501").view().readouts[2]
    assert (straying.value, straying.note) == (3, "1 off the list")


def test_no_slider_trades_places_when_the_tosses_are_set_by_hand():
    by_hand, guaranteed = (page_at(f"list-rounding{query}").view() for query in ("?tosses=60", ""))
    assert by_hand.controls == guaranteed.controls
    assert by_hand.more[0].name == guaranteed.more[0].name == "tosses"


@pytest.mark.parametrize("name", ["home", "list-rounding"])
def test_a_cloud_that_turns_into_rows_is_rounded(name):
    assert page_at(name, {"set": {"d": "10"}}).round == 1
    assert page_at(f"{name}?d=10&round=0").round == 0


def test_one_zoom_goes_from_the_truth_out_to_all_biases():
    def window(wide):
        figure = panel(f"list-rounding?bias=0.2,0.9&wide={wide}", "magnifier").figure
        return [(axis.start + axis.end) / 2 for axis in figure.axes], figure.core

    assert window(0) == (pytest.approx([0.2, 0.9]), pytest.approx(0.22))
    assert window(1) == (pytest.approx([0.5, 0.5]), pytest.approx(1.04))
    for (x, y), side in map(window, np.linspace(0, 1, 11)):
        assert max(abs(x - 0.2), abs(y - 0.9)) < side / 2


def test_the_opening_story_ends_on_the_first_labs_real_estimate():
    page = page_at("home")
    labels = [m.texts for m in page.view().part(Opening).panel.figure.marks if m.kind == "labels"]
    rounding = ListRounding(2, epsilon=0.1, block_size=1)
    runs = coins.simulate(rounding, coins.hardest_bias(rounding), tosses=3506, runs=200, rng=1)
    assert [f"{round(share * 3506):,} of 3,506" for share in runs.estimates[0]] in labels
    assert page_at("home", {"set": {"epsilon": "0.2"}}).view().part(Opening).panel is None


@pytest.mark.parametrize("link", ["", "epsilon=0.02", "offset=0.45,-0.45"])
def test_the_opening_storys_dot_stands_where_its_axes_say(link):
    marks = page_at(f"home?{link}", {"set": {"told": "1"}}).view().part(Opening).panel.figure.marks

    def showing(kind, time):
        of_kind = [m for m in marks if m.kind == kind and m.motion.only]
        return [m for m in of_kind if m.motion.during[0] <= time < m.motion.during[1]]

    def read_off(time):
        (dot,) = showing("dots", time)
        axes = [m for m in showing("labels", time) if len(m.texts) == 3]
        ends = [(m.points.reshape(3, 2)[::2, i], m.texts[::2]) for i, m in enumerate(axes)]
        return [
            np.interp(x, at, np.array(says, float))
            for x, (at, says) in zip(dot.points.ravel(), ends, strict=True)
        ]

    for time in [0.05, 0.2, 0.5]:
        (tally,) = (m for m in showing("labels", time) if m.size == 24)
        shares = np.array(tally.texts, float)
        assert read_off(time) == pytest.approx(shares, abs=1e-3)
    assert read_off(0.9) == pytest.approx(shares, abs=1e-3)


@pytest.mark.parametrize("d", [1, 2, 3, 7, 20])
@pytest.mark.parametrize("epsilon", [0.01, 0.13, 0.35, 0.5])
def test_the_hardest_biases_have_the_lists_that_start_says(d, epsilon):
    for block_size, size in [(1, 2**d), (None, d + 1)]:
        rounding = ListRounding(d, epsilon=epsilon, block_size=block_size)
        assert coins.count_possible_outputs(rounding, coins.hardest_bias(rounding)) == size
