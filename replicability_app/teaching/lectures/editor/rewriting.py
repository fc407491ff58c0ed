"""Changes to a draft's text. Each returns the new text, and the line that it wrote."""

import re

from replicability_app.teaching.lectures.deck import Click
from replicability_app.teaching.lectures.format.lecture import Step
from replicability_app.teaching.lectures.format.reading import read

_MOVE = re.compile(r"\s*(set:|light:|$)")  # or a blank line


def with_step(text: str, title: str, link: str) -> tuple[str, int]:
    """Append a step. A lecture whose slides stand between rules gets a rule first."""
    gap = "\n\n---\n\n" if read(text).source.ruled else "\n\n"
    before = text.rstrip() + gap if text.strip() else ""
    return f"{before}## {title}\nscene: {link}\n", before.count("\n") + 1


def with_key(text: str, step: Step, click: Click, key: str, value: str) -> tuple[str, int]:
    """Write `key: value` in the place of the step's own, or for `set` of the click's."""
    rows, indent = text.split("\n"), ""
    if key == "set":
        passage = next(each for each in step.text if each.line == click.file_line)
        lines = [line for line in passage.words or passage.heading if not line.blank]
        place, item = lines[-1].number, re.match(r"(\d+[.)]|[-*+]) +", rows[lines[0].number - 1])
        end = next((n for n in range(place, len(rows)) if not _MOVE.match(rows[n])), len(rows))
        stated = [n for n in range(passage.line, end) if rows[n].lstrip().startswith("set:")]
        indent = " " * item.end() if item else ""
    else:
        place, stated = step.lines["scene"], [step.lines[key] - 1] if key in step.lines else []
    place = stated[0] if stated else place
    if key == "reveal" and step.play and not re.search(rf"(^|&){re.escape(step.play)}=", value):
        stated.append(step.lines["play"] - 1)  # it would name a slider that no longer moves
    comments = "".join(f" {each}" for n in stated for each in re.findall("<!--.*|%%.*", rows[n]))
    kept = [(n, row) for n, row in enumerate(rows) if n not in stated]
    above, below = [row for n, row in kept if n < place], [row for n, row in kept if n >= place]
    return "\n".join([*above, f"{indent}{key}: {value}{comments}", *below]), len(above) + 1
