"""The cloud of estimates on the partition, or in many dimensions as rows."""

from dataclasses import replace
from typing import TYPE_CHECKING

from replicability_app import text
from replicability_app.engine.view import Panel
from replicability_app.figures import bands, cells
from replicability_app.figures.cells import Landing
from replicability_app.scenes.list_rounding.one_lab import NewestLab
from replicability_app.scenes.shared import lens
from replicability_app.scenes.shared.coin_scene import bias_titles
from replicability_app.scenes.shared.collapse import CLOCK

if TYPE_CHECKING:
    from replicability_app.scenes.list_rounding.scene import ListRoundingScene


def pictures(
    scene: "ListRoundingScene", landing: Landing, newest: NewestLab | None
) -> tuple[Panel, Panel]:
    """Return a small picture and the main one."""
    story = (
        f"{text.counted(len(landing.estimates), 'estimate')} around the true bias "
        f"{text.vector(landing.truth)}, and {text.counted(landing.answers.seen, 'output')}."
    )
    if scene.d >= scene.rows_from:
        small, main = _rows(scene, landing, story)
        return newest.panel(main=True) if newest else small, main
    small = newest.panel(main=False) if newest else _overview(scene, landing)
    corners = lens.window(landing.truth, scene.reach, scene.lens, axes=3)
    sketch = (cells.solid if scene.d == 3 else cells.plane)(
        landing, *corners, bias_titles(scene.d), clock=CLOCK
    )
    if newest:
        newest.draw(sketch, *corners)
    main = Panel(
        "magnifier",
        "Around the true bias: drag the ring",
        story,
        scene.held(sketch.figure()),
        weight=1.45,
        handle=lens.handle("bias", "True bias, finely", landing.truth, *corners, pin=True),
    )
    return small, replace(
        main, name="space", title=f"{main.title}, or turn"
    ) if scene.d == 3 else main


def _overview(scene: "ListRoundingScene", landing: Landing) -> Panel:
    corners = lens.whole(landing.truth)
    return Panel(
        "overview",
        "All biases" if scene.d < 3 else f"Slice at coin 3 = {text.number(landing.truth[2])}",
        f"The partition of all biases into cells of side {text.number(landing.rounding.side)}.",
        cells.plane(landing, *corners, [""], detail=False).figure(),
        weight=0.72,
        handle=lens.handle("bias", "True bias", landing.truth, *corners, pin=False),
    )


def _rows(scene: "ListRoundingScene", landing: Landing, story: str) -> tuple[Panel, Panel]:
    raw = (landing.estimates - landing.truth) * scene.n**0.5 / 1.25  # 2.5 standard deviations
    outputs = (landing.answers.points - landing.truth) / (landing.rounding.side / 2)
    noise = bands.noise(raw, landing.outside, "")
    settling = bands.bands(outputs, landing.answers, raw=raw, clock=CLOCK)
    return (
        Panel("raw", "Raw estimates", "Each row is one lab's noise.", noise, weight=0.72),
        Panel("bands", "Rounding turns the noisy rows into bands", story, settling, weight=1.45),
    )
