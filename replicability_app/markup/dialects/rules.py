"""What a line of dashes means: a new slide, a heading's underline, or Slidev's YAML."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, takewhile
from typing import Any, Literal, TypeAlias

from replicability_app.markup.dialects.front_matter import mapping_in
from replicability_app.markup.lines import Line, joined

RULE = re.compile(r"-{2,}")
NOTE = re.compile(r"(?i)\s*(?:(?:speaker )?notes?:|\?\?\?$)\s*(.*)")
NO_LINE = Line(0, "")
# What begins a slide. With "both", the file seems to be for reveal.js, which does not say so.
Slicing: TypeAlias = Literal["headings", "both", "rules"]


def slicing_of(lines: Sequence[Line], front: Mapping[str, Any]) -> Slicing:
    if {"format", "version", "headingDivider"} & {*front}:
        return "headings"
    depths = accumulate({"open": 1, "close": -1}.get(line.kind, 0) for line in lines)
    outside = [index for index, depth in enumerate(depths) if not depth]
    rules = [
        index for index in outside if lines[index].match(RULE) and not underlines(lines, index)
    ]
    if "marp" in front or any(slide_matter(lines, index) for index in rules):
        return "rules"
    headings = sum(lines[index].level in (1, 2) for index in outside)
    return "both" if rules and 2 * (len(rules) + 1) > headings else "headings"


def following(lines: Sequence[Line], index: int) -> Line:
    """Return the next line that is not blank."""
    rest = (lines[later] for later in range(index + 1, len(lines)))
    return next((line for line in rest if not line.blank), NO_LINE)


def underlines(lines: Sequence[Line], index: int) -> bool:
    """Dashes under a lone line of words make it a heading, unless another heading follows."""
    if not (index and lines[index].match(r"-{3,}|={3,}") and lines[index - 1].match(r"[\w$*].*")):
        return False
    alone = index == 1 or lines[index - 2].blank
    other = lines[index - 1].match(r"(\*|\d+[.)]) .*|\$\$.*") or lines[index - 1].match(NOTE)
    return alone and not other and ("=" in lines[index].text or not following(lines, index).level)


def slide_matter(lines: Sequence[Line], rule: int) -> tuple[dict[str, Any], int] | None:
    """Return the YAML that follows a rule in Slidev, and the place of its last line."""
    fenced = following(lines, rule)
    if fenced.kind == "fence" and re.fullmatch(r"`+ya?ml\s*", fenced.text):
        start = lines.index(fenced, rule) + 1
        inner = list(takewhile(lambda line: line.kind == "code", lines[start:]))[:-1]
        fields = mapping_in(joined(inner)) or {}
        return (fields, start + len(inner)) if {"layout", "hide", "disabled"} & {*fields} else None
    if not (lines[rule + 1 : rule + 2] and lines[rule + 1].match(r"[a-z][\w-]*:.*|# .*")):
        return None
    inner = list(takewhile(lambda line: not line.match(RULE), lines[rule + 1 :]))
    fields, end = mapping_in(joined(inner)) or {}, rule + len(inner) + 1
    is_settings = all(re.fullmatch(r"(?!scene$|notes?$)[a-z][\w-]*", key) for key in fields)
    is_slide = inner[0].heading and any(line.blank for line in inner)
    return (fields, end) if fields and is_settings and not is_slide and end < len(lines) else None


def hides(fields: Mapping[str, Any]) -> bool:
    return any(fields.get(key) == "true" for key in ("hide", "disabled", "exclude"))
