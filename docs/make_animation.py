"""Record the README's animation of a real drag: `python -m docs.make_animation`."""

import io
import math
from pathlib import Path

from PIL import Image

from benchmarks import harness


def main() -> None:
    frames: list[Image.Image] = []
    with harness.server() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/list-rounding")
        harness.settle(page)

        def drag(selector: str, path: list[tuple[float, float]]) -> None:
            x, y = page.locator(selector).last.evaluate(
                "e => (({x, y, width, height}) => [x + width / 2, y + height / 2])"
                "(e.getBoundingClientRect())"
            )
            page.mouse.move(x, y)
            page.mouse.down()
            for across, down in path:
                page.mouse.move(x + across, y + down)
                harness.settle(page)
                shot = Image.open(io.BytesIO(page.screenshot()))
                frames.append(shot.convert("RGB").resize((960, 540), Image.Resampling.LANCZOS))
            page.mouse.up()

        turns = [2 * math.pi * step / 30 for step in range(31)]
        drag("[data-handle]", [(52 * math.sin(t), -26 * math.sin(2 * t)) for t in turns])
        page.get_by_role("button", name="Hardest").click()
        drag("[data-control=d] .rx-thumb", [(5.1 * step, 0) for step in range(1, 9)])

    durations = [900] + [110] * 30 + [1100] + [450] * 6 + [1600]
    sample = Image.new("RGB", (960, 3 * 540))
    for row, index in enumerate((0, 31, -1)):
        sample.paste(frames[index], (0, 540 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("drag.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
