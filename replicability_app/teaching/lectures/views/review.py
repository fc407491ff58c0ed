"""A file's problems, for its author."""

from collections.abc import Collection

from replicability_app.teaching.lectures.dealing import deck_of, formulas_of, problems_of
from replicability_app.teaching.lectures.format.lecture import PLACEHOLDER, Lecture
from replicability_app.teaching.lectures.views.parts import Review

MAX_LISTED = 200


def review(lecture: Lecture, images: Collection[str] = (), *, whole: bool) -> Review:
    """`images` are the files that can be shown."""
    edition = f"{deck_of(lecture).edition} {len(lecture.problems)}"
    if not whole:
        return Review(edition)
    problems = [(each.line, each.words) for each in problems_of(lecture, images)[:MAX_LISTED]]
    distinct = {(latex, display): line for line, latex, display in reversed(formulas_of(lecture))}
    formulas = [
        (n, PLACEHOLDER.sub("1", latex), display) for (latex, display), n in distinct.items()
    ]
    return Review(edition, problems, formulas)
