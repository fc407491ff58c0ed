"""The walls that a certificate slides, and the strip of all certificates."""

from dataclasses import replace
from typing import TYPE_CHECKING

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED
from replicability_app.drawing.marks import Flat, Floats, Ints
from replicability_app.engine.view import Handle, Key, Panel
from replicability_app.figures import cells, strips
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared import lens

if TYPE_CHECKING:
    from replicability_app.scenes.certificates.scene import CertificatesScene


def pictures(scene: "CertificatesScene", landing: Landing) -> list[Panel]:
    truth, walls = landing.truth, not scene.own
    far, near = 1.1 * scene.epsilon, min(3.5 * landing.rounding.tolerance, scene.epsilon)
    titles = shared.bias_titles(scene.d)
    story = (
        f"Estimates around {text.vector(truth)} land on "
        f"{text.counted(landing.answers.seen, 'output')}."
    )
    if scene.d > 3:
        whole = strips.coordinate_strips(landing, far, cloud=False, walls=walls)
        close = strips.coordinate_strips(landing, near, cloud=True, walls=walls)
        return [
            Panel("outputs", "Walls and outputs" if walls else "Outputs", story, whole),
            Panel("estimates", "Magnified: the estimates", story, close),
        ]
    corners = lens.window(truth, far, scene.lens)
    across = {1: "", 2: f": {shared.flat_title(2)}", 3: f" (slice at coin 3 = {truth[-1]:.3g})"}
    around = Panel(
        "around",
        f"Drag the truth{across[scene.d]}",
        story,
        _plane(landing, *corners, walls),
        main=True,
        handle=lens.handle("bias", "True bias", truth, *corners, pin=True),
    )
    if scene.d == 3:
        space = cells.solid(landing, truth - near, truth + near, titles, walls=walls).figure()
        return [around, Panel("space", "Magnified (drag to turn)", story, space)]
    title = "Magnified: does a wall cut the ε₀-box?" if walls else "Magnified: the estimates"
    figure = _plane(landing, truth - near, truth + near, walls)
    return [around, Panel("magnifier", title, story, figure)]


def _plane(landing: Landing, low: Floats, high: Floats, walls: bool) -> Flat:
    """A square takes the room of its axes too: the two boxes about the truth give the scale."""
    figure = cells.plane(landing, low, high, ["bias"], walls=walls).figure()
    if landing.rounding.d == 1:
        return figure
    x, y = figure.axes
    return replace(figure, axes=(replace(x, title="", ticks=()), y))


def key(scene: "CertificatesScene", landing: Landing) -> Key:
    strays = shared.STRAY_KEY if landing.answers.strays else ()
    bars = [] if scene.own else [("|", INK, "on a bar: exact chance"), *strays]
    if scene.d <= 3:
        return [*shared.CLOUD_KEY, *shared.OUTSIDE_KEY, *bars]
    walls = [] if scene.own else [("|", INK, "wall"), ("|", ALERT, "wall that cuts the ε₀-box")]
    return [("■", MUTED, "ε₀-box, coin by coin"), *walls, *bars]


def strip(scene: "CertificatesScene", total: int, bad: Ints) -> Panel:
    binned = total > strips.MAX_BINS
    title = f"All {total:,} certificates: × marks a bad one."
    if binned:
        size = total // strips.MAX_BINS
        title = f"All {total:,} certificates, in groups of {size:,}: × holds a bad one."
    handle = Handle("certificate", "Certificate", [scene.certificate], [0], [total - 1], 0, [0])
    return Panel(
        "certificates",
        f"{title} Click to choose r.",
        f"The bad {text.noun(len(bad), 'certificate is', 'certificates are')} "
        f"{', '.join(map(str, bad))}.",
        strips.certificate_strip(total, bad, None if scene.own else scene.certificate),
        strip=0.17,
        handle=replace(handle, magnets=bad.tolist() if binned else (), also={"own": "0"}),
    )
