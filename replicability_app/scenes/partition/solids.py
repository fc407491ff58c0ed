"""The tiling in space: a piece of the wall, or the cubes of one color."""

import itertools

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, PAPER, series, tint
from replicability_app.drawing.marks import Floats
from replicability_app.drawing.space import Space
from replicability_app.engine.view import Handle, Panel
from replicability_app.figures import probed_cubes
from replicability_app.figures.tiles import Tiles
from replicability_app.scenes.partition.gaps import cubes_of, gaps_of
from replicability_app.scenes.partition.model import Model, colored
from replicability_app.scenes.partition.shifts import SECLUDED

# Two layers of two rows. The same cubes show at every shift, so that they are seen to slide.
BLOCK = np.array(list(itertools.product([-1, 0, 1], [-1, 0], [-1, 0])))
ROAM = 1  # how far the ring takes the probe from the middle of a picture


def wall(model: Model, story: str) -> Panel:
    rows, across, back = model.slid
    steps = np.array([[1, 0, 0], [rows, 1, 0], [across, back, 1]])
    handle = _handle(model, np.zeros(3))
    anchor = np.zeros(3) if handle else model.partition.center(model.center) - 0.5
    overhang = max(rows + across - 1, 0) / 2  # of the lower front row, at large shifts
    middle = np.array([-overhang, 0, 0.15]) if handle else model.center
    block = colored(model.partition, anchor + BLOCK @ steps + 0.5)
    half = np.array([1.75 + overhang, 1.35, 0.93])
    space = Space(middle - half, middle + half)
    name = "The secluded partition (bricks)" if model.slid == SECLUDED else "The wall"
    others = block.where(~block.among(model.touched)).centers
    probed_cubes.draw_wall(space, others, model.touched, model.center, "apart")
    probed_cubes.draw_solid_probe(space, model.touched, model.center, model.rho)
    hint = "turn it, or drag the probe's ring" if handle else "drag to turn"
    return Panel("space", name, story, space.figure(), hint=hint, handle=handle)


def one_color(model: Model, story: str) -> Panel:
    color, gaps = model.color - 1, gaps_of(3, model.color - 1)
    handle = _handle(model, gaps.middles[0])
    middle = gaps.middles[0] if handle else model.center
    centers = cubes_of(3, color)
    near = centers[np.abs(centers - middle).max(axis=1) < 1.4]
    cubes = Tiles(near, np.full(len(near), color))
    met, pair = model.touched_of_color, Tiles(gaps.cubes[0], np.full(2, color))
    glass = cubes.where(~cubes.among(met) & ~cubes.among(pair)).centers
    solid = np.concatenate([met.centers, pair.where(pair.among(cubes) & ~pair.among(met)).centers])
    letter = text.letter(color)
    space = Space(middle - 1.1, middle + 1.1)
    space.boxes(glass - 0.5, glass + 0.5, tint(series(color), 0.08), tint(series(color), 0.6))
    space.boxes(solid - 0.5, solid + 0.5, series(color), INK, names=[letter] * len(solid))
    edge = ALERT if len(met.colors) > 1 else INK
    space.boxes(model.center - model.rho, model.center + model.rho, tint(PAPER, 0.4), edge, 3)
    if handle:
        with space.layer("gaps"):
            # The measure stands below the probe, with a line from it up to the upper cube.
            span = gaps.spans[0] - (0, 0, 0.45)
            span[:, 1] = pair.centers[:, 1].max() - 0.5
            space.line([span[1], span[1] + (0, 0, 0.45)], ALERT, 2, "dash")
            space.line(span, ALERT, 6)
            space.labels(span[1], ["gap 1/3"], ALERT, 19, "right", bold=True)
    title = f"Only the {letter} cubes"
    return Panel("space", title, story, space.figure(), hint="drag to turn", handle=handle)


def _handle(model: Model, middle: Floats) -> Handle | None:
    """A probe that was put farther away gets no ring, and the picture goes to it."""
    low, high = np.round(middle - ROAM, 2), np.round(middle + ROAM, 2)
    if ((model.center < low) | (model.center > high)).any():
        return None
    point = model.center.tolist()
    return Handle("point", "Probe", point, low.tolist(), high.tolist(), 2, (0, 1, 2))
