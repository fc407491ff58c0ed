"""Where each slide begins, and where its speaker's notes do. Each slide gets a line `## Title`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from replicability_app.markup.dialects import rules
from replicability_app.markup.dialects.names import kind_named, section_named
from replicability_app.markup.dialects.rules import NO_LINE, NOTE, RULE, Slicing
from replicability_app.markup.lines import Heading, Line, Problem

UNTITLED = "##"
_HIDDEN = re.compile(r"visibility=\W?hidden|\.(content-)?hidden|\.notes")


@dataclass
class Slides:
    """A level-one heading keeps its `#` here, since it may be the lecture's title."""

    slicing: Slicing
    myst: bool
    lines: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)  # a line in each slide that is not to be shown
    problems: list[Problem] = field(default_factory=list)
    _notes_begun_by: Literal["", "heading", "Note:"] = ""
    _has_sections: bool = False  # or a scene: the step is in our format, where a rule is a rule
    _depth: int = 0  # of blocks
    _label: str = ""  # that MyST has given the next heading

    def read(self, lines: Sequence[Line]) -> None:
        index = 0
        while index < len(lines):
            line = lines[index]
            self._depth += {"open": 1, "close": -1}.get(line.kind, 0)
            if self._is_underlined(lines, index):
                level, index = 1 if "=" in lines[index + 1].text else 2, index + 1
                self._heading(line, Heading(level, line.text.strip(), ""), NO_LINE)
            elif self._is_rule(line):
                index = self._rule(lines, index)
            elif line.heading:
                self._heading(line, line.heading, rules.following(lines, index))
            else:
                self._other(line, lines[index - 1] if index else NO_LINE)
            index += 1

    @property
    def _by_rules(self) -> bool:
        return self.slicing != "headings"

    def _is_rule(self, line: Line) -> bool:
        two_will_do = self._by_rules and not self._notes_begun_by  # as for a slide below another
        return not self._depth and bool(line.match(RULE if two_will_do else "-{3,}"))

    def _is_underlined(self, lines: Sequence[Line], index: int) -> bool:
        if (
            self._notes_begun_by
            or index + 1 == len(lines)
            or not rules.underlines(lines, index + 1)
        ):
            return False
        return "=" in lines[index + 1].text or not (self._by_rules or self._has_sections)

    def _report(self, line: Line, words: str) -> None:
        self.problems.append(Problem(line.number, words))

    def _add(self, line: Line, text: str | None = None) -> None:
        line = line if text is None else replace(line, text=text)
        (self.notes if self._notes_begun_by else self.lines).append(line)

    def _begin_slide(self, line: Line, text: str) -> None:
        self._notes_begun_by, self._has_sections = "", False
        self._add(line, text)

    def _rule(self, lines: Sequence[Line], index: int) -> int:
        """Return the place of the last line that belongs to it."""
        line, after = lines[index], rules.following(lines, index)
        fields, last = rules.slide_matter(lines, index) or ({}, index)
        if rules.hides(fields):
            self.hidden.append(line.number)
        elif fields:
            self._report(after, f"this slide's “{', '.join(fields):.60}” is not used")
        before_section = after.heading and section_named(after.heading.words)
        within_step = self._has_sections or self._notes_begun_by == "heading" or before_section
        titled = self._by_rules and after.heading and not _begins_a_part(after.heading)
        if self.slicing == "rules" or fields or titled or not within_step:
            self._begin_slide(line, UNTITLED)
        elif after.level not in (1, 2) and after is not NO_LINE:
            self._add(line, "***")
            if self._notes_begun_by and not before_section:
                self._report(line, "this rule stands among the notes, so what follows is kept back")
        return last

    def _heading(self, line: Line, heading: Heading, after: Line) -> None:
        label, self._label = heading.label or self._label, ""
        words = f"{heading.words} {{#{label}}}" if label else heading.words
        hidden = bool(_HIDDEN.search(heading.attributes))
        if not hidden and (unused := re.sub(r"#[\w:.-]+", "", heading.attributes).strip()):
            self._report(line, f"“{{{unused:.40}}}” is not used")
        if start := self._slide_titled_by(line, heading, after):
            self._begin_slide(start, f"{'#' if heading.level == 1 else '##'} {words}".strip())
            self.hidden += [start.number] if hidden else []
            return
        section = "notes" if hidden else section_named(heading.words)
        section = section if heading.level == 3 or section in ("answer", "notes") else ""
        if section and section != heading.words.lower():
            self._report(line, f"“{heading.words:.40}” is read as the section “{section}”")
        if section == "notes":
            self._notes_begun_by = self._notes_begun_by or "heading"
        elif section and not (self._notes_begun_by == "Note:" and self._by_rules):
            self._notes_begun_by, self._has_sections = "", True
            self._add(line, f"### {section.capitalize()}")
        else:
            if self._notes_begun_by:
                self._report(line, f"“{words:.40}” stands among the notes, so only you will see it")
            self._add(line, f"{'#' * (heading.level if heading.level > 2 else 4)} {words}")

    def _slide_titled_by(self, line: Line, heading: Heading, after: Line) -> Line | None:
        """Return the line at which a slide begins, if this heading is its title."""
        last = next((each for each in reversed(self.lines) if not each.blank), None)
        untitled = last.text == UNTITLED if last else self._by_rules
        if untitled and not self._notes_begun_by and not _begins_a_part(heading):
            self.lines = [each for each in self.lines if each is not last]
            return last or line
        if heading.level > 2 or self._depth or self.slicing == "rules":
            return None
        subtitle = last and last.level in (1, 2) and after.match(RULE)
        notes = self._notes_begun_by == "Note:" or section_named(heading.words) == "notes"
        if self.slicing == "both" and (subtitle or notes):
            return None
        return line

    def _other(self, line: Line, before: Line) -> None:
        if (note := line.match(NOTE)) and not self._notes_begun_by:
            self._notes_begun_by = "Note:"
            self._add(line, note[1])
            if not self._by_rules:
                self._report(
                    line, "“Note:” begins the speaker's notes. To show it, write “Note\\:”"
                )
        elif target := line.match(r"\(([\w:.-]+)\)="):
            self._label = target[1]
        elif line.match(r"\s*%.*") and (self.myst or not before.match(r"[^#%].*")):
            if not self.myst:
                self._report(
                    line, "a line that begins with “%” is kept back. To show it, write “\\%”"
                )
        else:
            self._has_sections |= bool(line.match("(?i)scene: .*"))
            self._add(line)


def _begins_a_part(heading: Heading) -> bool:
    """Of a step, as its answer or a proof does."""
    named = section_named(heading.words) or kind_named(heading.words.partition(" ")[0])
    return heading.level > 2 and bool(named)
