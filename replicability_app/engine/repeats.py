"""Large marks that a browser has already are not sent again. The server keeps nothing for that: a
mark is known by a digest of its content, and a request lists the digests that the browser has."""

import hashlib
import pickle
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from replicability_app.engine.view import Panel

LARGE = 200  # numbers


def without_repeats(
    panels: Sequence[Panel], known: Collection[str]
) -> tuple[list[Panel], list[list[str]]]:
    """Return the panels without their known marks, and each panel's digests: one for each mark
    that it had, which is empty for a small mark."""
    digests = [[*map(_digest, panel.figure.marks)] if panel.figure else [] for panel in panels]
    return [_without(*pair, known) for pair in zip(panels, digests, strict=True)], digests


def _digest(mark: Any) -> str:
    if mark.points.size < LARGE and mark.kind not in ("faces", "heat"):
        return ""
    return hashlib.blake2b(pickle.dumps(mark), digest_size=8).hexdigest()


def _without(panel: Panel, digests: Sequence[str], known: Collection[str]) -> Panel:
    if not panel.figure or not any(digest and digest in known for digest in digests):
        return panel
    marks: Any = [
        m for m, d in zip(panel.figure.marks, digests, strict=True) if not d or d not in known
    ]
    return replace(panel, figure=replace(panel.figure, marks=marks))
