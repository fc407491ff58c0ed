"""From a file's text to plain lines, with all that is private set apart."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from textwrap import dedent

from replicability_app.markup.dialects import slides
from replicability_app.markup.dialects.blocks import Blocks
from replicability_app.markup.dialects.front_matter import VERSION, front_matter
from replicability_app.markup.dialects.migration import migrated
from replicability_app.markup.dialects.scanning import Comment, scanned
from replicability_app.markup.document import Document
from replicability_app.markup.lines import Line, Lines, Problem, joined, numbered
from replicability_app.markup.macros import needed

_DEFINITION = re.compile(r" {0,3}(\[\^[^\]\s]+\])[:].*| {0,3}(\[[^\]]+\]): *\S+(?: +[\"'(].*)?")
_DIRECTIVE = re.compile(r"\s*(\.element|\.slide|_?[a-z][A-Za-z]*):")  # of reveal.js, or Marp


@dataclass(frozen=True)
class Translation:
    """In its `lines`, each step begins with `## Title`, and each block with `::: kind`."""

    title: str
    version: int
    ruled: bool  # only rules begin its slides
    lines: Lines
    notes: Lines
    definitions: Mapping[str, Lines]  # of footnotes and links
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
        macros = needed(body, self.macros)
        title = self.title if self.version < 3 else json.dumps(self.title, ensure_ascii=False)
        front = f"---\ntitle: {title}\nversion: {self.version}\n---\n"
        return front + f"$${macros}$$\n\n" * bool(macros) + re.sub(r"\n*\Z", "\n", body, count=1)


def normalized(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\0", "")
    return re.sub(r"(?m)^(#+|-)[\u00a0\u202f]", r"\1 ", text)  # as Alt+Space types


def translated(text: str) -> Translation:
    front = front_matter(text := normalized(text))
    version, body = front.version or VERSION, "\n".join(text.split("\n")[front.length :])
    scan, blocks = scanned(body, front.length + 1), Blocks()
    lines = list(blocks.plain(scan.lines))
    if version < 3:
        lines = list(migrated(lines, bool(front.title)))
    deck = slides.Slides(slides.is_ruled(lines, front.keys), slides.is_myst(body, front.keys))
    lines, definitions = _without_definitions(deck.plain(lines))
    spoken, unused = _among_comments(scan.comments, deck.ruled)
    notes = tuple(sorted([*blocks.notes, *deck.notes, *spoken], key=lambda line: line.number))
    title, lines = _titled(front.title, list(slides.without_empty_slides(lines)), deck.ruled)
    # Words before the first step make a step of their own, unless they only define macros.
    before = tuple(takewhile(lambda line: line.level != 2, lines))
    document = Document({}, version < 3)
    document.html(numbered(front.macros, 1))
    if document.html(before):
        first = next(line.number for line in before if not line.blank)
        lines.insert(0, Line(first, f"## {title or 'Introduction'}"))
    else:
        lines = lines[len(before) :]
    document.html(notes)
    problems = (*front.problems, *scan.problems, *blocks.problems, *deck.problems, *unused)
    return Translation(
        title, version, deck.ruled, tuple(lines), notes, definitions, document.macros, problems
    )


def _without_definitions(lines: Sequence[Line]) -> tuple[list[Line], dict[str, Lines]]:
    """A footnote or a link's address goes wherever it is used, and so is as private as that."""
    rest, definitions, name = list[Line](), dict[str, Lines](), ""
    for line in lines:
        if found := line.match(_DEFINITION):
            name = (found[1] or found[2]).lower()
            definitions[name] = (Line(line.number, ""), Line(line.number, ""), line)
        elif name.startswith("[^") and _continues_footnote(line, definitions[name][-1]):
            definitions[name] += (line,)
        else:
            rest += [Line(line.number, "")] * bool(name) + [line]
            name = ""
    return rest, definitions


def _continues_footnote(line: Line, before: Line) -> bool:
    lazy = not before.blank and line.match(r"(?!set:|light:)\w.*")
    return bool(line.blank or lazy or line.text.startswith(("    ", "\t")))


def _among_comments(comments: Iterable[Comment], ruled: bool) -> tuple[list[Line], list[Problem]]:
    """Return the speaker's notes, which in Marp and Slidev are comments, and what is not used."""
    notes, problems = list[Line](), []
    for line, opening, words in comments:
        if opening == "<!--" and ruled and _DIRECTIVE.match(words):
            problems.append(Problem(line, f"“{' '.join(words.split()):.40}” is not used"))
        elif (opening == "<!--" and ruled) or re.search(r"^<aside|\bnotes?\b", opening):
            notes += [Line(line, text) for text in [*dedent(words).strip().split("\n"), ""]]
        elif opening.startswith("<") and opening != "<!--":
            words = f"“{opening:.40}” is not supported, so all that it holds is kept back"
            problems.append(Problem(line, words))
    return notes, problems


def _titled(title: str, lines: list[Line], ruled: bool) -> tuple[str, list[Line]]:
    """A first `#` is the lecture's title. If it is no more than that, it is no step."""
    filled = [line for line in lines if not line.blank]
    tops = [line for line in filled if line.level == 1]
    first = next((line for line in filled if line.level in (1, 2)), None)
    if first and first.heading and first.level == 1:
        title = title or first.heading.words
        if len(tops) == 1 and title == first.heading.words and not ruled:
            lines = [line for line in lines if line is not first]
    return title, [replace(e, text=f"#{e.text}") if e.level == 1 else e for e in lines]
