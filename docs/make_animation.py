"""Record the README's animation, frame by frame: `python -m docs.make_animation`."""

import io
from pathlib import Path

from PIL import Image

from benchmarks import harness

STEPS = 25


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with harness.server() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for d in (2, 10):
            page.goto(f"{server.url}/?d={d}&round=0")
            harness.settle(page)
            for step in range(0, STEPS + 1, 1 if d == 2 else 5):
                page.locator("input[name=round]").fill(f"{step / STEPS:g}")
                harness.settle(page)
                shot = Image.open(io.BytesIO(page.screenshot()))
                frames.append(shot.convert("RGB").resize((960, 540), Image.Resampling.LANCZOS))
                durations.append(1500 if step in (0, STEPS) else 90 if d == 2 else 220)

    sample = Image.new("RGB", (960, 4 * 540))
    for row, index in enumerate((0, STEPS, -3, -1)):
        sample.paste(frames[index], (0, 540 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("collapse.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
