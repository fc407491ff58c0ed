"""Where each slide begins, and where its speaker's notes do. Each slide gets a line `## Title`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from replicability_app.markup.dialects.front_matter import mapping_in
from replicability_app.markup.dialects.names import kind_named, section_named
from replicability_app.markup.lines import Line, Problem, joined

RULE = re.compile(r"-{2,}")
NOTE = re.compile(r"(?i)\s*(?:(?:speaker )?notes?:|\?\?\?$)\s*(.*)")
_CELL = re.compile(r"\+\+\+(.*)")  # of a notebook, in MyST
_TARGET = re.compile(r"\(([\w:.-]+)\)=")
_SIGNS_OF_MYST = re.compile(r"(?m)^(?:[`:]{3,}\{[\w:-]+\}|\([\w:.-]+\)=$|\+\+\+)|\{[\w:]+\}`")
_OUR_OWN = re.compile(r"(?i)scene: .*|### (ask|answer|notes)")


def is_myst(text: str, keys: Sequence[str]) -> bool:
    return bool(_SIGNS_OF_MYST.search(text) or {"jupytext", "kernelspec", "myst"} & {*keys})


def is_ruled(lines: Sequence[Line], keys: Sequence[str]) -> bool:
    """Whether only rules begin slides, as in Marp, Slidev and reveal.js."""
    if {"format", "version"} & {*keys} or any(line.match(_OUR_OWN) for line in lines):
        return False
    rules = sum(_is_rule(lines, index) for index in range(len(lines)))
    headings = sum(line.level in (1, 2) for line in lines)
    return rules > 0 and ("marp" in keys or 2 * (rules + 1) > headings)


def _following(lines: Sequence[Line], index: int) -> Line:
    rest = (lines[later] for later in range(index + 1, len(lines)))
    return next((line for line in rest if not line.blank), Line(0, ""))


def _is_rule(lines: Sequence[Line], index: int) -> bool:
    return bool(lines[index].match(RULE)) and not _underlines(lines, index)


def _underlines(lines: Sequence[Line], index: int) -> bool:
    """Dashes under a lone line of words make it a heading, unless another heading follows."""
    if not (index and lines[index].match(r"-{3,}|={3,}") and lines[index - 1].match(r"[\w$*].*")):
        return False
    alone = index == 1 or lines[index - 2].blank
    listed = lines[index - 1].match(r"(\*|\d+[.)]) .*|\$\$.*") or lines[index - 1].match(NOTE)
    return alone and not listed and ("=" in lines[index].text or not _following(lines, index).level)


def _slide_matter(lines: Sequence[Line], index: int) -> list[Line]:
    """Return the lines of YAML that follow a rule in Slidev, with the rule that closes them."""
    if not (lines[index + 1 :] and lines[index + 1].match(r"(?!scene|notes?:)[a-z][\w-]*:.*")):
        return []
    inner = list(takewhile(lambda line: not line.match(RULE), lines[index + 1 :]))
    closed = index + len(inner) + 1 < len(lines) and not any(line.level for line in inner)
    return (
        list(lines[index + 1 : index + len(inner) + 2])
        if closed and mapping_in(joined(inner))
        else []
    )


@dataclass
class Slides:
    ruled: bool
    myst: bool
    notes: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _lines: list[Line] = field(default_factory=list)
    _private: str = ""  # what has made the present lines so: "section", "note", "cell" or "slide"
    _has_question: bool = False  # or a scene: the step is in our format, where a rule is a rule
    _depth: int = 0  # of blocks
    _label: str = ""  # of the next heading

    def plain(self, lines: Sequence[Line]) -> list[Line]:
        """A slide that a rule begins has the line `##`. A level-one heading keeps its `#`."""
        index = 0
        while index < len(lines):
            line, following = lines[index], _following(lines, index)
            self._depth += {"open": 1, "close": -1}.get(line.kind, 0)
            if index + 1 < len(lines) and self._is_title(lines, index + 1):
                marks = "#" if "=" in lines[index + 1].text else "##"
                self._heading(replace(line, text=f"{marks} {line.text}"))
                index += 1
            elif line.match(RULE) and not self._depth and (self.ruled or len(line.text) > 2):
                matter = _slide_matter(lines, index)
                self._rule(line, following, matter)
                index += len(matter)
            elif line.heading:
                self._heading(line)
            else:
                self._other(line, lines[index - 1] if index else Line(0, ""))
            index += 1
        return self._lines

    def _is_title(self, lines: Sequence[Line], underline: int) -> bool:
        dashes = "-" in lines[underline].text
        barred = self._private or (dashes and (self.ruled or self._has_question))
        return not barred and _underlines(lines, underline)

    def _report(self, line: Line, words: str) -> None:
        self.problems.append(Problem(line.number, words))

    def _add(self, line: Line) -> None:
        if self._private != "slide":
            (self.notes if self._private else self._lines).append(line)

    def _begin(self, line: Line, hidden: bool) -> None:
        self._private, self._has_question = "slide" * hidden, False
        self._add(line)

    def _rule(self, line: Line, following: Line, matter: list[Line]) -> None:
        fields = mapping_in(joined(matter[:-1])) or {}
        hidden = "true" in (fields.pop("hide", ""), fields.pop("disabled", ""))
        if fields:
            self._report(matter[0], f"this slide's “{', '.join(fields):.60}” is not used")
        section = following.heading and section_named(following.heading.words)
        if (
            self.ruled
            or matter
            or not (self._has_question or self._private == "section" or section)
        ):
            self._begin(replace(line, text="##"), hidden)
        elif following.level not in (1, 2) and following.number:
            self._add(replace(line, text="***"))
            if self._private and not section:
                self._report(line, "this rule stands among the notes, so what follows is kept back")

    def _heading(self, line: Line) -> None:
        assert line.heading
        level, words, attributes = line.heading
        label, self._label = line.heading.label or self._label, ""
        hidden = bool(re.search(r"visibility=.hidden|\.(content-)?hidden|\.notes", attributes))
        if not hidden and (unused := re.sub(r"#[\w:.-]+", "", attributes).strip()):
            self._report(line, f"“{{{unused:.40}}}” is not used")
        words += f" {{#{label}}}" * bool(label)
        section = section_named(words) if level == 3 or (level > 3 and hidden) else ""
        last = next((each for each in reversed(self._lines) if not each.blank), None)
        untitled = not self._private and (last.text == "##" if last else self.ruled)
        if untitled and not section and (level < 3 or not kind_named(words.split(" ")[0])):
            self._lines = [each for each in self._lines if each is not last]
            number = last.number if last else line.number
            self._begin(Line(number, f"{'#' if level == 1 else '##'} {words}"), hidden)
        elif level < 3 and not (self.ruled or self._depth):
            self._begin(replace(line, text=f"{'#' * level} {words}"), hidden)
        elif self._private == "slide":
            return
        elif section == "notes" or hidden:
            self._private = "section"
        elif section and self._private != "cell" and not (self._private and self.ruled):
            self._private, self._has_question = "", True
            self._add(line)
        else:
            if self._private:
                self._report(line, f"“{words:.40}” stands among the notes, so only you will see it")
            self._add(replace(line, text=f"{'#' * max(level, 3 + (level < 3))} {words}"))
        if section and section != line.heading.words.lower():
            self._report(line, f"“{line.heading.words:.40}” is read as the section “{section}”")

    def _other(self, line: Line, before: Line) -> None:
        if (note := line.match(NOTE)) and not self._private:
            self._private = "note"
            self._add(replace(line, text=note[1]))
            if note[1] and not self.ruled:
                self._report(
                    line, "“Note:” begins the speaker's notes. To show it, write “Note\\:”"
                )
        elif cell := line.match(_CELL):
            kind = re.search(r"slide_type\W+(\w+)|remove.cell", cell[1])
            if kind and kind[1] in ("notes", "skip", None):
                self._private = "cell"
            elif kind and kind[1] in ("slide", "subslide"):
                self._begin(replace(line, text="##"), False)
            else:
                self._private *= self._private != "cell"
                self._add(replace(line, text=". . ." if kind and kind[1] == "fragment" else ""))
        elif target := line.match(_TARGET):
            self._label = target[1]
        elif line.match(r"\s*%.*") and (self.myst or not before.match(r"[^#%].*")):
            if not self.myst:
                self._report(
                    line, "a line that begins with “%” is kept back. To show it, write “\\%”"
                )
        else:
            self._has_question |= bool(line.match(_OUR_OWN))
            self._add(line)


def without_empty_slides(lines: Sequence[Line]) -> Iterator[Line]:
    """Drop each slide that has neither a title nor words, as after a last rule."""
    for index, line in enumerate(lines):
        following = _following(lines, index) if line.text == "##" else None
        if not following or (following.number and following.level not in (1, 2)):
            yield line
