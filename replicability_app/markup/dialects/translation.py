"""From a file's text to plain lines, with all that is private set apart."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from replicability_app.markup.citations import keys_in
from replicability_app.markup.dialects import rules
from replicability_app.markup.dialects.blocks import Blocks
from replicability_app.markup.dialects.comments import notes_among
from replicability_app.markup.dialects.definitions import without_definitions
from replicability_app.markup.dialects.front_matter import VERSION, front_matter
from replicability_app.markup.dialects.migration import migrated
from replicability_app.markup.dialects.references import listed_references, without_references
from replicability_app.markup.dialects.scanning import scanned
from replicability_app.markup.dialects.slides import UNTITLED, Slides
from replicability_app.markup.document import Document
from replicability_app.markup.lines import Line, Lines, Problem, joined, numbered
from replicability_app.markup.macros import needed

_SIGNS_OF_MYST = re.compile(
    r"(?m)^(?:[`:]{3,}\{[\w:-]+\}|\([\w:.-]+\)=$|\+\+\+|jupytext:|kernelspec:|myst:)|\{[\w:]+\}`"
)


@dataclass(frozen=True)
class Translation:
    """In its `lines`, each step begins with `## Title`, and each block with `::: kind`."""

    title: str
    byline: Mapping[str, str]  # its author, its date and the like
    version: int
    ruled: bool  # rules stand between its slides
    lines: Lines
    notes: Lines
    definitions: Mapping[str, Lines]  # of footnotes and links
    references: Mapping[str, Lines]  # by key
    macros: Mapping[str, str]  # those that stand before the first step, or in the notes
    problems: tuple[Problem, ...]

    @property
    def foreign_markup_is_text(self) -> bool:
        return self.version < 3

    @property
    def public_text(self) -> str:
        """A file that shows the same, and holds only what it shows."""
        body = joined(self.lines)
        used = (lines for name, lines in self.definitions.items() if name in body.lower())
        body += "".join(map(joined, used))
        cited = keys_in(body) & self.references.keys()
        said = {**self.byline, "references": {k: joined(self.references[k]) for k in sorted(cited)}}
        more = "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in said.items() if v)
        macros = needed(self.title + more + body, self.macros)
        title = self.title if self.version < 3 else json.dumps(self.title, ensure_ascii=False)
        front = f"---\ntitle: {title}\nversion: {self.version}\n{more}---\n"
        return front + (f"$${macros}$$\n\n" if macros else "") + body.rstrip("\n") + "\n"


def normalized(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\0", "")
    return re.sub(r"(?m)^(#+|-)[\u00a0\u202f]", r"\1 ", text)  # as Alt+Space types


def translated(text: str) -> Translation:
    front = front_matter(text := normalized(text))
    version, body = front.version or VERSION, "\n".join(text.split("\n")[front.length :])
    old = version < 3
    scan, blocks = scanned(body, front.length + 1, old=old), Blocks(old)
    lines = list(blocks.plain(scan.lines))
    if old:
        lines = list(migrated(lines, titled=bool(front.title)))
    slides = Slides(rules.slicing_of(lines, front.fields), bool(_SIGNS_OF_MYST.search(text)))
    slides.read(lines)
    ruled = slides.slicing != "headings"
    spoken, unused = notes_among(scan.comments, ruled)
    problems = [*front.problems, *scan.problems, *blocks.problems, *slides.problems, *unused]

    hidden = slides.hidden + [each.line for each in scan.comments if each.hides_its_slide]
    if rules.hides(front.fields):
        hidden += [line.number for line in slides.lines if not line.blank][:1]
    notes = sorted([*blocks.notes, *slides.notes, *spoken], key=lambda line: line.number)
    lines, notes = (_outside(hidden, slides.lines, each) for each in (slides.lines, notes))
    references = listed_references(front.fields.get("references"))
    lines, notes = (without_references(each, references, problems) for each in (lines, notes))
    definitions: dict[str, Lines] = {}
    lines = without_definitions(lines, definitions, problems, lazy=True)
    notes = without_definitions(notes, definitions, problems, lazy=False)

    title, lines = _titled(front.title, _without_empty_slides(lines), ruled)
    document = Document({}, old)
    document.html(numbered(front.macros, 1))
    # Words before the first step make a step of their own, unless they only define macros.
    before = tuple(takewhile(lambda line: line.level != 2, lines))
    if document.html(before):
        first = next(line.number for line in before if not line.blank)
        lines.insert(0, Line(first, f"## {title or 'Introduction'}"))
    else:
        lines = lines[len(before) :]
    document.html(tuple(notes))
    return Translation(
        title,
        front.byline,
        version,
        ruled,
        tuple(lines),
        tuple(notes),
        definitions,
        references,
        document.macros,
        (*problems,),
    )


def _outside(hidden: list[int], slides: list[Line], lines: Iterable[Line]) -> list[Line]:
    """Return the lines that share no slide with one of the `hidden` line numbers."""
    starts = [line.number for line in slides if line.level in (1, 2)]
    gone = {bisect_right(starts, number) for number in hidden}
    return [line for line in lines if bisect_right(starts, line.number) not in gone]


def _without_empty_slides(lines: list[Line]) -> list[Line]:
    """Drop each slide that has neither a title nor words, as after a last rule."""

    def is_empty(index: int) -> bool:
        after = rules.following(lines, index)
        return after is rules.NO_LINE or after.level in (1, 2)

    return [line for n, line in enumerate(lines) if not (line.text == UNTITLED and is_empty(n))]


def _titled(title: str, lines: list[Line], ruled: bool) -> tuple[str, list[Line]]:
    """A first `#` is the lecture's title. If it is no more than that, it is no step."""
    first = next((line for line in lines if line.level in (1, 2)), None)
    if first and first.heading and first.level == 1:
        title = title or first.heading.words
        only = sum(line.level == 1 for line in lines) == 1
        if only and title == first.heading.words and not ruled:
            lines = [line for line in lines if line is not first]
    return title, [replace(e, text=f"#{e.text}") if e.level == 1 else e for e in lines]
