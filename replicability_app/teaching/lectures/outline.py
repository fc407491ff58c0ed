"""Which lines of a Markdown text give a lecture its structure. markdown-it says what is code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt

from replicability_app.engine.formulas import comments_blanked

_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
_PARSER.disable(["reference", "lheading", "inline", "text_join"])
_TASK = re.compile(r"[-*+] \[([ xX])\](?: (.*))?")


@dataclass(frozen=True)
class Outline:
    """Lines count from 0. One that is indented belongs to the text around it."""

    headings: dict[int, tuple[int, str]]  # the level, 2 or 3, and the words
    tasks: dict[int, tuple[bool, str]]  # whether a list's item is ticked, and its words
    open_fence: str  # that of a block of code which never ends


def outline(lines: Sequence[str]) -> Outline:
    headings, tasks, open_fence = {}, {}, ""
    source = comments_blanked("\n".join([*lines, "#"]))
    for token in _PARSER.parse(source):  # only an open fence takes in the "#"
        first, end = token.map or (0, 0)
        line = lines[first].rstrip() if first < len(lines) else ""
        if token.type == "heading_open" and token.tag in ("h2", "h3") and line.startswith("#"):
            headings[first] = len(token.markup), line.removeprefix(token.markup).strip(" \t")
        elif token.type == "list_item_open" and (task := _TASK.fullmatch(line)):
            tasks[first] = task[1] != " ", task[2] or ""
        elif token.type == "fence" and end > len(lines):
            open_fence = token.markup
    return Outline(headings, tasks, open_fence)
