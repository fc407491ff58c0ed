"""The walls that a certificate slides, and the strip of all certificates."""

from dataclasses import replace

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.drawing.marks import Flat, Floats, Ints
from replicability_app.engine.view import Extra, Handle, Key, Panel
from replicability_app.figures import cells, stories
from replicability_app.figures.cells import Landing
from replicability_app.scenes.certificates import strips
from replicability_app.scenes.certificates.model import Model
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared import lens


def _story(landing: Landing, walls: bool) -> str:
    outputs = text.counted(landing.answers.seen, "output")
    cells = "Each lab has a grid of its own, with other walls."
    if walls:
        cells = stories.outputs(landing)
    return f"Estimates around {text.vector(landing.truth)} land on {outputs}. {cells}"


def outputs(model: Model, landing: Landing) -> Panel:
    truth, walls, far = landing.truth, not model.own, 1.1 * model.epsilon
    if model.d > 3:
        figure = strips.coordinate_strips(landing, far, cloud=False, walls=walls)
        return Panel(
            "outputs", "Walls and outputs" if walls else "Outputs", _story(landing, walls), figure
        )
    corners = lens.window(truth, far, model.lens)
    return Panel(
        "around",
        f"Slice at coin 3 = {truth[-1]:.3g}" * (model.d == 3),
        _story(landing, walls),
        _plane(landing, *corners, walls),
        hint="drag the true bias",
        main=True,
        weight=1.3,
        handle=lens.handle("bias", "True bias", truth, *corners, pin=True),
    )


def magnified(model: Model, landing: Landing) -> Extra:
    truth, walls, story = landing.truth, not model.own, _story(landing, not model.own)
    near = min(3.5 * landing.rounding.tolerance, model.epsilon)
    name = "estimates" if model.d > 3 else "space" if model.d == 3 else "magnifier"

    def draw() -> Panel:
        if model.d > 3:
            figure = strips.coordinate_strips(landing, near, cloud=True, walls=walls)
        elif model.d == 3:
            figure = cells.solid(
                landing, truth - near, truth + near, shared.bias_titles(3), walls=walls
            ).figure()
        else:
            figure = _plane(landing, truth - near, truth + near, walls)
        title = "does a wall cut the ε₀-box?" if walls else "the estimates"
        return Panel(name, f"Magnified: {title}", story, figure)

    return Extra(name, "Magnified", draw)


def _plane(landing: Landing, low: Floats, high: Floats, walls: bool) -> Flat:
    """A square takes the room of its axes too: the two boxes about the truth give the scale."""
    figure = cells.plane(
        landing, *lens.widened(low, high), ["bias"], walls=walls, core=high[0] - low[0]
    ).figure()
    if landing.rounding.d == 1:
        return figure
    x, y = figure.axes
    return replace(figure, axes=(replace(x, title="", ticks=()), y))


def key(model: Model) -> Key:
    if model.d <= 3:
        return ()
    walls = [] if model.own else [("|", INK, "wall"), ("|", ALERT, "wall that cuts the ε₀-box")]
    return [("■", MUTED, "ε₀-box, coin by coin"), *walls]


def strip(model: Model, total: int, bad: Ints) -> Panel:
    binned = total > strips.MAX_BINS
    title = f"All {total:,} certificates: × marks a bad one"
    if binned:
        size = total // strips.MAX_BINS
        title = f"All {total:,} certificates, in groups of {size:,}: × holds a bad one"
    handle = Handle("certificate", "Certificate", [model.certificate], [0], [total - 1], 0, [0])
    return Panel(
        "certificates",
        title,
        f"The bad {text.noun(len(bad), 'certificate is', 'certificates are')} "
        f"{', '.join(map(str, bad))}.",
        strips.certificate_strip(total, bad, None if model.own else model.certificate),
        hint="click to choose r",
        strip=0.1,
        handle=replace(handle, magnets=bad.tolist() if binned else (), also={"own": "0"}),
    )
