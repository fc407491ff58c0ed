"""A footnote or a link's address goes wherever it is used, and so is as private as that."""

import re
from collections.abc import Sequence

from replicability_app.markup.lines import Line, Lines, Problem

_DEFINITION = re.compile(r" {0,3}(?:(\[\^[^\]\s]+\]):.*|(\[[^\]]+\]): *(\S+)(?: +[\"'(].*)?)")


def without_definitions(
    lines: Sequence[Line], found: dict[str, Lines], problems: list[Problem], *, lazy: bool
) -> list[Line]:
    """Move them into `found`, by how a text names them. If `lazy`, a footnote's further lines need
    not be indented."""
    rest, name = list[Line](), ""
    for line in lines:
        gap = Line(line.number, "")
        if definition := line.match(_DEFINITION):
            name = (definition[1] or definition[2]).lower()
            # "[//]: # (words)" is a way to write a comment, and "[x]" would be used by each tick.
            if definition[3] in ("#", "<>") or name == "[x]":
                continue
            if name in found:
                problems.append(Problem(line.number, f"“{name:.40}” is defined a second time"))
                name = "[^]"
            found[name] = (gap, gap, line)
        elif name.startswith("[^") and name in found and _goes_on(line, found[name][-1], lazy):
            found[name] += (line,)
        else:
            rest += [gap, line] if name else [line]
            name = ""
    found.pop("[^]", None)
    return rest


def _goes_on(line: Line, before: Line, lazy: bool) -> bool:
    same_paragraph = lazy and not before.blank and line.match(r"(?!set:|light:)\w.*")
    return bool(line.blank or same_paragraph or line.text.startswith(("    ", "\t")))
