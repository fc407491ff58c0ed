"""The walls that a certificate slides, and the strip of all certificates."""

from dataclasses import replace
from typing import TYPE_CHECKING

from replicability_app import text
from replicability_app.drawing.marks import Ints
from replicability_app.engine.view import Handle, Panel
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
        close = strips.coordinate_strips(landing, 2 * near, cloud=True, walls=walls)
        return [
            Panel("outputs", "Walls and outputs", story, whole),
            Panel("estimates", "Magnified: the estimates", story, close),
        ]
    corners = lens.window(truth, far, scene.lens)
    flat = [shared.flat_title(scene.d)]
    around = Panel(
        "around",
        "Drag the truth" if scene.d < 3 else f"Slice at coin 3 = {text.number(truth[2])}",
        story,
        cells.plane(landing, *corners, flat, walls=walls).figure(),
        main=True,
        handle=lens.handle("bias", "True bias", truth, *corners, pin=True),
    )
    if scene.d == 3:
        space = cells.solid(landing, truth - near, truth + near, titles, walls=walls).figure()
        return [around, Panel("space", "Magnified (drag to turn)", story, space)]
    figure = cells.plane(landing, truth - near, truth + near, flat, walls=walls).figure()
    return [around, Panel("magnifier", "Magnified: is the ε₀-box cut?", story, figure)]


def strip(scene: "CertificatesScene", total: int, bad: Ints) -> Panel:
    binned = total > strips.MAX_BINS
    title = f"All {total:,} certificates" + f", {total // strips.MAX_BINS} to a box" * binned
    handle = Handle("certificate", "Certificate", [scene.certificate], [0], [total - 1], 0, [0])
    return Panel(
        "certificates",
        f"{title}: × {'holds a bad one' if binned else 'is bad'}. Click one.",
        f"The bad certificates are {', '.join(map(str, bad))}.",
        strips.certificate_strip(total, bad, None if scene.own else scene.certificate),
        strip=0.21,
        handle=replace(handle, magnets=bad.tolist() if binned else (), also={"own": "0"}),
    )
