"""The lines of a file of format version 1 or 2, as version 3 writes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from replicability_app.markup.dialects.names import section_named
from replicability_app.markup.lines import Line

# What these versions showed as it stood, and how to say that now.
_ESCAPES = [
    (r"^\s*-{3,}\s*$", "***"),
    (r"^(?=={3}|\+\+\+|%|\?\?\?|\([\w:.-]+\)=$|\. \. \.$)", "\\\\"),
    (r"(?i)^(\s*(?:speaker )?notes?):(?=\s*\S)", r"\1\\:"),
]


def migrated(lines: Sequence[Line], titled: bool) -> Iterator[Line]:
    """Only `##` began a step, and a first `#` was the title, unless the file was `titled`."""
    section, has_title = None, False
    for line in lines:
        text = line.text
        if line.level == 1 and section is None and not has_title:
            text, has_title = "" if titled else text, True
        elif line.level == 1:
            text = f"###{text}"
        elif line.level == 2:
            section = ""
        elif line.heading and line.level == 3 and section is not None:
            named = section_named(line.heading.words)
            section = named or (section if section in ("answer", "notes") else "text")
        elif section == "text" and line.match(r"[-*+] \[[ xX]\].*"):  # no choice
            text = text.replace("[", "&#91;", 1)
        elif line.kind == "text":
            for pattern, escaped in _ESCAPES:
                text = re.sub(pattern, escaped, text)
        yield replace(line, text=text)
