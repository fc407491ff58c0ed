"""People's names for labs and coins, cut to fit without becoming alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise


def shortened(names: Sequence[str], most: int) -> list[str]:
    """Cut different names to about `most` characters, keeping the part that tells each apart."""
    shared = dict.fromkeys(names, 0)
    if max(map(len, names), default=0) <= most:
        return list(names)
    for pair in pairwise(sorted(shared)):
        differ = (i for i, (a, b) in enumerate(zip(*pair, strict=False)) if a != b)
        alike = next(differ, len(pair[0]))
        for name in pair:
            shared[name] = max(shared[name], alike)
    cuts = [_around(name, shared[name], most) for name in names]
    uses = Counter(cuts)
    return [cut if uses[cut] == 1 else f"{cut} #{i}" for i, cut in enumerate(cuts, 1)]


def _around(name: str, place: int, most: int) -> str:
    if len(name) <= most:
        return name
    if place < most - 1:
        return f"{name[: most - 1]}…"
    head = most // 3
    room = most - head - 2
    start = place - room // 2
    if start + room + 1 >= len(name):
        return f"{name[:head]}…{name[-room - 1 :]}"
    return f"{name[:head]}…{name[start : start + room]}…"


def listed(names: Sequence[str], most: int = 2) -> str:
    """Quote the first few names, and count the rest."""
    parts = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
