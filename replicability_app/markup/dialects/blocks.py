"""Blocks, however they are marked, as `::: kind {#label} title`. Private ones leave the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from textwrap import dedent

from replicability_app.markup.dialects.names import kind_named
from replicability_app.markup.dialects.openings import PRIVATE, Block, callout, described
from replicability_app.markup.lines import Line, Problem, joined

PAUSE = ". . ."
_CALLOUT = re.compile(r"\s*> ?\[!([\w-]+)\]([+-]?)\s*(.*)")  # of Obsidian and GitHub
_CELL = re.compile(r"\+\+\+(\s*\{.*)?")  # of a notebook, in MyST
# Code that another tool would run or draw, and not show.
_RUN = re.compile(
    r"[^`~]*[`~]+\s*(\{(?!\.|code\}|code-block\})[^{}]*\}|mermaid|plantuml|dataview|ad-[\w-]+"
    r"|notes\b|\{[^{}]*\.(?:notes|hidden)[^{}]*\})"
)


@dataclass
class Blocks:
    old: bool  # the file is of version 1 or 2, in which every fence is a listing
    notes: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def plain(self, lines: Sequence[Line]) -> Iterator[Line]:
        index = 0
        while index < len(lines):
            line, index = lines[index], index + 1
            rest = (lines[later] for later in range(index, len(lines)))
            taken: list[Line] = []
            if line.kind == "fence":
                taken = list(takewhile(lambda each: each.kind == "code", rest))
                yield from self._code(line, taken)
            elif found := line.match(_CALLOUT):
                taken = list(takewhile(_continues_quotation, rest))
                inner = [replace(each, text=re.sub(r"^\s*> ?", "", each.text)) for each in taken]
                yield from self._block(line, _quoted(found), inner)
            elif not self.old and line.match(_CELL):
                taken = list(takewhile(lambda each: not each.match(_CELL), rest))
                yield from self._cell(line, taken)
            elif line.kind == "open":
                taken, closed = self._within(line, rest)
                yield from self._block(line, *described(line, taken))
                index += closed
            elif line.match(r"\s*(\. \. \.|\\pause|\{\{< *pause *>\}\})"):
                yield replace(line, text=PAUSE)
            elif line.kind == "close" or line.match(r"\s*:{3,}"):
                self.problems.append(Problem(line.number, "this closes no block"))
            else:
                yield line
            index += len(taken)

    def _within(self, opening: Line, rest: Iterator[Line]) -> tuple[list[Line], bool]:
        """Return a block's lines, and whether one then closes it. If none does, it ends with its
        step, unless it is private."""
        inner, depth = list[Line](), 1
        for line in rest:
            depth += {"open": 1, "close": -1}.get(line.kind, 0)
            if not depth:
                return inner, True
            inner.append(line)
        self.problems.append(Problem(opening.number, "this block is never closed"))
        if described(opening, inner)[0].kind in PRIVATE:
            return inner, False
        return list(takewhile(lambda line: line.level not in (1, 2), inner)), False

    def _code(self, fence: Line, code: list[Line]) -> Iterator[Line]:
        if not self.old and (run := _RUN.match(fence.text)):
            self._keep_back(fence, run[1])
        else:
            yield replace(fence, text=re.sub(r"\{code(-block)?\}", "", fence.text))
            yield from code

    def _cell(self, line: Line, inner: list[Line]) -> Iterator[Line]:
        said = set(re.findall(r'"([\w-]+)"', line.text))
        if said & {"skip", "remove-cell", "remove_cell"}:
            return
        if said & {"notes", "hide-cell", "solution"}:
            yield from self._block(line, Block("notes" if "notes" in said else "answer"), inner)
        else:
            start = "##" if said & {"slide", "subslide"} else PAUSE if "fragment" in said else ""
            yield from (replace(line, text=start), *self.plain(inner))

    def _keep_back(self, line: Line, name: str) -> None:
        words = f"“{name.strip():.40}” is not supported, so all that it holds is kept back"
        self.problems.append(Problem(line.number, words))

    def _block(self, line: Line, block: Block, inner: list[Line]) -> Iterator[Line]:
        texts = dedent(joined(inner)).split("\n")
        inner = [replace(each, text=text) for each, text in zip(inner, texts, strict=False)]
        first, last = line.number, (inner or [line])[-1].number
        yield Line(first, "")
        if not block.kind:
            self._keep_back(line, line.text)
        elif block.kind == "notes":
            self.notes += [*self.plain(inner), Line(last, "")]
        elif block.kind == "answer-to-come":
            yield Line(first, "### Answer")
        elif block.kind == "math":
            rows = takewhile(lambda each: each.kind == "text", inner)
            yield Line(first, f"$$ {block.title}")
            yield from (
                Line(e.number, re.sub(r"(?<!\\)%.*", "", e.text)) for e in rows if not e.blank
            )
            yield Line(last, rf"\label{{{block.label}}}$$" if block.label else "$$")
        elif block.kind != "hidden":
            if block.kind == "layout":
                words = f"the layout of “{line.text.strip():.40}” is not kept"
                self.problems.append(Problem(first, words))
            yield from (
                Line(first, str(block), "open"),
                *self.plain(inner),
                Line(last, ":::", "close"),
            )
        yield Line(last, "")


def _quoted(found: re.Match[str]) -> Block:
    name, folding, title = found.groups()
    kind = kind_named(name)
    if kind in ("", "callout", "layout", "math", "answer-to-come"):
        return callout(title or name.capitalize(), folded=folding == "-")
    return Block(kind, "", title)


def _continues_quotation(line: Line) -> bool:
    lazy = line.kind == "text" and not (line.blank or line.heading or line.match("-{3,}"))
    return line.text.lstrip().startswith(">") or lazy
