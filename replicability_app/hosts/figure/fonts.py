"""The figures' font. It comes with Matplotlib, so every machine draws the same."""

import base64
import html
import importlib.util
import io
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FAMILY = "DejaVu Sans"
_FILES = {400: "DejaVuSans.ttf", 700: "DejaVuSans-Bold.ttf"}  # by weight


def folder() -> Path:
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"


def advances() -> list[dict[str, float]]:
    """Return each character's width as a share of the type's size: regular, and then bold."""
    fonts = (TTFont(folder() / name) for name in _FILES.values())
    return [
        {
            chr(code): font["hmtx"][glyph][0] / font["head"].unitsPerEm
            for code, glyph in font.getBestCmap().items()
        }
        for font in fonts
    ]


def embedded_in(svg: str) -> str:
    """Add the characters that the picture uses."""
    rules = ""
    for weight, name in _FILES.items():
        font, file = TTFont(folder() / name, recalcTimestamp=False), io.BytesIO()
        subsetter = subset.Subsetter(subset.Options(drop_tables=["FFTM", "MATH"]))
        subsetter.populate(text=html.unescape(svg))
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
        source = f"data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()}"
        rules += f'@font-face{{font-family:"{FAMILY}";font-weight:{weight};src:url({source})}}'
    return svg.replace("\n", f"\n<style>{rules}</style>\n", 1)
