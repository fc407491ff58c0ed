"""A picture's geometry in words, for those who cannot see it."""

from collections.abc import Sequence

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import Answers
from replicability_core import ListRounding, Rounding

MAX_TOLD = 8  # cells
_WAYS = (("to the left", "to the right"), ("below", "above"))


def wall(rounding: Rounding) -> str:
    """Say how a rounding cuts up the space."""
    d, side = rounding.d, text.number(rounding.side)
    if d == 1:
        return f"A line is cut into cells of width {side}."
    cells = f"{'Squares' if d == 2 else 'Cubes'} of side {side}"
    if not isinstance(rounding, ListRounding):
        return f"{cells} form a grid, whose walls the certificate has slid."
    if rounding.block_size == 1:
        return f"{cells} form a grid, so {text.count(2**d)} meet at each corner."
    return f"{cells} lie in shifted {'rows' if d == 2 else 'rows and layers'}, like bricks."


def placed(center: Floats, point: Floats, side: float) -> str:
    """Say where a cell lies from a point. In space that depends on the view, so give its center."""
    if len(point) > 2:
        return f"centered on {text.vector(center)}"
    offsets = zip(_WAYS, (center - point).tolist(), strict=False)
    ways = [both[offset > 0] for both, offset in offsets if abs(offset) > 0.375 * side]
    return " and ".join(reversed(ways)) or "around it"


def listed(told: Sequence[str], total: int) -> str:
    rest = total - min(len(told), MAX_TOLD)
    return "; ".join([*told[:MAX_TOLD], *[f"and {rest:,} more"] * (rest > 0)])


def outputs(rounding: Rounding, truth: Floats, answers: Answers) -> str:
    """Say where each output's cell lies, and how many labs it has."""
    seen = answers.counts.nonzero()[0][:MAX_TOLD]
    told = [
        f"{answers.letters[i]}, {placed(center, truth, rounding.side)}, has {answers.counts[i]:,}"
        for i, center in zip(seen, rounding.round(answers.points[seen]), strict=True)
    ]
    return f"{wall(rounding)} Seen from the true bias, {listed(told, answers.seen)}."


def rows(answers: Answers) -> str:
    sizes = sorted(answers.counts[answers.counts > 0].tolist(), reverse=True)
    bands = listed([f"{size:,}" for size in sizes[:MAX_TOLD]], len(sizes)).replace(";", ",")
    return (
        "A table has a row for each lab, and a column for each coin, shaded by its answer. "
        f"Equal rows form bands, of these heights: {bands}."
    )
