import itertools

import numpy as np
import pytest

from replicability_app import text
from replicability_app.figures.boards import surface
from replicability_app.figures.shades import shades
from replicability_app.hosts.catalog import info_of
from replicability_app.scenes.shared import painting
from replicability_app.scenes.sperner.easel import EXAMPLES
from replicability_core import sperner
from tests.links import opened, page_at, readouts

OWN = "A12B13" * 12 + "C12D13" * 13
MINE = f"sperner?coloring=painted&board={OWN}&brush=L"
WORK = {"boards": f'[1,1,"{OWN}"]\n'}
CLICK = {"act": "paint", "with": [0.5, 0.5, 0.5, 0.5]}


def figures(link, *changes):
    return {panel.name: panel.figure for panel in page_at(link, *changes).view().panels}


def pressed(link, name):
    (button,) = [button for button in page_at(link).view().buttons if button.name == name]
    return opened("sperner", page_at(link).texts(), [button.change])


@pytest.mark.parametrize("d", [2, 3])
def test_the_probe_starts_at_a_meeting_point(d):
    assert readouts(f"sperner?d={d}")["colors-in-neighborhood"] == d + 1
    for coloring in ["wavy", "grid", "secluded", "voronoi", "algorithm"]:
        shown = readouts(f"sperner?d={d}&coloring={coloring}&radius=0.005")
        assert shown["colors-in-neighborhood"] >= d + 1


def test_a_board_survives_its_text_form():
    board = np.random.default_rng(0).integers(3, size=(25, 25))
    assert (painting.decode(painting.encode(board)) == board).all()


@pytest.mark.parametrize("stroke", [None, [0, 0], [0, 0, "1", 1], [0, 0, 1e300, 0], [None] * 4])
def test_a_bad_stroke_changes_nothing(stroke):
    scene, notices = opened("sperner", {}, [{"act": "paint", "with": stroke}])
    assert (scene.coloring, len(notices)) == ("wavy", 1) and "Nothing changed" in notices[0]


@pytest.mark.parametrize(
    ("d", "radius", "point", "expected"),
    [
        # The square's grid is 3 × 3, and the cube's 2 × 2 × 2: three lines of 19 corners cross.
        (2, 0.05, "0.5,0.5", {"colors-in-neighborhood": 1, "richest": 4, "meeting-points": 4}),
        (2, 0.25, "0.1,0.5", {"colors-in-neighborhood": 6, "richest": 9, "meeting-points": 4}),
        (3, 0.1, "0.2,0.5,0.5", {"colors-in-neighborhood": 4, "richest": 8, "meeting-points": 55}),
    ],
)
def test_the_colors_of_a_grid_are_counted(d, radius, point, expected):
    shown = readouts(f"sperner?d={d}&coloring=grid&radius={radius}&point={point}")
    bound = ((1 + 2 * radius) / (1 + radius)) ** d
    assert shown == pytest.approx({**expected, "bound": bound})


def test_it_opens_on_the_challenge_and_an_old_link_on_the_proof():
    view = page_at("sperner").view()
    assert [(panel.name, panel.brush) for panel in view.panels] == [
        ("board", "paint"),
        ("probe", ""),
    ]
    assert {r.name for r in view.readouts if r.more} == {"bound", "richest"}
    assert "proof" in figures("sperner?walk=0&v=1")
    assert "proof" not in figures("sperner?walk=0&proof=0&v=1")


@pytest.mark.parametrize("link", ["lecture?step=8", "lecture?step=8&reveal=0&walk=0&v=1"])
def test_the_lecture_asks_without_the_proof_and_reveals_the_finished_walk(link):
    for changes in ([], [{"act": "next"}, {"act": "back"}]):
        asked = figures(link, *changes)
        assert "proof" not in {*asked, *(mark.layer for mark in asked["board"].marks)}
    revealed = page_at(link, {"act": "next"})
    assert "proof" in figures(link, {"act": "next"})
    assert "stuck" in revealed.inner.view().verdict


