"""The Partition page: the build, the challenge, the proof, and the probe."""

import contextlib
import io
import itertools

import numpy as np
import pytest

from replicability_app import json_text
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.scenes.partition.gaps import cubes_of, gaps_of
from tests.links import opened, page_at, readouts


def panel(link, name):
    return next(each for each in page_at(link).view().panels if each.name == name)


def button(link, name):
    return next(each for each in page_at(link).view().buttons if each.name == name)


@pytest.mark.parametrize(
    ("shifts", "count", "safe"),
    [("0,0,0", 8, 0), ("2/3,0,0", 6, 0), ("0.5,0.5,0.5", 5, 0), ("1/2,1/4,1/2", 4, 1 / 8)],
)
def test_typed_shifts_give_their_worst_count(shifts, count, safe):
    link = f"partition?d=3&radius=0.05&shifts={shifts}"
    assert readouts(link)["most-cubes"] == readouts(link)["cubes-met"] == count
    assert readouts(f"{link}&mode=challenge")["safe-radius"] == safe
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(page_at(link).view().code, {})
    assert output.getvalue() == f"cubes-met {count}\n"


def test_the_sliders_reach_thirds_and_a_link_keeps_them():
    scene = page_at("partition?d=3&shifts=0.6666666667,0.333333333333333,0.25")
    assert scene.texts()["shifts"] == "2/3,1/3,0.25"


@pytest.mark.parametrize("typed", ["1/2,1/2", "0,0,2", "a,b,c", "1/0,0,0"])
def test_bad_shifts_are_refused_and_the_last_ones_stay(typed):
    texts = {"d": "3", "shifts": "1/3,0,0"}
    scene, [notice] = opened("partition", texts, [{"set": {"shifts": typed}}])
    assert "three numbers from 0 to 1" in notice
    assert scene.shifts == (1 / 3, 0, 0)


def test_the_build_falls_from_eight_to_six_to_four_at_the_worst_point():
    build = button("partition?d=3", "build")
    start = "partition?d=3&point=0.5,0.5,0.5"
    steps = np.linspace(build.play.start, build.play.end, 201)
    shown = [readouts(start, build.change, {"set": {"build": f"{t:.2f}"}}) for t in steps]
    assert all(each["cubes-met"] == each["most-cubes"] for each in shown)
    assert [count for count, _ in itertools.groupby(s["most-cubes"] for s in shown)] == [8, 6, 4]


def test_the_challenge_starts_from_the_grid_and_keeps_its_answer():
    scene = page_at("partition?d=3", button("partition?d=3", "challenge").change)
    frame = respond(all_pages()["partition"], Request(scene.texts(), []))
    assert [r.value for r in frame.readouts if r.name == "most-cubes"] == ["8"]
    words = [frame.verdict, frame.worked, frame.code, frame.values, frame.controls, frame.more]
    assert not any(hint in json_text.write(words) for hint in (b"2/3", b"0.666", b"1/6", b"0.1666"))


def test_a_students_shifts_outlast_the_proof_and_the_build():
    link = "partition?d=3&mode=challenge&shifts=0.5,0.25,0.5"
    presses = [button("partition?d=3", name).change for name in ("proof", "build", "challenge")]
    assert readouts(link, *presses)["safe-radius"] == 1 / 8


@pytest.mark.parametrize(("d", "color"), [(d, c) for d in (2, 3) for c in range(d + 1)])
def test_only_a_probe_wider_than_the_gap_bridges_it(d, color):
    centers = cubes_of(d, color)
    least = min(np.abs(a - b).max() for a, b in itertools.combinations(centers, 2))
    assert least - 1 == pytest.approx(1 / d)
    spans = gaps_of(d, color).spans
    assert np.abs(spans[:, :, None] - centers).max(axis=3).min(axis=2) == pytest.approx(0.5)
    link = f"partition?d={d}&mode=proof&color={color + 1}&shift=0&shifts=0,0,0&radius="
    radii = [0.005, 0.1, "limit", 1 / (2 * d) + 0.001]
    assert [readouts(f"{link}{radius}")["color-met"] for radius in radii] == [1, 1, 1, 2]


@pytest.mark.parametrize("query", ["d=2", "d=3", "d=3&build=0", "d=3&build=1.4"])
def test_the_pieces_make_up_the_probe(query):
    scene = page_at(f"partition?{query}")
    marks = panel(f"partition?{query}", "pieces").figure.marks
    boxes = np.array([mark.points.reshape(2, -1) for mark in marks if mark.kind == "boxes"])
    assert len(boxes) == len({m.fill for m in marks if m.kind == "boxes"}) == scene.met
    assert np.diff(boxes, axis=1).prod(axis=2).sum() == pytest.approx(2**scene.d, rel=1e-3)


@pytest.mark.parametrize("query", ["d=1", "d=2", "d=2&point=0,2.5", "d=3&sliced=1", "d=5"])
def test_the_probe_reaches_the_whole_picture(query):
    picture = panel(f"partition?{query}", "slice")
    handle = picture.handle
    axes = picture.figure.axes[: len(handle.axes)]
    assert (handle.low, handle.high) == (
        [max(a.start, -2.6) for a in axes],
        [min(a.end, 2.6) for a in axes],
    )
    for end in (handle.low, handle.high):
        point = (*end, *handle.point[len(end) :])
        moved = {"set": {"point": ",".join(map(str, point))}}
        assert page_at(f"partition?{query}", moved).point == point


def test_a_slice_of_any_shifts_is_covered_once():
    link = "partition?d=3&sliced=1&shifts=0.3,0.1,0.7&across=1&up=3&point=0.2,0.7,0"
    marks = [m for m in panel(link, "slice").figure.marks if m.kind == "boxes"]
    pale = np.concatenate([m.points.reshape(-1, 2, 2) for m in marks if m.fill.endswith("/0.2")])
    points = np.random.default_rng(0).uniform(-1.5, 1.5, (300, 1, 2))
    assert (((pale[:, 0] <= points) & (points < pale[:, 1])).all(axis=2).sum(axis=1) == 1).all()


def test_an_old_link_in_space_keeps_its_slice():
    panels = page_at("partition?d=3&across=1&up=3&v=1").page.view().panels
    assert [each.name for each in panels] == ["space", "slice"]
