"""A lecture as a whole: the chapters of its article, and the review of its file."""

import zlib
from collections.abc import Collection, Mapping
from functools import lru_cache

from replicability_app.engine.formulas import formulas
from replicability_app.engine.markup import IMAGE_NAME, image_sources, rendered
from replicability_app.teaching.lectures import wording
from replicability_app.teaching.lectures.checking import MAX_LISTED, fatal_mistakes, problems
from replicability_app.teaching.lectures.lecture import PLACEHOLDER, Lecture, Step
from replicability_app.teaching.lectures.parts import Chapter, Option, Review
from replicability_app.teaching.lectures.prose import Passage, passages

IMAGES = "It must lie beside a file given with --lecture, and have at most 2 MB"


@lru_cache(maxsize=32)
def checksum(lecture: Lecture) -> str:
    return f"{zlib.crc32(repr(lecture).encode(errors='replace')):x}"


def chapters(lecture: Lecture, withheld: Collection[str]) -> list[Chapter]:
    steps = zip(lecture.ids, lecture.steps, passages(lecture), strict=False)
    return [_chapter(name, playable(step), own, name in withheld) for name, step, own in steps]


def playable(step: Step) -> Step:
    """A step that cannot be set up, which only a link can bring, becomes a slide that says so."""
    found = [problem for _, _, problem in fatal_mistakes(step)]
    return Step(step.title, ask=f"This step has a mistake: {found[0]}") if found else step


def _chapter(name: str, step: Step, own: list[Passage], withheld: bool) -> Chapter:
    asked, revealed = (wording.opening_numbers(step, after) for after in (False, True))
    right = [number for number, choice in enumerate(step.choices, 1) if choice.right]
    return chapter(name, step, own, asked, revealed, None if withheld else right)


def chapter(
    name: str,
    step: Step,
    own: list[Passage],
    asked: Mapping[str, str],
    revealed: Mapping[str, str],
    right: Collection[int] | None,
) -> Chapter:
    """Fill in the numbers from before and after the reveal. With `right` None, the answer is kept
    back."""
    return Chapter(
        name,
        wording.inline(step, step.title),
        [wording.paragraph(step, passage, asked) for passage in own],
        rendered(wording.as_asked(step)),
        [
            Option(wording.inline(step, choice.words), None, "right" if n in (right or ()) else "")
            for n, choice in enumerate(step.choices, 1)
        ],
        "" if right is None else rendered(wording.filled(step, step.answer, revealed)),
        bool(step.scene),
    )


def review(lecture: Lecture, edition: str, images: Collection[str]) -> Review:
    """`images` are the files that can be shown."""
    found = [(error.line, error.problem) for error in problems(lecture)]
    latex: list[tuple[int, str, bool]] = []
    for step in lecture.steps:
        for part, text in step.texts:
            line = step.lines.get(part, step.lines.get("title", 0))
            each = formulas(PLACEHOLDER.sub("1", text))
            latex += [(line + f.row, f.latex, f.display) for f in each if f.latex]
            found += [
                (line, f"the image “{source:.60}” is not shown. {IMAGES}")
                for source in image_sources(text)[:MAX_LISTED]
                if not ((name := IMAGE_NAME.fullmatch(source)) and name[1] in images)
            ]
    return Review(edition, found[:MAX_LISTED], latex, lecture.steps[0].macros)