@pytest.mark.parametrize("preset", info_of("sperner").presets, ids=lambda preset: preset.label)
def test_no_preset_overwrites_a_persons_board(preset):
    scene = page_at(MINE, {"reset": preset.settings}, work=WORK)
    assert scene.boards.by_number == {1: OWN}
    assert scene.coloring != "painted"


@pytest.mark.parametrize("example", [*EXAMPLES, *painting.PUZZLES, "blank"])
def test_painting_an_example_makes_a_new_board(example):
    scene = page_at(MINE, {"act": "show", "with": example}, CLICK, work=WORK)
    assert (scene.boards.by_number, scene.shown.colors[12, 12]) == ({1: OWN, 2: scene.board}, 11)
    for shown, left in [
        ("own-1", {2: scene.board}),
        ("own-2", {1: OWN}),
        ("grid", scene.boards.by_number),
    ]:
        assert scene.act("show", shown).act("clear").scene.boards.by_number == left


def test_a_link_to_an_example_does_not_carry_ones_own_board():
    assert OWN not in page_at(MINE, {"act": "show", "with": "grid"}, work=WORK).texts().values()


def test_a_painting_is_shown_again_after_a_visit_to_the_cube():
    back = page_at(MINE, {"set": {"d": "3"}}, {"set": {"d": "2"}}, work=WORK)
    assert (back.board_menu().shown, back.board) == ("own-1", OWN)


def test_the_page_opens_on_the_last_board_and_a_link_on_its_own():
    assert page_at("sperner", work=WORK).board == OWN
    assert page_at("sperner?radius=0.1", work=WORK).coloring == "wavy"
    assert page_at("lower-bound?rival=board", work=WORK).board == OWN
    assert page_at("lower-bound?rival=board&board=B625", work=WORK).board == "B625"


def test_a_first_stroke_makes_the_example_ones_own():
    scene = page_at("sperner?coloring=grid&brush=L&width=1", CLICK)
    changed = painting.decode(scene.board) != sperner.example_coloring("grid", 2, size=25)
    assert (scene.coloring, np.argwhere(changed).tolist()) == ("painted", [[12, 12]])


def test_every_board_that_can_be_shown_is_offered():
    def offered(link, *changes):
        menu = page_at(link, *changes, work=WORK).board_menu().options
        return [label for name, label in menu.items() if name not in EXAMPLES | painting.PUZZLES]

    both = "sperner?coloring=scratch&board=B625&scratch=C625&brush=L&v=1"
    assert offered(f"{both}&d=3") == []
    assert offered(both) == ["From the link", "Also from the link", "Yours", "Blank"]
    painted = offered("sperner?coloring=painted&board=B625", CLICK)
    assert painted == ["From the link", "Yours", "Yours 2", "Blank"]


@pytest.mark.parametrize(
    "change", [{"set": {"coloring": "grid"}}, {"set": {"seed": "2"}}, CLICK, {"act": "clear"}]
)
def test_a_new_board_starts_a_new_walk(change):
    scene = page_at("sperner?walk=7", change)
    assert (scene.walk, scene.proving) == (0, True)
    assert page_at("sperner?walk=7", {"set": {"radius": "0.1"}}).walk == 7


def test_the_slice_goes_along_to_the_meeting_point():
    link = "sperner?d=3&slice=0.1&point=0.2,0.2,0.2"
    for scene in (
        pressed(link, "witness")[0],
        pressed(link, "dive")[0],
        page_at(link, {"set": {"point": "witness"}}),
    ):
        assert (scene.point, scene.slice) == ("witness", None)
    assert page_at("sperner?d=3&slice=0.1", {"set": {"radius": "0.1"}}).slice == 0.1


@pytest.mark.parametrize(("name", "proof"), [("walk", 1), ("step", 1), ("dive", 0), ("witness", 0)])
def test_a_button_that_cannot_work_says_why(name, proof):
    _, (notice,) = pressed(f"sperner?coloring=stripes&proof={proof}", name)
    assert "A touches both the bottom and top" in notice


def test_a_board_that_breaks_the_rule_may_still_have_a_meeting_point_to_go_to():
    scene, _ = pressed(f"sperner?coloring=painted&board=A125{'B5C20' * 20}", "witness")
    assert scene.point == (0.2, 0.2)


