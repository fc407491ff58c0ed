"""A flat figure, built from a few kinds of mark.

Figures are plain dictionaries, since `go.Figure` spends longer validating one than a scene
spends computing it. Many shapes share one trace, with NaN between them.
"""

import html
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from replicability_app import text
from replicability_app.figures.palette import CLEAR, FAINT, INK, MUTED, PAPER, SERIES

Figure: TypeAlias = dict[str, Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Ticks: TypeAlias = Mapping[float, str] | None  # None chooses round numbers; {} shows none

FONT = '"Source Sans", "Source Sans Pro", Helvetica, Arial, sans-serif'
TYPE_SIZE = 15


def base_layout() -> dict[str, Any]:
    return {
        "font": {"family": FONT, "size": TYPE_SIZE, "color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
    }


def plain(label: str) -> str:
    """Keep Plotly from reading a label as markup."""
    return html.escape(label, quote=False)


def decades(low: float, high: float, most: int = 5) -> dict[float, str]:
    """Ticks for an axis that carries base-10 logarithms, which reach past any float."""
    steps = (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200)
    step = next(s for s in steps if (high - low) / s <= most)
    powers = range(math.ceil(low / step - 1e-9) * step, math.floor(high + 1e-9) + 1, step)
    return {p: f"{10**p:,}" if -2 <= p <= 3 else text.power(10, p) for p in powers}


class Plot:
    def __init__(
        self,
        x: Sequence[float],
        y: Sequence[float],
        *,
        square: bool = False,
        titles: tuple[str, str] = ("", ""),
        x_ticks: Ticks = None,
        y_ticks: Ticks = None,
        framed: bool = True,
        grid: bool = False,
        right: float = 14,
    ) -> None:
        self._traces: list[dict[str, Any]] = []
        # Far finer than a pixel, yet a third as long to send.
        self._decimals = text.decimals_for(min(abs(x[1] - x[0]), abs(y[1] - y[0]))) + 2
        least = 4 if y_ticks is None else 0  # so that the plot area keeps still as ticks change
        x_ticks = _round_ticks(x) if x_ticks is None else x_ticks
        y_ticks = _round_ticks(y) if y_ticks is None else y_ticks
        widest = max([least, *map(len, y_ticks.values())])
        margin = {
            "l": 10 + 8 * widest + 22 * bool(titles[1]),
            "r": right,
            "t": 8,
            "b": 8 + 20 * (x_ticks != {}) + 20 * bool(titles[0]),
            "autoexpand": False,
        }
        self._layout = base_layout() | {
            "margin": margin,
            "xaxis": _axis(x, titles[0], x_ticks, framed),
            "yaxis": _axis(y, titles[1], y_ticks, framed),
        }
        if square:
            self._layout["xaxis"] |= {"constrain": "domain"}
            self._layout["yaxis"] |= {
                "constrain": "domain",
                "scaleanchor": "x",
                "constraintoward": "top",
            }
        if grid:
            self.segments([[[x[0], at], [x[1], at]] for at in y_ticks], FAINT, 1)

    def figure(self) -> Figure:
        return {"data": self._traces, "layout": self._layout}

    def _scatter(self, points: ArrayLike, **style: Any) -> None:
        x, y = np.array(np.reshape(points, (-1, 2)).T, np.float64, order="C").round(self._decimals)
        if len(x):
            self._traces.append({"type": "scatter", "x": x, "y": y, **style})

    def line(
        self, points: ArrayLike, color: str = INK, width: float = 2, dash: str = "solid"
    ) -> None:
        self._scatter(points, mode="lines", line={"color": color, "width": width, "dash": dash})

    def curve(
        self, x: ArrayLike, y: ArrayLike, color: str = INK, width: float = 3, dash: str = "solid"
    ) -> None:
        self.line(np.column_stack(np.broadcast_arrays(x, y)), color, width, dash)

    def segments(
        self, paths: ArrayLike, color: str = INK, width: float = 2, dash: str = "solid"
    ) -> None:
        """Draw (m, points, 2) separate paths."""
        self.line(with_gaps(np.asarray(paths, dtype=np.float64)), color, width, dash)

    def polygons(
        self,
        outlines: ArrayLike,
        fill: str = CLEAR,
        edge: str = CLEAR,
        width: float = 1,
        dash: str = "solid",
    ) -> None:
        """Draw (m, vertices, 2) closed shapes."""
        shapes = np.asarray(outlines, dtype=np.float64)
        line = {"color": edge, "width": width * (edge != CLEAR), "dash": dash}
        self._scatter(with_gaps(shapes), mode="lines", fill="toself", fillcolor=fill, line=line)

    def boxes(
        self,
        low: ArrayLike,
        high: ArrayLike,
        fill: str = CLEAR,
        edge: str = CLEAR,
        width: float = 1,
        dash: str = "solid",
    ) -> None:
        """Draw rectangles from their (m, 2) or (2,) lower and upper corners."""
        ends = np.concatenate([np.reshape(low, (-1, 2)), np.reshape(high, (-1, 2))], axis=1)
        self.polygons(ends[:, [[0, 1], [2, 1], [2, 3], [0, 3]]], fill, edge, width, dash)

    def dots(
        self,
        points: ArrayLike,
        color: str = INK,
        size: float = 5,
        symbol: str = "circle",
        edge: str = CLEAR,
        width: float = 1.5,
    ) -> None:
        """Draw markers: circle, diamond, or the strokes x-thin and cross-thin."""
        line = {"color": edge, "width": width * (edge != CLEAR)}
        marker = {"color": color, "size": size, "symbol": symbol, "line": line}
        self._scatter(points, mode="markers", marker=marker)

    def labels(
        self,
        points: ArrayLike,
        labels: Sequence[str],
        color: str = INK,
        size: float = TYPE_SIZE,
        position: str = "middle center",
        bold: bool = False,
    ) -> None:
        self._scatter(
            points,
            mode="text",
            text=[plain(label) for label in labels],
            textposition=position,
            textfont={"color": color, "size": size, "weight": 700 if bold else 400},
            cliponaxis=False,
        )

    def heat(self, values: Floats, limit: float) -> None:
        """Shade cell (row i, column j), centered on (j + 1, i + 1), from -limit to limit."""
        levels = np.rint(np.clip(values / limit, -1, 1) * 20).astype(np.int8, order="C")
        self._traces.append(
            {
                "type": "heatmap",
                "z": levels,
                "x0": 1,
                "y0": 1,
                "zmin": -20,
                "zmax": 20,
                "colorscale": [[0, SERIES[0]], [0.5, PAPER], [1, SERIES[5]]],
                "showscale": False,
            }
        )


def with_gaps(paths: Floats) -> Floats:
    """Join (m, points, dimensions) paths into one, with NaN between them."""
    gaps = np.full((len(paths), 1, paths.shape[-1]), np.nan)
    return np.concatenate([paths, gaps], axis=1).reshape(-1, paths.shape[-1])


def _round_ticks(limits: Sequence[float]) -> dict[float, str]:
    low, high = sorted(limits)
    unit = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * m for m in (1, 2, 5, 10) if (high - low) / (unit * m) < 5.3)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ticks = {
        m * step: f"{m * step:.10f}".rstrip("0").rstrip(".").replace("-", "−") for m in multiples
    }
    crowded = len(ticks) > 2 and sum(map(len, ticks.values())) > 24
    return dict(list(ticks.items())[:: 1 + crowded])


def _axis(
    limits: Sequence[float], title: str, ticks: Mapping[float, str], framed: bool
) -> dict[str, Any]:
    return {
        "type": "linear",
        "range": [float(limits[0]), float(limits[1])],
        "title": {"text": plain(title), "standoff": 4, "font": {"size": TYPE_SIZE}},
        "color": MUTED,
        "showgrid": False,
        "zeroline": False,
        "showline": framed,
        "linecolor": FAINT,
        "mirror": framed,
        "ticks": "",
        "tickangle": 0,
        "tickmode": "array",
        "tickvals": list(ticks),
        "ticktext": [plain(label) for label in ticks.values()],
        "showticklabels": bool(ticks),
    }
