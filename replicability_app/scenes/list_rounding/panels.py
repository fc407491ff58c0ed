"""The cloud of estimates on the partition."""

from typing import TYPE_CHECKING

from replicability_app import text
from replicability_app.engine.view import Panel
from replicability_app.figures import cells
from replicability_app.figures.bands import bands
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared import lens

if TYPE_CHECKING:
    from replicability_app.scenes.list_rounding.scene import ListRoundingScene


def pictures(scene: "ListRoundingScene", landing: Landing, n: int) -> list[Panel]:
    truth, answers = landing.truth, landing.answers
    titles = shared.bias_titles(scene.d)
    story = (
        f"{text.counted(scene.runs, 'estimate')} around the true bias {text.vector(truth)} "
        f"land on {text.counted(answers.seen, 'output')}."
    )
    if scene.d > 3:
        raw = bands(landing.estimates - truth, landing.rounding.tolerance, None)
        outputs = answers.points[answers.of_run] - truth
        rounded = bands(outputs, landing.rounding.side / 2, answers)
        return [
            Panel("raw", "Raw estimates", "Each row is one lab's noise.", raw, weight=0.7),
            Panel("bands", "After rounding, sorted by output", story, rounded, weight=1.1),
        ]
    cloud = min(1.5 / n**0.5, 0.55)  # room for three standard deviations
    corners = lens.whole(truth)
    overview = Panel(
        "overview",
        "All biases" if scene.d < 3 else f"Slice at coin 3 = {text.number(truth[2])}",
        f"The partition of all biases into cells of side {text.number(landing.rounding.side)}.",
        cells.plane(landing, *corners, titles, detail=False).figure(),
        weight=0.8,
        handle=lens.handle("bias", "True bias", truth, *corners, pin=False),
    )
    if scene.d == 3:
        space = cells.solid(landing, max(0.55 * scene.epsilon, cloud), titles)
        return [
            overview,
            Panel("space", "Around the truth (drag to turn)", story, space, weight=1.2),
        ]
    corners = lens.window(truth, max(1.1 * scene.epsilon, cloud), scene.lens)
    magnified = Panel(
        "magnifier",
        "Around the truth",
        story,
        cells.plane(landing, *corners, titles).figure(),
        weight=1.2,
        handle=lens.handle("bias", "True bias, finely", truth, *corners, pin=True),
    )
    return [overview, magnified]
