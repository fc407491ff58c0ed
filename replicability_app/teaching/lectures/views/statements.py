"""Which of a slide's paragraphs stay in view, across its top, while a proof goes on below."""

import re
from collections.abc import Sequence

from replicability_app.markup.html import plain
from replicability_app.teaching.lectures.deck import Click
from replicability_app.teaching.lectures.views.parts import Paragraph

# The most letters before a statement that stay with it: on a slide of text, and over a picture.
_LEAD, _LEAD_OVER_PICTURE = 500, 160


def statement_and_rest(
    click: Click, last: Click
) -> tuple[Sequence[Paragraph], Sequence[Paragraph]]:
    """`last` is the step's last click. Long words before the statement make way for its proof."""
    shown, whole = click.paragraphs, last.paragraphs
    starts = [n for n, each in enumerate(shown) if each.kind == "statement" and each.heading]
    proofs = [n for n, each in enumerate(whole) if each.kind == "proof" and each.heading]
    begun = [n for n in proofs if n < len(shown)]
    if proofs:
        start = _proved_by(whole, begun[-1] if begun else proofs[0])
    else:
        start = 0 if starts == [0] else None
    if start not in starts:
        return (), shown
    end = start + 1
    while end < len(shown) and shown[end].kind == "statement" and not shown[end].heading:
        end += 1
    lead = sum(len(plain(each.heading + each.html)) for each in shown[:start])
    is_short = lead <= (_LEAD_OVER_PICTURE if click.picture.scene else _LEAD)
    if is_short and not any(each.kind == "proof" for each in shown[:start]):
        return shown[:end], shown[end:]
    return (shown[start:end], shown[end:]) if begun else ((), shown)


def _proved_by(paragraphs: Sequence[Paragraph], proof: int) -> int | None:
    """Return the statement that a proof's heading names, or else the last one before it."""
    before = [
        n for n, each in enumerate(paragraphs[:proof]) if each.kind == "statement" and each.heading
    ]
    heading = re.sub(r"\W", "-", plain(paragraphs[proof].heading).lower())
    named = [n for n in before if re.search(rf"{re.escape(paragraphs[n].anchor)}(?!-?\d)", heading)]
    return max(named or before, default=None)
