"""Color tokens. `web/render/tokens.css` gives each its value, in every theme."""

from functools import lru_cache
from typing import NewType

# A token, with an opacity after a slash if it has one: "ink", "series3/0.5".
Color = NewType("Color", str)

INK = Color("ink")
MUTED = Color("muted")
FAINT = Color("faint")
PAPER = Color("paper")
ALERT = Color("alert")
CLEAR = Color("")
SERIES = tuple(Color(f"series{index}") for index in range(12))


def series(index: int) -> Color:
    """Return a color for any index. The first four never repeat: witnesses get those."""
    return SERIES[index if index < 4 else 4 + (index - 4) % (len(SERIES) - 4)]


@lru_cache(maxsize=1024)
def tint(color: Color, opacity: float) -> Color:
    return Color(f"{color.partition('/')[0]}/{opacity:g}")
