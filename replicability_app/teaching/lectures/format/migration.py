"""Steps that older links name in another way. An id was once made of a title's whole line, with
its comments and its `{…}`."""

import hashlib
from collections.abc import Mapping, Sequence

from replicability_app.teaching.lectures.format.keys import ids_for
from replicability_app.teaching.lectures.format.lecture import Step


def digest(step_id: str) -> str:
    """Only this is kept of a former id, which may hold the words of a comment."""
    return hashlib.sha256(step_id.encode(errors="replace")).hexdigest()[:16]


def former_ids(text: str, steps: Sequence[Step]) -> Mapping[str, str]:
    rows = text.split("\n")
    titled = [step for step in steps if "id" not in step.lines]
    taken = [step.id for step in steps if "id" in step.lines]
    former = ids_for([rows[step.title[0].number - 1] for step in titled], taken)
    return {
        digest(old): step.id for old, step in zip(former, titled, strict=True) if old != step.id
    }
