"""The one palette, and how a figure adapts to a dark theme or a projector."""

from typing import Any


def _rgb(red: int, green: int, blue: int) -> str:
    return f"rgba({red},{green},{blue},1)"


INK = _rgb(27, 36, 48)
MUTED = _rgb(88, 99, 114)
FAINT = _rgb(208, 214, 222)
PAPER = _rgb(255, 255, 255)
ALERT = _rgb(198, 40, 40)
CLEAR = "rgba(0,0,0,0)"

# The first six are Okabe and Ito's color-blind safe set. Letters tell the later ones apart.
SERIES = (
    _rgb(0, 114, 178),
    _rgb(230, 159, 0),
    _rgb(0, 158, 115),
    _rgb(204, 121, 167),
    _rgb(86, 180, 233),
    _rgb(213, 94, 0),
    _rgb(120, 94, 240),
    _rgb(190, 176, 20),
    _rgb(140, 100, 60),
    _rgb(60, 190, 180),
    _rgb(170, 60, 120),
    _rgb(110, 140, 40),
)

_DARK = {
    light[:-2]: dark[:-2]
    for light, dark in [
        (INK, _rgb(236, 240, 245)),
        (MUTED, _rgb(165, 176, 190)),
        (FAINT, _rgb(66, 75, 89)),
        (PAPER, _rgb(16, 20, 27)),
        (ALERT, _rgb(255, 122, 112)),
        (SERIES[0], _rgb(52, 140, 224)),
    ]
}
_COLOR_KEYS = {"color", "fillcolor", "gridcolor", "linecolor", "bgcolor"}
_SIZE_KEYS = {"size", "width", "l", "r", "t", "b"}


def series(index: int) -> str:
    """Return a color for any index. The first four never repeat: witnesses get those."""
    return SERIES[index if index < 4 else 4 + (index - 4) % (len(SERIES) - 4)]


def tint(color: str, opacity: float) -> str:
    return f"{color.rpartition(',')[0]},{opacity:g})"


def darkened(color: str) -> str:
    """Return the dark theme's version of a color."""
    head, comma, opacity = color.rpartition(",")
    return _DARK.get(head + comma, head + comma) + opacity


def restyled(node: dict[str, Any], *, dark: bool, scale: float) -> dict[str, Any]:
    """Copy a figure for a theme, with type, lines, markers and margins times `scale`."""
    result = dict(node)
    for key, value in node.items():
        if isinstance(value, dict):
            result[key] = restyled(value, dark=dark, scale=scale)
        elif key in ("data", "annotations"):
            result[key] = [restyled(item, dark=dark, scale=scale) for item in value]
        elif key in _SIZE_KEYS:
            result[key] = value * scale
        elif dark and key in _COLOR_KEYS:
            result[key] = darkened(value)
        elif dark and key == "colorscale":
            result[key] = [[stop, darkened(color)] for stop, color in value]
    return result
