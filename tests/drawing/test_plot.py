"""The library's objects as Plotly figures."""

import subprocess
import sys

import numpy as np
import pytest

import replicability_core as core
from replicability_app import plot
from replicability_core import coins, sperner


def dots(figure, size, d):
    traces = [t for t in figure.data if "marker" in t and np.all(t.marker.size == size)]
    return np.vstack([np.column_stack([t[axis] for axis in "xyz"[:d]]) for t in traces])


def words(figure):
    written = [word for t in figure.data if "mode" in t and t.mode == "text" for word in t.text]
    return written + [note.text for note in figure.layout.scene.annotations]


def test_importing_it_loads_no_streamlit():
    code = "import sys; from replicability_app import plot; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "partition, met",
    [
        (core.SecludedPartition(1), 2),
        (core.SecludedPartition(2, block_size=1), 4),
        (core.SecludedPartition(3), 4),
        (core.RowShiftPartition(0.5), 3),
        (core.ShiftedPartition([0]), 4),
        (core.ShiftedPartition([2 / 3, 0, 0]), 6),
    ],
    ids=repr,
)
def test_a_partition_shows_the_cubes_that_its_worst_probe_meets(partition, met):
    figure = plot.partition(partition)
    assert figure.layout.title.text == f"The probe meets {met} cubes"
    if figure.data[0].type == "mesh3d":
        assert len(set(words(figure))) == met
        assert sum(t.type == "mesh3d" and t.opacity < 1 for t in figure.data) == met
    else:
        assert len(figure.data[-1].text) == met


def test_the_probe_stands_where_it_is_put():
    figure = plot.partition(core.SecludedPartition(2), point=[10.5, 0.5], radius=0.1)
    assert figure.layout.title.text == "The probe meets 1 cube"
    probe = next(t for t in figure.data if t.line.width == 3)
    assert (np.nanmin(probe.x), np.nanmax(probe.x)) == (10.4, 10.6)


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize("tosses", [3, 5000])
def test_every_run_is_a_dot_inside_the_picture(d, tosses):
    for rounding in (
        core.ListRounding(d, epsilon=0.1),
        core.CertificateRounding(d, epsilon=0.1, delta=0.2, certificate=1),
        core.RandomShiftRounding(d, epsilon=0.1, delta=0.2, shift=[0.3] * d),
    ):
        runs = coins.simulate(rounding, [0.45] * d, tosses=tosses, runs=40, rng=0)
        figure = plot.runs(runs)
        drawn = dots(figure, 2.5 if d == 3 else 5, d)
        assert np.sort(drawn, axis=0) == pytest.approx(np.sort(runs.estimates, axis=0), abs=1e-4)
        low, high = (figure.layout.scene if d == 3 else figure.layout).xaxis.range
        assert low < drawn[:, 0].min() and drawn[:, 0].max() < high
        assert figure.layout.title.text.startswith(f"{len(np.unique(runs.outputs, axis=0))} output")


def test_a_board_keeps_its_own_numbers_and_marks_its_meeting_points():
    figure = plot.coloring([[-3, 70, 70], [10**12, 10**12, 10**12]])
    assert sorted(words(figure)) == ["-3", "1000000000000", "70"]
    assert dots(figure, 11, 2) == pytest.approx(np.array([[1 / 2, 1 / 3]]), abs=1e-4)


def test_a_cube_shows_the_regions_that_meet():
    colors = np.array([[[5, 6], [7, 7]], [[8, 8], [8, 8]]])
    assert sorted(words(plot.coloring(colors))) == ["5", "6", "7", "8"]
    longer = np.concatenate([colors, np.full((1, 2, 2), 1)])
    assert sorted(words(plot.coloring(longer))) == ["5", "6", "7", "8"]
    assert words(plot.coloring(np.zeros((2, 2, 2), int))) == ["0"]


def test_the_librarys_colorings_are_taken_whole():
    made = sperner.algorithm_coloring(core.ListRounding(1, epsilon=0.25), tosses=50, size=20)
    assert plot.coloring(made).layout.title.text == "4 colors, 3 meeting points"


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plot.partition(core.SecludedPartition(4)), "d must be at most 3"),
        (lambda: plot.partition(core.ListRounding(2, epsilon=0.1)), "must be a partition"),
        (lambda: plot.partition(core.SecludedPartition(2), radius=0), "radius must be above 0"),
        (lambda: plot.partition(core.SecludedPartition(2), radius="1"), "radius must be a real"),
        (lambda: plot.partition(core.SecludedPartition(2), point=[0]), "point must have shape"),
        (lambda: plot.runs(np.zeros((3, 2))), "must be a Simulation"),
        (lambda: plot.coloring([[0.5]]), "must hold integers"),
        (lambda: plot.coloring(np.zeros((2,) * 4, int)), "d must be at most 3"),
        (lambda: plot.coloring(np.arange(1001)), "at most 1,000 colors"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
