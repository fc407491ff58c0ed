"""A rotatable 3D figure. Many cubes share one mesh."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from replicability_app.figures.palette import FAINT, INK, MUTED, PAPER, tint
from replicability_app.figures.plot import Figure, Floats, base_layout, plain, with_gaps

_VERTICES = np.array(list(itertools.product([0, 1], repeat=3)))
_FACES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
_EDGE_PATH = [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4]


class Space:
    def __init__(
        self,
        low: ArrayLike,
        high: ArrayLike,
        titles: Sequence[str],
        *,
        ticks: bool = True,
        zoom: float = 1,
    ) -> None:
        zoom *= 0.86 if ticks else 1  # room for the axes' titles in a narrow panel
        self._traces: list[dict[str, Any]] = []
        self._scene: dict[str, Any] = {
            "aspectmode": "cube",
            "dragmode": "turntable",
            "hovermode": False,
            "camera": {
                "eye": {"x": 1.15 / zoom, "y": -1.8 / zoom, "z": 0.85 / zoom},
                "center": {"z": -0.1 * ticks},
            },
            "annotations": [],
        }
        ranges = np.column_stack([np.broadcast_to(low, 3), np.broadcast_to(high, 3)]).tolist()
        for name, limits, title in zip("xyz", ranges, titles, strict=True):
            self._scene[f"{name}axis"] = {
                "range": limits,
                "title": {"text": plain(title)},
                "color": MUTED,
                "gridcolor": FAINT,
                "nticks": 4,
                "tickfont": {"size": 13},
                "showticklabels": ticks,
                "showgrid": ticks,
                "zeroline": False,
                "showspikes": False,
            }

    def figure(self) -> Figure:
        margin = dict.fromkeys("lrtb", 0)
        return {
            "data": self._traces,
            "layout": base_layout() | {"margin": margin, "scene": self._scene},
        }

    def _add(self, kind: str, points: ArrayLike, **style: Any) -> None:
        x, y, z = np.array(np.reshape(points, (-1, 3)).T, dtype=np.float64, order="C")
        if len(x):
            self._traces.append({"type": kind, "x": x, "y": y, "z": z, **style})

    def faces(self, quads: Floats, color: str, opacity: float = 1) -> None:
        """Draw (m, 4, 3) quadrilaterals."""
        first = 4 * np.arange(len(quads))
        self._add(
            "mesh3d",
            quads,
            i=np.concatenate([first, first]),
            j=np.concatenate([first + 1, first + 2]),
            k=np.concatenate([first + 2, first + 3]),
            color=color,
            opacity=opacity,
            flatshading=True,
            lighting={"ambient": 0.72, "diffuse": 0.45, "specular": 0, "facenormalsepsilon": 0},
        )

    def solids(self, low: ArrayLike, high: ArrayLike, color: str, opacity: float = 1) -> None:
        self.faces(_vertices(low, high)[:, _FACES].reshape(-1, 4, 3), color, opacity)

    def wires(self, low: ArrayLike, high: ArrayLike, color: str = INK, width: float = 3) -> None:
        paths = with_gaps(_vertices(low, high)[:, _EDGE_PATH])
        self._add("scatter3d", paths, mode="lines", line={"color": color, "width": width})

    def dots(
        self, points: ArrayLike, color: str = INK, size: float = 2.5, symbol: str = "circle"
    ) -> None:
        marker = {"color": color, "size": size, "symbol": symbol}
        self._add("scatter3d", points, mode="markers", marker=marker)

    def labels(self, points: ArrayLike, labels: Sequence[str], size: float = 18) -> None:
        """Write labels that no solid hides."""
        for (x, y, z), label in zip(np.reshape(points, (-1, 3)).tolist(), labels, strict=True):
            font = {"color": INK, "size": size, "weight": 700}
            self._scene["annotations"].append(
                {"x": x, "y": y, "z": z, "text": plain(label), "showarrow": False, "font": font}
                | {"bgcolor": tint(PAPER, 0.75)}
            )


def _vertices(low: ArrayLike, high: ArrayLike) -> Floats:
    lower, upper = np.reshape(low, (-1, 1, 3)), np.reshape(high, (-1, 1, 3))
    return np.asarray(lower + _VERTICES * (upper - lower), dtype=np.float64)
