"""Blocks, however they are marked, as `::: kind {#label} title`. Private ones leave the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple

from replicability_app.markup.dialects.names import kind_named, section_named
from replicability_app.markup.lines import Line, Problem, joined, label_in

PAUSE = ". . ."
_CALLOUT = re.compile(r"(\s*> ?)\[!([\w-]+)\]([+-]?)\s*(.*)")
_OPENING = re.compile(
    r"""[^:`~<\\]*(?:[:`~]{3,}\s*|<|\\begin)
        (?:\{(?P<directive>[\w:-]+)\}|(?P<name>[\w-]+))?(?:(?<=[\w-])[^<>]*?>(?=\s*(?:<|$)))?
        \s*(?:\{(?P<attributes>[^{}]*)\})?\s*(?P<title>.*?)[\s:]*""",
    re.VERBOSE,
)
_OPTION = re.compile(r"\s*:([\w-]+):\s*(.*)")
_SUMMARY = re.compile(r"\s*<summary>(.*?)</summary>")
# Code that another tool would run or draw, and not show.
_RUN = re.compile(r"[^`~]*[`~]+\s*(\{(?!\.|code\}|code-block\})[^{}]*\}|mermaid|plantuml|dataview)")


class Block(NamedTuple):
    kind: str  # one of `names.KINDS`, or empty if it is unknown
    label: str = ""
    title: str = ""

    def __str__(self) -> str:
        return f"::: {self.kind} {{{'#' * bool(self.label)}{self.label}}} {self.title}".rstrip()


def block_of(line: Line) -> Block:
    """Read a plain line that opens a block."""
    _, kind, attributes, title = f"{line.text} ".split(" ", 3)
    return Block(kind, label_in(attributes.strip("{}")), title.strip())


@dataclass
class Blocks:
    notes: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def plain(self, lines: Sequence[Line]) -> Iterator[Line]:
        index = 0
        while index < len(lines):
            line, index = lines[index], index + 1
            if line.kind == "fence":
                code = list(takewhile(lambda each: each.kind == "code", lines[index:]))
                index += len(code)
                yield from self._code(line, code)
            elif found := line.match(_CALLOUT):
                quoted = list(takewhile(_continues_quotation, lines[index:]))
                index += len(quoted)
                inner = [replace(q, text=re.sub(r"^\s*> ?", "", q.text)) for q in quoted]
                kind = "callout" if found[2].lower() == "note" else kind_named(found[2])
                block = Block(kind or "callout", "", found[4] or found[2].capitalize())
                yield from self._block(line, block, inner, folded=found[3] == "-")
            elif line.kind == "open":
                length, closed = _extent(lines[index:])
                block, inner, folded = _described(line, list(lines[index : index + length]))
                if not closed:
                    self.problems.append(Problem(line.number, "this block is never closed"))
                    if block.kind not in ("", "notes", "hidden"):  # then it ends with its step
                        rest = list(takewhile(lambda each: each.level not in (1, 2), inner))
                        length, inner = length - len(inner) + len(rest), rest
                index += length + closed
                yield from self._block(line, block, inner, folded=folded)
            elif line.match(r"\s*(\. \. \.|\\pause|\{\{< *pause *>\}\})"):
                yield replace(line, text=PAUSE)
            elif line.kind == "close" or line.match(r"\s*:{3,}"):
                self.problems.append(Problem(line.number, "this closes no block"))
            else:
                yield line

    def _code(self, fence: Line, code: list[Line]) -> Iterator[Line]:
        if run := _RUN.match(fence.text):
            self._keep_back(fence, run[1])
        else:
            yield replace(fence, text=re.sub(r"\{code(-block)?\}", "", fence.text))
            yield from code

    def _keep_back(self, line: Line, name: str) -> None:
        words = f"“{name.strip():.40}” is not supported, so all that it holds is kept back"
        self.problems.append(Problem(line.number, words))

    def _block(self, line: Line, block: Block, inner: list[Line], folded: bool) -> Iterator[Line]:
        if block.kind == "callout":
            section = section_named(block.title) if block.title != "Note" else ""
            kind = section if section in ("answer", "notes") else "answer" if folded else "callout"
            block = block._replace(kind=kind)
        texts = dedent(joined(inner)).split("\n")
        inner = [replace(each, text=text) for each, text in zip(inner, texts, strict=False)]
        gap = Line(line.number, "")
        yield gap
        if not block.kind:
            self._keep_back(line, line.text)
        elif block.kind == "notes":
            self.notes += [*self.plain(inner), Line((inner or [line])[-1].number, "")]
        elif block.kind == "math":
            label = rf"\label{{{block.label}}}" * bool(block.label)
            body = [
                replace(e, text=re.sub(r"(?<!\\)%.*", "", e.text)) for e in inner if not e.blank
            ]
            yield from [
                Line(line.number, f"$$ {block.title}"),
                *body,
                Line(line.number, f"{label}$$"),
            ]
        elif block.kind != "hidden":
            if block.kind == "layout":
                words = f"the layout of “{line.text.strip():.40}” is not kept"
                self.problems.append(Problem(line.number, words))
            yield Line(line.number, str(block), "open")
            yield from self.plain(inner)
            yield Line((inner or [line])[-1].number, ":::", "close")
        yield replace(gap, number=(inner or [line])[-1].number)


def _continues_quotation(line: Line) -> bool:
    lazy = line.kind == "text" and not (line.blank or line.heading or line.match("-{3,}"))
    return line.text.lstrip().startswith(">") or lazy


def _extent(lines: Sequence[Line]) -> tuple[int, bool]:
    """Return how many lines a block holds, and whether one then closes it."""
    depth = 1
    for index, line in enumerate(lines):
        depth += {"open": 1, "close": -1}.get(line.kind, 0)
        if not depth:
            return index, True
    return len(lines), False


def _described(line: Line, inner: list[Line]) -> tuple[Block, list[Line], bool]:
    """Return a block, its lines without those that describe it, and whether it starts folded."""
    found = _OPENING.fullmatch(line.text)
    if not found:
        return Block(""), inner, False
    attributes = found["attributes"] or ""
    options = {
        key: text.strip("\"'")
        for key, text in re.findall(r"""([\w-]+)=("[^"]*"|'[^']*'|\S+)""", attributes)
    }
    while inner and (option := inner[0].match(_OPTION)):  # MyST's
        options[option[1]], inner = option[2], inner[1:]
    label = label_in(attributes) or options.get("label", "")
    label = label or options.get("name", "") * bool(found["directive"])
    classes = re.findall(r"(?<!\S)\.([\w-]+)", attributes)
    names = [name for name in (found["directive"], found["name"], *classes) if name]
    kinds = [*map(kind_named, names), kind_named(label.partition("-")[0]) if not names else ""]
    kinds += map(kind_named, re.findall(r"notes|hidden", options.get("class", "")))
    private = [kind for kind in kinds if kind in ("notes", "hidden")]
    kind = next(filter(None, [*private, *kinds]), "" if names else "layout")
    if "note" in (found["name"], *classes) or "when-" in attributes or "unless-" in attributes:
        kind = private[0] if private else ""  # it may be meant for the speaker, or another edition
    title = found["title"].strip("[]") or options.get("title", "")
    title = title or options.get("name", "") * (not found["directive"])
    first = next((each for each in inner if not each.blank), None)
    if summary := _SUMMARY.match(title or (first.text if first else "")):
        if title:
            inner = [Line(line.number, title[summary.end() :]), *inner]
        elif first:
            inner = [replace(e, text=e.text[summary.end() :]) if e is first else e for e in inner]
        title = summary[1]
    elif first and first.heading and not title and kind not in ("", "notes", "hidden", "layout"):
        title, inner = first.heading.words, inner[inner.index(first) + 1 :]  # Quarto's
    if kind == "callout" and not title and names[0] not in ("callout", "aside", "footer"):
        title = names[0].removeprefix("callout-").removeprefix("prf:").capitalize()
    folded = options.get("collapse") == "true" or bool(
        re.search("dropdown|toggle", options.get("class", ""))
    )
    return Block(kind, re.sub(r"[^\w:.-]", "-", label), title), inner, folded