def assert_neighbors_differ(colors, chosen):
    shade = np.array(chosen)[colors]
    ends = list(itertools.product([slice(None, -1), slice(1, None)], repeat=colors.ndim))
    for a, b in itertools.combinations(ends, 2):
        assert ((colors[a] == colors[b]) == (shade[a] == shade[b])).all()


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize("kind", EXAMPLES)
def test_neighbors_never_share_a_shade(kind, d):
    for seed in range(1, 9):
        shown = page_at(f"sperner?d={d}&coloring={kind}&seed={seed}").shown
        assert_neighbors_differ(shown.colors, shown.shades)


def test_all_twenty_six_letters_get_shades_that_differ_from_their_neighbors():
    colors = np.random.default_rng(0).permutation(36).reshape(6, 6) % 26
    assert_neighbors_differ(colors, shades(colors))


def test_a_solids_joined_faces_have_its_surface_area():
    mask = np.random.default_rng(0).random((6, 7, 8)) < 0.7
    low, high, _ = surface(mask)
    walls = sum(np.diff(np.pad(mask, 1), axis=axis).sum() for axis in range(3))
    assert np.maximum(high - low, 1).prod(axis=1).sum() == walls


@pytest.mark.parametrize("point", ["witness", "richest", "0,1,0.5", "0.35,0.4,0.65"])
@pytest.mark.parametrize("radius", [0.005, 0.05, 0.06, 0.15, 0.2, 0.5])
@pytest.mark.parametrize("d", [2, 3])
def test_the_magnified_probe_names_the_colors_that_are_counted(d, radius, point):
    point = ",".join(point.split(",")[:d])
    link = f"sperner?d={d}&radius={radius}&point={point}"
    marks = figures(link)["probe"].marks
    if d == 2:
        names = next(mark.texts for mark in marks if mark.kind == "labels")
    else:
        names = [mark.name for mark in marks if mark.kind == "faces"]
    assert len(set(names)) == readouts(link)["colors-in-neighborhood"]


@pytest.mark.parametrize("d", [2, 3])
def test_the_dive_keeps_moving_while_its_colors_stay(d):
    def lines(radius):
        marks = figures(f"sperner?d={d}&radius={radius}")["probe"].marks
        return [mark.points.tolist() for mark in marks if mark.kind == "paths"]

    assert lines(0.005) != lines(0.006)
    scene = page_at(f"sperner?d={d}&radius=0.005")
    colors = sperner.colors_in_ball(scene.shown.colors, scene.shown.witness, 0)
    assert f"These {d + 1} colors meet" in scene.view().verdict
    assert text.letter(int(colors[0])) in scene.view().verdict


@pytest.mark.parametrize("kind", [*EXAMPLES, "quarters", "detour"])
def test_the_magnifier_shows_the_walks_triangle_with_its_labels(kind):
    shown = page_at(f"sperner?coloring={kind}").shown
    labels = sperner.labels(shown.colors)
    for step, triangle in enumerate(np.concatenate(sperner.door_walks(shown.colors)), 1):
        marks = figures(f"sperner?coloring={kind}&walk={step}")["proof"].marks
        written = {
            tuple(place): int(digit)
            for mark in marks
            if mark.kind == "labels"
            for place, digit in zip(mark.points.reshape(-1, 2), mark.texts, strict=True)
        }
        corners = [written[tuple(corner + 0.5)] for corner in triangle]
        assert corners == labels[tuple(triangle.T)].tolist()
    assert sorted(corners) == [1, 2, 3]


def test_the_mesh_is_made_of_the_walks_own_triangles():
    walk = page_at("sperner?coloring=detour").shown.walk
    edges = set()
    for start, end in walk.mesh:
        stops = list(map(tuple, np.linspace(start, end, int((end - start).max()) + 1)))
        edges |= set(map(frozenset, itertools.pairwise(stops)))
    assert len(edges) == 2 * 25 * 24 + 24 * 24
    for triangle in walk.triangles:
        assert set(map(frozenset, itertools.combinations(map(tuple, triangle), 2))) <= edges
