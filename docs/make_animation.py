"""Record the README's animation, frame by frame: `python -m docs.make_animation`."""

import io
from pathlib import Path

from PIL import Image

from benchmarks import harness

STEPS = 25
_SLIDE = "(input, to) => ((input.value = to), input.dispatchEvent(new Event('input')))"


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with harness.server() as server, harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/?round=0")
        harness.settle(page)
        for name, steps, pace in [("story", 2 * STEPS, 130), ("round", STEPS, 90)]:
            for step in range(steps + 1):
                page.locator(f"input[name={name}]").evaluate(_SLIDE, step / steps)
                harness.settle(page)
                shot = Image.open(io.BytesIO(page.screenshot()))
                frames.append(shot.convert("RGB").resize((960, 540), Image.Resampling.LANCZOS))
                durations.append(1200 if step == steps else pace)

    sample = Image.new("RGB", (960, 4 * 540))
    for row, index in enumerate((STEPS // 2, 2 * STEPS, -STEPS // 2, -1)):
        sample.paste(frames[index], (0, 540 * row))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).with_name("collapse.gif")
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
